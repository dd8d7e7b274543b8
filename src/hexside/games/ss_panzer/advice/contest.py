"""The chance that an objective changes hands, from the units in it and those that could come."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import exp, prod, sqrt

ATTRITION = 0.45
"""A force that is worn down evenly until it is gone does half of what it might have."""
DICE_SPREAD = 0.6
"""The variance of the steps destroyed, for each one expected."""
DOUBT = 0.05
RELIEF = 0.25
"""The places in a full hex that losses are likely to open."""
TOUGHEST = 0.5
"""A tough unit that is not yet in the hex may never come, so its armour counts only this far."""
RETAKING = 0.7
_NORMAL_AS_LOGISTIC = 1.7
_CERTAIN = 20.0
_TRACE = 1e-6


@dataclass(frozen=True, slots=True, eq=False)
class Stake:
    """What one unit brings to the fight for one objective."""

    side: str
    corps: str
    """Units of different corps cannot share a hex. It is empty for one that stacks with any."""
    inside: bool
    presence: float
    """The chance that it takes part."""
    dash: float
    """The chance that it would come at once, if the hex were left empty."""
    steps: float
    armour: int
    """Its class as a target, which is an index into the enemy's `kills`."""
    kills: tuple[float, ...]
    """The steps that it could destroy in the time left, for each class of target."""


class Force:
    """One side's stakes in an objective, added up."""

    def __init__(self, stakes: Sequence[Stake], stacking: int) -> None:
        inside = [stake for stake in stakes if stake.inside]
        outside = [stake for stake in stakes if not stake.inside]
        self.holds = _any(stake.presence for stake in inside)
        self.dashes = _any(stake.dash for stake in outside)

        if corps := next((stake.corps for stake in inside if stake.corps), ""):
            outside = [stake for stake in outside if stake.corps == corps]
        room = max(0, stacking - len(inside)) + RELIEF
        admitted = min(1.0, room / (sum(stake.presence for stake in outside) + _TRACE))
        self.reserve = Party([(stake, stake.presence * admitted) for stake in outside])
        self.whole = self.reserve
        """Given that it has someone in the hex, if that is possible."""
        if self.holds:
            present = [(stake, stake.presence / self.holds) for stake in inside]
            self.whole = Party(present + self.reserve.members)


class Party:
    """Stakes, each with the chance that it counts."""

    def __init__(self, members: list[tuple[Stake, float]]) -> None:
        self.members = members
        self.steps = self.steps_variance = self.kills_variance = 0.0
        rows = []
        for stake, chance in members:
            self.steps += chance * stake.steps
            doubt = chance * max(0.0, 1 - chance)
            self.steps_variance += doubt * stake.steps**2
            self.kills_variance += doubt * stake.kills[0] ** 2
            rows.append([chance * kills for kills in stake.kills])
        self.kills = [sum(column) for column in zip(*rows, strict=True)]

    def destroys(self, enemy: "Party") -> float:
        """The steps that it could take from this mixture of targets, if it lost none itself."""
        softest = max(self.kills, default=0.0)
        if not softest or not enemy.steps:
            return softest
        time = 0.0
        for stake, chance in enemy.members:
            least = _TRACE if stake.inside else TOUGHEST * softest
            time += chance * stake.steps / max(least, self.kills[stake.armour])
        return enemy.steps / time

    def wipes_out(self, enemy: "Party") -> float:
        kills = self.destroys(enemy)
        if not kills or not self.steps:
            return 0.0
        if enemy.steps:
            losses = enemy.destroys(self) / (1 + ATTRITION * kills / enemy.steps)
            kills /= 1 + ATTRITION * losses / self.steps
        # Half a step, because steps are whole and the last one need only be equalled.
        margin = kills - max(1.0, enemy.steps) + 0.5
        unsure = self.kills_variance * (kills / (self.kills[0] + _TRACE)) ** 2
        spread = sqrt(DICE_SPREAD * kills + enemy.steps_variance + unsure + DOUBT)
        return 1 / (1 + exp(min(_CERTAIN, -_NORMAL_AS_LOGISTIC * margin / spread)))


def chance_of_falling(attack: Force, defence: Force) -> float:
    """That the objective is the attacker's at the end of the game."""
    chance = 0.0
    if defence.holds:
        chance += defence.holds * attack.whole.wipes_out(defence.whole)
    empty = 1 - defence.holds
    if empty and attack.holds:
        chance += empty * attack.holds * (1 - RETAKING * defence.reserve.wipes_out(attack.whole))
    if race := empty * (1 - attack.holds) * attack.dashes:
        # With nobody there, it goes to whichever side's chit is drawn first.
        beaten = defence.dashes / 2
        storms = attack.reserve.wipes_out(defence.reserve)
        keeps = 1 - RETAKING * defence.reserve.wipes_out(attack.reserve)
        chance += race * (beaten * storms + (1 - beaten) * keeps)
    return chance


def _any(chances: Iterable[float]) -> float:
    return 1 - prod(1 - chance for chance in chances)
