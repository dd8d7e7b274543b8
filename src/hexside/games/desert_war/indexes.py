"""What a position keeps at hand, so as not to work it out twice. No rule lives here."""

from collections.abc import Callable
from functools import wraps
from operator import attrgetter
from typing import Any, TypeVar

from hexside.core.position import Position, Setting
from hexside.core.state import State
from hexside.games.desert_war.charts import Charts
from hexside.games.desert_war.tracks import Tracks
from hexside.games.desert_war.units import Unit

V = TypeVar("V")
P = TypeVar("P", bound="IndexedPosition")
_PLACING = attrgetter("side", "hex", "wreck", "carrier")


def until_a_move(work: Callable[[P, str], V]) -> Callable[[P, str], V]:
    """Keep a fact about a side that depends only on where the units are. Do not alter it."""

    @wraps(work)
    def kept(play: P, side: str) -> V:
        try:
            fact: V = play.memory[work, side]
        except KeyError:
            fact = play.memory[work, side] = work(play, side)
        return fact

    return kept


class IndexedPosition(Position[Unit, Tracks]):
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
