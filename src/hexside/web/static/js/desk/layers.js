// What the desk draws over the map: painted areas, counters, and the question itself.

import { art, svg } from "../dom.js";
import { grouped } from "../lists.js";
import { areaOf } from "./clicks.js";

/** @import {Geometry} from "../map/geometry.js" */
/** @import {Hex} from "../types.js" */
/** @import {Bench} from "./bench.js" */
/** @import {Ground, Piece} from "./types.js" */

/** A taller stack is packed closer, so that it stays within its hex. */
const WIDEST_SPREAD = 14;
/** An area larger than this is named only while it is being painted. */
const MOST_LABELLED = 40;

/** @type {(bench: Bench, geometry: Geometry) => Element[]} */
export function drawAreas(bench, geometry) {
  const inHand = bench.tool.kind === "area" ? bench.tool.name : "";
  return bench.desk.areas.flatMap(({ name, label }) => {
    const hexes = areaOf(bench, name).filter((hex) => bench.ground?.hexes[hex]);
    if (!hexes.length || (hexes.length > MOST_LABELLED && name !== inHand)) return [];
    const labels = hexes.map((hex) =>
      svg("text", { transform: geometry.at(hex, [0, 29]) }, label.slice(0, 16)),
    );
    return [svg("g", "desk-area", svg("path", { d: geometry.cells(hexes, 0.9) }), ...labels)];
  });
}

/** @type {(bench: Bench, ground: Ground, geometry: Geometry) => Element[]} */
export function drawCounters(bench, ground, geometry) {
  const half = ground.counter.size / 2 + 1;
  const edge = { x: -half, y: -half, width: 2 * half, height: 2 * half, rx: 4 };
  /** @type {(piece: Piece, shift: number) => Element} */
  const counter = ({ id, hex, name, side, art: face }, shift) => {
    const chosen = Boolean(bench.question) && bench.work.units.includes(id);
    return svg(
      "g",
      {
        transform: geometry.at(hex, [shift, -shift]),
        role: "img",
        "aria-label": `${name}, ${bench.sideName(side)}, at ${hex}${chosen ? ", asked about" : ""}`,
        "data-unit": id,
      },
      chosen && svg("rect", { class: "desk-chosen", ...edge }),
      face ? art(face) : svg("g", "desk-ghost", svg("rect", edge), svg("text", { y: 7 }, "?")),
      id === bench.held && svg("rect", { class: "desk-held", ...edge, transform: "scale(1.16)" }),
      chosen && badge([-half, -half], "✓"),
    );
  };
  const stacks = [...grouped(bench.pieces, ({ hex }) => hex)].flatMap(([hex, pile]) => {
    const step = Math.min(7, WIDEST_SPREAD / (pile.length - 1));
    const inOrder = pile.toSorted((a, b) => +(a.id === bench.held) - +(b.id === bench.held));
    const count = svg("g", { transform: geometry.at(hex) }, badge([half, half], `${pile.length}`));
    return [
      ...inOrder.map((piece, level) => counter(piece, step * (level - (pile.length - 1) / 2))),
      ...(pile.length > 1 ? [count] : []),
    ];
  });
  const spots = ground.marker_spots;
  const markers = [...grouped(bench.position?.markers ?? [], ({ hex }) => hex)].flatMap(
    ([hex, here]) =>
      here.map((marker, index) =>
        svg("g", { transform: geometry.at(hex, spots[index % spots.length]) }, art(marker.art)),
      ),
  );
  return [...stacks, ...markers];
}

/**
 * The hex asked about, and the route that the answer found to it, or else a line from each unit.
 * @type {(bench: Bench, geometry: Geometry) => Element[]}
 */
export function drawQuestion({ work, question, ground, pieces, answer }, geometry) {
  if (!question?.hex || !ground?.hexes[work.hex]) return [];
  /** @type {Hex[]} */
  const route = answer?.steps[0]?.notes.findLast(({ facts }) => facts.route)?.facts.route ?? [];
  const starts = pieces.filter(({ id }) => work.units.includes(id)).map(({ hex }) => hex);
  const lines = [...new Set(starts)].map((hex) => {
    const path = route.at(-1) === work.hex ? [hex, ...route] : [hex, work.hex];
    return svg("polyline", { class: "desk-line", points: geometry.route(path).join(" ") });
  });
  return [svg("path", { class: "desk-target", d: geometry.cells([work.hex], 0.86) }), ...lines];
}

/** @type {(at: number[], text: string) => Element} */
const badge = (at, text) =>
  svg(
    "g",
    { class: "desk-badge", transform: `translate(${at.join(" ")})` },
    svg("circle", { r: 6.5 }),
    svg("text", { y: 3.3 }, text),
  );
