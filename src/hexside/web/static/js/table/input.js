// The map, and what the pointer and the keys mean on it.

import { MapView } from "../map/view.js";
import { choicesAt, idleAt, meantAt } from "./clicks.js";
import { Menu } from "./menu.js";
import { Refusal } from "./refusal.js";
import { CHANCE } from "./scene.js";

/** @import {Board, Hex, Ruling} from "../types.js" */
/** @import {Rulebook} from "./rulebook.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Session} from "./session.js" */

export class Input {
  #session;
  #menu;
  #refusal;

  /**
   * @param {Session} session
   * @param {Rulebook} rulebook
   * @param {Board} board
   * @param {AbortSignal} signal
   */
  constructor(session, rulebook, board, signal) {
    this.map = new MapView(board.map, {
      clicked: (hex, event) => this.#clicked(hex, event),
      moved: () => this.#menu.close(),
    });
    this.#session = session;
    this.#menu = new Menu(session, signal);
    this.#refusal = new Refusal(rulebook);
    /** What floats over the whole table. */
    this.floating = [this.#menu.element];
    this.map.element.firstElementChild?.after(this.#refusal.element);
    addEventListener("keydown", (event) => this.#pressed(event, this.map), { signal });
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#menu.close();
    this.#refusal.close();
    this.map.show(scene);
  }

  /** @param {Ruling} ruling */
  refuse(ruling) {
    this.#refusal.open(ruling);
  }

  /**
   * @param {Hex | null} hex
   * @param {MouseEvent} event
   */
  #clicked(hex, event) {
    this.#refusal.close();
    // A click away from an open menu only closes it.
    if (this.#menu.close() || !hex) return;
    const { scene } = this.#session;
    const choices = choicesAt(scene, hex);
    const meant = meantAt(scene, hex);
    if (choices.length === 1 && choices[0]?.obvious) choices[0].take(this.#session);
    else if (choices.length) this.#menu.open([...choices, ...idleAt(scene, hex)], event);
    else if (meant) this.#session.ask(meant);
  }

  /**
   * @param {KeyboardEvent} event
   * @param {MapView} map
   */
  #pressed(event, map) {
    if (document.querySelector("dialog[open]")) return;
    const { key, repeat } = event;
    const command = event.ctrlKey || event.metaKey;
    if (!command && !event.altKey && map.press(event)) return;
    if (repeat) return;
    const { plain, table } = this.#session.scene;
    const typed = table.to_act.includes(CHANCE) && plain.find(({ words }) => words.join() === key);
    if (key === "Escape") this.#backOut();
    else if (key === "z" && command) this.#session.undo();
    else if (typed && !command && !event.altKey) this.#session.play(typed.text);
  }

  #backOut() {
    const { byHex, picked, prompt } = this.#session.scene;
    if (this.#menu.close() || this.#refusal.close()) return;
    if (picked && byHex.length) this.#session.pick(null);
    else if (prompt.cancel) this.#session.play(prompt.cancel);
  }
}
