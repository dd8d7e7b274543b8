"""The headings of a combat table: odds or differentials along the top, and rolls down the side."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import pairwise
from math import gcd

from hexside.components.notation import (
    RETYPE,
    Band,
    band_in,
    beyond_in,
    date_in,
    odds_in,
)
from hexside.components.problems import note, whole
from hexside.core.errors import quoted

Where = Callable[[int], str]
"""The place of the cell with this index, for errors."""

MAX_COLUMNS = 100
MAX_ROLLS = 200


def is_heading(cell: str) -> bool:
    return bool(cell) and any(read(cell) for read in (band_in, odds_in, date_in))


def are_odds(cells: Sequence[str]) -> bool:
    """Whether these can only be odds. `1-2` may as well be a range of differentials."""
    if sum(":" in cell for cell in cells) * 2 > len(cells):
        return True
    could_be = sum(bool(odds_in(cell) or date_in(cell)) for cell in cells)
    return could_be * 2 > len(cells) and not are_bands(cells)


def are_bands(cells: Sequence[str]) -> bool:
    bands = [band for cell in cells if (band := band_in(cell))]
    return len(bands) == len(cells) and all(a.high < b.low for a, b in pairwise(bands))


def run_backward(cells: Sequence[str]) -> bool:
    """Whether the best column is printed first. Dates, which could be read both ways, do not."""
    if any(map(date_in, cells)):
        return False
    odds = [ratio for cell in cells if (ratio := odds_in(cell))]
    lows = [band.low for cell in cells if (band := band_in(cell))]
    values: Sequence[Fraction | int] = odds if len(odds) == len(cells) else lows
    return len(values) == len(cells) > 2 and all(a > b for a, b in pairwise(values))


def read_odds(cells: Sequence[str], where: Where) -> list[Fraction]:
    """Rising odds. A date is taken back only if just one way of reading the dates will rise."""
    ways = [_readings(cell) for cell in cells]
    with whole():
        for at, cell in enumerate(cells):
            if not ways[at]:
                made = "a spreadsheet made a date of it" if date_in(cell) else ""
                made = made or "it may be that a spreadsheet made a time or a date of it"
                note(f"{where(at)}: {quoted(cell)} is not odds such as 3:1; {made}", RETYPE)
    if len(cells) > 1:
        _beyond_neighbours(cells, ways)
    rising: list[list[Fraction]] = [[]]
    with whole():
        for at, way in enumerate(ways):
            longer = [[*so, odds] for so in rising for odds in way if not so or so[-1] < odds]
            if not longer:
                dated = any(date_in(cell) for cell in cells[at - 1 : at + 1])
                note(
                    f"{where(at)}: the odds must rise from left to right, but {quoted(cells[at])} "
                    f"follows {quoted(cells[at - 1])}",
                    RETYPE if dated else "Correct it, or put the columns in order.",
                )
            rising = longer or [[odds] for odds in way]
    # One spreadsheet reads all its dates in the same order.
    alike = [[way[0] for way in ways], [way[-1] for way in ways]]
    rising = [odds for odds in rising if odds in alike] or rising
    with whole():
        for at, cell in enumerate(cells):
            if len({odds[at] for odds in rising}) > 1:
                a, b = ways[at][0].as_integer_ratio()
                note(
                    f"{where(at)}: a spreadsheet made the date {quoted(cell)} of odds that may "
                    f"have been {a}:{b} or {b}:{a}",
                    RETYPE,
                )
    return rising[0]


def read_bands(cells: Sequence[str], where: Where) -> list[Band]:
    """Rising differentials."""
    bands: list[Band] = []
    with whole():
        for at, cell in enumerate(cells):
            band = band_in(cell)
            if band is None:
                note(
                    f"{where(at)}: {quoted(cell)} is not a differential",
                    "Write a whole number such as +2, or a range such as +4-5.",
                )
                continue
            if bands and band.low <= bands[-1].high:
                note(
                    f"{where(at)}: the headings must rise from left to right, but {quoted(cell)} "
                    f"follows {quoted(cells[at - 1])}",
                    "Correct it, or put the columns in order.",
                )
            bands.append(band)
    return bands


def read_rolls(cells: Sequence[str], where: Where) -> tuple[dict[int, int], str]:
    """Each roll in order with the index of its row; and `<` and `>` for the ends that are open."""
    rows: dict[int, int] = {}
    bands: dict[int, Band] = {}
    with whole():
        for at, cell in enumerate(cells):
            band = band_in(cell)
            if band is None or len(rows) + band.high - band.low >= MAX_ROLLS:
                advice = RETYPE if date_in(cell) else "Write one such as 3, 1-2, 6+ or <=0."
                odds = " Odds go along the top." * (":" in cell)
                note(f"{where(at)}: {quoted(cell)} is not a roll of the dice", advice + odds)
                continue
            bands[at] = band
            twice = [r for r in range(band.low, band.high + 1) if rows.setdefault(r, at) != at]
            if twice:
                advice = RETYPE if date_in(cell) else "Give each roll one row."
                note(f"{where(at)}: the roll {twice[0]} already has a row", advice)
    with whole():
        for below, above in pairwise(sorted(rows)):
            if above > below + 1:
                place = where(rows[above])
                note(f"{place}: there is no row for a roll of {below + 1}", "Add one before this.")
        for at, band in bands.items():
            if band.beyond and at != rows[min(rows) if band.beyond == "<" else max(rows)]:
                note(
                    f"{where(at)}: {quoted(cells[at])} takes in rolls that other rows have",
                    "Only the first row and the last can be open-ended.",
                )
    return dict(sorted(rows.items())), "".join(sorted({b.beyond for b in bands.values()}))


def _readings(cell: str) -> list[Fraction]:
    if odds := odds_in(cell):
        return [odds]
    made = date_in(cell)
    # Nobody prints odds of 19:7 or 4:2, so such a date was never odds.
    if not made or min(made[:2]) > 4 or gcd(*made[:2]) > 1:
        return []
    return [*dict.fromkeys([Fraction(made.first, made.second), Fraction(made.second, made.first)])]


def _beyond_neighbours(cells: Sequence[str], ways: list[list[Fraction]]) -> None:
    """`<1:3` beside `1:3` is the next whole ratio down, and `>6:1` beside `6:1` the next up."""
    if beyond_in(cells[0]) == "<" and ways[0] == ways[1]:
        odds = ways[0][0]
        ways[0] = [Fraction(1, 1 // odds + 1) if odds <= 1 else Fraction(-(-odds // 1) - 1)]
    if beyond_in(cells[-1]) == ">" and ways[-1] == ways[-2]:
        ways[-1] = [Fraction(ways[-1][0] // 1 + 1)]
