"""Adding files to an owner's folder: all of them or none, and never over one that is there."""

import filecmp
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from hexside.components.tables import TABLE_SUFFIXES
from hexside.core.errors import InputError


class Stage:
    """Files wait here, on the folder's own disk, until all are ready."""

    def __init__(self, folder: Path, waiting: Path) -> None:
        self._folder, self._waiting = folder, waiting
        self._names: dict[str, None] = {}
        self._listings: dict[Path, dict[str, Path]] = {}

    def path(self, name: str) -> Path:
        """Where to write the file `name`. The name is ours, never a module's."""
        path = self._waiting / name
        path.parent.mkdir(parents=True, exist_ok=True)
        self._names[name] = None
        return path

    def write(self, name: str, text: str) -> None:
        # Excel takes a table for UTF-8 only if it has the mark.
        marked = name.endswith(".csv") and not text.isascii()
        self.path(name).write_bytes(text.encode("utf-8-sig" if marked else "utf-8"))

    def add(self, make: Callable[[Path], Iterable[str]]) -> None:
        """`make` writes files into a folder, and gives their names."""
        self._names |= dict.fromkeys(make(self._waiting))

    def drop(self, name: str) -> None:
        del self._names[name]
        (self._waiting / name).unlink()

    def has(self, name: str) -> bool:
        return self._held(name) is not None

    def differs(self, name: str) -> bool:
        """Whether the folder has this file already, with other contents."""
        held = self._held(name)
        return held is not None and not (
            held.is_file() and filecmp.cmp(held, self._waiting / name, shallow=False)
        )

    def commit(self) -> tuple[list[str], list[str]]:
        """The files that were added, and those that differ from ours and were left alone."""
        kept = [name for name in self._names if self.differs(name)]
        new = [name for name in self._names if self._held(name) is None]
        if self._folder.exists():
            moves = [(self._waiting / name, self._target(name)) for name in new]
        else:
            moves = [(self._waiting, self._folder)]
        made: list[Path] = []
        try:
            for source, target in moves:
                for parent in reversed(target.parents):
                    if not parent.exists():
                        parent.mkdir()
                        made.append(parent)
                source.rename(target)
                made.append(target)
        except BaseException:
            for path in reversed(made):
                with suppress(OSError):
                    path.rmdir() if path.is_dir() else path.unlink()
            raise
        return new, kept

    def _target(self, name: str) -> Path:
        target = self._folder / name
        if not target.resolve().is_relative_to(self._folder):
            raise InputError(f"{target.parent} leads outside the folder. Remove the link.")
        return target

    def _held(self, name: str) -> Path | None:
        """The owner's file of this name, in any letter case, and a table in any format."""
        path = self._folder / name
        if path.parent not in self._listings:
            files = path.parent.iterdir() if path.parent.is_dir() else ()
            self._listings[path.parent] = {file.name.lower(): file for file in files}
        suffixes = TABLE_SUFFIXES if path.suffix == ".csv" else [path.suffix]
        found = (self._listings[path.parent].get(path.stem + suffix) for suffix in suffixes)
        return next(filter(None, found), None)


@contextmanager
def staged(folder: Path) -> Iterator[Stage]:
    try:
        whole = folder.resolve()
        nearest = next(path for path in (whole, *whole.parents) if path.exists())
        if not nearest.is_dir():
            raise InputError(f"{nearest}: this is a file. Name a folder to import into.")
        scratch = Path(tempfile.mkdtemp(prefix=".importing-", dir=nearest))
        try:
            (scratch / "files").mkdir()
            yield Stage(whole, scratch / "files")
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
    except OSError as error:
        raise InputError(f"{folder}: {error.strerror or error}. Nothing was imported.") from None
