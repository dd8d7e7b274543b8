"""Routes, the fire that they draw, and travelling along one."""

from collections.abc import Container, Iterable, Iterator
from itertools import pairwise

from hexside.core.action import Action
from hexside.core.ruling import Note, limit, objection
from hexside.core.step import Automatic
from hexside.games.ss_panzer.clauses import Clause
from hexside.games.ss_panzer.fire import ZONE_DICE, Fire, Kind, Shot
from hexside.games.ss_panzer.position import Play
from hexside.games.ss_panzer.tracks import Entry
from hexside.games.ss_panzer.units import SOVIET, Type, Unit
from hexside.hexes.gauntlet import NOWHERE, Trail, route_to
from hexside.hexes.labels import Hex
from hexside.mechanics.leeway import stretch
from hexside.mechanics.movement import POINT, points
from hexside.mechanics.zones import ENEMY, FRIEND

Route = tuple[Hex, ...]
"""From the unit's own hex."""

_ENTERING, _LEAVING = ZONE_DICE[Kind.ZONE], ZONE_DICE[Kind.ZONE_LEFT]


def objections_to_moving(unit: Unit) -> Iterator[Note]:
    """For a unit that may act at all."""
    if not unit.movement:
        yield objection("{unit:name} does not move.", Clause.MOVEMENT, unit=unit.id)


def objections_to_stacking(play: Play, unit: Unit, where: Hex) -> Iterator[Note]:
    friends = [other for other in play.stacks.get(where, ()) if other.side == unit.side]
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
    near = [
        u for h in play.board.neighbours[where] if h in play.stacks for u in play.firers(side, h)
    ]
    return sorted(near, key=lambda unit: unit.id)


def fire_drawn(play: Play, unit: Unit, here: Hex, there: Hex) -> list[Shot]:
    """For one step. An enemy's hex becomes a close combat, into which nobody fires."""
    if not play.zones(unit.side)[play.board.index[there]] or play.enemies(unit.side, there):
        return []
    left, entered = zones_on(play, unit.side, here), zones_on(play, unit.side, there)
    return [
        *(Shot(Kind.ZONE_LEFT, enemy.id, unit.id) for enemy in left),
        *(Shot(Kind.ZONE, enemy.id, unit.id) for enemy in entered),
    ]


class Routes:
    """Where the acting unit can go on to, and by which way. It lasts until any unit changes."""

    __slots__ = (
        "_flags",
        "_fresh",
        "_passage",
        "_routes",
        "_start",
        "left",
        "play",
        "reach",
        "unit",
    )

    def __init__(self, play: Play, unit: Unit) -> None:
        spent = play.state.tracks.spent
        self.play, self.unit, self._fresh = play, unit, not spent
        self.left = max(0, unit.movement * POINT - spent)
        self._passage, self._flags = play.terrain.passage(unit), play.flags[unit.side]
        self._start = play.board.index[unit.hex]
        self._routes: dict[Hex, Route] = {}
        self.reach = self._passage.range_from(self._flags, self._start, self.left, self._fresh)

    @staticmethod
    def of(play: Play, unit: Unit) -> "Routes":
        """Worked out once for listing the moves and for making one."""
        key = (Routes, unit.id, play.state.tracks.spent)
        routes: Routes | None = play.memo.get(key)
        if routes is None:
            routes = play.memo[key] = Routes(play, unit)
        return routes

    def dice(self, route: Route) -> int:
        """Those of `fire_drawn`, counted without making its shots."""
        index, zones, dice = self.play.board.index, self.play.zones(self.unit.side), 0
        for at, where in enumerate(route[1:]):
            if zones[there := index[where]] and not self._flags[there] & ENEMY:
                dice += _LEAVING * zones[index[route[at]]] + _ENTERING * zones[there]
        return dice

    def cost(self, route: Route) -> int:
        if route == self._cheapest(route[-1]):
            return self.reach.cost(route[-1])
        steps = (self._passage.ground(here, there) for here, there in pairwise(route))
        return sum(step for step in steps if isinstance(step, int))

    def mark(self, route: Route) -> str:
        """Its cost, and any dice that it draws: 4/2d."""
        dice = self.dice(route)
        return points(self.cost(route)) + (f"/{dice}d" if dice else "")

    def to(self, goal: Hex, *, safest: bool) -> Route:
        cheapest = self._cheapest(goal)
        if not (safest and self.dice(cheapest)):
            return cheapest
        trail = self._trail(self.play.board.index[goal])
        return self._follow(trail, len(trail) - 2)

    def safest(self, goals: Container[Hex] | None = None) -> dict[Hex, Route]:
        """For each hex in reach, or each of these, the route of fewest dice and then least cost."""
        trail, hexes = self._trail(NOWHERE), self.play.board.hexes
        found: dict[Hex, Route] = {}
        for stop in range(0, len(trail), 2):
            where = hexes[trail[stop]]
            if where not in found and (goals is None or where in goals):
                found[where] = self._follow(trail, stop)
        return found

    def moves(self) -> list[Action]:
        """One for each hex in which a stretch of the move can end."""
        play, numbers, moves = self.play, self.reach.numbers[1:], self.play.charts.moves
        if crowded := play.occupied.intersection(numbers):
            for number in self._full(crowded):
                numbers.remove(number)
        return [moves[number] for number in numbers]

    def has_a_move(self) -> bool:
        numbers = self.reach.numbers
        if not self._flags[numbers[-1]]:  # The farthest hex is empty, as it nearly always is.
            return True
        return len(self._full(numbers[1:])) < len(numbers) - 1

    def objections(self, goal: Hex) -> Iterator[Note]:
        unit = self.unit
        if goal == unit.hex:
            yield objection("{unit:name} is already there.", Clause.MOVEMENT, unit=unit.id)
        if goal not in self.reach:
            why = self._passage.obstacle(self._flags, unit.hex, goal, self.left)
            if isinstance(why, int):
                why = self._too_far(goal, why)
            yield why or objection("Closed terrain cuts off {hex:name}.", Clause.MOVEMENT, hex=goal)
        yield from objections_to_stacking(self.play, unit, goal)

    def beyond_reach(self, goal: Hex) -> tuple[Route, int]:
        """The way to a hex that only waived limits bar, with its cost. Raises Refused."""

        def too_far(cost: int) -> Note:
            # The costs are reported, but holding a unit to its allowance is our rule of movement.
            why = self._too_far(goal, cost)
            return limit(why.words, Clause.MOVEMENT, *why.cites, **why.facts)

        play, ends, why = self.play, (self.unit.hex, goal), next(self.objections(goal))
        route, cost, broken = stretch(
            play, self._passage, self._flags, ends, self.left, too_far, why
        )
        play.require((*broken, *objections_to_stacking(play, self.unit, goal)))
        return tuple(route), cost

    def _too_far(self, goal: Hex, cost: int) -> Note:
        words = "Reaching {hex:name} takes at least {cost} points, and {unit:name} has {left}."
        facts = {"hex": goal, "unit": self.unit.id, "cost": points(cost), "left": points(self.left)}
        return objection(words, Clause.COSTS, **facts)

    def _full(self, numbers: Iterable[int]) -> list[int]:
        """Those of these hexes that have no room for the unit."""
        play, unit, full = self.play, self.unit, []
        about, hexes, flags = play.about, play.board.hexes, self._flags
        kind = (unit.side, unit.formation, unit.type is Type.STATIC)  # All that stacking asks.
        for number in numbers:
            if flags[number] & FRIEND:
                known = about[where := hexes[number]]
                if (room := known.get(kind)) is None:
                    room = known[kind] = play.allows(objections_to_stacking(play, unit, where))
                if not room:
                    full.append(number)
        return full

    def _cheapest(self, goal: Hex) -> Route:
        if goal not in self._routes:
            self._routes[goal] = tuple(self.reach.route(goal))
        return self._routes[goal]

    def _trail(self, goal: int) -> Trail:
        query = (self._start, goal, self.left, int(self._fresh), _ENTERING, _LEAVING, ENEMY)
        return self._passage.trail(self._flags, self.play.zones(self.unit.side), query)

    def _follow(self, trail: Trail, stop: int) -> Route:
        return tuple([self.play.board.hexes[number] for number in route_to(trail, stop)])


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
        route, index = self.route, play.board.index
        zones, flags = play.zones(unit.side), play.flags[unit.side]
        for number in range(1, len(route)):
            if zones[at := index[route[number]]] or flags[at] & ENEMY:
                break
        here, there = route[number - 1 : number + 1]
        shots, closing = fire_drawn(play, unit, here, there), flags[at] & ENEMY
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
        rest = route[number:]
        play.push(
            *map(Fire, shots), *([Travel(unit.id, rest)] if len(rest) > 1 and not closing else [])
        )
