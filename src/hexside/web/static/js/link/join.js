// `#join/ID/TOKEN`: takes the seat, and takes the token out of the address and the history.

import { Failure, Seat } from "../api.js";
import { button, el, fill } from "../dom.js";
import { remember, savedGame } from "../saved.js";

/** @import {About} from "../apart/room.js" */
/** @import {Child} from "../dom.js" */
/** @import {Summary} from "../types.js" */

/**
 * @param {HTMLElement} root
 * @param {string} path
 * @param {AbortSignal} signal
 */
export async function joinScreen(root, path, signal) {
  // A chat program may have taken the sentence's full stop into the link.
  const [, id = "", token = ""] = path.match(/^([\w-]+)\/([\w-]+)/) ?? [];
  const seat = new Seat(id, token);
  const about = token ? await roomOf(seat) : null;
  /** @type {Summary | null} */
  const summary = about && (await seat.summary());
  if (signal.aborted) return;
  history.replaceState(null, "", "#join");
  if (!about || !summary) return deadLink(root);

  const [side, saved] = [about.you ?? "", savedGame(id)];
  const go = () => location.replace(`#match/${id}`);
  const sit = () => {
    remember({
      ...(saved && side in saved.seats ? saved : { invitations: saved?.invitations }),
      id,
      seats: { [side]: token },
      apart: summary.mail?.side === side ? "mail" : "link",
      mail: summary.mail?.side === side ? summary.mail.id : undefined,
      title: `${summary.title}: ${summary.scenario}`,
      progress: `Turn ${summary.turn} of ${summary.turns}`,
    });
    go();
  };
  if (saved && !saved.apart) return go();
  if (!saved || side in saved.seats || "" in saved.seats) return sit();
  notice(
    root,
    "You already have a seat in this game",
    el(
      "p",
      {},
      `This browser plays one side of ${saved.title}, and the link is for ` +
        `${side ? "another" : "spectators"}. A browser holds one seat in a game, so if you change ` +
        "you will need your own link to come back.",
    ),
    el("div", "buttons", button("primary", go, "Keep my seat"), button({}, sit, "Change seats")),
  );
}

/**
 * Null if the token opens nothing.
 * @param {Seat} seat
 * @returns {Promise<About | null>}
 */
export async function roomOf(seat) {
  try {
    return await seat.ask("room");
  } catch (error) {
    if (error instanceof Failure && [403, 404].includes(error.status)) return null;
    throw error;
  }
}

/** @param {HTMLElement} root */
export function deadLink(root) {
  notice(
    root,
    "This link does not open a seat",
    el("p", {}, "It may have been cut short or replaced, or its game may have been removed."),
    el("p", {}, "Check that you have all of it. If you have, the host can issue a new one."),
    el("div", "buttons", el("a", { class: "button", href: "#" }, "Back to the games")),
  );
}

/**
 * @param {HTMLElement} root
 * @param {string} title
 * @param {Child[]} body
 */
function notice(root, title, ...body) {
  document.title = "Hexside";
  const card = el("section", { class: "card", role: "alert" }, el("h2", {}, title), ...body);
  fill(root, el("main", "start doorstep", card));
}
