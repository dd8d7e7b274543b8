// What is wanted now and then: taking back, resigning, the record, the desk, the book and the player aid.

import { addressOf } from "../addresses.js";
import { button, dialog, el } from "../dom.js";
import { downloadRecord } from "../files.js";
import { showTrouble } from "../trouble.js";
import { openResignation, openTakeBack } from "./appeals.js";
import { setTakesForced, takesForced } from "./kept.js";
import { linkOut } from "./widgets.js";

/** @import {Context} from "./screen.js" */
/** @import {Session} from "./session.js" */

/** @param {Context} context */
export function openMore(context) {
  const { session } = context;
  const { game, shelf, secret_orders } = session.scene.board;
  const save = () =>
    downloadRecord(session.saved, `${game}-turn-${session.place.table?.turn}`).catch((error) => {
      box.close();
      showTrouble(error, () => session.refresh());
    });
  const forced = el("input", { type: "checkbox", checked: takesForced() });
  forced.addEventListener("change", () => setTakesForced(forced.checked));
  /** @type {(name: string, open: (context: Context) => void) => HTMLElement} */
  const appeal = (name, open) => {
    const press = () => {
      box.close();
      open(context);
    };
    return button({ disabled: !session.mayInterrupt }, press, name);
  };
  /** @type {(screen: string, name: string) => HTMLElement | null} */
  const reference = (screen, name) => (shelf ? linkOut(addressOf(screen, shelf), name) : null);
  const box = dialog(
    "more",
    "More",
    ...entry(appeal("Ask to take back", openTakeBack), "Your last move, even after a roll."),
    ...entry(appeal("Resign…", openResignation), "Give the game up."),
    ...entry(deskLink(session), "Try a move or an attack there, and leave the game as it is."),
    ...entry(reference("book", "Rulebook"), "Every rule, with examples."),
    ...entry(reference("aid", "Player aid"), "One page to print."),
    ...entry(button({}, save, "Download the record"), recordInWords(session)),
    !secret_orders && el("label", {}, forced, " Take a step for me when it leaves no choice"),
  );
}

/** @param {Session} session */
function recordInWords({ saved, playable, scene }) {
  if (!playable) return "One seat's copy.";
  if (saved.apart === "mail") return "Your copy, to keep safe or to play on elsewhere.";
  if (saved.apart) return "The game as you have seen it. Once it is over, the whole of it.";
  const orders = scene.board.secret_orders ? " and every side's orders" : "";
  return `The whole game, to keep or to play on elsewhere. It holds the seed of the dice${orders}.`;
}

/**
 * To the position on the screen, past or present. The desk needs the game's folder to be here.
 * @param {Session} session
 */
export function deskLink({ scene, saved, place, past }) {
  const { shelf } = scene.board;
  const path = ["match", saved.id, place.side ?? "", ...(past ? [`${past.moment.at}`] : [])];
  return shelf ? linkOut(addressOf("desk", shelf, ...path), "Open on the rules desk") : null;
}

/**
 * @param {HTMLElement | null} control
 * @param {string} words
 */
function entry(control, words) {
  return control ? [control, el("small", {}, words)] : [];
}
