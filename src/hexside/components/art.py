"""An owner's pictures: the printed map and the faces of the counters."""

from pathlib import Path

from msgspec import Struct


class Image(Struct, frozen=True):
    """A record names a picture by the hash of its file, and does not carry it."""

    sha256: str
    width: int
    height: int


class Art(Struct, frozen=True, omit_defaults=True):
    images: dict[str, Image] = {}
    """By the name of the file, as the folder's own files give it: `images/map.png`."""
    counters: dict[str, tuple[str, str]] = {}
    """By id, the files of the front and of the back. Either may be empty."""


def read_art(folder: Path, map_picture: str) -> Art:
    return Art()
