"""The look ahead: the rest of the game in a few stages, on average, from how the units stand.

In each stage the sides first race for the empty objectives, and then every unit that is fit fires
at its best target. A pair of numbers is ours and then the enemy's.
"""

from collections.abc import Iterable, Sequence
from math import prod
from operator import mul

from hexside.games.desert_war.advice.ledger import Account, Presence, stages
from hexside.games.desert_war.advice.survey import Survey
from hexside.hexes.labels import Hex

_FIRING = ((0.75, 1.0), (0.75, 0.55), (0.5, 0.55))
"""By stage, the share of the fit units that fire."""
_FIT_TARGET = 0.6
"""How much more it is worth to hit a unit that can fire back."""
_SILENCED = 1.8
"""The units put out of action for each one destroyed."""
_RALLIES = 0.4

_EAGERNESS, _LAST_DASH = (1.3, 0.25), (2.4, 2.4)
"""The odds of occupying an empty objective in a stage, for each unit of claim."""
_HOLDS_ON = 0.87
"""The share of a garrison that neither bolts nor marches off in a stage."""


def likely_lead(survey: Survey, ours: Sequence[Account], theirs: Sequence[Account]) -> float:
    us, them = _Force(ours), _Force(theirs)
    objectives = survey.play.charts.objectives
    contests = [_Contest(survey, where, us, them) for where in objectives]
    lead = sum([each.points for each in ours]) - sum([each.points for each in theirs])
    count = len(stages(survey))
    if count and ours and theirs:
        gives, gives_later, takes, takes_later = zip(*[a.exchange for a in ours], strict=True)
        first = gives, [*zip(*takes, strict=True)]
        later = gives_later, [*zip(*takes_later, strict=True)]
        for stage in range(count):
            eagerness = _LAST_DASH if stage == count - 1 else _EAGERNESS
            for column, contest in enumerate(contests, stage * len(contests)):
                contest.race(eagerness[0] * us.claim(column), eagerness[1] * them.claim(column))
            shots, firing = later if stage else first, _FIRING[stage]
            on_them = them.under_fire(us.ready(stage), shots[0], firing[0], stage)
            on_us = us.under_fire(them.ready(stage), shots[1], firing[1], stage)
            lead += them.suffer(on_them) - us.suffer(on_us)
            # No move is plotted into an enemy's hex, so the last stage is too late to clear one.
            for contest in contests if stage < count - 1 else ():
                contest.wear_down(_HOLDS_ON ** (stage + 1))
    for contest, objective in zip(contests, objectives.values(), strict=True):
        lead += objective.points * contest.lead()
    return lead


class _Force:
    """One side's units, as the stages wear them down."""

    def __init__(self, accounts: Sequence[Account]) -> None:
        self.accounts = accounts
        self.alive = [each.alive for each in accounts]
        self._fit = [each.fit for each in accounts]
        self._mending = [each.mending for each in accounts]
        self._claims = [*zip(*[each.claims for each in accounts], strict=True)]

    def claim(self, column: int) -> float:
        total: float = sum(map(mul, self._fit, self._claims[column]))
        return total

    def ready(self, stage: int) -> Sequence[float]:
        if stage:
            return self._fit
        return [0 if each.is_busy else each.fit for each in self.accounts]

    def under_fire(
        self, firers: Sequence[float], shots: Iterable[Sequence[float]], firing: float, stage: int
    ) -> list[float]:
        """The share of each unit that is spared. Each firer allows for the shots before its own."""
        states = zip(self.accounts, self.alive, self._fit, strict=True)
        prizes = [each.value * (alive + _FIT_TARGET * fit) for each, alive, fit in states]
        spared = [1.0] * len(prizes) if stage else [1 - each.shelled for each in self.accounts]
        for ready, harms in zip(firers, shots, strict=True):
            if ready > 0:
                gains = [*map(mul, harms, prizes)]
                target = gains.index(max(gains))
                left = 1 - firing * ready * harms[target]
                spared[target] *= left
                prizes[target] *= left
        return spared

    def suffer(self, spared: Sequence[float]) -> float:
        """Returns the points lost."""
        alive, fit, mending, points = self.alive, self._fit, self._mending, 0.0
        for at, left in enumerate(spared):
            dead = 1 - left
            out = _SILENCED * dead if _SILENCED * dead < 1 else 1
            back = _RALLIES * mending[at] * (1 - out)
            points += self.accounts[at].value * alive[at] * dead
            alive[at] *= left
            mending[at] = mending[at] * left - back + fit[at] * (out - dead)
            fit[at] = fit[at] * (1 - out) + back
        return points


class _Contest:
    """Who will end the game with one objective. Whoever occupies it in a later stage keeps it."""

    def __init__(self, survey: Survey, where: Hex, us: _Force, them: _Force) -> None:
        self._forces = us, them
        self._present = [
            [(at, a.presences[where]) for at, a in enumerate(f.accounts) if where in a.presences]
            for f in self._forces
        ]
        self._at_first = _first_there([[each for _, each in side] for side in self._present])
        self._garrisoned = list(self._at_first)
        self._empty = 1 - sum(self._garrisoned)
        holder = survey.play.tracks.control.get(where)
        self._title = self._empty * (1 if holder == survey.side else -1) if holder else 0
        """The chance that it is empty and ours, less the chance that it is empty and theirs."""
        self._occupied = 0.0

    def race(self, ours: float, theirs: float) -> None:
        neither = 1 / (1 + ours + theirs)
        self._empty *= neither
        self._title *= neither
        self._occupied += self._empty * (ours - theirs)

    def wear_down(self, holding_on: float) -> None:
        for side, sign in ((0, 1), (1, -1)):
            if self._at_first[side] > 0:
                force, absent, gone = self._forces[side], 1.0, 1.0
                for at, (_, chance) in self._present[side]:
                    if chance > 0:
                        lives = force.alive[at] / force.accounts[at].alive
                        absent *= 1 - chance
                        gone *= 1 - chance * lives * holding_on
                left = self._at_first[side] * (1 - gone) / (1 - absent)
                cleared, self._garrisoned[side] = self._garrisoned[side] - left, left
                self._empty += cleared
                self._title += sign * cleared

    def lead(self) -> float:
        return self._garrisoned[0] - self._garrisoned[1] + self._occupied + self._title


def _first_there(presences: Sequence[Sequence[Presence]]) -> list[float]:
    """The first to arrive keeps the other out, and two that arrive together both stop short."""
    there, undecided = [0.0, 0.0], 1.0
    for steps in sorted({each.steps for side in presences for each in side}):
        absent = [prod([1 - p.chance for p in side if p.steps == steps]) for side in presences]
        there[0] += undecided * absent[1] * (1 - absent[0])
        there[1] += undecided * absent[0] * (1 - absent[1])
        undecided *= absent[0] * absent[1]
    return there
