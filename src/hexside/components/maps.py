"""A map: map.toml for the grid, hexes.csv for terrain and hexsides.csv for what lies between."""

from collections.abc import Collection, Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from hexside.components.files import read_toml
from hexside.components.hex_lists import HexList, read_hexsides
from hexside.components.hex_names import hexside_ends as hexside_ends
from hexside.components.hex_names import hexside_key
from hexside.components.hex_names import known_hex as known_hex
from hexside.components.legend import Feature as Feature
from hexside.components.legend import Vocabulary
from hexside.components.legend import feature_name as feature_name
from hexside.components.problems import noting, reading
from hexside.core.errors import InputError
from hexside.hexes.board import Board
from hexside.hexes.grid import Cell, Grid
from hexside.hexes.labels import Hex, Numbering, meant

SHORE_STEPS = 100
"""The steps of a shore in one column or one row."""

Shore = Annotated[str, Meta(pattern=r"^-?[0-9]{1,6}( -?[0-9]{1,6} -?[0-9]{1,6}){2,} -?[0-9]{1,6}$")]
"""A loop, as pairs of steps east and south: to its first point, and then to each of the others.

They start from the centre that the top left hex has when its row or column is not shifted.
"""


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
        hexsides = {hexside_ends(key, self.terrain): f for key, f in self.hexsides.items()}
        return Board(self.grid, self.numbering, terrain, hexsides, self.places)

    def painted(
        self, changes: Mapping[str, Collection[str]], legend: Mapping[str, Feature]
    ) -> "Map":
        """A copy with new terrain for some hexes (`1010`) and hexsides (`1009-1010`)."""
        terrain, hexsides, board = dict(self.terrain), dict(self.hexsides), cache(self.board)
        in_hex, between = Vocabulary(legend, on_hexside=False), Vocabulary(legend, on_hexside=True)
        hyphens = min(label.count("-") for label in terrain) if changes else 0
        for key, names in changes.items():
            with reading(key):
                if meant(key, terrain) or key.count("-") <= hyphens:
                    terrain[known_hex(key, terrain)] = in_hex.keys(names)
                else:
                    side = hexside_key(board(), *hexside_ends(key, terrain))
                    hexsides[side] = between.keys(names)
        return replace(self, terrain=terrain, hexsides=hexsides)


def blank_map(terrain: str, side: int = 20) -> Map:
    grid = Grid(side, side)
    return Map(grid, terrain=dict.fromkeys(Numbering().cells(grid), (terrain,)))


def read_map(
    layout: Path, hexes: Path | None, hexsides: Path | None, legend: Mapping[str, Feature]
) -> Map:
    """Without `hexes`, the whole grid is plain ground. Without `hexsides`, there are none."""
    base = read_toml(layout, Map)
    with reading(layout), reading("numbering"):
        try:
            listed = HexList(base.grid, base.numbering, legend)
        except ValueError as error:
            raise InputError(f"{error}.") from None
    if hexes is None:
        listed.fill()
    else:
        listed.read(hexes)
    if not listed.terrain:
        raise InputError(f"{hexes or layout}: the map has no hexes. List them in hexes.csv.")
    sides = {}
    if hexsides is not None:
        with noting():
            board = Board(base.grid, base.numbering, listed.terrain)
            sides = read_hexsides(hexsides, board, legend)
    captions = [replace(c, hex=meant(c.hex, listed.cells) or c.hex) for c in base.captions]
    return replace(
        base,
        captions=tuple(captions),
        terrain=listed.terrain,
        places=listed.places,
        hexsides=sides,
        regions=listed.regions,
    )
