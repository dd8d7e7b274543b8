"""The hexes within a distance of a hex, found without going over the whole map."""

from collections.abc import Iterator
from itertools import product

from hexside.hexes.board import Board
from hexside.hexes.labels import Hex


class Discs:
    """Each centre is packed into one number, so that a step is the same sum from any hex."""

    def __init__(self, board: Board) -> None:
        self._grid = board.grid
        self._stride = 8 * board.grid.rows
        self.packed = {where: x * self._stride + y for where, (x, y) in board.centres.items()}
        self._hex_at = {number: where for where, number in self.packed.items()}
        self._steps: dict[int, frozenset[int]] = {}

    def around(self, centre: Hex, radius: int) -> Iterator[Hex]:
        """In no order, and with the hex itself."""
        packed = map(self.packed[centre].__add__, self.steps(radius))
        return filter(None, map(self._hex_at.get, packed))

    def steps(self, radius: int) -> frozenset[int]:
        """The differences between the numbers of two hexes that are no farther apart than this."""
        steps = self._steps.get(radius)
        if steps is None:
            grid = self._grid
            across = grid.width - 1 if grid.wrap else min(2 * radius, grid.width)
            down = 2 * min(radius, grid.rows)
            steps = self._steps[radius] = frozenset(
                x * self._stride + y
                for x, y in product(range(-across, across + 1), range(-down, down + 1))
                if (x + y) % 2 == 0 and grid.distance((0, 0), (x, y)) <= radius
            )
        return steps
