"""What a position lays over the map, under the counters: who holds what, and standing lines."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from hexside.components.kit import Side
from hexside.core.display import Plot
from hexside.drawing.chart import ON_LAND
from hexside.drawing.counters import colour_of, edge_of
from hexside.drawing.layout import Segment
from hexside.drawing.markup import INK, Markup, tag
from hexside.drawing.paths import straight
from hexside.drawing.sheet import Sheet
from hexside.drawing.terrain import draw_ground
from hexside.hexes.labels import Hex

_SLANTS = (-45, 45, 0)
"""Of each side's stripes, so that more than hue tells them apart."""


def draw_territory(
    sheet: Sheet, territory: Mapping[str, Sequence[Hex]], sides: Mapping[str, Side]
) -> Iterator[Markup]:
    board = sheet.board
    for side, held in territory.items():
        points = [board.centres[label] for label in held if label in board]
        key = f"held{list(territory).index(side)}"
        yield tag(
            "g",
            _hatch(side, sides, key),
            draw_ground(sheet.layout, points, f"url(#{key})"),
            clip_path=ON_LAND if sheet.chart else None,
            data_territory=side,
        )


def territory_swatch(side: str, sides: Mapping[str, Side]) -> Markup:
    key = f"held-swatch{list(sides).index(side)}"
    square = tag("rect", x=-15, y=-13, width=30, height=26, fill=f"url(#{key})", stroke="#8b8770")
    return tag("g", _hatch(side, sides, key), square)


def _hatch(side: str, sides: Mapping[str, Side], key: str) -> Markup:
    """Stripes, since land in a flat blue tint would look like the sea."""
    colour = colour_of(side, sides)
    return tag(
        "pattern",
        tag("rect", width=10, height=10, fill=colour, fill_opacity=0.12),
        tag("rect", width=10, height=3.5, fill=colour, fill_opacity=0.5),
        id=key,
        width=10,
        height=10,
        patternUnits="userSpaceOnUse",
        patternTransform=f"rotate({_SLANTS[edge_of(side, sides) % len(_SLANTS)]})",
    )


def draw_lines(sheet: Sheet, plots: Sequence[Plot], sides: Mapping[str, Side]) -> Iterator[Markup]:
    for plot in plots:
        if plot.kind == "line":
            course = "".join(map(straight, _legs(sheet, plot.path)))
            yield tag(
                "g",
                tag("title", plot.text),
                tag("path", d=course, stroke=INK, stroke_width=4),
                tag("path", d=course, stroke=colour_of(plot.side, sides), stroke_width=2.4),
                fill="none",
                stroke_linecap="round",
                opacity=0.85,
                data_line=plot.side,
            )


def _legs(sheet: Sheet, path: Sequence[Hex]) -> Iterator[Segment]:
    """A leg that is shorter across the seam runs off one edge and comes back at the other."""
    period, (column, _) = sheet.layout.period, sheet.layout.spacing
    for (ax, ay), (bx, by) in pairwise(sheet.centres[h] for h in path if h in sheet.centres):
        if not sheet.wraps or abs(bx - ax) <= period / 2:
            yield (ax, ay), (bx, by)
            continue
        (wx, wy), (ex, ey) = sorted([(ax, ay), (bx, by)])
        seam = -column / 4
        y = wy + (ey - wy) * (wx - seam) / (wx - ex + period)
        yield (wx, wy), (seam, y)
        yield (seam + period, y), (ex, ey)
