// The route between two chosen endpoints. It is traced again and again, and so follows a repair.
import { h } from "../core/dom.js";
import { isIn, plural } from "../core/format.js";
import { button, field, form } from "../core/widgets.js";

const RETRACE_MILLIS = 4000;

export class Route {
  #ends = { from: "", to: "" };
  #api;
  #render;
  #feed;
  /** Counts the choices made on the map, each of which replaces what was typed. */
  #choices = 0;

  constructor({ api, feeds, render }) {
    this.#api = api;
    this.#render = render;
    this.#feed = feeds.add(
      "route",
      () => this.#trace(),
      () => RETRACE_MILLIS,
    );
  }

  get drawn() {
    return this.#hops.length > 0;
  }

  /** The first endpoint chosen is where the route starts, and the next is where it ends. */
  choose(endpoint) {
    const { from, to } = this.#ends;
    this.#choices++;
    this.#set(
      from && !to && from !== endpoint ? { from, to: endpoint } : { from: endpoint, to: "" },
    );
  }

  clear() {
    this.#choices++;
    this.#set({ from: "", to: "" });
  }

  /** Whether it passes a device or a chassis. */
  passes(place) {
    return this.#hops.some(({ at }) => isIn(at, place)) || this.endsIn(place).length > 0;
  }

  takes({ ends }) {
    return this.#hops.some((hop) =>
      [hop.in, hop.out].some((port) => ends.includes(`${hop.at}:${port}`)),
    );
  }

  /** The letters of the ends that lie in a device or a chassis. */
  endsIn(place) {
    const { from, to } = { ...this.#ends, ...this.#feed.data };
    return [isIn(from, place) && "A", isIn(to, place) && "B"].filter(Boolean);
  }

  view() {
    const submit = (fields) =>
      this.#set({ from: fields.get("from").trim(), to: fields.get("to").trim() });
    const end = (label, name) =>
      field(label, { name, value: this.#ends[name], required: true, "data-key": this.#choices });
    return [
      form(
        submit,
        h("span.pair", end("From (A)", "from"), end("To (B)", "to")),
        h("button.main", "Trace"),
        button("Clear", () => this.clear()),
      ),
      h("div#trace", { role: "status" }, this.#story()),
    ];
  }

  get #hops() {
    return this.#feed.data?.hops ?? [];
  }

  #story() {
    const trace = this.#feed.data;
    if (!trace) {
      const { from, to } = this.#ends;
      const next = from ? "Choose where it ends." : "Choose two endpoints, or type names or IDs.";
      return h("p.hint", to ? "Reading the switches…" : next);
    }
    const hop = ({ at, in: entry, out }) =>
      h("li", h("code", at), ` in ${entry}, out ${out ?? "nowhere"}`);
    return [
      trace.failure
        ? h("p.outcome.bad", `✕ ${trace.failure}`)
        : h("p.outcome.good", `● It arrives after ${plural(trace.hops.length, "hop")}.`),
      h("ol", trace.hops.map(hop)),
    ];
  }

  #set(ends) {
    this.#ends = ends;
    this.#feed.reset();
    this.#render();
  }

  async #trace() {
    try {
      return this.#ends.to ? await this.#api.read("/trace", { query: this.#ends }) : null;
    } catch (problem) {
      if (problem.isAboutTheRequest) {
        return { hops: [], failure: problem.message };
      }
      throw problem;
    }
  }
}
