// Beside the list: everything about one piece, or what can be done to several.

import { part, together } from "../../desk/controls.js";
import { button, dialog, el, fill } from "../../dom.js";
import { wordsOf } from "../../trouble.js";
import { fieldsOf, fixed, remade } from "../forms/fields.js";
import { columnsOf, rowsOf } from "../forms/rows.js";
import { rowSlot } from "../forms/slots.js";
import { choosePiece } from "./chooser.js";
import {
  addCounters,
  columnOf,
  leaveOut,
  setCells,
  setPicture,
  takesMore,
  valueCells,
} from "./edits.js";
import { faceOf, looksOf } from "./face.js";
import { columnControl } from "./line.js";
import { ART, fileOf, piecesOf, printOf, valueColumns, valuesFrom } from "./pieces.js";

/** @import {Control} from "../../desk/controls.js" */
/** @import {Counters, Row} from "../forms/types.js" */
/** @import {Shop} from "../shop.js" */
/** @import {Carried} from "./edits.js" */
/** @import {Piece} from "./pieces.js" */

/**
 * @typedef {object} Listing
 * @property {Shop} shop
 * @property {Carried} carried
 * @property {(key: string) => void} goTo Bring a piece into the list, and type beside it.
 * @property {(pieces: Piece[]) => void} release They need no longer stay in the list.
 */

const FACES = /** @type {const} */ (["front", "back"]);

/** @type {(count: number, thing: string) => string} */
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

/**
 * A button that asks for pictures, and adds them to the folder.
 * @type {(shop: Shop, label: string, many: boolean, take: (files: [string, File][]) => void) => HTMLElement}
 */
export function uploadButton(shop, label, many, take) {
  const input = el("input", { type: "file", accept: "image/*", multiple: many, hidden: true });
  input.addEventListener("change", async () => {
    /** @type {[string, File][]} */
    const added = [];
    for (const file of input.files ?? []) {
      await shop.upload(file).then(
        (name) => added.push([name, file]),
        (error) => shop.say(wordsOf(error)),
      );
    }
    input.value = "";
    if (added.length) take(added);
  });
  const ask = button({ class: "small", "data-key": label }, () => input.click(), label);
  return el("span", {}, ask, input);
}

/** @type {(listing: Listing, piece: () => Piece) => Control} */
export function piecePanel(listing, piece) {
  const { shop } = listing;
  const { kind } = piece();
  const figure = (/** @type {"front" | "back"} */ face) => {
    const label = `${piece().art[face] ? "Replace" : "Add"} the ${face}…`;
    const take = (/** @type {[string, File][]} */ [added]) =>
      setPicture(
        shop,
        [piece()],
        { [face]: added?.[0] ?? "" },
        `change the ${face} of ${piece().name}`,
      );
    return el("figure", {}, faceOf(shop, piece(), face), uploadButton(shop, label, false, take));
  };
  const head = part(
    el("div"),
    () => [piece().name, piece().index, piece().isMarker, piece().art, looksOf(shop, piece())],
    () => [
      el("h2", {}, piece().name),
      el("small", {}, `id: ${piece().id}`),
      el("div", "sheets-figures", ...FACES.map(figure)),
      el("div", "buttons", ...pieceActions(listing, piece)),
    ],
  );
  const file = fileOf(kind);
  const typed = [kind.key, ...kind.front, ...kind.back, ...kind.beside];
  const others = columnsOf(shop, file).filter(({ name = "" }) => !typed.includes(name));
  const slot = rowSlot(shop, file, () => piece().index);
  const hint = takesMore(shop, kind)
    ? "Type its values to make a counter of it, or give the picture to a counter that is there."
    : "Give the picture to one of the game's counters.";
  const rest = remade(
    el("div"),
    () => [piece().index < 0, piece().isMarker],
    () => {
      if (piece().index >= 0) return [fieldsOf({ shop, file }, others, slot)];
      return piece().isMarker ? [] : [fixed(el("p", "empty", hint))];
    },
  );
  return together(el("div", {}, head.element, rest.element), [head, rest]);
}

/** @type {(listing: Listing, piece: () => Piece) => (HTMLElement | false)[]} */
function pieceActions(listing, piece) {
  const { shop } = listing;
  const { kind, index, name, art, artIndex, isMarker } = piece();
  const facesOf = (/** @type {Row} */ { name = "", front = "", back = "" }) => ({
    name,
    front,
    back,
  });
  const give = () => {
    const counters = () => piecesOf(shop, kind).filter((each) => each.index >= 0);
    const hasOwn = (/** @type {Piece} */ each) => each.artIndex >= 0 && Boolean(each.art.front);
    let taker = "";
    const choose = (/** @type {Piece} */ counter) => {
      taker = counter.key;
      setPicture(shop, [counter], facesOf(art), `give a picture to ${counter.name}`);
      return false;
    };
    const box = choosePiece(shop, `Give “${name}” to a counter`, counters, choose, name, hasOwn);
    box.addEventListener("close", () => taker && listing.goTo(taker));
  };
  const pictures = () =>
    [...new Map(piecesOf(shop, kind).map((each) => [printOf(each.art), each])).values()].filter(
      (each) => each.art.front && !each.isMarker,
    );
  const take = () => {
    const choose = (/** @type {Piece} */ picture) => {
      setPicture(shop, [piece()], facesOf(picture.art), `give a picture to ${name}`);
      return false;
    };
    choosePiece(shop, `A picture for ${name}`, pictures, choose, name, (each) => each.index >= 0);
  };
  const strip = () => setPicture(shop, [piece()], facesOf({}), `take the picture from ${name}`);
  return [
    index < 0 && !isMarker && act("Give it to a counter…", give),
    index >= 0 && rowsOf(shop, ART).length > 0 && act("Choose a picture…", take),
    index >= 0 && artIndex >= 0 && Boolean(art.front) && act("No picture", strip),
    ...removals(listing, () => [piece()]),
  ];
}

/** @type {(label: string, press: () => void) => HTMLElement} */
const act = (label, press) => button({ class: "small", "data-key": label }, press, label);

/** @type {(listing: Listing, pieces: () => Piece[]) => (HTMLElement | false)[]} */
function removals({ shop, release }, pieces) {
  const all = pieces();
  const whom = all.length === 1 ? all[0]?.name : counted(all.length, "piece");
  /** @type {(label: string, marked: boolean, which: (piece: Piece) => boolean) => HTMLElement | false} */
  const removal = (label, marked, which) =>
    all.some(which) &&
    act(label, () => {
      const those = pieces().filter(which);
      release(those);
      leaveOut(shop, those, marked, `${label.toLowerCase()}: ${whom}`);
    });
  const removable = (/** @type {Piece} */ each) => each.index >= 0 && takesMore(shop, each.kind);
  return [
    removal("Leave out as a marker", true, (each) => each.index < 0 && !each.isMarker),
    removal("Bring back", false, (each) => each.isMarker),
    removal("Remove from the game", false, removable),
  ];
}

/** @type {(listing: Listing, pieces: () => Piece[], clear: () => void) => Control} */
export function selectionPanel(listing, pieces, clear) {
  const { shop, carried } = listing;
  const kind = /** @type {Counters} */ (pieces()[0]?.kind);
  const settable = () =>
    pieces().filter((each) => each.index >= 0 || (!each.isMarker && takesMore(shop, kind)));
  /** @type {(what: string, cells: (piece: Piece) => Row, those?: Piece[]) => void} */
  const set = (what, cells, those = settable()) => {
    const label = `set the ${what} of ${counted(those.length, "counter")}`;
    const changes = those.map((each) => /** @type {[Piece, Row]} */ ([each, cells(each)]));
    setCells(shop, carried, changes, { label, merge: `${what} ${those.map(({ key }) => key)}` });
  };
  const values = FACES.filter((face) => kind[face].length).map((face) => {
    const box = el("input", { autocomplete: "off" });
    const cells = (/** @type {Piece} */ each) => valueCells(shop, each, face, box.value);
    box.addEventListener("input", () => set(`${face} values`, cells));
    return el("label", "field", face === "front" ? "Values of all" : "Back of all", box);
  });
  const columns = kind.beside.map((name) => {
    const control = columnControl(shop, kind, name, (value) =>
      set(name, () => ({ [name]: value })),
    );
    const sync = () => {
      const [one, ...others] = new Set(pieces().map(({ row }) => row[name] ?? ""));
      control.show(others.length ? "" : (one ?? ""));
    };
    const label = `${columnOf(shop, kind, name)?.label} of all`;
    control.control.setAttribute("aria-label", label);
    return { element: el("label", "field", label, control.element), sync };
  });
  const suggested = () =>
    settable().filter(
      ({ art, row }) => art.factors && !valueColumns(shop, kind, "front").some((name) => row[name]),
    );
  const accept = () =>
    set("values", (each) => valueCells(shop, each, "front", `${each.art.factors}`), suggested());
  const head = part(
    el("div"),
    () => pieces().map(({ key, index, isMarker }) => [key, index < 0, isMarker, index]),
    () => [
      el("h2", {}, `${counted(pieces().length, "piece")} selected`),
      el(
        "div",
        "buttons",
        suggested().length > 0 && act("Take the suggested values", accept),
        ...removals(listing, pieces),
        act("Select none", clear),
      ),
    ],
  );
  const fields = el("div", "desk-fields", ...values, ...columns.map(({ element }) => element));
  return together(el("div", {}, head.element, fields), [head, ...columns]);
}

/**
 * Counters with no picture, one after another.
 * @type {(listing: Listing, kind: Counters) => void}
 */
export function askForCounters({ shop, carried, goTo }, kind) {
  const blank = { key: "", id: "", name: "", index: -1, artIndex: -1, isMarker: false };
  const piece = { ...blank, kind, row: {}, art: {} };
  const cells = carried.proposal(piece);
  const name = el("input", { required: true, maxlength: 90, autocomplete: "off" });
  const values = el("input", { autocomplete: "off" });
  const count = el("input", { type: "number", min: 1, max: 99, value: 1, required: true });
  const columns = kind.beside.map((column) => {
    const control = columnControl(shop, kind, column, (value) => {
      cells[column] = value;
    });
    control.show(cells[column] ?? "");
    const label = columnOf(shop, kind, column)?.label;
    control.control.setAttribute("aria-label", `${label}`);
    return el("label", "field", label, control.element);
  });
  const added = el("p", { class: "empty", role: "status" });
  const form = el(
    "form",
    {},
    el("label", "field", "Name", name),
    el("label", "field", `Values: ${valuesHeading(shop, kind, "front")}`, values),
    el("div", "desk-fields", ...columns, el("label", "field", "How many", count)),
    el(
      "div",
      "buttons",
      added,
      button({}, () => box.close(), "Done"),
      el("button", "primary", "Add"),
    ),
  );
  let last = "";
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const row = { ...cells, ...valuesFrom(values.value, valueColumns(shop, kind, "front")) };
    const title = name.value.trim() || "Counter";
    last = `${addCounters(shop, kind, title, row, count.valueAsNumber).at(-1)} 1`;
    carried.note(piece, cells);
    fill(added, `Added ${title}. Type the next.`);
    name.select();
  });
  const box = dialog("sheets-adding", "Add counters", form);
  box.addEventListener("close", () => last && goTo(last));
  name.focus();
}

/** @type {(shop: Shop, kind: Counters, face: "front" | "back") => string} */
export const valuesHeading = (shop, kind, face) =>
  kind[face]
    .map((name) => (columnOf(shop, kind, name)?.label ?? name).toLowerCase())
    .map((label) => label.replace(/^(reduced|back) /, ""))
    .join(" – ");
