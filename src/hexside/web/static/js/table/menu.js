// The small menu that asks what an ambiguous click meant.

import { art, button, el, fill, styleOf } from "../dom.js";

/** @import {Choice} from "./clicks.js" */
/** @import {Session} from "./session.js" */

const GAP = 10;
const MOST_IN_A_COLUMN = 8;

export class Menu {
  element = el("div", { class: "menu", role: "menu", hidden: true });
  #session;

  /**
   * @param {Session} session
   * @param {AbortSignal} signal
   */
  constructor(session, signal) {
    this.#session = session;
    // The map closes the menu itself, so that it can swallow the click.
    const pressed = (/** @type {Event} */ { target }) => {
      if (!(target instanceof Element && target.closest(".menu, .sheet"))) this.close();
    };
    addEventListener("pointerdown", pressed, { signal });
  }

  /**
   * @param {Choice[]} choices
   * @param {{clientX: number, clientY: number}} at
   */
  open(choices, { clientX, clientY }) {
    const items = choices.map((choice) => this.#item(choice));
    fill(this.element, ...items).hidden = false;
    this.element.classList.toggle("wide", items.length > MOST_IN_A_COLUMN);
    const { offsetWidth, offsetHeight } = this.element;
    const style = styleOf(".menu");
    style.left = `${Math.max(0, Math.min(clientX + GAP, innerWidth - offsetWidth - GAP))}px`;
    style.top = `${Math.max(0, Math.min(clientY + GAP, innerHeight - offsetHeight - GAP))}px`;
    items[0]?.focus();
  }

  /** Says whether it was open. */
  close() {
    const open = !this.element.hidden;
    fill(this.element).hidden = true;
    return open;
  }

  /** @param {Choice} choice */
  #item({ label, unit, take }) {
    const press = () => {
      this.close();
      take(this.#session);
    };
    const words = el("span", {}, el("strong", {}, label), unit && el("small", {}, unit.name));
    return button({ role: "menuitem" }, press, unit && art(unit.art), words);
  }
}
