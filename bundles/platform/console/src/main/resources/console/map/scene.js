// Decides what the map shows: boxes with their words, and wires with their marks.
import { s } from "../core/dom.js";
import { chassisOf, hex, isIn, mode, numberOf, plural } from "../core/format.js";
import { reservedPart, shortName, word } from "../core/format.js";
import { Floor, TILE, regionId } from "./floor.js";
import { Shelf } from "./shelf.js";

/** A state that is not named here has the sign "!". */
const LINK_SIGNS = { UP: "", EMPTY: "", UNKNOWN: "", BRIDGE: "", DEGRADED: "▼", DOWN: "✕" };
const DEVICE_SIGNS = { ONLINE: "", ABSENT: "", UNREACHABLE: "?" };

/**
 * A box is `{id, label, classes, x, y, w, h, contents, grip, over}`. The keyboard goes by its grip,
 * if it has one. It lies under the wires unless it is `over` them.
 */
export function compose(world) {
  const chassis = [...world.survey.chassis.values()];
  const shelf = ({ name, view, links }) =>
    view && world.unfolded.has(name) && new Shelf(view, links);
  const floor = new Floor(
    chassis.map((each) => ({ name: each.name, shelf: shelf(each) || null })),
    world.neighbours,
  );
  const cells = [...floor.cells.values()];
  const inner = cells.flatMap((cell) =>
    (cell.shelf?.wires ?? []).map(({ link, points }) => ({
      link,
      points: points.map(([x, y]) => [cell.x + x, cell.y + y]),
    })),
  );
  const fibres = world.survey
    .fibres()
    .map((link) => ({ link, points: floor.lay(link), fibre: true }));
  return {
    bounds: floor.bounds,
    boxes: [ownRegion(floor.frame, world), ...cells.flatMap((cell) => boxesOf(cell, world))],
    wires: [...inner, ...fibres].filter(({ points }) => points).map((each) => wire(each, world)),
  };
}

function ownRegion(frame, { region, survey }) {
  const label = `Region ${region} · ${survey.chassis.size} chassis`;
  const contents = [text("title", 18, 28, label)];
  return { id: regionId(region), label, classes: ["frame"], ...frame, contents, inert: true };
}

function boxesOf(cell, world) {
  if (cell.region) {
    return [neighbour(cell)];
  }
  const chassis = world.survey.chassis.get(cell.name);
  return cell.shelf ? unfolded(cell, chassis, world) : [tile(cell, chassis, world)];
}

function neighbour({ name: id, region, x, y, w, h }) {
  const standing = region.standing ? word(region.standing) : "no member";
  const size = `${region.chassis.length} chassis`;
  const sign = region.standing === "SILENT" ? "✕ " : "";
  const contents = [
    text("name", 12, 26, fit(`Region ${region.name}`, 12)),
    text("line", 12, 47, size),
    text("line", 12, 66, sign + standing),
  ];
  const label = `Region ${region.name}, ${size}, ${standing}`;
  return { id, label, classes: ["neighbour"], x, y, w, h, contents, over: true };
}

/** What a chassis says of itself, folded or not. */
function headline({ name, roles, doubt }, world) {
  const alarms = world.alarmsAt(name).length;
  const primary = roles.primary ? `primary ${shortName(roles.primary)}` : "no primary";
  const notes = [primary, doubt && "stale", alarms > 0 && plural(alarms, "alarm")];
  return {
    alarms,
    label: [`Chassis ${name}`, ...notes].filter(Boolean).join(", "),
    classes: [
      "chassis",
      doubt && "stale",
      alarms > 0 && "alarmed",
      world.route.passes(name) && "on-route",
    ],
  };
}

function tile({ name, x, y, w, h }, chassis, world) {
  const { alarms, label, classes } = headline(chassis, world);
  const { primary } = chassis.roles;
  const cnms = world.cnms && chassisOf(world.cnms) === name ? " · CNMS" : "";
  const line = primary ? `★ ${shortName(primary)}${cnms}` : "✕ no primary";
  const slots = chassis.view?.slots ?? [];
  const pitch = Math.min(14, (TILE.w - 22) / slots.length);
  const slot = ({ state }, at) => {
    const look = { ONLINE: "fitted", EMPTY: "vacant" }[state] ?? "faulty";
    const height = look === "faulty" ? 6 : 13;
    return s(`rect.pip.${look}`, {
      x: 12 + at * pitch,
      y: 68 - height,
      width: pitch * 0.66,
      height,
    });
  };
  const contents = [
    text("name", 12, 26, fit(name, alarms > 0 ? 7 : 10)),
    alarms > 0 && text("alarm", w - 10, 25, `▲ ${alarms}`),
    text("line", 12, 46, chassis.doubt ? "▲ stale" : fit(line, 15)),
    slots.map(slot),
    world.route.endsIn(name).map((end, at) => flag(end, w * at, 0)),
  ];
  const box = { id: name, label: `${label}, folded`, x, y, w, h, contents, over: true };
  return { ...box, classes: [...classes, "folded"] };
}

function unfolded({ name, shelf, x, y, w, h }, chassis, world) {
  const { alarms, label, classes } = headline(chassis, world);
  const moved = (box) => ({ ...box, x: x + box.x, y: y + box.y });
  const title = s(
    "text.name",
    { x: 16, y: 31 },
    name,
    s("tspan.line", { dx: 14 }, `term ${chassis.roles.term}`),
    alarms > 0 && s("tspan.alarm", { dx: 14 }, `▲ ${plural(alarms, "alarm")}`),
    chassis.doubt && s("tspan.alarm", { dx: 14 }, "▲ stale"),
  );
  const grip = { x, y, w: 80, h: 40 };
  const fold = { x: w - 76, y: 11, w: 60, h: 26, contents: [text("centred", 30, 18, "Fold")] };
  const faded = (box) => ({ ...box, classes: [...box.classes, chassis.doubt && "faded"] });
  const inside = [
    ...shelf.blades.map((blade) => bladeBox(blade, x, y)),
    ...[...shelf.devices.values()].map((place) => deviceBox(place, shelf, chassis.roles, world)),
  ];
  return [
    { id: name, label, classes, x, y, w, h, grip, contents: [title] },
    moved({ id: `fold ${name}`, label: `Fold ${name}`, classes: ["fold"], folds: name, ...fold }),
    ...inside.map(moved).map(faded),
  ];
}

function bladeBox({ name, slot, titleX, x, y, w, h }, left, top) {
  if (!slot) {
    return { id: `blade ${name}`, classes: ["blade"], x, y, w, h, contents: [], inert: true };
  }
  const caption = slot.state === "ONLINE" || slot.board ? slot.board : word(slot.state);
  const letters = Math.floor((x + w - titleX) / 6);
  return {
    id: name,
    label: `Slot ${name}, ${slot.board ? `${slot.board} board, ` : ""}${word(slot.state)}`,
    classes: ["blade", slot.state.toLowerCase()],
    ...{ x, y, w, h },
    grip: { x: left + titleX, y: top + y, w: x + w - titleX, h: 24 },
    contents: [
      text("slot", titleX - x, 20, fit(shortName(name), letters - 2)),
      text("caption", titleX - x, h - 11, fit(caption, letters)),
    ],
  };
}

function deviceBox(place, shelf, roles, world) {
  const { device, shape, x, y, w, h } = place;
  const { name, state } = device;
  const sign = DEVICE_SIGNS[state] ?? "!";
  const role = { [roles.standby]: "standby", [roles.primary]: "primary" }[name];
  const what = shape === "endpoint" ? `Endpoint ${name}, ${hex(device.id)}` : `Switch ${name}`;
  const words = { bar: barWords, spine: spineWords, endpoint: endpointWords }[shape];
  return {
    id: name,
    label: [what, device.label, word(state), role].filter(Boolean).join(", "),
    classes: [
      shape,
      state.toLowerCase(),
      role,
      sign && "faulty",
      world.route.passes(name) && "on-route",
    ],
    ...{ x, y, w, h, over: true },
    contents: [
      words(place, { shelf, role, isCnms: world.cnms === name }),
      sign && flag(sign, w, 0, "bad"),
      world.route.endsIn(name).map((end) => flag(end, w, h)),
    ],
  };
}

function barWords({ device, side, x, y }, { shelf }) {
  const sockets = shelf.sockets.filter(({ port }) => isIn(port, device.name));
  return [
    s(
      "text.device",
      { x: 26, y: side === 0 ? 16 : 29 },
      shortName(device.name),
      s("tspan.chip", { dx: 10 }, fit([device.chip, device.label].filter(Boolean).join(" · "), 40)),
    ),
    sockets.map((socket) => text("socket", socket.x - x, socket.y - y, numberOf(socket.port))),
  ];
}

function spineWords({ device, w, h }) {
  const transform = `translate(${w / 2 + 3.5} ${h / 2}) rotate(-90)`;
  return s("text.centred.small", { transform }, fit(shortName(device.name), 12));
}

function endpointWords({ device, w, h }, { role, isCnms }) {
  const name = shortName(device.name);
  if (h < 60) {
    return text("centred", w / 2, h / 2 + 4.5, name);
  }
  const lines = [
    role === "primary" ? "★" : "",
    fit(name, 8),
    role ?? "no role",
    isCnms ? "CNMS" : "",
  ];
  const looks = ["centred.star", "centred.device", "centred", "centred.small"];
  return lines.map((line, at) => text(looks[at], w / 2, h / 2 - 20 + 19 * at, line));
}

export const wireWidth = (lanes) => 1.2 + 1.6 * Math.log2(lanes);

function wire({ link, points, fibre }, world) {
  const share = world.shareOf(link);
  const lanes = (link.mode ?? link.expected)?.lanes ?? 1;
  const sign = LINK_SIGNS[link.state] ?? "!";
  const reserved = reservedPart(share);
  const notes = [word(link.state), mode(link.mode), reserved && `${reserved} reserved`];
  return {
    id: link.id,
    label: [link.ends.join(" to "), ...notes].filter(Boolean).join(", "),
    classes: [
      link.state.toLowerCase(),
      sign && "faulty",
      fibre && "fibre",
      reserved && "reserved",
      world.route.takes(link) && "on-route",
    ],
    points,
    width: wireWidth(lanes),
    mark: sign || reserved,
    markAt: markPlace(points),
  };
}

/** Near the backplane on a link that rises to it, and else in the middle of the longest stretch. */
function markPlace(points) {
  const length = ([a, b]) => Math.hypot(a[0] - b[0], a[1] - b[1]);
  const [from, to] = d3.greatest(d3.pairs(points), length);
  const rises = from[0] === to[0] && to === points.at(-1);
  const along = rises ? Math.max(0.5, 1 - 17 / length([from, to])) : 0.5;
  return [...d3.interpolateArray(from, to)(along)];
}

function flag(letter, x, y, tone = "end") {
  const transform = `translate(${x} ${y})`;
  return s(`g.flag.${tone}`, { transform }, s("circle", { r: 9 }), s("text", { y: 4 }, letter));
}

function text(look, x, y, words) {
  return s(`text.${look}`, { x, y }, words);
}

function fit(words, letters) {
  return words.length <= letters ? words : `${words.slice(0, letters - 1)}…`;
}
