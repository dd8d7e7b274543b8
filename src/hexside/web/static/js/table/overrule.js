// Overruling the umpire on the map: drag a counter or click it, and confirm.

import { art, button, dialog, el, fill, styleOf } from "../dom.js";
import { toolButton } from "./overlays.js";
import { consentInWords, openOverride } from "./override.js";
import { reasons } from "./refusal.js";

/** @import {Hex, Unit} from "../types.js" */
/** @import {Choice} from "./clicks.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Context} from "./screen.js" */

/** A press that strays by fewer pixels than this is a click. */
const SLACK = 8;
const CONSENT = "consent";

export class Overrule {
  #context;
  #words = el("span");
  /** @type {Unit | null} The counter that waits for its hex, when it is not dragged there. */
  #lifted = null;
  /** @type {AbortController | undefined} */
  #drag;
  on = false;
  ghost = el("div", { class: "ghost", hidden: true });
  button = toolButton("Overrule", "o", () => this.toggle());

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    this.banner = el(
      "div",
      { class: "overruling", role: "status" },
      this.#words,
      button("small", () => openOverride(context), "Other changes…"),
      button("small", () => this.toggle(false), "Done"),
    );
    this.toggle(false);
  }

  /** @param {Scene} scene */
  show({ table }) {
    const closed = !table.actions.length || table.actions.some(({ verb }) => verb === CONSENT);
    this.button.disabled = closed;
    this.toggle(this.on);
  }

  toggle(on = !this.on) {
    this.on = on && !this.button.disabled;
    this.button.ariaPressed = String(this.on);
    this.banner.hidden = !this.on;
    this.#context.map.element.classList.toggle("overruled", this.on);
    this.#drag?.abort();
    this.#lift(null);
  }

  /** Says whether there was anything to back out of. */
  backOut() {
    const dragging = !this.ghost.hidden;
    const busy = this.on || dragging;
    this.toggle(this.on && (dragging || this.#lifted !== null));
    return busy;
  }

  /**
   * @param {Hex} hex
   * @returns {Choice[]}
   */
  choicesAt(hex) {
    const lifted = this.#lifted;
    if (lifted) {
      const take = () => this.#move(lifted, hex);
      return [{ label: `Put ${lifted.name} here`, obvious: true, take }];
    }
    return this.#context.session.scene.stackAt(hex).flatMap((unit) => [
      { label: "Flip", unit, obvious: false, take: () => this.flip(unit) },
      { label: "Move", unit, obvious: false, take: () => this.#lift(unit) },
      { label: "Remove", unit, obvious: false, take: () => this.#move(unit, null) },
    ]);
  }

  /**
   * Follow a press on a counter, if it is one that overrules. Says whether it is.
   * @param {Unit} unit
   * @param {PointerEvent} press
   * @param {{clicked?: () => void, dragged?: () => void}} listener
   */
  grab(unit, press, { clicked, dragged }) {
    if (!(this.on || press.altKey) || this.button.disabled || this.#lifted) return false;
    const { map } = this.#context;
    this.#drag?.abort();
    const drag = new AbortController();
    const { signal } = drag;
    this.#drag = drag;
    signal.addEventListener("abort", () => {
      fill(this.ghost).hidden = true;
      map.outline(null);
    });
    const hexUnder = (/** @type {PointerEvent} */ event) =>
      document.elementFromPoint(event.clientX, event.clientY)?.closest(".map")
        ? map.hexUnder(event)
        : null;
    const moved = (/** @type {PointerEvent} */ event) => {
      const { clientX: x, clientY: y } = event;
      if (this.ghost.hidden && Math.hypot(x - press.clientX, y - press.clientY) < SLACK) return;
      dragged?.();
      const hex = hexUnder(event);
      fill(this.ghost, art(unit.art), el("b", {}, hex ?? "Remove")).hidden = false;
      styleOf(".ghost").translate = `${x}px ${y}px`;
      map.outline(hex);
    };
    const dropped = (/** @type {PointerEvent} */ event) => {
      const carried = !this.ghost.hidden;
      drag.abort();
      if (carried) this.#move(unit, hexUnder(event));
      else clicked?.();
    };
    addEventListener("pointermove", moved, { signal });
    addEventListener("pointerup", dropped, { signal });
    addEventListener("pointercancel", () => drag.abort(), { signal });
    return true;
  }

  /** @param {Unit} unit */
  flip(unit) {
    this.#confirm(unit, `flip ${unit.id}`, `Flip ${unit.name}?`);
  }

  /** @param {Unit | null} unit */
  #lift(unit) {
    this.#lifted = unit;
    this.#words.textContent = unit
      ? `Choose a hex for ${unit.name}.`
      : "Drag a counter to a hex or off the map. Click it to flip it.";
  }

  /**
   * @param {Unit} unit
   * @param {Hex | null} hex
   */
  #move(unit, hex) {
    const { scene } = this.#context.session;
    this.#lift(null);
    if (hex === unit.hex) return;
    const from = `${unit.name} from ${scene.hexName(unit.hex ?? "")}`;
    if (hex)
      this.#confirm(unit, `move ${unit.id} ${hex}`, `Move ${from} to ${scene.hexName(hex)}?`);
    else this.#confirm(unit, `remove ${unit.id}`, `Remove ${from}?`);
  }

  /**
   * @param {Unit} unit
   * @param {string} words
   * @param {string} question
   */
  #confirm(unit, words, question) {
    const { session, rulebook } = this.#context;
    const { table } = session.scene;
    const here = session.seats.people.length;
    const answer = el("div", { class: "objection", role: "alert" });
    const propose = async (/** @type {boolean} */ agreed) => {
      const on = this.on;
      const ruling = await session.interrupt(table.side, `override ${words}`);
      if (ruling?.legal === false) return void fill(answer, ...reasons(ruling, rulebook));
      const others = ruling && agreed ? here - 1 : 0;
      for (let asked = 0; asked < others; asked++) await session.play(CONSENT);
      // Where sides act at once, the screen would stay with the last to consent.
      if (others && table.to_act.length > 1) await session.sit(table.side);
      box.close();
      this.toggle(on);
    };
    const alone = session.seats.solitary ? "Overrule" : "Propose";
    const agree = button("primary", () => propose(true), here > 1 ? "All sides agree" : alone);
    const box = dialog(
      "override",
      "Overrule the umpire",
      el("div", "unit-row", art(unit.art), el("strong", {}, question)),
      el("small", {}, consentInWords(session)),
      answer,
      el("div", "buttons", here > 1 && button({}, () => propose(false), "Ask each side"), agree),
    );
    agree.focus();
  }
}
