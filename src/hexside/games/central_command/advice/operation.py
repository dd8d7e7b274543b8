"""A whole phase for the planner: every attack, weighed against the enemy's best replies."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from itertools import combinations

from hexside.core.advice import Deed, Problem
from hexside.games.central_command.advice.dispositions import CROWDING, Dispositions, forecast_of
from hexside.games.central_command.advice.forecast import Forecaster
from hexside.games.central_command.advice.orders import OVERRUN, Muster, Order, fights
from hexside.games.central_command.advice.outlook import PRIZE
from hexside.games.central_command.advice.reply import Reply, Ring
from hexside.games.central_command.units import Unit
from hexside.hexes.labels import Hex

Plan = Mapping[str, Order]
Stack = tuple[Order, ...]
Risk = tuple[float, float]
"""What the enemy would gain in a hex with all of its force, and with half."""

IMPOSSIBLE = 100.0
TARGETS = 4
"""How many are searched, besides those that a glance would attack."""
CHOICES = 400
"""Shared among the units."""
TENURE = (1.0, 1.0, 0.85, 0.75, 0.7)
"""The share of a prize's worth that comes of holding it now, by the player turns left."""
ELSEWHERE = 0.3
"""The weight of the attacks that the enemy could make, but not together with its best."""
BY_EYE = 1.0
"""The weight of each garrison as a glance sees it. Against the best reply alone, a prize that is
likely to fall would be left so weak that a mere overrun took it."""
SCREENS = 3
"""How many ways of ringing a prize are tried."""
TRIFLE = 1.0
"""A risk too small to weigh again with half of the enemy's force."""
SMALL_FORCE = 20
"""Up to this many units, every exchange of places is tried."""


class Operation(Problem[Order]):
    def __init__(
        self,
        muster: Muster,
        random: Callable[[], float],
        carry_out: Callable[[Plan], list[Deed]],
    ) -> None:
        self._muster, self._random, self._carry_out = muster, random, carry_out
        outlook = self._outlook = muster.outlook
        self._forecaster = Forecaster(outlook)
        self._gate = outlook.bridges[0][0] if outlook.bridges else ""
        self._replies: dict[bool, Reply] = {}
        self._near = {where: outlook.near(where) for where in outlook.prizes}
        self._attacks: dict[Stack, tuple[float, float]] = {}
        self._risks: dict[tuple[Hex, Stack, Ring, bool], Risk] = {}
        self._standings: dict[Stack, float] = {}
        self._scoring = [prize for prize in outlook.prizes if outlook.scores(prize)]
        self._threatened = [prize for prize in self._scoring if outlook.threat(prize)]
        self._prize = PRIZE * TENURE[min(outlook.player_turns_left, len(TENURE) - 1)]
        self._starts = {name: unit.hex for name, unit in muster.units.items()}
        self._due = [name for name, start in self._starts.items() if not start]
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

        limit = outlook.play.numbers.stacking
        for where, stack in stacks.items():
            if len(stack) > 1 and (spare := limit - sum(order.bulk for order in stack)) <= 0:
                total += IMPOSSIBLE * spare - CROWDING * (where in self._landing_grounds)
            if where in outlook.prizes and where not in self._scoring:
                total += self._prize * any(order.party[0].is_ground for order in stack)
        for order in [plan[name] for name in self._due if plan[name].way.entry]:
            staying = [o for o in stacks.get(order.way.entry, ()) if o.hex == self._starts[o.unit]]
            total -= IMPOSSIBLE * (len(staying) >= limit)
        total += sum(self._attack(target, stack)[0] for target, stack in attacks.items())
        if outlook.turns_left:
            total += BY_EYE * sum(self._standing(h, stacks.get(h, ())) for h in self._threatened)
        return total - self._best_reply(stacks, attacks) if outlook.player_turns_left else total

    def deeds(self, plan: Plan) -> list[Deed]:
        return self._carry_out(plan)

    def schemes(self, plan: Plan) -> Iterator[Plan]:
        muster = self._muster
        for orders in self._massings:
            yield {order.unit: order for order in orders}
        for target in dict.fromkeys(order.target for order in plan.values() if order.target):
            attackers = [name for name, order in plan.items() if order.target == target]
            yield {name: muster.stay(muster.units[name]) for name in attackers}
        for prize in self._threatened:
            for _ in range(SCREENS):
                yield from self._screens(plan, prize)
        if len(plan) > SMALL_FORCE:
            return
        # Two units change places, which neither could do alone if the hexes are full.
        for one, other in combinations(plan.values(), 2):
            if one.hex and other.hex and one.hex != other.hex:
                first, second = self._in_place_of(one, other), self._in_place_of(other, one)
                if first and second:
                    yield {one.unit: first, other.unit: second}

    def _screens(self, plan: Plan, prize: Hex) -> Iterator[Plan]:
        """Ever fuller rings round a prize. One that is whole leaves nowhere to attack it from."""
        muster, ring = self._muster, self._near[prize]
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
            last = counts[now.hex] == 1 and (now.hex in ring or now.hex in self._scoring)
            return IMPOSSIBLE * last + bool(now.target) + (now.hex == prize) + 2 * self._random()

        screen: dict[str, Order] = {}
        for orders in sorted(gaps, key=len):
            if free := [order for order in orders if order.unit not in screen]:
                order = min(free, key=reluctance)
                counts[plan[order.unit].hex] -= 1
                screen = {**screen, order.unit: order}
                yield screen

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
        posts = [muster.stay(unit)] + [
            order for where in keys for order in muster.orders(unit, where)
        ]
        rings = [h for prize in self._threatened for h in self._near[prize]]
        others = [o for h in (*muster.forward(unit, 3), *rings) for o in muster.orders(unit, h)]
        others = sorted(dict.fromkeys(others), key=lambda order: -order.merit)
        if len(attacks) > most // 2:
            attacks.sort(key=lambda order: (order.way.mobile, bool(order.way.helicopter)))
        return [*posts, *muster.overruns(unit), *attacks[: most // 2], *others[: most // 2]]

    def _attack(self, target: Hex, orders: Stack) -> tuple[float, float]:
        """The gain, and the chance of carrying the hex, by overruns and then by an assault."""
        if orders not in self._attacks:
            forecaster = self._forecaster
            forecasts = [
                forecaster.overrun(target, o.attackers) for o in orders if o.way.verb == OVERRUN
            ]
            assault = [order for order in orders if order.way.verb != OVERRUN]
            forecast = forecast_of(forecaster, target, assault) if assault else None
            # An assault that does not pay will not be declared.
            if forecast and forecaster.gain(target, forecast) > 0:
                forecasts.append(forecast)
            gain, holds = 0.0, 1.0
            for forecast in forecasts:
                gain += holds * forecaster.gain(target, forecast, self._prize)
                holds *= 1 - forecast.carried
            self._attacks[orders] = gain, 1 - holds
        return self._attacks[orders]

    def _best_reply(self, stacks: Mapping[Hex, Stack], attacks: Mapping[Hex, Stack]) -> float:
        """The enemy walks into what is unguarded, and attacks in one place or in two."""
        outlook, unguarded = self._outlook, 0.0
        risks = [self._risk(where, stack, stacks) for where, stack in stacks.items()]
        for prize in self._scoring:
            if outlook.is_neutral(prize):
                risks.append(self._risk(prize, (), stacks))
            elif prize not in stacks and self._reply(self._gate in stacks).can_enter(prize):
                unguarded += PRIZE
        for target, orders in attacks.items():
            if target in outlook.prizes and (carried := self._attack(target, orders)[1]):
                ground = [order for order in orders if order.party[0].is_ground]
                advancing = tuple(ground[: outlook.play.numbers.stacking])
                staying = {h: stack for h, stack in stacks.items() if stack[-1] not in advancing}
                whole, half = self._risk(target, advancing, staying)
                risks.append((carried * whole, carried * half))
        wholes, halves = [whole for whole, _ in risks], sorted(half for _, half in risks)
        best = max(max(wholes, default=0), sum(halves[-2:]))
        return unguarded + (1 - ELSEWHERE) * best + ELSEWHERE * sum(wholes)

    def _standing(self, prize: Hex, stack: Stack) -> float:
        if stack not in self._standings or not stack:
            units = [unit for order in stack for unit in order.party]
            self._standings[stack] = self._outlook.standing(prize, units)
        return self._standings[stack]

    def _reply(self, barred: bool) -> Reply:
        if barred not in self._replies:
            self._replies[barred] = Reply(self._outlook, self._gate if barred else "")
        return self._replies[barred]

    def _risk(self, where: Hex, stack: Stack, stacks: Mapping[Hex, Stack]) -> Risk:
        outlook = self._outlook
        if where not in self._near:
            self._near[where] = outlook.near(where)
        held = tuple([h for h in self._near[where] if h in stacks])
        refuges = [h for h in held if stacks[h][1:] or not stacks[h][0].party[0].is_weak_transport]
        ring, barred = Ring(held, tuple(refuges)), self._gate in stacks
        key = where, stack, ring, barred
        if key not in self._risks:
            defenders = [unit for order in stack for unit in order.party] or outlook.play.stack(
                where
            )
            prize, losses = self._prize * (where in outlook.prizes), [0.0, 0.0]
            for parts in (1, 2):
                carried, balance = self._reply(barred).forecast(where, defenders, ring, parts)
                losses[parts - 1] = max(0, balance + carried * prize)
                if losses[0] < TRIFLE:
                    break
            self._risks[key] = losses[0], losses[1]
        return self._risks[key]
