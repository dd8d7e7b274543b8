"""Roads and railways: they curve from hex to hex, meet at junctions and bridge rivers."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import combinations, pairwise
from math import atan2, degrees, dist

from hexside.components.maps import Feature
from hexside.drawing.layout import RADIUS, XY, Segment
from hexside.drawing.markup import EARTH, INK, PAPER, Markup, mixed, number, tag
from hexside.drawing.paths import Line, joined, middle, noise, pieces, rough_xy, toward

ROUTES = ("track", "across", "highway", "rail")


class Network:
    """Routes that meet one another, as links between the centres of hexes, the lesser kinds first.

    One route runs through each hex, and any others join it at the middle of its bend. A link
    that leaves the sheet ends on a hexside, which is among `exits`.
    """

    def __init__(
        self, kinds: Iterable[Iterable[Segment]], lane: XY = (0, 0), exits: Collection[XY] = ()
    ) -> None:
        ranks: dict[XY, dict[XY, int]] = defaultdict(dict)
        for rank, links in enumerate(kinds):
            for a, b in links:
                ranks[a][b] = ranks[b][a] = rank
        through = {here: _through(ways) for here, ways in ranks.items() if len(ways) > 1}
        self._bends = {here: here for here in ranks}
        for here in ranks.keys() - set(exits):
            # Cutting the corners keeps a road that crosses the grain from zigzagging.
            x, y = toward(here, middle(*through[here]), 0.2) if here in through else here
            self._bends[here] = x + lane[0] + 3 * noise(here), y + lane[1] + 3 * noise(here, 1)
        self._hubs = dict(self._bends)
        for here, (a, b) in through.items():
            ahead = middle(self._bends[a], self._bends[b])
            self._hubs[here] = toward(self._bends[here], ahead, 0.25)

    def course(self, line: Line) -> str:
        steps = [f"M{rough_xy(self._hubs[line[0]])}"]
        for a, b in pairwise(line):
            way = [toward(self._bends[a], self._bends[b], share) for share in (0.25, 0.5, 0.75)]
            steps.append("Q{} {}Q{} {}".format(*map(rough_xy, (*way, self._hubs[b]))))
        return "".join(steps)

    def crossing(self, link: Segment) -> str:
        """A transform to where a link crosses its hexside, facing along it."""
        (ax, ay), (bx, by) = link
        start, end = self._bends[link[0]], self._bends[link[1]]
        before, after = (
            (x - (ax + bx) / 2) * (bx - ax) + (y - (ay + by) / 2) * (by - ay)
            for x, y in (start, end)
        )
        angle = degrees(atan2(end[1] - start[1], end[0] - start[0]))
        spot = toward(start, end, before / (before - after))
        return f"translate({rough_xy(spot)}) rotate({number(angle)})"


def _through(ways: dict[XY, int]) -> tuple[XY, XY]:
    """The two ways of the main route: the greatest kind, and then the straightest."""
    return max(
        combinations(sorted(ways), 2),
        key=lambda pair: (ways[pair[0]] + ways[pair[1]], round(dist(*pair) / RADIUS, 1)),
    )


def draw_route(
    links: Sequence[Segment], feature: Feature, network: Network, bridged: Iterable[Segment] = ()
) -> Markup:
    colour, width = feature.colour, feature.width
    paths = [
        tag("path", d=network.course(piece)) for line in joined(links) for piece in pieces(line, 6)
    ]

    def stroke(colour: str, width: float, **more: str | float) -> Markup:
        return tag("g", *paths, stroke=colour, stroke_width=width, **more)

    if feature.draw == "rail":
        bars = stroke(PAPER, width * 0.75, stroke_dasharray="7 7", stroke_linecap="butt")
        strokes = [stroke(colour, width + 1.1), bars]
    elif feature.draw == "track":
        dashes = stroke(colour, width * 0.4 + 1.2, stroke_dasharray="6 3.5", stroke_linecap="butt")
        strokes = [dashes]
    elif feature.draw == "highway":
        casing = stroke(mixed(colour, INK, 0.5), width + 2.2)
        strokes = [casing, stroke(colour, width + 0.8), stroke("#ffe9a8", width * 0.28)]
    else:
        casing = stroke(mixed(colour, EARTH, 0.4), width + 1.8)
        strokes = [casing, stroke(mixed(colour, "#ffedbd", 0.62), width + 0.1)]
    half = number(width / 2 + 2.2)
    parapets = f"M-9-{half}m-.5-2.5l3 2.5h13l3-2.5M-9 {half}m-.5 2.5l3-2.5h13l3 2.5"
    decks, bridges = [], []
    for place in map(network.crossing, bridged):
        decks.append(tag("path", d=f"M-6.5-{half}h13V{half}h-13z", fill=PAPER, transform=place))
        bridges.append(tag("path", d=parapets, transform=place))
    return tag(
        "g",
        *decks,
        *strokes,
        tag("g", *bridges, stroke=INK, stroke_width=1.2, data_bridges=len(bridges)),
        fill="none",
        stroke_linecap="round",
        stroke_linejoin="round",
    )
