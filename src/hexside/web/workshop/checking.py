"""The checker's report on a draft, with each problem placed where the page can show it."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import to_builtins

from hexside.components.cells import cell_name
from hexside.components.report import Problem
from hexside.core.errors import InputError
from hexside.match.check import check_game
from hexside.web.workshop.folder import Folder
from hexside.web.workshop.grids import Source
from hexside.web.workshop.saving import ASIDE, Change, Draft, changes

MAX_PROBLEMS = 500


def checked(folder: Folder, draft: Draft, mirror: Path) -> dict[str, Any]:
    """`mirror` is a place for the folder as it would be if the draft were saved."""
    planned = changes(folder, draft.files)
    if planned:
        _reflect(folder.path, mirror, list(planned.values()))
        folder = Folder(mirror)
    report = check_game(folder.path)
    places = _Places(folder, planned)
    found = (*report.problems, *report.warnings)[:MAX_PROBLEMS]
    return {"problems": [*map(places.of, found)], "legend": folder.about and folder.about.legend}


def files_in(folder: Path, leaving: tuple[str, ...] = ()) -> Iterator[Path]:
    """Within the folder: none that is hidden, and none that a link leads out to."""
    home = folder.resolve()
    for place, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if name[0] != "." and name not in leaving)
        for path in (Path(place, name) for name in sorted(names) if name[0] != "."):
            if path.is_file() and (not path.is_symlink() or path.resolve().is_relative_to(home)):
                yield path.relative_to(folder)


def _reflect(folder: Path, mirror: Path, planned: list[Change]) -> None:
    """Pictures are linked once and then left, so that what is known of them stays good."""
    replaced = {change.old.relative_to(folder) for change in planned if change.old}
    wanted = set(files_in(folder, (ASIDE, "imported"))) - replaced
    for name in files_in(mirror):
        if name in wanted and _stamp(mirror / name) == _stamp(folder / name):
            wanted.remove(name)
        else:
            (mirror / name).unlink()
    for name in wanted:
        (mirror / name).parent.mkdir(parents=True, exist_ok=True)
        try:
            (mirror / name).hardlink_to((folder / name).resolve())
        except OSError:
            shutil.copy2(folder / name, mirror / name)
    for change in planned:
        if change.new:
            path = mirror / change.new.relative_to(folder)
            path.parent.mkdir(parents=True, exist_ok=True)
            # It must never be written through a link to the owner's file.
            path.unlink(missing_ok=True)
            path.write_bytes(change.content)


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns


class _Places:
    def __init__(self, folder: Folder, planned: dict[str, Change]) -> None:
        self._folder, self._planned = folder, planned
        self._paths: dict[str, tuple[str, Path]] = {}
        self._sources: dict[str, Source | None] = {}
        for name in folder.names():
            with suppress(InputError):
                if own := folder.own(name):
                    self._paths[own.relative_to(folder.path).as_posix()] = name, own
                elif ours := folder.stand_in(name):
                    self._paths[name] = name, ours

    def of(self, problem: Problem) -> dict[str, Any]:
        placed: dict[str, Any] = to_builtins(problem)
        name, path = self._paths.get(problem.file, (problem.file, None))
        source = self._source(name, path) if path and name.endswith(".csv") else None
        if source and problem.row:
            lines = list(self._planned[name].lines) if name in self._planned else source.lines
            placed["index"] = lines.index(problem.row) if problem.row in lines else None
            cells = (cell_name(problem.row, at) for at in source.places)
            columns = dict(zip(cells, source.cells.header, strict=False))
            named = re.match(r"(?:cell|column) (\w+)|(\w+): ", problem.message)
            word = named and (named[1] or named[2])
            if word and not problem.column and (word in columns or word in source.cells.header):
                placed["column"] = columns.get(word, word)
        return placed | {"file": name}

    def _source(self, name: str, path: Path) -> Source | None:
        if name not in self._sources:
            self._sources[name] = None
            with suppress(InputError):
                self._sources[name] = self._folder.source(name, path)
        return self._sources[name]
