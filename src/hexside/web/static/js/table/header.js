// The top of the table: the game and its tools, then whose turn it is and how far it has come.

import { button, el, fill } from "../dom.js";
import { listed } from "../lists.js";
import { showTrouble } from "../trouble.js";
import { openPlayers } from "./handover.js";
import { openLuck } from "./luck.js";
import { openMore } from "./more.js";
import { openOverride } from "./override.js";
import { CHANCE } from "./scene.js";

/** @import {Board, Track} from "../types.js" */
/** @import {Reference} from "./reference.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Context} from "./screen.js" */

export class Header {
  #context;
  #standing = el("section", { class: "standing", "aria-label": "Sequence of play" });
  #drawn = "";
  #undo;
  #override;
  #replay;
  #players;

  /**
   * @param {Context} context
   * @param {Board} board
   * @param {Reference} reference
   * @param {HTMLElement} hint
   */
  constructor(context, board, reference, hint) {
    const { session, rulebook } = context;
    this.#context = context;
    /** @type {(name: string, title: string, press: () => void) => HTMLButtonElement} */
    const tool = (name, title, press) => button({ title }, press, name);
    this.#undo = tool("Undo", "Take back your last action (Ctrl+Z)", () => session.undo());
    this.#override = tool("Overrule…", "Overrule the umpire", () => openOverride(context));
    this.#replay = tool("Replay", "Look back through the game", () =>
      session.lookAt(session.past ? null : Number.POSITIVE_INFINITY),
    );
    this.#players = tool("Players", "Hand a side to the computer, or take it back", () =>
      openPlayers(session),
    );
    const luck = () =>
      openLuck(session).catch((error) => showTrouble(error, () => session.refresh()));
    const bar = el(
      "div",
      "bar",
      el("a", { class: "button", href: "#", title: "The game is saved as you play" }, "‹ Games"),
      el("h1", {}, board.title, el("span", {}, board.scenario)),
      el(
        "nav",
        {},
        this.#undo,
        hint,
        this.#override,
        this.#players,
        tool("Charts", "The game's tables", () => reference.openCharts()),
        tool("Rules", "Search the rules in force", () => rulebook.browse()),
        this.#replay,
        tool("Luck", "Each side's dice so far", luck),
        tool("More", "Take back, resign, the record, the book", () => openMore(context)),
        tool("Side panel", "Show or hide the status and the log", () => reference.toggle()),
      ),
    );
    this.element = el("header", "top", bar, this.#standing);
  }

  /** @param {Scene} scene */
  show(scene) {
    const { past, guided, playable, mayInterrupt, seats } = this.#context.session;
    const { table, playback } = scene;
    this.#undo.disabled = !table.can_undo || guided;
    this.#override.disabled = !mayInterrupt;
    this.#players.disabled = Boolean(table.result || past || guided);
    this.#players.hidden = seats.apart;
    this.#replay.disabled = !playable;
    this.#replay.ariaPressed = String(Boolean(past));

    const { turn, turns } = table;
    const [side, who] = this.#who(scene);
    const sequence = playback ? watched(scene) : table.sequence;
    const source = JSON.stringify([turn, who, sequence]);
    if (source === this.#drawn) return;
    this.#drawn = source;
    const boxes = Array.from({ length: turns }, (_, index) =>
      el("i", { class: index + 1 < turn ? "past" : index + 1 === turn && "now" }),
    );
    fill(
      this.#standing,
      el("strong", { class: "due", "data-side": side }, who),
      el(
        "div",
        "turn",
        el("strong", {}, `Turn ${turn} of ${turns}`),
        el("span", { "aria-hidden": "true" }, ...boxes),
      ),
      ...(sequence ? this.#sequence(sequence) : []),
    );
    const now = this.#standing.querySelector("[aria-current]");
    requestAnimationFrame(() => now?.scrollIntoView({ block: "nearest", inline: "center" }));
  }

  /**
   * @param {Scene} scene
   * @returns {[string, string]} The side for its colour, and the words.
   */
  #who(scene) {
    const { past, seats } = this.#context.session;
    const { result, to_act, side } = scene.table;
    if (past) return ["", "Looking back"];
    if (scene.playback) return ["", "Orders play out"];
    if (scene.computer) {
      const { side } = scene.computer;
      return [side, `${scene.sideName(side)} (computer) to act`];
    }
    if (scene.awaited) {
      const { sides } = scene.awaited;
      const names = sides.map((each) => (each === CHANCE ? "the dice" : scene.sideName(each)));
      return sides[0] ? [sides[0], `Waiting for ${listed(names)}`] : [side, "Turn file due"];
    }
    if (result) return [result.winner ?? "", "Game over"];
    if (to_act.includes(CHANCE)) return ["", "Roll or draw"];
    return [side, `${scene.sideName(side)}${seats.apart ? ": your move" : " to act"}`];
  }

  /** @param {Track} track */
  #sequence({ label, boxes, at, cites }) {
    const steps = boxes.map((box, index) =>
      el("li", { class: index < at && "over", "aria-current": index === at && "step" }, box),
    );
    return [
      el("span", "whose", label, " ", this.#context.rulebook.mark(cites)),
      el("ol", { class: "sequence", "aria-label": label }, ...steps),
    ];
  }
}

/**
 * While a turn plays out, the box is that of the beat, if the sequence has one of its name.
 * @param {Scene} scene
 */
function watched({ table: { sequence }, playback }) {
  const phase = playback?.beats[playback.at]?.phase.toLowerCase();
  const at = sequence?.boxes.findIndex((box) => phase?.startsWith(box.toLowerCase())) ?? -1;
  return sequence && { ...sequence, at };
}
