"""Where the pictures that a kit names by their hashes are to be had.

A kit may come from anybody's record. So a picture is only ever a file that is found here by its
hash, and its size is read from that file.
"""

import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from hexside.components.art import Art
from hexside.components.images import image_path, read_image
from hexside.core.errors import InputError

HOME = "art"
"""In the data folder."""

_HASH = re.compile("[0-9a-f]{64}")


class Gallery:
    def __init__(self, data: Path) -> None:
        self._home = data / HOME
        self._kept = {path.name for path in self._home.glob("*") if _HASH.fullmatch(path.name)}
        self._offered: dict[Path, dict[str, str]] = {}

    def offer(self, folder: Path, art: Art) -> None:
        """Say that a folder should now hold these pictures, and no others."""
        names = {each.sha256: name for name, each in art.images.items()}
        self._offered = self._offered | {folder: names}

    def lists(self, sha256: str) -> bool:
        """Quick, since it looks at no file."""
        return sha256 in self._kept or any(sha256 in names for names in self._offered.values())

    def find(self, sha256: str) -> Path | None:
        for path in self._places(sha256):
            with suppress(InputError):
                if read_image(path).sha256 == sha256:
                    return path
        return None

    def keep(self, art: Art) -> None:
        """Copy the pictures that are on offer, so that a game outlives changes to its folder."""
        for sha256 in {image.sha256 for image in art.images.values()} - self._kept:
            if path := self.find(sha256):
                part = self._home / f".{secrets.token_hex(8)}"
                # With no room for the copy the game goes on, and takes it from the folder.
                with suppress(OSError):
                    self._home.mkdir(exist_ok=True)
                    shutil.copyfile(path, part)
                    part.replace(self._home / sha256)
                    self._kept.add(sha256)
                with suppress(OSError):
                    part.unlink(missing_ok=True)

    def _places(self, sha256: str) -> Iterator[Path]:
        if sha256 in self._kept:
            yield self._home / sha256
        for folder, names in self._offered.items():
            if sha256 in names:
                with suppress(InputError):
                    yield image_path(folder, names[sha256])
