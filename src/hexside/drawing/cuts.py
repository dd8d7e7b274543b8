"""An owner's images, cut to the sizes that a browser needs.

No file is passed on as it came. A raster image is encoded afresh, and an SVG becomes an image
inside an SVG of ours, where no browser runs its scripts or follows its links.
"""

import threading
from base64 import b64encode
from collections import OrderedDict
from collections.abc import Iterator
from functools import lru_cache
from io import BytesIO
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hexside.components.images import Image, is_svg, opened, read_image
from hexside.core.errors import InputError
from hexside.drawing.markup import PAPER, Box, Markup, picture, tag

if TYPE_CHECKING:
    from PIL import Image as Pillow

TILE = 1024
SHADOW_ROOM = 1 / 16
"""The margin round a counter that holds its shadow, as a share of its side."""

_LAP = 2
"""Tiles overlap by this many pixels, or a hairline would show between them."""
_SMALL = 512
_COUNTER_SIDES = (64, 160)
_MOST_TILE_BYTES = 96 * 2**20


class Cut(NamedTuple):
    content: bytes
    kind: str

    @property
    def embedded(self) -> str:
        return f"data:{self.kind};base64,{b64encode(self.content).decode()}"


class Tile(NamedTuple):
    level: int
    """It has been halved so many times."""
    column: int
    row: int

    def box(self, image: Image) -> Box:
        """What it covers, in the pixels of the whole image."""
        x, y = self.column * TILE << self.level, self.row * TILE << self.level
        side = TILE + _LAP << self.level
        return Box(x, y, min(side, image.width - x), min(side, image.height - y))


def top_level(image: Image) -> int:
    """The first at which one tile holds it all."""
    return (ceil(max(image.width, image.height) / TILE) - 1).bit_length()


def tiles_at(image: Image, level: int) -> Iterator[Tile]:
    columns, rows = (ceil(side / (TILE << level)) for side in (image.width, image.height))
    return (Tile(level, column, row) for row in range(rows) for column in range(columns))


def fitted(path: Path, longest: int) -> Cut:
    """The whole image, with no side of more than `longest` pixels."""
    image = read_image(path)
    if is_svg(path):
        whole = Box(0, 0, image.width, image.height)
        return _svg(whole, _inert(path, whole))
    shrink = min(1, longest / max(image.width, image.height))
    size = max(1, round(image.width * shrink)), max(1, round(image.height * shrink))
    pixels = _pixels(path, size)
    return _png(pixels) if max(size) <= _SMALL else _jpeg(pixels)


def counter(path: Path, *, shadow: bool = True, most: int = _COUNTER_SIDES[1]) -> Cut:
    """A counter's face in the middle of a square, less any empty margin that it came with."""
    return _counter(path, read_image(path), shadow, most)


@lru_cache(maxsize=1024)
def _counter(path: Path, image: Image, shadow: bool, most: int) -> Cut:
    from PIL import Image as Pillow  # Most commands open no picture.
    from PIL import ImageFilter, ImageOps

    if is_svg(path):
        room = 16 * SHADOW_ROOM * shadow
        cast = tag("feDropShadow", dx=0.35, dy=0.5, stdDeviation=0.15, flood_opacity=0.55)
        face = tag("g", _inert(path, Box(0, 0, 16, 16)), filter="url(#s)" if shadow else None)
        return _svg(Box(-room, -room, *[16 + 2 * room] * 2), tag("filter", cast, id="s"), face)
    shrink = min(1, 4 * most / max(image.width, image.height))
    pixels = _pixels(path, (ceil(image.width * shrink), ceil(image.height * shrink)))
    pixels = pixels.convert("RGBA")
    pixels = pixels.crop(pixels.getchannel("A").point(lambda a: a * (a > 127)).getbbox())
    side = 16 * ceil(min(most, max(_COUNTER_SIDES[0], *pixels.size)) / 16)
    scale = side / max(pixels.size)
    size = max(1, round(pixels.width * scale)), max(1, round(pixels.height * scale))
    pixels = pixels.resize(size, Pillow.Resampling.LANCZOS)
    square = Pillow.new("RGBA", (side, side))
    square.paste(pixels, ((side - pixels.width) // 2, (side - pixels.height) // 2))
    if not shadow:
        return _png(square)
    square = ImageOps.expand(square, round(side * SHADOW_ROOM), (0, 0, 0, 0))
    shape, under = square.getchannel("A"), Pillow.new("RGBA", square.size)
    # A thin dark edge all round keeps the counters of a stack apart.
    dark = shape.filter(ImageFilter.MaxFilter(3)).point(lambda a: a * 3 // 4)
    dark.paste(110, (round(side / 40), round(side / 27)), shape)
    under.putalpha(dark)
    return _png(Pillow.alpha_composite(under, square))


class _Tiles:
    """The maps that were last cut up. Decoding one is slow, so it is cut many times at once."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._maps: OrderedDict[Image, dict[Tile, Cut]] = OrderedDict()

    def __call__(self, path: Path, wanted: Tile) -> Cut:
        image = read_image(path)
        if wanted.level > top_level(image) or wanted not in tiles_at(image, wanted.level):
            raise InputError("The picture has no such part.")
        if cut := self._maps.get(image, {}).get(wanted):
            return cut
        with self._lock:
            tiles = self._maps.setdefault(image, {})
            self._maps.move_to_end(image)
            if wanted not in tiles:
                # The finest level is most of the work, and is needed only close up.
                for level, pixels in _levels(path, image, min(wanted.level, 1)):
                    for each in set(tiles_at(image, level)) - tiles.keys():
                        tiles[each] = _jpeg(pixels.crop(_edges(each, pixels.size)))
            while len(self._maps) > 1 and self._bytes() > _MOST_TILE_BYTES:
                self._maps.popitem(last=False)
            return tiles[wanted]

    def _bytes(self) -> int:
        return sum(len(cut.content) for tiles in self._maps.values() for cut in tiles.values())


tile = _Tiles()


def _levels(path: Path, image: Image, first: int) -> Iterator[tuple[int, "Pillow.Image"]]:
    pixels = _pixels(path, (ceil(image.width / 2**first), ceil(image.height / 2**first)))
    for level in range(first, top_level(image) + 1):
        yield level, pixels
        pixels = pixels.reduce(2)


def _edges(part: Tile, size: tuple[int, int]) -> tuple[int, int, int, int]:
    x, y = part.column * TILE, part.row * TILE
    return x, y, min(x + TILE + _LAP, size[0]), min(y + TILE + _LAP, size[1])


def _pixels(path: Path, size: tuple[int, int]) -> "Pillow.Image":
    """Upright, at this size, in RGB or RGBA."""
    from PIL import Image as Pillow
    from PIL import ImageOps

    with opened(path) as image:
        image.draft("RGB", (min(size), min(size)))
        image.load()
        if image.format != "PNG":
            ImageOps.exif_transpose(image, in_place=True)
        pixels = image.point(lambda grey: grey / 257) if image.mode.startswith("I;16") else image
        mode = "RGBA" if pixels.has_transparency_data else "RGB"
        pixels = pixels if pixels.mode == mode else pixels.convert(mode)
        if size == (ceil(pixels.width / 2), ceil(pixels.height / 2)):
            return pixels.reduce(2)
        return pixels.resize(size, Pillow.Resampling.LANCZOS, reducing_gap=2)


def _png(pixels: "Pillow.Image") -> Cut:
    pixels.info.clear()
    pixels.save(file := BytesIO(), "PNG", compress_level=3)
    return Cut(file.getvalue(), "image/png")


def _jpeg(pixels: "Pillow.Image") -> Cut:
    from PIL import Image as Pillow

    if pixels.mode == "RGBA":
        pixels = Pillow.alpha_composite(Pillow.new("RGBA", pixels.size, PAPER), pixels)
    # Without subsampling, a thin red road keeps its colour.
    pixels.convert("RGB").save(file := BytesIO(), "JPEG", quality=88, subsampling=0, comment="")
    return Cut(file.getvalue(), "image/jpeg")


def _inert(path: Path, box: Box) -> Markup:
    return tag("image", href=Cut(path.read_bytes(), "image/svg+xml").embedded, **box._asdict())


def _svg(box: Box, *children: Markup) -> Cut:
    return Cut(picture(box, *children).encode(), "image/svg+xml")
