"""A game as its owner has it: the printed map under our grid, and the counters' own faces."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from math import dist, hypot, isfinite, log2
from pathlib import Path
from typing import Any

from hexside.components.images import Image, is_svg, read_image
from hexside.components.kit import Kit
from hexside.core.errors import InputError
from hexside.core.state import Piece
from hexside.drawing import cuts
from hexside.drawing.counters import Print, draw_counters
from hexside.drawing.gallery import Gallery
from hexside.drawing.layout import XY
from hexside.drawing.markup import PAPER, Box, Markup, picture, tag
from hexside.drawing.sheet import Sheet

Unit = Mapping[str, Any]
"""Of a described view."""


class Printed:
    """For the page, which fetches each picture by its hash.

    With `sharpness`, in pixels to a unit of the sheet, the pictures are inside the drawing.
    """

    def __init__(self, kit: Kit, gallery: Gallery | None, sharpness: float = 0) -> None:
        self._kit, self._gallery, self._sharpness = kit, gallery, sharpness
        self._rows = {key.casefold(): faces for key, faces in kit.art.counters.items()}

    def counters(self, units: Sequence[Unit], pieces: Mapping[str, Piece]) -> list[Markup]:
        """As `draw_counters`, with the owner's face wherever it is to be had."""
        if not (self._rows and self._gallery):
            return draw_counters(units, self._kit.about.sides)
        faces = [
            self.picture_of(pieces[unit["id"]], back=bool(unit["reduced"] or unit["turned"]))
            for unit in units
        ]
        shared = self.shared(
            [
                (pieces[unit["id"]], face, tuple(each["text"] for each in unit["factors"]))
                for unit, face in zip(units, faces, strict=True)
            ]
        )
        addresses = {face: self._counter(face) for face in set(faces) if face}
        prints = [
            Print(addresses[face], lacking, alone=bool(self._sharpness))
            if addresses.get(face)
            else None
            for face, lacking in zip(faces, shared, strict=True)
        ]
        return draw_counters(units, self._kit.about.sides, prints)

    def shared(self, counters: Sequence[tuple[Piece, str, Hashable]]) -> list[bool]:
        """Given each one's picture and factors: whether it is for a type whose units differ."""
        of_type = ["" if piece.id.casefold() in self._rows else face for piece, face, _ in counters]
        kinds: dict[str, set[Hashable]] = defaultdict(set)
        for face, (piece, _, factors) in zip(of_type, counters, strict=True):
            kinds[face].add((piece.side, factors))
        return [bool(face) and len(kinds[face]) > 1 for face in of_type]

    def picture_of(self, piece: Piece, *, back: bool) -> str:
        """The hash of the picture on one of its sides, if that is to be had."""
        kind = getattr(piece, "type", "")
        for key in (piece.id, f"{piece.side}-{kind}", f"{kind}"):
            if faces := self._rows.get(key.casefold()):
                return self._listed(faces[back])
        return ""

    def has_counters(self) -> bool:
        return any(self._listed(name) for faces in self._rows.values() for name in faces)

    def scan(self, sheet: Sheet) -> "Scan | None":
        """The printed map, if it is to be had and lies anywhere under this sheet."""
        placing = self._kit.map.picture
        path = self._find(self._listed(placing.file)) if placing else None
        if not placing or not path:
            return None
        with suppress(InputError, ZeroDivisionError):
            scan = Scan(path, sheet, placing.origin, placing.column, placing.row)
            return scan if scan.is_sound else None
        return None

    def ground(self, sheet: Sheet, *tints: Markup) -> Markup:
        """The printed map inside the drawing, or else ours."""
        with suppress(InputError):
            if scan := self.scan(sheet):
                return scan.embedded(self._sharpness, *tints)
        return sheet.draw(*tints)

    def _counter(self, sha256: str) -> str:
        if not self._sharpness:
            return f"/art/{sha256}/counter"
        with suppress(InputError):
            if path := self._find(sha256):
                return cuts.counter(path, most=max(32, round(64 * self._sharpness))).embedded
        return ""

    def _listed(self, name: str) -> str:
        image = self._kit.art.images.get(name)
        return image.sha256 if image and self._gallery and self._gallery.lists(image.sha256) else ""

    def _find(self, sha256: str) -> Path | None:
        return self._gallery.find(sha256) if self._gallery else None


class Scan:
    """The image of a map, laid so that its hexes are those of a sheet."""

    def __init__(self, path: Path, sheet: Sheet, origin: XY, column: XY, row: XY) -> None:
        self._path, self._sheet = path, sheet
        self._image: Image = read_image(path)
        self._is_svg = is_svg(path)
        across, down = sheet.layout.spacing
        area = column[0] * row[1] - column[1] * row[0]
        a, c = across * row[1] / area, -across * row[0] / area
        b, d = -down * column[1] / area, down * column[0] / area
        x, y = origin
        self._matrix = (a, b, c, d, -a * x - c * y, -b * x - d * y)
        self._density = hypot(*column) / across
        """Pixels to a unit of the sheet."""

    @property
    def is_sound(self) -> bool:
        return all(map(isfinite, (*self._matrix, self._density))) and bool(self._tiles(0))

    def describe(self) -> dict[str, Any]:
        """The map at its coarsest, and the finer tiles that the page adds near its camera."""
        top = 0 if self._is_svg else cuts.top_level(self._image)
        levels = [
            {
                "density": self._density / 2**level,
                "tiles": [self._describe(tile) for tile in self._tiles(level)],
            }
            for level in range(top, -1, -1)
        ]
        return {"art": str(self._draw(self._linked(top))), "levels": levels}

    def linked(self, sharpness: float) -> Markup:
        return self._draw(self._linked(self._level(sharpness)))

    def embedded(self, sharpness: float, *tints: Markup) -> Markup:
        def cut(tile: cuts.Tile) -> cuts.Cut:
            return cuts.fitted(self._path, 0) if self._is_svg else cuts.tile(self._path, tile)

        tiles = self._tiles(self._level(sharpness))
        return self._draw([self._tag(tile, cut(tile).embedded) for tile in tiles], *tints)

    def _level(self, sharpness: float) -> int:
        return max(0, min(int(log2(self._density / sharpness)), cuts.top_level(self._image)))

    def _linked(self, level: int) -> list[Markup]:
        return [self._tag(tile, self._address(tile)) for tile in self._tiles(level)]

    def _draw(self, tiles: Sequence[Markup], *tints: Markup) -> Markup:
        sheet, matrix = self._sheet, " ".join(f"{n:.8g}" for n in self._matrix)
        image = tag("g", *tiles, transform=f"matrix({matrix})", data_tiles="")
        return picture(
            sheet.box,
            tag("clipPath", tag("path", d=sheet.outline), id="printed"),
            *([sheet.chart.clips()] if tints and sheet.chart else []),
            *([] if sheet.wraps else [sheet.border()]),
            tag("path", d=sheet.outline, fill=PAPER),
            tag("g", image, clip_path="url(#printed)"),
            *tints,
            sheet.grid(opacity=0.2),
        )

    def _tag(self, tile: cuts.Tile, address: str) -> Markup:
        return tag("image", href=address, preserveAspectRatio="none", **self._box(tile)._asdict())

    def _describe(self, tile: cuts.Tile) -> dict[str, Any]:
        corners = self._corners(tile)
        return {
            "href": self._address(tile),
            "box": self._box(tile)._asdict(),
            "middle": [sum(axis) / 4 for axis in zip(*corners, strict=True)],
            "reach": dist(corners[0], corners[3]) / 2,
        }

    def _address(self, tile: cuts.Tile) -> str:
        part = "whole" if self._is_svg else "-".join(map(str, tile))
        return f"/art/{self._image.sha256}/{part}"

    def _tiles(self, level: int) -> list[cuts.Tile]:
        """Those that lie under the sheet."""
        box = self._sheet.box

        def shows(tile: cuts.Tile) -> bool:
            xs, ys = zip(*self._corners(tile), strict=True)
            across = min(xs) < box.x + box.width and max(xs) > box.x
            return bool(across and min(ys) < box.y + box.height and max(ys) > box.y)

        tiles = [cuts.Tile(0, 0, 0)] if self._is_svg else cuts.tiles_at(self._image, level)
        return list(filter(shows, tiles))

    def _box(self, tile: cuts.Tile) -> Box:
        image = self._image
        return Box(0, 0, image.width, image.height) if self._is_svg else tile.box(image)

    def _corners(self, tile: cuts.Tile) -> list[XY]:
        left, top, width, height = self._box(tile)
        a, b, c, d, e, f = self._matrix
        corners = ((x, y) for x in (left, left + width) for y in (top, top + height))
        return [(a * x + c * y + e, b * x + d * y + f) for x, y in corners]
