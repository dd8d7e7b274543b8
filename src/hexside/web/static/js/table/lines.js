// Reading the log: where its notes point, and the moments at which a replay stops.

import { distinct } from "../lists.js";

/** @import {Hex, Line, Note} from "../types.js" */
/** @import {Scene} from "./scene.js" */

/** The facts that name hexes or units. Others, such as a count, may only look like a hex. */
const PLACING = [
  ...["hex", "origin", "start", "source", "route", "area", "moves"],
  ...["unit", "units", "hq", "firer", "target", "lost"],
];

/**
 * The hexes that notes name, and those where the units that they name now stand.
 * @param {Note[]} notes
 * @param {Scene} scene
 * @returns {Hex[]}
 */
export function hexesIn(notes, { units, board }) {
  const named = notes
    .flatMap(({ facts }) => Object.entries(facts))
    .flatMap(([name, value]) => (PLACING.includes(name) ? wordsIn(value) : []));
  return distinct(
    named.map((word) => (Object.hasOwn(board.map.hexes, word) ? word : units.get(word)?.hex)),
  );
}

/**
 * @param {unknown} value
 * @returns {string[]}
 */
function wordsIn(value) {
  if (typeof value === "string") return [value];
  return value && typeof value === "object" ? Object.values(value).flatMap(wordsIn) : [];
}

/**
 * The lines that stand and that did something.
 * @param {Line[]} log
 */
export function stopsIn(log) {
  const undone = new Set(log.map(({ undoes }) => undoes));
  return log.filter(
    ({ number, selection, undoes }) => !selection && undoes === null && !undone.has(number),
  );
}

/**
 * The turn that begins in a line, if one does.
 * @param {Line} line
 */
export function turnBegun({ notes, events }) {
  return [...notes, ...events].findLast(({ facts }) => facts.turn)?.facts.turn;
}
