// Finding an attack's column, and then its roll, in the game's charts.

import { chartTable, isRoll } from "./widgets.js";

/** @import {Chart, Facts, Table} from "../types.js" */
/** @import {LitChart} from "./widgets.js" */

/**
 * `total` is the modified die, and `row` names the headings, where a chart has several sets.
 * Where a handful of `dice` is thrown, their number and `hit_on` take the place of row and column.
 * @typedef {Facts & {total?: number, row?: string, dice?: number, hit_on?: number}} Combat
 */

/** As many as the left panel has room for. */
const MOST_COLUMNS = 7;

/**
 * The game's charts, with the one that a combat is read from lit.
 * @param {Table} table
 * @param {Combat} facts
 */
export function inUse({ panels }, facts) {
  const charts = panels.filter(({ place }) => place === "charts");
  const lit = charts.map(({ chart }) => chart && lightUp(chart, facts));
  const used = lit.findIndex(Boolean);
  return charts.map((panel, index) => ({
    ...panel,
    chart: (index === used && lit[index]) || panel.chart,
  }));
}

/**
 * The result that was rolled, among its neighbours and under its headings.
 * @param {Table} table
 * @param {Combat} facts
 */
export function rolledRows(table, facts) {
  /** @type {(LitChart | null)[]} */
  const charts = inUse(table, facts).map(({ chart }) => chart);
  const chart = charts.find((each) => each?.row);
  if (!chart?.row || !facts.column) return null;
  const { rows, row, head = 0 } = chart;
  const shown = [head, ...[row - 1, row, row + 1].filter((index) => isRoll(rows[index]))];
  const [lit, width] = [chart.lit ?? 1, rows[head]?.length ?? 0];
  const first = Math.max(1, Math.min(lit - Math.floor(MOST_COLUMNS / 2), width - MOST_COLUMNS));
  const cut = (/** @type {string[]} */ cells = []) =>
    cells.slice(0, 1).concat(cells.slice(first, first + MOST_COLUMNS));
  const excerpt = shown.map((index) => cut(rows[index]));
  return chartTable({ rows: excerpt, lit: lit - first + 1, row: shown.indexOf(row) });
}

/**
 * @param {Chart} chart
 * @param {Combat} facts
 * @returns {LitChart | null}
 */
function lightUp({ rows }, { column, row: terrain, total, die, result, dice, hit_on }) {
  const named = rows.findIndex(([name]) => terrain && name?.toLowerCase() === terrain);
  const head = Math.max(0, named);
  const lit = rows[head]?.indexOf(column ?? String(hit_on), 1) ?? -1;
  if (lit < 0) return null;
  const roll = column ? (total ?? die) : dice;
  if (roll === undefined) return { rows, lit, head };
  const faces = rows.map(([name]) => Number.parseInt(name ?? "", 10));
  const numbers = faces.filter(Number.isFinite);
  const row = faces.indexOf(Math.min(Math.max(roll, Math.min(...numbers)), Math.max(...numbers)));
  // A result that an override or a special rule gave is not the chart's.
  const agrees = !column || rows[row]?.[lit] === result;
  return row > 0 && agrees ? { rows, lit, head, row } : { rows, lit, head };
}
