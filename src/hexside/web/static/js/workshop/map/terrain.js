// hexes.csv and hexsides.csv as the map sees them, and changes to them.

/** @import {Hex} from "../../types.js" */
/** @import {Feature, Files, Table} from "../types.js" */
/** @import {Lattice} from "./lattice.js" */

/** @typedef {{terrain: string[], place: string, region: string}} Plot No terrain: not painted yet. */
/** @typedef {string} Hexside Its two hexes, in order, with a line break between them. */

/**
 * @typedef {object} Changes
 * @property {Map<Hex, Plot | null>} hexes Null takes a hex off the map.
 * @property {Map<Hexside, string[]>} sides
 */

/** @type {Plot} */
export const BARE = { terrain: [], place: "", region: "" };
const HEXES = ["hex", "terrain", "place", "region"];
const SIDES = ["from", "to", "features"];

/** @type {(a: Hex, b: Hex) => Hexside} */
export const hexside = (a, b) => (a < b ? `${a}\n${b}` : `${b}\n${a}`);

/** @param {Hexside} side */
export const hexesOf = (side) => /** @type {[Hex, Hex]} */ (side.split("\n"));

/** @returns {Changes} */
export const noChanges = () => ({ hexes: new Map(), sides: new Map() });

export class Terrain {
  /** @type {Map<Hex, Plot>} Only those that are on the map. */
  hexes = new Map();
  /** @type {Map<Hexside, string[]>} */
  sides = new Map();
  #lattice;
  #tables;

  /**
   * @param {Lattice} lattice
   * @param {Record<string, Feature>} legend
   * @param {Table} [hexes]
   * @param {Table} [sides]
   */
  constructor(lattice, legend, hexes, sides) {
    this.#lattice = lattice;
    this.#tables = {
      hexes: hexes ?? { header: HEXES.slice(0, 2), rows: [] },
      sides: sides ?? { header: SIDES, rows: [] },
    };
    const names = namesIn(legend);
    for (const [text = "", terrain = "", place = "", region = ""] of cut(hexes, HEXES)) {
      const hex = lattice.known(text);
      if (hex) this.hexes.set(hex, { terrain: names(terrain), place, region });
    }
    for (const [from = "", to = "", features = ""] of cut(sides, SIDES)) {
      const side = this.#side(from, to);
      if (side) this.sides.set(side, [...(this.sides.get(side) ?? []), ...names(features)]);
    }
  }

  /**
   * The files with these changes made. Other rows, and other columns, stay as they are.
   * @param {Changes} changes
   * @returns {Files}
   */
  with({ hexes, sides }) {
    const gone = (/** @type {Hexside} */ side) => hexesOf(side).some((h) => hexes.get(h) === null);
    const dropped = [...this.sides.keys()].filter(gone);
    /** @type {Map<string, string[] | null>} */
    const sideRows = new Map(dropped.map((side) => [side, null]));
    for (const [side, features] of sides) {
      sideRows.set(side, features.length ? [...hexesOf(side), features.join(" ")] : null);
    }
    /** @type {Map<string, string[] | null>} */
    const hexRows = new Map();
    for (const [hex, plot] of hexes) {
      hexRows.set(hex, plot && [hex, plot.terrain.join(" "), plot.place, plot.region]);
    }
    /** @type {Files} */
    const files = {};
    if (hexRows.size) {
      const keyOf = (/** @type {string[]} */ [text = ""]) => this.#lattice.known(text);
      files["hexes.csv"] = rewritten(this.#tables.hexes, HEXES, keyOf, hexRows);
    }
    if (sideRows.size) {
      const keyOf = (/** @type {string[]} */ [from = "", to = ""]) => this.#side(from, to);
      files["hexsides.csv"] = rewritten(this.#tables.sides, SIDES, keyOf, sideRows);
    }
    return files;
  }

  /**
   * Both files for another grid. The hexes that it shares with this one keep their rows.
   * @type {(lattice: Lattice, wanted: Hex[]) => Files}
   */
  movedTo(lattice, wanted) {
    const kept = new Set(wanted.filter((hex) => lattice.has(hex)));
    const changes = noChanges();
    for (const hex of this.hexes.keys()) if (!kept.has(hex)) changes.hexes.set(hex, null);
    for (const hex of kept) if (!this.hexes.has(hex)) changes.hexes.set(hex, BARE);
    for (const side of this.sides.keys()) {
      const [a, b] = hexesOf(side);
      if (!lattice.around(a).includes(b)) changes.sides.set(side, []);
    }
    const { hexes, sides } = this.#tables;
    return { "hexes.csv": hexes, "hexsides.csv": sides, ...this.with(changes) };
  }

  /** @type {(from: string, to: string) => Hexside | null} */
  #side(from, to) {
    const [a, b] = [this.#lattice.known(from), this.#lattice.known(to)];
    return a && b && hexside(a, b);
  }
}

/**
 * The map's three files, for a new grid.
 * @type {(map: any, lattice: Lattice, hexes: Hex[], before: Terrain | null) => Files}
 */
export function regridded(map, lattice, hexes, before) {
  const sheet = { ...map };
  if (Array.isArray(map.captions)) {
    sheet.captions = map.captions.filter((/** @type {any} */ it) => lattice.known(`${it?.hex}`));
  }
  return { "map.toml": sheet, ...(before ?? new Terrain(lattice, {})).movedTo(lattice, hexes) };
}

/**
 * Each row's cells under some headings.
 * @type {(table: Table | undefined, headings: string[]) => string[][]}
 */
export function cut(table, headings) {
  const columns = headings.map((heading) => table?.header.indexOf(heading) ?? -1);
  return table?.rows.map((row) => columns.map((column) => row[column] ?? "")) ?? [];
}

/**
 * @param {Table} table
 * @param {string[]} headings
 * @param {(cells: string[]) => string | null} keyOf
 * @param {Map<string, string[] | null>} changes The cells under `headings`, or null for no row.
 * @returns {Table}
 */
function rewritten(table, headings, keyOf, changes) {
  const given = [...changes.values()];
  const wanted = headings.filter((_, at) => given.some((cells) => cells?.[at]));
  const header = [...new Set([...table.header, ...wanted])];
  const columns = header.map((heading) => headings.indexOf(heading));
  /** @type {(row: string[], cells?: string[]) => string[]} */
  const filled = (row, cells) => columns.map((column, at) => cells?.[column] ?? row[at] ?? "");
  const waiting = new Map(changes);
  const rows = cut(table, headings).flatMap((old, index) => {
    const [row = [], key] = [table.rows[index], keyOf(old) ?? ""];
    if (!changes.has(key)) return [row.length === header.length ? row : filled(row)];
    const cells = waiting.get(key);
    waiting.delete(key);
    return cells ? [filled(row, cells)] : [];
  });
  for (const cells of waiting.values()) if (cells) rows.push(filled([], cells));
  return { header, rows };
}

/**
 * Reads a cell such as `Light Woods, town` as the legend's ids. What is unknown is kept as it is.
 * @param {Record<string, Feature>} legend
 */
function namesIn(legend) {
  const plain = (/** @type {string} */ text) => text.toLowerCase().replace(/[\s_]+/g, "-");
  /** @type {Map<string, string>} */
  const ids = new Map();
  for (const [id, { name, also }] of Object.entries(legend)) {
    for (const each of [name, ...(also ?? [])]) ids.set(plain(String(each)), id);
  }
  for (const id of Object.keys(legend)) ids.set(plain(id), id);
  /** @type {Map<string, string[]>} */
  const seen = new Map();
  return (/** @type {string} */ cell) => {
    let found = seen.get(cell);
    if (found) return found;
    found = [];
    const words = cell.match(/[^\s,;+]+/g) ?? [];
    while (words.length) {
      const idOf = (/** @type {number} */ count) => ids.get(plain(words.slice(0, count).join("-")));
      const count = [4, 3, 2].find(idOf) ?? 1;
      found.push(idOf(count) ?? words[0] ?? "");
      words.splice(0, count);
    }
    seen.set(cell, found);
    return found;
  };
}
