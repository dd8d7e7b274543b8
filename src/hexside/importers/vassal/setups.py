"""Where counters stand at the start: at-start stacks, and the saves of predefined set-ups."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple
from xml.etree.ElementTree import Element

from hexside.components.problems import reading
from hexside.core.errors import InputError, quoted
from hexside.importers import limits
from hexside.importers.archive import Archive
from hexside.importers.limits import Allowance, OverLimitError
from hexside.importers.names import tidy
from hexside.importers.vassal.boards import Board, Tile, Window
from hexside.importers.vassal.counters import SLOTS, Tray
from hexside.importers.vassal.grids import XY
from hexside.importers.vassal.report import some
from hexside.importers.vassal.saves import Save, SaveReader
from hexside.importers.vassal.sheets import Sheet
from hexside.importers.vassal.strings import every, flag, whole

AT_START = "At start"


class Placing(NamedTuple):
    id: str
    hex: str
    """Empty unless it is on a hex of the folder's map."""
    notes: str
    """Where it is instead."""


class Placer:
    def __init__(
        self, windows: list[Window], sheets: Mapping[Board, Sheet], chosen: Board | None, tray: Tray
    ) -> None:
        self.warnings: list[str] = []
        self._windows, self._sheets, self._chosen, self._tray = windows, sheets, chosen, tray
        self._locations: dict[Board, dict[str, XY]] = {}
        self._zones: dict[Board, dict[tuple[int, int], str]] = {}
        self._placings = Allowance(limits.MAX_PLACINGS, "pieces in all set-ups")

    def setups(self, module: Element, archive: Archive) -> Iterator[tuple[str, list[Placing]]]:
        if at_start := [each for window in self._windows for each in self._at_start(window)]:
            yield AT_START, at_start
        count = Allowance(limits.MAX_SETUPS, "set-ups")
        saves = SaveReader()
        missing: dict[str, None] = {}
        for name, file in _predefined(module):
            count.spend()
            entry = archive.find(file, file.removeprefix("/"), f"{file}.vsav")
            if entry is None:
                missing[file] = None
                continue
            try:
                with reading(quoted(file)):
                    save = saves.read(archive.read(entry, limits.MAX_SAVE_BYTES))
            except OverLimitError:
                raise
            except InputError as error:
                self.warnings.append(
                    f"The set-up {quoted(name)} was left out: {error} "
                    "Place its counters in the workshop."
                )
            else:
                yield name, list(self._in_save(save))
        if missing:
            self.warnings.append(
                f"The module lacks the saved games for some set-ups: {some(missing)}. "
                "Import a complete copy, or place those counters in the workshop."
            )

    def _at_start(self, window: Window) -> Iterator[Placing]:
        tiles = self._tiles(window, window.choice)
        boards = {board.name: board for board in window.boards}
        for stack in every(window.element, "SetupStack"):
            owner = boards.get(tidy(stack.get("owningBoard", "")))
            point = whole(stack.get("x")), whole(stack.get("y"))
            # Whichever of the location and the point is not in use goes stale.
            location = stack.get("location", "") if flag(stack.get("useGridLocation")) else ""
            searched = [owner] if owner else [tile.board for tile in tiles]
            located = ((b, spot) for b in searched if (spot := self._locate(b, location)))
            if found := next(located, (owner, point) if owner else None):
                where = self._on_board(*found)
            else:
                where = self._in_window(window.name, tiles, point)
            for slot in every(stack, *SLOTS):
                self._placings.spend()
                if counter := self._tray.of_slot.get(slot):
                    yield Placing(counter.id, *where)

    def _in_save(self, save: Save) -> Iterator[Placing]:
        # Old saves know a window by its number.
        windows = {f"Map{n}": window for n, window in enumerate(self._windows)}
        windows |= {window.name: window for window in reversed(self._windows)}
        choices = {windows[name]: text for name, text in save.choices.items() if name in windows}
        tiles: dict[Window, list[Tile]] = {}
        self._placings.spend(len(save.pieces))
        for saved, counter in self._tray.match(save.pieces):
            name, x, y = saved.place
            if window := windows.get(name):
                if window not in tiles:
                    tiles[window] = self._tiles(window, choices.get(window, window.choice))
                point = x - window.edge[0], y - window.edge[1]
                yield Placing(counter.id, *self._in_window(window.name, tiles[window], point))
            else:
                yield Placing(counter.id, "", name)

    def _tiles(self, window: Window, command: str) -> list[Tile]:
        unpicked = [Tile(board, 0, 0, False) for board in window.boards if board is self._chosen]
        return window.tiles(command) or unpicked

    def _in_window(self, name: str, tiles: list[Tile], point: XY) -> tuple[str, str]:
        for board, left, top, turned in tiles:
            x, y = point[0] - left, point[1] - top
            if board.holds((x, y)):
                return self._on_board(
                    board, (board.size[0] - x, board.size[1] - y) if turned else (x, y)
                )
        return "", name

    def _on_board(self, board: Board, point: XY) -> tuple[str, str]:
        sheet = self._sheets.get(board)
        if sheet is None:
            return "", board.name
        label = sheet.hex_at(point)
        if label:
            return (label, "") if board is self._chosen else ("", f"{board.name}, {label}")
        if board not in self._zones:
            self._zones[board] = {
                spot.raw: f"{spot.zone.name} ({sheet.label_of(spot)})"
                for spot in board.spots
                if spot.zone and spot.grid is sheet.lattice
            }
        return "", self._zones[board].get(sheet.lattice.nearest(point), board.name)

    def _locate(self, board: Board, location: str) -> XY | None:
        """A hex's label, perhaps as its zone decorates it, or the name of a zone or a point."""
        if not location:
            return None
        if board not in self._locations:
            known = {name.upper(): point for name, point in board.points.items()}
            # Where labels clash, one on the board is likelier than one beyond its edge.
            for spot in sorted(board.spots, key=lambda spot: board.holds(spot.centre)):
                if spot.grid.labels:
                    label = spot.grid.label(spot.raw)
                    known[label.upper()] = spot.centre
                    for zone in filter(None, (spot.zone, spot.home)):
                        known.setdefault(zone.decorated(label).upper(), spot.centre)
            self._locations[board] = known
        return self._locations[board].get(tidy(location).upper())


def _predefined(module: Element) -> Iterator[tuple[str, str]]:
    """The name and the file of each set-up that has one."""
    for setup in every(module, "PredefinedSetup"):
        file = setup.get("file")
        if file and flag(setup.get("useFile"), True) and not flag(setup.get("isMenu")):
            yield tidy(setup.get("name") or file), file
