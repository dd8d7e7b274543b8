"""The shapes of numbers.toml and of a scenario's conditions."""

from datetime import date
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

from hexside.components.kit import Count, Positive, Section
from hexside.games.red_god_of_war.units import Supply
from hexside.hexes.labels import Hex

Side = Literal["soviet", "german"]
Boxes = Annotated[tuple[Count, ...], Meta(min_length=1, max_length=20)]


class Weather(StrEnum):
    CLEAR = "clear"
    SNOW = "snow"
    MUD = "mud"


class StackingNumbers(Section, frozen=True):
    divisions: Positive
    others: Positive


class ZoneNumbers(Section, frozen=True):
    small_units: Annotated[int, Meta(ge=1)]
    exit_cost: Count


class WeatherNumbers(Section, frozen=True):
    by_die: Annotated[tuple[Weather, ...], Meta(min_length=6, max_length=6)]
    movement: dict[Weather, Count]
    spare_chits: dict[Weather, Count]
    turn_end: dict[Weather, Count]


class TurnNumbers(Section, frozen=True):
    days: Count
    ends_on: Count
    drawn: Count


class SupplyNumbers(Section, frozen=True):
    radius: Count
    hq_stock: Count
    attack: dict[Supply, Count]
    defense: dict[Supply, Count]
    movement: dict[Supply, Count]


class CommandNumbers(Section, frozen=True):
    advance_on: Count
    crisis: Count
    stalin: Boxes
    okw: Boxes


class HeadquartersNumbers(Section, frozen=True):
    return_after: Count


class RailNumbers(Section, frozen=True):
    corps: Positive
    small_units: Literal[1, 2, 3, 4, 6, 12]
    mechanized_regiments: Literal[1, 2]


class CombatNumbers(Section, frozen=True):
    least_defense: Positive
    integrity: Positive


class OverrunNumbers(Section, frozen=True):
    cost: Count
    strength: Count
    closed: frozenset[str]


class RetreatNumbers(Section, frozen=True):
    stand_in: frozenset[str]
    stand_steps: Count


class VictoryNumbers(Section, frozen=True):
    step: dict[Side, Count]


class Numbers(Section, frozen=True):
    stacking: StackingNumbers
    zones: ZoneNumbers
    weather: WeatherNumbers
    turn: TurnNumbers
    supply: SupplyNumbers
    command: CommandNumbers
    headquarters: HeadquartersNumbers
    rail: RailNumbers
    combat: CombatNumbers
    overrun: OverrunNumbers
    retreat: RetreatNumbers
    victory: VictoryNumbers


class Objective(Section, frozen=True):
    points: Count
    holder: Side


class SideConditions(Section, frozen=True):
    income: Count = 0
    supply_points: Count = 0
    rail: Count = 1
    bonus: Count = 0
    sources: tuple[Hex, ...] = ()
    """With none named: the east edge for the Soviets and the west edge for the Germans."""


class Conditions(Section, frozen=True):
    weather: Weather = Weather.CLEAR
    first_day: date = date(1942, 11, 25)
    objectives: dict[Hex, Objective] = {}
    soviet: SideConditions = SideConditions()
    german: SideConditions = SideConditions()

    # These five describe a game in progress, so only a case's position reads them.
    forces: bool = True
    """Whether the scenario's own units are there, besides those that the case states."""
    cup: tuple[str, ...] = ()
    impulses: Count = 0
    stalin: Count = 1
    okw: Count = 1

    def of(self, side: str) -> SideConditions:
        return self.soviet if side == "soviet" else self.german
