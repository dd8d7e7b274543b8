// The tool in hand, and the stroke that it is making. A finished stroke is one edit.

import { apart, between, RADIUS } from "./lattice.js";
import { surveyOf } from "./survey.js";
import { BARE, hexesOf, hexside, noChanges } from "./terrain.js";

/** @import {Hex, Point} from "../../types.js" */
/** @import {Shop} from "../shop.js" */
/** @import {Lattice} from "./lattice.js" */
/** @import {Changes, Hexside, Plot} from "./terrain.js" */

/**
 * @typedef {"hand" | "terrain" | "unpaint" | "off" | "line" | "place" | "region"} Kind
 * @typedef {{kind: Kind, id: string}} Tool `id` is a feature's, or the name of a region.
 */

/** These lie on the ground of a hex, and do not take its place. */
const SIGNS = new Set(
  "mines outline trench airfield strip port tunnel anchor factory derrick narrows gate".split(" "),
);
/** How near a drag must come to a corner, or to a centre, for a line to run on to it. */
const SNAP = { along: 0.5 * RADIUS, across: 0.68 * RADIUS };
const STRIDE = 6;
const LONGEST_LEAP = 12;

export class Painter {
  /** @type {Tool} */
  tool = { kind: "hand", id: "" };
  /** How many rings of hexes round the pointer the brush takes in. */
  reach = 0;
  adding = false;
  rubbing = false;
  /** The first hex of a hexside, chosen by the keyboard. */
  anchor = "";
  /** @type {(hexes: Hex[]) => void} Told of each change within a stroke. */
  touched = () => {};
  #shop;
  #survey;
  #stroke = noChanges();
  /** Whether this stroke takes its feature away, and whether it keeps what else is there. */
  #mode = { removes: false, keeps: false };
  /** @type {Point} */
  #last = [0, 0];
  /** @type {Point | null} The corner or centre that a line has reached. */
  #knot = null;
  #strayed = 0;

  /** @param {Shop} shop */
  constructor(shop) {
    this.#shop = shop;
    this.#survey = surveyOf(shop);
  }

  /** @type {(hex: Hex) => Plot | null} */
  plot(hex) {
    const { hexes } = this.#stroke;
    return (hexes.has(hex) ? hexes : this.#survey.terrain?.hexes)?.get(hex) ?? null;
  }

  /** @type {(side: Hexside) => string[]} */
  features(side) {
    return this.#stroke.sides.get(side) ?? this.#survey.terrain?.sides.get(side) ?? [];
  }

  /** @param {string} id */
  isSign(id) {
    return SIGNS.has(this.#shop.legend[id]?.draw ?? "");
  }

  /** @type {(hex: Hex, point: Point, shifted: boolean) => void} */
  begin(hex, point, shifted) {
    const { kind, id } = this.tool;
    const sign = kind === "terrain" && this.isSign(id);
    const keeps = sign || this.adding || shifted;
    const has = kind === "off" ? !this.plot(hex) : keeps && this.plot(hex)?.terrain.includes(id);
    this.#mode = { keeps, removes: kind === "line" ? this.rubbing || shifted : Boolean(has) };
    [this.#last, this.#knot, this.#strayed, this.#survey.busy] = [point, null, 0, true];
    this.#visit(point);
  }

  /**
   * A quick drag skips hexes, so the way between two events is walked.
   * @param {Point} point
   */
  extend(point) {
    const from = this.#last;
    const steps = Math.ceil(apart(from, point) / STRIDE);
    for (let step = 1; step <= steps; step++) this.#visit(between(from, point, step / steps));
    this.#strayed += apart(from, point);
    this.#last = point;
  }

  end() {
    const { kind, id } = this.tool;
    const side = kind === "line" && this.#strayed < RADIUS / 3 && this.sideAt(this.#last);
    if (side && !this.#stroke.sides.size) this.#line(side, this.features(side).includes(id));
    this.#commit();
  }

  /**
   * The keyboard's click. A hexside takes one on each of its hexes, and a road runs on from there.
   * @type {(hex: Hex, shifted: boolean) => void}
   */
  press(hex, shifted) {
    const { lattice } = this.#survey;
    if (!lattice) return;
    if (this.tool.kind !== "line") this.begin(hex, lattice.centre(hex), shifted);
    else {
      const side = lattice.around(hex).includes(this.anchor) && hexside(hex, this.anchor);
      if (side) this.#line(side, this.features(side).includes(this.tool.id));
      this.anchor = (side && this.#isAlong) || hex === this.anchor ? "" : hex;
    }
    this.#commit();
  }

  /** @type {(point: Point) => Hexside | null} The nearest, if both its hexes are on the map. */
  sideAt(point) {
    const { lattice } = this.#survey;
    const hex = lattice?.hexAt(point);
    if (!lattice || !hex) return null;
    const middles = lattice.corners.map((_, side) => between(...lattice.side(hex, side)));
    const other = lattice.around(hex)[nearestOf(middles, point)];
    return other && this.plot(hex) && this.plot(other) ? hexside(hex, other) : null;
  }

  /** @type {(hex: Hex) => Hex[]} The hexes under the brush. */
  under(hex) {
    let found = [hex];
    for (let ring = 0; ring < this.reach; ring++) {
      const next = found.flatMap((each) => this.#survey.lattice?.around(each) ?? []);
      found = [...new Set([...found, ...next.flatMap((each) => each ?? [])])];
    }
    return found;
  }

  /** @type {(label: string, changes: Changes, merge?: string) => void} */
  apply(label, changes, merge) {
    const files = this.#survey.terrain?.with(changes) ?? {};
    if (Object.keys(files).length) this.#shop.put(label, files, { merge });
  }

  get #isAlong() {
    return this.#shop.drawings[this.#shop.legend[this.tool.id]?.draw ?? ""] === "along";
  }

  /** @param {Point} point */
  #visit(point) {
    const { lattice } = this.#survey;
    const hex = lattice?.hexAt(point);
    if (!lattice || !hex) return;
    if (this.tool.kind === "line") return this.#runOn(lattice, hex, point);
    const changed = this.under(hex).filter((each) => {
      const [before, after] = [this.plot(each), this.#painted(this.plot(each))];
      if (JSON.stringify(before) === JSON.stringify(after)) return false;
      return this.#stroke.hexes.set(each, after);
    });
    if (changed.length) this.touched(changed);
  }

  /** @type {(plot: Plot | null) => Plot | null} */
  #painted(plot) {
    const [{ kind, id }, { removes, keeps }] = [this.tool, this.#mode];
    if (kind === "off") return removes ? (plot ?? BARE) : null;
    if (!plot) return null;
    if (kind === "region") return { ...plot, region: id };
    if (kind === "unpaint") return { ...plot, terrain: [] };
    if (removes) return { ...plot, terrain: plot.terrain.filter((each) => each !== id) };
    const [plain = ""] = Object.keys(this.#shop.legend);
    const kept = plot.terrain.filter(
      (each) => this.isSign(each) || (keeps && (each !== plain || this.isSign(id))),
    );
    return { ...plot, terrain: [...new Set(keeps ? [...kept, id] : [id, ...kept])] };
  }

  /**
   * A river runs from corner to corner, and a road from centre to centre.
   * @type {(lattice: Lattice, hex: Hex, point: Point) => void}
   */
  #runOn(lattice, hex, point) {
    const along = this.#isAlong;
    const corners = lattice.corners.map((_, side) => lattice.side(hex, side)[0]);
    const knot = (along && corners[nearestOf(corners, point)]) || lattice.centre(hex);
    let from = this.#knot;
    if (from && apart(knot, point) > SNAP[along ? "along" : "across"]) return;
    this.#knot = knot;
    // A hand is not exact, and a line must have no gaps where it cut a corner.
    for (let step = 0; from && apart(from, knot) > 1 && step < LONGEST_LEAP; step++) {
      const ways = knotsRound(lattice, from, along);
      /** @type {Point | undefined} */
      const next = ways[nearestOf(ways, knot)];
      const side = next && this.sideAt(between(from, next));
      if (side) this.#line(side, this.#mode.removes);
      from = next ?? null;
    }
  }

  /** @type {(side: Hexside, removes: boolean) => void} */
  #line(side, removes) {
    const [{ id }, before] = [this.tool, this.features(side)];
    if (before.includes(id) !== removes || !hexesOf(side).every((hex) => this.plot(hex))) return;
    this.#stroke.sides.set(side, removes ? before.filter((each) => each !== id) : [...before, id]);
    this.touched(hexesOf(side));
  }

  #commit() {
    const [{ kind, id }, stroke] = [this.tool, this.#stroke];
    const name = this.#shop.legend[id]?.name.toLowerCase();
    /** @type {Partial<Record<Kind, string>>} */
    const labels = { line: `draw ${name}`, terrain: `paint ${name}`, region: "paint a region" };
    [this.#stroke, this.#survey.busy] = [noChanges(), false];
    this.apply(labels[kind] ?? (kind === "off" ? "change the map’s edge" : "unpaint"), stroke);
    // The edit may have been refused.
    this.touched([...stroke.hexes.keys(), ...[...stroke.sides.keys()].flatMap(hexesOf)]);
  }
}

/** @type {(points: Point[], point: Point) => number} */
function nearestOf(points, point) {
  const distances = points.map((each) => apart(each, point));
  return distances.indexOf(Math.min(...distances));
}

/**
 * The three corners next to a corner, or the centres round a centre.
 * @type {(lattice: Lattice, knot: Point, isCorner: boolean) => Point[]}
 */
function knotsRound(lattice, [x, y], isCorner) {
  const ways = lattice.corners.map(([ax, ay], at) => {
    const [bx = 0, by = 0] = isCorner ? [] : (lattice.corners.at(at - 1) ?? []);
    return /** @type {Point} */ ([x + ax + bx, y + ay + by]);
  });
  return ways.filter((way) => {
    const hex = lattice.hexAt(way);
    return hex && isCorner === apart(lattice.centre(hex), way) > 1;
  });
}
