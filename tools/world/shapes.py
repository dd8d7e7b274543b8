"""Shapes on the grid: x counts columns eastward, and y rows northward, as the labels do."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from math import dist, floor

XY = tuple[float, float]
Ring = Sequence[XY]

REACH = 3.5
"""How far, in hexes, a pin drags the land round it."""


def unpacked(ring: str) -> Ring:
    """A ring of the extract, on the grid."""
    steps = [int(word) for word in ring.split()]
    points = zip(accumulate(steps[::2]), accumulate(steps[1::2]), strict=True)
    return [projected(north / 10, east / 10) for east, north in points]


def projected(latitude: float, longitude: float) -> XY:
    """The fit of the places that the errata name."""
    return (longitude + 166.9) / 7.28, (latitude + 59.8) / 4.68


def centre(label: str) -> XY:
    row, column = int(label[:2]), int(label[2:])
    return column + (0 if row % 2 else 0.5), row


def area(ring: Ring) -> float:
    """Positive for land, and negative for a lake."""
    return sum(bx * ay - ax * by for (ax, ay), (bx, by) in pairwise([*ring, ring[0]])) / 2


class Warp:
    """A smooth bending of the map that takes each pin from one point to another."""

    def __init__(self, pins: Sequence[tuple[XY, XY]]) -> None:
        self._from = [a for a, _ in pins]
        rows = [[*self._pulls(a), b[0] - a[0], b[1] - a[1]] for a, b in pins]
        # The matrix is positive definite, so elimination needs no pivoting.
        for n in range(len(rows)):
            pivot = [value / rows[n][n] for value in rows[n]]
            rows = [[v - row[n] * p for v, p in zip(row, pivot, strict=True)] for row in rows]
            rows[n] = pivot
        self._weights = [row[-2:] for row in rows]

    def __call__(self, point: XY) -> XY:
        x, y = point
        for pull, (dx, dy) in zip(self._pulls(point), self._weights, strict=True):
            x, y = x + pull * dx, y + pull * dy
        return x, y

    def _pulls(self, point: XY) -> list[float]:
        """Wendland's function, which is nothing beyond the reach."""
        spans = (dist(point, pin) / REACH for pin in self._from)
        return [(1 - r) ** 4 * (4 * r + 1) if r < 1 else 0 for r in spans]


class Atlas:
    """Named rings that do not overlap much, for asking what lies at a point."""

    def __init__(self, rings: Iterable[tuple[str, Ring]], width: int) -> None:
        self._width = width
        self._edges: dict[int, list[tuple[str, XY, XY]]] = defaultdict(list)
        self._lines: dict[float, dict[str, list[float]]] = {}
        for name, ring in rings:
            for a, b in pairwise([*ring, ring[0]]):
                for band in range(floor(min(a[1], b[1])), floor(max(a[1], b[1])) + 1):
                    self._edges[band].append((name, a, b))

    def at(self, point: XY) -> str | None:
        x, y = point
        for name, crossings in self._line(round(y, 4)).items():
            if any(bisect(crossings, x + turn) % 2 for turn in (0, self._width, -self._width)):
                return name
        return None

    def _line(self, y: float) -> dict[str, list[float]]:
        if y not in self._lines:
            found = defaultdict(list)
            for name, (ax, ay), (bx, by) in self._edges[floor(y)]:
                if (ay > y) != (by > y):
                    found[name].append(ax + (y - ay) * (bx - ax) / (by - ay))
            self._lines[y] = {name: sorted(xs) for name, xs in found.items()}
        return self._lines[y]
