"""The games that a server offers: the installed ones, and those in its host's folders.

A request names a game by its key on the shelf, and never by a path.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from hexside.core.errors import InputError, unknown
from hexside.games import installed
from hexside.match.game import Game, folder_game, installed_game

HOME = "folders"
"""In the data folder. The workshop keeps what it makes there."""

_Stamps = list[tuple[Path, int, int]]


class Shelf:
    def __init__(self, data: Path, others: Sequence[Path] = ()) -> None:
        self.home = data / HOME
        self._others = [path.resolve() for path in others]
        self._installed = installed()
        self._read: dict[Path, tuple[_Stamps, Game]] = {}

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
        """All that can be played. The workshop says what is wrong with the other folders."""
        for key in (*self._installed, *self.folders()):
            with suppress(InputError):
                yield key, self.game(key)

    def game(self, key: str) -> Game:
        """By its key, or else by the id that its game.toml gives."""
        if key in self._installed:
            return installed_game(key)
        folders = self.folders()
        if key in folders:
            return self._fresh(folders[key])
        for _, game in self.games():
            if game.id == key:
                return game
        raise InputError(unknown("game", key, [*self._installed, *folders]))

    def _fresh(self, folder: Path) -> Game:
        stamps = _stamps(folder)
        if folder not in self._read or self._read[folder][0] != stamps:
            self._read[folder] = stamps, folder_game(folder)
        return self._read[folder][1]


def _stamps(folder: Path) -> _Stamps:
    found = ((path, path.stat()) for path in sorted(folder.rglob("*")) if path.is_file())
    return [(path, status.st_mtime_ns, status.st_size) for path, status in found]
