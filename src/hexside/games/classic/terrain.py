"""What the terrain chart makes of each step from one hex to the next."""

from collections.abc import Collection, Mapping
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
        self._barred: dict[object, tuple[Kind | None, Kind | None]] = {}
        self.mobilities = {mobility for kind in kinds.values() for mobility in kind.prices}

    def at(self, where: Hex) -> list[Kind]:
        return [self.kinds[key] for key in sorted(self.board.terrain[where])]

    def between(self, here: Hex, there: Hex) -> list[Kind]:
        return [self.kinds[key] for key in sorted(self.board.hexside(here, there))]

    def crossing(self, mobility: str, here: Hex, there: Hex) -> Crossing:
        key = mobility, self.board.terrain[there], self.board.hexside(here, there)
        if key not in self._crossings:
            self._crossings[key] = self._best_way(mobility, there, self.between(here, there))
        return self._crossings[key]

    def entry(self, mobility: str, where: Hex) -> Crossing:
        """From off the map. A road that reaches the hex is taken to lead on."""
        around = (self.between(where, near) for near in self.board.neighbours[where])
        return self._best_way(mobility, where, [k for side in around for k in side if k.road])

    def cost_along(
        self, mobility: str, here: Hex, there: Hex, roads: Collection[str]
    ) -> int | None:
        """In a phase of movement by these only. One with no cost in the chart costs 1 a hex."""
        costs = []
        for road in (kind for kind in self.between(here, there) if kind.key in roads):
            price = road.price(mobility) or Price(POINT)
            ford = price.added and price.cost is not None
            ground = self._ground(mobility, there)
            costs.append(_total(mobility, [*ground, road]).cost if ford else price.cost)
        return min((cost for cost in costs if cost is not None), default=None)

    def _best_way(self, mobility: str, there: Hex, side: list[Kind]) -> Crossing:
        """By a road, by a ford, or across country."""
        ground = self._ground(mobility, there)
        ways = [
            _total(mobility, [*ground, road] if price.added else [road])
            for road in side
            if road.road and (price := road.price(mobility))
        ]
        ways.append(_total(mobility, [*ground, *(kind for kind in side if not kind.road)]))
        open_ways = (way for way in ways if way.cost is not None)
        return min(open_ways, key=lambda way: (way.stops, way.cost), default=ways[-1])

    def _ground(self, mobility: str, where: Hex) -> list[Kind]:
        """The terrain of a hex. What has no cost of its own stands on open ground."""
        kinds, plain = self.at(where), next(iter(self.kinds.values()))
        priced = any((price := kind.price(mobility)) and not price.added for kind in kinds)
        return kinds if priced or plain in kinds else [plain, *kinds]

    def barrier(self, here: Hex, there: Hex) -> Kind | None:
        """What forbids an attack from one hex on the next."""
        return self._bars(here, there)[0]

    def shelter(self, here: Hex, there: Hex) -> Kind | None:
        """What keeps a zone of control out of the next hex."""
        return self._bars(here, there)[1]

    def _bars(self, here: Hex, there: Hex) -> tuple[Kind | None, Kind | None]:
        key = self.board.terrain[there], self.board.hexside(here, there)
        if key not in self._barred:
            side = self.between(here, there)
            kinds = [*side, *self.at(there)]
            bridged = any(kind.road and kind.prices for kind in side)
            closed = [] if bridged else [kind for kind in kinds if _is_closed(kind)]
            barriers = [k for k in kinds if not k.attack] + [k for k in closed if k.on_hexside]
            shelters = (k for k in kinds if k.zones is False or (k.zones is None and k in closed))
            self._barred[key] = next(iter(barriers), None), next(shelters, None)
        return self._barred[key]

    @cached_property
    def fronts(self) -> dict[Hex, tuple[Hex, ...]]:
        """The hexes that can be attacked from each."""
        return {
            here: tuple(there for there in near if not self.barrier(here, there))
            for here, near in self.board.neighbours.items()
        }

    @cached_property
    def zone_reaches(self) -> list[tuple[int, ...]]:
        index = self.board.index
        return [
            tuple(index[there] for there in near if not self.shelter(here, there))
            for here, near in self.board.neighbours.items()
        ]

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
