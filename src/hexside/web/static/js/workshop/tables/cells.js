// Changes to a table by position, and the text that spreadsheets copy. Row -1 is the headings.

/** @import {Table} from "../types.js" */

/** @typedef {{top: number, left: number, bottom: number, right: number}} Block */

/** @type {(table: Table, row: number, column: number) => string} */
export const cellAt = ({ header, rows }, row, column) =>
  (row < 0 ? header : rows[row])?.[column] ?? "";

/** @type {(table: Table, block: Block) => string[][]} */
export const cellsIn = ({ header, rows }, { top, left, bottom, right }) =>
  [header, ...rows].slice(top + 1, bottom + 2).map((row) => row.slice(left, right + 1));

/** @param {string} text */
export const asHeading = (text) => text.trim().toLowerCase().replace(/\s+/g, "_");

/**
 * Lay cells over a table, which grows to take them.
 * @type {(table: Table, top: number, left: number, cells: string[][]) => Table}
 */
export function written({ header, rows }, top, left, cells) {
  const width = cells.reduce((most, row) => Math.max(most, left + row.length), header.length);
  const length = Math.max(rows.length + 1, top + 1 + cells.length);
  const all = Array.from({ length }, (_, line) => {
    const [old = [], fresh] = [line ? rows[line - 1] : header, cells[line - 1 - top]];
    if (!fresh && old.length === width) return old;
    const laid = line ? fresh : fresh?.map(asHeading);
    return Array.from({ length: width }, (_, column) => laid?.[column - left] ?? old[column] ?? "");
  });
  return { header: all[0] ?? [], rows: all.slice(1) };
}

/** @type {(table: Table, block: Block, text: (column: number) => string) => Table} */
export function filled(table, block, text) {
  const cells = cellsIn(table, block).map((row) => row.map((_, index) => text(block.left + index)));
  return written(table, block.top, block.left, cells);
}

/** @type {(table: Table, at: number, removed: number, added: number) => Table} */
export const spliceRows = ({ header, rows }, at, removed, added) => ({
  header,
  rows: rows.toSpliced(at, removed, ...Array.from({ length: added }, () => header.map(() => ""))),
});

/** @type {(table: Table, at: number, removed: number, added: number) => Table} */
export function spliceColumns({ header, rows }, at, removed, added) {
  const cut = (/** @type {string[]} */ row) => row.toSpliced(at, removed, ...Array(added).fill(""));
  return { header: cut(header), rows: rows.map(cut) };
}

/** Cells are parted by tabs, and quoted if they hold a tab or a line's end. @param {string} text */
export function fromClipboard(text) {
  /** @type {string[][]} */
  const rows = [[]];
  const lines = `${text.replace(/\r\n?/g, "\n").replace(/\n+$/, "")}\n`;
  const cells = lines.matchAll(/(?:"((?:[^"]|"")*)"|([^\t\n]*))([\t\n])/gy);
  for (const [, quoted, bare = "", end] of cells) {
    rows.at(-1)?.push((quoted?.replaceAll('""', '"') ?? bare).replace(/\s+/g, " ").trim());
    if (end === "\n") rows.push([]);
  }
  return rows.slice(0, -1);
}

/** @param {string[][]} cells */
export function toClipboard(cells) {
  const quoted = (/** @type {string} */ cell) =>
    /^"|[\t\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
  return cells.map((row) => row.map(quoted).join("\t")).join("\n");
}

/**
 * One value fills the block. A table that comes with its headings replaces the whole.
 * @type {(table: Table, block: Block, cells: string[][]) => Table}
 */
export function pasted(table, block, cells) {
  const [first = [], second] = cells;
  if (first.length === 1 && !second) return filled(table, block, () => first[0] ?? "");
  const isHeaded = block.top < 0 || (!block.top && asHeading(first[0] ?? "") === table.header[0]);
  if (!(isHeaded && !block.left && second && first.length > 1))
    return written(table, block.top, block.left, cells);
  // A printed chart often leaves its corner empty.
  return written({ header: [], rows: [] }, -1, 0, [
    first.with(0, first[0] || cellAt(table, -1, 0)),
    ...cells.slice(1),
  ]);
}
