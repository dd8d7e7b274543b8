"""Counters as people list them, and the units that they make."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from hexside.components.columns import Factors, heading_name
from hexside.components.files import fit
from hexside.components.hex_names import known_hex
from hexside.components.problems import note, noting, warn
from hexside.components.shapes import TRUTHS, suggested
from hexside.components.tables import Table
from hexside.core.action import check_id
from hexside.core.errors import InputError, quoted, unknown
from hexside.games.classic.design import Army
from hexside.games.classic.places import check_place, hexes_named
from hexside.games.classic.rows import Counter, Stated
from hexside.games.classic.spelling import key_of
from hexside.games.classic.units import Unit
from hexside.hexes.board import Board
from hexside.mechanics.forces import Fields

MOST_COUNTERS = 5000
PLACING = ("hex", "arrives", "entry")

_JOINED = {"factors": "", "combat": "", "strength": "", "reduced": "reduced_", "back": "reduced_"}
_JOINED |= {"reduced_combat": "reduced_", "reduced_strength": "reduced_"}
_OTHER_NAMES = {"turn": "arrives", "arrival": "arrives", "vp": "points", "zoc": "zone"}
_OTHER_NAMES |= {"fpf": "support", "setup": "hex", "set_up": "hex", "unit": "name"}
_KIND = ("type", "formation", "mobility")
_KNOWN = (*Counter.__struct_fields__, *_JOINED)


def plain_fields(stated: Mapping[str, Any]) -> Fields:
    """With 4-3-6, 6-4 or one `combat` strength given as attack, defense and movement."""
    fields: Fields = {}
    for typed, value in stated.items():
        name = heading_name(typed, Stated.__struct_fields__)
        text = str(value).strip()
        if name in _JOINED and (held := re.fullmatch(r"[(\[](\d+)[)\]](-\d+)?", text)):
            # A strength in brackets is for defence only.
            own = {"attack": "0", "defense": held[1], "movement": (held[2] or "")[1:]}
            fields = {_JOINED[name] + each: own[each] for each in own if own[each]} | fields
            continue
        is_flag = name == "reduced" and not text.isdigit() and text.lower() in TRUTHS
        if name not in _JOINED or is_flag:
            fields[name] = value
        elif text.isdigit():
            fields = {_JOINED[name] + each: text for each in ("attack", "defense")} | fields
        else:
            fields = Factors(_JOINED[name], (), ()).split(text, ()) | fields
    if isinstance(fields.get("entry"), str):
        fields["entry"] = fields["entry"].replace(",", " ").replace(";", " ").split()
    return fields


def tidied(table: Table, columns: Mapping[str, str], sides: Mapping[str, Army]) -> Table:
    """The table with only the columns that we read, under our headings, and sides by their ids."""
    names = _headings(table, columns)
    side_of = {key_of(w): key for key, army in sides.items() for w in (*army.also, army.name, key)}
    if len(table.rows) > MOST_COUNTERS:
        raise InputError(
            f"{table.place(MOST_COUNTERS)}: a game has at most {MOST_COUNTERS} counters. "
            "Delete some."
        )
    rows, lines = dict[str, Fields](), []
    for number, row in enumerate(table.rows):
        with noting(table.place(number)):
            cells = {name: cell for name, cell in zip(names, row, strict=True) if name and cell}
            key = cells.get("id", "")
            if key in rows or not key:
                cause = f"the id {quoted(key)} is used twice" if key else "the counter has no id"
                raise InputError(f"{cause}. Give each counter one of its own.")
            # A faulty counter keeps its place and kind, so that what names it is not faulty too.
            whose = side_of.get(key_of(cells.get("side", "")), next(iter(sides)))
            kind = {name: cells[name][:100] for name in _KIND if name in cells}
            rows[key] = {"id": key, "side": whose, "stacking": "0", **kind}
            lines.append(table.lines[number])
            fields = plain_fields({name: cell for name, cell in cells.items() if cell != "-"})
            if "attack" in names and "defense" in fields and "barrage" not in fields:
                fields.setdefault("attack", "0")  # Left blank beside a defence, it has none.
            with noting() as attempt:
                fit(fields, Counter)
            if (side := key_of(fields.get("side", ""))) and side not in side_of:
                raise InputError(
                    f"There is no side {quoted(fields['side'])}. {suggested(side, sides)} If your "
                    f'file calls a side that, give it also = ["{side[:20]}"] under [sides] '
                    "in game.toml."
                )
            if not attempt.failed:
                _check_values(fields)
                rows[key] = fields | {
                    "side": side_of[side],
                    "entry": " ".join(fields.get("entry", ())),
                }
    header = tuple(
        n for n in Counter.__struct_fields__ if n == "id" or any(r.get(n) for r in rows.values())
    )
    listed = tuple(tuple(row.get(name, "") for name in header) for row in rows.values())
    return replace(table, header=header, rows=listed, lines=tuple(lines), origins=())


def _headings(table: Table, columns: Mapping[str, str]) -> list[str]:
    own = {heading_name(theirs): heading_name(ours) for ours, theirs in columns.items()}
    names = []
    for at, heading in enumerate(table.header):
        name = own.get(heading) or _OTHER_NAMES.get(heading, heading)
        replaced = name in own.values() or (name != heading and name in table.header)
        names.append(name if heading in own or (name in _KNOWN and not replaced) else "")
        near = [known for known in _KNOWN if _is_a_slip_for(name, known)]
        if name not in _KNOWN and near and near[0] not in table.header:
            message = f"{table.cell(None, at)}: the column {quoted(heading)} is not read"
            warn(message, f"Did you mean {near[0]!r}?")
        if not names[-1] and heading in ("quantity", "qty", "count", "copies"):
            message = f"{table.cell(None, at)}: the column {quoted(heading)} is not read"
            warn(message, "Give each counter a row and an id of its own.")
    for wanted in (("side",), ("attack", "defense", *_JOINED), ("movement", *_JOINED)):
        if table.rows and not set(wanted).intersection(names):
            raise InputError(
                f"{table.file}, row {table.header_line}: there is no column {wanted[0]!r}. Add "
                f'it, or name yours under [columns] in game.toml, as in {wanted[0]} = "HEADING".'
            )
    return names


def column_faults(table: Table, columns: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """What is wrong with [columns], by its keys."""
    for ours, theirs in columns.items():
        if heading_name(ours) not in _KNOWN:
            yield ours, f"There is no value {quoted(ours)} on a counter. {suggested(ours, _KNOWN)}"
        elif theirs and heading_name(theirs) not in (*table.header, *_JOINED):
            yield (
                ours,
                f"{table.file} has no column {quoted(theirs)}. {suggested(theirs, table.header)}",
            )


def _is_a_slip_for(word: str, known: str) -> bool:
    from rapidfuzz.distance import OSA

    return len(word) > 3 and OSA.distance(word, known) <= 1 + (len(known) > 7)


def _check_values(fields: Fields) -> None:
    if "attack" not in fields and "defense" not in fields:
        note("the counter has no strength", "Give its attack and defense, or values such as 4-3-6.")
    if "movement" not in fields:
        note("the counter has no movement allowance", "Give it one; 0 if it cannot move.")


def rows_of(table: Table) -> dict[str, Fields]:
    """The counters of a tidied table."""
    rows = ({k: v for k, v in zip(table.header, row, strict=True) if v} for row in table.rows)
    return {row["id"]: row for row in rows}


def make_unit(fields: Fields, sides: tuple[str, ...], board: Board, usual_steps: int) -> Unit:
    """What is left out is the plainest."""
    stated = fit(fields, Stated)
    check_id(stated.id, sides, board)
    if key_of(stated.side) not in sides:
        raise InputError(unknown("side", stated.side, sides))
    for word in stated.entry:
        check_place(board, word)
    attack = _or(stated.attack, stated.barrage or _or(stated.defense, 1))
    full = attack, _or(stated.defense, attack), _or(stated.movement, 4)
    last = (
        stated.reduced_attack,
        _or_none(stated.reduced_defense, stated.reduced_attack),
        stated.reduced_movement,
    )
    two_sided = any(value is not None for value in last)
    steps = stated.steps or (2 if two_sided else usual_steps)
    lost = steps if stated.eliminated else max(stated.lost, stated.reduced)
    if lost >= steps and not stated.eliminated:
        raise InputError(
            "it has too few steps to have lost that many. Give it `steps`, or say "
            "`eliminated = true`."
        )
    unit = Unit(
        id=stated.id,
        side=key_of(stated.side),
        name=stated.name,
        label=stated.label,
        hex=known_hex(stated.hex, board.index) if stated.hex and not stated.exited else "",
        type=key_of(stated.type),
        size=stated.size,
        formation=stated.formation,
        mobility=key_of(stated.mobility),
        faces=_faces(full, last, steps),
        range=stated.range,
        barrage=stated.barrage,
        support=stated.support,
        stacking=stated.stacking,
        points=_or(stated.points, full[0] or full[1]),
        zone=stated.zone,
        arrives=stated.arrives,
        entry=hexes_named(board, stated.entry),
        exited=stated.exited,
        supplied=stated.supplied,
        isolated=stated.isolated,
        demoralised=stated.demoralised,
    )
    return unit.with_steps(steps - lost)


def _faces(
    full: tuple[int, int, int], last: tuple[int | None, ...], steps: int
) -> tuple[tuple[int, int, int], ...]:
    """Steps between the two printed sides fall evenly between them, rounded up."""

    def value(which: int, left: int) -> int:
        high, low = full[which], last[which]
        if left == steps or (low is None and which == 2):
            return high
        if low is None:
            return -(-high * left // steps)
        return low - (low - high) * (left - 1) // (steps - 1)

    return tuple((value(0, n), value(1, n), value(2, n)) for n in range(steps, 0, -1))


def _or(stated: int | None, usual: int) -> int:
    return usual if stated is None else stated


def _or_none(stated: int | None, other: int | None) -> int | None:
    return other if stated is None else stated
