"""The shapes of numbers.toml and of a scenario's conditions."""

from typing import Annotated, Literal

from msgspec import Meta

from hexside.components.kit import Count, Positive, Section
from hexside.hexes.labels import Hex

Side = Literal["soviet", "german"]
Standing = Literal["ask", "fire", "hold"]


class FireNumbers(Section, frozen=True):
    best: Annotated[int, Meta(ge=1, le=6)]
    kill_zone: Annotated[int, Meta(ge=0, le=100)]
    move_and_fire: Count
    long_range: Count
    moving: Count
    crossfire: Count
    close_infantry: Count


class SupportNumbers(Section, frozen=True):
    spotting: Count
    scatter_on: Count


class Numbers(Section, frozen=True):
    stacking: Positive
    chits: dict[Side, Count]
    road: Count
    trucked_road: Count
    recover_on: Count
    fire: FireNumbers
    support: SupportNumbers


class Objective(Section, frozen=True):
    holder: Side
    soviet: bool = False
    """Whether it counts toward the Soviet win."""
    points: Count = 1


class SupportValues(Section, frozen=True):
    dice: Annotated[int, Meta(ge=1, le=6)] = 2
    anti_tank: Count = 4
    anti_personnel: Count = 3


class Conditions(Section, frozen=True):
    german_needs: Count = 13
    soviet_needs: Count = 7
    on_points: bool = False
    """Whether the side with more points wins, whatever the two numbers above."""
    step_points: Count = 0
    """For each step that the enemy has lost."""
    sudden_death: dict[Side, Hex | tuple[Hex, ...]] = {}
    sudden_death_from: Positive = 1
    """The first turn at whose end it is checked."""
    objectives: dict[Hex, Objective] = {}

    # These describe a game in progress, so only a case's position reads them.
    forces: bool = True
    """Whether the scenario's own units are there, besides those that the case states."""
    support: SupportValues | None = None
    """Of the unit that strikes in an `artillery` or `air` case, in place of the side's own."""
    cup: tuple[str, ...] = ()
    standing_orders: dict[Side, Standing] = {}
