"""What the game records besides its units."""

from msgspec import Struct

from hexside.hexes.labels import Hex


class Tracks(Struct, frozen=True, omit_defaults=True):
    phase: int = 0
    """Its place among the phases of a turn, counted from 0."""
    weather: str = "clear"
    control: dict[Hex, str] = {}
    """Who holds each hex that matters; nobody, if empty."""
    air: dict[str, int] = {}
    replacements: dict[str, int] = {}
    morale_losses: dict[str, int] = {}
    """By side and by formation, as demoralisation counts them."""
    demoralised: tuple[str, ...] = ()
    lost: dict[str, int] = {}
    exited: dict[str, int] = {}
    """These two by side, as victory counts them."""
    earned: dict[str, float] = {}
    """Victory points for hexes held at the end of earlier turns."""
    awarded: dict[str, int] = {}
    """Victory points given by override."""

    # This turn
    entered: tuple[Hex, ...] = ()
    """The hex of each reinforcement that has arrived."""
    spent: dict[str, int] = {}
    """What reinforcements that have yet to move paid to enter."""

    # This phase
    moved: tuple[str, ...] = ()
    """Units that have moved, or taken a replacement."""
    attacked: tuple[str, ...] = ()
    """Units that have attacked, or fired in defence."""
    defended: tuple[str, ...] = ()
    must_attack: tuple[str, ...] = ()
    must_defend: tuple[str, ...] = ()

    # This combat
    trails: tuple[tuple[Hex, ...], ...] = ()
    """The hexes that each retreating unit has left, in order."""
