// The map on which a scenario is set up, with the counter in hand or the field that is picking.

import { part } from "../../desk/controls.js";
import { button, el, fill, svg } from "../../dom.js";
import { faceOf, looksOf } from "../counters/face.js";
import { at, listOf } from "../forms/values.js";
import { Board } from "../map/board.js";
import { surveyOf } from "../map/survey.js";
import { drawArea, drawMarks, drawStack, marksOf, stacksOf } from "./layers.js";

/** @import {Picking} from "../forms/types.js" */
/** @import {Shop} from "../shop.js" */
/** @import {Card} from "./card.js" */
/** @import {Mark} from "./layers.js" */
/** @import {Roster, Unit} from "./listed.js" */

const SLACK = 6;

export class Field {
  /** The key of the unit in hand. */
  held = "";
  /** @type {Picking | null} */
  picking = null;
  /** @type {Unit[]} */
  units = [];
  /** The unit to take in hand once this one has been placed. @type {(unit: Unit) => string} */
  next = () => "";
  board;
  #shop;
  #card;
  #roster;
  #changed;
  #hint;
  #layers = { grid: svg("g"), area: svg("g"), marks: svg("g"), stacks: svg("g"), lifted: svg("g") };
  #drawn = { grid: "", area: "", marks: "" };
  /** @type {Map<string, SVGElement>} By all that a stack shows. */
  #stacks = new Map();
  /** @type {Mark[]} */
  #marks = [];
  /** @type {{unit: Unit, from: PointerEvent} | null} */
  #lifted = null;

  /**
   * @param {Shop} shop
   * @param {Card} card
   * @param {Roster} roster
   * @param {() => void} changed
   */
  constructor(shop, card, roster, changed) {
    this.#shop = shop;
    this.#card = card;
    this.#roster = roster;
    this.#changed = changed;
    this.board = new Board(shop, {
      clicked: (hex) => this.#click(hex),
      grabbed: (hex, from) => this.#grab(hex, from),
      dragged: (hex, event) => this.#drag(hex, event),
      released: (hex) => this.#release(hex),
      pressed: (hex, { key }) => ["Delete", "Backspace"].includes(key) && this.#discard(hex),
      describe: (hex) => this.#describe(hex),
      ready: () => {
        [this.#stacks, this.#drawn] = [new Map(), { grid: "", area: "", marks: "" }];
        this.#draw();
      },
    });
    this.board.layer.append(...Object.values(this.#layers));
    this.board.element.addEventListener("dragover", (event) => event.preventDefault());
    this.board.element.addEventListener("drop", (event) => {
      event.preventDefault();
      const [hex, { unit }] = [this.board.hexAt(event), this];
      this.held = "";
      if (hex && unit) roster.move(unit, hex);
      changed();
    });
    this.#hint = part(
      el("div", "desk-hint"),
      () => [this.#advice, this.held],
      () => [
        el("span", { role: "status" }, this.#advice),
        (this.unit || this.picking) && button("small", () => this.hold(""), "Done"),
      ],
    );
    this.element = el("div", "desk-map", this.#hint.element, this.board.element);
  }

  get unit() {
    return this.units.find(({ key }) => key === this.held);
  }

  /** @param {string} key */
  hold(key) {
    [this.held, this.picking] = [key, null];
    this.#changed();
  }

  /** @param {Picking} picking */
  pick(picking) {
    [this.held, this.picking] = ["", picking.id === this.picking?.id ? null : picking];
    this.#changed();
    if (this.picking) this.board.focus();
  }

  sync() {
    this.units = this.#card.file ? this.#roster.units() : [];
    this.#marks = marksOf(this.#shop, this.#card.slot);
    this.#hint.sync();
    this.board.sync();
    this.#draw();
  }

  /** Put the counter in hand in a hex, and take up the next. @param {string} hex */
  place(hex) {
    const { unit } = this;
    if (!unit) return;
    this.held = unit.hex ? "" : this.next(unit);
    this.#roster.move(unit, hex);
    this.#changed();
  }

  get #advice() {
    if (!this.#card.file) return "Start a scenario, and then place its counters here.";
    if (this.picking)
      return `${this.picking.label}: click a hex to add it, and again to take it off.`;
    if (this.unit) return `Click a hex for ${this.unit.piece.name}.`;
    return "Choose a counter and click a hex, or drag it there.";
  }

  /** @param {string} hex */
  #pile(hex) {
    return this.units.filter((unit) => this.board.geometry?.known(unit.hex) === hex);
  }

  /** Clicks on a stack go down through it. @param {string} hex */
  #click(hex) {
    if (this.picking) return this.picking.toggle(hex);
    const pile = this.#pile(hex).reverse();
    const level = pile.findIndex(({ key }) => key === this.held);
    if (this.unit && level < 0) return this.place(hex);
    return this.hold(pile[level + 1]?.key ?? "");
  }

  /** @type {(hex: string, from: PointerEvent) => boolean} */
  #grab(hex, from) {
    const pile = this.#pile(hex);
    const unit = this.unit ? pile.find(({ key }) => key === this.held) : pile.at(-1);
    this.#lifted = unit && !this.picking ? { unit, from } : null;
    return Boolean(this.#lifted);
  }

  /** @type {(hex: string | null, event: PointerEvent) => void} */
  #drag(hex, event) {
    if (!this.#lifted) return;
    const [{ unit, from }, { lifted }] = [this.#lifted, this.#layers];
    const far = Math.hypot(event.clientX - from.clientX, event.clientY - from.clientY) > SLACK;
    if (far && !lifted.firstChild) fill(lifted, faceOf(this.#shop, unit.piece));
    lifted.setAttribute("transform", `translate(${this.board.toSheet(event).join(" ")})`);
    this.board.point(hex);
  }

  /** @param {string | null} hex */
  #release(hex) {
    const unit = this.#lifted?.unit;
    this.#lifted = null;
    fill(this.#layers.lifted);
    if (!unit || !hex) return;
    if (hex === this.board.geometry?.known(unit.hex)) return this.#click(hex);
    this.held = "";
    this.#roster.move(unit, hex);
  }

  /** @param {string} hex */
  #discard(hex) {
    const unit = this.unit?.hex ? this.unit : this.#pile(hex).at(-1);
    if (!unit) return false;
    this.held = "";
    this.#roster.remove(unit);
    return true;
  }

  /** @param {string} hex */
  #describe(hex) {
    const marks = this.#marks.filter(([each]) => this.board.geometry?.known(each) === hex);
    const names = this.#pile(hex).map(({ piece }) => piece.name);
    return [...new Set(marks.map(([, label]) => label)), ...names].join(" · ");
  }

  /** A module may draw its grid over a picture that has none. */
  #drawGrid() {
    const [{ picture, terrain }, { geometry }] = [surveyOf(this.#shop), this.board];
    if (!geometry || !terrain) return;
    const hexes = picture ? [...terrain.hexes.keys()].filter((hex) => geometry.has(hex)) : [];
    if (`${hexes}` === this.#drawn.grid) return;
    this.#drawn.grid = `${hexes}`;
    fill(this.#layers.grid, svg("path", { class: "sheets-hexes", d: geometry.cells(hexes) }));
  }

  #draw() {
    const [shop, { geometry }, layers] = [this.#shop, this.board, this.#layers];
    if (!geometry) return;
    const [corners, picked] = [listOf(at(this.#card.stated, "area")), this.picking?.hexes() ?? []];
    const now = { area: JSON.stringify(corners), marks: JSON.stringify([this.#marks, picked]) };
    if (now.area !== this.#drawn.area) fill(layers.area, ...drawArea(geometry, corners));
    if (now.marks !== this.#drawn.marks)
      fill(layers.marks, ...drawMarks(geometry, this.#marks, picked));
    Object.assign(this.#drawn, now);
    this.#drawGrid();
    const before = this.#stacks;
    this.#stacks = new Map();
    for (const [hex, pile] of stacksOf(geometry, this.units)) {
      if (!hex) continue;
      const faces = pile.map(({ key, piece }) => [
        key === this.held,
        piece.name,
        looksOf(shop, piece),
      ]);
      const looks = JSON.stringify([hex, faces]);
      const stack = before.get(looks) ?? drawStack(shop, geometry, hex, pile, this.held);
      if (!before.delete(looks)) layers.stacks.append(stack);
      this.#stacks.set(looks, stack);
    }
    const kept = new Set(this.#stacks.values());
    for (const stack of [...layers.stacks.children])
      if (!kept.has(/** @type {SVGElement} */ (stack))) stack.remove();
  }
}
