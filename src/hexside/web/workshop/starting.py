"""Starting a folder: from a module, a scan, the stand-ins, the example or a blank map."""

import shutil
from itertools import count
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, to_builtins

from hexside.components.folder import GAME_FILE
from hexside.components.maps import Map
from hexside.core.errors import InputError, unknown
from hexside.games import RULESETS, find_package, installed
from hexside.hexes.grid import Grid
from hexside.hexes.labels import Numbering
from hexside.web.shelf import Shelf
from hexside.web.workshop import tomls
from hexside.web.workshop.folder import HEXES, HEXSIDES, MAP, Folder, map_cells
from hexside.web.workshop.pictures import add_picture, slug
from hexside.web.workshop.saving import ASIDE, Draft, save

ORIGIN = "imported/workshop.toml"

_Side = Annotated[int, Meta(ge=2, le=99)]


class Origin(Struct, omit_defaults=True):
    """What the workshop remembers of how a folder began. No game reads it."""

    scan: str = ""
    notes: tuple[str, ...] = ()


class Start(Struct, forbid_unknown_fields=True):
    source: Literal["module", "scan", "stand-ins", "example", "blank"]
    ruleset: str
    title: Annotated[str, Meta(max_length=80)] = ""
    upload: str = ""
    board: str = ""
    columns: _Side = 20
    rows: _Side = 16


class Upload:
    """A module or a scan, unpacked out of sight until its owner has said what it is for."""

    def __init__(self, file: Path, name: str) -> None:
        self.file = file
        self.folder = file.parent / "folder"
        self.origin = Origin()
        self._board = ""
        with file.open("rb") as stream:
            is_module = stream.read(2) == b"PK" or name.lower().endswith((".vmod", ".zip"))
        self.found = {"source": "module" if is_module else "scan", "title": Path(name).stem[:80]}
        try:
            self.found |= self._import("") if is_module else self._keep_scan(name)
        except InputError as error:
            raise InputError(str(error).replace(str(file), name).replace(file.name, name)) from None

    def choose(self, board: str) -> None:
        if board and board != self._board:
            self._import(board)

    def _import(self, board: str) -> dict[str, Any]:
        from hexside.importers.vassal import import_module  # A server seldom needs the importers.

        self._board = ""
        shutil.rmtree(self.folder, ignore_errors=True)
        module = import_module(self.file, self.folder, board=board)
        chosen = next((each for each in module.boards if each.chosen), None)
        self._board = f"{chosen.map}/{chosen.name}" if chosen else ""
        self.origin = Origin(chosen.image if chosen else "", tuple(module.warnings))
        boards = [
            {"id": f"{it.map}/{it.name}", "name": it.name, "image": it.image}
            | {"hexes": len(it.hexes), "chosen": it.chosen}
            for it in module.boards
        ]
        return {
            "boards": sorted(boards, key=lambda each: (not each["chosen"], not each["hexes"])),
            "pieces": len(module.pieces),
            "setups": len(module.setups),
            "warnings": module.warnings,
        } | ({"title": module.title[:80]} if module.title else {})

    def _keep_scan(self, name: str) -> dict[str, Any]:
        self.folder.mkdir()
        self.origin = Origin(add_picture(Folder(self.folder), self.file, name))
        return {}


def rulesets() -> list[dict[str, Any]]:
    games = [
        {"id": name, "title": find_package(name).about().title, "classic": False}
        for name in installed()
    ]
    words = "Another game, or a new one: the {} rules"
    return games + [
        {"id": name, "title": words.format(name), "classic": True} for name in installed(RULESETS)
    ]


def start(shelf: Shelf, asked: Start, upload: Upload | None, scratch: Path) -> str:
    """The folder is made in `scratch`, and appears on the shelf only when it is whole."""
    known = {each["id"]: each for each in rulesets()}
    if asked.ruleset not in known:
        raise InputError(unknown("ruleset", asked.ruleset, known))
    is_classic = known[asked.ruleset]["classic"]
    if asked.source in ("module", "scan"):
        if upload is None:
            raise InputError("The file is no longer here. Choose it again.")
        upload.choose(asked.board)
    elif is_classic == (asked.source == "stand-ins"):
        raise InputError(f"{asked.ruleset} cannot be started from {asked.source}.")
    usual = "My game" if is_classic else f"My {known[asked.ruleset]['title']}"
    title = " ".join(asked.title.split()) or usual
    path = scratch / _free_name(shelf, slug(title) or "game")
    if upload:
        upload.folder.rename(path)
        _write(path / ORIGIN, to_builtins(upload.origin))
    if is_classic:
        _design(path, asked, title)
    else:
        _write(path / GAME_FILE, {"ruleset": asked.ruleset, "title": title})
    shelf.home.mkdir(parents=True, exist_ok=True)
    shutil.move(path, shelf.home / path.name)
    return path.name


def _design(path: Path, asked: Start, title: str) -> None:
    from hexside.match.creation import create_game

    made = create_game(path, blank=asked.source != "example", title=title)
    if asked.source == "blank":
        grid = Grid(asked.columns, asked.rows)
        cells = map_cells(Map(grid, terrain=dict.fromkeys(Numbering().cells(grid), ())))
        save(Folder(path), Draft(to_builtins({MAP: {"grid": grid}} | cells)))
        shutil.rmtree(path / ASIDE, ignore_errors=True)
    elif asked.source != "example":
        # The owner's picture is to be the map, as soon as a grid is laid on it.
        for name in {MAP, HEXES, HEXSIDES} & {*made} if MAP in made else ():
            (path / name).unlink()


def _free_name(shelf: Shelf, stem: str) -> str:
    taken = {name.lower() for name in (*installed(), *installed(RULESETS), *shelf.folders())}
    names = (f"{stem}{f'-{number}' * (number > 1)}" for number in count(1))
    return next(name for name in names if name not in taken and not (shelf.home / name).exists())


def _write(path: Path, document: dict[str, Any]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    lists = {key: list(it) if isinstance(it, tuple) else it for key, it in document.items()}
    path.write_text(tomls.fresh(lists), encoding="utf-8")
