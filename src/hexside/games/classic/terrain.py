"""What the terrain chart makes of each step from one hex to the next."""

from collections.abc import Collection, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from hexside.games.classic.settings import Wording
from hexside.hexes.board import Board
from hexside.hexes.labels import Hex
from hexside.hexes.sight import Sight
from hexside.mechanics.movement import POINT

OWN_COSTS = "movement_"
ONE = Fraction(1)


class Price(NamedTuple):
    cost: int | None
    """None if closed."""
    added: bool = False
    whole: bool = False
    """It takes a unit's whole move."""


class Kind(NamedTuple):
    """A row of the chart."""

    key: str
    name: str
    prices: Mapping[str, Price] = {}
    """By mobility, and under "" for all others."""
    stop: bool = False
    defense: Fraction = ONE
    bonus: int = 0
    attack: Fraction = ONE
    shift: int = 0
    die: int = 0
    zones: bool | None = None
    blocks_sight: bool = False
    wording: Wording = Wording()
    road: bool = False
    on_hexside: bool = False

    def price(self, mobility: str) -> Price | None:
        return self.prices.get(mobility) or self.prices.get("")

    def path(self, mobility: str) -> str:
        own = mobility and mobility in self.prices
        return f"terrain.{self.key}." + (OWN_COSTS + mobility if own else "movement")


class Crossing(NamedTuple):
    """A step from one hex to the next."""

    cost: int | None
    kinds: tuple[Kind, ...]
    """Those that decide it. If it is closed, the one that closes it."""
    stops: bool = False
    whole: bool = False


class Terrain:
    def __init__(self, board: Board, kinds: Mapping[str, Kind]) -> None:
        self.board, self.kinds = board, kinds
        self._crossings: dict[object, Crossing] = {}
        self.mobilities = {mobility for kind in kinds.values() for mobility in kind.prices}

    def at(self, where: Hex) -> list[Kind]:
        return [self.kinds[key] for key in sorted(self.board.terrain[where])]

    def between(self, here: Hex, there: Hex) -> list[Kind]:
        return [self.kinds[key] for key in sorted(self.board.hexside(here, there))]

    def crossing(self, mobility: str, here: Hex, there: Hex) -> Crossing:
        key = mobility, self.board.terrain[there], self.board.hexside(here, there)
        if key not in self._crossings:
            ways = list(self._ways(mobility, self.at(there), self.between(here, there)))
            open_ways = [way for way in ways if way.cost is not None]
            best = min(open_ways, key=lambda way: (way.stops, way.cost), default=ways[-1])
            self._crossings[key] = best
        return self._crossings[key]

    def cost_of_entry(self, mobility: str, where: Hex) -> int | None:
        """From off the map. A road that reaches the hex is taken to lead on."""
        around = (self.between(where, near) for near in self.board.neighbours[where])
        roads = [kind for side in around for kind in side if kind.road]
        costs = (way.cost for way in self._ways(mobility, self.at(where), roads))
        return min((cost for cost in costs if cost is not None), default=None)

    def cost_along(
        self, mobility: str, here: Hex, there: Hex, roads: Collection[str]
    ) -> int | None:
        """In a phase of movement by these only. One with no cost in the chart costs 1 a hex."""
        costs = []
        for road in (kind for kind in self.between(here, there) if kind.key in roads):
            price = road.price(mobility) or Price(POINT)
            ford = price.added and price.cost is not None
            costs.append(_total(mobility, [*self.at(there), road]).cost if ford else price.cost)
        return min((cost for cost in costs if cost is not None), default=None)

    def _ways(self, mobility: str, ground: list[Kind], side: list[Kind]) -> Iterator[Crossing]:
        """By each road, by each ford, and across country."""
        for road in side:
            if road.road and (price := road.price(mobility)) and price.cost is not None:
                yield _total(mobility, [*ground, road] if price.added else [road])
        yield _total(mobility, [*ground, *(kind for kind in side if not kind.road)])

    def barrier(self, here: Hex, there: Hex) -> Kind | None:
        """What forbids an attack from one hex on the next."""
        side = self.between(here, there)
        for kind in (*side, *self.at(there)):
            if not kind.attack:
                return kind
        if any(kind.road and kind.prices for kind in side):
            return None
        return next((kind for kind in side if _is_closed(kind)), None)

    @cached_property
    def fronts(self) -> dict[Hex, tuple[Hex, ...]]:
        """The hexes that can be attacked from each."""
        barring = any(not kind.attack or _is_closed(kind) for kind in self.kinds.values())
        return {
            here: tuple(there for there in near if not (barring and self.barrier(here, there)))
            for here, near in self.board.neighbours.items()
        }

    @cached_property
    def zone_reaches(self) -> list[tuple[int, ...]]:
        index = self.board.index
        return [
            tuple(index[there] for there in near if not self.shelter(here, there))
            for here, near in self.board.neighbours.items()
        ]

    def shelter(self, here: Hex, there: Hex) -> Kind | None:
        """What keeps a zone of control out of the next hex."""
        side = self.between(here, there)
        bridged = any(kind.road and kind.prices for kind in side)
        for kind in (*side, *self.at(there)):
            if kind.zones is False or (kind.zones is None and _is_closed(kind) and not bridged):
                return kind
        return None

    @cached_property
    def _sight(self) -> Sight | None:
        if not any(kind.blocks_sight for kind in self.kinds.values()):
            return None
        heights = {h: int(any(kind.blocks_sight for kind in self.at(h))) for h in self.board.hexes}
        return Sight(self.board, {}, heights, 99)

    def sees(self, here: Hex, there: Hex) -> bool:
        return self._sight is None or self._sight.sees(here, there)


def _is_closed(kind: Kind) -> bool:
    """To every unit."""
    prices = kind.prices
    return not kind.road and "" in prices and all(price.cost is None for price in prices.values())


def _total(mobility: str, kinds: list[Kind]) -> Crossing:
    """The dearest terrain of the hex, and whatever is added to it."""
    base, extra, whole = [], 0, False
    for kind in kinds:
        if price := kind.price(mobility):
            if price.cost is None:
                return Crossing(None, (kind,))
            whole |= price.whole
            if price.added or (kind.on_hexside and not kind.road):
                extra += price.cost
            else:
                base.append(price.cost)
    stops = whole or any(kind.stop for kind in kinds)
    return Crossing(max(base, default=POINT) + extra, tuple(kinds), stops, whole)
