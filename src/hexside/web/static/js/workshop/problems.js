// What the checker found, each with a way to its place.

import { button, el } from "../dom.js";
import { factsOf } from "./forms/rows.js";
import { awaitsGrid } from "./map/pictures.js";

/** @import {Shop} from "./shop.js" */
/** @import {Problem} from "./types.js" */

const MOST_SHOWN = 100;

/** @type {[files: RegExp, tab: string][]} */
const HOMES = [
  [/^(map\.toml|hexes\.csv|hexsides\.csv)$/, "map"],
  [/^(counters\.csv|images\/)/, "counters"],
  [/^(scenarios|imported)\b/, "setup"],
  [/^(numbers|rules|game)\.toml$/, "rules"],
  [/\.csv$/, "tables"],
];

/** @param {Shop} shop */
export const errorsOf = (shop) => shop.problems.filter(({ severity }) => severity === "error");

/** @type {(shop: Shop) => string[]} The tables whose rows are printed on counters. */
export const counterFiles = (shop) => factsOf(shop).counters.map(({ table }) => `${table}.csv`);

/** @type {(shop: Shop, problem: {file: string}) => string | undefined} */
export function tabOf(shop, { file }) {
  if (counterFiles(shop).includes(file)) return "counters";
  return HOMES.find(([files]) => files.test(file))?.[1];
}

/**
 * The checker speaks of files. For the first things that an owner meets, the workshop has a place.
 * @type {(shop: Shop, problem: Problem) => Problem}
 */
export function inOurTerms(shop, problem) {
  const { file, suggestion } = problem;
  if (file === "map.toml" && awaitsGrid(shop))
    return { ...problem, message: "The map has no grid yet.", suggestion: "Lay it under Map." };
  // A new map that has no scenario is blamed on map.toml, but is mended by setting one up.
  if (file === "map.toml" && suggestion.includes("scenarios/"))
    return { ...problem, file: "scenarios", suggestion: "Start one of your own, under Set-up." };
  if (suggestion.includes("under [results]"))
    return { ...problem, suggestion: "Say what it does under Rules, in Result codes." };
  return problem;
}

/** @type {(shop: Shop, problems: Problem[]) => HTMLElement} */
export function problemList(shop, problems) {
  const items = problems.slice(0, MOST_SHOWN).map((problem, at) => {
    const { file, row, message, suggestion, severity } = problem;
    const tab = !(file in shop.unreadable) && tabOf(shop, problem);
    const place = [file, row && `${file.endsWith(".toml") ? "line" : "row"} ${row}`];
    const words = [
      el("b", {}, severity === "error" ? "✖ " : "▲ Warning: ", place.filter(Boolean).join(", ")),
      el("p", {}, message),
      suggestion && el("small", {}, suggestion),
    ];
    const go =
      tab && button({ "data-key": `problem ${at}` }, () => shop.go(tab, problem), ...words);
    return el("li", severity, go || el("div", {}, ...words));
  });
  const more = problems.length - items.length;
  return el("ul", "workshop-problems", ...items, more > 0 && el("li", "empty", `${more} more.`));
}
