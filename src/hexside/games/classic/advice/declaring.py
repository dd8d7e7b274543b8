"""Declaring an attack, and answering one: the table, the column, guns and air points."""

from collections.abc import Sequence

from msgspec.structs import replace

from hexside.core.action import Action
from hexside.core.advice import Deed
from hexside.games.classic import attackers
from hexside.games.classic.advice.assaults import Assaults
from hexside.games.classic.advice.situation import Situation
from hexside.games.classic.attackers import Battle
from hexside.games.classic.combat import LOWER, RESOLVE, objections_to_resolving
from hexside.games.classic.odds import assess
from hexside.games.classic.position import Play
from hexside.games.classic.steps import DONE

RESERVE = 0.03
"""What a gun or an air point must gain now, if it could be used later, as a share of a unit."""
_MOST_AIR = 12
"""Larger numbers of air points are tried in steps."""


def is_legal(play: Play, side: str, battle: Battle) -> bool:
    units = play.present(battle.attackers)
    return not (
        any(any(attackers.objections_to_attacking(play, side, u, battle.targets)) for u in units)
        or any(objections_to_resolving(play, side, battle))
    )


def declare(situation: Situation, assaults: Assaults, battle: Battle, others: int) -> Deed:
    """`others` is how many more attacks are planned for this phase."""
    play, side = situation.play, situation.side
    air = play.settings.air
    price = situation.stakes.mean_unit * (
        RESERVE if others or air.carry_over or air.defensive else 1e-6
    )
    most = attackers.air_in_hand(play, side)
    ways = [
        replace(battle, table=table, air=points)
        for table in play.charts.tables
        for points in _amounts(most)
    ]
    if ways[1:]:
        legal = (way for way in ways if way == battle or is_legal(play, side, way))
        battle = max(legal, key=lambda way: assaults.gain(way) - price * way.air)
    return [*_announce(battle), *[LOWER] * _lowerings(situation, assaults, battle), RESOLVE]


def air_strike(situation: Situation, assaults: Assaults) -> Deed:
    """The best use of the air points that are left, if they may attack alone."""
    play, side = situation.play, situation.side
    if not attackers.strikes_alone(play, side):
        return ()
    points = attackers.air_in_hand(play, side)
    strikes = (Battle((where,), air=points) for where in attackers.open_targets(play, side))
    gains = [(assaults.gain(each), each) for each in strikes if is_legal(play, side, each)]
    gain, best = max(gains, key=lambda each: each[0], default=(0, None))
    return [*_announce(best), RESOLVE] if best and gain > 0 else ()


def answer(attacker: Situation, battle: Battle, actions: Sequence[Action]) -> Deed:
    """The defender's guns and air points: as many as make a difference."""
    assaults, price = Assaults(attacker, exact=True), RESERVE * attacker.stakes.mean_unit / 3
    guns = tuple(action.unit for action in actions if action.verb == "commit")
    most = max((int(action.words[0]) for action in actions if action.verb == "air"), default=0)
    ways = [
        replace(battle, guns=battle.guns + guns[:count], air_defense=points)
        for count in range(len(guns) + 1)
        for points in (_amounts(most) if not battle.air_defense else [battle.air_defense])
    ]
    best = min(
        ways, key=lambda way: assaults.gain(way) + price * (len(way.guns) + 3 * way.air_defense)
    )
    deed = [Action("commit", key) for key in best.guns[len(battle.guns) :]]
    if best.air_defense != battle.air_defense:
        deed.append(Action("air", words=(str(best.air_defense),)))
    return [*deed, DONE]


def _announce(battle: Battle) -> list[Action]:
    return [
        *(Action("attack", hex=where) for where in battle.targets),
        *(Action("commit", key) for key in battle.attackers),
        *[Action("table", words=(battle.table,))] * (battle.table != "combat"),
        *[Action("air", words=(str(battle.air),))] * bool(battle.air),
    ]


def _lowerings(situation: Situation, assaults: Assaults, battle: Battle) -> int:
    """A lower column can be the better one, as where it has no exchange."""
    play = situation.play
    if not play.settings.combat.may_lower:
        return 0
    found, columns = assess(play, situation.side, battle), play.charts.tables[battle.table].columns
    if found.below or found.certain:
        return 0
    lower = reversed(columns[: columns.index(found.column)])
    gains = [assaults.gain(replace(battle, lowered=column)) for column in ("", *lower)]
    return gains.index(max(gains))


def _amounts(most: int) -> list[int]:
    return [*range(0, most, 1 + most // _MOST_AIR), most]
