"""Who stands in each hex, and whose zones of control reach it."""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import Any, Self

from hexside.core.position import Position, Setting
from hexside.core.state import State, T, U
from hexside.hexes.labels import Hex

# What a hex holds, as one side sees it. These are the flags that the searches read.
FRIEND = 1
ENEMY = 2
ENEMY_ZONE = 4

Holder = tuple[str, bool]
"""The side in a hex, and whether it has a zone there."""


class Zones:
    """Each side's flags. A hex has one holder at most, and all other sides are its enemies."""

    def __init__(self, sides: Sequence[str], reaches: Sequence[Sequence[int]]) -> None:
        """`reaches` gives, for each hex number, the hexes that a zone there covers."""
        self.flags = {side: bytearray(len(reaches)) for side in sides}
        self._counts = {side: bytearray(len(reaches)) for side in sides}
        self._holders: dict[int, Holder] = {}
        self._reaches = reaches

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Zones) and vars(self) == vars(other)

    def copy(self) -> Self:
        twin = copy(self)
        twin.flags = {side: flags.copy() for side, flags in self.flags.items()}
        twin._counts = {side: counts.copy() for side, counts in self._counts.items()}
        twin._holders = self._holders.copy()
        return twin

    def hold(self, at: int, holder: Holder | None) -> None:
        old = self._holders.get(at)
        if old == holder:
            return
        if old:
            del self._holders[at]
            self._count(at, *old, False)
        if holder:
            self._holders[at] = holder
            self._count(at, *holder, True)

    def without(self, side: str, hexes: Iterable[int]) -> bytearray:
        """A copy of a side's flags, as if the holders of these hexes had no zones."""
        flags, counts = self.flags[side].copy(), self._counts[side].copy()
        for at in hexes:
            holder, has_zone = self._holders[at]
            for near in self._reaches[at] if has_zone and holder != side else ():
                counts[near] -= 1
                if not counts[near]:
                    flags[near] ^= ENEMY_ZONE
        return flags

    def _count(self, at: int, holder: str, has_zone: bool, arrives: bool) -> None:
        for side, flags in self.flags.items():
            if side == holder:
                flags[at] ^= FRIEND
                continue
            flags[at] ^= ENEMY
            if has_zone and arrives:
                counts = self._counts[side]
                for near in self._reaches[at]:
                    counts[near] += 1
                    flags[near] |= ENEMY_ZONE
            elif has_zone:
                counts = self._counts[side]
                for near in self._reaches[at]:
                    counts[near] = left = counts[near] - 1
                    if not left:
                        flags[near] ^= ENEMY_ZONE


class ZonedPosition(Position[U, T]):
    def __init__(
        self, setting: Setting, state: State[U, T], reaches: Sequence[Sequence[int]] | None = None
    ) -> None:
        self.zones = Zones(setting.sides, reaches or setting.board.linked)
        self.flags = self.zones.flags
        super().__init__(setting, state)

    def exerts_zone(self, stack: tuple[U, ...]) -> bool:
        raise NotImplementedError

    def contact(self, side: str, where: Hex) -> int:
        return self.flags[side][self.board.index[where]]

    def copy(self) -> Self:
        twin = super().copy()
        twin.zones = self.zones.copy()
        twin.flags = twin.zones.flags
        return twin

    def indexes(self) -> Any:
        return self.stacks, self.zones

    def restacked(self, where: Hex, stack: tuple[U, ...]) -> None:
        holder = (stack[0].side, self.exerts_zone(stack)) if stack else None
        self.zones.hold(self.board.index[where], holder)
