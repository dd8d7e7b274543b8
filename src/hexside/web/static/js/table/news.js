// What has just happened, read from the end of the log so that it survives a reload.

import { el } from "../dom.js";
import { CHANCE } from "./scene.js";
import { die, itemList, noteLine } from "./widgets.js";

/** @import {Note} from "../types.js" */
/** @import {Rulebook} from "./rulebook.js" */
/** @import {Scene} from "./scene.js" */

/** Of a turn that has been watched, only so many events are told again. */
const REMINDERS = 4;

/**
 * The rolls that the last action made in combats, where each fell, and what came of it.
 * Those of secret orders are left to the playback.
 * @param {Scene} scene
 */
export function lastCombats({ log, board }) {
  const line = log.at(-1);
  if (!line || board.secret_orders) return [];
  const notes = [...line.notes, ...line.events];
  const isOdds = (/** @type {Note} */ note) => note.facts.chances;
  const rolls = notes.flatMap(({ facts }, index) => (facts.result ? [index] : []));
  const oddsBefore = (/** @type {number} */ index) =>
    notes.slice(0, index).findLast(isOdds) ??
    log
      .slice(0, -1)
      .map((each) => [...each.notes, ...each.events].findLast(isOdds))
      .findLast(Boolean);
  return rolls.map((index, nth) => {
    const told = notes.slice(index, rolls[nth + 1]);
    const facts = told[0]?.facts ?? {};
    const hex = facts.hex ?? oddsBefore(index)?.facts.hex;
    return { facts, hex, told: told.filter((note, place) => !(place && isOdds(note))) };
  });
}

/**
 * @param {Scene} scene
 * @param {Rulebook} rulebook
 */
export function combatResult(scene, rulebook) {
  const cards = lastCombats(scene).map(({ facts, hex, told }) =>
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
      ...told.map((note) => noteLine(note, rulebook)),
    ),
  );
  const attributes = { class: "combats", role: "status", "aria-label": "Combat result" };
  return cards.length > 0 && el("section", attributes, ...cards);
}

/**
 * What the umpire did on the way to this decision, and any warning that it gave.
 * @param {Scene} scene
 * @param {Rulebook} rulebook
 */
export function recentEvents({ log, board, writing }, rulebook) {
  const line = log.at(-1);
  if (!line) return null;
  const remarkable = line.side === CHANCE || line.override;
  const events = writing ? [] : line.events.slice(board.secret_orders ? -REMINDERS : 0);
  const notes = [...line.notes.filter(({ facts }) => remarkable || facts.warning), ...events];
  const lines = notes.map((note) => noteLine(note, rulebook));
  return lines.length > 0 && el("section", "recent", el("h3", {}, "Just now"), ...lines);
}

/**
 * @param {Scene} scene
 * @param {Rulebook} rulebook
 */
export function victory(scene, rulebook) {
  const { winner, points = {}, verdict } = scene.table.result ?? {};
  const line = scene.log.at(-1);
  const ruling = line?.events.at(-1) ?? line?.notes.at(-1);
  const scores = Object.entries(points).map(([side, total]) =>
    el("div", { "data-side": side }, el("dt", {}, scene.sideName(side)), el("dd", {}, `${total}`)),
  );
  return el(
    "section",
    { class: "victory", role: "status", "aria-label": "Result" },
    el("strong", {}, verdict || (winner ? `${scene.sideName(winner)} victory` : "A draw")),
    el("dl", "figures", ...scores),
    ruling && el("p", {}, ruling.text, " ", rulebook.cite(ruling.cites)),
    ruling && itemList(ruling.items, (cites) => rulebook.cite(cites)),
  );
}
