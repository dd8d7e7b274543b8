"""The record of a game: JSON Lines, each chained to the last by a hash.

Reading one runs no rules. docs/records.md describes the format.
"""

import hashlib
import re
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple, Self

import msgspec
from msgspec import Struct

from hexside.components.kit import Kit
from hexside.core.errors import InputError
from hexside.core.rulebook import Options
from hexside.core.ruling import Note, plain
from hexside.core.state import CHANCE
from hexside.match.patch import Json, apply
from hexside.match.post import Post

FORMAT = 1
UNDO = "undo"

DiceKind = Literal["seeded", "typed", "open", "sealed"]
"""The last two are for games by mail."""

_HASHED = re.compile(rb'(.*),"hash":"([0-9a-f]{64})"\}', re.DOTALL)


class RecordWarning(UserWarning):
    """A record opened, but its last line was incomplete and has been left out."""


class DamagedRecord(InputError):
    """A Hexside record whose lines are not those that were written."""


class Header(Struct, frozen=True, omit_defaults=True):
    format: int
    hexside: str
    game: str
    scenario: str
    options: Options
    dice: DiceKind
    seed_hash: str
    state_format: int
    state: Json
    kit: Kit
    mail: str = ""
    """The id of a game by mail, which every player's copy has."""

    @property
    def package(self) -> str:
        return self.kit.about.package


class Entry(Struct, frozen=True, omit_defaults=True):
    """One line after the first. With no `side`, it is the umpire's own."""

    side: str = ""
    action: str = ""
    dice: tuple[str, ...] = ()
    notes: tuple[Note, ...] = ()
    events: tuple[Note, ...] = ()
    change: Json = {}
    closes: Literal["", "own", "all"] = ""
    """Whose undo this action closes."""
    private: bool = False
    """Known only to `side`, and outside the shared chain."""
    seed: str = ""
    state_format: int = 0
    """Set on the line that migrates the state."""
    standing: bool = False
    """A standing order made the choice."""
    post: Post | None = None

    @property
    def reveals(self) -> bool:
        """Whether secret orders came to light."""
        return self.closes == "all" and "seals" in self.change and self.back_to is None

    @property
    def back_to(self) -> int | None:
        """If this line carried out a take-back, how many of the sides' shared lines still stand."""
        return next((note.facts["back_to"] for note in self.notes if "back_to" in note.facts), None)


class Undoable(NamedTuple):
    entry: Entry
    inverse: Json


class Record:
    """The lines so far, the state that they add up to, and what can still be undone."""

    def __init__(self, header: Header, line: bytes | None = None) -> None:
        if line is None:
            # Spaced out, since this is the line that people and other programs look at.
            line = _with_hash("", msgspec.json.format(msgspec.json.encode(header), indent=0))
        self.header = header
        self.lines = [line]
        self.entries: list[Entry] = []
        self.state: Json = plain(header.state)
        self.state_format = header.state_format
        self.seed = ""
        self.undoable: dict[str, list[Undoable]] = {}
        self._shared = _hash_in(line)
        self._private: dict[str, str] = {}
        self._counts = Counter[str | None]()
        self._state_is_shared = False
        """With a copy. Copying it can wait until either of them changes."""

    def copy(self) -> Self:
        copy = object.__new__(type(self))
        copy.__dict__.update(self.__dict__)
        copy.lines, copy.entries = self.lines.copy(), self.entries.copy()
        copy._private, copy._counts = self._private.copy(), self._counts.copy()
        copy._state_is_shared = self._state_is_shared = True
        copy.undoable = {side: own.copy() for side, own in self.undoable.items()}
        return copy

    def line_for(self, entry: Entry) -> bytes:
        return _with_hash(self._previous(entry), msgspec.json.encode(entry))

    def add(self, entry: Entry, line: bytes | None = None) -> None:
        line = line or self.line_for(entry)
        self.lines.append(line)
        self.entries.append(entry)
        self._counts[entry.side if entry.private else None] += 1
        if entry.private:
            self._private[entry.side] = _hash_in(line)
        else:
            self._shared = _hash_in(line)
        self.seed = entry.seed or self.seed
        self.state_format = entry.state_format or self.state_format
        if self._state_is_shared:
            self.state, self._state_is_shared = plain(self.state), False
        self._keep_undo(entry, apply(self.state, entry.change))

    def seen_by(self, side: str | None) -> Iterator[tuple[Entry, bytes]]:
        for entry, line in zip(self.entries, self.lines[1:], strict=True):
            if not entry.private or entry.side == side:
                yield entry, line

    def version(self, side: str | None) -> int:
        """How many lines a side has seen. It tells nothing of the others' drafts."""
        return self._counts[None] + (self._counts[side] if side and side != CHANCE else 0)

    def text(self, side: str | None = None) -> bytes:
        """The file. Until the game is over, a side's copy has no seed and no others' secrets."""
        lines = self.lines
        if side is not None and not self.state.get("result"):
            lines = [lines[0], *(line for _, line in self.seen_by(side))]
        return b"\n".join(lines) + b"\n"

    def _previous(self, entry: Entry) -> str:
        return self._shared + (self._private.get(entry.side, "") if entry.private else "")

    def _keep_undo(self, entry: Entry, inverse: Json) -> None:
        own = self.undoable.setdefault(entry.side, [])
        if entry.action == UNDO:
            del own[-1:]
            return
        own.append(Undoable(entry, inverse))
        if entry.closes or entry.side in ("", CHANCE):
            own.clear()
        for others in self.undoable.values():
            # Once someone else has acted on the shared state, only private drafts can go back.
            overtaken = not entry.private and not all(done.entry.private for done in others)
            if entry.closes == "all" or (others is not own and overtaken):
                others.clear()


def read_record(lines: Sequence[bytes], place: object) -> Record:
    """Check the chain and add up the changes."""
    record = Record(_read_header(lines[0] if lines else b"", place), lines[0])
    for number, line in enumerate(lines[1:], 2):
        try:
            entry = msgspec.json.decode(line, type=Entry)
            intact = _is_chained(record._previous(entry), line)
        except (msgspec.DecodeError, RecursionError, UnicodeDecodeError):
            intact = False
        if not intact:
            raise DamagedRecord(
                f"{place}, line {number}: the hash chain breaks here. This line has been edited, "
                f"or one before it removed. The first {number - 1} lines are intact."
            )
        record.add(entry, line)
    if not any(entry.action for entry in record.entries):
        raise DamagedRecord(f"{place}, line {len(lines)}: the record ends before the game starts.")
    return record


def whole_lines(text: bytes, place: object) -> tuple[list[bytes], int]:
    """The lines of a file without a torn last one, and the number of bytes that they fill."""
    start = text.rfind(b"\n") + 1
    if start and text[start:].strip() and not _HASHED.fullmatch(text[start:].rstrip()):
        message = f"{place}: the last line is incomplete, as after a crash, and is left out."
        warnings.warn(message, RecordWarning, stacklevel=4)
        text = text[:start]
    lines = [line.rstrip() for line in text.removeprefix(b"\xef\xbb\xbf").rstrip().split(b"\n")]
    return lines, len(text)


def _read_header(line: bytes, place: object) -> Header:
    try:
        found: Any = msgspec.json.decode(line)
    except (msgspec.DecodeError, RecursionError, UnicodeDecodeError):
        found = None
    number = found.get("format") if isinstance(found, dict) else None
    if type(number) is int and number > FORMAT:
        raise InputError(
            f"{place}, line 1: this record has format {number}, which is newer than this Hexside "
            f"reads ({FORMAT}). Upgrade Hexside to open it."
        )
    if number != FORMAT or "hexside" not in found:
        raise InputError(f"{place}, line 1: this is not the first line of a Hexside record.")
    if not _is_chained("", line):
        raise DamagedRecord(f"{place}, line 1: the line does not match its hash; it was edited.")
    try:
        return msgspec.convert(found, Header)
    except msgspec.ValidationError as error:
        raise InputError(f"{place}, line 1: {error}.") from None


def _with_hash(previous: str, encoded: bytes) -> bytes:
    body = encoded[:-1]
    return body + b',"hash":"%s"}' % hashlib.sha256(previous.encode() + body).hexdigest().encode()


def _is_chained(previous: str, line: bytes) -> bool:
    parts = _HASHED.fullmatch(line)
    return parts is not None and _with_hash(previous, parts[1] + b"}") == line


def _hash_in(line: bytes) -> str:
    return line[-66:-2].decode()
