"""Soviet electronic and chemical warfare."""

from collections.abc import Iterator, Sequence

from hexside.core.ruling import Note, objection
from hexside.games.central_command.clauses import Clause
from hexside.games.central_command.odds import Combat
from hexside.games.central_command.units import SOVIET, Type, Unit


def _divisions(combat: Combat, attackers: Sequence[Unit]) -> tuple[list[str], Clause]:
    """Those whose electronic warfare these attackers may use, and by which rule."""
    play, target = combat.play, combat.battle.target
    own = [unit.formation for unit in attackers if unit.is_divisional]
    air_assault = any(unit.branch == "air-assault" for unit in attackers)
    if own or not air_assault or not play.applies(Clause.BORROWED_JAMMING):
        return own, Clause.JAMMING
    others = sorted(
        (play.board.distance(unit.hex, target), unit.formation)
        for unit in play.on_map(SOVIET)
        if unit.is_divisional
    )
    return [name for distance, name in others if distance == others[0][0]], Clause.BORROWED_JAMMING


def jammer_for(combat: Combat) -> str | Note:
    """The division that would jam this attack, or why none can."""
    play = combat.play
    if combat.side != SOVIET:
        return objection("Only the Soviets have electronic warfare.", Clause.JAMMING)
    if combat.battle.jammer:
        return objection("This attack already has electronic warfare.", Clause.JAMMING)
    divisions, clause = _divisions(combat, combat.attackers)
    used = {battle.jammer: battle for battle in play.tracks.battles}
    for division in divisions:
        if division not in used:
            return division
    if not divisions:
        return objection("No division is there to jam this attack.", clause)
    lent = not any(unit.is_divisional for unit in play.present(used[divisions[0]].attackers))
    cites = dict.fromkeys([clause, *[Clause.BORROWED_JAMMING] * lent])
    return objection(
        "The division {division} has jammed in this turn.", *cites, division=divisions[0]
    )


def objections_to_gassing(combat: Combat) -> Iterator[Note]:
    play = combat.play
    if combat.side != SOVIET or combat.battle.chemical or not play.tracks.chemical:
        yield objection("You have no chemical attack to add.", Clause.CHEMICAL)
    if all(unit.type is Type.GARRISON for unit in combat.defenders):
        yield objection("Chemical weapons are used only against US units.", Clause.CHEMICAL)
    yield from _to_gas_without_a_division(combat.attackers)


def _to_gas_without_a_division(attackers: Sequence[Unit]) -> Iterator[Note]:
    airmobile = any(unit.is_helicopter or unit.branch == "air-assault" for unit in attackers)
    if airmobile and not any(unit.is_divisional for unit in attackers):
        words = (
            "Helicopter and air assault units get no chemical modifier without divisional units."
        )
        yield objection(words, Clause.NO_CHEMICAL_ALONE)


def objections_to_joining(combat: Combat, unit: Unit) -> Iterator[Note]:
    """A unit that is committed late must not undo the right to what was added before it."""
    battle, attackers = combat.battle, (*combat.attackers, unit)
    if unit.is_air:
        return
    if battle.chemical:
        yield from _to_gas_without_a_division(attackers)
    if battle.jammer and battle.jammer not in _divisions(combat, attackers)[0]:
        yield objection(
            "With {unit:name}, the attack could not borrow electronic warfare from {division}.",
            Clause.BORROWED_JAMMING,
            unit=unit.id,
            division=battle.jammer,
        )
