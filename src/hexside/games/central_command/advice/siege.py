"""The attacks that the enemy could make on one hex."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from hexside.games.central_command.advice.approaches import Approaches, Mover, Range
from hexside.games.central_command.advice.odds import Forecast, Forecaster
from hexside.games.central_command.terrain import FLAT, STREAMS
from hexside.games.central_command.units import Unit
from hexside.hexes.labels import Hex

LARGEST_REPLY = 10
"""In units."""
TRIFLE = 0.5
"""A risk too small to weigh again with half of the enemy's force."""
FAIR_CHANCE = 0.3
"""Of an overrun that would open the way to a prize."""


@dataclass(eq=False, slots=True)
class Post:
    """A stack of ours, as it would stand. Each is made only once."""

    hex: Hex
    units: Sequence[Unit]
    bit: int
    refuge: int
    """The same bit if a retreat can pass through it, whatever zones reach it."""
    kind: Hashable
    """The same for stacks that defend alike."""


class Risk(NamedTuple):
    whole: float = 0
    """What the enemy would gain with all that it can bring."""
    half: float = 0
    attackers: int = 0


class Assault(NamedTuple):
    places: tuple[tuple[Mover, Hex], ...]
    hexes: int
    attackers: int
    kind: Hashable


Access = Mapping[Range, int]


class Siege:
    def __init__(
        self, approaches: Approaches, forecaster: Forecaster, target: Hex, stake: float
    ) -> None:
        self._approaches, self._forecaster = approaches, forecaster
        self._target, self._stake = target, stake
        survey, bits = forecaster.survey, approaches.bits
        self._play, self.ring = survey.play, survey.near(target)
        self._around = {h: bits(survey.near(h)) for h in (target, *self.ring)}
        self._places = [
            (h, bits([h]), self._around[h] | bits([h]), self._play.board.hexside(h, target))
            for h in self.ring
        ]
        self._exits = [
            (bits([h]), bits(closing)) for h, closing in forecaster.exits(target).items()
        ]
        self._area = self._around[target]
        for where in self.ring if stake else ():
            self._area |= self._around[where]
        near = [
            m for m in approaches.movers if m.sample.attackers and m.range.unopposed & self._area
        ]
        units = [list(ways) for _, ways in groupby(near, key=lambda mover: mover.unit.id)]
        units.sort(key=lambda ways: -max(sum(u.attack for u in m.sample.attackers) for m in ways))
        # Guns are placed last, to find company.
        self._units = sorted(units[:LARGEST_REPLY], key=lambda ways: ways[0].unit.is_artillery)
        movers = [mover for ways in self._units for mover in ways]
        self._armour = [(m, m.overruns) for m in movers if stake and m.overruns]
        ranges = [*(mover.range for mover in movers), *(spare for _, spare in self._armour)]
        self._ranges = list(dict.fromkeys(ranges))
        self._risks: dict[Hashable, Risk] = {}
        self._assaults: dict[Hashable, list[Assault]] = {}
        self._gains: dict[Hashable, float] = {}

    def risk(self, post: Post, ring: tuple[Post, ...], ours: int, absent: int) -> Risk:
        """With these stacks next to it, units in all of `ours`, and some of the enemy's gone."""
        reach, area = self._approaches.reach, self._area
        access = tuple([reach(each, ours) & area for each in self._ranges])
        key = post, ring if self._stake else sum([p.refuge for p in ring]), access, absent
        if key not in self._risks:
            self._risks[key] = self._risk(
                post, ring, dict(zip(self._ranges, access, strict=True)), absent
            )
        return self._risks[key]

    def _risk(self, post: Post, ring: Sequence[Post], access: Access, absent: int) -> Risk:
        refuges = sum(each.refuge for each in ring)
        whole, attackers = self._best(post, refuges, access, absent)
        half = self._best(post, refuges, access, absent, 2)[0] if whole > TRIFLE else whole
        for victim, mover, first in self._overruns(post, ring, access, absent):
            failed, others = self._best(post, refuges, access, absent | mover.party)
            if victim is post:
                won, balance = self._stake, first.balance
            else:
                beside = self._around[victim.hex]
                opened = {
                    r: hexes | victim.bit * bool(hexes & beside) for r, hexes in access.items()
                }
                won, more = self._best(post, refuges & ~victim.bit, opened, absent | mover.party)
                balance, others = 0, others | more
            if (gain := balance + first.carried * won + (1 - first.carried) * failed) > whole:
                whole, attackers = gain, others | mover.party
        return Risk(whole, half, attackers)

    def _overruns(
        self, post: Post, ring: Sequence[Post], access: Access, absent: int
    ) -> Iterator[tuple[Post, Mover, Forecast]]:
        """The likeliest on the prize itself, and the likeliest on a stack that screens it."""
        for victims in ([post], ring):
            blows = [
                (
                    each,
                    mover,
                    self._forecaster.overrun(each.hex, mover.sample.attackers, each.units),
                )
                for each in victims
                if self._play.terrain.ground[each.hex] in FLAT
                for mover, spare in self._armour
                if access[spare] & self._around[each.hex] and not mover.party & absent
            ]
            best = max(blows, key=lambda blow: blow[2].carried, default=None)
            if best and best[2].carried >= FAIR_CHANCE:
                yield best

    def _best(
        self, post: Post, refuges: int, access: Access, absent: int, parts: int = 1
    ) -> tuple[float, int]:
        """The gain from an assault by one of so many parts of the force, and who makes it."""
        ring = self._around[self._target]
        key = tuple([hexes & ring for hexes in access.values()]), absent, parts
        if key not in self._assaults:
            self._assaults[key] = self._gather(access, absent, parts)
        gains = [(self._gain(a, post, refuges), a.attackers) for a in self._assaults[key]]
        return max([(0.0, 0), *gains])

    def _gain(self, assault: Assault, post: Post, refuges: int) -> float:
        trapped = all(assault.hexes & closing and not refuges & way for way, closing in self._exits)
        key = assault.kind, post.kind, trapped
        if key not in self._gains:
            orders = [self._approaches.muster.order(m.unit, h, m.way) for m, h in assault.places]
            attackers = [unit for order in orders for unit in order.attackers]
            by_air = [order.unit for order in orders if order.by_air]
            found = self._forecaster.imagined(self._target, attackers, by_air, post.units, trapped)
            self._gains[key] = found.balance + found.carried * self._stake if found else 0
        return self._gains[key]

    def _gather(self, access: Access, absent: int, parts: int) -> list[Assault]:
        """All that can come, and the same less the soft units that would cost armour its shift."""
        ring = self._around[self._target]
        able = [
            ways
            for ways in self._units
            if any(access[m.range] & ring and not m.party & absent for m in ways)
        ][::parts]
        ground = [unit for ways in able for unit in ways[0].sample.attackers if unit.is_ground]
        too_many = sum(-1 if unit.is_hard else 1 for unit in ground)
        forces = [able]
        if 0 < too_many <= 2 and too_many < len(ground):
            soft = [ways for ways in able if ways[0].unit.is_ground and not ways[0].unit.is_hard]
            soft.sort(key=lambda ways: (ways[0].unit.is_artillery, ways[0].unit.attack))
            forces.append([ways for ways in able if ways not in soft[:too_many]])
        return [self._place(force, access, absent) for force in forces if force]

    def _place(self, force: Sequence[Sequence[Mover]], access: Access, absent: int) -> Assault:
        """Strength first. Then guns want company, and the others to close the ways out."""
        limit, stacks = self._play.numbers.stacking, dict.fromkeys(self.ring, 0)
        exits, hexes, taken = sum(way for way, _ in self._exits), 0, absent
        places, kinds = [], []
        for ways in force:
            best, most = None, (0.0, 0)
            for mover in ways:
                order, reach, unit = mover.sample, access[mover.range], mover.unit
                if mover.party & taken:
                    continue
                strength = sum([each.attack for each in order.attackers]) + order.by_air
                gun, wades = unit.is_artillery, unit.is_ground and not unit.is_artillery
                for place in self._places:
                    where, bit, zone, side = place
                    if reach & bit and stacks[where] + order.bulk <= limit:
                        spread = (exits & zone).bit_count() + (not stacks[where])
                        appeal = (
                            strength / (2 if wades and side & STREAMS else 1),
                            stacks[where] if gun else spread,
                        )
                        if appeal > most:
                            best, most = (mover, place), appeal
            if best:
                mover, (where, bit, zone, side) = best
                places.append((mover, where))
                kinds.append(
                    (
                        mover.kind,
                        bool(side & STREAMS),
                        mover.unit.is_artillery and not stacks[where],
                    )
                )
                stacks[where] += mover.sample.bulk
                exits, hexes, taken = exits & ~zone, hexes | bit, taken | mover.party
        return Assault(
            tuple(places), hexes, taken & ~absent, (*sorted(kinds), hexes.bit_count() > 1)
        )
