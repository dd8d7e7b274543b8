"""The position, with the few facts that every chapter of the rules asks about."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Self

from msgspec import Struct

from hexside.core.position import Position, Setting
from hexside.core.ruling import Note, objection
from hexside.core.state import State
from hexside.games.ss_panzer.charts import Charts
from hexside.games.ss_panzer.clauses import Clause
from hexside.games.ss_panzer.neighbours import Neighbours
from hexside.games.ss_panzer.units import ENEMY_OF, GERMAN, SOVIET, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.zones import ENEMY, FRIEND

_BOTH = FRIEND | ENEMY
_MIRRORED = (0, ENEMY, FRIEND, _BOTH)
_SIDES = ((FRIEND, SOVIET, GERMAN), (ENEMY, GERMAN, SOVIET))
"""Each side's flag as the Soviets see it, and its enemy."""
_SIDES_IN = [[each for each in _SIDES if each[0] & flags] for flags in range(_BOTH + 1)]


class Entry(Struct, frozen=True, omit_defaults=True):
    """A unit that has gone into an enemy's hex in this impulse."""

    unit: str
    origin: Hex


class Tracks(Struct, frozen=True, omit_defaults=True):
    control: dict[Hex, str] = {}
    standing_orders: dict[str, str] = {}
    """What a side does about entry fire, unless it is to be asked."""
    cup: tuple[str, ...] = ()

    # This impulse
    chit: str = ""
    acted: tuple[str, ...] = ()
    spent: int = 0
    """The movement paid so far by the unit that is acting."""
    entries: tuple[Entry, ...] = ()
    losses: tuple[str, ...] = ()
    """Steps lost in close combat, which wait until all have fired."""


class Play(Position[Unit, Tracks]):
    def __init__(self, setting: Setting, charts: Charts, state: State[Unit, Tracks]) -> None:
        self.charts = charts
        self.numbers = charts.numbers
        self.terrain = charts.terrain
        self.flags = {side: bytearray(len(setting.board)) for side in setting.sides}
        """FRIEND and ENEMY, which are both set in a close combat."""
        self.held = dict.fromkeys(setting.sides, 0)
        """The hexes that each side is in, with bit n set for hex number n."""
        self.occupied: set[int] = set()
        """The numbers of the hexes that hold any unit."""
        self.memo: dict[object, Any] = {}
        """For what depends only on its key and the units. Any change to a unit empties it."""
        self.about: defaultdict[Hex, dict[object, int]] = defaultdict(dict)
        """For what depends only on its key and the units in a hex, until they change."""
        self._zones = {side: Neighbours(setting.board) for side in setting.sides}
        self._rosters: dict[str, list[str]] | None = None
        super().__init__(setting, state)

    def _restack(self, old: Unit | None, new: Unit | None) -> None:
        if old is None or new is None or old.formation != new.formation:
            self._rosters = None
        self.memo.clear()
        super()._restack(old, new)

    def restacked(self, where: Hex, stack: tuple[Unit, ...]) -> None:
        self.about.pop(where, None)
        number, now = self.board.index[where], 0
        for unit in stack:
            now |= FRIEND if unit.side == SOVIET else ENEMY
        flags = self.flags
        was = flags[SOVIET][number]
        flags[SOVIET][number], flags[GERMAN][number] = now, _MIRRORED[now]
        (self.occupied.add if now else self.occupied.discard)(number)
        for flag, side, enemy in _SIDES_IN[was | now]:
            self._zones[enemy].stale.add(where)
            if (was ^ now) & flag:
                self.held[side] ^= 1 << number

    def copy(self) -> Self:
        twin = super().copy()
        twin.flags = {side: flags.copy() for side, flags in self.flags.items()}
        twin._zones = {side: zones.copy() for side, zones in self._zones.items()}
        twin.held, twin.occupied = self.held.copy(), self.occupied.copy()
        twin.memo, twin.about = {}, defaultdict(dict)
        return twin

    def indexes(self) -> Any:
        zones = [self.zones(side) for side in self._zones]
        return self.stacks, self.flags, self.held, self.occupied, zones, self._roll_call()

    def zones(self, side: str) -> Sequence[int]:
        """By hex number, how many enemies of the side are next to it and able to fire."""
        zones = self._zones[side]
        while zones.stale:
            where = zones.stale.pop()
            zones.recount(where, len(self.firers(side, where)) if where in self.stacks else 0)
        return zones.counts

    def firers(self, side: str, where: Hex) -> list[Unit]:
        """The side's enemies in a hex that are able to fire."""
        stack = self.stacks.get(where, ())
        return [u for u in stack if u.side != side and self.allows(objections_to_shooting(self, u))]

    def _roll_call(self) -> dict[str, list[str]]:
        if self._rosters is None:
            self._rosters = {}
            for unit in self.units.values():
                self._rosters.setdefault(unit.formation, []).append(unit.id)
        return self._rosters

    def formation(self, formation: str) -> Sequence[str]:
        """The ids of its units, on the map or not."""
        return self._roll_call().get(formation, ())

    def present(self, ids: Iterable[str]) -> list[Unit]:
        return [unit for unit in map(self.units.__getitem__, ids) if unit.hex]

    def kill_range(self, unit: Unit) -> int:
        return -(-unit.range * self.numbers.fire.kill_zone // 100)

    def is_close_combat(self, where: Hex) -> bool:
        return self.flags[SOVIET][self.board.index[where]] == _BOTH

    def enemies(self, side: str, where: Hex) -> list[Unit]:
        return [unit for unit in self.stacks.get(where, ()) if unit.side != side]

    def enemies_in_sight(self, unit: Unit, radius: int) -> list[Unit]:
        return self.enemies_among(unit.side, self.terrain.in_sight(unit.hex, radius))

    def enemies_among(self, side: str, bits: int) -> list[Unit]:
        """In a set of hexes such as `Sight.within` gives, in the order of their hexes."""
        bits &= self.held[ENEMY_OF[side]]
        found: list[Unit] = []
        while bits:
            number = bits.bit_length() - 1
            found[:0] = self.stacks[self.board.hexes[number]]
            bits ^= 1 << number
        return [unit for unit in found if unit.side != side]

    def lose_step(self, unit: Unit, *cites: str) -> None:
        if unit.steps > 1:
            self.change(unit, steps=unit.steps - 1)
            self.note("{unit:name} loses a step.", *cites, unit=unit.id)
        else:
            self.change(unit, steps=0, hex="", suppressed=False)
            self.note("{unit:name} is eliminated.", *cites, unit=unit.id, lost=[unit.id])


def objections_to_shooting(play: Play, firer: Unit) -> Iterator[Note]:
    if firer.suppressed:
        yield objection("{unit:name} is suppressed.", Clause.SUPPRESSED_SILENT, unit=firer.id)
    if play.is_close_combat(firer.hex):
        yield objection("Nobody fires out of a close combat.", Clause.NO_FIRE_IN_OR_OUT)
    if not firer.dice or not firer.range:
        yield objection("{unit:name} is unarmed.", Clause.FIRE, unit=firer.id)
