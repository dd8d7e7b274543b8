"""What the game records besides its units."""

from msgspec import Struct

from hexside.games.central_command.terrain import Hexside
from hexside.hexes.labels import Hex


class Battle(Struct, frozen=True, omit_defaults=True):
    """An attack as declared, with what the defender has added since."""

    target: Hex
    attackers: tuple[str, ...] = ()
    """Ground units and helicopters next to the target, and air units."""
    support: tuple[str, ...] = ()
    """Artillery-type units that fire indirectly."""
    defense_support: tuple[str, ...] = ()
    fought: tuple[str, ...] = ()
    """The defender's artillery that has been in an earlier combat of this phase."""
    jammer: str = ""
    chemical: bool = False
    overrun: bool = False
    column: str = ""
    result: str = ""
    """Either of these two is set only by an override."""


class Tracks(Struct, frozen=True, omit_defaults=True):
    phasing: str
    control: dict[Hex, str] = {}
    """Who holds each port and airfield."""
    airheads: dict[Hex, str] = {}
    strips: tuple[Hex, ...] = ()
    """Highway hexes that have been made airfields."""
    destroyed: tuple[Hexside, ...] = ()
    tunnel_blocked: bool = False
    chemical: int = 0
    taken: tuple[str, ...] = ()
    """The optional formations that the US took."""

    # This player turn
    moved: tuple[str, ...] = ()
    entered: tuple[str, ...] = ()
    """Reinforcements that have paid their one point."""
    by_air: tuple[str, ...] = ()
    lifters: tuple[str, ...] = ()
    drops: int = 0
    landings: int = 0
    attacked: tuple[str, ...] = ()
    battles: tuple[Battle, ...] = ()
    paths: tuple[tuple[Hex, ...], ...] = ()
    """The paths of retreat from the latest combat."""
