// What the map knows. A chassis's view is large, so it is read again only when it may have changed.
import { path } from "../core/api.js";
import { chassisOf, deviceOf, isIn } from "../core/format.js";

const VIEWS_A_ROUND = 4;
const LIST_MILLIS = 2000;
const UNFOLDED_MILLIS = 10_000;
const FOLDED_MILLIS = 120_000;

/** From the best to the worst. A link shows the worse of its ends. */
const USUAL_STATES = ["UNKNOWN", "UP", "BRIDGE", "DEGRADED", "DOWN"];

export class Survey {
  /** The region's chassis: `{name, roles, view, links, doubt}`, with no view until one is read. */
  chassis = new Map();
  /** Whether views are due that the last round left out. */
  behind = false;
  #listedAt = 0;
  #api;
  #isUnfolded;

  constructor(api, isUnfolded) {
    this.#api = api;
    this.#isUnfolded = isUnfolded;
  }

  async read() {
    // While it catches up, the two merged lists would cost more than the views.
    if (!this.behind || Date.now() - this.#listedAt > LIST_MILLIS) {
      await this.#list();
    }
    const due = [...this.chassis.values()].filter((each) => this.#isDue(each));
    const next = d3.sort(
      due,
      (each) => !this.#isUnfolded(each.name),
      (each) => each.triedAt ?? 0,
    );
    await Promise.all(next.slice(0, VIEWS_A_ROUND).map((each) => this.#look(each)));
    this.behind = next.slice(VIEWS_A_ROUND).some((each) => !each.problem);
  }

  /** Every link between two chassis, once. A chassis that answers knows better than a silent one. */
  fibres() {
    const ends = [...this.chassis.values()].flatMap(({ links, doubt }) =>
      links.filter(isFibre).map((link) => ({ link, doubt })),
    );
    return d3
      .groups(ends, ({ link }) => link.id)
      .map(([, both]) => {
        const sure = both.filter(({ doubt }) => !doubt);
        return worst((sure.length > 0 ? sure : both).map(({ link }) => link));
      });
  }

  /** A chassis's latest event changes whenever its view does. */
  async #list() {
    const all = await this.#api.read("/chassis");
    const latest = await this.#api.read("/events", { query: { limit: 1 } });
    const events = new Map(latest.items.map((event) => [chassisOf(event.board), event.id]));
    const reasons = new Map(latest.silent.map(({ chassis, reason }) => [chassis, reason]));
    const mute = new Set(all.silent.map(({ chassis }) => chassis));
    const entries = all.items.map((roles) => {
      const { name } = roles;
      const known = this.chassis.get(name) ?? { name, links: [] };
      known.roles = roles;
      known.silent = mute.has(name);
      known.mark = [events.get(name), roles.term, this.#api.status.siteRevision].join();
      known.silence = reasons.get(name);
      known.doubt = known.silence ?? known.problem;
      return [name, known];
    });
    this.chassis = new Map(entries);
    this.#listedAt = Date.now();
  }

  #isDue({ name, silent, mark, seenMark, triedAt, problem }) {
    const age = this.#isUnfolded(name) ? UNFOLDED_MILLIS : FOLDED_MILLIS;
    return !silent && (problem || mark !== seenMark || Date.now() - triedAt > age);
  }

  async #look(known) {
    const { mark } = known;
    known.triedAt = Date.now();
    try {
      const { slots, nodes, switches, ports } = await this.#api.read(path`/chassis/${known.name}`);
      const view = describe({ slots, nodes, switches, ports });
      Object.assign(known, { view, links: linksOf(view), seenMark: mark, problem: undefined });
    } catch (problem) {
      known.problem = problem.message;
    }
    known.doubt = known.silence ?? known.problem;
  }
}

export const isFibre = ({ ends }) => chassisOf(ends[0]) !== chassisOf(ends[1]);

/** Adds to each slot its devices and a state. A board that is only cut off is not an empty slot. */
function describe(view) {
  const devices = [...view.switches, ...view.nodes];
  const slots = view.slots.map((slot) => {
    const inside = devices.filter(({ name }) => isIn(name, slot.name));
    const odd = inside.find(({ state }) => state !== "ONLINE");
    const empty = !slot.board && inside.every(({ state }) => state === "ABSENT");
    const fault = slot.board ? "DEGRADED" : inside.find(({ state }) => state !== "ABSENT")?.state;
    return { ...slot, devices: inside, state: empty ? "EMPTY" : odd ? fault : "ONLINE" };
  });
  return { ...view, slots };
}

/** Those that a switch reports, and those to endpoints that only the template has. */
function linksOf({ slots, nodes, ports }) {
  const cabled = ports.filter(({ peer }) => peer);
  const planned = nodes
    .filter(({ attachment }) => attachment)
    .map(({ name, attachment }) => ({ port: attachment, peer: `${name}:0`, state: "UNKNOWN" }));
  const empty = slots.filter(({ state }) => state === "EMPTY");
  const link = ({ port, peer, ...rest }) => {
    const ends = [port, peer].sort();
    const vacant = empty.some(({ name }) => ends.some((end) => isIn(end, name)));
    const state = vacant && ["DOWN", "UNKNOWN"].includes(rest.state) ? "EMPTY" : rest.state;
    return { ...rest, id: ends.join(" "), ends, devices: ends.map(deviceOf), state };
  };
  return d3
    .groups([...cabled, ...planned].map(link), ({ id }) => id)
    .map(([, ends]) => worst(ends));
}

function worst(links) {
  const rank = ({ state }) => (USUAL_STATES.includes(state) ? USUAL_STATES.indexOf(state) : 99);
  return d3.greatest(links, rank);
}
