// The federation's ring, and where each lock and its token is.
import { h, livePage, s } from "../core/dom.js";
import { plural } from "../core/format.js";
import { badge, card, facts, table } from "../core/widgets.js";

const STOP_RADIUS = 34;
const STOP_SPACING = 110;
const LEAST_RADIUS = 150;
const MARGIN = { x: 210, y: 90 };
const NOTES_AT_A_STOP = 3;

export function ringPage({ api, feeds }) {
  const federation = feeds.add("federation", () => api.read("/federation", { at: api.cnms }));
  const locks = feeds.add("locks", () => api.read("/locks", { at: api.cnms }));

  return livePage(() => {
    const state = federation.data;
    const known = locks.data ?? { claims: [], tokens: [], silent: [] };
    const unheard = known.silent.length > 0 && `▲ ${known.silent.join(", ")} may have more.`;
    return [
      h("h1", "The ring"),
      h(
        "div.columns",
        card("ring", "Regions, in the order of requests", state && drawing(state, known)),
        h(
          "div.stack",
          card("federation", "Federation", state && summary(state)),
          card("locks", "Locks", lockTable(locks.data), h("p.hint", unheard)),
        ),
      ),
    ];
  });
}

function summary({ epoch, provider, wantedProvider, hindrance, members, ring }) {
  const columns = {
    Region: (member) => member.region,
    Standing: (member) => badge(member.standing),
    "Place in the ring": (member) => ring.indexOf(member.region) + 1 || "none",
    Boards: (member) => member.seats.map((seat) => seat.board).join(", "),
  };
  const standIn = provider !== wantedProvider && `, until ${wantedProvider} is in force`;
  return [
    facts({
      Epoch: epoch || "none yet; the first lock begins one",
      Provider: [provider ?? "none", standIn],
      "▲ No locks": hindrance,
    }),
    table(members, columns, { none: "No members." }),
  ];
}

function lockTable(locks) {
  const all = locks && [...locks.tokens, ...locks.claims];
  const names = all && d3.sort(new Set(all.map(({ lock }) => lock)));
  const claims = (name, held) =>
    locks.claims.filter(({ lock, fence }) => lock === name && Boolean(fence) === held);
  const claim = ({ owner, region, forMillis }) =>
    h("p", `${owner} in ${region}, for ${Math.round(forMillis / 1000)} s`);
  const columns = {
    Lock: (name) => name,
    Token: (name) => locks.tokens.find(({ lock }) => lock === name)?.region,
    "Held by": (name) => claims(name, true).map(claim),
    Fence: (name) => claims(name, true)[0]?.fence,
    Waiting: (name) => claims(name, false).map(claim),
  };
  return table(names, columns, { none: "No lock has been asked for in this epoch." });
}

function drawing({ ring, region: own }, locks) {
  const stops = ring.length > 0 ? ring : [own];
  const radius = Math.max(LEAST_RADIUS, (stops.length * STOP_SPACING) / (2 * Math.PI));
  const step = (2 * Math.PI) / stops.length;
  const [x, y] = [radius + MARGIN.x, radius + MARGIN.y];
  const arrow = (region, index) => {
    const degrees = ((index + 0.5) * step * 180) / Math.PI;
    const transform = `rotate(${degrees}) translate(0 ${-radius})`;
    return s("path.arrow", { d: "M-7,-8L9,0L-7,8Z", transform });
  };
  return s(
    "svg.ring",
    { viewBox: [-x, -y, 2 * x, 2 * y].join(" "), role: "img", "aria-label": stops.join(", then ") },
    s("circle.track", { r: radius }),
    stops.map(arrow),
    stops.map((region, index) => stop(region, region === own, index * step, radius, locks)),
  );
}

/** Its coin lies inside the ring, and its notes outside. */
function stop(region, own, angle, radius, locks) {
  const here = (each) => each.region === region;
  const tokens = locks.tokens.filter(here);
  const notes = [
    ...locks.claims.filter(here).map(({ lock, fence }) => `${fence ? "holds" : "awaits"} ${lock}`),
    ...tokens.map(({ lock }) => `◆ token of ${lock}`),
  ];
  const more = notes.length - NOTES_AT_A_STOP;
  const lines = [...notes.slice(0, NOTES_AT_A_STOP), ...(more > 0 ? [`and ${more} more`] : [])];
  const [x, y] = d3.pointRadial(angle, radius);
  const [coinX, coinY] = d3.pointRadial(angle, -STOP_RADIUS);
  const side = x < -1 ? -1 : 1;
  const note = (text, index) =>
    s(
      "text.note",
      {
        x: side * (STOP_RADIUS + 10),
        y: y > 0 ? 24 + 17 * index : -18 - 17 * (lines.length - 1 - index),
        "text-anchor": side < 0 ? "end" : "start",
      },
      text,
    );
  return s(
    "g.stop",
    { transform: `translate(${x} ${y})`, "data-key": region },
    s("circle", { r: STOP_RADIUS, class: own && "own" }),
    s("text", { y: own ? 0 : 6 }, region),
    own && s("text.note", { y: 16, "text-anchor": "middle" }, "here"),
    lines.map(note),
    tokens.length > 0 &&
      s(
        "g.token",
        { transform: `translate(${coinX} ${coinY})` },
        s("title", plural(tokens.length, "token")),
        s("circle", { r: 13 }),
        s("text", { y: 5 }, "◆"),
      ),
  );
}
