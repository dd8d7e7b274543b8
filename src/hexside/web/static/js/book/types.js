// The JSON of the book, its diagrams and the player aid. The names follow web/library.py.

/** @import {Art, Game, Panel, RuleInForce} from "../types.js" */

/**
 * @typedef {Pick<Game, "id" | "title" | "notice" | "credits" | "folder" | "designed">} Heading
 * @typedef {RuleInForce & {cases: string[], waivable: boolean}} BookRule
 * @typedef {Heading & {subject: string, rules: BookRule[], cases: Record<string, string>}} Book
 * @typedef {{title: string, lines: {text: string, cites: string[]}[]}} Topic
 * @typedef {Heading & {topics: Topic[], charts: Panel[]}} Aid
 *
 * @typedef {object} Example
 * @property {Art | null} art
 * @property {string[]} given How it departs from the usual rules.
 * @property {{legal: boolean, asked: boolean, text: string}[]} rulings
 * @property {string[]} outside The case's units that lie beyond the picture.
 */

export {};
