// What the decision draws on the map: open hexes and their costs, the target, orders, the last move.

import { fill, svg } from "../dom.js";
import { distinct, grouped } from "../lists.js";
import { lastCombats } from "../table/news.js";
import { isAmount } from "../table/scene.js";
import { drawArrow, drawPatch } from "./plots.js";

/** @import {Scene} from "../table/scene.js" */
/** @import {Action, Hex} from "../types.js" */
/** @import {Geometry} from "./geometry.js" */
/** @import {Sketch} from "./plots.js" */

export class Marks {
  #geometry;
  /** Goes beneath the counters. */
  under = svg("g");
  over = svg("g");

  /** @param {Geometry} geometry */
  constructor(geometry) {
    this.#geometry = geometry;
  }

  /** @param {Scene} scene */
  show(scene) {
    const { target } = scene.prompt;
    const hostile = (/** @type {Hex} */ hex) =>
      scene.stackAt(hex).some(({ side }) => side !== scene.table.side && side in scene.board.sides);
    const swept = (/** @type {Action} */ { verb, hint, hex }) =>
      (hint ? scene.boundless : scene.sweeping).has(verb) &&
      (scene.grouping || !hostile(hex ?? ""));
    const region = distinct(scene.destinations.filter(swept).map(({ hex }) => hex));
    const singled = scene.destinations.filter((action) => !swept(action));
    const open = [...grouped(singled, ({ hex }) => hex ?? "")];
    const line = scene.board.secret_orders ? undefined : scene.log.at(-1);
    const routes = [...(line?.notes ?? []), ...(line?.events ?? [])].map(
      ({ facts }) => facts.route,
    );
    const shots = shotsOf(scene);
    const patches = scene.orders.map((plot) => drawPatch(this.#geometry, plot));
    fill(
      this.under,
      region.length > 0 &&
        svg("path", {
          class: scene.boundless.size || scene.grouping ? "reach" : "region",
          d: this.#geometry.cells(region, 0.9),
        }),
      ...open.map(([hex]) => this.#hexagon(hex, hostile(hex) ? "hostile" : "open")),
      svg("g", { class: isPlayedOut(scene) && "faint" }, ...patches),
      ...shots.map((shot) => drawPatch(this.#geometry, shot)),
      target && this.#hexagon(target, "target"),
      ...distinct(routes).map((route) => this.#trail(route)),
    );
    fill(
      this.over,
      this.#plots(scene),
      ...open.map(([hex, [action]]) => {
        // On a stack, the cost moves down so as not to hide the counter.
        const drop = scene.stacks.has(hex) ? 0.74 : 0;
        if (action?.hint) return this.#tag(hex, action.hint, "cost", drop);
        const [cx, y] = this.#geometry.centre(hex);
        const cy = y + drop * this.#geometry.radius;
        return !hostile(hex) && svg("circle", { class: "spot", r: 6.5, cx, cy });
      }),
      ...[
        ...grouped(
          scene.byUnit.filter((action) => !isAmount(action)),
          ({ unit }) => scene.units.get(unit ?? "")?.hex,
        ),
      ].map(([hex, [action]]) => hex && action?.hint && this.#tag(hex, action.hint, "hint", 0.74)),
      ...(target ? scene.hexesOf(scene.prompt.chosen) : []).map((hex) => this.#arrow(hex, target)),
      ...this.#stamps(scene),
      ...shots.map((shot) => drawArrow(this.#geometry, shot, () => true)),
      ...this.#beat(scene),
    );
  }

  /**
   * The results of the last rolls. Different results in one hex stand one above another.
   * @param {Scene} scene
   */
  #stamps(scene) {
    const combats = lastCombats(scene);
    return distinct(combats.map(({ hex }) => hex)).flatMap((hex) =>
      distinct(combats.map((each) => (each.hex === hex ? each.facts.result : undefined))).map(
        (result, nth) => this.#tag(hex, result, "stamp", -0.55 - 0.55 * nth),
      ),
    );
  }

  /**
   * The cost of the hex under the pointer, where there are too many to show them all.
   * @param {Scene} scene
   * @param {Hex} hex
   */
  costAt(scene, hex) {
    const action = scene.destinations.find((each) => each.hex === hex);
    if (!action?.hint || !scene.boundless.has(action.verb)) return null;
    return this.#tag(hex, action.hint, "cost", scene.stacks.has(hex) ? 0.74 : 0);
  }

  /** @param {Scene} scene */
  #plots(scene) {
    const plots = scene.orders;
    const marked = grouped(
      plots.filter(({ mark, path }) => mark && path.length),
      ({ path }) => path.at(-1) ?? "",
    );
    return svg(
      "g",
      { class: isPlayedOut(scene) && "faint" },
      ...plots.map((plot) => drawArrow(this.#geometry, plot, (hex) => scene.stacks.has(hex))),
      ...[...marked].map(([hex, here]) =>
        this.#tag(hex, here.map(({ mark }) => mark).join(" "), "order-mark", 0.78),
      ),
    );
  }

  /**
   * The results and losses of the beat that is being watched.
   * @param {Scene} scene
   */
  #beat(scene) {
    const cues = scene.cues();
    const at = cues.find(({ chances }) => chances)?.hex;
    return cues.flatMap(({ hex, area, result, lost }) => {
      const cross = { class: "lost", d: "M-16-16L16 16M-16 16L16-16" };
      return [
        hex && !area && this.#hexagon(hex, "concerned"),
        hex && lost && svg("path", { ...cross, transform: this.#geometry.at(hex) }),
        at && result && this.#tag(at, result, "stamp", -0.55),
      ];
    });
  }

  /**
   * @param {Hex} hex
   * @param {string} kind
   */
  #hexagon(hex, kind) {
    const geometry = this.#geometry;
    // A range covers many hexes, and must leave the rivers between them in sight.
    const points = geometry.outline(kind === "open" ? 0.84 : 0.94, geometry.centre(hex));
    return svg("polygon", { class: kind, "data-at": hex, points });
  }

  /**
   * @param {Hex} hex
   * @param {string} text
   * @param {string} kind
   * @param {number} drop How far below the centre, in radii.
   */
  #tag(hex, text, kind, drop) {
    const width = 10 + 8 * text.length;
    // A transform on each of hundreds would slow every frame.
    const [x, centre] = this.#geometry.centre(hex);
    const y = centre + drop * this.#geometry.radius;
    const plate = svg("rect", { x: x - width / 2, y: y - 9, width, height: 18, rx: 9 });
    return svg("g", { class: kind, "data-at": hex }, plate, svg("text", { x, y: y + 4.3 }, text));
  }

  /**
   * An arrowhead where one hex gives on to another.
   * @param {Hex} from
   * @param {Hex} to
   */
  #arrow(from, to) {
    const [ax, ay] = this.#geometry.centre(from);
    const [bx, by] = this.#geometry.beside(this.#geometry.centre(to), [ax, ay]);
    const angle = (Math.atan2(by - ay, bx - ax) * 180) / Math.PI;
    const transform = `${this.#geometry.at(from)} rotate(${angle})`;
    return (
      from !== to && svg("path", { class: "arrow", d: "M26-4h8v-6l12 10-12 10v-6h-8z", transform })
    );
  }

  /** @param {Hex[]} route */
  #trail(route) {
    const points = this.#geometry.route(route);
    const steps = points.map(([x, y], index) => {
      const [lastX, lastY] = points[index - 1] ?? [Infinity, Infinity];
      // The pen lifts where a route leaps.
      const near = Math.hypot(x - lastX, y - lastY) < 2 * this.#geometry.radius;
      return `${near ? "L" : "M"}${x} ${y}`;
    });
    return svg("path", { class: "trail", d: steps.join("") });
  }
}

/**
 * Orders are shown boldly as they are revealed, and then give way to what happens.
 * @param {Scene} scene
 */
function isPlayedOut({ playback }) {
  return Boolean(playback?.at);
}

/**
 * @param {Scene} scene
 * @returns {Sketch[]}
 */
function shotsOf(scene) {
  return scene.cues().map(({ origin, hex, area }) => ({
    kind: area ? "area" : "fire",
    path: origin && hex ? [origin, hex] : [],
    area: area ?? [],
  }));
}
