"""Land and sea on a map whose shores run through its hexes."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise

from hexside.components.maps import SHORE_STEPS, Feature
from hexside.drawing.layout import Layout
from hexside.drawing.markup import Box, Markup, tag
from hexside.drawing.paths import joined, straight
from hexside.drawing.terrain import draw_ground
from hexside.hexes.board import Board
from hexside.hexes.grid import Point
from hexside.hexes.labels import Hex

GROUNDS = ("fill", "shore", "sea", "ice")
"""The kinds of terrain that a chart shows by itself."""

ON_LAND = "url(#land)"
"""A clip path that every chart defines. The page uses it too."""

_SHORELINE = "#4d7894"


class Chart:
    """Without shores, every hex but sea and ice counts as land."""

    def __init__(
        self,
        shores: Sequence[str],
        board: Board,
        legend: Mapping[str, Feature],
        layout: Layout,
        box: Box,
    ) -> None:
        self._board, self._legend = board, legend
        self._layout = layout
        self._land = "".join(_loops(shores, layout, box))
        self._washes: dict[str, Markup] = {}
        self.has_shores = bool(shores)
        if not shores:
            dry = set(board.centres.values()) - {*self._points("sea"), *self._points("ice")}
            self._land = "".join(map(straight, joined(layout.border(dry))))

    def clips(self) -> Markup:
        edge = joined(self._layout.border(self._board.centres.values()))
        return tag(
            "defs",
            tag("clipPath", tag("path", d=self._land, clip_rule="evenodd"), id="land"),
            tag("clipPath", tag("path", d="".join(map(straight, edge))), id="sheet"),
        )

    def draw(self, *under_land: Markup) -> Markup:
        """Water is paler in the hexes that hold land, and land fades where no army may stand."""
        layout, everywhere = self._layout, self._board.centres.values()
        land = self.colour("fill")
        return tag(
            "g",
            draw_ground(layout, everywhere, self.colour("shore")),
            self._wash("sea"),
            draw_ground(layout, self._frozen(), self.colour("ice")),
            *under_land,
            tag(
                "path",
                d=self._land,
                fill=land,
                fill_rule="evenodd",
                stroke=_SHORELINE,
                stroke_width=1.1,
                stroke_linejoin="round",
            ),
            tag("g", self._wash("sea"), self._wash("ice"), fill_opacity=0.5),
            clip_path="url(#sheet)",
        )

    def flats(self) -> Markup:
        """For a map without shores: a hex of both land and water takes a colour between theirs."""
        both = draw_ground(self._layout, self._points("shore"), self.colour("fill"))
        return tag("g", both, fill_opacity=0.5)

    def borders(self, regions: Mapping[Hex, str]) -> Markup:
        board = self._board
        sides = (
            self._layout.side_facing(board.centres[a], board.centres[b])
            for a in board.hexes
            for b in board.neighbours[a]
            if a in regions and b in regions and regions[a] != regions[b]
        )
        course = "".join(map(straight, joined(sides)))
        return tag(
            "g",
            tag("path", d=course, stroke="#b4677a", stroke_width=6, stroke_opacity=0.3),
            tag("path", d=course, stroke="#6d3848", stroke_width=1.3, stroke_dasharray="7 2 1.5 2"),
            fill="none",
            stroke_linejoin="round",
            clip_path=ON_LAND,
            data_borders="",
        )

    def _frozen(self) -> list[Point]:
        """The ice, and the inland hexes beside it, whose water no ship can reach."""
        ice, around = self._points("ice"), self._board.grid.around
        beside = {near for point in ice for near in around(point)}
        return ice + [point for point in self._points("fill") if point in beside]

    def _wash(self, kind: str) -> Markup:
        if kind not in self._washes:
            self._washes[kind] = draw_ground(self._layout, self._points(kind), self.colour(kind))
        return self._washes[kind]

    def colour(self, kind: str) -> str:
        return next((f.colour for f in self._legend.values() if f.draw == kind), "#eee")

    def _points(self, kind: str) -> list[Point]:
        names = {name for name, feature in self._legend.items() if feature.draw == kind}
        board = self._board
        return [board.centres[label] for label in board.hexes if names & board.terrain[label]]


def _loops(shores: Sequence[str], layout: Layout, box: Box) -> Iterator[str]:
    """Path data for each shore that shows in the box. One that crosses the seam comes twice."""
    column, row = layout.spacing
    turns = (-layout.period, 0, layout.period) if layout.grid.wrap else (0,)
    for shore in shores:
        steps = [int(word) / SHORE_STEPS for word in shore.split()]
        # In tenths, so that the relative steps of the path add up exactly.
        xs = [round(10 * x * column) for x in accumulate(steps[::2])]
        ys = [round(10 * y * row) for y in accumulate(steps[1::2])]
        if max(ys) / 10 < box.y or min(ys) / 10 > box.y + box.height:
            continue
        course = " ".join(
            f"{(bx - ax) / 10:g} {(by - ay) / 10:g}"
            for (ax, ay), (bx, by) in pairwise(zip(xs, ys, strict=True))
        )
        for turn in turns:
            if max(xs) / 10 + turn > box.x and min(xs) / 10 + turn < box.x + box.width:
                yield f"M{xs[0] / 10 + turn:.2f} {ys[0] / 10:g}l{course}z"
