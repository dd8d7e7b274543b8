"""A position as one SVG file: the map, the counters and a legend."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from textwrap import wrap
from typing import Any

import msgspec

from hexside.components.kit import Side
from hexside.components.package import BoundRules
from hexside.core.display import Face, Marker, Plot
from hexside.core.view import View
from hexside.drawing.counters import (
    MARKER_SPOTS,
    STACK_STEP,
    draw_counter,
    draw_marker,
    edge_of,
)
from hexside.drawing.gallery import Gallery
from hexside.drawing.markup import INK, PAPER, SERIF, Box, Markup, number, picture, placed, tag
from hexside.drawing.overlays import draw_lines, draw_territory, territory_swatch
from hexside.drawing.printed import Printed
from hexside.drawing.sheet import Sheet

_KEY_WIDTH = 320
_PADDING = 20
_SHARPNESS = 1.5
_SAMPLE = Face(label="", symbol="infantry")

Entry = tuple[str, Markup]
"""A line of the legend: its words, and a sample."""


def draw_position(rules: BoundRules, view: View, gallery: Gallery | None = None) -> str:
    """With a gallery, the file holds whatever of the owner's art is there."""
    about, shown = rules.kit.about, view.describe()
    sheet = Sheet(rules.kit.map, rules.board, about.legend)
    markers = msgspec.convert(shown["markers"], list[Marker])
    plots = msgspec.convert(shown["plots"], list[Plot])
    units = shown["units"] + shown["off_map"]
    printed = Printed(rules.kit, gallery, _SHARPNESS)
    counters = list(zip(units, printed.counters(units, view.units), strict=True))

    # A printed map has its own key, and ours would not match it.
    swatches = [] if printed.scan(sheet) else sheet.swatches()
    entries = [(name, tag("g", art, transform="scale(.45)")) for name, art in swatches]
    for side, party in about.sides.items():
        worn = [unit["colour"] for unit in shown["units"] if unit["side"] == side]
        colour = max(worn, key=worn.count, default="") or party.colour
        sample = draw_counter(_SAMPLE, colour, None, edge_of(side, about.sides))
        if printed.has_counters():
            sample = next((art for unit, art in counters if unit["side"] == side), sample)
        entries.append((f"{party.name} unit", tag("g", sample, transform="scale(.62)")))
        if shown["territory"].get(side):
            entries.append((f"{party.name} territory", territory_swatch(side, about.sides)))
    entries += {marker.text: draw_marker(marker, about.sides) for marker in markers}.items()
    subtitle = f"{rules.card.title}, turn {view.turn} of {rules.turns}"
    key, key_height = _key(about.title, subtitle, entries, [about.notice, about.credits])

    left, top, width, height = sheet.box
    # The key grows with the map, to be legible when the whole sheet is in view.
    scale = max(1, min(height / key_height, width / 4 / _KEY_WIDTH, 2.5))
    key, key_width = tag("g", key, transform=f"scale({number(scale)})"), _KEY_WIDTH * scale
    page = Box(0, 0, width + key_width + 3 * _PADDING, max(height, key_height) + 2 * _PADDING)
    return picture(
        page,
        tag("title", f"{about.title}: {subtitle}"),
        tag("rect", width=page.width, height=page.height, fill=PAPER),
        placed(
            _PADDING - left,
            _PADDING - top,
            printed.ground(sheet, *draw_territory(sheet, shown["territory"], about.sides)),
            *draw_lines(sheet, plots, about.sides),
            *_stacks(sheet, counters),
            *_markers(sheet, markers, about.sides),
        ),
        placed(width + 2 * _PADDING, _PADDING, key),
    )


def _stacks(sheet: Sheet, counters: Sequence[tuple[Mapping[str, Any], Markup]]) -> Iterator[Markup]:
    stacks = defaultdict(list)
    for unit, art in counters:
        if unit["hex"]:
            stacks[unit["hex"]].append((unit, art))
    for label, stack in stacks.items():
        x, y = sheet.centres[label]
        for level, (unit, art) in enumerate(stack):
            shift = STACK_STEP * (level - (len(stack) - 1) / 2)
            yield placed(
                x + shift, y - shift, tag("title", unit["name"]), art, data_unit=unit["id"]
            )


def _markers(
    sheet: Sheet, markers: Sequence[Marker], sides: Mapping[str, Side]
) -> Iterator[Markup]:
    taken: Counter[str] = Counter()
    for marker in markers:
        x, y = sheet.centres[marker.hex]
        dx, dy = MARKER_SPOTS[taken[marker.hex] % len(MARKER_SPOTS)]
        taken[marker.hex] += 1
        yield placed(x + dx, y + dy, tag("title", marker.text), draw_marker(marker, sides))


def _key(
    title: str, subtitle: str, entries: Sequence[Entry], notes: Sequence[str]
) -> tuple[Markup, float]:
    """The column beside the map, and its height."""
    parts = [
        tag("text", title, y=28, font_size=26, font_family=SERIF, font_weight="bold"),
        tag("text", subtitle, y=52, font_size=15),
    ]
    y = 56
    for words, sample in entries:
        y += 38
        lines = wrap(words, 42) or [""]
        parts.append(placed(20, y, sample))
        for index, line in enumerate(lines):
            drop = 4 + 15 * (index - (len(lines) - 1) / 2)
            parts.append(tag("text", line, x=50, y=y + drop, font_size=13))
    y += 24
    for note in notes:
        y += 10
        for line in wrap(note, 52):
            y += 16
            parts.append(tag("text", line, y=y, font_size=12))
    return tag("g", *parts, fill=INK), y
