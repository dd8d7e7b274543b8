"""How a close combat will go if nobody else joins it, round by round through the exact odds."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

Table = list[list[complex]]
"""By the steps that each side has lost. Two expectations ride in each number, to be summed at once:
the real part is our gain in steps, and the imaginary part our chance of ending with the hex."""


class Fighter(NamedTuple):
    steps: int
    use: float
    """What it is worth, in steps, for each round after it has won and is free again."""
    kills: tuple[float, ...]
    """Its chance in one round of taking a step from each enemy."""


class Melee:
    """Each side loses its units in the order given."""

    def __init__(self, ours: Sequence[Fighter], theirs: Sequence[Fighter], holding: bool) -> None:
        our_steps, their_steps = _owners(ours), _owners(theirs)
        self._size = rows, columns = len(our_steps), len(their_steps)
        self._dealt = [_volleys(ours[first:], their_steps) for first in range(len(ours))]
        self._taken = [_volleys(theirs[first:], our_steps) for first in range(len(theirs))]
        self._firsts = our_steps, their_steps
        self._free = _uses(ours, our_steps), _uses(theirs, their_steps)
        self._tables: dict[int, Table] = {
            0: [
                [complex(j - i, rows - i + holding > columns - j) for j in range(columns + 1)]
                for i in range(rows + 1)
            ]
        }

    def after(self, rounds: float, ours_lost: float = 0.0, theirs_lost: float = 0.0) -> complex:
        """The expectation, if some steps go before the first round. Fractions are interpolated."""
        whole, later = int(rounds), rounds % 1
        total = _between(self._table(whole), ours_lost, theirs_lost)
        if later:
            total += later * (_between(self._table(whole + 1), ours_lost, theirs_lost) - total)
        return total

    def _table(self, rounds: int) -> Table:
        if rounds not in self._tables:
            later, (rows, columns) = self._table(rounds - 1), self._size
            table = [row.copy() for row in later]
            for i, first in enumerate(self._firsts[0]):
                table[i][columns] += self._free[0][i]
                for j, their_first in enumerate(self._firsts[1]):
                    total, dealt = 0j, self._dealt[first][j]
                    for lost, chance in self._taken[their_first][i]:
                        row = later[lost]
                        for killed, odds in dealt:
                            total += chance * odds * row[killed]
                    table[i][j] = total
            for j in range(columns):
                table[rows][j] -= self._free[1][j]
            self._tables[rounds] = table
        return self._tables[rounds]


melee = lru_cache(maxsize=4096)(Melee)


def _owners(side: Sequence[Fighter]) -> list[int]:
    """For each step, in the order that they are lost, whose it is."""
    return [number for number, fighter in enumerate(side) for _ in range(fighter.steps)]


def _uses(side: Sequence[Fighter], owners: list[int]) -> list[float]:
    return [sum(fighter.use for fighter in side[first:]) for first in owners]


def _volleys(firers: Sequence[Fighter], owners: list[int]) -> list[list[tuple[int, float]]]:
    """By the steps that the enemy has lost: its losses after one more round, with their chances."""
    volleys = []
    for lost in range(len(owners)):
        chances = [1.0] + [0.0] * min(len(firers), len(owners) - lost)
        for firer in firers:
            for more in reversed(range(len(chances) - 1)):
                moved = chances[more] * firer.kills[owners[lost + more]]
                chances[more] -= moved
                chances[more + 1] += moved
        volleys.append(list(enumerate(chances, lost)))
    return volleys


def _between(table: Table, row: float, column: float) -> complex:
    i, down = min(int(row), len(table) - 1), row % 1
    j, across = min(int(column), len(table[0]) - 1), column % 1
    value = corner = table[i][j]
    if down and i + 1 < len(table):
        value += down * (table[i + 1][j] - corner)
    if across and j + 1 < len(table[i]):
        value += across * (table[i][j + 1] - corner)
    return value
