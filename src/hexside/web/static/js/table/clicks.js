// What a click on the map can mean. Nothing here touches the page or the server.

import { ERASE, isAmount } from "./scene.js";

/** @import {Action, Hex, Unit} from "../types.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Session} from "./session.js" */

/**
 * @typedef {object} Choice
 * @property {string} label
 * @property {Unit} [unit]
 * @property {boolean} obvious Whether it may be done without a menu, when it is the only one.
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
    ...scene.destinations.filter((action) => action.hex === hex).map(goingTo),
    ...wholeStack(scene, hex),
    ...together(scene, stack),
    ...stack.flatMap((unit) => choicesFor(scene, unit)),
  ];
}

/**
 * For a menu: the pieces of the player's stack that can do nothing, each asking why not.
 * @param {Scene} scene
 * @param {Hex} hex
 * @returns {Choice[]}
 */
export function idleAt(scene, hex) {
  const verb = scene.prompt.unit_click;
  return scene
    .stackAt(hex)
    .filter((unit) => verb && unit.side === scene.table.side && !scene.ready.has(unit.id))
    .map((unit) => ({
      label: "Why not this one?",
      unit,
      obvious: false,
      take: (session) => session.ask(`${verb} ${unit.id}`),
    }));
}

/**
 * The action that the player probably meant by a click that has no choices, if any.
 * @param {Scene} scene
 * @param {Hex} hex
 */
export function meantAt(scene, hex) {
  const { unit_click, hex_click, target } = scene.prompt;
  const [top] = scene.stackAt(hex);
  if (hex === target) return null;
  if (scene.picked) return `${scene.destinations[0]?.verb} ${scene.picked} ${hex}`;
  // An order may be aimed at an enemy unit. Elsewhere a click on the enemy means its hex.
  const named = top?.side === scene.table.side || !hex_click || scene.board.secret_orders;
  if (top && unit_click && named) {
    return `${unit_click} ${top.id}`;
  }
  // A stray click on open ground, with nothing in hand, asks nothing.
  return hex_click && (top || target || scene.chosen.size) ? `${hex_click} ${hex}` : null;
}

/** @param {Action} action */
export function labelOf(action) {
  return [action.label, ...action.words].join(" ");
}

/**
 * @param {Action} action
 * @returns {Choice}
 */
function goingTo(action) {
  const label = `${labelOf(action)}: ${action.hex}${action.hint && ` (${action.hint})`}`;
  return { label, obvious: true, take: (session) => session.play(action.text) };
}

/**
 * Picking up everything in a hex.
 * @param {Scene} scene
 * @param {Hex} hex
 * @returns {Choice[]}
 */
function wholeStack(scene, hex) {
  const action = scene.gathering.find((each) => each.hex === hex);
  if (!action) return [];
  return [{ label: action.label, obvious: false, take: (session) => session.play(action.text) }];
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
      obvious: action.verb === unit_click || scene.chosen.has(id),
      take: (session) => session.play(action.text),
    }));
  /** @type {(label: string, take: Choice["take"]) => void} */
  const offer = (label, take) => choices.push({ label, unit, obvious: true, take });

  const inGroupsHex = scene.grouping && choices.length > 0;
  // A group is often moved on to its friends, and that should take one click.
  const bound = scene.grouping && scene.destinations.some(({ hex }) => hex === unit.hex);
  if (inGroupsHex || bound) return choices;
  if (scene.byBoth.some((action) => action.unit === id)) {
    if (id !== scene.picked) offer("Choose a hex for this one", (session) => session.pick(id));
    else if (scene.byHex.length) offer("Put down", (session) => session.pick(null));
  } else if (scene.selecting && scene.chosen.has(id)) {
    offer("Deselect", (session) => session.play(cancel));
  } else if (scene.selecting && unit.side === scene.table.side && !unit.spent) {
    if (scene.waiting?.has(id) ?? true) offer("Select instead", (session) => change(session, id));
  }
  return choices;
}

/**
 * Drop the selection, and then do what a click on the unit does.
 * @param {Session} session
 * @param {string} unit
 */
export async function change(session, unit) {
  await session.play(session.scene.prompt.cancel);
  const verb = session.scene.prompt.unit_click;
  if (verb) await session.play(`${verb} ${unit}`);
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
  const texts = actions.map(({ text }) => text);
  const label = `${actions[0].label} all ${actions.length}`;
  return [{ label, obvious: false, take: (session) => session.play(...texts) }];
}
