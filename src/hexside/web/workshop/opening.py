"""All that the page needs in order to edit a folder."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any, get_args, get_type_hints

from hexside.components.files import read_toml
from hexside.components.legend import Feature
from hexside.components.problems import collecting
from hexside.core.errors import InputError
from hexside.drawing.roads import ROUTES
from hexside.web.workshop.facts import facts
from hexside.web.workshop.folder import HEXES, HEXSIDES, MAP, Folder, map_cells
from hexside.web.workshop.grids import Cells
from hexside.web.workshop.pictures import pictures_in
from hexside.web.workshop.starting import ORIGIN, Origin


def opened(key: str, folder: Folder) -> dict[str, Any]:
    # Taken first: a file that changes while it is being read must seem changed afterwards.
    stamps = folder.stamps()
    files: dict[str, Any] = {}
    stand_ins: dict[str, Any] = {}
    unreadable = {}
    for name in folder.names():
        if path := folder.stand_in(name):
            stand_ins[name] = _read(folder, name, path)
        try:
            if path := folder.own(name):
                files[name] = _read(folder, name, path)
        except InputError as error:
            unreadable[name] = str(error).replace(f"{folder.path}{os.sep}", "")
    stand_ins |= _beside_own_map(folder, files)
    origin, about = Origin(), folder.about
    with suppress(InputError):
        origin = read_toml(folder.inside(folder.path / ORIGIN), Origin)
    return {
        "key": key,
        "path": str(folder.path),
        "title": folder.title,
        "ruleset": folder.ruleset,
        "classic": folder.is_classic,
        "tables": folder.tables,
        "sides": about.sides if about else {},
        "legend": about.legend if about else {},
        "drawings": _drawings(),
        "files": files,
        "stand_ins": stand_ins,
        "stamps": stamps,
        "unreadable": unreadable,
        "images": pictures_in(folder.path, _pictures_named(files)),
        "scan": origin.scan,
        "notes": origin.notes,
        "facts": facts(folder.path, folder.ruleset) if folder.ruleset else {},
    }


def _read(folder: Folder, name: str, path: Path) -> Any:
    if name.endswith(".toml"):
        return folder.document(name, path)
    return folder.source(name, path).cells


def _beside_own_map(folder: Folder, files: dict[str, Any]) -> dict[str, Cells]:
    """What the game takes for the map's tables that the owner lacks: on a new map, not ours."""
    if not {MAP, HEXES} & {*files} or {HEXES, HEXSIDES} <= {*files}:
        return {}
    sheet = None
    with collecting():
        sheet = folder.sheet()
    if sheet is None:
        return {}
    cells = map_cells(sheet)
    if len({*sheet.terrain.values()}) == 1:
        cells[HEXES] = Cells(["hex", "terrain"], [[label, ""] for label in sheet.terrain])
    return cells


def _drawings() -> dict[str, str]:
    kinds = [Feature("", "", draw) for draw in get_args(get_type_hints(Feature)["draw"])]
    return {
        kind.draw: "across" if kind.draw in ROUTES else "along" if kind.on_hexside else "hex"
        for kind in kinds
    }


def _pictures_named(files: dict[str, Any]) -> set[str]:
    picture, counters = files.get(MAP, {}).get("picture"), files.get("counters.csv", Cells([], []))
    faces = [at for at, name in enumerate(counters.header) if name in ("front", "back")]
    named = {row[at] for row in counters.rows for at in faces}
    return named | ({str(picture.get("file", ""))} if isinstance(picture, dict) else set())
