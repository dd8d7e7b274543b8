// The grid and what has been painted, over the map. It is drawn in blocks, and only those that are
// in sight and have changed, so that a stroke costs the same on a map of any size.

import { fill, svg } from "../../dom.js";
import { grouped } from "../../lists.js";
import { between, RADIUS, written } from "./lattice.js";
import { strokes, stylesOf, UNKNOWN } from "./styles.js";
import { surveyOf } from "./survey.js";
import { hexside } from "./terrain.js";

/** @import {Hex, Point} from "../../types.js" */
/** @import {Shop} from "../shop.js" */
/** @import {Board} from "./board.js" */
/** @import {Lattice} from "./lattice.js" */
/** @import {Painter} from "./painter.js" */
/** @import {Proposals} from "./proposals.js" */

/**
 * @typedef {{hexes: Hex[], middle: Point, parts: Element[], drawn: string, stale: boolean}} Block
 *
 * @typedef {object} Look All that is to be drawn in one hex.
 * @property {Hex} hex
 * @property {"off" | "drawn" | "painted" | "proposed" | "doubtful"} state
 * @property {string[]} terrain
 * @property {[side: number, feature: string][]} lines
 * @property {string} place
 * @property {string} region
 * @property {number[]} borders The sides that another region lies across.
 */

const SPAN = 8;
const REACH = SPAN * RADIUS + 2 * RADIUS;

export class Marks {
  /** What the owner has chosen to see. */
  shows = { paint: true, numbers: false, regions: false };
  #shop;
  #survey;
  #board;
  #painter;
  #proposals;
  /** Tints, edgings, lines and lettering, so that no block's tint covers the next one's river. */
  #layers = [svg("g"), svg("g"), svg("g"), svg("g")];
  /** @type {Map<Hex, Block>} */
  #homes = new Map();
  /** @type {Block[]} */
  #blocks = [];

  /**
   * @param {Shop} shop
   * @param {Board} board
   * @param {Painter} painter
   * @param {Proposals} proposals
   */
  constructor(shop, board, painter, proposals) {
    this.#shop = shop;
    this.#survey = surveyOf(shop);
    this.#board = board;
    this.#painter = painter;
    this.#proposals = proposals;
    fill(
      board.layer,
      svg("g", { class: "workshop-marks", "aria-hidden": "true" }, ...this.#layers),
    );
  }

  /** @param {Lattice} lattice */
  divide(lattice) {
    const groups = grouped(lattice.all, ([, { column, row }]) =>
      [column, row].map((line) => Math.floor(line / SPAN)).join(" "),
    );
    this.#blocks = [...groups.values()].map((cells) => {
      const hexes = cells.map(([hex]) => hex);
      const middle = between(lattice.centre(hexes[0] ?? ""), lattice.centre(hexes.at(-1) ?? ""));
      return { hexes, middle, parts: this.#layers.map(() => svg("g")), drawn: "", stale: true };
    });
    this.#homes = new Map(this.#blocks.flatMap((block) => block.hexes.map((hex) => [hex, block])));
    for (const layer of this.#layers) fill(layer);
  }

  /** @param {Hex[]} [hexes] Those that may have changed; by default, all. */
  redraw(hexes) {
    const blocks = hexes?.flatMap((hex) => this.#homes.get(hex) ?? []) ?? this.#blocks;
    for (const block of blocks) block.stale = true;
    this.show();
  }

  show() {
    const { geometry, sight } = this.#board;
    if (!geometry || geometry !== this.#survey.lattice) return;
    for (const block of this.#blocks) {
      const seen = sight.takesIn(block.middle, REACH);
      if (seen && block.stale) this.#draw(block, geometry);
      block.parts.forEach((part, at) => {
        if (!seen) part.remove();
        else if (!part.parentNode) this.#layers[at]?.append(part);
      });
    }
  }

  /** @type {(block: Block, lattice: Lattice) => void} */
  #draw(block, lattice) {
    const styles = stylesOf(this.#shop);
    const looks = block.hexes.map((hex) => this.#look(hex, lattice));
    const bare = !this.#survey.drawing || Boolean(this.#survey.picture);
    const now = JSON.stringify([looks, styles, bare, this.shows.numbers]);
    block.stale = false;
    if (now === block.drawn) return;
    block.drawn = now;
    /** @type {(kind: string, d: string, colour?: string) => SVGElement | null} */
    const path = (kind, d, colour) => (d ? svg("path", { class: kind, d, fill: colour }) : null);
    /** @type {(some: Look[], scale?: number) => string} */
    const cells = (some, scale) =>
      lattice.cells(
        some.map(({ hex }) => hex),
        scale,
      );
    /** @type {(...states: string[]) => Look[]} */
    const those = (...states) => looks.filter(({ state }) => states.includes(state));
    /** @type {(look: Look, dy?: number) => Point} */
    const spot = ({ hex }, dy = 0) => [lattice.centre(hex)[0], lattice.centre(hex)[1] + dy];
    const styleOf = (/** @type {string} */ id) => styles[id] ?? UNKNOWN;
    const codeOf = (/** @type {Look} */ { terrain, state }) =>
      terrain.map((id) => styleOf(id).code).join("") + (state === "doubtful" ? "?" : "");
    const byColour = (/** @type {Look[]} */ some) =>
      grouped(
        some.filter(({ terrain }) => terrain.length),
        ({ terrain }) => styleOf(terrain[0] ?? "").colour,
      );
    /** @type {(kind: string, some: Look[]) => (SVGElement | null)[]} */
    const tokens = (kind, some) => [
      ...[...byColour(some)].map(([colour, own]) => {
        const pills = own.map((look) => pill(spot(look, 15), codeOf(look).length));
        return path(`token ${kind}`, pills.join(""), colour);
      }),
      lettering(
        `code ${kind}`,
        some.map((look) => [spot(look, 19.5), codeOf(look)]),
        8,
      ),
    ];
    const lines = looks.flatMap(({ hex, lines }) =>
      lines.map(([side, id]) => {
        const ends = lattice.side(hex, side);
        const [a, b] = styleOf(id).along ? ends : [between(...ends), lattice.centre(hex)];
        return { id, d: `M${written(a)}L${written(b)}` };
      }),
    );
    const drawnLines = [...grouped(lines, ({ id }) => id)].map(([id, own]) =>
      strokes(own.map(({ d }) => d).join(""), styleOf(id)),
    );
    const borders = looks.flatMap(({ hex, borders }) =>
      borders.map((side) => `M${lattice.side(hex, side).map(written).join("L")}`),
    );
    /** @type {(kind: string, look: Look, dy: number, words: string) => SVGElement | ""} */
    const name = (kind, look, dy, words) =>
      words && svg("text", { class: kind, x: spot(look)[0], y: spot(look, dy)[1] }, words);
    const onMap = looks.filter(({ state }) => state !== "off");
    const numbered = bare && this.shows.numbers ? onMap : [];
    const drawings = [
      [
        ...[...byColour(those("painted"))].map(([colour, own]) => path("tint", cells(own), colour)),
        path("off", cells(those("off"))),
        path(
          "cross",
          those("off")
            .map((look) => `M${written(spot(look))}${CROSS}`)
            .join(""),
        ),
        bare && path("grid", cells(onMap)),
      ],
      drawnLines.map(([edging]) => edging),
      [
        ...drawnLines.map(([, line]) => line),
        path("border", borders.join("")),
        path("doubt", cells(those("doubtful"), 0.88)),
      ],
      [
        ...tokens("painted", those("painted")),
        ...tokens("proposed", those("proposed", "doubtful")),
        lettering(
          "number",
          numbered.map((look) => [spot(look, -19), look.hex]),
          7,
        ),
        ...looks.flatMap((it) => [
          name("place", it, 1, it.place),
          name("province", it, -9, it.region),
        ]),
      ],
    ];
    for (const [at, part] of block.parts.entries()) fill(part, ...(drawings[at] ?? []));
  }

  /**
   * What our own drawing already shows is left to it.
   * @type {(hex: Hex, lattice: Lattice) => Look}
   */
  #look(hex, lattice) {
    const [painter, { picture, drawing }] = [this.#painter, this.#survey];
    const plot = painter.plot(hex);
    /** @type {Look} */
    const look = {
      hex,
      state: "drawn",
      terrain: [],
      lines: [],
      place: "",
      region: "",
      borders: [],
    };
    if (!plot) return { ...look, state: "off" };
    if (picture && !this.shows.paint) return look;
    const drawn = picture ? undefined : drawing?.terrain;
    const [was, proposal] = [drawn?.hexes.get(hex), this.#proposals.at(hex)];
    const strange = plot.terrain.some((id) => !this.#shop.legend[id]);
    if (proposal) {
      look.state = proposal.doubtful ? "doubtful" : "proposed";
      look.terrain = [...proposal.terrain, ...plot.terrain];
    } else if (strange || !was || `${was.terrain}` !== `${plot.terrain}`) {
      const plain = was && !plot.terrain.length && Object.keys(this.#shop.legend).slice(0, 1);
      [look.state, look.terrain] = ["painted", plain || plot.terrain];
    }
    if (plot.place !== was?.place) look.place = plot.place;
    if (this.shows.regions) look.region = plot.region;
    lattice.around(hex).forEach((other, side) => {
      const beyond = other && painter.plot(other);
      if (!other || !beyond) return;
      if (this.shows.regions && hex < other && beyond.region !== plot.region)
        look.borders.push(side);
      const key = hexside(hex, other);
      for (const id of painter.features(key)) {
        // Each hex draws its half of a road, but a river needs only one of them.
        const ours = hex < other || !(stylesOf(this.#shop)[id] ?? UNKNOWN).along;
        if (ours && !drawn?.sides.get(key)?.includes(id)) look.lines.push([side, id]);
      }
    });
    return look;
  }
}

const CROSS = "m-7 -7l14 14m0 -14l-14 14";

/** @type {(middle: Point, letters: number) => string} */
function pill([x, y], letters) {
  const width = Math.max(0, letters * 8 - 9);
  return `M${written([x - width / 2, y - 9])}h${width}a9 9 0 0 1 0 18h${-width}a9 9 0 0 1 0 -18Z`;
}

/**
 * Many short words as one element, each letter placed by itself.
 * @type {(kind: string, words: [Point, string][], pitch: number) => SVGElement | null}
 */
function lettering(kind, words, pitch) {
  const spots = words.flatMap(([[x, y], word]) =>
    [...word].map((_, at) => [x + (at - word.length / 2) * pitch, y]),
  );
  const [x, y] = [0, 1].map((axis) => spots.map((spot) => spot[axis]?.toFixed(1)).join(" "));
  return x ? svg("text", { class: kind, x, y }, words.map(([, word]) => word).join("")) : null;
}
