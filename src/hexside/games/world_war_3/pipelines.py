"""Where a well's oil can get to: overland, and along chains of merchant or supply points."""

from collections import Counter, deque
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from hexside.games.world_war_3.clauses import Clause
from hexside.games.world_war_3.numbers import Pipeline
from hexside.games.world_war_3.position import HOLDERS, Play
from hexside.games.world_war_3.terrain import CLOSED
from hexside.games.world_war_3.units import NEUTRAL, Type
from hexside.games.world_war_3.waterways import sea_range
from hexside.hexes.labels import Hex
from hexside.hexes.search import UNREACHED
from hexside.mechanics.movement import Reach

_MAX_CHAINS_TRIED = 2000


class Link(NamedTuple):
    """A place in a pipeline: a hex of ground, or the merchant or supply points in a hex."""

    hex: Hex
    carrier: str = ""


Chain = tuple[Link, ...]


class Way(NamedTuple):
    """How oil comes to a place. It goes overland where it can, and else by the fewest points."""

    points: int
    length: int
    chain: Chain
    """From where it is first loaded to where it is last unloaded; empty if it goes overland."""


@cache
def _closed_but_to(*holders: str) -> bytes:
    return bytes(0 if holder in holders else CLOSED for holder in HOLDERS).ljust(256)


class Network:
    """One side's ground and carriers."""

    def __init__(self, play: Play, side: str) -> None:
        self._play, self._side = play, side
        self._grounds = {"": bytearray(play.holders().translate(_closed_but_to(side)))}
        """Where oil flows freely: the side's own hexes, and by country those with a seller's."""
        self._lands: dict[tuple[str, Hex], Reach] = {}
        self.points: Counter[Link] = Counter()
        for kind, units in ((Type.MERCHANT, play.ships(side)), (Type.SUPPLY, play.troops(side))):
            for unit in units:
                if unit.type is kind:
                    self.points[Link(unit.hex, kind)] += unit.points
        self._spans: dict[Link, Reach] = {}
        self._quays: dict[Link, list[Hex]] = {}
        """Where each carrier can load or unload."""
        self._survey()
        self._bridges = [link for link in self._spans if self._may_bridge(link)]

    def _survey(self) -> None:
        """The reach of each carrier, but for merchants too far from anything to be of use."""
        play, side, span = self._play, self._side, self._play.numbers.oil.link
        hostile = bytearray(play.holders().translate(_closed_but_to(side, NEUTRAL, "")))
        ports = {*play.ports(side), *play.ports(NEUTRAL)}
        afloat = {link.hex for link in self.points if link.carrier == Type.MERCHANT}
        for link in sorted(self.points):
            if link.carrier == Type.MERCHANT:
                near = play.charts.oil_links[link.hex]
                if near.isdisjoint(ports) and len(near & afloat) < 2:
                    continue
                reach = self._spans[link] = sea_range(play, side, link.hex, span)
                self._quays[link] = [where for where in reach.hexes() if where in ports]
            else:
                reach = self._spans[link] = play.world.overland.reach(hostile, [link.hex], span)
                self._quays[link] = reach.hexes()

    def _may_bridge(self, carrier: Link) -> bool:
        """Whether it could take oil anywhere that it would not flow by itself."""
        quays = self._quays[carrier]
        if carrier.carrier != Type.MERCHANT:
            return self._play.held(self._side, quays) != quays
        return len(quays) > 1 or len(self._fellows(carrier)) > 1

    def seller(self, well: Hex) -> str | None:
        """The neutral that sells a well's oil; "" if it is the side's own, and None if denied."""
        play = self._play
        if play.holder(well) == self._side:
            return ""
        if play.holder(well) != NEUTRAL or not play.applies(Clause.NEUTRAL_OIL):
            return None
        country = play.world.country[well]
        if country not in self._grounds:
            ground = self._grounds[country] = self._grounds[""].copy()
            for where in play.held(NEUTRAL, play.world.home(country)):
                ground[play.board.index[where]] = 0
        return country

    def ways(self, well: Hex, industry: list[Hex]) -> dict[Hex, Way]:
        """The best way to each of these hexes that the well's oil can reach."""
        seller = self.seller(well)
        if seller is None:
            return {}
        found: dict[Hex, Way] = {}
        dry, idle, wet = industry, self._bridges, list[Reach]()
        landed, laden = {well: Way(0, 0, ())}, dict[Link, Way]()
        # Each round spreads the oil overland from where it has landed, and then adds one point.
        while landed or laden:
            lands = [(self._land(seller, quay), way) for quay, way in landed.items()]
            for land, (points, length, chain) in lands:
                for where in dry:
                    if (overland := land.cost(where)) != UNREACHED:
                        way = Way(points, length + overland, chain)
                        found[where] = min(way, found[where]) if where in found else way
            dry = [where for where in dry if where not in found]
            if not dry or not idle:
                break
            wet += [land for land, _ in lands]
            near = [link for link in idle if laden or self._quays[link]]
            laden = {link: best for link in near if (best := self._load(link, lands, laden))}
            idle = [link for link in idle if link not in laden]
            landed = self._unload(laden, seller, wet)
        return found

    def _load(
        self, carrier: Link, lands: list[tuple[Reach, Way]], laden: dict[Link, Way]
    ) -> Way | None:
        """The shortest way aboard a carrier, from the land or from a like carrier."""
        ways = []
        for land, (points, length, chain) in lands:
            for quay in self._quays[carrier]:
                if quay in land:
                    haul = land.cost(quay) + self._spans[carrier].cost(quay)
                    road = land.route(quay)[1:] if chain else [quay]
                    ways.append(Way(points + 1, length + haul, (*chain, *map(Link, road), carrier)))
        for other, (points, length, chain) in laden.items():
            if other.carrier == carrier.carrier and carrier.hex in (span := self._spans[other]):
                ways.append(Way(points + 1, length + span.cost(carrier.hex), (*chain, carrier)))
        return min(ways) if ways else None

    def _unload(self, laden: dict[Link, Way], seller: str, wet: list[Reach]) -> dict[Hex, Way]:
        """Where these carriers can bring the oil that it has not been already."""
        closed, index = self._grounds[seller], self._play.board.index
        landed: dict[Hex, Way] = {}
        for carrier, (points, length, chain) in laden.items():
            for quay in self._quays[carrier]:
                if not closed[index[quay]] and all(quay not in land for land in wet):
                    haul = self._spans[carrier].cost(quay)
                    way = Way(points, length + haul, (*chain, Link(quay)))
                    landed[quay] = min(way, landed.get(quay, way))
        return landed

    def _land(self, seller: str, start: Hex) -> Reach:
        """Where oil flows to by itself."""
        if (seller, start) not in self._lands:
            overland = self._play.world.overland
            self._lands[seller, start] = overland.reach(self._grounds[seller], [start])
        return self._lands[seller, start]

    def chains(self, pipeline: Pipeline, industry: Hex, free: Counter[Link]) -> Iterator[Chain]:
        """The ways to lay a scenario's own pipeline with the free points, shortest first."""
        served = (carrier for carrier, quays in self._quays.items() if pipeline.via in quays)
        first = [c for c in served if c.carrier in pipeline.carriers and free[c]]
        seller = self.seller(pipeline.well)
        if not first or seller is None or pipeline.via not in self._land(seller, pipeline.well):
            return
        ends, start = self._land("", industry), Link(pipeline.via)
        queue: deque[Chain] = deque((carrier,) for carrier in first)
        for _ in range(_MAX_CHAINS_TRIED):
            if not queue:
                return
            chain = queue.popleft()
            end = next((quay for quay in self._quays[chain[-1]] if quay in ends), None)
            if end and len(chain) >= pipeline.points:
                yield (start, *chain, Link(end))
                continue
            for link in self._fellows(chain[-1]):
                # A hex is used twice only to make up the number.
                wanted = link not in chain or len(chain) < pipeline.points
                if wanted and chain.count(link) < free[link]:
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

    def _fellows(self, carrier: Link) -> list[Link]:
        """Like carriers in reach, the nearest first."""
        span, kind = self._spans[carrier], carrier.carrier
        like = [link for link in self._spans if link.carrier == kind and link.hex in span]
        return sorted(like, key=lambda link: span.cost(link.hex))
