"""Where the hexes of a grid lie on the sheet."""

from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from math import hypot, sqrt

from hexside.components.maps import Picture
from hexside.drawing.markup import Box
from hexside.hexes.grid import Grid, Point

XY = tuple[float, float]
Segment = tuple[XY, XY]

RADIUS = 40
"""From the centre of a hex to a corner."""

NEIGHBOURLY = 2.5 * RADIUS
"""Hexes that touch have their centres nearer than this, unless the seam of a map is between."""

_LONG, _SHORT = RADIUS * sqrt(3) / 2, RADIUS / 2
_MOST_STRETCH = 1.5

# Corners lie on a lattice, so neighbours share them exactly and lines can be joined end to end.
# Side n runs from corner n to the next, and faces neighbour n of `Grid.around`.
_CORNERS = {
    "flat": ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0)),
    "pointy": ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)),
}


class Layout:
    """With a printed map, the hexes take the proportions of its own, so that it keeps its shape."""

    def __init__(self, grid: Grid, printed: Picture | None = None) -> None:
        self.grid = grid
        self.flat = grid.top == "flat"
        regular = (3 * _SHORT, 2 * _LONG) if self.flat else (2 * _LONG, 3 * _SHORT)
        self._stretch = _stretch(regular, printed) if printed else 1
        self.spacing = (regular[0] * self._stretch, regular[1] / self._stretch)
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
            at = (3 * x + dx) * _SHORT, _long(y + dy)
        else:
            at = _long(x + dx), (3 * y + dy) * _SHORT
        if self._stretch == 1:
            return at
        return round(at[0] * self._stretch, 2), round(at[1] / self._stretch, 2)


def _stretch(regular: XY, printed: Picture) -> float:
    """How much wider, and how much less tall. Nobody sees a difference of a hundredth."""
    wide, tall = hypot(*printed.column) / regular[0], hypot(*printed.row) / regular[1]
    ratio = wide / tall if tall else 1
    if not abs(ratio - 1) > 0.01:
        return 1
    return sqrt(min(max(ratio, 1 / _MOST_STRETCH), _MOST_STRETCH))


@cache
def _long(steps: int) -> float:
    return round(steps * _LONG, 2)
