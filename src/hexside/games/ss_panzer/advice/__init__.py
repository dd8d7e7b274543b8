"""What the computer players know of SS Panzer.

The planner picks likely `orders`, and searches for the `plan` that does most for the hexes of its
`fronts`. The `outlook` values a hex by its `melee`, and by who has the `timing` to come to it.
"""

from collections.abc import Callable, Sequence

from hexside.core.action import Action
from hexside.core.advice import Advice, Deed, Guess
from hexside.games.ss_panzer.advice.briefing import Briefing
from hexside.games.ss_panzer.advice.glance import Glance
from hexside.games.ss_panzer.advice.matchups import Matchups
from hexside.games.ss_panzer.advice.odds import Gunnery
from hexside.games.ss_panzer.advice.plan import ImpulsePlan
from hexside.games.ss_panzer.advice.survey import RESOLVE, Order, Survey
from hexside.games.ss_panzer.closing import CloseFire
from hexside.games.ss_panzer.fire import Kind
from hexside.games.ss_panzer.impulse import Impulse
from hexside.games.ss_panzer.position import Play
from hexside.games.ss_panzer.support import Support
from hexside.games.ss_panzer.units import ENEMY_OF
from hexside.games.ss_panzer.victory import points


class SSPanzerAdvice(Advice[Play]):
    def __init__(self, side: str, random: Callable[[], float]) -> None:
        super().__init__(side, random)
        self._gunnery: Gunnery | None = None
        self._matchups: Matchups | None = None
        self._briefings: dict[object, Briefing] = {}

    def glance(self, play: Play, actions: Sequence[Action]) -> Deed:
        step = play.state.stack[-1]
        if not isinstance(step, Impulse | Support | CloseFire):
            # A shot that has been aimed, or entry fire, costs nothing more.
            return [RESOLVE if RESOLVE in actions else actions[0]]
        survey = self._survey(play)
        goals = self._briefing(survey).goals if isinstance(step, Impulse) else {}
        glance = Glance(survey, goals, self.random)
        if isinstance(step, CloseFire):
            return glance.close_fire(play.units[step.unit], actions)
        if isinstance(step, Support):
            return glance.shot(play.units[step.unit], Kind.SUPPORT, actions)
        if step.selected:
            kind = Kind.MOVING if play.tracks.spent else Kind.AIMED
            return glance.shot(play.units[step.selected], kind, actions)
        return glance.impulse(actions)

    def phase(self, play: Play) -> object:
        return play.tracks.cup

    def value(self, play: Play) -> float:
        """The lead in points, were the close combats to be fought out and nothing else done."""
        survey, totals = self._survey(play), points(play)
        briefing = self._briefing(survey)
        return totals[self.side] - totals[ENEMY_OF[self.side]] + briefing.outlook.to_come(play)

    def problem(
        self, play: Play, actions: Sequence[Action], guesses: Sequence[Guess]
    ) -> ImpulsePlan | None:
        step, survey = play.state.stack[-1], self._survey(play)
        if isinstance(step, Support):
            strikes = {Order("", action.unit): () for action in actions if action.verb == "fire"}
            return ImpulsePlan(survey, self._briefing(survey).outlook, {step.unit: strikes}, {}, [])
        if not isinstance(step, Impulse) or step.selected or not (ready := step.ready(play)):
            return None
        return self._briefing(survey).plan(survey, ready)

    def options(self, play: Play, actions: Sequence[Action]) -> list[Deed]:
        step = play.state.stack[-1]
        if not isinstance(step, CloseFire):
            return []
        outlook = self._briefing(self._survey(play)).outlook
        return [[Action("fire", outlook.close_target(play, play.units[step.unit]).id)]]

    def _survey(self, play: Play) -> Survey:
        self._gunnery = self._gunnery or Gunnery(play)
        return Survey(play, self.side, self._gunnery)

    def _briefing(self, survey: Survey) -> Briefing:
        """A new one for each chit that is drawn, or if an override has changed the stakes."""
        play = survey.play
        key = (play.turn, play.tracks.cup, tuple(play.tracks.control.values()), len(play.units))
        if key not in self._briefings:
            self._matchups = self._matchups or Matchups(play, survey.gunnery)
            self._briefings = {key: Briefing(survey, self._matchups)}
        return self._briefings[key]
