"""The counters."""

from collections.abc import Iterable
from enum import StrEnum
from operator import attrgetter

from hexside.core.action import Action
from hexside.core.state import Piece
from hexside.hexes.labels import Hex

AXIS = "axis"
ALLIED = "allied"
ENEMY_OF = {AXIS: ALLIED, ALLIED: AXIS}


class Kind(StrEnum):
    TANK = "tank"
    ARMOURED_CAR = "armoured-car"
    APC = "apc"
    TRUCK = "truck"
    INFANTRY = "infantry"
    GUN = "gun"
    BATTERY = "battery"


_MOBILITY = {
    Kind.TANK: "tracked",
    Kind.APC: "tracked",
    Kind.ARMOURED_CAR: "wheeled",
    Kind.TRUCK: "wheeled",
}
_CARRIERS = (Kind.TRUCK, Kind.APC)


class Unit(Piece, frozen=True, kw_only=True):
    type: str = ""
    label: str = ""
    kind: Kind = Kind.TANK
    weapon: str = ""
    """Its class: A, M, R or H. Empty if unarmed."""
    attack: int = 0
    range: int = 0
    defense: int = 0
    movement: int = 0
    value: int = 0
    indirect: bool = False
    other: str = ""
    """The type that a change of weapon makes it."""

    carrier: str = ""
    """A passenger is in its carrier's hex."""
    entrenched: bool = False
    pinned_through: int = 0
    """The last turn on which it is pinned."""
    disruption: int = 0
    eliminated: bool = False
    wreck: Hex = ""

    # This turn, once the orders are revealed
    order: Action | None = None
    path: tuple[Hex, ...] = ()
    """The part of its move still to come."""
    held: tuple[str, ...] = ()
    """Results that have yet to apply."""
    owed: tuple[str, ...] = ()
    """Results of counterattacks, which apply where its move ends."""
    hit: bool = False
    """Whether an attack has had an effect on it."""
    panicked: bool = False
    mined: bool = False

    @property
    def mobility(self) -> str:
        return _MOBILITY.get(self.kind, "foot")

    @property
    def is_vehicle(self) -> bool:
        return self.kind in _MOBILITY

    @property
    def is_carrier(self) -> bool:
        return self.kind in _CARRIERS

    @property
    def off_map(self) -> bool:
        return self.kind == "battery"

    @property
    def ordered(self) -> str:
        """The verb of its order, if it has one."""
        return self.order.verb if self.order else ""


def by_id(units: Iterable[Unit]) -> list[Unit]:
    """Those still in play, in an order that does not depend on how they are listed."""
    return sorted([unit for unit in units if not unit.eliminated], key=attrgetter("id"))
