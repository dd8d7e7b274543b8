// What has just happened, read from the end of the log so that it survives a reload.

import { el } from "../dom.js";
import { rolledRows } from "./charts.js";
import { isPaperwork } from "./lines.js";
import { CHANCE } from "./scene.js";
import { die, itemList, noteLine } from "./widgets.js";

/** @import {Note} from "../types.js" */
/** @import {Rulebook} from "./rulebook.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Told} from "./seats.js" */

/** Of a turn that has been watched, only so many events are told again. */
const REMINDERS = 4;
const MOST_ANSWERS = 6;
/** Any more lines of results would push the question out of sight. */
const MOST_ABOVE = 6;
/** To a proposal. Its proposer may not have been there to see them. */
const ANSWERS = ["consent", "decline"];

/**
 * The last action that a player chose, and the steps that were taken for them after it.
 * @param {Told[]} log
 * @param {number | null} [from] An earlier line to begin at.
 */
function latest(log, from) {
  const chosen = from ?? log.findLastIndex(isChosen);
  return log.slice(Math.max(0, chosen));
}

/** @param {Told} line */
function isChosen(line) {
  return !line.forced && !line.standing && !isPaperwork(line);
}

/**
 * The line of a combat that the other side has only answered since, as by retreating.
 * Its result would otherwise be gone before the player had read it.
 * @param {Told[]} log
 * @param {(side: string) => boolean} isOwn
 */
export function answeredCombat(log, isOwn) {
  const own = log.findLastIndex((line) => isChosen(line) && isOwn(line.side));
  const line = log[own];
  const rolled = line && [...line.notes, ...line.events].some(({ facts }) => facts.result);
  const since = log.slice(own + 1).filter(({ selection }) => !selection);
  return rolled && since.length <= MOST_ANSWERS ? own : null;
}

/**
 * @param {Told} line
 * @param {Scene} scene
 */
function takenFor({ forced, standing, side, action, notes }, scene) {
  if (standing) {
    const heading = el("b", {}, `${scene.sideName(side)}, by standing order. `);
    return el("p", "forced", heading, notes.map(({ text }) => text).join(" "));
  }
  if (!forced) return null;
  const named = action
    .split(" ")
    .slice(1)
    .map((word) => scene.units.get(word)?.name ?? word);
  const words = `${scene.sideName(side)}, ${forced.step}: ${[forced.label, ...named].join(" ")}.`;
  return el("p", "forced", el("b", {}, "Done for you, as the only choice. "), words);
}

/**
 * The rolls that the last action made in combats, where each fell, and what came of it.
 * Those of secret orders are left to the playback.
 * @param {Scene} scene
 */
export function lastCombats({ log, board, answered }) {
  if (board.secret_orders) return [];
  const lines = latest(log, answered);
  const notes = lines
    .filter((line) => !isPaperwork(line) && !(line.selection && !line.events.length))
    .flatMap((line) => [...line.notes, ...line.events]);
  const isOdds = (/** @type {Note} */ note) => note.facts.chances;
  const rolls = notes.flatMap(({ facts }, index) => (facts.result ? [index] : []));
  const oddsBefore = (/** @type {number} */ index) =>
    notes.slice(0, index).findLast(isOdds) ??
    log
      .slice(0, -lines.length)
      .flatMap((each) => [...each.notes, ...each.events])
      .findLast(isOdds);
  return rolls.map((index, nth) => {
    const told = notes.slice(index, rolls[nth + 1]);
    const facts = told[0]?.facts ?? {};
    const odds = oddsBefore(index)?.facts;
    const hex = facts.hex ?? odds?.hex;
    return { facts, odds, hex, told: told.filter((note, place) => !(place && isOdds(note))) };
  });
}

/**
 * Whether the results leave room under them for what is asked.
 * @param {Scene} scene
 */
export function areResultsBrief(scene) {
  const [first, second] = lastCombats(scene);
  return !second && (first?.told.length ?? 0) <= MOST_ABOVE;
}

/**
 * @param {Scene} scene
 * @param {Rulebook} rulebook
 */
export function combatResult(scene, rulebook) {
  const cards = lastCombats(scene).map(({ facts, odds, hex, told }) =>
    el(
      "div",
      "combat-result",
      el(
        "header",
        {},
        facts.die !== undefined && die(facts.die),
        el("strong", {}, facts.result),
        hex && el("span", {}, `at ${scene.hexName(hex)}`),
      ),
      rolledRows(scene.table, { ...odds, ...facts }),
      ...told.map((note) => noteLine(note, rulebook)),
    ),
  );
  const attributes = { class: "combats", role: "status", "aria-label": "Combat result" };
  const taken = latest(scene.log).map((line) => takenFor(line, scene));
  return cards.length > 0 && el("section", attributes, ...cards, ...taken);
}

/**
 * What the umpire did on the way to this decision, and any warning that it gave.
 * @param {Scene} scene
 * @param {Rulebook} rulebook
 */
export function recentEvents(scene, rulebook) {
  const { log, board, writing } = scene;
  const lines = latest(log).flatMap((line) => {
    const remarkable = line.side === CHANCE || line.override || ANSWERS.includes(line.action);
    const events = writing ? [] : line.events.slice(board.secret_orders ? -REMINDERS : 0);
    const notes = [...line.notes.filter(({ facts }) => remarkable || facts.warning), ...events];
    return [takenFor(line, scene) ?? [], notes.map((note) => noteLine(note, rulebook))].flat();
  });
  return lines.length > 0 && el("section", "recent", el("h3", {}, "Just now"), ...lines);
}

/**
 * @param {Scene} scene
 * @param {Rulebook} rulebook
 */
export function victory(scene, rulebook) {
  const { winner, points = {}, verdict } = scene.table.result ?? {};
  const line = scene.log.findLast((each) => !isPaperwork(each));
  const ruling = line?.events.at(-1) ?? line?.notes.at(-1);
  const scores = Object.entries(points).map(([side, total]) =>
    el("div", { "data-side": side }, el("dt", {}, scene.sideName(side)), el("dd", {}, `${total}`)),
  );
  const plain = winner ? `${scene.sideName(winner)} victory` : "A draw";
  return el(
    "section",
    { class: "victory", role: "status", "aria-label": "Result" },
    el("strong", {}, verdict && verdict !== ruling?.text ? verdict : plain),
    el("dl", "figures", ...scores),
    ruling && el("p", {}, ruling.text, " ", rulebook.cite(ruling.cites)),
    ruling && itemList(ruling.items, (cites) => rulebook.cite(cites)),
  );
}
