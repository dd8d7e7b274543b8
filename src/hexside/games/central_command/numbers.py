"""The shapes of numbers.toml and of a scenario's conditions."""

from typing import Literal

from hexside.components.kit import Count, Positive, Section
from hexside.games.central_command.units import Size, Type
from hexside.hexes.labels import Hex

Side = Literal["us", "soviet"]
Lift = Literal["light", "medium", "heavy"]


class MovementNumbers(Section, frozen=True):
    zone: Count
    overrun: Count
    unsupplied: Count


class SupplyNumbers(Section, frozen=True):
    first_leg: Count
    helicopter_radius: Count
    delivery_radius: Count


class ReactionNumbers(Section, frozen=True):
    range: Count
    near: Count


class CombatNumbers(Section, frozen=True):
    least_odds: Positive
    hard: Count
    ax: Count


class ShiftNumbers(Section, frozen=True):
    several_hexes: Count
    mechanized: Count
    hard_soft: Count
    helicopters: Count
    surprise: Count


class ModifierNumbers(Section, frozen=True):
    air: Count
    a10: Count
    artillery: Count
    artillery_limit: Count
    battleship: Count
    engineer: Count
    dug_in: Count
    supply: Count
    chemical: Count


class ArrivalNumbers(Section, frozen=True):
    companies: dict[Size, Count]
    drop_radius: Count
    airheads: Count


class LiftNumbers(Section, frozen=True):
    us: dict[Lift, frozenset[Type]]
    soviet: dict[Lift, frozenset[Type]]

    def __post_init__(self) -> None:
        if "light" in self.us:
            raise ValueError("What a US light transport carries is errata (7.1), and takes no list")


class BattleshipNumbers(Section, frozen=True):
    sunk_on: Count


class VictoryNumbers(Section, frozen=True):
    hex: Count


class Numbers(Section, frozen=True):
    stacking: Positive
    movement: MovementNumbers
    supply: SupplyNumbers
    reaction: ReactionNumbers
    combat: CombatNumbers
    shifts: ShiftNumbers
    modifiers: ModifierNumbers
    arrivals: ArrivalNumbers
    lift: LiftNumbers
    battleship: BattleshipNumbers
    victory: VictoryNumbers


class SideConditions(Section, frozen=True):
    drops: Count = 99
    landings: Count = 99
    bonus: Count = 0
    sources: tuple[Hex, ...] = ()
    airheads: tuple[Hex, ...] = ()
    strips: tuple[Hex, ...] = ()
    """Highway airfields that it holds."""
    interdicts: tuple[Hex, ...] = ()
    air_support: tuple[Hex, ...] = ()
    """These two give it an air unit for each hex, over it or ready for a combat there."""


class Conditions(Section, frozen=True):
    held: dict[Hex, Side] = {}
    options: dict[str, Count] = {}
    chemical: Count = 0
    us: SideConditions = SideConditions()
    soviet: SideConditions = SideConditions()
    destroyed: tuple[str, ...] = ()
    """Bridges, as `1009-1010`."""
    tunnel_blocked: bool = False

    def of(self, side: str) -> SideConditions:
        return self.us if side == "us" else self.soviet
