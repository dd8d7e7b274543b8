// The counters and markers on the map.

import { art, blank, isStill, svg } from "../dom.js";
import { grouped } from "../lists.js";
import { repeated } from "./copies.js";
import { flag } from "./flags.js";
import { unitInWords } from "./words.js";

/** @import {Attributes} from "../dom.js" */
/** @import {Scene} from "../table/scene.js" */
/** @import {Hex, Sheet, Unit} from "../types.js" */
/** @import {Geometry} from "./geometry.js" */
/** @import {Sight} from "./sight.js" */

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
/** From the centre of a hex to the edge of any stack in it. */
const REACH = 45;

export class Pieces {
  #sheet;
  #geometry;
  #sight;
  #stacks = svg("g");
  #markers = svg("g");
  /** @type {Map<Hex, {key: string, element: Element}>} Few stacks change in one action. */
  #drawn = new Map();
  /** @type {Map<string, {piece: Element, top: boolean, words?: string, marks: Element[]}>} */
  #pieces = new Map();
  /** @type {Scene | undefined} */
  #before;
  #flown = "";

  /**
   * @param {Sheet} sheet
   * @param {Geometry} geometry
   * @param {Sight} sight
   */
  constructor(sheet, geometry, sight) {
    this.#sight = sight;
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
      const seen = this.#sight.takesIn(this.#geometry.centre(hex), REACH);
      const key =
        seen + units.map((unit) => unit.id + unit.name + unit.carried_by + unit.art).join();
      const old = this.#drawn.get(hex);
      if (old?.key !== key) {
        const stack = this.#stack(hex, units, scene, seen);
        const element = seen ? repeated(stack, this.#geometry.period) : stack;
        old?.element.remove();
        this.#stacks.append(element);
        this.#drawn.set(hex, { key, element });
      }
      for (const unit of units) this.#mark(unit, scene, seen);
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
   * Show what a counter can do. This changes far more often than its face, which is left alone.
   * @param {Unit} unit
   * @param {Scene} scene
   * @param {boolean} seen
   */
  #mark(unit, scene, seen) {
    const [drawn, words] = [this.#pieces.get(unit.id), unitInWords(unit, scene)];
    if (!drawn || drawn.words === words) return;
    const [{ piece, top }, state] = [drawn, scene.stateOf(unit)];
    drawn.words = words;
    piece.setAttribute("aria-description", words);
    const riding = piece.classList.contains("riding") ? " riding" : "";
    piece.setAttribute("class", `piece ${state}${riding}`);
    for (const mark of drawn.marks.splice(0)) mark.remove();
    if (!state || !seen) return;
    const [edge, corner] = [this.#edge(), -this.#sheet.counter.size / 2 - 2];
    const under = svg("rect", { class: "under", ...edge });
    const over = svg("rect", { class: "over", ...edge });
    const sign = top && flag(state, `translate(${corner} ${corner})`);
    drawn.marks = sign ? [under, over, sign] : [under, over];
    piece.prepend(under);
    piece.append(...drawn.marks.slice(1));
  }

  #edge() {
    const { size } = this.#sheet.counter;
    return { x: -size / 2 - 1, y: -size / 2 - 1, width: size + 2, height: size + 2, rx: 4 };
  }

  /**
   * @param {Unit} unit
   * @param {boolean} top
   * @param {Attributes} attributes
   * @param {Node} face
   */
  #piece({ id, name, hex }, top, attributes, face) {
    const named = { role: "img", "aria-label": `${name} at ${hex}`, "data-unit": id };
    const piece = svg("g", { ...attributes, ...named }, face);
    this.#pieces.set(id, { piece, top, marks: [] });
    return piece;
  }

  /**
   * @param {Hex} hex
   * @param {Unit[]} units
   * @param {Scene} scene
   * @param {boolean} seen If not, its counters are there only for a screen reader.
   */
  #stack(hex, units, scene, seen) {
    if (!seen) {
      const unseen = units.map((unit) => this.#piece(unit, false, {}, svg("rect", this.#edge())));
      return svg("g", { transform: this.#geometry.at(hex) }, ...unseen);
    }
    const sides = [...grouped(units, ({ side }) => side)].sort(([a], [b]) => a.localeCompare(b));
    const shares = SHARES[sides.length - 1];
    const piles = shares?.map(([x, y, scale], index) =>
      svg(
        "g",
        { transform: `translate(${x} ${y}) scale(${scale})` },
        ...this.#pile(sides[index]?.[1] ?? [], scene),
      ),
    );
    return svg("g", { transform: this.#geometry.at(hex) }, ...(piles ?? this.#pile(units, scene)));
  }

  /**
   * @param {Unit[]} units
   * @param {Scene} scene
   */
  #pile(units, scene) {
    const { size, stack_step } = this.#sheet.counter;
    const riders = units.filter(({ carried_by }) => carried_by === units.at(-1)?.id);
    const pile = units.filter((unit) => !riders.includes(unit));
    const top = pile.length - 1;
    const step = stack_step * Math.min(1, WIDEST_SPREAD / top);
    const counters = [...pile, ...riders].map((unit, level) => {
      const shift = step * (Math.min(level, top) - top / 2);
      const seat = (riders.indexOf(unit) - (riders.length - 1) / 2) * size * RIDER.scale;
      const riding =
        level > top ? ` translate(${seat} ${-size * RIDER.height}) scale(${RIDER.scale})` : "";
      const transform = `translate(${shift} ${-shift})${riding}`;
      // Only the edge of a covered counter shows, unless it slides.
      const face = level >= top || this.#slides(scene) ? art(unit.art) : blank(unit.art);
      const piece = this.#piece(unit, level >= top, { class: riding && "riding", transform }, face);
      if (this.#slides(scene)) this.#slide(piece, unit);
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

  /** @param {Scene} scene */
  #slides(scene) {
    const before = this.#before;
    return Boolean((scene.playback && before?.playback) || before?.computer || before?.awaited);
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
