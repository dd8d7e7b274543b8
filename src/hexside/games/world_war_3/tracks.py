"""What the game records besides its units."""

from msgspec import Struct

from hexside.hexes.labels import Hex


class Tracks(Struct, frozen=True, omit_defaults=True):
    blocs: dict[str, str]
    """By country. One that is not here is neutral."""
    garrisons: dict[str, int]
    """The self-defence points that each country started with."""
    control: dict[Hex, str] = {}
    """Hexes held by another side than their country's."""
    digits: dict[str, int] = {}
    ruined: tuple[Hex, ...] = ()
    strikes: int = 0

    # This player turn
    phasing: str = ""
    phase: str = ""
    purse: int = 0
    raised: dict[str, int] = {}

    # This phase
    targets: tuple[Hex, ...] = ()
