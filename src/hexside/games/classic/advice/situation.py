"""One side's reading of a position, shared by all that it weighs at one decision."""

from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from hexside.games.classic.advice.atlas import atlas_of
from hexside.games.classic.advice.fights import Fights
from hexside.games.classic.advice.stakes import Stakes
from hexside.games.classic.position import Play
from hexside.games.classic.settings import Phase
from hexside.games.classic.units import Unit
from hexside.hexes.labels import Hex

NO_ZONE: frozenset[Hex] = frozenset()


class Post(NamedTuple):
    """Where a unit is to stand, and what it is to attack from there."""

    hex: Hex
    """Empty to leave the map."""
    target: Hex = ""


class Situation:
    def __init__(self, play: Play, side: str) -> None:
        self.play, self.side, self.enemy = play, side, play.enemy_of(side)
        self.atlas, self.stakes = atlas_of(play.charts), Stakes(play)
        self.fights = Fights(play, self.stakes)
        self.friends, self.foes = play.on_map(side), play.on_map(self.enemy)
        self.foe_hexes = {unit.hex for unit in self.foes}
        self._zoned = {u.id for u in self.friends + self.foes if play.exerts_zone((u,))}
        self.foe_zones = NO_ZONE.union(*(self.zone(unit.id, unit.hex) for unit in self.foes))
        left = self.stakes.moves_left[side]
        self.urgency: float = 0.3 + 0.7 / (1 + left) ** 1.5
        """How much holding a hex now counts, against being placed to hold it at the end."""

    def zone(self, key: str, where: Hex) -> frozenset[Hex]:
        return self.atlas.zones[where] if key in self._zoned else NO_ZONE

    def at(self, key: str, where: Hex) -> Unit:
        return replace(self.play.units[key], hex=where)

    def prize(self, where: Hex) -> float:
        """What it is worth to drive a unit out of a hex."""
        follows = 1 if self.play.settings.advance.hexes else 0.5
        return self.stakes.hexes.get(where, 0) * self.urgency * follows

    def next_combat(self, side: str) -> tuple[int, Phase] | None:
        """The side's next combat phase and its turn, if it has one to come."""
        combats = (each for each in self.stakes.to_come if each[1].kind == "combat")
        return next((each for each in combats if each[1].side == side), None)

    @cached_property
    def bare(self) -> Play:
        """The position with this side's units lifted, as they may all go elsewhere."""
        play = self.play.copy()
        for unit in self.friends:
            play.change(unit, hex="")
        return play
