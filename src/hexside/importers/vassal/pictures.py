"""A module's images: finding them, copying them to images/, and joining a counter's layers."""

import shutil
from base64 import b64encode
from collections.abc import Callable, Sequence
from io import BytesIO
from typing import NamedTuple
from xml.etree.ElementTree import Element

from PIL import Image

from hexside.components.images import MAX_IMAGE_BYTES, MAX_PIXELS, MAX_SVG_BYTES
from hexside.core.errors import InputError, quoted
from hexside.drawing.markup import tag
from hexside.importers import limits
from hexside.importers.archive import Archive, Entry
from hexside.importers.limits import Allowance, OverLimitError
from hexside.importers.names import Names, slug
from hexside.importers.rasters import opened, raster_kind
from hexside.importers.safe_xml import parse_xml
from hexside.importers.staging import Stage
from hexside.importers.svg import NAMESPACE, harmless_svg, svg_size


class Source(NamedTuple):
    name: str
    kind: str
    """The suffix that suits its contents."""
    width: int
    height: int
    origin: Entry | bytes
    """Where it is in the archive, or else a drawing of our own."""

    @property
    def pixels(self) -> int:
        return self.width * self.height


class Layer(NamedTuple):
    """An image, and how far its centre lies from the counter's."""

    image: str
    x: int = 0
    y: int = 0


class Catalogue:
    """Finds images and reads their sizes. It writes nothing."""

    def __init__(self, archive: Archive, generate: Callable[[str], Source | None]) -> None:
        self.archive = archive
        self.faults: dict[str, str] = {}
        """Why images that are in the module cannot be used."""
        self._generate = generate
        self._found: dict[str, Source | None] = {}
        self._measured: dict[str, Source] = {}

    def find(self, name: str) -> Source | None:
        if name not in self._found:
            paths = (f"images/{name}{suffix}" for suffix in ("", ".gif", ".png"))
            entry = self.archive.find(*paths, name.removeprefix("/"))
            self._found[name] = self._measure(name, entry) if entry else self._generate(name)
        return self._found[name]

    def add(self, drawing: Source) -> str:
        self._found[drawing.name] = drawing
        return drawing.name

    def usable(self, name: str) -> Source | None:
        source = self.find(name)
        return None if name in self.faults else source

    def contents(self, source: Source) -> bytes:
        if isinstance(source.origin, bytes):
            return source.origin
        if source.kind == "svg":
            return harmless_svg(self._svg(source.origin))
        return self.archive.read(source.origin, MAX_IMAGE_BYTES)

    def _measure(self, name: str, entry: Entry) -> Source | None:
        with self.archive.open(entry, MAX_IMAGE_BYTES) as stream:
            try:
                if entry.filename in self._measured:
                    source = self._measured[entry.filename]
                elif kind := raster_kind(stream):
                    with opened(stream) as image:
                        source = Source(name, kind, *image.size, entry)
                elif b"<" in stream.read(16):
                    source = Source(name, "svg", *svg_size(self._svg(entry)), entry)
                else:
                    raise InputError("it is not a PNG, JPEG, GIF, WebP, BMP or SVG picture.")
            except InputError as error:
                self.faults[name] = str(error)
                return None
        self._measured[entry.filename] = source
        if source.pixels > MAX_PIXELS:
            self.faults[name] = (
                f"it has {source.width} x {source.height} pixels, over the limit of {MAX_PIXELS:,}."
            )
        return source

    def _svg(self, entry: Entry) -> Element:
        with self.archive.open(entry, MAX_SVG_BYTES) as stream:
            return parse_xml(stream)


class Album:
    """Writes each picture that is asked for, once, and gives its path in the folder."""

    def __init__(self, catalogue: Catalogue, stage: Stage) -> None:
        self._catalogue, self._stage = catalogue, stage
        self._names = Names()
        self._paths: dict[object, str] = {}
        self._joining = Allowance(limits.MAX_JOINED_PIXELS, "pixels in counters' layers")

    def keep(self, name: str) -> str:
        """Empty if the image is missing or unusable."""
        source = self._catalogue.usable(name)
        if source is None:
            return ""
        if source not in self._paths:
            self._paths[source] = self._fresh(source.name, source.kind)
            with self._stage.path(self._paths[source]).open("wb") as copy:
                if isinstance(source.origin, bytes) or source.kind == "svg":
                    copy.write(self._catalogue.contents(source))
                else:
                    with self._catalogue.archive.open(source.origin, MAX_IMAGE_BYTES) as raw:
                        shutil.copyfileobj(raw, copy)
        return self._paths[source]

    def join(self, layers: Sequence[Layer], name: str) -> str:
        """One picture of the layers, which are listed from the bottom up."""
        key = tuple(layers)
        if key not in self._paths:
            placed = [(s, each) for each in layers if (s := self._catalogue.usable(each.image))]
            self._paths[key] = self._joined(placed, name)
        return self._paths[key]

    def _joined(self, placed: list[tuple[Source, Layer]], name: str) -> str:
        if len(placed) < 2:
            return self.keep(placed[0][1].image) if placed else ""
        corners = [(at.x - source.width // 2, at.y - source.height // 2) for source, at in placed]
        left, top = map(min, zip(*corners, strict=True))
        spots = [(s, (x - left, y - top)) for (s, _), (x, y) in zip(placed, corners, strict=True)]
        size = max(x + s.width for s, (x, _) in spots), max(y + s.height for s, (_, y) in spots)
        if size[0] * size[1] > limits.MAX_LAYER_PIXELS:
            images = [source for source, _ in placed if isinstance(source.origin, Entry)]
            return self.keep(max(images[::-1], key=lambda s: s.pixels, default=placed[0][0]).name)
        self._joining.spend(size[0] * size[1] * len(spots))
        if any(source.kind == "svg" for source, _ in spots):
            return self._joined_drawing(spots, size, name)
        canvas = Image.new("RGBA", size)
        showing: list[Source] = []
        for source, corner in spots:
            layer = self._decoded(source)
            clearest, densest = layer.getchannel("A").getextrema()
            if layer.size == size and clearest == 255:
                showing.clear()
            if densest:
                showing.append(source)
                canvas.alpha_composite(layer, corner)
        if len(showing) < 2:
            return self.keep(showing[0].name) if showing else ""
        path = self._fresh(name, "png")
        canvas.save(self._stage.path(path), "PNG")
        return path

    def _joined_drawing(
        self, spots: list[tuple[Source, tuple[int, int]]], size: tuple[int, int], name: str
    ) -> str:
        parts = []
        for source, (x, y) in spots:
            media = {"svg": "svg+xml", "jpg": "jpeg"}.get(source.kind, source.kind)
            href = f"data:image/{media};base64,{b64encode(self._contents(source)).decode()}"
            parts.append(
                tag("image", x=x, y=y, width=source.width, height=source.height, href=href)
            )
        path = self._fresh(name, "svg")
        self._stage.write(path, tag("svg", *parts, xmlns=NAMESPACE, width=size[0], height=size[1]))
        return path

    def _decoded(self, source: Source) -> Image.Image:
        stream = BytesIO(self._contents(source))
        try:
            with opened(stream) as image:
                return image.convert("RGBA")
        except InputError as error:
            self._catalogue.faults[source.name] = str(error)
            return Image.new("RGBA", (1, 1))

    def _contents(self, source: Source) -> bytes:
        size = len(source.origin) if isinstance(source.origin, bytes) else source.origin.file_size
        if size > MAX_SVG_BYTES:
            raise OverLimitError(
                f"the layer {quoted(source.name)} is over the limit of "
                f"{MAX_SVG_BYTES // limits.MIB} MiB."
            )
        self._joining.spend(size)
        return self._catalogue.contents(source)

    def _fresh(self, name: str, kind: str) -> str:
        stem, _, suffix = name.rpartition(".")
        known = suffix.lower() in ("png", "jpg", "jpeg", "gif", "webp", "bmp", "svg")
        return f"images/{self._names.fresh(slug(stem if known else name, 'image', 60))}.{kind}"
