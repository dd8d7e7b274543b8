// "Why not?": the question to put to the umpire about a click that has no legal meaning.

import { askWhyNot } from "./party.js";
import { SELECT } from "./scene.js";

/** @import {Hex, Ruling, Unit} from "../types.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Session} from "./session.js" */

export const FIRE = "fire";

/**
 * @param {Session} session
 * @param {(ruling: Ruling) => void} refuse For when there is nothing to ask.
 * @param {Hex} hex
 * @param {Unit} [unit] If one counter was clicked, and not its hex.
 */
export function whyNot(session, refuse, hex, unit) {
  const { scene } = session;
  const { text, title, rule, target } = scene.prompt;
  if (!scene.table.actions.length) return;
  const meant = meantAt(scene, hex, unit);
  if (scene.party && meant?.endsWith(` ${hex}`)) askWhyNot(session, scene.party, hex);
  else if (meant) session.ask(meant);
  else {
    const what =
      hex === target ? "That hex is already the target." : "Nothing can be done there now.";
    const note = { text: `${what} ${text || title}`, cites: [rule], facts: {}, items: [] };
    refuse({ legal: false, notes: [note] });
  }
}

/**
 * The action that the player probably meant, if any. Where the prompt names no verb, those on
 * offer are tried.
 * @param {Scene} scene
 * @param {Hex} hex
 * @param {Unit} [unit]
 */
function meantAt(scene, hex, unit) {
  const { prompt, picked, table } = scene;
  const bare = (/** @type {{words: string[]}} */ { words }) => !words.length;
  const onUnit = prompt.unit_click || (!prompt.hex_click && scene.byUnit.find(bare)?.verb);
  const onHex = prompt.hex_click || scene.byHex.find(bare)?.verb;
  const top = unit ?? scene.stackAt(hex)[0];
  const own = top?.side === table.side;
  const both = scene.byBoth.find((action) => action.unit === (picked ?? action.unit));
  if (both && unit && own && both.hex)
    return [both.verb, unit.id, both.hex, ...both.words].join(" ");
  if (both && picked) return [both.verb, picked, hex, ...both.words].join(" ");
  // With a unit in hand, a click means the hex, unless it is on an enemy that could be aimed at.
  const aims = onUnit === FIRE;
  if (scene.selecting && unit && own && (aims || !onUnit)) return `${SELECT} ${unit.id}`;
  const named = !onHex || (scene.selecting ? (own ? unit : aims) : own);
  if (top && onUnit && named) return `${onUnit} ${top.id}`;
  if (hex === prompt.target || (onUnit && !top && !scene.chosen.size && !prompt.target))
    return null;
  return onHex ? `${onHex} ${hex}` : null;
}
