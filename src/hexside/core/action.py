"""Actions, and reading them from text."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from msgspec import Struct

from hexside.core.errors import InputError, quoted, unknown
from hexside.hexes.board import Board
from hexside.hexes.labels import Hex, meant

MAX_ACTION_LENGTH = 500


class Action(Struct, frozen=True, gc=False, omit_defaults=True):
    """One small decision. Its text is the verb, unit, hex and other words, in that order."""

    verb: str
    unit: str = ""
    hex: Hex = ""
    words: tuple[str, ...] = ()

    def __str__(self) -> str:
        return " ".join(part for part in (self.verb, self.unit, self.hex, *self.words) if part)


class Unreadable(ValueError):
    """The text is not an action of this game."""


def read_action(usage: str, words: list[str], units: Mapping[str, Any], board: Board) -> Action:
    """Fit the words after a verb to its usage, such as `retreat UNIT HEX`.

    UNIT and HEX must exist. Other capitals take any word, and a last `...` any number more.
    """
    verb, *slots = usage.split()
    open_ended = slots[-1:] == ["..."]
    if open_ended:
        slots.pop()
    if len(words) < len(slots) or (len(words) > len(slots) and not open_ended):
        raise Unreadable(f"Write it as: {usage}.")
    unit = hex_ = ""
    rest = []
    for slot, word in zip(slots, words, strict=False):
        if slot == "UNIT":
            unit = read_unit(word, units)
        elif slot == "HEX":
            hex_ = read_hex(word, board)
        else:
            rest.append(word)
    return Action(verb, unit, hex_, (*rest, *words[len(slots) :]))


def id_among(word: str, ids: Collection[str]) -> str:
    """The id that a word means, in whatever letter case; or the word, if that is not clear."""
    alike = [word] if word in ids else [key for key in ids if key.casefold() == word.casefold()]
    return alike[0] if len(alike) == 1 else word


def read_unit(word: str, units: Mapping[str, Any]) -> str:
    if (key := id_among(word, units)) not in units:
        raise Unreadable(unknown("unit", word, units))
    return key


def read_hex(word: str, board: Board) -> Hex:
    """A label or a place, in any letter case. A missing digit may be a slip, so it is refused."""
    if word.upper() in board:
        return word.upper()
    for label, place in board.places.items():
        if place.lower() == word.lower():
            return label
    if likely := meant(word, board):
        raise Unreadable(f"There is no hex {quoted(word)}. Did you mean {likely!r}?")
    raise Unreadable(unknown("hex", word, [*board.hexes, *board.places.values()]))


def check_id(unit_id: str, sides: Collection[str], board: Board) -> None:
    """An id must be one word that cannot be taken for a side or a hex."""
    if not re.fullmatch(r"\w[\w./-]{0,39}", unit_id):
        raise InputError(f"the id {quoted(unit_id)} must be 1 to 40 letters, digits or hyphens.")
    if unit_id in sides or unit_id in board:
        raise InputError(f"the id {quoted(unit_id)} is also the name of a side or a hex.")
