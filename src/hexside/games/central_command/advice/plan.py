"""A whole phase for the planner: every attack, weighed against the enemy's best replies."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from itertools import combinations
from typing import NamedTuple

from hexside.core.advice import Deed
from hexside.games.central_command.advice.glance import CROWDING, Glance, forecast_of
from hexside.games.central_command.advice.odds import Forecaster
from hexside.games.central_command.advice.orders import OVERRUN, Muster, Order, Way, fights
from hexside.games.central_command.advice.stand import IMPOSSIBLE, Plan, Stack, Stand
from hexside.games.central_command.advice.support import in_order
from hexside.games.central_command.combat import artillery_of
from hexside.games.central_command.units import Unit
from hexside.hexes.labels import Hex

TARGETS = 4
"""How many are searched, besides those that a glance would attack."""
CHOICES = 300
"""Shared among the units."""
SCREENS = 2
"""How many ways of ringing a prize are tried."""


class Outcome(NamedTuple):
    """Of the overruns of a hex and then the assault on it."""

    gain: float
    carried: float
    destroyed: float
    is_declared: bool


class Operation(Stand):
    def __init__(
        self,
        muster: Muster,
        random: Callable[[], float],
        carry_out: Callable[[Plan], list[Deed]],
    ) -> None:
        super().__init__(muster)
        self._random, self._carry_out, survey = random, carry_out, muster.survey
        self._forecaster = Forecaster(survey)
        self._attacks: dict[tuple[Stack, bool, Stack], Outcome] = {}
        self._guns = [name for name, unit in muster.units.items() if unit.is_artillery]
        artillery = artillery_of(survey.play, survey.side)
        self._ships = [unit for unit in artillery if unit.id not in muster.units]
        self._starts = {name: unit.hex for name, unit in muster.units.items()}
        self._due = [name for name, start in self._starts.items() if not start]

        self._gates = [ours for ours, _ in survey.bridges[:2]]

        glance = Glance(muster, self._forecaster, random)
        self._landing_grounds = glance.landing_grounds
        ranked = glance.targets()
        prizes = [h for h in ranked if h in survey.prizes and h not in self.scoring]
        targets = list(dict.fromkeys([*prizes, *ranked]))[:TARGETS]
        self._massings = [orders for target in targets for _, orders in glance.massings(target)]
        plan = glance.dispose(ranked)
        # Other ways to begin: with no attack, and with each alone.
        self._outlines = [
            Glance(muster, self._forecaster, random).dispose(few)
            for few in ([], *([target] for target in targets))
            if survey.is_small
        ]
        most = max(6, CHOICES // max(1, len(muster.units)))
        self.choices = {
            name: list(dict.fromkeys([order, *self._options(muster.units[name], targets, most)]))
            for name, order in plan.items()
        }

    def worth(self, plan: Plan) -> float:
        lifts = [order.way.helicopter for order in plan.values() if order.way.helicopter]
        total = -IMPOSSIBLE * (len(lifts) - len(set(lifts)))
        stacks: dict[Hex, Stack] = {}
        attacks: dict[Hex, Stack] = {}
        for name, order in plan.items():
            if name in lifts:
                total += self.choices[name][0].merit
                continue
            total += order.merit
            if order.hex:
                stacks[order.hex] = (*stacks.get(order.hex, ()), order)
            if order.target:
                attacks[order.target] = (*attacks.get(order.target, ()), order)

        limit = self.survey.play.numbers.stacking
        for where in self._landing_grounds:
            total -= CROWDING * (sum(order.bulk for order in stacks.get(where, ())) >= limit)
        for order in [plan[name] for name in self._due if plan[name].way.entry]:
            staying = [o for o in stacks.get(order.way.entry, ()) if o.hex == self._starts[o.unit]]
            total -= IMPOSSIBLE * (len(staying) >= limit)
        total += self.holding(stacks)
        if any(sum([order.bulk for order in stack]) > limit for stack in stacks.values()):
            return total - IMPOSSIBLE * len(plan)
        fought, helped = dict[Hex, Outcome](), True
        for target in in_order(self.survey, attacks):
            guns = self._guns_for(target, plan)
            outcome = fought[target] = self._attack(target, attacks[target], helped, guns)
            helped = helped and not (outcome.is_declared and self.survey.is_small)
            total += outcome.gain
        return (
            total - self._aftermath(stacks, attacks, fought)
            if self.survey.player_turns_left
            else total
        )

    def deeds(self, plan: Plan) -> list[Deed]:
        return self._carry_out(plan)

    def schemes(self, plan: Plan) -> Iterator[Plan]:
        muster = self.muster
        outlines, self._outlines = self._outlines, []
        yield from outlines
        for orders in self._massings:
            yield {order.unit: order for order in orders}
        for target in dict.fromkeys(order.target for order in plan.values() if order.target):
            attackers = [name for name, order in plan.items() if order.target == target]
            yield {name: muster.stay(muster.units[name]) for name in attackers}
        for where in dict.fromkeys([*self.threatened, *self._gates[:1]]):
            yield self._garrison(plan, where)
        for prize in self.threatened:
            for _ in range(SCREENS):
                yield from self._screens(plan, prize)
        if not self.survey.is_small:
            return
        # Two units change places, which neither could do alone if the hexes are full.
        for one, other in combinations(plan.values(), 2):
            if one.hex and other.hex and one.hex != other.hex:
                first, second = self._in_place_of(one, other), self._in_place_of(other, one)
                if first and second:
                    yield {one.unit: first, other.unit: second}

    def _garrison(self, plan: Plan, where: Hex) -> Plan:
        """Fill a hex, with some of the units that can march there."""
        muster, room = self.muster, self.survey.play.numbers.stacking
        room -= sum(order.bulk for order in plan.values() if order.hex == where)
        others = [muster.units[name] for name, order in plan.items() if order.hex != where]
        orders = {
            order.unit: order
            for unit in others
            for order in muster.orders(unit, where)
            if not order.way.helicopter
        }
        stoutest = sorted(orders.values(), key=lambda o: -o.party[0].defense - 2 * self._random())
        return {order.unit: order for order in stoutest[: max(0, room)]}

    def _screens(self, plan: Plan, prize: Hex) -> Iterator[Plan]:
        """Ever fuller rings round a prize. One that is whole leaves nowhere to attack it from."""
        muster, ring = self.muster, self.survey.near(prize)
        counts = Counter(order.hex for order in plan.values())
        lifts = [order.way.helicopter for order in plan.values()]
        spare = [muster.units[name] for name in plan if name not in lifts]
        gaps = [
            [
                order
                for unit in spare
                for order in muster.orders(unit, h)
                if not order.way.helicopter
            ]
            for h in ring
            if not counts[h]
        ]

        def reluctance(order: Order) -> float:
            now = plan[order.unit]
            last = counts[now.hex] == 1 and (now.hex in ring or now.hex in self.scoring)
            return IMPOSSIBLE * last + bool(now.target) + (now.hex == prize) + 2 * self._random()

        screen: dict[str, Order] = {}
        for orders in sorted(gaps, key=len):
            if free := [order for order in orders if order.unit not in screen]:
                order = min(free, key=reluctance)
                counts[plan[order.unit].hex] -= 1
                screen = {**screen, order.unit: order}
                yield screen

    def _in_place_of(self, order: Order, other: Order) -> Order | None:
        unit = self.muster.units[order.unit]
        return next(self.muster.orders(unit, other.hex, other.target * fights(unit)), None)

    def _options(self, unit: Unit, targets: list[Hex], most: int) -> list[Order]:
        """Half are attacks, and half are places to stand."""
        muster, survey = self.muster, self.survey
        attacks = [
            order
            for target in (targets if fights(unit) else ())
            for where in survey.near(target)
            for order in muster.orders(unit, where, target)
        ]
        keys = [h for h in (unit.hex, *survey.prizes, *self._gates) if h]
        posts = [muster.stay(unit)] + [
            order for where in keys for order in muster.orders(unit, where)
        ]
        rings = [h for key in (*self.threatened, *self._gates[:1]) for h in survey.near(key)]
        others = [o for h in (*muster.forward(unit, 3), *rings) for o in muster.orders(unit, h)]
        others = sorted(dict.fromkeys(others), key=lambda order: -order.merit)
        if len(attacks) > most // 2:
            attacks.sort(key=lambda order: (order.way.mobile, bool(order.way.helicopter)))
        return [*posts, *muster.overruns(unit), *attacks[: most // 2], *others[: most // 2]]

    def _guns_for(self, target: Hex, plan: Plan) -> Stack:
        distance = self.survey.play.board.distance
        idle = [plan[name] for name in self._guns if plan[name].hex and not plan[name].target]
        return tuple([o for o in idle if distance(o.hex, target) <= o.party[0].range])

    def _attack(self, target: Hex, orders: Stack, helped: bool, guns: Stack) -> Outcome:
        key = orders, helped, guns
        if key not in self._attacks:
            forecaster, defenders = self._forecaster, self.survey.play.stack(target)
            overruns = [order for order in orders if order.way.verb == OVERRUN]
            forecasts = [forecaster.overrun(target, o.attackers, defenders) for o in overruns]
            assault = [order for order in orders if order not in overruns]
            support = (*(order.party[0] for order in guns), *self._ships)
            forecast = (
                forecast_of(forecaster, target, assault, helped, support) if assault else None
            )
            # An assault that does not pay will not be declared.
            if forecast and forecaster.gain(target, forecast) > 0:
                forecasts.append(forecast)
            gain, holds, destroyed = 0.0, 1.0, 0.0
            for forecast in forecasts:
                gain += holds * forecaster.gain(target, forecast)
                destroyed += holds * forecast.destroyed
                holds *= 1 - forecast.carried
            is_declared = len(forecasts) > len(overruns)
            self._attacks[key] = Outcome(gain, 1 - holds, destroyed, is_declared)
        return self._attacks[key]

    def _aftermath(
        self, stacks: dict[Hex, Stack], attacks: Mapping[Hex, Stack], fought: Mapping[Hex, Outcome]
    ) -> float:
        """The danger if the chief attack succeeds and if it fails, each by its chance."""
        if not fought:
            return self.danger(stacks)
        prizes = [h for h in fought if h in self.survey.prizes and fought[h].carried]
        chief = max(prizes or fought, key=lambda target: fought[target].gain)
        _, carried, destroyed, _ = fought[chief]
        chance, after = carried if prizes else destroyed, stacks
        for prize in prizes:
            after = self._advanced(after, attacks[prize])
        gone = self.reply.without(self.survey.play.stack(chief)) * (2 * destroyed > chance)
        won = chance and chance * self.danger(after, gone)
        return won + (1 - chance) * self.danger(stacks) if chance < 1 else won

    def _advanced(self, stacks: dict[Hex, Stack], attackers: Stack) -> dict[Hex, Stack]:
        """The stoutest go into the prize."""
        muster, target = self.muster, attackers[0].target
        ground = [order for order in attackers if order.party[0].is_ground and order.attackers]
        ground.sort(key=lambda order: -order.party[0].defense)
        going, after = ground[: self.survey.play.numbers.stacking], stacks.copy()
        for order in going:
            left = tuple([other for other in after.pop(order.hex) if other is not order])
            if order.way.helicopter:
                left += (muster.order(muster.units[order.way.helicopter], order.hex, Way()),)
            if left:
                after[order.hex] = left
        if not going:
            return stacks
        after[target] = tuple(
            [muster.order(muster.units[o.unit], target, Way(mobile=o.way.mobile)) for o in going]
        )
        return after
