"""What a position keeps at hand, so as not to work it out twice. No rule lives here."""

from array import array
from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from typing import Any, Self

from hexside.core.position import Position, Setting
from hexside.core.state import State
from hexside.games.ss_panzer.charts import Charts
from hexside.games.ss_panzer.tracks import Tracks
from hexside.games.ss_panzer.units import GERMAN, SOVIET, Unit
from hexside.hexes.board import Board
from hexside.hexes.labels import Hex
from hexside.mechanics.zones import ENEMY, FRIEND

BOTH = FRIEND | ENEMY
_MIRRORED = (0, ENEMY, FRIEND, BOTH)
_SIDES = ((FRIEND, SOVIET, GERMAN), (ENEMY, GERMAN, SOVIET))
"""Each side's flag as the Soviets see it, and its enemy."""
_SIDES_IN = [[each for each in _SIDES if each[0] & flags] for flags in range(BOTH + 1)]


class Neighbours:
    """A running count of what stands next to each hex."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._within: dict[Hex, int] = {}
        self.counts = array("i", [0]) * len(board)
        """By hex number."""
        self.stale: set[Hex] = set()
        """The hexes that must be counted again before the counts are read."""

    def recount(self, where: Hex, count: int) -> None:
        if change := count - self._within.pop(where, 0):
            for near in self._board.linked[self._board.index[where]]:
                self.counts[near] += change
        if count:
            self._within[where] = count

    def copy(self) -> Self:
        twin = copy(self)
        twin._within, twin.counts, twin.stale = self._within.copy(), self.counts[:], {*self.stale}
        return twin


class IndexedPosition(Position[Unit, Tracks]):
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
        raise NotImplementedError

    def _roll_call(self) -> dict[str, list[str]]:
        if self._rosters is None:
            self._rosters = {}
            for unit in self.units.values():
                self._rosters.setdefault(unit.formation, []).append(unit.id)
        return self._rosters

    def formation(self, formation: str) -> Sequence[str]:
        """The ids of its units, on the map or not."""
        return self._roll_call().get(formation, ())
