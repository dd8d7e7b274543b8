"""The printed map: everything that stays the same through a game."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from math import dist

from hexside.components.maps import Caption, Feature, Map
from hexside.drawing.chart import GROUNDS, ON_LAND, Chart
from hexside.drawing.emblems import EMBLEMS, draw_sign
from hexside.drawing.layout import RADIUS, XY, Layout, Segment
from hexside.drawing.markup import INK, PAPER, SERIF, Box, Markup, number, picture, placed, tag
from hexside.drawing.paths import joined, middle, straight
from hexside.drawing.terrain import BUILT, draw_area, draw_ground, draw_line
from hexside.hexes.board import Board
from hexside.hexes.grid import Grid
from hexside.hexes.labels import Hex

MARGIN = 14

_LAYERS = (
    *(
        "shore",
        "ice",
        "fill",
        "rough",
        "mountain",
        "marsh",
        "woods",
        "sand",
        "scrub",
        "wadi",
        "sea",
    ),
    *("town", "city", "mines", "outline", "airfield", "strip", "port", "tunnel"),
    *("narrows", "gate", "factory", "derrick", "anchor"),
    *("neck", "channel", "along", "escarpment", "across", "highway", "rail"),
)
_BETWEEN_HEXES = ("neck", "channel", "along", "escarpment")

# A road and a railway that share a route run side by side.
_LANES = {"across": -3, "highway": -3, "rail": 4}


class Sheet:
    """The part of a map that a scenario uses."""

    def __init__(self, whole: Map, board: Board, legend: Mapping[str, Feature]) -> None:
        self.board = board
        self.legend = legend
        self.layout = Layout(board.grid)
        self.centres = {label: self.layout.centre(at) for label, at in board.centres.items()}
        self.box = self.layout.bounds(board.centres.values(), MARGIN)
        self._captions = [caption for caption in whole.captions if caption.hex in board]
        # Rivers follow the edge of the scenario's area, and roads run off it.
        self._whole = whole.board()
        self._regions = whole.regions
        step = board.grid.width // board.grid.columns
        columns = {x // step for x, _ in board.centres.values()}
        self.wraps = board.grid.wrap and len(columns) == board.grid.columns
        """It goes all the way round, so copies of it must meet edge to edge."""
        charted = whole.shores or any(feature.draw == "shore" for feature in legend.values())
        self.chart = Chart(whole.shores, board, legend, self.box) if charted else None

    def draw(self, *tints: Markup) -> Markup:
        """The map. Any `tints` go over the ground and under all that is printed on it."""
        layout, points = self.layout, self.board.centres.values()
        _, *features = self.legend
        features.sort(key=lambda name: _LAYERS.index(self.legend[name].draw))
        grid = self._course(side for point in points for side in layout.sides(point))
        edge = self._course(side for side in layout.border(points) if side not in self._seam)
        emblems = [name for name in features if self.legend[name].draw in EMBLEMS]
        lines = [name for name in features if self.legend[name].on_hexside]
        areas = [name for name in features if name not in (*emblems, *lines)]
        ground = [
            draw_ground(layout, points, next(iter(self.legend.values())).colour),
            *map(self._area, areas),
        ]
        over_grid = list(map(self._line, lines))
        if self.chart and self.chart.has_shores:
            ground, over_grid = self._charted(self.chart, areas, lines)
        elif self.chart:
            ground.insert(1, self.chart.flats())
        if self.chart:
            ground.insert(0, self.chart.clips())
            over_grid.insert(0, self.chart.borders(self._regions))
        return picture(
            self.box,
            tag(
                "path", d=edge, fill="none", stroke=PAPER, stroke_width=18, stroke_linejoin="round"
            ),
            *ground,
            *tints,
            tag("path", d=grid, fill="none", stroke="#4c4a38", stroke_width=0.7, opacity=0.36),
            tag("path", d=edge, fill="none", stroke="#4c4a38", stroke_width=1.2),
            *over_grid,
            *map(self._area, emblems),
            self._numbers(),
            self._names(),
        )

    def swatches(self) -> list[tuple[str, Markup]]:
        """The legend: each feature's name, with a hex that shows it."""
        layout, here = Layout(Grid(1, 1)), [(0, 0)]
        ground = draw_ground(layout, here, next(iter(self.legend.values())).colour)
        corners = layout.corners()
        edge = tag("path", d=straight([*corners, corners[0]]), fill="none", stroke="#8b8770")

        def sample(feature: Feature, key: str) -> Markup:
            if feature.draw in _BETWEEN_HEXES:
                return draw_line(layout.sides((0, 0))[2:5], feature)
            if feature.on_hexside:
                return draw_line([((-30, 17), (0, -4)), ((0, -4), (30, -17))], feature)
            if feature.draw in EMBLEMS:
                return draw_sign(feature, 3.4)
            if feature.draw == "shore" and self.chart:
                half = [*corners[2:], corners[2]]
                return tag("path", d=straight(half), fill=self.chart.colour("fill"))
            return draw_area(layout, here, feature, key)

        box = Box(-RADIUS - 4, -RADIUS, 2 * RADIUS + 8, 2 * RADIUS)
        return [
            (feature.name, picture(box, ground, edge, sample(feature, f"swatch{index}")))
            for index, feature in enumerate(self.legend.values())
        ]

    def terrain_of(self, label: Hex) -> list[str]:
        """The names of what lies in a hex, and then of what touches it."""
        whole = self._whole
        found = whole.terrain[label].union(
            *(whole.hexside(label, near) for near in whole.neighbours[label])
        )
        features = [feature for name, feature in self.legend.items() if name in found]
        return [feature.name for feature in sorted(features, key=lambda f: f.on_hexside)]

    def _charted(
        self, chart: Chart, areas: Sequence[str], lines: Sequence[str]
    ) -> tuple[list[Markup], list[Markup]]:
        """What lies under the grid and over it, on a map with shores.

        A barrier shows only where the shores would mislead: a neck of land lies under the land,
        and a channel is cut to it.
        """
        textures = [self._area(name) for name in areas if self.legend[name].draw not in GROUNDS]
        necks = [name for name in lines if self.legend[name].draw == "neck"]
        channels = [name for name in lines if self.legend[name].draw == "channel"]
        return (
            [chart.draw(*map(self._line, necks)), tag("g", *textures, clip_path=ON_LAND)],
            [
                tag("g", *map(self._line, channels), clip_path=ON_LAND),
                *(self._line(name) for name in lines if name not in (*necks, *channels)),
            ],
        )

    def _course(self, sides: Iterable[Segment]) -> str:
        """Path data. The seam is drawn only at the west edge, as copies would darken it."""
        kept = (s for s in sides if not (s in self._seam and s[0][0] > self.layout.period / 2))
        return "".join(map(straight, joined(kept)))

    @cached_property
    def _seam(self) -> set[Segment]:
        board = self.board
        return {
            self.layout.side_facing(board.centres[a], board.centres[b])
            for a in (board.hexes if self.wraps else ())
            for b in board.neighbours[a]
            if dist(self.centres[a], self.centres[b]) > 2 * RADIUS
        }

    def _area(self, name: str) -> Markup:
        board = self.board
        points = [board.centres[label] for label in board.hexes if name in board.terrain[label]]
        key = f"terrain{list(self.legend).index(name)}"
        art = [draw_area(self.layout, points, self.legend[name], key)] if points else []
        return tag("g", *art, data_feature=name)

    def _line(self, name: str) -> Markup:
        feature = self.legend[name]
        lane = _LANES.get(feature.draw, 0)
        shift = (lane, 0) if self.layout.flat else (0, lane)
        return placed(*shift, draw_line(self._segments(name), feature), data_feature=name)

    def _segments(self, name: str) -> Iterator[Segment]:
        whole, centres = self._whole, self.centres
        for (a, b), features in whole.hexsides.items():
            if name not in features or a not in centres:
                continue
            side = self.layout.side_facing(whole.centres[a], whole.centres[b])
            if self.legend[name].draw in _BETWEEN_HEXES:
                # A side runs clockwise round its own hex, which is to be the higher.
                yield side if self._level(a) >= self._level(b) else (side[1], side[0])
            elif b in centres and dist(centres[a], centres[b]) < 2 * RADIUS:
                yield centres[a], centres[b]
            else:  # It leaves the sheet, or comes back on at the far edge.
                yield centres[a], middle(*side)

    def _level(self, label: Hex) -> int:
        """Plain fills stand for heights, the lowest first in the legend."""
        here = self._whole.terrain[label]
        fills = [name for name, feature in self.legend.items() if feature.draw == "fill"]
        return max((level for level, name in enumerate(fills) if name in here), default=0)

    def _numbers(self) -> Markup:
        labels = (
            tag("text", label, x=x, y=y - 26, data_hex=label)
            for label, (x, y) in self.centres.items()
        )
        return tag("g", *labels, font_size=7.5, text_anchor="middle", fill="#45432f")

    def _names(self) -> Markup:
        return tag(
            "g",
            *(self._caption(caption) for caption in self._captions),
            *(self._place(label, name) for label, name in self.board.places.items()),
            fill=INK,
            font_family=SERIF,
            text_anchor="middle",
            stroke=PAPER,
            stroke_width=2.8,
            stroke_opacity=0.85,
            stroke_linejoin="round",
            paint_order="stroke",
        )

    def _place(self, label: Hex, name: str) -> Markup:
        x, y = self.centres[label]
        kinds = {self.legend[kind].draw for kind in self.board.terrain[label]}
        if kinds.intersection(EMBLEMS):
            return tag("text", name, x=x, y=y + 31, font_size=9.5, font_weight="bold")
        words, size = (
            (name.upper(), 13) if "city" in kinds else (name, 11.5 if len(name) < 14 else 9.5)
        )
        if kinds.intersection(BUILT):
            return tag("text", words, x=x, y=y + 34, font_size=size, font_weight="bold")
        village = tag("circle", cx=x, cy=y, r=3)
        return tag("g", village, tag("text", words, x=x, y=y + 33, font_size=size))

    def _caption(self, caption: Caption) -> Markup:
        water = caption.kind == "water"
        return tag(
            "text",
            caption.text if water else caption.text.upper(),
            y=4,
            transform=_turned(self.centres[caption.hex], caption.angle),
            font_size=caption.size,
            font_style="italic",
            letter_spacing=(0.6 if water else 3) * caption.size / 13,
            fill="#25669a" if water else "#46553a",
        )


def _turned(about: XY, angle: int) -> str:
    return f"translate({number(about[0])} {number(about[1])}) rotate({angle})"
