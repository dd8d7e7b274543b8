"""Choosing who entrenches, by looking ahead at the fight that each choice would bring."""

from collections.abc import Mapping, Sequence

from hexside.core.action import Action
from hexside.core.advice import Deed, Problem
from hexside.games.desert_war.advice.duels import Duels
from hexside.games.desert_war.advice.encounters import Encounters
from hexside.games.desert_war.advice.forecast import Spot
from hexside.games.desert_war.advice.ledger import Account, Ledger
from hexside.games.desert_war.advice.orders import Course
from hexside.games.desert_war.advice.prospects import likely_lead
from hexside.games.desert_war.advice.survey import Survey

_NEXT = "next"
_EFFORT_A_UNIT = 4


class Digging(Problem[str]):
    """One entrenchment at a time."""

    def __init__(self, survey: Survey, candidates: Sequence[str]) -> None:
        self._survey = survey
        self.choices = {_NEXT: candidates}
        self.effort = _EFFORT_A_UNIT * len(survey.units)

    def worth(self, plan: Mapping[str, str]) -> float:
        before = self._survey
        play = before.play.copy()
        play.change(play.units[plan[_NEXT]], entrenched=True)
        ours = Survey(play, before.side, before.gunnery, before.roads)
        theirs = ours.opposite()
        duels = Duels(ours, {enemy.id: [Spot(enemy.hex)] for enemy in theirs.units})

        def standing_still(survey: Survey) -> list[Account]:
            ledger = Ledger(survey, duels, ours=survey is ours)
            return [ledger.account([(Encounters(survey, Course(u), ()), 1)]) for u in survey.units]

        return likely_lead(ours, standing_still(ours), standing_still(theirs))

    def deeds(self, plan: Mapping[str, str]) -> list[Deed]:
        return [[Action("entrench", plan[_NEXT])]]
