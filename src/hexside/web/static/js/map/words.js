// A hex and its counters in words: on the card, and for a screen reader.

import { el } from "../dom.js";
import { distinct } from "../lists.js";
import { stackSummary } from "../table/widgets.js";

/** @import {Scene} from "../table/scene.js" */
/** @import {Hex, Unit} from "../types.js" */
/** @import {Geometry} from "./geometry.js" */

/**
 * All that a counter shows but its name.
 * @param {Unit} unit
 * @param {Scene} scene
 */
export function unitInWords(unit, scene) {
  return [
    scene.sideName(unit.side),
    ...unit.factors.map(({ name, text }) => `${name} ${text}`),
    unit.reduced && "reduced",
    ...unit.badges.map(({ text }) => text),
    ...((scene.viewer && scene.plots.get(unit.id)) || []).map(({ text }) => text),
    STATES[scene.stateOf(unit)],
  ]
    .filter(Boolean)
    .join(", ");
}

const STATES = {
  chosen: "selected",
  aimed: "a target",
  ready: "can act",
  spent: "has acted",
  "": "",
};

/**
 * @param {Hex} hex
 * @param {Scene} scene
 * @param {Geometry} geometry
 * @param {string[]} shaded What the overlay says of it.
 */
export function hexCard(hex, scene, geometry, shaded) {
  const stack = scene.stackAt(hex);
  // The selection is described beside the map, and here would only hide where it can go.
  const inHand = scene.selecting && stack.every(({ id }) => scene.chosen.has(id));
  return [
    el("strong", {}, scene.hexName(hex)),
    ...ground(hex, scene).map((text) => el("small", {}, text)),
    ...[...linesThrough(hex, scene, geometry), ...shaded].map((text) => el("small", "order", text)),
    ...stackSummary(inHand ? [] : stack, scene),
  ];
}

/**
 * @param {Hex} hex
 * @param {Scene} scene
 * @param {Geometry} geometry
 * @param {string[]} shaded
 */
export function hexInWords(hex, scene, geometry, shaded) {
  const units = scene.stackAt(hex).map((unit) => `${unit.name}: ${unitInWords(unit, scene)}`);
  return [
    `Hex ${scene.hexName(hex)}`,
    ...ground(hex, scene),
    ...linesThrough(hex, scene, geometry),
    ...shaded,
    units.length > 1 && `${units.length} counters`,
    ...units,
  ]
    .filter(Boolean)
    .join(". ");
}

/**
 * @param {Hex} hex
 * @param {Scene} scene
 */
function ground(hex, scene) {
  const { markers, territory } = scene.table;
  const holder = Object.entries(territory).find(([, held]) => held.includes(hex));
  return [
    scene.board.map.hexes[hex]?.terrain.join(" · ") ?? "",
    ...markers
      .filter((marker) => marker.hex === hex)
      .map(({ text, side }) => (side ? `${text} (${scene.sideName(side)})` : text)),
    ...(holder ? [`Held by: ${scene.sideName(holder[0])}`] : []),
  ];
}

/**
 * @param {Hex} hex
 * @param {Scene} scene
 * @param {Geometry} geometry
 */
function linesThrough(hex, scene, geometry) {
  const lines = scene.lines.filter(({ path }) => geometry.crosses(path, hex));
  return distinct(lines.map(({ text }) => text));
}
