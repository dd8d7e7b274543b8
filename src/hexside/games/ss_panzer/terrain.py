"""The ground: what it costs, what cover it gives, and what can be seen over it."""

from collections.abc import Sequence
from functools import cache, partial

from hexside.components.kit import Kit
from hexside.core.ruling import Note, limit, objection
from hexside.games.ss_panzer.clauses import Clause
from hexside.games.ss_panzer.numbers import Numbers
from hexside.games.ss_panzer.units import SOVIET, Type, Unit
from hexside.hexes.board import Board
from hexside.hexes.gauntlet import Trail, default_gauntlet
from hexside.hexes.labels import Hex
from hexside.mechanics.ground import roads_in
from hexside.mechanics.movement import POINT, Passage, Reach
from hexside.mechanics.terrain import SightRow, read_terrain_chart, sight_over
from hexside.mechanics.zones import ENEMY

FARTHEST_SIGHT = 20
_NEAR = 6
"""Play seldom looks farther, and a survey to this distance is far quicker."""


class Row(SightRow, frozen=True):
    foot: str
    motor: str


class Crossing(Passage):
    def range_from(self, flags: bytearray, start: int, budget: int, one_hex: bool) -> Reach:
        """As `reach`, for a caller that keeps the answer itself."""
        return Reach(self.board, self._search(flags, (start,), budget, one_hex))

    def trail(self, flags: bytearray, zones: Sequence[int], query: tuple[int, ...]) -> Trail:
        """The safest routes, over the same tables as the cheapest."""
        return default_gauntlet()(self.board.links, self._ground, self._tolls, flags, zones, query)


class Terrain:
    def __init__(self, kit: Kit, board: Board, numbers: Numbers) -> None:
        self._board = board
        self._road = max(1, POINT * numbers.road // 100)
        self._trucked_road = max(1, POINT * numbers.trucked_road // 100)
        legend, self.roads = kit.about.legend, roads_in(kit.about.legend)
        needed = [k for k, each in legend.items() if each.draw != "rail" and k not in self.roads]
        self.chart, self._difficulty = read_terrain_chart(kit, Row, needed, ("foot", "motor"))
        self.sight = sight_over(board, self.chart, FARTHEST_SIGHT)
        self._near = sight_over(board, self.chart, _NEAR)
        costs = (cost for column in self._difficulty.values() for cost in column.values())
        self._least = min([POINT, self._road, *filter(None, costs)])
        self._passages: dict[tuple[str, int, Type], Crossing] = {}
        self._cover = cache(self._best_cover)
        self._passage = cache(self._make_passage)

    def passage(self, unit: Unit) -> Crossing:
        key = (unit.side, unit.factor, unit.type)
        if key not in self._passages:
            gun = unit.type is Type.GUN
            self._passages[key] = self._passage(*key[:2], unit.is_motorized, unit.is_trucked, gun)
        return self._passages[key]

    def in_sight(self, origin: Hex, radius: int) -> int:
        """The hexes that are seen, up to this far, as bits."""
        return (self._near if radius <= _NEAR else self.sight).within(origin, radius)

    def sees(self, origin: Hex, where: Hex) -> bool:
        return self._near.sees(origin, where) or self.sight.sees(origin, where)

    def cheapest_step(self, unit: Unit) -> int:
        return min(self._least, self._trucked_road) if unit.is_trucked else self._least

    def cover(self, unit: Unit, where: Hex) -> int:
        return self._cover(self._board.terrain[where], unit.is_vehicle)

    def _best_cover(self, terrain: frozenset[str], vehicle: bool) -> int:
        kinds = terrain - {"trench"} if vehicle else terrain
        return max((self.chart[kind].cover for kind in kinds), default=0)

    def _make_passage(
        self, side: str, factor: int, motor: bool, trucked: bool, gun: bool
    ) -> Crossing:
        price, board = cache(partial(self._ground, side, factor, motor, trucked)), self._board

        def ground(here: Hex, there: Hex) -> int | Note:
            return price(board.hexside(here, there), board.terrain[there])

        return Crossing(board, ground, partial(_contact, gun))

    def _ground(
        self,
        side: str,
        factor: int,
        motor: bool,
        trucked: bool,
        hexside: frozenset[str],
        terrain: frozenset[str],
    ) -> int | Note:
        if hexside & self.roads:
            return self._trucked_road if trucked else self._road
        difficulty, cost = self._difficulty["motor" if motor else "foot"], 0
        for kind in sorted((terrain | hexside) & difficulty.keys()):
            features = difficulty[kind]
            if features is None:
                return limit(
                    "Off the roads, {terrain} is closed to this unit.",
                    Clause.MOVEMENT,
                    terrain=kind,
                )
            cost += features * (1 if kind == "trench" and side == SOVIET else factor)
        return cost or POINT


def _contact(gun: bool, left: int, entered: int, first: bool) -> int | Note:
    if left & ENEMY:
        return objection("A move ends in an enemy's hex.", Clause.CLOSE_COMBAT)
    if gun and entered & ENEMY:
        return limit("A gun does not enter an enemy's hex.", Clause.CLOSE_COMBAT)
    return 0
