// A turn file that is opened on the start page: it goes to its game, or begins this player's copy.

import { DICE } from "../apart/dice.js";
import { formDialog } from "../apart/form.js";
import { transfer } from "../api.js";
import { dialog, el } from "../dom.js";
import { inbox, offerFile } from "../mail/post.js";
import { goToTable, remember, savedGames } from "../saved.js";
import { sideChoice, sideName } from "./fields.js";

/** @import {Game, Summary} from "../types.js" */

/**
 * @typedef {{id: string, game: string, dice: Summary["dice"], number: number, sender: string,
 *   message: string, sides: string[], title?: string, side_styles?: Game["side_styles"]}} Envelope
 */

const OTHER_COMPONENTS =
  "The map, counters, tables or settings in this game are not those that your Hexside has. The " +
  "sender may have another version, or their own components. You will both play with the " +
  "sender’s, so look over the map and Charts before you move.";

/** @param {File} file */
export function openTurnFile(file) {
  return offerFile(file, async () => {
    /** @type {Envelope} */
    const about = await (await transfer("mail/about", "", file)).json();
    const copies = savedGames().filter(({ mail }) => mail === about.id);
    const copy = copies.find(({ seats }) => !Object.hasOwn(seats, about.sender));
    if (copy) {
      inbox.set(copy.id, file);
      return goToTable(copy.id);
    }
    if (about.number === 1) return askToJoin(file, about, copies.length > 0);
    throw new Error(
      copies.length
        ? `File ${about.number} is your own. Send it to the other side.`
        : `This is file ${about.number} of a game that this browser does not hold. To join ` +
            "it, open file 1 first. To go on from another computer, open your record of it.",
    );
  });
}

/**
 * @param {File} file
 * @param {Envelope} envelope
 * @param {boolean} own Whether this browser wrote it.
 */
function askToJoin(file, { sender, message, sides, dice, ...game }, own) {
  const free = sides.filter((side) => side !== sender);
  const from = sideName(game, sender);
  const left = free.length === 1 && ` You will play ${sideName(game, free[0] ?? "")}.`;
  const fields = [
    el("p", {}, `The ${from} player invites you to ${game.title ?? game.game}.`, left),
    message && el("blockquote", {}, message),
    own && el("p", "notice", "You wrote this file. Join only if you mean to play both sides."),
    free.length > 1 && sideChoice(game, free),
    el("p", {}, el("b", {}, `${DICE[dice]?.name}. `), DICE[dice]?.about),
  ];
  formDialog("question", "Join a game by mail", fields, "Join", (data) =>
    offerFile(file, (accept) => join(file, String(data.get("side") ?? free[0] ?? ""), accept)),
  );
}

/**
 * @param {File} file
 * @param {string} side
 * @param {string} accept
 */
async function join(file, side, accept) {
  const answer = await transfer(`mail/join?side=${encodeURIComponent(side)}&${accept}`, "", file);
  const { id, seats, mail, title, scenario, other_components } = await answer.json();
  const progress = "Not begun";
  remember({ id, seats, apart: "mail", mail: mail.id, title: `${title}: ${scenario}`, progress });
  if (!other_components) return goToTable(id);
  const onward = el("a", { class: "button primary", href: `#match/${id}` }, "Go to the table");
  const words = el("p", "notice", OTHER_COMPONENTS);
  dialog("question", "This game has other components", words, el("div", "buttons", onward));
}
