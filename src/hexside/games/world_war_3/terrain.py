"""The map as the rules read it: countries, ports and wells, and how land and sea are crossed."""

from collections.abc import Callable, Mapping
from itertools import pairwise

from hexside.core.ruling import Note, limit, objection
from hexside.games.world_war_3.clauses import Clause
from hexside.games.world_war_3.numbers import LandNumbers
from hexside.hexes.board import Board
from hexside.hexes.labels import Hex
from hexside.mechanics.movement import Passage

CANAL = ("2526", "2527", "2627", "2728")
CANAL_STOPS = {"inner": ("2527", "2627"), "as-written": ("2526", "2627")}

# What a hex is to one side. These are the flags that the searches read.
HELD = 1
CLOSED = 2
ZONE = 4

_SHUT = objection("That way is closed.", Clause.MARCHING)
_HALT = limit("A unit must stop when it enters an enemy zone.", Clause.LAND_ZONES)
_NO_LAND = objection("Land units cannot march over the sea or the ice.", Clause.MARCHING)
_NO_SEA = objection("Ships cannot cross dry land or ice.", Clause.SAILING)


class World:
    def __init__(
        self, board: Board, countries: Mapping[Hex, str], numbers: LandNumbers, canal: bool
    ) -> None:
        self.board, self._numbers = board, numbers
        # A case may paint a port or a passage and leave its coast understood.
        implied = self.having("port") | self.having("lock") | self.having("strait")
        self.waters = self.having("sea") | self.having("coast") | (implied - self.having("land"))
        self.ground = frozenset(board.hexes) - self.having("sea") - self.having("ice")
        self.coasts = self.waters & self.ground
        self.ports = self.having("port") & self.coasts
        self.quays = sorted(self.ports)
        self.locks = self.having("lock")
        self.passages = self.having("strait") | self.locks
        self.country = {where: countries.get(where, "") for where in sorted(self.ground)}
        homes: dict[str, set[Hex]] = {}
        for where, country in self.country.items():
            homes.setdefault(country, set()).add(where)
        self._homes = {country: frozenset(hexes) for country, hexes in homes.items() if country}
        self.numbered = {c: [board.index[h] for h in home] for c, home in self._homes.items()}
        self.steps = {
            here: tuple(there for there in board.neighbours[here] if self._joined(here, there))
            for here in board.hexes
        }
        """For each hex, those that a land unit could step into."""
        self._marches = {
            country: home.union(*(self.steps[where] for where in home))
            for country, home in self._homes.items()
        }
        self.has_canal = canal and self._has_site_for_canal()
        self.navigable = self.waters.union(CANAL) if self.has_canal else self.waters

        self.march = Passage(board, self._march_cost, self._march_toll)
        self.overland = Passage(board, self._stride, _unless_closed)
        self.sea = Passage(board, self._sea_cost(canal=False), _unless_closed)
        self.sea_and_canal = Passage(board, self._sea_cost(self.has_canal), _unless_closed)

    def having(self, feature: str) -> frozenset[Hex]:
        return frozenset(where for where, kinds in self.board.terrain.items() if feature in kinds)

    def home(self, country: str) -> frozenset[Hex]:
        return self._homes.get(country, frozenset())

    def marches(self, country: str) -> frozenset[Hex]:
        """A country and the hexes next to it."""
        return self._marches.get(country, frozenset())

    def _has_site_for_canal(self) -> bool:
        """On another map, the hexes that the sheet names may be missing or lie apart."""
        return all(b in self.board.neighbours.get(a, ()) for a, b in pairwise(CANAL))

    def _joined(self, here: Hex, there: Hex) -> bool:
        dry = here in self.ground and there in self.ground
        return dry and "water" not in self.board.hexside(here, there)

    def _stride(self, here: Hex, there: Hex) -> int | Note:
        return 1 if self._joined(here, there) else _NO_LAND

    def _march_cost(self, here: Hex, there: Hex) -> int | Note:
        if not self._joined(here, there):
            return _NO_LAND
        return self._numbers.rough * ("rough" in self.board.terrain[there])

    def _march_toll(self, left: int, entered: int, first: bool) -> int | Note:
        if entered & CLOSED:
            return _SHUT
        if left & ZONE and not first:
            return _HALT
        return self._numbers.held if entered & HELD else self._numbers.foreign

    def _sea_cost(self, canal: bool) -> Callable[[Hex, Hex], int | Note]:
        def cost(here: Hex, there: Hex) -> int | Note:
            if canal and here in CANAL and there in CANAL:
                return 1 if abs(CANAL.index(here) - CANAL.index(there)) == 1 else _NO_SEA
            wet = here in self.waters and there in self.waters
            return 1 if wet and "isthmus" not in self.board.hexside(here, there) else _NO_SEA

        return cost


class SeaZones(dict[Hex, frozenset[Hex]]):
    """For any hex, those within so many steps of sailing, whoever holds the way."""

    def __init__(self, world: World, steps: int) -> None:
        self._sea, self._steps = world.sea_and_canal, steps

    def __missing__(self, centre: Hex) -> frozenset[Hex]:
        reach = self._sea.reach(bytearray(len(self._sea.board)), [centre], self._steps)
        zone = self[centre] = frozenset(reach.hexes())
        return zone


def _unless_closed(left: int, entered: int, first: bool) -> int | Note:
    return _SHUT if entered & CLOSED else 0
