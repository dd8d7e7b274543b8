"""A whole phase as one problem: every group's order, weighed against the enemy's best reply."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, islice, product

from hexside.core.advice import Deed, Problem
from hexside.games.red_god_of_war.advice import tactics
from hexside.games.red_god_of_war.advice.impulse import Group, Impulse, Order
from hexside.games.red_god_of_war.position import objections_to_stacking
from hexside.games.red_god_of_war.supply import supplied_hexes
from hexside.hexes.labels import Hex

HEXES_A_GROUP = 7
OVERSTACKED = -1e6
PINCERS = 6
"""The most ways of cutting off any one objective that are tried."""
TEAMS = 3
"""The most ways of putting a zone of control in any one hex that are tried."""
STACKS_A_UNIT_OF_WORK = 6

Scheme = dict[str, Order]


class PhasePlan(Problem[Order]):
    def __init__(self, impulse: Impulse) -> None:
        self._impulse, self._outlook = impulse, impulse.outlook
        first = tactics.orders_at_a_glance(impulse)
        self._groups = {group.leader.id: group for group in first}
        self.choices = {key: self._orders(g, first[g]) for key, g in self._groups.items()}
        self._schemes = [*self._assaults(), *self._pincers()]
        self._standing = {key: group.leader.hex for key, group in self._groups.items()}
        self._known: dict[tuple[Order, ...], float] = {}
        stacks = len(self._outlook.play.stacks) // 4 + len(impulse.threats.forces) + len(first)
        self.effort = 1 + stacks // STACKS_A_UNIT_OF_WORK

    def _orders(self, group: Group, first: Order) -> list[Order]:
        hexes = tactics.best_hexes(self._impulse, group, HEXES_A_GROUP)
        objectives = [where for where in group.hexes if self._outlook.swing(where)]
        orders = [first, *map(Order, hexes + objectives)]
        return list(dict.fromkeys(orders))

    def worth(self, plan: Mapping[str, Order]) -> float:
        key = tuple(plan.values())
        if key not in self._known:
            self._known[key] = self._weigh(plan)
        return self._known[key]

    def _weigh(self, plan: Mapping[str, Order]) -> float:
        impulse, outlook, play = self._impulse, self._outlook, self._outlook.play
        # One plan is much like the last, so only the groups that differ are shifted.
        for key, order in plan.items():
            if self._standing[key] != order.hex:
                self._standing[key] = order.hex
                outlook.shift(self._groups[key].units, order.hex)
        play.journal.clear()
        worth = 0.0
        attacks: dict[Hex, list[Group]] = {}
        for key, order in plan.items():
            group = self._groups[key]
            if order.hex != group.leader.hex and self._is_overstacked(order.hex):
                return OVERSTACKED
            if len(group.hexes) > 1:
                worth += impulse.station(group, order.hex)
                worth += 0.0 if group.leader.is_hq else impulse.cohesion(group, order.hex)
            if order.target:
                attacks.setdefault(order.target, []).append(group)
        for target, groups in attacks.items():
            worth += outlook.gain(impulse.battle(target, groups)) - tactics.COMMITMENT * len(groups)
        return worth + outlook.holdings() - impulse.threats.danger()

    def _is_overstacked(self, where: Hex) -> bool:
        play = self._outlook.play
        stack = play.stack(where)
        return not play.allows(objections_to_stacking(play, stack, where, cleared=True))

    def deeds(self, plan: Mapping[str, Order]) -> list[Deed]:
        orders = {self._groups[key]: order for key, order in plan.items()}
        return [tactics.carry_out(self._impulse, orders)]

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
        duty = tactics.duties(self._impulse, [group for group in groups if group.posts])
        for target in tactics.targets_of(groups):
            most = 0.0
            for gain, orders in tactics.assaults(self._impulse, target, duty):
                if gain > most:
                    most = gain
                    yield {group.leader.id: order for group, order in orders.items()}

    def _pincers(self) -> Iterator[Scheme]:
        """Moves that would cut off an enemy objective, with one zone of control or with two."""
        outlook, teams = self._outlook, self._teams()
        for objective in outlook.play.charts.objectives:
            if outlook.holder(objective) == outlook.enemy:
                schemes = (
                    {
                        key: Order(where)
                        for where, team in zip(cut, crew, strict=True)
                        for key in team
                    }
                    for cut in islice(self._cuts(objective, teams), PINCERS)
                    for crew in product(*(teams[where] for where in cut))
                    if len(crew) == 1 or set(crew[0]).isdisjoint(crew[1])
                )
                yield from schemes

    def _teams(self) -> dict[Hex, list[Sequence[str]]]:
        """For each hex, groups that could put a zone of control there. The weakest are first."""
        play = self._outlook.play
        movers = [g for g in self._groups.values() if len(g.hexes) > 1 and not g.leader.is_hq]
        movers.sort(key=lambda group: sum(unit.attack for unit in group.units))
        small = [group for group in movers if not play.exerts_zone(tuple(group.units))]
        crews = [*((g,) for g in movers if g not in small), *combinations(small, 2)]
        teams: dict[Hex, list[Sequence[str]]] = {}
        for crew in crews:
            shared = set(crew[-1].hexes)
            for where in crew[0].hexes:
                if where in shared and len(teams.setdefault(where, [])) < TEAMS:
                    teams[where].append([group.leader.id for group in crew])
        return teams

    def _cuts(self, objective: Hex, open_to_us: Mapping[Hex, object]) -> Iterator[tuple[Hex, ...]]:
        """A cut must touch the line of supply, and a second must touch the line that is left."""
        firsts = self._beside_line(objective, open_to_us, ()) or []
        lines = {first: self._beside_line(objective, open_to_us, (first,)) for first in firsts}
        yield from ((first,) for first, line in lines.items() if line is None)
        for first, line in lines.items():
            for second in line or ():
                is_new = second not in lines or (lines[second] is not None and first < second)
                if is_new and self._beside_line(objective, open_to_us, (first, second)) is None:
                    yield first, second

    def _beside_line(
        self, objective: Hex, open_to_us: Mapping[Hex, object], zones: Sequence[Hex]
    ) -> list[Hex] | None:
        """Our hexes along an objective's supply line, given new zones. None if it has no line."""
        play = self._outlook.play.copy()
        for where in zones:
            play.zones.hold(play.board.index[where], (self._outlook.side, True))
        supplied = supplied_hexes(play, self._outlook.enemy)
        if objective not in supplied:
            return None
        line = reversed(supplied.route(objective))
        beside = (near for where in line for near in play.board.neighbours[where])
        return [where for where in dict.fromkeys(beside) if where in open_to_us]
