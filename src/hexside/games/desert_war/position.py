"""The position, with the few facts that every chapter of the rules asks about."""

from collections.abc import Callable
from functools import wraps
from operator import attrgetter
from typing import Any, TypeVar

from msgspec import Struct

from hexside.core.position import Position, Setting
from hexside.core.state import State
from hexside.games.desert_war.charts import Charts
from hexside.games.desert_war.clauses import Clause
from hexside.games.desert_war.terrain import ENEMY, WRECK
from hexside.games.desert_war.units import Kind, Unit, by_id
from hexside.hexes.labels import Hex

V = TypeVar("V")

_ARMOUR = (Kind.TANK, Kind.ARMOURED_CAR)
_PLACING = attrgetter("side", "hex", "wreck", "carrier")


class Barrage(Struct, frozen=True, omit_defaults=True):
    """H fire, which falls from the Combat Execution Phase to the end of movement."""

    firer: str
    hexes: tuple[Hex, ...]
    """The hex aimed at comes first."""
    strength: int
    loose: bool = False
    indirect: bool = False
    struck: tuple[str, ...] = ()
    """Hard targets that have had their one attack on entering, under that reading."""


class Tracks(Struct, frozen=True, omit_defaults=True):
    panic: dict[str, int]
    control: dict[Hex, str] = {}

    # This turn
    barrages: tuple[Barrage, ...] = ()
    threatened: dict[Hex, tuple[str, ...]] = {}
    """Each hex that is plotted to be overrun, with its overrunners."""
    completed: tuple[str, ...] = ()
    """Units that have made their whole plotted move."""
    countered: tuple[str, ...] = ()


def until_a_move(work: Callable[["Play", str], V]) -> Callable[["Play", str], V]:
    """Keep a fact about a side that depends only on where the units are. Do not alter it."""

    @wraps(work)
    def kept(play: "Play", side: str) -> V:
        try:
            fact: V = play.memory[work, side]
        except KeyError:
            fact = play.memory[work, side] = work(play, side)
        return fact

    return kept


class Play(Position[Unit, Tracks]):
    def __init__(self, setting: Setting, charts: Charts, state: State[Unit, Tracks]) -> None:
        self.charts = charts
        self.numbers = charts.numbers
        self.terrain = charts.terrain
        self.memory: dict[object, Any] = {}
        """What has been worked out since a unit last moved. Copies share it until one does."""
        super().__init__(setting, state)

    def recall(self, key: object, basis: object, work: Callable[[], V]) -> V:
        """What `work` gave last time, if no unit has moved and `basis` is the same."""
        kept: tuple[object, V] | None = self.memory.get(key)
        if kept is None or kept[0] != basis:
            kept = self.memory[key] = basis, work()
        return kept[1]

    def _restack(self, old: Unit | None, new: Unit | None) -> None:
        if self.memory and not (old and new and _PLACING(old) == _PLACING(new)):
            self.memory = {}
        super()._restack(old, new)

    def by_id(self) -> list[Unit]:
        return by_id(self.units.values())

    def targets(self, where: Hex) -> list[Unit]:
        """What can be attacked in a hex: a passenger goes with its carrier."""
        return [unit for unit in self.stack(where) if not unit.carrier]

    def passenger(self, carrier: Unit) -> Unit | None:
        for unit in self.stacks.get(carrier.hex, ()):
            if unit.carrier == carrier.id:
                return unit
        return None

    def holds_enemy(self, side: str, where: Hex) -> bool:
        return where in self.stacks and any(unit.side != side for unit in self.stacks[where])

    def is_hard(self, unit: Unit) -> bool:
        if unit.kind in _ARMOUR:
            return True
        return unit.kind is Kind.APC and self.applies(Clause.HARD_CARRIERS)

    def is_pinned(self, unit: Unit) -> bool:
        return unit.pinned_through >= self.state.turn

    def has_old_wreck(self, where: Hex) -> bool:
        """This turn's wrecks do not count, or cover would depend on the order of the rolls."""
        return any(unit.wreck == where and not unit.hit for unit in self.units.values())

    @until_a_move
    def flags(self, side: str) -> bytearray:
        flags, index = bytearray(self.terrain.mines), self.board.index
        for unit in self.units.values():
            if unit.wreck:
                flags[index[unit.wreck]] |= WRECK
            elif unit.hex and unit.side != side:
                flags[index[unit.hex]] |= ENEMY
        return flags

    def place(self, unit: Unit, where: Hex) -> Unit:
        """Set a unit down by itself, with any passenger, and out of any plot or entrenchment."""
        return self.drive(unit, where, carrier="", path=(), order=None)

    def drive(self, unit: Unit, where: Hex, **fields: object) -> Unit:
        if unit.is_carrier and (passenger := self.passenger(unit)):
            self.change(passenger, hex=where, entrenched=False)
        return self.change(unit, hex=where, entrenched=False, **fields)
