"""The small decisions: losses, retreats, advances, reinforcements and replacements."""

from collections.abc import Sequence

from hexside.core.action import Action
from hexside.games.classic.advance import Advance
from hexside.games.classic.advice.situation import Situation
from hexside.games.classic.advice.stakes import Stakes
from hexside.games.classic.advice.standing import Standing
from hexside.games.classic.position import Play
from hexside.games.classic.replacements import price
from hexside.games.classic.results import Paying
from hexside.games.classic.retreat import Retreat
from hexside.games.classic.steps import DONE


def lose(play: Play, step: Paying, actions: Sequence[Action]) -> Action:
    """The step that pays what is owed most cheaply."""
    stakes = Stakes(play)

    def dearness(action: Action) -> float:
        unit = play.units[action.unit]
        left = step.worth(unit.with_steps(unit.steps - 1)) if unit.steps > 1 else 0
        return stakes.steps(unit)[0] / max(0.01, min(step.owed, step.worth(unit) - left))

    return min(actions, key=dearness)


def retreat(play: Play, side: str, step: Retreat, actions: Sequence[Action]) -> Action:
    """The best hex for a unit of its own, and the worst for an enemy."""
    singly = [action for action in actions if action.verb == "retreat"]
    unit = play.units[singly[0].unit]
    ways = step.ways(play, unit)
    if len(ways) == 1:
        return singly[0]
    situation = Situation(play, unit.side)
    standing, steps = Standing(situation, [unit]), situation.stakes.steps(unit)

    def worth(action: Action) -> float:
        way = ways[action.hex]
        if way.displaces:
            return -sum(steps[: way.steps]) - situation.stakes.mean_unit
        return standing.worth({unit.id: action.hex}) - sum(steps[: way.steps])

    own = (action for action in singly if action.unit == unit.id)
    return (max if unit.side == side else min)(own, key=worth)


def advance(situation: Situation, step: Advance, actions: Sequence[Action]) -> Action:
    play = situation.play
    units = play.present(dict.fromkeys(action.unit for action in actions if action.unit))
    standing, hexes = Standing(situation, units), {unit.id: unit.hex for unit in units}

    def worth(action: Action) -> float:
        if action == DONE:
            return standing.worth(hexes)
        return standing.worth(hexes | {action.unit: action.hex or step.vacated(play)[0]})

    return max(actions, key=worth)


def place(situation: Situation, actions: Sequence[Action]) -> Action:
    """The strongest arrival first, where it is most wanted."""
    units = situation.play.units
    placings = [action for action in actions if action.verb == "place"]
    key = max((action.unit for action in placings), key=lambda k: situation.stakes.unit(units[k]))
    return _best_hex(situation, [action for action in placings if action.unit == key])


def restore(situation: Situation, actions: Sequence[Action]) -> Action:
    """The step that gives most for its price."""
    play = situation.play

    def bargain(key: str) -> float:
        unit = play.units[key]
        return situation.stakes.steps(unit.with_steps(unit.steps + 1))[0] / price(play, unit)

    key = max((action.unit for action in actions if action.unit), key=bargain)
    return _best_hex(situation, [action for action in actions if action.unit == key])


def _best_hex(situation: Situation, actions: Sequence[Action]) -> Action:
    """For a unit that is not on the map."""
    if len(actions) == 1:
        return actions[0]
    play = situation.play.copy()
    unit = play.units[actions[0].unit]
    unit = play.change(play.put(unit.with_steps(unit.steps or 1)), hex=actions[0].hex)
    standing = Standing(Situation(play, situation.side), [unit])
    return max(actions, key=lambda action: standing.worth({unit.id: action.hex}))
