"""Who may attack, and what."""

from collections.abc import Iterable, Iterator

from hexside.core.action import Action
from hexside.core.ruling import Note, limit, objection
from hexside.games.red_god_of_war.clauses import Clause
from hexside.games.red_god_of_war.command import able_to_act, objections_to_acting
from hexside.games.red_god_of_war.indexes import remembered
from hexside.games.red_god_of_war.odds import Battle
from hexside.games.red_god_of_war.overrun import objections_to_overrunning
from hexside.games.red_god_of_war.position import Play, objections_to_stacking
from hexside.games.red_god_of_war.units import Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.zones import ENEMY


def objections_to_attacking(play: Play, side: str, unit: Unit, battle: Battle) -> Iterator[Note]:
    yield from objections_to_acting(play, side, unit)
    if unit.is_hq or not unit.attack:
        yield objection("{unit:name} has no attack strength.", Clause.ATTACK, unit=unit.id)
    if battle.target not in play.board.neighbours[unit.hex]:
        words = "{unit:name} is not next to {hex:name}."
        yield objection(words, Clause.ATTACK, unit=unit.id, hex=battle.target)
    if unit.is_tank and "river" in play.board.hexside(unit.hex, battle.target):
        words = "{unit:name} is a tank unit, and cannot attack across a river."
        yield objection(words, Clause.RIVER_TANKS, unit=unit.id)
    if unit.id in battle.attackers:
        yield objection("{unit:name} is already in this attack.", Clause.ATTACK, unit=unit.id)
    if battle.overrun:
        yield from objections_to_overrunning(play, unit, battle.target)
        if battle.attackers and play.units[battle.attackers[0]].hex != unit.hex:
            yield limit("The units in an overrun must all start in one hex.", Clause.OVERRUN)
        together = [*play.present(battle.attackers), unit]
        yield from objections_to_stacking(play, together, battle.target, cleared=True)
    elif unit.id in play.state.tracks.attacked:
        yield limit("{unit:name} has attacked in this phase.", Clause.ATTACK, unit=unit.id)


def neighbours(play: Play, side: str, target: Hex) -> list[Unit]:
    stacks = filter(None, map(play.stacks.get, play.board.neighbours[target]))
    return [unit for stack in stacks for unit in stack if unit.side == side]


@remembered
def able_to_begin(play: Play, side: str, target: Hex, overrun: bool) -> list[str]:
    near, battle = neighbours(play, side, target), Battle(target, overrun)
    return [u.id for u in near if play.allows(objections_to_attacking(play, side, u, battle))]


def able_to_join(play: Play, side: str, battle: Battle) -> list[str]:
    able = able_to_begin(play, side, battle.target, battle.overrun)
    if not battle.attackers:
        return able.copy()
    others = [play.units[key] for key in able if key not in battle.attackers]
    return [u.id for u in others if play.allows(objections_to_attacking(play, side, u, battle))]


@remembered
def open_attacks(play: Play, side: str) -> list[Action]:
    tracks = play.state.tracks
    targets: list[Hex] = []
    for key in able_to_act(play, side).movers[False]:
        unit = play.units[key]
        if not unit.attack or key in tracks.attacked:
            continue
        for target in play.enemies_beside(unit):
            if (
                target not in targets
                and target not in tracks.targets
                and play.allows(objections_to_attacking(play, side, unit, Battle(target)))
            ):
                targets.append(target)
    return [Action("attack", hex=target) for target in targets]


def stocked_hqs(play: Play, side: str, attackers: Iterable[str]) -> list[Unit]:
    """Those that have one of the attackers in range."""
    posts = {play.units[unit].hex for unit in attackers}
    hqs = {hq.id: hq for post in posts for hq in play.hqs_over(side, post) if hq.supply_points}
    return [hqs[key] for key in sorted(hqs, key=play.roster.rank.__getitem__)]


def objections_to_target(play: Play, side: str, battle: Battle) -> Iterator[Note]:
    rule, target = Clause.OVERRUN if battle.overrun else Clause.ATTACK, battle.target
    if not play.contact(side, target) & ENEMY:
        yield objection("There is no enemy unit in {hex:name}.", rule, hex=target)
    if target in play.state.tracks.targets:
        yield limit("{hex:name} has been attacked in this phase.", rule, hex=target)
