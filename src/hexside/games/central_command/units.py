"""The counters."""

from enum import StrEnum

from msgspec.structs import replace

from hexside.core.state import Piece
from hexside.hexes.labels import Hex

US = "us"
SOVIET = "soviet"
IRANIAN = "iranian"
ENEMY_OF = {US: SOVIET, SOVIET: US}

MARINE_FORMATIONS = ("1mar", "mau", "mab")


class Type(StrEnum):
    INFANTRY = "infantry"
    MARINE = "marine"
    ENGINEER = "engineer"
    GARRISON = "garrison"
    ANTI_TANK = "anti-tank"
    RECON = "recon"
    ARTILLERY = "artillery"
    MRL = "mrl"
    TANK = "tank"
    ARMOURED_RECON = "armoured-recon"
    BMP = "bmp"
    BMD = "bmd"
    MOTORIZED = "motorized"
    AMPHIBIOUS = "amphibious"
    ATTACK_HELICOPTER = "attack-helicopter"
    TRANSPORT_HELICOPTER = "transport-helicopter"
    AIR = "air"
    A10 = "a10"
    BATTLESHIP = "battleship"


class Size(StrEnum):
    COMPANY = "company"
    BATTALION = "battalion"
    REGIMENT = "regiment"


CARRIERS = frozenset({Type.BMP, Type.BMD, Type.MOTORIZED, Type.AMPHIBIOUS})
_HARD = CARRIERS | {Type.TANK, Type.ARMOURED_RECON}
_INFANTRY = frozenset({Type.INFANTRY, Type.MARINE, Type.ENGINEER})
ARTILLERY = frozenset({Type.ARTILLERY, Type.MRL, Type.BATTLESHIP})
HELICOPTERS = frozenset({Type.ATTACK_HELICOPTER, Type.TRANSPORT_HELICOPTER})
AIR = frozenset({Type.AIR, Type.A10})
_MOBILITY = {
    **dict.fromkeys((*_INFANTRY, Type.GARRISON), "foot"),
    **dict.fromkeys(_HARD, "tracked"),
    **dict.fromkeys(
        (Type.ANTI_TANK, Type.RECON, Type.ARTILLERY, Type.MRL, Type.MOTORIZED), "wheeled"
    ),
}


class Unit(Piece, frozen=True, kw_only=True):
    label: str = ""
    type: Type = Type.INFANTRY
    size: Size = Size.COMPANY
    formation: str = ""
    branch: str = ""
    """For Soviet units: motor-rifle, airborne or air-assault."""
    attack: int = 0
    defense: int = 0
    movement: int = 0
    range: int = 0
    reverse: tuple[int, int, int, int] | None = None
    """Those four values on the side that is face down, if there is one."""
    partner: str = ""
    """The C of a P, or the P of a C."""
    lift: str = ""
    echelon: int = 1
    stacking_points: int = 0

    mobile: bool = False
    """Which side is up."""
    mounted: bool = False
    eliminated: bool = False
    arrives: int = 0
    entry: tuple[str, ...] = ()

    has_line: bool = True
    """A supply line, when that was last traced."""
    cut: bool = False
    """Out of supply by air interdiction, for this player turn."""
    air_supplied: bool = False

    mission: str = ""
    over: Hex = ""
    """Where an air unit is. It is never part of a stack."""

    @property
    def mobility(self) -> str:
        """Foot, tracked or wheeled; empty for what is not a ground unit."""
        return _MOBILITY.get(self.type, "")

    @property
    def is_ground(self) -> bool:
        return self.type in _MOBILITY

    @property
    def is_helicopter(self) -> bool:
        return self.type in HELICOPTERS

    @property
    def is_weak_transport(self) -> bool:
        return self.type == "transport-helicopter" and self.attack <= 1

    @property
    def is_air(self) -> bool:
        return self.type in AIR

    @property
    def is_artillery(self) -> bool:
        return self.type in ARTILLERY

    @property
    def is_infantry(self) -> bool:
        return self.type in _INFANTRY

    @property
    def is_hard(self) -> bool:
        return self.type in _HARD

    @property
    def is_carrier(self) -> bool:
        return self.type in CARRIERS

    @property
    def is_divisional(self) -> bool:
        return self.is_ground and self.branch in ("motor-rifle", "airborne")

    @property
    def supplied(self) -> bool:
        return self.air_supplied or (self.has_line and not self.cut)

    @property
    def highest_strength(self) -> int:
        return max(self.attack, self.defense, *(self.reverse or ())[:2])

    def flipped(self) -> "Unit":
        assert self.reverse is not None
        attack, defense, movement, reach = self.reverse
        return replace(
            self,
            attack=attack,
            defense=defense,
            movement=movement,
            range=reach,
            reverse=(self.attack, self.defense, self.movement, self.range),
            mobile=not self.mobile,
        )
