"""The land movement phase, with overruns."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import ClassVar

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.ruling import Note, as_limit, counted, limit, objection
from hexside.core.step import verb
from hexside.games.world_war_3.alliances import declarations, declare_war
from hexside.games.world_war_3.clauses import Clause
from hexside.games.world_war_3.fences import (
    Fence,
    check_straying,
    home_fence,
    in_enemy_zone,
    land_flags,
    national_fence,
    objections_of,
    objections_to_entering,
    objections_to_stacking,
    room,
    zone_cites,
)
from hexside.games.world_war_3.groups import DONE, Moving
from hexside.games.world_war_3.land_odds import objections_to_odds, objections_to_target, overrun
from hexside.games.world_war_3.position import Play
from hexside.games.world_war_3.units import ARMIES, LAND, MOBILE, NEUTRAL, Type, Unit, total
from hexside.hexes.labels import Hex
from hexside.mechanics.leeway import stretch
from hexside.mechanics.movement import Reach
from hexside.mechanics.shares import percent


def allowance(play: Play, unit: Unit) -> int:
    points = play.charts.ratings[unit.type].movement
    if unit.type in MOBILE and play.has_surprise(unit):
        points += play.numbers.surprise.movement
    return points if unit.supplied else percent(points, play.numbers.land.unsupplied_movement)


def movement_left(play: Play, group: Sequence[Unit]) -> int:
    return max(0, min([allowance(play, unit) - unit.spent for unit in group]))


def is_halted(play: Play, group: Sequence[Unit]) -> bool:
    for unit in group:
        if unit.spent:
            return in_enemy_zone(play, unit.side, unit.hex)
    return False


def fences_of(play: Play, group: Sequence[Unit]) -> list[Fence]:
    fences = []
    for unit in group:
        if fence := (national_fence if unit.type in MOBILE else home_fence)(play, unit):
            fences.append(fence)
    return fences


def march_range(play: Play, group: Sequence[Unit]) -> Reach:
    # It is asked for twice: to list the moves, and to make one.
    basis = [*group], play.state.tracks, play.state.turn, play.armies.copy()
    return play.recall("march", basis, _march_range, play, group)


def _march_range(play: Play, group: Sequence[Unit]) -> Reach:
    flags = land_flags(play, group[0].side, fences_of(play, group))
    budget = 0 if is_halted(play, group) else movement_left(play, group)
    return play.world.march.reach(flags, [group[0].hex], budget)


def _is_stuck(play: Play, group: Sequence[Unit]) -> bool:
    """Whether a search for its moves would plainly find none."""
    unit = group[0]
    steps = play.world.steps[unit.hex]
    if unit.type is Type.SELF_DEFENCE and play.world.home(unit.country).isdisjoint(steps):
        return not play.allows(fence.objection for fence in fences_of(play, [unit]))
    return not steps or is_halted(play, group)


def overrun_cost(play: Play, target: Hex) -> int:
    land = play.numbers.land
    return land.foreign + land.rough * ("rough" in play.board.terrain[target]) + land.overrun_cost


def objections_to_overrun(play: Play, group: Sequence[Unit], target: Hex) -> Iterator[Note]:
    if not play.hostile_land(group[0].side, target):
        yield objection("There are no enemy land units in {hex:name}.", Clause.OVERRUN, hex=target)
    for unit in group:
        yield from objections_to_target(play, unit, target)
        if not unit.supplied:
            yield limit("{unit:name} is out of supply.", Clause.UNSUPPLIED, unit=unit.id)
    yield from objections_to_odds(play, group, target)
    cost, left = overrun_cost(play, target), movement_left(play, group)
    if cost > left:
        words = "The overrun costs {cost}, and the group has {left} left."
        yield limit(words, Clause.OVERRUN, cost=cost, left=left)
    yield from objections_to_stacking(play, group, target)


class LandMovement(Moving, frozen=True, tag="land-movement"):
    rule: ClassVar[str] = Clause.MARCHING

    def objections_to_unit(self, play: Play, unit: Unit, group: Sequence[Unit]) -> Iterator[Note]:
        if unit.type not in LAND:
            yield objection("{unit:name} is not a land unit.", self.rule, unit=unit.id)
        if unit.origin:
            words = "{unit:name} is invading, and must attack the hex that it is in."
            yield objection(words, Clause.INVASION, unit=unit.id)
        if unit.sailed:
            yield limit("{unit:name} came by sea this turn.", Clause.SEA_LIFT, unit=unit.id)
        if unit.spent and unit.spent >= allowance(play, unit):
            yield limit("{unit:name} has no movement left.", self.rule, unit=unit.id)

    def candidates(self, play: Play, stack: Iterable[Unit]) -> list[Unit]:
        return [unit for unit in stack if unit.type in LAND and unit.side == self.side]

    def swept_up(self, unit: Unit) -> bool:
        return unit.type is not Type.SELF_DEFENCE

    def idle_offers(self, play: Play) -> list[Action]:
        return [*_wars(play, self.side), DONE]

    def orders(self, play: Play, group: list[Unit]) -> list[Action]:
        stacks, stuck = play.stacks, _is_stuck(play, group)
        actions = [] if stuck else play.charts.moves.within(march_range(play, group))
        if points := total(group, MOBILE):
            # Wherever no counter stands there is room for a full stack.
            fits = points <= play.numbers.land.stacking
            for move in [move for move in actions if move.hex in stacks or not fits]:
                tight = points > room(play, self.side, move.hex)
                if tight and not play.allows(objections_to_stacking(play, group, move.hex)):
                    actions.remove(move)
        ratio = play.numbers.land.overrun_ratio
        for target in play.world.steps[group[0].hex]:
            foes = target in stacks and play.hostile_land(self.side, target)
            weak = foes and total(foes, ARMIES) * ratio <= total(group, ARMIES)
            if weak and play.allows(objections_to_overrun(play, group, target)):
                actions.append(Action("overrun", hex=target))
        actions += _wars(play, self.side)
        return actions

    def hints(self, play: Play, side: str) -> dict[Action, str]:
        if not self.group:
            return {}
        reach = march_range(play, self.selected(play))
        return {Action("move", hex=where): str(reach.cost(where)) for where in reach.hexes()}

    def prompt(self, play: Play, side: str) -> Prompt:
        if not self.group:
            text = "Select land units to move, or end the phase."
            return Prompt(title="Land movement", text=text, unit_click="select")
        group = self.selected(play)
        points = counted(sum(unit.points for unit in group), "point")
        state = (
            "It has stopped in an enemy zone, and can only overrun."
            if is_halted(play, group)
            else f"Movement left: {movement_left(play, group)}. Choose a hex."
        )
        return Prompt(
            title="Land movement",
            text=f"The group has {points}. {state}",
            chosen=self.chosen(),
            unit_click="select",
            hex_click="move",
            cancel="deselect",
        )

    @verb("move HEX")
    def move(self, play: Play, side: str, action: Action) -> None:
        group, goal = self.require_group(play), action.hex
        reach = march_range(play, group)
        if goal == group[0].hex or goal not in reach:
            route, cost = _beyond_reach(play, group, goal)
        else:
            route, cost = reach.route(goal), reach.cost(goal)
        for fence in fences_of(play, group) if play.options.warn else ():
            if any(map(fence.bars, route[1:])):
                play.require([fence.objection])
        play.require(objections_to_stacking(play, group, goal))
        units = self.release(play)
        play.note(
            "Marching to {hex:name}, for " + counted(cost, "movement point") + ": {units:name}.",
            self.rule,
            *(zone_cites(play, side, goal) if in_enemy_zone(play, side, goal) else ()),
            *_allowance_cites(play, group, route),
            units=[unit.id for unit in units],
            hex=goal,
            cost=cost,
            route=route,
        )
        for where in route[1:]:
            play.take_ground(side, where)
        for unit in units:
            unit = play.change(unit, hex=goal, spent=unit.spent + cost)
            if unit.type not in MOBILE:
                check_straying(play, unit, route[1:], play.world.home(unit.country))

    @verb("overrun HEX")
    def overrun(self, play: Play, side: str, action: Action) -> None:
        target = action.hex
        play.require(objections_to_overrun(play, self.require_group(play), target))
        units, cost = self.release(play), overrun_cost(play, target)
        overrun(play, units, target)
        for unit in units:
            unit = play.place(play.change(unit, spent=unit.spent + cost), target)
            check_straying(play, unit, [target], play.world.marches(unit.country))

    @verb("declare-war COUNTRY", "Declare war")
    def declare_war(self, play: Play, side: str, action: Action) -> None:
        declare_war(play, side, action, _wars(play, self.side))

    @verb("done", "End the phase")
    def done(self, play: Play, side: str, action: Action) -> None:
        self.require_no_group()
        play.finish()
        play.note("The {phase} phase ends.", Clause.SEQUENCE, phase="land movement")


def _wars(play: Play, side: str) -> list[Action]:
    basis = side, play.armies.get(side), play.state.tracks
    return play.recall("wars", basis, _find_wars, play, side)


def _find_wars(play: Play, side: str) -> list[Action]:
    borders = play.recall("borders", play.state.tracks.blocs, _borders, play)
    next_door: list[Hex] = []
    for unit in play.roster(side, ships=False) if borders else ():
        if unit.hex in borders and unit.type in MOBILE:
            next_door += borders[unit.hex]
    return declarations(play, next_door) if next_door else []


def _borders(play: Play) -> dict[Hex, list[Hex]]:
    """The hexes of neutral countries that each hex touches."""
    borders: dict[Hex, list[Hex]] = {}
    for country in play.world.numbered:
        for where in play.world.home(country) if play.bloc(country) == NEUTRAL else ():
            for near in play.world.steps[where]:
                borders.setdefault(near, []).append(where)
    return borders


def _allowance_cites(play: Play, group: Sequence[Unit], route: Sequence[Hex]) -> list[str]:
    cites: list[str] = []
    mobile = [unit for unit in group if unit.type in MOBILE]
    if any(map(play.has_surprise, mobile)):
        cites += [Clause.SURPRISE, Clause.SURPRISE_SIZE]
    if not all(unit.supplied for unit in group):
        cites.append(Clause.UNSUPPLIED)
    countries, home = [unit.country for unit in mobile], play.world.home
    strays = "north-vietnam" in countries and not home("south-asia").isdisjoint(route[1:])
    if strays and play.applies(Clause.VIETNAM):
        cites.append(Clause.VIETNAM)
    intrudes = "north-korea" in countries and not home("ussr").isdisjoint(route[1:])
    if intrudes and play.applies(Clause.KOREA):
        cites.append(Clause.KOREA)
    return cites


def _beyond_reach(play: Play, group: Sequence[Unit], goal: Hex) -> tuple[list[Hex], int]:
    why, flags = (
        _out_of_reach(play, group, goal),
        land_flags(play, group[0].side, fences_of(play, group)),
    )
    if is_halted(play, group) and goal != group[0].hex:
        play.require([as_limit(why)])
    ends, too_far = (group[0].hex, goal), partial(_too_far, play, group, goal)
    left = movement_left(play, group)
    route, cost, broken = stretch(play, play.world.march, flags, ends, left, too_far, why)
    play.require(broken)
    return route, cost


def _out_of_reach(play: Play, group: Sequence[Unit], goal: Hex) -> Note:
    side, start, march = group[0].side, group[0].hex, play.world.march
    if goal == start:
        return objection("The group is in {hex:name} already.", Clause.MARCHING, hex=goal)
    if is_halted(play, group):
        return objection("The group has stopped in an enemy zone.", *zone_cites(play, side, start))
    fences = [f for f in fences_of(play, group) if not play.allows([f.objection])]
    flags = land_flags(play, side, fences)
    direct = march.reach(bytearray(len(flags)), [start])
    if goal not in direct:
        return objection("No way leads to {hex:name} by land.", Clause.MARCHING, hex=goal)
    for note in (*objections_of(fences, goal), *objections_to_entering(play, side, goal)):
        return note
    for here, there in pairwise(direct.route(goal)):
        if here != start and (cites := zone_cites(play, side, here)):
            return objection(
                "The group must stop in the enemy zone at {hex:name}.", *cites, hex=here
            )
        for note in (*objections_of(fences, there), *objections_to_entering(play, side, there)):
            return note
    # A way round through the side's own hexes may be cheaper than the straight one.
    return _too_far(play, group, goal, march.reach(flags, [start]).cost(goal))


def _too_far(play: Play, group: Sequence[Unit], goal: Hex, cost: int) -> Note:
    left = movement_left(play, group)
    words = "{hex:name} costs {cost} to reach, and the group has {left} left."
    cites = _allowance_cites(play, group, ())
    return limit(words, Clause.MARCHING, *cites, hex=goal, cost=cost, left=left)
