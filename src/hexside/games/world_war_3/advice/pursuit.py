"""The planner after a battle: how many points advance, and where the beaten retreat."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import combinations

from hexside.core.action import Action
from hexside.core.advice import Deed, Problem
from hexside.games.world_war_3.advice import fighting
from hexside.games.world_war_3.advice.front import (
    HEXES_A_UNIT_OF_WORK,
    OVERSTACKED,
    Front,
    line_of,
    strength,
)
from hexside.games.world_war_3.advice.stakes import Stakes
from hexside.games.world_war_3.advice.survey import Survey
from hexside.games.world_war_3.aftermath import Advance, Retreat, refuges
from hexside.games.world_war_3.battles import Battle
from hexside.games.world_war_3.fences import room
from hexside.games.world_war_3.groups import DONE
from hexside.games.world_war_3.land_combat import LandDeclaration
from hexside.games.world_war_3.units import ARMIES, Type, total
from hexside.hexes.labels import Hex

RALLY = 0.1
"""What a point gains for each enemy industrial hex, or lost hex, that it could strike back at."""


class Exploitation(Problem[int]):
    """How many points of each counter advance."""

    def __init__(self, survey: Survey, step: Advance) -> None:
        self.survey, self._step, self._units = survey, step, step.able(survey.play)
        self._line = line_of(survey)
        self._front = Front(survey, frozenset([*self._line, step.target]))
        self._room = room(survey.play, survey.side, step.target)
        self.choices = {unit.id: range(unit.points + 1) for unit in self._units}
        self.effort = 1 + len(self._line) // HEXES_A_UNIT_OF_WORK

    def worth(self, plan: Mapping[str, int]) -> float:
        ours, target = dict(self._line), self._step.target
        excess = sum(plan[u.id] for u in self._units if u.type is Type.MOBILE) - max(0, self._room)
        for unit in self._units:
            going = strength(unit) * plan[unit.id] / unit.points
            ours[unit.hex] -= going
            ours[target] = ours.get(target, 0) + going
        standing = self._front.standing({h: n for h, n in ours.items() if n}, self._front.theirs)
        return standing - OVERSTACKED * max(0, excess)

    def schemes(self, plan: Mapping[str, int]) -> Iterator[Mapping[str, int]]:
        """Once the hex is full, one counter can send more only if another sends fewer."""
        for one, other in combinations(self._units, 2):
            both = plan[one.id] + plan[other.id]
            for points in range(max(0, both - other.points), min(both, one.points) + 1):
                yield {one.id: points, other.id: both - points}

    def deeds(self, plan: Mapping[str, int]) -> list[Deed]:
        """Only the first: the step may end by itself, and `done` would then end the phase."""
        for unit in self._units:
            if plan[unit.id]:
                return [fighting.advance_with(self.survey.play, self._step, unit, plan[unit.id])]
        return [[DONE]]


class Withdrawal(Problem[Hex]):
    """Where each counter retreats: to a hex that may yet be attacked, or else to strike back."""

    def __init__(self, survey: Survey, step: Retreat) -> None:
        play = survey.play
        self.survey, self._stakes, self._line = survey, Stakes(survey), line_of(survey)
        self._units, self._lost = step.remaining(play), step.origin
        self.choices = {unit.id: refuges(play, unit) for unit in self._units}
        self._enemy = play.tracks.phasing or survey.rival
        self._attackers = {
            h: self._yet_to_attack(h) for ways in self.choices.values() for h in ways
        }

    def _yet_to_attack(self, where: Hex) -> int:
        play = self.survey.play
        if where in play.tracks.targets:
            return 0
        return total(LandDeclaration(self._enemy, Battle(where)).able(play), ARMIES)

    def worth(self, plan: Mapping[str, Hex]) -> float:
        survey, steps, arrived = self.survey, self.survey.play.world.steps, Counter[Hex]()
        for unit in self._units:
            arrived[plan[unit.id]] += strength(unit) * (unit.type in ARMIES)
        worth = 0.0
        for where in self._attackers:
            targets = sum(h == self._lost or h in survey.prizes for h in steps[where])
            worth += RALLY * arrived[where] * (targets + (where in survey.industry))
            worth -= self._blow(where, round(self._line.get(where, 0)) + arrived[where])
        return worth

    def _blow(self, where: Hex, defenders: int) -> float:
        """What the enemy's armies that have not yet fought would gain by attacking a hex."""
        survey, stakes = self.survey, self._stakes
        if not defenders or not self._attackers[where]:
            return 0
        differential = self._attackers[where] - defenders + survey.shift(self._enemy, where)
        odds = survey.prospect(differential, defenders)
        return max(0, odds.profit(stakes.hex(where), stakes.ours, stakes.theirs))

    def deeds(self, plan: Mapping[str, Hex]) -> list[Deed]:
        """Only the first, since the umpire moves those that are left with no choice."""
        unit = self._units[0]
        return [[Action("retreat", unit.id, plan[unit.id])]]
