// The questions before a move is asked back, and before a game is given up.

import { button, dialog, el, fill } from "../dom.js";
import { stopsIn, TAKE_BACK } from "./lines.js";
import { field, sideList } from "./override.js";
import { reasons } from "./refusal.js";

/** @import {Child} from "../dom.js" */
/** @import {Context} from "./screen.js" */

/** @param {Context} context */
export function openTakeBack(context) {
  const { session } = context;
  const asks = !session.seats.solitary;
  const last = stopsIn(session.scene.log).findLast(({ side }) =>
    session.seats.people.some((place) => place.side === side),
  );
  const words =
    `${asks ? "If every other side consents, your" : "Your"} last move is taken back, with all ` +
    "that followed it. Any dice are rolled afresh. Secret orders that have played out stay.";
  const deed = el("button", "primary", asks ? "Ask" : "Take it back");
  appeal(context, "Take back your last move", TAKE_BACK, last?.side, [el("p", {}, words)], deed);
  deed.focus();
}

/** @param {Context} context */
export function openResignation(context) {
  const { session } = context;
  const { board } = session.scene;
  const many = Object.keys(board.sides).length > 2;
  const side = session.place.side;
  const player = session.saved.apart !== "mail" && session.choices.at(-1);
  const words = many
    ? "Resigning ends the game for every side. Of the others, the one with most points wins."
    : "The game ends, and the other side wins.";
  const handOver = async () => {
    if (player) await session.seat({ ...session.players, [list.value || side]: player });
    box.close();
  };
  const instead = many &&
    player && [
      el("p", {}, "To leave and let the others play on, hand your side over instead."),
      button("primary", handOver, "Hand my side to the computer"),
    ];
  const body = [el("p", {}, `${words} It cannot be undone.`), ...(instead || [])];
  const deed = el("button", "danger", "Resign");
  const { box, list } = appeal(context, "Resign the game?", "resign", side, body, deed);
}

/**
 * @param {Context} context
 * @param {string} title
 * @param {string} action
 * @param {string | undefined} side The likeliest of those at this screen.
 * @param {Child[]} body
 * @param {HTMLElement} deed
 */
function appeal({ session, rulebook }, title, action, side, body, deed) {
  const list = sideList(session, side ?? session.place.side);
  const answer = el("div", { class: "objection", role: "alert" });
  const cancel = button({}, () => box.close(), "Cancel");
  const buttons = el("div", "buttons", cancel, deed);
  const form = el("form", {}, ...body, list.length > 1 && field("Side", list), answer, buttons);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const ruling = await session.interrupt(list.value, action);
    if (ruling?.legal === false) fill(answer, ...reasons(ruling, rulebook));
    else box.close();
  });
  const box = dialog("appeal", title, form);
  return { box, list };
}
