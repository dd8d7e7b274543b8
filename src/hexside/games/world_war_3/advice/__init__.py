"""What the computer players know of World War 3."""

from collections.abc import Callable, Sequence
from typing import Any

from hexside.core.action import Action
from hexside.core.advice import Advice, Deed, Guess, Problem
from hexside.games.world_war_3.advice import fighting
from hexside.games.world_war_3.advice.armies import Marches, overrun
from hexside.games.world_war_3.advice.campaign import Offensive
from hexside.games.world_war_3.advice.expedition import Expedition
from hexside.games.world_war_3.advice.fleets import Missions, out_of_the_canal
from hexside.games.world_war_3.advice.orders import Order, deed_for, next_deed
from hexside.games.world_war_3.advice.pursuit import Exploitation, Withdrawal
from hexside.games.world_war_3.advice.survey import Survey
from hexside.games.world_war_3.advice.works import placings, purchase
from hexside.games.world_war_3.aftermath import Advance, Retreat
from hexside.games.world_war_3.battles import Declaration, Losses
from hexside.games.world_war_3.groups import DESELECT, DONE, Grouping
from hexside.games.world_war_3.land_combat import LandCombat
from hexside.games.world_war_3.marching import LandMovement
from hexside.games.world_war_3.naval_combat import NavalCombat
from hexside.games.world_war_3.position import Play
from hexside.games.world_war_3.production import Production
from hexside.games.world_war_3.sailing import NavalMovement
from hexside.games.world_war_3.victory import score
from hexside.games.world_war_3.voyage import Voyage


class WorldWar3Advice(Advice[Play]):
    def __init__(self, side: str, random: Callable[[], float]) -> None:
        super().__init__(side, random)
        self._phase: object = None
        self._orders: list[Order] = []

    def glance(self, play: Play, actions: Sequence[Action]) -> Deed:
        step = play.state.stack[-1]
        match step:
            case Grouping():
                return [DESELECT] if step.group else self._move(play, step, actions)
            case LandCombat():
                return fighting.land_attack(Survey(play, self.side), actions)
            case NavalCombat() | Voyage():
                return fighting.naval_attack(Survey(play, self.side), actions)
            case Declaration():
                return fighting.finish_declaring(Survey(play, self.side), step)
            case Losses():
                return fighting.cheapest_loss(play, actions)
            case Retreat():
                return fighting.retreat(Survey(play, self.side), actions)
            case Advance():
                return fighting.advance(Survey(play, self.side), step)
            case Production():
                return purchase(Survey(play, self.side), actions, self.random)
        # That leaves nuclear strikes. One ruined hex is never worth the risk that everyone loses.
        return [DONE if DONE in actions else DESELECT]

    def value(self, play: Play) -> float:
        scores = {side: score(play, side).total for side in play.setting.sides}
        return scores.pop(self.side) - max(scores.values())

    def problem(
        self, play: Play, actions: Sequence[Action], guesses: Sequence[Guess]
    ) -> Problem[Any] | None:
        """Only armies take industry, so the planning goes to them and to the ships that help."""
        step, survey = play.state.stack[-1], Survey(play, self.side)
        match step:
            case NavalMovement() if not step.group and _phase_of(play) != self._phase:
                return Expedition(survey, step)
            case Retreat():
                return Withdrawal(survey, step)
            case LandMovement() if not step.group and not _overrun(survey, step):
                return Offensive(survey, Marches(survey, self.random))
            case LandCombat():
                return Offensive(survey)
            case Advance():
                return Exploitation(survey, step)
        return None

    def _move(self, play: Play, step: Grouping, actions: Sequence[Action]) -> Deed:
        survey, phase = Survey(play, self.side), _phase_of(play)
        # Overruns come first, since they open the way, and last, since marches set them up.
        if phase != self._phase:
            if deed := _overrun(survey, step):
                return deed
            self._phase, self._orders = phase, self._orders_for(survey, step)
        deed = next_deed(play, step, self._orders) or _overrun(survey, step)
        if deed or DONE in actions:
            return deed or [DONE]
        return next_deed(play, step, out_of_the_canal(survey))

    def _orders_for(self, survey: Survey, step: Grouping) -> list[Order]:
        if isinstance(step, NavalMovement):
            return Missions(survey, self.random).orders()
        if isinstance(step, LandMovement):
            marches = Marches(survey, self.random)
            return marches.orders(marches.sent)
        return placings(survey)


def _phase_of(play: Play) -> object:
    return play.turn, len(play.state.stack), type(play.state.stack[-1])


def _overrun(survey: Survey, step: Grouping) -> Deed:
    order = overrun(survey) if isinstance(step, LandMovement) else None
    return deed_for(survey.play, step, order) if order else ()
