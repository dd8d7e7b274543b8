"""How each kind of terrain that lies in hexes is drawn."""

from collections.abc import Collection, Iterable, Sequence
from itertools import groupby, pairwise
from math import dist

from hexside.components.maps import Feature
from hexside.drawing.emblems import EMBLEMS, draw_emblems
from hexside.drawing.layout import NEIGHBOURLY, XY, Layout, Segment
from hexside.drawing.markup import EARTH, PAPER, WHITE, Markup, mixed, placed, tag
from hexside.drawing.paths import (
    Line,
    joined,
    noise,
    normal,
    pieces,
    ribbon,
    sampled,
    straight,
    toward,
    traced,
    wandering,
)
from hexside.drawing.textures import TEXTURES, VARIANTS, draw_stones, draw_waves, stamp, variant
from hexside.hexes.grid import Point

BUILT = ("town", "city")
OPAQUE = ("fill", "gravel", "rough", "mountain", "marsh", "woods", "sea", *BUILT)
"""The kinds that hide the ground under them."""

_SIGNS = {
    "airfield": "M0-7.5V6.5M-7 1.5L0-2.5 7 1.5M-3 7L0 5.5 3 7",
    "strip": "M-7 3L3-7M-3 7L7-3M-3 3l1-1M2-2l1-1",
    "port": "M0-7V7M-3.5-3.5h7M-6.5 2Q-5 7 0 7T6.5 2",
    "tunnel": "M-7.5 5h3V0a4.5 4.5 0 0 1 9 0v5h3",
}


def draw_ground(layout: Layout, points: Iterable[Point], colour: str) -> Markup:
    outline = "".join(map(straight, joined(layout.border(points))))
    return tag("path", d=outline, fill=colour, fill_rule="evenodd")


def draw_area(
    layout: Layout,
    points: Sequence[Point],
    feature: Feature,
    key: str,
    rim: Collection[Segment] = (),
    under: Iterable[Point] = (),
) -> Markup:
    """Terrain that lies in hexes. `key` starts its ids, and is unique in the document.

    Its edge is straight on the `rim` of the sheet. Its colour runs on `under` hexes that will be
    painted over, so that no gap shows between two natural edges.
    """
    if feature.draw in ("shore", "ice"):
        return draw_ground(layout, points, feature.colour)
    if feature.draw in EMBLEMS:
        return draw_emblems(layout, points, feature, key)
    if feature.draw == "outline":
        return _outlines(layout, points, feature)
    if feature.draw == "trench":
        return _trenches(layout, points, feature)
    if feature.draw in _SIGNS:
        return _signs(layout, points, feature)
    if feature.draw == "mines":
        parts = [_outlines(layout, points, feature)]
    else:
        parts = _patch(layout.border([*points, *under]), feature, rim)
    if feature.draw == "wadi":
        parts.append(_wadi(layout, points, feature))
    if feature.draw in (*TEXTURES, "sea", "gravel"):
        parts += _stamped([layout.centre(point) for point in points], feature, key)
    return tag("g", *parts)


def _stamped(centres: Sequence[XY], feature: Feature, key: str) -> list[Markup]:
    if feature.draw == "sea":
        return [draw_waves(centres, feature)]
    if feature.draw == "gravel":
        return [draw_stones(centres, feature)]
    stamps = (tag("g", *stamp(feature, n), id=f"{key}-{n}") for n in range(VARIANTS))
    uses = (tag("use", href=f"#{key}-{variant((x, y))}", x=x, y=y) for x, y in centres)
    return [tag("defs", *stamps), *uses]


def _patch(border: Sequence[Segment], feature: Feature, rim: Collection[Segment]) -> list[Markup]:
    """The colour under a texture, with a natural edge that stays close to the hexsides."""
    loops: list[Line] = []
    edges: list[Line] = []
    for loop in joined(border):
        loops.append(outline := [])
        for on_rim, sides in groupby(pairwise(loop), lambda s: s in rim or s[::-1] in rim):
            first, *rest = sides
            run = [*first, *(end for _, end in rest)]
            if not on_rim:
                run = sampled(wandering(run), 2)
                edges += pieces(run, 48)
            outline += run
    colour, shape = feature.colour, "".join(traced(loop) + "Z" for loop in loops)
    if feature.draw not in OPAQUE:
        return [tag("path", d=shape, fill=colour, fill_opacity=0.17, fill_rule="evenodd")]
    courses = [tag("path", d=traced(edge)) for edge in edges]

    def edged(colour: str, width: float, **more: str | float) -> Markup:
        return tag("g", *courses, fill="none", stroke=colour, stroke_width=width, **more)

    ground = tag("path", d=shape, fill=colour, fill_rule="evenodd")
    if feature.draw == "fill":
        # The ground hides the inner half of each tick, which leaves hachures down the slope.
        slope = edged(mixed(colour, EARTH, 0.3), 9, stroke_dasharray=".7 3.6")
        return [slope, ground, edged(mixed(colour, EARTH, 0.42), 0.9)]
    if feature.draw == "sea":
        shallows = (edged(WHITE, width, stroke_opacity=0.2) for width in (26, 12))
        return [ground, *shallows, edged(mixed(colour, "#1c4f78", 0.65), 1.5)]
    if feature.draw in ("gravel", "rough", "marsh"):
        return [ground]
    return [ground, edged(mixed(colour, "#2c4a22" if feature.draw == "woods" else EARTH, 0.3), 0.8)]


def _wadi(layout: Layout, points: Sequence[Point], feature: Feature) -> Markup:
    """A dry bed that winds from hex to hex, with gullied banks."""
    links = _branches(layout, points)
    forks = [end for link in links for end in link]
    beds, threads = [], []
    for line in joined(links):
        tips = [forks.count(end) == 1 for end in (line[0], line[-1])]
        course = list(line)
        for end, before in ((0, 1), (-1, -2)):
            if tips[end]:
                beyond = 24 / dist(line[end], line[before])
                course[end] = toward(line[end], line[before], -beyond)
        course = sampled(wandering(course, 9), 4)
        widths = []
        for index, point in enumerate(course):
            room = min(index if tips[0] else 9, len(course) - 1 - index if tips[1] else 9, 9)
            widths.append((15 + 2.6 * noise(point)) * (room / 9) ** 0.6)
        beds.append(ribbon(course, widths))
        threads.append(traced(course))
    shapes = [tag("path", d=bed) for bed in beds]
    return tag(
        "g",
        tag("g", *shapes, stroke_width=9, stroke_dasharray=".9 3"),
        tag("g", *shapes, stroke_width=2.2),
        tag("g", *shapes, fill=mixed(feature.colour, PAPER, 0.72), stroke="none"),
        tag("path", d="".join(threads), stroke_dasharray="6 3 1 3"),
        fill="none",
        stroke=mixed(feature.colour, EARTH, 0.2),
        stroke_linejoin="round",
    )


def _branches(layout: Layout, points: Sequence[Point]) -> list[Segment]:
    """Links that reach every hex and close no loop, since water does not run in circles."""
    links: list[Segment] = []
    left = set(points)
    for start in sorted(points, key=lambda point: len(left & {*layout.grid.around(point)})):
        if start not in left:
            continue
        left.remove(start)
        reached, found = [start], len(links)
        for point in reached:
            here = layout.centre(point)
            for near in layout.grid.around(point):
                if near in left and dist(here, layout.centre(near)) < NEIGHBOURLY:
                    links.append((here, layout.centre(near)))
                    left.remove(near)
                    reached.append(near)
        if len(links) == found:
            x, y = layout.centre(start)
            links.append(((x - 8, y + 3), (x + 8, y - 3)))
    return links


def _trenches(layout: Layout, points: Sequence[Point], feature: Feature) -> Markup:
    """A line of bays and traverses round each hex, where a counter leaves it in sight."""
    corners = [(x * 0.9, y * 0.9) for x, y in layout.corners()]
    ring: list[XY] = []
    for a, b in pairwise([*corners, corners[0]]):
        nx, ny = normal(a, b)
        for start, end in ((0.16, 0.38), (0.62, 0.84)):
            for share, depth in ((start, 0), (start, 3), (end, 3), (end, 0)):
                x, y = toward(a, b, share)
                ring.append((x - nx * depth, y - ny * depth))
        ring.append(b)
    rings = (
        tag("path", d=traced([(x + dx, y + dy) for dx, dy in ring]) + "Z")
        for x, y in map(layout.centre, points)
    )
    return tag("g", *rings, fill="none", stroke=feature.colour, stroke_width=feature.width * 0.6)


def _signs(layout: Layout, points: Sequence[Point], feature: Feature) -> Markup:
    """A sign in each hex, off its centre, and a ring that shows round a stack."""
    sign = (
        tag("circle", r=11, fill=PAPER, stroke=feature.colour, stroke_width=1.3),
        tag("path", d=_SIGNS[feature.draw], fill="none", stroke=feature.colour, stroke_width=1.9),
    )
    signs = (placed(x + 14, y + 9, *sign) for x, y in map(layout.centre, points))
    ring = _outlines(layout, points, feature)
    return tag("g", ring, *signs, stroke_linecap="round", stroke_linejoin="round")


def _outlines(layout: Layout, points: Sequence[Point], feature: Feature) -> Markup:
    inset = [(x * 0.91, y * 0.91) for x, y in layout.corners()]
    rings = (
        tag("path", d=straight([(x + dx, y + dy) for dx, dy in (*inset, inset[0])]))
        for x, y in map(layout.centre, points)
    )
    return tag(
        "g",
        *rings,
        fill="none",
        stroke=feature.colour,
        stroke_width=feature.width * 0.6 + 0.8,
        stroke_dasharray="2 2.55" if feature.width == 1 else "6 3.1",
        stroke_opacity=0.6,
    )
