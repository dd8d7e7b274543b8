"""A scenario's forces: counters from units.csv, with where and when each comes into play."""

from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import takewhile
from typing import Any, TypeVar

from msgspec import structs, to_builtins

from hexside.components.kit import Kit, Scenario
from hexside.components.maps import known_hex
from hexside.components.problems import is_collecting, note, noting
from hexside.components.shapes import as_known, refuse, suggested, try_fit
from hexside.components.tables import Table
from hexside.core.errors import quoted, unknown
from hexside.hexes.labels import Hex

Fields = dict[str, Any]
"""A unit as a row of units.csv, a case or an override states it."""


V = TypeVar("V")

_FEW = 8


def scenario_forces(
    kit: Kit,
    card: Scenario,
    check: Callable[[Fields], object],
    links: Collection[str] = (),
    shape: Any = None,
) -> dict[str, Fields]:
    """Each unit's row, with its `hex`, or its `arrives` and `entry`. Every row is checked.

    `links` are the columns that name another unit, and `shape` has a field for every column.
    """
    counters, faulty = _counters(_known_columns(kit.tables["units"], shape), check, links)
    placings: list[tuple[str, str, Fields]] = [
        ("setup", u, {"hex": h}) for u, h in card.setup.items()
    ]
    for number, group in enumerate(card.reinforcements, 1):
        arrival = {"arrives": group.turn, "entry": group.entry}
        placings += [(f"reinforcements: no. {number}", unit, arrival) for unit in group.units]
    forces: dict[str, Fields] = {}
    strangers: list[str] = []
    with noting(card.file) as attempt:
        for place, name, placing in placings:
            unit = as_known(name, counters)
            if unit not in counters:
                strangers.append(f"{place}: {unknown('unit', name, counters)}")
            elif unit in forces:
                note(f"{place}: {quoted(name)} is placed twice", "Keep one of its places.")
            elif unit not in faulty:
                with noting(f"{place}: {name}" if place == "setup" else place):
                    if is_collecting():
                        check(counters[unit] | placing)
                    forces[unit] = counters[unit] | placing
        if len(strangers) > max(_FEW, len(placings) // 2):
            advice = "Set up your own counters in it, or delete it."
            note(f"{len(strangers)} of its units are not in {kit.tables['units'].file}", advice)
        else:
            refuse(strangers)
    if attempt.failed or faulty:
        # Whoever names a unit that has been blamed is not at fault too.
        return {
            unit: {k: v for k, v in row.items() if k not in links or v in forces}
            for unit, row in forces.items()
        }
    return forces


def _known_columns(table: Table, shape: Any) -> Table:
    """A wrong heading is one mistake, and not one in every row."""
    fields = [field.encode_name for field in structs.fields(shape)] if shape else table.header
    kept = [at for at, name in enumerate(table.header) if as_known(name, fields) in fields]
    for at, name in enumerate(table.header):
        if at not in kept and any(row[at] for row in table.rows):
            advice = f"{suggested(name, fields)} A column headed `notes` is not read."
            note(f"{table.cell(None, at)}: There is no column {quoted(name)}", advice)
    if len(kept) == len(table.header):
        return table
    header, *rows = (tuple(row[at] for at in kept) for row in (table.header, *table.rows))
    return structs.replace(table, header=header, rows=tuple(rows))


def _counters(
    table: Table, check: Callable[[Fields], object], links: Collection[str]
) -> tuple[dict[str, Fields], set[str]]:
    """The rows by id, and the ids of those with a problem that has been noted."""
    counters, places, faulty = dict[str, Fields](), dict[str, str](), set[str]()
    for place, row in table.records(Fields):
        key = row.get("id", "")
        if key in counters and key:
            note(f"{place}: id: the id {quoted(key)} is used twice", "Rename one of them.")
        with noting(place) as attempt:
            check(row)
        if counters.setdefault(key, row) is row:
            places[key] = place
            faulty.update([key] * attempt.failed)
    blamed = set()
    for key, row in counters.items():
        for link in (link for link in links if link in row):
            row[link] = as_known(row[link], counters)
            if row[link] not in counters:
                faulty.add(key)
                if row[link] not in blamed:
                    blamed.add(row[link])
                    note(f"{places[key]}: {link}: {unknown('unit', row[link], counters)}")
    return counters, faulty


def printed_counters(table: Table, shape: type[Any]) -> list[Fields]:
    """The sound rows as typed values. A unit's state, from its `hex` on, is left out."""
    fitted = (try_fit(row, shape) for _, row in _known_columns(table, shape).records(Fields))
    rows = (to_builtins(row).items() for row, faults in fitted if not faults)
    return [dict(takewhile(lambda field: field[0] != "hex", row)) for row in rows]


def restaged(forces: Mapping[str, Fields], changes: Mapping[str, Fields]) -> dict[str, Fields]:
    """The forces with a case's units added or changed. One that is given a hex has arrived."""
    staged = dict(forces)
    for key, fields in changes.items():
        arrived = {"arrives": 0, "entry": ()} if "hex" in fields else {}
        waiting = {"hex": ""} if "arrives" in fields else {}
        staged[key] = staged.get(key, {}) | arrived | waiting | fields | {"id": key}
    return staged


def known_hexes(labels: Iterable[Hex], hexes: Collection[Hex]) -> dict[Hex, Hex]:
    """Each label as typed, with the hex that it means."""
    found = {}
    for label in labels:
        with noting():
            found[label] = known_hex(label, hexes)
    return found


def by_known_hex(stated: Mapping[Hex, V], hexes: Collection[Hex]) -> dict[Hex, V]:
    return {where: stated[label] for label, where in known_hexes(stated, hexes).items()}
