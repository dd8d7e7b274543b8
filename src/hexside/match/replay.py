"""Looking back through a record: the position after any line of the log, and each side's luck."""

from collections import Counter
from collections.abc import Iterator
from typing import Any
from weakref import WeakKeyDictionary

from hexside.core import umpire
from hexside.core.action import Unreadable
from hexside.core.errors import InputError
from hexside.core.orders import Unsealing
from hexside.core.ruling import Refused, plain
from hexside.core.state import CHANCE
from hexside.core.step import Chance, Stake
from hexside.core.view import View, view_of
from hexside.match.match import Match
from hexside.match.opening import migrated
from hexside.match.patch import Json, apply
from hexside.match.record import Entry

_LUCK: WeakKeyDictionary[Match, "_Luck"] = WeakKeyDictionary()


class _Reader:
    """A record's state, a line at a time. It runs no rules."""

    def __init__(self, match: Match) -> None:
        self._rules, self._record = match.rules, match.record
        self._state: Json = plain(match.record.header.state)
        self._format = match.record.header.state_format
        self._read = 0

    def entries(self) -> Iterator[Entry]:
        """Those not yet read. Each is given before its change is made."""
        for entry in self._record.entries[self._read :]:
            yield entry
            self.pass_over(entry)

    def pass_over(self, entry: Entry) -> None:
        apply(self._state, entry.change)
        self._format = entry.state_format or self._format
        self._read += 1

    def position(self) -> umpire.Play:
        return umpire.resume(self._rules, migrated(self._rules.package, self._state, self._format))


def view_at(match: Match, side: str | None, line: int) -> View:
    """What a side saw just after a line of its log."""
    lines = match.lines(side)
    if line >= len(lines):
        raise InputError(f"The log has lines 0 to {len(lines) - 1}.")
    return view_before(match, side, lines[line].place + 1)


def view_before(match: Match, side: str | None, place: int) -> View:
    """What a side saw when the record had so many entries."""
    reader = _Reader(match)
    for entry in match.record.entries[:place]:
        reader.pass_over(entry)
    return view_of(match.rules, reader.position(), side)


def luck_of(match: Match) -> list[dict[str, Any]]:
    """For each side and kind of roll: what it has rolled, against what was to be expected.

    `luck` is in standard deviations, and positive where the dice have been kind.
    """
    if match not in _LUCK:
        _LUCK[match] = _Luck(match)
    return _LUCK[match].describe()


class _Luck:
    """Every roll so far, by whose it was. Each call reads only what is new."""

    def __init__(self, match: Match) -> None:
        self._rules, self._reader = match.rules, _Reader(match)
        self._readable = bool(match.record.seed) or not match.rules.secret_orders
        self._rolled: dict[tuple[Stake, tuple[str, ...]], Counter[str]] = {}

    def describe(self) -> list[dict[str, Any]]:
        for entry in self._reader.entries():
            if self._readable and (entry.dice or (entry.side == CHANCE and entry.action)):
                self._count(entry)
        order = self._rules.sides
        tallies = sorted(self._rolled.items(), key=lambda t: (order.index(t[0][0].side), t[0]))
        return [_tally(stake, faces, rolled) for (stake, faces), rolled in tallies]

    def _count(self, entry: Entry) -> None:
        """A record does not say whose each roll was, so the action is played again to see."""
        play, dice = self._reader.position(), iter(entry.dice)

        def note(outcome: str) -> int:
            step = play.state.stack[-1]
            faces = tuple(step.outcomes(play)) if isinstance(step, Chance) else ()
            if outcome not in faces:
                raise Unreadable(outcome)
            if (stake := step.stake(play)) and stake.side in self._rules.sides:
                self._rolled.setdefault((stake, faces), Counter())[outcome] += 1
            return faces.index(outcome)

        try:
            if entry.side == CHANCE:
                note(entry.action.split()[-1])
                return
            if isinstance(play.state.stack[-1], Unsealing):
                play.finish()
            elif entry.side and entry.post is None:
                umpire.perform(play, entry.side, umpire.read(self._rules, play, entry.action))
            umpire.carry_on(play, lambda *_: note(next(dice, "")))
        except (Refused, Unreadable):
            return  # Today's rules would have gone another way, so the rest cannot be told.


def _tally(stake: Stake, faces: tuple[str, ...], rolled: Counter[str]) -> dict[str, Any]:
    values, rolls = [int(face) for face in faces], rolled.total()
    expected = sum(values) / len(values)
    spread = (sum((value - expected) ** 2 for value in values) / len(values)) ** 0.5
    mean = sum(int(face) * count for face, count in rolled.items()) / rolls
    deviations = (mean - expected) * rolls**0.5 / spread if spread else 0.0
    return stake._asdict() | {
        "rolls": rolls,
        "mean": round(mean, 2),
        "expected": round(expected, 2),
        "faces": [
            {"face": face, "rolled": rolled[face], "expected": round(rolls * n / len(faces), 1)}
            for face, n in Counter(faces).items()
        ],
        "luck": round(deviations if stake.high_is_good else -deviations, 2),
    }
