"""What it takes to enter a hex: for a march, a retreat, an advance, a train or a supply line."""

from functools import partial

from msgspec import Struct

from hexside.components.kit import Kit
from hexside.core.ruling import Note, limit, objection
from hexside.games.red_god_of_war.clauses import Clause
from hexside.games.red_god_of_war.numbers import Numbers
from hexside.games.red_god_of_war.units import ENEMY_OF
from hexside.hexes.board import Board
from hexside.hexes.labels import Hex
from hexside.mechanics.ground import barriers_in, roads_in
from hexside.mechanics.movement import POINT, Passage
from hexside.mechanics.supply import blocking
from hexside.mechanics.terrain import entry_cost, read_terrain_chart
from hexside.mechanics.zones import ENEMY, ENEMY_ZONE, FRIEND

_ENEMY_THERE = objection("Enemy units are in the way.", Clause.MOVEMENT)
_unblocked = blocking(
    _ENEMY_THERE, objection("An enemy zone of control blocks the way.", Clause.ZOC)
)


_SET_UP = ("german-setup", "soviet-setup")


class _Row(Struct, forbid_unknown_fields=True):
    terrain: str
    foot: str
    motor: str


class Terrain:
    """The terrain chart and the passages built on it. Pairs are indexed by `is_mechanized`."""

    def __init__(self, kit: Kit, board: Board, numbers: Numbers) -> None:
        self._board = board
        self._exit_cost = numbers.zones.exit_cost * POINT
        legend = kit.about.legend
        self._roads, self.barriers = roads_in(legend), barriers_in(legend)
        needed = [k for k, each in legend.items() if each.draw != "rail" and k not in _SET_UP]
        self.costs = list(read_terrain_chart(kit, _Row, needed, ("foot", "motor"))[1].values())
        grounds = [partial(self._ground, motor) for motor in (False, True)]
        self.march = [Passage(board, ground, self._marching) for ground in grounds]
        self.retreat = [Passage(board, ground, _unblocked) for ground in grounds]
        self.advance = [Passage(board, ground, _unoccupied) for ground in grounds]
        self.supply = Passage(board, lambda here, there: 1, _unblocked)
        self.stations = {a for (a, _), features in board.hexsides.items() if "rail" in features}
        self.rail = {side: Passage(board, partial(self._rails, side), _train) for side in ENEMY_OF}

    def _ground(self, motor: bool, here: Hex, there: Hex) -> int | Note:
        costs = self.costs[motor]
        hexside = self._board.hexside(here, there)
        if hexside and (ways := [c for k in hexside & self._roads if (c := costs[k]) is not None]):
            return min(ways)
        kinds = self._board.terrain[there] & costs.keys() or {"clear"}
        cost = entry_cost(costs, kinds, hexside & self.barriers)
        if isinstance(cost, str):
            words = "Off the roads, {terrain} is closed to this unit."
            return limit(words, Clause.TERRAIN, terrain=cost)
        return cost

    def _marching(self, left: int, entered: int, first: bool) -> int | Note:
        if entered & ENEMY:
            return _ENEMY_THERE
        if not left & ENEMY_ZONE:
            return 0
        if not first:
            words = "It would have to stop in an enemy zone of control on the way."
            return limit(words, Clause.ZOC_COST, Clause.ZOC)
        if entered & ENEMY_ZONE and not entered & FRIEND:
            words = "It can go straight from one enemy zone into another only to join a friend."
            return limit(words, Clause.ZOC_COST, Clause.ZOC)
        return self._exit_cost

    def _rails(self, side: str, here: Hex, there: Hex) -> int | Note:
        if "rail" not in self._board.hexside(here, there):
            return objection("No railway leads there.", Clause.RAIL)
        if f"{ENEMY_OF[side]}-setup" in self._board.terrain[here] | self._board.terrain[there]:
            return limit("The rails are broken in the enemy's set-up hexes.", Clause.RAIL)
        return 1


def _unoccupied(left: int, entered: int, first: bool) -> int | Note:
    return _ENEMY_THERE if entered & ENEMY else 0


def _train(left: int, entered: int, first: bool) -> int | Note:
    if (left | entered) & (ENEMY | ENEMY_ZONE):
        bar = objection if entered & ENEMY else limit
        return bar("A train keeps clear of enemy units and their zones.", Clause.RAIL)
    return 0
