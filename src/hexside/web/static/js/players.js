// Who plays a side: a person, or one of the computer's players.

import { el } from "./dom.js";

/** @typedef {Record<string, string>} Players The sides that the computer plays, and with whom. */

/** @type {Record<string, string>} */
const ABOUT = {
  planner: "plans ahead",
  greedy: "quick and sensible",
  random: "moves at random",
};

/**
 * A list that chooses a side's player. A person's value is empty.
 * @param {string} side
 * @param {string} name The side's.
 * @param {string[]} choices From the weakest to the strongest.
 * @param {string} [chosen]
 */
export function playerField(side, name, choices, chosen = "") {
  const computers = choices
    .toReversed()
    .map((each) => new Option(`Computer: ${ABOUT[each] ?? "a player"} (${each})`, each));
  const attributes = { name: `player ${side}`, "aria-label": `Who plays ${name}` };
  const list = el("select", attributes, new Option("A person", ""), ...computers);
  list.value = chosen;
  return el("label", "field", name, list);
}

/**
 * @param {FormData} data Of a form with those lists.
 * @returns {Players}
 */
export function playersIn(data) {
  const chosen = [...data].filter(([name, value]) => name.startsWith("player ") && value);
  return Object.fromEntries(chosen.map(([name, value]) => [name.slice(7), String(value)]));
}
