"""The few orders, of a unit's hundreds, that are worth planning with."""

from collections.abc import Mapping

from hexside.games.ss_panzer.advice.survey import CAUTION, Order, Survey
from hexside.games.ss_panzer.routes import Route
from hexside.games.ss_panzer.units import Unit
from hexside.hexes.labels import Hex

OBJECTIVES = 3
ASSAULTS = 6
FIRING_POSITIONS = 5
COMPANIONS = 3
PULL = 0.01
ZONE = 0.25
"""What it costs, in steps, to enter the zone of one enemy."""
GROUP = 7
"""The units that are planned together. The work grows with the square of it."""


def battle_group(survey: Survey, ready: list[Unit]) -> list[Unit]:
    """The unit that is nearest the enemy, and those nearest to it."""
    distance = survey.play.board.distance

    def contact(unit: Unit) -> int:
        return min((distance(unit.hex, enemy.hex) for enemy in survey.enemies), default=0)

    point = min(ready, key=contact)
    group = sorted(ready, key=lambda unit: distance(unit.hex, point.hex))[:GROUP]
    # The strongest choose first, so that the weak do not take their places in a hex.
    return sorted(group, key=lambda unit: -unit.dice * (unit.anti_tank + unit.armour))


def likely_hexes(survey: Survey, unit: Unit, goal: Hex) -> list[Hex]:
    """Objectives, enemies to close with, friends, and the best hexes to fire from or to wait in."""
    play, control = survey.play, survey.play.tracks.control
    reached = survey.destinations(unit)
    assaults = [where for where in reached if play.enemies(unit.side, where)]
    assaults.sort(key=lambda h: -sum(map(survey.step_worth, play.enemies(unit.side, h))))

    comfort: dict[Hex, float] = {}
    positions: dict[str, tuple[float, Hex]] = {}
    for where in reached:
        if where not in assaults:
            comfort[where] = -CAUTION * survey.harm(unit, survey.incoming(unit, where))
            comfort[where] -= ZONE * survey.step_worth(unit) * survey.zones(where)
            for enemy, odds in survey.shots(unit, where):
                position = (comfort[where] + survey.harm(enemy, odds) + PULL * odds.step, where)
                positions[enemy.id] = max(position, positions.get(enemy.id, position))

    hexes = [unit.hex, *(where for where in reached if where in control), *assaults[:ASSAULTS]]
    hexes += [where for _, where in sorted(positions.values(), reverse=True)[:FIRING_POSITIONS]]
    nearest = sorted(control, key=lambda where: survey.approaches(unit, where)[unit.hex])
    for objective in dict.fromkeys([goal, *nearest[:OBJECTIVES]]):
        to_go = survey.approaches(unit, objective)
        hexes.append(max(comfort, key=lambda where: comfort[where] - PULL * to_go[where]))
    # In company it has more entry fire, and out of the enemy's reach it needs none.
    friends = [where for where in comfort if where in play.stacks and where != unit.hex]
    hexes += sorted(friends, key=lambda where: -len(play.stack(where)))[:COMPANIONS]
    hexes.append(max(comfort, key=lambda where: comfort[where] + PULL * _room(survey, unit, where)))
    return list(dict.fromkeys(hexes))


def _room(survey: Survey, unit: Unit, where: Hex) -> int:
    """By how many hexes it would be beyond the longest move of any enemy that is near it now."""
    distance = survey.play.board.distance
    gaps = [distance(where, enemy.hex) - enemy.movement for enemy in survey.nearest(unit)]
    return min([1, *gaps])


def orders_in(survey: Survey, unit: Unit, ways: Mapping[Hex, Route]) -> dict[Order, Route]:
    """A unit that can fire from a hex always does."""
    orders = {}
    for where, route in ways.items():
        if survey.can_go(unit, where):
            closing = survey.play.enemies(unit.side, where)
            shots = [] if closing else survey.shots(unit, where)
            for target in [enemy.id for enemy, _ in shots] or [""]:
                orders[Order(where, target)] = route
    return orders
