"""The printed map: everything that stays the same through a game."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from math import dist

from hexside.components.maps import Feature, Map, blank_map
from hexside.drawing.chart import GROUNDS, ON_LAND, Chart
from hexside.drawing.emblems import EMBLEMS, draw_sign
from hexside.drawing.hexsides import BETWEEN_HEXES, WATERS, draw_hexsides
from hexside.drawing.layout import NEIGHBOURLY, RADIUS, XY, Layout, Segment
from hexside.drawing.lettering import draw_names, draw_numbers
from hexside.drawing.markup import PAPER, Box, Markup, picture, tag
from hexside.drawing.paths import joined, middle, straight
from hexside.drawing.roads import ROUTES, Network, draw_route
from hexside.drawing.terrain import OPAQUE, draw_area, draw_ground
from hexside.hexes.board import Board
from hexside.hexes.grid import Grid, Point
from hexside.hexes.labels import Hex

MARGIN = 14

_LAYERS = (
    *("shore", "ice", "fill", "gravel", "rough", "mountain", "woods", "marsh"),
    *("sand", "scrub", "wadi", "town", "city", "sea"),
    *("mines", "outline", "trench", "airfield", "strip", "port", "tunnel"),
    *("narrows", "gate", "factory", "derrick", "anchor"),
    *BETWEEN_HEXES,
    *ROUTES,
)
_BLOCK = 5 * RADIUS
"""The grid is drawn in squares of this size, so that a browser skips those out of sight."""
_RULE = "#4c4a38"


def legend_swatches(legend: Mapping[str, Feature]) -> dict[str, Markup]:
    """A hex that shows each kind of terrain."""
    blank = blank_map(next(iter(legend)), side=1)
    swatches = Sheet(blank, blank.board(), legend).swatches()
    return {key: art for key, (_, art) in zip(legend, swatches, strict=True)}


class Sheet:
    """The part of a map that a scenario uses."""

    def __init__(self, whole: Map, board: Board, legend: Mapping[str, Feature]) -> None:
        self.board = board
        self.legend = legend
        self.layout = Layout(board.grid, whole.picture)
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
        self.chart = Chart(whole.shores, board, legend, self.layout, self.box) if charted else None

    def draw(self, *tints: Markup) -> Markup:
        """The map. Any `tints` go over the ground and under all that is printed on it."""
        layout, points = self.layout, self.board.centres.values()
        features = self._features
        emblems = [name for name in features if self.legend[name].draw in EMBLEMS]
        lines = [name for name in features if self.legend[name].on_hexside]
        areas = [name for name in features if name not in (*emblems, *lines)]
        if self.chart and self.chart.has_shores:
            ground, over_grid = self._charted(self.chart, areas, lines)
        else:
            ground = [
                draw_ground(layout, points, next(iter(self.legend.values())).colour),
                *([self.chart.flats()] if self.chart else []),
                *map(self._area, areas),
            ]
            over_grid = list(map(self._line, lines))
        if self.chart:
            ground.insert(0, self.chart.clips())
            over_grid.insert(0, self.chart.borders(self._regions))
        return picture(
            self.box,
            self.border(),
            *ground,
            *tints,
            self.grid(),
            tag("path", d=self._edge, fill="none", stroke=_RULE, stroke_width=1.6),
            *over_grid,
            *map(self._area, emblems),
            draw_numbers(self.centres, flat=layout.flat),
            self._names(),
        )

    def border(self) -> Markup:
        """The bare paper round the hexes."""
        wide: dict[str, str | float] = {"stroke_width": 18, "stroke_linejoin": "round"}
        return tag("path", d=self._edge, fill="none", stroke=PAPER, **wide)

    @cached_property
    def outline(self) -> str:
        """Path data for all the hexes together."""
        return "".join(map(straight, joined(self.layout.border(self.board.centres.values()))))

    def swatches(self) -> list[tuple[str, Markup]]:
        """The legend: each feature's name, with a hex that shows it."""
        layout, here = Layout(Grid(1, 1)), [(0, 0)]
        ground = draw_ground(layout, here, next(iter(self.legend.values())).colour)
        corners = layout.corners()
        edge = tag("path", d=straight([*corners, corners[0]]), fill="none", stroke="#8b877099")

        def sample(feature: Feature, key: str) -> Markup:
            if feature.draw in BETWEEN_HEXES:
                return draw_hexsides(layout.sides((0, 0))[2:5], feature)
            if feature.on_hexside:
                links: list[Segment] = [((-30, 17), (0, -9)), ((0, -9), (30, -17))]
                return draw_route(links, feature, Network([links]))
            if feature is next(iter(self.legend.values())) and feature.draw == "fill":
                return tag("g")
            if feature.draw in EMBLEMS:
                return draw_sign(feature, 3.4)
            if feature.draw == "shore" and self.chart:
                half = [*corners[2:], corners[2]]
                return tag("path", d=straight(half), fill=self.chart.colour("fill"))
            if self.chart and feature.draw in GROUNDS:
                return draw_ground(layout, here, feature.colour)
            # Only high ground is known by its edge.
            rim = () if feature.draw == "fill" else layout.sides((0, 0))
            return draw_area(layout, here, feature, key, rim)

        box = Box(-RADIUS - 4, -RADIUS, 2 * RADIUS + 8, 2 * RADIUS)
        return [
            (feature.name, picture(box, ground, sample(feature, f"swatch{index}"), edge))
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

    def grid(self, opacity: float = 0.38) -> Markup:
        """The seam is drawn only at the west edge, as copies of the sheet would darken it."""
        blocks: dict[XY, list[Segment]] = defaultdict(list)
        for point in self.board.centres.values():
            sides = self.layout.sides(point)
            x, y = sides[0][0]
            # Its neighbours draw a hex's other three sides.
            own = [s for n, s in enumerate(sides) if n < 3 or s in self._rim]
            east = x > self.layout.period / 2
            blocks[x // _BLOCK, y // _BLOCK] += (s for s in own if not (east and s in self._seam))
        paths = (tag("path", d="".join(map(straight, joined(each)))) for each in blocks.values())
        return tag("g", *paths, fill="none", stroke=_RULE, stroke_width=0.7, stroke_opacity=opacity)

    @cached_property
    def _features(self) -> list[str]:
        """All but the plain ground, from the bottom layer up."""
        _, *names = self.legend
        return sorted(names, key=lambda name: _LAYERS.index(self.legend[name].draw))

    @cached_property
    def _edge(self) -> str:
        return "".join(map(straight, joined(self._rim - self._seam)))

    @cached_property
    def _rim(self) -> set[Segment]:
        return set(self.layout.border(self.board.centres.values()))

    @cached_property
    def _seam(self) -> set[Segment]:
        board = self.board
        return {
            self.layout.side_facing(board.centres[a], board.centres[b])
            for a in (board.hexes if self.wraps else ())
            for b in board.neighbours[a]
            if dist(self.centres[a], self.centres[b]) > NEIGHBOURLY
        }

    def _points(self, names: Collection[str]) -> list[Point]:
        board, wanted = self.board, set(names)
        return [board.centres[label] for label in board.hexes if wanted & board.terrain[label]]

    def _drawn_as(self, kinds: Collection[str]) -> list[str]:
        return [name for name in self._features if self.legend[name].draw in kinds]

    def _area(self, name: str) -> Markup:
        points, feature = self._points([name]), self.legend[name]
        if not points:
            return tag("g", data_feature=name)
        if self.chart and feature.draw in GROUNDS:
            return tag("g", draw_ground(self.layout, points, feature.colour), data_feature=name)
        under: list[Point] = []
        if feature.draw in OPAQUE and not self.chart:
            opaque = self._drawn_as(OPAQUE)
            later = opaque[opaque.index(name) + 1 :]
            if feature.draw == "fill":  # Heights stand on one another, and on nothing else.
                under = self._points([n for n in later if self.legend[n].draw == "fill"])
            else:
                beside = {near for point in points for near in self.board.grid.around(point)}
                under = [point for point in self._points(later) if point in beside]
        key = f"terrain{list(self.legend).index(name)}"
        art = draw_area(self.layout, points, feature, key, self._rim, under)
        return tag("g", art, data_feature=name)

    def _line(self, name: str) -> Markup:
        feature, segments = self.legend[name], self._segments[name]
        if feature.draw in BETWEEN_HEXES:
            art = draw_hexsides(segments, feature, *self._river_ends)
        else:
            network = self._networks[feature.draw == "rail"]
            bridged = [] if feature.draw == "track" else self._bridged(segments)
            art = draw_route(segments, feature, network, bridged)
        return tag("g", art, data_feature=name)

    @cached_property
    def _river_ends(self) -> tuple[set[XY], set[XY]]:
        """The corners at which a watercourse rises, and those at which it may meet the sea."""
        sides = {frozenset(s) for name in self._drawn_as(WATERS) for s in self._segments[name]}
        ends = Counter(corner for side in sides for corner in side)
        sea = {c for p in self._points(self._drawn_as(["sea"])) for c in self.layout.corners(p)}
        rim = {corner for corner, _ in self._rim}
        return {corner for corner, count in ends.items() if count == 1} - rim, sea - rim

    @cached_property
    def _networks(self) -> list[Network]:
        """The roads and the railways. Where a map has both, each keeps to its own side."""
        roads, rails = (
            [self._segments[name] for name in self._drawn_as(kinds)]
            for kinds in (ROUTES[:-1], ROUTES[-1:])
        )
        lane = 4.5 if any(roads) and any(rails) else 0
        exits = {middle(*side) for side in self._rim}
        return [
            Network(kinds, (shift, 0) if self.layout.flat else (0, shift), exits)
            for kinds, shift in ((roads, -lane), (rails, lane))
        ]

    def _bridged(self, links: Iterable[Segment]) -> list[Segment]:
        rivers, centres = set(self._drawn_as(["along"])), self.centres
        crossings = {
            (centres[a], centres[b])
            for (a, b), features in self._whole.hexsides.items()
            if a < b and rivers & features and a in centres and b in centres
        }
        return [link for link in links if link in crossings]

    @cached_property
    def _segments(self) -> dict[str, list[Segment]]:
        return {name: list(self._find(name)) for name, f in self.legend.items() if f.on_hexside}

    def _find(self, name: str) -> Iterator[Segment]:
        whole, centres = self._whole, self.centres
        for (a, b), features in whole.hexsides.items():
            if name not in features or a not in centres:
                continue
            side = self.layout.side_facing(whole.centres[a], whole.centres[b])
            if self.legend[name].draw in BETWEEN_HEXES:
                # A side runs clockwise round its own hex, which is to be the higher.
                yield side if self._level(a) >= self._level(b) else (side[1], side[0])
            elif b in centres and dist(centres[a], centres[b]) < NEIGHBOURLY:
                yield centres[a], centres[b]
            else:  # It leaves the sheet, or comes back on at the far edge.
                yield centres[a], middle(*side)

    def _level(self, label: Hex) -> int:
        """Plain fills stand for heights, the lowest first in the legend."""
        here = self._whole.terrain[label]
        fills = [name for name, feature in self.legend.items() if feature.draw == "fill"]
        return max((level for level, name in enumerate(fills) if name in here), default=0)

    def _names(self) -> Markup:
        places = (
            (self.centres[label], name, {self.legend[k].draw for k in self.board.terrain[label]})
            for label, name in self.board.places.items()
        )
        captions = ((self.centres[caption.hex], caption) for caption in self._captions)
        return draw_names(places, captions, self.box, flat=self.layout.flat)
