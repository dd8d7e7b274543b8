"""Room for uploads and drafts. It is in the data folder, so that moving out of it is instant."""

import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from anyio import open_file
from starlette.exceptions import HTTPException
from starlette.requests import Request

_PREFIX = ".workshop-"
_STALE_SECONDS = 24 * 3600


class Scratch:
    def __init__(self, data: Path) -> None:
        self._data = data

    @property
    def path(self) -> Path:
        return Path(self._temporary.name)

    def new(self) -> Path:
        path = self.path / secrets.token_hex(12)
        path.mkdir(parents=True)
        return path

    @contextmanager
    def room(self) -> Iterator[Path]:
        path = self.new()
        try:
            yield path
        finally:
            shutil.rmtree(path, ignore_errors=True)

    @cached_property
    def _temporary(self) -> TemporaryDirectory[str]:
        # A server that was killed has left its own behind.
        for old in self._data.glob(f"{_PREFIX}*/"):
            with suppress(OSError):
                if time.time() - old.stat().st_mtime > _STALE_SECONDS:
                    shutil.rmtree(old)
        return TemporaryDirectory(prefix=_PREFIX, dir=self._data, ignore_cleanup_errors=True)


async def receive(request: Request, path: Path, limit: int) -> None:
    """Write a request's body to a file as it comes. It may be far too large to hold."""
    too_large = HTTPException(413, f"The file is over the limit of {limit // 2**20:,} MiB.")
    stated = request.headers.get("content-length", "")
    if stated.isdecimal() and int(stated) > limit:
        raise too_large
    async with await open_file(path, "wb") as file:
        async for chunk in request.stream():
            limit -= len(chunk)
            if limit < 0:
                raise too_large
            await file.write(chunk)
