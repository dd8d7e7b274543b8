// What is left to do between a module and the first move, and what is wrong so far.

import { part, together } from "../desk/controls.js";
import { button, el } from "../dom.js";
import { factsOf, rowsOf } from "./forms/rows.js";
import { at, overlay } from "./forms/values.js";
import { awaitsGrid } from "./map/pictures.js";
import { cut } from "./map/terrain.js";
import { counterFiles, errorsOf, problemList, tabOf } from "./problems.js";
import { play } from "./saving.js";
import { calledUp } from "./setup/mustered.js";

/** @import {Control} from "../desk/controls.js" */
/** @import {Shop} from "./shop.js" */

/** @typedef {"done" | "due" | "optional"} State */
/** @typedef {[title: string, state: State, words: string, tab: string, tool?: string]} Step */

/** @type {Record<State, [sign: string, name: string]>} */
const STATES = { done: ["✓", "Done"], due: ["", "To do"], optional: ["", "Optional"] };

/** @type {(shop: Shop) => Control} */
export function guidePanel(shop) {
  /** @type {Step[]} */
  let steps = [];
  const list = part(
    el("ol", "workshop-steps"),
    () => {
      steps = [...mapSteps(shop), ...otherSteps(shop)];
      return steps;
    },
    () => steps.map((step, at) => stepItem(shop, step, at)),
  );
  const problems = part(
    el("section", { "aria-label": "Problems" }),
    () => [shop.problems, !shop.checked],
    () => [
      el("h3", {}, shop.problems.length ? `Problems (${shop.problems.length})` : "Problems"),
      shop.problems.length
        ? problemList(shop, shop.problems)
        : el("p", "empty", shop.checked ? "None." : "Checking…"),
    ],
  );
  const notes =
    shop.notes.length > 0 &&
    el(
      "details",
      "workshop-notes",
      el("summary", {}, `Notes from the import (${shop.notes.length})`),
      el("ul", {}, ...shop.notes.map((note) => el("li", {}, note))),
    );
  const element = el(
    "aside",
    { class: "workshop-guide", "aria-label": "What is left to do" },
    el("h3", {}, "What is left to do"),
    list.element,
    problems.element,
    notes,
  );
  return together(element, [list, problems]);
}

/** @type {(shop: Shop, step: Step, at: number) => HTMLElement} */
function stepItem(shop, [title, state, words, tab, tool], at) {
  const [sign, name] = STATES[state];
  const go = () => (tab ? shop.go(tab, tool ? { file: "", key: tool } : undefined) : play(shop));
  const mark = el("i", { role: "img", "aria-label": name }, sign || String(at + 1));
  const body = el("span", {}, el("b", {}, title), el("small", {}, words));
  return el("li", { "data-state": state }, button({ "data-key": title }, go, mark, body));
}

/** @type {(shop: Shop) => Step[]} */
function mapSteps(shop) {
  const [paint, draw] = ["Paint the terrain", "Draw rivers and roads"];
  if (awaitsGrid(shop)) {
    return [
      ["Lay the grid", "due", "Click three hexes and type their numbers.", "map", "grid"],
      [paint, "due", "Once the grid is laid.", "map"],
      [draw, "due", "Once the grid is laid.", "map"],
    ];
  }
  const hexes = cut(shop.file("hexes.csv"), ["terrain"]);
  const painted = hexes.filter(([terrain]) => terrain).length;
  const sides = shop.file("hexsides.csv")?.rows.length ?? 0;
  if (!shop.own("hexes.csv") && !shop.own("map.toml")) {
    return [["The map", "optional", "Our stand-in is used. Repaint it, or add a scan.", "map"]];
  }
  // On a drawn map, what is left unpainted is plainly open ground.
  const enough = shop.file("map.toml")?.picture ? painted === hexes.length : painted > 0;
  const progress = `${painted} of ${count(hexes.length, "hex", "hexes")} painted.`;
  return [
    ["Lay the grid", "done", `${count(hexes.length, "hex", "hexes")}.`, "map", "grid"],
    [paint, enough ? "done" : "due", progress, "map", "terrain"],
    [draw, sides ? "done" : "optional", `${count(sides, "hexside")} so far.`, "map", "lines"],
  ];
}

/** @type {(shop: Shop) => Step[]} */
function otherSteps(shop) {
  const faulty = new Set(errorsOf(shop).map((problem) => tabOf(shop, problem)));
  /** @type {(title: string, tab: string, own: unknown, done: string, lacking: [State, string]) => Step} */
  const step = (title, tab, own, done, lacking) => {
    if (own && faulty.has(tab)) return [title, "due", "See the problems below.", tab];
    return own ? [title, "done", done, tab] : [title, ...lacking, tab];
  };
  const units = counterFiles(shop).flatMap((file) => shop.own(file)?.rows ?? []).length;
  const pictures = shop.own("counters.csv")?.rows.length ?? 0;
  const tables = Object.keys(shop.tables).filter(
    (file) => tabOf(shop, { file }) === "tables" && shop.own(file),
  );
  const cards = shop.names("scenarios/").flatMap((name) => shop.own(name) ?? []);
  const placed = cards.filter((card) => hasCounters(shop, card)).length;
  const ownRules = shop.own("rules.toml") || shop.own("numbers.toml");
  const needsSetup = shop.isClassic || cards.length > 0 || faulty.has("setup") || awaitsGrid(shop);
  const ready = shop.checked && !faulty.size && !awaitsGrid(shop);
  const last =
    needsSetup && !placed
      ? "Once a scenario is set up."
      : ready
        ? "The game is ready."
        : "Once there are no problems.";
  // A classic game has its tables and rules from the start, so having them proves nothing.
  /** @type {(title: string, tab: string, words: string) => Step} */
  const given = (title, tab, words) => step(title, tab, faulty.has(tab), "", ["optional", words]);
  const standIn = "Optional: ours stand in.";
  return [
    step("Type the counters’ values", "counters", units, `${count(units, "counter")}.`, [
      shop.isClassic || pictures ? "due" : "optional",
      pictures ? `${count(pictures, "picture")} to choose from.` : shop.isClassic ? "" : standIn,
    ]),
    shop.isClassic
      ? given("Go over the tables", "tables", "Combat and terrain.")
      : step("Copy the tables", "tables", tables.length, tables.join(", "), ["optional", standIn]),
    step("Set up a scenario", "setup", placed, `${count(placed, "scenario")}.`, [
      needsSetup ? "due" : "optional",
      needsSetup ? "Put the counters on the map." : standIn,
    ]),
    shop.isClassic
      ? given("Choose the rules", "rules", "Zones, stacking, victory and more.")
      : step("Match the rules", "rules", ownRules, "Yours are in force.", [
          "optional",
          "Optional: where your book differs.",
        ]),
    ["Play", "due", last, ""],
  ];
}

/** @type {(shop: Shop, card: unknown) => boolean} */
function hasCounters(shop, card) {
  const stated = overlay(card, Object.values(at(card, "variants") ?? {})[0]);
  return (
    ["setup", "reinforcements"].some((key) => Object.keys(at(stated, key) ?? {}).length) ||
    factsOf(shop).forces.some((force) => calledUp(shop, force, stated).length) ||
    (shop.isClassic && rowsOf(shop, "units.csv").some(({ hex }) => hex))
  );
}

/** @type {(number: number, one: string, many?: string) => string} */
const count = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;
