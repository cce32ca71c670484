// The map page: what is unfolded and what is chosen.
import { h, patch } from "../core/dom.js";
import { chassisOf, isIn } from "../core/format.js";
import { button, card } from "../core/widgets.js";
import { Canvas, ZOOM_STEP } from "./canvas.js";
import { details } from "./details.js";
import { legend } from "./legend.js";
import { Route } from "./route.js";
import { compose } from "./scene.js";
import { Survey } from "./survey.js";

/** A region of no more chassis starts with all unfolded. */
const FEW_CHASSIS = 3;
const MOST_UNFOLDED = 6;
const SURVEY_MILLIS = { usual: 1500, behind: 250 };
const SLOW_MILLIS = 5000;

export const mapPage = (session) => new MapPage(session);

class MapPage {
  #canvas = new Canvas((item) => this.#choose(item));
  #panel = h("aside", { "aria-label": "Route and details" });
  #session;
  #survey;
  #route;
  #reserved;
  #neighbours;
  /** The latest last. */
  #unfolded;
  #selected = "";
  #argument = "";

  constructor(session) {
    const { api, feeds } = session;
    const chassis = api.status.chassis.map(({ name }) => name);
    this.#session = session;
    this.#unfolded = new Set(chassis.length <= FEW_CHASSIS ? chassis : []);
    this.#survey = new Survey(api, (name) => this.#unfolded.has(name));
    this.#route = new Route(session);
    feeds.add(
      "map",
      () => this.#survey.read(),
      () => (this.#survey.behind ? SURVEY_MILLIS.behind : SURVEY_MILLIS.usual),
    );
    const reservations = () => api.read("/capacity", { query: { reserved: true } });
    this.#reserved = feeds.add("reservations", reservations, () => SLOW_MILLIS);
    this.#neighbours = feeds.add(
      "regions",
      () => neighbours(api),
      () => SLOW_MILLIS,
    );
    const onkeydown = ({ key }) => key === "Escape" && this.#clear();
    const stage = h(
      "div.stage",
      h("h1.unseen", "Map"),
      this.#canvas.element,
      this.#tools(),
      legend(),
    );
    this.element = h("div.map", stage, this.#panel);
    this.element.addEventListener("keydown", onkeydown);
  }

  render = (argument) => {
    if (argument !== this.#argument) {
      this.#argument = argument;
      this.#reveal(argument);
    }
    const world = this.#world();
    this.#canvas.draw(compose(world), this.#selected, this.#route.drawn);
    const help =
      "Choose anything to read of it. Arrow keys move, Enter chooses, + and − zoom, 0 fits.";
    patch(
      this.#panel,
      card("route", "Route", this.#route.view()),
      details(this.#selected, world) ?? h("p.hint", help),
    );
  };

  #world() {
    const { api, alarms } = this.#session;
    const reserved = new Map(this.#reserved.data?.map((link) => [link.from, link]));
    const share = (port) =>
      reserved.has(port) ? reserved.get(port).reserved / reserved.get(port).total : 0;
    return {
      survey: this.#survey,
      route: this.#route,
      unfolded: this.#unfolded,
      region: api.status.region ?? "with no site",
      cnms: api.status.cnms[0]?.board,
      neighbours: this.#neighbours.data ?? [],
      reserved,
      /** Of the fuller direction. */
      shareOf: ({ ends }) => Math.min(1, d3.max(ends, share)),
      alarmsAt: (place) => (alarms.data?.items ?? []).filter(({ subject }) => isIn(subject, place)),
    };
  }

  #tools() {
    const foldAll = () => this.#fold(...this.#unfolded);
    return h(
      "div.tools",
      button("+", () => this.#canvas.zoomBy(ZOOM_STEP), "Zoom in"),
      button("−", () => this.#canvas.zoomBy(1 / ZOOM_STEP), "Zoom out"),
      button("Fit", () => this.#canvas.frame("")),
      button("Fold all", foldAll),
    );
  }

  #choose({ id, classes, folds }) {
    if (folds) {
      this.#fold(folds);
      return;
    }
    if (classes.includes("endpoint")) {
      this.#route.choose(id);
    }
    if (classes.includes("folded")) {
      this.#reveal(id);
    }
    this.#select(id);
  }

  /** The address no longer names what is chosen, so that a link to that works again. */
  #select(id) {
    this.#selected = id;
    if (this.#argument) {
      location.replace("#map");
    }
    this.#session.render();
  }

  #clear() {
    this.#route.clear();
    this.#select("");
  }

  /** Chooses something, and unfolds its chassis. */
  #reveal(id) {
    const name = chassisOf(id);
    const { chassis } = this.#session.api.status;
    if (chassis.some((each) => each.name === name)) {
      this.#selected = id;
      this.#unfolded.delete(name);
      this.#unfolded = new Set([...this.#unfolded, name].slice(-MOST_UNFOLDED));
      this.#canvas.pointAt(id);
      this.#canvas.frame(chassis.length > FEW_CHASSIS ? name : "");
    }
  }

  #fold(...names) {
    names.forEach((name) => this.#unfolded.delete(name));
    this.#canvas.pointAt(names[0]);
    this.#canvas.frame("");
    this.#select(this.#selected);
  }
}

/** The site's other regions, each with its standing in the federation. */
async function neighbours(api) {
  const all = api.status.region ? await api.read("/site/regions") : [];
  const others = all.filter(({ name }) => name !== api.status.region);
  const { members } = others.length > 0 ? await api.read("/federation", { at: api.cnms }) : {};
  const standing = (name) => members.find(({ region }) => region === name)?.standing;
  return others.map((region) => ({ ...region, standing: standing(region.name) }));
}
