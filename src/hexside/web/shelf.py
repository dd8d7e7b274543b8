"""The games that a server offers: the installed ones, and those in its host's folders.

A request names a game by its key on the shelf, and never by a path.
"""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace
from starlette.requests import Request

from hexside.components.art import Art
from hexside.components.kit import Kit
from hexside.core.errors import InputError, unknown
from hexside.drawing.gallery import Gallery
from hexside.games import installed
from hexside.match.game import Game, folder_game, installed_game

HOME = "folders"
"""In the data folder. The workshop keeps what it makes there."""

_UNREAD = "imported"
_DEEPEST = 8

_Stamps = frozenset[tuple[str, int, int]]


class Shelf:
    def __init__(self, data: Path, others: Sequence[Path] = ()) -> None:
        self.home = data / HOME
        self.gallery = Gallery(data)
        self._others = [path.resolve() for path in others]
        self._installed = installed()
        self._read: dict[Path, tuple[_Stamps, Game | str]] = {}
        """Each folder's game, or why it cannot be played."""

    def folders(self) -> dict[str, Path]:
        """By key: the folder's name, with a number after it if that is taken."""
        found: dict[str, Path] = {}
        kept = sorted(self.home.glob("[!.]*/")) if self.home.is_dir() else []
        for path in dict.fromkeys((*self._others, *kept)):
            key, number = path.name, 1
            while key in found or key in self._installed:
                number += 1
                key = f"{path.name}-{number}"
            found[key] = path
        return found

    def games(self) -> Iterator[tuple[str, Game]]:
        """All that can be played."""
        yield from ((key, installed_game(key)) for key in self._installed)
        yield from ((key, found) for key, found in self._in_folders() if isinstance(found, Game))

    def unplayable(self) -> dict[str, str]:
        """The other folders, each with its first problem."""
        return {key: found for key, found in self._in_folders() if isinstance(found, str)}

    def game(self, key: str) -> Game:
        """By its key, or else by the id that its game.toml gives."""
        if key in self._installed:
            return installed_game(key)
        folders = self.folders()
        if key in folders:
            if isinstance(found := self._fresh(folders[key]), str):
                raise InputError(f"{key}: {found}")
            return found
        for _, game in self.games():
            if game.id == key:
                return game
        raise InputError(unknown("game", key, [*self._installed, *folders]))

    def key_of(self, kit: Kit) -> str:
        """The game here that a record's kit came from, though it may have changed since; or ""."""
        if not kit.origin:
            return kit.about.id if kit.about.id in self._installed else ""
        ranked = [
            (_holds(game.kit, kit), game.kit.origin == kit.origin, key)
            for key, game in self._in_folders()
            if isinstance(game, Game)
            and (game.id, game.package) == (kit.about.id, kit.about.package)
        ]
        same, namesake, key = max(ranked, key=lambda each: each[:2], default=(False, False, ""))
        return key if same or namesake else ""

    def keep_art(self, art: Art) -> None:
        """Copy a game's pictures into the data folder, from whichever folders have them."""
        if not all(self.gallery.lists(image.sha256) for image in art.images.values()):
            self._in_folders()
        self.gallery.keep(art)

    def _in_folders(self) -> list[tuple[str, Game | str]]:
        folders = self.folders()
        for gone in set(self._read.copy()) - set(folders.values()):
            self._read.pop(gone, None)
            self.gallery.offer(gone, Art())
        return [(key, self._fresh(path)) for key, path in folders.items()]

    def _fresh(self, folder: Path) -> Game | str:
        stamps, known = frozenset(_stamps(folder)), self._read.get(folder)
        if known is None or known[0] != stamps:
            known = self._read[folder] = stamps, self._load(folder)
        return known[1]

    def _load(self, folder: Path) -> Game | str:
        try:
            game = folder_game(folder)
            game.describe()
        except InputError as error:
            # A visitor has no business with the host's paths.
            return re.sub(re.escape(str(folder)) + r"(: |[/\\])?", "", str(error))
        except (OSError, LookupError, ValueError, TypeError, ArithmeticError) as error:
            # One odd folder must not take the start page with it.
            return f"It cannot be read ({type(error).__name__})."
        self.gallery.offer(folder, game.kit.art)
        return game


def shelf_of(request: Request) -> Shelf:
    shelf: Shelf = request.app.state.shelf
    return shelf


def _holds(box: Kit, kit: Kit) -> bool:
    """Whether a record's kit, which has one scenario, is what this box would give."""
    scenarios = {name: card for name, card in box.scenarios.items() if name in kit.scenarios}
    return replace(box, scenarios=scenarios, origin=kit.origin) == kit


def _stamps(folder: Path | str, depth: int = 0) -> Iterator[tuple[str, int, int]]:
    """Every request for a folder's game pays for this, and a module has thousands of images."""
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            with suppress(OSError):
                if not entry.is_dir():
                    yield entry.path, entry.stat().st_mtime_ns, entry.stat().st_size
                elif depth < _DEEPEST and entry.name != _UNREAD and entry.name[0] != ".":
                    yield from _stamps(entry.path, depth + 1)
