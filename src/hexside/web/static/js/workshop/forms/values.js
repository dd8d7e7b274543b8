// The plain data of a TOML file. Nothing here changes what it is given.

/** @import {Path} from "./types.js" */

/**
 * @param {unknown} value
 * @returns {value is Record<string, any>}
 */
export function isTable(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** @type {(one: unknown, other: unknown) => boolean} */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** A name as the readers take it, whatever its case and spacing. @param {unknown} name */
export const plainly = (name) =>
  String(name)
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, "-");

/** @param {unknown} value */
export const isYes = (value) => /^(true|yes|y|x|1|on)$/i.test(String(value));

/** A file may give one value for a list of them. @type {(value: any) => any[]} */
export const listOf = (value) => (value === undefined || value === "" ? [] : [value].flat());

/** `light-woods` as `Light woods`. @param {unknown} name */
export function titled(name) {
  const words = String(name).replace(/(?<=\p{L})[-_](?=\p{L})/gu, " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** @type {(table: Record<string, any>, key: string) => string} */
const spelt = (table, key) =>
  Object.hasOwn(table, key)
    ? key
    : (Object.keys(table).find((each) => plainly(each) === plainly(key)) ?? key);

/** @type {(value: any, ...path: Path) => any} */
export const at = (value, ...path) =>
  path.reduce((table, key) => {
    const name = isTable(table) && spelt(table, key);
    return name !== false && Object.hasOwn(table, name) ? table[name] : undefined;
  }, value);

/**
 * A table with another value at a path. With no value the key goes, and any table left empty.
 * @type {(table: any, path: Path, value: unknown) => any}
 */
export function withValue(table, [key, ...rest], value) {
  if (key === undefined) return value;
  const entries = new Map(Object.entries(isTable(table) ? table : {}));
  const name = isTable(table) ? spelt(table, key) : key;
  const inner = withValue(entries.get(name), rest, value);
  if (inner === undefined) entries.delete(name);
  else entries.set(name, inner);
  return entries.size ? Object.fromEntries(entries) : undefined;
}

/** Nested tables, with `changes` winning. @type {(base: any, changes: any) => any} */
export function overlay(base, changes) {
  if (!isTable(base) || !isTable(changes)) return changes ?? base;
  const merged = new Map(Object.entries(base));
  for (const [key, value] of Object.entries(changes))
    merged.set(spelt(base, key), overlay(at(base, key), value));
  return Object.fromEntries(merged);
}

/** Each value that differs. @type {(before: any, after: any, path?: Path) => [Path, any][]} */
export function differences(before, after, path = []) {
  if (same(before, after)) return [];
  if (!isTable(before) || !isTable(after)) return [[path, after]];
  return Object.keys({ ...before, ...after }).flatMap((key) =>
    differences(before[key], after[key], [...path, key]),
  );
}

/**
 * A name for a file or a counter, made from its title, that is not yet taken.
 * @type {(title: string, taken: (name: string) => boolean, otherwise: string) => string}
 */
export function freshName(title, taken, otherwise) {
  const words = title.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const stem = (words.match(/[a-z0-9]+/g) ?? [otherwise]).join("-").slice(0, 32);
  let name = stem;
  for (let number = 2; taken(name); number++) name = `${stem}-${number}`;
  return name;
}
