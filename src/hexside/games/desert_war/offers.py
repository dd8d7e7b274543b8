"""Listing the units that can be given orders, and the orders that they can be given.

Each list is first narrowed to the likely candidates, and then put to the tests that refuse an
order. The narrowing decides nothing: it leaves out only what those tests would refuse.
"""

from collections.abc import Iterator
from functools import lru_cache

from hexside.core.action import Action
from hexside.games.desert_war.fire import objections_to_firing, objections_to_shooting
from hexside.games.desert_war.indexes import until_a_move
from hexside.games.desert_war.legality import (
    DIRECT,
    INDIRECT,
    PATTERNS,
    objections_to_acting,
    objections_to_h_fire,
    objections_to_order,
    objections_to_ordering,
    opportunity_ranges,
)
from hexside.games.desert_war.position import Play
from hexside.games.desert_war.routes import (
    OVERRUN_POINTS,
    Route,
    destinations,
    objections_to_moving,
    objections_to_overrunning,
)
from hexside.games.desert_war.units import ENEMY_OF, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.movement import POINT


def selections(play: Play, side: str) -> list[Action]:
    def able() -> list[Action]:
        own = [unit for unit in units if unit.side == side]
        return [Action("select", u.id) for u in own if play.allows(objections_to_ordering(side, u))]

    units = [*play.units.values()]
    return play.recall(("selections", side), units, able)


def may_move(play: Play, unit: Unit) -> bool:
    allows = play.allows
    return allows(objections_to_acting(play, unit)) and allows(objections_to_moving(play, unit))


def moves(play: Play, route: Route) -> list[Action]:
    """The moves and overruns that go on from the end of a route."""
    if route.faults:
        return []
    reach, by_number = route.reach(), play.charts.moves
    in_reach, near = play.recall(
        ("moves", route.unit.id),
        (reach, route.unit, route.left, route.overrun),
        lambda: ([by_number[n] for n in reach.numbers[1:]], _enemies_near(play, route)),
    )
    actions = in_reach.copy()
    for where in route.full_hexes():
        is_listed = where != route.end and where in reach
        if is_listed and not play.allows(route.objections_to_ending(where)):
            actions.remove(by_number[play.board.index[where]])
    if near:
        actions += [Action("overrun", hex=where) for where in near if route.way_into(where)]
    return actions


def other_orders(play: Play, unit: Unit) -> list[Action]:
    actions: list[Action] = []
    if play.allows(objections_to_acting(play, unit)):
        actions += play.recall(
            ("shots", unit.id), [*play.units.values()], lambda: _shots(play, unit)
        )
        if not unit.is_vehicle:
            for carrier in _carriers_coming(play, unit):
                order = Action("mount", unit.id, words=(carrier,))
                if play.allows(objections_to_order(play, order)):
                    actions.append(Action("mount", carrier))
    for word, is_likely in (("dismount", unit.carrier), ("change-weapon", unit.other)):
        if is_likely and play.allows(objections_to_order(play, Action(word, unit.id))):
            actions.append(Action(word))
    for way in (DIRECT, INDIRECT) if unit.weapon == "H" else ():
        if play.allows(objections_to_h_fire(play, unit, way)):
            actions += [Action(way, words=(pattern,)) for pattern in PATTERNS]
    return actions


def impact_hexes(play: Play, unit: Unit, way: str) -> list[Action]:
    """The hexes that `objections_to_aiming` allows, found for the whole map at once."""
    shells = play.charts.shells
    if not play.allows(objections_to_h_fire(play, unit, way)):
        return []
    if unit.off_map:
        return shells.copy()
    if way == INDIRECT:
        return [shells[number] for number in play.board.within(unit.hex, unit.range)]
    field, limit = play.terrain.sight.field(unit.hex), unit.range + 1
    return [shell for shell, seen in zip(shells, field, strict=True) if 0 < seen <= limit]


def _shots(play: Play, unit: Unit) -> list[Action]:
    if not play.allows(objections_to_shooting(unit)):
        return []
    fire = [
        Action("fire", enemy.id)
        for enemy in _enemies_in_range(play, unit)
        if play.allows(objections_to_firing(play, unit, enemy))
    ]
    return [*fire, *_watches(opportunity_ranges(play, unit))]


@lru_cache(maxsize=64)
def _watches(ranges: tuple[str, ...]) -> tuple[Action, ...]:
    return tuple(Action("opportunity", words=(within,)) for within in ranges)


def _enemies_near(play: Play, route: Route) -> list[Hex]:
    """Their hexes, if the route comes alongside with the points to go in, attack and leave."""
    spare = route.left - OVERRUN_POINTS * POINT - 2 * play.terrain.cheapest[route.unit.mobility]
    if spare < 0 or not play.allows(objections_to_overrunning(route.unit, route.overrun)):
        return []
    reach, approaches, hexes = route.reach(), _approaches(play, route.unit.side), play.board.hexes
    alongside = [n for n in approaches.keys() & reach.numbers if reach.cost(hexes[n]) <= spare]
    return sorted({where for number in alongside for where in approaches[number]})


def _enemies_in_range(play: Play, unit: Unit) -> list[Unit]:
    field, limit = play.terrain.sight.field(unit.hex), unit.range + 1
    return [play.units[e] for e, number in _enemies(play, unit.side) if 0 < field[number] <= limit]


def _carriers_coming(play: Play, unit: Unit) -> Iterator[str]:
    for other, end in destinations(play, unit.side).items():
        if end == unit.hex and play.units[other].is_carrier:
            yield other


@until_a_move
def _enemies(play: Play, side: str) -> list[tuple[str, int]]:
    """With the numbers of their hexes."""
    return [(unit.id, play.board.index[unit.hex]) for unit in play.on_map(ENEMY_OF[side])]


@until_a_move
def _approaches(play: Play, side: str) -> dict[int, list[Hex]]:
    """The number of each hex next to the enemy, with the enemy hexes that it touches."""
    approaches: dict[int, list[Hex]] = {}
    for number in {number for _, number in _enemies(play, side)}:
        for near in play.board.linked[number]:
            approaches.setdefault(near, []).append(play.board.hexes[number])
    return approaches
