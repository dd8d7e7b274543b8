"""Where the hexes of a grid lie on the sheet."""

from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from math import sqrt

from hexside.drawing.markup import Box
from hexside.hexes.grid import Grid, Point

XY = tuple[float, float]
Segment = tuple[XY, XY]

RADIUS = 40
"""From the centre of a hex to a corner."""

_LONG, _SHORT = RADIUS * sqrt(3) / 2, RADIUS / 2

# Corners lie on a lattice, so neighbours share them exactly and lines can be joined end to end.
# Side n runs from corner n to the next, and faces neighbour n of `Grid.around`.
_CORNERS = {
    "flat": ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0)),
    "pointy": ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)),
}


class Layout:
    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.flat = grid.top == "flat"
        self.spacing = (3 * _SHORT, 2 * _LONG) if self.flat else (2 * _LONG, 3 * _SHORT)
        """From one column to the next, and from one row to the next."""
        self._sides: dict[Point, tuple[Segment, ...]] = {}
        self.period = grid.columns * self.spacing[0]
        """The way round, if the map wraps."""

    def centre(self, point: Point) -> XY:
        return self._at(point, 0, 0)

    def corners(self, point: Point = (0, 0)) -> list[XY]:
        return [corner for corner, _ in self.sides(point)]

    def sides(self, point: Point) -> tuple[Segment, ...]:
        if point not in self._sides:
            corners = [self._at(point, *corner) for corner in _CORNERS[self.grid.top]]
            self._sides[point] = tuple(pairwise([*corners, corners[0]]))
        return self._sides[point]

    def side_facing(self, point: Point, neighbour: Point) -> Segment:
        return self.sides(point)[self.grid.around(point).index(neighbour)]

    def border(self, points: Iterable[Point]) -> list[Segment]:
        """The sides that these hexes do not share with one another on the sheet."""
        sides = dict.fromkeys(side for point in points for side in self.sides(point))
        return [(a, b) for a, b in sides if (b, a) not in sides]

    def bounds(self, points: Iterable[Point], margin: float = 0) -> Box:
        xs, ys = zip(*(corner for point in points for corner in self.corners(point)), strict=True)
        left, top = min(xs) - margin, min(ys) - margin
        return Box(left, top, max(xs) + margin - left, max(ys) + margin - top)

    def _at(self, point: Point, dx: int, dy: int) -> XY:
        x, y = point
        if self.flat:
            return (3 * x + dx) * _SHORT, _long(y + dy)
        return _long(x + dx), (3 * y + dy) * _SHORT


@cache
def _long(steps: int) -> float:
    return round(steps * _LONG, 2)
