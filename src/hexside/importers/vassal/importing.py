"""The import as a whole: which files a module becomes."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from msgspec.structs import astuple

from hexside.components.folder import GAME_FILE
from hexside.components.map_files import map_files, toml_lines
from hexside.components.tables import csv_text
from hexside.core.errors import InputError, quoted, unknown
from hexside.games import RULESETS, installed
from hexside.importers.names import Names, slug
from hexside.importers.staging import Stage, staged
from hexside.importers.vassal.boards import Board
from hexside.importers.vassal.counters import Tray
from hexside.importers.vassal.module import Module, open_module
from hexside.importers.vassal.pictures import Album
from hexside.importers.vassal.report import BoardFound, Counter, HexSpot, Imported, SetupFound, some
from hexside.importers.vassal.setups import Placer, Placing
from hexside.importers.vassal.sheets import Sheet, make_sheet
from hexside.match.creation import create_game


def import_module(file: Path, folder: Path, *, game: str = "", board: str = "") -> Imported:
    """Add a module's map, counters and set-ups to a folder. No file that is there is changed.

    `game` is the ruleset for game.toml, and `board` the one to make the map. If this raises
    InputError, nothing has been written.
    """
    if game and game not in (known := [*installed(), *installed(RULESETS)]):
        raise InputError(unknown("game", game, known))
    with staged(folder) as stage:
        with open_module(file) as module:
            chosen = module.choose(board)
            album = Album(module.catalogue, stage)
            images = {each: album.keep(each.image) if each.image else "" for each in module.boards}
            sheets = _sheets(images)
            tray = Tray(module.root, module.generated, module.catalogue, album)
            placer = Placer(module.windows, sheets, chosen, tray)
            setups = list(_write_setups(stage, placer.setups(module.root, module.archive)))
        _write_maps(stage, sheets, chosen)
        if tray.counters:
            rows = [Counter.__struct_fields__, *map(astuple, tray.counters)]
            stage.write("counters.csv", csv_text(rows))
        if game in installed():
            about = {"ruleset": game} | ({"title": module.title} if module.title else {})
            stage.write(GAME_FILE, "\n".join(toml_lines(about)) + "\n")
        elif game and not stage.has(GAME_FILE):
            stage.add(lambda files: create_game(files, blank=True, title=module.title))
        written, kept = stage.commit()
    warnings = [
        *module.warnings(chosen),
        *(sheets[chosen].warnings if chosen else ()),
        *tray.warnings(),
        *_unusable_images(module),
        *placer.warnings,
    ]
    if kept:
        warnings.append(
            f"These files differ from the module's, and were left as they are: {some(kept)}. "
            "To have the module's, move yours away and import again."
        )
    boards = _found(images, sheets, chosen)
    return Imported(module.title, boards, tray.counters, setups, written, kept, warnings)


def list_boards(file: Path) -> list[BoardFound]:
    """A module's boards, for choosing among. Nothing is written, so they name no images."""
    with open_module(file) as module:
        images = dict.fromkeys(module.boards, "")
        return _found(images, _sheets(images), module.choose(""))


def _sheets(images: Mapping[Board, str]) -> dict[Board, Sheet]:
    return {board: sheet for board, image in images.items() if (sheet := make_sheet(board, image))}


def _found(
    images: Mapping[Board, str], sheets: Mapping[Board, Sheet], chosen: Board | None
) -> list[BoardFound]:
    def hexes(board: Board) -> Iterator[HexSpot]:
        for spot in board.spots if board in sheets else ():
            x, y = (round(each, 2) for each in spot.centre)
            yield HexSpot(sheets[board].label_of(spot), x, y, spot.zone.name if spot.zone else "")

    return [
        BoardFound(
            board.name, board.window, image, *board.size, board is chosen, list(hexes(board))
        )
        for board, image in images.items()
    ]


def _write_maps(stage: Stage, sheets: Mapping[Board, Sheet], chosen: Board | None) -> None:
    names = Names()
    for board, sheet in sheets.items():
        where = (
            "" if board is chosen else f"imported/boards/{names.fresh(slug(board.name, 'board'))}/"
        )
        files = map_files(sheet.map)
        for name in ("map.toml", "hexes.csv"):
            stage.write(where + name, files[name])
        # Our hexes might not be on the owner's grid.
        if stage.differs(where + "map.toml") and not stage.differs(where + "hexes.csv"):
            stage.drop(where + "hexes.csv")


def _write_setups(
    stage: Stage, setups: Iterator[tuple[str, list[Placing]]]
) -> Iterator[SetupFound]:
    names = Names()
    for name, placings in setups:
        file = f"imported/setups/{names.fresh(slug(name, 'set-up', 60))}.csv"
        stage.write(file, csv_text([Placing._fields, *placings]))
        yield SetupFound(name, file, sum(bool(each.hex) for each in placings))


def _unusable_images(module: Module) -> Iterator[str]:
    by_fault: dict[str, list[str]] = {}
    for name, fault in module.catalogue.faults.items():
        by_fault.setdefault(fault, []).append(name)
    for fault, (first, *more) in by_fault.items():
        others = f" The same goes for {some(more)}." if more else ""
        yield (
            f"The image {quoted(first)} was left out: {fault}{others} "
            "Save a sound or smaller copy as PNG, and add it in the workshop."
        )
