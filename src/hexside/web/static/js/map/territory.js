// What stands from one decision to the next: each side's ground, and lines such as pipelines.

import { fill, svg } from "../dom.js";
import { drawLine } from "./plots.js";

/** @import {Scene} from "../table/scene.js" */
/** @import {Geometry} from "./geometry.js" */

/** Each side has its own, so that more than hue tells their ground apart. */
const SLANTS = [-45, 45, 0];

export class Territory {
  #geometry;
  #clip;
  #key = "";
  element = svg("g");

  /**
   * @param {Geometry} geometry
   * @param {Element} art The printed map. If it has a coastline, the tint stops there.
   */
  constructor(geometry, art) {
    this.#geometry = geometry;
    this.#clip = art.querySelector("clipPath#land") && "url(#land)";
  }

  /** @param {Scene} scene */
  show({ board, table, lines }) {
    const key = JSON.stringify([table.territory, lines]);
    if (key === this.#key) return;
    this.#key = key;
    const tints = Object.entries(table.territory).flatMap(([side, hexes], index) => {
      const id = `hatch-${index}`;
      const d = this.#geometry.cells(hexes, 1);
      const slant = SLANTS[Object.keys(board.sides).indexOf(side) % SLANTS.length] ?? 0;
      return [hatch(id, side, slant), svg("path", { class: "territory", fill: `url(#${id})`, d })];
    });
    fill(
      this.element,
      svg("g", { "clip-path": this.#clip }, ...tints),
      ...lines.map((line) => drawLine(this.#geometry, line)),
    );
  }
}

/**
 * Stripes, since land in a flat blue tint would look like the sea.
 * @param {string} id
 * @param {string} side
 * @param {number} slant
 */
function hatch(id, side, slant) {
  const tile = { width: 10, height: 10 };
  const layout = { ...tile, patternUnits: "userSpaceOnUse", patternTransform: `rotate(${slant})` };
  return svg(
    "pattern",
    { id, class: "hatch", "data-side": side, ...layout },
    svg("rect", { ...tile, opacity: 0.13 }),
    svg("rect", { ...tile, height: 3.5, opacity: 0.3 }),
  );
}
