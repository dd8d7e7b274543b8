"""The counters."""

from enum import StrEnum

from msgspec.structs import replace

from hexside.core.state import Piece
from hexside.hexes.labels import Hex

SOVIET = "soviet"
GERMAN = "german"
ENEMY_OF = {SOVIET: GERMAN, GERMAN: SOVIET}


class Type(StrEnum):
    INFANTRY = "infantry"
    MECHANIZED = "mechanized"
    TANK = "tank"
    CAVALRY = "cavalry"
    HQ = "hq"


class Size(StrEnum):
    REGIMENT = "regiment"
    BRIGADE = "brigade"
    DIVISION = "division"
    CORPS = "corps"
    ARMY = "army"


class Supply(StrEnum):
    COMBAT = "combat"
    GENERAL = "general"
    UNSUPPLIED = "unsupplied"
    ISOLATED = "isolated"


_MOTOR = frozenset({Type.TANK, Type.MECHANIZED})
_MOVE_TWICE = _MOTOR | {Type.CAVALRY}
_INFANTRY = frozenset({Type.INFANTRY, Type.MECHANIZED})
_SMALL = frozenset({Size.REGIMENT, Size.BRIGADE})
_CUT_OFF = frozenset({Supply.UNSUPPLIED, Supply.ISOLATED})


class Unit(Piece, frozen=True, kw_only=True):
    label: str = ""
    type: Type = Type.INFANTRY
    size: Size = Size.REGIMENT
    hq: str = ""
    division: str = ""
    """Shared by the three regiments of a German mechanized division."""
    attack: int = 0
    defense: int = 0
    reverse: tuple[int, int] = (0, 0)
    """Attack and defence on the side that is face down."""
    movement: int = 0
    steps: int = 1
    full_steps: int = 1
    supply: Supply = Supply.COMBAT
    arrives: int = 0
    """The turn on which a reinforcement or an eliminated HQ is due."""
    entry: tuple[Hex, ...] = ()

    range: int = 0
    supply_points: int = 0
    has_attacked: bool = False
    """Whether the units of this Soviet HQ have made their first attack."""

    @property
    def is_hq(self) -> bool:
        return self.type == "hq"

    @property
    def is_tank(self) -> bool:
        return self.type == "tank"

    @property
    def is_infantry(self) -> bool:
        return self.type in _INFANTRY

    @property
    def is_mechanized(self) -> bool:
        return self.type in _MOTOR

    @property
    def moves_twice(self) -> bool:
        return self.type in _MOVE_TWICE

    @property
    def is_division(self) -> bool:
        """A division or a corps. An HQ is neither, whatever it commands."""
        return self.size not in _SMALL and self.type != "hq"

    @property
    def supplied(self) -> bool:
        """In combat supply: for an HQ, the side that it shows."""
        return self.supply == "combat"

    @property
    def cut_off(self) -> bool:
        return self.supply in _CUT_OFF

    @property
    def reduced(self) -> bool:
        return self.full_steps > 1 and self.steps < self.full_steps

    @property
    def eliminated(self) -> bool:
        return self.steps == 0

    def with_steps(self, steps: int) -> "Unit":
        """The counter at this strength, turned over if need be."""
        unit = replace(self, steps=steps, hex=self.hex if steps else "")
        if unit.reduced == self.reduced:
            return unit
        attack, defense = self.reverse
        return replace(unit, attack=attack, defense=defense, reverse=(self.attack, self.defense))
