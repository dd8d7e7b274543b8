// The group that is about to move: who in its hex is going, and how much of each.

import { el } from "../dom.js";
import { grouped } from "../lists.js";
import { offer } from "./offers.js";
import { regroup } from "./party.js";
import { DROP, isAmount, SELECT } from "./scene.js";
import { unitSummary } from "./widgets.js";

/** @import {Action, Unit} from "../types.js" */
/** @import {Party} from "./party.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Context} from "./screen.js" */

/**
 * @param {Scene} scene
 * @param {Context} context
 */
export function groupRoll(scene, context) {
  const [hex] = scene.hexesOf(scene.chosen);
  // In the game's order and not the stack's, so that rows stay put as they are ticked.
  const units = [...scene.units.values()].filter(
    (unit) => scene.chosen.has(unit.id) || (unit.hex === hex && scene.ready.has(unit.id)),
  );
  const all = scene.gathering.find((action) => action.hex === hex);
  const more = units.length > scene.chosen.size;
  return el(
    "section",
    { class: "group", "aria-label": "Group" },
    el(
      "header",
      {},
      el("h3", {}, `${scene.hexName(hex ?? "")}: ${scene.chosen.size} of ${units.length} going`),
      all && more && offer(all, "small", all.label, context, "All"),
    ),
    ...units.map((unit) => member(unit, scene, context)),
  );
}

/**
 * The same for a stack that the page moves one unit after another.
 * @param {Party} party
 * @param {Scene} scene
 * @param {Context} context
 */
export function partyRoll(party, scene, context) {
  const units = [...scene.units.values()].filter(({ id }) => party.reach.has(id));
  const rows = units.map((unit) => {
    const going = party.units.includes(unit.id);
    const tick = el("input", { type: "checkbox", checked: going, "aria-label": unit.name });
    tick.addEventListener("click", (event) => {
      event.preventDefault();
      const others = party.units.filter((id) => id !== unit.id);
      regroup(context.session, { ...party, units: going ? others : [...others, unit.id] });
    });
    return el("div", "member", el("label", {}, tick, unitSummary(unit, scene, context.rulebook)));
  });
  const count = `${party.units.length} of ${units.length} going`;
  const leader = scene.units.get(party.units[0] ?? "");
  return el(
    "section",
    { class: "group", "aria-label": "Group" },
    el("header", {}, el("h3", {}, `${scene.hexName(leader?.hex ?? "")}: ${count}`)),
    ...rows,
    el(
      "small",
      {},
      `Each one's action ends as the next sets out. Anything but a move is for ${leader?.name} alone.`,
    ),
  );
}

/**
 * @param {Unit} unit
 * @param {Scene} scene
 * @param {Context} context
 */
function member(unit, scene, context) {
  const going = scene.chosen.has(unit.id);
  const actions = scene.byUnit.filter((action) => action.unit === unit.id);
  const toggle = actions.find(({ verb }) => verb === (going ? DROP : SELECT));
  const text = toggle?.text ?? (going && scene.chosen.size === 1 && scene.prompt.cancel);
  const tick = el("input", {
    type: "checkbox",
    checked: going,
    disabled: !text,
    "aria-label": unit.name,
    "data-action": toggle?.text,
  });
  tick.addEventListener("click", (event) => {
    // The tick follows the umpire's answer.
    event.preventDefault();
    if (text) context.session.play(text);
  });
  const others = actions
    .filter((action) => action !== toggle && !isAmount(action))
    .map((action) =>
      offer(action, "small", `${action.label}: ${unit.name}`, context, action.label),
    );
  return el(
    "div",
    "member",
    el("label", {}, tick, unitSummary(unit, scene, context.rulebook)),
    amounts(actions.filter(isAmount), unit, going, context),
    others.length > 0 && el("div", "buttons", ...others),
  );
}

/**
 * Outside a group, each unit that may act with only some of its strength: to advance, say.
 * @param {Scene} scene
 * @param {Context} context
 */
export function portions(scene, context) {
  const { byUnit } = scene;
  return [...grouped(byUnit, ({ unit }) => scene.units.get(unit ?? ""))].map(([unit, actions]) => {
    if (!unit) return null;
    const deeds = actions
      .filter((action) => !isAmount(action))
      .map((action) => {
        const face = `${action.label} ${action.hint}`;
        return offer(action, "small", `${action.label}: ${unit.name}`, context, face);
      });
    const row = unitSummary(unit, scene, context.rulebook);
    row.append(el("div", "buttons beside", ...deeds));
    const where = el("h3", {}, scene.hexName(unit.hex ?? ""));
    return el("div", "member", where, row, amounts(actions.filter(isAmount), unit, true, context));
  });
}

/**
 * A row of numbers. A game offers every amount but the one in force.
 * @param {Action[]} actions
 * @param {Unit} unit
 * @param {boolean} going
 * @param {Context} context
 */
function amounts(actions, unit, going, context) {
  if (!actions[0]) return null;
  const byNumber = new Map(actions.map((action) => [Number(action.words[0]), action]));
  const numbers = [...byNumber.keys()];
  let current = 1;
  while (byNumber.has(current)) current++;
  if (going) numbers.push(current);
  const buttons = numbers
    .sort((a, b) => a - b)
    .map((number) => {
      const action = byNumber.get(number);
      if (!action) return el("button", { "aria-pressed": "true" }, `${number}`);
      return offer(action, "", `${action.label} ${number}: ${unit.name}`, context, `${number}`);
    });
  return el("div", "amounts", el("small", {}, `${actions[0].label}\u00a0`), ...buttons);
}
