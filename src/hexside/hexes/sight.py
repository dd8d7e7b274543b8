"""Lines of sight, from centre to centre, in whole numbers.

A hex between two others blocks if it stands above the lower of them and at least as high as the
higher. A line that runs along a hexside or through a corner is traced twice, a hair to its left
and a hair to its right, and sight is clear if either trace is. So sight is the same in both
directions, and however the map is shifted, turned or mirrored.
"""

from array import array
from collections.abc import Callable, Mapping
from functools import cache, cached_property
from typing import Any

from hexside.hexes.board import Board
from hexside.hexes.grid import STEPS
from hexside.hexes.labels import Hex
from hexside.hexes.search import kernels

EVERYWHERE = -1
"""Every hex, as a set of bits."""

# In these units a flat-topped hex at (x, y) has its centre at (3x, y), and its corners fall on
# whole numbers. Each is the corner before that side of the hex, going clockwise.
_SCALES = {"flat": (3, 1), "pointy": (1, 3)}
_CORNERS = {
    "flat": ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0)),
    "pointy": ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)),
}


def survey(shape: Any, tops: Any, hexes: Any, origin: int, reach: int, seen: Any) -> None:
    """Set `seen[n]` to one more than the distance of each hex n in sight, up to `reach`.

    It uses only flat sequences of whole numbers, so that numba can compile it as it stands.
    `hexes` holds x, y and level for each; `tops` the height of every place on the grid.
    """
    flat, width, wraps, rows, scale_x, scale_y = (
        shape[0],
        shape[1],
        shape[2],
        shape[3],
        shape[4],
        shape[5],
    )
    x0, y0 = hexes[3 * origin], hexes[3 * origin + 1]
    for number in range(len(seen)):
        dx, dy = hexes[3 * number] - x0, hexes[3 * number + 1] - y0
        ways = 1
        if wraps:
            dx = (dx + width // 2) % width - width // 2
            ways = 2 if 2 * dx == -width else 1  # Half way round, look both ways.
        along, across = (abs(dx), abs(dy)) if flat else (abs(dy), abs(dx))
        distance = along + max(0, (across - along) // 2)
        if distance > reach:
            continue
        low = min(hexes[3 * origin + 2], hexes[3 * number + 2])
        blocking = max(low + 1, hexes[3 * origin + 2], hexes[3 * number + 2])
        for trace in range(2 * ways):
            goal_x, nudge = dx if trace < 2 else -dx, 1 if trace % 2 else -1
            x, y, clear = 0, 0, True
            while clear and (x != goal_x or y != dy):
                # The line leaves by the side whose first corner is to its left and next is not.
                side, was_left = 0, False
                for turn in range(7):
                    corner = 18 + 2 * (turn % 6)
                    corner_x, corner_y = (
                        x * scale_x + shape[corner],
                        y * scale_y + shape[corner + 1],
                    )
                    cross = goal_x * scale_x * corner_y - dy * scale_y * corner_x
                    left = 2 * cross + nudge < 0
                    if was_left and not left:
                        side = turn - 1
                    was_left = left
                x, y = x + shape[6 + 2 * side], y + shape[7 + 2 * side]
                place_x, place_y = (x0 + x) % width if wraps else x0 + x, y0 + y
                if (x != goal_x or y != dy) and 0 <= place_x < width and 0 <= place_y < rows:
                    clear = tops[place_y * width + place_x] < blocking
            if clear:
                seen[number] = distance + 1
                break


Surveyor = Callable[[Any, Any, Any, int, int, bytearray], None]


@cache
def default_surveyor() -> Surveyor:
    compiled = kernels()
    return survey if compiled is None else compiled.surveyor(survey)


class Sight:
    """`levels` is the height of the ground; `heights` that of anything built or growing on it."""

    def __init__(
        self,
        board: Board,
        levels: Mapping[Hex, int],
        heights: Mapping[Hex, int],
        reach: int,
        surveyor: Surveyor | None = None,
    ) -> None:
        self._board = board
        self._levels, self._heights = levels, heights
        self._reach = min(reach, 254)
        self._surveyor = surveyor
        self._fields: dict[Hex, bytearray] = {}
        self._sets: dict[tuple[Hex, int], int] = {}

    def field(self, origin: Hex) -> bytearray:
        """By hex number: 0 if out of sight, or else one more than the distance."""
        if origin not in self._fields:
            seen = bytearray(len(self._board))
            surveyor = self._surveyor or default_surveyor()
            surveyor(*self._tables, self._board.index[origin], self._reach, seen)
            self._fields[origin] = seen
        return self._fields[origin]

    def sees(self, a: Hex, b: Hex) -> bool:
        return self.field(a)[self._board.index[b]] > 0

    def within(self, origin: Hex, radius: int) -> int:
        """The hexes in sight and no farther than this, with bit n set for hex number n."""
        bits = self._sets.get((origin, radius))
        if bits is None:
            digits = (b"0" + b"1" * min(radius + 1, 255)).ljust(256, b"0")
            bits = self._sets[origin, radius] = int(self.field(origin).translate(digits)[::-1], 2)
        return bits

    @cached_property
    def _tables(self) -> "tuple[array[int], array[int], array[int]]":
        grid = self._board.grid
        flat = grid.top == "flat"
        rows = 2 * grid.rows if flat else grid.rows
        shape = [flat, grid.width, grid.wrap, rows, *_SCALES[grid.top]]
        shape += [n for pair in (*STEPS[grid.top], *_CORNERS[grid.top]) for n in pair]
        tops, hexes = [0] * (grid.width * rows), []
        for label, (x, y) in self._board.centres.items():
            level = self._levels.get(label, 0)
            tops[y * grid.width + x] = level + self._heights.get(label, 0)
            hexes += [x, y, level]
        return array("i", shape), array("i", tops), array("i", hexes)
