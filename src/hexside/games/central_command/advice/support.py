"""Declaring attacks, and the use of artillery, air, the reaction and the battleship."""

from collections.abc import Iterable, Sequence

from hexside.core.action import Action
from hexside.core.advice import Deed
from hexside.games.central_command.advice.odds import Forecaster
from hexside.games.central_command.advice.orders import Order
from hexside.games.central_command.advice.rehearsal import DONE, Rehearsal
from hexside.games.central_command.advice.survey import Survey, deployed
from hexside.games.central_command.air import ready_air
from hexside.games.central_command.battleship import battleship
from hexside.games.central_command.combat import Declaration
from hexside.games.central_command.units import Unit
from hexside.hexes.labels import Hex

SORTIE = 0.2
"""The share of an air unit's worth that is risked each time it flies."""
GAS = 3.0
"""A chemical attack, in points of strength."""
AIR_RESERVE = 2
"""Air units that are kept for the combats."""
STRIKING_DISTANCE = 4
WORTH_INTERDICTING = 2
"""Reinforcements kept off the map for each air unit that flies."""
_ANY_GAIN = 1e-6


def in_order(survey: Survey, targets: Iterable[Hex]) -> list[Hex]:
    """The attacks on prizes come first, to have the first call on support."""
    return sorted(targets, key=lambda where: (where not in survey.prizes, where))


def declare(survey: Survey, orders: Iterable[Order]) -> list[Deed]:
    play, attacks = survey.play, dict[Hex, list[Action]]()
    for order in orders:
        if order.target:
            attacks.setdefault(order.target, []).extend(
                Action("commit", unit.id) for unit in order.attackers
            )
    engaged = {action.unit for commits in attacks.values() for action in commits}
    rehearsal, deeds = Rehearsal(play, survey.side), list[Deed]()
    for target in in_order(survey, attacks):
        mark, rehearsal.deeds = len(rehearsal.play.journal), []
        forecaster = Forecaster(survey.on(rehearsal.play))
        if (
            rehearsal.attempt(Action("attack", hex=target), *attacks[target])
            and _add_support(rehearsal, forecaster, engaged) > 0
            and rehearsal.attempt(Action("declare"))
        ):
            deeds.append([action for deed in rehearsal.deeds for action in deed])
        else:
            rehearsal.play.rewind(mark)
    return [*deeds, [DONE]]


def _add_support(rehearsal: Rehearsal, forecaster: Forecaster, engaged: set[str]) -> float:
    """Add whatever is worth its cost to the attack in hand, and return the attack's gain."""
    play, survey = rehearsal.play, forecaster.survey

    def declaration() -> Declaration:
        step = play.state.stack[-1]
        assert isinstance(step, Declaration)
        return step

    gain = forecaster.declared(declaration().battle)
    offers = declaration().offers(play, rehearsal.side)
    guns = [a for a in offers if a.verb == "support" and a.unit not in engaged]
    air = [a for a in offers if a.verb == "commit" and play.units[a.unit].is_air]
    for action in (*guns, *air, Action("gas")):
        mark = len(play.journal)
        if rehearsal.attempt(action):
            cost = (
                cost_of_support(survey, play.units[action.unit])
                if action.unit
                else GAS * survey.rate
            )
            if (better := forecaster.declared(declaration().battle)) > gain + cost:
                gain = better
            else:
                play.rewind(mark)
                rehearsal.deeds.pop()
    rehearsal.attempt(Action("jam"))
    return gain


def cost_of_support(survey: Survey, unit: Unit) -> float:
    return SORTIE * survey.worth([unit]) if unit.is_air else _ANY_GAIN


def react(survey: Survey, actions: Sequence[Action]) -> Deed:
    """The one thing that most spoils the enemy's attacks."""
    rehearsal = Rehearsal(survey.play, survey.side)
    play, trial = survey.play, rehearsal.play
    forecaster = Forecaster(survey.on(trial, survey.enemy))
    gains = {battle.target: forecaster.declared(battle) for battle in play.tracks.battles}
    deeds = [[action] for action in actions if action.verb == "defend"]
    deeds += [[a, Action("move", hex=h)] for a in actions if a.verb == "select" for h in gains]
    best, most = [DONE], 0.0
    for deed in deeds:
        if rehearsal.attempt(*deed) and not rehearsal.is_halted:
            battle = next(b for b in trial.tracks.battles if b.target == deed[-1].hex)
            saved = gains[battle.target] - forecaster.declared(battle)
            saved -= cost_of_support(forecaster.survey, play.units[deed[0].unit])
            if saved > most:
                best, most = deed, saved
        trial.rewind()
    return best


def interdict(survey: Survey) -> Deed:
    """Air units beyond the reserve close the enemy's airheads, or cut off a stack at the front."""
    play = survey.play
    air = sorted(ready_air(play, survey.side), key=lambda unit: -unit.attack)
    spare = len(air) - AIR_RESERVE
    if spare <= 0:
        return [DONE]
    select = Action("select", air[0].id)
    covered = play.enemy_air(survey.enemy)
    if play.tracks.phasing == survey.enemy:
        grounds = [h for h in play.landing_grounds(survey.enemy) if h not in covered]
        due = [u for u in play.units.values() if u.side == survey.enemy and u.arrives <= play.turn]
        landing = sum(unit.entry == ("airhead",) for unit in due)
        if 0 < len(grounds) <= spare and landing >= WORTH_INTERDICTING * len(grounds):
            return [select, Action("interdict", hex=grounds[0])]
    hexes = [where for where in _front(survey) if where not in covered]
    harm = {where: _harm_of_cutting(survey, where, air[0]) for where in hexes}
    if harm and harm[best := max(harm, key=harm.__getitem__)]:
        return [select, Action("cut", hex=best)]
    return [DONE]


def _harm_of_cutting(survey: Survey, where: Hex, air: Unit) -> int:
    """In our turn it must reach half of a prize's defence; in theirs, halve a strong attack."""
    stack = survey.play.stack(where)
    units = [deployed(u) for u in stack if u.is_ground and u.attack and u.supplied]
    if survey.play.tracks.phasing == survey.side:
        defense = sum(unit.defense for unit in stack)
        return defense if units and where in survey.prizes and defense <= 2 * air.attack else 0
    attack = sum(unit.attack for unit in units)
    return attack if attack > air.attack and where not in survey.prizes else 0


def _front(survey: Survey) -> list[Hex]:
    """The enemy's stacks that are within striking distance of our ground units."""
    distance = survey.play.board.distance
    ours = {unit.hex for unit in survey.play.on_map(survey.side) if unit.is_ground}
    theirs = sorted({unit.hex for unit in survey.foes})
    return [h for h in theirs if any(distance(h, other) <= STRIKING_DISTANCE for other in ours)]


def station(survey: Survey, actions: Sequence[Action]) -> Deed:
    """The battleship risks the map only while a prize in its range is in dispute."""
    distance, ship, front = survey.play.board.distance, battleship(survey.play), _front(survey)
    assert ship is not None
    if survey.play.tracks.phasing == survey.side:
        disputed = [prize for prize in survey.prizes if prize in front]
    else:
        held = filter(survey.scores, survey.prizes)
        disputed = [p for p in held if any(distance(p, h) <= STRIKING_DISTANCE for h in front)]

    def covered(action: Action) -> int:
        where = ship.hex if action == DONE else action.hex
        return sum(distance(where, prize) <= ship.range for prize in disputed) if where else 0

    best, leave = max(actions, key=covered), Action("sail-off")
    return [best if covered(best) else leave if leave in actions else DONE]
