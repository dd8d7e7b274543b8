// Each side's luck: what it has rolled, against what was to be expected.

import { dialog, el, svg } from "../dom.js";
import { grouped } from "../lists.js";

/** @import {Session} from "./session.js" */

/**
 * @typedef {object} Luck One side's rolls of one kind.
 * @property {string} side
 * @property {string} kind
 * @property {boolean} high_is_good
 * @property {number} rolls
 * @property {number} mean
 * @property {number} expected
 * @property {{face: string, rolled: number, expected: number}[]} faces
 * @property {number} luck In standard deviations, and positive where the dice have been kind.
 */

const FEWEST_TO_JUDGE = 5;
const [WIDTH, TOP, BASE] = [180, 14, 66];

/** @param {Session} session */
export async function openLuck({ place, scene, playable }) {
  const tallies = await place.api.luck();
  const sides = [...grouped(tallies, ({ side }) => side)].map(([side, own]) =>
    el("section", { "data-side": side }, el("h4", {}, scene.sideName(side)), ...own.map(tally)),
  );
  const key =
    "Bars count the rolls of each face, and the dashed line is what fair dice give on average. " +
    "Every roll counts alike, however much hung on it.";
  const none = playable
    ? "No side has rolled a die yet."
    : "There are no rolls that can be counted from this copy.";
  dialog("luck", "Luck so far", ...sides, el("p", "empty", sides.length ? key : none));
}

/** @param {Luck} luck */
function tally(luck) {
  const { kind, rolls, mean, expected, high_is_good } = luck;
  const count = rolls === 1 ? "1 roll" : `${rolls} rolls`;
  const words = el(
    "div",
    {},
    el("h3", {}, kind),
    el("strong", {}, verdict(luck)),
    el("p", {}, `${count}, averaging ${mean} where ${expected} is expected.`),
    el("small", {}, `${high_is_good ? "High" : "Low"} rolls are good.`),
  );
  return el("div", "tally-of-luck", bars(luck), words);
}

/** @param {Luck} luck */
function verdict({ rolls, luck }) {
  if (rolls < FEWEST_TO_JUDGE) return "Too few rolls to tell";
  if (Math.abs(luck) < 1) return "About as expected";
  const word = luck > 0 ? "lucky" : "unlucky";
  return Math.abs(luck) < 2 ? `Somewhat ${word}` : `Very ${word}`;
}

/** @param {Luck} luck */
function bars({ faces }) {
  const most = Math.max(...faces.flatMap(({ rolled, expected }) => [rolled, expected]));
  const width = WIDTH / faces.length;
  const level = (/** @type {number} */ count) => BASE - ((BASE - TOP) * count) / most;
  const columns = faces.flatMap(({ face, rolled, expected }, index) => {
    const [left, y, due] = [index * width, level(rolled), level(expected)];
    const x = left + width / 2;
    return [
      svg("rect", { x: left + width * 0.15, y, width: width * 0.7, height: BASE - y }),
      svg("line", { x1: left, x2: left + width, y1: due, y2: due }),
      rolled > 0 && svg("text", { class: "times", x, y: y - 3 }, `${rolled}×`),
      svg("text", { x, y: BASE + 13 }, face),
    ];
  });
  const spoken = faces.map(({ face, rolled }) => `${rolled} of face ${face}`).join(", ");
  const box = `0 0 ${WIDTH} ${BASE + 16}`;
  return svg("svg", { viewBox: box, role: "img", "aria-label": spoken }, ...columns);
}
