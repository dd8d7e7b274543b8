"""The state of a game: plain data, which can be saved and resumed at any decision.

Field names, step names and defaults are part of the record format. A field that can be None
must default to None, because records leave such fields out.
"""

from typing import Any, Generic, TypeVar

from msgspec import Struct

from hexside.core.action import Action
from hexside.hexes.labels import Hex

CHANCE = "chance"


class Piece(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """What every game's units have. A unit off the map stays in the state with no hex."""

    id: str
    side: str
    name: str = ""
    hex: Hex = ""


class Result(Struct, frozen=True, omit_defaults=True):
    points: dict[str, int]
    winner: str | None = None
    """None for a draw."""
    verdict: str = ""
    """Words for an ending that is neither a win nor a draw."""


class Order(Struct, frozen=True):
    action: Action
    written: int
    due: int
    """The turn on which it is revealed."""


class Secret(Struct, frozen=True, omit_defaults=True):
    """What one side alone knows."""

    key: str = ""
    """The source of the salts for its seals."""
    orders: tuple[Order, ...] = ()
    selected: tuple[str, ...] = ()
    """The order being written: its unit, and then whatever has been chosen so far."""


class Seal(Struct, frozen=True):
    """A salted commitment to the orders that a side sent on one turn for one time of revealing."""

    side: str
    written: int
    due: int
    digest: str


U = TypeVar("U", bound=Piece)
T = TypeVar("T", bound=Struct)


class State(Struct, Generic[U, T]):
    """Everything in it but the two dicts is immutable, so a copy is cheap."""

    turn: int
    units: dict[str, U]
    tracks: T
    """The game's own record of weather, supply, control and the like."""
    stack: tuple[Any, ...]
    """The steps still to come; the last is the current one."""
    rolls: int = 0
    seals: tuple[Seal, ...] = ()
    secrets: dict[str, Secret] = {}
    result: Result | None = None

    def copy(self) -> "State[U, T]":
        copy = self.__copy__()  # type: ignore[attr-defined]
        copy.units = self.units.copy()
        copy.secrets = self.secrets.copy()
        return copy  # type: ignore[no-any-return]
