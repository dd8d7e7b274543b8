"""What the computer players know of World War 3."""

from collections.abc import Callable, Sequence
from typing import Any

from hexside.core.action import Action
from hexside.core.advice import Advice, Deed, Guess, Problem
from hexside.games.world_war_3.advice.armies import Marches
from hexside.games.world_war_3.advice.expedition import Expedition
from hexside.games.world_war_3.advice.glance import Glance, next_overrun
from hexside.games.world_war_3.advice.plan import Offensive
from hexside.games.world_war_3.advice.pursuit import Exploitation, Withdrawal
from hexside.games.world_war_3.advice.survey import Survey
from hexside.games.world_war_3.aftermath import Advance, Retreat
from hexside.games.world_war_3.land_combat import LandCombat
from hexside.games.world_war_3.marching import LandMovement
from hexside.games.world_war_3.position import Play
from hexside.games.world_war_3.sailing import NavalMovement
from hexside.games.world_war_3.victory import score


class WorldWar3Advice(Advice[Play]):
    def __init__(self, side: str, random: Callable[[], float]) -> None:
        super().__init__(side, random)
        self._glance = Glance(side, random)

    def glance(self, play: Play, actions: Sequence[Action]) -> Deed:
        return self._glance.deed(play, actions)

    def value(self, play: Play) -> float:
        scores = {side: score(play, side).total for side in play.setting.sides}
        return scores.pop(self.side) - max(scores.values())

    def problem(
        self, play: Play, actions: Sequence[Action], guesses: Sequence[Guess]
    ) -> Problem[Any] | None:
        """Only armies take industry, so the planning goes to them and to the ships that help."""
        step, survey = play.state.stack[-1], Survey(play, self.side)
        match step:
            case NavalMovement() if not step.group and not self._glance.has_orders(play):
                return Expedition(survey, step)
            case Retreat():
                return Withdrawal(survey, step)
            case LandMovement() if not step.group and not next_overrun(survey, step):
                return Offensive(survey, Marches(survey, self.random))
            case LandCombat():
                return Offensive(survey)
            case Advance():
                return Exploitation(survey, step)
        return None
