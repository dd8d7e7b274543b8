"""What the enemy could do in its next turn, and how a line of units and zones hinders it."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from hexside.games.classic.advice.fights import Party
from hexside.games.classic.advice.situation import NO_ZONE, Situation
from hexside.games.classic.reach import Range
from hexside.games.classic.units import Unit
from hexside.hexes.labels import Hex

Screen = int
"""Hexes that the enemy cannot pass through, a bit for each."""

_MOST_ATTACKERS = 5
_DETOUR = 1.5
"""What going round a unit's own zone of control adds to the cost of reaching its flank or rear."""


class Approach(NamedTuple):
    """An enemy's way to a hex next to its victim."""

    foe: str
    hex: Hex
    through: Screen


class Threats:
    """Each enemy has two routes to a hex: the shortest, and the one round our present line."""

    def __init__(self, situation: Situation, near: Sequence[Unit]) -> None:
        """Only enemies that could come at the units `near` are counted."""
        self._situation, play = situation, situation.play
        combat, night = situation.next_combat(situation.enemy), play.settings.night
        dark = combat and combat[0] in night.turns and not night.may_attack
        self._fights = bool(combat) and not dark
        distance = play.board.distance
        self._foes = [
            foe
            for foe in sorted(situation.foes, key=lambda unit: -unit.attack)
            if any(
                distance(foe.hex, unit.hex) <= 2 * foe.movement + unit.movement + foe.range + 1
                for unit in near
            )
        ]
        self._guns = [foe for foe in self._foes if foe.range > 1 and play.settings.artillery.ranged]
        positions = (situation.bare, play) if situation.stakes.moves_left[situation.enemy] else ()
        self._ranges = {
            foe.id: [Range(each, foe, lenient=False) for each in positions] for foe in self._foes
        }
        self._screens: dict[tuple[str, Hex], Screen] = {}
        self._routes: dict[tuple[str, Hex], list[Screen]] = {}
        self._fronts: dict[Hex, tuple[list[Approach], Screen]] = {}
        self._known: dict[object, float] = {}
        self._battles: dict[object, float] = {}

    def screen(self, key: str, where: Hex) -> Screen:
        """What one of our units bars."""
        if (key, where) not in self._screens:
            self._screens[key, where] = self._bits([where, *self._situation.zone(key, where)])
        return self._screens[key, where]

    def routes_to(self, where: Hex) -> list[Screen]:
        """Of each enemy that could walk into a hex."""
        return [route for foe in self._foes for route in self._routes_of(foe, where)]

    def loss(
        self, where: Hex, keys: tuple[str, ...], friends: Collection[Hex], screen: Screen
    ) -> float:
        """What the enemy would expect from its best attack on these units in this hex."""
        approaches, crossed = self._front(where)
        if not approaches:
            return 0
        beside = tuple(h for h in self._situation.play.board.neighbours[where] if h in friends)
        key = where, keys, beside, screen & crossed
        if key not in self._known:
            open_ways = [a for a in approaches if not a.through & screen and a.hex not in beside]
            battle = where, keys, beside, self._attackers(open_ways)
            if battle not in self._battles:
                self._battles[battle] = self._loss(*battle)
            self._known[key] = self._battles[battle]
        return self._known[key]

    def _attackers(self, approaches: Sequence[Approach]) -> tuple[tuple[str, Hex], ...]:
        play = self._situation.play
        rule = play.settings.stacking
        room = min(rule.limit or 3, 3) if rule.counts == "units" else 2
        ways: dict[str, list[Hex]] = {}
        for foe, where, _ in approaches:
            ways.setdefault(foe, []).append(where)
        keys: list[str] = []
        taken: list[Hex] = []
        for key, hexes in ways.items():
            free = [where for where in hexes if taken.count(where) < room]
            if free and len(keys) < _MOST_ATTACKERS:
                if len(keys) == 1:  # The second goes for the far side, to cut off the retreat.
                    free.sort(key=lambda where: -play.board.distance(where, taken[0]))
                keys.append(key)
                taken.append(free[0])
        return tuple(zip(keys, taken, strict=True))

    def _loss(
        self,
        where: Hex,
        keys: tuple[str, ...],
        beside: tuple[Hex, ...],
        attackers: tuple[tuple[str, Hex], ...],
    ) -> float:
        if not attackers:
            return 0
        situation = self._situation
        fights, distance = situation.fights, situation.play.board.distance
        close, taken = [situation.at(*each) for each in attackers], [h for _, h in attackers]
        guns = [gun for gun in self._guns if distance(gun.hex, where) < gun.range + gun.movement]
        defenders = [situation.at(key, where) for key in keys]
        zones = NO_ZONE.union(*(situation.zone(*each) for each in attackers))
        way = fights.way_back(defenders[0], taken, zones, beside.__contains__)
        odds = fights.estimate(close + guns[:3], defenders)
        ours = Party(defenders, way, situation.prize(where))
        return max(0, fights.gain(odds, Party(close), ours, close=True))

    def _front(self, where: Hex) -> tuple[list[Approach], Screen]:
        """The approaches to a hex, from the strongest enemy down, and all that they cross."""
        if where not in self._fronts:
            play = self._situation.play
            detour = _DETOUR * (play.settings.zones.kind != "none")
            fronts = play.charts.terrain.fronts
            sides = [near for near in play.board.neighbours[where] if where in fronts[near]]
            approaches, crossed = [], 0
            for foe in self._foes if self._fights else ():
                if not foe.attack or foe in self._guns:
                    continue
                approaches += [Approach(foe.id, foe.hex, 0)] * (foe.hex in sides)
                for reach in self._ranges[foe.id][:1]:
                    costs = sorted((reach.costs[h], h) for h in sides if h in reach.costs)
                    for cost, near in costs:
                        extra = detour * (cost - costs[0][0] * (foe.hex not in sides))
                        if not extra or cost + extra <= reach.budget:
                            for route in self._routes_of(foe, near):
                                approaches.append(Approach(foe.id, near, route))
                                crossed |= route
            self._fronts[where] = approaches, crossed
        return self._fronts[where]

    def _routes_of(self, foe: Unit, where: Hex) -> list[Screen]:
        if (foe.id, where) not in self._routes:
            # Where zones lock, one that reaches the enemy's own hex pins it.
            first = int(self._situation.play.settings.zones.kind != "locking")
            ranges = (reach for reach in self._ranges[foe.id] if where in reach.costs)
            routes = {self._bits(reach.route(where)[first:-1]) for reach in ranges}
            self._routes[foe.id, where] = sorted(routes)
        return self._routes[foe.id, where]

    def _bits(self, hexes: Iterable[Hex]) -> Screen:
        index = self._situation.play.board.index
        return sum(1 << index[where] for where in hexes)
