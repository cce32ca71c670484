// Draws a scene, and lets the mouse and the keyboard move about in it.
import { patch, s } from "../core/dom.js";

const MARGIN = 14;
const MOST_FITTED_SCALE = 1.5;
export const ZOOM_STEP = 1.3;
const ZOOM_KEYS = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP };
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Canvas {
  element = s("svg#canvas", {
    role: "application",
    "aria-label": "Map. Arrow keys move, Enter chooses.",
  });
  #svg = d3.select(this.element);
  #world = this.#svg.append("g");
  #layers = Object.fromEntries(
    ["under", "wires", "over", "marks"].map((name) => [name, this.#world.append("g")]),
  );
  #zoom = d3.zoom().scaleExtent([0.05, 5]);
  #scene = { boxes: [], wires: [] };
  #choose;
  /** The box that is the map's one stop for the Tab key. */
  #cursor = null;
  /** The ID of what is kept in view: "" for everything, or null once the user has moved the map. */
  #framed = "";

  constructor(choose) {
    this.#choose = choose;
    this.#zoom.on("zoom", ({ transform, sourceEvent }) => {
      this.#world.attr("transform", transform);
      this.#framed = sourceEvent ? null : this.#framed;
    });
    this.#svg.call(this.#zoom.clickDistance(4)).on("dblclick.zoom", null);
    this.#svg.on("keydown", (event) => this.#press(event));
    new ResizeObserver(() => this.#keepInView()).observe(this.element);
  }

  draw(scene, selected, tracing) {
    const hadFocus = this.element.contains(document.activeElement);
    this.#scene = scene;
    this.#cursor = (this.#box(this.#cursor) ?? this.#stops()[0])?.id;
    this.#svg.classed("tracing", tracing);
    const classes = (sort) => (item) =>
      [sort, ...item.classes, item.id === selected && "selected"].filter(Boolean).join(" ");
    const { under, wires, over, marks } = this.#layers;
    const lying = (above) => scene.boxes.filter((box) => Boolean(box.over) === above);
    this.#drawBoxes(this.#join(under, lying(false), classes("box"), boxParts));
    this.#drawBoxes(this.#join(over, lying(true), classes("box"), boxParts));
    this.#join(wires, scene.wires, classes("wire"), wireParts).attr("data-id", ({ id }) => id);
    const marked = scene.wires.filter(({ mark }) => mark);
    this.#join(marks, marked, classes("mark"), markParts).attr(
      "transform",
      ({ markAt }) => `translate(${markAt})`,
    );
    this.#keepInView();
    if (hadFocus && !this.element.contains(document.activeElement)) {
      this.#focus(this.#cursor);
    }
  }

  /** Keeps one box in view, or with "" everything. */
  frame(id) {
    this.#framed = id;
    this.#keepInView();
  }

  /** Says where the keyboard goes on from. */
  pointAt(id) {
    this.#cursor = id;
  }

  zoomBy(factor) {
    this.#framed = null;
    this.#svg.call(this.#zoom.scaleBy, factor);
  }

  #join(layer, items, classes, parts) {
    return layer
      .selectChildren()
      .data(items, ({ id }) => id)
      .join("g")
      .attr("class", classes)
      .on("click", (event, item) => item.inert || this.#choose(item))
      .each(function (item) {
        patch(this, parts(item));
      });
  }

  #drawBoxes(boxes) {
    boxes
      .attr("transform", ({ x, y }) => `translate(${x} ${y})`)
      .filter(({ inert }) => !inert)
      .attr("data-id", ({ id }) => id)
      .attr("role", "button")
      .attr("aria-label", ({ label }) => label)
      .attr("tabindex", ({ id }) => (id === this.#cursor ? 0 : -1))
      .on("focus", ({ currentTarget }, { id }) => {
        this.#cursor = id;
        this.#svg.select("[tabindex='0']").attr("tabindex", -1);
        currentTarget.setAttribute("tabindex", 0);
      });
  }

  #keepInView() {
    const { width, height } = this.element.getBoundingClientRect();
    const place = this.#box(this.#framed) ?? this.#scene.bounds;
    if (this.#framed === null || !place || width === 0) {
      return;
    }
    const margin = this.#framed ? 4 * MARGIN : MARGIN;
    const scale = Math.min(
      MOST_FITTED_SCALE,
      (width - 2 * margin) / place.w,
      (height - 2 * margin) / place.h,
    );
    const [x, y] = centre(place);
    const view = d3.zoomIdentity
      .translate(width / 2, height / 2)
      .scale(scale)
      .translate(-x, -y);
    this.#svg.call(this.#zoom.transform, view);
  }

  #press(event) {
    const here = this.#box(this.#cursor);
    if (!here || event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    if (event.key in ARROWS) {
      this.#focus((nearest(here, this.#stops(), ARROWS[event.key]) ?? here).id);
    } else if (event.key in ZOOM_KEYS) {
      this.zoomBy(ZOOM_KEYS[event.key]);
    } else if (event.key === "0") {
      this.frame("");
    } else if (event.key === "Enter" || event.key === " ") {
      this.#choose(here);
    } else {
      return;
    }
    event.preventDefault();
  }

  #focus(id) {
    const box = this.#box(id);
    const node = this.#svg
      .selectAll(".box")
      .filter((each) => each === box)
      .node();
    if (!node) {
      return;
    }
    node.focus({ preventScroll: true });
    const { width, height } = this.element.getBoundingClientRect();
    const middle = centre(box.grip ?? box);
    const [x, y] = d3.zoomTransform(this.element).apply(middle);
    if (x < 0 || y < 0 || x > width || y > height) {
      this.#framed = null;
      this.#svg.call(this.#zoom.translateTo, ...middle);
    }
  }

  #stops() {
    return this.#scene.boxes.filter(({ inert }) => !inert);
  }

  #box(id) {
    return this.#stops().find((box) => box.id === id);
  }
}

function boxParts({ label, w, h, contents, inert }) {
  return [!inert && s("title", label), s("rect.body", { width: w, height: h }), contents];
}

export function wireParts({ label, points, width }) {
  const d = d3.line()(points);
  return [
    s("title", label),
    s("path.halo", { d, "stroke-width": width + 8 }),
    s("path.core", { d, "stroke-width": width }),
  ];
}

export function markParts({ label, mark }) {
  const width = Math.max(17, 6 * mark.length + 7);
  return [
    s("title", label),
    s("rect", { x: -width / 2, y: -8, width, height: 16 }),
    s("text", { y: 3.5 }, mark),
  ];
}

const centre = ({ x, y, w, h }) => [x + w / 2, y + h / 2];

/** The next box in a direction. One straight ahead is preferred to a nearer one off to the side. */
function nearest(here, boxes, [dx, dy]) {
  const from = here.grip ?? here;
  const gap = (a, b, at, size) => Math.max(b[at] - a[at] - a[size], a[at] - b[at] - b[size]);
  const cost = (box) => {
    const to = box.grip ?? box;
    const [along, aside] = dx
      ? [
          ["x", "w"],
          ["y", "h"],
        ]
      : [
          ["y", "h"],
          ["x", "w"],
        ];
    const ahead = (to[along[0]] - from[along[0]]) * (dx || dy) > 0 && gap(from, to, ...along) >= 0;
    return ahead ? gap(from, to, ...along) + 8 * Math.max(0, gap(from, to, ...aside)) : NaN;
  };
  return d3.least(boxes, cost);
}
