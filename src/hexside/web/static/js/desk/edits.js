// Changes to a case. Each works on the copy that `Draft.edit` hands it.

/** @import {Hex} from "../types.js" */
/** @import {Case, Counter, Fields, Work} from "./types.js" */

/** @type {(table: Fields | undefined, path: string) => any} */
export const valueAt = (table, path) => path.split(".").reduce((at, key) => at?.[key], table);

/**
 * Set a value whose name may have dots in it. Without a value it goes, with any table left empty.
 * @type {(table: Fields, path: string, value: unknown) => void}
 */
export function setAt(table, path, value) {
  const [key = "", ...rest] = path.split(".");
  if (rest.length) {
    table[key] ??= {};
    setAt(table[key], rest.join("."), value);
    if (!Object.keys(table[key]).length) delete table[key];
  } else if (value === undefined) delete table[key];
  else table[key] = value;
}

/** @type {<T>(list: T[], item: T) => T[]} */
export const toggled = (list, item) =>
  list.includes(item) ? list.filter((each) => each !== item) : [...list, item];

/**
 * Each way to read a key as two hexes, whose own labels may hold hyphens.
 * @param {string} key
 */
export function halves(key) {
  return [...key.matchAll(/(?<=.)-/g)].map(({ index }) => [
    key.slice(0, index),
    key.slice(index + 1),
  ]);
}

/**
 * @param {Case} stated
 * @param {string} key A hex or a hexside.
 * @param {string[]} names
 */
export function paint(stated, key, names) {
  // A file may name a hexside from either end.
  const flipped = halves(key).map((ends) => ends.toReversed().join("-"));
  const others = Object.entries(stated.terrain ?? {}).filter(
    ([each]) => each === key || !flipped.includes(each),
  );
  stated.terrain = Object.fromEntries(others);
  if (names.length || stated.scenario) stated.terrain[key] = names;
  else delete stated.terrain[key];
}

/** @type {(stated: Case, id: string, name: string, value: unknown) => void} */
export function setUnit(stated, id, name, value) {
  const fields = { ...stated.units?.[id] };
  setAt(fields, name, value);
  stated.units = { ...stated.units, [id]: fields };
}

/**
 * Add a counter, with a short id that ends in a number.
 * @type {(stated: Case, counter: Counter, side: string, hex: Hex, taken: string[]) => string}
 */
export function drop(stated, counter, side, hex, taken) {
  const stem = (counter.name.toLowerCase().match(/[a-z]+/)?.[0] ?? "unit").slice(0, 8);
  let number = 1;
  while (stated.units?.[stem + number] || taken.includes(stem + number)) number++;
  stated.units = { ...stated.units, [stem + number]: { side, ...counter.fields, hex } };
  if (counter.area) {
    const area = valueAt(stated.conditions, counter.area) ?? [];
    setAt(stated, `conditions.${counter.area}`, [...new Set([...area, hex])]);
  }
  return stem + number;
}

/**
 * Name a counter after its kind, with a label short enough to be printed on it. Any factors are
 * left out of the name, as they may be retyped.
 * @type {(stated: Case, id: string, counter: Counter) => void}
 */
export function christen(stated, id, { name }) {
  const [number, word = ""] = [id.replace(/^\D+/, ""), name.split(/[ ,]/)[0]];
  setUnit(stated, id, "name", `${name.replace(/ \d+-\d.*/, "")} ${number}`);
  setUnit(stated, id, "label", `${word.length > 9 ? `${word.slice(0, 5)}.` : word} ${number}`);
}

/**
 * A unit that the scenario would put back, or that another names, is stated to be eliminated.
 * @type {(work: Work, id: string, fromScenario: boolean) => void}
 */
export function remove(work, id, fromScenario) {
  const { [id]: fields, ...others } = work.case.units ?? {};
  const named = Object.values(others).some((other) => Object.values(other).includes(id));
  const gone = { ...fields, eliminated: true };
  work.case.units = fromScenario || named ? { ...others, [id]: gone } : others;
  work.units = work.units.filter((each) => each !== id);
}
