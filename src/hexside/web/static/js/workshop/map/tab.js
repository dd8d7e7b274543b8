// The Map tab: a tray of tools beside the map, or beside a picture that the grid is being laid on.

import { part } from "../../desk/controls.js";
import { button, el, fill, question, say } from "../../dom.js";
import { Board } from "./board.js";
import { Fitting } from "./fitting.js";
import { gridPage } from "./grid.js";
import { written } from "./lattice.js";
import { Marks } from "./marks.js";
import { namesPage } from "./names.js";
import { Painter } from "./painter.js";
import { linesPage, terrainPage } from "./palette.js";
import { awaitsGrid, mapPictures } from "./pictures.js";
import { Proposals } from "./proposals.js";
import { surveyOf } from "./survey.js";
import { cut, hexesOf, hexside } from "./terrain.js";

/** @import {Control} from "../../desk/controls.js" */
/** @import {Hex, Point} from "../../types.js" */
/** @import {Shop} from "../shop.js" */
/** @import {Place, Tab} from "../types.js" */
/** @import {Kind, Tool} from "./painter.js" */

/** @type {Record<string, [name: string, tool: Kind, build: (tab: MapTab) => Control]>} */
const PAGES = {
  terrain: ["Terrain", "hand", terrainPage],
  lines: ["Hexsides", "hand", linesPage],
  names: ["Names", "place", namesPage],
  grid: ["Grid", "hand", gridPage],
};
const MOVING = "Drag with the right button to move the map.";

/** @type {(shop: Shop) => Tab} */
export const mapTab = (shop) => new MapTab(shop);

export class MapTab {
  /** The hex whose names are being typed. */
  chosen = "";
  /** Puts the keyboard in the field for its name. */
  named = () => {};
  #page = "terrain";
  /** @type {Map<string, Control>} */
  #pages = new Map();
  /** @type {Fitting | null} */
  #fitting = null;
  #hint = el("div", { class: "desk-hint", role: "status" });
  #tray = el("div", "desk-page");
  #stage = el("div", "desk-map");
  #strip;

  /** @param {Shop} shop */
  constructor(shop) {
    this.shop = shop;
    this.survey = surveyOf(shop);
    const painter = new Painter(shop);
    this.painter = painter;
    this.proposals = new Proposals(shop, painter);
    /** @type {Board} */
    this.board = new Board(shop, {
      everywhere: true,
      clicked: (hex, event) => this.#click(hex, event),
      grabbed: (hex, event) => {
        if (["hand", "place"].includes(painter.tool.kind)) return false;
        painter.begin(hex, this.board.toSheet(event), event.shiftKey);
        return true;
      },
      dragged: (_, event) => painter.extend(this.board.toSheet(event)),
      released: () => painter.end(),
      pressed: (_, event) => this.#press(event),
      describe: (hex) => this.#describe(hex),
      outline: (hex, spot) => this.#outline(hex, spot),
      ready: () => this.board.geometry && this.marks.divide(this.board.geometry),
      looked: () => this.marks.show(),
    });
    /** @type {Marks} */
    this.marks = new Marks(shop, this.board, painter, this.proposals);
    painter.touched = (hexes) => this.marks.redraw(hexes);
    this.#strip = part(
      el("div", { class: "desk-tabs", role: "group", "aria-label": "Tools" }),
      () => this.#page,
      () =>
        Object.entries(PAGES).map(([id, [name]]) => {
          const state = { "aria-pressed": String(id === this.#page), "data-key": id };
          return button(state, () => this.turnTo(id), name);
        }),
    );
    const tray = el("div", "desk-tray", this.#strip.element, this.#tray);
    this.element = el("div", "workshop-map", tray, this.#stage);
  }

  sync() {
    const { shop, board, painter } = this;
    if (!this.#fitting && awaitsGrid(shop)) return this.fit();
    // Redoing a fit, like making it, leaves nothing to be fitted.
    if (this.#fitting?.isFirst && !awaitsGrid(shop)) this.#fitting = null;
    const fitting = this.#fitting;
    const page = fitting?.page ?? this.#pages.get(this.#page) ?? PAGES[this.#page]?.[2](this);
    const frame = fitting?.element ?? board.element;
    if (!page) return;
    if (!fitting) this.#pages.set(this.#page, page);
    if (!page.element.parentNode) fill(this.#tray, page.element);
    if (!frame.parentNode) fill(this.#stage, this.#hint, frame);
    this.#strip.element.hidden = Boolean(fitting);
    if (!fitting) {
      const { kind, id } = painter.tool;
      if (["terrain", "line"].includes(kind) && !shop.legend[id]) this.take("hand");
      Object.assign(this.marks.shows, {
        numbers: this.#page === "grid",
        regions: this.#page === "names",
      });
      board.sync();
      this.proposals.sync();
      this.marks.redraw();
      board.element.classList.toggle("painting", kind !== "hand");
      board.element.classList.toggle("printed", Boolean(this.survey.picture));
    }
    this.#strip.sync();
    page.sync();
    say(this.#hint, fitting?.instruction ?? this.#instruction(painter.tool));
  }

  /** @param {Place & {message?: string}} place */
  show({ file, index, key, hex, message }) {
    const pages = { "hexes.csv": "terrain", "hexsides.csv": "lines", "map.toml": "grid" };
    const page = file ? pages[/** @type {keyof typeof pages} */ (file)] : key;
    if (page && page !== this.#page) this.turnTo(page);
    const named = cut(this.shop.file(file), ["hex", "from"])[index ?? -1]?.find(Boolean);
    if (hex || named) this.board.goTo(hex || named || "");
    // No brush reaches a hex that the grid lacks, or a line that the legend does.
    const row = this.shop.file(file)?.rows?.[index ?? -1];
    if (!row || (file === "hexes.csv" && this.survey.lattice?.known(named ?? "") !== null)) return;
    const words = [
      el("p", {}, message),
      el("p", {}, `The row is: ${row.filter(Boolean).join(", ")}.`),
    ];
    question(`Delete this row of ${file}?`, words, "Delete it", () =>
      this.shop.edit("delete a row", file, (table) => table.rows.splice(index, 1)),
    );
  }

  /** @param {string} page */
  turnTo(page) {
    this.#page = page;
    this.take(PAGES[page]?.[1] ?? "hand");
  }

  /** @type {(kind: Kind, id?: string) => void} */
  take(kind, id = "") {
    Object.assign(this.painter, { tool: { kind, id }, anchor: "" });
    this.sync();
  }

  /** @param {string} [file] The picture to lay the grid on. */
  fit(file = mapPictures(this.shop)[0] ?? "") {
    this.#fitting = new Fitting(this, file);
    this.sync();
  }

  endFitting() {
    this.#fitting = null;
    this.turnTo("grid");
  }

  /** Go to the next of the proposals that are in doubt. */
  nextDoubt() {
    const doubts = this.proposals.open.filter(([, it]) => it.doubtful).map(([hex]) => hex);
    this.chosen = doubts.sort().find((hex) => hex > this.chosen) ?? doubts[0] ?? "";
    this.board.focus();
    if (this.chosen) this.board.goTo(this.chosen);
  }

  /** @type {(hex: Hex, event: MouseEvent | KeyboardEvent) => void} */
  #click(hex, event) {
    const { kind } = this.painter.tool;
    if (kind === "place" && this.painter.plot(hex)) {
      this.chosen = hex;
      this.sync();
      this.named();
    } else if (kind !== "hand" && kind !== "place") this.painter.press(hex, event.shiftKey);
  }

  /** @param {KeyboardEvent} event */
  #press({ key }) {
    const keyed = /^\d$/.test(key) && this.#tray.querySelector(`[aria-keyshortcuts="${key}"]`);
    if (keyed instanceof HTMLElement) keyed.click();
    else if (key === "Escape") this.turnTo(this.#page);
    else if (key.toLowerCase() === "n") this.nextDoubt();
    else return false;
    return true;
  }

  /** @type {(hex: Hex, spot: Point | null) => string | null} */
  #outline(hex, spot) {
    const [{ painter }, lattice] = [this, this.board.geometry];
    const { kind } = painter.tool;
    if (!lattice || kind === "hand" || kind === "place") return null;
    if (kind !== "line") return lattice.cells(painter.under(hex));
    const side = spot && painter.sideAt(spot);
    if (!side) return lattice.cells(painter.anchor ? [hex, painter.anchor] : [hex]);
    const [a, b] = hexesOf(side);
    const along = this.shop.drawings[this.shop.legend[painter.tool.id]?.draw ?? ""] === "along";
    const ends = lattice.side(a, lattice.around(a).indexOf(b));
    return `M${(along ? ends : [lattice.centre(a), lattice.centre(b)]).map(written).join("L")}`;
  }

  /** @param {Hex} hex */
  #describe(hex) {
    const names = (/** @type {string[]} */ ids) =>
      ids.map((id) => this.shop.legend[id]?.name ?? id).join(" and ");
    const [plot, proposal] = [this.painter.plot(hex), this.proposals.at(hex)];
    const lines = (this.board.geometry?.around(hex) ?? []).flatMap((other) => {
      const features = other ? this.painter.features(hexside(hex, other)) : [];
      return features.length ? `${names(features)} with ${other}` : [];
    });
    const guess =
      proposal && `${proposal.doubtful ? "perhaps" : "proposed:"} ${names(proposal.terrain)}`;
    const blank = plot && !plot.terrain.length && "not painted";
    return [guess || blank, plot?.region, ...lines].filter(Boolean).join(" · ");
  }

  /** @param {Tool} tool */
  #instruction({ kind, id }) {
    const { name = "", draw = "" } = this.shop.legend[id] ?? {};
    const way = this.shop.drawings[draw] === "along" ? "along the hexsides" : "from hex to hex";
    const idle = {
      terrain: "Choose a terrain on the left, then click or drag on the map.",
      lines: "Choose a river or a road on the left, then drag it on the map.",
    }[this.#page];
    return {
      hand: idle ?? "Check that the grid and its numbers match your map.",
      terrain: `${name}: click or drag to paint. ${MOVING}`,
      unpaint: `Click or drag to take the paint off. ${MOVING}`,
      off: "Click or drag to take hexes off the map, or to put them back.",
      line: `${name}: drag ${way}, or click one hexside. ${MOVING}`,
      place: "Click a hex to name it.",
      region: id ? `Click or drag over the hexes of ${id}.` : "Click or drag to clear the region.",
    }[kind];
  }
}
