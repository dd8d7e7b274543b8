"""How far it is to each objective, and which one each unit should make for."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from hexside.games.desert_war.position import Play
from hexside.games.desert_war.units import ENEMY_OF, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.movement import POINT

_CUT_OFF = 99.0
_MINE_TOLL = 8
"""The movement points that a way round a minefield may cost and still be better."""

# How much an objective of ours needs a garrison, where one of the enemy's has a need of 1.
_THREATENED, _SAFE = 0.7, 0.25
_THREAT_MARGIN = 3
_NEARBY = 5
"""Added to every distance, so that the nearest objective does not always win."""
_CROWDING, _CROWDED_GARRISON = 0.35, 2.0
_TOO_FAR = 0.2

_USUAL_POINTS = 8
_GUARDING_URGE = 0.5
_URGES = ((4.0, 0.8), (2.5, 1.4))
"""With more than so many turns to spare, what a turn's march is worth."""
_LAST_URGE = 2.2
_HANGS_BACK = 0.6


class Roads:
    """Movement points to the objectives over the empty map, which never change."""

    def __init__(self, play: Play) -> None:
        self._terrain, self._board = play.terrain, play.board
        self._costs: dict[tuple[Hex, str], dict[Hex, float]] = {}

    def to(self, objective: Hex, mobility: str) -> dict[Hex, float]:
        if (objective, mobility) not in self._costs:
            passage = self._terrain.passages[mobility]
            around = passage.reach(bytearray(self._terrain.mines), [objective])
            through = passage.reach(bytearray(len(self._board)), [objective])
            costs = dict.fromkeys(self._board.hexes, _CUT_OFF)
            for where in through.hexes():
                costs[where] = through.cost(where) / POINT + _MINE_TOLL
            for where in around.hexes():
                costs[where] = min(costs[where], around.cost(where) / POINT)
            self._costs[objective, mobility] = costs
        return self._costs[objective, mobility]


class Goal(NamedTuple):
    objective: Hex
    costs: dict[Hex, float]
    urge: float
    """The victory points that each movement point nearer is worth."""


def needs(play: Play, side: str) -> dict[Hex, float]:
    """How much each objective needs the side's attention, from 0 to 1."""
    raiders = [unit for unit in play.on_map(ENEMY_OF[side]) if unit.movement and not unit.carrier]

    def need(where: Hex) -> float:
        if play.tracks.control.get(where) != side:
            return 1.0
        gaps = (play.board.distance(unit.hex, where) - unit.movement for unit in raiders)
        return _THREATENED if any(gap <= _THREAT_MARGIN for gap in gaps) else _SAFE

    return {where: need(where) for where in play.charts.objectives}


def assign_goals(play: Play, roads: Roads, side: str, units: Sequence[Unit]) -> dict[str, Goal]:
    """The nearest units choose first, and the rest spread over what is left."""
    objectives, turns = play.charts.objectives, play.charts.turns - play.turn + 1
    wanted = {where: need * objectives[where].points for where, need in needs(play, side).items()}
    if not wanted:
        return {}
    has_more = any(play.tracks.control.get(where) != side for where in wanted)
    sent, goals = Counter[Hex](), {}

    def cost(unit: Unit, where: Hex) -> float:
        return roads.to(where, unit.mobility)[unit.hex]

    def appeal(unit: Unit, where: Hex) -> float:
        in_time = 1 if cost(unit, where) <= unit.movement * turns else _TOO_FAR
        is_ours = play.tracks.control.get(where) == side
        crowd = 1 + sent[where] * (_CROWDED_GARRISON if is_ours and has_more else _CROWDING)
        return wanted[where] * in_time / (cost(unit, where) + _NEARBY) / crowd

    movers = [unit for unit in units if unit.movement and unit.hex]
    for unit in sorted(movers, key=lambda unit: min(cost(unit, where) for where in wanted)):
        _, where = max((appeal(unit, where), where) for where in wanted)
        sent[where] += not unit.disruption
        spare = turns - cost(unit, where) / unit.movement
        urge = next((urge for least, urge in _URGES if spare > least), _LAST_URGE)
        if play.tracks.control.get(where) == side:
            urge = _GUARDING_URGE
        urge *= _keenness(play, unit, turns) * sqrt(wanted[where] / _USUAL_POINTS)
        goals[unit.id] = Goal(where, roads.to(where, unit.mobility), urge / unit.movement)
    return goals


def _keenness(play: Play, unit: Unit, turns: int) -> float:
    """Artillery follows the others, and an empty truck stays away until the final dash."""
    if turns == 1:
        return 0
    passenger = play.passenger(unit)
    if not unit.weapon and not passenger:
        return turns <= 3
    if unit.weapon == "H" or (passenger and not passenger.movement):
        return _HANGS_BACK
    return 1
