// The map, and what the pointer and the keys mean on it.

import { el } from "../dom.js";
import { MapView } from "../map/view.js";
import { showTrouble } from "../trouble.js";
import { choicesAt, plainChoice, targetsAt } from "./clicks.js";
import { nextHex, nextUnit, openHelp } from "./keys.js";
import { Menu } from "./menu.js";
import { Overlays, toolButton } from "./overlays.js";
import { Overrule } from "./overrule.js";
import { errands } from "./party.js";
import { Refusal } from "./refusal.js";
import { CHANCE } from "./scene.js";
import { FIRE, whyNot } from "./why.js";

/** @import {Board, Hex, Ruling, Unit} from "../types.js" */
/** @import {Choice} from "./clicks.js" */
/** @import {Rulebook} from "./rulebook.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Session} from "./session.js" */

/** How long the mouse rests on a stack before it fans out, and strays before it folds. */
const DWELL_MS = 400;
const GRACE_MS = 150;

export class Input {
  #session;
  #menu;
  #refusal;
  #overlays;
  #overrule;
  #timer = 0;
  /** @type {Hex | null} */
  #pointed = null;

  /**
   * @param {Session} session
   * @param {Rulebook} rulebook
   * @param {Board} board
   * @param {AbortSignal} signal
   */
  constructor(session, rulebook, board, signal) {
    const map = new MapView(board.map, {
      clicked: (hex, event) => this.#clicked(hex, event),
      moved: () => this.#fold(),
      pointed: (hex, event) => this.#point(hex, event),
      opened: (hex) => this.#fan(hex),
      grabbed: (hex, event) => this.#grabbed(hex, event),
      meaning: (hex) => this.#meaning(hex),
    });
    const context = { session, rulebook, map };
    this.map = map;
    this.#session = session;
    this.#refusal = new Refusal(rulebook);
    this.#overlays = new Overlays(context, board);
    this.#overrule = new Overrule(context);
    const menu = new Menu(
      session,
      {
        pointed: (unit) => this.#follow(unit),
        pressed: (unit, event) => this.#overrule.grab(unit, event, { dragged: () => this.#fold() }),
      },
      signal,
    );
    this.#menu = menu;
    menu.element.addEventListener("pointerenter", () => clearTimeout(this.#timer));
    menu.element.addEventListener("pointerleave", () => this.#point(null));
    /** What floats over the whole table. */
    this.floating = [menu.element, this.#overrule.ghost];

    const tools = el(
      "div",
      { class: "tools", role: "group", "aria-label": "Map tools" },
      ...this.#overlays.switches.map(({ element }) => element),
      this.#overrule.button,
      toolButton("Keys", "?", () => this.#help()),
    );
    map.element.firstElementChild?.after(
      el("div", "map-top", tools, this.#overrule.banner, this.#overlays.legend),
      this.#refusal.element,
    );
    addEventListener("keydown", (event) => this.#pressed(event), { signal });
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
    for (const type of ["began", "ended"]) {
      const note = () => map.element.setAttribute("aria-busy", String(type === "began"));
      errands.addEventListener(type, note, { signal });
    }
    const halted = (/** @type {Event} */ event) =>
      event instanceof CustomEvent && this.#refusal.open(event.detail, "Stopped. ");
    errands.addEventListener("halted", halted, { signal });
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#fold();
    this.#refusal.close();
    this.#overrule.show(scene);
    this.map.show(scene);
    this.#overlays.show(scene);
    this.#follow(null);
  }

  /** @param {Ruling} ruling */
  refuse(ruling) {
    this.#refusal.open(ruling);
  }

  /** @param {Hex} hex */
  #choicesAt(hex) {
    return this.#overrule.on ? this.#overrule.choicesAt(hex) : choicesAt(this.#session.scene, hex);
  }

  /**
   * What a click or Enter does: one thing at once, a fan, or else a question.
   * @param {Hex} hex
   * @param {string} unit The one that the keyboard is on, or "".
   * @returns {Choice}
   */
  #plan(hex, unit) {
    const { scene } = this.#session;
    const choices = this.#choicesAt(hex);
    const own = choices.find((each) => each.obvious && each.unit?.id === unit);
    const plain = own ?? plainChoice(scene, hex, choices);
    // A lesson may want one unit of a stack, so the learner always sees the fan.
    if (plain && !(plain.whole && this.#session.guided)) return plain;
    if (choices.length) return { label: "Choose", obvious: true, take: () => this.#choose(hex) };
    if (this.#overrule.on) return { label: "", obvious: true, take: () => {} };
    const take = () => {
      if (scene.stackAt(hex).length > 1) this.#fan(hex, !this.map.cursor.shown);
      this.#whyNot(hex);
    };
    return { label: "Ask why not", obvious: true, take };
  }

  /**
   * Open the fan. If it offers a way into the enemy's hex but no fire, say why there is none.
   * @param {Hex} hex
   */
  async #choose(hex) {
    this.#fan(hex);
    const { scene, place } = this.#session;
    const targets = this.#overrule.on ? [] : targetsAt(scene, hex);
    if (!targets[0] || targets.some(({ id }) => scene.ready.has(id))) return;
    const ruling = await place.api.check(`${FIRE} ${targets[0].id}`).catch(showTrouble);
    if (ruling && this.#menu.hex === hex) this.#refusal.open(ruling, "It cannot fire there. ");
  }

  /** @param {Hex} hex */
  #meaning(hex) {
    const { label, unit } = this.#plan(hex, this.map.cursor.unit);
    return unit ? `${label} ${unit.name}` : label;
  }

  /**
   * @param {Hex | null} hex
   * @param {MouseEvent} event
   */
  #clicked(hex, event) {
    if (this.map.element.ariaBusy === "true") return;
    this.#refusal.close();
    // A click away from a fan that the player opened only closes it.
    if (this.#fold() || !hex) return;
    this.#plan(hex, event.type === "enter" ? this.map.cursor.unit : "").take(this.#session);
  }

  /**
   * @param {Hex} hex
   * @param {PointerEvent} event
   */
  #grabbed(hex, event) {
    clearTimeout(this.#timer);
    const [top, under] = this.#session.scene.stackAt(hex);
    if (!top) return false;
    const clicked = () => (under && this.#overrule.on ? this.#fan(hex) : this.#overrule.flip(top));
    return this.#overrule.grab(top, event, { clicked, dragged: () => this.#fold() });
  }

  /**
   * @param {Hex} hex
   * @param {Unit} [unit]
   */
  #whyNot(hex, unit) {
    whyNot(this.#session, (ruling) => this.refuse(ruling), hex, unit);
  }

  /**
   * @param {Hex} hex
   * @param {boolean} [passing]
   */
  #fan(hex, passing) {
    clearTimeout(this.#timer);
    const { scene } = this.#session;
    const choices = this.#choicesAt(hex);
    const idle = scene
      .stackAt(hex)
      .filter((unit) => !choices.some((choice) => choice.unit === unit))
      .map((unit) => {
        const label = scene.table.actions.length ? "Why not?" : "";
        return { label, unit, obvious: false, take: () => this.#whyNot(hex, unit) };
      });
    if (!choices.length && !idle.length) return;
    this.#menu.open(hex, [...choices, ...idle], this.map.onScreen(hex), passing);
  }

  #fold() {
    clearTimeout(this.#timer);
    return this.#menu.close();
  }

  /**
   * @param {Hex | null} hex
   * @param {MouseEvent} [mouse]
   */
  #point(hex, mouse) {
    const [menu, { scene }] = [this.#menu, this.#session];
    this.#pointed = hex;
    if (!menu.hex) this.#follow(null);
    clearTimeout(this.#timer);
    if (menu.hex && (!menu.passing || menu.hex === hex)) return;
    // A fan must not spring up over the hexes that the player is choosing among.
    const stack = mouse && hex && scene.stackAt(hex).length > 1 && !mouse.buttons;
    const fans = stack && !scene.destinations.some((action) => action.hex === hex);
    if (fans) this.#timer = setTimeout(() => this.#fan(hex, true), DWELL_MS);
    else if (menu.hex) this.#timer = setTimeout(() => this.#fold(), GRACE_MS);
  }

  /** @param {Unit | null} unit One in the fan. By default, one in the hex pointed at. */
  #follow(unit) {
    const stack = this.#session.scene.stackAt(this.#pointed ?? "");
    const meant = unit ?? stack.find(({ id }) => id === this.map.cursor.unit) ?? stack[0];
    this.#overlays.follow(meant?.id ?? "");
  }

  #help() {
    openHelp(this.#session.scene, this.#overlays.switches);
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    const { key, repeat, target } = event;
    const typing =
      target instanceof Element && target.matches("input:not([type=checkbox]), select");
    if (typing || document.querySelector("dialog[open], .talk:focus-within")) return;
    const command = event.ctrlKey || event.metaKey;
    if (command && key === "z" && !repeat) this.#session.undo();
    if (command || event.altKey || this.map.press(event)) return;
    const { scene } = this.#session;
    if (scene.curtain) return;
    const way = event.shiftKey ? -1 : 1;
    const decision = (/** @type {string} */ part) =>
      /** @type {HTMLElement | null} */ (document.querySelector(`.decision ${part}`));
    /** @type {Record<string, () => unknown>} */
    const keys = {
      ...Object.fromEntries(this.#overlays.switches.map(({ key, toggle }) => [key, toggle])),
      escape: () => this.#backOut(),
      m: () => this.map.visit(),
      n: () => nextUnit(scene, this.map, way),
      h: () => nextHex(scene, this.map, way),
      d: () => (decision(".primary") ?? decision("[data-action]"))?.focus(),
      e: () => decision("[data-ends]")?.click(),
      o: () => this.#overrule.toggle(),
      "?": () => this.#help(),
    };
    const rolling = scene.table.to_act.includes(CHANCE);
    const typed = rolling && scene.plain.find(({ words }) => words.join() === key);
    const name = key.toLowerCase();
    if (repeat && name !== "n" && name !== "h") return;
    if (typed) this.#session.play(typed.text);
    else if (keys[name]) {
      event.preventDefault();
      if ("mnhdeo".includes(name)) this.#fold();
      keys[name]();
    }
  }

  #backOut() {
    const { byHex, picked, prompt } = this.#session.scene;
    if (this.#fold() || this.#refusal.close() || this.#overrule.backOut()) return;
    if (picked && byHex.length) this.#session.pick(null);
    else if (prompt.cancel) this.#session.play(prompt.cancel);
  }
}
