// The rules desk: `#desk`, `#desk/GAME`, `#desk/GAME/case/NAME` or `#desk/GAME/match/ID/SIDE[/LINE]`.

import { addressOf, partsOf } from "../addresses.js";
import { listGames } from "../api.js";
import { button, el, fill } from "../dom.js";
import { showTrouble } from "../trouble.js";
import { bookCase, gameAtDesk, matchCase, trayOf } from "./api.js";
import { askingPanel } from "./asking.js";
import { Bench } from "./bench.js";
import { Board } from "./board.js";
import { instruction } from "./clicks.js";
import { part } from "./controls.js";
import { filePicker, openAtItsDesk, save, startDialog } from "./files.js";
import { trayPanel } from "./tray.js";

/** @import {Control} from "./controls.js" */

/** @type {(root: HTMLElement, path: string, signal: AbortSignal) => Promise<void>} */
export async function deskScreen(root, path, signal) {
  const [game, from, name = "", side = "", line] = partsOf(path);
  if (!game) return chooseGame(root, signal);
  const bench = new Bench(...(await gameAtDesk(game)));
  const source =
    from === "case" ? bookCase(game, name) : from === "match" && matchCase(game, name, side, line);
  const stated = await Promise.resolve(source).catch((error) => showTrouble(error));
  if (signal.aborted) return;

  const [bar, tray, map, asking] = [
    header(bench),
    trayPanel(bench),
    mapPanel(bench),
    askingPanel(bench),
  ];
  document.title = `Rules desk: ${bench.desk.title}`;
  fill(root, el("main", "desk", bar.element, tray.element, map.element, asking.element));
  bench.changed = () => {
    if (!signal.aborted) for (const each of [bar, tray, map, asking]) each.sync();
  };
  addEventListener("keydown", (event) => shortcut(bench, event), { signal });
  if (stated) {
    // From here on it is the draft, so a reload keeps any changes to it.
    history.replaceState(null, "", addressOf("desk", game));
    openAtItsDesk(bench, stated);
  } else bench.refresh();
  bench.tray = await trayOf(game);
  bench.changed();
}

/** @type {(root: HTMLElement, signal: AbortSignal) => Promise<void>} */
async function chooseGame(root, signal) {
  const games = await listGames();
  if (signal.aborted) return;
  const links = games.map(({ id, title, subject, folder }) =>
    el(
      "a",
      { class: "button", href: addressOf("desk", id) },
      el("strong", {}, title, folder && ` (${id})`),
      el("small", {}, subject),
    ),
  );
  document.title = "Rules desk";
  fill(
    root,
    el(
      "main",
      "desk-games",
      el("h1", {}, "The rules desk"),
      el("p", {}, "Ask what the rules say about a position. Which game is on your table?"),
      ...links,
      el("a", { href: "#" }, "Back to the games"),
    ),
  );
}

/** @type {(bench: Bench) => Control} */
function header(bench) {
  const { id, title, folder } = bench.desk;
  const picker = filePicker(bench);
  const [undo, redo] = [el("button", {}, "Undo"), el("button", {}, "Redo")];
  undo.addEventListener("click", () => bench.travel("undo"));
  redo.addEventListener("click", () => bench.travel("redo"));
  const element = el(
    "header",
    "desk-bar",
    el("a", { class: "button", href: "#" }, "Games"),
    el(
      "h1",
      {},
      el("a", { href: "#desk", title: "Choose another game" }, "Rules desk"),
      el("span", {}, title, folder && ` (${id})`),
    ),
    el(
      "nav",
      { "aria-label": "The desk" },
      undo,
      redo,
      button({}, () => startDialog(bench), "Start from…"),
      button({}, () => picker.click(), "Open"),
      button({}, () => save(bench), "Save"),
      el("a", { class: "button", href: addressOf("book", id) }, "Rulebook"),
      picker,
    ),
  );
  const sync = () => {
    undo.disabled = !bench.draft.canUndo;
    redo.disabled = !bench.draft.canRedo;
  };
  return { element, sync };
}

/** @type {(bench: Bench) => Control} */
function mapPanel(bench) {
  const hint = part(
    el("div", { class: "desk-hint", role: "status" }),
    () => instruction(bench),
    () => [
      el("span", {}, instruction(bench)),
      bench.tool.kind !== "point" && button("small", () => bench.take({ kind: "point" }), "Done"),
    ],
  );
  const element = el("div", "desk-map", hint.element);
  /** @type {Board | undefined} */
  let board;
  let [extent, tool] = ["", bench.tool];
  const sync = () => {
    const { ground } = bench;
    hint.sync();
    if (!ground) return;
    const now = JSON.stringify([
      ground.box,
      ground.period,
      ground.printed?.art,
      Object.keys(ground.hexes),
    ]);
    if (!board || now !== extent) {
      board?.element.remove();
      board = new Board(bench, ground);
      element.append(board.element);
    }
    extent = now;
    board.show(ground);
    // A tool is for use on the map, so the keyboard goes there with it.
    if (bench.tool !== tool && bench.tool.kind !== "point") board.focus();
    tool = bench.tool;
  };
  return { element, sync };
}

/** @type {(bench: Bench, event: KeyboardEvent) => void} */
function shortcut(bench, event) {
  if (document.querySelector("dialog[open]")) return;
  if (event.key === "Escape") bench.take({ kind: "point" });
  if (event.key.toLowerCase() !== "z" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  bench.travel(event.shiftKey ? "redo" : "undo");
}
