// One game on the start screen: its map, its references, and the ways to begin.

import { request } from "../api.js";
import { button, el } from "../dom.js";
import { remember } from "../saved.js";
import { showTrouble } from "../trouble.js";
import { setupForm } from "./setup.js";

/** @import {Game, Scenario} from "../types.js" */

/**
 * @param {Game} game
 * @param {string} scenario
 */
export function pictureOf(game, scenario) {
  return `/api/v1/games/${game.id}/scenarios/${encodeURIComponent(scenario)}/picture`;
}

/** @param {Game} game */
export function gameCard(game) {
  const map = el("img", { loading: "lazy" });
  const caption = el("figcaption");
  const show = (/** @type {Scenario} */ { id, title }) => {
    map.src = pictureOf(game, id);
    map.alt = `The map of ${title}, as it is set up`;
    caption.textContent = `${title}, as set up`;
  };
  /** @type {(page: string, title: string, about: string) => HTMLElement} */
  const way = (page, title, about) =>
    el("a", { class: "button way", href: `#${page}/${game.id}` }, title, el("small", {}, about));
  const learn = button(
    "way learn",
    () => startGuide(game, learn),
    "Guided first turn",
    el("small", {}, "New to it? Start here"),
  );
  return el(
    "section",
    { class: "card game", "aria-label": game.title, tabindex: -1 },
    el("header", {}, el("h2", {}, game.title), el("p", "subject", game.subject)),
    el(
      "div",
      "ways",
      learn,
      way("book", "Rulebook", "With the errata merged in"),
      way("desk", "Rules desk", "For your paper game"),
      way("aid", "Player aid", "One page to print"),
    ),
    setupForm(game, el("figure", "game-map", map, caption), show),
    el("footer", "credits", el("p", {}, game.notice), el("p", {}, game.credits)),
  );
}

/**
 * @param {Game} game
 * @param {HTMLButtonElement} control
 */
async function startGuide(game, control) {
  control.disabled = true;
  try {
    /** @type {{scenario: string, seed: number}} */
    const { scenario, seed } = await request(`games/${game.id}/guide`).catch((error) => {
      // A game with no guide answers null, which `request` takes for a failure.
      if (!error.message.includes("HTTP 200")) throw error;
      throw new Error(`${game.title} has no guided first turn.`);
    });
    const { id, seats } = await request("matches", "", { game: game.id, scenario, seed });
    const title = `${game.title}: ${game.scenarios.find((each) => each.id === scenario)?.title}`;
    remember({ id, seats, title, progress: "Not begun", guided: true });
    location.hash = `match/${id}`;
  } catch (error) {
    showTrouble(error);
    control.disabled = false;
  }
}
