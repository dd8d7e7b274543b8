"""The planner's scale of values. It foresees the next turn, so it need not judge that by eye."""

from collections.abc import Sequence
from functools import cached_property
from typing import Self

from hexside.games.central_command.advice.survey import PRIZE, Atlas, Survey, deployed
from hexside.games.central_command.arrivals import NEVER
from hexside.games.central_command.position import Play
from hexside.games.central_command.units import SOVIET, Unit
from hexside.hexes.labels import Hex

TENURE = (1.0, 1.0, 0.85, 0.8)
"""The share of a prize's worth that comes of holding it now, by the player turns left."""
HELICOPTER = 1.4
"""The worth of its strength, which can be brought to bear anywhere."""
SPENT = 0.1
"""A point of strength in the last player turn but one, when its only use left is foreseen."""
AIR = 1.5
"""So that it is kept for the combats that decide."""
TRANSPORT = 2.5
"""What the lifts are worth, in strength."""
GROUND_SHARE, BRIDGE_SHARE = 0.15, 0.7
"""Of what a glance would give for a hex. A bridge matters beyond the turn that is foreseen."""


def _strength(unit: Unit) -> float:
    """Attack counts for more than defence, since the table favours whoever strikes."""
    if unit.is_air:
        return AIR * unit.attack
    doubled = unit.is_artillery and unit.side == SOVIET
    strength = (2 * unit.attack * (1 + doubled) + unit.defense) / 3
    return HELICOPTER * strength + TRANSPORT * bool(unit.lift) if unit.is_helicopter else strength


class Prospect(Survey):
    def __init__(self, play: Play, side: str, atlas: Atlas, *, planning: bool = True) -> None:
        """An enemy whose attacks are only foreseen is not `planning`."""
        super().__init__(play, side, atlas)
        self._planning = planning
        self.prize = PRIZE * TENURE[min(self.player_turns_left, len(TENURE) - 1)]
        if planning and self.player_turns_left == 1:
            self.rate = SPENT

    def on(self, play: Play, side: str = "") -> Self:
        planning = self._planning and side in ("", self.side)
        return type(self)(play, side or self.side, self.atlas, planning=planning)

    def strength(self, unit: Unit) -> float:
        return self._strengths[unit.id]

    @cached_property
    def _strengths(self) -> dict[str, float]:
        """Each point counts for more on the side that has fewer."""
        units, totals = self.play.units.values(), dict.fromkeys(self.play.setting.sides, 1.0)
        strengths = {unit.id: _strength(deployed(unit)) for unit in units}
        for unit in units:
            if unit.side in totals and not (
                unit.eliminated or unit.is_air or unit.arrives == NEVER
            ):
                totals[unit.side] += strengths[unit.id]
        mean = sum(totals.values()) / len(totals)
        scales = {side: min(1.5, mean / total) for side, total in totals.items()}
        return {unit.id: strengths[unit.id] * scales.get(unit.side, 1) for unit in units}

    def ground(self, where: Hex) -> float:
        if not self._planning:
            return 0  # Or it would seem cheaper to leave a hex than to be driven from it.
        bridged = any(self.play.terrain.is_bridge(where, near) for near in self.near(where))
        return (BRIDGE_SHARE if bridged else GROUND_SHARE) * super().ground(where)

    def losses(self, attackers: Sequence[Unit], defense: int, share: float) -> tuple[float, bool]:
        left, lost, owed = list(attackers), [], defense * share
        while left and owed > 0:
            lost.append(unit := self.cheapest_loss(left, owed))
            left = [other for other in left if other is not unit]
            owed -= unit.attack
        return self.worth(lost), any(unit.is_ground for unit in left)
