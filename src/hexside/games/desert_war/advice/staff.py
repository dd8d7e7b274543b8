"""The legal courses that are worth a unit's thought."""

from collections.abc import Callable, Iterator, Sequence
from heapq import nlargest

from hexside.core.action import Action
from hexside.core.advice import Deed
from hexside.games.desert_war.advice import orders
from hexside.games.desert_war.advice.orders import Course
from hexside.games.desert_war.advice.survey import Survey
from hexside.games.desert_war.fire import objections_to_aiming, objections_to_shooting
from hexside.games.desert_war.legality import (
    DIRECT,
    INDIRECT,
    PATTERNS,
    objections_to_acting,
    objections_to_h_fire,
    opportunity_ranges,
)
from hexside.games.desert_war.offers import may_move
from hexside.games.desert_war.position import Play
from hexside.games.desert_war.routes import (
    Route,
    objections_to_overrunning,
    objections_to_stirring,
)
from hexside.games.desert_war.units import Unit
from hexside.hexes.labels import Hex

_HEXES_A_SIDE = 400
"""About how many hexes a side looks at in a turn, so that a large force thinks no slower."""
_FORWARD_HEXES = 8
_WORTH_OVERRUNNING = 0.15

# When a passenger gets down.
_GOOD_SHOT = 0.7
_CLOSE = 4
_UNDER_FIRE = 0.4
_LONG_WALK = 3
"""In turns. Infantry with farther to go calls for a carrier."""


class Staff:
    """`play` holds the orders drafted so far, which the survey need not."""

    def __init__(self, play: Play, survey: Survey, random: Callable[[], float]) -> None:
        self._play, self._survey, self._random = play, survey, random

    def halts(self, unit: Unit, aims: Sequence[Hex] = ()) -> list[Course]:
        """What it can do without moving. H fire is tried on each enemy, and on any other aims."""
        found = [Course(unit)]
        if not unit.disruption:
            found += self._shells(unit, aims) if unit.weapon == "H" else self._shots(unit)
            if unit.other and self._survey.left and self._is_free(unit):
                found.append(orders.change_weapon(self._play, unit))
        return [self._with_rider(course) for course in found]

    def moves(
        self,
        unit: Unit,
        count: int,
        judge: Callable[[Unit, Hex], float] | None = None,
        for_each_objective: int = 0,
    ) -> list[Course]:
        """To the hexes where it would stand best, and to any objective within its reach."""
        if not self._can_move(unit):
            return []
        survey, route, judge = self._survey, Route(self._play, unit), judge or self._survey.standing
        reach, objectives, full = route.reach(), self._play.charts.objectives, route.full_hexes()
        free = [where for where in reach.hexes()[1:] if where not in full]
        standing = {where: judge(unit, where) for where in self._some_of(unit, free)}
        chosen = nlargest(count, standing, key=standing.__getitem__)
        chosen += [where for where in free if where in objectives]
        for objective in objectives if for_each_objective else ():
            costs = survey.roads.to(objective, unit.mobility)
            nearer = [(worth - costs[h] / unit.movement * 2, h) for h, worth in standing.items()]
            chosen += [where for _, where in nlargest(for_each_objective, nearer)]
        paths = [reach.route(where)[1:] for where in dict.fromkeys(chosen)]
        return [self._with_rider(orders.move(unit, path)) for path in paths]

    def overruns(self, unit: Unit) -> list[Course]:
        play, survey = self._play, self._survey
        if not self._can_move(unit) or not play.allows(objections_to_overrunning(unit, "")):
            return []
        victims = [
            enemy.hex
            for enemy in survey.enemies
            if play.board.distance(unit.hex, enemy.hex) < unit.movement
            if (superiority := survey.overrun(unit, enemy)) is not None
            if survey.harm(enemy)[superiority] > _WORTH_OVERRUNNING
        ]
        found = []
        for where in dict.fromkeys(victims):
            if way_in := Route(play, unit).way_into(where):
                exits = Route(play, unit, way_in, where).open_exits()
                found += [orders.overrun(unit, way_in, way_out) for way_out in exits]
        return [self._with_rider(course) for course in found]

    def lift(self, rider: Unit, carriers: Sequence[Unit]) -> tuple[Unit, Deed] | None:
        """An idle carrier for infantry that has a long walk ahead, and the orders for both."""
        play, survey, goal = self._play, self._survey, self._survey.goals.get(rider.id)
        if not goal or rider.is_vehicle or rider.entrenched or not self._can_move(rider):
            return None
        is_far = goal.costs[rider.hex] > _LONG_WALK * rider.movement
        is_wanted = survey.needs[goal.objective] == 1 and survey.left >= _LONG_WALK
        if not is_far or not is_wanted or any(survey.outlook(rider, rider.hex)):
            return None
        for carrier in carriers:
            if not carrier.is_carrier or carrier.id in survey.riders or not self._can_move(carrier):
                continue
            mount = [Action("select", rider.id), Action("mount", carrier.id)]
            route = Route(play, carrier)
            if rider.hex in route.full_hexes() or rider.hex not in route.reach():
                continue
            if carrier.hex == rider.hex:
                return carrier, mount
            return carrier, [*orders.move(carrier, route.to(rider.hex)).deed(), *mount]
        return None

    def _is_free(self, unit: Unit) -> bool:
        return not unit.disruption and self._play.allows(objections_to_acting(self._play, unit))

    def _can_move(self, unit: Unit) -> bool:
        return not unit.disruption and may_move(self._play, unit)

    def _shots(self, unit: Unit) -> Iterator[Course]:
        if self._is_free(unit) and self._play.allows(objections_to_shooting(unit)):
            for enemy in self._survey.enemies:
                if self._survey.shot(unit, enemy, enemy.hex) is not None:
                    yield orders.fire(unit, enemy.id)
            for within in opportunity_ranges(self._play, unit):
                yield orders.watch(unit, within)

    def _shells(self, unit: Unit, aims: Sequence[Hex]) -> Iterator[Course]:
        play = self._play
        targets = dict.fromkeys([*(enemy.hex for enemy in self._survey.enemies), *aims])
        for way in (DIRECT, INDIRECT):
            if not play.allows(objections_to_h_fire(play, unit, way)):
                continue
            for where in targets:
                objections = objections_to_aiming(play, unit, where, unseen=way == INDIRECT)
                if unit.off_map or not any(objections):
                    yield from (orders.shell(play, unit, way, each, where) for each in PATTERNS)

    def _some_of(self, unit: Unit, hexes: list[Hex]) -> list[Hex]:
        """Those nearest its goal, and a sample of the rest that favours cover."""
        count = _HEXES_A_SIDE // max(1, len(self._survey.goals))
        if len(hexes) <= count:
            return hexes
        cover, goal = self._play.terrain.cover, self._survey.goals.get(unit.id)
        forward = sorted(hexes, key=goal.costs.__getitem__)[:_FORWARD_HEXES] if goal else []
        return forward + nlargest(count, hexes, key=lambda h: self._random() * (1 + cover[h]))

    def _with_rider(self, course: Course) -> Course:
        rider = self._survey.riders.get(course.unit.id)
        if not rider or rider.disruption or any(objections_to_stirring(self._play, rider)):
            return course
        return orders.unloading(course, rider) if self._has_arrived(course, rider) else course

    def _has_arrived(self, course: Course, rider: Unit) -> bool:
        survey, where, distance = self._survey, course.end, self._play.board.distance
        if course.unit.disruption:
            return True
        far = len(self._play.board)
        to_enemy = min((distance(where, enemy.hex) for enemy in survey.enemies), default=far)
        to_objective = min((distance(where, objective) for objective in survey.needs), default=far)
        if rider.movement:
            can_walk = to_objective < survey.left * rider.movement
            is_shot_at = survey.outlook(course.unit, where).danger > _UNDER_FIRE
            return to_objective <= 1 or to_enemy <= _CLOSE or (is_shot_at and can_walk)
        if survey.outlook(rider, where).offence > _GOOD_SHOT:
            return True
        return to_enemy <= rider.range - _CLOSE or (not course.path and to_objective < _CLOSE)
