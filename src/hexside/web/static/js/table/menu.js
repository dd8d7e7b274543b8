// A stack fanned out beside its hex, with every piece and all else that a click there could mean.

import { art, button, el, fill, styleOf, svg } from "../dom.js";
import { flag, icon } from "../map/flags.js";
import { unitInWords } from "../map/words.js";

/** @import {Hex, Unit} from "../types.js" */
/** @import {Choice} from "./clicks.js" */
/** @import {Session} from "./session.js" */

/**
 * @typedef {object} Listener
 * @property {(unit: Unit | null) => void} pointed
 * @property {(unit: Unit, event: PointerEvent) => void} pressed
 */

const GAP = 6;
const MOST_IN_A_ROW = 5;

export class Menu {
  element = el("div", { class: "menu", role: "menu", hidden: true });
  /** @type {Hex | null} The hex that is fanned out. */
  hex = null;
  /** Whether it opened only because the mouse rested on the stack. */
  passing = false;
  #session;
  #listener;
  /** @type {Element | null} */
  #opener = null;

  /**
   * @param {Session} session
   * @param {Listener} listener
   * @param {AbortSignal} signal
   */
  constructor(session, listener, signal) {
    this.#session = session;
    this.#listener = listener;
    // The map closes the menu itself, so that it can swallow the click.
    const pressed = (/** @type {Event} */ { target }) => {
      if (!(target instanceof Element && target.closest(".menu, .sheet"))) this.close();
    };
    addEventListener("pointerdown", pressed, { signal });
    this.element.addEventListener("keydown", (event) => this.#step(event));
  }

  /**
   * @param {Hex} hex
   * @param {Choice[]} choices At least one for each piece.
   * @param {{clientX: number, clientY: number, radius: number}} at
   * @param {boolean} [passing]
   */
  open(hex, choices, { clientX, clientY, radius }, passing = false) {
    this.close();
    const { scene } = this.#session;
    const pieces = scene.stackAt(hex).map((unit) => this.#piece(unit, choices));
    const others = choices.filter(({ unit }) => !unit).map((choice) => this.#item(choice, "deed"));
    const fan = pieces.length > 0 && el("div", { class: "fan", role: "none" }, ...pieces);
    fill(this.element, ...others, fan).hidden = false;
    this.element.ariaLabel = `Hex ${scene.hexName(hex)}`;
    this.element.parentElement?.classList.add("fanned");
    Object.assign(this, { hex, passing });

    const style = styleOf(".menu");
    const rows = Math.ceil(pieces.length / MOST_IN_A_ROW);
    style.setProperty("--across", String(Math.ceil(pieces.length / rows) || 1));
    // Measured at the edge of the screen, it would be squeezed.
    style.left = style.top = "0";
    const { offsetWidth: width, offsetHeight: height } = this.element;
    // It overlaps the hex a little, so that the mouse crosses no other on its way.
    const reach = radius * 0.7;
    const above = clientY - reach - height;
    const below = clientY + reach + height < innerHeight;
    const aside = above < GAP && !below;
    const top = aside ? clientY - height / 2 : above < GAP ? clientY + reach : above;
    const left = aside ? clientX + reach : clientX - width / 2;
    style.left = `${Math.max(GAP, Math.min(left, innerWidth - width - GAP))}px`;
    style.top = `${Math.max(GAP, Math.min(top, innerHeight - height - GAP))}px`;
    if (passing) return;
    this.#opener = document.activeElement;
    this.element.querySelector("button")?.focus();
  }

  /** Says whether the player had opened it. */
  close() {
    if (!this.hex) return false;
    const focused = this.element.contains(document.activeElement);
    this.hex = null;
    this.element.parentElement?.classList.remove("fanned");
    fill(this.element).hidden = true;
    this.#listener.pointed(null);
    if (focused && this.#opener instanceof HTMLElement) this.#opener.focus({ preventScroll: true });
    return !this.passing;
  }

  /**
   * A counter does the first thing that it can, and any others are listed under it.
   * @param {Unit} unit
   * @param {Choice[]} choices
   */
  #piece(unit, choices) {
    const { scene } = this.#session;
    const [first, ...rest] = choices.filter((choice) => choice.unit === unit);
    if (!first) return null;
    const state = scene.stateOf(unit);
    const face = this.#item(first, `counter is-${state || "idle"}`);
    const words = [el("small", {}, unit.name), el("strong", {}, first.label)];
    fill(face, art(unit.art), icon(flag(state) || svg("g")), ...words);
    face.title = unit.name;
    face.setAttribute("aria-description", unitInWords(unit, scene));
    face.addEventListener("pointerdown", (event) => this.#listener.pressed(unit, event));
    for (const type of ["pointerenter", "focus"]) {
      face.addEventListener(type, () => this.#listener.pointed(unit));
    }
    return el("div", { role: "none" }, face, ...rest.map((choice) => this.#item(choice, "small")));
  }

  /**
   * @param {Choice} choice
   * @param {string} kind
   */
  #item({ label, unit, action, take }, kind) {
    const press = () => {
      this.close();
      take(this.#session);
    };
    const name = unit ? `${label} ${unit.name}` : label;
    const attributes = { class: kind, role: "menuitem", "aria-label": name, "data-action": action };
    return button(attributes, press, label);
  }

  /** @param {KeyboardEvent} event */
  #step(event) {
    const way = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (!way && event.key !== "Tab") return;
    event.preventDefault();
    const items = [...this.element.querySelectorAll("button")];
    const at = items.findIndex((item) => item.matches(":focus"));
    items.at((at + (way ?? (event.shiftKey ? -1 : 1))) % items.length)?.focus();
  }
}
