"""Rules of thumb for every decision. The orders for a movement phase are given out once."""

from collections.abc import Callable, Sequence

from hexside.core.action import Action
from hexside.core.advice import Deed
from hexside.games.world_war_3.advice import fighting
from hexside.games.world_war_3.advice.armies import Marches, overrun
from hexside.games.world_war_3.advice.fleets import Missions, out_of_the_canal
from hexside.games.world_war_3.advice.orders import Order, deed_for, next_deed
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
from hexside.games.world_war_3.voyage import Voyage


class Glance:
    def __init__(self, side: str, random: Callable[[], float]) -> None:
        self.side, self.random = side, random
        self._phase: object = None
        self._orders: list[Order] = []

    def has_orders(self, play: Play) -> bool:
        """Whether it has given out the orders for this phase."""
        return _phase_of(play) == self._phase

    def deed(self, play: Play, actions: Sequence[Action]) -> Deed:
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

    def _move(self, play: Play, step: Grouping, actions: Sequence[Action]) -> Deed:
        survey, phase = Survey(play, self.side), _phase_of(play)
        # Overruns come first, since they open the way, and last, since marches set them up.
        if phase != self._phase:
            if deed := next_overrun(survey, step):
                return deed
            self._phase, self._orders = phase, self._orders_for(survey, step)
        deed = next_deed(play, step, self._orders) or next_overrun(survey, step)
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


def next_overrun(survey: Survey, step: Grouping) -> Deed:
    order = overrun(survey) if isinstance(step, LandMovement) else None
    return deed_for(survey.play, step, order) if order else ()
