"""How a map prints the number of each hex, and which hex someone means by a number."""

import re
from collections.abc import Container, Iterator, Mapping
from functools import lru_cache
from itertools import product
from string import ascii_uppercase
from typing import Annotated, Literal

from msgspec import Meta, Struct

from hexside.hexes.grid import Cell, Grid

Hex = Annotated[str, "hex"]
"""A hex is known by its printed label everywhere above this layer. Its letters are capitals."""

LABEL = re.compile(r"[A-Z0-9._/-]{1,80}")
SEPARATORS = ("", ".", "-", "/", "_")
NO_HEX = "*"
MAX_NUMBER = 999
MAX_DIGITS = 4

_First = Annotated[int, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]
_Digits = Annotated[int, Meta(ge=1, le=MAX_DIGITS)]


class Numbering(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Columns count eastward and rows southward, unless reversed."""

    order: Literal["column-row", "row-column"] = "column-row"
    first_column: _First = 1
    first_row: _First = 1
    columns_reversed: bool = False
    rows_reversed: bool = False
    digits: _Digits = 2
    column_digits: _Digits | None = None
    row_digits: _Digits | None = None
    separator: str = ""
    letters: Literal["none", "columns", "rows", "both"] = "none"
    """Which are lettered. A is number 1."""
    after_z: Literal["aa-bb", "aa-ab"] = "aa-bb"
    slant: Literal["none", "up", "down"] = "none"
    """Hexes of one number lie on a diagonal, which goes up or down as it goes east."""
    labels: tuple[str, ...] = ()
    """For a map that follows no rule: each row's labels from the west, with * for no hex."""

    def __post_init__(self) -> None:
        if self.separator not in SEPARATORS:
            raise ValueError(f"the separator must be one of {' '.join(SEPARATORS[1:])}, or empty")

    def label(self, grid: Grid, cell: Cell) -> Hex:
        """Empty if `labels` leaves the cell out."""
        column, row = cell
        if self.labels:
            listed = "".join(self.labels[row : row + 1]).upper().split()
            return "".join(listed[column : column + 1]).strip(NO_HEX)
        column, row = self.numbers(grid, cell)
        parts = self.column_name(column), self.row_name(row)
        return self.separator.join(parts[::-1] if self.order == "row-column" else parts)

    def numbers(self, grid: Grid, cell: Cell) -> tuple[int, int]:
        """The column and row that a cell's label is made of."""
        column, row = cell
        if self.slant != "none":
            x, y = grid.centre(cell)
            sign = 1 if self.slant == "up" else -1
            if grid.top == "flat":
                row = (y + sign * x) // 2
            else:
                column = (x + sign * y) // 2
        return (
            self.first_column + (grid.columns - 1 - column if self.columns_reversed else column),
            self.first_row + (grid.rows - 1 - row if self.rows_reversed else row),
        )

    def column_name(self, number: int) -> str:
        return self._spelt(number, self.letters in ("columns", "both"), self.column_digits)

    def row_name(self, number: int) -> str:
        return self._spelt(number, self.letters in ("rows", "both"), self.row_digits)

    def cells(self, grid: Grid) -> Mapping[Hex, Cell]:
        """Every label of the grid with its cell."""
        return _listed_cells(self, grid) if self.labels else _ruled_cells(self, grid)

    def _spelt(self, number: int, lettered: bool, digits: int | None) -> str:
        if lettered:
            return lettering(number - 1, doubled=self.after_z == "aa-bb")
        return numeral(number, digits or self.digits)


@lru_cache(maxsize=16)
def _ruled_cells(numbering: Numbering, grid: Grid) -> dict[Hex, Cell]:
    cells = {numbering.label(grid, cell): cell for cell in grid.cells()}
    if len(cells) < grid.columns * grid.rows:
        raise ValueError("two hexes get the same number. Give more digits, or a separator")
    return cells


def _listed_cells(numbering: Numbering, grid: Grid) -> dict[Hex, Cell]:
    cells: dict[Hex, Cell] = {}
    for row, line in enumerate(numbering.labels):
        for column, label in enumerate(line.upper().split()):
            if label == NO_HEX:
                continue
            if not LABEL.fullmatch(label):
                raise ValueError(f"{label[:20]!r} is no label. Use letters, digits and . - / _")
            if label in cells:
                raise ValueError(f"two hexes get the same number, {label}. Change one of them")
            if row >= grid.rows or column >= grid.columns:
                raise ValueError(f"{label} lies outside the grid. Add columns or rows")
            cells[label] = column, row
    return cells


def numeral(number: int, digits: int) -> str:
    return "-" * (number < 0) + str(abs(number)).zfill(digits)


def lettering(index: int, *, doubled: bool = True) -> str:
    """A for 0. After Z comes AA, and then BB if `doubled` or else AB. Before A comes -B."""
    if index < 0:
        return "-" + lettering(-index, doubled=doubled)
    rounds, letter = divmod(index, len(ascii_uppercase))
    if doubled or not rounds:
        return ascii_uppercase[letter] * (rounds + 1)
    return lettering(rounds - 1, doubled=False) + ascii_uppercase[letter]


def meant(word: str, hexes: Container[Hex]) -> Hex | None:
    """The hex that a word means, whatever its letter case and whatever zeros it has lost."""
    if word in hexes:
        return word
    word = word.strip().removeprefix("'").upper()
    return next((label for label in _spellings(word) if label in hexes), None)


def hexside_readings(key: str, hexes: Container[Hex]) -> Iterator[tuple[Hex, Hex]]:
    """The two hexes of `1009-1010`. Labels may hold hyphens too, so each hyphen is tried."""
    for hyphen in re.finditer("-", key[:200]):
        a, b = meant(key[: hyphen.start()], hexes), meant(key[hyphen.end() :], hexes)
        if a and b:
            yield a, b


def _spellings(word: str) -> Iterator[str]:
    yield word
    widths = range(1, MAX_DIGITS + 1)
    if decimal := re.fullmatch(r"([0-9]+)(?:[.,]([0-9]+))?", word):
        whole, fraction = decimal[1], decimal[2] or ""
        if not fraction.strip("0"):
            yield from (whole.zfill(width) for width in range(len(whole), 2 * MAX_DIGITS + 1))
        # A spreadsheet takes 05.10 for a number, and makes it 5.1.
        for before, after in product(widths, widths):
            yield f"{whole.zfill(before)}.{fraction.ljust(after, '0')}"
        return
    parts = re.split(r"([0-9]+)", word)
    if len(parts) in (3, 5):
        numbers = [part.lstrip("0") for part in parts[1::2]]
        for chosen in product(widths, repeat=len(numbers)):
            parts[1::2] = map(str.zfill, numbers, chosen)
            yield "".join(parts)
