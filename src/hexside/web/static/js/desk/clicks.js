// What a click on the map does with each tool, and how to say so.

import { christen, drop, paint, setAt, toggled, valueAt } from "./edits.js";

/** @import {Hex} from "../types.js" */
/** @import {Bench} from "./bench.js" */
/** @import {Piece, Swatch} from "./types.js" */

/**
 * @param {Bench} bench
 * @param {Hex} hex
 * @param {Hex | null} across The hex beyond the nearest hexside.
 */
export function clickOn(bench, hex, across) {
  const { tool } = bench;
  if (tool.kind === "terrain") {
    if (!tool.swatch.hexside) brush(bench, hex, tool.swatch);
    else if (across) brush(bench, [hex, across].sort().join("-"), tool.swatch);
  } else if (tool.kind === "area") {
    const hexes = toggled(areaOf(bench, tool.name), hex);
    const value = hexes.length || bench.work.case.scenario ? hexes : undefined;
    bench.edit((work) => setAt(work.case, `conditions.${tool.name}`, value));
  } else if (tool.kind === "counter") {
    bench.tool = { kind: "point" };
    const taken = bench.position?.stated.scenario_units ?? [];
    bench.edit((work) => {
      bench.held = drop(work.case, tool.counter, tool.side, hex, taken);
      if (bench.desk.named) christen(work.case, bench.held, tool.counter);
    });
  } else if (tool.kind === "hex") {
    bench.tool = { kind: "point" };
    aim(bench, hex);
  } else point(bench, hex);
}

/** @type {(bench: Bench, name: string) => Hex[]} */
export function areaOf({ work, position }, name) {
  const inScenario = work.case.scenario ? valueAt(position?.stated.conditions, name) : undefined;
  const hexes = valueAt(work.case.conditions, name) ?? inScenario;
  return Array.isArray(hexes) ? hexes.map(String) : [];
}

/** @param {Bench} bench */
export function instruction(bench) {
  const { tool, question, work } = bench;
  if (tool.kind === "terrain")
    return `${tool.swatch.name}: click ${tool.swatch.hexside ? "hexsides" : "hexes"} to paint, and again to rub out.`;
  if (tool.kind === "area") return `${tool.label}: click hexes to add them or take them out.`;
  if (tool.kind === "counter")
    return `Click a hex to drop: ${tool.counter.name} (${bench.sideName(tool.side)}).`;
  if (tool.kind === "hex") return `Click the ${question?.hex}.`;
  if (!bench.pieces.length) return "Take a counter from the tray and drop it on a hex.";
  if (question && !work.units.length) return "Click the counter that you are asking about.";
  if (question?.hex && !work.hex) return `Now click the ${question.hex}.`;
  return "Drag a counter or change a value, and the answer follows.";
}

/** @type {(bench: Bench, key: string, swatch: Swatch) => void} */
function brush(bench, key, { id, hexside }) {
  const { case: stated } = bench.work;
  const plain = bench.desk.terrain[0]?.id ?? "";
  // The draft is ahead of the drawn map while a request is on its way.
  const now = [stated.terrain?.[key] ?? bench.ground?.terrain[key] ?? []].flat();
  const covered = bench.ground?.replaces[id] ?? [];
  const names = id === plain ? [] : toggled(now, id).filter((name) => !covered.includes(name));
  const bare = !names.length && !hexside && stated.scenario;
  bench.edit((work) => paint(work.case, key, bare ? [plain] : names));
}

/** @type {(bench: Bench, hex: Hex) => void} */
function aim(bench, hex) {
  bench.edit((work) => {
    if (bench.question?.hex && work.hex !== hex) Object.assign(work, { hex, dice: [] });
  });
}

/**
 * A friend joins the question, and anything else is its hex. A second click drops a lone friend,
 * or goes down a stack.
 * @type {(bench: Bench, hex: Hex) => void}
 */
function point(bench, hex) {
  const { work, question, pieces } = bench;
  const stack = pieces.filter((piece) => piece.hex === hex).reverse();
  const again = stack.findIndex(({ id }) => id === bench.held);
  const isChosen = (/** @type {Piece} */ { id }) => work.units.includes(id);
  const held = stack[again];
  const piece = held && !work.units.length ? held : stack[(again + 1) % stack.length];
  const side = pieces.find(isChosen)?.side;
  if (piece) bench.held = piece.id;
  if (!question) bench.changed();
  else if (!piece || (question.hex && side && side !== piece.side)) aim(bench, hex);
  else if (!isChosen(piece) || piece === held) bench.choose(piece);
  else bench.changed();
}
