// The shapes of what web/workshop/facts.py sends, and of the forms made from it.

/** @import {Art} from "../../types.js" */
/** @import {Shop} from "../shop.js" */

/**
 * @typedef {string[]} Path
 * @typedef {Record<string, string>} Row A row of a table by its headings, without empty cells.
 *
 * @typedef {object} Shape
 * @property {"flag" | "number" | "decimal" | "text" | "date" | "colour" | "hex" | "choice" |
 *   "list" | "map" | "group" | "changes"} kind
 * @property {string} [name]
 * @property {string} [label]
 * @property {string} [help]
 * @property {any} [usual] Its default.
 * @property {boolean} [optional] Left unstated, it is not any one value.
 * @property {boolean} [aside] It and the fields after it are about the rule's wording.
 * @property {(string | number)[]} [choices]
 * @property {string} [among] Where the folder lists the choices: see components/forms.py.
 * @property {string[]} [words] What it may be besides a value of its kind.
 * @property {number} [least]
 * @property {number} [most]
 * @property {number} [fewest]
 * @property {number} [longest]
 * @property {boolean} [unordered]
 * @property {Shape} [key]
 * @property {Shape} [item]
 * @property {Record<string, unknown>} [seeds] What a mapping's entries of these names start as.
 * @property {Shape[]} [fields]
 * @property {string} [of] For `changes`: `settings`, or the table whose row is changed.
 *
 * @typedef {{label: string, merge?: string}} Deed What an edit is called when it is undone.
 *
 * @typedef {object} Slot A place in a file.
 * @property {Path} path
 * @property {() => any} get What is stated there.
 * @property {() => any} usual What holds if nothing is.
 * @property {(value: any, deed: Deed) => void} set Given `undefined`, it states nothing.
 *
 * @typedef {object} Picking A field that is taking clicks on the map.
 * @property {string} id
 * @property {string} label
 * @property {() => string[]} hexes
 * @property {(hex: string) => void} toggle
 *
 * @typedef {object} Form
 * @property {Shop} shop
 * @property {string} file
 * @property {string} [ours] What the usual values are called, where they are worth showing.
 * @property {{id: () => string, toggle: (picking: Picking) => void}} [picker]
 *
 * @typedef {object} Counters A table whose rows are printed on counters.
 * @property {string} table
 * @property {string} title
 * @property {string} key
 * @property {string[]} front
 * @property {string[]} back
 * @property {string[]} beside
 * @property {{table: string, by: string, side: string, only: Row} | null} allegiance
 *
 * @typedef {object} Force Rows of a table that a scenario's conditions call up.
 * @property {string} title
 * @property {string} table
 * @property {Record<string, string>} chosen_by
 * @property {string[]} columns
 * @property {Record<string, string[]>} only
 * @property {Record<string, string[]>} places
 *
 * @typedef {object} Clause A rule of an installed game, with the blanks in its text unfilled.
 * @property {string} id
 * @property {string} source
 * @property {string} chapter
 * @property {string} title
 * @property {string} text
 * @property {string[]} printed
 * @property {boolean} waivable
 * @property {string} amends
 *
 * @typedef {object} Facts
 * @property {Shape} settings
 * @property {Shape} conditions
 * @property {boolean} inherits The conditions are laid over the settings.
 * @property {Record<string, Shape[]>} columns By table.
 * @property {Counters[]} counters
 * @property {Force[]} forces
 * @property {string} off_map
 * @property {string[]} ways_in
 * @property {Clause[]} rules
 * @property {Record<string, [path: Path, short: unknown, long: unknown][]>} short_forms By file.
 * @property {Record<string, Art>} symbols By type of unit.
 */

export {};
