// The desk's state: the draft, the tool in hand, and what the server last made of them.

import { answerTo, groundOf, positionOf } from "./api.js";
import { Draft, workOn } from "./draft.js";
import { remove, toggled } from "./edits.js";

/** @import {Book} from "./api.js" */
/** @import {Answer, Case, Desk, Ground, Piece, Position, Tool, Tray, Work} from "./types.js" */

export class Bench {
  /** @type {Tool} */
  tool = { kind: "point" };
  /** The counter whose values are shown. */
  held = "";
  /** @type {Ground | undefined} */
  ground;
  /** @type {Position | undefined} The last that could be laid out. */
  position;
  /** @type {Answer | undefined} */
  answer;
  /** Why the position cannot be laid out, or the question cannot be put. */
  problem = "";
  /** @type {Tray} */
  tray = {};
  busy = false;
  /** Goes up when the map is to be framed afresh. */
  openings = 0;
  changed = () => {};
  /** What each route was last asked with success, so that it is not asked again. */
  #sent = { ground: "", position: "", answer: "" };
  #opened = true;

  /**
   * @param {Desk} desk
   * @param {Book} book
   */
  constructor(desk, book) {
    this.desk = desk;
    this.book = book;
    this.draft = new Draft(desk.id, this.#workOn({ game: desk.id }));
    if (!this.question) this.work.question = this.#workOn(this.work.case).question;
  }

  get work() {
    return this.draft.work;
  }

  get question() {
    return this.desk.questions.find(({ id }) => id === this.work.question);
  }

  /** Whether the question has all that it needs. */
  get isPut() {
    const { question, work } = this;
    if (!question) return Boolean(work.case.steps?.length);
    return work.units.length > 0 && (!question.hex || work.hex !== "");
  }

  /**
   * The counters where the draft has them, so that a drag shows at once. One that the server
   * could not lay out has no art, and can still be picked up and mended.
   * @returns {Piece[]}
   */
  get pieces() {
    const stated = this.work.case.units ?? {};
    const own = this.position?.stated.scenario_units ?? [];
    const drawn = new Map(this.position?.units.map((unit) => [unit.id, unit]));
    const current = this.#sent.position === JSON.stringify(this.work.case);
    return [...new Set([...drawn.keys(), ...Object.keys(stated)])].flatMap((id) => {
      const [unit, fields] = [drawn.get(id), stated[id]];
      if (current ? !unit : fields ? fields.eliminated : !own.includes(id)) return [];
      const hex = [current ? "" : String(fields?.hex), unit?.hex].find(
        (each) => each && this.ground?.hexes[each],
      );
      const side = unit?.side ?? fields?.side ?? "";
      return hex ? [{ id, hex, side, name: unit?.name ?? id, art: unit?.art }] : [];
    });
  }

  /** @param {string} side */
  sideName(side) {
    return this.desk.side_styles[side]?.name ?? side;
  }

  /**
   * @param {(work: Work) => void} change
   * @param {string} [field] The field being typed in.
   */
  edit(change, field) {
    this.draft.edit(change, field);
    this.refresh();
  }

  /** @param {Case} stated */
  open(stated) {
    this.tool = { kind: "point" };
    this.held = "";
    this.#opened = true;
    this.answer = undefined;
    this.#sent.answer = "";
    this.edit((work) => Object.assign(work, this.#workOn(stated)));
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    const { scenario } = this.work.case;
    this.draft[way]();
    this.#opened ||= scenario !== this.work.case.scenario;
    this.refresh();
  }

  /** @param {Tool} tool */
  take(tool) {
    this.tool = tool;
    this.changed();
  }

  /**
   * Add a unit to those asked about, or take it out. They are all of one side.
   * @param {Piece} piece
   */
  choose({ id, side }) {
    const friends = this.pieces.filter((each) => each.side === side).map((each) => each.id);
    this.edit((work) => {
      const kept = work.units.filter((each) =>
        (this.question?.many ? friends : [id]).includes(each),
      );
      work.units = toggled(kept, id);
      work.dice = [];
    });
  }

  /** @param {string} id */
  discard(id) {
    this.held = "";
    this.edit((work) => remove(work, id, !!this.position?.stated.scenario_units.includes(id)));
  }

  /** The position with the question as its steps, or alone if the question cannot be put. */
  async asCase() {
    const { work } = this;
    const answer = work.question && this.isPut && (await answerTo(work).catch(() => null));
    if (!answer) return work.case;
    // The clauses that an opened case showed say nothing of a new question.
    const steps = answer.case.steps?.slice(0, work.dice.length ? undefined : 1);
    return { ...answer.case, clauses: [], steps };
  }

  /** One round of requests runs at a time, and another follows if the draft has moved on. */
  async refresh() {
    if (this.busy) return this.changed();
    this.busy = true;
    this.changed();
    /** @type {Work | undefined} */
    let work;
    while (work !== this.work) {
      work = this.work;
      try {
        await this.#consult(work);
        this.problem = "";
      } catch (error) {
        this.problem = error instanceof Error ? error.message : String(error);
        this.answer = undefined;
        this.#sent.answer = "";
      }
    }
    this.busy = false;
    this.changed();
  }

  /** @param {Work} work */
  async #consult(work) {
    const { game, scenario, terrain, off, readings } = work.case;
    const bare = { game, scenario, terrain, off, readings };
    try {
      await this.#fetch("ground", bare, async () => {
        this.ground = await groundOf(bare);
      });
      await this.#fetch("position", work.case, async () => {
        this.position = await positionOf(work.case);
      });
    } finally {
      if (this.#opened && work === this.work)
        [this.#opened, this.openings] = [false, this.openings + 1];
    }
    this.changed();
    if (work !== this.work) return;
    await this.#fetch("answer", work, async () => {
      this.answer = this.isPut ? await answerTo(work) : undefined;
    });
  }

  /** @type {(what: "ground" | "position" | "answer", body: object, get: () => Promise<void>) => Promise<void>} */
  async #fetch(what, body, get) {
    const key = JSON.stringify(body);
    if (this.#sent[what] !== key) await get();
    this.#sent[what] = key;
  }

  /** @param {Case} stated */
  #workOn(stated) {
    return workOn(stated, this.desk.questions[0]?.id ?? "");
  }
}
