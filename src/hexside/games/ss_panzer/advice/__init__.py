"""What the computer players know of SS Panzer."""

from collections.abc import Callable, Sequence

from hexside.core.action import Action
from hexside.core.advice import Advice, Deed
from hexside.games.ss_panzer.advice.glance import Glance, share_out
from hexside.games.ss_panzer.advice.gunnery import Gunnery
from hexside.games.ss_panzer.advice.survey import RESOLVE, Survey
from hexside.games.ss_panzer.closing import CloseFire
from hexside.games.ss_panzer.fire import Kind
from hexside.games.ss_panzer.impulse import Impulse
from hexside.games.ss_panzer.position import Play
from hexside.games.ss_panzer.support import Support
from hexside.hexes.labels import Hex


class PanzerAdvice(Advice[Play]):
    def __init__(self, side: str, random: Callable[[], float]) -> None:
        super().__init__(side, random)
        self._gunnery: Gunnery | None = None
        self._impulse: object = None
        self._goals: dict[str, Hex] = {}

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
        return sum(1 if holder == self.side else -1 for holder in play.tracks.control.values())

    def _survey(self, play: Play) -> Survey:
        self._gunnery = self._gunnery or Gunnery(play)
        return Survey(play, self.side, self._gunnery)

    def _glance(self, survey: Survey) -> Glance:
        """Goals are given once in an impulse."""
        play = survey.play
        impulse = (play.turn, play.tracks.cup)
        if impulse != self._impulse and isinstance(play.state.stack[-1], Impulse):
            self._impulse, self._goals = impulse, share_out(survey)
        return Glance(survey, self._goals, self.random)
