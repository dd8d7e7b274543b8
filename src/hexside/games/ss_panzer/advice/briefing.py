"""What is worked out once in an impulse, and kept through its fires and moves."""

from functools import cached_property

from hexside.games.ss_panzer.advice.glance import share_out
from hexside.games.ss_panzer.advice.matchups import Matchups
from hexside.games.ss_panzer.advice.orders import battle_group, likely_hexes, orders_in
from hexside.games.ss_panzer.advice.outlook import Outlook
from hexside.games.ss_panzer.advice.plan import ImpulsePlan
from hexside.games.ss_panzer.advice.survey import Order, Survey
from hexside.games.ss_panzer.routes import Route
from hexside.games.ss_panzer.units import Unit
from hexside.hexes.labels import Hex

SECOND_THOUGHTS = 7


class Briefing:
    def __init__(self, survey: Survey, matchups: Matchups) -> None:
        self._survey, self._matchups = survey, matchups
        self._ways: dict[Unit, dict[Hex, Route]] = {}

    @cached_property
    def goals(self) -> dict[str, Hex]:
        return share_out(self._survey)

    @cached_property
    def outlook(self) -> Outlook:
        return Outlook(self._survey, self._matchups)

    def plan(self, survey: Survey, ready: list[Unit]) -> ImpulsePlan:
        group = battle_group(survey, ready)
        orders = {unit.id: self._orders(survey, unit) for unit in group}
        plan = ImpulsePlan(survey, self.outlook, orders, self.goals, ready)
        # It is planned again after every fire, and a poor hex will not have become a good one.
        for unit in group:
            kept = {unit.hex, *survey.play.tracks.control}
            kept.update(order.hex for order in plan.ranked[unit.id][:SECOND_THOUGHTS])
            self._ways[unit] = {h: way for h, way in self._ways[unit].items() if h in kept}
        return plan

    def _orders(self, survey: Survey, unit: Unit) -> dict[Order, Route]:
        if unit not in self._ways:
            hexes = likely_hexes(survey, unit, self.goals.get(unit.id, unit.hex))
            self._ways[unit] = survey.ways(unit, hexes)
        return orders_in(survey, unit, self._ways[unit])
