"""How each kind of terrain in a legend is drawn."""

from collections.abc import Callable, Iterable, Sequence
from math import cos, dist, sin, tau
from random import Random

from hexside.components.maps import Feature
from hexside.drawing.emblems import EMBLEMS, draw_emblems
from hexside.drawing.layout import RADIUS, XY, Layout, Segment
from hexside.drawing.markup import PAPER, Markup, number, placed, tag
from hexside.drawing.paths import Line, curved, joined, roughened, straight
from hexside.hexes.grid import Point

VARIANTS = 5
"""Of each texture: enough that the eye finds no repeat."""

BUILT = ("town", "city")

_SIGNS = {
    "airfield": "M0-7.5V6.5M-7 1.5L0-2.5 7 1.5M-3 7L0 5.5 3 7",
    "strip": "M-7 3L3-7M-3 7L7-3M-3 3l1-1M2-2l1-1",
    "port": "M0-7V7M-3.5-3.5h7M-6.5 2Q-5 7 0 7T6.5 2",
    "tunnel": "M-7.5 5h3V0a4.5 4.5 0 0 1 9 0v5h3",
}


def draw_ground(layout: Layout, points: Iterable[Point], colour: str) -> Markup:
    outline = "".join(map(straight, joined(layout.border(points))))
    return tag("path", d=outline, fill=colour, fill_rule="evenodd")


def draw_area(layout: Layout, points: Sequence[Point], feature: Feature, key: str) -> Markup:
    """Terrain that lies in hexes. `key` starts its ids, and is unique in the document."""
    if feature.draw in ("fill", "shore", "ice"):
        return draw_ground(layout, points, feature.colour)
    if feature.draw in EMBLEMS:
        return draw_emblems(layout, points, feature, key)
    if feature.draw == "outline":
        return _outlines(layout, points, feature)
    if feature.draw == "wadi":
        return _wadi(layout, points, feature)
    if feature.draw in _SIGNS:
        return _signs(layout, points, feature)
    stamps = [
        tag("g", *_TEXTURES[feature.draw](Random(variant), feature), id=f"{key}-{variant}")
        for variant in range(VARIANTS)
    ]
    uses = [
        tag("use", href=f"#{key}-{int(Random(f'{x} {y}').random() * VARIANTS)}", x=x, y=y)
        for x, y in map(layout.centre, points)
    ]
    return tag("g", tag("defs", *stamps), _patch(layout, points, feature), *uses)


def _patch(layout: Layout, points: Sequence[Point], feature: Feature) -> Markup:
    """What lies under a texture. Scrub, sand and mines let the ground show through."""
    if feature.draw == "mines":
        return _outlines(layout, points, feature)
    if feature.draw in ("scrub", "sand"):
        return tag("g")
    loops = joined(layout.border(points))
    if feature.draw == "sea":
        coast = "".join(map(straight, loops))
        paint = {"stroke": "#4f86ab", "stroke_linejoin": "round", "fill_rule": "evenodd"}
        return tag("path", d=coast, fill=feature.colour, stroke_width=2.4, **paint)
    shores = "".join(curved(roughened(loop, 3.5), closed=True) for loop in loops)
    wall = "#8a7355" if feature.draw in BUILT else None
    return tag("path", d=shores, fill=feature.colour, fill_rule="evenodd", stroke=wall)


def draw_line(segments: Iterable[Segment], feature: Feature) -> Markup:
    """A river or cliff along hexsides, or a road or railway between centres."""
    if feature.draw == "escarpment":
        return _escarpment(list(segments), feature)
    lines, colour, width = joined(segments), feature.colour, feature.width
    if feature.draw in ("channel", "neck"):
        return _barrier(lines, feature)
    if feature.draw == "along":
        lines = [roughened(line, 3) for line in lines]
    course = "".join(map(curved, lines))

    def stroke(colour: str, width: float, **more: str | float) -> Markup:
        return tag("path", d=course, stroke=colour, stroke_width=width, **more)

    if feature.draw == "along":
        strokes = [stroke("#fff", width + 3.4, opacity=0.45), stroke(colour, width + 1)]
        if width > 3:
            strokes.append(stroke("#fff", width - 2, opacity=0.3))
    elif feature.draw == "rail":
        sleepers = stroke(colour, width + 3.5, stroke_dasharray="1 7", stroke_linecap="butt")
        strokes = [stroke(colour, width * 0.7), sleepers]
    else:
        strokes = [stroke(PAPER, width + 2.4, opacity=0.7), stroke(colour, width + 0.4)]
        if feature.draw == "highway":
            strokes.append(stroke("#ffe9a8", width * 0.35))
    return tag("g", *strokes, fill="none", stroke_linecap="round", stroke_linejoin="round")


def _barrier(lines: Iterable[Line], feature: Feature) -> Markup:
    """A strip of water between two pieces of land, or of land between two seas."""
    course = "".join(map(straight, lines))
    return tag(
        "g",
        tag("path", d=course, stroke=feature.colour, stroke_width=feature.width + 1.6),
        tag("path", d=course, stroke="#fff", stroke_width=feature.width, opacity=0.62),
        fill="none",
        stroke_linecap="round",
        stroke_linejoin="round",
    )


def _escarpment(sides: Sequence[Segment], feature: Feature) -> Markup:
    """Its teeth point downhill: to the left of each side, as the sheet is seen."""
    teeth = []
    for (ax, ay), (bx, by) in sides:
        dx, dy = (bx - ax) / 10, (by - ay) / 10
        for place, length in ((1, 1.6), (3, 2.4), (5, 1.8), (7, 2.4), (9, 1.6)):
            x, y = ax + place * dx, ay + place * dy
            foot = (x - 0.6 * dx, y - 0.6 * dy)
            tip = (x + length * dy, y - length * dx)
            teeth.append(straight([foot, tip, (x + 0.6 * dx, y + 0.6 * dy), foot]))
    brink = "".join(map(straight, joined(sides)))
    return tag(
        "g",
        tag("path", d=brink, fill="none", stroke=feature.colour, stroke_width=feature.width * 0.6),
        tag("path", d="".join(teeth), fill=feature.colour),
        stroke_linecap="round",
        stroke_linejoin="round",
    )


def _wadi(layout: Layout, points: Sequence[Point], feature: Feature) -> Markup:
    """A dry bed that winds from hex to hex."""
    within = set(points)
    links = [
        (layout.centre(point), layout.centre(near))
        for point in points
        for near in layout.grid.around(point)
        if near in within and dist(layout.centre(point), layout.centre(near)) < 2 * RADIUS
    ]
    lone = sorted(set(map(layout.centre, points)) - {a for a, _ in links})
    links += [((x - 22, y + 9), (x + 22, y - 9)) for x, y in lone]
    bed = "".join(curved(roughened(roughened(line, 8), 3)) for line in joined(links))
    return tag(
        "g",
        tag(
            "path",
            d=bed,
            stroke=feature.colour,
            stroke_width=27,
            stroke_dasharray="1.2 4",
            stroke_linecap="butt",
        ),
        tag("path", d=bed, stroke=feature.colour, stroke_width=30, opacity=0.16),
        tag("path", d=bed, stroke="#e9dfc6", stroke_width=15),
        tag("path", d=bed, stroke=feature.colour, stroke_width=1.3, stroke_dasharray="7 4 0.1 4"),
        fill="none",
        stroke_linecap="round",
        stroke_linejoin="round",
    )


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
        straight([(x + dx, y + dy) for dx, dy in (*inset, inset[0])])
        for x, y in map(layout.centre, points)
    )
    return tag(
        "path",
        d="".join(rings),
        fill="none",
        stroke=feature.colour,
        stroke_width=feature.width * 0.6 + 0.8,
        stroke_dasharray="5 3.1",
        opacity=0.55,
    )


def _woods(luck: Random, feature: Feature) -> list[Markup]:
    # A few paths, not a shape for each tree: a large map has thousands, and must pan smoothly.
    density = min(feature.width, 3)
    crowns = [
        _disc(spot, luck.uniform(3.2, 4.2) + 0.35 * density)
        for spot in _scattered(luck, 4 + 6 * density, apart=18 - 3 * density)
    ]
    every = "".join(crowns)
    return [
        tag("path", d=every, fill="#22401c", fill_opacity=0.25, transform="translate(.6 .9)"),
        tag("path", d=every, fill=feature.colour),
        tag("path", d=every, fill="#3c7030", fill_opacity=0.2),
    ]


def _disc(centre: XY, radius: float) -> str:
    x, y, r, across = map(number, (centre[0] - radius, centre[1], radius, 2 * radius))
    return f"M{x} {y}a{r} {r} 0 0 0 {across} 0a{r} {r} 0 0 0-{across} 0"


def _marsh(luck: Random, feature: Feature) -> list[Markup]:
    spots = [f"M{number(x)} {number(y)}" for x, y in _scattered(luck, 4 + 2 * feature.width, 16)]
    water = "".join(f"{spot}m-6 1h12m-9 2.4h7" for spot in spots)
    reeds = "".join(f"{spot}v-5m-2 5l-1.6-3.6m5.6 3.6l1.6-3.6" for spot in spots)
    return [
        tag("path", d=course, stroke=colour, fill="none", stroke_width=0.8, stroke_linecap="round")
        for course, colour in ((water, "#5d93ad"), (reeds, "#55795f"))
    ]


def _strokes(luck: Random, count: int, apart: float, shape: str, **paint: str | float) -> Markup:
    """One shape, in relative path data, at several spots."""
    spots = _scattered(luck, count, apart)
    course = "".join(f"M{number(x)} {number(y)}{shape}" for x, y in spots)
    return tag("path", d=course, **{"fill": "none", "stroke_linecap": "round", **paint})


def _scrub(luck: Random, feature: Feature) -> list[Markup]:
    tuft = "v-5.5m0 5.5l-4.5-3m4.5 3l4.5-3m-4.5 3l-2.4-5m2.4 5l2.4-5"
    return [_strokes(luck, 7 + 2 * feature.width, 14, tuft, stroke=feature.colour)]


def _sand(luck: Random, feature: Feature) -> list[Markup]:
    return [
        _strokes(luck, 70, 5.5, "h.1", stroke=feature.colour, stroke_width=1.5),
        _strokes(luck, 4, 22, "m-8 2q8-7 16 0", stroke=feature.colour, stroke_width=1.2),
    ]


def _mines(luck: Random, feature: Feature) -> list[Markup]:
    spots = [(24 * cos(n * tau / 6), 22 * sin(n * tau / 6) + 3) for n in range(6)]
    mines = "".join(_disc(spot, 2.8) for spot in (*spots, (0, 3)))
    return [tag("path", d=mines, fill=feature.colour, stroke=PAPER, stroke_width=0.8)]


def _rough(luck: Random, feature: Feature) -> list[Markup]:
    return [_strokes(luck, 6, 19, "m-6 2q3-6 6-2q3-4 6 2", stroke="#6f5630", opacity=0.6)]


def _mountain(luck: Random, feature: Feature) -> list[Markup]:
    spots = sorted(_scattered(luck, 3, 27), key=lambda spot: spot[1])
    feet = [f"M{number(x * 0.75)} {number(y * 0.7 + 9)}" for x, y in spots]
    lit = "".join(f"{foot}m-12 0l12-17 2 17z" for foot in feet)
    shaded = "".join(f"{foot}m2 0l-2-17 12 17z" for foot in feet)
    return [
        tag("path", d=lit, fill="#fff", opacity=0.3),
        tag("path", d=shaded, fill="#3d2a12", opacity=0.38),
    ]


def _sea(luck: Random, feature: Feature) -> list[Markup]:
    return [_strokes(luck, 2, 28, "m-8 0q2-3 4 0t4 0t4 0t4 0", stroke="#fff", opacity=0.6)]


def _buildings(luck: Random, feature: Feature) -> list[Markup]:
    reach = 27 if feature.draw == "city" else 17
    plots = [(x, y) for x in range(-28, 29, 8) for y in range(-28, 29, 8)]
    blocks = []
    for x, y in plots:
        if dist((x, y), (0, 0)) < reach and luck.random() < 0.85:
            width, height = luck.uniform(4, 6.6), luck.uniform(3.6, 6.2)
            fill = "#9a5440" if luck.random() < 0.3 else "#5b5148"
            blocks.append(tag("rect", x=x - 3, y=y - 3, width=width, height=height, fill=fill))
    return [tag("g", *blocks, transform=f"rotate({number(luck.uniform(-35, 35))})")]


def _scattered(luck: Random, count: int, apart: float) -> list[XY]:
    """Up to `count` spots within a hex, clear of its number."""
    spots: list[XY] = []
    for _ in range(300):
        reach, angle = 0.76 * RADIUS * luck.random() ** 0.5, luck.uniform(0, tau)
        spot = reach * cos(angle), reach * sin(angle)
        on_number = spot[1] < -19 and abs(spot[0]) < 15
        if (
            len(spots) < count
            and not on_number
            and all(dist(spot, other) >= apart for other in spots)
        ):
            spots.append(spot)
    return spots


_TEXTURES: dict[str, Callable[[Random, Feature], list[Markup]]] = {
    "woods": _woods,
    "marsh": _marsh,
    "scrub": _scrub,
    "sand": _sand,
    "mines": _mines,
    "rough": _rough,
    "mountain": _mountain,
    "sea": _sea,
    "town": _buildings,
    "city": _buildings,
}
