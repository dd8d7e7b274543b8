// A table as a spreadsheet. Only the rows in sight are drawn, and one text box moves over them.

import { el, fill, styleOf } from "../../dom.js";
import {
  asHeading,
  cellAt,
  cellsIn,
  filled,
  fromClipboard,
  pasted,
  toClipboard,
  written,
} from "./cells.js";

/** @import {Deed} from "../forms/types.js" */
/** @import {Table} from "../types.js" */
/** @import {Block} from "./cells.js" */

/**
 * @typedef {[row: number, column: number]} Spot
 * @typedef {object} Sheet
 * @property {() => Table} table
 * @property {(table: Table, deed: Deed) => void} put
 * @property {(row: number, column: number) => string} marks A cell's classes. Column -1 numbers.
 * @property {() => void} moved
 * @property {() => void} left The keyboard is to go elsewhere.
 */

const GUTTER = 48;
const SPARE_ROWS = 8;
/** @type {Record<string, Spot>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Grid {
  /** @type {Spot} */
  at = [0, 0];
  /** The far corner of the selection. @type {Spot} */
  #far = [0, 0];
  /** What the cell held before it was typed in, while that goes on. @type {string | null} */
  #before = null;
  /** The arrows move the caret, and not the cell. */
  #caret = false;
  #sheet;
  #height = matchMedia("(pointer: coarse)").matches ? 38 : 28;
  /** @type {number[]} */
  #widths = [];
  #input = el("input", { autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  #table = el("table");

  /** @param {Sheet} sheet */
  constructor(sheet) {
    this.#sheet = sheet;
    const input = this.#input;
    this.element = el("div", { class: "sheets-grid", tabindex: -1 }, this.#table, input);
    styleOf(".sheets-grid").setProperty("--row", `${this.#height}px`);
    input.setAttribute("aria-describedby", "sheets-cell");
    input.addEventListener("input", () => this.#typed());
    input.addEventListener("keydown", (event) => this.#press(event) && event.preventDefault());
    input.addEventListener("click", () => this.#open());
    input.addEventListener("focus", () => this.#caret || input.select());
    input.addEventListener("paste", (event) => this.#paste(event));
    input.addEventListener("copy", (event) => this.#copy(event));
    input.addEventListener("cut", (event) => this.#copy(event) && this.#clear());
    this.element.addEventListener("scroll", () => this.#draw());
    this.element.addEventListener("mousedown", (event) => this.#point(event));
    new ResizeObserver(() => this.#draw()).observe(this.element);
  }

  /** @returns {Block} */
  get block() {
    const [[row, column], [farRow, farColumn]] = [this.at, this.#far];
    const [top, bottom] = [Math.min(row, farRow), Math.max(row, farRow)];
    return { top, bottom, left: Math.min(column, farColumn), right: Math.max(column, farColumn) };
  }

  sync() {
    const table = this.#sheet.table();
    [this.at, this.#far] = [this.#within(this.at), this.#within(this.#far)];
    this.#widths = table.header.map((heading, column) => {
      const most = table.rows.reduce((so, row) => Math.max(so, row[column]?.length ?? 0), 0);
      // Headings are in bold.
      return Math.min(Math.max(9 * most + 20, 10 * heading.length + 20, 64), 300);
    });
    const [input, [row, column]] = [this.#input, this.at];
    const text = cellAt(table, row, column);
    if (text !== (row < 0 ? asHeading(input.value) : input.value.trim())) {
      input.value = text;
      if (document.activeElement === input) input.select();
    }
    const heading = table.header[column] || `column ${column + 1}`;
    const name = row < 0 ? `Heading ${column + 1}` : `${heading}, row ${row + 2}`;
    input.setAttribute("aria-label", name);
    input.classList.toggle("heading", row < 0);
    input.hidden = !table.header.length;
    const { left, top, width } = this.#box(this.at);
    const sizes = { left: `${left}px`, top: `${top}px`, width: `${width}px` };
    Object.assign(styleOf(".sheets-grid > input"), sizes);
    this.#draw();
  }

  /**
   * @param {Spot} spot
   * @param {boolean} [extending] It is the selection's far corner that moves.
   */
  go(spot, extending = false) {
    this.#far = this.#within(spot);
    if (!extending) this.at = this.#far;
    [this.#before, this.#caret] = [null, false];
    this.#input.value = cellAt(this.#sheet.table(), ...this.at);
    this.sync();
    const [frame, { left, top, width }] = [this.element, this.#box(this.#far)];
    const [right, bottom] = [left + width + 2, top + this.#height + 2];
    const x = Math.min(Math.max(frame.scrollLeft, right - frame.clientWidth), left - GUTTER);
    const y = Math.min(Math.max(frame.scrollTop, bottom - frame.clientHeight), top - this.#height);
    frame.scrollTo(x, y);
    this.#sheet.moved();
  }

  focus() {
    this.#input.focus({ preventScroll: true });
    this.#input.select();
  }

  /** @type {(text: (column: number) => string, label: string) => void} */
  fill(text, label) {
    this.#sheet.put(filled(this.#sheet.table(), this.block, text), { label });
  }

  /** @type {(spot: Spot) => Spot} */
  #within([row, column]) {
    const { header, rows } = this.#sheet.table();
    return [
      Math.max(-1, Math.min(row, rows.length - 1)),
      Math.max(0, Math.min(column, header.length - 1)),
    ];
  }

  /** @param {Spot} spot */
  #box([row, column]) {
    const left = this.#widths.slice(0, column).reduce((sum, width) => sum + width, GUTTER);
    return { left, top: (row + 1) * this.#height, width: this.#widths[column] ?? 0 };
  }

  #draw() {
    const { header, rows } = this.#sheet.table();
    const { top, left, bottom, right } = this.block;
    const first = Math.max(0, Math.floor(this.element.scrollTop / this.#height) - SPARE_ROWS);
    const count = Math.ceil(this.element.clientHeight / this.#height) + 2 * SPARE_ROWS;
    /** @type {(cells: string[], row: number) => HTMLElement} */
    const line = (cells, row) => {
      const cell = (/** @type {string} */ text, /** @type {number} */ column) => {
        const picked = row >= top && row <= bottom && column >= left && column <= right;
        const marks = `${this.#sheet.marks(row, column)}${picked ? " picked" : ""}`;
        return el(row < 0 ? "th" : "td", marks, text);
      };
      const number = { class: this.#sheet.marks(row, -1), scope: "row" };
      return el("tr", {}, el("th", number, `${row + 2}`), ...cells.map(cell));
    };
    const shown = rows.slice(first, first + count);
    const gap = (/** @type {number} */ lines) =>
      lines > 0 && el("tr", { height: lines * this.#height, "aria-hidden": "true" });
    const widths = [GUTTER, ...this.#widths];
    const total = widths.reduce((sum, width) => sum + width);
    this.#table.setAttribute("width", `${total}`);
    fill(
      this.#table,
      el("colgroup", {}, ...widths.map((width) => el("col", { width }))),
      el("thead", {}, line(header, -1)),
      el(
        "tbody",
        {},
        gap(Math.min(first, rows.length)),
        ...shown.map((cells, index) => line(cells, first + index)),
        gap(rows.length - first - shown.length),
      ),
    );
  }

  #typed() {
    const [table, [row, column]] = [this.#sheet.table(), this.at];
    this.#before ??= cellAt(table, row, column);
    this.#write(this.#input.value.trim());
  }

  /** @param {string} text */
  #write(text) {
    const [row, column] = this.at;
    this.#far = this.at;
    const deed = { label: "type in a cell", merge: `${row} ${column}` };
    this.#sheet.put(written(this.#sheet.table(), row, column, [[text]]), deed);
  }

  #open() {
    this.#caret = true;
    this.#before ??= cellAt(this.#sheet.table(), ...this.at);
  }

  #clear() {
    this.fill(() => "", "clear cells");
  }

  /** @param {ClipboardEvent} event */
  #paste(event) {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!text || (this.#before !== null && !/[\t\n]/.test(text))) return;
    event.preventDefault();
    const table = pasted(this.#sheet.table(), this.block, fromClipboard(text));
    this.#sheet.put(table, { label: "paste" });
  }

  /** @param {ClipboardEvent} event */
  #copy(event) {
    if (this.#before !== null) return false;
    event.preventDefault();
    const text = toClipboard(cellsIn(this.#sheet.table(), this.block));
    event.clipboardData?.setData("text/plain", text);
    return true;
  }

  /** @param {MouseEvent} event */
  #point(event) {
    if (event.button || !(event.target instanceof HTMLTableCellElement)) return;
    event.preventDefault();
    const spotOf = (/** @type {MouseEvent} */ { clientX, clientY }) => {
      const [frame, table] = [this.element, this.#table].map((e) => e.getBoundingClientRect());
      const [x, y] = [clientX - (table?.left ?? 0), clientY - (table?.top ?? 0)];
      const onHeading = clientY - (frame?.top ?? 0) < this.#height;
      const column = this.#widths.findLastIndex((_, index) => this.#box([0, index]).left <= x);
      return /** @type {Spot} */ ([onHeading ? -1 : Math.floor(y / this.#height) - 1, column]);
    };
    const wholeRows = !event.target.cellIndex;
    const reach = (/** @type {MouseEvent} */ now) => {
      const [row, column] = spotOf(now);
      this.go([row, wholeRows ? this.#widths.length : column], true);
    };
    const [row, column] = spotOf(event);
    this.go([row, wholeRows ? 0 : column], event.shiftKey);
    if (wholeRows) {
      this.#far = this.#within([row, this.#widths.length]);
      this.#draw();
    }
    this.focus();
    const drag = new AbortController();
    window.addEventListener("mousemove", reach, drag);
    window.addEventListener("mouseup", () => drag.abort(), drag);
  }

  /**
   * Says whether the key is one of the grid's.
   * @param {KeyboardEvent} event
   */
  #press({ key, shiftKey, ctrlKey, metaKey, altKey, isComposing }) {
    const [table, [row, column]] = [this.#sheet.table(), this.at];
    const [command, typing, way] = [ctrlKey || metaKey, this.#before !== null, shiftKey ? -1 : 1];
    const [step, last] = [STEPS[key], table.header.length - 1];
    if (altKey || isComposing || (this.#caret && step && !step[0])) return false;
    if (step) {
      const [from, leap] = [shiftKey ? this.#far : this.at, command ? Number.MAX_SAFE_INTEGER : 1];
      this.go([from[0] + step[0] * leap, from[1] + step[1] * leap], shiftKey);
    } else if (key === "Enter") this.go([row + way, column]);
    else if (key === "Tab") {
      const [next, wraps] = [row + way, column === (shiftKey ? 0 : last)];
      if (wraps && (next < -1 || next >= table.rows.length)) return false;
      this.go(wraps ? [next, shiftKey ? last : 0] : [row, column + way]);
    } else if (key === "PageDown" || key === "PageUp") {
      const page = Math.floor(this.element.clientHeight / this.#height) - 2;
      this.go([row + (key === "PageUp" ? -page : page), column]);
    } else if (key === "F2") {
      this.#open();
      this.#input.setSelectionRange(this.#input.value.length, this.#input.value.length);
      return true;
    } else if (key === "Escape") {
      if (this.#before === null) this.#sheet.left();
      else this.#write(this.#before);
      if (!typing) return true;
      this.go(this.at);
    } else if (typing) return false;
    else if (key === "Home" || key === "End") this.go([row, key === "End" ? last : 0]);
    else if (key === "Delete") this.#clear();
    else if (command && key === "d")
      this.fill((c) => cellAt(table, this.block.top, c), "fill down");
    else if (command && key === "a") {
      this.go([-1, 0]);
      this.#far = this.#within([table.rows.length, last]);
      this.#draw();
    } else return false;
    this.#input.select();
    return true;
  }
}
