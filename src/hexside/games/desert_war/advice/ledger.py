"""What becomes of a unit in one turn, and what that is worth to its side and at the objectives."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import prod
from typing import NamedTuple

from hexside.games.desert_war.advice.courses import Course
from hexside.games.desert_war.advice.forecast import steadiness
from hexside.games.desert_war.advice.gunnery import Levels
from hexside.games.desert_war.advice.survey import Survey
from hexside.games.desert_war.units import Unit
from hexside.hexes.labels import Hex

Shot = tuple[int, float]
"""An attack's superiority, and the chance that it is made."""

_FIREPOWER = 1.3
_PROGRESS = 0.7
"""Less than a glance gives it, since the claims on the objectives reward a march too."""
_CLEARING = 0.35
"""The share of turns in which a garrison can expect the enemy's best attack at close quarters."""
_LATENESS = 0.75
"""How much of its claim a unit loses if it needs every turn left to arrive."""
_LEAST_CLAIM, _CLAIM_A_POINT = 0.4, 0.12
_DISRUPTED_CLAIM = 0.6
_POSSESSION, _HOLDERS_CLAIM = 0.3, 0.7


@dataclass(slots=True)
class Attacks:
    """Those that a unit may meet, by when they come."""

    opening: list[Shot] = field(default_factory=list)
    """In the Combat Execution Phase, where any result cancels its move."""
    halted: list[Shot] = field(default_factory=list)
    """If it is still in its hex afterwards."""
    moving: list[Shot] = field(default_factory=list)
    replies: list[Shot] = field(default_factory=list)
    """Counterattacks, which come too late to stop an overrun."""


class Presence(NamedTuple):
    """A unit's chance of ending the turn on an objective."""

    steps: int
    chance: float
    for_good: float
    """The chance that it is there, and is not cleared out in time for the enemy to walk in."""


@dataclass(slots=True)
class Account:
    """One unit's expected part in the result."""

    claims: list[float]
    """How much it can do, in the turns to come, about each objective."""
    points: float = 0.0
    presences: dict[Hex, Presence] = field(default_factory=dict)


class Ledger:
    """Keeps the accounts of one side's units. Only the planner's own side counts its risks."""

    def __init__(self, survey: Survey, *, wary: bool) -> None:
        self._survey, self._wary = survey, wary
        self._gunnery, self._objectives = survey.gunnery, survey.play.charts.objectives
        self._claims: dict[tuple[str, Hex], list[float]] = {}

    def open(self) -> Account:
        return Account([0.0] * len(self._objectives))

    def unhit(self, attacks: Attacks) -> float:
        """The chance that a unit comes through the panic and the opening fire with its order."""
        misses = (1 - chance * self._gunnery.hit(column) for column, chance in attacks.opening)
        return steadiness(self._survey) * prod(misses)

    def gets_through(self, unit: Unit, attacks: Attacks) -> float:
        """The chance that a unit which sets off is not destroyed on its way."""
        return 1 - self._struck(self._gunnery.certain(unit.disruption), attacks.moving)[-1]

    def enter(self, account: Account, course: Course, attacks: Attacks, weight: float = 1) -> None:
        """Add what comes of a course that has this chance of being taken."""
        gunnery, unit = self._gunnery, course.unit
        halted = self._struck(gunnery.certain(unit.disruption, weight), attacks.opening)
        if course.path:
            goes = weight * self.unhit(attacks)
            halted[unit.disruption] -= goes
            moved = self._struck(gunnery.certain(unit.disruption, goes), attacks.moving)
            self._stop(account, course, course.end, self._struck(moved, attacks.replies))
        self._stop(account, course, unit.hex, self._struck(halted, attacks.halted))

    def _struck(self, levels: list[float], shots: Iterable[Shot]) -> list[float]:
        for superiority, chance in shots:
            levels = self._gunnery.strike(levels, superiority, chance)
        return levels

    def _stop(self, account: Account, course: Course, where: Hex, levels: Levels) -> None:
        survey, unit = self._survey, course.becomes or course.unit
        alive = sum(levels[:-1])
        # Only a unit that was not hit this turn rolls to recover.
        fit = levels[1] * self._gunnery.recovery if unit.disruption == 1 else levels[0]
        unloads = bool(course.unloads) and where == course.end

        lost = sum(chance * loss for chance, loss in zip(levels, survey.losses, strict=True))
        account.points -= lost * survey.stakes[unit.id]
        account.points += _FIREPOWER * fit * survey.firepower(unit, where, unloads)
        account.points += _PROGRESS * fit * survey.progress(unit, where)
        if self._wary:
            account.points -= alive * survey.risk(unit, where, unloads)

        able = fit + (alive - fit) * (_DISRUPTED_CLAIM if survey.left > 1 else 0)
        for number, claim in enumerate(self._claims_from(unit, where)):
            account.claims[number] += able * claim
        if where in self._objectives:
            steps = len(course.path) if where != unit.hex else 0
            _, chance, for_good = account.presences.get(where, (0, 0.0, 0.0))
            for_good += self._holding_out(unit, where, levels)
            account.presences[where] = Presence(steps, chance + alive, for_good)

    def _claims_from(self, unit: Unit, where: Hex) -> list[float]:
        if (unit.id, where) not in self._claims:
            survey, claims = self._survey, []
            rider = survey.riders.get(unit.id)
            weight = _LEAST_CLAIM + _CLAIM_A_POINT * (unit.value + (rider.value if rider else 0))
            march = unit.movement * survey.left
            for objective in self._objectives:
                cost = survey.roads.to(objective, unit.mobility)[where]
                in_time = march and cost <= march
                claims.append(weight * (1 - _LATENESS * cost / march) if in_time else 0)
            self._claims[unit.id, where] = claims
        return self._claims[unit.id, where]

    def _holding_out(self, unit: Unit, where: Hex, levels: Levels) -> float:
        """No move is plotted into an enemy's hex, so the last turn is too late to clear one."""
        survey, gunnery = self._survey, self._gunnery
        hard = survey.hard[unit.id]
        strengths = [gunnery.strength(enemy, hard, 1) for enemy in survey.enemies]
        if threats := [strength for strength in strengths if strength is not None]:
            superiority = max(threats) - survey.protection(unit, where)
            for _ in range(survey.left - 1):
                levels = gunnery.strike(levels, superiority, _CLEARING)
        return sum(levels[:-1])


def chance_of_holding(
    presences: tuple[Sequence[Presence], Sequence[Presence]],
    claims: tuple[float, float],
    holder: int | None,
) -> tuple[float, float]:
    """Each of two sides' chances of having an objective at the end of the game."""
    final, taken, undecided, untaken = [0.0, 0.0], [0.0, 0.0], 1.0, 1.0
    # The first to arrive keeps the other out, and two that arrive together both stop short.
    for steps in sorted({each.steps for side in presences for each in side}):
        arriving = [[each for each in side if each.steps == steps] for side in presences]
        absent = [prod(1 - each.chance for each in side) for side in arriving]
        for side in (0, 1):
            alone = undecided * absent[1 - side]
            there = alone * (1 - absent[side])
            for_good = alone * (1 - prod(1 - each.for_good for each in arriving[side]))
            final[side] += for_good
            taken[side] += there - for_good
            untaken -= there
        undecided *= absent[0] * absent[1]
    if holder is None:
        contest = _POSSESSION + sum(claims)
        final = [final[side] + untaken * claims[side] / contest for side in (0, 1)]
    else:
        taken[holder] += untaken
    for side in (0, 1):
        keeping = _POSSESSION + _HOLDERS_CLAIM * claims[side]
        lost = claims[1 - side] / (claims[1 - side] + keeping)
        final[side] += taken[side] * (1 - lost)
        final[1 - side] += taken[side] * lost
    return final[0], final[1]
