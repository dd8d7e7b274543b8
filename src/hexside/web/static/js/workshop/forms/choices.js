// What a field may be: fixed by its type, or listed somewhere in the draft.

import { el, fill } from "../../dom.js";
import { rowsOf, tableOf } from "./rows.js";
import { at, isTable, plainly, titled } from "./values.js";

/** @import {Shop} from "../shop.js" */
/** @import {Files} from "../types.js" */
/** @import {Shape} from "./types.js" */

/** @typedef {[value: string | number, label: string]} Choice */

/** @type {WeakMap<Files, Map<Shape, Choice[]>>} A page of counters asks the same many times. */
const listed = new WeakMap();
/** @type {WeakMap<Element, string>} */
const offered = new WeakMap();

/** @type {(shop: Shop, shape: Shape) => Choice[]} */
export function choicesOf(shop, shape) {
  const known = listed.get(shop.history.files) ?? new Map();
  listed.set(shop.history.files, known);
  if (!known.has(shape)) {
    const fixed = [...(shape.choices ?? []), ...(shape.words ?? [])];
    const all = [
      ...fixed.map((value) => /** @type {Choice} */ ([value, nameOf(shop, value)])),
      ...(shape.among ? among(shop, shape.among.split(" ")) : []),
    ];
    known.set(shape, [...new Map(all.filter(([value]) => value !== ""))]);
  }
  return known.get(shape);
}

/** @type {(shop: Shop, value: string | number) => string} */
const nameOf = (shop, value) =>
  at(shop.sides, String(value), "name") ??
  (String(value).length < 4 && /^(hq|bm[pd]|apc|ssn?|cd|asw|sac)$/.test(String(value))
    ? String(value).toUpperCase()
    : titled(value));

/** @type {(shop: Shop, sources: string[]) => Choice[]} */
function among(shop, sources) {
  const tests = sources.filter((each) => each.includes("=")).map((each) => each.split("="));
  /** @type {(source: string) => Choice[]} */
  const from = (source) => {
    if (source === "sides") return Object.entries(shop.sides).map(([id, { name }]) => [id, name]);
    if (source === "terrain" || source === "hexsides")
      return Object.entries(shop.legend)
        .filter(([, { hexside }]) => hexside === (source === "hexsides"))
        .map(([id, { name }]) => [id, name]);
    if (source === "roads")
      return Object.entries(shop.legend)
        .filter(([, { draw }]) => shop.drawings[draw] === "across")
        .map(([id, { name }]) => [id, name]);
    const [table = "", ...keys] = source.split(".");
    if (!keys.length) return [[source, titled(source)]];
    if (table === "settings") {
      const named = at(shop.own("game.toml"), ...keys);
      return Object.keys(isTable(named) ? named : {}).map((name) => [name, titled(name)]);
    }
    const [column = ""] = keys;
    if (column === "*")
      return tableOf(shop, `${table}.csv`).rows.flatMap((row) =>
        row.slice(1).map((cell) => /** @type {Choice} */ ([cell, cell])),
      );
    return rowsOf(shop, `${table}.csv`)
      .filter((row) => tests.every(([name = "", value]) => plainly(row[name]) === value))
      .map(({ [column]: value = "", name }) => [value, column === "id" ? (name ?? value) : value]);
  };
  return sources.filter((each) => !each.includes("=")).flatMap(from);
}

/** @type {(choices: Choice[], value: unknown) => Choice | undefined} */
export const chosen = (choices, value) =>
  choices.find(([each]) => each === value) ??
  choices.find(([each]) => plainly(each) === plainly(value));

/**
 * Bring a list up to date. A value that is not among the choices is shown as it stands.
 * @param {HTMLSelectElement | HTMLDataListElement} list
 * @param {Choice[]} choices
 * @param {unknown} [value]
 */
export function offer(list, choices, value = "") {
  const found = chosen(choices, value);
  const stray = found || !(list instanceof HTMLSelectElement) ? [] : [[value, value]];
  const all = [...stray, ...choices].map((choice) => choice.map(String));
  const now = JSON.stringify(all);
  const option = (/** @type {string[]} */ [each = "", label]) =>
    Object.assign(el("option", {}, label), { value: each });
  if (offered.get(list) !== now) fill(list, ...all.map(option));
  offered.set(list, now);
  if (list instanceof HTMLSelectElement) list.value = String(found?.[0] ?? value);
}
