// Lays a region out as rows of chassis in the site's order, with other regions in a column beside
// it. Fibres run in the aisles between them.
import { chassisOf } from "../core/format.js";

export const TILE = { w: 148, h: 76 };
const AISLE = { x: 60, y: 42 };
const TITLE = 26;
const LANES = 7;
const LANE = 6;
const MOST_IN_ONE_COLUMN = 3;

/** A cell is `{name, shelf, column, row, x, y, w, h}`; one with no shelf is a tile. */
export class Floor {
  cells = new Map();
  /** The place of the region itself. */
  frame;
  /** That of everything. */
  bounds;
  #columns;
  #rows;
  #regionOf;
  #used = new Map();

  /** `chassis` are `{name, shelf}`, and `neighbours` are `{name, chassis}`. */
  constructor(chassis, neighbours) {
    const across = chassis.length <= MOST_IN_ONE_COLUMN ? 1 : Math.ceil(Math.sqrt(chassis.length));
    const down = Math.max(
      Math.ceil(chassis.length / across),
      Math.ceil(Math.sqrt(neighbours.length)),
    );
    const cells = [
      ...chassis.map((each, at) => ({
        ...each,
        column: at % across,
        row: Math.floor(at / across),
      })),
      ...neighbours.map((region, at) => ({
        name: regionId(region.name),
        region,
        column: across + Math.floor(at / down),
        row: at % down,
      })),
    ];
    const size = (cell) => cell.shelf ?? TILE;
    this.#columns = bands(cells, "column", (cell) => size(cell).w, AISLE.x, 0, across);
    this.#rows = bands(cells, "row", (cell) => size(cell).h, AISLE.y, TITLE);
    for (const cell of cells) {
      const { w, h } = size(cell);
      const x = this.#columns[cell.column].middle - w / 2;
      this.cells.set(cell.name, { ...cell, w, h, x, y: this.#rows[cell.row].middle - h / 2 });
    }
    this.#regionOf = new Map(
      neighbours.flatMap(({ name, chassis }) => chassis.map((each) => [each, regionId(name)])),
    );
    const end = (band, aisle) => (band?.end ?? 0) + aisle;
    const lastOwnRow = this.#rows[Math.ceil(chassis.length / across) - 1];
    this.frame = {
      x: 0,
      y: 0,
      w: end(this.#columns[across - 1], AISLE.x),
      h: end(lastOwnRow, AISLE.y),
    };
    this.bounds = {
      x: 0,
      y: 0,
      w: end(this.#columns.at(-1), AISLE.x),
      h: end(this.#rows.at(-1), AISLE.y),
    };
  }

  /** The points of a fibre, or nothing if an end is not on the floor. Each call takes a lane. */
  lay({ ends }) {
    const found = ends.map((port) => {
      const chassis = chassisOf(port);
      return { port, cell: this.cells.get(chassis) ?? this.cells.get(this.#regionOf.get(chassis)) };
    });
    if (found.some(({ cell }) => !cell)) {
      return null;
    }
    const [a, b] = d3.sort(
      found,
      ({ cell }) => cell.column,
      ({ cell }) => cell.row,
    );
    const [across, down] = [b.cell.column - a.cell.column, b.cell.row - a.cell.row];
    const tiles = !a.cell.shelf && !b.cell.shelf;
    if (tiles && across === 0 && down === 1) {
      return this.#between(a.cell, b.cell);
    }
    return tiles && down === 0 && across > 1 ? this.#over(a.cell, b.cell) : this.#around(a, b);
  }

  #between(upper, lower) {
    const x = upper.x + upper.w / 2 + this.#lane(`below ${upper.name}`, 16);
    return [
      [x, upper.y + upper.h],
      [x, lower.y],
    ];
  }

  #over(left, right) {
    const y = this.#aisleAbove(left.row);
    const inset = 24 + this.#lane(`over ${left.row}`, LANE);
    const [from, to] = [left.x + left.w - inset, right.x + inset];
    return [
      [from, left.y],
      [from, y],
      [to, y],
      [to, right.y],
    ];
  }

  /** Out of the right side of `a`, and into the nearer side of `b`. */
  #around(a, b) {
    const across = b.cell.column - a.cell.column;
    const level = across === 1 && a.cell.row === b.cell.row;
    // Fibres to the neighbour leave a tile in the middle, and the others below those.
    const offset = level
      ? this.#lane(`beside ${a.cell.name}`, 12)
      : 27 + this.#lane(`from ${a.cell.name}`, 3);
    const start = exit(a, true, offset);
    const end = exit(b, across === 0, level ? offset : -offset).reverse();
    const [fromY, toY] = [start.at(-1)[1], end[0][1]];
    if (across === 1 && fromY === toY) {
      return [...start, ...end];
    }
    const x = this.#aisleAfter(a.cell.column);
    if (across <= 1) {
      return [...start, [x, fromY], [x, toY], ...end];
    }
    const [y, farX] = [this.#aisleAbove(a.cell.row), this.#aisleAfter(b.cell.column - 1)];
    return [...start, [x, fromY], [x, y], [farX, y], [farX, toY], ...end];
  }

  #aisleAfter(column) {
    return this.#columns[column].end + AISLE.x / 2 + this.#lane(`column ${column}`, LANE);
  }

  #aisleAbove(row) {
    return this.#rows[row].start - AISLE.y / 2 + this.#lane(`row ${row}`, LANE - 1);
  }

  /** 0, 1, -1, 2, -2... times the spacing, for each that asks under the same name. */
  #lane(name, spacing) {
    const taken = this.#used.get(name) ?? 0;
    this.#used.set(name, (taken + 1) % LANES);
    return Math.ceil(taken / 2) * (taken % 2 ? spacing : -spacing);
  }
}

/** No chassis has a space in its name. */
export const regionId = (name) => `region ${name}`;

function exit({ port, cell }, toRight, offset) {
  if (!cell.shelf) {
    return [[toRight ? cell.x + cell.w : cell.x, cell.y + cell.h / 2 + offset]];
  }
  return cell.shelf.exit(port, toRight).map(([x, y]) => [cell.x + x, cell.y + y]);
}

/** The columns or the rows, each as large as its largest cell. The one at `apart` stands off. */
function bands(cells, axis, size, aisle, end, apart) {
  return d3.range((d3.max(cells, (cell) => cell[axis]) ?? -1) + 1).map((index) => {
    const start = end + aisle * (index === apart ? 2 : 1);
    end = start + (d3.max(cells, (cell) => (cell[axis] === index ? size(cell) : 0)) ?? 0);
    return { start, end, middle: (start + end) / 2 };
  });
}
