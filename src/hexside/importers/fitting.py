"""Fitting a grid to a scan, from three hexes that the owner has clicked and numbered.

Three points fit any grid, if its hexes may be stretched and sheared at will. So every way to lay
the numbers on hexes is tried, and the one that needs the least distortion wins. Points are complex
numbers. A place w on a regular grid lies at `origin + turn * (w + strain * conj(w))`: `turn`
scales and rotates, and `strain` stretches by its real part and shears by its imaginary part.
"""

import cmath
import math
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from hexside.components.maps import Map, Picture
from hexside.core.errors import InputError
from hexside.hexes.grid import MAX_SIDE, Cell, Grid
from hexside.hexes.labels import MAX_NUMBER, Numbering
from hexside.importers.typed_labels import Series, Style, styles_of

MAX_CLICKS = 20

_LINE_GAP = math.sqrt(3) / 2
"""Distances on the grid are in hexes, from centre to centre."""
_CLICK_PIXELS, _CLICK_HEXES = 2.0, 0.025
_USUAL_STRETCH, _USUAL_SHEAR = 0.006, 0.002
_MOST_STRETCH, _MOST_SHEAR = 0.08, 0.03
_MOST_TILT = math.radians(12)
_MOST_MISS = 0.25
_LEAST_HEX_PIXELS = 6
_SLANT_COST = 4
"""Costs are like chi-squared. Diagonal numbering is rare, and must fit that much better."""
_DECISIVE = 3
_MOST_DOUBT = 0.4
"""How far the slips of the clicks may carry the grid, at the image's corners."""
_INSET = 0.25


class Click(Struct, frozen=True):
    x: float
    y: float
    label: str


class _Scheme(NamedTuple):
    """A way to lay numbers on hexes. A line is a straight column or row, and a step a hex of it."""

    style: Style
    flat: bool
    line_first: bool
    line_sign: int
    step_sign: int
    parity: int
    """Of the numbers of the lines that are shifted by half a hex."""
    slant: int

    @property
    def series(self) -> tuple[Series, Series]:
        first, second, _ = self.style
        return (first, second) if self.line_first else (second, first)

    def clicked(self) -> list[tuple[int, int]]:
        lines, steps = self.series
        return list(zip(lines.numbers, steps.numbers, strict=True))

    def doubled(self, line: int, step: int) -> tuple[int, int]:
        """Lines across, and half hexes along."""
        across = self.line_sign * line
        shift = self.slant * across if self.slant else line % 2 == self.parity
        return across, 2 * self.step_sign * step + shift

    def place(self, across: float, halves: float) -> complex:
        u, v = across * _LINE_GAP, halves / 2
        return complex(u, v) if self.flat else complex(v, u)


class _Fit(NamedTuple):
    cost: float
    scheme: _Scheme
    origin: complex
    turn: complex
    strain: complex
    doubt: float
    """How far off, in hexes, a point may be for each pixel that it lies from the clicks."""

    def pixel(self, across: float, halves: float) -> complex:
        w = self.scheme.place(across, halves)
        return self.origin + self.turn * (w + self.strain * w.conjugate())


def fit_grid(file: str, size: tuple[int, int], clicks: Sequence[Click]) -> Map:
    """A map of every hex on the image, with no terrain. More than three clicks make it truer."""
    points = _points(size, clicks)
    schemes = [
        scheme for style in styles_of([c.label for c in clicks]) for scheme in _schemes(style)
    ]
    if len(set(schemes[0].clicked())) < len(clicks):
        raise InputError("two of the hexes have the same number. Check what you typed.")
    fits = sorted(filter(None, (_fit(each, points) for each in schemes)), key=lambda f: f.cost)
    if not fits:
        raise InputError(
            "no grid of hexes has those numbers at those places. Check the numbers, and that "
            "the image is upright."
        )
    best = fits[0]
    corners = [complex(x, y) for x, y in product((0, size[0]), (0, size[1]))]
    middle = sum(points) / len(points)
    if best.doubt * max(abs(corner - middle) for corner in corners) > _MOST_DOUBT:
        raise InputError(
            "these hexes are too close together to place the rest. Click hexes near three corners."
        )
    if fits[1:] and fits[1].cost < best.cost + _DECISIVE:
        raise InputError(_undecided(best.scheme))
    return _map(best, file, size)


def _points(size: tuple[int, int], clicks: Sequence[Click]) -> list[complex]:
    if not 3 <= len(clicks) <= MAX_CLICKS:
        raise InputError(f"the grid needs from 3 to {MAX_CLICKS} hexes. Click near three corners.")
    if not all(0 <= click.x <= size[0] and 0 <= click.y <= size[1] for click in clicks):
        raise InputError("a click is outside the image. Click the centres of hexes.")
    points = [complex(click.x, click.y) for click in clicks]
    a, b = max(combinations(points, 2), key=lambda pair: abs(pair[0] - pair[1]))
    if a == b or max(abs(((point - a) / (b - a)).imag) for point in points) < 0.06:
        raise InputError("these hexes lie in one line. Click one that is well to the side of it.")
    return points


def _schemes(style: Style) -> Iterator[_Scheme]:
    shifts = ((0, 0), (1, 0), (0, 1), (0, -1))
    for flat, line_first, across, along, shift in product(
        (True, False), (True, False), (1, -1), (1, -1), shifts
    ):
        yield _Scheme(style, flat, line_first, across, along, *shift)


def _fit(scheme: _Scheme, points: list[complex]) -> _Fit | None:
    places = [scheme.place(*scheme.doubled(*numbers)) for numbers in scheme.clicked()]
    grid, seen = _centred(places), _centred(points)
    turn = _projection(seen, grid)
    mirror = [w.conjugate() for w in grid]
    overlap = _projection(mirror, grid)
    # What strain can do that a turn cannot.
    bend = [m - overlap * w for m, w in zip(mirror, grid, strict=True)]
    if abs(turn) < _LEAST_HEX_PIXELS or _power(bend) < 1e-6:
        return None
    rest = [z / turn - w for z, w in zip(seen, grid, strict=True)]
    needed = _projection(rest, bend)
    misses = [r - needed * b for r, b in zip(rest, bend, strict=True)]
    slip = max(_CLICK_PIXELS / abs(turn), _CLICK_HEXES)
    variance = slip**2 / _power(bend)

    cost, strains = _power(misses) / slip**2 + _SLANT_COST * abs(scheme.slant), []
    for part, usual in ((needed.real, _USUAL_STRETCH), (needed.imag, _USUAL_SHEAR)):
        # Student's t: most maps are nearly regular, but a few are far from it.
        cost += 4 * math.log1p(part**2 / (variance + usual**2) / 3)
        likely = max(usual**2, part**2 - variance)
        strains.append(part * likely / (likely + variance))
    strain = complex(*strains)
    strained = [w + strain * w.conjugate() for w in places]
    turn = _projection(seen, _centred(strained))
    if (
        abs(cmath.phase(turn)) > _MOST_TILT
        or abs(strain.real) > _MOST_STRETCH
        or abs(strain.imag) > _MOST_SHEAR
        or max(map(abs, misses)) > _MOST_MISS
    ):
        return None
    origin = (sum(points) - turn * sum(strained)) / len(points)
    doubt = math.sqrt(slip**2 / _power(grid) + variance) / abs(turn)
    return _Fit(cost, scheme, origin, turn, strain, doubt)


def _centred(points: list[complex]) -> list[complex]:
    middle = sum(points) / len(points)
    return [point - middle for point in points]


def _power(points: list[complex]) -> float:
    return sum(abs(point) ** 2 for point in points)


def _projection(points: list[complex], onto: list[complex]) -> complex:
    """The multiple of `onto` that comes nearest to the points."""
    return sum(p * w.conjugate() for p, w in zip(points, onto, strict=True)) / (_power(onto) or 1)


def _undecided(scheme: _Scheme) -> str:
    line = "column" if scheme.flat else "row"
    if len({number % 2 for number in scheme.series[0].numbers}) == 1:
        return (
            f"these hexes do not show which {line}s are shifted by half a hex, as they are all an "
            f"even number of {line}s apart. Click a hex in the next {line} instead of one of them."
        )
    return (
        f"two different grids fit these hexes. Click two hexes far apart in the same {line}, "
        f"and one far from them, an odd number of {line}s away."
    )


def _on_image(fit: _Fit, size: tuple[int, int]) -> dict[tuple[int, int], tuple[int, int]]:
    """The doubled place of each hex that is on the image and has a number, by its numbers."""
    scheme, pixels = fit.scheme, abs(fit.turn)
    if max(size) / pixels > MAX_SIDE * _LINE_GAP:
        raise InputError(
            f"the map would be over {MAX_SIDE} hexes across, which is the limit. Check the numbers."
        )
    reach = math.ceil((1.8 if scheme.slant else 1.4) * max(size) / pixels)
    spans = []
    for series in scheme.series:
        fixed = not (scheme.style.separator or any(each.lettered for each in scheme.series))
        highest = 10**series.digits - 1 if fixed else MAX_NUMBER
        near = series.numbers[0]
        spans.append(range(max(series.lettered, near - reach), min(highest, near + reach) + 1))
    found = {numbers: scheme.doubled(*numbers) for numbers in scheme.clicked()}
    from_zero = any(0 in numbers for numbers in found)
    for numbers in product(*spans):
        line, step = numbers
        spot = scheme.doubled(line, step)
        z = fit.pixel(*spot)
        # Most maps count from 1, so a hex numbered 0 is likelier to be a part of the margin.
        inset = _INSET if from_zero or 0 not in numbers else 0.5
        if min(z.real, z.imag, size[0] - z.real, size[1] - z.imag) >= inset * pixels:
            found[line, step] = spot
    return found


def _map(fit: _Fit, file: str, size: tuple[int, int]) -> Map:
    scheme, spots = fit.scheme, _on_image(fit, size)
    order = 1 if scheme.flat else -1
    left, top = map(min, zip(*spots.values(), strict=True))
    top -= top % 2  # Hexes of one number must fall in one row of the grid, shifted or not.
    cells: dict[tuple[int, int], Cell] = {}
    for numbers, (across, halves) in spots.items():
        column, row = (across - left, (halves - top) // 2)[::order]
        cells[numbers] = column, row
    columns, rows = (max(each) + 1 for each in zip(*cells.values(), strict=True))
    numbers, (across, halves) = next(iter(spots.items()))
    even = (across - left) % 2 == (halves - top) % 2
    if max(columns, rows) > MAX_SIDE:
        raise InputError(f"the map is over the limit of {MAX_SIDE} hexes across. Crop the image.")
    grid = Grid(columns, rows, "flat" if scheme.flat else "pointy", "even" if even else "odd")
    numbering = _numbering(scheme, grid, cells[numbers], numbers[::order])
    try:
        numbering.cells(grid)
    except ValueError:
        raise InputError("numbers like these would repeat. Type them with a separator.") from None

    origin = fit.pixel(left, top)
    steps = fit.pixel(left + 1, top) - origin, fit.pixel(left, top + 2) - origin
    placing = [(round(z.real, 3), round(z.imag, 3)) for z in (origin, *steps[::order])]
    labels = (numbering.label(grid, cell) for cell in sorted(cells.values()))
    return Map(grid, numbering, terrain=dict.fromkeys(labels, ()), picture=Picture(file, *placing))


def _numbering(scheme: _Scheme, grid: Grid, cell: Cell, printed: Sequence[int]) -> Numbering:
    """The one that gives this cell the printed column and row."""
    order = 1 if scheme.flat else -1
    columns, rows = scheme.series[::order]
    leftward, upward = (scheme.line_sign < 0, scheme.step_sign < 0)[::order]
    letters: tuple[Literal["none", "columns", "rows", "both"], ...]
    letters = ("none", "columns", "rows", "both")
    widths = {series.digits for series in (columns, rows) if not series.lettered}
    numbering = Numbering(
        order="column-row" if scheme.line_first == scheme.flat else "row-column",
        columns_reversed=leftward,
        rows_reversed=upward,
        digits=min(widths) if len(widths) == 1 else 2,
        column_digits=columns.digits if len(widths) > 1 else None,
        row_digits=rows.digits if len(widths) > 1 else None,
        separator=scheme.style.separator,
        letters=letters[columns.lettered + 2 * rows.lettered],
        after_z="aa-bb" if columns.doubled and rows.doubled else "aa-ab",
        slant="none" if not scheme.slant else "down" if scheme.slant > 0 else "up",
    )
    column, row = numbering.numbers(grid, cell)
    return replace(numbering, first_column=1 + printed[0] - column, first_row=1 + printed[1] - row)
