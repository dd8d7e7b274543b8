"""What the computer players know of Red God of War."""

from collections.abc import Sequence

from hexside.core.action import Action
from hexside.core.advice import Advice, Deed, Guess
from hexside.games.red_god_of_war.advice import glance, staff
from hexside.games.red_god_of_war.advice.orders import Impulse
from hexside.games.red_god_of_war.advice.plan import PhasePlan
from hexside.games.red_god_of_war.advice.survey import Survey
from hexside.games.red_god_of_war.arrivals import Placement
from hexside.games.red_god_of_war.combat import CombatPhase, Declaration
from hexside.games.red_god_of_war.movement import DESELECT, Movement
from hexside.games.red_god_of_war.position import Play
from hexside.games.red_god_of_war.results import Advance, Losses, Retreat
from hexside.games.red_god_of_war.supply import Allocation


class RedGodOfWarAdvice(Advice[Play]):
    def glance(self, play: Play, actions: Sequence[Action]) -> Deed:
        match step := play.state.stack[-1]:
            case Allocation():
                return [staff.allocate(play, self.side, actions)]
            case Placement():
                return [staff.place(play, actions)]
            case Movement() if step.selected:
                return [DESELECT]
            case Movement() | CombatPhase() | Advance():
                impulse = self._impulse(play)
                return glance.carry_out(impulse, glance.orders_at_a_glance(impulse))
            case Declaration():
                # Someone else began this attack. It is declared afresh if it is a good one.
                return [Action("cancel")]
            case Losses():
                return [staff.lose(play, actions)]
            case Retreat():
                return [staff.retreat(self._impulse(play), step, actions)]
        return actions[-1:]

    def phase(self, play: Play) -> object:
        return play.tracks.impulses

    def value(self, play: Play) -> float:
        survey = Survey(play, self.side)
        lead = survey.holdings()
        for side, sign in ((survey.side, 1), (survey.enemy, -1)):
            units = [unit for unit in play.units.values() if unit.side == side and not unit.is_hq]
            lost = sum(unit.full_steps - unit.steps for unit in units)
            lead += sign * (play.charts.conditions.of(side).bonus - lost * survey.step_worth[side])
        return lead

    def problem(
        self, play: Play, actions: Sequence[Action], guesses: Sequence[Guess]
    ) -> PhasePlan | None:
        step = play.state.stack[-1]
        if isinstance(step, CombatPhase | Advance) or (
            isinstance(step, Movement) and not step.selected
        ):
            return PhasePlan(self._impulse(play))
        return None

    def _impulse(self, play: Play) -> Impulse:
        return Impulse(play, self.side, self.random)
