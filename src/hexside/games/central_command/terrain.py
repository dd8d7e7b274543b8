"""What it takes to enter a hex: for a march, a flight, a retreat, an advance or a supply line."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from hexside.components.files import keyword
from hexside.components.kit import Kit, Section
from hexside.components.maps import Feature
from hexside.core.rulebook import Options
from hexside.core.ruling import Note, limit, objection
from hexside.games.central_command.clauses import Clause
from hexside.games.central_command.numbers import Numbers
from hexside.hexes.board import Board
from hexside.hexes.labels import Hex
from hexside.mechanics.ground import barriers_in, roads_in
from hexside.mechanics.movement import POINT, Contact, Ground, Passage, Reach
from hexside.mechanics.supply import blocking
from hexside.mechanics.terrain import entry_cost, read_terrain_chart
from hexside.mechanics.zones import ENEMY, ENEMY_ZONE

MOBILITIES = ("foot", "tracked", "wheeled")
_SIGNS = ("airfield", "port", "strip", "tunnel")
FLAT = frozenset({"flat", "flat-hard"})
STREAMS = frozenset({"river", "wadi"})
NARROWS = ("2947", "2948")

ENEMY_AIR = ENEMY_ZONE
"""Helicopters ignore zones, so in their searches this flag marks enemy air units instead."""

_ENEMY_THERE = objection("Enemy units are in the way.", Clause.MOVEMENT)
unblocked = blocking(_ENEMY_THERE, objection("An enemy zone blocks the way.", Clause.ZOC))

Hexside = tuple[Hex, Hex]


def hexside(a: Hex, b: Hex) -> Hexside:
    return (a, b) if a < b else (b, a)


def grounds_in(legend: Mapping[str, Feature]) -> list[str]:
    """A hex that has several is of the last, and the sea is last of all."""
    kinds = [kind for kind, each in legend.items() if not each.on_hexside and kind not in _SIGNS]
    return sorted(kinds, key=lambda kind: kind == "sea")


class Works(NamedTuple):
    """What engineers have done to the map, and where one side's are helping now."""

    destroyed: frozenset[Hexside] = frozenset()
    assisted: frozenset[Hexside] = frozenset()
    tunnel_blocked: bool = False


class Row(Section, frozen=True):
    terrain: str
    foot: str
    tracked: str
    wheeled: str
    row: str = ""
    """Its row of odds."""


class Trail(Passage):
    """A passage that is searched by hex numbers, for those who keep the result themselves."""

    def altered(self, ground: Ground, hexsides: Iterable[Hexside]) -> "Trail":
        trail = Trail(self.board, ground, self.contact)
        trail._like = self, tuple(hexsides)
        return trail

    def spread(self, flags: bytearray, starts: Sequence[int], budget: int) -> Reach:
        return Reach(self.board, self._search(flags, starts, budget, False))


class Terrain:
    def __init__(self, kit: Kit, board: Board, numbers: Numbers, options: Options) -> None:
        self.board = board
        grounds, self._ways = grounds_in(kit.about.legend), roads_in(kit.about.legend)
        self._streams = barriers_in(kit.about.legend) - {"water"}
        needed = (*grounds, *sorted(self._streams), "engineer", *sorted(self._ways))
        self.chart, self._costs = read_terrain_chart(kit, Row, needed, MOBILITIES)
        self.odds_rows = {kind: keyword(row.row) for kind, row in self.chart.items()}
        self.ground = {
            where: next((kind for kind in reversed(grounds) if kind in kinds), "flat")
            for where, kinds in board.terrain.items()
        }
        self.seas = frozenset(where for where, kind in self.ground.items() if kind == "sea")
        self._on_ways = {a for (a, _), kinds in board.hexsides.items() if kinds & self._ways}
        self.banks = {
            where: [hexside(where, h) for h in near if board.hexside(where, h) & self._streams]
            for where, near in board.neighbours.items()
        }
        """The river and wadi sides of each hex."""
        self.highways = {pair for pair, kinds in board.hexsides.items() if "highway" in kinds}
        self.tunnels = [where for where in board.hexes if "tunnel" in board.terrain[where]]
        self._narrows = Clause.MAP not in options.off
        self._may_stray = Clause.TERRAIN in options.warn
        self._zone_cost = numbers.movement.zone * POINT
        self.reaches = [
            tuple(board.index[near] for near in board.neighbours[where] if self.joins(where, near))
            for where in board.hexes
        ]
        """Where a zone of control extends to, from each hex."""
        self.flight = Passage(board, _one_point, _unoccupied)
        self.wary_flight = Passage(board, _one_point, _clear_of_air)
        self.delivery = self.flight.altered(_one_point, ())
        """A passage keeps its last search, so a delivery has its own and spares the flight's."""
        self.radius = Trail(board, _one_point, unblocked)
        self._landable: dict[str, bytes] = {}
        self.passage = lru_cache(maxsize=256)(self._passage)
        self._numbers = {board.centres[where]: number for where, number in board.index.items()}
        self.disc = lru_cache(maxsize=len(board))(self._disc)

    def _disc(self, centre: Hex, radius: int) -> frozenset[int]:
        """The numbers of the hexes within a radius. A small one needs no look at the whole map."""
        board = self.board
        if radius > 2:
            return frozenset(board.within(centre, radius))
        points = {board.centres[centre]}
        for _ in range(radius):
            points.update([near for point in points for near in board.grid.around(point)])
        return frozenset(self._numbers[point] for point in points if point in self._numbers)

    def is_sea(self, where: Hex) -> bool:
        return where in self.seas

    def is_narrows(self, a: Hex, b: Hex) -> bool:
        return self._narrows and hexside(a, b) == NARROWS

    def joins(self, a: Hex, b: Hex) -> bool:
        """Whether zones and attacks pass between two adjacent hexes."""
        if self.is_sea(a) or self.is_sea(b):
            return False
        return "water" not in self.board.hexside(a, b) or self.is_narrows(a, b)

    def is_closed(self, mobility: str, where: Hex) -> bool:
        return self._costs[mobility][self.ground[where]] is None

    def hex_cost(self, mobility: str, where: Hex) -> int:
        return self._costs[mobility][self.ground[where]] or 0

    def landable(self, mobility: str) -> bytes:
        """By hex number: whether it is land, and open to a passenger of this mobility."""
        if mobility not in self._landable:
            self._landable[mobility] = bytes(
                not (self.is_sea(where) or (mobility and self.is_closed(mobility, where)))
                for where in self.board.hexes
            )
        return self._landable[mobility]

    def has_way(self, where: Hex) -> bool:
        return where in self._on_ways

    def is_bridge(self, a: Hex, b: Hex) -> bool:
        features = self.board.hexside(a, b)
        return bool(features & self._ways and features & self._streams)

    def ways(self, works: Works, a: Hex, b: Hex) -> frozenset[str]:
        """The tracks and roads that can be used between two hexes."""
        blocked = works.tunnel_blocked and (a in self.tunnels or b in self.tunnels)
        broken = works.destroyed and hexside(a, b) in works.destroyed
        return frozenset() if blocked or broken else self.board.hexside(a, b) & self._ways

    def unbridged(self, works: Works, a: Hex, b: Hex) -> frozenset[str]:
        return frozenset() if self.ways(works, a, b) else self.board.hexside(a, b) & self._streams

    def march(self, mobility: str, works: Works, here: Hex, there: Hex) -> int | Note:
        costs, features = self._costs[mobility], self.board.hexside(here, there)
        ways = self.ways(works, here, there)
        by_road = [price for way in ways if (price := costs[way]) is not None]
        if by_road:
            return min(by_road)
        if "water" in features:
            return objection("No ground unit crosses a sea hexside.", Clause.TERRAIN)
        if self.is_closed(mobility, here):
            words = "From {terrain}, this unit can leave only along a road or track."
            if self._may_stray and not self.has_way(here) and not self.is_sea(there):
                # Only a waiver could have put it off the road, where 1.2b says nothing.
                return limit(words, Clause.TERRAIN, terrain=self.ground[here])
            return objection(words, Clause.STAY_ON_ROAD, terrain=self.ground[here])
        crossed = features & self._streams
        if crossed and hexside(here, there) in works.assisted:
            crossed = frozenset({"engineer"})
        cost = entry_cost(costs, [self.ground[there]], crossed)
        if isinstance(cost, str):
            return (objection if self.is_sea(there) else limit)(
                "Off the roads, {terrain} is closed to this unit.", Clause.TERRAIN, terrain=cost
            )
        return cost

    def _passage(self, kind: str, mobility: str, works: Works) -> Trail:
        """`kind` is march, first-leg, second-leg or marine-route."""
        rules: dict[str, tuple[Callable[..., int | Note], Contact]] = {
            "march": (self.march, self._marching),
            "first-leg": (self._first_leg, unblocked),
            "second-leg": (self._second_leg, unblocked),
            "marine-route": (self._marine_route, unblocked),
        }
        ground = partial(rules[kind][0], mobility, works)
        if works == Works():
            return Trail(self.board, ground, rules[kind][1])
        around = self.board.neighbours
        portals = [(t, near) for t in self.tunnels for near in around[t] if works.tunnel_blocked]
        changed = [*works.destroyed, *works.assisted, *portals]
        return self.passage(kind, mobility, Works()).altered(ground, changed)

    def _marching(self, left: int, entered: int, first: bool) -> int | Note:
        if entered & ENEMY:
            return _ENEMY_THERE
        return self._zone_cost if entered & ENEMY_ZONE else 0

    def _first_leg(self, mobility: str, works: Works, here: Hex, there: Hex) -> int | Note:
        # The search spreads out from the roads, but the line runs from the unit toward them.
        return self.march(mobility, works, there, here)

    def _second_leg(self, mobility: str, works: Works, here: Hex, there: Hex) -> int | Note:
        mended = works._replace(destroyed=works.destroyed - works.assisted)
        return (
            1
            if self.ways(mended, here, there)
            else objection("No road runs there.", Clause.SOURCES)
        )

    def _marine_route(self, mobility: str, works: Works, here: Hex, there: Hex) -> int | Note:
        obstacle = self.board.hexside(here, there) & (self._streams | {"water"})
        shut = works.tunnel_blocked and there in self.tunnels
        passable = self.ground[there] in FLAT or (self.has_way(there) and not shut)
        if self.ways(works, here, there) or (passable and not obstacle):
            return 1
        return objection("It is neither flat ground nor a bridged road.", Clause.MARINE_ROUTE)


def _one_point(here: Hex, there: Hex) -> int:
    return POINT


def _unoccupied(left: int, entered: int, first: bool) -> int | Note:
    return objection("Enemy units are in the way.", Clause.FLIGHT) if entered & ENEMY else 0


def _clear_of_air(left: int, entered: int, first: bool) -> int | Note:
    if entered & ENEMY_AIR and not entered & ENEMY:
        return objection("An enemy air unit is in the way.", Clause.NO_RETREAT_UNDER_AIR)
    return _unoccupied(left, entered, first)
