"""Which game a case file on disk means. The server takes no paths, and uses its shelf instead."""

import os
from contextlib import suppress
from pathlib import Path

from hexside.components.folder import GAME_FILE
from hexside.components.lines import spelling
from hexside.components.shapes import suggested
from hexside.core.errors import InputError, quoted
from hexside.games import find_package, installed
from hexside.match.game import Game, load_game, package_of


def game_of_case(name: str, case: Path, components: Path | None) -> Game:
    """`name` is an installed game's id, a folder, or the id of a folder's game."""
    above = Path(os.path.abspath(case)).parents  # noqa: PTH100 (a link to a case stays where it is)
    if game := _installed(name):
        # An owner's own cases are about their own copy.
        owners = (each.parent for each in above if each.name.lower() == "cases")
        return load_game(game, components or next((f for f in owners if _holds(f, game)), None))
    if components and _holds(components, name):
        return load_game(components)
    written = name.replace("\\", "/")
    for folder in (case.parent / written, Path(written)):
        if name and _has_game(folder):
            is_same = components and components.resolve() == folder.resolve()
            return load_game(folder, None if is_same else components)
    if components is None:
        for folder in above:
            if _holds(folder, name):
                return load_game(folder)
    folders = [folder for folder in ([components] if components else above) if _has_game(folder)]
    ids = [package_of(folder).about(folder).id for folder in folders]
    raise InputError(
        f"There is no game {quoted(name)}. {suggested(name, [*installed(), *ids])} "
        "A game of your own is named by its folder, or given with --components."
    )


def _installed(name: str) -> str:
    for game in (name, spelling(name)):
        with suppress(InputError):
            return "" if find_package(game).folder_kit else game
    return ""


def _has_game(folder: Path) -> bool:
    return os.path.isfile(folder / GAME_FILE)  # noqa: PTH113 (Path's raises on an impossible name)


def _holds(folder: Path, name: str) -> bool:
    if not _has_game(folder):
        return False
    about = package_of(folder).about(folder)
    return spelling(name) in map(spelling, (about.id, about.package, folder.resolve().name))
