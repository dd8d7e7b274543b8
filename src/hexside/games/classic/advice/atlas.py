"""How far everything is, with no unit in the way."""

from collections.abc import Mapping
from functools import cache, lru_cache

from hexside.core.ruling import Note
from hexside.games.classic.charts import Charts
from hexside.games.classic.units import Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.movement import POINT, Passage

NEVER = 99.0
"""The moves that it takes to a hex that cannot be reached."""


class Atlas:
    """It holds nothing of any one game, so all games with the same charts share it."""

    def __init__(self, charts: Charts) -> None:
        self._charts, self._board = charts, charts.terrain.board
        self._backward = cache(self._passage)
        self.costs = lru_cache(maxsize=256)(self._costs)
        self.ways_out = cache(self._ways_out)
        hexes = self._board.hexes
        self.zones: Mapping[Hex, frozenset[Hex]] = {
            where: frozenset(hexes[near] for near in reach)
            for where, reach in zip(hexes, charts.terrain.zone_reaches, strict=True)
        }

    def moves(self, unit: Unit, goals: tuple[Hex, ...]) -> "Moves":
        return Moves(self.costs(self._charts.mobility(unit), goals), unit.movement)

    def _costs(self, mobility: str, goals: tuple[Hex, ...]) -> dict[Hex, int]:
        """From each hex to the nearest of the goals."""
        found = self._backward(mobility).reach(bytearray(len(self._board)), goals)
        return {where: found.cost(where) for where in found.hexes()}

    def _ways_out(self, mobility: str, where: Hex) -> list[Hex]:
        crossing, near = self._charts.terrain.crossing, self._board.neighbours[where]
        return [there for there in near if crossing(mobility, where, there).cost is not None]

    def _passage(self, mobility: str) -> Passage:
        def ground(there: Hex, here: Hex) -> int | Note:
            crossing = self._charts.terrain.crossing(mobility, here, there)
            if crossing.cost is None:
                return self._charts.law.said("", "terrain")
            return max(1, crossing.cost) + 2 * POINT * crossing.stops

        return Passage(self._board, ground, lambda left, entered, first: 0)


class Moves:
    """How many moves a unit needs, from any hex."""

    def __init__(self, costs: Mapping[Hex, int], allowance: int) -> None:
        self._costs, self._allowance = costs, allowance * POINT

    def __getitem__(self, where: Hex) -> float:
        cost = self._costs.get(where)
        if cost is None or (cost and not self._allowance):
            return NEVER
        return cost and cost / self._allowance


atlas_of = lru_cache(maxsize=8)(Atlas)
