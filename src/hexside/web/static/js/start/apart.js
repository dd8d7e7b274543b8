// Beginning a game with players who are elsewhere: by link, or by mail.

import { DICE } from "../apart/dice.js";
import { formDialog } from "../apart/form.js";
import { createMatch, request } from "../api.js";
import { colourSides, el } from "../dom.js";
import { openInvitations } from "../link/invitations.js";
import { playerField, playersIn } from "../players.js";
import { goToTable, remember } from "../saved.js";
import { option, sideChoice, sideName } from "./fields.js";

/** @import {Players} from "../players.js" */
/** @import {Game, Scenario, Setup} from "../types.js" */

/**
 * @param {Game} game
 * @param {Scenario} scenario
 * @param {Setup & {players: Players}} setup
 */
export function openByLink(game, scenario, setup) {
  const title = `${game.title}: ${scenario.title}`;
  const nameOf = (/** @type {string} */ side) => sideName(game, side);
  const chose = setup.seed || setup.dice === "typed";
  const fields = [
    el("p", {}, el("b", {}, `${title}. `), "Each person gets a private link to their seat."),
    el("p", {}, "Play together live, or whenever each of you has time."),
    ...scenario.sides.map((side) =>
      playerField(side, nameOf(side), game.players, setup.players[side]),
    ),
    el("small", {}, DICE.seeded.about, chose && " So your choice of dice or seed is not used."),
  ];
  formDialog("question", "Play by link", fields, "Create the links", async (data) => {
    const made = await createMatch({
      ...setup,
      dice: "seeded",
      seed: null,
      players: playersIn(data),
      distance: true,
    });
    const invitations = { ...made.links, "": made.spectator_link };
    /** @type {Parameters<typeof remember>[0]} Kept at once, so that the links cannot be lost. */
    const saved = {
      id: made.id,
      seats: { "": made.spectator },
      apart: "link",
      invitations,
      title,
      progress: "Not begun",
    };
    remember(saved);
    colourSides(game.side_styles);
    openInvitations(saved, nameOf).addEventListener("close", () => {
      if (location.hash.length < 2) goToTable(made.id);
    });
  });
}

/**
 * @param {Game} game
 * @param {Scenario} scenario
 * @param {Setup} setup
 */
export function openByMail(game, scenario, { off, warn, readings }) {
  const title = `${game.title}: ${scenario.title}`;
  const kinds = /** @type {const} */ (["open", "sealed"]).map((value) => {
    const input = { type: "radio", name: "dice", value, checked: value === "open" };
    return option(input, DICE[value].name, DICE[value].about);
  });
  const about =
    "Each player has Hexside on their own computer, and you send each other small turn files.";
  const fields = [
    el("p", {}, el("b", {}, `${title}. `), about),
    sideChoice(game, scenario.sides),
    el("fieldset", {}, el("legend", {}, "Dice"), ...kinds),
  ];
  formDialog("question", "Play by mail", fields, "Begin", async (data) => {
    const choices = { game: game.id, scenario: scenario.id, off, warn, readings };
    const body = { ...choices, side: data.get("side"), dice: data.get("dice") };
    const { id, seats, mail } = await request("mail", "", body);
    remember({ id, seats, apart: "mail", mail: mail.id, title, progress: "Not begun" });
    goToTable(id);
  });
}
