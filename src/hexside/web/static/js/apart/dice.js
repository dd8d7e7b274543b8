// The kinds of dice, and what each lets a player be sure of.

import { dialog, el } from "../dom.js";

/** @import {Summary} from "../types.js" */

/** @type {Record<Summary["dice"], {name: string, about: string}>} */
export const DICE = {
  seeded: {
    name: "Umpire’s dice",
    about:
      "The server rolls from a secret seed, which was fixed before the first move and is shown " +
      "when the game ends. No player can foresee or repeat a roll. You trust the host.",
  },
  typed: {
    name: "Your own dice",
    about: "The players roll real dice, and any of them may enter a roll. You trust each other.",
  },
  open: {
    name: "Open dice",
    about: "Nobody can make up or repeat a roll, but anybody who cared to could look ahead.",
  },
  sealed: {
    name: "Sealed dice",
    about:
      "Nobody can foresee or repeat a roll, but each roll takes an exchange of files: hundreds " +
      "in a campaign.",
  },
};

/** @param {Summary} summary */
export function openDice({ dice, seed_hash, seed }) {
  const code = (/** @type {string} */ label, /** @type {string} */ value) =>
    el("p", "field", label, el("code", {}, value));
  const seeded = (dice === "seeded" || dice === "open") && seed_hash;
  dialog(
    "dice",
    DICE[dice].name,
    el("p", {}, DICE[dice].about),
    seeded && code("The SHA-256 hash of the seed", seed_hash),
    seeded && seed && code("The seed", seed),
    seeded &&
      el(
        "small",
        {},
        seed
          ? "Hash the seed yourself: a match shows that the dice were fixed from the start."
          : "Note it down. At the end, the seed that is shown here must have this hash.",
      ),
  );
}
