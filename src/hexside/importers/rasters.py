"""Opening images by their first bytes, with only the decoders that a map or a counter needs."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from PIL import (
    BmpImagePlugin,
    GifImagePlugin,
    Image,
    JpegImagePlugin,
    PngImagePlugin,
    WebPImagePlugin,
)
from PIL.ImageFile import ImageFile

from hexside.core.errors import InputError

# Image.open is passed over because it has a limit of its own, below that of a large scan.
_DECODERS: dict[bytes, tuple[str, type[ImageFile]]] = {
    b"\x89PNG": ("png", PngImagePlugin.PngImageFile),
    b"\xff\xd8\xff": ("jpg", JpegImagePlugin.JpegImageFile),
    b"GIF8": ("gif", GifImagePlugin.GifImageFile),
    b"RIFF": ("webp", WebPImagePlugin.WebPImageFile),
    b"BM": ("bmp", BmpImagePlugin.BmpImageFile),
}
_FAULTS = (OSError, SyntaxError, ValueError, LookupError, TypeError, EOFError, struct.error)


def raster_kind(stream: IO[bytes]) -> str:
    """The usual suffix for the stream's format, or nothing if it is none of these."""
    return _decoder(stream)[0]


@contextmanager
def opened(stream: IO[bytes]) -> Iterator[ImageFile]:
    """Only its size has been read so far. Any fault in decoding it becomes an InputError."""
    try:
        yield _decoder(stream)[1](stream)
    except InputError:
        raise
    except (*_FAULTS, Image.DecompressionBombError):
        raise InputError("it is damaged, or is not a picture.") from None


def _decoder(stream: IO[bytes]) -> tuple[str, type[ImageFile]]:
    start = stream.read(4)
    stream.seek(0)
    found = (each for magic, each in _DECODERS.items() if start.startswith(magic))
    return next(found, ("", PngImagePlugin.PngImageFile))
