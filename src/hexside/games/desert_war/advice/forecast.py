"""What each enemy may do this turn, and how likely it is."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from heapq import nlargest
from typing import NamedTuple

from hexside.core.action import Action
from hexside.core.advice import Guess
from hexside.games.desert_war.advice.glance import Glance
from hexside.games.desert_war.advice.orders import Course, read_orders
from hexside.games.desert_war.advice.staff import Staff
from hexside.games.desert_war.advice.survey import Survey
from hexside.games.desert_war.units import Unit
from hexside.hexes.labels import Hex

Intentions = list[tuple[Course, float]]
"""A unit's possible courses, whose chances add up to 1."""

# The guesses are one player's habits. The rest is kept for what any other might sensibly do.
_GUESSED = 0.7
_HALTS = (0.11, 0.05)
_MOVES = (0.09, 0.05)

_SPOTS = 3
_UNSPENT = 0.65
"""The chance that a watcher has not already fired at another of our units."""
_DIGITS = 10


class Spot(NamedTuple):
    """Where an enemy may be."""

    hex: Hex
    chance: float = 1.0


class Forecast:
    """`survey` is the enemy's. Its units are taken to choose independently of one another."""

    def __init__(self, survey: Survey, guesses: Sequence[Guess], random: Callable[[], float]):
        self.survey, play = survey, survey.play
        self._staff, self._glance = Staff(play, survey, random), Glance(play, survey)
        self._guessed = [
            {course.unit.id: course for course in read_orders(play, guess.get(survey.side, ()))}
            for guess in guesses
        ]
        self.intentions = {unit.id: self._intentions(unit) for unit in survey.units}

    def carried_out(self, unit: Unit) -> float:
        """The chance that neither panic nor our fire stops its order."""
        return steadiness(self.survey, unit) * (1 - self.survey.outlook(unit, unit.hex).danger)

    def threats(self) -> list[tuple[Course, float]]:
        """The attacks that may be made on us, each with its chance."""
        return [
            (course, chance * self._nerve(course))
            for intentions in self.intentions.values()
            for course, chance in intentions
            if course.is_attack
        ]

    def spots(self, unit: Unit) -> list[Spot]:
        """The likeliest hexes for an enemy to end the turn in."""
        chances: dict[Hex, float] = {unit.hex: 1.0}
        for course, chance in self.intentions[unit.id]:
            if course.path:
                goes = chance * self.carried_out(unit)
                chances[unit.hex] -= goes
                chances[course.end] = chances.get(course.end, 0) + goes
        likeliest = nlargest(_SPOTS, chances, key=chances.__getitem__)
        total = sum(chances[where] for where in likeliest)
        return [Spot(where, chances[where] / total) for where in likeliest]

    def aims(self, count: int) -> list[Hex]:
        """The hexes that most enemies are likely to enter or stop in."""
        traffic = Counter[Hex]()
        for intentions in self.intentions.values():
            for course, chance in intentions:
                for where in (*course.path, *course.path[-1:]):
                    traffic[where] += round(100 * chance)
        return [where for where, _ in traffic.most_common(count)]

    def _nerve(self, course: Course) -> float:
        """H fire, and fire in the Combat Execution Phase, are stopped only by panic."""
        if course.target or course.area:
            return steadiness(self.survey, course.unit)
        return self.carried_out(course.unit) * (_UNSPENT if course.watch else 1)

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
            plain = replace(course, unloads="", becomes=None)  # Too fine a point to guess at.
            first, chance = merged.get(course.actions, (plain, 0.0))
            merged[course.actions] = first, chance + weight / total
        return list(merged.values())


def steadiness(survey: Survey, unit: Unit) -> float:
    """The chance that it does not panic."""
    return 1 if unit.off_map else 1 - survey.play.tracks.panic[unit.side] / _DIGITS
