"""The terrain chart, and what it makes of each step from one hex to the next."""

import re
from collections.abc import Collection, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from hexside.components.columns import heading_name
from hexside.components.files import fit
from hexside.components.maps import Feature
from hexside.components.problems import noting
from hexside.components.shapes import suggested
from hexside.core.errors import InputError, quoted
from hexside.games.classic.legend import is_road
from hexside.games.classic.rows import TerrainRow
from hexside.games.classic.settings import Wording
from hexside.games.classic.spelling import key_of
from hexside.hexes.board import Board
from hexside.hexes.labels import Hex
from hexside.hexes.sight import Sight
from hexside.mechanics.movement import POINT, read_cost

OWN_COSTS = "movement_"
ONE = Fraction(1)

_OTHER_NAMES = {
    "movement": "cost mp mps mp_cost base_cost move_cost movement_cost",
    "defense": "multiplier defense_multiplier defender",
    "attack": "attacker attack_multiplier",
    "shift": "shifts column_shift columns",
    "die": "drm modifier die_modifier die_roll_modifier",
    "zones": "zone zoc",
    "stop": "stops must_stop",
    "blocks_sight": "blocks_los",
}
_BLANK = ("", "-", "\u2013", "\u2014", "ne", "none", "no effect", "ot")
_CLOSED = ("closed", "prohibited", "impassable", "no", "p", "x", "na", "n/a", "not allowed")
_MULTIPLES = {"doubled": "2", "tripled": "3", "halved": "1/2", "quartered": "1/4", "normal": "1"}
_MULTIPLES |= {"double": "2", "triple": "3", "half": "1/2"}
_NO_EFFECT = ("0", "na", "n/a")
"""Under defense, shift and die. Under movement and attack, NA is "not allowed"."""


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


def terrain_column(heading: str, mobilities: Collection[str] = ()) -> str:
    """Our name for a column of the chart. Raises InputError if it is not one that we read."""
    name = heading_name(heading)
    name = next((ours for ours, others in _OTHER_NAMES.items() if name in others.split()), name)
    if name in TerrainRow.__struct_fields__:
        return name
    own = re.fullmatch(r"(?:movement|move|cost|mp)_(.+)|(.+)_(?:movement|move|cost|mp)", name)
    if own or key_of(name) in mobilities:
        return OWN_COSTS + key_of(own[1] or own[2] if own else name)
    raise InputError(
        f"There is no column {quoted(heading)}. {suggested(name, TerrainRow.__struct_fields__)} "
        "Head the costs of one type of unit `movement TYPE`, and what is not to be read `notes`."
    )


def read_kind(key: str, feature: Feature, cells: Mapping[str, str]) -> Kind:
    """Under `check`, each faulty cell is noted and has no effect."""
    kind = Kind(key, feature.name, road=is_road(feature), on_hexside=feature.on_hexside)
    prices = {}
    for column, cell in cells.items():
        with noting(f"column {column}"):
            plain = str(cell).strip().lower().replace("\u2212", "-")
            if (plain in _BLANK and (column, plain) != ("zones", "none")) or column == "terrain":
                continue
            if plain in _NO_EFFECT and column in ("defense", "shift", "die"):
                continue
            if (column, plain) == ("attack", "0"):
                raise InputError("0 can be read two ways. Clear it for no effect, or write closed.")
            if column == "movement" or column.startswith(OWN_COSTS):
                prices[key_of(column[len(OWN_COSTS) :])] = _price(plain)
            elif column == "defense" and plain.startswith("+"):
                kind = kind._replace(bonus=_whole(plain, 99))
            elif column in ("defense", "attack"):
                closed = column == "attack" and plain in _CLOSED
                kind = kind._replace(**{column: Fraction(0) if closed else _multiple(plain)})  # type: ignore[arg-type]
            elif column in ("shift", "die"):
                kind = kind._replace(**{column: _whole(plain, 12)})  # type: ignore[arg-type]
            elif column not in ("rule", "text"):
                stated = fit(
                    {"terrain": key, column: {"x": "yes", "none": "no"}.get(plain, cell)},
                    TerrainRow,
                )
                kind = kind._replace(**{column: getattr(stated, column)})
    if kind.road and key.endswith(("bridge", "ford")):
        # It opens the hexside at no extra cost, and the hex beyond is still paid for.
        stated_prices = {"": Price(0)} | prices
        prices = {n: p._replace(added=p.added or p.cost == 0) for n, p in stated_prices.items()}
    wording = fit({name: cells[name] for name in ("rule", "text") if name in cells}, Wording)
    return kind._replace(prices=prices, wording=wording)


def _price(cell: str) -> Price:
    if cell in _CLOSED:
        return Price(None)
    if cell == "all":
        return Price(POINT, whole=True)
    number = re.sub(r"^\+\s*|\s*mps?$", "", _fractions(cell))
    if mixed := re.fullmatch(r"(\d{1,2}) (\d/[1-9]\d?)", number):
        number = str(int(mixed[1]) + Fraction(mixed[2]))
    return Price(read_cost({"0.33": "1/3", "0.67": "2/3"}.get(number, number)), cell[0] == "+")


def _fractions(cell: str) -> str:
    for sign, written in (("\u00bd", "1/2"), ("\u2153", "1/3"), ("\u00bc", "1/4")):
        cell = cell.replace(sign, " " + written)
    return " ".join(cell.split())


def _multiple(cell: str) -> Fraction:
    number = _MULTIPLES.get(cell) or _fractions(cell.strip("x\u00d7* ")).replace(",", ".")
    if re.fullmatch(r"\d{1,2}(\.\d{1,4}|/[1-9]\d?)?", number) and Fraction(number) <= 10:
        return Fraction(number).limit_denominator(12)
    raise InputError(f"{quoted(cell)} is no multiplier up to 10. Write one such as x2 or 1/2.")


def _whole(cell: str, most: int) -> int:
    text = cell.replace(" ", "").replace("left", "l").replace("right", "r")
    found = re.fullmatch(r"([-+lr]?)(\d{1,2})([lr]?)", text)
    if not found or (found[1] and found[3]) or int(found[2]) > most:
        raise InputError(
            f"{quoted(cell)} is no whole number up to {most}. Write one such as -1 or +2."
        )
    return -int(found[2]) if found[1] + found[3] in ("-", "l") else int(found[2])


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
