"""The counters."""

from enum import StrEnum

from hexside.core.state import Piece
from hexside.hexes.labels import Hex

SOVIET = "soviet"
GERMAN = "german"
ENEMY_OF = {SOVIET: GERMAN, GERMAN: SOVIET}


class Type(StrEnum):
    TANK = "tank"
    ASSAULT_GUN = "assault-gun"
    RECON = "recon"
    INFANTRY = "infantry"
    ENGINEER = "engineer"
    GUN = "gun"
    AIRBORNE = "airborne"
    STATIC = "static"
    ARTILLERY = "artillery"
    AIR = "air"


_VEHICLES = frozenset({Type.TANK, Type.ASSAULT_GUN, Type.RECON})
_TRUCKED = frozenset({Type.INFANTRY, Type.ENGINEER, Type.GUN})
_MOTORIZED = _VEHICLES | _TRUCKED


class Unit(Piece, frozen=True, kw_only=True):
    label: str = ""
    platoon: bool = False
    """Otherwise a German unit is a company, and a Soviet one a battalion."""
    formation: str = ""
    type: Type = Type.TANK
    dice: int = 0
    anti_tank: int = 0
    anti_personnel: int = 0
    range: int = 0
    armour: int = 0
    movement: int = 0
    factor: int = 1
    steps: int = 1
    full_steps: int = 1
    suppressed: bool = False
    arrives: int = 0
    entry: tuple[Hex, ...] = ()

    @property
    def is_vehicle(self) -> bool:
        return self.type in _VEHICLES

    @property
    def is_motorized(self) -> bool:
        return self.type in _MOTORIZED

    @property
    def is_trucked(self) -> bool:
        return self.type in _TRUCKED

    @property
    def off_map(self) -> bool:
        return self.type in (Type.ARTILLERY, Type.AIR)

    @property
    def eliminated(self) -> bool:
        return self.steps == 0
