// One piece in the list: its pictures, and the values that are typed beside them.

import { el, fill, say } from "../../dom.js";
import { choicesOf, offer } from "../forms/choices.js";
import { faultText } from "../forms/faults.js";
import { uniqueId } from "../forms/inputs.js";
import { same } from "../forms/values.js";
import { columnOf, setCells, takesMore, valueCells } from "./edits.js";
import { faceOf, looksOf } from "./face.js";
import { fileOf, valueColumns, valuesText } from "./pieces.js";

/** @import {Counters, Row} from "../forms/types.js" */
/** @import {Shop} from "../shop.js" */
/** @import {Carried} from "./edits.js" */
/** @import {Piece} from "./pieces.js" */

/**
 * A list of a column's choices, or a box that offers them if it may hold anything.
 * @type {(shop: Shop, kind: Counters, name: string, chose: (value: string) => void) =>
 *   {element: HTMLElement, control: HTMLInputElement | HTMLSelectElement, show: (value: string) => void}}
 */
export function columnControl(shop, kind, name, chose) {
  const shape = columnOf(shop, kind, name) ?? { kind: "text" };
  if (shape.kind === "choice") {
    const select = el("select");
    select.addEventListener("change", () => chose(select.value));
    const show = (/** @type {string} */ value) => {
      const none = shape.usual === "" || shape.optional || !value;
      const choices = choicesOf(shop, shape);
      offer(select, none ? [["", "—"], ...choices] : choices, value);
    };
    return { element: select, control: select, show };
  }
  const list = el("datalist", { id: uniqueId() });
  const input = el("input", { list: list.id, autocomplete: "off", autocapitalize: "off" });
  input.addEventListener("input", () => chose(input.value.trim()));
  input.addEventListener("focus", () => offer(list, choicesOf(shop, shape)));
  const show = (/** @type {string} */ value) => {
    input.placeholder = String(shape.usual ?? "");
    if (input.value.trim() !== value) input.value = value;
  };
  return { element: el("span", {}, input, list), control: input, show };
}

export class Line {
  piece;
  tick = el("input", { type: "checkbox" });
  /** @type {HTMLInputElement[]} For the front's values, and the back's if the game has any. */
  boxes;
  #shop;
  #carried;
  #faces = el("div", "faces");
  #looks = "";
  #name = el("b");
  #note = el("small");
  #fault = el("p", "sheets-fault");
  #columns;

  /**
   * @param {Shop} shop
   * @param {Carried} carried
   * @param {Piece} piece
   */
  constructor(shop, carried, piece) {
    this.#shop = shop;
    this.#carried = carried;
    this.piece = piece;
    const { kind } = piece;
    this.boxes = this.#sides.map((face) => {
      const box = el("input", { class: "values", autocomplete: "off", enterkeyhint: "next" });
      box.addEventListener("input", () => this.#set(valueCells(shop, this.piece, face, box.value)));
      box.addEventListener("focus", () => box.select());
      box.addEventListener("blur", () => this.#showValues());
      return box;
    });
    this.#columns = kind.beside.map((name) => ({
      name,
      ...columnControl(shop, kind, name, (value) => this.#set({ [name]: value })),
    }));
    this.element = el(
      "li",
      "sheets-piece",
      el("label", "tick", this.tick),
      this.#faces,
      el("div", "named", this.#name, this.#note),
      el("div", "typed", ...this.boxes, ...this.#columns.map(({ element }) => element)),
      this.#fault,
    );
  }

  /** Whether the back is worth stopping at. */
  get hasBack() {
    return Boolean(this.piece.art.back || this.boxes[1]?.value);
  }

  /** Take the values that the module suggests, if none are typed. */
  accept() {
    const [box] = this.boxes;
    if (!box || box.value || !this.piece.art.factors) return;
    this.#set(valueCells(this.#shop, this.piece, "front", this.piece.art.factors));
  }

  /** @param {Piece} piece */
  show(piece) {
    this.piece = piece;
    const [shop, { name, art, row, kind, index }] = [this.#shop, piece];
    const faces = /** @type {const} */ (["front", "back"]);
    const looks = JSON.stringify(faces.map((face) => looksOf(shop, piece, face)));
    if (looks !== this.#looks) fill(this.#faces, ...faces.map((face) => faceOf(shop, piece, face)));
    this.#looks = looks;
    say(this.#name, name);
    const state = piece.isMarker ? "Left out" : index < 0 && "Not in the game yet";
    const picture = art.name !== name && art.name && `Picture: ${art.name}`;
    say(this.#note, [state, picture, art.group].filter(Boolean).join(" · "));
    this.element.classList.toggle("loose", index < 0);
    this.tick.setAttribute("aria-label", `Select ${name}`);
    const locked = piece.isMarker || (index < 0 && !takesMore(shop, kind));
    const cells = index < 0 && !locked ? this.#carried.proposal(piece) : row;
    for (const column of this.#columns) {
      const shape = columnOf(shop, kind, column.name);
      column.show(cells[column.name] ?? (shape?.kind === "choice" ? (shape.usual ?? "") : ""));
      column.control.setAttribute("aria-label", `${shape?.label} of ${name}`);
      column.control.disabled = locked;
    }
    for (const [at, box] of this.boxes.entries()) {
      box.setAttribute("aria-label", `${at ? "Back" : "Values"} of ${name}`);
      box.placeholder = (!at && art.factors) || "";
      box.disabled = locked;
    }
    this.#showValues();
    const problems = shop.problems.filter((each) => each.file === fileOf(kind));
    say(
      this.#fault,
      problems.flatMap((each) => (each.index === index ? faultText(each) : [])).join(" "),
    );
  }

  /** @returns {("front" | "back")[]} */
  get #sides() {
    return this.piece.kind.back.length ? ["front", "back"] : ["front"];
  }

  #showValues() {
    const [shop, piece] = [this.#shop, this.piece];
    for (const [at, face] of this.#sides.entries()) {
      const [box, columns] = [this.boxes[at], valueColumns(shop, piece.kind, face)];
      if (!box) continue;
      const stated = valuesText(piece.row, columns);
      const typed = valuesText(valueCells(shop, piece, face, box.value), columns);
      if (document.activeElement !== box || typed !== stated) box.value = stated;
    }
  }

  /** @param {Row} cells */
  #set(cells) {
    const { piece } = this;
    const columns = Object.keys(cells);
    const what = same(columns, columns.slice(0, 1)) ? columns[0] : "values";
    const deed = { label: `set the ${what} of ${piece.name}`, merge: `${piece.key} ${columns}` };
    setCells(this.#shop, this.#carried, [[piece, cells]], deed);
  }
}
