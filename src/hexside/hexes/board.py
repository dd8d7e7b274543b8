"""The hexes in play: their labels, neighbours, terrain and hexside features."""

from array import array
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from hexside.hexes.grid import Grid, Point
from hexside.hexes.labels import Hex, Numbering

NOTHING: frozenset[str] = frozenset()
OFF_MAP = -1


class _Geometry(NamedTuple):
    numbers: dict[Hex, int]
    centres: dict[Hex, Point]
    links: "array[int]"
    linked: list[tuple[int, ...]]
    neighbours: dict[Hex, tuple[Hex, ...]]
    discs: dict[tuple[Hex, int], tuple[int, ...]]


@lru_cache(maxsize=16)
def _geometry(grid: Grid, numbering: Numbering, hexes: tuple[Hex, ...]) -> _Geometry:
    """Shared by boards that differ only in terrain, as those of cases do."""
    cells = numbering.cells(grid)
    centres = {label: grid.centre(cells[label]) for label in hexes}
    at = {centre: number for number, centre in enumerate(centres.values())}
    around = [[at.get(point, OFF_MAP) for point in grid.around(centre)] for centre in at]
    linked = [tuple(n for n in six if n != OFF_MAP) for six in around]
    return _Geometry(
        numbers={label: number for number, label in enumerate(hexes)},
        centres=centres,
        links=array("i", [number for six in around for number in six]),
        linked=linked,
        neighbours={
            label: tuple(hexes[n] for n in near) for label, near in zip(hexes, linked, strict=True)
        },
        discs={},
    )


class Board:
    """Only the hexes named in `terrain` exist, so edges may be irregular."""

    def __init__(
        self,
        grid: Grid,
        numbering: Numbering,
        terrain: Mapping[Hex, Iterable[str]],
        hexsides: Mapping[tuple[Hex, Hex], Iterable[str]] | None = None,
        places: Mapping[Hex, str] | None = None,
    ) -> None:
        self.grid = grid
        self.hexes = tuple(sorted(terrain))
        geometry = _geometry(grid, numbering, self.hexes)
        self.index, self.centres = geometry.numbers, geometry.centres
        self.links = geometry.links
        """Six neighbour numbers for each hex, clockwise, as the searches read them."""
        self.linked, self.neighbours = geometry.linked, geometry.neighbours
        self._discs = geometry.discs
        self.terrain = {label: frozenset(terrain[label]) for label in self.hexes}
        self.places = {label: name for label, name in (places or {}).items() if label in terrain}
        self.hexsides: dict[tuple[Hex, Hex], frozenset[str]] = {}
        for (a, b), features in (hexsides or {}).items():
            if a in terrain and b in terrain:
                self.hexsides[a, b] = self.hexsides[b, a] = frozenset(features)

    def __contains__(self, label: object) -> bool:
        return label in self.index

    def __len__(self) -> int:
        return len(self.hexes)

    def hexside(self, a: Hex, b: Hex) -> frozenset[str]:
        """What runs along or across the side between two hexes."""
        return self.hexsides.get((a, b), NOTHING)

    def distance(self, a: Hex, b: Hex) -> int:
        return self.grid.distance(self.centres[a], self.centres[b])

    def within(self, centre: Hex, radius: int) -> tuple[int, ...]:
        """The numbers of the hexes no farther than this from a hex, itself included."""
        if (centre, radius) not in self._discs:
            point, distance = self.centres[centre], self.grid.distance
            others = enumerate(self.centres.values())
            self._discs[centre, radius] = tuple(
                n for n, p in others if distance(point, p) <= radius
            )
        return self._discs[centre, radius]

    def toward(self, here: Hex, direction: int) -> Hex | None:
        """The neighbour in one of the six directions, counted clockwise from 0, if there is one."""
        number = self.links[6 * self.index[here] + direction]
        return None if number == OFF_MAP else self.hexes[number]
