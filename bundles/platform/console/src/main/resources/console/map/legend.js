// The key to the map, drawn by the code that draws the map.
import { h, s } from "../core/dom.js";
import { markParts, wireParts } from "./canvas.js";
import { wireWidth } from "./scene.js";

const POINTS = [
  [2, 10],
  [46, 10],
];

function wire(label, classes, { lanes = 2, mark } = {}) {
  const item = { label, points: POINTS, width: wireWidth(lanes), mark };
  return entry(
    label,
    s("g.wire", { class: classes }, wireParts(item)),
    mark && s("g.mark", { class: classes, transform: "translate(24 10)" }, markParts(item)),
  );
}

function entry(label, ...shapes) {
  return h("li", s("svg", { width: 48, height: 20, "aria-hidden": "true" }, shapes), label);
}

export function legend() {
  const outline = s("rect.body", { x: 10, y: 1, width: 28, height: 18 });
  return h(
    "ul.legend",
    { "aria-label": "Key to the map" },
    [1, 2, 4].map((lanes) => wire(`${lanes}x`, "up", { lanes })),
    wire("degraded", "degraded faulty", { mark: "▼" }),
    wire("down", "down faulty", { mark: "✕" }),
    wire("shut", "faulty", { mark: "!" }),
    wire("reserved", "reserved", { mark: "50%" }),
    wire("route", "on-route"),
    entry("empty slot", s("g.box.blade.empty", outline)),
  );
}
