"""What the computer players know of a classic game. All of it comes from the game's settings."""

from collections.abc import Sequence

from hexside.core.action import Action
from hexside.core.advice import Advice, Deed, Guess
from hexside.games.classic.advance import Advance
from hexside.games.classic.advice import declaring, staff
from hexside.games.classic.advice.plans import CombatPlan, MovementPlan, PhasePlan, free_to_move
from hexside.games.classic.advice.situation import Situation
from hexside.games.classic.advice.stakes import Stakes
from hexside.games.classic.arrivals import Reinforcements
from hexside.games.classic.attackers import Battle
from hexside.games.classic.combat import CANCEL, CombatPhase, Declaration
from hexside.games.classic.movement import DESELECT, Movement
from hexside.games.classic.position import Play
from hexside.games.classic.replacements import Replacements
from hexside.games.classic.results import Paying
from hexside.games.classic.retreat import Retreat
from hexside.games.classic.support import Support


class ClassicAdvice(Advice[Play]):
    def glance(self, play: Play, actions: Sequence[Action]) -> Deed:
        if len(actions) == 1:
            return actions
        if phase := self._phase_plan(play, actions):
            return [action for deed in phase.deeds(phase.at_a_glance()) for action in deed]
        match step := play.state.stack[-1]:
            case Movement() if step.selected:
                return [DESELECT]
            case Movement() | Reinforcements() if _has_placings(actions):
                return [staff.place(Situation(play, self.side), actions)]
            case Replacements():
                return [staff.restore(Situation(play, self.side), actions)]
            case Declaration():
                return self._declare_afresh(play, step.battle)
            case Support():
                attacker = Situation(play, play.enemy_of(self.side))
                return declaring.answer(attacker, step.battle, actions)
            case Paying():
                return [staff.lose(play, step, actions)]
            case Retreat():
                return [staff.retreat(play, self.side, step, actions)]
            case Advance():
                return [staff.advance(Situation(play, self.side), step, actions)]
        return actions[-1:]

    def value(self, play: Play) -> float:
        stakes = Stakes(play)
        ours, theirs = (
            sum(map(stakes.presence, play.on_map(side)))
            for side in (self.side, play.enemy_of(self.side))
        )
        return stakes.lead(self.side) + ours - theirs

    def problem(
        self, play: Play, actions: Sequence[Action], guesses: Sequence[Guess]
    ) -> PhasePlan | None:
        if phase := self._phase_plan(play, actions):
            phase.start_from(phase.at_a_glance())
        return phase

    def _declare_afresh(self, play: Play, begun: Battle) -> Deed:
        """In place of an attack that someone else began, or that was the only one on offer."""
        play = play.copy()
        play.finish()
        phase = CombatPlan(Situation(play, self.side))
        first, *rest = phase.deeds(phase.at_a_glance())[0]
        return rest if begun == Battle((first.hex,)) else [CANCEL, first, *rest]

    def _phase_plan(self, play: Play, actions: Sequence[Action]) -> PhasePlan | None:
        step = play.state.stack[-1]
        if isinstance(step, CombatPhase):
            return CombatPlan(Situation(play, self.side))
        if isinstance(step, Movement) and not step.selected and not _has_placings(actions):
            movers = free_to_move(play, self.side)
            return MovementPlan(Situation(play, self.side), movers, self.random) if movers else None
        return None


def _has_placings(actions: Sequence[Action]) -> bool:
    return any(action.verb == "place" for action in actions)
