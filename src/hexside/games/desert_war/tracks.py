"""What the game records besides its units."""

from msgspec import Struct

from hexside.hexes.labels import Hex


class Barrage(Struct, frozen=True, omit_defaults=True):
    """H fire, which falls from the Combat Execution Phase to the end of movement."""

    firer: str
    hexes: tuple[Hex, ...]
    """The hex aimed at comes first."""
    strength: int
    loose: bool = False
    indirect: bool = False
    struck: tuple[str, ...] = ()
    """Hard targets that have had their one attack on entering, under that reading."""


class Tracks(Struct, frozen=True, omit_defaults=True):
    panic: dict[str, int]
    control: dict[Hex, str] = {}

    # This turn
    barrages: tuple[Barrage, ...] = ()
    threatened: dict[Hex, tuple[str, ...]] = {}
    """Each hex that is plotted to be overrun, with its overrunners."""
    completed: tuple[str, ...] = ()
    """Units that have made their whole plotted move."""
    countered: tuple[str, ...] = ()
