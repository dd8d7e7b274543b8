"""How far a unit can move."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from math import ceil, floor

from hexside.core.ruling import Note
from hexside.games.classic.position import Play
from hexside.games.classic.units import Unit
from hexside.hexes.labels import Hex
from hexside.hexes.search import UNLIMITED
from hexside.mechanics.movement import POINT, Passage, points


def share(multiplier: float) -> Fraction:
    """0.33 means a third."""
    return Fraction(multiplier).limit_denominator(20)


def allowance(play: Play, unit: Unit) -> int:
    total: Fraction | int = (unit.movement and _allowance_of_phase(play, unit)) or unit.movement
    for burden in play.burdens(unit):
        if burden.effects.movement != 1:
            total *= share(burden.effects.movement)
    return ceil(total) if play.settings.movement.rounding == "up" else floor(total)


def allowance_paths(play: Play, unit: Unit) -> list[str]:
    """The settings that make its allowance what it is."""
    paths = ["movement.allowance", unit.path("movement")]
    paths += ["sequence.phases"] * bool(_allowance_of_phase(play, unit))
    for path, _, effects in play.burdens(unit):
        if effects.movement != 1:
            paths += [f"{path}.movement", "movement.rounding"]
        if effects.one_hex_only and not _along(play, unit):
            paths.append(f"{path}.one_hex_only")
    return paths


def _allowance_of_phase(play: Play, unit: Unit) -> int:
    return play.phase.allowance if play.phase.side == unit.side else 0


def _along(play: Play, unit: Unit) -> tuple[str, ...]:
    return play.phase.along if play.phase.side == unit.side else ()


class Range:
    """The hexes that a unit can reach, room or no room, with the cheapest route to each."""

    def __init__(self, play: Play, unit: Unit, *, lenient: bool = True) -> None:
        """If `lenient`, rules that are set only to warn do not bar the way."""
        self._play, self._unit, self._flags = play, unit, play.flags[unit.side]
        burdens, along = play.burdens(unit), _along(play, unit)
        self._has_entered = unit.id in play.tracks.spent
        left = max(0, allowance(play, unit) * POINT - play.tracks.spent.get(unit.id, 0))
        creeps = not along and any(burden.effects.one_hex_only for burden in burdens)
        self.budget = 0 if creeps else left
        frozen = not unit.movement or any(not burden.effects.movement for burden in burdens)
        self._stride = UNLIMITED if play.settings.movement.one_hex else left
        """The most that a move of one hex may cost."""
        if frozen or self._has_entered:
            self._stride = self.budget
        bans = (f"{b.path}.may_enter_zones" for b in burdens if not b.effects.may_enter_zones)
        shy = min(bans, key=play.law.only_warns, default="")
        self.mobility = play.charts.mobility(unit)
        passages, lenient = play.charts.passages, lenient and bool(play.law.warned)
        halts = {} if along else passages.halts(self.mobility)
        way = self.mobility, along, shy
        self.passage: Passage = passages.march(*way, lenient=lenient, halting=False)
        search = passages.march(*way, lenient=lenient, halting=True) if halts else self.passage
        self._reach = found = search.reach(self._flags, [unit.hex], self.budget, one_hex=True)
        self.costs = {h: cost for h in found.hexes() if (cost := found.cost(h)) <= self._stride}
        self._halted: dict[Hex, Hex] = {}
        """Hexes where terrain stops the unit, each with the one before it."""
        if halts:
            self._add_halts(halts)
        del self.costs[unit.hex]

    def route(self, where: Hex) -> list[Hex]:
        if where in self._halted:
            return [*self._reach.route(self._halted[where]), where]
        return self._reach.route(where)

    def cost_to_leave(self, where: Hex) -> int | None:
        """Of going to a hex and then off the map, if the unit can."""
        first = where == self._unit.hex
        if not first and (where not in self.costs or where in self._halted):
            return None
        toll = self.passage.contact(self._flags[self._play.board.index[where]], 0, first)
        if isinstance(toll, Note):
            return None
        cost = self.costs.get(where, 0) + toll + POINT
        return cost if cost <= (self._stride if first else self.budget) else None

    def objections(self, goal: Hex) -> Iterator[Note]:
        play, unit, law = self._play, self._unit, self._play.law
        if goal in self.costs:
            return
        if goal == unit.hex:
            yield law.said("{unit:name} is already there.", "movement.allowance", unit=unit.id)
        obstacle = self.passage.obstacle(self._flags, unit.hex, goal, self.budget)
        if isinstance(obstacle, Note):
            yield obstacle
        elif obstacle is None:
            paths = ["terrain.closed", *["sequence.phases"] * bool(_along(play, unit))]
            yield law.said("No open way leads to {hex:name}.", *paths, hex=goal)
        else:
            yield self._too_far(goal, obstacle)

    def breaches(self, route: list[Hex], *, leaving: bool = False) -> list[Note]:
        """Each rule that bars a step of a route, or with `leaving` the step off the map."""
        index, start = self._play.board.index, self._unit.hex
        flags = [self._flags[index[where]] for where in route] + [0] * leaving
        tolls = (
            self.passage.contact(left, entered, where == start)
            for where, (left, entered) in zip(route, pairwise(flags), strict=False)
        )
        return list({toll.words: toll for toll in tolls if isinstance(toll, Note)}.values())

    def paths(self, route: list[Hex]) -> list[str]:
        """The settings that decide what a route costs."""
        play, paths = self._play, []
        for here, there in pairwise(route):
            for kind in play.charts.terrain.crossing(self.mobility, here, there).kinds:
                paths += [kind.path(self.mobility), *[f"terrain.{kind.key}.stop"] * kind.stop]
        if any(play.in_zone(self._unit.side, where) for where in route):
            paths.append("zones.kind")
            paths += ["zones.leave"] * any(play.in_zone(self._unit.side, h) for h in route[:-1])
            paths += ["zones.enter"] * any(play.in_zone(self._unit.side, h) for h in route[1:])
        return list(dict.fromkeys(paths))

    def _too_far(self, goal: Hex, cost: int) -> Note:
        play, unit = self._play, self._unit
        route = self.passage.reach(bytearray(len(self._flags)), [unit.hex]).route(goal)
        paths = self.paths(route)
        if cost <= self.budget:
            words = "The terrain on the way to {hex:name} would end the move of {unit:name}."
            return play.law.said(words, *paths, hex=goal, unit=unit.id)
        near = ["movement.one_hex"] * (len(route) == 2)
        late = ["reinforcements.pay_entry"] * self._has_entered
        left = self._stride if near and self._stride < cost else self.budget
        has = "can move only one hex" if self._stride and not left else "has {left}"
        return play.law.said(
            f"Reaching {{hex:name}} takes at least {{cost}} movement points, and "
            f"{{unit:name}} {has}.",
            *allowance_paths(play, unit),
            *paths,
            *near,
            *late,
            hex=goal,
            unit=unit.id,
            cost=points(cost),
            left=points(left),
        )

    def _add_halts(self, halts: dict[Hex, list[Hex]]) -> None:
        start, terrain = self._unit.hex, self._play.charts.terrain
        for here, so_far in list(self.costs.items()):
            for there in halts.get(here, ()):
                step = self.passage.step(self._flags, here, there, here == start)
                whole = terrain.crossing(self.mobility, here, there).whole
                if isinstance(step, Note) or (whole and (here != start or self._has_entered)):
                    continue
                cost = max(self.budget, POINT) if whole else so_far + step
                affordable = cost <= (self._stride if here == start else self.budget)
                known = self.costs.get(there)
                if affordable and (known is None or (there in self._halted and cost < known)):
                    self.costs[there], self._halted[there] = cost, here
