"""The smaller decisions: supply points, arrivals, losses and retreats."""

from collections.abc import Sequence

from hexside.core.action import Action
from hexside.games.red_god_of_war.advice.glance import safety
from hexside.games.red_god_of_war.advice.orders import Impulse
from hexside.games.red_god_of_war.command import answers_to
from hexside.games.red_god_of_war.movement import DONE
from hexside.games.red_god_of_war.numbers import Weather
from hexside.games.red_god_of_war.position import Play
from hexside.games.red_god_of_war.results import Retreat
from hexside.games.red_god_of_war.units import ENEMY_OF, GERMAN, Unit
from hexside.hexes.labels import Hex

MOBILITY = 1.6
"""How much more a mechanized unit makes of its turn."""
STRIKING_DISTANCE = 4
IN_RESERVE = 0.6
"""How much a unit counts that is farther than that from the enemy."""
SIDESHOW = 0.3
"""An HQ with less than this share of the strongest one's weight gets no supply point."""
LAST_STEP = 3
"""In points of strength: the loss of a counter, and with it perhaps a zone."""
INTEGRITY = 9
"""The same for a regiment whose division would no longer be doubled."""
SAFE_DISTANCE = 3
STAND = Action("stand")


def allocate(play: Play, side: str, actions: Sequence[Action]) -> Action:
    """Supply the strongest HQs, give the rest the free chits, and stock what is left over."""
    named = dict.fromkeys(action.unit for action in actions if action.unit)
    weight = {hq.id: _weight(play, hq) for hq in play.every_hq(side)}
    ranked = sorted(named, key=weight.__getitem__, reverse=True)
    main = [hq for hq in ranked if weight[hq] > SIDESHOW * max(weight.values())]
    supply = [Action("supply", hq) for hq in main if hq not in play.tracks.cup]
    chits = [Action("chit", hq) for hq in ranked]
    stock = [Action("stock", hq) for hq in main if hq in play.tracks.cup]
    stock.sort(key=lambda action: play.units[action.unit].supply_points)
    wishes = supply + chits
    if play.tracks.supply_points[side] > _shortfall(play, side):
        wishes += stock
    if play.tracks.weather is Weather.MUD and play.turn < play.charts.turns:
        # Attacks in mud achieve little, so the Soviets save their points for firm ground.
        wishes = chits + supply if side == GERMAN else chits
    return next((wish for wish in wishes if wish in actions), DONE)


def _shortfall(play: Play, side: str) -> int:
    """The points to keep in hand, if next turn's income will not supply every HQ."""
    if play.turn >= play.charts.turns:
        return 0
    hqs = [hq for hq in play.every_hq(side) if hq.hex or 0 < hq.arrives <= play.turn]
    return max(0, len(hqs) - play.charts.conditions.of(side).income)


def _weight(play: Play, hq: Unit) -> float:
    weight = 0.0
    for unit in play.on_map(hq.side):
        if unit.attack and answers_to(play, hq, unit):
            near = _room(play, hq.side, unit.hex) <= STRIKING_DISTANCE
            pace = MOBILITY if unit.is_mechanized else 1.0
            weight += unit.attack * pace * (1.0 if near else IN_RESERVE)
    return weight


def _room(play: Play, side: str, where: Hex) -> int:
    """The distance to the nearest enemy."""
    enemies = (at for at, stack in play.stacks.items() if stack[0].side == ENEMY_OF[side])
    return min((play.board.distance(where, at) for at in enemies), default=0)


def place(play: Play, actions: Sequence[Action]) -> Action:
    """Arrive with one's own formation, and near the objectives that are in dispute."""
    unit = play.units[actions[0].unit]
    disputed = [
        where
        for where, objective in play.charts.objectives.items()
        if play.tracks.control[where] != unit.side and objective.holder == GERMAN
    ] or list(play.charts.objectives)

    def merit(action: Action) -> tuple[int, int, int]:
        stack = play.stack(action.hex)
        fellows = sum(bool(unit.division) and other.division == unit.division for other in stack)
        room = min(SAFE_DISTANCE, _room(play, unit.side, action.hex)) if unit.is_hq else 0
        way = min((play.board.distance(action.hex, where) for where in disputed), default=0)
        return fellows, room, -way

    return max((action for action in actions if action.unit == unit.id), key=merit)


def lose(play: Play, actions: Sequence[Action]) -> Action:
    def cost(action: Action) -> int:
        unit = play.units[action.unit]
        if unit.steps == 1:
            return unit.attack + unit.defense + (INTEGRITY if unit.division else LAST_STEP)
        left = unit.with_steps(unit.steps - 1)
        return unit.attack + unit.defense - left.attack - left.defense

    return min(actions, key=cost)


def ways_back(actions: Sequence[Action]) -> list[Action]:
    """A stack retreats together if it can, and otherwise one unit at a time."""
    ways = [action for action in actions if action.verb == "retreat-stack"]
    singly = [action for action in actions if action.verb == "retreat"]
    ways = ways or [action for action in singly if action.unit == singly[0].unit]
    return [*ways, STAND] if STAND in actions else ways


def retreat(impulse: Impulse, step: Retreat, actions: Sequence[Action]) -> Action:
    survey, play = impulse.survey, impulse.survey.play
    stack, garrison = play.stack(step.origin), survey.garrison(step.origin)

    def merit(action: Action) -> float:
        if action == STAND:
            lost = play.numbers.retreat.stand_steps
            holds = garrison.steps > lost
            worth = _worth_in(impulse, stack, step.origin if holds else "")
            yielded = 0.0 if holds else survey.swing(step.origin)
            return worth - yielded - lost * survey.step_worth[step.side]
        units = [play.units[action.unit]] if action.unit else stack
        return _worth_in(impulse, units, action.hex) - survey.swing(step.origin)

    return max(ways_back(actions), key=merit)


def _worth_in(impulse: Impulse, units: Sequence[Unit], where: Hex) -> float:
    survey = impulse.survey
    with survey.trial():
        survey.shift(units, "")
        safe = safety(impulse, impulse.threats.reply(), units, where) if where else 0.0
        survey.shift(units, where)
        return safe + survey.holdings()
