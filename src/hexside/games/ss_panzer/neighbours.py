"""A running count of what stands next to each hex."""

from array import array
from copy import copy
from typing import Self

from hexside.hexes.board import Board
from hexside.hexes.labels import Hex


class Neighbours:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._within: dict[Hex, int] = {}
        self.counts = array("i", [0]) * len(board)
        """By hex number."""
        self.stale: set[Hex] = set()
        """The hexes that must be counted again before the counts are read."""

    def recount(self, where: Hex, count: int) -> None:
        if change := count - self._within.pop(where, 0):
            for near in self._board.linked[self._board.index[where]]:
                self.counts[near] += change
        if count:
            self._within[where] = count

    def copy(self) -> Self:
        twin = copy(self)
        twin._within, twin.counts, twin.stale = self._within.copy(), self.counts[:], {*self.stale}
        return twin
