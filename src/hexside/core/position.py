"""A state in play, and the one small API through which rules change it."""

from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import Any, Generic, Self

from msgspec.structs import replace

from hexside.core.rulebook import Options, Rulebook
from hexside.core.ruling import Citing, Limit, Namer, Note, Refused
from hexside.core.state import Piece, Result, Seal, Secret, State, T, U
from hexside.hexes.board import Board
from hexside.hexes.labels import Hex

Change = tuple[str, str, Any]
"""A field of the state, the key within it if it is a dict, and the value that was there."""

_BY_ID = attrgetter("id")


class Setting:
    """What stays the same through a game. Each game's `Ruleset` is one."""

    sides: tuple[str, ...]
    board: Board
    rulebook: Rulebook
    options: Options
    side_names: Mapping[str, str]

    def namer(self, units: Mapping[str, Piece]) -> Namer:
        def name(key: str) -> str:
            if key in units:
                return units[key].name or key
            if key in self.board.places:
                return f"{self.board.places[key]} ({key})"
            return self.side_names.get(key, key)

        book = self.rulebook
        return Citing(name, book.citations, book.quotations) if book.citations else name


class Position(Generic[U, T]):
    """Journals each change and keeps the indexes, which are never saved, up to date."""

    def __init__(self, setting: Setting, state: State[U, T]) -> None:
        self.setting = setting
        self.board = setting.board
        self.options = setting.options
        self.dropped = setting.rulebook.wholly_waivable.intersection(self.options.warn)
        """The rules set to warn whose every objection gives way, also in what is offered."""
        self.state = state
        self.units = state.units
        self.journal: list[Change] = []
        self.notes: list[Note] = []
        self.revealed = False
        """Set when something comes to light that cannot be unlearned; it closes undo."""
        self.stacks: dict[Hex, tuple[U, ...]] = {}
        """The units in each occupied hex, in order of id."""
        for unit in self.units.values():
            self._restack(None, unit)

    def copy(self) -> Self:
        copy = object.__new__(type(self))
        copy.__dict__.update(self.__dict__)
        copy.state = self.state.copy()
        copy.units = copy.state.units
        copy.stacks = self.stacks.copy()
        copy.journal, copy.notes = [], []
        return copy

    def indexes(self) -> object:
        """Everything derived from the state, for comparing with a rebuild."""
        return self.stacks

    def restacked(self, where: Hex, stack: tuple[U, ...]) -> None:
        """Called when a hex's stack changes, for a game that keeps more indexes."""

    # Reading

    @property
    def turn(self) -> int:
        return self.state.turn

    @property
    def tracks(self) -> T:
        return self.state.tracks

    def stack(self, where: Hex) -> tuple[U, ...]:
        return self.stacks.get(where, ())

    def on_map(self, side: str) -> list[U]:
        return [unit for unit in self.units.values() if unit.hex and unit.side == side]

    def present(self, ids: Iterable[str]) -> list[U]:
        """Those of these units that are on the map."""
        units = self.units
        return [unit for key in ids if (unit := units[key]).hex]

    def applies(self, clause: str) -> bool:
        return clause not in self.options.off

    # Judging

    def allows(self, objections: Iterable[Note]) -> bool:
        """Whether to offer an action. One that passes a `Limit` is admitted, but not offered."""
        for note in objections:  # noqa: SIM110 (a hot path, and all() is slower)
            if note.cites[0] not in self.dropped:
                return False
        return True

    def admits(self, objections: Iterable[Note]) -> bool:
        """Whether `require` would let an action go ahead."""
        return all(map(self.waives, objections))

    def waives(self, note: Note) -> bool:
        return note.cites[0] in (self.options.warn if isinstance(note, Limit) else self.dropped)

    def require(self, objections: Iterable[Note]) -> None:
        """Refuse the action at the first objection, save those set only to warn."""
        for note in objections:
            if not self.waives(note):
                raise Refused(note)
            warning = Note("Warning: " + note.words, note.cites, note.facts | {"warning": True})
            if note.cites[0] in self.dropped or warning not in self.notes:
                self.notes.append(warning)

    def note(self, words: str, /, *cites: str, **facts: Any) -> None:
        self.notes.append(Note(words, cites, facts))

    # Changing

    def put(self, unit: U) -> U:
        """Add a unit, or replace the one with its id."""
        old = self.units.get(unit.id)
        self.journal.append(("units", unit.id, old))
        self.units[unit.id] = unit
        self._restack(old, unit)
        return unit

    def change(self, unit: U, **fields: Any) -> U:
        return self.put(replace(self.units[unit.id], **fields))

    def place(self, unit: U, where: Hex) -> U:
        """Set a unit down in a hex. A game adds what follows from that, such as control."""
        return self.change(unit, hex=where)

    def track(self, **fields: Any) -> None:
        state = self.state
        self.journal.append(("tracks", "", state.tracks))
        state.tracks = replace(state.tracks, **fields)

    def push(self, *steps: Any) -> None:
        """Make these the next steps, in this order."""
        state = self.state
        self.journal.append(("stack", "", state.stack))
        state.stack += steps[::-1]

    def finish(self) -> None:
        """End the current step."""
        state = self.state
        self.journal.append(("stack", "", state.stack))
        state.stack = state.stack[:-1]

    def revise(self, **fields: Any) -> None:
        """Change fields of the current step."""
        state = self.state
        self.journal.append(("stack", "", stack := state.stack))
        state.stack = stack[:-1] + (replace(stack[-1], **fields),)  # noqa: RUF005 (quicker)

    def set_steps(self, stack: Iterable[Any]) -> None:
        self._set("stack", tuple(stack))

    def set_turn(self, turn: int) -> None:
        self._set("turn", turn)

    def count_roll(self) -> None:
        self._set("rolls", self.state.rolls + 1)
        self.revealed = True

    def set_seals(self, seals: Iterable[Seal]) -> None:
        self._set("seals", tuple(seals))

    def set_secret(self, side: str, secret: Secret) -> None:
        self.journal.append(("secrets", side, self.state.secrets.get(side)))
        self.state.secrets[side] = secret

    def end_game(self, result: Result) -> None:
        self._set("result", result)
        self._set("stack", ())

    def rewind(self, length: int = 0) -> None:
        """Take back changes until the journal has this length."""
        while len(self.journal) > length:
            field, key, old = self.journal.pop()
            if not key:
                setattr(self.state, field, old)
                continue
            entries = getattr(self.state, field)
            current = entries[key]
            if old is None:
                del entries[key]
            else:
                entries[key] = old
            if field == "units":
                self._restack(current, old)

    def _set(self, field: str, value: Any) -> None:
        self.journal.append((field, "", getattr(self.state, field)))
        setattr(self.state, field, value)

    def _restack(self, old: U | None, new: U | None) -> None:
        stacks = self.stacks
        if old is not None and (where := old.hex):
            stack = stacks[where]
            at = 0
            while stack[at] is not old:
                at += 1
            if new is not None and new.hex == where:
                stack = (*stack[:at], new, *stack[at + 1 :]) if stack[1:] else (new,)
                stacks[where] = stack
                self.restacked(where, stack)
                return
            if stack := stack[:at] + stack[at + 1 :]:
                stacks[where] = stack
            else:
                del stacks[where]
            self.restacked(where, stack)
        if new is not None and new.hex:
            others = stacks.get(new.hex)
            stack = tuple(sorted((*others, new), key=_BY_ID)) if others else (new,)
            stacks[new.hex] = stack
            self.restacked(new.hex, stack)
