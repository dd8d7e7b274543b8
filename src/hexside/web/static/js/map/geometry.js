// Hexes on the sheet, from the centres and corners that the server sends.

/** @import {Box, Hex, Point, Sheet} from "../types.js" */

/** @type {Point[]} */
const NUDGES = [0, -1, 1].flatMap((x) => [0, -1, 1].map((y) => /** @type {Point} */ ([x, y])));

export class Geometry {
  #sheet;
  #hexes;

  /** @param {Sheet} sheet */
  constructor(sheet) {
    this.#sheet = sheet;
    this.#hexes = Object.entries(sheet.hexes);
    this.radius = Math.max(0, ...sheet.corners.map((corner) => Math.hypot(...corner)));
    this.period = sheet.period;
    this.first = Object.keys(sheet.hexes)[0] ?? null;
  }

  /**
   * Of the places where a point appears on a map that wraps, the one nearest to another point.
   * @param {Point} point
   * @param {Point} other
   * @returns {Point}
   */
  beside([x, y], [otherX]) {
    return [nearest(x, otherX, this.period), y];
  }

  /**
   * The centres along a path, which takes the short way and so may run off the sheet.
   * @param {Hex[]} hexes
   */
  route(hexes) {
    /** @type {Point[]} */
    const points = [];
    for (const hex of hexes) {
      const centre = this.centre(hex);
      points.push(this.beside(centre, points.at(-1) ?? centre));
    }
    return points;
  }

  /**
   * @param {Hex} hex
   * @returns {Point}
   */
  centre(hex) {
    return this.#sheet.hexes[hex]?.centre ?? [0, 0];
  }

  /**
   * A transform that puts the origin at a hex's centre.
   * @param {Hex} hex
   * @param {Point} [offset]
   */
  at(hex, [dx, dy] = [0, 0]) {
    const [x, y] = this.centre(hex);
    return `translate(${x + dx} ${y + dy})`;
  }

  /**
   * Whether the line drawn along a path runs through a hex. A path may leap over some.
   * @param {Hex[]} path
   * @param {Hex} hex
   */
  crosses(path, hex) {
    return this.route(path).some(([ax, ay], index, points) => {
      const [bx, by] = points[index + 1] ?? [ax, ay];
      const [x, y] = this.beside(this.centre(hex), [ax, ay]);
      const [dx, dy] = [bx - ax, by - ay];
      const along = ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy || 1);
      const part = Math.max(0, Math.min(along, 1));
      return Math.hypot(ax + dx * part - x, ay + dy * part - y) < 0.9 * this.radius;
    });
  }

  /** The `points` of a hexagon, by default about the origin. */
  outline(scale = 1, [cx, cy] = [0, 0]) {
    return this.#sheet.corners.map(([x, y]) => `${cx + x * scale},${cy + y * scale}`).join(" ");
  }

  /**
   * Path data for many hexagons at once.
   * @param {Hex[]} hexes
   * @param {number} scale
   */
  cells(hexes, scale) {
    const cell = (/** @type {Point} */ [x, y]) =>
      this.#sheet.corners.map(([dx, dy]) => [x + dx * scale, y + dy * scale].map(tenths)).join("L");
    return hexes.map((hex) => `M${cell(this.centre(hex))}Z`).join("");
  }

  /** @param {Hex} hex */
  neighbours(hex) {
    const [x, y] = this.centre(hex);
    return this.#sides().flatMap(([a, b]) => this.hexAt([x + a[0] + b[0], y + a[1] + b[1]]) ?? []);
  }

  /**
   * Path data for the hexsides that have one of these hexes on one side only.
   * @param {Hex[]} hexes
   */
  border(hexes) {
    const sides = this.#sides();
    /** @type {Map<string, string>} By their middles, on a grid that forgives rounding. */
    const edges = new Map();
    for (const hex of hexes) {
      const [x, y] = this.centre(hex);
      for (const [[ax, ay], [bx, by]] of sides) {
        const across = nearest(x + (ax + bx) / 2, this.period / 2 + 1, this.period);
        const [u, v] = [Math.round(across / 4), Math.round((y + (ay + by) / 2) / 4)];
        const shared = NUDGES.some(([du, dv]) => edges.delete(`${u + du} ${v + dv}`));
        const ends = `M${tenths(x + ax)} ${tenths(y + ay)}L${tenths(x + bx)} ${tenths(y + by)}`;
        if (!shared) edges.set(`${u} ${v}`, ends);
      }
    }
    return [...edges.values()].join("");
  }

  /** @returns {[Point, Point][]} */
  #sides() {
    return this.#sheet.corners.map((corner, index, all) => [corner, all.at(index - 1) ?? corner]);
  }

  /**
   * A point belongs to the nearest centre, unless it is off the sheet.
   * @param {Point} point
   * @returns {Hex | null}
   */
  hexAt([x, y]) {
    let found = null;
    let least = this.radius;
    for (const [hex, { centre }] of this.#hexes) {
      if (Math.abs(centre[1] - y) > least) continue;
      const distance = Math.hypot(nearest(centre[0], x, this.period) - x, centre[1] - y);
      if (distance < least) [found, least] = [hex, distance];
    }
    return found;
  }

  /**
   * The box around some hexes, with a margin counted in radii from their centres.
   * @param {Hex[]} hexes
   * @param {number} margin
   * @returns {Box}
   */
  bounds(hexes, margin) {
    const centres = hexes.map((hex) => this.centre(hex));
    const [xs, ys] = [this.#huddled(centres.map(([x]) => x)), centres.map(([, y]) => y)];
    const reach = margin * this.radius;
    const [x, y] = [Math.min(...xs) - reach, Math.min(...ys) - reach];
    return { x, y, width: Math.max(...xs) + reach - x, height: Math.max(...ys) + reach - y };
  }

  /**
   * The largest group of these hexes that lies within a window centred on one of them.
   * @param {Hex[]} hexes
   * @param {{width: number, height: number}} window
   */
  thickest(hexes, { width, height }) {
    const around = (/** @type {Hex} */ middle) => {
      const [mx, my] = this.centre(middle);
      return hexes.filter((hex) => {
        const [x, y] = this.beside(this.centre(hex), [mx, my]);
        const edge = 2 * this.radius;
        return Math.abs(x - mx) <= width / 2 - edge && Math.abs(y - my) <= height / 2 - edge;
      });
    };
    const groups = hexes.map(around);
    return groups.reduce(
      (best, group) => (group.length > best.length ? group : best),
      hexes.slice(0, 1),
    );
  }

  /**
   * Cut a map that wraps at the widest gap between these places, so that they lie close together.
   * @param {number[]} xs
   */
  #huddled(xs) {
    if (!this.period) return xs;
    const sorted = xs.toSorted((a, b) => a - b);
    const gaps = sorted.map(
      (x, index) => x - (sorted.at(index - 1) ?? x) + (index ? 0 : this.period),
    );
    const first = sorted[gaps.indexOf(Math.max(...gaps))] ?? 0;
    return xs.map((x) => (x < first ? x + this.period : x));
  }
}

/**
 * `x`, moved by whole periods to lie as near as it can to `other`.
 * @type {(x: number, other: number, period: number) => number}
 */
export const nearest = (x, other, period) =>
  period ? x + period * Math.round((other - x) / period) : x;

/** @param {number} value */
const tenths = (value) => value.toFixed(1);
