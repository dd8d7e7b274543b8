// Fields that several of the start screen's forms have.

import { el } from "../dom.js";

/** @import {Attributes} from "../dom.js" */
/** @import {Game} from "../types.js" */

/**
 * @param {Attributes} input
 * @param {string} title
 * @param {string} about
 */
export function option(input, title, about) {
  const words = el("span", {}, el("span", {}, title), about && el("small", {}, about));
  return el("label", "option", el("input", input), words);
}

/**
 * @param {Partial<Game>} game
 * @param {string[]} sides
 */
export function sideChoice(game, sides) {
  const options = sides.map((value, index) =>
    option({ type: "radio", name: "side", value, checked: !index }, sideName(game, value), ""),
  );
  return el("fieldset", {}, el("legend", {}, "My side"), ...options);
}

/**
 * @param {Partial<Game>} game
 * @param {string} side
 */
export function sideName(game, side) {
  return game.side_styles?.[side]?.name ?? side;
}
