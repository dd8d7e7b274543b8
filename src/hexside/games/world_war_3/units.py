"""Counters: strength points, ships and nuclear forces."""

from collections.abc import Iterable
from enum import StrEnum

from hexside.core.state import Piece
from hexside.hexes.labels import Hex

WESTERN, EASTERN, ASIAN, NEUTRAL = "western", "eastern", "asian", "neutral"
US, USSR, CHINA = "us", "ussr", "china"
LEADERS = {WESTERN: US, EASTERN: USSR, ASIAN: CHINA}


class Type(StrEnum):
    MOBILE = "mobile"
    SELF_DEFENCE = "self-defence"
    SUPPLY = "supply"
    MERCHANT = "merchant"
    AMPHIBIOUS = "amphibious"
    SURF_A = "surf-a"
    SURF_B = "surf-b"
    ASW = "asw"
    SSN = "ssn"
    SS = "ss"
    CD = "cd"
    ICBM = "icbm"
    SAC = "sac"


MOBILE = frozenset({Type.MOBILE})
ARMIES = frozenset({Type.MOBILE, Type.SELF_DEFENCE})
LAND = ARMIES | {Type.SUPPLY}
CARRIERS = frozenset({Type.MERCHANT, Type.AMPHIBIOUS})
SUBMARINES = frozenset({Type.SSN, Type.SS})
SURFACE = frozenset({Type.SURF_A, Type.SURF_B, Type.ASW, Type.CD})
WARSHIPS = SURFACE | SUBMARINES
SHIPS = WARSHIPS | CARRIERS
IN_POINTS = LAND | CARRIERS
NUCLEAR = frozenset({Type.ICBM, Type.SAC})
TWO_SIDED = frozenset({Type.SURF_A, Type.ASW})


class Unit(Piece, frozen=True, kw_only=True):
    """A counter with no points is out of play, and may be used again to make change."""

    type: Type
    country: str
    points: int = 1
    number: int = 0
    attack: int = 0
    defense: int = 0
    """Of one point, or of the ship's front side."""
    depleted: bool = False
    sunk: bool = False
    new: bool = False
    """On the track at the start, or built since."""
    rebuilt: bool = False
    baltic: bool = False
    supplied: bool = True
    arrives: int = 0
    owed: int = 0
    """Production points still to pay."""
    choice: str = ""
    """Where its owner may put it instead, while it is being deployed."""
    choice_rule: str = ""

    # This player turn
    sailed: bool = False
    aboard: bool = False
    origin: Hex = ""
    """The port that it came from, while it is invading an occupied hex."""

    # This phase
    spent: int = 0
    fought: bool = False

    @property
    def ashore(self) -> bool:
        return self.type in LAND and not self.aboard


def total(units: Iterable[Unit], types: frozenset[Type] | set[Type]) -> int:
    points = 0
    for unit in units:  # A hot path, and sum() is slower.
        if unit.type in types:
            points += unit.points
    return points
