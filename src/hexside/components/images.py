"""The image files of a folder: finding one by its name, and what it holds."""

import hashlib
import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from hexside.core.errors import InputError, quoted

if TYPE_CHECKING:
    from PIL import Image as Pillow

MAX_IMAGE_BYTES = 256 * 2**20
MAX_SVG_BYTES = 32 * 2**20
MAX_PIXELS = 200_000_000

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF")
_SAVE_AGAIN = "Save it again as PNG or JPEG."
_ORIENTATION = 0x0112
_ON_ITS_SIDE = (5, 6, 7, 8)
_SVG_HEAD = 2**16
_SVG_ROOT = re.compile(rb"<svg\s[^<>]*>")
_PIXELS_IN = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "mm": 96 / 25.4, "cm": 96 / 2.54}


class Image(Struct, frozen=True):
    """A record names a picture by the hash of its file, and does not carry it."""

    sha256: str
    width: int
    height: int


def image_path(folder: Path, name: str) -> Path:
    """The file that a folder's tables mean, in any letter case, and with or without images/."""
    parts = [part for part in re.split(r"[/\\]", name) if part not in ("", ".")]
    outside = InputError(f"{quoted(name)} is outside the folder. Copy the picture into images/.")
    if ".." in parts or re.match(r"[/\\]|[A-Za-z]:", name):
        raise outside
    path = _spelt(folder, parts) or _spelt(folder, ["images", *parts])
    if path is None:
        raise InputError(f"There is no picture {quoted(name)}. Put it there, or correct its name.")
    if not path.resolve().is_relative_to(folder.resolve()):
        raise outside
    return path


def read_image(path: Path) -> Image:
    """Its size is as a browser shows it, with any turn that a camera has noted."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise InputError(f"{quoted(path.name)} is not a file. Name a picture.")
        if status.st_size > MAX_IMAGE_BYTES:
            raise _too_large(path, f"{MAX_IMAGE_BYTES // 2**20} MiB")
        return _read(path, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    except OSError as error:
        raise InputError(f"{quoted(path.name)}: {error.strerror}. Check the file.") from None


def is_svg(path: Path) -> bool:
    return _svg_root(path) is not None


@contextmanager
def opened(path: Path) -> Iterator["Pillow.Image"]:
    """Any picture but an SVG. Whatever goes wrong in decoding it is an InputError."""
    from PIL import Image as Pillow  # Most commands open no picture.

    Pillow.MAX_IMAGE_PIXELS = MAX_PIXELS
    too_large = _too_large(path, f"{MAX_PIXELS // 10**6} million pixels")
    try:
        with Pillow.open(path, formats=_FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise too_large
            yield image
    except InputError:
        raise
    except (Pillow.DecompressionBombError, Pillow.DecompressionBombWarning):
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError, TypeError):
        words = f"{quoted(path.name)} is damaged, or is not a picture. {_SAVE_AGAIN}"
        raise InputError(words) from None


def _spelt(folder: Path, parts: list[str]) -> Path | None:
    # Path.exists raises on an impossible name.
    if os.path.lexists(exact := folder.joinpath(*parts)):
        return exact
    for part in parts:
        if not os.path.isdir(folder):  # noqa: PTH112
            return None
        found = _names_in(folder, folder.stat().st_mtime_ns).get(part.casefold())
        if found is None:
            return None
        folder /= found
    return folder


@lru_cache(maxsize=16)
def _names_in(folder: Path, _changed: int) -> dict[str, str]:
    return {path.name.casefold(): path.name for path in sorted(folder.glob("*"))}


@lru_cache(maxsize=2**15)
def _read(path: Path, size: int, *_changed: int) -> Image:
    if root := _svg_root(path):
        if size > MAX_SVG_BYTES:
            raise _too_large(path, f"{MAX_SVG_BYTES // 2**20} MiB for an SVG")
        width, height = _svg_size(path, root)
    else:
        with opened(path) as image:
            # A PNG would have to be decoded to find its note, and cameras write none.
            turned = image.format != "PNG" and image.getexif().get(_ORIENTATION) in _ON_ITS_SIDE
            width, height = image.size[::-1] if turned and image.format != "TIFF" else image.size
    with path.open("rb") as file:
        return Image(hashlib.file_digest(file, "sha256").hexdigest(), width, height)


def _svg_root(path: Path) -> str | None:
    """Its first tag. We never parse the rest: only a browser does, as an image."""
    with path.open("rb") as file:
        head = file.read(_SVG_HEAD).removeprefix(b"\xef\xbb\xbf").lstrip()
    root = _SVG_ROOT.search(head) if head.startswith(b"<") else None
    return root[0].decode("latin-1") if root else None


def _svg_size(path: Path, root: str) -> tuple[int, int]:
    stated = dict(re.findall(r"""\s(width|height|viewBox)\s*=\s*["']([^"']{0,99})""", root))
    view = re.split(r"[\s,]+", stated.get("viewBox", "").strip())[2:]
    for sides in ([stated.get("width", ""), stated.get("height", "")], view):
        found = [re.fullmatch(r"\s*(\d*\.?\d+)\s*([a-z]*)\s*", side) for side in sides]
        pixels = [round(float(m[1]) * _PIXELS_IN.get(m[2], 0)) for m in found if m]
        if len(pixels) == 2 and 0 < pixels[0] * pixels[1] <= MAX_PIXELS:
            return pixels[0], pixels[1]
    raise InputError(f"{quoted(path.name)} does not give a width and a height. {_SAVE_AGAIN}")


def _too_large(path: Path, limit: str) -> InputError:
    return InputError(f"{quoted(path.name)} is over the limit of {limit}. Save it smaller.")
