"""Proposing the terrain of hexes from their colours, after the owner has painted a few.

A hex is described by quantiles of its brightness and hue. The middle ones give its ground, whatever
is printed on it; the outer ones tell a pattern, such as trees or houses, from a flat tint.
"""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from pathlib import Path
from statistics import median

from msgspec import Struct
from PIL import Image, ImageDraw, ImageOps

from hexside.components.images import is_svg, opened, read_image
from hexside.components.maps import Map, Picture
from hexside.core.errors import InputError
from hexside.hexes.grid import Grid
from hexside.hexes.labels import Hex, Numbering

Colours = tuple[float, ...]

_HEX_PIXELS = 28
"""The image is shrunk until a hex is about this wide, which blends a printer's dots."""
_DISC = 0.76
"""The part of a hex's width that is looked at. Rivers and grid lines lie outside it."""
_QUANTILES = ((0.1, 0.5), (0.25, 0.8), (0.5, 1.0), (0.75, 0.8), (0.9, 0.5))
"""Each with its weight."""
_CHANNELS = (0.5, 1.5, 1.5)
"""Brightness counts for less than hue, because the light on a scan is uneven."""
_MOST_EXAMPLES = 16
_UNLIKE = 30.0
"""A hex this far from every example is probably of a kind that has not been painted yet."""


class Proposal(Struct, frozen=True):
    terrain: str
    confidence: float
    """From 0 to 1. Below a half, the hex deserves a look."""


def propose_terrain(image: Path, sheet: Map, painted: Mapping[Hex, str]) -> dict[Hex, Proposal]:
    """For each unpainted hex on the image, the terrain of the painted ones that it is most like."""
    if sheet.picture is None:
        raise InputError("the grid is not fitted to an image. Fit it first.")
    stamp = read_image(image).sha256
    if is_svg(image):
        raise InputError("terrain cannot be proposed from an SVG. Save the map as PNG or JPEG.")
    colours = _colours(image, stamp, sheet.grid, sheet.numbering, sheet.picture)
    examples: dict[str, list[Colours]] = defaultdict(list)
    for label, terrain in painted.items():
        if label in colours:
            examples[terrain].append(colours[label])
    if not examples:
        raise InputError("no hex on the image is painted yet. Paint a few of each terrain first.")
    examples = {terrain: _varied(each) for terrain, each in examples.items()}
    unpainted = {h: colours[h] for h in sheet.terrain if h in colours and h not in painted}

    # A few examples may all have a road or a name in them, so each kind's typical hex joins them.
    alike: dict[str, list[Colours]] = defaultdict(list)
    for each in list(unpainted.values())[:: len(unpainted) // 2000 + 1]:
        proposal = _nearest(each, examples)
        if proposal.confidence >= 0.5:
            alike[proposal.terrain].append(each)
    for terrain, group in alike.items():
        examples[terrain].append(tuple(map(median, zip(*group, strict=True))))
    return {label: _nearest(each, examples) for label, each in unpainted.items()}


def _nearest(colours: Colours, examples: Mapping[str, Sequence[Colours]]) -> Proposal:
    (near, terrain), *others = sorted(
        (min([math.dist(colours, each) for each in group]), terrain)
        for terrain, group in examples.items()
    )
    rival = others[0][0] if others else _UNLIKE + near
    margin = 1 - (near / rival) ** 2 if rival else 0
    return Proposal(terrain, round(margin / (1 + (near / _UNLIKE) ** 4), 2))


def _varied(examples: list[Colours]) -> list[Colours]:
    """At most a few, each as unlike those before it as may be."""
    chosen, gaps = [], [math.inf] * len(examples)
    for _ in range(min(len(examples), _MOST_EXAMPLES)):
        chosen.append(examples[gaps.index(max(gaps))])
        gaps = [min(gap, math.dist(chosen[-1], e)) for gap, e in zip(gaps, examples, strict=True)]
    return chosen


@lru_cache(maxsize=2)
def _colours(
    path: Path, _stamp: str, grid: Grid, numbering: Numbering, picture: Picture
) -> dict[Hex, Colours]:
    width = math.hypot(*(picture.row if grid.top == "flat" else picture.column))
    if not 2 <= width < math.inf:
        raise InputError("the grid's hexes are too small to have a colour. Fit the grid again.")
    small, scale = _shrunk(path, _HEX_PIXELS / width)
    side = min(max(2, round(width * scale * _DISC)), 4 * _HEX_PIXELS)
    disc = Image.new("L", (side, side))
    ImageDraw.Draw(disc).ellipse((0, 0, side - 1, side - 1), fill=255)
    found = {}
    for label, cell in numbering.cells(grid).items():
        x, y = (each * scale for each in picture.centre(grid, cell))
        if 0 <= x <= small.width and 0 <= y <= small.height:
            left, top = round(x - side / 2), round(y - side / 2)
            right, bottom = min(left + side, small.width), min(top + side, small.height)
            box = max(left, 0), max(top, 0), right, bottom
            mask = disc.crop((box[0] - left, box[1] - top, right - left, bottom - top))
            found[label] = _described(small.crop(box).histogram(mask))
    return found


def _shrunk(path: Path, scale: float) -> tuple[Image.Image, float]:
    """The image as brightness and hue, at about this scale; and the scale that it has."""
    with opened(path) as image:
        full = max(image.size)
        image.draft("RGB", (math.ceil(image.width * scale), math.ceil(image.height * scale)))
        drafted = max(image.size) / full
        factor = max(1, min(round(drafted / scale), *image.size))
        ImageOps.exif_transpose(image, in_place=True)
        coloured = image if image.mode in ("RGB", "RGBA") else image.convert("RGB")
        return coloured.reduce(factor).convert("RGB").convert("YCbCr"), drafted / factor


def _described(histogram: list[int]) -> Colours:
    description = []
    for channel, weight in enumerate(_CHANNELS):
        below = list(accumulate(histogram[256 * channel : 256 * (channel + 1)]))
        description += [
            weight * w * bisect_left(below, share * below[-1]) for share, w in _QUANTILES
        ]
    return tuple(description)
