// What a click on the map can mean. Nothing here touches the page.

import { companions, gather, march, regroup } from "./party.js";
import { ERASE, isAmount, MOVE, SELECT, SELECT_ALL } from "./scene.js";
import { FIRE } from "./why.js";

/** @import {Action, Hex, Unit} from "../types.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Session} from "./session.js" */

const ADVANCE = "advance";

/**
 * @typedef {object} Choice
 * @property {string} label
 * @property {Unit} [unit]
 * @property {string} [action] Its text, if it is one legal action.
 * @property {boolean} obvious Whether it may be done without a menu, when it is the only one.
 * @property {boolean} [whole] It takes up the stack, which is what a click on a stack means.
 * @property {(session: Session) => unknown} take
 */

/**
 * @param {Scene} scene
 * @param {Hex} hex
 * @returns {Choice[]}
 */
export function choicesAt(scene, hex) {
  const stack = scene.stackAt(hex);
  return [
    ...scene.destinations.filter((action) => action.hex === hex).map((to) => goingTo(scene, to)),
    ...wholeStack(scene, hex),
    ...together(scene, stack),
    ...stack.flatMap((unit) => choicesFor(scene, unit)),
  ];
}

/**
 * What a click does at once. If there is no such thing, it fans the stack out.
 * @param {Scene} scene
 * @param {Hex} hex
 * @param {Choice[]} choices
 */
export function plainChoice(scene, hex, choices) {
  const [first] = choices;
  // A group is often moved on to its friends, and that should take one click.
  const places = choices.filter(({ unit, whole }) => !unit && !whole);
  if (scene.grouping && places.length === 1 && first?.obvious) return first;
  if (first?.whole && !scene.hexesOf(scene.chosen).includes(hex)) return first;
  const beneath = first?.unit && scene.chosen.has(first.unit.id) && scene.stackAt(hex).length > 1;
  return choices.length === 1 && first?.obvious && !beneath ? first : undefined;
}

/**
 * The enemies in a hex, where a click on one is taken for fire. To go in among them is then
 * never what a click means by itself.
 * @param {Scene} scene
 * @param {Hex} hex
 */
export function targetsAt(scene, hex) {
  if (scene.prompt.unit_click !== FIRE) return [];
  return scene.stackAt(hex).filter(({ side }) => side !== scene.table.side);
}

/** @param {Action} action */
export function labelOf(action) {
  return [action.label, ...action.words].join(" ");
}

/**
 * @param {Scene} scene
 * @param {Action} action
 * @returns {Choice}
 */
function goingTo(scene, action) {
  const charges = targetsAt(scene, action.hex ?? "").length > 0;
  const deed = labelOf(action) + (charges && action.verb === MOVE ? " into the enemy’s hex" : "");
  const label = `${deed}: ${action.hex}${action.hint && ` (${action.hint})`}`;
  return {
    label,
    action: action.text,
    obvious: !charges,
    take: (session) => go(session, scene, action),
  };
}

/**
 * Play an action, for the whole party if it is their move.
 * @param {Session} session
 * @param {Scene} scene
 * @param {Action} action
 */
export function go(session, { party }, { hex, text }) {
  return party && hex ? march(session, party, hex) : session.play(text);
}

/**
 * Picking up everything in a hex.
 * @param {Scene} scene
 * @param {Hex} hex
 * @returns {Choice[]}
 */
function wholeStack(scene, hex) {
  const whole = { label: "Select the whole stack", obvious: false, whole: true };
  const action = scene.gathering.find((each) => each.hex === hex);
  if (action) {
    const { label, text } = action;
    return [{ ...whole, label, action: text, take: (session) => session.play(text) }];
  }
  const here = scene.hexesOf(scene.chosen).includes(hex);
  if (scene.selecting && !here && scene.gatherable.has(hex)) {
    const texts = [scene.prompt.cancel, `${SELECT_ALL} ${hex}`];
    return [{ ...whole, take: (session) => session.play(...texts) }];
  }
  const units = companions(scene, hex);
  if (units.length < 2 || units.every((unit) => scene.chosen.has(unit))) return [];
  return [{ ...whole, take: (session) => gather(session, units) }];
}

/**
 * @param {Scene} scene
 * @param {Unit} unit
 * @returns {Choice[]}
 */
function choicesFor(scene, unit) {
  const { id } = unit;
  const { cancel, unit_click } = scene.prompt;
  /** @type {Choice[]} */
  const choices = scene.byUnit
    .filter((action) => action.unit === id && !(scene.writing && action.verb === ERASE))
    .filter((action) => !isAmount(action))
    .map((action) => ({
      label: labelOf(action) + (action.hint && ` (${action.hint})`),
      unit,
      action: action.text,
      obvious: action.verb === unit_click || scene.chosen.has(id),
      take: (/** @type {Session} */ session) => session.play(action.text),
    }))
    .sort((a, b) => Number(b.obvious) - Number(a.obvious));
  /** @type {(label: string, take: Choice["take"]) => void} */
  const offer = (label, take) => choices.push({ label, unit, obvious: true, take });

  const { party } = scene;
  if (scene.grouping && choices.length) return choices;
  if (scene.byBoth.some((action) => action.unit === id)) {
    if (id !== scene.picked) offer("Choose a hex for this one", (session) => session.pick(id));
    else if (scene.byHex.length) offer("Put down", (session) => session.pick(null));
  } else if (party?.reach.has(id)) {
    offer("Only this one", (session) => regroup(session, { ...party, units: [id] }));
  } else if (scene.selecting && scene.chosen.has(id)) {
    offer("Deselect", (session) => session.play(cancel));
  } else if (scene.selecting && scene.selectable.has(id)) {
    offer("Select instead", (session) => change(session, id));
  }
  return choices;
}

/**
 * Drop the selection, and take up another unit.
 * @param {Session} session
 * @param {string} unit
 */
export function change(session, unit) {
  return session.play(session.scene.prompt.cancel, `${SELECT} ${unit}`);
}

/**
 * Where units are being gathered against a target, several can join with one click.
 * @param {Scene} scene
 * @param {Iterable<Unit>} units
 * @returns {Choice[]}
 */
export function together(scene, units) {
  const ids = [...units].map(({ id }) => id);
  const actions = scene.byUnit.filter(
    ({ verb, unit }) => verb === scene.prompt.unit_click && ids.includes(unit ?? ""),
  );
  if (!scene.prompt.target || !actions[0] || actions.length < 2) return [];
  // Of a shot's targets, or the units that could take a loss, only one is wanted.
  if (actions[0].effect !== "selects" && actions[0].verb !== ADVANCE) return [];
  const texts = actions.map(({ text }) => text);
  const label = `${actions[0].label} all ${actions.length}`;
  return [{ label, obvious: false, take: (session) => session.play(...texts) }];
}
