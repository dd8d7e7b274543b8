// Covers the table while the screen passes from one player to another.

import { button, el, fill } from "../dom.js";
import { replayButton } from "./playback.js";

/** @import {Scene} from "./scene.js" */
/** @import {Session} from "./session.js" */

export class Curtain {
  element = el("section", {
    class: "curtain",
    "aria-label": "Curtain",
    tabindex: -1,
    hidden: true,
  });
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** @param {Scene} scene */
  show(scene) {
    const { curtain, table } = scene;
    this.element.hidden = !curtain;
    for (const part of this.element.parentElement?.children ?? []) {
      part.toggleAttribute("inert", Boolean(curtain) && !part.matches(".curtain, .top"));
    }
    if (!curtain) return void fill(this.element);
    const name = scene.sideName(curtain.side);
    const lift = button("primary", () => this.#session.lift(), `I am the ${name} player`);
    this.element.dataset.side = curtain.side;
    const when = el("h3", {}, `Turn ${table.turn} · ${curtain.asked}`);
    if (this.#session.guided) {
      const who = el("h2", {}, `The guide plays the ${name} side`);
      const why = el("p", {}, "Orders are secret, so you will see these only when they play out.");
      return void fill(this.element, el("div", {}, when, who, why));
    }
    fill(
      this.element,
      el(
        "div",
        {},
        when,
        el("h2", {}, `Pass the screen to the ${name} player`),
        el("p", {}, "Orders are secret. Everyone else, please look away."),
        el("div", "buttons", lift, replayButton(scene, this.#session)),
      ),
    );
    // Not the button: the key that sent the last player's orders may still be down.
    this.element.focus();
  }
}
