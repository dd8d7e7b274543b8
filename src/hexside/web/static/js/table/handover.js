// The form that hands a side to the computer, or takes it back.

import { dialog, el } from "../dom.js";
import { playerField, playersIn } from "../players.js";

/** @import {Session} from "./session.js" */

/** @param {Session} session */
export function openPlayers(session) {
  const { sides, secret_orders } = session.scene.board;
  const form = el(
    "form",
    {},
    el("p", {}, "Hand a side to the computer, or take it back, at any point in the game."),
    ...Object.entries(sides).map(([side, { name }]) =>
      playerField(side, name, session.choices, session.players[side]),
    ),
    secret_orders && el("small", {}, "Whoever takes a side over sees the orders written for it."),
    el("div", "buttons", el("button", "primary", "Change the players")),
  );
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await session.seat(playersIn(new FormData(form)));
    box.close();
  });
  const box = dialog("players", "Who plays", form);
}
