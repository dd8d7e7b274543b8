"""A tiny board, position and table, which belong to no game."""

from msgspec import Struct

from hexside.components.tables import Table
from hexside.core.position import Position, Setting
from hexside.core.rulebook import Options, Rule, Rulebook
from hexside.core.ruling import limit, objection
from hexside.core.state import Piece, State
from hexside.hexes.board import Board
from hexside.hexes.grid import Grid
from hexside.hexes.labels import Numbering
from hexside.mechanics.movement import POINT, Passage
from hexside.mechanics.zones import ENEMY, ENEMY_ZONE

SIDES = ("red", "blue", "green")
CLOSED = limit("Closed.", "ground")
HALTED = limit("It must stop in a zone.", "zones")
OCCUPIED = objection("An enemy is there.", "enemies")


class Tracks(Struct, frozen=True):
    cup: tuple[str, ...] = ()


def board(columns, rows, terrain=None):
    """Hex 0202 touches 0201, 0302, 0303, 0203, 0103 and 0102, clockwise from the north."""
    grid = Grid(columns, rows)
    clear = dict.fromkeys(Numbering().cells(grid), ("clear",))
    return Board(grid, Numbering(), clear | (terrain or {}))


def contact(left, entered, first):
    """A unit stops in a zone, and pays 1 to leave one and 2 to enter one."""
    if entered & ENEMY:
        return OCCUPIED
    if left & ENEMY_ZONE and not first:
        return HALTED
    return POINT * (bool(left & ENEMY_ZONE) + 2 * bool(entered & ENEMY_ZONE))


def ground(costs):
    """The points to enter each hex: 1 unless stated, and None if it is closed."""
    return lambda _, there: CLOSED if costs.get(there, 1) is None else POINT * costs.get(there, 1)


def passage(columns, rows, costs=None):
    return Passage(board(columns, rows), ground(costs or {}), contact)


def flags(on, marks=None):
    return bytearray((marks or {}).get(where, 0) for where in on.hexes)


def position(on, units=None, *, kind=Position, stack=(), warn=(), cup=(), **more):
    """`units` gives each id its side and hex."""
    setting = Setting()
    setting.sides, setting.board, setting.options = SIDES, on, Options(warn=warn)
    setting.side_names = {side: side.capitalize() for side in SIDES}
    setting.rulebook = Rulebook("X", [Rule("ground", "reconstructed", "", "", "")], [])
    pieces = {key: Piece(id=key, side=side, hex=at) for key, (side, at) in (units or {}).items()}
    return kind(setting, State(1, pieces, Tracks(cup), stack), **more)


def table(*lines, file="table.csv", **fields):
    header, *rows = (tuple(line.split(",")) for line in lines)
    return Table(file, header, tuple(rows), **{"lines": tuple(range(2, len(lines) + 1))} | fields)
