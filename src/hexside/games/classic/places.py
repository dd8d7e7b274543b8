"""Hexes as the settings name them: by number, place, terrain or edge of the map."""

from collections.abc import Collection, Iterable

from hexside.components.hex_names import known_hex
from hexside.core.errors import InputError, did_you_mean, quoted
from hexside.games.classic.spelling import key_of
from hexside.hexes.board import Board
from hexside.hexes.labels import Hex, meant

_EDGES = {"north": (1, min), "south": (1, max), "west": (0, min), "east": (0, max)}


def hexes_named(board: Board, words: Iterable[str]) -> tuple[Hex, ...]:
    """Those that are on this board, which may be only part of the map."""
    return tuple(dict.fromkeys(where for word in words for where in _named(board, word)))


def check_place(board: Board, word: str, terrains: Collection[str] = ()) -> None:
    if _named(board, word) or key_of(word) in terrains:
        return
    if any(letter.isdigit() for letter in word):
        known_hex(word, board.index)
    near = did_you_mean(word, [*_EDGES, *board.places.values(), *terrains])
    raise InputError(
        f"There is no hex, place, terrain or edge {quoted(word)}. "
        + (near or "Give a hex's number, or north, south, east or west.")
    )


def rim(board: Board) -> list[Hex]:
    return [where for where, near in board.neighbours.items() if len(near) < 6]


def _named(board: Board, word: str) -> list[Hex]:
    if found := meant(word, board.index):
        return [found]
    key = key_of(word)
    if key.removesuffix("-edge") in _EDGES:
        return _edge(board, key.removesuffix("-edge"))
    places = [where for where, name in board.places.items() if key_of(name) == key]
    return places or [where for where, kinds in board.terrain.items() if key in kinds]


def _edge(board: Board, name: str) -> list[Hex]:
    """The outermost hex of each column or row."""
    axis, outermost = _EDGES[name]
    grid, lines = board.grid, dict[int, list[Hex]]()
    for where, (x, y) in board.centres.items():
        cell = (x, y // 2) if grid.top == "flat" else (x // 2, y)
        lines.setdefault(cell[1 - axis], []).append(where)
    return sorted(outermost(line, key=lambda h: board.centres[h][axis]) for line in lines.values())
