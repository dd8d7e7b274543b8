// Who plays each side of a new game, and the buttons that begin one alone.

import { button, el, fill } from "../dom.js";
import { listed } from "../lists.js";
import { playerField } from "../players.js";
import { sideName } from "./fields.js";

/** @import {Players} from "../players.js" */
/** @import {Game, Scenario} from "../types.js" */

export class Seating {
  fields = el("div", { class: "seating", role: "group", "aria-label": "Who plays" });
  solo = el("div", { class: "solo", role: "group", "aria-label": "Alone against the computer" });
  #game;
  #begin;
  /** @type {string[]} */
  #sides = [];

  /**
   * @param {Game} game
   * @param {(players: (chosen: Players) => Players) => void} begin
   */
  constructor(game, begin) {
    this.#game = game;
    this.#begin = begin;
  }

  /**
   * @param {Scenario | undefined} scenario
   * @param {Players} chosen
   */
  show(scenario, chosen) {
    const [sides, choices] = [scenario?.sides ?? [], this.#game.players];
    if (`${sides}` === `${this.#sides}`) return;
    this.#sides = sides;
    const fields = sides.map((side) => playerField(side, this.#name(side), choices, chosen[side]));
    fill(this.fields, el("h3", {}, "Or choose who plays each side"), ...fields);
    const buttons = sides.map((side) => {
      const name = this.#name(side);
      const attributes = { class: "primary", "aria-label": `Alone as ${name}` };
      return button(attributes, () => this.#begin((now) => this.#against(side, now)), `as ${name}`);
    });
    fill(this.solo, el("strong", {}, "Play alone against the computer"), ...buttons);
  }

  /** @param {Players} players */
  inWords(players) {
    const people = this.#sides.filter((side) => !players[side]).map((side) => this.#name(side));
    if (people.length === this.#sides.length) return "All sides play at this screen, in turn.";
    if (!people.length) return "The computer plays every side, and you watch.";
    return `The computer plays every side but ${listed(people)}.`;
  }

  /**
   * The other sides go to the player chosen for them, or for any side, or else to the strongest.
   * @param {string} own
   * @param {Players} chosen
   */
  #against(own, chosen) {
    const usual = Object.values(chosen)[0] ?? this.#game.players.at(-1) ?? "";
    const others = this.#sides.filter((side) => side !== own);
    return Object.fromEntries(others.map((side) => [side, chosen[side] ?? usual]));
  }

  /** @param {string} side */
  #name(side) {
    return sideName(this.#game, side);
  }
}
