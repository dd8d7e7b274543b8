"""What the planner takes hexes and points to be worth, with the rest of the game in mind."""

from hexside.games.world_war_3.advice.survey import Survey
from hexside.games.world_war_3.units import ARMIES, Type, Unit, total
from hexside.hexes.labels import Hex

POINT_A_TURN, DEAREST_POINT, CHEAPEST_POINT = 0.55, 1.6, 0.05
"""A land point is worth more for each player turn in which it can still fight,"""
SCARCITY, WIDEST_ODDS = 1.5, 1.7
"""and more to the side that has fewer: the other's are held back by the stacking limit."""
BACKWATER = 0.2
"""The share of that for self-defence points that are away from the front."""
CHURN, STRONG_THREAT = 0.6, 5
"""A hex within reach of a strong army may change hands again, and counts for less until the end."""
HARVEST_A_TURN, FIRST_HARVEST, BEST_HARVEST = 0.2, 3, 2.5
"""With more than a few turns left, a hex is also worth what it will build."""


class Stakes:
    def __init__(self, survey: Survey) -> None:
        self._survey, order = survey, survey.play.order_of_play()
        self._later = 2 * survey.turns_left + (survey.side != order[-1]) - 1
        """The player turns that follow the enemy's reply."""
        point = max(CHEAPEST_POINT, min(DEAREST_POINT, POINT_A_TURN * self._later))
        self._lands = survey.overland(survey.industry), survey.overland(survey.prizes)
        odds = self._in_the_war(survey.theirs) / self._in_the_war(survey.mine)
        scarcity = max(1 / WIDEST_ODDS, min(WIDEST_ODDS, odds)) ** SCARCITY
        self.ours: float = point * scarcity
        self.theirs: float = point / scarcity
        """One land point."""

    def _in_the_war(self, units: list[Unit]) -> int:
        """The points on ground where both sides have industry, but for guards in the rear."""
        (ours, theirs), to_front = self._lands, self._survey.to_front
        there = (unit for unit in units if unit.hex in ours and unit.hex in theirs)
        near = (unit for unit in there if unit.type is Type.MOBILE or to_front(unit.hex) <= 1)
        return 1 + total(near, ARMIES)

    def hex(self, where: Hex) -> float:
        survey = self._survey
        passing = self._later > 1 and survey.threat[where] >= STRONG_THREAT
        harvest = 1 + HARVEST_A_TURN * max(0, survey.turns_left - FIRST_HARVEST)
        return survey.worth(where) * (CHURN if passing else 1) * min(BEST_HARVEST, harvest)

    def kill(self, where: Hex) -> float:
        """One of the enemy points in a hex."""
        survey = self._survey
        mobile = any(u.type is Type.MOBILE for u in survey.play.hostile_land(survey.side, where))
        return self.theirs * (1 if mobile or survey.to_front(where) <= 1 else BACKWATER)
