"""Counters with standard military symbols, and the markers that lie beside them."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import cycle, islice, zip_longest
from typing import Any, NamedTuple

import msgspec

from hexside.components.kit import Side
from hexside.core.display import Badge, Face, Factor, Marker
from hexside.drawing.cuts import SHADOW_ROOM
from hexside.drawing.layout import XY
from hexside.drawing.lettering import fitted
from hexside.drawing.markup import INK, PAPER, Box, Markup, number, picture, placed, tag
from hexside.drawing.symbols import SILHOUETTES, SYMBOLS

SIZE = 45
"""On the sheet. It leaves the hexsides, and so the rivers, in sight."""
STACK_STEP = 3
"""How far each counter of a stack lies from the one below, up and to the right."""
MARKER_SPOTS = ((-29, 0), (29, 0), (-26, -16), (26, -16))
"""Where a hex's markers lie, from its centre: in the corners that a counter leaves free."""

# A counter is designed on a square of this size, and then scaled.
_SIDE = 48
_HALF = _SIDE / 2
_DESIGN = Box(-_HALF, -_HALF, _SIDE, _SIDE)
_ON_THE_SHEET = Box(-SIZE / 2, -SIZE / 2, SIZE, SIZE)

# Light enough to carry black lettering.
_STRIPES = (
    *("#fdf8ec", "#9fd3f2", "#a5dc8f", "#f8b9cf", "#f8ac62", "#d5b3f0"),
    *("#7fe0cd", "#f6e27a", "#dcc39c", "#a9b6fa", "#c3cc72", "#cfcfcf"),
)

_ROUNDED, _CLIPPED, _ROUND = (3, True), (5.5, False), (9, True)
"""The size of a cut's corners, and whether they curve."""
_EDGES: tuple[tuple[tuple[float, bool], dict[str, str | float]], ...] = (
    (_ROUNDED, {}),
    (_CLIPPED, {"stroke": "#fff"}),
    (_ROUNDED, {"stroke": INK, "stroke_dasharray": "3.3 3.3"}),
    (_ROUND, {}),
)
"""The cut and the border of each side's counters, so that more than hue tells them apart."""
_NOBODY = len(_EDGES) - 1

_NEUTRAL = "#c9c4b4"
"""For the units of a side that nobody plays."""
_DARK = 0.36
"""A colour with less lightness than this takes pale lettering."""


class Print(NamedTuple):
    """An owner's picture of a counter."""

    address: str
    shared: bool = False
    """Units with other factors have it too, so each shows its own on a strip."""
    alone: bool = False
    """Our drawing is left out. Otherwise it is hidden, for the page to switch to."""

    def either(self, ours: list[Markup], theirs: list[Markup]) -> list[Markup]:
        if self.alone:
            return theirs
        hidden = tag("g", *ours, class_="as-drawn", display="none")
        return [hidden, tag("g", *theirs, class_="as-printed")]


def draw_counters(
    units: Sequence[Mapping[str, Any]],
    sides: Mapping[str, Side],
    prints: Sequence[Print | None] = (),
) -> list[Markup]:
    """A counter for each unit of a described view. Give all of them, so that stripes agree."""
    stripes = stripes_of(units, sides)
    return [
        draw_counter(
            msgspec.convert(unit, Face),
            colour_of(unit["side"], sides),
            stripes.get((unit["side"], unit["formation"])),
            edge_of(unit["side"], sides),
            printed,
        )
        for unit, printed in zip_longest(units, prints)
    ]


def stripes_of(
    units: Sequence[Mapping[str, Any]], sides: Mapping[str, Side]
) -> dict[tuple[str, str], str]:
    """The colour for each side's formations."""
    stripes: dict[tuple[str, str], str] = {}
    for index, side in enumerate(sides):
        formations = sorted({unit["formation"] for unit in units if unit["side"] == side} - {""})
        hues = islice(cycle(_STRIPES), index, None)
        stripes |= {(side, name): next(hues) for name in formations}
    return stripes


def colour_of(side: str, sides: Mapping[str, Side]) -> str:
    return sides[side].colour if side in sides else _NEUTRAL


def edge_of(side: str, sides: Mapping[str, Side]) -> int:
    return list(sides).index(side) % _NOBODY if side in sides else _NOBODY


@lru_cache(maxsize=4096)
def draw_counter(
    face: Face, colour: str, stripe: str | None = None, edge: int = 0, printed: Print | None = None
) -> Markup:
    """A counter, centred on the origin. `colour` and `edge` are its side's."""
    colour = face.colour or colour
    cut, border = _EDGES[edge]
    # Light on the upper edges and shade on the lower make it stand off the map like card.
    bevel = (
        tag("path", d="M-22.7 18V-18M-18-22.7H18", stroke="#fff", stroke_opacity=0.5),
        tag("path", d="M22.8-18V18M18 22.8H-18", stroke="#000", stroke_opacity=0.25),
    )
    card = _card(*cut)
    body = [
        tag("path", d=_card(*cut, shift=(1.1, 1.7)), fill="#000", fill_opacity=0.38),
        tag("path", d=card, fill=colour),
        tag("path", d=card, fill="#fff", fill_opacity=_wash(face), stroke=INK, stroke_width=0.9),
        *_bands(face, stripe),
        tag("path", d=_card(*cut, half=22.75), fill="none", stroke_width=1.6, **border)
        if border
        else tag("g", *bevel, stroke_width=1.4),
    ]
    words = _words(face, stripe)
    if printed:
        side = _SIDE * (1 + 2 * SHADOW_ROOM)
        image = tag(
            "image", href=printed.address, x=-side / 2, y=-side / 2, width=side, height=side
        )
        body = printed.either(body, [image])
        words = printed.either(words, _strip(face, colour) if printed.shared else [])
    # A map has hundreds of counters, and each transform in one slows every frame.
    # The page leaves the last group off a counter that another covers.
    return picture(_ON_THE_SHEET, *body, _lettered(face, colour, words), view=_DESIGN)


def draw_for_cutting(face: Face, colour: str, stripe: str | None = None) -> Markup:
    """A counter that fills its square, to be printed among others and cut out."""
    colour = face.colour or colour
    return picture(
        _ON_THE_SHEET,
        tag("rect", fill=colour, **_DESIGN._asdict()),
        tag("rect", fill="#fff", fill_opacity=_wash(face), **_DESIGN._asdict()),
        # A little smaller, so that a cut which strays takes no figure with it.
        tag(
            "g",
            *_bands(face, stripe),
            _lettered(face, colour, _words(face, stripe)),
            transform="scale(.94)",
        ),
        view=_DESIGN,
    )


def _wash(face: Face) -> float:
    return 0.46 if face.reduced else 0.12


def _is_crowded(face: Face) -> bool:
    """Four plain numbers fit on one line. With letters and brackets they need two."""
    return len(face.factors) > 3 and not all(each.text.isdigit() for each in face.factors)


def _band(top: float, height: float, fill: str) -> Markup:
    return tag("rect", x=1.5 - _HALF, y=top, width=_SIDE - 3, height=height, rx=2.5, fill=fill)


def _bands(face: Face, stripe: str | None) -> list[Markup]:
    white = _band(4, 18, "#fff") if _is_crowded(face) else _band(9.8, 12.2, "#fff")
    return ([_band(-22.2, 9.6, stripe)] if stripe else []) + [white] * face.reduced


def _words(face: Face, stripe: str | None) -> list[Markup]:
    rest = _crowded(face) if _is_crowded(face) else _roomy(face)
    return [_label(face.label, INK if stripe else None), *rest]


def _strip(face: Face, colour: str) -> list[Markup]:
    band = _band(11, 11.5, "#fff" if face.reduced else colour)
    return [band, _factors(face.factors, y=20.8, size=11.5)]


def _lettered(face: Face, colour: str, words: Sequence[Markup]) -> Markup:
    return tag(
        "g",
        *words,
        *(_badge(badge, index) for index, badge in enumerate(face.badges)),
        fill="#fff" if _is_dark(colour) and not face.reduced else INK,
        font_weight="bold",
        text_anchor="middle",
    )


def _card(corner: float, curved: bool, half: float = _HALF, shift: XY = (0, 0)) -> str:
    """Path data for a counter's outline."""
    c = number(cut := corner * half / _HALF)
    edge = number(2 * (half - cut))
    ends = (f"{c} {c}", f"-{c} {c}", f"-{c}-{c}", f"{c}-{c}")
    bends = (f"q{c} 0 ", f"q0 {c} ", f"q-{c} 0 ", f"q0-{c} ") if curved else ("l",) * 4
    sides = zip(("h", "v", "h-", "v-"), bends, ends, strict=True)
    start = f"M{number(shift[0] - half + cut)} {number(shift[1] - half)}"
    return start + "".join(f"{way}{edge}{bend}{end}" for way, bend, end in sides) + "z"


def draw_marker(marker: Marker, sides: Mapping[str, Side]) -> Markup:
    colour = sides[marker.side].colour if marker.side in sides else PAPER
    return _marker(marker.mark, colour)


@lru_cache(maxsize=512)
def _marker(mark: str, colour: str) -> Markup:
    return picture(
        Box(-9, -9, 18, 18),
        tag("circle", r=7.8, fill=colour, stroke=INK, stroke_width=0.8),
        tag("circle", r=5.2, fill="#fff", fill_opacity=0.85),
        tag("text", mark, y=3, font_size=8.5, font_weight="bold", text_anchor="middle"),
    )


def _is_dark(colour: str) -> bool:
    if not re.fullmatch("#[0-9a-fA-F]{6}", colour):
        return False
    red, green, blue = bytes.fromhex(colour[1:])
    return 0.3 * red + 0.59 * green + 0.11 * blue < 255 * _DARK


def _label(label: str, ink: str | None) -> Markup:
    return tag("text", label, y=-14.2, fill=ink, **fitted(label, 8.8, _SIDE - 9))


def _roomy(face: Face) -> list[Markup]:
    return [
        tag("text", face.size, y=-7.2, font_size=6.4, letter_spacing=0.4),
        _symbol(face.symbol, y=0.9, scale=1.03),
        _factors(face.factors, y=20.2, size=13.5),
    ]


def _crowded(face: Face) -> list[Markup]:
    return [
        tag("text", face.size, y=-8.6, font_size=5.5, letter_spacing=0.3),
        _symbol(face.symbol, y=-3.4, scale=0.78),
        _factors(face.factors[:2], y=11.7, size=11),
        _factors(face.factors[2:], y=20.6, size=10.5),
    ]


def _symbol(symbol: str, y: float, scale: float) -> Markup:
    if symbol in SILHOUETTES:
        # A pale edge keeps it clear on a dark counter.
        edge = {"stroke": PAPER, "stroke_opacity": "0.55", "paint_order": "stroke"}
        shape = tag("path", d=SILHOUETTES[symbol], fill=INK, stroke_width=1.2, **edge)
        return tag("g", shape, transform=f"translate(0 {y}) scale({scale})")
    return tag(
        "g",
        tag("rect", x=-11, y=-7, width=22, height=14, fill=PAPER),
        *SYMBOLS.get(symbol, ()),
        transform=f"translate(0 {y}) scale({scale})",
        fill="none",
        stroke=INK,
        stroke_width=1.15,
    )


def _factors(factors: Sequence[Factor], y: float, size: float) -> Markup:
    # The dark edge keeps a white figure legible on a pale counter.
    white = {"fill": "#fff", "stroke": INK, "stroke_width": "1.7", "paint_order": "stroke"}
    parts: list[str] = []
    for factor in factors:
        parts += ["-", tag("tspan", factor.text, **white) if factor.highlighted else factor.text]
    line = "-".join(factor.text for factor in factors)
    return tag("text", *parts[1:], y=y, **fitted(line, size, _SIDE - 8))


def _badge(badge: Badge, index: int) -> Markup:
    """Badges flank the symbol: right, left, and then a second row."""
    return placed(
        -18 if index % 2 else 18,
        -5.5 + 10 * (index // 2),
        tag("rect", x=-5.5, y=-4.6, width=11, height=9.2, rx=2.5, fill=INK),
        tag("text", badge.mark, y=2.7, fill="#ffe58a", **fitted(badge.mark, 7.8, 9.6)),
    )
