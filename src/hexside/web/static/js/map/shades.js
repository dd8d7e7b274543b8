// An overlay on the map. Each shade has a pattern and a border as well as a colour.

import { fill, svg } from "../dom.js";

/** @import {Hex, Shade} from "../types.js" */
/** @import {Geometry} from "./geometry.js" */

/** Tiles 12 units square, in the order in which shades take them. */
const FRIENDLY = ["M3 3h.1M9 9h.1", "M0 6h12", "M6 3v6M3 6h6", "M2 8l4-4 4 4"];
const HOSTILE = ["M-3-3l18 18M9-3l6 6M-3 9l6 6", "M0 0l12 12M12 0L0 12", "M6 0v12", "M3 3h6v6H3z"];

export class Shades {
  #geometry;
  /** @type {Shade[]} */
  #shades = [];
  /** Goes beneath the counters. */
  under = svg("g");
  over = svg("g", "shade-marks");

  /** @param {Geometry} geometry */
  constructor(geometry) {
    this.#geometry = geometry;
  }

  /**
   * @param {Shade[]} shades
   * @param {(hex: Hex) => boolean} isTaken Whether a counter lies where the mark would.
   * @param {(hex: Hex) => boolean} isLabelled Whether the decision has put its own figure there.
   */
  show(shades, isTaken, isLabelled) {
    const geometry = this.#geometry;
    this.#shades = shades;
    const areas = shades.map((shade, index) => {
      const hexes = Object.keys(shade.hexes);
      return patterned(shades, index, "shade", geometry.cells(hexes, 1), geometry.border(hexes));
    });
    const marks = Object.entries(Object.assign({}, ...shades.map(marksOf)))
      .filter(([hex]) => !isLabelled(hex))
      .map(([hex, mark]) => {
        const [x, y] = geometry.centre(hex);
        return svg("text", { x, y: y + 5 + (isTaken(hex) ? 0.72 * geometry.radius : 0) }, mark);
      });
    fill(this.under, ...areas);
    fill(this.over, ...marks);
  }

  /** @param {Hex} hex */
  wordsAt(hex) {
    return this.#shades
      .filter(({ hexes }) => hex in hexes)
      .map(({ label, hexes }) => (hexes[hex] ? `${label}: ${hexes[hex]}` : label));
  }
}

/**
 * A sample of one shade, for the key.
 * @param {Shade[]} shades
 * @param {number} index
 */
export function swatch(shades, index) {
  const box = "M1 1h28v20H1z";
  const attributes = { viewBox: "0 0 30 22", "aria-hidden": "true" };
  return svg("svg", attributes, patterned(shades, index, "swatch", box, box));
}

/** @param {Shade} shade */
function marksOf({ hexes }) {
  return Object.fromEntries(Object.entries(hexes).filter(([, mark]) => mark));
}

/**
 * @param {Shade[]} shades
 * @param {number} index
 * @param {string} name For its pattern's id.
 * @param {string} area
 * @param {string} border
 */
function patterned(shades, index, name, area, border) {
  const hostile = shades[index]?.hostile;
  const rank = shades.slice(0, index).filter((shade) => shade.hostile === hostile).length % 4;
  const [id, tile] = [`${name}-${index}`, { width: 12, height: 12 }];
  return svg(
    "g",
    `shade ${hostile ? "foe" : "friend"}-${rank}`,
    svg(
      "pattern",
      { id, patternUnits: "userSpaceOnUse", ...tile },
      svg("rect", tile),
      svg("path", { d: (hostile ? HOSTILE : FRIENDLY)[rank] }),
    ),
    svg("path", { d: area, fill: `url(#${id})` }),
    svg("path", { class: "border", d: border }),
  );
}
