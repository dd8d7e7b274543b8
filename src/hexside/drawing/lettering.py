"""Hex numbers, place names and captions, kept clear of counters and of one another."""

from collections.abc import Collection, Iterable, Mapping
from math import cos, radians, sin

from hexside.components.maps import Caption
from hexside.drawing.emblems import EMBLEMS
from hexside.drawing.layout import XY
from hexside.drawing.markup import INK, PAPER, SERIF, Box, Markup, number, tag
from hexside.drawing.terrain import BUILT
from hexside.hexes.labels import Hex

_WIDTHS = {
    **dict.fromkeys(" .,:;'/|Iijl", 0.28),
    **dict.fromkeys("-()[]frt", 0.34),
    **dict.fromkeys("*", 0.4),
    **dict.fromkeys("MWmw", 0.87),
}


def width_of(words: str) -> float:
    """About how wide bold lettering is, in ems."""
    return sum(_WIDTHS.get(letter, 0.71 if letter.isupper() else 0.57) for letter in words)


def fitted(words: str, size: float, room: float) -> dict[str, str | float]:
    """The attributes of a line that must fit: it shrinks a little, and then is squeezed."""
    ems = width_of(words)
    if ems * size <= room:
        return {"font_size": size}
    smaller = size * max((room / (ems * size)) ** 0.5, 0.75)
    return {"font_size": smaller, "textLength": room, "lengthAdjust": "spacingAndGlyphs"}


def draw_numbers(centres: Mapping[Hex, XY], *, flat: bool) -> Markup:
    # A pointed hex's number lies low, to pass under the names of the row above.
    rise = 26 if flat else 23.5
    labels = (
        tag("text", label, x=x, y=y - rise, data_hex=label) for label, (x, y) in centres.items()
    )
    # Unhinted figures are the quicker to lay out and to paint.
    return tag(
        "g",
        *labels,
        text_rendering="geometricPrecision",
        font_size=7,
        text_anchor="middle",
        fill="#524f3a",
    )


def draw_names(
    places: Iterable[tuple[XY, str, Collection[str]]],
    captions: Iterable[tuple[XY, Caption]],
    sheet: Box,
    *,
    flat: bool,
) -> Markup:
    """`places` has the kinds of terrain with each name."""
    taken: list[Box] = []
    names = [_place(centre, name, kinds, taken, flat=flat) for centre, name, kinds in places]
    return tag(
        "g",
        *(_caption(centre, caption, taken, sheet) for centre, caption in captions),
        *names,
        fill=INK,
        font_family=SERIF,
        text_anchor="middle",
        stroke=PAPER,
        stroke_width=2.6,
        stroke_opacity=0.85,
        stroke_linejoin="round",
        paint_order="stroke",
    )


def _place(
    centre: XY, name: str, kinds: Collection[str], taken: list[Box], *, flat: bool
) -> Markup:
    """A name lies under its hex's counter, and between those of the hexes beside it."""
    x, y = centre
    marked = any(kind in BUILT or kind in EMBLEMS for kind in kinds)
    words = name.upper() if "city" in kinds else name
    size, room, drop = (12 if marked else 11, 74, 33) if flat else (9.5, 66, 30.5)
    width = min(width_of(words) * size, room)
    taken.append(Box(x - width / 2, y + drop - size, width, size + 2))
    weight = "bold" if marked else None
    text = tag("text", words, x=x, y=y + drop, font_weight=weight, **fitted(words, size, room))
    if marked:
        return text
    spot = tag("circle", cx=x, cy=y, r=3.2, fill=PAPER, stroke=INK, stroke_width=2.2)
    return tag("g", spot, text)


def _caption(centre: XY, caption: Caption, taken: list[Box], sheet: Box) -> Markup:
    """It moves a little if it would cross a name or an earlier caption, or leave the sheet."""
    water, size = caption.kind == "water", caption.size
    words = caption.text if water else caption.text.upper()
    spacing = (0.8 if water else 3) * size / 13
    length = 0.9 * width_of(words) * size + spacing * len(words)
    ux, uy = cos(radians(caption.angle)), sin(radians(caption.angle))
    count = min(int(length / size) + 1, 40)

    def letters(shift: XY) -> list[Box]:
        steps = (shift[0] + length * ((n + 0.5) / count - 0.5) for n in range(count))
        x, y = centre[0] - uy * shift[1] - size / 2, centre[1] + ux * shift[1] - size / 2
        return [Box(x + ux * step, y + uy * step, size, size) for step in steps]

    near = [box for box in taken if abs(box.x - centre[0]) + abs(box.y - centre[1]) < length + 150]
    inside = Box(sheet.x + 30, sheet.y + 30, sheet.width - 60, sheet.height - 60)

    def clashes(shift: XY) -> int:
        return sum(
            any(_overlap(letter, box) for box in near) or not _overlap(letter, inside)
            for letter in letters(shift)
        )

    best: XY = (0, 0)
    if clashes(best):
        slides = (0, -length / 4, length / 4, -length / 2, length / 2)
        best = min(((a, b) for a in slides for b in (0, -12, 12)), key=clashes)
    taken += letters(best)
    return tag(
        "text",
        words,
        x=best[0],
        y=best[1] + 4,
        transform=f"translate({number(centre[0])} {number(centre[1])}) rotate({caption.angle})",
        font_size=size,
        font_style="italic",
        letter_spacing=spacing,
        fill="#174f80" if water else "#33301f",
        stroke_opacity=0.7,
    )


def _overlap(a: Box, b: Box) -> bool:
    return -a.width < a.x - b.x < b.width and -a.height < a.y - b.y < b.height
