// The draft's tables by their headings. A changed table shares its other rows with the old one.

import { at, plainly } from "./values.js";

/** @import {Shop} from "../shop.js" */
/** @import {Table} from "../types.js" */
/** @import {Facts, Row, Shape} from "./types.js" */

/** @type {Table} */
const EMPTY = { header: [], rows: [] };
/** @type {WeakMap<Table, Row[]>} */
const read = new WeakMap();

/** @type {(shop: Shop) => Facts} */
export const factsOf = (shop) => shop.facts;

/** @type {(shop: Shop, file: string) => Table} */
export const tableOf = (shop, file) => shop.file(file) ?? EMPTY;

/** @type {(shop: Shop, file: string) => Shape[]} */
export const columnsOf = (shop, file) => factsOf(shop).columns[file.replace(/\.csv$/, "")] ?? [];

/** A classic game may say what its own headings mean. @type {(shop: Shop, table: Table) => string[]} */
export function headingsOf(shop, { header }) {
  const renamed = Object.entries(at(shop.own("game.toml"), "columns") ?? {});
  return header.map(
    (heading) => renamed.find(([, own]) => plainly(own) === plainly(heading))?.[0] ?? heading,
  );
}

/** @type {(shop: Shop, file: string) => Row[]} */
export function rowsOf(shop, file) {
  const table = tableOf(shop, file);
  const known = read.get(table);
  if (known) return known;
  const headings = headingsOf(shop, table);
  const rows = table.rows.map((cells) => {
    /** @type {Row} */
    const row = {};
    for (const [column, name] of headings.entries()) if (cells[column]) row[name] = cells[column];
    return row;
  });
  read.set(table, rows);
  return rows;
}

/**
 * A table with some cells changed, and with any column that they need.
 * @param {Shop} shop
 * @param {Table} table
 * @param {[index: number, cells: Row][]} changes An index of -1 adds a row.
 * @returns {Table}
 */
export function withCells(shop, table, changes) {
  const headings = headingsOf(shop, table);
  const stated = changes.flatMap(([, cells]) => Object.keys(cells).filter((name) => cells[name]));
  const added = [...new Set(stated)].filter((name) => !headings.includes(name));
  const all = [...headings, ...added];
  const rows = table.rows.map((row) => (added.length ? [...row, ...added.map(() => "")] : row));
  for (const [index, cells] of changes) {
    const given = new Map(Object.entries(cells));
    const row = all.map((name, column) => given.get(name) ?? rows[index]?.[column] ?? "");
    rows[index < 0 ? rows.length : index] = row;
  }
  return { header: [...table.header, ...added], rows };
}

/** @type {(table: Table, indexes: number[]) => Table} */
export function withoutRows({ header, rows }, indexes) {
  const gone = new Set(indexes);
  return { header, rows: rows.filter((_, index) => !gone.has(index)) };
}
