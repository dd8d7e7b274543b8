// The card that tells a returning player what has happened since they last looked.

import { button, el, fill } from "../dom.js";
import { isPaperwork, isPostal, stopsIn } from "../table/lines.js";
import { noteLine } from "../table/widgets.js";

/** @import {Rulebook} from "../table/rulebook.js" */
/** @import {Scene} from "../table/scene.js" */
/** @import {Context} from "../table/screen.js" */
/** @import {Line} from "../types.js" */
/** @import {Room} from "./room.js" */

const MOST_TOLD = 150;

/**
 * @param {Line} line
 * @param {Rulebook} rulebook
 */
export function toldLine({ side, standing, notes, events }, rulebook) {
  return el(
    "div",
    { class: "told", "data-side": side },
    standing && el("b", "by-order", "By standing order"),
    ...[...notes, ...events].map((note) => noteLine(note, rulebook)),
  );
}

export class Tidings {
  #context;
  #room;
  #title;
  /** @type {number | null} The first line that is news. */
  #from = null;
  /** The first line that came while the player was looking, and so is no news. */
  #until = 0;
  /** The player has not been looking, so what comes next is news. */
  #away = true;
  /** How long the log was when news was last expected. */
  #expecting = -1;
  #drawn = "";

  /**
   * @param {Context} context
   * @param {Room} room
   * @param {(lines: Line[]) => string} title
   */
  constructor(context, room, title) {
    this.#context = context;
    this.#room = room;
    this.#title = title;
    this.element = el("section", { class: "tidings", "aria-label": "What happened", hidden: true });
    // A spectator who has only just come has missed nothing.
    if (!room.about.you && !room.marks.seen) this.#away = false;
  }

  /** Take the next lines that come for news. */
  expect() {
    this.#away = true;
    this.#expecting = this.#context.session.place.log.length;
  }

  /** @param {Scene} scene */
  show(scene) {
    const { session } = this.#context;
    const { log, side } = session.place;
    if (this.#away) {
      this.#from ??= this.#room.marks.seen;
      this.#until = log.length;
    }
    this.#away = document.hidden || log.length === this.#expecting;
    if (!document.hidden) this.#room.mark("seen", log.length);
    const byHand = (/** @type {Line} */ line) =>
      line.side === side && !line.standing && (!isPostal(line) || line.action === "mail-file");
    const acted = session.seats.isOwn(side) ? log.findLastIndex(byHand) + 1 : 0;
    const from = Math.max(this.#from ?? log.length, acted);
    const isNews = (/** @type {Line} */ { number, side }) =>
      side && number >= from && number < this.#until;
    const lines = this.#from === null ? [] : stopsIn(log).filter(isNews);
    if (!lines.some((line) => line.side !== side || line.standing)) this.#from = null;
    this.element.hidden = this.#from === null || Boolean(session.past || scene.playback);
    const source = this.element.hidden
      ? ""
      : `${from} ${this.#until} ${lines.length} ${scene.replay}`;
    if (source === this.#drawn) return;
    this.#drawn = source;
    fill(this.element, ...(source ? this.#card(scene, lines) : []));
  }

  /**
   * @param {Scene} scene
   * @param {Line[]} lines
   */
  #card(scene, lines) {
    const { session, rulebook } = this.#context;
    /** @type {(then?: () => unknown) => () => void} */
    const closing = (then) => () => {
      this.#from = null;
      this.show(session.scene);
      then?.();
    };
    const first = lines.find((line) => !isPaperwork(line));
    const step = () => session.lookAt(first?.number ?? 0);
    const watches = scene.replay !== null && lines.some(({ reveals }) => reveals);
    const messages = lines.flatMap(({ side, notes }) =>
      notes.flatMap(({ facts: { message } }) =>
        message ? [el("blockquote", {}, el("b", {}, `${scene.sideName(side)}: `), message)] : [],
      ),
    );
    // A turn that is there to be watched is not given away in words.
    const told = lines.filter((line) => line.action !== "mail-file" && !(watches && line.reveals));
    const left = told.length - MOST_TOLD;
    const dismiss = button({ class: "quiet close", "aria-label": "Dismiss" }, closing(), "×");
    const watch = closing(() => session.watch(0));
    const way = watches
      ? button("primary", watch, `Watch turn ${scene.replay} play out`)
      : first && button("primary", closing(step), "Step through it on the map");
    return [
      el("header", {}, el("h2", {}, this.#title(lines)), dismiss),
      el(
        "div",
        { class: "card-body", tabindex: 0 },
        ...messages,
        ...told.slice(0, MOST_TOLD).map((line) => toldLine(line, rulebook)),
        watches && el("p", {}, `The orders of turn ${scene.replay} have been carried out.`),
        left > 0 && el("p", "empty", `The log has ${left} more.`),
      ),
      way && el("footer", {}, way),
    ];
  }
}
