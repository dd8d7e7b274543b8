"""Itemised totals, and combat tables by odds or by differential."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import product
from math import ceil

from hexside.components.headings import read_bands, read_odds, read_rolls
from hexside.components.notation import band_text, odds_in, odds_text, plain_result, unmarked
from hexside.components.problems import note, noting, whole
from hexside.components.tables import Table
from hexside.core.display import Chart
from hexside.core.errors import InputError
from hexside.core.ruling import Item

ONE_DIE = range(1, 7)


def dice_totals(count: int, faces: int, lowest: int = 1) -> tuple[int, ...]:
    """The total of each way in which the dice can fall."""
    return tuple(sorted(map(sum, product(range(lowest, lowest + faces), repeat=count))))


def half_up(number: int) -> int:
    return (number + 1) // 2


class Tally:
    """A total that remembers its reasons: the number, the preview and the citations in one."""

    def __init__(self) -> None:
        self.total = 0
        self.items: list[Item] = []

    def add(self, amount: int, label: str, *cites: str) -> None:
        self.total += amount
        self.items.append(Item(label, f"{amount:+}", cites))

    def scale(self, rule: Callable[[int], int], label: str, *cites: str) -> None:
        before, self.total = self.total, rule(self.total)
        self.items.append(Item(label, f"{before} becomes {self.total}", cites))

    def include(self, part: "Tally") -> None:
        self.total += part.total
        self.items += part.items

    def remark(self, label: str, *cites: str) -> None:
        self.items.append(Item(label, "", cites))


class CombatTable:
    """Columns of results, with a row for each roll. Rolls past the ends use the last.

    `rolls` are the totals that the dice can show, each as often as it comes up.
    """

    def __init__(
        self, table: Table, read_result: Callable[[str], str], rolls: Sequence[int] = ONE_DIE
    ) -> None:
        die = table.header.index("die")
        others = [at for at in range(len(table.header)) if at != die]
        self.rolls = rolls
        self.columns = tuple(table.header[at] for at in others)
        results = [[""] * len(others) for _ in table.rows]
        with whole():
            with noting():
                self._read_headings(lambda column: table.cell(None, others[column]))
            with noting():
                rows = _rows_by_roll(table, die, rolls)
            known: dict[str, str] = {}
            for number, row in enumerate(table.rows):
                # The rolls of a range share a row of the file, and so its mistakes.
                is_shared = number and table.lines[number] == table.lines[number - 1]
                if is_shared and all(row[at] == table.rows[number - 1][at] for at in others):
                    results[number] = results[number - 1]
                    continue
                for column, at in enumerate(others):
                    if row[at] not in known:
                        with noting(f"{table.cell(number, at)}, column {table.header[at]}"):
                            known[row[at]] = read_cell(row[at], read_result)
                    results[number][column] = known.get(row[at], "")
        self._first = min(rows)
        self._rows = [results[number] for number in rows.values()]

    def _read_headings(self, where: Callable[[int], str]) -> None:
        """Any will do, unless a subclass gives them a meaning."""

    def shifted(self, column: int, shift: int) -> str:
        return self.columns[max(0, min(column + shift, len(self.columns) - 1))]

    def result(self, column: str, die: int) -> str:
        row = max(0, min(die - self._first, len(self._rows) - 1))
        return self._rows[row][self.columns.index(column)]

    def chances(self, column: str, modifier: int = 0) -> dict[str, int]:
        """How many of the `rolls` give each result."""
        return dict(Counter(self.result(column, die + modifier) for die in self.rolls))

    def chart(self, lit: str = "") -> Chart:
        rows = [(str(die), *row) for die, row in enumerate(self._rows, self._first)]
        return Chart((("Die", *self.columns), *rows), self.columns.index(lit) + 1 if lit else None)


class DifferentialTable(CombatTable):
    """Headed by attack less defence: -1, 0, +1, +2..+3 and so on. A column runs up to the next."""

    def _read_headings(self, where: Callable[[int], str]) -> None:
        bands = read_bands(self.columns, where)
        self.columns = tuple(map(band_text, bands))
        self._lows, self._highest = [band.low for band in bands], bands[-1].high

    def index(self, difference: int) -> int:
        """Differences beyond either end count on, as if the table were wider."""
        beyond = min(0, difference - self._lows[0]) + max(0, difference - self._highest)
        return max(0, bisect_right(self._lows, difference) - 1) + beyond

    def column(self, difference: int) -> str:
        return self.columns[max(0, bisect_right(self._lows, difference) - 1)]


class OddsTable(CombatTable):
    """Headed by odds such as `3:1`: its own, or one of several rows of `headings`."""

    def __init__(
        self,
        table: Table,
        read_result: Callable[[str], str],
        headings: Sequence[str] = (),
        rolls: Sequence[int] = ONE_DIE,
    ) -> None:
        if headings and len(headings) != len(table.header) - 1:
            raise InputError(
                f"{table.file} has {len(table.header) - 1} columns, not {len(headings)}. "
                "Give the two tables the same number."
            )
        self._headings = tuple(headings)
        super().__init__(table, read_result, rolls)

    def _read_headings(self, where: Callable[[int], str]) -> None:
        stated = self._headings or self.columns
        self._ratios = read_odds(
            stated, (lambda at: f"column {at + 1}") if self._headings else where
        )
        # An older record has its headings as they were typed, and its rulings repeat them.
        self.columns = tuple(
            heading if odds_in(heading) == odds else odds_text(odds)
            for heading, odds in zip(stated, self._ratios, strict=True)
        )

    def odds(self, attack: int, defense: int) -> tuple[int, str]:
        """The column for these strengths, rounded for the defender, and its heading.

        Odds beyond either end count on in whole ratios, as if the table were wider.
        """
        attack, defense = max(attack, 1), max(defense, 1)
        lowest, highest = self._ratios[0], self._ratios[-1]
        reached = sum(attack * r.denominator >= defense * r.numerator for r in self._ratios)
        if not reached:
            # Whole ratios are numbered by their difference: 2:1 is 1, 1:1 is 0 and 1:2 is -1.
            ours, theirs = max(1, attack // defense), -(-defense // attack)
            first = ceil(lowest) - max(1, int(1 / lowest))
            return ours - theirs - first, f"{ours}:{theirs}"
        if attack // defense > highest:
            return reached - 1 + attack // defense - int(highest), f"{attack // defense}:1"
        return reached - 1, self.columns[reached - 1]


def _rows_by_roll(table: Table, die: int, rolls: Sequence[int]) -> dict[int, int]:
    rows, ends = read_rolls([row[die] for row in table.rows], lambda row: table.cell(row, die))
    ends += table.open_ends
    least, most = min(rolls), max(rolls)
    if (
        not rows
        or (min(rows) > least and "<" not in ends)
        or (max(rows) < most and ">" not in ends)
    ):
        missing = most if rows and (min(rows) <= least or "<" in ends) else least
        line = table.lines[-(missing == most)] if rows else table.header_line
        note(
            f"{table.file}, row {line}: the die column must run from {least} to {most}, or beyond",
            f"Add a row for {missing}.",
        )
        return {}
    low, high = min(rows), max(rows)
    every = range(min(low, least), max(high, most) + 1)
    return {roll: rows[max(low, min(roll, high))] for roll in every}


def read_cell(cell: str, read_result: Callable[[str], str]) -> str:
    """As it is written if that is a result, or else without its footnote marks and slashes."""
    try:
        return read_result(cell)
    except InputError:
        plain = plain_result(unmarked(cell))
        for other in (unmarked(cell), plain, "/".join(plain[at:][:2] for at in (0, 2))):
            if other != cell and plain_result(other) == plain:
                with suppress(InputError):
                    return read_result(other)
        raise
