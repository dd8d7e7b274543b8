"""Small signs that keep to the rim of a hex, where a counter leaves them in sight."""

from collections.abc import Iterable
from typing import NamedTuple

from hexside.components.maps import Feature
from hexside.drawing.layout import XY, Layout
from hexside.drawing.markup import INK, Markup, placed, tag
from hexside.drawing.paths import straight
from hexside.hexes.grid import Point


class _Emblem(NamedTuple):
    spot: XY
    """From the centre of the hex. Signs that can share a hex have different spots."""
    solid: str = ""
    lines: str = ""
    ring: float = 0
    """The size of a line round the hex, as a share of the hex's own."""
    dashes: str | None = None
    scale: float = 1


EMBLEMS = {
    "anchor": _Emblem((-27, 15), lines="M0-5V5M-2.6-2.4h5.2M-4.6 1.2Q-3.6 5 0 5T4.6 1.2"),
    "factory": _Emblem((26, 14), solid="M-5 4.2V-5.2h2.2V0L1-2.6V0L5-2.6V4.2z", scale=1.15),
    "derrick": _Emblem(
        (-27, -15), lines="M-3.4 5L-.7-5.2H.7L3.4 5M-2.3 1H2.3M-1.4-2H1.4M-4.6 5h9.2"
    ),
    "narrows": _Emblem(
        (27, -15), lines="M-4.6-4Q0 0-4.6 4M4.6-4Q0 0 4.6 4", ring=0.9, dashes="4 4"
    ),
    "gate": _Emblem((27, -15), lines="M-4.6-4Q0 0-4.6 4M4.6-4Q0 0 4.6 4M-2.3 0h4.6", ring=0.9),
}


def draw_sign(feature: Feature, scale: float) -> Markup:
    emblem = EMBLEMS[feature.draw]
    return tag(
        "g",
        tag("circle", r=7.7, fill=feature.colour, stroke=INK, stroke_width=0.4),
        tag("path", d=emblem.solid, fill="#fff")
        if emblem.solid
        else tag("path", d=emblem.lines, fill="none", stroke="#fff", stroke_width=1.3),
        transform=f"scale({scale})",
        stroke_linecap="round",
        stroke_linejoin="round",
    )


def draw_emblems(layout: Layout, points: Iterable[Point], feature: Feature, key: str) -> Markup:
    emblem = EMBLEMS[feature.draw]
    corners = [(x * emblem.ring, y * emblem.ring) for x, y in layout.corners()]
    ring = tag(
        "path",
        d=straight([*corners, corners[0]]),
        fill="none",
        stroke=feature.colour,
        stroke_width=feature.width,
        stroke_dasharray=emblem.dashes,
        opacity=0.75,
    )
    sign = placed(*emblem.spot, draw_sign(feature, emblem.scale))
    stamp = tag("g", ring if emblem.ring else "", sign, id=key)
    uses = (tag("use", href=f"#{key}", x=x, y=y) for x, y in map(layout.centre, points))
    return tag("g", tag("defs", stamp), *uses)
