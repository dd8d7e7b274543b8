"""A whole phase as one problem: every group's order, weighed against the enemy's best reply."""

from collections.abc import Iterator, Mapping

from hexside.core.advice import Deed, Problem
from hexside.games.red_god_of_war.advice import glance
from hexside.games.red_god_of_war.advice.orders import Group, Impulse, Order, Orders
from hexside.games.red_god_of_war.advice.raids import Prospects, Scheme, pincers
from hexside.games.red_god_of_war.position import objections_to_stacking
from hexside.hexes.labels import Hex

HEXES_A_GROUP = 7
OVERSTACKED = -1e6
LATER = 0.7
"""How much a gain counts that is left for the mechanized phase."""
WORK_A_GROUP = 0.17
WORK_A_STACK = 0.04


class PhasePlan(Problem[Order]):
    def __init__(self, impulse: Impulse) -> None:
        self._impulse, self._survey = impulse, impulse.survey
        first = glance.orders_at_a_glance(impulse)
        self._groups = {group.leader.id: group for group in first}
        self._prospects = Prospects(impulse)
        self._holdings = self._survey.holdings()
        self.choices = {key: self._orders(g, first[g]) for key, g in self._groups.items()}
        self._schemes = [*self._assaults(), *pincers(impulse)]
        self._known: dict[tuple[Order, ...], float] = {}
        in_play = len(first) + len(impulse.threats.forces)
        self.effort = 1 + int(
            WORK_A_GROUP * in_play + WORK_A_STACK * len(impulse.survey.play.stacks)
        )

    def _orders(self, group: Group, first: Order) -> list[Order]:
        hexes = glance.best_hexes(self._impulse, group, thorough=True)[:HEXES_A_GROUP]
        objectives = [where for where in group.hexes if self._survey.swing(where)]
        orders = [first, *map(Order, hexes + objectives + self._prospects.springboards(group))]
        return list(dict.fromkeys(orders))

    def worth(self, plan: Mapping[str, Order]) -> float:
        key = tuple(plan.values())
        if key not in self._known:
            self._known[key] = self._weigh(plan)
        return self._known[key]

    def _weigh(self, plan: Mapping[str, Order]) -> float:
        orders = {self._groups[key]: order for key, order in plan.items()}
        self._stand(orders)
        moves = (order.hex for group, order in orders.items() if order.hex != group.leader.hex)
        if any(map(self._is_overstacked, moves)):
            return OVERSTACKED
        gained = self._survey.holdings() - self._holdings
        prospects = [self._prospects.of(group, order.hex) for group, order in orders.items()]
        # What the second move could gain may be the very thing that the first has gained.
        later = LATER * max(0.0, max(prospects, default=0.0) - max(0.0, gained))
        danger = self._impulse.threats.danger()
        return gained + later + self._attacks(orders) + self._stations(orders) - danger

    def _stand(self, orders: Orders) -> None:
        """One plan is much like the last, so only the groups that differ are shifted."""
        play = self._survey.play
        for group, order in orders.items():
            if play.units[group.leader.id].hex != order.hex:
                self._survey.shift(group.units, order.hex)
        play.journal.clear()

    def _attacks(self, orders: Orders) -> float:
        attacks: dict[Hex, list[Group]] = {}
        for group, order in orders.items():
            if order.target:
                attacks.setdefault(order.target, []).append(group)
        worth = 0.0
        for target, groups in attacks.items():
            worth += self._survey.gain(self._impulse.battle(target, groups))
            worth -= glance.COMMITMENT * len(groups)
        return worth

    def _stations(self, orders: Orders) -> float:
        impulse = self._impulse
        # The HQ's cohesion is that of its units, which must not be counted twice.
        return sum(
            impulse.station(group, order.hex) + impulse.cohesion(group, order.hex)
            for group, order in orders.items()
            if not group.leader.is_hq
        )

    def _is_overstacked(self, where: Hex) -> bool:
        play = self._survey.play
        stack = play.stack(where)
        return not play.allows(objections_to_stacking(play, stack, where, cleared=True))

    def deeds(self, plan: Mapping[str, Order]) -> list[Deed]:
        orders = {self._groups[key]: order for key, order in plan.items()}
        return [glance.carry_out(self._impulse, orders)]

    def schemes(self, plan: Mapping[str, Order]) -> Iterator[Scheme]:
        yield from self._schemes
        for target in dict.fromkeys(order.target for order in plan.values() if order.target):
            attackers = [key for key, order in plan.items() if order.target == target]
            yield {key: self._at_rest(key) for key in attackers}
            for key, group in self._groups.items():
                for post in group.posts.get(target, ()):
                    yield {key: Order(post, target)}
        # A group joins another's stack, or a whole stack goes somewhere together.
        stacks: dict[Hex, list[str]] = {}
        for key, order in plan.items():
            stacks.setdefault(order.hex, []).append(key)
        for where, keys in stacks.items():
            for key, group in self._groups.items():
                if key not in keys and where in group.hexes:
                    yield {key: Order(where)}
            for order in self.choices[keys[0]] if keys[1:] else ():
                able = [key for key in keys if order.hex in self._groups[key].hexes]
                yield dict.fromkeys(able, Order(order.hex))

    def _at_rest(self, key: str) -> Order:
        return next(order for order in self.choices[key] if not order.target)

    def _assaults(self) -> Iterator[Scheme]:
        groups = self._impulse.groups
        duty = glance.duties(self._impulse, [group for group in groups if group.posts])
        for target in glance.targets_of(groups):
            most = 0.0
            for gain, orders in glance.assaults(self._impulse, target, duty):
                if gain > most:
                    most = gain
                    yield {group.leader.id: order for group, order in orders.items()}
