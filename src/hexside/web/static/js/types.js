// The JSON that the server sends. The names follow hexside/core/display.py and web/table.py.

/**
 * @typedef {string} Hex A hex's printed number.
 * @typedef {string} Art An SVG document drawn by the server.
 * @typedef {[number, number]} Point
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {{name: string, colour: string}} Side
 * @typedef {{label: string, value?: string, cites?: string[]}} Item
 * @typedef {{rows: string[][], lit: number | null}} Chart
 * @typedef {{label: string, boxes: string[], at: number, cites: string[]}} Track
 * @typedef {{hex: Hex, mark: string, text: string, side: string, art: Art}} Marker
 * @typedef {{name: string, value: string, choices: string[]}} Dial
 * @typedef {{label: string, hexes: Record<Hex, string>, cites: string[], hostile: boolean}} Shade
 */

/**
 * @typedef {object} Rule
 * @property {string} id
 * @property {"errata" | "reported" | "reconstructed"} source
 * @property {string} chapter
 * @property {string} title
 * @property {string} text
 * @property {string} off What holds when it is switched off.
 * @property {string} settled
 * @property {string[]} printed Its numbers in the printed rulebook.
 * @property {string} amends The base rule under which it belongs.
 * @property {string} [number] The owner's or the designer's own.
 * @property {boolean} [reworded] Its words are the owner's.
 * @property {string} [waived] What goes ahead when this limit only warns.
 * @property {boolean} [warns] In a game's list, its folder sets it to warn.
 * @property {string} [covers] The source of the switches that go off with this one.
 *
 * @typedef {object} Reading
 * @property {string} name
 * @property {string[]} clauses
 * @property {string} default
 * @property {Record<string, string>} choices
 * @property {string} reason
 * @property {boolean} [optional] It is an optional rule, and not a doubt in the sheet.
 *
 * @typedef {Rule & {on: boolean, warns: boolean, readings: (Reading & {chosen: string})[]}} RuleInForce
 */

/**
 * @typedef {object} Scenario
 * @property {string} id
 * @property {string} title
 * @property {string} briefing
 * @property {number} turns
 * @property {number} hexes
 * @property {number} units
 * @property {string[]} sides
 *
 * @typedef {object} Game
 * @property {string} id Its key on the shelf.
 * @property {string} folder The name of its folder, unless it is simply one of ours.
 * @property {boolean} designed It is made from data alone.
 * @property {string} title
 * @property {string} subject
 * @property {string} notice
 * @property {string} credits
 * @property {Scenario[]} scenarios
 * @property {Rule[]} switches
 * @property {Rule[]} limits
 * @property {Reading[]} readings
 * @property {string[]} players The computer's, from the weakest to the strongest.
 * @property {Record<string, Side>} side_styles
 *
 * @typedef {object} Setup
 * @property {string} game
 * @property {string} scenario
 * @property {string} dice
 * @property {string | null} seed
 * @property {string[]} off
 * @property {string[]} warn
 * @property {Record<string, string>} readings
 */

/**
 * @typedef {object} Sheet The printed map.
 * @property {Art} art
 * @property {Box} box
 * @property {number} period The way round a map that wraps, or else 0.
 * @property {Point[]} corners Of any hex, from its centre.
 * @property {{size: number, stack_step: number}} counter
 * @property {Point[]} marker_spots
 * @property {Record<Hex, {centre: Point, place: string, terrain: string[]}>} hexes
 * @property {{name: string, art: Art}[]} legend
 * @property {{art: Art, levels: Level[]} | null} [printed] The owner's map. Its levels grow finer.
 * @property {boolean} [printed_counters]
 *
 * @typedef {{density: number, tiles: Tile[]}} Level With so many pixels to a unit of the sheet.
 * @typedef {{href: string, box: Box, middle: Point, reach: number}} Tile
 *
 * @typedef {object} Board Everything that stays the same through a match.
 * @property {string} game
 * @property {string} shelf The key of its book and desk. Empty if this server has not its folder.
 * @property {string} folder
 * @property {boolean} designed
 * @property {string} title
 * @property {string} scenario
 * @property {string} briefing
 * @property {string} notice
 * @property {string} credits
 * @property {Record<string, Side>} sides
 * @property {boolean} secret_orders
 * @property {RuleInForce[]} rules
 * @property {{name: string, title: string, needs_unit: boolean}[]} overlays
 * @property {{id: string, side: string, name: string}[]} spares Counters not in the scenario.
 * @property {Sheet} map
 * @property {string[]} player_choices The computer's players, from the weakest to the strongest.
 */

/**
 * @typedef {object} Facts Those of a note's facts that the page shows in its own way.
 * @property {Hex} [hex]
 * @property {Hex[]} [route]
 * @property {number} [die]
 * @property {string} [result] The code of a combat result.
 * @property {number} [attack]
 * @property {number} [defense]
 * @property {string} [odds]
 * @property {number} [shift]
 * @property {number} [modifier] To the die.
 * @property {number} [superiority]
 * @property {string} [column]
 * @property {Record<string, number>} [chances] How many faces of one die give each result.
 * @property {boolean} [warning]
 * @property {number} [turn] The turn that begins.
 * @property {string} [side] The side that it concerns.
 * @property {string} [phase] The phase that begins.
 * @property {Record<string, Hex>} [moves] Where units have moved to.
 * @property {Hex} [origin] Where a shot at `hex` comes from.
 * @property {Hex[]} [area] The hexes that are shelled.
 * @property {string[]} [lost] The units that are eliminated.
 * @property {boolean} [stale] The action was chosen in a position that has passed.
 * @property {string} [message] The one that came with a turn file.
 *
 * @typedef {{text: string, cites: string[], facts: Facts, items: Item[]}} Note
 * @typedef {{legal: boolean, notes: Note[]}} Ruling
 *
 * @typedef {object} Line One action in the log.
 * @property {number} number
 * @property {number | null} undoes
 * @property {number | null} takes_back The first of the lines that it takes back by agreement.
 * @property {boolean} standing A standing order chose it.
 * @property {boolean} reveals It opened secret orders.
 * @property {string} side
 * @property {string} action
 * @property {string[]} dice
 * @property {boolean} private
 * @property {boolean} selection
 * @property {boolean} override
 * @property {Note[]} notes The ruling on the action.
 * @property {Note[]} events What followed, up to the next decision.
 */

/**
 * @typedef {object} Unit
 * @property {string} id
 * @property {string} side
 * @property {Hex | null} hex
 * @property {string} name
 * @property {{name: string, text: string}[]} factors
 * @property {boolean} reduced
 * @property {boolean} spent
 * @property {{mark: string, text: string}[]} badges
 * @property {string[]} details
 * @property {Hex[]} trace
 * @property {string} carried_by
 * @property {Art} art
 *
 * @typedef {object} Plot
 * @property {string} side
 * @property {string} unit
 * @property {string} text
 * @property {"move" | "assault" | "fire" | "area" | "mark" | "line"} kind
 * @property {Hex[]} path
 * @property {Hex[]} area
 * @property {string} mark
 * @property {boolean} later
 *
 * @typedef {object} Action
 * @property {string} text
 * @property {string} verb
 * @property {string | null} unit
 * @property {Hex | null} hex
 * @property {string[]} words
 * @property {string} label
 * @property {string} hint
 * @property {"acts" | "selects" | "drops-one" | "drops-all"} effect On the selection in hand.
 * @property {boolean} ends_phase
 *
 * @typedef {object} Prompt
 * @property {string} title
 * @property {string} text
 * @property {string} rule
 * @property {string[]} chosen
 * @property {Hex} target
 * @property {string} unit_click
 * @property {string} hex_click
 * @property {string} cancel
 * @property {Chart | null} chart
 * @property {string} panel The title of the panel in which the choice is made.
 * @property {{rule: string, title: string, text: string}[]} reminders Special rules now due.
 *
 * @typedef {{cells: string[], side: string, hexes: Hex[], actions: string[], cites: string[]}} Row
 * @typedef {{title: string, headings: string[], rows: Row[]}} Ledger
 *
 * @typedef {object} Panel
 * @property {string} title
 * @property {Item[]} items
 * @property {Track[]} tracks
 * @property {Chart | null} chart
 * @property {"status" | "charts" | "own"} place
 * @property {Ledger[]} ledgers
 *
 * @typedef {object} Table The position as one seat sees it.
 * @property {string} side
 * @property {number} turn
 * @property {number} turns
 * @property {string[]} to_act
 * @property {Unit[]} units
 * @property {Unit[]} off_map
 * @property {Marker[]} markers
 * @property {Plot[]} plots
 * @property {Record<string, Hex[]>} territory
 * @property {Panel[]} panels
 * @property {Dial[]} dials
 * @property {Track | null} sequence
 * @property {string[]} ready The units that have yet to act in this phase, and could.
 * @property {Prompt | null} prompt
 * @property {Note | null} preview
 * @property {Action[]} actions
 * @property {{points: Record<string, number>, winner: string | null, verdict?: string} | null} result
 * @property {boolean} can_undo
 * @property {Line[]} log
 * @property {number} version
 * @property {Summary["dice"]} dice
 * @property {Mail} [mail]
 */

/**
 * @typedef {object} Mail Where a game by mail stands.
 * @property {string} id
 * @property {string | null} side Whose copy it is.
 * @property {string | null} holder The one side that may play on.
 * @property {number} files How many there have been.
 * @property {boolean} written The last of them is this side's.
 * @property {boolean} ready This side's turn file is due.
 *
 * @typedef {object} Summary
 * @property {Record<string, Side>} sides
 * @property {string} game
 * @property {string} title
 * @property {string} scenario
 * @property {number} turn
 * @property {number} turns
 * @property {string[]} to_act
 * @property {Table["result"]} result
 * @property {boolean} playable
 * @property {Record<string, string>} players
 * @property {"seeded" | "typed" | "open" | "sealed"} dice
 * @property {string} seed_hash
 * @property {string | null} seed Once the game is over.
 * @property {Mail | null} mail
 */

export {};
