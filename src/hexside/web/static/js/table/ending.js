// The question before a phase is ended with units that have yet to act.

import { art, button, dialog, el } from "../dom.js";

/** @import {Action} from "../types.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Context} from "./screen.js" */

/**
 * @param {Action} action One that ends the phase.
 * @param {Context} context
 */
export function endPhase(action, { session, map }) {
  const { scene } = session;
  const units = scene.unitsOf(scene.unmoved);
  if (!units.length || session.guided) return void session.play(action.text);
  /** @type {(then: () => unknown) => () => void} */
  const closing = (then) => () => {
    box.close();
    then();
  };
  const rows = units.map(({ id, name, hex, art: face }) =>
    button(
      { class: "quiet", title: hex && "Show on the map" },
      closing(() => hex && map.visit(hex, id)),
      art(face),
      el("span", {}, name, el("small", {}, hex ? scene.hexName(hex) : "Off the map")),
    ),
  );
  const end = button(
    { class: "primary", "data-action": action.text },
    closing(() => isUnchanged(scene, session.scene) && session.play(action.text)),
    `${action.label} anyway`,
  );
  const lack = scene.board.secret_orders && scene.writing ? "no order" : "yet to act";
  const box = dialog(
    "ending",
    units.length > 1 ? `${units.length} units have ${lack}` : `One unit has ${lack}`,
    el("div", "laggards", ...rows),
    el(
      "div",
      "buttons",
      button({}, () => box.close(), "Go back"),
      end,
    ),
  );
  end.focus();
}

/**
 * Another side may send its secret orders while the question is open, which changes nothing here.
 * @param {Scene} then
 * @param {Scene} now
 */
function isUnchanged(then, now) {
  const decision = (/** @type {Scene} */ { table, prompt }) =>
    JSON.stringify([table.side, table.turn, prompt.title, table.actions]);
  return decision(then) === decision(now);
}
