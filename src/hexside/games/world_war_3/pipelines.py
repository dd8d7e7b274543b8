"""Where a well's oil can get to: overland, and along chains of merchant or supply points."""

from collections import Counter, deque
from collections.abc import Collection, Iterator
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from hexside.games.world_war_3.clauses import Clause
from hexside.games.world_war_3.numbers import Pipeline
from hexside.games.world_war_3.position import Play
from hexside.games.world_war_3.units import NEUTRAL, Type
from hexside.games.world_war_3.waterways import sea_range
from hexside.games.world_war_3.world import CLOSED
from hexside.hexes.labels import Hex
from hexside.mechanics.movement import Reach

_LINK_COST = 100
"""So that oil goes overland where it can, and otherwise by the fewest points."""
_MAX_CHAINS_TRIED = 2000


class Link(NamedTuple):
    """A place in a pipeline: a hex of ground, or the merchant or supply points in a hex."""

    hex: Hex
    carrier: str = ""


Chain = tuple[Link, ...]


class Network:
    """One side's ground and carriers."""

    def __init__(self, play: Play, side: str) -> None:
        self._play, self._side = play, side
        holders = {where: play.holder(where) for where in play.world.country}
        self._held = {where for where, holder in holders.items() if holder == side}
        self._neutral = {where for where, holder in holders.items() if holder == NEUTRAL}
        hostile = bytearray(len(play.board))
        for where in holders.keys() - self._held - self._neutral:
            hostile[play.board.index[where]] = CLOSED if holders[where] else 0
        self.points: Counter[Link] = Counter()
        for unit in play.on_map(side):
            if unit.type in (Type.MERCHANT, Type.SUPPLY):
                self.points[Link(unit.hex, unit.type)] += unit.points
        span = play.numbers.oil.link
        self._spans: dict[Link, Reach] = {
            link: sea_range(play, side, link.hex, span)
            if link.carrier == Type.MERCHANT
            else play.world.overland.reach(hostile, [link.hex], span)
            for link in sorted(self.points)
        }
        self._onward = {link: self._neighbours(link) for link in self._spans}
        self._served: dict[Hex, list[Link]] = {}
        for carrier, links in self._onward.items():
            for link in links:
                if not link.carrier:
                    self._served.setdefault(link.hex, []).append(carrier)

    def ground_of(self, well: Hex) -> Collection[Hex]:
        """Where the well's oil flows freely; nowhere if the side cannot draw on it."""
        play = self._play
        if well in self._held:
            return self._held
        if well in self._neutral and play.applies(Clause.NEUTRAL_OIL):
            return self._held | (play.world.home(play.world.country[well]) & self._neutral)
        return ()

    def flow(self, well: Hex) -> dict[Link, tuple[int, Link]]:
        """Each place that the oil reaches, with the cost of the way and the link before."""
        ground, steps = self.ground_of(well), self._play.world.steps
        found: dict[Link, tuple[int, Link]] = {}
        queue = [(0, Link(well), Link(well))] if ground else []
        while queue:
            cost, here, before = heappop(queue)
            if here in found:
                continue
            found[here] = cost, before
            if here.carrier:
                onward = [(self._spans[here].cost(link.hex), link) for link in self._onward[here]]
            else:
                onward = [(1, Link(near)) for near in steps[here.hex]]
                onward += [
                    (self._spans[c].cost(here.hex), c) for c in self._served.get(here.hex, ())
                ]
            for length, link in onward:
                if link not in found and (link.carrier or link.hex in ground):
                    heappush(queue, (cost + length + _LINK_COST * bool(link.carrier), link, here))
        return found

    def chains(self, pipeline: Pipeline, industry: Hex, free: Counter[Link]) -> Iterator[Chain]:
        """The ways to lay a scenario's own pipeline with the free points, shortest first."""
        if pipeline.via not in self._overland(pipeline.well, self.ground_of(pipeline.well)):
            return
        ends, start = self._overland(industry, self._held), Link(pipeline.via)
        first = [c for c in self._served.get(pipeline.via, ()) if c.carrier in pipeline.carriers]
        queue: deque[Chain] = deque((carrier,) for carrier in first if free[carrier])
        for _ in range(_MAX_CHAINS_TRIED):
            if not queue:
                return
            chain = queue.popleft()
            onward = self._onward[chain[-1]]
            end = next((link for link in onward if not link.carrier and link.hex in ends), None)
            if end and len(chain) >= pipeline.points:
                yield (start, *chain, end)
                continue
            for link in onward:
                # A hex is used twice only to make up the number.
                wanted = link not in chain or len(chain) < pipeline.points
                if link.carrier and wanted and chain.count(link) < free[link]:
                    queue.append((*chain, link))

    def route(self, chain: Chain) -> list[Hex]:
        """Every hex along a chain."""
        route = [chain[0].hex]
        for here, there in pairwise(chain):
            if here.carrier:
                route += self._spans[here].route(there.hex)[1:]
            elif there.carrier:
                route += self._spans[there].route(here.hex)[-2::-1]
            else:
                route.append(there.hex)
        return route

    def _neighbours(self, carrier: Link) -> list[Link]:
        """Like carriers in reach, and the ground where this one can load or unload."""
        hexes, world = self._spans[carrier].hexes(), self._play.world
        quays = world.ports if carrier.carrier == Type.MERCHANT else world.ground
        fellows = (Link(where, carrier.carrier) for where in hexes)
        return [link for link in fellows if link in self.points] + [
            Link(where) for where in hexes if where in quays
        ]

    def _overland(self, start: Hex, ground: Collection[Hex]) -> set[Hex]:
        found = {start} if start in ground else set()
        queue = list(found)
        for here in queue:
            fresh = [h for h in self._play.world.steps[here] if h in ground and h not in found]
            found.update(fresh)
            queue += fresh
        return found
