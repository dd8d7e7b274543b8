"""Judging one unit's order, given those already written, against an enemy that stands still."""

from collections import Counter, defaultdict

from hexside.core.orders import drafts
from hexside.games.desert_war.advice import orders
from hexside.games.desert_war.advice.orders import Course
from hexside.games.desert_war.advice.survey import Survey
from hexside.games.desert_war.fire import COUNTERATTACK_SUPERIORITY
from hexside.games.desert_war.legality import INDIRECT, is_indirect
from hexside.games.desert_war.position import Play
from hexside.games.desert_war.routes import destinations
from hexside.games.desert_war.units import Unit
from hexside.hexes.labels import Hex

_CROWDING = 0.35
"""The cost of each friend in the same hex, where one panic or one shell takes both."""
_NEXT_TURN = 0.8
"""Fire that falls next turn, as a share of the same fire now."""

_FIRE_NOW = 1.45
"""A shot may also pin its target, and is surer than one hoped for."""
_RUNNING_THE_GAUNTLET = 0.3
SURVIVES_OVERRUN = 0.6
_TAKING, _TAKING_LATE = 0.75, 1.5
_GUARDING, _GUARDING_LATE = 0.55, 1.1
_ANY_ORDER = 0.05
"""Watching costs nothing, so it is better than standing idle."""


class Glance:
    def __init__(self, play: Play, survey: Survey) -> None:
        self._play, self._survey = play, survey
        self._ends = Counter(destinations(play, survey.side).values())
        self._barrages = orders.barrages_due(play, survey.side)
        self._unclaimed = defaultdict[str, float](lambda: 1.0)
        """The share of each enemy that the orders so far are likely to leave."""
        attacks = list(self._barrages)
        for order in (draft.action for draft in drafts(play, survey.side)):
            unit = play.units[order.unit]
            if order.verb == "fire":
                attacks.append(orders.fire(unit, order.words[0]))
            elif order.verb == "overrun":
                attacks.append(Course(unit, overrun=order.hex))
            elif is_indirect(order):
                attacks.append(orders.shell(play, unit, INDIRECT, order.words[0], order.hex))
        for attack in attacks:
            for enemy, share in survey.gains(attack).items():
                self._unclaimed[enemy] *= 1 - share

    def worth(self, course: Course) -> float:
        survey, unit = self._survey, course.unit
        prizes = survey.later_prizes if course.later else survey.prizes
        gain = sum(
            share * prizes[enemy] * self._unclaimed[enemy]
            for enemy, share in survey.gains(course).items()
        )
        worth = gain * (_NEXT_TURN if course.later else _FIRE_NOW) - self.friendly_fire(course)
        if course.watch:
            worth += _ANY_ORDER
        if unit.off_map:
            return worth
        worth += survey.standing(course.becomes or unit, course.end, bool(course.unloads))
        friends = self._ends[course.end] - (course.end == unit.hex)
        worth += -_CROWDING * friends if friends else self._holding(unit, course.end)
        return worth - self._hazards(course) * survey.stakes[unit.id]

    def _holding(self, unit: Unit, where: Hex) -> float:
        survey, objective = self._survey, self._play.charts.objectives.get(where)
        is_late = survey.left <= 1
        if objective is None:
            return 0
        if self._play.tracks.control.get(where) != survey.side:
            return objective.points * (_TAKING_LATE if is_late else _TAKING)
        return objective.points * survey.needs[where] * (_GUARDING_LATE if is_late else _GUARDING)

    def _hazards(self, course: Course) -> float:
        """The share of the unit that it can expect to lose on its way."""
        survey, unit = self._survey, course.unit
        if not course.path:
            return 0
        harm = survey.harm(unit)
        share = _RUNNING_THE_GAUNTLET * survey.outlook(unit, course.end).danger
        if self._play.terrain.is_mined(course.end):
            share += harm[survey.mines(unit)]
        if course.overrun:
            share += SURVIVES_OVERRUN * harm[COUNTERATTACK_SUPERIORITY]
        for barrage in self._barrages:
            entries = barrage.entries(course.path, survey.hard[unit.id])
            share += entries * harm[barrage.strength - unit.defense]
        return share

    def friendly_fire(self, course: Course) -> float:
        survey = self._survey
        return sum(
            survey.harm(friend)[course.strength - survey.protection(friend, friend.hex)]
            * survey.stakes[friend.id]
            for friend in (survey.units if course.area else ())
            if friend.hex in course.area
        )
