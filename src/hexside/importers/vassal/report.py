"""What an import found and did."""

from collections.abc import Collection

from msgspec import Struct

from hexside.core.errors import quoted

_MOST_NAMED = 8


class HexSpot(Struct, frozen=True, gc=False, omit_defaults=True):
    label: str
    x: float
    y: float
    zone: str = ""


class BoardFound(Struct, frozen=True):
    name: str
    map: str
    """The window that it belongs to."""
    image: str
    width: int
    height: int
    chosen: bool
    """Whether it became the folder's map."""
    hexes: list[HexSpot]
    """Every hex that touches the board, with the module's label for it."""


class Counter(Struct, frozen=True):
    id: str
    name: str
    front: str
    back: str
    factors: str
    """A suggestion, from the module's text. No game reads it."""
    group: str


class SetupFound(Struct, frozen=True):
    name: str
    file: str
    units: int
    """How many stand on the map's hexes."""


class Imported(Struct, frozen=True):
    title: str
    boards: list[BoardFound]
    pieces: list[Counter]
    setups: list[SetupFound]
    written: list[str]
    kept: list[str]
    """Files that differ from the module's, and were left as they are."""
    warnings: list[str]


def some(names: Collection[str]) -> str:
    """The first few of a module's names, for a warning."""
    more = len(names) - _MOST_NAMED
    return ", ".join(map(quoted, list(names)[:_MOST_NAMED])) + f" and {more:,} more" * (more > 0)
