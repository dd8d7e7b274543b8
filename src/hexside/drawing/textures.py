"""What is stamped in each hex of a terrain. Each kind has a shape of its own, not only a colour.

A stamp is a few paths, not a shape for each tree: a large map has thousands, and must pan smoothly.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise, product
from math import cos, degrees, dist, hypot, sin, tau
from random import Random

from hexside.components.maps import Feature
from hexside.drawing.layout import XY
from hexside.drawing.markup import EARTH, PAPER, WHITE, Markup, mixed, number, tag
from hexside.drawing.paths import noise, rough_xy

VARIANTS = 6
"""Of each texture: enough that the eye finds no repeat."""


@lru_cache(maxsize=512)
def stamp(feature: Feature, seed: int) -> tuple[Markup, ...]:
    return tuple(TEXTURES[feature.draw](Random(seed), feature))


def variant(centre: XY) -> int:
    return int((noise(centre) + 1) / 2 * VARIANTS)


def draw_waves(centres: Sequence[XY], feature: Feature) -> Markup:
    spots = [(x + 12 * noise((x, y), 1), y + 14 * noise((x, y), 2)) for x, y in centres]
    waves = [f"M{rough_xy(spot)}m-8 0q2-3 4 0t4 0t4 0t4 0" for spot in spots[::2]]
    return _in_runs(waves, fill="none", stroke=mixed(feature.colour, WHITE, 0.55))


def draw_stones(centres: Sequence[XY], feature: Feature) -> Markup:
    fields = [
        "".join(
            f"m{round(bx - ax)} {round(by - ay)}h2.4l-1 2z"
            for (ax, ay), (bx, by) in pairwise([(0, 0), *_scattered(Random(n), 6, 20)])
        )
        for n in range(VARIANTS)
    ]
    stones = [f"M{rough_xy(centre)}{fields[variant(centre)]}" for centre in centres]
    return _in_runs(stones, fill=mixed(feature.colour, EARTH, 0.38))


def _in_runs(marks: Sequence[str], **paint: str) -> Markup:
    """Marks this slight cost less written out than stamped."""
    runs = (tag("path", d="".join(marks[n : n + 10])) for n in range(0, len(marks), 10))
    return tag("g", *runs, **paint)


def _woods(luck: Random, feature: Feature) -> list[Markup]:
    density = min(feature.width, 3)
    spots = _scattered(luck, 1 + 8 * density, apart=19 - 3.2 * density, reach=28 + density)
    trees = [(x, y, luck.uniform(3.2, 4.4) + 0.6 * density) for x, y in spots]
    crowns = "".join(_crown(x, y, size, luck.uniform(0, tau)) for x, y, size in trees)
    shadows = "".join(_disc((x + 0.9, y + 1.3), size) for x, y, size in trees)
    lights = "".join(_disc((x - size / 4, y - size / 4), size / 2.3) for x, y, size in trees)
    return [
        tag("path", d=shadows, fill=mixed(feature.colour, "#1f4526", 0.45)),
        tag("path", d=crowns, fill=mixed(feature.colour, "#5f9648", 0.45)),
        tag("path", d=lights, fill=mixed(feature.colour, "#a9cc80", 0.45)),
    ]


def _crown(x: float, y: float, size: float, turn: float) -> str:
    def at(step: float, reach: float) -> str:
        angle = turn + step * tau / 6
        return rough_xy((x + reach * size * cos(angle), y + reach * size * sin(angle)))

    return f"M{at(0, 0.78)}" + "".join(f"Q{at(n + 0.5, 1.35)} {at(n + 1, 0.78)}" for n in range(6))


def _disc(centre: XY, radius: float) -> str:
    x, y, r, across = map(number, (centre[0] - radius, centre[1], radius, 2 * radius))
    return f"M{x} {y}a{r} {r} 0 0 0 {across} 0a{r} {r} 0 0 0-{across} 0"


def _repeated(spots: list[XY], shape: str, **paint: str | float) -> Markup:
    """One shape, in relative path data, at several spots."""
    course = "".join(f"M{rough_xy(spot)}{shape}" for spot in spots)
    return tag("path", d=course, **{"fill": "none", **paint})


def _marsh(luck: Random, feature: Feature) -> list[Markup]:
    spots = _scattered(luck, 5 + 2 * feature.width, 16, reach=28)
    reeds = "v-6m-2 6l-1.8-4.4m5.8 4.4l1.8-4.4"
    return [
        _repeated(spots[::3], "m-9 3q2-3.5 9-3t10 2.5q-2 3.5-10 3t-9-2.5", fill="#a3c8da"),
        _repeated(spots, "m-7 1h14m-10 2.6h8", stroke="#4f8aa8", stroke_width=0.7),
        _repeated(spots, reeds, stroke="#466b50", stroke_width=0.8),
    ]


def _scrub(luck: Random, feature: Feature) -> list[Markup]:
    spots = _scattered(luck, 9 + 2 * feature.width, 14, reach=28)
    tuft = "v-5.5m0 5.5l-4.5-3m4.5 3l4.5-3m-4.5 3l-2.4-5m2.4 5l2.4-5"
    return [_repeated(spots, tuft, stroke=feature.colour, stroke_width=0.9)]


def _sand(luck: Random, feature: Feature) -> list[Markup]:
    dunes = _scattered(luck, 5, 20, reach=24)
    return [
        _repeated(_scattered(luck, 60, 6), "h1.1v1.1h-1.1z", fill=feature.colour),
        _repeated(dunes, "m-9 3q8-11 18 0q-9-5.5-18 0", fill=feature.colour, fill_opacity=0.75),
    ]


def _mines(luck: Random, feature: Feature) -> list[Markup]:
    spots = [(24 * cos(n * tau / 6), 22 * sin(n * tau / 6) + 3) for n in range(6)]
    spots.append((0, 3))
    return [
        _repeated(spots, "l-3.4-5.2m3.4 5.2l3.4-5.2", stroke=feature.colour),
        tag("path", d="".join(_disc(spot, 3) for spot in spots), fill=feature.colour, stroke=PAPER),
    ]


def _rough(luck: Random, feature: Feature) -> list[Markup]:
    crests, slopes = [], []
    for x, y in _scattered(luck, 4, 23, reach=24):
        w, h = luck.uniform(7.5, 11), luck.uniform(5, 7.5)
        top = f"{rough_xy((x, y + 3 - h))}"
        down = f"C{rough_xy((x + w / 2, y + 3 - h))} {rough_xy((x + w / 2, y + 1))} "
        down += rough_xy((x + w, y + 3))
        up = f"C{rough_xy((x - w / 2, y + 1))} {rough_xy((x - w / 2, y + 3 - h))} {top}"
        crests.append(f"M{rough_xy((x - w, y + 3))}{up}{down}")
        slopes.append(f"M{top}{down}L{rough_xy((x + 1, y + 4))}Q{rough_xy((x + 3, y - 1))} {top}")
    return [
        tag("path", d="".join(slopes), fill=mixed(feature.colour, EARTH, 0.24)),
        tag("path", d="".join(crests), fill="none", stroke=mixed(feature.colour, EARTH, 0.55)),
    ]


def _mountain(luck: Random, feature: Feature) -> list[Markup]:
    """Three peaks that do not overlap enough to need a path each."""
    flip = luck.choice((-1, 1))
    lit, shaded = [], []
    for across, down, height in ((-15, 4, 0.9), (14, 7, 1.1), (-3, 28, 0.9)):
        x, y = across * flip + luck.uniform(-3, 3), down + luck.uniform(-2, 2)
        size = height * luck.uniform(0.85, 1.15)

        def outline(*points: XY, x: float = x, y: float = y, size: float = size) -> str:
            return "M" + "L".join(rough_xy((x + dx * size, y + dy * size)) for dx, dy in points)

        top, jag = (luck.uniform(-2, 2), -22), luck.uniform(-1.5, 1.5)
        spine = (2 + jag, -15), (-1.5, -10), (3 - jag, -4), (1, 2)
        lit.append(outline((-17, 0), (-10, -10 + jag), (-7, -11), top, *spine))
        shaded.append(outline((17, 0), (11, -8), (8, -14 - jag), (5, -14), top, *spine))
    return [
        tag("path", d="".join(lit), fill=mixed(feature.colour, "#fff6e0", 0.5)),
        tag("path", d="".join(shaded), fill=mixed(feature.colour, EARTH, 0.48)),
    ]


def _buildings(luck: Random, feature: Feature) -> list[Markup]:
    """A town is houses along two streets, and a city is close blocks between many."""
    city = feature.draw == "city"
    rows = (-25, -18.5, -10, -3.5, 5, 11.5, 20, 26.5) if city else (-21, -13, -5, 5, 13, 21)
    turn = luck.uniform(-0.6, 0.6)
    roofs = ["", ""]
    for x, y in product(rows, rows):
        by_street = city or min(abs(x), abs(y)) < 6 or luck.random() < 0.3
        clear_of_number = x * sin(turn) + y * cos(turn) > -22
        within = hypot(x, y) < (luck.uniform(26, 34) if city else 25)
        if by_street and clear_of_number and within and luck.random() < 0.92:
            w, h = luck.uniform(3.6, 7 if city else 6), luck.uniform(3.6, 7 if city else 6)
            corner = rough_xy((x - w / 2, y - h / 2))
            roofs[luck.random() < 0.35] += f"M{corner}h{w:.1f}v{h:.1f}h{-w:.1f}z"
    streets = "M-29 .7H29M.7-29V29M-25-14H25M-25 16H25M-14-25V25M16-25V25"
    tiles, slate = ("#6b5f57", "#9c5742") if city else ("#a8573f", "#62574e")
    plan = tag(
        "g",
        tag("path", d=streets if city else "M-28 0H28M0-28V28", stroke=PAPER, stroke_width=2.6),
        tag("path", d="".join(roofs), fill=EARTH, fill_opacity=0.4, transform="translate(.8 .9)"),
        tag("path", d=roofs[0], fill=tiles),
        tag("path", d=roofs[1], fill=slate),
        transform=f"rotate({number(degrees(turn))})",
    )
    return [plan]


def _scattered(luck: Random, count: int, apart: float, reach: float = 30) -> list[XY]:
    """Up to `count` spots within a hex, clear of its number."""
    spots: list[XY] = []
    for _ in range(300):
        far, angle = reach * luck.random() ** 0.5, luck.uniform(0, tau)
        spot = far * cos(angle), far * sin(angle)
        on_number = spot[1] < -20 and abs(spot[0]) < 14
        if not on_number and all(dist(spot, other) >= apart for other in spots):
            spots.append(spot)
        if len(spots) == count:
            break
    return spots


TEXTURES: dict[str, Callable[[Random, Feature], list[Markup]]] = {
    "woods": _woods,
    "marsh": _marsh,
    "scrub": _scrub,
    "sand": _sand,
    "mines": _mines,
    "rough": _rough,
    "mountain": _mountain,
    "town": _buildings,
    "city": _buildings,
}
