"""The log: the lines of a record that say something, as one side may know them."""

from typing import NamedTuple

from hexside.match.record import UNDO, Entry, Record


class Line(NamedTuple):
    entry: Entry
    place: int
    """Among the record's entries."""
    undoes: int | None
    takes_back: int | None
    """The first of the lines that it takes back by agreement."""


class Log:
    """It reads only what is new, since a table asks after every click."""

    def __init__(self, record: Record, side: str | None) -> None:
        self._record, self._side = record, side
        self._lines: list[Line] = []
        self._standing: dict[str, list[int]] = {}
        self._moves: list[int] = []
        self._read = 0

    def lines(self) -> list[Line]:
        for place, entry in enumerate(self._record.entries[self._read :], self._read):
            if is_shared_move(entry):
                self._moves.append(len(self._lines))
            if (entry.notes or entry.events) and (not entry.private or entry.side == self._side):
                self._add(entry, place)
        self._read = len(self._record.entries)
        return self._lines

    def _add(self, entry: Entry, place: int) -> None:
        own = self._standing.setdefault(entry.side, [])
        undoes = own.pop() if entry.action == UNDO and own else None
        if entry.action != UNDO:
            own.append(len(self._lines))
        back = entry.back_to
        first = self._moves[back] if back in range(len(self._moves)) and back is not None else None
        self._lines.append(Line(entry, place, undoes, first))


def is_shared_move(entry: Entry) -> bool:
    """Every copy of a game has these lines, whatever else it holds."""
    return bool(entry.side) and not entry.private
