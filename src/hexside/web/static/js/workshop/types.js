// The shapes that the workshop's parts share.

/** @import {Box, Hex, Point} from "../types.js" */

/**
 * @typedef {{header: string[], rows: string[][]}} Table Every row is as long as the header.
 * @typedef {any} Doc A Table, or the plain data of a TOML file.
 * @typedef {Record<string, Doc>} Files By name, such as `units.csv` or `scenarios/mars.toml`.
 * @typedef {{name: string, colour: string}} Side
 * @typedef {{width: number, height: number}} Size
 *
 * @typedef {object} Feature An entry of the map's legend.
 * @property {string} name
 * @property {string} colour
 * @property {string} draw
 * @property {boolean} hexside
 * @property {number} [width]
 * @property {string[]} [also] Other names that files may use for it.
 *
 * @typedef {object} Place Somewhere in the folder.
 * @property {string} file
 * @property {number | null} [row] Its row or line in the file.
 * @property {number | null} [index] Into a table's `rows`.
 * @property {string} [column] A table's heading.
 * @property {string} [key] A dotted path in a TOML file.
 * @property {Hex} [hex]
 *
 * @typedef {Place & {message: string, suggestion: string, severity: string}} Problem
 *
 * @typedef {object} Opened A folder, as the server reads it.
 * @property {string} key
 * @property {string} path
 * @property {string} title
 * @property {string} ruleset
 * @property {boolean} classic Its game comes from its files alone.
 * @property {Record<string, string>} tables
 * @property {Record<string, Side>} sides
 * @property {Record<string, Feature>} legend
 * @property {Record<string, "along" | "across" | "hex">} drawings Where each `draw` kind lies.
 * @property {Files} files
 * @property {Files} stand_ins
 * @property {Record<string, string>} stamps Of each file on disk, to notice a change to it.
 * @property {Record<string, string>} unreadable
 * @property {Record<string, Size>} images
 * @property {string} scan The picture of the map that the folder was started from, if any.
 * @property {string[]} notes What the importer had to say.
 * @property {any} facts
 *
 * @typedef {object} Tab
 * @property {HTMLElement} element
 * @property {() => void} sync
 * @property {(place: Place) => void} [show]
 *
 * @typedef {object} Lattice Every hex of a grid, whether it is on the map or not.
 * @property {[label: Hex, x: number, y: number, column: number, row: number][]} cells
 * @property {Point[]} corners
 * @property {Point} spacing From one column to the next, and from one row to the next.
 * @property {Box} box
 * @property {boolean} wraps
 */

export {};
