"""Zones: named polygons on a board, which may have grids of their own."""

from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from hexside.importers.limits import Allowance
from hexside.importers.names import tidy
from hexside.importers.vassal.grids import LOCATION, XY, HexGrid, Raw, read_grid
from hexside.importers.vassal.strings import flag, whole

_SQUARENESS = 0.9


@dataclass(frozen=True, eq=False)
class Zone:
    name: str
    corners: list[tuple[int, int]]
    template: str
    grid: HexGrid | None
    is_box: bool
    """A rectangle that has no hexes: a chart, a track, a holding box or a margin."""

    def decorated(self, label: str) -> str:
        """What the zone calls a hex."""
        return self.template.replace("$name$", self.name).replace(LOCATION, label)

    def middle(self) -> XY:
        xs, ys = zip(*self.corners, strict=True)
        return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2

    def covered(self, grid: HexGrid, size: tuple[int, int], work: Allowance) -> Iterator[Raw]:
        """The hexes of a grid whose centres are inside, as far as the edge of the board."""
        corners = [grid.turned(corner) for corner in self.corners]
        edges = list(zip(corners, corners[1:] + corners[:1], strict=True))
        width, length = grid.turned(size)
        low, high = min(corners)[0], max(corners)[0]
        work.spend(len(edges))
        for line in grid.lines(max(low, -grid.dx), min(high, width + grid.dx)):
            work.spend(len(edges))
            u = grid.x0 + line * grid.dx
            crossings = sorted(
                v1 + (v2 - v1) * (u - u1) / (u2 - u1)
                for (u1, v1), (u2, v2) in edges
                if (u1 <= u) != (u2 <= u)
            )
            for start, end in zip(crossings[::2], crossings[1::2], strict=True):
                steps = grid.steps(line, max(start, -grid.dy), min(end, length + grid.dy))
                work.spend(len(steps))
                yield from ((line, step) for step in steps)


def read_zone(element: Element, work: Allowance) -> Zone | None:
    path = element.get("path", "")
    work.spend(10 * path.count(";"))
    pairs = (pair.partition(",") for pair in path.split(";"))
    corners = [(whole(x), whole(y)) for x, comma, y in pairs if comma]
    if len(corners) < 3:
        return None
    xs, ys = zip(*corners, strict=True)
    width, height = max(xs) - min(xs), max(ys) - min(ys)
    area = abs(sum(xs[n - 1] * ys[n] - xs[n] * ys[n - 1] for n in range(len(xs)))) / 2
    borrows = flag(element.get("useParentGrid"))
    grid = None if borrows else read_grid(element, (width, height))
    return Zone(
        name=tidy(element.get("name", "")),
        corners=corners,
        template=tidy(element.get("locationFormat", "$name$")),
        grid=grid,
        is_box=not borrows and grid is None and area >= _SQUARENESS * width * height,
    )
