"""What a case can `ask`. Each applies the tests of play, and reads no order."""

from hexside.core.ruleset import Inquiry, need_hex
from hexside.core.ruling import Note, Refused, objection, said
from hexside.games.desert_war.clauses import Clause
from hexside.games.desert_war.fire import Attack, objections_to_firing, objections_to_seeing
from hexside.games.desert_war.legality import objections_to_acting, objections_to_ordering
from hexside.games.desert_war.position import Play
from hexside.games.desert_war.timing import Source
from hexside.games.desert_war.units import Unit
from hexside.hexes.labels import Hex


def enemies_in(play: Play, unit: Unit, where: Hex) -> list[Unit]:
    return sorted((u for u in play.targets(where) if u.side != unit.side), key=lambda u: u.id)


def _need_enemies(play: Play, unit: Unit, where: Hex, rule: Clause) -> list[Unit]:
    if enemies := enemies_in(play, unit, where):
        return enemies
    raise Refused(objection("There is no enemy unit in {hex:name}.", rule, hex=where))


def _sees(play: Play, unit: Unit, where: Hex) -> Note:
    need_hex("sight", where)
    play.require(objections_to_seeing(play, unit, where))
    return said(
        "{unit:name} can see {hex:name}, at a range of {distance}.",
        Clause.SIGHT,
        Clause.UNITS_NEVER_BLOCK,
        unit=unit.id,
        hex=where,
        distance=play.board.distance(unit.hex, where),
    )


def _may_fire(play: Play, unit: Unit, where: Hex) -> Note:
    """The superiority against each enemy there that it can fire at."""
    need_hex("fire", where)
    enemies = _need_enemies(play, unit, where, Clause.DIRECT)
    play.require(objections_to_ordering(unit.side, unit))
    play.require(objections_to_acting(play, unit))
    targets = [u for u in enemies if play.allows(objections_to_firing(play, unit, u))]
    if not targets:
        play.require(objections_to_firing(play, unit, enemies[0]))
    *others, last = (Attack(Source.DIRECT, target.id, unit.id).odds(play) for target in targets)
    play.notes.extend(others)
    return last


def _may_counterattack(play: Play, unit: Unit, where: Hex) -> Note:
    """If the enemy in that hex overran it, and it lived."""
    need_hex("counterattack", where)
    overrunner = _need_enemies(play, unit, where, Clause.OVERRUN)[0]
    if not play.applies(Clause.COUNTERATTACK):
        raise Refused(objection("Counterattacks are switched off.", Clause.OVERRUN))
    words = "If it survives being overrun. The result applies where {target:name} ends its move."
    play.notes.append(
        Attack(Source.COUNTERATTACK, overrunner.id, unit.carrier or unit.id).odds(play)
    )
    return said(words, Clause.COUNTERATTACK_TIMING, target=overrunner.id)


INQUIRIES: dict[str, Inquiry] = {
    "sight": _sees,
    "fire": _may_fire,
    "counterattack": _may_counterattack,
}
