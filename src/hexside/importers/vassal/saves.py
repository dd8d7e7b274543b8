"""Saved games (.vsav), for where their pieces stand."""

from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple

from hexside.core.errors import InputError
from hexside.importers import limits
from hexside.importers.archive import Archive
from hexside.importers.limits import Allowance
from hexside.importers.names import tidy
from hexside.importers.vassal.strings import field, split, whole

_SCRAMBLED = b"!VCSK"
_PICKER = "BoardPicker"

Place = tuple[str, int, int]
"""A window, and a point in its pixels."""


class Saved(NamedTuple):
    name: str
    image: str
    slot: str
    text: str
    place: Place


class Save(NamedTuple):
    pieces: list[Saved]
    """Those that are in some window."""
    choices: dict[str, str]
    """By window, the command that picks its boards."""


class SaveReader:
    """For all the saves of one module."""

    def __init__(self) -> None:
        self._bytes = Allowance(limits.MAX_ALL_SAVE_BYTES, "bytes in all saved games")
        self._commands = Allowance(limits.MAX_ALL_SAVE_COMMANDS, "commands in all saved games")

    def read(self, packed: bytes) -> Save:
        self._bytes.spend(len(packed))
        archive = Archive(BytesIO(packed))
        entry = archive.find("savedGame")
        if entry is None:
            raise InputError("it holds no saved game.")
        self._bytes.spend(entry.file_size)
        text = _unscrambled(archive.read(entry, limits.MAX_SAVE_BYTES))
        self._commands.spend(text.count("\x1b"))
        return parse_save(text)


def parse_save(text: str) -> Save:
    pieces: dict[str, Saved] = {}
    stacked: dict[str, Place] = {}
    choices = {}
    for command in _commands(text):
        if not command.startswith("+/"):
            window, picker, _ = command[:500].partition(_PICKER + "\t")
            if picker:
                choices[tidy(window)] = command
            continue
        Allowance(limits.MAX_PIECE_CHARACTERS, "characters in one piece").spend(len(command))
        _, key, kind, state = (*split(command, "/", 3), "", "")[:4]
        if kind == "stack" or kind.startswith("deck;"):
            where = split(state, ";")
            members = where[3:] if kind == "stack" else split(field(where, 4), ",")
            stacked |= dict.fromkeys(members, _place(where))
            continue
        # The basic piece is innermost, so it comes last, and its traits need not be decoded.
        basic = split(kind.rpartition("\t")[2], ";")
        if basic[0] == "piece":
            where = split(state.rpartition("\t")[2], ";")
            image = field(basic, 3).strip()
            pieces[key] = Saved(field(basic, 4), image, field(where, 3), command, _place(where))
    placed = [each._replace(place=stacked.get(key, each.place)) for key, each in pieces.items()]
    return Save([each for each in placed if each.place[0] not in ("", "null")], choices)


def _place(fields: list[str]) -> Place:
    return tidy(fields[0]), whole(field(fields, 1)), whole(field(fields, 2))


def _commands(text: str) -> Iterator[str]:
    """However deeply they nest: nesting only adds backslashes before the separator."""
    Allowance(limits.MAX_SAVE_COMMANDS, "commands in a saved game").spend(text.count("\x1b"))
    return (command.rstrip("\\") for command in text.split("\x1b"))


def _unscrambled(raw: bytes) -> str:
    if raw.startswith(_SCRAMBLED):
        try:
            coded = bytes.fromhex(raw[len(_SCRAMBLED) :].decode("ascii"))
            raw = coded[1:].translate(bytes(byte ^ coded[0] for byte in range(256)))
        except (ValueError, IndexError):
            raise InputError("its saved game is damaged.") from None
    elif raw.startswith(b"!V"):
        raise InputError("its saved game is in a format that Hexside does not know.")
    return raw.decode(errors="replace")
