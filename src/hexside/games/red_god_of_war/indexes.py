"""What a position keeps at hand, so as not to work it out twice. No rule lives here."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Self, TypeVar, cast

from msgspec import Struct

from hexside.core.action import Action
from hexside.core.position import Setting
from hexside.core.state import State
from hexside.games.red_god_of_war.charts import Charts
from hexside.games.red_god_of_war.tracks import Tracks
from hexside.games.red_god_of_war.units import ENEMY_OF, GERMAN, SOVIET, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.movement import Reach
from hexside.mechanics.zones import ZonedPosition

V = TypeVar("V")
A = ParamSpec("A")
P = TypeVar("P", bound="IndexedPosition")


class Roster:
    """Who belongs to whom, by id and in the state's order. Only adding a unit changes it."""

    def __init__(self, units: Mapping[str, Unit]) -> None:
        self.rank = {key: rank for rank, key in enumerate(units)}
        hqs = [unit for unit in units.values() if unit.is_hq]
        self.hqs = {side: [hq.id for hq in hqs if hq.side == side] for side in ENEMY_OF}
        self.commands: dict[str, list[str]] = {hq.id: [] for hq in hqs}
        """Each HQ with its own units, and the independent ones of its side."""
        for unit in units.values():
            for hq in [unit.hq or unit.id] if unit.hq or unit.is_hq else self.hqs[unit.side]:
                self.commands[hq].append(unit.id)


class Able(Struct, frozen=True):
    """Of these `active` units, the ones that nothing keeps from acting for this side."""

    side: str
    active: tuple[str, ...]
    movers: tuple[dict[str, Action], dict[str, Action]]
    """The action that selects each: in the movement phase, and in the mechanized phase."""
    overrunners: list[str]
    """Those that are mechanized and in combat supply."""


class IndexedPosition(ZonedPosition[Unit, Tracks]):
    def __init__(self, setting: Setting, charts: Charts, state: State[Unit, Tracks]) -> None:
        self.charts = charts
        self.numbers = charts.numbers
        self.terrain = charts.terrain
        self.full: tuple[set[int], set[int]] = set(), set()
        """By `is_division`: the numbers of the hexes where that kind is at its stacking limit."""
        self._seats: dict[str, dict[str, tuple[int, frozenset[int]]]] = {s: {} for s in ENEMY_OF}
        """For each side's HQs on the map: where each is and what it reaches, as `Discs` has it."""
        self.awaited: set[str] = set()
        """The units off the map that have a turn of arrival."""
        self.held: dict[str, set[int]] = {side: set() for side in ENEMY_OF}
        """The numbers of the hexes that each side's units are in."""
        self.able: Able | None = None
        """Dropped when a unit's supply changes, or it is off the map before or after a change."""
        self.ranged: tuple[Unit, Tracks, Reach] | None = None
        """The last range of movement that was found. Dropped when any unit changes."""
        self._roster: Roster | None = None
        self._answers: dict[Hashable, Any] = {}
        self._answered: Tracks | None = None
        super().__init__(setting, state)

    def copy(self) -> Self:
        twin = super().copy()
        twin.full = self.full[0].copy(), self.full[1].copy()
        twin._seats = {side: seats.copy() for side, seats in self._seats.items()}
        twin.awaited = self.awaited.copy()
        twin.held = {side: hexes.copy() for side, hexes in self.held.items()}
        twin._answered = None
        return twin

    def indexes(self) -> Any:
        return super().indexes(), self.held, self.full, self._seats, self.awaited, vars(self.roster)

    @property
    def roster(self) -> Roster:
        if self._roster is None:
            self._roster = Roster(self.units)
        return self._roster

    def stacks_in_range(self, hq: Unit) -> Iterator[tuple[Unit, ...]]:
        """Of either side. An HQ that is off the map has none."""
        hexes = self.charts.discs.around(hq.hex, hq.range) if hq.hex else ()
        return filter(None, map(self.stacks.get, hexes))

    def hqs_over(self, side: str, where: Hex) -> list[Unit]:
        """In no order, a side's HQs that have this hex in range."""
        here, seats = self.charts.discs.packed[where], self._seats[side].items()
        return [self.units[hq] for hq, (seat, steps) in seats if here - seat in steps]

    def enemies_beside(self, unit: Unit) -> Sequence[Hex]:
        board, held = self.board, self.held[ENEMY_OF[unit.side]]
        around = board.linked[board.index[unit.hex]]
        return () if held.isdisjoint(around) else [board.hexes[n] for n in around if n in held]

    def restacked(self, where: Hex, stack: tuple[Unit, ...]) -> None:
        at, held, (others_full, divisions_full) = self.board.index[where], self.held, self.full
        others_full.discard(at)
        divisions_full.discard(at)
        if not stack:
            self.zones.hold(at, None)
            held[SOVIET].discard(at)
            held[GERMAN].discard(at)
            return
        side, limits = stack[0].side, self.numbers.stacking
        self.zones.hold(at, (side, self.exerts_zone(stack)))
        held[side].add(at)
        held[ENEMY_OF[side]].discard(at)
        if len(stack) >= limits.divisions or len(stack) >= limits.others:
            divisions = 0
            for unit in stack:
                divisions += unit.is_division
            if divisions >= limits.divisions:
                divisions_full.add(at)
            if len(stack) - divisions >= limits.others:
                others_full.add(at)

    def _restack(self, old: Unit | None, new: Unit | None) -> None:
        self._answered = self.ranged = None
        if old is None or new is None:
            self._roster = None
        elif old.hex and new.hex:
            if old.supply is not new.supply:
                self.able = None
            if old.hex != new.hex:
                super()._restack(old, new)
                if new.range:
                    self._reseat(old, new)
            elif len(stack := self.stacks[new.hex]) == 1:
                # A counter that is only marked or turned over changes no other index.
                self.stacks[new.hex] = (new,)
            else:
                self.stacks[new.hex] = tuple([new if unit is old else unit for unit in stack])
            return
        super()._restack(old, new)
        self._reseat(old, new)
        self.able = None
        if old:
            self.awaited.discard(old.id)
        if new and new.arrives and not new.hex:
            self.awaited.add(new.id)

    def _reseat(self, old: Unit | None, new: Unit | None) -> None:
        if old and old.range and old.hex:
            del self._seats[old.side][old.id]
        if new and new.range and new.hex:
            discs = self.charts.discs
            self._seats[new.side][new.id] = discs.packed[new.hex], discs.steps(new.range)


def remembered(ask: Callable[Concatenate[P, A], V]) -> Callable[Concatenate[P, A], V]:
    """Keeps a function's answers until any unit or track changes. Callers must not alter them."""

    @wraps(ask)
    def remembering(play: P, /, *args: Any) -> Any:
        if play._answered is not play.state.tracks:
            play._answers, play._answered = {}, play.state.tracks
        answer = play._answers.get(key := (ask, args))
        if answer is None:
            answer = play._answers[key] = asking(play, *args)
        return answer

    asking: Callable[..., V] = ask
    return cast("Callable[Concatenate[P, A], V]", remembering)
