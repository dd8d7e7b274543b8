// The Tables tab: any of the game's tables as a spreadsheet.

import { part } from "../../desk/controls.js";
import { button, el, say } from "../../dom.js";
import { choicesOf } from "../forms/choices.js";
import { faultLine } from "../forms/faults.js";
import { columnsOf, headingsOf, tableOf } from "../forms/rows.js";
import { same, titled } from "../forms/values.js";
import { cellAt, spliceColumns, spliceRows } from "./cells.js";
import { Grid } from "./grid.js";

/** @import {Shop} from "../shop.js" */
/** @import {Place, Tab, Table} from "../types.js" */

const OTHERS = ["counters.csv", "hexes.csv", "hexsides.csv"];
const MOST_CHOICES = 16;
const KEYS =
  "Type to replace a cell, or press F2 to mend it. Paste from a spreadsheet at any cell; " +
  "a table pasted with its headings replaces this one. Escape leaves the table.";

/** @type {(shop: Shop) => Tab} */
export function tablesTab(shop) {
  const files = () => [...Object.keys(shop.tables), ...OTHERS.filter((name) => shop.file(name))];
  let file =
    Object.keys(shop.tables).find((name) => shop.tables[name] === "die") ?? `${files()[0]}`;
  let ours = ourCells(shop, file);
  const table = () => {
    const now = tableOf(shop, file);
    const isNew = !now.header.length && !(file in shop.unreadable);
    return isNew ? { header: [shop.tables[file] ?? "id"], rows: [] } : now;
  };
  const problems = (name = file) => shop.problems.filter((problem) => problem.file === name);
  /** @type {(row: number, column: number) => Place[] & Shop["problems"]} */
  const problemsAt = (row, column) =>
    problems().filter((problem) => {
      const [index, at] = spotOf(problem);
      return index === row && (at === column || column < 0 || at < 0);
    });
  /** @type {(place: Place) => [number, number]} */
  const spotOf = ({ index, column = "" }) => {
    const at = column ? headingsOf(shop, table()).indexOf(column) : -1;
    const spelt = at < 0 && column ? table().header.indexOf(column) : at;
    return [index ?? (spelt < 0 ? -2 : -1), spelt];
  };

  const grid = new Grid({
    table,
    put(changed, { label, merge }) {
      if (same(changed, table())) return;
      shop.put(`${label} in ${file}`, { [file]: changed }, { merge: merge && `${file} ${merge}` });
    },
    marks(row, column) {
      const [found] = problemsAt(row, column);
      if (found) return spotOf(found)[1] === column ? "faulty" : "suspect";
      const our = ours(row, column);
      return our !== undefined && our !== cellAt(table(), row, column) ? "changed" : "";
    },
    moved: () => status.sync(),
    left: () => tools.querySelector("button")?.focus(),
  });

  const open = (/** @type {string} */ name) => {
    file = name;
    sync();
    grid.go([0, 0]);
  };
  const list = part(
    el("nav", { class: "sheets-nav", "aria-label": "Tables" }),
    () => [file, files().map((name) => [name, whose(shop, name), problems(name).length])],
    () =>
      files().map((name) =>
        button(
          { "aria-pressed": `${name === file}`, "data-key": name },
          () => open(name),
          titled(name.replace(/\.csv$/, "")),
          problems(name).length > 0 && el("b", "sheets-count", `${problems(name).length}`),
          el("small", {}, whose(shop, name)),
        ),
      ),
  );

  /** @type {(label: string, change: (table: Table) => Table | undefined, to?: () => [number, number]) => HTMLElement} */
  const action = (label, change, to = () => grid.at) => {
    const press = () => {
      const [changed, spot] = [change(table()), to()];
      if (changed) shop.put(`${label.toLowerCase()} in ${file}`, { [file]: changed });
      grid.go(spot);
      grid.focus();
    };
    // Several presses in quick succession are meant here.
    const element = el("button", { class: "small", type: "button" }, label);
    element.addEventListener("click", press);
    return element;
  };
  const top = () => Math.max(grid.block.top, 0);
  const restore = button(
    "small",
    () => shop.put(`go back to our ${file}`, { [file]: null }),
    "Back to the stand-in",
  );
  const title = el("h2");
  const tools = el(
    "div",
    { class: "sheets-tools", role: "group", "aria-label": "Rows and columns" },
    title,
    action(
      "Add a row",
      (now) => spliceRows(now, grid.block.bottom + 1, 0, 1),
      () => [grid.block.bottom + 1, 0],
    ),
    action("Remove rows", (now) => spliceRows(now, top(), grid.block.bottom + 1 - top(), 0)),
    action(
      "Add a column",
      (now) => spliceColumns(now, grid.block.right + 1, 0, 1),
      () => [-1, grid.block.right + 1],
    ),
    action("Remove columns", (now) => {
      const { left, right } = grid.block;
      return right - left + 1 < now.header.length
        ? spliceColumns(now, left, right - left + 1, 0)
        : undefined;
    }),
    restore,
  );

  const shape = () => {
    const name = headingsOf(shop, table())[grid.at[1]];
    return columnsOf(shop, file).find((each) => each.name === name);
  };
  const choices = () => {
    const [found, [row]] = [shape(), grid.at];
    if (row < 0) {
      const unused = columnsOf(shop, file).filter(
        ({ name }) => !table().header.includes(`${name}`),
      );
      return cellAt(table(), ...grid.at) ? [] : unused.map(({ name }) => `${name}`);
    }
    if (found?.kind === "flag") return ["true", "false"];
    const all = found ? choicesOf(shop, found) : [];
    return all.length > MOST_CHOICES ? [] : all.map(([value]) => `${value}`);
  };
  const choose = (/** @type {string} */ value) => {
    grid.fill(() => value, "choose a value");
    grid.focus();
  };
  const status = part(
    el("div", { class: "sheets-status", id: "sheets-cell" }),
    () => [file, grid.at, problemsAt(...grid.at), choices(), cellAt(table(), ...grid.at)],
    () => {
      const [our, found] = [ours(...grid.at), problemsAt(...grid.at)];
      const differs = our !== undefined && our !== cellAt(table(), ...grid.at);
      const chip = (/** @type {string} */ value) => button("small", () => choose(value), value);
      return [
        ...found.map(faultLine),
        el(
          "div",
          "buttons",
          differs && button("small", () => choose(our), `↺ Ours: ${our || "empty"}`),
          ...choices().map(chip),
        ),
        !found.length && el("small", {}, shape()?.help || KEYS),
      ];
    },
  );
  const others = part(
    el("div", "sheets-faults"),
    () => [problems(), shop.unreadable[file]],
    () => [
      shop.unreadable[file] && el("p", "sheets-fault", shop.unreadable[file]),
      ...problems()
        .filter((problem) => spotOf(problem)[0] < -1)
        .map(faultLine),
    ],
  );

  function sync() {
    if (!files().includes(file)) file = `${files()[0]}`;
    ours = ourCells(shop, file);
    say(title, file);
    restore.hidden = !shop.own(file) || !shop.standIn(file) || OTHERS.includes(file);
    for (const each of [list, others, grid, status]) each.sync();
  }
  const show = (/** @type {Place} */ place) => {
    open(place.file);
    const [row, column] = spotOf(place);
    grid.go([row < -1 ? 0 : row, column]);
    grid.focus();
  };
  const main = el("div", "sheets-main", tools, others.element, grid.element, status.element);
  return { element: el("div", "sheets sheets-tables", list.element, main), sync, show };
}

/** @type {(shop: Shop, file: string) => string} */
const whose = (shop, file) =>
  shop.isClassic ? "" : shop.own(file) || file in shop.unreadable ? "Yours" : "Our stand-in";

/**
 * The stand-in's cell under the same heading, in the row that begins the same, if there is one.
 * @type {(shop: Shop, file: string) => (row: number, column: number) => string | undefined}
 */
function ourCells(shop, file) {
  /** @type {(Table | undefined)[]} */
  const [own, standIn] = [shop.own(file), shop.standIn(file)];
  if (!own || !standIn || OTHERS.includes(file)) return () => undefined;
  const rows = new Map(standIn.rows.map((row) => [row[0], row]));
  if (rows.size < standIn.rows.length) return () => undefined;
  return (row, column) =>
    rows.get(own.rows[row]?.[0])?.[standIn.header.indexOf(own.header[column] ?? "")];
}
