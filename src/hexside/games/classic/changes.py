"""Errata and house rules: which are in force, and whether each can be applied."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from hexside.components.files import fit
from hexside.components.hex_names import known_hex
from hexside.components.kit import Kit, overlay
from hexside.components.legend import feature_name
from hexside.components.notation import band_in, odds_in
from hexside.components.problems import AlreadyNotedError, noting, reading
from hexside.components.shapes import suggested
from hexside.components.tables import Table
from hexside.core.action import id_among
from hexside.core.errors import InputError, quoted
from hexside.core.rulebook import Options
from hexside.games.classic.checks import NUMBER, Checker
from hexside.games.classic.citations import TOPICS, id_of_change, numbered, wordings
from hexside.games.classic.counters import plain_fields, rows_of
from hexside.games.classic.design import Design
from hexside.games.classic.outcomes import Outcomes
from hexside.games.classic.rows import Counter
from hexside.games.classic.settings import Cell, Change, Settings
from hexside.games.classic.spelling import fit_the_rest, key_of
from hexside.games.classic.terrain_file import read_kind, terrain_column


def reading_of(change: Change) -> str:
    """The name by which an optional one is chosen."""
    return key_of(change.name or change.rule)


def in_force(design: Design, prefix: str, options: Options) -> list[Change]:
    """In the order in which they apply: the errata, and then the house rules."""
    return [
        change
        for change in (*design.errata, *design.house_rules)
        if id_of_change(prefix, change) not in options.off
        and (not change.optional or options.readings.get(reading_of(change)) == "on")
    ]


def laid_over(kit: Kit, *layers: dict[str, Any]) -> dict[str, Any]:
    """The game's settings, with what a scenario and any changes say in place of them."""
    settings = {topic: kit.numbers[topic] for topic in TOPICS if topic in kit.numbers}
    for layer in layers:
        settings = overlay(settings, {key: value for key, value in layer.items() if key in TOPICS})
    return settings


def with_cells(name: str, table: Table, changes: Sequence[Change]) -> Table:
    rows = [list(row) for row in table.rows]
    for cell in (cell for change in changes for cell in change.cells if cell.table == name):
        row = next(row for row in rows if row[0] == str(cell.die))
        row[table.header.index(cell.column)] = cell.result
    return replace(table, rows=tuple(map(tuple, rows)))


def checked_changes(kit: Kit, design: Design, checker: Checker) -> dict[str, Any]:
    """The errata and the house rules in plain form. Under `check`, without the faulty ones."""
    prefix, found = kit.about.prefix, dict[str, Any]()
    taken = {numbered(prefix, part.rule).lower() for _, part in wordings(design) if part.rule}
    for key, changes in (("errata", design.errata), ("house_rules", design.house_rules)):
        found[key] = []
        for number, change in enumerate(changes, 1):
            with noting(f"{key}: no. {number}") as attempt:
                with noting():
                    _check_name(change, id_of_change(prefix, change).lower(), taken)
                plain = _checked(kit, change, checker)
            if not attempt.failed:
                found[key].append(to_builtins(plain))
    return found


def _check_name(change: Change, rule: str, taken: set[str]) -> None:
    if not re.fullmatch(NUMBER, change.name or change.rule):
        raise InputError('it needs a name of letters and digits. Add one, as in name = "fords".')
    if rule in taken:
        raise InputError(
            f"another rule is called {quoted(change.name or change.rule)}. Give it a `name` "
            "of its own."
        )
    taken.add(rule)
    if not (change.settings or change.cells or change.terrain or change.units):
        raise InputError(
            "it changes nothing. Give it `settings`, `cells`, `terrain` or `units`. For a rule "
            "that the players apply, use [[reminders]]."
        )


def _checked(kit: Kit, change: Change, checker: Checker) -> Change:
    with reading("settings"):
        stated, settings = fit_the_rest(change.settings, Settings)
        whole = fit(laid_over(kit, settings), Settings)
        checker.check(stated, whole, settings)
    cells = []
    for number, cell in enumerate(change.cells, 1):
        with noting(f"cells: no. {number}"):
            cells.append(_cell(kit, cell, Outcomes(whole.results)))
    return replace(
        change,
        settings=settings,
        cells=tuple(cells),
        terrain=_terrain(kit, change),
        units=_units(kit, change, checker),
    )


def _cell(kit: Kit, cell: Cell, outcomes: Outcomes) -> Cell:
    tables = [name for name in kit.tables if name not in ("units", "terrain")]
    if key_of(cell.table) not in tables:
        raise InputError(f"There is no table {quoted(cell.table)}. {suggested(cell.table, tables)}")
    table = kit.tables[key_of(cell.table)]
    if not table.file:
        raise AlreadyNotedError
    headings, rolls = table.header[1:], [row[0] for row in table.rows]
    alike = [
        heading
        for read in (str, odds_in, band_in)
        for heading in headings
        if read(cell.column) and read(heading) == read(cell.column)
    ]
    if not alike:
        raise InputError(
            f"There is no column {quoted(cell.column)}. Choose from: {', '.join(headings)}."
        )
    if str(cell.die) not in rolls:
        raise InputError(f"die: the table has no row {cell.die}. Choose from: {', '.join(rolls)}.")
    with reading("result"):
        if not cell.result:
            raise InputError('it is not given. Add it, as in result = "DR", or "-" for no effect.')
        return replace(
            cell, table=key_of(cell.table), column=alike[0], result=outcomes.read(cell.result)
        )


def _terrain(kit: Kit, change: Change) -> dict[str, dict[str, str]]:
    legend, found = kit.about.legend, {}
    for name, stated in change.terrain.items():
        with noting(f"terrain: {name[:60]}"):
            key = feature_name(key_of(name), legend)
            if key not in legend:
                raise InputError(f"There is no terrain {quoted(name)}. {suggested(name, legend)}")
            found[key] = {terrain_column(column): str(cell) for column, cell in stated.items()}
            read_kind(key, legend[key], found[key])
    return found


def _units(kit: Kit, change: Change, checker: Checker) -> dict[str, dict[str, Any]]:
    counters, found = rows_of(kit.tables["units"]), {}
    if change.units and not kit.tables["units"].file:
        raise AlreadyNotedError
    for typed, stated in change.units.items():
        key = id_among(typed, counters)
        with noting(f"units: {key[:60]}"):
            if key not in counters:
                raise InputError(f"There is no unit {quoted(key)}. {suggested(key, counters)}")
            found[key] = plain_fields(stated)
            counter = fit(found[key] | {"id": key, "side": counters[key]["side"]}, Counter)
            if counter.hex:
                known_hex(counter.hex, checker.board.index)
    return found
