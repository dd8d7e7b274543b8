// What stands from one decision to the next: each side's ground, and lines such as pipelines.

import { fill, svg } from "../dom.js";
import { drawLine } from "./plots.js";

/** @import {Scene} from "../table/scene.js" */
/** @import {Geometry} from "./geometry.js" */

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
  show({ table, lines }) {
    const key = JSON.stringify([table.territory, lines]);
    if (key === this.#key) return;
    this.#key = key;
    const tints = Object.entries(table.territory).map(([side, hexes]) =>
      svg("path", { class: "territory", "data-side": side, d: this.#geometry.cells(hexes, 1) }),
    );
    fill(
      this.element,
      svg("g", { "clip-path": this.#clip }, ...tints),
      ...lines.map((line) => drawLine(this.#geometry, line)),
    );
  }
}
