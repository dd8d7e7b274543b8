"""VASSAL's hex grid and its numbering.

A raw hex is (line, step): which of the straight lines of hexes it is in, and where along it.
VASSAL calls a line a column even when the grid is sideways and the line runs across.
"""

import math
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from hexside.core.errors import InputError
from hexside.hexes.grid import MAX_SIDE
from hexside.hexes.labels import MAX_NUMBER, lettering, numeral
from hexside.importers.names import tidy
from hexside.importers.vassal.strings import flag, is_custom, kind_of, number, rounded, whole

Raw = tuple[int, int]
XY = tuple[float, float]

LOCATION = "$gridLocation$"
_SLACK = 2
"""In pixels: VASSAL snaps with whole numbers."""


@dataclass(frozen=True)
class Part:
    """How one of a label's two parts is written."""

    lettered: bool
    digits: int
    offset: int

    def spelt(self, value: int) -> str:
        if not self.lettered:
            return numeral(value, self.digits)
        if abs(value) > MAX_NUMBER:
            raise InputError(f"its letters run past the limit of {MAX_NUMBER} lines.")
        return lettering(value)


@dataclass(frozen=True)
class Labels:
    line: Part
    step: Part
    line_first: bool
    separator: str
    from_right: bool
    from_bottom: bool
    stagger: bool
    oblique: bool
    template: str


@dataclass(frozen=True, eq=False)
class HexGrid:
    dx: float
    dy: float
    x0: int
    y0: int
    sideways: bool
    labels: Labels | None
    custom: str
    """The module's own class that numbers it, if one does."""
    container: tuple[int, int]
    """The size of its board or zone, from which descending numbers count."""

    def turned(self, point: XY) -> XY:
        """Pixels to the axes across and along the lines, or back."""
        return (point[1], point[0]) if self.sideways else point

    def is_like(self, other: "HexGrid") -> bool:
        return self.sideways == other.sideways and math.isclose(self.dy, other.dy, rel_tol=0.05)

    def centre(self, raw: Raw) -> XY:
        line, step = raw
        return self.turned((self.x0 + line * self.dx, self.y0 + (step + line % 2 / 2) * self.dy))

    def nearest(self, point: XY) -> Raw:
        across, along = self.turned(point)
        before = math.floor((across - self.x0) / self.dx)
        near = [(n, rounded((along - self.y0) / self.dy - n % 2 / 2)) for n in (before, before + 1)]
        return min(near, key=lambda raw: math.dist(self.centre(raw), point))

    def lines(self, low: float, high: float) -> range:
        """Those whose centres lie from `low` up to, but not at, `high`."""
        return range(math.ceil((low - self.x0) / self.dx), math.ceil((high - self.x0) / self.dx))

    def steps(self, line: int, low: float, high: float) -> range:
        start = self.y0 + line % 2 / 2 * self.dy
        return range(math.ceil((low - start) / self.dy), math.ceil((high - start) / self.dy))

    def touching(self, size: tuple[int, int]) -> list[Raw]:
        """Every hex that has any part on a board of this size."""
        across, along = self.turned(size)
        if (longest := max(across / self.dx, along / self.dy)) > MAX_SIDE - 2:
            raise InputError(
                f"its grid is {longest + 2:,.0f} hexes across, over the limit of {MAX_SIDE}."
            )
        point, half = self.dx * 2 / 3 + _SLACK, self.dy / 2 + _SLACK
        return [
            (line, step)
            for line in self.lines(-point, across + point)
            for step in self.steps(line, -half, along + half)
        ]

    def descending(self) -> tuple[bool, bool]:
        """Whether the lines' numbers fall, and whether the steps' do."""
        if self.labels is None:
            return False, False
        both = self.labels.from_right, self.labels.from_bottom
        return (both[1], both[0]) if self.sideways else both

    def values(self, raw: Raw, labels: Labels) -> tuple[int, int]:
        line, step = raw
        step += line % 2 * labels.stagger
        # The divisors look crossed on an upright grid, but this is how VASSAL counts.
        wide, high = rounded(self.container[0] / self.dy), rounded(self.container[1] / self.dx)
        lines_fall, steps_fall = self.descending()
        if lines_fall:
            line = (high if self.sideways else wide) - line
        if steps_fall:
            step = (wide if self.sideways else high) - step
        if labels.oblique:
            step += int(line / 2) if labels.stagger else 1 - int(line / 2)
        return line + labels.line.offset, step + labels.step.offset

    def label(self, raw: Raw, separator: str | None = None) -> str:
        """As VASSAL gives it; or with a separator, as the two parts and nothing else."""
        labels = self.labels
        if labels is None:
            return ""
        line, step = self.values(raw, labels)
        column, row = labels.line.spelt(line), labels.step.spelt(step)
        parts = (column, row) if labels.line_first else (row, column)
        if separator is not None:
            return separator.join(parts)
        filled = labels.template.replace("$column$", column).replace("$row$", row)
        return filled.replace(LOCATION, labels.separator.join(parts))


def read_grid(parent: Element, container: tuple[int, int]) -> HexGrid | None:
    """The hex grid directly inside a board, a zoned grid or a zone."""
    element = next((each for each in parent if kind_of(each).endswith("HexGrid")), None)
    if element is None:
        return None
    dy = number(element.get("dy", "64"))
    dx = number(element.get("dx")) if "dx" in element.attrib else dy * math.sqrt(3) / 2
    if min(dx, dy) < 1:
        raise InputError("the size of its hexes, dx or dy, is not a number of 1 or more.")
    numbering = next((each for each in element if "Numbering" in kind_of(each)), None)
    custom = next((e.tag for e in (element, numbering) if e is not None and is_custom(e)), "")
    return HexGrid(
        dx=dx,
        dy=dy,
        x0=whole(element.get("x0")),
        y0=whole(element.get("y0"), 32),
        sideways=flag(element.get("sideways")),
        labels=None if numbering is None or custom else _labels(numbering),
        custom=custom,
        container=container,
    )


def _labels(element: Element) -> Labels:
    def part(axis: str) -> Part:
        digits = min(max(whole(element.get(f"{axis}Leading"), 1), 0), 8) + 1
        lettered = element.get(f"{axis}Type", "").startswith("A")
        return Part(lettered, digits, whole(element.get(f"{axis}Off"), 1))

    return Labels(
        line=part("h"),
        step=part("v"),
        line_first=not element.get("first", "").startswith("V"),
        separator=element.get("sep", "")[:8],
        from_right=flag(element.get("hDescend")),
        from_bottom=flag(element.get("vDescend")),
        stagger=flag(element.get("stagger"), True),
        oblique=kind_of(element).startswith("Oblique"),
        template=tidy(element.get("locationFormat", "")) or LOCATION,
    )
