// The JSON of a game for printing. The names follow web/paper.py.

/** @import {Heading} from "../book/types.js" */
/** @import {Art, Box, Panel} from "../types.js" */

/**
 * @typedef {{art: Art, box: Box, hex: number}} Drawn `hex` is a hex's size from side to side.
 * @typedef {{art: Art, printed: string}} Face Our drawing, and the address of the owner's picture.
 * @typedef {{id: string, name: string, front: Face, back: Face | null}} Counter
 *
 * @typedef {object} Parts
 * @property {{id: string, title: string}[]} scenarios
 * @property {Drawn} map
 * @property {Drawn | null} printed
 * @property {Counter[]} counters
 * @property {Panel[]} charts
 * @property {{name: string, art: Art}[]} legend
 *
 * @typedef {Heading & Parts} Printable
 * @typedef {{width: number, height: number}} Paper In millimetres.
 */

export {};
