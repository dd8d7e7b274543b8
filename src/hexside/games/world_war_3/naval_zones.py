"""How far a warship reaches: its normal zone, and the extended zone of its cruise missiles."""

from typing import NamedTuple

from hexside.games.world_war_3.clauses import Clause
from hexside.games.world_war_3.position import Play
from hexside.games.world_war_3.units import US, USSR, WARSHIPS, WESTERN, Type, Unit
from hexside.hexes.labels import Hex

_US_REACH = {Type.SURF_A: 5, Type.SURF_B: 3}
_US_LAST_FITTED = {Type.SURF_A: 6, Type.SURF_B: 8}
_SOVIET_REACH = {Type.SURF_A: 3, Type.SURF_B: 2}
CARRY_MISSILES = frozenset(_US_REACH)
_LONGEST = max(*_US_REACH.values(), *_SOVIET_REACH.values())


class Missiles(NamedTuple):
    reach: int
    divisor: int
    clause: Clause


def zone(play: Play, ship: Unit) -> frozenset[Hex]:
    return play.charts.zones[ship.type][ship.hex] if ship.type in WARSHIPS else frozenset()


def missiles_of(play: Play, ship: Unit) -> Missiles | None:
    if ship.type not in _US_REACH:
        return None
    fitted = ship.new or 1 <= ship.number <= _US_LAST_FITTED[ship.type]
    if ship.country == US and fitted and play.applies(Clause.US_MISSILES):
        return Missiles(_US_REACH[ship.type], 2, Clause.US_MISSILES)
    if ship.side == WESTERN and ship.rebuilt and play.applies(Clause.REBUILT_MISSILES):
        return Missiles(_US_REACH[ship.type], 2, Clause.REBUILT_MISSILES)
    if ship.country == USSR and play.applies(Clause.SOVIET_MISSILES):
        return Missiles(_SOVIET_REACH[ship.type], 4, Clause.SOVIET_MISSILES)
    return None


def is_of_fitted_class(play: Play, ship: Unit) -> bool:
    """Whether it is of an American class in which some ships have missiles."""
    return ship.country == US and ship.type in _US_REACH and play.applies(Clause.US_MISSILES)


def missiles_on(play: Play, ship: Unit, target: Hex, transit: bool) -> Missiles | None:
    """The missiles that a ship could lend to a battle outside its normal zone."""
    if ship.type not in _US_REACH or (away := play.board.distance(ship.hex, target)) > _LONGEST:
        return None
    missiles = missiles_of(play, ship)
    if not missiles or (transit and not play.applies(Clause.TRANSIT_MISSILES)):
        return None
    return missiles if away <= missiles.reach else None
