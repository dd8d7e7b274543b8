"""Ground units on the move."""

from functools import partial
from itertools import pairwise

from hexside.core.ruling import Note, limit, objection
from hexside.games.central_command.allowance import movement_left
from hexside.games.central_command.clauses import Clause
from hexside.games.central_command.position import Play, objections_to_stacking
from hexside.games.central_command.terrain import NARROWS
from hexside.games.central_command.units import Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.leeway import stretch
from hexside.mechanics.movement import Reach, points
from hexside.mechanics.zones import ENEMY, ENEMY_ZONE


def ground_range(play: Play, unit: Unit, extra: int = 0) -> Reach:
    # It is asked for to list the moves, again for the overruns, and again to make one.
    basis = play.version, play.state.tracks, unit, extra
    return play.recall(ground_range, basis, _ground_range, play, unit, extra)


def _ground_range(play: Play, unit: Unit, extra: int) -> Reach:
    start, left = play.board.index[unit.hex], movement_left(play, unit) + extra
    return play.march(unit).spread(play.flags[unit.side], [start], left)


def march(play: Play, unit: Unit, goal: Hex) -> None:
    reach, party = ground_range(play, unit), play.with_rider(unit)
    if goal == unit.hex or goal not in reach:
        route, cost = _beyond_reach(play, unit, goal)
    else:
        route, cost = reach.route(goal), reach.cost(goal)
    play.require(objections_to_stacking(play, party, goal))
    cites = [Clause.MOVEMENT]
    if enters_a_zone(play, unit, route):
        cites.append(Clause.ZOC_COST)
        if any(
            here in route[1:]
            and there in play.board.neighbours[here]
            and play.terrain.is_narrows(here, there)
            and play.contact(unit.side, there) & ENEMY
            for here, there in (NARROWS, NARROWS[::-1])
        ):
            cites.append(Clause.MAP)
    if not play.terrain.highways.isdisjoint(pairwise(route)):
        cites.append(Clause.AUTOBAHN)
    if party[1:] and unit.supplied and not party[1].supplied:
        cites.append(Clause.SPLIT_FOR_MOVEMENT)
    if goal in play.stacks and any(each.stacking_points for each in (*party, *play.stack(goal))):
        cites.append(Clause.NO_STACKING_POINTS)
    words = "{unit:name} moves to {hex:name} for {cost}."
    play.note(words, *cites, unit=unit.id, hex=goal, cost=points(cost), route=route)
    play.spend(*party)
    play.place(unit, goal)


def enters_a_zone(play: Play, unit: Unit, route: list[Hex]) -> bool:
    flags, index = play.flags[unit.side], play.board.index
    return any([flags[index[where]] & ENEMY_ZONE for where in route[1:]])  # noqa: C419 (quicker)


def _beyond_reach(play: Play, unit: Unit, goal: Hex) -> tuple[list[Hex], int]:
    passage, flags, left = play.march(unit), play.flags[unit.side], movement_left(play, unit)
    too_far, why = partial(_too_far, play, unit, goal), _out_of_reach(play, unit, goal)
    route, cost, broken = stretch(play, passage, flags, (unit.hex, goal), left, too_far, why)
    play.require(broken)
    return route, cost


def _out_of_reach(play: Play, unit: Unit, goal: Hex) -> Note:
    if goal == unit.hex:
        return objection("{unit:name} is already there.", Clause.MOVEMENT, unit=unit.id)
    passage, flags, left = play.march(unit), play.flags[unit.side], movement_left(play, unit)
    adjacent = goal in play.board.neighbours[unit.hex]
    why = (
        passage.step(flags, unit.hex, goal)
        if adjacent
        else passage.obstacle(flags, unit.hex, goal, left)
    )
    if isinstance(why, int):
        return _too_far(play, unit, goal, why)
    # A far hex's objection is to a step from one of its neighbours, where the unit is not.
    if why is None or (Clause.STAY_ON_ROAD in why.cites and not adjacent):
        return objection("Closed terrain cuts off {hex:name}.", Clause.TERRAIN, hex=goal)
    return why


def _too_far(play: Play, unit: Unit, goal: Hex, cost: int) -> Note:
    adjacent = goal in play.board.neighbours[unit.hex]
    return limit(
        "Reaching {hex:name} takes at least {cost} movement points, and {unit:name} has {left}.",
        Clause.NO_MINIMUM_MOVE if adjacent else Clause.MOVEMENT,
        Clause.TERRAIN,
        hex=goal,
        unit=unit.id,
        cost=points(cost),
        left=points(movement_left(play, unit)),
    )
