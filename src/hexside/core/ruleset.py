"""What a game must supply: its rules, bound to one scenario and one choice of options."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, reduce
from operator import or_
from typing import Any, ClassVar, Generic, NamedTuple

import msgspec
from msgspec import Struct

from hexside.core.action import Unreadable
from hexside.core.display import Dial, Face, Marker, Panel, Plot, Shade, Track
from hexside.core.errors import InputError
from hexside.core.position import Setting
from hexside.core.ruling import Note
from hexside.core.state import State, U
from hexside.core.step import P, Step, Verb, verbs_of
from hexside.hexes.labels import Hex


class Staging(Struct, frozen=True):
    """A position as a case file states it. Its conditions are laid over the scenario's."""

    phase: str
    side: str
    turn: int
    units: dict[str, dict[str, Any]]


class Overlay(NamedTuple):
    """Something that can be shown over the map. It is given the position that a side sees."""

    title: str
    shades: Callable[[Any, str, Any], list[Shade]]
    """(the position, the side that is looking, a unit or None)."""
    needs_unit: bool = False


Inquiry = Callable[[Any, Any, Hex], Note]
"""(the position, a unit on the map, a hex or "") -> why yes. For no, it raises Refused."""


def need_hex(what: str, where: Hex) -> None:
    """For an inquiry that is about a hex."""
    if not where:
        raise Unreadable(f"Write it as: ask {what} UNIT HEX.")


class Ruleset(Setting, ABC, Generic[P, U]):
    game: str
    package: str
    """The game's id again, unless it is made from data alone."""
    scenario: str
    turns: int

    state_type: ClassVar[Any]
    """`State[Unit, Tracks]`, with the game's own two types."""
    steps: ClassVar[tuple[type[Step[Any]], ...]]
    secret_orders: ClassVar[bool] = False
    shared_hexes: ClassVar[bool] = False
    """Whether enemies can ever stand in one hex."""
    overlays: ClassVar[Mapping[str, Overlay]] = {}
    inquiries: ClassVar[Mapping[str, Inquiry]] = {}
    """What a case can `ask` where no action would do: they apply the tests that play does."""

    @abstractmethod
    def opening(self) -> State[U, Any]:
        """The scenario as set up."""

    @abstractmethod
    def stage(self, staging: Staging) -> State[U, Any]:
        """The scenario with a case's changes. Raises InputError."""

    @abstractmethod
    def position(self, state: State[U, Any]) -> P: ...

    @abstractmethod
    def make_unit(self, play: P, unit_id: str, fields: Mapping[str, Any]) -> U:
        """A unit from the fields that an override gives. Raises InputError."""

    def counter_ids(self) -> tuple[str, ...]:
        """The counters that an override can add by id alone, though no scenario places them."""
        return ()

    def overlays_in_use(self) -> Mapping[str, Overlay]:
        """Those that the page offers."""
        return self.overlays

    @abstractmethod
    def flip(self, play: P, unit: U) -> None:
        """Turn a counter over. Raises InputError if it has no other side."""

    @abstractmethod
    def face(self, play: P, unit: U) -> Face: ...

    def faces(self, play: P) -> Mapping[str, Face]:
        """All at once, for a game that shares work between them or hides spare counters."""
        return {unit.id: self.face(play, unit) for unit in play.units.values()}

    def remove(self, play: P, unit: U) -> None:
        play.change(unit, hex="")

    def restore(self, play: P, unit: U, where: str) -> None:
        play.place(unit, where)

    def check_place(self, play: P, unit: U, where: Hex) -> None:
        """Raise InputError if not even an override may put a unit there."""
        if not self.shared_hexes and any(other.side != unit.side for other in play.stack(where)):
            raise InputError(f"{where} holds enemy units; move or remove them first.")

    def dials(self, play: P) -> list[Dial]:
        # Secret orders are sealed for a turn, so a game that has them cannot jump to another.
        return [] if self.secret_orders else [Dial.numbered("turn", play.turn, 1, self.turns)]

    def set_dial(self, play: P, name: str, value: str) -> None:
        """Set one of the game's own `dials` to one of its choices."""
        raise NotImplementedError

    def points(self, play: P) -> dict[str, int]:
        """Each side's victory points, if the game ended now."""
        return {}

    def sequence(self, play: P) -> Track | None:
        """The sequence of play, and where the game stands in it."""
        return None

    def panels(self, play: P) -> list[Panel]:
        return []

    def markers(self, play: P) -> list[Marker]:
        return []

    def territory(self, play: P) -> Mapping[str, Sequence[Hex]]:
        """The hexes that each side holds, in a game where ground changes hands."""
        return {}

    def plots(self, play: P) -> list[Plot]:
        """Orders to draw on the map. The position holds only the secrets of whoever is looking."""
        return []

    def faults(self, play: P) -> Iterator[str]:
        """Whatever is true of the position that legal play can never bring about."""
        return iter(())

    @cached_property
    def verbs(self) -> dict[str, Verb]:
        return {word: v for step in self.steps for word, v in verbs_of(step).items()}

    def read_state(self, saved: Any, *more_steps: type[Step[Any]]) -> State[U, Any]:
        """A state from plain JSON. Raises msgspec.ValidationError."""
        state: State[U, Any] = msgspec.convert(saved, self.state_type)
        any_step: Any = reduce(or_, (*self.steps, *more_steps))
        state.stack = tuple(msgspec.convert(step, any_step) for step in state.stack)
        return state
