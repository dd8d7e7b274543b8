"""What it is worth for units to stand in certain hexes when the enemy's turn comes."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from itertools import accumulate
from operator import or_
from typing import NamedTuple

from hexside.games.classic.advice.atlas import Moves
from hexside.games.classic.advice.situation import Situation
from hexside.games.classic.advice.stakes import power
from hexside.games.classic.advice.threats import Screen, Threats
from hexside.games.classic.stacking import objections_to_stacking
from hexside.games.classic.supply import Lines
from hexside.games.classic.units import Unit
from hexside.hexes.labels import Hex

FADING = 0.6
"""What is left of a unit's weight at a hex, for each move that it is away."""
CAUTION = {True: 0.7, False: 0.45}
"""How much of a threat is believed by a side that is winning, and by one that is not."""
EAGERNESS = {True: 0.08, False: 0.2}
"""The share of its worth that a unit gives to be one move nearer the front."""
WHIM = 0.03
"""The most that chance adds to a hex, so that games do not all open alike."""
UNSUPPLIED = 0.3
CROWDED = 1e6
_MOST_AIMS = 8


class Aim(NamedTuple):
    """A hex to have more strength near than the enemy has."""

    hex: Hex
    worth: float
    scores: bool = True


class Standing:
    def __init__(
        self, situation: Situation, units: Sequence[Unit], random: Callable[[], float] = float
    ) -> None:
        """The other units of the side stay where they are."""
        self._random = random
        self._situation, play, stakes = situation, situation.play, situation.stakes
        self._threats, self._lines = Threats(situation, units), Lines(play, situation.side)
        self._winning = stakes.is_winning(situation.side)
        keys = {unit.id for unit in units}
        others = [unit for unit in situation.friends if unit.id not in keys]
        self._others: dict[Hex, tuple[str, ...]] = defaultdict(tuple)
        for unit in others:
            self._others[unit.hex] += (unit.id,)
        self._others = dict(self._others)
        self._screen = self._screen_of(others)
        self._without = {
            unit.id: self._screen | self._screen_of([u for u in units if u is not unit])
            for unit in units
        }
        self._aims = sorted(
            self._all_aims(),
            key=lambda aim: (
                -aim.worth / (2 + min(play.board.distance(u.hex, aim.hex) for u in units))
            ),
        )[:_MOST_AIMS]
        self._marches: dict[str, list[Moves]] = {}
        self._posts: dict[tuple[str, Hex], tuple[float, list[float]]] = {}
        self._room: dict[object, bool] = {}
        self._ours, self._theirs = self._weights(others), self._weights(situation.foes)
        self._routes = [self._threats.routes_to(aim.hex) for aim in self._aims]
        self._front = self._find_front()
        self._inertia = 0.3 * stakes.mean_power
        present = self._weights(units)
        self._slopes = [
            aim.worth * (theirs + self._inertia) / (ours + now + theirs + self._inertia) ** 2
            for aim, ours, now, theirs in zip(
                self._aims, self._ours, present, self._theirs, strict=True
            )
        ]

    def worth(self, hexes: Mapping[str, Hex]) -> float:
        threats, total = self._threats, 0.0
        stacks: dict[Hex, tuple[str, ...]] = {}
        weights = [self._ours]
        for key, where in hexes.items():
            own, weight = self._post(key, where)
            total += own
            if where:
                weights.append(weight)
                stacks[where] = (*(stacks.get(where) or self._others.get(where, ())), key)
        held = stacks.keys() | self._others.keys()
        screens = [
            reduce(or_, [threats.screen(key, where) for key in keys])
            for where, keys in stacks.items()
        ]
        before = list(accumulate(screens, or_, initial=self._screen))
        after = list(accumulate(reversed(screens), or_, initial=0))[::-1]
        losses = []
        for at, (where, keys) in enumerate(stacks.items()):
            total -= CROWDED * (len(keys) > 1 and not self.has_room(where, keys))
            losses.append(threats.loss(where, keys, held, before[at] | after[at + 1]))
        # The enemy cannot bring its whole strength against every hex at once.
        losses.sort(reverse=True)
        total -= CAUTION[self._winning] * sum(x / (1 + n / 2) for n, x in enumerate(losses))
        for at, ours in enumerate(map(sum, zip(*weights, strict=True))):
            total += self._aim(at, ours, self._aims[at].hex in held, before[-1])
        return total

    def promise(self, key: str, where: Hex) -> float:
        """A first guess at a hex for one unit, which leaves out the enemy's reply."""
        own, weights = self._post(key, where)
        own += sum(slope * weight for slope, weight in zip(self._slopes, weights, strict=False))
        return own + self._situation.prize(where)

    def danger(self, key: str, where: Hex) -> float:
        """To a unit that goes there while the others stay."""
        return CAUTION[self._winning] * self._threats.loss(where, (key,), (), self._without[key])

    def has_room(self, where: Hex, keys: tuple[str, ...]) -> bool:
        """For these units, and any that stay there."""
        if (where, keys) not in self._room:
            play, bare = self._situation.play, self._situation.bare
            units = [play.units[k] for k in dict.fromkeys(keys + self._others.get(where, ()))]
            as_they_are = all(unit.hex == where for unit in units)
            fits = as_they_are or not any(objections_to_stacking(bare, units, where))
            self._room[where, keys] = fits
        return self._room[where, keys]

    def _screen_of(self, units: Sequence[Unit]) -> Screen:
        return reduce(or_, (self._threats.screen(unit.id, unit.hex) for unit in units), 0)

    def _aim(self, at: int, ours: float, occupied: bool, screen: Screen) -> float:
        aim, situation = self._aims[at], self._situation
        holder = situation.play.tracks.control.get(aim.hex)
        mine = aim.scores and (occupied or holder == situation.side)
        later = (ours + self._inertia * mine) / (ours + self._theirs[at] + self._inertia)
        if not aim.scores:
            return aim.worth * later
        now = 1.0 if mine else 0.0 if holder else 0.5
        if not occupied and (routes := self._routes[at]):
            now *= 0.8 if all(route & screen for route in routes) else 0.15
        return aim.worth * (situation.urgency * now + (1 - situation.urgency) * later)

    def _post(self, key: str, where: Hex) -> tuple[float, list[float]]:
        """What a hex is worth to a unit on its own account, and its weight at each aim."""
        if (key, where) not in self._posts:
            unit, stakes = self._situation.play.units[key], self._situation.stakes
            if where:
                self._posts[key, where] = self._own(unit, where), self._weight(unit, where)
            else:
                self._posts[key, where] = stakes.exit(unit) - stakes.presence(unit) / 8, []
        return self._posts[key, where]

    def _own(self, unit: Unit, where: Hex) -> float:
        situation = self._situation
        play, stakes = situation.play, situation.stakes
        worth, left = stakes.unit(unit), stakes.moves_left[unit.side]
        # Of two hexes that are as good, it keeps the one that it has.
        total = WHIM * worth * (1 if where == unit.hex else self._random())
        total -= UNSUPPLIED * worth * (not self._lines.reach(where))
        if (prize := stakes.exit(unit)) > 0:
            moves = situation.atlas.moves(unit, play.charts.exits[unit.side])[where]
            total -= EAGERNESS[False] * worth * min(moves, left)
            if moves < left:
                chance: float = 0.93**moves
                return total + prize * 0.75 * (1 - moves / (left + 1)) * chance
        if self._front and left and unit.movement:
            moves = situation.atlas.moves(unit, self._front)[where]
            near_enough = max(2, unit.range) / unit.movement
            total -= EAGERNESS[self._winning] * worth * min(20, max(0, moves - near_enough))
        return total

    def _weight(self, unit: Unit, where: Hex) -> list[float]:
        if unit.id not in self._marches:
            atlas = self._situation.atlas
            self._marches[unit.id] = [atlas.moves(unit, (aim.hex,)) for aim in self._aims]
        left, strength = self._situation.stakes.moves_left[unit.side], power(unit)
        return [
            strength * FADING ** (moves := march[where]) * (1 if moves <= left + 0.3 else 0.1)
            for march in self._marches[unit.id]
        ]

    def _weights(self, units: Sequence[Unit]) -> list[float]:
        each = [[0.0] * len(self._aims), *(self._weight(unit, unit.hex) for unit in units)]
        return [*map(sum, zip(*each, strict=True))]

    def _find_front(self) -> tuple[Hex, ...]:
        """Where the fighting will be: at the objectives, or else wherever the enemy is."""
        situation = self._situation
        control = situation.play.tracks.control
        aims = [aim.hex for aim in self._aims]
        wanted = [where for where in aims if control.get(where) != situation.side]
        if self._winning:
            contested = zip(aims, self._routes, strict=True)
            wanted += [where for where, routes in contested if routes]
        return tuple(sorted(set(wanted or aims or situation.foe_hexes)))

    def _all_aims(self) -> list[Aim]:
        """The objectives, and the hexes that enemies who make for an exit must come by."""
        situation = self._situation
        play, ahead = situation.play, defaultdict[Hex, float](float)
        for foe in situation.foes:
            if (prize := situation.stakes.exit(foe)) > 0:
                moves = situation.atlas.moves(foe, play.charts.exits[foe.side])
                where = foe.hex
                for _ in range(foe.movement + 1):
                    where = min((where, *play.board.neighbours[where]), key=moves.__getitem__)
                near = (h for h in ahead if play.board.distance(h, where) < 3)
                ahead[next(near, where)] += prize
        return [
            *(Aim(where, worth) for where, worth in situation.stakes.hexes.items()),
            *(Aim(where, worth, scores=False) for where, worth in ahead.items()),
        ]
