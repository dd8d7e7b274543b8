"""What each enemy may do this turn, and how likely it is."""

from collections import Counter
from collections.abc import Callable, Sequence
from heapq import nlargest

from hexside.core.action import Action
from hexside.core.advice import Guess
from hexside.games.desert_war.advice.courses import Course, read_orders
from hexside.games.desert_war.advice.glance import Glance
from hexside.games.desert_war.advice.staff import Staff
from hexside.games.desert_war.advice.survey import Spot, Survey
from hexside.games.desert_war.units import Unit
from hexside.hexes.labels import Hex

Intentions = list[tuple[Course, float]]
"""A unit's possible courses, whose chances add up to 1."""

# The guesses are one player's habits. The rest is kept for what any other might sensibly do.
_GUESSED = 0.7
_HALTS = (0.11, 0.05)
_MOVES = (0.09, 0.05)

_DIGITS = 10


class Forecast:
    """`survey` is the enemy's. Its units are taken to choose independently of one another."""

    def __init__(self, survey: Survey, guesses: Sequence[Guess], random: Callable[[], float]):
        self.survey, play = survey, survey.play
        self._staff, self._glance = Staff(play, survey, random), Glance(play, survey)
        self._guessed = [
            {course.unit.id: course for course in read_orders(play, guess.get(survey.side, ()))}
            for guess in guesses
        ]
        self._units = [unit for unit in survey.units if unit.hex]
        self.intentions = {unit.id: self._intentions(unit) for unit in self._units}

    def carried_out(self, unit: Unit) -> float:
        """The chance that neither panic nor our fire stops its order."""
        return steadiness(self.survey) * (1 - self.survey.outlook(unit, unit.hex).danger)

    def spots(self) -> dict[str, list[Spot]]:
        """Where each enemy may end the turn."""
        spots = {}
        for unit in self._units:
            chances: dict[Hex, float] = {unit.hex: 1.0}
            for course, chance in self.intentions[unit.id]:
                goes = chance * self.carried_out(unit)
                chances[unit.hex] -= goes
                chances[course.end] = chances.get(course.end, 0) + goes
            spots[unit.id] = [Spot(*each) for each in chances.items()]
        return spots

    def aims(self, count: int) -> list[Hex]:
        """The hexes that most enemies are likely to enter or stop in."""
        traffic = Counter[Hex]()
        for intentions in self.intentions.values():
            for course, chance in intentions:
                for where in (*course.path, *course.path[-1:]):
                    traffic[where] += round(100 * chance)
        return [where for where, _ in traffic.most_common(count)]

    def _intentions(self, unit: Unit) -> Intentions:
        staff, worth = self._staff, self._glance.worth
        halts = nlargest(len(_HALTS), staff.halts(unit), key=worth)
        moves = nlargest(len(_MOVES), staff.moves(unit, 1) + staff.overruns(unit), key=worth)
        weighed = [
            *((g.get(unit.id, Course(unit)), _GUESSED / len(self._guessed)) for g in self._guessed),
            *zip(halts, _HALTS, strict=False),
            *zip(moves, _MOVES, strict=False),
        ]
        total = sum(weight for _, weight in weighed)
        merged: dict[tuple[Action, ...], tuple[Course, float]] = {}
        for course, weight in weighed:
            first, chance = merged.get(course.actions, (course, 0.0))
            merged[course.actions] = first, chance + weight / total
        return list(merged.values())


def steadiness(survey: Survey) -> float:
    """The chance that a unit of the side does not panic."""
    return 1 - survey.play.tracks.panic[survey.side] / _DIGITS
