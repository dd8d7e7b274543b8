"""Small pictures: a case cropped to the hexes that matter, and a scenario as it is set up."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from math import atan2, ceil, degrees, dist, sqrt
from typing import Any, Literal, NamedTuple

import msgspec

from hexside.components.package import BoundRules
from hexside.core.display import Marker
from hexside.core.view import View
from hexside.drawing.counters import MARKER_SPOTS, SIZE, draw_counters, draw_marker
from hexside.drawing.gallery import Gallery
from hexside.drawing.layout import RADIUS, XY, Layout
from hexside.drawing.markup import INK, PAPER, Box, Markup, number, picture, placed, tag
from hexside.drawing.overlays import draw_territory
from hexside.drawing.paths import straight
from hexside.drawing.printed import Printed
from hexside.drawing.sheet import Sheet
from hexside.hexes.board import Board
from hexside.hexes.labels import Hex

_SHAPE = 8 / 7
_NARROWEST = 5.6 * RADIUS
_READABLE = 13 * RADIUS
"""A diagram grows to this width to take in bystanders."""
_WIDEST = 44 * RADIUS
_MARGIN = 1.1 * RADIUS
_SETUP_PIXELS = 800
_COLOURS = {"move": "#17406b", "attack": "#b3261a", "refused": "#3a3733", "hex": "#17406b"}

Shown = Mapping[str, Any]
"""A described view."""


class Arrow(NamedTuple):
    kind: Literal["move", "attack", "refused", "hex"]
    path: tuple[Hex, ...]
    """With one hex only, that hex is outlined."""
    label: str = ""


class Diagram(NamedTuple):
    art: Markup
    hexes: frozenset[Hex]
    """Those in view."""


def draw_setup(rules: BoundRules, view: View, gallery: Gallery | None = None) -> Markup:
    """A scenario's whole map with its counters."""
    sheet, shown = Sheet(rules.kit.map, rules.board, rules.kit.about.legend), view.describe()
    printed = Printed(rules.kit, gallery, min(1, _SETUP_PIXELS / sheet.box.width))
    counters = printed.counters(shown["units"] + shown["off_map"], view.units)
    tints = draw_territory(sheet, shown["territory"], rules.kit.about.sides)
    return picture(
        Box(0, 0, *sheet.box[2:]),
        placed(
            -sheet.box.x,
            -sheet.box.y,
            printed.ground(sheet, *tints),
            *_pieces(rules, shown, counters, sheet.centres, spread=False),
        ),
    )


def draw_diagram(
    rules: BoundRules,
    shown: Shown,
    arrows: Sequence[Arrow],
    wanted: Sequence[Hex],
    bystanders: Sequence[Hex],
) -> Diagram:
    """The position round the hexes `wanted`, with as many `bystanders` as leave it readable."""
    board, layout = rules.board, Layout(rules.board.grid, rules.kit.map.picture)
    first = [*wanted, *bystanders][0]
    west = layout.centre(board.centres[first])[0]
    # On a map that wraps, each hex goes in the copy of the world that is nearest.
    laps, centres = dict[Hex, int](), dict[Hex, XY]()
    for label, point in board.centres.items():
        x, y = layout.centre(point)
        laps[label] = round((west - x) / layout.period) if board.grid.wrap else 0
        centres[label] = (x + laps[label] * layout.period, y)

    kept = [centres[first]]
    for hexes, limit in ((wanted, _WIDEST), (bystanders, _READABLE)):
        for label in sorted(hexes, key=lambda each: dist(centres[each], kept[0])):
            if _frame([*kept, centres[label]]).width <= max(limit, _frame(kept).width):
                kept.append(centres[label])
    box = _frame(kept)

    near = {label: at for label, at in centres.items() if _inside(at, box, 2 * RADIUS)}
    ground = []
    for lap in sorted({laps[label] for label in near}):
        terrain = {label: board.terrain[label] for label in near if laps[label] == lap}
        part = Board(board.grid, rules.kit.map.numbering, terrain, board.hexsides, board.places)
        sheet = Sheet(rules.kit.map, part, rules.kit.about.legend)
        tints = draw_territory(sheet, shown["territory"], rules.kit.about.sides)
        ground.append(placed(lap * layout.period, 0, sheet.draw(*tints)))
    # An outline would hide the hexside that an arrow crosses, and say no more than the arrow.
    ends = {(a.kind, a.path[-1]) for a in arrows if a.path[1:]}
    outlined = [a for a in arrows if not a.path[1:] and (a.kind, a.path[0]) not in ends]
    counters = draw_counters(shown["units"] + shown["off_map"], rules.kit.about.sides)
    held = {unit["hex"] for unit in shown["units"]}
    weight = max(1, sqrt(box.width / _READABLE * 1.3))
    art = picture(
        Box(0, 0, box.width, box.height),
        tag("rect", width=box.width, height=box.height, fill=PAPER),
        placed(
            -box.x,
            -box.y,
            *ground,
            *(_outline(a, centres[a.path[0]], layout) for a in outlined),
            *_pieces(rules, shown, counters, near, spread=True),
            *(
                _arrow(a, [centres[h] for h in a.path], weight, a.path[-1] in held)
                for a in arrows
                if a.path[1:]
            ),
        ),
    )
    return Diagram(art, frozenset(label for label, at in near.items() if _inside(at, box, 0)))


def _frame(points: Sequence[XY]) -> Box:
    xs, ys = zip(*points, strict=True)
    across, down = max(xs) - min(xs) + 2 * _MARGIN, max(ys) - min(ys) + 2 * _MARGIN
    width = max(_NARROWEST, across, down * _SHAPE)
    height = width / _SHAPE
    return Box((min(xs) + max(xs) - width) / 2, (min(ys) + max(ys) - height) / 2, width, height)


def _inside(at: XY, box: Box, slack: float) -> bool:
    return -slack <= at[0] - box.x <= box.width + slack and (
        -slack <= at[1] - box.y <= box.height + slack
    )


def _pieces(
    rules: BoundRules,
    shown: Shown,
    counters: Sequence[Markup],
    centres: Mapping[Hex, XY],
    *,
    spread: bool,
) -> Iterator[Markup]:
    """Counters and markers. A stack is `spread` to show every counter, or else shows its top."""
    sides, stacks = rules.kit.about.sides, defaultdict(list)
    units = shown["units"] + shown["off_map"]
    for unit, art in zip(units, counters, strict=True):
        if unit["hex"] in centres:
            stacks[unit["hex"]].append((unit["id"], art))
    for label, whole in stacks.items():
        stack = whole if spread else whole[-1:]
        columns = ceil(sqrt(len(stack)))
        rows, scale = ceil(len(stack) / columns), min(0.9, 1.7 * RADIUS / SIZE / columns)
        for index, (key, art) in enumerate(stack):
            row, column = divmod(index, columns)
            in_row = min(columns, len(stack) - row * columns)
            x = centres[label][0] + (column - (in_row - 1) / 2) * SIZE * scale
            y = centres[label][1] + (row - (rows - 1) / 2) * SIZE * scale
            yield placed(x, y, tag("g", art, transform=f"scale({number(scale)})"), data_unit=key)
    taken: Counter[Hex] = Counter()
    for marker in msgspec.convert(shown["markers"], list[Marker]):
        if marker.hex in centres:
            x, y = centres[marker.hex]
            dx, dy = MARKER_SPOTS[taken[marker.hex] % len(MARKER_SPOTS)]
            taken[marker.hex] += 1
            yield placed(x + dx, y + dy, draw_marker(marker, sides))


def _outline(arrow: Arrow, at: XY, layout: Layout) -> Markup:
    corners = [(x * 0.93, y * 0.93) for x, y in layout.corners()]
    edge = tag(
        "path",
        d=straight(corners) + "Z",
        fill="none",
        stroke=_COLOURS[arrow.kind],
        stroke_width=3.5,
        stroke_dasharray="7 4" if arrow.kind == "refused" else None,
    )
    return placed(*at, edge, data_arrow=arrow.kind)


def _arrow(arrow: Arrow, points: list[XY], weight: float, onto: bool) -> Markup:
    """A move has an open head, an attack a solid one, and a refusal is dashed and crossed.

    One that points `onto` a counter stops short, to leave it legible.
    """
    colour = _COLOURS[arrow.kind]
    if arrow.kind == "refused":
        # In a lane of its own, since what is allowed often goes the same way.
        (ax, ay), (bx, by) = points[0], points[-1]
        lane = 13 * weight / max(1, dist(points[0], points[-1]))
        points = [(x - (by - ay) * lane, y + (bx - ax) * lane) for x, y in points]
    tip = _toward(points[-1], points[-2], SIZE * 0.38 if arrow.kind == "attack" or onto else 0)
    end = _toward(tip, points[-2], 11 * weight)
    course = [_toward(points[0], points[1], SIZE * 0.42), *points[1:-1], end]
    angle = degrees(atan2(tip[1] - points[-2][1], tip[0] - points[-2][0]))
    head: dict[str, Markup] = {
        "attack": tag("path", d="M0 0L-16 -10V10Z", fill=colour, stroke="#fff", stroke_width=1.5),
        "move": tag("path", d="M0 0L-13 -8V8Z", fill="#fff", stroke=colour, stroke_width=3),
    }
    cross = "M-12 -7L2 7M-12 7L2 -7"
    head["refused"] = tag(
        "g",
        tag("path", d=cross, stroke="#fff", stroke_width=8),
        tag("path", d=cross, stroke=_COLOURS["attack"], stroke_width=4.5),
        stroke_linecap="round",
    )
    thick = (6 if arrow.kind == "attack" else 4) * weight
    line = straight(course)
    dashes = "6 4" if arrow.kind == "refused" else None
    turned = f"rotate({number(angle)}) scale({number(weight)})"
    return tag(
        "g",
        tag("path", d=line, stroke="#fff", stroke_width=thick + 3, opacity=0.85),
        tag("path", d=line, stroke=colour, stroke_width=thick, stroke_dasharray=dashes),
        placed(*tip, tag("g", head[arrow.kind], transform=turned)),
        *([_badge(arrow, course, weight)] if arrow.label else []),
        fill="none",
        stroke_linejoin="round",
        data_arrow=arrow.kind,
    )


def _badge(arrow: Arrow, course: Sequence[XY], weight: float) -> Markup:
    """The step's number, beside the longest leg. A refusal's goes on the other hand."""
    (ax, ay), (bx, by) = max(pairwise(course), key=lambda leg: dist(*leg))
    aside = (-14 if arrow.kind == "refused" else 14) * weight / max(1, dist((ax, ay), (bx, by)))
    words = tag("text", arrow.label, y=4, font_size=11.5, fill=INK, font_weight="bold")
    disc = tag("circle", r=8, fill="#fff", stroke=INK)
    return placed(
        (ax + bx) / 2 + (by - ay) * aside,
        (ay + by) / 2 - (bx - ax) * aside,
        tag("g", disc, words, transform=f"scale({number(weight)})", text_anchor="middle"),
    )


def _toward(start: XY, goal: XY, length: float) -> XY:
    part = length / max(1, dist(start, goal))
    return start[0] + (goal[0] - start[0]) * part, start[1] + (goal[1] - start[1]) * part
