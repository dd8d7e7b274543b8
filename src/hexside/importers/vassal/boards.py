"""A module's map windows and boards, and the hexes that lie on each."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.etree.ElementTree import Element

from hexside.core.errors import InputError, quoted
from hexside.importers import limits
from hexside.importers.limits import Allowance, OverLimitError
from hexside.importers.names import tidy
from hexside.importers.vassal.grids import XY, HexGrid, Raw, read_grid
from hexside.importers.vassal.pictures import Catalogue
from hexside.importers.vassal.strings import every, kind_of, split, whole
from hexside.importers.vassal.zones import Zone, read_zone

PLAIN_SIDE = 500
"""Of a board that has no image and states no size."""
GUESSED_HEXES = (64, 40)
"""Across and down a board whose image is missing: a large map sheet."""


class Spot(NamedTuple):
    """A hex on a board."""

    grid: HexGrid
    raw: Raw
    centre: XY
    zone: Zone | None
    """The first that holds its centre."""
    home: Zone | None
    """The one whose own grid it is on."""
    boxed: bool


@dataclass(eq=False)
class Board:
    name: str
    window: str
    image: str
    size: tuple[int, int]
    guessed: bool = False
    """Whether its size is a guess."""
    spots: list[Spot] = field(default_factory=list)
    points: dict[str, XY] = field(default_factory=dict)
    """Its zones and named points."""
    fault: str = ""
    """Why its grid could not be read."""

    def holds(self, point: XY) -> bool:
        return 0 <= point[0] <= self.size[0] and 0 <= point[1] <= self.size[1]


class Tile(NamedTuple):
    """A board as it lies in a window."""

    board: Board
    left: int
    top: int
    turned: bool


@dataclass(eq=False)
class Window:
    name: str
    element: Element
    edge: tuple[int, int]
    boards: list[Board]
    choice: str
    """The command that picks its boards in a new game."""

    def tiles(self, command: str) -> list[Tile]:
        """Where a BoardPicker command lays the boards. It may name some that are gone."""
        named = {board.name: board for board in reversed(self.boards)}
        words = split(command.strip(), "\t", 3 * limits.MAX_TILES)[1:]
        laid = {}
        for name, column, row in zip(words[::3], words[1::3], words[2::3], strict=False):
            if board := named.get(tidy(name.removesuffix("/rev"))):
                laid[whole(column), whole(row)] = board, name.endswith("/rev")
        if not laid and len(self.boards) == 1:
            laid[0, 0] = self.boards[0], False
        return [
            Tile(
                board,
                sum(b.size[0] for (c, r), (b, _) in laid.items() if r == row and c < column),
                sum(b.size[1] for (c, r), (b, _) in laid.items() if c == column and r < row),
                turned,
            )
            for (column, row), (board, turned) in laid.items()
        ]


class Surveyor:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._boards = Allowance(limits.MAX_BOARDS, "boards and map windows")
        self._hexes = Allowance(limits.MAX_HEXES, "hexes")
        self._work = Allowance(limits.MAX_ZONE_STEPS, "steps in tracing zones")

    def windows(self, parent: Element) -> Iterator[Window]:
        for element in parent:
            if "mapName" not in element.attrib and kind_of(element) != "Map":
                yield from self.windows(element)
                continue
            self._boards.spend()
            name = tidy(element.get("mapName", ""))
            yield Window(
                name=name,
                element=element,
                edge=(whole(element.get("edgeWidth")), whole(element.get("edgeHeight"))),
                boards=[self._board(each, name) for each in every(element, "Board")],
                choice=next((each.text or "" for each in every(element, "setup")), ""),
            )

    def _board(self, element: Element, window: str) -> Board:
        self._boards.spend()
        image = element.get("image", "").strip()
        width, height = (whole(element.get(key)) for key in ("width", "height"))
        stated = min(width, height) > 0
        size = (width, height) if stated else (PLAIN_SIDE, PLAIN_SIDE)
        if source := image and self._catalogue.find(image):
            size = source.width, source.height
        board = Board(tidy(element.get("name", "")) or window or "Board", window, image, size)
        try:
            zoned = next((each for each in element if kind_of(each) == "ZonedGrid"), element)
            zones = [z for each in every(zoned, "Zone") if (z := read_zone(each, self._work))]
            if image and not source and not stated:
                board.size, board.guessed = _guess(read_grid(zoned, size), zones), True
            board.points = {zone.name: zone.middle() for zone in reversed(zones)} | {
                tidy(each.get("name", "")): (whole(each.get("originx")), whole(each.get("originy")))
                for each in every(element, "Region")
            }
            board.spots = self._spots(read_grid(zoned, board.size), zones, board.size)
        except OverLimitError:
            raise
        except InputError as error:
            board.fault = f"the board {quoted(board.name)}: {error}"
        return board

    def _spots(
        self, background: HexGrid | None, zones: list[Zone], size: tuple[int, int]
    ) -> list[Spot]:
        spots = []
        grids = [(background, None), *((zone.grid, zone) for zone in zones)]
        for grid, home in ((grid, home) for grid, home in grids if grid):
            raws = grid.touching(size)
            self._work.spend(len(raws))
            first: dict[Raw, Zone] = {}
            owner: dict[Raw, Zone] = {}
            boxed: set[Raw] = set()
            for zone in zones:
                for raw in zone.covered(grid, size, self._work):
                    first.setdefault(raw, zone)
                    if zone.grid:
                        owner.setdefault(raw, zone)
                    elif zone.is_box and raw not in owner and first[raw].is_box:
                        boxed.add(raw)
            raws = [raw for raw in raws if owner.get(raw) is home]
            self._hexes.spend(len(raws))
            for raw in raws:
                if grid.labels and (grid.labels.line.lettered or grid.labels.step.lettered):
                    grid.label(raw)  # Letters that run on too far are a fault of this board.
                spots.append(Spot(grid, raw, grid.centre(raw), first.get(raw), home, raw in boxed))
        return spots


def _guess(grid: HexGrid | None, zones: list[Zone]) -> tuple[int, int]:
    """Large enough for the zones, and for most maps."""
    corners = [(PLAIN_SIDE, PLAIN_SIDE), *(corner for zone in zones for corner in zone.corners)]
    if grid:
        across, down = grid.turned((grid.dx, grid.dy))
        corners.append((round(across * GUESSED_HEXES[0]), round(down * GUESSED_HEXES[1])))
    return max(x for x, _ in corners), max(y for _, y in corners)
