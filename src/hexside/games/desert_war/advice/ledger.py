"""How a unit can be expected to stand at the end of this turn."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from hexside.games.desert_war.advice.duels import Duels, Exchange
from hexside.games.desert_war.advice.encounters import Encounters, Strike
from hexside.games.desert_war.advice.forecast import steadiness
from hexside.games.desert_war.advice.odds import Levels
from hexside.games.desert_war.advice.survey import Survey
from hexside.games.desert_war.units import Unit
from hexside.hexes.labels import Hex

_STAGES = 3
_MENDS = 0.5
"""A disrupted unit as a share of one with a level less."""
_OUR_WEAPONS, _THEIR_WEAPONS = 0.1, 0.5
"""What a unit that can still fight is worth beyond its points, as a share of them."""
_PROGRESS = 0.4

# A unit's claim on an objective.
_EACH_POINT, _USUAL_POINTS = 0.1, 4
_EACH_TURN_AWAY = 0.5
_JUST_IN_TIME = 0.45
_DIVIDED = 0.6
"""How much its claims on the others take from each."""
_TIED_DOWN = 0.2
"""What is left of it if the unit is holding another."""


def stages(survey: Survey) -> list[float]:
    """The turns to come, in a few equal stages: how many turns ahead each one ends."""
    count = min(survey.left, _STAGES)
    return [survey.left * (stage + 1) / count for stage in range(count)]


class Presence(NamedTuple):
    """A unit's chance of ending the turn on an objective, and the steps that take it there."""

    steps: int
    chance: float


@dataclass(slots=True)
class Account:
    value: int
    """The points for destroying it, with any passenger."""
    points: float = 0.0
    """What it is worth to its side, before any look ahead."""
    alive: float = 0.0
    fit: float = 0.0
    """The chance that it can take an order next turn."""
    mending: float = 0.0
    is_busy: bool = False
    """Whether its fire for next turn is plotted already."""
    shelled: float = 0.0
    """The share of it that the H fire plotted for next turn can expect to destroy."""
    claims: Sequence[float] = ()
    """How well placed it is to occupy each objective, stage by stage."""
    presences: dict[Hex, Presence] = field(default_factory=dict)
    exchange: Exchange = field(default_factory=lambda: Exchange([], [], [], []))
    """Only for our own units, since it holds both directions."""


class _Post(NamedTuple):
    """One way for a unit to end the turn."""

    unit: Unit
    hex: Hex
    steps: int
    levels: Levels
    plotted: Sequence[Strike]


class Ledger:
    """Keeps the accounts of one side's units."""

    def __init__(self, survey: Survey, duels: Duels, *, ours: bool) -> None:
        self._survey, self._duels, self._ours = survey, duels, ours
        self._objectives, self._stages = survey.play.charts.objectives, stages(survey)
        self._premium = survey.lasting * (_OUR_WEAPONS if ours else _THEIR_WEAPONS)
        self._claims: dict[tuple[str, Hex], list[float]] = {}

    def account(self, courses: Sequence[tuple[Encounters, float]]) -> Account:
        """For a unit that takes one of some courses, each with its chance."""
        first, posts = courses[0][0].course, []
        for met, chance in courses:
            course, (stopped, gone) = met.course, met.fates(chance)
            unit = course.unit
            posts.append(_Post(unit, unit.hex, 0, stopped, met.plotted))
            if gone:
                unit = course.becomes or unit
                posts.append(_Post(unit, course.end, len(course.path), gone, met.plotted))
        rider = None if first.unloads else self._survey.riders.get(first.unit.id)
        account = self._sum_up(first.unit, posts, rider.value if rider else 0)
        account.is_busy = first.unit.off_map or (self._ours and first.later)
        return account

    def unloaded(self, met: Encounters) -> Account:
        """For the passenger that a course sets down."""
        course, (stopped, gone) = met.course, met.fates(1)
        assert gone is not None
        rider, level = self._survey.play.units[course.unloads], course.unit.disruption
        levels = gone[level:-1] + [0.0] * level + gone[-1:]  # It was in good order.
        post = _Post(rider, course.end, len(course.path), levels, met.plotted)
        account = self._sum_up(rider, [post], 0)
        account.points += sum(stopped[:-1]) * rider.value  # It may be kept aboard.
        return account

    def _sum_up(self, unit: Unit, posts: Sequence[_Post], load: int) -> Account:
        account = Account(unit.value + load)
        alive, able = zip(*[self._enter(account, post) for post in posts], strict=True)
        arms = load + (unit.value if unit.weapon else 0)
        account.points += account.value * account.alive + self._premium * arms * sum(able)
        account.shelled = min(1, account.shelled / account.alive) if account.alive > 0 else 0
        account.claims = _blend(able, [self._claims_from(unit, p.hex, load) for p in posts])
        if self._ours:
            rows = zip(*[self._duels.exchange(post.unit, post.hex) for post in posts], strict=True)
            account.exchange = Exchange(*map(_blend, (able, able, alive, alive), rows))
        return account

    def _enter(self, account: Account, post: _Post) -> tuple[float, float]:
        """Returns the chance that the unit lives to be there, and the share of it able to act."""
        survey, unit, where, levels = self._survey, post.unit, post.hex, list(post.levels[:-1])
        if level := unit.disruption:
            # Only a unit that was not hit this turn rolls to recover.
            back = levels[level] * survey.gunnery.recovery
            levels[level - 1 : level + 1] = back, levels[level] - back
        alive, fit = sum(levels), levels[0]
        mending = sum([chance * _MENDS**worse for worse, chance in enumerate(levels[1:])])
        account.alive += alive
        account.fit += fit
        account.mending += mending
        if self._ours:
            account.points += _PROGRESS * fit * survey.progress(unit, where)
        for barrage, chance in post.plotted:
            if where in barrage.area:
                superiority = barrage.strength - survey.protection(unit, where)
                account.shelled += alive * chance * self._duels.harm(unit)[superiority]
        if where in self._objectives:
            may_bolt = unit.movement and not (post.steps or unit.entrenched or unit.disruption)
            there = alive - (fit * (1 - steadiness(survey, unit)) if may_bolt else 0)
            _, already = account.presences.get(where, (0, 0.0))
            account.presences[where] = Presence(post.steps, already + there)
        return alive, fit + _MENDS * mending

    def _claims_from(self, unit: Unit, where: Hex, load: int) -> list[float]:
        if not unit.movement or not where:
            return [0.0] * (len(self._stages) * len(self._objectives))
        if (unit.id, where) not in self._claims:
            roads, left = self._survey.roads, self._survey.left
            turns = {o: roads.to(o, unit.mobility)[where] / unit.movement for o in self._objectives}
            near = {o: (away <= left) / (1 + _EACH_TURN_AWAY * away) for o, away in turns.items()}
            weight = 1 + _EACH_POINT * (unit.value + load - _USUAL_POINTS)
            full = {
                objective: weight
                * (_TIED_DOWN if where in near and where != objective else 1)
                * nearness
                / (1 + _DIVIDED * (sum(near.values()) - nearness))
                for objective, nearness in near.items()
            }
            self._claims[unit.id, where] = [
                claim * _in_time(end - turns[objective])
                for end in self._stages
                for objective, claim in full.items()
            ]
        return self._claims[unit.id, where]


def _in_time(turns_to_spare: float) -> float:
    if turns_to_spare < 0:
        return 0
    return _JUST_IN_TIME + (1 - _JUST_IN_TIME) * min(1, turns_to_spare)


def _blend(weights: Sequence[float], rows: Iterable[list[float]]) -> list[float]:
    """The weighted mean of some rows."""
    total, (mean, *others) = weights[0], rows
    for weight, row in zip(weights[1:], others, strict=True):
        total += weight
        if row is not mean and weight > 0 < total:
            share = weight / total
            mean = [old + share * (new - old) for old, new in zip(mean, row, strict=True)]
    return mean
