// Entering the dice that were rolled on the table.

import { button, el } from "../dom.js";

/** @import {Bench} from "./bench.js" */
/** @import {Answer} from "./types.js" */

const MOST_BUTTONS = 20;

/** @type {(bench: Bench, dice: string[]) => void} */
export const setDice = (bench, dice) => bench.edit((work) => Object.assign(work, { dice }));

/** @type {(bench: Bench, answer: Answer) => HTMLElement | null} */
export function diceBox(bench, { rolls, prompt, steps }) {
  const thrown = bench.work.dice;
  if (!rolls.length && !thrown.length) return null;
  const add = (/** @type {string[]} */ more) => setDice(bench, [...bench.work.dice, ...more]);
  const faces = rolls.map((face) => button({ "data-key": `die ${face}` }, () => add([face]), face));
  // With one key, the focus passes from the field to this button when the last die is in.
  const again = button(
    { class: "small", "data-key": rolls.length ? "again" : "dice" },
    () => setDice(bench, []),
    "Roll again",
  );
  const typed = el("input", { "data-key": "dice", autocomplete: "off" });
  const label = el("label", "field", "Type them, with spaces between", typed);
  const form = el("form", {}, label, el("button", {}, "Enter"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    add(typed.value.split(/[\s,]+/).filter(Boolean));
    typed.value = "";
  });
  const unused = steps.at(-1)?.unused_dice ?? [];
  const spare = unused.length ? ` Not needed: ${unused.join(", ")}.` : "";
  return el(
    "div",
    { class: "desk-dice", role: "group", "aria-label": "Your dice" },
    el("h3", {}, "Your dice"),
    thrown.length > 0 && el("p", {}, `You rolled ${thrown.join(", ")}.${spare} `, again),
    rolls.length > 0 && el("p", {}, prompt || "Roll, and enter what came up."),
    rolls.length <= MOST_BUTTONS && el("div", "desk-chips", ...faces),
    rolls.length > 0 && form,
  );
}
