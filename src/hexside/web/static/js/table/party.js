// Moving a whole stack in a game whose units move one at a time: the page sends a move for each.

import { MOVE, SELECT } from "./scene.js";

/** @import {Hex, Ruling} from "../types.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Session} from "./session.js" */

/**
 * @typedef {object} Party
 * @property {string[]} units Those going. The first is the one that the server has selected.
 * @property {Map<string, Record<Hex, string>>} reach The costs of each unit that could go.
 */

const RANGE = "range";
/** A range may mark other things too, such as targets. */
const COST = /^[\d½]/;

/** Tells the table of work that spans several requests, and of a move that was cut short. */
export const errands = new EventTarget();

/**
 * The units in a hex that could set out together, from the top down.
 * @param {Scene} scene
 * @param {Hex} hex
 */
export function companions(scene, hex) {
  if (scene.prompt.target || scene.gathers) return [];
  if (!scene.board.overlays?.some(({ name }) => name === RANGE)) return [];
  return scene
    .stackAt(hex)
    .filter(({ id, carried_by }) => !carried_by && scene.selectable.has(id))
    .map(({ id }) => id);
}

/**
 * @param {Session} session
 * @param {string[]} units
 */
export function gather(session, units) {
  return errand(async () => {
    const { scene } = session;
    const costs = async (/** @type {string} */ unit) => {
      // Without its range a unit is left behind, and the selection reports any failure.
      const shades = await session.overlay(RANGE, unit).catch(() => []);
      const marks = shades.flatMap(({ hexes }) => Object.entries(hexes));
      return /** @type {const} */ ([
        unit,
        Object.fromEntries(marks.filter(([, mark]) => COST.test(mark))),
      ]);
    };
    const all = await Promise.all(units.map(costs));
    const reach = new Map(all.filter(([, hexes]) => Object.keys(hexes).length));
    if (session.scene !== scene) return;
    await regroup(session, { units: reach.size ? [...reach.keys()] : units.slice(0, 1), reach });
  });
}

/**
 * @param {Session} session
 * @param {Party} party
 */
export async function regroup(session, party) {
  const { scene } = session;
  const [leader] = party.units;
  const dropping = scene.selecting ? [scene.prompt.cancel] : [];
  scene.intended = party;
  if (leader && scene.prompt.chosen.includes(leader)) session.pick(null);
  else await session.play(...dropping, ...(leader ? [`${SELECT} ${leader}`] : []));
}

/**
 * Move each in turn, as far as a refusal or anything else that needs a decision.
 * @param {Session} session
 * @param {Party} party
 * @param {Hex} hex
 */
export function march(session, { units, reach }, hex) {
  return errand(async () => {
    const { table, prompt } = session.scene;
    for (const [index, unit] of units.entries()) {
      const { scene } = session;
      const inHand = scene.prompt.chosen.includes(unit);
      const same = scene.table.side === table.side && scene.prompt.title === prompt.title;
      if (!same || !(inHand || scene.selectable.has(unit))) return halt(scene, units.slice(index));
      const dropping = scene.selecting ? [scene.prompt.cancel] : [];
      const taking = inHand ? [] : [...dropping, `${SELECT} ${unit}`];
      scene.intended = { units: [unit], reach };
      await session.play(...taking, `${MOVE} ${hex}`);
      const moved = session.scene.log
        .slice(scene.log.length)
        .some(({ action }) => action === `${MOVE} ${hex}`);
      if (!moved) return;
    }
  });
}

/**
 * Ask why the party may not go to a hex, of a unit that cannot.
 * @param {Session} session
 * @param {Party} party
 * @param {Hex} hex
 */
export function askWhyNot(session, { units, reach }, hex) {
  return errand(async () => {
    const slow = units.find((unit) => !(hex in (reach.get(unit) ?? {})));
    const others = units.filter((unit) => unit !== slow);
    if (slow && slow !== units[0]) await regroup(session, { units: [slow, ...others], reach });
    await session.ask(`${MOVE} ${hex}`);
  });
}

/**
 * @param {Scene} scene
 * @param {string[]} left
 */
function halt(scene, left) {
  const names = scene.unitsOf(left).map(({ name }) => name);
  const text = `The stack's move was interrupted. Still to move: ${names.join(", ")}.`;
  /** @type {Ruling} */
  const detail = { legal: false, notes: [{ text, cites: [], facts: {}, items: [] }] };
  errands.dispatchEvent(new CustomEvent("halted", { detail }));
}

/** @param {() => Promise<void>} task */
async function errand(task) {
  errands.dispatchEvent(new Event("began"));
  try {
    await task();
  } finally {
    errands.dispatchEvent(new Event("ended"));
  }
}
