// Reading the log: where its notes point, and the moments at which a replay stops.

import { distinct } from "../lists.js";

/** @import {Sketch} from "../map/plots.js" */
/** @import {Hex, Line, Note, Prompt} from "../types.js" */
/** @import {Scene} from "./scene.js" */

export const TAKE_BACK = "take-back";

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
 * The moves and shots that notes tell of.
 * @param {Note[]} notes
 * @returns {Sketch[]}
 */
export function arrowsIn(notes) {
  return notes.flatMap(({ facts: { route, origin, hex } }) => {
    if (origin && hex) return [{ kind: "assault", path: [origin, hex], area: [] }];
    return /** @type {Sketch[]} */ (route?.length ? [{ kind: "move", path: route, area: [] }] : []);
  });
}

/**
 * Whether a line only carries a game by mail along.
 * @param {Line} line
 */
export function isPostal({ action }) {
  return action.startsWith("mail-");
}

/**
 * Whether it does so with nothing happening in the game.
 * @param {Line} line
 */
export function isPaperwork(line) {
  return isPostal(line) && !line.events.length;
}

/**
 * The numbers of the lines that were undone, or taken back by agreement.
 * @param {Line[]} log
 */
export function struckIn(log) {
  /** @type {Set<number>} */
  const struck = new Set();
  for (const { number, undoes, takes_back } of log) {
    if (undoes !== null) struck.add(undoes);
    if (takes_back === null) continue;
    const asked = log.findLastIndex((line) => line.number < number && line.action === TAKE_BACK);
    // Secret drafts stay as they are, and so do the files that have been sent.
    for (const line of log.slice(takes_back, asked)) {
      if (!line.private && !isPaperwork(line)) struck.add(line.number);
    }
  }
  return struck;
}

/**
 * The override or take-back that waits for consent, if one does.
 * @param {Prompt | null} prompt
 * @param {Line[]} log
 */
export function proposalIn(prompt, log) {
  if (prompt?.title !== "Override" && prompt?.title !== "Take-back") return null;
  const line = log.findLast(({ action }) => action === TAKE_BACK || action.startsWith("override"));
  return line ? { side: line.side, back: line.action === TAKE_BACK } : null;
}

/**
 * The lines that stand and that did something.
 * @param {Line[]} log
 */
export function stopsIn(log) {
  const undone = struckIn(log);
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
