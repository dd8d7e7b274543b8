"""An impulse as a whole: the orders that together leave the best outlook, hex by hex."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import NamedTuple

from hexside.core.action import Action
from hexside.core.advice import Deed, Problem
from hexside.games.ss_panzer.advice.fronts import Arrival, Fire, Fronts
from hexside.games.ss_panzer.advice.odds import Odds, fate
from hexside.games.ss_panzer.advice.outlook import Outlook
from hexside.games.ss_panzer.advice.survey import DONE, RESOLVE, Order, Survey
from hexside.games.ss_panzer.aiming import crossfires
from hexside.games.ss_panzer.fire import Kind
from hexside.games.ss_panzer.routes import Route
from hexside.games.ss_panzer.units import Unit
from hexside.hexes.labels import Hex

EXPOSURE = 0.3
"""The chance that the enemy fires before a unit acts again."""
OPENING = 0.5
"""The part of a unit's best move in its next impulse that is credited to the hex it waits in."""
OVERWATCH = 0.45
"""The same for its best shot."""
PULL = 0.002
"""For each movement point from its goal. It brings up units too far off to have an opening."""
OVERSTACKED = 10.0
MASSING = 4
"""The units from which a party is picked to go into one hex."""
CHOICES = 6
NEARLY_AS_GOOD = 0.15
"""An order that is this much worse than the best is left out of the search."""

Plan = Mapping[str, Order]


class Effect(NamedTuple):
    """What follows from one order, whatever the other units do."""

    worth: float
    arrival: Arrival | None = None
    shot: Odds | None = None


class ImpulsePlan(Problem[Order]):
    def __init__(
        self,
        survey: Survey,
        outlook: Outlook,
        orders: Mapping[str, Mapping[Order, Route]],
        goals: Mapping[str, Hex],
        ready: list[Unit],
    ) -> None:
        """There are `orders` for some of the units that are `ready`, or for one off the map."""
        self._survey, self._outlook, self._goals = survey, outlook, goals
        play = self._play = survey.play
        self._units = {key: play.units[key] for key in orders}
        self._fronts = Fronts(survey, outlook, self._units)
        self._waiting: dict[tuple[str, Hex], float] = {}
        self._effects = {
            key: {order: self._effect(unit, order, way) for order, way in orders[key].items()}
            for key, unit in self._units.items()
        }
        self._crossfires = {
            target: [unit.id for unit in firers]
            for target, firers in crossfires(play, ready).items()
            if all(unit.id in orders for unit in firers)
        }
        # The units that wait their turn, and planning again after each fire, must be paid for too.
        self.effort = 3 + len(ready) // 3
        self._ends_the_impulse = len(ready) == len(orders)
        self.ranked: dict[str, list[Order]] = {}
        """All the orders of each unit, from the best."""
        self.choices = self._likeliest()

    def worth(self, plan: Plan) -> float:
        worth, units = 0.0, self._play.units
        arrivals: dict[Hex, tuple[Arrival, ...]] = defaultdict(tuple)
        fires: dict[Hex, tuple[Fire, ...]] = defaultdict(tuple)
        crossing = {key for each in self._crossfires_in(plan) for key in self._crossfires[each]}
        for key, order in plan.items():
            gain, arrival, shot = self._effects[key][order]
            worth += gain
            if arrival:
                arrivals[order.hex] += (arrival,)
            if shot:
                target = units[order.target]
                if key in crossing:
                    gunnery = self._survey.gunnery
                    shot = gunnery.odds(Kind.CROSSFIRE, units[key], order.hex, target, target.hex)
                fires[target.hex] += ((target.id, shot),)
        for where in dict.fromkeys([*arrivals, *fires]):
            worth += self._fronts.change(where, arrivals[where], fires[where])
        return worth - OVERSTACKED * self._excess(plan)

    def schemes(self, plan: Plan) -> Iterator[Plan]:
        """Crossfires, and several units going into one objective or one enemy's hex."""
        for target, firers in self._crossfires.items():
            yield {key: Order(self._units[key].hex, target) for key in firers}
        able: dict[Hex, dict[str, Order]] = defaultdict(dict)
        for key, orders in self.ranked.items():
            for order in orders:
                where = order.hex
                if where in self._play.tracks.control or where in self._play.stacks:
                    able[where].setdefault(key, order)
        for orders_there in able.values():
            # Those that are going there anyway stay, and the rest come in order of strength.
            others = [key for key, order in orders_there.items() if plan[key].hex != order.hex]
            room = self._play.numbers.stacking - len(orders_there) + len(others)
            for count in range(2, 1 + room):
                for keys in combinations(others[:MASSING], count):
                    yield {key: orders_there[key] for key in keys}

    def deeds(self, plan: Plan) -> list[Deed]:
        """Fire comes first, so that the moves can be planned again on its results."""

        def precedence(key: str) -> tuple[bool, float]:
            shot = self._effects[key][plan[key]].shot
            idle = plan[key] == Order(self._units[key].hex)
            return idle, -shot.step if shot else 1.0

        deeds: list[Deed] = [
            [Action("crossfire", target), RESOLVE] for target in self._crossfires_in(plan)
        ]
        for key in sorted(plan, key=precedence):
            if self._ends_the_impulse and plan[key] == Order(self._units[key].hex):
                return [*deeds, [DONE]]
            deeds += plan[key].deeds(self._units[key])
        return deeds

    def _likeliest(self) -> dict[str, list[Order]]:
        """Each unit's best few orders, given the best of those before it."""
        plan = {key: next(iter(each)) for key, each in self._effects.items()}
        choices = {}
        for key, each in self._effects.items():
            worths = {order: self.worth({**plan, key: order}) for order in each}
            ranked = self.ranked[key] = sorted(worths, key=worths.__getitem__, reverse=True)
            plan[key] = best = ranked[0]
            choices[key] = [
                o for o in ranked[:CHOICES] if worths[o] > worths[best] - NEARLY_AS_GOOD
            ]
        return choices

    def _effect(self, unit: Unit, order: Order, route: Route) -> Effect:
        survey, outlook, where = self._survey, self._outlook, order.hex
        target = self._play.units.get(order.target)
        if unit.off_map:
            assert target is not None
            return Effect(
                0.0, None, survey.gunnery.odds(Kind.SUPPORT, unit, "", target, target.hex)
            )

        arrives, fires = survey.zone_fire(unit, route)
        unhit, steps = fate(unit, fires)
        worth = -outlook.harm(unit, Odds(1 - unhit, unit.steps - steps))
        if goal := self._goals.get(unit.id):
            worth -= PULL * survey.approaches(unit, goal)[where]
        if self._play.enemies(unit.side, where):
            return Effect(worth, (unit.id, route[-2], arrives))
        shot = None
        if target:
            kind = Kind.AIMED if where == unit.hex else Kind.MOVING
            odds = survey.gunnery.ranged(kind, unit, where, target, target.hex) or Odds()
            shot = Odds(odds.hit * unhit, odds.step * unhit)
        return Effect(worth + self._wait(unit, where), (unit.id, "", arrives), shot)

    def _wait(self, unit: Unit, where: Hex) -> float:
        """What it can expect to suffer in a hex, and to do from there."""
        if (unit.id, where) not in self._waiting:
            survey, outlook = self._survey, self._outlook
            worth = -EXPOSURE * outlook.harm(unit, survey.incoming(unit, where))
            if survey.impulses(unit):
                shots = survey.field_of_fire(unit, where, Kind.AIMED)
                worth += OVERWATCH * max((outlook.harm(*each) for each in shots), default=0.0)
                worth += OPENING * outlook.opening(unit, where)
            self._waiting[unit.id, where] = worth
        return self._waiting[unit.id, where]

    def _crossfires_in(self, plan: Plan) -> list[str]:
        return [
            target
            for target, firers in self._crossfires.items()
            if all(plan[key] == (self._units[key].hex, target) for key in firers)
        ]

    def _excess(self, plan: Plan) -> int:
        """The units that would find their hexes full, if nobody had left them yet."""
        moved = [order.hex for key, order in plan.items() if order.hex != self._units[key].hex]
        if len(moved) == len(set(moved)):
            return 0
        play, excess = self._play, 0
        for where, count in Counter(moved).items():
            friends = sum(unit.side == self._survey.side for unit in play.stack(where))
            excess += max(0, friends + count - play.numbers.stacking)
        return excess
