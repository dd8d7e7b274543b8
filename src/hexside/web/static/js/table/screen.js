// The table: it lays out the parts, and connects them to the session.

import { colourSides, el, fill } from "../dom.js";
import { savedGame } from "../saved.js";
import { clearTrouble, showTrouble } from "../trouble.js";
import { Course } from "./course.js";
import { Curtain } from "./curtain.js";
import { DecisionPanel } from "./decision.js";
import { Guide } from "./guide.js";
import { Header } from "./header.js";
import { Hint } from "./hint.js";
import { Input } from "./input.js";
import { amend } from "./kept.js";
import { OpponentPanel } from "./opponent.js";
import { PlaybackPanel } from "./playback.js";
import { Reference } from "./reference.js";
import { Replay } from "./replay.js";
import { Rulebook } from "./rulebook.js";
import { Seats } from "./seats.js";
import { Session } from "./session.js";

/** @import {MapView} from "../map/view.js" */
/** @import {Board, Ruling} from "../types.js" */
/** @import {Scene} from "./scene.js" */

/**
 * What the parts of the table share.
 * @typedef {{session: Session, rulebook: Rulebook, map: MapView}} Context
 */

/**
 * What a game by link or by mail brings to the table.
 * @typedef {object} Apart
 * @property {Seats} seats
 * @property {(context: Context) => Extras} extras
 *
 * @typedef {object} Extras
 * @property {HTMLElement} band It goes under the header.
 * @property {HTMLElement} panel It takes the decision's place while others are to act.
 * @property {(scene: Scene) => void} show
 */

/**
 * @param {HTMLElement} root
 * @param {string} id
 * @param {AbortSignal} signal Aborted when the screen is left.
 * @param {Apart} [apart]
 */
export async function tableScreen(root, id, signal, apart) {
  const saved = seatsIn(id);
  const main = el("main", "table");
  /** @type {TableParts | undefined} */
  let parts;

  /** @type {Session} */
  const session = new Session(
    saved,
    apart?.seats ?? new Seats(saved),
    saved.guided ? new Course(id) : null,
    {
      changed(scene) {
        if (signal.aborted) return;
        clearTrouble();
        parts ??= new TableParts(main, session, scene.board, signal, apart);
        parts.show(scene);
        const { result, turn, turns } = session.place.table ?? scene.table;
        amend(id, { progress: result ? "Finished" : `Turn ${turn} of ${turns}` });
      },
      ruled: (ruling) => parts?.refuse(ruling),
      strayed: () => parts?.guide?.strayed(),
      busy: (busy) => main.setAttribute("aria-busy", String(busy)),
      failed: (error) => signal.aborted || showTrouble(error, () => session.refresh()),
    },
  );

  document.title = `${saved.title} · Hexside`;
  fill(root, main);
  // The game may have moved on in another tab.
  const returned = () => document.hidden || saved.apart === "link" || session.refresh();
  document.addEventListener("visibilitychange", returned, { signal });
  await session.refresh();
}

/** @param {string} id */
export function seatsIn(id) {
  const saved = savedGame(id);
  if (saved) return saved;
  throw new Error("This browser holds no seat in that game. If you have a link to it, open that.");
}

class TableParts {
  #session;
  #input;
  #replay;
  #opponent;
  #parts;

  /**
   * @param {HTMLElement} main
   * @param {Session} session
   * @param {Board} board
   * @param {AbortSignal} signal
   * @param {Apart} [apart]
   */
  constructor(main, session, board, signal, apart) {
    colourSides(board.sides);
    const rulebook = new Rulebook(board);
    const input = new Input(session, rulebook, board, signal);
    const context = { session, rulebook, map: input.map };
    const reference = new Reference(context);
    const hint = new Hint(context);
    const header = new Header(context, board, reference, hint.button);
    const decision = new DecisionPanel(context, reference);
    const playback = new PlaybackPanel(context, signal);
    this.#opponent = new OpponentPanel(context, signal);
    decision.element.lastElementChild?.before(hint.element);
    const curtain = new Curtain(session);
    const replay = new Replay(context, signal);
    this.guide = session.course && new Guide(context, session.course, signal);
    const extras = apart?.extras(context);
    header.element.append(extras?.band ?? "", replay.band, this.guide?.element ?? "");
    this.#session = session;
    this.#input = input;
    this.#replay = replay;
    this.#parts = [header, hint, decision, playback, this.#opponent, reference, curtain, extras];
    fill(
      main,
      header.element,
      decision.element,
      playback.element,
      this.#opponent.element,
      extras?.panel,
      replay.element,
      input.map.element,
      reference.element,
      ...input.floating,
      curtain.element,
    );
  }

  /** @param {Scene} scene */
  show(scene) {
    if (scene.curtain) for (const open of document.querySelectorAll("dialog")) open.close();
    const past = Boolean(this.#session.past);
    this.#replay.band.hidden = this.#replay.element.hidden = !past;
    this.guide?.show(scene);
    for (const part of this.#parts) part?.show(scene);
    // The map comes after them: it frames the action in whatever room they leave.
    this.#input.show(scene);
    // These point at what the others have drawn.
    this.#replay.show(scene);
    this.#opponent.point(scene);
    this.guide?.point(scene);
  }

  /** @param {Ruling} ruling */
  refuse(ruling) {
    this.#input.refuse(ruling);
  }
}
