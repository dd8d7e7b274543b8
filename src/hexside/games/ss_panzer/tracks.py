"""What the game records besides its units."""

from msgspec import Struct

from hexside.hexes.labels import Hex


class Entry(Struct, frozen=True, omit_defaults=True):
    """A unit that has gone into an enemy's hex in this impulse."""

    unit: str
    origin: Hex


class Tracks(Struct, frozen=True, omit_defaults=True):
    control: dict[Hex, str] = {}
    standing_orders: dict[str, str] = {}
    """What a side does about entry fire, unless it is to be asked."""
    cup: tuple[str, ...] = ()

    # This impulse
    chit: str = ""
    acted: tuple[str, ...] = ()
    spent: int = 0
    """The movement paid so far by the unit that is acting."""
    entries: tuple[Entry, ...] = ()
    losses: tuple[str, ...] = ()
    """Steps lost in close combat, which wait until all have fired."""
