"""The terrain of hexes and hexsides, in the forms in which people keep it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from hexside.components.columns import heading_name
from hexside.components.files import keyword
from hexside.components.hex_names import hexside_ends, hexside_key, known_hex
from hexside.components.layout import MAX_TITLE_ROWS
from hexside.components.legend import Feature, Vocabulary
from hexside.components.problems import noting, warn
from hexside.components.tables import read_cells, read_table
from hexside.core.errors import InputError, quoted
from hexside.hexes.board import Board
from hexside.hexes.grid import Grid
from hexside.hexes.labels import Hex, Numbering, hexside_readings, meant

COMPASS = {
    "flat": ("N", "NE", "SE", "S", "SW", "NW"),
    "pointy": ("NE", "E", "SE", "SW", "W", "NW"),
}
NO_HEX = ("-", "*")
"""In a table laid out like the map."""

_MOST_HEADINGS = 30
_DIRECTION = re.compile(r"(NE|NW|SE|SW|N|E|S|W)(?:[-: ]+(.*))?", re.IGNORECASE)

Row = tuple[str, list[str]]
"""A place, and the cells there."""


class _HexRow(Struct, forbid_unknown_fields=True):
    hex: str
    terrain: str = ""
    place: str = ""
    region: str = ""


class _HexsideRow(Struct, forbid_unknown_fields=True, rename={"a": "from", "b": "to"}):
    a: str
    b: str
    features: str = ""


class HexList:
    """Gathers the hexes of a map. Raises ValueError if the numbering does not suit the grid."""

    def __init__(self, grid: Grid, numbering: Numbering, legend: Mapping[str, Feature]) -> None:
        self.cells = numbering.cells(grid)
        self.terrain: dict[Hex, tuple[str, ...]] = {}
        self.places: dict[Hex, str] = {}
        self.regions: dict[Hex, str] = {}
        self._grid, self._numbering = grid, numbering
        self._labels = {cell: label for label, cell in self.cells.items()}
        self._words = Vocabulary(legend, on_hexside=False)
        self._plain = self._words.known[:1]
        self._in_runs: set[Hex] = set()
        self._run_allowance = 4 * len(self.cells)

    def fill(self) -> None:
        self.terrain = dict.fromkeys(self.cells, self._plain)

    def read(self, path: Path) -> None:
        rows = _rows(path)
        if _is_headed(rows, "hex"):
            return self._read_table(path, rows)
        for at, (_, cells) in enumerate(rows):
            if _is_scale(cells[1:]) and not meant(cells[0], self.cells):
                return self._read_numbered_picture(rows[at], rows[at + 1 :])
            if _is_like_a_hex(cells[0]) or meant(cells[0], self.cells):
                return self._read_list(rows[at:])
            if cells[1:] and any(cell in self._words for cell in cells):
                return self._read_picture(path, rows[at:])
        raise InputError(f"{path}: no hexes were found. Head the columns hex and terrain.")

    def _read_table(self, path: Path, rows: list[Row]) -> None:
        for place, row in read_table(path, "hex").records(_HexRow):
            with noting(place):
                for label in self._add(row.hex, [row.terrain]):
                    if row.place:
                        self.places[label] = row.place
                    if row.region:
                        self.regions[label] = keyword(row.region)
        # A label that is all letters, alone in its row, is taken there for a subheading.
        for _, (first, *rest) in rows:
            if not rest and (alone := meant(first, self.cells)):
                self.terrain.setdefault(alone, self._plain)

    def _read_list(self, rows: list[Row]) -> None:
        for place, (where, *names) in rows:
            with noting(place):
                self._add(where, names)

    def _read_picture(self, path: Path, rows: list[Row]) -> None:
        """A cell for each hex, laid out like the map."""
        grid, widest = self._grid, max(len(cells) for _, cells in rows)
        if len(rows) != grid.rows or widest != grid.columns:
            raise InputError(
                f"{path}: it has {widest} columns and {len(rows)} rows, but the grid has "
                f"{grid.columns} and {grid.rows}. Correct the one or the other."
            )
        for row, (place, cells) in enumerate(rows):
            self._add_row(place, row, range(grid.columns), cells)

    def _read_numbered_picture(self, header: Row, rows: list[Row]) -> None:
        """The same, with the columns' numbers along the top and the rows' down the left."""
        grid, numbering = self._grid, replace(self._numbering, slant="none")
        across = [
            numbering.column_name(numbering.numbers(grid, (n, 0))[0]) for n in range(grid.columns)
        ]
        down = [numbering.row_name(numbering.numbers(grid, (0, n))[1]) for n in range(grid.rows)]
        columns = _positions(header[0], "columns", header[1][1:], across)
        numbers = _positions(header[0], "rows", [cells[0] for _, cells in rows], down)
        for row, (place, cells) in zip(numbers, rows, strict=True):
            self._add_row(place, row, columns, cells[1:])

    def _add_row(self, place: str, row: int, columns: Sequence[int], cells: list[str]) -> None:
        refused: set[str] = set()
        for column, cell in zip(columns, cells + [""] * len(columns), strict=False):
            label = self._labels.get((column, row))
            if label and cell in refused:
                self.terrain[label] = self._plain
            elif label and cell not in NO_HEX:
                with noting(f"{place}, hex {label}") as attempt:
                    self._add(label, [cell])
                if attempt.failed:
                    refused.add(cell)
        with noting(place):
            if extra := cells[len(columns) :]:
                raise InputError(f"{quoted(extra[-1])} is under no heading. Number its column.")

    def _add(self, where: str, names: list[str]) -> list[Hex]:
        labels = self._named(where)
        fresh = [label for label in labels if label not in self.terrain]
        # A hex whose terrain is misspelt stays on the map, so that nothing else is blamed.
        self.terrain |= dict.fromkeys(fresh, self._plain)
        kinds = self._words.keys(names) or self._plain
        self.terrain |= dict.fromkeys(fresh, kinds)
        if labels[1:]:
            self._in_runs.update(labels)
        for label in sorted(set(labels) - set(fresh)):
            if label not in self._in_runs or self.terrain[label] != kinds:
                raise InputError(f"hex {label} is listed twice. Put all its terrain in one row.")
        return labels

    def _named(self, where: str) -> list[Hex]:
        """One hex, or the run or block from one to another: `5107-5110`."""
        if label := meant(where, self.cells):
            return [label]
        span = re.sub(r"\u2013|\u2014|~|\.\.+|\bto\b", "-", where)
        corners = next(hexside_readings(span, self.cells), None)
        if corners is None:
            return [known_hex(where, self.cells)]
        (left, right), (top, bottom) = map(
            sorted, zip(*map(self.cells.__getitem__, corners), strict=True)
        )
        self._run_allowance -= (right - left + 1) * (bottom - top + 1)
        if self._run_allowance < 0:
            raise InputError("the runs cover the map several times over. List each hex once.")
        block = ((c, r) for c in range(left, right + 1) for r in range(top, bottom + 1))
        return [self._labels[cell] for cell in block if cell in self._labels]


def read_hexsides(
    path: Path, board: Board, legend: Mapping[str, Feature]
) -> dict[str, tuple[str, ...]]:
    words = Vocabulary(legend, on_hexside=True)
    sides: dict[str, tuple[str, ...]] = {}

    def add(a: str, b: str, names: list[str]) -> None:
        key, kinds = hexside_key(board, a, b), words.keys(names)
        if not kinds:
            raise InputError(f"nothing is named for {key}. Give a feature, or delete the row.")
        sides[key] = tuple(dict.fromkeys(sides.get(key, ()) + kinds))

    rows = _rows(path)
    if _is_headed(rows, "features") and _is_headed(rows, "from"):
        for place, side in read_table(path, "features").records(_HexsideRow):
            with noting(place):
                add(side.a, side.b, [side.features])
        return sides
    begun = False
    for place, cells in rows:
        begun = begun or _is_like_a_hex(cells[0]) or any(cell in words for cell in cells[1:])
        if begun:
            with noting(place):
                for a, b, names in _hexsides_in([cell for cell in cells if cell], board, words):
                    add(a, b, names)
    if rows[1:] and not begun:
        raise InputError(f"{path}: no hexsides were found. Head the columns from, to and features.")
    return sides


def _hexsides_in(
    cells: list[str], board: Board, words: Vocabulary
) -> Iterator[tuple[str, str, list[str]]]:
    """`1009, 1010, river`, or `1009-1010, river`, or `1009, S-river, NE-road`."""
    first, *rest = cells
    if "-" in first and not meant(first, board):
        yield (*hexside_ends(first, board.index), rest)
        return
    here = known_hex(first, board.index)
    if not rest or meant(rest[0], board) or not _DIRECTION.fullmatch(rest[0]):
        yield here, "".join(rest[:1]), rest[1:]
        return
    compass = COMPASS[board.grid.top]
    while rest:
        cell = rest.pop(0)
        side = _DIRECTION.fullmatch(cell)
        if not side or side[1].upper() not in compass:
            raise InputError(
                f"{quoted(cell)} names no side of a hex. Begin it with one of {', '.join(compass)}."
            )
        name = side[2] or (rest.pop(0) if rest else "")
        if name not in words:
            # Which way a slope faces follows from the ground on either side.
            name = re.sub(r"(?i)^(up|down)[- ]", "", name)
        if there := board.toward(here, compass.index(side[1].upper())):
            yield here, there, [name]
        else:
            words.keys([name])
            warn(f"{quoted(cell)} leads off the map, and is not used.", "Check the direction.")


def _rows(path: Path) -> list[Row]:
    """Without blank rows, comments, or an empty margin on the left."""
    rows = []
    for number, cells in enumerate(read_cells(path), 1):
        filled = [cell.strip() for cell in cells]
        while filled and not filled[-1]:
            filled.pop()
        if filled and not re.match(r"#( |$)|//", filled[0]):
            rows.append((f"{path.name}, row {number}", filled))
    lists = (cells for _, cells in rows if cells[1:])
    margin = min((next(n for n, cell in enumerate(cells) if cell) for cells in lists), default=0)
    return [(place, cells[margin:]) for place, cells in rows if cells[margin:]]


def _is_headed(rows: list[Row], key: str) -> bool:
    """A lone `hex` is left to the reader of plain lists, to which it is a title."""
    top = (cells[:_MOST_HEADINGS] for _, cells in rows[:MAX_TITLE_ROWS] if cells[1:])
    headings = (cell for cells in top if not any(map(str.isdigit, cells)) for cell in cells)
    return any(heading_name(cell[:60], (key,)) == key for cell in headings)


def _is_like_a_hex(cell: str) -> bool:
    return bool(re.match(r"-?[A-Za-z]{0,3}[-./_]?\d[-\w./]*($|\s*(-|\u2013|to\b))", cell))


def _is_scale(cells: list[str]) -> bool:
    """Whether these are the numbers or letters of columns."""
    return len(cells) > 1 and all(re.fullmatch(r"-?\d+|[A-Za-z]{1,2}", cell) for cell in cells)


def _positions(place: str, kind: str, headings: list[str], printed: list[str]) -> list[int]:
    """Where headings lie on the grid: by their printed numbers, or else just as they come."""
    at = {name.lstrip("0"): position for position, name in enumerate(printed)}
    names = [heading.upper().lstrip("0") for heading in headings]
    if all(name in at for name in names):
        return [at[name] for name in names]
    if len(names) == len(printed):
        return list(range(len(names)))
    raise InputError(
        f"{place}: the {kind} here run from {quoted(headings[0])} to {quoted(headings[-1])}, but "
        f"the map's run from {printed[0]} to {printed[-1]}. Correct this table or map.toml."
    )
