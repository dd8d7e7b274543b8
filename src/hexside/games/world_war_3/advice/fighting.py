"""One battle at a time: whether to fight it, with what, and what to do afterwards."""

from collections.abc import Sequence

from msgspec.structs import replace

from hexside.core.action import Action
from hexside.core.advice import Deed
from hexside.games.world_war_3 import land_odds, naval_odds
from hexside.games.world_war_3.advice.odds import hit_cost, naval_gain
from hexside.games.world_war_3.advice.orders import take
from hexside.games.world_war_3.advice.survey import Survey
from hexside.games.world_war_3.aftermath import Advance, refuges
from hexside.games.world_war_3.battles import Battle, Declaration
from hexside.games.world_war_3.groups import DONE
from hexside.games.world_war_3.land_combat import LandDeclaration
from hexside.games.world_war_3.naval_combat import all_in, fleets_in
from hexside.games.world_war_3.position import Play
from hexside.games.world_war_3.units import ARMIES, CARRIERS, LAND, SHIPS, Type, Unit, total
from hexside.games.world_war_3.voyage import Voyage
from hexside.hexes.labels import Hex

WORTH_ATTACKING = 0.3
WORTH_SUPPLY = 0.7
"""What a supply point must add to an attack's profit."""
TROOPS_ABOARD = 0.15
"""What each point aboard adds to the profit of a transit attack."""
LADEN = 2
"""How much dearer a hit is on a ship with troops."""
FULL_THREAT = 12
"""More enemy points than this make a hex no more in need of defenders."""

RESOLVE = Action("resolve")


def gain_of(survey: Survey, battle: Battle) -> float:
    play, side = survey.play, survey.side
    if battle.defenders:
        firing = naval_odds.engaged(play, battle)
        if not firing:
            return -1
        column = naval_odds.assess(play, side, battle).facts["column"]
        return naval_gain(play, column, firing, battle.foes(play, side))
    foes = [unit for unit in battle.foes(play, side) if unit.type in ARMIES]
    trapped = sum(unit.points for unit in foes if not refuges(play, unit))
    differential = land_odds.assess(play, side, battle).facts["differential"]
    odds = survey.prospect(differential, total(foes, ARMIES), trapped)
    return odds.gain(survey.worth(battle.target), survey.point)


def _without(battle: Battle, units: Sequence[str]) -> Battle:
    return replace(battle, attackers=tuple(key for key in battle.attackers if key not in units))


def _trimmed(survey: Survey, battle: Battle, spare: Sequence[str]) -> Battle:
    """The battle without those of the spare counters that add nothing to it."""
    gain = gain_of(survey, battle)
    for key in spare:
        fewer = _without(battle, [key])
        if fewer.attackers and gain_of(survey, fewer) >= gain:
            battle = fewer
    return battle


def able(survey: Survey, target: Hex) -> list[Unit]:
    return LandDeclaration(survey.side, Battle(target)).able(survey.play)


def land_attack(survey: Survey, actions: Sequence[Action]) -> Deed:
    """The most profitable attack, leaving out counters that are of more use elsewhere."""
    forces = {action.hex: able(survey, action.hex) for action in actions if action.hex}
    battles = [Battle(h, tuple(unit.id for unit in units)) for h, units in forces.items()]
    least = WORTH_ATTACKING * survey.point
    gains = {battle: gain_of(survey, battle) for battle in battles}
    due = [b for b in battles if gains[b] >= least or any(u.origin for u in forces[b.target])]
    if not due:
        return [DONE]
    best = max(due, key=gains.__getitem__)
    others = [battle for battle in due if battle != best]

    def with_the_next(battle: Battle) -> float:
        """Its profit, and that of the best attack by those that it leaves."""
        rest = (_without(other, battle.attackers) for other in others)
        sequel = max((gain_of(survey, other) for other in rest if other.attackers), default=0)
        return gain_of(survey, battle) + max(0, sequel)

    for post in sorted({unit.hex for unit in forces[best.target]} - {best.target}):
        fewer = _without(best, [unit.id for unit in survey.play.stack(post)])
        if others and fewer.attackers and with_the_next(fewer) > with_the_next(best):
            best = fewer
    elsewhere = {key for battle in others for key in battle.attackers}
    best = _trimmed(survey, best, [key for key in best.attackers if key in elsewhere])
    return declare_on_land(survey, best)


def declare_on_land(survey: Survey, battle: Battle) -> Deed:
    play = survey.play
    attackers = play.present(battle.attackers)
    deed = [Action("attack", hex=battle.target)]
    deed += [Action("commit", unit.id) for unit in attackers if not unit.origin]
    beside = (other for unit in attackers for other in play.stack(unit.hex))
    dump = next((u for u in beside if u.type is Type.SUPPLY and u.side == survey.side), None)
    if dump:
        added = gain_of(survey, replace(battle, supply=dump.id)) - gain_of(survey, battle)
        if added > WORTH_SUPPLY * survey.point:
            deed.append(Action("spend-supply", dump.id))
    return [*deed, RESOLVE]


def naval_attack(survey: Survey, actions: Sequence[Action]) -> Deed:
    """In the naval combat phase, or as enemy ships pass."""
    play, side, step = survey.play, survey.side, survey.play.state.stack[-1]
    passing = play.present(step.units) if isinstance(step, Voyage) else []
    convoy = tuple(unit.id for unit in passing if unit.type in SHIPS)
    gains = {}
    for where in (action.hex for action in actions if action.hex):
        ships = convoy or next(iter(fleets_in(play, side, where).values()))
        battle = all_in(play, side, Battle(where, defenders=ships, transit=bool(passing)))
        gains[battle] = gain_of(survey, battle) + TROOPS_ABOARD * total(passing, LAND)
    if max(gains.values(), default=0) < WORTH_ATTACKING:
        return [Action("pass") if passing else DONE]
    best = max(gains, key=gains.__getitem__)
    needed = _trimmed(survey, best, best.attackers).attackers
    spare = (Action("withdraw", key) for key in best.attackers if key not in needed)
    # A transit attack opens with every ship committed, and any other with none.
    changes = spare if passing else (Action("commit", key) for key in needed)
    return [Action("attack", hex=best.target), *changes, RESOLVE]


def finish_declaring(survey: Survey, step: Declaration) -> Deed:
    """An attack is declared already: go through with it in full, or call it off."""
    joining = [unit.id for unit in step.able(survey.play)]
    battle = replace(step.battle, attackers=(*step.battle.attackers, *joining))
    invading = any(unit.origin for unit in survey.play.present(battle.attackers))
    pays = battle.attackers and gain_of(survey, battle) >= WORTH_ATTACKING * survey.point
    if not pays and not invading:
        return [Action("cancel")]
    return [*(Action("commit", key) for key in joining), RESOLVE]


def cheapest_loss(play: Play, actions: Sequence[Action]) -> Deed:
    def cost(action: Action) -> tuple[float, int]:
        unit = play.units[action.unit]
        if unit.type in SHIPS:
            return hit_cost(unit) + LADEN * (unit.type in CARRIERS and unit.sailed), 0
        return unit.type is Type.MOBILE, -total(play.stack(unit.hex), LAND)

    return [min(actions, key=cost)]


def retreat(survey: Survey, actions: Sequence[Action]) -> Deed:
    """To the best ground, and of that to where help is most needed."""

    def appeal(action: Action) -> tuple[float, int]:
        return survey.worth(action.hex), -total(survey.play.stack(action.hex), ARMIES)

    return [max(actions, key=appeal)]


def advance(survey: Survey, step: Advance) -> Deed:
    """Even out the two hexes, by what each is worth and what threatens it."""
    play, target = survey.play, step.target

    def need(where: Hex) -> float:
        # Even a safe hex has some need, so that the shares are defined.
        return (survey.worth(where) + 0.1) * (min(survey.threat[where], FULL_THREAT) + 0.1)

    for unit in sorted(step.able(play), key=lambda u: (u.type is not Type.MOBILE, need(u.hex))):
        here, there = (total(play.stack(h), ARMIES) for h in (unit.hex, target))
        wanted = round((here + there) * need(target) / (need(unit.hex) + need(target)))
        if unit.hex in survey.industry and survey.threat[unit.hex]:
            wanted = min(wanted, here + there - 1)
        if survey.to_front(target) > max(1, survey.to_front(unit.hex)):
            wanted = min(wanted, 1)  # A side show must not draw the army after it.
        wanted = max(wanted, target in survey.prizes)
        if wanted > there:
            return advance_with(play, step, unit, wanted - there)
    return [DONE]


def advance_with(play: Play, step: Advance, unit: Unit, points: int) -> Deed:
    points = min(points, replace(step, taken=()).going(play, unit).points)
    change = [take(unit, points)] if points != step.going(play, unit).points else []
    return [*change, Action("advance", unit.id)]
