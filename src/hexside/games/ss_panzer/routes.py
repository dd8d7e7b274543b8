"""Routes, the fire that they draw, and travelling along one."""

from collections.abc import Iterator
from functools import cached_property
from heapq import heappop, heappush
from itertools import pairwise

from hexside.core.ruling import Note, objection
from hexside.core.step import Automatic
from hexside.games.ss_panzer.clauses import Clause
from hexside.games.ss_panzer.fire import Fire, Kind, Shot, objections_to_shooting
from hexside.games.ss_panzer.position import Entry, Play
from hexside.games.ss_panzer.units import SOVIET, Type, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.movement import POINT, Reach, points
from hexside.mechanics.zones import ENEMY

Route = tuple[Hex, ...]
"""From the unit's own hex."""


def objections_to_moving(unit: Unit) -> Iterator[Note]:
    if unit.suppressed:
        yield objection("{unit:name} is suppressed.", Clause.SUPPRESSED_STAYS, unit=unit.id)
    if not unit.movement:
        yield objection("{unit:name} does not move.", Clause.MOVEMENT, unit=unit.id)


def objections_to_stacking(play: Play, unit: Unit, where: Hex) -> Iterator[Note]:
    friends = [other for other in play.stack(where) if other.side == unit.side]
    if len(friends) >= play.numbers.stacking:
        static = [Clause.STATIC_STACKING] * any(other.type is Type.STATIC for other in friends)
        words = "{hex:name} already holds {count} of your units."
        yield objection(words, Clause.STACKING, *static, hex=where, count=len(friends))
    if unit.side == SOVIET and any(
        u.formation != unit.formation and Type.STATIC not in (u.type, unit.type) for u in friends
    ):
        yield objection(
            "A unit of another Soviet formation is in {hex:name}.", Clause.STACKING, hex=where
        )


def zones_on(play: Play, side: str, where: Hex) -> list[Unit]:
    """The enemies that are next to a hex and able to fire."""
    near = (
        enemy
        for h in play.board.neighbours[where]
        if h in play.stacks
        for enemy in play.enemies(side, h)
    )
    return sorted(
        (u for u in near if play.allows(objections_to_shooting(play, u))), key=lambda u: u.id
    )


def fire_drawn(play: Play, unit: Unit, here: Hex, there: Hex) -> list[Shot]:
    """For one step. An enemy's hex becomes a close combat, into which nobody fires."""
    entered = [] if play.enemies(unit.side, there) else zones_on(play, unit.side, there)
    left = zones_on(play, unit.side, here) if entered else []
    return [
        *(Shot(Kind.ZONE_LEFT, enemy.id, unit.id) for enemy in left),
        *(Shot(Kind.ZONE, enemy.id, unit.id) for enemy in entered),
    ]


class Routes:
    """Where the acting unit can go on to, and by which way."""

    def __init__(self, play: Play, unit: Unit) -> None:
        self.play, self.unit = play, unit
        self.left = max(0, unit.movement * POINT - play.tracks.spent)
        self._passage, self._flags = play.terrain.passage(unit), play.flags[unit.side]
        self.reach: Reach = self._passage.reach(
            self._flags, [unit.hex], self.left, one_hex=not play.tracks.spent
        )

    def dice(self, route: Route) -> int:
        return sum(self._dice(here, there) for here, there in pairwise(route))

    def cost(self, route: Route) -> int:
        steps = (self._passage.ground(here, there) for here, there in pairwise(route))
        return sum(step for step in steps if isinstance(step, int))

    def mark(self, route: Route) -> str:
        """Its cost, and any dice that it draws: 4/2d."""
        dice = self.dice(route)
        return points(self.cost(route)) + (f"/{dice}d" if dice else "")

    def to(self, goal: Hex, *, safest: bool) -> Route:
        cheapest = tuple(self.reach.route(goal))
        return self.safest(goal).get(goal, cheapest) if safest and self.dice(cheapest) else cheapest

    def safest(self, goal: Hex = "") -> dict[Hex, Route]:
        """For each hex in reach, the route of fewest dice, and then of least cost."""
        found: dict[Hex, Route] = {}
        cheapest: dict[Hex, int] = {}
        queue: list[tuple[int, int, Route]] = [(0, 0, (self.unit.hex,))]
        while queue and goal not in found:
            dice, cost, route = heappop(queue)
            here = route[-1]
            # A later route draws no fewer dice, so it is worth following only if it is cheaper.
            if cheapest.get(here, cost + 1) <= cost:
                continue
            cheapest[here] = cost
            found.setdefault(here, route)
            one_hex = len(route) == 1 and not self.play.tracks.spent
            for there in self.play.board.neighbours[here]:
                step = self._passage.step(self._flags, here, there)
                most = min(self.left, cheapest.get(there, self.left + 1) - 1)
                if isinstance(step, int) and (one_hex or cost + step <= most):
                    heappush(queue, (dice + self._dice(here, there), cost + step, (*route, there)))
        return found

    def objections(self, goal: Hex) -> Iterator[Note]:
        unit = self.unit
        if goal == unit.hex:
            yield objection("{unit:name} is already there.", Clause.MOVEMENT, unit=unit.id)
        if goal not in self.reach:
            why = self._passage.obstacle(self._flags, unit.hex, goal, self.left)
            if isinstance(why, int):
                words = (
                    "Reaching {hex:name} takes at least {cost} points, and {unit:name} has {left}."
                )
                why = objection(
                    words,
                    Clause.COSTS,
                    hex=goal,
                    unit=unit.id,
                    cost=points(why),
                    left=points(self.left),
                )
            yield why or objection("Closed terrain cuts off {hex:name}.", Clause.MOVEMENT, hex=goal)
        yield from objections_to_stacking(self.play, unit, goal)

    @cached_property
    def _next_to_enemy(self) -> set[Hex]:
        board, flags = self.play.board, self._flags
        held = (where for where in self.play.stacks if flags[board.index[where]] & ENEMY)
        return {near for where in held for near in board.neighbours[where]}

    def _dice(self, here: Hex, there: Hex) -> int:
        if there not in self._next_to_enemy:
            return 0
        return sum(shot.dice(self.play) for shot in fire_drawn(self.play, self.unit, here, there))


class Travel(Automatic[Play], frozen=True, tag="travel"):
    """Follow a route as far as the next hex that draws fire."""

    unit: str
    route: Route

    def run(self, play: Play) -> None:
        unit = play.units[self.unit]
        if unit.hex != self.route[0]:
            return
        if unit.suppressed:
            words = "{unit:name} is suppressed, and stops in {hex:name}."
            play.note(words, Clause.SUPPRESSED_STAYS, unit=unit.id, hex=unit.hex)
            return
        for number, (here, there) in enumerate(pairwise(self.route), 1):
            shots, closing = fire_drawn(play, unit, here, there), play.enemies(unit.side, there)
            if shots or closing or number == len(self.route) - 1:
                break
        play.place(unit, there)
        if closing:
            play.track(entries=(*play.tracks.entries, Entry(unit.id, here)))
            play.note(
                "{unit:name} closes with the enemy in {hex:name}.",
                Clause.CLOSE_COMBAT,
                unit=unit.id,
                hex=there,
            )
        elif shots:
            clause = Clause.ZONE_TO_ZONE if shots[0].kind is Kind.ZONE_LEFT else Clause.ZONE_FIRE
            play.note(
                "{unit:name} draws fire in {hex:name}.",
                clause,
                unit=unit.id,
                hex=there,
                moves={unit.id: there},
            )
        rest = self.route[number:]
        play.push(
            *map(Fire, shots), *([Travel(unit.id, rest)] if len(rest) > 1 and not closing else [])
        )
