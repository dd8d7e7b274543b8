// One game on the start screen: its map, its references, and the ways to begin.

import { addressOf, routeOf } from "../addresses.js";
import { request, transfer } from "../api.js";
import { button, el } from "../dom.js";
import { remember } from "../saved.js";
import { showTrouble } from "../trouble.js";
import { kindOf } from "./folders.js";
import { setupForm } from "./setup.js";

/** @import {Game, Scenario} from "../types.js" */

/**
 * @param {Game} game
 * @param {string} scenario
 */
export function pictureOf(game, scenario) {
  return `/api/v1/${routeOf(game.id, "scenarios", scenario, "picture")}`;
}

/**
 * @param {Game} game
 * @param {boolean} workshop Whether folders can be changed from here.
 */
export function gameCard(game, workshop) {
  const map = el("img", { loading: "lazy" });
  const caption = el("figcaption");
  const show = (/** @type {Scenario} */ { id, title }) => {
    map.src = pictureOf(game, id);
    map.alt = `The map of ${title}, as it is set up`;
    caption.textContent = `${title}, as set up`;
  };
  /** @type {(page: string, title: string, about: string) => HTMLElement} */
  const way = (page, title, about) =>
    el("a", { class: "button way", href: addressOf(page, game.id) }, title, el("small", {}, about));
  const learn = button(
    "way learn",
    () => startGuide(game, learn),
    "Guided first turn",
    el("small", {}, "New to it? Start here"),
  );
  // The lessons fit a folder only if it plays as they say, which takes the server a moment to try.
  learn.hidden = Boolean(game.folder);
  if (game.folder)
    guideOf(game).then(
      (guide) => Object.assign(learn, { hidden: !guide }),
      () => {},
    );
  const kind = kindOf(game);
  return el(
    "section",
    {
      class: "card game",
      "aria-label": kind ? `${game.title} (${game.id})` : game.title,
      tabindex: -1,
    },
    el(
      "header",
      {},
      kind && el("p", "cover-kind", kind),
      el("h2", {}, game.title),
      el("p", "subject", game.subject),
    ),
    el(
      "div",
      "ways",
      learn,
      way("book", "Rulebook", game.designed ? "Every rule in force" : "With the errata merged in"),
      way("desk", "Rules desk", "For your paper game"),
      way("aid", "Player aid", "One page to print"),
      way("print", "Print the game", "At true size"),
      workshop && kind && way("workshop", "Workshop", "Change this folder"),
    ),
    setupForm(game, el("figure", "game-map", map, caption), show),
    el("footer", "credits", el("p", {}, game.notice), el("p", {}, game.credits)),
  );
}

/** @type {(game: Game) => Promise<{scenario: string, seed: number} | null>} */
const guideOf = async ({ id }) => (await transfer(routeOf(id, "guide"))).json();

/**
 * @param {Game} game
 * @param {HTMLButtonElement} control
 */
async function startGuide(game, control) {
  control.disabled = true;
  try {
    const guide = await guideOf(game);
    if (!guide) throw new Error(`${game.title} has no guided first turn.`);
    const { scenario, seed } = guide;
    const { id, seats } = await request("matches", "", { game: game.id, scenario, seed });
    const title = `${game.title}: ${game.scenarios.find((each) => each.id === scenario)?.title}`;
    remember({ id, seats, title, progress: "Not begun", guided: true });
    location.hash = `match/${id}`;
  } catch (error) {
    showTrouble(error);
    control.disabled = false;
  }
}
