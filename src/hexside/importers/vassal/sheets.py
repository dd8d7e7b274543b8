"""A board as a Hexside map: which of its hexes are in play, and the numbering that labels them."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import msgspec

from hexside.components.maps import Map, Picture
from hexside.core.errors import quoted
from hexside.core.ruling import counted
from hexside.hexes.grid import Cell, Grid
from hexside.hexes.labels import LABEL, NO_HEX, SEPARATORS, Hex, Numbering, lettering
from hexside.importers.vassal.boards import Board, Spot
from hexside.importers.vassal.grids import LOCATION, XY, HexGrid, Raw
from hexside.importers.vassal.report import some

_ON_GRID = 0.25
"""How far, in hexes, a zone's own grid may stray from the main one and still join it."""


@dataclass
class Sheet:
    board: Board
    map: Map
    lattice: HexGrid
    """The grid that has most of the hexes."""
    labels: dict[Raw, Hex]
    """Of the hexes in play."""
    cell: Callable[[Raw], Cell]
    warnings: list[str]

    def label_of(self, spot: Spot) -> str:
        """The module's label; or ours, if it has none."""
        if spot.grid.labels:
            return spot.grid.label(spot.raw)
        raw = self.lattice.nearest(spot.centre)
        numbering = Numbering() if self.map.numbering.labels else self.map.numbering
        return self.labels.get(raw) or numbering.label(self.map.grid, self.cell(raw))

    def hex_at(self, point: XY) -> Hex:
        return self.labels.get(self.lattice.nearest(point), "")


def make_sheet(board: Board, picture: str) -> Sheet | None:
    """None if no hex has its centre on the board."""
    on_board = [spot for spot in board.spots if board.holds(spot.centre)]
    if not on_board:
        return None
    lattice = Counter(spot.grid for spot in on_board).most_common(1)[0][0]
    warnings: list[str] = []
    spots = _in_play(_on_lattice(on_board, lattice, warnings), warnings)

    # Staggering the numbers of odd lines is the same as shifting the even lines instead.
    stagger = bool(lattice.labels and lattice.labels.stagger)
    lines = [line for line, _ in spots]
    steps = [step + line % 2 * stagger for line, step in spots]
    line0, step0 = min(lines), min(steps)

    def cell(raw: Raw) -> Cell:
        line, step = raw[0] - line0, raw[1] + raw[0] % 2 * stagger - step0
        return (step, line) if lattice.sideways else (line, step)

    columns, rows = map(int, lattice.turned((max(lines) - line0 + 1, max(steps) - step0 + 1)))
    shifted = line0 % 2 == stagger
    grid = Grid(
        columns, rows, "pointy" if lattice.sideways else "flat", "even" if shifted else "odd"
    )
    numbering = _numbering(
        grid, lattice, {cell(raw): spot for raw, spot in spots.items()}, warnings
    )
    by_cell = {at: label for label, at in numbering.cells(grid).items()}
    labels = {raw: by_cell[cell(raw)] for raw in sorted(spots)}

    origin = lattice.x0 + line0 * lattice.dx, lattice.y0 + (step0 - stagger / 2) * lattice.dy
    across, down = lattice.turned((lattice.dx, lattice.dy))
    placed = Picture(picture, lattice.turned(origin), (across, 0.0), (0.0, down))
    sheet = Map(
        grid,
        numbering,
        title=board.name,
        terrain=dict.fromkeys(labels.values(), ()),
        places={labels[raw]: name for raw, name in _places(board, spots)},
        picture=placed if picture else None,
    )
    return Sheet(board, sheet, lattice, labels, cell, warnings)


def _on_lattice(spots: list[Spot], lattice: HexGrid, warnings: list[str]) -> dict[Raw, Spot]:
    joined = {spot.raw: spot for spot in spots if spot.grid is lattice}
    strays: dict[str, None] = {}
    for spot in spots:
        if spot.grid is not lattice:
            raw = lattice.nearest(spot.centre)
            near = math.dist(lattice.centre(raw), spot.centre) < _ON_GRID * lattice.dy
            if near and spot.grid.is_like(lattice):
                joined.setdefault(raw, spot)
            else:
                strays[spot.home.name if spot.home else "the background"] = None
    if strays:
        warnings.append(
            f"The hexes of {some(strays)} do not line up with the main grid, and were left out. "
            "If they are in play, add them in the workshop."
        )
    return joined


def _in_play(spots: dict[Raw, Spot], warnings: list[str]) -> dict[Raw, Spot]:
    """Without the hexes under charts and boxes. A box round a single hex only names it.

    A hex in the crack between two boxes touches no other, and goes too.
    """
    clear = {raw for raw, spot in spots.items() if not spot.boxed}
    if not len(spots) / 2 <= len(clear) < len(spots):
        return spots
    kept = {
        raw: spot
        for raw, spot in spots.items()
        if sum(near in clear for near in _around(raw)) >= (6 if spot.boxed else 1)
    } or spots
    if len(kept) < len(spots):
        boxes = {
            spot.zone.name: None for raw, spot in spots.items() if raw not in kept and spot.zone
        }
        warnings.append(
            f"{counted(len(spots) - len(kept), 'hex', 'hexes')} under charts or boxes "
            f"({some(boxes)}) stay off the map. If any are in play, add them in the workshop."
        )
    return kept


def _around(raw: Raw) -> set[Raw]:
    line, step = raw
    beside = {(line + side, step + line % 2 - back) for side in (-1, 1) for back in (0, 1)}
    return beside | {(line, step - 1), (line, step + 1)}


def _places(board: Board, spots: dict[Raw, Spot]) -> Iterator[tuple[Raw, str]]:
    """A zone of one hex with a short name is a town or the like."""
    sizes = Counter(spot.zone for spot in board.spots)
    for raw, spot in spots.items():
        if spot.zone and sizes[spot.zone] == 1 and 0 < len(spot.zone.name) <= 24:
            yield raw, spot.zone.name


def _numbering(
    grid: Grid, lattice: HexGrid, spots: dict[Cell, Spot], warnings: list[str]
) -> Numbering:
    if not any(spot.grid.labels for spot in spots.values()):
        return Numbering(digits=2 if max(grid.columns, grid.rows) < 100 else 3)
    for separator, spell in _spellings(lattice, spots):
        wanted = {cell: spell(cell, spot).upper() for cell, spot in spots.items()}
        if len(set(wanted.values())) < len(wanted) or not all(
            map(LABEL.fullmatch, wanted.values())
        ):
            continue
        for cell, spot in spots.items():
            if (theirs := spot.grid.label(spot.raw)).upper() != wanted[cell]:
                warnings.append(
                    "The module's hex numbers repeat, or cannot be typed as one word, so they "
                    f"were changed: {quoted(theirs)} is now {wanted[cell]}. "
                    "To number them otherwise, edit [numbering] in map.toml."
                )
                break
        return _by_rule(grid, lattice, spots, separator, wanted) or Numbering(
            labels=tuple(
                " ".join(wanted.get((column, row), NO_HEX) for column in range(grid.columns))
                for row in range(grid.rows)
            )
        )
    raise AssertionError("labels made from cells are sound and distinct")


def _spellings(
    lattice: HexGrid, spots: dict[Cell, Spot]
) -> Iterator[tuple[str, Callable[[Cell, Spot], str]]]:
    """Ways to label the hexes, each with its separator. The module's own comes first."""
    own = lattice.labels.separator if lattice.labels else ""
    typed = own if own in SEPARATORS else "."
    grids = {each: n for n, each in enumerate(dict.fromkeys(s.grid for s in spots.values()))}

    def plain(cell: Cell) -> str:
        return f"{cell[0] + 1:02}.{cell[1] + 1:02}"

    def by_zone(cell: Cell, spot: Spot) -> str:
        label = spot.grid.label(spot.raw)
        if spot.home and LOCATION in spot.home.template:
            label = spot.home.decorated(label)
        return label.replace(" ", "")

    def by_grid(cell: Cell, spot: Spot) -> str:
        return lettering(grids[spot.grid]) + (spot.grid.label(spot.raw, typed) or plain(cell))

    yield typed, lambda cell, spot: spot.grid.label(spot.raw)
    yield typed, lambda cell, spot: spot.grid.label(spot.raw, typed)
    yield ".", lambda cell, spot: spot.grid.label(spot.raw, ".")
    yield typed, by_zone
    yield typed, by_grid
    yield ".", lambda cell, spot: plain(cell)


def _by_rule(
    grid: Grid, lattice: HexGrid, spots: dict[Cell, Spot], separator: str, wanted: dict[Cell, Hex]
) -> Numbering | None:
    """The numbering that gives just the wanted labels, if there is one."""
    labels = lattice.labels
    if labels is None:
        return None
    values = [lattice.values(spot.raw, labels) for spot in spots.values() if spot.grid is lattice]
    if not values:
        return None
    lowest = map(min, zip(*values, strict=True))
    axes = list(zip((labels.line, labels.step), lowest, lattice.descending(), strict=True))
    (column, first_column, leftward), (row, first_row, upward) = axes[
        :: -1 if lattice.sideways else 1
    ]
    stated = {
        "order": "column-row" if labels.line_first != lattice.sideways else "row-column",
        "first_column": first_column + column.lettered,
        "first_row": first_row + row.lettered,
        "columns_reversed": leftward,
        "rows_reversed": upward,
        "separator": separator,
        "letters": ("none", "columns", "rows", "both")[column.lettered + 2 * row.lettered],
    }
    widths = {part.digits for part in (column, row) if not part.lettered}
    if len(widths) > 1:
        stated |= {"column_digits": column.digits, "row_digits": row.digits}
    elif widths:
        stated["digits"] = min(widths)
    try:
        numbering = msgspec.convert(stated, Numbering)
        cells = numbering.cells(grid)
    except ValueError:
        return None
    return numbering if all(cells.get(label) == cell for cell, label in wanted.items()) else None
