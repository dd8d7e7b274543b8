"""The counters."""

from msgspec.structs import replace

from hexside.core.state import Piece
from hexside.hexes.labels import Hex

Factors = tuple[int, int, int]
"""Attack, defence and movement."""


class Unit(Piece, frozen=True, kw_only=True):
    label: str = ""
    type: str = "infantry"
    size: str = ""
    formation: str = ""
    mobility: str = ""
    """Its column of the terrain chart, if that is not named for its type."""
    attack: int = 0
    defense: int = 0
    movement: int = 0
    """These three are as the counter shows now."""
    faces: tuple[Factors, ...] = ()
    """For each of its steps, from full strength down."""
    steps: int = 1
    range: int = 0
    barrage: int | None = None
    support: int | None = None
    """Its strengths at a distance, in attack and in defence, if they are not its attack."""
    stacking: int = 1
    points: int = 1
    zone: bool = True

    arrives: int = 0
    entry: tuple[Hex, ...] = ()
    exited: bool = False
    supplied: bool = True
    isolated: int = 0
    """The turns running that it has ended out of supply."""
    demoralised: bool = False

    @property
    def full_steps(self) -> int:
        return len(self.faces)

    @property
    def reduced(self) -> bool:
        return 0 < self.steps < self.full_steps

    @property
    def eliminated(self) -> bool:
        return self.steps == 0

    @property
    def strength(self) -> int:
        """What it counts for as a loss: its attack or, if it has none, its defence."""
        return (self.attack or self.defense) if self.steps else 0

    def with_steps(self, steps: int) -> "Unit":
        """The counter at this strength, turned over if need be."""
        attack, defense, movement = self.faces[-max(steps, 1)]
        where = self.hex if steps else ""
        return replace(
            self, steps=steps, hex=where, attack=attack, defense=defense, movement=movement
        )

    def in_proportion(self, strength: int) -> int:
        """A strength that is printed for the full side only, as it is with the steps left."""
        return -(-strength * self.steps // self.full_steps)

    def path(self, value: str) -> str:
        """For citing whatever has changed a value on the side that is face up."""
        return f"units.{self.id}.{'reduced_' * self.reduced}{value}"

    def measure(self, counts: str) -> int:
        """Its size as the rules on stacking, losses and exit count it."""
        if counts == "points":
            return self.points * (self.steps > 0)
        if counts == "units":
            return int(self.steps > 0)
        size: int = getattr(self, counts)
        return size
