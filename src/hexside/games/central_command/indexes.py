"""What a position keeps at hand, so as not to work it out twice. No rule lives here."""

from collections.abc import Callable
from typing import Any, Self, TypeVar

from hexside.core.position import Setting
from hexside.core.state import State
from hexside.games.central_command.charts import Charts
from hexside.games.central_command.tracks import Tracks
from hexside.games.central_command.units import AIR, Type, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.zones import ZonedPosition

V = TypeVar("V")

_FEW = 2
_NOTED = frozenset({Type.ENGINEER, Type.TRANSPORT_HELICOPTER})


class IndexedPosition(ZonedPosition[Unit, Tracks]):
    def __init__(self, setting: Setting, charts: Charts, state: State[Unit, Tracks]) -> None:
        self._weak: set[int] = set()
        """The numbers of the hexes that hold only weak transports."""
        self.engineers: dict[Hex, str] = {}
        """Replaced and never changed, so that it can be the basis of what is recalled."""
        self._crowded: set[Hex] = set()
        """The hexes with more than `_FEW` units."""
        self.changed: set[str] = set()
        """The units that the roster has yet to look at again."""
        self.version = self.sorties = object()
        """The first is another whenever a unit changes, and the second when an air unit does."""
        self._limit = charts.numbers.stacking
        self._memory: dict[object, tuple[object, Any]] = {}
        super().__init__(setting, state, charts.terrain.reaches)

    def copy(self) -> Self:
        twin = super().copy()
        twin._weak, twin._crowded = self._weak.copy(), self._crowded.copy()
        twin.changed, twin._memory = self.changed.copy(), self._memory.copy()
        return twin

    def indexes(self) -> Any:
        return super().indexes(), self._weak, self.engineers, self._crowded

    def blocking(self, side: str) -> bytearray:
        """Flags with the zones that block retreats and supply: all but those of weak transports."""
        return self.zones.without(side, self._weak)

    def recall(self, key: object, basis: object, work: Callable[..., V], *given: object) -> V:
        """What `work` gave last time, if `basis`, which is all that it depends on, is the same."""
        kept = self._memory.get(key)
        if kept is None or kept[0] != basis:
            kept = self._memory[key] = basis, work(*given)
        return kept[1]

    def kept(self, key: object) -> Any:
        """What was last kept under a key, unless a unit has been added or taken back since."""
        return self._memory.get(key, (None, None))[1]

    def keep(self, key: object, value: object) -> None:
        self._memory[key] = None, value

    def all_of(self, types: frozenset[Type]) -> list[Unit]:
        """Both sides' units of these types, on the map or off it."""
        if types not in self._memory:
            self.keep(types, [unit.id for unit in self.units.values() if unit.type in types])
        return list(map(self.units.__getitem__, self._memory[types][1]))

    def tight_for(self, party: int) -> set[Hex]:
        """The only hexes that might have no room for so many more units."""
        room, stacks = self._limit - party, self.stacks
        if room < 0:
            return set(self.board.hexes)
        return {h for h in (stacks if room < _FEW else self._crowded) if len(stacks[h]) > room}

    def restacked(self, where: Hex, stack: tuple[Unit, ...]) -> None:
        at, engineer, holder = self.board.index[where], None, None
        self._weak.discard(at)
        if stack:
            holder = stack[0].side, self.exerts_zone(stack)
            for unit in stack:
                if unit.type in _NOTED:
                    engineer = unit.side if unit.type is Type.ENGINEER else engineer
                    if all(each.is_weak_transport for each in stack):
                        self._weak.add(at)
        self.zones.hold(at, holder)
        if len(stack) > _FEW:
            self._crowded.add(where)
        else:
            self._crowded.discard(where)
        if self.engineers.get(where) != engineer:
            others = {h: side for h, side in self.engineers.items() if h != where}
            self.engineers = others | {where: engineer} if engineer else others

    def _restack(self, old: Unit | None, new: Unit | None) -> None:
        if old is None or new is None or old.type is not new.type:
            self._memory.clear()
        else:
            self.changed.add(new.id)
            self.version = object()
            if new.type in AIR:
                self.sorties = self.version
        super()._restack(old, new)
