"""An open module: its build file, its boards, and which of them is the map."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from xml.etree.ElementTree import Element

from hexside.components.problems import reading
from hexside.core.errors import InputError, quoted, unknown
from hexside.importers import limits
from hexside.importers.archive import Archive
from hexside.importers.names import tidy
from hexside.importers.safe_xml import parse_xml
from hexside.importers.vassal.boards import Board, Surveyor
from hexside.importers.vassal.generated import Generated
from hexside.importers.vassal.pictures import Catalogue
from hexside.importers.vassal.report import some
from hexside.importers.vassal.strings import is_custom, kind_of

_FIT = "fit the grid in the workshop, by clicking three hexes and typing their numbers"


class Module:
    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self.root = _build_file(archive)
        self.title = tidy(self.root.get("name", ""))
        self.generated = Generated(self.root)
        self.catalogue = Catalogue(archive, self.generated.draw)
        self.windows = list(Surveyor(self.catalogue).windows(self.root))
        self.boards = [board for window in self.windows for board in window.boards]

    def choose(self, name: str) -> Board | None:
        """The board of this name; or the largest hex map, from those that a new game shows."""
        boards = self.boards
        if name:
            wanted = tidy(name).casefold()
            boards = [
                b
                for b in boards
                if wanted in (b.name.casefold(), f"{b.window}/{b.name}".casefold())
            ]
            if not boards:
                raise InputError(unknown("board", name, (board.name for board in self.boards)))
        sizes = {b: size for b in boards if (size := sum(b.holds(s.centre) for s in b.spots))}
        if sizes:
            shown = {tile.board for window in self.windows for tile in window.tiles(window.choice)}
            unused = {b for w in self.windows if shown & set(w.boards) for b in w.boards} - shown
            return max(sizes, key=lambda b: (b not in unused, not b.guessed, sizes[b]))
        if fault := next((board.fault for board in boards if board.fault), ""):
            raise InputError(f"{fault} Correct the grid in VASSAL's editor.")
        if name:
            raise InputError(
                f"the board {quoted(name)} has no hex grid. Import without choosing it, and {_FIT}."
            )
        return None

    def warnings(self, chosen: Board | None) -> Iterator[str]:
        if chosen is None:
            yield f"No board has a hex grid, so no map was made. Choose its image, and {_FIT}."
        for board in self.boards:
            yield from self._about(board)
        lacking = [b.image for b in self.boards if not b.spots and self._lacks_image(b)]
        if lacking:
            yield (
                f"The images of some boards with no hexes are missing: {some(lacking)}. "
                "If you need them, import a complete copy of the module."
            )
        for window in self.windows:
            laid = [tile.board for tile in window.tiles(window.choice)]
            if chosen in laid and (others := [b.name for b in laid if b is not chosen and b.spots]):
                yield (
                    f"The module lays {some(others)} beside the map, but a map here is one "
                    f"picture. To play on them all, join their images and {_FIT}."
                )
        classes = {each.tag: None for each in self.root.iter() if is_custom(each)} or {
            name: None for name in self.archive.entries if name.endswith((".class", ".jar"))
        }
        if classes:
            yield (
                f"The module has custom Java classes, which are never run: {some(classes)}. "
                "Hexside's rules take their place; compare the map and counters with the game's."
            )

    def _about(self, board: Board) -> Iterator[str]:
        name, grids = quoted(board.name), {spot.grid: None for spot in board.spots}
        if board.fault:
            yield f"No hexes were read from {board.fault} If it is the map, {_FIT}."
        if grids and self._lacks_image(board):
            doubts = (
                " Its size is a guess, so it may have too many hexes or too few." * board.guessed
            )
            if any(any(s.grid.descending()) and not s.home for s in board.spots):
                doubts += " Its numbers count back from the image's edge, so they may all be wrong."
            yield (
                f"The image {quoted(board.image)} of the board {name} is missing.{doubts} "
                f"Import a complete copy of the module, or add a scan and {_FIT}."
            )
        for custom in {grid.custom: None for grid in grids if grid.labels is None}:
            cause = (
                f"is numbered by the custom class {quoted(custom)}" if custom else "has no numbers"
            )
            yield (
                f"The grid of the board {name} {cause}, so Hexside's own numbering is used, by "
                f"column and row from the top left. If the printed map's differs, {_FIT}."
            )

    def _lacks_image(self, board: Board) -> bool:
        return bool(board.image) and self.catalogue.find(board.image) is None


@contextmanager
def open_module(file: Path) -> Iterator[Module]:
    """Errors inside name the file."""
    with reading(file):
        try:
            if file.exists() and not file.is_file():
                raise InputError("this is not a file. Name the module's .vmod file.")
            stream = file.open("rb")
        except OSError as error:
            raise InputError(f"{error.strerror or error}.") from None
        with stream:
            yield Module(Archive(stream))


def _build_file(archive: Archive) -> Element:
    entry = archive.find("buildFile.xml", "buildFile")
    if entry is None:
        raise InputError(
            f"it holds no buildFile, so it is not a VASSAL module. {_instead(archive)}"
        )
    with archive.open(entry, limits.MAX_XML_BYTES) as stream, reading(entry.filename):
        root = parse_xml(stream)
    if kind_of(root) == "ModuleExtension":
        raise InputError("this is an extension. Import the module that it extends.")
    if "." not in root.tag:
        raise InputError(f"{entry.filename} begins with {quoted(root.tag)}, not with a module.")
    return root


def _instead(archive: Archive) -> str:
    if archive.find("savedGame"):
        return "It is a saved game: import the module that it was played with."
    for name in archive.entries:
        if name.lower().endswith((".vmod", ".mod")):
            return f"Unzip it, and import {quoted(name)}."
        if name.endswith(("/buildFile", "/buildFile.xml")):
            return f"Zip the contents of the folder that holds {quoted(name)}, not the folder."
    return "Name the game's .vmod file."
