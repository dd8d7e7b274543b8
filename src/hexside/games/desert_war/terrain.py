"""The ground: what it costs, what cover it gives, and what can be seen over it."""

from functools import partial

from hexside.components.kit import Kit
from hexside.core.ruling import Note, limit, objection
from hexside.games.desert_war.clauses import Clause
from hexside.games.desert_war.numbers import Numbers
from hexside.hexes.board import Board
from hexside.hexes.labels import Hex
from hexside.mechanics.ground import roads_in
from hexside.mechanics.movement import POINT, Passage
from hexside.mechanics.terrain import SightRow, entry_cost, read_terrain_chart, sight_over

MOBILITIES = ("foot", "tracked", "wheeled")

# What a hex holds, for the searches.
WRECK = 1
ENEMY = 2
MINES = 4


class Ground(SightRow, frozen=True):
    foot: str
    tracked: str
    wheeled: str


class Terrain:
    def __init__(self, kit: Kit, board: Board, numbers: Numbers, visibility: int) -> None:
        self._board = board
        self._tracks = roads_in(kit.about.legend)
        self._wreck_cost = numbers.movement.wreck * POINT
        self.chart, self._costs = read_terrain_chart(kit, Ground, kit.about.legend, MOBILITIES)
        self.cover = {
            where: max((self.chart[kind].cover for kind in kinds), default=0)
            for where, kinds in board.terrain.items()
        }
        self.sight = sight_over(board, self.chart, visibility)
        self.mines = bytes(MINES * ("minefield" in board.terrain[where]) for where in board.hexes)
        self.passages = {
            mobility: Passage(board, partial(self._ground, mobility), self._contact)
            for mobility in MOBILITIES
        }
        self.cheapest = {mobility: self._cheapest(mobility) for mobility in MOBILITIES}
        """No step costs less."""

    def is_mined(self, where: Hex) -> bool:
        return "minefield" in self._board.terrain[where]

    def _cheapest(self, mobility: str) -> int:
        return min((cost for cost in self._costs[mobility].values() if cost is not None), default=0)

    def _ground(self, mobility: str, here: Hex, there: Hex) -> int | Note:
        costs, hexside = self._costs[mobility], self._board.hexside(here, there)
        if hexside and (ways := [c for k in hexside & self._tracks if (c := costs[k]) is not None]):
            return min(ways)
        cost = entry_cost(costs, self._board.terrain[there] or {"desert"}, hexside - self._tracks)
        if isinstance(cost, str):
            words = "Off the tracks, {terrain} is closed to this unit."
            return limit(words, Clause.MOVEMENT, terrain=cost)
        return cost

    def _contact(self, left: int, entered: int, first: bool) -> int | Note:
        if entered & ENEMY:
            return objection("Only an overrun is plotted through an enemy's hex.", Clause.MOVEMENT)
        if left & MINES and not first:
            return limit("The move would end in a minefield on the way.", Clause.MINES)
        return self._wreck_cost if entered & WRECK else 0
