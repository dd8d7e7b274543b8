// What a distant player has just done, as arrows for the map.

import { arrowsIn } from "../table/lines.js";

/** @import {Deed} from "../api.js" */
/** @import {Sketch} from "../map/plots.js" */
/** @import {Line, Table} from "../types.js" */

/** More moves than this came while the line was down, and would only be a tangle. */
const MOST_ARROWS = 12;

/**
 * @param {Table} before
 * @param {Table} after
 * @param {Line[]} lines Those between them.
 * @param {Deed} [last] It stays on the map while its player only picks up the next unit.
 * @returns {Deed | undefined}
 */
export function deedBetween(before, after, lines, last) {
  const told = arrowsIn(lines.flatMap(({ notes, events }) => [...notes, ...events]));
  const rolled = lines.some(({ dice }) => dice.length);
  const arrows = [
    ...moves(before, after, told),
    ...told.filter(({ kind }) => kind === "assault"),
    ...attack(rolled ? before : after),
  ];
  if (!arrows.length && !before.prompt?.target && lines.every(({ selection }) => selection))
    return last;
  const actions = lines.map(({ action }) => action);
  const side = lines.at(-1)?.side ?? "";
  return { side, actions, arrows: arrows.slice(-MOST_ARROWS), fallback: false };
}

/**
 * @param {Table} before
 * @param {Table} after
 * @param {Sketch[]} told
 * @returns {Sketch[]}
 */
function moves(before, after, told) {
  const stood = new Map(before.units.map(({ id, hex }) => [id, hex]));
  return after.units.flatMap(({ id, hex }) => {
    const start = stood.get(id);
    if (!hex || hex === start) return [];
    const taken = told.find(({ path }) => path[0] === start && path.at(-1) === hex);
    const path = taken?.path ?? (start ? [start, hex] : [hex]);
    return [{ kind: "move", path, area: [], unit: id }];
  });
}

/**
 * The attack that is being put together.
 * @param {Table} table
 * @returns {Sketch[]}
 */
function attack({ prompt, units }) {
  if (!prompt?.target) return [];
  const origins = units.flatMap(({ id, hex }) => (hex && prompt.chosen.includes(id) ? [hex] : []));
  const paths = [...new Set(origins)].map((origin) => [origin, prompt.target]);
  return (paths.length ? paths : [[prompt.target]]).map((path) => {
    return { kind: "assault", path, area: [] };
  });
}
