// What the table keeps in the browser, beside a game's seats.

import { remember, savedGame } from "../saved.js";

/** @import {Saved} from "../saved.js" */
/** @import {Progress} from "./course.js" */
/** @import {Forced} from "./seats.js" */

/** @typedef {{seen: number, read: number}} Marks Lines of the log, and messages. */
/** @typedef {Partial<Saved> & {forced?: Record<number, Forced>, course?: Progress, marks?: Marks}} Kept */

const EVERY_STEP = "hexside.every-step";
const PACE = "hexside.pace";

/**
 * @param {string} id
 * @returns {Kept}
 */
export function keptOf(id) {
  return savedGame(id) ?? {};
}

/**
 * A game that was forgotten in another tab stays forgotten.
 * @param {string} id
 * @param {Kept} changes
 */
export function amend(id, changes) {
  const saved = savedGame(id);
  if (saved) remember({ ...saved, ...changes });
}

/** How fast the computer's moves are shown. */
export function keptPace() {
  return localStorage.getItem(PACE) ?? "";
}

/** @param {string} pace */
export function setPace(pace) {
  localStorage.setItem(PACE, pace);
}

/** Whether steps that leave no choice are taken for the player. */
export function takesForced() {
  return !localStorage.getItem(EVERY_STEP);
}

/** @param {boolean} wanted */
export function setTakesForced(wanted) {
  if (wanted) localStorage.removeItem(EVERY_STEP);
  else localStorage.setItem(EVERY_STEP, "yes");
}
