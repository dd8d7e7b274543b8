"""The shapes of numbers.toml, of types.csv and of a scenario's conditions."""

from typing import Annotated, Any, Literal, TypeVar, cast

from msgspec import Meta

from hexside.components.kit import Count, Positive, Section
from hexside.games.world_war_3.units import Type
from hexside.hexes.labels import Hex

Side = Literal["western", "eastern", "asian"]
Bloc = Literal["western", "eastern", "asian", "neutral"]
V = TypeVar("V")


class SurpriseNumbers(Section, frozen=True):
    movement: Count
    land: Count
    naval: Count


class NavalNumbers(Section, frozen=True):
    passage: Count
    port: Count
    torpedoes: Positive
    depleted: Count


class LandNumbers(Section, frozen=True):
    held: Positive
    foreign: Positive
    rough: Count
    stacking: Positive
    overrun_ratio: Positive
    overrun_cost: Count
    supply_radius: Count
    unsupplied_movement: Count
    unsupplied_strength: Count


class CombatNumbers(Section, frozen=True):
    rough: Count
    industry: Count
    beach: Count
    gunfire: Count
    supply: Count


class OilNumbers(Section, frozen=True):
    link: Positive
    well: Count


class ProductionNumbers(Section, frozen=True):
    yields: dict[Side, Count]
    captured: Count
    land_points: Count
    repair: Count


class NuclearNumbers(Section, frozen=True):
    losses: Positive


class VictoryNumbers(Section, frozen=True):
    industry: Count
    substantial: Count
    decisive: Count


class Places(Section, frozen=True):
    baltic: frozenset[Hex]
    danish_strait: Hex
    pacific_ports: frozenset[Hex]


NOWHERE = {"places": {"baltic": [], "danish_strait": "", "pacific_ports": []}, "wells": {}}
"""On an owner's map, until their numbers.toml says where these are."""


class Numbers(Section, frozen=True):
    surprise: SurpriseNumbers
    naval: NavalNumbers
    land: LandNumbers
    combat: CombatNumbers
    oil: OilNumbers
    production: ProductionNumbers
    nuclear: NuclearNumbers
    victory: VictoryNumbers
    places: Places
    wells: dict[Hex, Count]


class Rating(Section, frozen=True):
    """A row of types.csv. A type with no cost is never built new."""

    type: Type
    name: str
    label: str
    attack: Count
    defense: Count
    hunting: Count
    zone: Count
    movement: Count
    cost: Count = 0
    delay: Positive = 1


class Pipeline(Section, frozen=True):
    """Industry that draws on one well alone, overland to `via` and then by so many points."""

    industry: tuple[Hex, ...]
    well: Hex
    via: Hex
    points: Annotated[int, Meta(ge=1, le=6)]
    carriers: frozenset[Type] = frozenset({Type.MERCHANT})


class Conditions(Section, frozen=True):
    lists: tuple[str, ...] = ()
    """Which rows of forces.csv, alliances.csv and territory.csv are used."""
    year: Annotated[int, Meta(ge=1, le=9000)] = 1976
    order: tuple[Side, ...] = ("eastern", "western", "asian")
    surprise: Count = 0
    handicap: dict[Side, Count] = {}
    industry: tuple[Hex, ...] = ()
    wells: dict[Hex, Count] = {}
    pipelines: Annotated[tuple[Pipeline, ...], Meta(max_length=4)] = ()
    closed_wells: dict[Side, tuple[Hex, ...]] = {}
    """Those on which industry that the side has captured cannot draw."""
    changes: dict[str, dict[str, Any]] = {}
    """By clause: what is laid over the rest while that clause is on."""

    # The rest describe a game in progress, and are for cases.
    forces: bool = True
    territory: dict[str, tuple[Hex, ...]] = {}
    blocs: dict[str, Bloc] = {}
    control: dict[Hex, Side] = {}
    garrisons: dict[str, Count] = {}
    purse: Count | None = None


def for_side(table: dict[Side, V], side: str) -> V | None:
    return table.get(cast("Side", side))
