"""What the computer players know of SS Panzer."""

from collections.abc import Callable, Sequence

from hexside.core.action import Action
from hexside.core.advice import Advice, Deed, Guess
from hexside.games.ss_panzer.advice.glance import Glance, share_out
from hexside.games.ss_panzer.advice.gunnery import Gunnery
from hexside.games.ss_panzer.advice.orders import likely_hexes, orders_in
from hexside.games.ss_panzer.advice.outlook import Outlook
from hexside.games.ss_panzer.advice.plan import ImpulsePlan
from hexside.games.ss_panzer.advice.survey import RESOLVE, Order, Survey
from hexside.games.ss_panzer.closing import CloseFire
from hexside.games.ss_panzer.fire import Kind
from hexside.games.ss_panzer.impulse import Impulse
from hexside.games.ss_panzer.position import Play
from hexside.games.ss_panzer.routes import Route
from hexside.games.ss_panzer.support import Support
from hexside.hexes.labels import Hex


class PanzerAdvice(Advice[Play]):
    def __init__(self, side: str, random: Callable[[], float]) -> None:
        super().__init__(side, random)
        self._gunnery: Gunnery | None = None
        self._impulse: object = None
        self._goals: dict[str, Hex] = {}
        self._ways: dict[str, dict[Hex, Route]] = {}
        self._outlook: Outlook | None = None

    def glance(self, play: Play, actions: Sequence[Action]) -> Deed:
        step = play.state.stack[-1]
        if not isinstance(step, Impulse | Support | CloseFire):
            # A shot that has been aimed, or entry fire, costs nothing more.
            return [RESOLVE if RESOLVE in actions else actions[0]]
        glance = self._glance(self._survey(play))
        if isinstance(step, CloseFire):
            return glance.close_fire(play.units[step.unit], actions)
        if isinstance(step, Support):
            return glance.shot(play.units[step.unit], Kind.SUPPORT, actions)
        if step.selected:
            kind = Kind.MOVING if play.tracks.spent else Kind.AIMED
            return glance.shot(play.units[step.selected], kind, actions)
        return glance.impulse(actions)

    def value(self, play: Play) -> float:
        return sum(2 * chance - 1 for chance in Outlook(self._survey(play)).chances().values())

    def problem(
        self, play: Play, actions: Sequence[Action], guesses: Sequence[Guess]
    ) -> ImpulsePlan | None:
        step, survey = play.state.stack[-1], self._survey(play)
        if isinstance(step, Support):
            strikes = {Order("", action.unit): () for action in actions if action.verb == "fire"}
            return ImpulsePlan(survey, Outlook(survey), {step.unit: strikes}, {})
        if not isinstance(step, Impulse) or step.selected:
            return None
        self._glance(survey)
        orders = {}
        for unit in step.ready(play):
            if unit.id not in self._ways:
                goal = self._goals.get(unit.id, unit.hex)
                self._ways[unit.id] = survey.ways(unit, likely_hexes(survey, unit, goal))
            orders[unit.id] = orders_in(survey, unit, self._ways[unit.id])
        self._outlook = self._outlook or Outlook(survey)
        return ImpulsePlan(survey, self._outlook, orders, self._goals) if orders else None

    def _survey(self, play: Play) -> Survey:
        self._gunnery = self._gunnery or Gunnery(play)
        return Survey(play, self.side, self._gunnery)

    def _glance(self, survey: Survey) -> Glance:
        """Goals are given once in an impulse."""
        play = survey.play
        impulse = (play.turn, play.tracks.cup)
        if impulse != self._impulse and isinstance(play.state.stack[-1], Impulse):
            self._impulse, self._goals = impulse, share_out(survey)
            self._ways, self._outlook = {}, None
        return Glance(survey, self._goals, self.random)
