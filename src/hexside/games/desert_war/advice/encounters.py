"""The attacks that a unit of either side meets on its course this turn, and what they do to it."""

from collections.abc import Iterable, Sequence
from math import prod

from hexside.games.desert_war.advice.forecast import steadiness
from hexside.games.desert_war.advice.glance import SURVIVES_OVERRUN
from hexside.games.desert_war.advice.orders import Course
from hexside.games.desert_war.advice.survey import Survey
from hexside.games.desert_war.fire import COUNTERATTACK_SUPERIORITY

Strike = tuple[Course, float]
"""Another unit's course, and the chance that it is carried out."""

Shot = tuple[int, float]
"""An attack's superiority, and the chance that it is made."""


def opportunity(survey: Survey, watcher: Course, mover: Course) -> tuple[int, int] | None:
    """The step at which a move draws a watcher's fire, and the superiority of the shot."""
    for step, where in enumerate(mover.path):
        if 0 <= survey.sighted_at(watcher.unit.hex, where) <= watcher.watch:
            superiority = survey.shot(watcher.unit, mover.unit, where)
            if superiority is not None:
                return step, superiority
    return None


class Encounters:
    def __init__(self, survey: Survey, course: Course, strikes: Sequence[Strike]) -> None:
        self._survey, self.course = survey, course
        self._opening: list[Shot] = []
        """In the Combat Execution Phase, where any result cancels its order."""
        self._halted: list[Shot] = []
        """If it is still in its hex afterwards."""
        self._moving: list[Shot] = []
        self._replies: list[Shot] = []
        """Counterattacks, which come too late to stop an overrun."""
        self.plotted: list[Strike] = []
        """H fire that falls next turn."""
        if course.unit.hex:
            for other, chance in strikes:
                self._meet(other, chance)
        if course.overrun:
            victims = survey.play.targets(course.overrun)
            self._replies += [(COUNTERATTACK_SUPERIORITY, SURVIVES_OVERRUN)] * len(victims)
        if course.path and survey.play.terrain.is_mined(course.end):
            self._moving.append((survey.mines(course.unit), 1.0))

    def unhit(self) -> float:
        """The chance that it comes through the panic and the opening fire with its order."""
        hit = self._survey.gunnery.hit
        misses = (1 - chance * hit(superiority) for superiority, chance in self._opening)
        return steadiness(self._survey, self.course.unit) * prod(misses)

    def gets_through(self) -> float:
        """The chance that, having set off, it is not destroyed on its way."""
        return 1 - self._struck(self._at_first(1), self._moving)[-1]

    def fates(self, weight: float) -> tuple[list[float], list[float] | None]:
        """Its levels of disruption if it is left as it was, and if its order changes its place."""
        course = self.course
        stopped, gone = self._struck(self._at_first(weight), self._opening), None
        if course.path or course.unloads or course.becomes:
            goes = weight * self.unhit()
            stopped[course.unit.disruption] -= goes
            shots = self._moving + self._replies if course.path else self._halted
            gone = self._struck(self._at_first(goes), shots)
        return self._struck(stopped, self._halted), gone

    def _at_first(self, chance: float) -> list[float]:
        return self._survey.gunnery.certain(self.course.unit.disruption, chance)

    def _struck(self, levels: list[float], shots: Iterable[Shot]) -> list[float]:
        for superiority, chance in shots:
            levels = self._survey.gunnery.strike(levels, superiority, chance)
        return levels

    def _meet(self, other: Course, chance: float) -> None:
        survey, course, unit = self._survey, self.course, self.course.unit
        if other.target == unit.id:
            if (superiority := survey.shot(other.unit, unit, unit.hex)) is not None:
                self._opening.append((superiority, chance))
        elif other.overrun == unit.hex:
            if (superiority := survey.overrun(other.unit, unit)) is not None:
                # A vehicle drives off first, but infantry on foot is caught.
                when = self._halted if unit.is_vehicle else self._opening
                when.append((superiority, chance))
        elif other.watch:
            if opening := opportunity(survey, other, course):
                self._moving.append((opening[1], chance))
        elif other.later:
            self.plotted.append((other, chance))
        elif other.area:
            if unit.hex in other.area:
                self._opening.append((other.strength - survey.protection(unit, unit.hex), chance))
            entries = other.entries(course.path, survey.hard[unit.id])
            self._moving += [(other.strength - unit.defense, chance)] * entries
