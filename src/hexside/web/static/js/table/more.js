// What is wanted now and then: the record, the desk, the book and the player aid.

import { button, dialog, el } from "../dom.js";
import { showTrouble } from "../trouble.js";
import { setTakesForced, takesForced } from "./kept.js";
import { linkOut } from "./widgets.js";

/** @import {Session} from "./session.js" */

/** @param {Session} session */
export function openMore(session) {
  const { game, secret_orders } = session.scene.board;
  const save = () =>
    download(session).catch((error) => {
      box.close();
      showTrouble(error, () => session.refresh());
    });
  const forced = el("input", { type: "checkbox", checked: takesForced() });
  forced.addEventListener("change", () => setTakesForced(forced.checked));
  const whole = `The whole game, to keep or to play on elsewhere. It holds the seed of the dice${
    secret_orders ? " and every side's orders" : ""
  }.`;
  const box = dialog(
    "more",
    "More",
    ...entry(deskLink(session), "Try a move or an attack there, and leave the game as it is."),
    ...entry(linkOut(`#book/${game}`, "Rulebook"), "Every rule, with the errata and examples."),
    ...entry(linkOut(`#aid/${game}`, "Player aid"), "One page to print."),
    ...entry(
      button({}, save, "Download the record"),
      session.playable ? whole : "One seat's copy.",
    ),
    !secret_orders && el("label", {}, forced, " Take a step for me when it leaves no choice"),
  );
}

/**
 * To the position on the screen, past or present.
 * @param {Session} session
 */
export function deskLink({ scene, saved, place, past }) {
  const path = [scene.board.game, "match", saved.id, place.side, ...(past ? [past.moment.at] : [])];
  return linkOut(`#desk/${path.join("/")}`, "Open on the rules desk");
}

/**
 * @param {HTMLElement} control
 * @param {string} words
 */
function entry(control, words) {
  return [control, el("small", {}, words)];
}

/** @param {Session} session */
async function download({ place, saved, scene }) {
  const record = await place.api.record(saved.seats);
  const href = URL.createObjectURL(record);
  el("a", { href, download: `${scene.board.game}-turn-${place.table?.turn}.hexgame` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
