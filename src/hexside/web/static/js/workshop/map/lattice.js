// Every hex of a grid, on the map or not, in the units of the table's sheet.

/** @import {Box, Hex, Point} from "../../types.js" */
/** @import {Lattice as Sent} from "../types.js" */

/** @typedef {{centre: Point, column: number, row: number}} Cell */
/** @typedef {{file: string, origin: Point, column: Point, row: Point}} Picture */

export const RADIUS = 40;
const AROUND = [-1, 0, 1];

export class Lattice {
  /** @type {Map<Hex, Cell>} */
  all = new Map();
  /** @type {Map<string, Hex>} */
  #byCell = new Map();
  /** @type {Map<string, Hex | null>} Null where a loose spelling could mean two hexes. */
  #loosely = new Map();
  /** @type {Map<Hex, (Hex | null)[]>} */
  #around = new Map();
  #columns = 0;
  #wraps;

  /** @param {Sent} sent */
  constructor({ cells, corners, spacing, box, wraps }) {
    this.corners = corners;
    this.spacing = spacing;
    this.box = box;
    this.#wraps = wraps;
    for (const [hex, x, y, column, row] of cells) {
      this.all.set(hex, { centre: [x, y], column, row });
      this.#byCell.set(`${column} ${row}`, hex);
      this.#loosely.set(loose(hex), this.#loosely.has(loose(hex)) ? null : hex);
      this.#columns = Math.max(this.#columns, column + 1);
    }
  }

  /** @param {Hex} hex */
  has(hex) {
    return this.all.has(hex);
  }

  /**
   * The hex that someone means, who may have left out its leading zero.
   * @param {string} text
   */
  known(text) {
    return this.all.has(text) ? text : (this.#loosely.get(loose(text)) ?? null);
  }

  /** @type {(hex: Hex) => Point} */
  centre(hex) {
    return this.all.get(hex)?.centre ?? [0, 0];
  }

  /** @type {(hex: Hex, columns: number, rows: number) => Hex | null} */
  step(hex, columns, rows) {
    const { column = 0, row = 0 } = this.all.get(hex) ?? {};
    return this.#byCell.get(`${column + columns} ${row + rows}`) ?? null;
  }

  /** @type {(point: Point) => Hex | null} */
  hexAt([x, y]) {
    const [column, row] = [Math.round(x / this.spacing[0]), Math.round(y / this.spacing[1])];
    let [found, least] = [/** @type {Hex | null} */ (null), RADIUS];
    for (const across of AROUND) {
      for (const down of AROUND) {
        const hex = this.#byCell.get(`${column + across} ${row + down}`);
        const distance = hex ? apart(this.centre(hex), [x, y]) : RADIUS;
        if (hex && distance < least) [found, least] = [hex, distance];
      }
    }
    return found;
  }

  /**
   * The hexes across each of the six sides. Side n runs from corner n to the next.
   * @type {(hex: Hex) => (Hex | null)[]}
   */
  around(hex) {
    const known = this.#around.get(hex);
    if (known) return known;
    const [x, y] = this.centre(hex);
    const period = this.#columns * this.spacing[0];
    const turns = this.#wraps ? [0, period, -period] : [0];
    const six = this.corners.map(([ax, ay], side) => {
      const [bx, by] = this.corners[(side + 1) % 6] ?? [0, 0];
      const found = turns.map((turn) => this.hexAt([x + ax + bx + turn, y + ay + by]));
      return found.find(Boolean) ?? null;
    });
    this.#around.set(hex, six);
    return six;
  }

  /**
   * The two ends of one of a hex's sides.
   * @type {(hex: Hex, side: number) => [Point, Point]}
   */
  side(hex, side) {
    const [x, y] = this.centre(hex);
    /** @type {(corner: number) => Point} */
    const end = (corner) => {
      const [dx, dy] = this.corners[corner % 6] ?? [0, 0];
      return [x + dx, y + dy];
    };
    return [end(side), end(side + 1)];
  }

  /**
   * Path data for many hexagons at once.
   * @type {(hexes: Hex[], scale?: number) => string}
   */
  cells(hexes, scale = 1) {
    const outline = (/** @type {Point} */ [x, y]) =>
      this.corners.map(([dx, dy]) => written([x + dx * scale, y + dy * scale])).join("L");
    return hexes.map((hex) => `M${outline(this.centre(hex))}Z`).join("");
  }

  /**
   * From the pixels of the printed map to the sheet, on which the hexes are regular.
   * @param {Picture} picture
   */
  placing({ origin, column, row }) {
    const [across, down] = this.spacing;
    const steps = [column[0] / across, column[1] / across, row[0] / down, row[1] / down];
    return new DOMMatrix([...steps, ...origin]).inverse();
  }

  /** @type {(hex: Hex, radii: number) => Box} */
  about(hex, radii) {
    const [[x, y], reach] = [this.centre(hex), radii * RADIUS];
    return { x: x - reach, y: y - reach, width: 2 * reach, height: 2 * reach };
  }
}

/** @type {(a: Point, b: Point) => number} */
export const apart = ([ax, ay], [bx, by]) => Math.hypot(ax - bx, ay - by);

/** @type {(a: Point, b: Point, share?: number) => Point} */
export const between = ([ax, ay], [bx, by], share = 0.5) => [
  ax + (bx - ax) * share,
  ay + (by - ay) * share,
];

/** @param {Point} point */
export const written = ([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`;

/** @param {string} text */
const loose = (text) => text.trim().toLowerCase().replace(/^0+/, "");
