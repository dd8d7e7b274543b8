"""All that the page needs in order to edit a folder."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any, get_args, get_type_hints

from msgspec import to_builtins

from hexside.components.files import fit, read_toml
from hexside.components.legend import Feature
from hexside.components.maps import Map
from hexside.core.errors import InputError
from hexside.drawing.roads import ROUTES
from hexside.web.workshop.facts import facts
from hexside.web.workshop.folder import HEXES, HEXSIDES, MAP, Folder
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
    if MAP in files:
        stand_ins |= _beside_own_map(files[MAP], stand_ins.get(MAP))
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


def _beside_own_map(layout: dict[str, Any], ours: dict[str, Any] | None) -> dict[str, Cells]:
    """Our terrain is no use on another grid, which is all open ground until it is painted."""
    hexes: list[list[str]] = []
    with suppress(InputError, ValueError):
        sheet = fit(layout, Map)
        if ours and _grid_of(fit(ours, Map)) == _grid_of(sheet):
            return {}
        hexes = [[label, ""] for label in sheet.numbering.cells(sheet.grid)]
    return {
        HEXES: Cells(["hex", "terrain"], hexes),
        HEXSIDES: Cells(["from", "to", "features"], []),
    }


def _grid_of(sheet: Map) -> Any:
    return to_builtins((sheet.grid, sheet.numbering))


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
