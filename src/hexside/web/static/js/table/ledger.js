// A game's lists under headings. A row can point at the map, and can carry its own buttons.

import { button, el } from "../dom.js";
import { distinct } from "../lists.js";
import { labelOf } from "./clicks.js";

/** @import {Action, Ledger, Row} from "../types.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Context} from "./screen.js" */

const FIGURE = /^[-+−]?\d[\d\s/.,–-]*$/;

/** @param {string[]} cells */
const isFigures = (cells) => cells.length > 0 && cells.every((cell) => FIGURE.test(cell));

/**
 * @param {Ledger} ledger
 * @param {Scene} scene
 * @param {Context} context
 */
export function ledgerTable({ title, headings, rows }, scene, context) {
  const legal = (/** @type {Row} */ row) =>
    distinct(row.actions.map((text) => scene.inLedgers.get(text)));
  const acts = rows.some((row) => legal(row).length);
  const kinds = headings.map(
    (_, column) => isFigures(distinct(rows.map(({ cells }) => cells[column]))) && "figure",
  );
  const head = headings.map((text, column) =>
    el("th", { scope: "col", class: kinds[column] }, text),
  );
  const body = rows.map((row) => {
    const [name = "", ...rest] = row.cells;
    const buttons = legal(row).map((action) => rowButton(action, row, context));
    const line = el(
      "tr",
      {},
      el("td", { class: kinds[0] }, ...rowName(name, row, scene, context)),
      ...rest.map((text, index) => el("td", { class: kinds[index + 1] }, text)),
      acts && el("td", "acts", ...buttons),
    );
    return row.hexes.length ? onMap(line, row, context) : line;
  });
  return el(
    "section",
    { class: "ledger", "aria-label": title },
    title && el("h3", {}, title),
    rows.length
      ? el(
          "table",
          {},
          el("thead", {}, el("tr", {}, ...head, acts && el("td"))),
          el("tbody", {}, ...body),
        )
      : el("p", "empty", "None."),
  );
}

/**
 * @param {string} name
 * @param {Row} row
 * @param {Scene} scene
 * @param {Context} context
 */
function rowName(name, { side, hexes, cites }, scene, { rulebook }) {
  const whose = scene.sideName(side);
  return [
    side &&
      el("i", {
        class: "swatch",
        role: "img",
        "data-side": side,
        title: whose,
        "aria-label": whose,
      }),
    // The row takes the click. This lets the keyboard make one.
    hexes.length ? el("button", { class: "place", title: "Show on the map" }, name) : name,
    " ",
    rulebook.mark(cites),
  ];
}

/**
 * @param {Action} action
 * @param {Row} row
 * @param {Context} context
 */
function rowButton(action, row, { session }) {
  const alike = row.actions.filter((text) => text.split(" ")[0] === action.verb).length > 1;
  const label = alike ? [labelOf(action), action.hex].join(" ").trim() : action.label;
  const name = `${label}: ${row.cells[0]}${action.hint && ` (${action.hint})`}`;
  return button(
    { class: "small", "aria-label": name, "data-action": action.text },
    () => session.play(action.text),
    label,
    action.hint && el("small", {}, action.hint),
  );
}

/**
 * @param {HTMLElement} line
 * @param {Row} row
 * @param {Context} context
 */
function onMap(line, { hexes }, { map }) {
  line.classList.add("placed");
  line.addEventListener("pointerenter", () => map.light(hexes));
  line.addEventListener("pointerleave", () => map.light([]));
  line.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest(".acts, .cites"))) map.present(hexes);
  });
  return line;
}
