// The computer's choice in the player's place: in words, on the map, and ready to be played.

import { button, el, fill } from "../dom.js";
import { distinct } from "../lists.js";
import { wordsOf } from "../trouble.js";
import { combatPreview } from "./preview.js";
import { CHANCE } from "./scene.js";
import { noteLine } from "./widgets.js";

/** @import {Advice} from "../api.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Context} from "./screen.js" */

export class Hint {
  element = el("section", { class: "advice", "aria-label": "Hint", tabindex: -1, hidden: true });
  button = button({ title: "What the computer would do in your place" }, () => this.#ask(), "Hint");
  #context;
  /** @type {object | null} Stands for the question in hand. An answer to any other is dropped. */
  #asked = null;

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      this.#dismiss();
    });
  }

  /** @param {Scene} scene */
  show({ table }) {
    const { guided, choices, seats } = this.#context.session;
    this.#close();
    this.button.hidden = !choices.includes("planner") || !seats.hinted;
    this.button.disabled = guided || !table.actions.length || table.to_act.includes(CHANCE);
  }

  async #ask() {
    if (this.#asked) return this.#dismiss();
    const asked = {};
    this.#asked = asked;
    this.#say(el("p", { class: "thinking on", role: "status" }, "Thinking…"));
    try {
      const advice = await this.#context.session.place.api.hint();
      if (this.#asked === asked) this.#present(advice);
    } catch (error) {
      if (this.#asked === asked) this.#say(el("p", { role: "alert" }, wordsOf(error)));
    }
  }

  /** @param {Advice} advice */
  #present({ actions, steps, notes, preview, arrows }) {
    const { session, rulebook, map } = this.#context;
    const { scene } = session;
    const words = steps.map(({ label, unit, hex, words }) => {
      const name = unit && (scene.units.get(unit)?.name ?? unit);
      const object = [name, hex && scene.hexName(hex), ...words].filter(Boolean).join(" ");
      // A label such as "Fire at it" is a whole phrase already.
      const pause = / .*\w$/.test(label) ? ":" : "";
      return object ? `${label}${pause} ${object}` : label;
    });
    const told = notes.filter(({ text }) => text !== preview?.text);
    const play = button("primary", () => session.play(...actions), "Play it");
    this.#say(
      el(
        "div",
        { class: "advice-body", id: "advice" },
        el("ol", {}, ...words.map((each) => el("li", {}, each))),
        preview && combatPreview(preview, rulebook),
        ...told.map((note) => noteLine(note, rulebook)),
      ),
      play,
    );
    play.setAttribute("aria-describedby", "advice");
    play.focus();
    const named = steps.flatMap(({ unit, hex }) => [scene.units.get(unit ?? "")?.hex, hex]);
    map.sketch(arrows);
    map.point(distinct(named));
  }

  /** @param {HTMLElement[]} parts */
  #say(...parts) {
    const close = { class: "quiet close", "aria-label": "Close the hint" };
    const title = el("h3", {}, "Hint: the computer would play");
    const header = el(
      "header",
      {},
      title,
      button(close, () => this.#dismiss(), "×"),
    );
    fill(this.element, header, ...parts).hidden = false;
  }

  #dismiss() {
    this.#close();
    this.#context.map.sketch([]);
    this.#context.map.point([]);
    this.button.focus();
  }

  #close() {
    const focused = this.element.contains(document.activeElement);
    this.#asked = null;
    fill(this.element).hidden = true;
    if (focused) this.button.focus();
  }
}
