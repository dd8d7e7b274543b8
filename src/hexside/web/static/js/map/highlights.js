// What comes and goes on the map within a decision, as the player points at things.

import { fill, svg } from "../dom.js";
import { drawArrow, drawPatch, drawTrace } from "./plots.js";

/** @import {Child} from "../dom.js" */
/** @import {Scene} from "../table/scene.js" */
/** @import {Hex} from "../types.js" */
/** @import {Geometry} from "./geometry.js" */
/** @import {Sketch} from "./plots.js" */

export class Highlights {
  #geometry;
  lit = svg("path", "lit-hexes");
  pulse = svg("path", "pulse");
  traces = svg("g");
  sketch = svg("g", "sketch");

  /** @param {Geometry} geometry */
  constructor(geometry) {
    this.#geometry = geometry;
    this.outline = svg("polygon", { class: "cursor", points: geometry.outline(), hidden: true });
  }

  /** @param {Hex[]} hexes */
  light(hexes) {
    this.lit.setAttribute("d", this.#geometry.cells(hexes, 0.94));
  }

  /** @param {Hex[]} hexes */
  point(hexes) {
    this.pulse.setAttribute("d", this.#geometry.cells(hexes, 1));
    this.pulse.toggleAttribute("hidden", !hexes.length);
    for (const beat of hexes.length ? this.pulse.getAnimations() : []) beat.currentTime = 0;
  }

  /**
   * @param {Sketch[]} arrows
   * @param {(hex: Hex) => boolean} occupied
   */
  propose(arrows, occupied) {
    const geometry = this.#geometry;
    const ends = arrows.flatMap(({ path }) => path.slice(-1));
    fill(
      this.sketch,
      ends.length > 0 && svg("path", { class: "sketch-ends", d: geometry.cells(ends, 0.94) }),
      ...arrows.flatMap((each) => [drawPatch(geometry, each), drawArrow(geometry, each, occupied)]),
    );
  }

  /**
   * @param {Hex | null} hex
   * @param {Scene | undefined} scene
   * @param {Child} cost
   */
  attend(hex, scene, cost) {
    this.outline.toggleAttribute("hidden", !hex);
    this.outline.setAttribute("transform", this.#geometry.at(hex ?? ""));
    const traced = scene?.table.units.filter(
      (unit) => unit.trace.length > 0 && (unit.hex === hex || scene.chosen.has(unit.id)),
    );
    const lines = traced?.map(({ id, trace }) => drawTrace(this.#geometry, id, trace));
    fill(this.traces, ...(lines ?? []), cost);
  }
}
