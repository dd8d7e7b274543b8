"""What the computer players know of Desert War."""

from collections.abc import Callable, Sequence
from typing import Any

from hexside.core.action import Action
from hexside.core.advice import Advice, Deed, Guess, Problem
from hexside.core.orders import SEND, drafts, secret_of
from hexside.games.desert_war.advice.digging import Digging
from hexside.games.desert_war.advice.forecast import Forecast
from hexside.games.desert_war.advice.glance import Glance
from hexside.games.desert_war.advice.goals import Roads
from hexside.games.desert_war.advice.odds import Gunnery
from hexside.games.desert_war.advice.plan import TurnPlan
from hexside.games.desert_war.advice.staff import Staff
from hexside.games.desert_war.advice.survey import Survey
from hexside.games.desert_war.entrenching import Entrenching
from hexside.games.desert_war.orders import Orders
from hexside.games.desert_war.overrun import Counterattack
from hexside.games.desert_war.position import Play
from hexside.games.desert_war.units import ENEMY_OF, Unit
from hexside.games.desert_war.victory import score

_MOVES = 4
_WHIM = 0.25
"""In victory points. Orders are secret, so close choices should not be predictable."""

# Who needs an entrenchment, in points added to the unit's value.
_ON_AN_OBJECTIVE, _ANTI_TANK_GUN, _VEHICLE = 6, 6, -12
_EXPOSED = 0.15


class DesertWarAdvice(Advice[Play]):
    def __init__(self, side: str, random: Callable[[], float]) -> None:
        super().__init__(side, random)
        self._survey: Survey | None = None
        self._considered: set[str] = set()
        """A unit that is best left idle has no draft to show that it has been thought about."""

    def glance(self, play: Play, actions: Sequence[Action]) -> Deed:
        step = play.state.stack[-1]
        if isinstance(step, Orders):
            return self._next_order(play)
        named = [action for action in actions if action.unit]
        if isinstance(step, Entrenching) and named:
            return [max(named, key=lambda action: _need_of_cover(play, play.units[action.unit]))]
        if isinstance(step, Counterattack) and named:
            # It costs nothing, and the odds are the same against any overrunner.
            return [max(named, key=lambda action: play.units[action.unit].value)]
        return actions[:1]

    def value(self, play: Play) -> float:
        return score(play, self.side).total - score(play, ENEMY_OF[self.side]).total

    def problem(
        self, play: Play, actions: Sequence[Action], guesses: Sequence[Guess]
    ) -> Problem[Any] | None:
        step = play.state.stack[-1]
        if isinstance(step, Entrenching):
            return self._digging(play, actions)
        is_begun = secret_of(play, self.side).selected or drafts(play, self.side)
        if not isinstance(step, Orders) or is_begun:
            return None
        survey = self._surveyed(play)
        forecast = Forecast(survey.opposite(), guesses, self.random)
        lifts: dict[str, Deed] = {}
        staff = Staff(play, survey, self.random)
        for unit in survey.units:
            if lift := staff.lift(unit, [other for other in survey.units if other.id not in lifts]):
                carrier, lifts[unit.id] = lift
                lifts[carrier.id] = ()
        return TurnPlan(survey, forecast, lifts, self.random)

    def _digging(self, play: Play, actions: Sequence[Action]) -> Digging | None:
        """Worth planning only for units that start under fire."""
        survey, able = self._surveyed(play), [play.units[a.unit] for a in actions if a.unit]
        exposed = [unit.id for unit in able if survey.outlook(unit, unit.hex).danger > _EXPOSED]
        if not exposed:
            return None
        return Digging(survey, [*dict.fromkeys([self.glance(play, actions)[0].unit, *exposed])])

    def _next_order(self, play: Play) -> Deed:
        if secret_of(play, self.side).selected:
            return [Action("deselect")]
        survey = self._surveyed(play)
        written = [draft.action for draft in drafts(play, self.side)]
        if not written:
            self._considered.clear()
        self._considered.update(order.unit for order in written)
        self._considered.update(order.words[0] for order in written if order.verb == "mount")
        waiting = [unit for unit in survey.units if unit.id not in self._considered]
        staff, glance = Staff(play, survey, self.random), Glance(play, survey)
        for unit in sorted(waiting, key=_precedence):
            self._considered.add(unit.id)
            idle = [other for other in waiting if other.id not in self._considered]
            if lift := staff.lift(unit, idle):
                return lift[1]
            courses = [*staff.halts(unit), *staff.moves(unit, _MOVES), *staff.overruns(unit)]
            best = max(courses, key=lambda course: glance.worth(course) + _WHIM * self.random())
            if deed := best.deed():
                return deed
        return [SEND]

    def _surveyed(self, play: Play) -> Survey:
        """Writing orders moves nothing, so one survey serves for the turn."""
        last = self._survey
        if last is None or last.play.charts is not play.charts:
            self._survey = Survey(play.copy(), self.side, Gunnery(play), Roads(play))
        elif _situation(last.play) != _situation(play):
            self._survey = Survey(play.copy(), self.side, last.gunnery, last.roads)
        assert self._survey is not None
        return self._survey


def _situation(play: Play) -> object:
    return play.turn, play.units, play.tracks


def _precedence(unit: Unit) -> tuple[bool, bool, int]:
    """H fire first, so that others keep out of it; then the slow, who have fewest choices."""
    return unit.weapon != "H", unit.is_carrier, unit.movement


def _need_of_cover(play: Play, unit: Unit) -> int:
    return (
        unit.value
        + _ON_AN_OBJECTIVE * (unit.hex in play.charts.objectives)
        + _ANTI_TANK_GUN * (not unit.movement and unit.weapon != "H")
        + _VEHICLE * unit.is_vehicle
    )
