// The start screen: the shelf's games, those in progress, and a way into each.
// `#play/GAME` opens it at one of them.

import { partsOf } from "../addresses.js";
import { listGames, request } from "../api.js";
import { button, el, fill, isStill } from "../dom.js";
import { gameCard, pictureOf } from "./card.js";
import { folderShelf, kindOf } from "./folders.js";
import { inProgress } from "./progress.js";
import { fileOpeners } from "./records.js";

/** @import {Game} from "../types.js" */
/** @import {Shelf} from "./folders.js" */

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal Aborted when the screen is left.
 */
export async function startScreen(root, signal) {
  /** @type {[Game[], Shelf]} */
  const [games, host] = await Promise.all([listGames(), request("shelf")]);
  signal.throwIfAborted();
  document.title = "Hexside";
  const { opener, problem } = fileOpeners(signal);
  const workshop = { class: "button", href: "#workshop", title: WORKSHOP };
  if (host.workshop) opener.prepend(el("a", workshop, "Your own copy or game…"));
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
  const cards = new Map(games.map((game) => [game.id, gameCard(game, host.workshop)]));
  const covers = (/** @type {boolean} */ folders) =>
    games
      .filter(({ folder }) => !!folder === folders)
      .map((game) => cover(game, cards.get(game.id)));
  const shelf = el("nav", { class: "shelf", "aria-label": "Shelf" }, ...covers(false));
  const ours = [games.length > 1 && shelf, el("p", "small-print", UNOFFICIAL)];
  const rest = [folderShelf(host, covers(true)), inProgress(signal), ...cards.values()];
  fill(root, el("main", "start", masthead, problem, ...ours, ...rest));
  const [screen, key = ""] = partsOf(location.hash);
  if (screen === "#play") turnTo(cards.get(key) ?? root.querySelector(".folders"), true);
}

const WORKSHOP = "Import a module or a scan of your own copy, or design a game, in the workshop";
const UNOFFICIAL =
  "These games are unofficial reconstructions from published errata, and no publisher has a part " +
  "in them. Every rule says whether it is the errata’s or ours.";

/** @type {(card: HTMLElement | null | undefined, atOnce: boolean) => void} */
function turnTo(card, atOnce) {
  card?.scrollIntoView({ behavior: atOnce ? "instant" : "smooth" });
  card?.focus({ preventScroll: true });
}

/**
 * @param {Game} game
 * @param {HTMLElement | undefined} card
 */
function cover(game, card) {
  const kind = kindOf(game);
  return button(
    "cover",
    () => turnTo(card, isStill()),
    el(
      "span",
      "cover-art",
      el("img", { src: pictureOf(game, game.scenarios[0]?.id ?? ""), alt: "" }),
    ),
    el("strong", {}, game.title),
    kind && el("b", "cover-kind", kind),
    el("span", "cover-subject", game.subject),
  );
}
