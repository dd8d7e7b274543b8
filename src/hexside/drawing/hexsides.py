"""What runs along hexsides: rivers, dry beds, earthworks and cliffs."""

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from math import dist

from hexside.components.maps import Feature
from hexside.drawing.layout import XY, Segment
from hexside.drawing.markup import EARTH, PAPER, WHITE, Markup, mixed, tag
from hexside.drawing.paths import (
    Line,
    joined,
    noise,
    normals,
    pieces,
    ribbon,
    sampled,
    straight,
    toward,
    traced,
    wandering,
)

WATERS = ("along", "dry")
BETWEEN_HEXES = ("neck", "channel", "dry", "along", "embankment", "ditch", "escarpment")

_SAMPLES = 9
"""On each hexside."""
_TAPER = 14
"""The samples over which a river grows from its source."""


def draw_hexsides(
    sides: Sequence[Segment],
    feature: Feature,
    sources: Collection[XY] = (),
    mouths: Collection[XY] = (),
) -> Markup:
    """A river tapers to any of its ends among `sources`, and opens into the sea at `mouths`."""
    if feature.draw in WATERS:
        return _water(joined(sides), feature, sources, mouths)
    if feature.draw == "escarpment":
        return _escarpment(sides, feature)
    if feature.draw in ("channel", "neck"):
        return _barrier(joined(sides), feature)
    return _earthwork(joined(sides), feature)


def _water(
    lines: Iterable[Line], feature: Feature, sources: Collection[XY], mouths: Collection[XY]
) -> Markup:
    full = feature.width + (2.6 if feature.draw == "dry" else 1.2)
    bands, threads = [], []
    for line in lines:
        course = sampled(wandering(line, 5, pull=0.14))
        widths = [full * (1 + 0.07 * noise(point)) for point in course]
        for end in (line[0], line[-1]):
            if end in mouths:
                # The coast cuts the corner, so the river goes on to meet it.
                course.insert(0, toward(course[0], course[1], -8 / dist(*course[:2])))
                widths.insert(0, full * 1.5)
            elif end in sources:
                # Never to nothing: its last hexside is as much a river as any.
                for index in range(min(_TAPER, len(widths) // 2)):
                    widths[index] *= 0.4 + 0.6 * index / min(_TAPER, len(widths) // 2)
            course.reverse()
            widths.reverse()
        bands.append(tag("path", d=ribbon(course, widths)))
        if feature.draw == "dry":
            threads.append(tag("path", d=traced(course)))
    colour = feature.colour
    if feature.draw == "dry":
        return tag(
            "g",
            tag("g", *bands, fill=mixed(colour, PAPER, 0.45)),
            tag("g", *threads, stroke=mixed(colour, EARTH, 0.5), stroke_dasharray="7 2.5 1.2 2.5"),
            fill="none",
            stroke_width=1.3,
        )
    # All the banks go down first, so that none crosses the water where two rivers meet.
    return tag(
        "g",
        tag("g", *bands, fill="none", stroke=mixed(colour, "#123f66", 0.55), stroke_width=1.5),
        tag("g", *bands, fill=mixed(colour, WHITE, 0.18)),
        stroke_linejoin="round",
    )


def _earthwork(lines: Iterable[Line], feature: Feature) -> Markup:
    """A ditch has a row of teeth. An embankment has a pale crown, hachured on both sides."""
    courses = [sampled(wandering(line, 0, pull=0.08)) for line in lines]
    course, colour, width = "".join(map(traced, courses)), feature.colour, feature.width
    if feature.draw == "ditch":
        teeth = "".join(
            _tooth(line[n - 1], line[n + 1], normals(line[n - 1 : n + 2])[1], 2 + width)
            for line in courses
            for n in range(1, len(line) - 1, 2)
        )
        parts = [
            tag("path", d=course, stroke_width=width * 0.45),
            tag("path", d=teeth, fill=colour, stroke="none"),
        ]
    else:
        parts = [
            tag("path", d=course, stroke_width=width + 7, stroke_dasharray="1.1 2.4"),
            tag("path", d=course, stroke_width=width + 0.6),
            tag("path", d=course, stroke=mixed(colour, PAPER, 0.75), stroke_width=width * 0.6),
        ]
    return tag("g", *parts, fill="none", stroke=colour, stroke_linejoin="round")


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
    downhill = set(sides)
    brinks: list[Markup] = []
    teeth = []
    for line in joined(sides):
        # The same curve as the edge of the high ground.
        course = sampled(wandering(line))
        brinks += (tag("path", d=traced(piece)) for piece in pieces(course, 8 * _SAMPLES))
        lefts = normals(course)
        for index, (a, b) in enumerate(pairwise(line)):
            row = ""
            for n in range(index * _SAMPLES, (index + 1) * _SAMPLES):
                length = (9.5 if n % 2 else 5.5) + 1.5 * noise(course[n])
                for side, way in (((a, b), 1), ((b, a), -1)):
                    if side in downhill:
                        foot = toward(course[n], course[n + 1], 0.8)
                        row += _tooth(course[n], foot, lefts[n], way * length)
            teeth.append(tag("path", d=row))
    return tag(
        "g",
        tag("g", *brinks, fill="none", stroke=feature.colour, stroke_width=feature.width * 0.5),
        tag("g", *teeth, fill=feature.colour),
        stroke_linecap="round",
        stroke_linejoin="round",
    )


def _tooth(a: XY, b: XY, way: XY, length: float) -> str:
    x, y = toward(a, b, 0.5)
    return traced([a, (x + way[0] * length, y + way[1] * length), b]) + "Z"
