// The Counters tab: each picture, with its values typed beside it.

import { part } from "../../desk/controls.js";
import { button, el, fill, say } from "../../dom.js";
import { distinct } from "../../lists.js";
import { offer } from "../forms/choices.js";
import { fixed, remade } from "../forms/fields.js";
import { factsOf, withCells } from "../forms/rows.js";
import { Carried, columnOf, idMaker, takesMore } from "./edits.js";
import { Line } from "./line.js";
import {
  askForCounters,
  counted,
  piecePanel,
  selectionPanel,
  uploadButton,
  valuesHeading,
} from "./panel.js";
import { ART, fileOf, matches, piecesOf, sideOf, valueColumns } from "./pieces.js";

/** @import {Choice} from "../forms/choices.js" */
/** @import {Counters, Row} from "../forms/types.js" */
/** @import {Shop} from "../shop.js" */
/** @import {Place, Tab} from "../types.js" */
/** @import {Piece} from "./pieces.js" */

/** A module may have thousands of pieces, so the list is turned a page at a time. */
const PAGE = 40;

/** @type {(shop: Shop) => Tab} */
export const countersTab = (shop) => new CountersTab(shop);

class CountersTab {
  carried;
  #kind;
  #page = 0;
  #current = "";
  /** @type {Piece[]} Those that pass the filters. */
  #found = [];
  /** A piece that is being typed in stays listed until the filters change. @type {Set<string>} */
  #kept = new Set();
  /** @type {Set<string>} */
  #selected = new Set();
  /** @type {Map<string, Line>} */
  #lines = new Map();
  #search = el("input", { type: "search", "aria-label": "Search", placeholder: "Search" });
  #state = el("select", { "aria-label": "Show" });
  #group = el("select", { "aria-label": "Side or group" });
  #all = el("input", { type: "checkbox", "aria-label": "Select all that are found" });
  #list = el("ul", { class: "sheets-pieces", "aria-label": "Counters" });
  #tally = el("span", { role: "status" });
  #parts;

  /** @param {Shop} shop */
  constructor(shop) {
    this.shop = shop;
    this.carried = new Carried(shop);
    this.#kind = /** @type {Counters} */ (factsOf(shop).counters[0]);
    for (const filter of [this.#search, this.#state, this.#group])
      filter.addEventListener("input", () => this.#refilter());
    this.#search.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && this.#found[0]) this.goTo(this.#found[0].key);
    });
    this.#all.addEventListener("change", () => {
      this.#selected = new Set(this.#all.checked ? this.#found.map(({ key }) => key) : []);
      this.sync();
    });
    const tools = part(
      el("div", "buttons"),
      () => this.#kind.table,
      () => this.#tools(),
    );
    const headings = part(
      el("div", "sheets-piece headings"),
      () => this.#kind.table,
      () => this.#headings(),
    );
    const pager = part(
      el("div", "buttons"),
      () => [this.#page, Math.ceil(this.#found.length / PAGE)],
      () => this.#pager(),
    );
    const panel = remade(
      el("aside", { class: "sheets-panel", "aria-label": "The chosen counter" }),
      () => (this.#selected.size ? [...this.#selected] : [this.#kind.table, this.#piece?.key]),
      () => [this.#panel()],
    );
    this.#parts = [tools, headings, pager, panel];
    const main = el(
      "div",
      "sheets-main",
      el("div", "sheets-tools", this.#search, this.#state, this.#group, tools.element),
      headings.element,
      this.#list,
      el("div", "sheets-status sheets-pager", this.#tally, pager.element),
    );
    this.element = el("div", "sheets sheets-counters", main, panel.element);
  }

  sync() {
    const pieces = piecesOf(this.shop, this.#kind);
    const tests = this.#tests();
    const count = (/** @type {string} */ name) => pieces.filter(tests[name] ?? Boolean).length;
    const states = Object.keys(tests).map((name) => [name, `${name} (${count(name)})`]);
    offer(this.#state, /** @type {Choice[]} */ (states), this.#state.value || "Everything");
    const sides = Object.entries(this.shop.sides).map(([id, { name }]) => [`side ${id}`, name]);
    const groups = distinct(pieces.map(({ art }) => art.group)).map((name) => [`in ${name}`, name]);
    const sorts = [["", "Any side or group"], ...sides, ...groups];
    offer(this.#group, /** @type {Choice[]} */ (sorts), this.#group.value);
    const [test = Boolean, group] = [tests[this.#state.value], this.#group.value];
    const passes = (/** @type {Piece} */ piece) =>
      test(piece) &&
      (!group || [`side ${sideOf(this.shop, piece)}`, `in ${piece.art.group}`].includes(group)) &&
      (!this.#search.value || matches(piece, this.#search.value));
    this.#found = pieces.filter((piece) => this.#kept.has(piece.key) || passes(piece));
    this.#kept = new Set(this.#found.map(({ key }) => key));
    this.#selected = new Set([...this.#selected].filter((key) => this.#kept.has(key)));
    this.#page = Math.max(0, Math.min(this.#page, Math.ceil(this.#found.length / PAGE) - 1));
    this.#drawList(pieces.length);
    for (const each of this.#parts) each.sync();
  }

  /** @param {Place} place */
  show({ file, index }) {
    const kind = factsOf(this.shop).counters.find((each) => fileOf(each) === file);
    if (kind && kind !== this.#kind) this.#turnTo(kind);
    const piece = piecesOf(this.shop, this.#kind).find(
      (each) => (file === ART ? each.artIndex : each.index) === index,
    );
    if (piece) this.goTo(piece.key);
  }

  /** @param {string} key */
  goTo(key, box = 0) {
    this.#kept.add(key);
    this.#current = key;
    if (!this.#lines.has(key)) {
      this.sync();
      this.#page = Math.floor(this.#found.findIndex((each) => each.key === key) / PAGE);
    }
    this.sync();
    const line = this.#lines.get(key);
    line?.element.scrollIntoView({ block: "nearest" });
    (line?.boxes[box]?.disabled ? line.tick : line?.boxes[box])?.focus();
  }

  /** @type {(pieces: Piece[]) => void} */
  release = (pieces) => {
    const after = this.#found.findLastIndex(({ key }) => key === pieces.at(-1)?.key) + 1;
    this.#current = this.#found[after]?.key ?? "";
    for (const { key } of pieces) this.#kept.delete(key);
    this.#selected.clear();
  };

  get #piece() {
    const { length } = this.#found;
    const first = this.#found[Math.min(this.#page * PAGE, length - 1)];
    return this.#found.find(({ key }) => key === this.#current) ?? first;
  }

  /** @returns {Record<string, (piece: Piece) => boolean>} */
  #tests() {
    const columns = valueColumns(this.shop, this.#kind, "front");
    const faulty = this.shop.problems.filter(({ file }) => file === fileOf(this.#kind));
    const indexes = new Set(faulty.map(({ index }) => index));
    return {
      Everything: ({ isMarker }) => !isMarker,
      "No values yet": ({ isMarker, row }) => !isMarker && !columns.some((name) => row[name]),
      "In the game": ({ index }) => index >= 0,
      "No picture": ({ art }) => !art.front,
      "With a problem": ({ index }) => indexes.has(index),
      "Left out": ({ isMarker }) => isMarker,
    };
  }

  #refilter() {
    [this.#kept, this.#page] = [new Set(), 0];
    this.sync();
    this.#list.scrollTo(0, 0);
  }

  /** @param {Counters} kind */
  #turnTo(kind) {
    this.#kind = kind;
    this.#lines.clear();
    this.#refilter();
  }

  /** @param {number} total */
  #drawList(total) {
    const first = this.#page * PAGE;
    const shown = this.#found.slice(first, first + PAGE);
    const lines = shown.map((piece) => this.#lines.get(piece.key) ?? this.#newLine(piece));
    this.#lines = new Map(lines.map((line) => [line.piece.key, line]));
    const current = this.#piece?.key;
    for (const [at, line] of lines.entries()) {
      line.show(shown[at] ?? line.piece);
      line.tick.checked = this.#selected.has(line.piece.key);
      line.element.setAttribute("aria-current", `${line.piece.key === current}`);
    }
    const { children } = this.#list;
    if (lines.length !== children.length || lines.some((l, at) => l.element !== children[at])) {
      const active = document.activeElement;
      fill(this.#list, ...lines.map(({ element }) => element));
      if (active instanceof HTMLElement && this.#list.contains(active)) active.focus();
    }
    const none = total ? "Nothing fits the search." : "There are no counters yet. Add some.";
    if (!lines.length) fill(this.#list, el("li", "sheets-none", none));
    this.#all.checked = this.#selected.size > 0 && this.#selected.size === this.#found.length;
    const span = `${first + 1} to ${first + shown.length} of ${this.#found.length}`;
    say(this.#tally, shown.length ? `${span}. Type values such as 4-3-6, then Enter.` : "");
  }

  /** @param {Piece} piece */
  #newLine(piece) {
    const [line, { key }] = [new Line(this.shop, this.carried, piece), piece];
    const place = () => this.#found.findIndex((each) => each.key === key);
    const enter = () => {
      if (this.#current === key) return;
      this.#current = key;
      this.sync();
    };
    // A tick must be read before the list is drawn again, and Shift needs to know the last.
    line.element.addEventListener("focusin", ({ target }) => target === line.tick || enter());
    line.element.addEventListener("click", ({ target, shiftKey }) => {
      if (target !== line.tick) return line.tick.parentElement === target || enter();
      const other = shiftKey ? this.#found.findIndex((each) => each.key === this.#current) : -1;
      const ends = [place(), other < 0 ? place() : other];
      for (const each of this.#found.slice(Math.min(...ends), Math.max(...ends) + 1))
        this.#selected[line.tick.checked ? "add" : "delete"](each.key);
      this.#current = key;
      return this.sync();
    });
    line.element.addEventListener("keydown", (event) => {
      const box = line.boxes.indexOf(/** @type {HTMLInputElement} */ (event.target));
      const isEnter = event.key === "Enter";
      const step = { ArrowUp: -1, ArrowDown: 1, Enter: event.shiftKey ? -1 : 1 }[event.key];
      if (!step || event.isComposing || (box < 0 && !isEnter)) return;
      event.preventDefault();
      if (isEnter && step > 0 && !box) line.accept();
      const toBack = isEnter && step > 0 && !box && line.boxes[0]?.value && line.hasBack;
      if (toBack && line.boxes[1]) return line.boxes[1].focus();
      const next = this.#found[place() + step];
      if (next) this.goTo(next.key, isEnter ? 0 : box);
    });
    return line;
  }

  #panel() {
    const listing = {
      shop: this.shop,
      carried: this.carried,
      goTo: (/** @type {string} */ key) => this.goTo(key),
      release: this.release,
    };
    const clear = () => {
      this.#selected.clear();
      this.sync();
    };
    const selected = () => this.#found.filter(({ key }) => this.#selected.has(key));
    if (this.#selected.size) return selectionPanel(listing, selected, clear);
    const piece = this.#piece;
    const now = () =>
      piecesOf(this.shop, piece?.kind ?? this.#kind).find((p) => p.key === piece?.key);
    return piece ? piecePanel(listing, () => now() ?? piece) : fixed(el("div"));
  }

  #tools() {
    const { shop } = this;
    const kinds = factsOf(shop).counters.map((kind) => {
      const state = {
        "aria-pressed": `${kind.table === this.#kind.table}`,
        "data-key": kind.table,
      };
      return button({ class: "small", ...state }, () => this.#turnTo(kind), kind.title);
    });
    const addPictures = (/** @type {[string, File][]} */ files) => {
      const idFor = idMaker(shop);
      const rows = files.map(([front, file]) => {
        const name = file.name.replace(/\.\w+$/, "").replaceAll("_", " ");
        return /** @type {[number, Row]} */ ([-1, { id: idFor(name), name, front }]);
      });
      const table = shop.file(ART) ?? { header: ["id", "name", "front", "back"], rows: [] };
      shop.put(`add ${counted(rows.length, "picture")}`, { [ART]: withCells(shop, table, rows) });
      this.goTo(`${rows[0]?.[1].id} 1`);
    };
    const listing = { ...this, goTo: (/** @type {string} */ key) => this.goTo(key) };
    return [
      ...(kinds.length > 1 ? kinds : []),
      takesMore(shop, this.#kind) &&
        button("small", () => askForCounters(listing, this.#kind), "Add counters…"),
      uploadButton(shop, "Add pictures…", true, addPictures),
    ];
  }

  #headings() {
    const [shop, kind] = [this.shop, this.#kind];
    const heading = (/** @type {"front" | "back"} */ face) =>
      el("span", "values", el("b", {}, face), valuesHeading(shop, kind, face));
    const others = kind.beside.map((name) => el("b", {}, columnOf(shop, kind, name)?.label));
    return [
      el("label", "tick", this.#all),
      el("b", "faces", "Picture"),
      el("b", "named", "Name"),
      el("div", "typed", heading("front"), kind.back.length > 0 && heading("back"), ...others),
    ];
  }

  #pager() {
    const pages = Math.ceil(this.#found.length / PAGE);
    /** @type {(label: string, page: number) => HTMLElement} */
    const turn = (label, page) => {
      const press = () => {
        [this.#page, this.#current] = [page, ""];
        this.sync();
        this.#list.scrollTo(0, 0);
      };
      const disabled = page < 0 || page >= pages;
      return button({ class: "small", "data-key": label, disabled }, press, label);
    };
    return pages > 1 ? [turn("Previous", this.#page - 1), turn("Next", this.#page + 1)] : [];
  }
}
