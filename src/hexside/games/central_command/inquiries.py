"""What a case can `ask` where no action would do. Each applies the tests that play does."""

from hexside.core.ruleset import Inquiry, need_hex
from hexside.core.ruling import Note, Refused, objection, said
from hexside.games.central_command.advance import objection_to_step
from hexside.games.central_command.clauses import Clause
from hexside.games.central_command.combat import objections_to_supporting, support_clauses
from hexside.games.central_command.position import Play, objections_to_stacking
from hexside.games.central_command.reaction import objections_to_defending
from hexside.games.central_command.retreat import helped_by, route_of_retreat
from hexside.games.central_command.supply import Network, needs_supply
from hexside.games.central_command.tracks import Battle
from hexside.games.central_command.units import Type, Unit
from hexside.hexes.labels import Hex

LONGEST_RETREAT = 3
"""R3, the most that a combat table can give."""


def _mover(play: Play, unit: Unit) -> Unit:
    return play.units[unit.partner] if unit.mounted else unit


def _has_supply(play: Play, unit: Unit, where: Hex) -> Note:
    if not needs_supply(unit):
        rule = Clause.GARRISONS if unit.type is Type.GARRISON else Clause.BATTLESHIP
        return said("{unit:name} needs no supply.", rule, unit=unit.id)
    if unit.air_supplied:
        return said("{unit:name} is supplied by helicopter.", Clause.DELIVERY, unit=unit.id)
    if unit.cut:
        raise Refused(objection("{unit:name} is cut off by air.", Clause.CUTTING, unit=unit.id))
    network = Network(play, unit.side)
    if not network.reaches(unit):
        raise Refused(network.explain(unit))
    return network.explain(unit)


def _may_retreat(play: Play, unit: Unit, where: Hex) -> Note:
    """As a defender, by as many hexes as `where` is away."""
    need_hex("retreat", where)
    unit, length = _mover(play, unit), max(1, play.board.distance(unit.hex, where))
    if unit.type in (Type.GARRISON, Type.BATTLESHIP):
        rule = Clause.GARRISONS if unit.type is Type.GARRISON else Clause.BATTLESHIP
        raise Refused(objection("{unit:name} never retreats.", rule, unit=unit.id))
    if length > LONGEST_RETREAT:
        words = "No retreat is longer than {length} hexes."
        raise Refused(objection(words, Clause.RESULTS, length=LONGEST_RETREAT))
    route = route_of_retreat(play, unit, unit.hex, length, where)
    cites = [*helped_by(play, unit, route), Clause.CHEAPEST_RETREAT, Clause.RETREAT]
    words = "{unit:name} may retreat to {hex:name}: no route of that length is cheaper."
    return said(words, *cites, unit=unit.id, hex=where, route=route)


def _may_advance(play: Play, unit: Unit, where: Hex) -> Note:
    """Into the next hex, once its defenders are gone."""
    need_hex("advance", where)
    unit = _mover(play, unit)
    if not unit.is_ground or unit.type is Type.GARRISON:
        raise Refused(objection("Only ground attackers advance.", Clause.ADVANCE))
    if where not in play.board.neighbours[unit.hex]:
        words = "An advance begins with a hex next to {unit:name}."
        raise Refused(objection(words, Clause.ADVANCE, unit=unit.id))
    for defender in [other for other in play.stack(where) if other.side != unit.side]:
        play.eliminate(defender)
    if refusal := objection_to_step(play, unit, play.works(unit.side), unit.hex, where):
        raise Refused(refusal)
    play.require(objections_to_stacking(play, play.with_rider(unit), where))
    by_road = any(play.terrain.is_closed(unit.mobility, each) for each in (unit.hex, where))
    cites = [Clause.ADVANCE, Clause.ADVANCE_ONE, *[Clause.NO_CLOSED_ADVANCE] * by_road]
    words = "{unit:name} may advance into {hex:name}, if the combat empties it."
    return said(words, *cites, unit=unit.id, hex=where)


def _may_support(play: Play, unit: Unit, where: Hex) -> Note:
    """The defence of a friendly hex, or an attack on any other."""
    need_hex("support", where)
    if any(other.side == unit.side for other in play.stack(where)):
        play.require(objections_to_defending(play, unit.side, unit, Battle(where)))
        words, cites = "the defence of", [Clause.ARTILLERY, Clause.REACTION]
    else:
        play.require(objections_to_supporting(play, unit.side, unit, Battle(where)))
        words, cites = "an attack on", support_clauses(play, unit)
    return said(f"{{unit:name}} may support {words} {{hex:name}}.", *cites, unit=unit.id, hex=where)


INQUIRIES: dict[str, Inquiry] = {
    "supply": _has_supply,
    "retreat": _may_retreat,
    "advance": _may_advance,
    "support": _may_support,
}
