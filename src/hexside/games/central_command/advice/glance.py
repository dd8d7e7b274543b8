"""Giving out orders at a glance: one attack at a time, and then one unit at a time."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence

from hexside.games.central_command.advice.odds import Forecast, Forecaster
from hexside.games.central_command.advice.orders import Muster, Order, fights
from hexside.games.central_command.terrain import STREAMS
from hexside.games.central_command.units import Unit
from hexside.hexes.labels import Hex

WORTH_ATTACKING = 0.4
LARGEST_ATTACK = 9
"""In units."""
NEW_HEX = 0.5
"""Attacking from another side, for the shift and to close a retreat."""
CROWDING = 1.0
"""Filling a hex where reinforcements are to land."""
WHIM = 0.1
HEXES_FORWARD = 6


def forecast_of(
    forecaster: Forecaster,
    target: Hex,
    orders: Sequence[Order],
    helped: bool = True,
    guns: tuple[Unit, ...] | None = None,
) -> Forecast | None:
    attackers = [unit for order in orders for unit in order.attackers]
    by_air = [order.unit for order in orders if order.by_air]
    defenders = forecaster.survey.play.stack(target)
    trapped = forecaster.is_trapped(target, attackers, forecaster.friends(target))
    return forecaster.imagined(target, attackers, by_air, defenders, trapped, helped, guns)


class Glance:
    """An order for every unit. At first, each is to stay where it is."""

    def __init__(self, muster: Muster, forecaster: Forecaster, random: Callable[[], float]) -> None:
        self._muster, self._forecaster, self._random = muster, forecaster, random
        self._survey, self._play = muster.survey, muster.survey.play
        self.plan = {name: muster.stay(unit) for name, unit in muster.units.items()}
        self._free = dict(muster.units)
        self._stacks: dict[Hex, list[Order]] = defaultdict(list)
        for order in self.plan.values():
            self._stacks[order.hex].append(order)
        side, turn = self._survey.side, self._play.turn
        coming = any(
            u.side == side and 0 < u.arrives <= turn + 1 and {"airhead", "port"} & set(u.entry)
            for u in self._play.units.values()
        )
        self.landing_grounds = self._play.bases(side) if coming else []

    def dispose(self, targets: Sequence[Hex] | None = None) -> dict[str, Order]:
        """With attacks on those of these hexes where they pay; by default, on any."""
        self._seize()
        self._attack(self.targets() if targets is None else targets)
        self._march()
        return self.plan

    def _seize(self) -> None:
        """Walk into the prizes that nobody guards."""
        for prize in self._survey.prizes:
            if not self._survey.scores(prize) and not self._play.stack(prize):
                ground = [unit for unit in self._free.values() if unit.is_ground]
                orders = [order for unit in ground for order in self._open(unit, prize)]
                if orders and self._change(best := max(orders, key=self._change)) > 0:
                    self._give(best)

    def targets(self) -> list[Hex]:
        """The enemy stacks that can be attacked, the most rewarding first."""
        play, side = self._play, self._survey.side
        declared = [battle.target for battle in play.tracks.battles]
        hostile = [h for h, stack in play.stacks.items() if stack[0].side != side]
        gains = {
            where: max(gain for gain, _ in attacks)
            for where in sorted(hostile)
            if where not in declared and (attacks := list(self.massings(where)))
        }
        return sorted(gains, key=gains.__getitem__, reverse=True)

    def _attack(self, targets: Sequence[Hex]) -> None:
        for target in targets:
            gain, orders = max(self.massings(target), key=lambda each: each[0], default=(0, []))
            if gain > WORTH_ATTACKING:
                for order in orders:
                    self._give(order)

    def massings(self, target: Hex) -> Iterator[tuple[float, list[Order]]]:
        """Ever larger attacks on a hex, each with its gain less the cost of gathering it."""
        near, options = self._survey.near(target), []
        for unit in filter(fights, self._free.values()):
            orders = [o for h in near for o in self._open(unit, h, target) if o.attackers]
            if orders:
                options.append({order: self._punch(order) for order in orders})
        options.sort(key=lambda punches: -max(punches.values()))
        chosen: list[Order] = []
        taken: set[str] = set()
        added, cost = Counter[Hex](), 0.0
        for punches in options[:LARGEST_ATTACK]:
            hexes = {order.hex for order in chosen}
            fitting = {
                # Soviet guns fire at double strength only in company.
                o: punch + NEW_HEX * ((o.hex in hexes) == o.party[0].is_artillery)
                for o, punch in punches.items()
                if taken.isdisjoint((o.unit, o.way.helicopter)) and self._fits(o, added[o.hex])
            }
            if not fitting:
                continue
            order = max(fitting, key=fitting.__getitem__)
            chosen = [*chosen, order]
            taken |= {unit.id for unit in order.party}
            added[order.hex] += order.bulk * (order.hex != self.plan[order.unit].hex)
            cost += self._cost(order)
            if forecast := forecast_of(self._forecaster, target, chosen):
                yield self._forecaster.gain(target, forecast) - cost, chosen

    def _march(self) -> None:
        """Send the rest toward their goals. Helicopters go last: they may be wanted for a lift."""
        muster, survey = self._muster, self._survey
        posts = [*survey.prizes, *(ours for ours, _ in survey.bridges)]
        for unit in sorted(self._free.values(), key=lambda u: (u.is_helicopter, u.is_artillery)):
            if unit.id not in self._free or not muster.ways[unit.id]:
                continue
            hexes = [unit.hex, *posts, *muster.forward(unit, HEXES_FORWARD)]
            if not unit.is_ground or unit.is_artillery:
                hexes += [where for where, stack in self._stacks.items() if stack]
            orders = [o for h in dict.fromkeys(hexes) if h for o in self._open(unit, h)]
            if orders:
                self._give(max(orders, key=lambda o: self._change(o) + WHIM * self._random()))

    def _open(self, unit: Unit, where: Hex, target: Hex = "") -> list[Order]:
        return [order for order in self._muster.orders(unit, where, target) if self._fits(order)]

    def _fits(self, order: Order, others: int = 0) -> bool:
        if order.way.helicopter and order.way.helicopter not in self._free:
            return False
        if order.hex == self.plan[order.unit].hex:
            return True
        there = sum(each.bulk for each in self._stacks[order.hex])
        return there + others + order.bulk <= self._play.numbers.stacking

    def _punch(self, order: Order) -> float:
        """Roughly what a unit adds to an attack, less what it costs to bring."""
        wet = self._play.board.hexside(order.hex, order.target) & STREAMS
        strength = sum(
            unit.attack / (2 if wet and unit.is_ground and not unit.is_artillery else 1)
            for unit in order.attackers
        )
        return strength / 2 + order.by_air - self._cost(order)

    def _cost(self, order: Order) -> float:
        """What is given up by joining an attack."""
        now = self.plan[order.unit]
        if not now.hex or now.hex == order.hex:
            return 0
        return max(0, now.merit - order.merit) + max(0, self._share(now)) + WHIM

    def _share(self, order: Order) -> float:
        """What a unit adds to the standing of its hex."""
        if not order.hex:
            return 0
        stack = [each for each in self._stacks[order.hex] if each.unit != order.unit]
        others = [unit for each in stack for unit in each.party]
        standing = self._survey.standing
        return standing(order.hex, [*others, *order.party]) - standing(order.hex, others)

    def _change(self, order: Order) -> float:
        now = self.plan[order.unit]
        stack = [each for each in self._stacks[order.hex] if each is not now]
        full = len(stack) + order.bulk >= self._play.numbers.stacking
        crowding = CROWDING * (full and order.hex in self.landing_grounds)
        return order.merit + self._share(order) - crowding - now.merit - self._share(now)

    def _give(self, order: Order) -> None:
        for name in filter(None, (order.unit, order.way.helicopter)):
            self._stacks[self.plan[name].hex].remove(self.plan[name])
            del self._free[name]
        self.plan[order.unit] = order
        self._stacks[order.hex].append(order)
