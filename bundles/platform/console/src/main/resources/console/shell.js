// The frame around the pages: navigation, and how fresh the data is.
import { h, patch } from "./core/dom.js";
import { clock, plural, word } from "./core/format.js";
import { Feeds } from "./core/feeds.js";
import { badge } from "./core/widgets.js";
import { mapPage } from "./map/page.js";
import { alarmsPage } from "./pages/alarms.js";
import { jobsPage } from "./pages/jobs.js";
import { networksPage } from "./pages/networks.js";
import { ringPage } from "./pages/ring.js";
import { upgradesPage } from "./pages/upgrades.js";

/** Each makes `{element, render(argument)}`. The address is `#name/argument`. */
const PAGES = new Map([
  ["map", { title: "Map", make: mapPage }],
  ["alarms", { title: "Alarms", make: alarmsPage }],
  ["networks", { title: "Networks", make: networksPage }],
  ["jobs", { title: "Jobs", make: jobsPage }],
  ["upgrades", { title: "Upgrades", make: upgradesPage }],
  ["ring", { title: "Ring", make: ringPage }],
]);
const ROLES = ["VIEWER", "OPERATOR", "ADMIN"];
const MOST_DOUBTS = 4;

export function openShell(api, caller, logOut) {
  new Shell(api, caller, logOut).open();
}

class Shell {
  #header = h("header");
  #doubts = h("div#stale", { role: "status" });
  #main = h("main");
  #opened = new Map();
  #listening = new AbortController();
  #feeds = new Feeds(() => this.#renderSoon());
  #frame = 0;
  #api;
  #caller;
  #logOut;
  #alarms;
  #name;
  #argument;

  constructor(api, caller, logOut) {
    this.#api = api;
    this.#caller = caller;
    this.#logOut = logOut;
    this.#feeds.add("status", () => api.locate());
    this.#alarms = this.#feeds.add("alarms", () => api.read("/alarms"));
    api.onUnauthorized = (problem) => this.#close(problem.message);
  }

  open() {
    const { signal } = this.#listening;
    document.body.replaceChildren(this.#header, this.#doubts, this.#main);
    addEventListener("hashchange", () => this.#navigate(), { signal });
    document.addEventListener("visibilitychange", () => this.#runFeeds(), { signal });
    this.#navigate();
  }

  #close(reason) {
    if (!this.#listening.signal.aborted) {
      this.#listening.abort();
      this.#runFeeds();
      this.#logOut(reason);
    }
  }

  #navigate() {
    const [name, ...rest] = location.hash.slice(1).split("/");
    this.#name = PAGES.has(name) ? name : "map";
    this.#argument = rest.join("/");
    if (!this.#opened.has(this.#name)) {
      this.#opened.set(this.#name, this.#make(this.#name));
    }
    if (this.#main.firstChild !== this.#page.element) {
      this.#main.replaceChildren(this.#page.element);
    }
    this.#render();
    this.#runFeeds();
  }

  #make(name) {
    const feeds = new Feeds(() => this.#renderSoon());
    const session = {
      api: this.#api,
      alarms: this.#alarms,
      feeds,
      may: (role) => ROLES.indexOf(this.#caller.role) >= ROLES.indexOf(role),
      render: () => this.#renderSoon(),
    };
    const { element, render } = PAGES.get(name).make(session);
    return { feeds, element, render };
  }

  get #page() {
    return this.#opened.get(this.#name);
  }

  /** What nobody sees costs the board nothing. */
  #runFeeds() {
    const seen = !document.hidden && !this.#listening.signal.aborted;
    this.#feeds.run(seen);
    this.#opened.forEach((page) => page.feeds.run(seen && page === this.#page));
  }

  #renderSoon() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#listening.signal.aborted || this.#render());
  }

  #render() {
    const feeds = [...this.#feeds.all, ...this.#page.feeds.all];
    const doubts = [...troubles(feeds), ...this.#gaps()];
    const region = this.#api.status?.region;
    document.title = [PAGES.get(this.#name).title, region, "Rioja"].filter(Boolean).join(" · ");
    patch(this.#header, this.#bar(freshness(feeds, doubts)));
    patch(this.#doubts, doubts.slice(0, MOST_DOUBTS));
    this.#page.render(this.#argument);
  }

  /** What the board that answers cannot know itself. */
  #gaps() {
    const status = this.#api.status;
    const silent = this.#alarms.data?.silent ?? [];
    const others = silent.length > 1 && ` So is that of ${plural(silent.length - 1, "other")}.`;
    return [
      status?.etcd.reachable === false && doubt(`${status.board} does not reach etcd.`),
      silent.length > 0 &&
        doubt(`The data of ${silent[0].chassis} is old: ${silent[0].reason}.`, others),
    ].filter(Boolean);
  }

  #bar(freshness) {
    const status = this.#api.status;
    const alarms = this.#alarms.data?.items.length;
    const link = ([name, { title }]) =>
      h(
        "a",
        { href: `#${name}`, "aria-current": name === this.#name && "page" },
        title,
        name === "alarms" && alarms > 0 && h("span.count", alarms),
      );
    return [
      h("span.brand", "Rioja", h("span.region", status?.region)),
      h("nav", { "aria-label": "Pages" }, [...PAGES].map(link)),
      h("span#freshness", freshness),
      h("span#source", status && `from ${status.board} · CNMS ${status.cnms[0]?.board ?? "none"}`),
      h("span", `${this.#caller.user} (${word(this.#caller.role)})`),
      h("button", { onclick: () => this.#close() }, "Log out"),
    ];
  }
}

function freshness(feeds, doubts) {
  if (doubts.length > 0) {
    return badge("STALE");
  }
  return badge(feeds.every((feed) => feed.current) ? "LIVE" : "READING");
}

/** One line for each cause. */
function troubles(feeds) {
  const failing = feeds.filter((feed) => feed.problem);
  return d3
    .groups(failing, (feed) => feed.problem.message)
    .map(([message, same]) => {
      const readAt = d3.min(same, (feed) => feed.readAt);
      const { unreached } = same[0].problem;
      return doubt(
        `${same.map((feed) => feed.name).join(", ")}: `,
        readAt ? `as of ${clock(readAt)}, ` : "not read, ",
        `since ${message}. `,
        unreached &&
          h("a", { href: `${unreached}/console/`, target: "_blank" }, "Check its certificate"),
      );
    });
}

function doubt(...words) {
  return h("p", h("strong", "▲ Stale "), words);
}
