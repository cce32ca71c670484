// What is wrong now, and what has happened.
import { h, livePage } from "../core/dom.js";
import { chassisOf, deviceOf, time } from "../core/format.js";
import { card, choice, field, table } from "../core/widgets.js";

/** Shared among the chassis that are asked. */
const EVENTS = 300;

export function alarmsPage({ api, alarms, feeds, render }) {
  const filter = { chassis: "", words: "" };
  const names = () => api.status.chassis.map(({ name }) => name);
  const limit = () => Math.ceil(EVENTS / (filter.chassis ? 1 : Math.max(1, names().length)));
  const events = feeds.add("events", () =>
    api.read("/events", { query: { chassis: filter.chassis, limit: limit() } }),
  );

  const wanted = ({ board, kind, subject, message }) =>
    (!filter.chassis || [board, subject].map(chassisOf).includes(filter.chassis)) &&
    `${board} ${kind} ${subject} ${message}`.toLowerCase().includes(filter.words);

  function chooseChassis(event) {
    filter.chassis = event.target.value;
    events.reset();
    render();
  }

  function search(event) {
    filter.words = event.target.value.trim().toLowerCase();
    render();
  }

  function subject({ subject }) {
    const onMap = names().includes(chassisOf(subject));
    return onMap ? h("a", { href: `#map/${deviceOf(subject)}` }, subject) : subject;
  }

  const alarmColumns = {
    Since: (alarm) => h("time", time(alarm.since)),
    Alarm: (alarm) => h("span.badge.warn", `▲ ${alarm.kind}`),
    Subject: subject,
    Message: (alarm) => alarm.message,
    Board: (alarm) => alarm.board,
  };
  const eventColumns = {
    Time: (event) => h("time", time(event.time)),
    Event: (event) => h("code", event.kind),
    Subject: subject,
    Message: (event) => event.message,
    Board: (event) => event.board,
  };

  return livePage(() => {
    const raised = alarms.data?.items.filter(wanted).sort((a, b) => b.since - a.since);
    const past = events.data?.items.filter(wanted).reverse();
    const filtered = filter.chassis || filter.words;
    const chassis = [["", "All"], ...names().map((name) => [name, name])];
    return [
      h(
        "div.heading",
        h("h1", "Alarms and events"),
        choice("Chassis", { onchange: chooseChassis }, chassis),
        field("Containing", { type: "search", name: "words", oninput: search }),
      ),
      card(
        "alarms",
        "Alarms",
        table(raised, alarmColumns, { none: filtered ? "None matches." : "No alarm is raised." }),
      ),
      card(
        "events",
        limit() < EVENTS ? `The latest ${limit()} events of each chassis` : "Latest events",
        table(past, eventColumns, { none: "None matches." }),
      ),
    ];
  });
}
