"""An impulse as a whole: the orders that together leave the best outlook on the objectives."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from hexside.core.action import Action
from hexside.core.advice import Deed, Problem
from hexside.games.ss_panzer.advice.contest import Stake
from hexside.games.ss_panzer.advice.gunnery import Fate, Odds, fate
from hexside.games.ss_panzer.advice.outlook import Outlook, Stakes, gathered
from hexside.games.ss_panzer.advice.survey import CAUTION, DONE, RESOLVE, Order, Survey
from hexside.games.ss_panzer.aiming import crossfires
from hexside.games.ss_panzer.fire import Kind
from hexside.games.ss_panzer.routes import Route
from hexside.games.ss_panzer.units import Unit
from hexside.hexes.labels import Hex

MATERIAL = 1.0
"""The weight of losses as such, beyond what the outlook makes of them."""
OVERWATCH = 0.3
"""The part of a shot in the next impulse that is credited to the hex it could be fired from."""
PULL = 0.002
"""For each movement point from its goal. It brings up units too far off to have a stake."""
MELEE_ROUNDS = 2
OVERSTACKED = 10.0
CHOICES = 4
NEARLY_AS_GOOD = 0.08
"""An order that is this much worse than the best is left out of the search."""
STAKES_AN_EFFORT = 120

Plan = Mapping[str, Order]


class Effect(NamedTuple):
    """What follows from one order, whatever the other units do."""

    worth: float
    stakes: Stakes
    shot: Odds | None = None
    closes: float = 0.0
    """The chance that it starts a close combat, or joins one."""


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
        self._effects = {
            key: {order: self._effect(unit, order, way) for order, way in orders[key].items()}
            for key, unit in self._units.items()
        }
        self._crossfires = {
            target: [unit.id for unit in firers]
            for target, firers in crossfires(play, ready).items()
            if all(unit.id in orders for unit in firers)
        }
        self._others = {
            unit.id: outlook.stakes(unit, unit.hex, fate(unit, ()), play.is_close_combat(unit.hex))
            for unit in play.units.values()
            if unit.hex and unit.id not in orders
        }
        self._standing = gathered(self._others.values())
        self._struck: dict[tuple[str, tuple[Odds, ...], float], tuple[float, Stakes]] = {}
        self._prospects: dict[tuple[Hex, tuple[Stake, ...], tuple[Stake, ...]], float] = {}
        self.effort = 2 + sum(map(len, self._others.values())) // STAKES_AN_EFFORT
        self._ends_the_impulse = len(ready) == len(orders)
        self.ranked: dict[str, list[Order]] = {}
        """All the orders of each unit, from the best."""
        self.choices = self._likeliest()

    def worth(self, plan: Plan) -> float:
        worth, added = 0.0, []
        engaged: dict[str, float] = defaultdict(float)
        fires: dict[str, list[Odds]] = defaultdict(list)
        for key, order in plan.items():
            effect = self._effects[key][order]
            worth += effect.worth
            added.append(effect.stakes)
            if effect.shot:
                fires[order.target].append(effect.shot)
            if effect.closes:
                for enemy in self._play.enemies(self._survey.side, order.hex):
                    engaged[enemy.id] += effect.closes * (1 - engaged[enemy.id])
        for target in self._crossfires_in(plan):
            fires[target] = self._crossfire(target, plan)

        removed = []
        for target in dict.fromkeys([*fires, *engaged]):
            harm, stakes = self._strike(target, tuple(fires[target]), engaged[target])
            worth += harm
            added.append(stakes)
            removed.append(self._others[target])
        gained, lost = gathered(added), gathered(removed)
        for objective in dict.fromkeys([*gained, *lost]):
            worth += self._prospect(objective, tuple(gained[objective]), tuple(lost[objective]))
            worth -= self._prospect(objective, (), ())
        return worth - OVERSTACKED * self._excess(plan)

    def schemes(self, plan: Plan) -> Iterator[Plan]:
        """Crossfires, and several units going into one objective."""
        for target, firers in self._crossfires.items():
            yield {key: Order(self._units[key].hex, target) for key in firers}
        for objective in self._play.tracks.control:
            order = Order(objective)
            able = [key for key, effects in self._effects.items() if order in effects]
            able.sort(key=lambda key: -self._units[key].dice)
            for count in range(2, 1 + min(len(able), self._play.numbers.stacking)):
                yield dict.fromkeys(able[:count], order)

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
        survey, where = self._survey, order.hex
        target = self._play.units.get(order.target)
        if unit.off_map:
            assert target is not None
            return Effect(0.0, {}, survey.gunnery.odds(Kind.SUPPORT, unit, "", target, target.hex))

        arrives, outcome = survey.gauntlet(unit, route)
        worth = -MATERIAL * survey.suffering(unit, outcome)
        if goal := self._goals.get(unit.id):
            worth -= PULL * survey.approaches(unit, goal)[where]
        if enemies := self._play.enemies(unit.side, where):
            outcome = Fate(
                arrives * outcome.alive, arrives * outcome.alive, arrives * outcome.steps
            )
            worth += MATERIAL * arrives * self._melee(unit, enemies)
            return Effect(
                worth, self._outlook.stakes(unit, where, outcome, True), closes=outcome.alive
            )

        shot = None
        if target:
            kind = Kind.AIMED if where == unit.hex else Kind.MOVING
            odds = survey.gunnery.ranged(kind, unit, where, target, target.hex) or Odds()
            shot = Odds(odds.hit * outcome.unhit, odds.step * outcome.unhit)
        incoming = survey.incoming(unit, where)
        worth -= CAUTION * survey.harm(unit, incoming)
        if survey.impulses(unit):
            shots = survey.field_of_fire(unit, where, Kind.AIMED)
            worth += OVERWATCH * max((survey.harm(*each) for each in shots), default=0.0)
        unhit = outcome.unhit * (1 - CAUTION * incoming.hit)
        outcome = Fate(arrives * outcome.alive, unhit, arrives * outcome.steps)
        return Effect(worth, self._outlook.stakes(unit, where, outcome, False), shot)

    def _melee(self, unit: Unit, enemies: list[Unit]) -> float:
        """The exchange of losses in the first rounds of a close combat."""
        survey, close = self._survey, self._survey.gunnery.close
        dealt = max(close(unit, enemy) * survey.step_worth(enemy) for enemy in enemies)
        taken = 0.0
        if not self._play.is_close_combat(enemies[0].hex):
            taken = sum(close(enemy, unit) for enemy in enemies) * survey.step_worth(unit)
        return (dealt - taken) * min(MELEE_ROUNDS, survey.rounds) / 2

    def _crossfires_in(self, plan: Plan) -> list[str]:
        return [
            target
            for target, firers in self._crossfires.items()
            if all(plan[key] == (self._units[key].hex, target) for key in firers)
        ]

    def _crossfire(self, key: str, plan: Plan) -> list[Odds]:
        """All the fire on a target, when those who can do so make a crossfire."""
        target, fires = self._play.units[key], []
        for unit in self._units.values():
            order = plan[unit.id]
            shot = self._effects[unit.id][order].shot
            if unit.id in self._crossfires[key]:
                shot = self._survey.gunnery.odds(Kind.CROSSFIRE, unit, unit.hex, target, target.hex)
            if shot and order.target == key:
                fires.append(shot)
        return fires

    def _strike(self, key: str, fires: tuple[Odds, ...], engaged: float) -> tuple[float, Stakes]:
        """The harm done to an enemy, and the stakes that it has left."""
        if (key, fires, engaged) not in self._struck:
            target = self._play.units[key]
            outcome = fate(target, fires)
            # A close combat lifts its suppression.
            outcome = outcome._replace(
                unhit=outcome.unhit + engaged * (outcome.alive - outcome.unhit)
            )
            tied = max(engaged, self._play.is_close_combat(target.hex))
            self._struck[key, fires, engaged] = (
                MATERIAL * self._survey.suffering(target, outcome),
                self._outlook.stakes(target, target.hex, outcome, tied),
            )
        return self._struck[key, fires, engaged]

    def _prospect(
        self, objective: Hex, added: tuple[Stake, ...], removed: tuple[Stake, ...]
    ) -> float:
        key = (objective, added, removed)
        prospect = self._prospects.get(key)
        if prospect is None:
            kept = [stake for stake in self._standing[objective] if stake not in removed]
            chance = self._outlook.chance(objective, [*kept, *added])
            prospect = self._prospects[key] = self._survey.importance(objective) * chance
        return prospect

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
