"""An owner's pictures: the printed map and the faces of the counters."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from hexside.components.images import Image, image_path, is_svg, opened, read_image
from hexside.components.tables import find_table, read_table
from hexside.core.errors import InputError, quoted

__all__ = ["Art", "Image", "art_warnings", "image_path", "read_art", "read_image"]

MAX_IMAGES = 20_000


class Art(Struct, frozen=True, omit_defaults=True):
    images: dict[str, Image] = {}
    """By the name of the file, as the folder's own files give it: `images/map.png`."""
    counters: dict[str, tuple[str, str]] = {}
    """By id, the files of the front and of the back. Either may be empty."""


class Flaw(NamedTuple):
    file: str
    row: int
    """Or 0."""
    message: str
    suggestion: str


class _Row(NamedTuple):
    file: str
    line: int
    id: str
    faces: tuple[str, str]


def read_art(folder: Path, map_picture: str) -> Art:
    """A picture that cannot be used is left out, and our drawing is shown in its place."""
    return _survey(folder, map_picture, thorough=False)[0]


def art_warnings(folder: Path, map_picture: str) -> list[Flaw]:
    """What `read_art` leaves out, and the pictures that will turn out to be damaged."""
    return _survey(folder, map_picture, thorough=True)[1]


def _survey(folder: Path, map_picture: str, *, thorough: bool) -> tuple[Art, list[Flaw]]:
    images: dict[str, Image] = {}
    counters: dict[str, tuple[str, str]] = {}
    flaws: list[Flaw] = []

    def usable(name: str, file: str, line: int) -> str:
        try:
            if name and name not in images:
                if len(images) >= MAX_IMAGES:
                    raise InputError(f"A game has at most {MAX_IMAGES} pictures. Use fewer.")
                image = read_image(path := image_path(folder, name))
                if thorough:
                    _decode(path, image)
                images[name] = image
        except InputError as error:
            cause, _, remedy = str(error).rpartition(". ")
            flaws.append(Flaw(file, line, f"{cause}, so our drawing is shown.", remedy))
            return ""
        return name

    usable(map_picture, "map.toml", 0)
    first: dict[str, int] = {}
    for file, line, key, (front, back) in _rows(folder):
        if (earlier := first.setdefault(key.casefold(), line)) != line:
            words = f"{quoted(key)} has its pictures in row {earlier} already."
            flaws.append(Flaw(file, line, words, "Remove this row, or give it another id."))
        elif any(faces := (usable(front, file, line), usable(back, file, line))):
            counters[key] = faces
    return Art(images, counters), flaws


def _rows(folder: Path) -> Iterator[_Row]:
    path = find_table(folder, "counters")
    if path is None:
        return
    table = read_table(path, "id")
    for line, row in zip(table.lines, table.rows, strict=True):
        cells = dict(zip(table.header, row, strict=True))
        faces = cells.get("front", ""), cells.get("back", "")
        if cells["id"] and any(faces):
            yield _Row(table.file, line, cells["id"], faces)


@lru_cache(maxsize=MAX_IMAGES)
def _decode(path: Path, _held: Image) -> None:
    if not is_svg(path):
        with opened(path) as image:
            image.draft(None, (64, 64))
            image.load()
