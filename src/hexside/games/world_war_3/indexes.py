"""What a position keeps at hand, so as not to work it out twice. No rule lives here."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, Self, TypeVar

from hexside.core.action import Action
from hexside.core.position import Position, Setting
from hexside.core.state import State
from hexside.games.world_war_3.tracks import Tracks
from hexside.games.world_war_3.units import SHIPS, Unit
from hexside.hexes.labels import Hex

V = TypeVar("V")

Roster = dict[str, Unit]
"""Some counters, on the map or off it, in the order of the state."""


class Listing:
    """Actions hex by hex, of which only the hexes that have changed are listed again."""

    def __init__(self, basis: object, hexes: Iterable[Hex]) -> None:
        self.basis, self.stale = basis, set(hexes)
        self._hexes: list[Hex] = []
        self._counts: list[int] = []
        self._actions: list[Action] = []

    def actions(self, in_hex: Callable[..., list[Action]], play: object) -> list[Action]:
        hexes, counts = self._hexes, self._counts
        self.stale.discard("")
        for where in sorted(self.stale):
            found, at = in_hex(play, where), bisect_left(hexes, where)
            if at == len(hexes) or hexes[at] != where:
                if not found:
                    continue
                hexes.insert(at, where)
                counts.insert(at, 0)
            first = sum(counts[:at])
            self._actions[first : first + counts[at]] = found
            counts[at] = len(found)
        self.stale.clear()
        return self._actions.copy()


class IndexedPosition(Position[Unit, Tracks]):
    def __init__(self, setting: Setting, state: State[Unit, Tracks]) -> None:
        self.armies: dict[str, object] = {}
        self.fleets: dict[str, object] = {}
        """For each side, a token that is replaced whenever one of those units changes."""
        self.listing: Listing | None = None
        self._rosters = defaultdict[tuple[str, bool], Roster](dict)
        """By side, and whether they are its ships. Empty until they are asked for."""
        self._memory: dict[object, tuple[object, Any]] = {}
        super().__init__(setting, state)

    def copy(self) -> Self:
        twin = super().copy()
        twin.armies, twin.fleets = self.armies.copy(), self.fleets.copy()
        twin.listing, twin._rosters, twin._memory = None, defaultdict(dict), self._memory.copy()
        return twin

    def indexes(self) -> object:
        rosters = {key: [*roster.values()] for key, roster in self._mustered().items() if roster}
        return self.stacks, rosters

    def recall(self, key: object, basis: object, work: Callable[..., V], *args: object) -> V:
        """What `work` gave last time, if `basis`, which is all that it depends on, is the same."""
        kept = self._memory.get(key)
        if kept is None or kept[0] != basis:
            kept = self._memory[key] = basis, work(*args)
        return kept[1]

    def remember(self, key: object, basis: object, value: object) -> None:
        self._memory[key] = basis, value

    def ships(self, side: str) -> list[Unit]:
        """The side's ships on the map."""
        return [unit for unit in self.roster(side, ships=True) if unit.hex]

    def troops(self, side: str) -> list[Unit]:
        """The rest of its counters on the map."""
        return [unit for unit in self.roster(side, ships=False) if unit.hex]

    def roster(self, side: str, ships: bool) -> Iterable[Unit]:
        roster = (self._rosters or self._mustered()).get((side, ships))
        return roster.values() if roster else ()

    def _mustered(self) -> dict[tuple[str, bool], Roster]:
        if not self._rosters:
            for unit in self.units.values():
                self._rosters[unit.side, unit.type in SHIPS][unit.id] = unit
        return self._rosters

    def _restack(self, old: Unit | None, new: Unit | None) -> None:
        if old is not None and (new is None or new.side != old.side or new.type is not old.type):
            (self.fleets if old.type in SHIPS else self.armies)[old.side] = object()
            self._rosters.clear()
        if new is not None:
            afloat = new.type in SHIPS
            (self.fleets if afloat else self.armies)[new.side] = object()
            if self._rosters:
                self._rosters[new.side, afloat][new.id] = new
        if listing := self.listing:
            listing.stale.add(old.hex if old else "")
            listing.stale.add(new.hex if new else "")
        Position._restack(self, old, new)
