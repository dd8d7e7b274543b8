"""A map: map.toml for the grid, hexes.csv for terrain and hexsides.csv for what lies between."""

import re
from collections.abc import Collection, Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from hexside.components.files import keyword, read_toml, reading
from hexside.components.tables import read_table
from hexside.core.errors import InputError, unknown
from hexside.hexes.board import Board
from hexside.hexes.grid import Cell, Grid
from hexside.hexes.labels import Hex, Numbering

SHORE_STEPS = 100
"""The steps of a shore in one column or one row."""

Shore = Annotated[str, Meta(pattern=r"^-?[0-9]{1,6}( -?[0-9]{1,6} -?[0-9]{1,6}){2,} -?[0-9]{1,6}$")]
"""A loop, as pairs of steps east and south: to its first point, and then to each of the others.

They start from the centre that the top left hex has when its row or column is not shifted.
"""


class Feature(Struct, frozen=True, forbid_unknown_fields=True):
    """A kind of terrain, and how to draw it."""

    name: str
    colour: str
    draw: Literal[
        "fill",
        "sea",
        "rough",
        "mountain",
        "marsh",
        "woods",
        "sand",
        "scrub",
        "wadi",
        "town",
        "city",
        "mines",
        "outline",
        "airfield",
        "strip",
        "port",
        "tunnel",
        "shore",
        "ice",
        "anchor",
        "factory",
        "derrick",
        "narrows",
        "gate",
        "channel",
        "neck",
        "along",
        "escarpment",
        "across",
        "highway",
        "rail",
        "gravel",
        "trench",
        "dry",
        "ditch",
        "embankment",
        "track",
    ]
    width: int = 2
    """The weight of a line, or the density of a pattern."""
    also: tuple[str, ...] = ()
    """Other names that files may use for it."""

    @property
    def on_hexside(self) -> bool:
        return self.draw in (
            *("channel", "neck", "along", "dry", "ditch", "embankment", "escarpment"),
            *("track", "across", "highway", "rail"),
        )


class Caption(Struct, frozen=True, forbid_unknown_fields=True):
    text: str
    hex: Hex
    kind: Literal["water", "area"] = "area"
    angle: int = 0
    size: Annotated[int, Meta(gt=0)] = 13


class Picture(Struct, frozen=True, forbid_unknown_fields=True):
    """The printed map as an image, and where the grid lies on it. All is in pixels, y downward."""

    file: str
    origin: tuple[float, float]
    """The centre that the top left hex has when its row or column is not shifted."""
    column: tuple[float, float]
    """The step from one column to the next, leaving out any shift."""
    row: tuple[float, float]

    def centre(self, grid: Grid, cell: Cell) -> tuple[float, float]:
        x, y = grid.centre(cell)
        across, down = (x, y / 2) if grid.top == "flat" else (x / 2, y)
        return (
            self.origin[0] + across * self.column[0] + down * self.row[0],
            self.origin[1] + across * self.column[1] + down * self.row[1],
        )


class Map(Struct, frozen=True, forbid_unknown_fields=True):
    grid: Grid
    numbering: Numbering = Numbering()
    title: str = ""
    captions: tuple[Caption, ...] = ()
    terrain: dict[Hex, tuple[str, ...]] = {}
    places: dict[Hex, str] = {}
    hexsides: dict[str, tuple[str, ...]] = {}
    """By `1009-1010`, the lower label first."""
    regions: dict[Hex, str] = {}
    """The country or province that each hex lies in."""
    shores: tuple[Shore, ...] = ()
    """The outlines of land and lakes, where they do not follow the hexes. Only for drawing."""
    picture: Picture | None = None

    def board(self, area: Collection[Hex] = ()) -> Board:
        """The whole map, or the part between two opposite corners."""
        terrain = self.terrain
        if area:
            cells = self.numbering.cells(self.grid)
            columns, rows = zip(*(cells[known_hex(c, cells)] for c in area), strict=True)
            terrain = {
                label: kinds
                for label, kinds in terrain.items()
                if min(columns) <= cells[label][0] <= max(columns)
                and min(rows) <= cells[label][1] <= max(rows)
            }
        hexsides = {(a, b): f for key, f in self.hexsides.items() for a, b in [key.split("-")]}
        return Board(self.grid, self.numbering, terrain, hexsides, self.places)

    def painted(
        self, changes: Mapping[str, Collection[str]], legend: Mapping[str, Feature]
    ) -> "Map":
        """A copy with new terrain for some hexes (`1010`) and hexsides (`1009-1010`)."""
        terrain, hexsides, board = dict(self.terrain), dict(self.hexsides), cache(self.board)
        for key, names in changes.items():
            with reading(key):
                if "-" in key:
                    a, _, b = key.partition("-")
                    hexsides[_hexside(board(), a, b)] = _features(names, legend, on_hexside=True)
                else:
                    terrain[known_hex(key, terrain)] = _features(names, legend, on_hexside=False)
        return replace(self, terrain=terrain, hexsides=hexsides)


class _HexRow(Struct, forbid_unknown_fields=True):
    hex: str
    terrain: str
    place: str = ""
    region: str = ""


class _HexsideRow(Struct, forbid_unknown_fields=True, rename={"a": "from", "b": "to"}):
    a: str
    b: str
    features: str


def blank_map(terrain: str, side: int = 20) -> Map:
    grid = Grid(side, side)
    return Map(grid, terrain=dict.fromkeys(Numbering().cells(grid), (terrain,)))


def read_map(layout: Path, hexes: Path, hexsides: Path, legend: Mapping[str, Feature]) -> Map:
    base = read_toml(layout, Map)
    try:
        cells = base.numbering.cells(base.grid)
    except ValueError as error:
        raise InputError(f"{layout}: {error}.") from None
    terrain: dict[Hex, tuple[str, ...]] = {}
    places, regions = {}, {}
    for place, row in read_table(hexes, "hex").records(_HexRow):
        with reading(place):
            label = known_hex(row.hex, cells)
            if label in terrain:
                raise InputError(f"hex {label} is listed twice.")
            terrain[label] = _features(_names(row.terrain), legend, on_hexside=False)
            if row.place:
                places[label] = row.place
            if row.region:
                regions[label] = keyword(row.region)
    if not terrain:
        raise InputError(f"{hexes}: the map has no hexes.")
    board = Board(base.grid, base.numbering, terrain)
    sides: dict[str, tuple[str, ...]] = {}
    for place, side in read_table(hexsides, "features").records(_HexsideRow):
        with reading(place):
            key = _hexside(board, side.a, side.b)
            features = _features(_names(side.features), legend, on_hexside=True)
            sides[key] = tuple(dict.fromkeys(sides.get(key, ()) + features))
    return replace(base, terrain=terrain, places=places, hexsides=sides, regions=regions)


def known_hex(label: str, hexes: Collection[Hex]) -> Hex:
    """The hex that a file means, with any leading zero that a spreadsheet dropped."""
    if label in hexes:
        return label
    padded = label.zfill(len(next(iter(hexes))))
    if padded not in hexes:
        raise InputError(unknown("hex", label, hexes))
    return padded


def feature_name(name: str, legend: Mapping[str, Feature]) -> str:
    word = keyword(name)
    return next((key for key, feature in legend.items() if word in feature.also), word)


def _hexside(board: Board, a: str, b: str) -> str:
    a, b = sorted((known_hex(a, board.index), known_hex(b, board.index)))
    if b not in board.neighbours[a]:
        raise InputError(f"{a} does not touch {b}; it touches {', '.join(board.neighbours[a])}.")
    return f"{a}-{b}"


def _names(cell: str) -> list[str]:
    return re.findall(r"[^\s,;+]+", cell)


def _features(
    names: Collection[str], legend: Mapping[str, Feature], *, on_hexside: bool
) -> tuple[str, ...]:
    known = [name for name, feature in legend.items() if feature.on_hexside == on_hexside]
    for name in names:
        if feature_name(name, legend) not in known:
            raise InputError(unknown("hexside feature" if on_hexside else "terrain", name, known))
    return tuple(feature_name(name, legend) for name in names)
