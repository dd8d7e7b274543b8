// The start screen: the installed games, those in progress, and a way into each.

import { listGames } from "../api.js";
import { button, el, fill, isStill } from "../dom.js";
import { gameCard, pictureOf } from "./card.js";
import { inProgress } from "./progress.js";
import { fileOpeners } from "./records.js";

/** @import {Game} from "../types.js" */

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal Aborted when the screen is left.
 */
export async function startScreen(root, signal) {
  const games = await listGames();
  signal.throwIfAborted();
  document.title = "Hexside";
  const { opener, problem } = fileOpeners(games, signal);
  const masthead = el(
    "header",
    "masthead",
    el("img", { src: "/static/icon.svg", alt: "" }),
    el(
      "div",
      {},
      el("h1", {}, "Hexside"),
      el("p", {}, "An umpire for hex wargames. It enforces the rules, and cites them."),
    ),
    opener,
  );
  const cards = games.map(gameCard);
  const covers = games.map((game, index) => cover(game, cards[index]));
  const shelf = games.length > 1 && el("nav", { class: "shelf", "aria-label": "Shelf" }, ...covers);
  const small = el("p", "small-print", UNOFFICIAL);
  const saved = inProgress(games, signal);
  fill(root, el("main", "start", masthead, problem, shelf, small, saved, ...cards));
}

const UNOFFICIAL =
  "These games are unofficial reconstructions from published errata, and no publisher has a part " +
  "in them. Every rule says whether it is the errata’s or ours.";

/**
 * @param {Game} game
 * @param {HTMLElement | undefined} card
 */
function cover(game, card) {
  const show = () => {
    card?.scrollIntoView({ behavior: isStill() ? "instant" : "smooth" });
    card?.focus({ preventScroll: true });
  };
  return button(
    "cover",
    show,
    el(
      "span",
      "cover-art",
      el("img", { src: pictureOf(game, game.scenarios[0]?.id ?? ""), alt: "" }),
    ),
    el("strong", {}, game.title),
    el("span", "cover-subject", game.subject),
  );
}
