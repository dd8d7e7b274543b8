// The JSON of the desk's routes. The names follow web/desk.py and match/standing.py.

/** @import {Art, Game, Hex, Sheet, Side, Table} from "../types.js" */

/**
 * @typedef {Record<string, any>} Fields Whatever a case file may state, so each game has its own.
 *
 * @typedef {object} Case
 * @property {string} game
 * @property {string} [title]
 * @property {string[]} [clauses]
 * @property {string} [scenario]
 * @property {string} [phase]
 * @property {string} [side]
 * @property {number | string} [turn]
 * @property {string[]} [off]
 * @property {string[]} [warn]
 * @property {Record<string, string>} [readings]
 * @property {Fields} [conditions]
 * @property {Record<string, string | string[]>} [terrain]
 * @property {Record<string, Fields>} [units]
 * @property {object[]} [steps]
 *
 * @typedef {object} Work A position, and what is asked of it.
 * @property {Case} case
 * @property {string} question Empty for the case's own steps.
 * @property {string[]} units
 * @property {Hex} hex
 * @property {string[]} dice
 */

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {"choice" | "number" | "list" | "flag" | "text"} kind
 * @property {unknown} [default]
 * @property {(string | number)[]} [choices]
 *
 * @typedef {{id: string, label: string, many: boolean, hex: string, dice: boolean}} Question
 * @typedef {{name: string, fields: Fields, area: string}} Counter
 * @typedef {{id: string, name: string, hexside: boolean, art: Art}} Swatch
 *
 * @typedef {object} Kit
 * @property {Record<string, Side>} side_styles
 * @property {string[]} sides
 * @property {Question[]} questions
 * @property {Counter[]} counters
 * @property {boolean} named Whether a counter takes a name and a label.
 * @property {Field[]} unit_fields
 * @property {Field[]} condition_fields
 * @property {{name: string, label: string}[]} areas
 * @property {Swatch[]} terrain
 * @property {string[]} special_rules Those that the players apply themselves.
 *
 * @typedef {Omit<Game, keyof Kit> & Kit} Desk
 * @typedef {Record<string, Record<string, Art>>} Tray Each side's counters, by name.
 * @typedef {Sheet & Record<"terrain" | "replaces", Record<string, string[]>>} Ground
 *
 * @typedef {object} Stated The values in force where the case gives none.
 * @property {string[]} sides
 * @property {Record<string, Fields>} units
 * @property {Fields} conditions
 * @property {string[]} scenario_units
 *
 * @typedef {Pick<Table, "units" | "markers"> & {stated: Stated}} Position
 * @typedef {{id: string, side: string, hex: Hex, name: string, art?: Art}} Piece
 *
 * @typedef {{kind: "point" | "hex"}
 *   | {kind: "terrain", swatch: Swatch}
 *   | {kind: "area", name: string, label: string}
 *   | {kind: "counter", counter: Counter, side: string}} Tool What a click on the map does.
 */

/**
 * @typedef {"errata" | "reported" | "reconstructed" | "mixed"} Source
 * @typedef {"settled" | "reading" | "partly" | "silent" | "set-aside"} Standing
 *
 * @typedef {object} Line
 * @property {string} text
 * @property {string[]} cites
 * @property {Source} source
 * @property {boolean} from_table
 * @property {boolean} stand_in The table may be ours.
 * @property {Fields} facts
 * @property {{label: string, value: string, cites: string[], source: Source}[]} items
 *
 * @typedef {object} Outcome
 * @property {boolean} legal
 * @property {Standing} standing
 * @property {Line[]} notes
 * @property {Line[]} opening
 * @property {{clause: string, text: string}[]} glosses
 *
 * @typedef {Outcome & {value: string, text: string, chosen: boolean}} Choice
 *
 * @typedef {object} Weighing
 * @property {string[]} do
 * @property {string} summary
 * @property {Standing} as_chosen Its standing under the readings and switches in force.
 * @property {{name: string, reason: string, choices: Choice[]}[]} readings
 * @property {Outcome | null} with_errata
 * @property {string[]} failures
 * @property {string[]} unused_dice
 *
 * @typedef {Outcome & Weighing} Step
 * @typedef {{case: Case, steps: Step[], rolls: string[], prompt: string}} Answer
 */

export {};
