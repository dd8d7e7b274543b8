// Where a rule comes from, and how it is cited. A game made from data alone has no errata sheet
// behind it, and no rule of ours but those of the table.

/** @import {Rule} from "./types.js" */

/**
 * @typedef {object} Origin It has a word and a sign, to survive a black and white printer.
 * @property {string} name
 * @property {string} sign
 * @property {string} meaning
 */

/** @type {Record<Rule["source"], Origin>} */
const FROM_ERRATA = {
  errata: { name: "Errata", sign: "■", meaning: "From the published errata, in our words." },
  reported: {
    name: "Reported",
    sign: "◧",
    meaning: "The errata take it for granted, or a public description of the game gives it.",
  },
  reconstructed: {
    name: "Reconstructed",
    sign: "□",
    meaning: "Our own rule, written to make the game playable. Your printed rules may differ.",
  },
};

/** @type {Record<Rule["source"], Origin>} */
const FROM_DATA = {
  errata: { name: "Correction", sign: "■", meaning: "A change that this game makes to its rules." },
  reported: { name: "Game rule", sign: "◧", meaning: "One of this game’s own rules." },
  reconstructed: {
    name: "Table rule",
    sign: "□",
    meaning: "How the umpire runs the table, in this game as in every other.",
  },
};

/** @type {Origin} */
export const OWNERS = {
  name: "Owner’s wording",
  sign: "◇",
  meaning: "In the words of this copy’s owner. They do not change how the umpire rules.",
};

/** @param {{designed: boolean}} game */
export function sourcesOf({ designed }) {
  return designed ? FROM_DATA : FROM_ERRATA;
}

/**
 * @param {Rule} rule
 * @param {{designed: boolean}} game
 */
export function originOf({ source, reworded }, game) {
  return reworded && !game.designed ? OWNERS : sourcesOf(game)[source];
}

/**
 * The owner's or designer's number for a rule, or else its id less the game's prefix.
 * @param {{id: string, number?: string}} rule
 */
export function citation({ id, number }) {
  return number || id.slice(id.indexOf("-") + 1);
}
