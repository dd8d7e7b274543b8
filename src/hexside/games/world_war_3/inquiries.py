"""What a case can `ask` where no action would do. Each applies the tests that play does."""

from hexside.core.ruleset import Inquiry, need_hex
from hexside.core.ruling import Note, Refused, objection, said
from hexside.games.world_war_3.aftermath import objections_to_retreating
from hexside.games.world_war_3.clauses import Clause
from hexside.games.world_war_3.position import Play
from hexside.games.world_war_3.supply import cut_off, home_supply
from hexside.games.world_war_3.units import ARMIES, Unit
from hexside.hexes.labels import Hex


def _may_retreat(play: Play, unit: Unit, where: Hex) -> Note:
    need_hex("retreat", where)
    if not unit.ashore:
        raise Refused(objection("Only land units retreat.", Clause.RETREAT))
    play.require(objections_to_retreating(play, unit, where))
    return said("{unit:name} may retreat to {hex:name}.", Clause.RETREAT, unit=unit.id, hex=where)


def _has_supply(play: Play, unit: Unit, where: Hex) -> Note:
    if unit.type not in ARMIES:
        return said("{unit:name} needs no supply.", Clause.SUPPLY, unit=unit.id)
    if rule := home_supply(play, unit):
        return said("{unit:name} is in supply where it stands.", rule, unit=unit.id)
    if unit in cut_off(play, unit.side):
        words = "{unit:name} has no line to industry, an open port or a supply point."
        raise Refused(objection(words, Clause.SUPPLY, unit=unit.id))
    return said("{unit:name} has a line of supply.", Clause.SUPPLY, unit=unit.id)


INQUIRIES: dict[str, Inquiry] = {"retreat": _may_retreat, "supply": _has_supply}
