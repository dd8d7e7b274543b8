"""The hexes and hexsides that a file names."""

import re
from collections.abc import Collection

from hexside.core.errors import InputError, quoted, unknown
from hexside.hexes.board import Board
from hexside.hexes.labels import Hex, hexside_readings, meant

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    rf"\d+([-/.])\d+\1\d+([ T].*)?|\d+[-. ]+{_MONTH}|{_MONTH}[-. ]+\d+", re.IGNORECASE
)


def known_hex(label: str, hexes: Collection[Hex]) -> Hex:
    """The hex that a file means, in any letter case, with any zero that a spreadsheet dropped."""
    if found := meant(label, hexes):
        return found
    if _DATE.fullmatch(label):
        raise InputError(
            f"a spreadsheet has made the date {quoted(label)} of this hex. "
            "Format the column as text, and type the hex again."
        )
    problem = unknown("hex", label, hexes)
    if problem.endswith(f"{quoted(label)}.") and hexes:
        problem += f" The map's hexes run from {min(hexes)} to {max(hexes)}."
    raise InputError(problem)


def hexside_ends(key: str, hexes: Collection[Hex]) -> tuple[Hex, Hex]:
    """The two hexes of a key such as `1009-1010`, or `12-05-12-06`."""
    a, _, b = key.partition("-")
    if a in hexes and b in hexes:
        return a, b
    for ends in hexside_readings(key, hexes):
        return ends
    parts = key.split("-")
    if len(parts) < 2:
        raise InputError(f"{quoted(key)} is no hexside. Name its two hexes, as in 1009-1010.")
    half = len(parts) // 2
    return known_hex("-".join(parts[:half]), hexes), known_hex("-".join(parts[half:]), hexes)


def hexside_key(board: Board, a: str, b: str) -> str:
    """The key of the side between two hexes, which must touch."""
    a, b = sorted((known_hex(a, board.index), known_hex(b, board.index)))
    if b not in board.neighbours[a]:
        raise InputError(f"{a} does not touch {b}. It touches {', '.join(board.neighbours[a])}.")
    return f"{a}-{b}"
