// Lays one chassis out like its hardware. Boards stand side by side in the order of their slots.
// The backplane's switches lie above and below them as bars, so that most links are straight.
// On a board, each switch is a spine with the endpoints beside it.
import { deviceOf, shortName, slotOf } from "../core/format.js";
import { isFibre } from "./survey.js";

const PAD = 16;
const TITLE = 46;
const BAR = { height: 36, pitch: 52, gap: 34 };
const BLADE = { gap: 6, pad: 6, head: 30, foot: 24 };
const SPINE = { width: 14, gap: 10 };
const ROW = { height: 25, pitch: 32, width: 42, gap: 18 };
const CONTROLLER_WIDTH = 74;
const LANE = 8;
const TRUNK = 28;
const LOOSE_IN_A_BLADE = 4;
const LEAST_WIDTH = 380;
const [UP, DOWN] = [0, 1];

/** Places are `{x, y, w, h}` within the shelf. */
export class Shelf {
  /** `{name, slot, titleX, ...place}`; a blade of loose endpoints has no slot. */
  blades = [];
  /** By name: `{device, shape, ...place}`, where a shape is a bar, a spine or an endpoint. */
  devices = new Map();
  /** `{link, points}`, without the fibres. */
  wires = [];
  /** `{port, x, y}`: where a link ends on a bar. */
  sockets = [];
  #links;
  #tracks;
  #top;

  constructor(view, links) {
    const known = new Set([...view.switches, ...view.nodes].map(({ name }) => name));
    const bars = view.switches.filter(({ name }) => !slotOf(name));
    const groups = bladesOf(view);
    const bladeOf = new Map(
      groups.flatMap((group) => group.devices.map(({ name }) => [name, group])),
    );
    const onBlades = (link) => link.devices.map((name) => bladeOf.get(name)).filter(Boolean);
    this.#links = links.filter(
      (link) => isFibre(link) || link.devices.every((name) => known.has(name)),
    );
    this.#tracks = this.#links.filter(
      (link) => new Set(onBlades(link)).size === (isFibre(link) ? 1 : 2),
    );
    const trunks = this.#links.filter((link) => !isFibre(link) && onBlades(link).length === 0);

    const rows = d3.max(groups, ({ devices }) => devices.filter(isEndpoint).length) ?? 0;
    const bladeHeight = BLADE.head + Math.max(3, rows) * ROW.pitch + BLADE.foot;
    const depth = (side) => bars.filter((bar, index) => index % 2 === side).length;
    const stack = (side) => depth(side) && (depth(side) - 1) * BAR.pitch + BAR.height + BAR.gap;
    this.#top = TITLE + stack(UP) + this.#tracks.length * LANE;
    const right = groups.reduce((x, group) => this.#placeBlade(group, x, bladeHeight), PAD);
    this.w = Math.max(LEAST_WIDTH, right - BLADE.gap + trunks.length * TRUNK + PAD);
    this.h = this.#top + bladeHeight + stack(DOWN) + PAD;
    bars.forEach((device, index) => this.#placeBar(device, index, depth(index % 2)));

    trunks.forEach((link, index) => this.#wireTrunk(link, right + (index + 0.4) * TRUNK));
    this.#links
      .filter((link) => !isFibre(link) && !trunks.includes(link))
      .forEach((link) => this.wires.push({ link, points: this.#course(link) }));
  }

  /** The way of a fibre from its switch to the left or right edge, or nothing if it is unknown. */
  exit(port, toRight) {
    const link = this.#links.find(({ ends }) => ends.includes(port));
    const place = this.devices.get(link?.devices[link.ends.indexOf(port)]);
    const edge = toRight ? this.w : 0;
    if (!place) {
      return [[edge, TITLE / 2]];
    }
    if (place.shape !== "bar") {
      const y = this.#trackY(link);
      return [...this.#riser(link, place, UP, y), [edge, y]];
    }
    const fibres = this.#linksAt(place).filter(isFibre);
    const y = place.y + (place.h * (fibres.indexOf(link) + 0.5)) / fibres.length;
    return [
      [toRight ? place.x + place.w : place.x, y],
      [edge, y],
    ];
  }

  /** Gives the left edge of the next blade. */
  #placeBlade({ name, slot, devices }, left, h) {
    const names = new Set(devices.map(({ name }) => name));
    const endpoints = devices.filter(isEndpoint);
    const y = this.#top + BLADE.head;
    const inner = h - BLADE.head - BLADE.foot - (ROW.pitch - ROW.height);
    let x = left + BLADE.pad - SPINE.gap;
    for (const device of devices.filter((device) => !isEndpoint(device))) {
      const outward = this.#linksAt({ device }).filter(
        (link) => !link.devices.every((end) => names.has(end)),
      );
      const w = Math.max(SPINE.width, outward.length * 5);
      this.devices.set(device.name, {
        device,
        shape: "spine",
        x: x + SPINE.gap,
        y,
        w,
        h: inner,
        left,
      });
      x += SPINE.gap + w;
    }
    // An endpoint that no switch of its board serves gets a lane to the backplane.
    const direct = endpoints.filter(({ attachment }) => !names.has(deviceOf(attachment ?? "")));
    const firstLane = Math.max(x + LANE, left + BLADE.pad + 4);
    const titleX =
      direct.length > 0 ? firstLane + direct.length * LANE + 2 : Math.max(x + ROW.gap, firstLane);
    const controller = !slot && devices[0].kind === "CONTROLLER";
    const w = controller ? CONTROLLER_WIDTH : Math.max(ROW.width, ...endpoints.map(textWidth));
    endpoints.forEach((device, row) => {
      const lane = firstLane + direct.indexOf(device) * LANE;
      const place = { x: titleX, y: y + row * ROW.pitch, w, h: controller ? inner : ROW.height };
      this.devices.set(device.name, { device, shape: "endpoint", lane, left, ...place });
    });
    const right = titleX + w + BLADE.pad;
    this.blades.push({ name, slot, titleX, x: left, y: this.#top, w: right - left, h });
    return right + BLADE.gap;
  }

  /** Bars take turns above and below, the first ones nearest to the boards. */
  #placeBar(device, index, depth) {
    const side = index % 2;
    const inset = (depth - 1 - Math.floor(index / 2)) * BAR.pitch;
    const y = side === UP ? TITLE + inset : this.h - PAD - BAR.height - inset;
    const place = { x: PAD, y, w: this.w - 2 * PAD, h: BAR.height };
    this.devices.set(device.name, { device, shape: "bar", side, ...place });
  }

  #wireTrunk(link, x) {
    const bars = link.devices.map((name) => this.devices.get(name));
    const points = bars.map((bar, end) => [x, this.#plug(link, bar, x, bar.y < bars[1 - end].y)]);
    this.wires.push({ link, points });
  }

  /** Notes a socket on a bar's lower or upper edge, and gives that edge. */
  #plug(link, bar, x, below) {
    const port = link.ends[link.devices.indexOf(bar.device.name)];
    this.sockets.push({ port, x, y: below ? bar.y + bar.h - 4 : bar.y + 12 });
    return below ? bar.y + bar.h : bar.y;
  }

  #course(link) {
    const places = link.devices.map((name) => this.devices.get(name));
    const [a, b] = d3.sort(
      places,
      ({ shape }) => shape === "bar",
      ({ x }) => x,
    );
    if (b.shape === "bar") {
      const way = this.#riser(link, a, b.side, b.side === UP ? b.y + b.h : b.y);
      this.#plug(link, b, way.at(-1)[0], b.side === UP);
      return way;
    }
    if (a.left !== b.left) {
      const y = this.#trackY(link);
      return [...this.#riser(link, a, UP, y), ...this.#riser(link, b, UP, y).reverse()];
    }
    const parallel = this.#linksAt(a).filter(({ devices }) => devices.includes(b.device.name));
    const y = b.y + (b.h * (parallel.indexOf(link) + 0.5)) / parallel.length;
    return [
      [a.x + a.w, y],
      [b.x, y],
    ];
  }

  /** From a device on a blade, up or down to the height `end`. */
  #riser(link, place, side, end) {
    if (place.shape === "endpoint") {
      const y = place.y + place.h / 2;
      return [
        [place.x, y],
        [place.lane, y],
        [place.lane, end],
      ];
    }
    const leaves = (other) =>
      this.#tracks.includes(other)
        ? side === UP
        : other.devices.some((name) => this.devices.get(name)?.side === side);
    const together = this.#linksAt(place).filter(leaves);
    const x = place.x + (place.w * (together.indexOf(link) + 0.5)) / together.length;
    return [
      [x, side === UP ? place.y : place.y + place.h],
      [x, end],
    ];
  }

  /** Links from board to board run on tracks above the blades. */
  #trackY(link) {
    return this.#top - (this.#tracks.indexOf(link) + 1) * LANE;
  }

  #linksAt({ device }) {
    return this.#links.filter(({ devices }) => devices.includes(device.name));
  }
}

const isEndpoint = (device) => "kind" in device;
const textWidth = ({ name }) => 8 * shortName(name).length + 12;

/** The controllers stand at the two ends. */
function bladesOf({ slots, nodes }) {
  const loose = nodes.filter(({ name }) => !slotOf(name));
  const blade = (devices) => ({ name: devices[0].name, devices });
  const [first, ...others] = loose
    .filter(({ kind }) => kind === "CONTROLLER")
    .map((node) => blade([node]));
  const rest = loose.filter(({ kind }) => kind !== "CONTROLLER");
  return [
    first,
    ...slots.map((slot) => ({ name: slot.name, slot, devices: slot.devices })),
    ...d3
      .range(0, rest.length, LOOSE_IN_A_BLADE)
      .map((at) => blade(rest.slice(at, at + LOOSE_IN_A_BLADE))),
    ...others,
  ].filter(Boolean);
}
