// The table: it lays out the parts, and connects them to the session.

import { el, fill, styleOf } from "../dom.js";
import { MapView } from "../map/view.js";
import { remember, savedGame } from "../saved.js";
import { clearTrouble, showTrouble } from "../trouble.js";
import { choicesAt, idleAt, meantAt } from "./clicks.js";
import { Curtain } from "./curtain.js";
import { DecisionPanel } from "./decision.js";
import { Header } from "./header.js";
import { Menu } from "./menu.js";
import { PlaybackPanel } from "./playback.js";
import { Reference } from "./reference.js";
import { Refusal } from "./refusal.js";
import { Rulebook } from "./rulebook.js";
import { CHANCE } from "./scene.js";
import { Session } from "./session.js";

/** @import {Board, Hex, Ruling} from "../types.js" */
/** @import {Scene} from "./scene.js" */

/**
 * What the parts of the table share.
 * @typedef {{session: Session, rulebook: Rulebook, map: MapView}} Context
 */

/**
 * @param {HTMLElement} root
 * @param {string} id
 * @param {AbortSignal} signal Aborted when the screen is left.
 */
export async function tableScreen(root, id, signal) {
  const saved = savedGame(id);
  if (!saved) throw new Error("This browser holds no seat in that game.");
  const main = el("main", "table");
  /** @type {TableParts | undefined} */
  let parts;

  /** @type {Session} */
  const session = new Session(saved, {
    changed(scene) {
      if (signal.aborted) return;
      clearTrouble();
      parts ??= new TableParts(main, session, scene.board, signal);
      parts.show(scene);
      if (scene.playback) return;
      const { result, turn, turns } = scene.table;
      remember({ ...saved, progress: result ? "Finished" : `Turn ${turn} of ${turns}` });
    },
    ruled: (ruling) => parts?.refuse(ruling),
    busy: (busy) => main.setAttribute("aria-busy", String(busy)),
    failed: (error) => signal.aborted || showTrouble(error, () => session.refresh()),
  });

  document.title = `${saved.title} · Hexside`;
  fill(root, main);
  // The game may have moved on in another tab.
  document.addEventListener("visibilitychange", () => document.hidden || session.refresh(), {
    signal,
  });
  await session.refresh();
}

class TableParts {
  #session;
  #menu;
  #refusal;
  #parts;

  /**
   * @param {HTMLElement} main
   * @param {Session} session
   * @param {Board} board
   * @param {AbortSignal} signal
   */
  constructor(main, session, board, signal) {
    for (const [side, { colour }] of Object.entries(board.sides)) {
      styleOf(`[data-side="${CSS.escape(side)}"]`).setProperty("--side", colour);
    }
    const map = new MapView(board.map, {
      clicked: (hex, event) => this.#clicked(hex, event),
      moved: () => this.#menu.close(),
    });
    const context = { session, rulebook: new Rulebook(board), map };
    const reference = new Reference(context);
    const header = new Header(context, board, reference);
    const decision = new DecisionPanel(context, reference);
    const playback = new PlaybackPanel(context, signal);
    const curtain = new Curtain(session);
    this.#session = session;
    this.#menu = new Menu(session, signal);
    this.#refusal = new Refusal(context.rulebook);
    // The map comes last: it frames the action in whatever room the others leave.
    this.#parts = [header, decision, playback, reference, curtain, map];
    map.element.firstElementChild?.after(this.#refusal.element);
    fill(
      main,
      header.element,
      decision.element,
      playback.element,
      map.element,
      reference.element,
      this.#menu.element,
      curtain.element,
    );
    addEventListener("keydown", (event) => this.#pressed(event, map), { signal });
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#menu.close();
    this.#refusal.close();
    if (scene.curtain) for (const open of document.querySelectorAll("dialog")) open.close();
    for (const part of this.#parts) part.show(scene);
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
