// The parts that pages are made of.
import { h } from "./dom.js";
import { figure, percent, word } from "./format.js";

const MOST_ROWS = 300;

/** Each tone has a sign as well as a colour. */
const TONES = [
  ["good", "●", "LIVE UP ONLINE ACTIVE READY DONE COMMITTED"],
  ["busy", "▶", "RUNNING UNDER_WAY TRYING HANDING_OVER SUBMITTED SENT JOINING DRAINING"],
  ["warn", "▲", "STALE DEGRADED PENDING OVERLOADED PAUSED QUARANTINED FENCED"],
  ["bad", "✕", "DOWN ERROR FAILED SILENT AWAY UNRESPONSIVE UNREACHABLE"],
  ["bad", "✕", "UNEXPECTED NO_DRIVER KEPT_OUT"],
];

export function badge(state) {
  const [tone, sign] = TONES.find(([, , all]) => all.split(" ").includes(state)) ?? ["idle", "○"];
  return h(`span.badge.${tone}`, h("span", { "aria-hidden": "true" }, `${sign} `), word(state));
}

export function card(id, title, ...contents) {
  return h(`section.card#${id}`, { "data-key": id }, h("h2", title), contents);
}

/**
 * `columns` maps each heading to a function of the row. `rows` is null until it has been read.
 * A row's `key` keeps the focus from staying on a button that now means another row.
 */
export function table(rows, columns, { none, key }) {
  if (!rows?.length) {
    return h("p.hint", rows ? none : "Not read yet.");
  }
  const line = (row) =>
    h(
      "tr",
      { "data-key": key?.(row) },
      Object.values(columns).map((cell) => h("td", cell(row))),
    );
  const headings = Object.keys(columns).map((heading) => h("th", { scope: "col" }, heading));
  return h(
    "div.scrolling",
    h("table", h("thead", h("tr", headings)), h("tbody", rows.slice(0, MOST_ROWS).map(line))),
    rows.length > MOST_ROWS && h("p.hint", `And ${figure(rows.length - MOST_ROWS)} more.`),
  );
}

/** Names and values, without those that have none. */
export function facts(values) {
  const given = Object.entries(values).filter(([, value]) => value || value === 0);
  return h(
    "dl",
    given.map(([name, value]) => [h("dt", name), h("dd", value)]),
  );
}

export function progress(done, all) {
  const value = percent(done, all);
  return h("label.progress", h("progress", { max: 100, value }), `${value}%`);
}

export function field(label, attributes) {
  const input = h("input", { autocomplete: "off", spellcheck: "false", ...attributes });
  return attributes.type === "checkbox"
    ? h("label.tick", input, label)
    : h("label.field", label, input);
}

/** `options` are pairs of a value and its text. */
export function choice(label, attributes, options) {
  const option = ([value, text]) => h("option", { value, "data-key": value }, text);
  return h("label.field", label, h("select", attributes, options.map(option)));
}

/** `submit` gets the form's fields, and the value of the button that was pressed. */
export function form(submit, ...contents) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit(new FormData(event.target), event.submitter?.value);
  };
  return h("form", { onsubmit }, contents);
}

export function button(text, onclick, label) {
  return h("button", { type: "button", onclick, "aria-label": label, "data-key": text }, text);
}

export function needsRole(role) {
  return h("p.hint", `This needs the role ${word(role)}.`);
}

/** Runs one change at a time, and tells how it went. */
export class Action {
  #session;
  #busy = false;
  #outcome = null;

  constructor(session) {
    this.#session = session;
  }

  /** `work` gives the sentence to show. With a `question`, the user must agree first. */
  async run(work, question) {
    if (this.#busy || (question && !confirm(question))) {
      return;
    }
    this.#busy = true;
    this.#show("busy", "▶ Working…");
    try {
      this.#show("good", `● ${await work()}`);
    } catch (problem) {
      this.#show("bad", `✕ ${problem.message}`);
    }
    this.#busy = false;
    this.#session.feeds.refresh();
  }

  view() {
    return h("p.outcome", { role: "status", class: this.#outcome?.tone }, this.#outcome?.text);
  }

  #show(tone, text) {
    this.#outcome = { tone, text };
    this.#session.render();
  }
}
