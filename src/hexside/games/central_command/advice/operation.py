"""A whole phase for the planner: every attack, weighed against the enemy's best replies."""

from collections.abc import Callable, Iterator, Mapping
from itertools import combinations

from hexside.core.advice import Deed, Problem
from hexside.games.central_command.advice.dispositions import CROWDING, Dispositions, forecast_of
from hexside.games.central_command.advice.forecast import Forecast, Forecaster
from hexside.games.central_command.advice.orders import Muster, Order, fights
from hexside.games.central_command.advice.outlook import PRIZE
from hexside.games.central_command.advice.reply import Reply
from hexside.games.central_command.units import Unit
from hexside.hexes.labels import Hex

Plan = Mapping[str, Order]
Stack = tuple[Order, ...]

IMPOSSIBLE = 100.0
TARGETS = 4
"""How many are searched, besides those that a glance would attack."""
CHOICES = 400
"""Shared among the units."""
REPLIES = (1.0, 0.5, 0.3)
"""The enemy cannot be strong everywhere: the weights of its best attack, its next, and the rest."""
REGAINED = 0.35
"""The share of a lost prize that is written back while there is a turn left to retake it."""
SMALL_FORCE = 20


class Operation(Problem[Order]):
    def __init__(
        self,
        muster: Muster,
        random: Callable[[], float],
        carry_out: Callable[[Plan], list[Deed]],
    ) -> None:
        self._muster, self._carry_out = muster, carry_out
        outlook = self._outlook = muster.outlook
        self._forecaster = Forecaster(outlook)
        self._gate = outlook.bridges[0][0] if outlook.bridges else ""
        self._replies: dict[bool, Reply] = {}
        self._near = {where: outlook.near(where) for where in outlook.prizes}
        self._attacks: dict[Stack, tuple[float, float]] = {}
        self._risks: dict[tuple[Hex, Stack, tuple[Hex, ...], bool], float] = {}
        self._scoring = [prize for prize in outlook.prizes if outlook.scores(prize)]
        self.effort = 2 + len(muster.units) // 12

        glance = Dispositions(muster, self._forecaster, random)
        self._landing_grounds = glance.landing_grounds
        ranked = glance.targets()
        prizes = [h for h in ranked if h in outlook.prizes and h not in self._scoring]
        targets = list(dict.fromkeys([*prizes, *ranked]))[:TARGETS]
        self._massings = [orders for target in targets for _, orders in glance.massings(target)]
        glance.seize()
        glance.attack(ranked)
        glance.march()
        most = max(6, CHOICES // max(1, len(muster.units)))
        self.choices = {
            name: list(dict.fromkeys([order, *self._options(muster.units[name], targets, most)]))
            for name, order in glance.plan.items()
        }

    def worth(self, plan: Plan) -> float:
        outlook, lifts = (
            self._outlook,
            [o.way.helicopter for o in plan.values() if o.way.helicopter],
        )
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

        risks = [self._risk(h, (), stacks) for h in self._scoring if h not in stacks]
        limit = outlook.play.numbers.stacking
        for where, stack in stacks.items():
            if len(stack) > 1 and (spare := limit - sum(order.bulk for order in stack)) <= 0:
                total += IMPOSSIBLE * spare - CROWDING * (where in self._landing_grounds)
            if where in outlook.prizes and where not in self._scoring:
                total += PRIZE * any(order.party[0].is_ground for order in stack)
            risks.append(self._risk(where, stack, stacks))
        for target, stack in attacks.items():
            gain, carried = self._attack(target, stack)
            total += gain
            if carried and target in outlook.prizes:
                advancing = tuple(order for order in stack if order.party[0].is_ground)[:limit]
                others = {h: s for h, s in stacks.items() if not set(s) <= set(advancing)}
                risks.append(carried * self._risk(target, advancing, others))
        risks.sort(reverse=True)
        last = len(REPLIES) - 1
        return total - sum(risk * REPLIES[min(rank, last)] for rank, risk in enumerate(risks))

    def deeds(self, plan: Plan) -> list[Deed]:
        return self._carry_out(plan)

    def schemes(self, plan: Plan) -> Iterator[Plan]:
        muster = self._muster
        for orders in self._massings:
            yield {order.unit: order for order in orders}
        for target in dict.fromkeys(order.target for order in plan.values() if order.target):
            attackers = [name for name, order in plan.items() if order.target == target]
            yield {name: muster.stay(muster.units[name]) for name in attackers}
        if len(plan) > SMALL_FORCE:
            return
        # Two units change places, which neither could do alone if the hexes are full.
        for one, other in combinations(plan.values(), 2):
            if one.hex and other.hex and one.hex != other.hex:
                first, second = self._in_place_of(one, other), self._in_place_of(other, one)
                if first and second:
                    yield {one.unit: first, other.unit: second}

    def _in_place_of(self, order: Order, other: Order) -> Order | None:
        unit = self._muster.units[order.unit]
        return next(self._muster.orders(unit, other.hex, other.target), None)

    def _options(self, unit: Unit, targets: list[Hex], most: int) -> list[Order]:
        """Half are attacks, and half are places to stand."""
        muster, outlook = self._muster, self._outlook
        attacks = [
            order
            for target in (targets if fights(unit) else ())
            for where in outlook.near(target)
            for order in muster.orders(unit, where, target)
        ]
        keys = [h for h in (unit.hex, *outlook.prizes, self._gate) if h]
        posts = [order for where in keys for order in muster.orders(unit, where)]
        rings = [h for prize in self._scoring if outlook.threat(prize) for h in self._near[prize]]
        others = [o for h in (*muster.forward(unit, 3), *rings) for o in muster.orders(unit, h)]
        others = sorted(dict.fromkeys(others), key=lambda order: -order.merit)
        if len(attacks) > most // 2:
            attacks.sort(key=lambda order: (order.way.mobile, bool(order.way.helicopter)))
        return [*posts, *attacks[: most // 2], *others[: most // 2]]

    def _attack(self, target: Hex, orders: Stack) -> tuple[float, float]:
        """The gain, and the chance of carrying the hex. One that does not pay is not made."""
        if orders not in self._attacks:
            forecast = forecast_of(self._forecaster, target, orders)
            gain = self._forecaster.gain(target, forecast) if forecast else 0
            self._attacks[orders] = (gain, forecast.carried) if forecast and gain > 0 else (0, 0)
        return self._attacks[orders]

    def _risk(self, where: Hex, stack: Stack, stacks: Mapping[Hex, Stack]) -> float:
        """What the enemy would gain by its best attack on a hex."""
        outlook = self._outlook
        if not outlook.player_turns_left:
            return 0
        if where not in self._near:
            self._near[where] = outlook.near(where)
        held, barred = tuple([h for h in self._near[where] if h in stacks]), self._gate in stacks
        key = where, stack, held, barred
        if key not in self._risks:
            if barred not in self._replies:
                self._replies[barred] = Reply(outlook, self._gate if barred else "")
            defenders = [unit for order in stack for unit in order.party]
            if not stack and outlook.is_neutral(where):
                defenders = list(outlook.play.stack(where))
            forecast = self._replies[barred].forecast(where, defenders, held)
            self._risks[key] = self._loss(where, forecast)
        return self._risks[key]

    def _loss(self, where: Hex, forecast: Forecast) -> float:
        outlook = self._outlook
        prize = PRIZE * (1 - REGAINED * bool(outlook.turns_left)) if where in outlook.prizes else 0
        return max(0, forecast.balance + forecast.carried * prize)
