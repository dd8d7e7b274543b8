"""What the game records besides its units."""

from msgspec import Struct

from hexside.games.red_god_of_war.numbers import Weather
from hexside.hexes.labels import Hex


class Tracks(Struct, frozen=True, omit_defaults=True):
    weather: Weather
    supply_points: dict[str, int]
    stalin: int
    okw: int
    """Each marker's box, counted from 1 at the left."""
    control: dict[Hex, str] = {}

    # This turn
    cup: tuple[str, ...] = ()
    impulses: int = 0
    activated: tuple[str, ...] = ()
    railed: tuple[str, ...] = ()
    arrived: tuple[str, ...] = ()
    """HQs that came this turn, and so paid nothing for their combat supply."""

    # This impulse
    active_side: str = ""
    active_hq: str = ""
    active: tuple[str, ...] = ()

    # This phase
    moved: tuple[str, ...] = ()
    spent: dict[str, int] = {}
    """Movement paid so far by units that could still overrun or move on."""
    attacked: tuple[str, ...] = ()
    targets: tuple[Hex, ...] = ()
