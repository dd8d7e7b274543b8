// The counters and markers on the map.

import { art, isStill, svg } from "../dom.js";
import { grouped } from "../lists.js";
import { repeated } from "./copies.js";
import { flag } from "./flags.js";
import { unitInWords } from "./words.js";

/** @import {Scene} from "../table/scene.js" */
/** @import {Hex, Sheet, Unit} from "../types.js" */
/** @import {Geometry} from "./geometry.js" */

/** A taller stack is packed closer, so that it stays within its hex. */
const WIDEST_SPREAD = 3;
/** A passenger is drawn small, riding on top of its carrier. */
const RIDER = { scale: 0.5, height: 0.73 };
/** Where sides share a hex, each has a smaller pile of its own: x, y and scale, by their number. */
const SHARES = [
  [[0, 0, 1]],
  [
    [-15, -9, 0.68],
    [15, 9, 0.68],
  ],
  [
    [-17, -12, 0.56],
    [17, -12, 0.56],
    [0, 18, 0.56],
  ],
  [
    [-15, -15, 0.52],
    [15, -15, 0.52],
    [-15, 15, 0.52],
    [15, 15, 0.52],
  ],
];
const SLIDE_MS = 550;

export class Pieces {
  #sheet;
  #geometry;
  #stacks = svg("g");
  #markers = svg("g");
  /** @type {Map<Hex, {key: string, element: Element}>} Few stacks change in one action. */
  #drawn = new Map();
  /** @type {Scene | undefined} */
  #before;
  #flown = "";

  /**
   * @param {Sheet} sheet
   * @param {Geometry} geometry
   */
  constructor(sheet, geometry) {
    this.#sheet = sheet;
    this.#geometry = geometry;
    this.element = svg("g", {}, this.#stacks, repeated(this.#markers, geometry.period));
  }

  /** @param {Scene} scene */
  show(scene) {
    for (const [hex, { element }] of this.#drawn) {
      if (scene.stacks.has(hex)) continue;
      element.remove();
      this.#drawn.delete(hex);
    }
    for (const [hex, units] of scene.stacks) {
      const key = units.map((unit) => unit.id + unitInWords(unit, scene) + unit.art).join();
      const old = this.#drawn.get(hex);
      if (old?.key === key) continue;
      const element = repeated(this.#stack(hex, units, scene), this.#geometry.period);
      old?.element.remove();
      this.#stacks.append(element);
      this.#drawn.set(hex, { key, element });
    }
    this.#before = scene;

    const flown = JSON.stringify(scene.table.markers);
    if (flown === this.#flown) return;
    this.#flown = flown;
    const spots = this.#sheet.marker_spots;
    const markers = [...grouped(scene.table.markers, ({ hex }) => hex)].flatMap(([hex, here]) =>
      here.map((marker, index) =>
        svg(
          "g",
          { transform: this.#geometry.at(hex, spots[index % spots.length]) },
          art(marker.art),
        ),
      ),
    );
    this.#markers.replaceChildren(...markers);
  }

  /**
   * @param {Hex} hex
   * @param {Unit[]} units
   * @param {Scene} scene
   */
  #stack(hex, units, scene) {
    const sides = [...grouped(units, ({ side }) => side)].sort(([a], [b]) => a.localeCompare(b));
    const shares = SHARES[sides.length - 1];
    const piles = shares?.map(([x, y, scale], index) =>
      svg(
        "g",
        { transform: `translate(${x} ${y}) scale(${scale})` },
        ...this.#pile(hex, sides[index]?.[1] ?? [], scene),
      ),
    );
    return svg(
      "g",
      { transform: this.#geometry.at(hex) },
      ...(piles ?? this.#pile(hex, units, scene)),
    );
  }

  /**
   * @param {Hex} hex
   * @param {Unit[]} units
   * @param {Scene} scene
   */
  #pile(hex, units, scene) {
    const { size, stack_step } = this.#sheet.counter;
    const riders = units.filter(({ carried_by }) => carried_by === units.at(-1)?.id);
    const pile = units.filter((unit) => !riders.includes(unit));
    const top = pile.length - 1;
    const step = stack_step * Math.min(1, WIDEST_SPREAD / top);
    const edge = { x: -size / 2 - 1, y: -size / 2 - 1, width: size + 2, height: size + 2, rx: 4 };
    const counters = [...pile, ...riders].map((unit, level) => {
      const shift = step * (Math.min(level, top) - top / 2);
      const seat = (riders.indexOf(unit) - (riders.length - 1) / 2) * size * RIDER.scale;
      const riding =
        level > top ? ` translate(${seat} ${-size * RIDER.height}) scale(${RIDER.scale})` : "";
      const state = scene.stateOf(unit);
      const corner = -size / 2;
      const piece = svg(
        "g",
        {
          class: `piece ${state}${riding && " riding"}`,
          transform: `translate(${shift} ${-shift})${riding}`,
          role: "img",
          "aria-label": `${unit.name} at ${hex}`,
          "aria-description": unitInWords(unit, scene),
          "data-unit": unit.id,
        },
        state && svg("rect", { class: "under", ...edge }),
        art(unit.art),
        state && svg("rect", { class: "over", ...edge }),
        level >= top && flag(state, `translate(${corner - 2} ${corner - 2})`),
      );
      if (scene.playback && this.#before?.playback) this.#slide(piece, unit);
      return piece;
    });
    const count = svg(
      "g",
      { class: "count", transform: `translate(${size / 2 + 4} ${size / 2 + 1})` },
      svg("circle", { r: 6.5 }),
      svg("text", { y: 3.3 }, String(units.length)),
    );
    return [...counters, top > 0 && count];
  }

  /**
   * Bring a counter from where it was a beat ago.
   * @param {SVGGElement} piece
   * @param {Unit} unit
   */
  #slide(piece, { id, hex }) {
    const from = this.#before?.units.get(id)?.hex;
    if (!from || !hex || from === hex || isStill()) return;
    const [bx, by] = this.#geometry.centre(hex);
    const [ax, ay] = this.#geometry.beside(this.#geometry.centre(from), [bx, by]);
    const translate = [`${ax - bx}px ${ay - by}px`, "0 0"];
    piece.animate({ translate }, { duration: SLIDE_MS, easing: "ease-in-out" });
  }
}
