"""The units of one impulse: where they can go, where they are wanted, and how to get them there."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from hexside.core.action import Action
from hexside.core.step import Step
from hexside.games.red_god_of_war.advice.survey import Survey
from hexside.games.red_god_of_war.advice.threats import Threats
from hexside.games.red_god_of_war.allowance import end_move, movement_left
from hexside.games.red_god_of_war.attackers import objections_to_attacking, objections_to_target
from hexside.games.red_god_of_war.movement import ENTRAIN, Movement, movement_range
from hexside.games.red_god_of_war.odds import Battle
from hexside.games.red_god_of_war.position import Play, has_room
from hexside.games.red_god_of_war.rail import objections_to_entraining, railway
from hexside.games.red_god_of_war.results import Advance, Retreat
from hexside.games.red_god_of_war.supply import draws_on
from hexside.games.red_god_of_war.units import GERMAN, SOVIET, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.movement import POINT, Reach
from hexside.mechanics.zones import ENEMY, ENEMY_ZONE

PULL = {SOVIET: 0.35, GERMAN: 0.3}
"""For each hex that a group comes nearer to its goal."""
LINE_PULL = 0.07
"""The same for German infantry in the line, which has a job already."""
DUG_IN = 0.6
"""For each of its steps, if it stays there."""
LAST_PULL = 0.2
"""The share of the pull that is left in the last turn."""
FALLING_OFF = 1.7
"""The power of its distance by which an objective loses its appeal."""
GUARD = {SOVIET: 0.4, GERMAN: 1.0}
"""The appeal of guarding a threatened objective, against that of taking one."""
URGENT = 1.5
"""The appeal of relieving one that is cut off, and the most for guarding one."""
PAYING_ODDS = 3
FORAY = 0.2
"""The appeal to the Germans of an objective behind the Soviet line."""
STRONGPOINT = 12
"""The defence that halves an objective's appeal."""
IN_RADIUS = 0.15
"""For each point of attack that can draw combat supply next turn."""
AT_THE_EDGE = 0.6
"""The share of that at the very edge of the radius, where any enemy zone is in the way."""
STRAYING = 0.1
"""For each hex by which a unit is too far from its HQ for that."""
REUNION = 1.0
"""For each other regiment of its division that a regiment joins."""


class Order(NamedTuple):
    """Where a group goes, and what it attacks from there, if anything."""

    hex: Hex
    target: Hex = ""


@dataclass(eq=False)
class Group:
    """A unit, or the regiments of a mechanized division that share a hex."""

    units: Sequence[Unit]
    hexes: list[Hex]
    """Where it can end this phase, beginning with where it is."""
    posts: dict[Hex, list[Hex]]
    """For each enemy hex that it can attack, the hexes to do it from."""

    @property
    def leader(self) -> Unit:
        return self.units[0]


Orders = Mapping[Group, Order]


class Impulse:
    """A phase of movement or combat, or an advance. In the mechanized phase, attacks overrun."""

    def __init__(self, play: Play, side: str, random: Callable[[], float]) -> None:
        step = play.state.stack[-1]
        phase = next((each for each in reversed(play.state.stack) if each.is_phase), step)
        self.survey, self.side, self.random = Survey(play, side), side, random
        self.overruns = isinstance(phase, Movement) and phase.mechanized
        self.is_march = isinstance(step, Movement) and not step.mechanized
        self.advance_to = step.target if isinstance(step, Advance) else ""
        self._movers = _movers(play, step)
        active = [unit for unit in play.present(play.tracks.active) if unit.side == side]
        will_move = [u.id for u in active if u.moves_twice and not self.overruns]
        sector = [step.origin] if isinstance(step, Retreat) else [unit.hex for unit in active]
        self.threats = Threats(self.survey, sector, will_move)
        together: dict[object, list[Unit]] = {}
        for unit in active:
            key = unit.division or unit.id, unit.hex, unit.id in self._movers
            together.setdefault(key, []).append(unit)
        self.groups = [self._group(units) for units in together.values()]
        self._active = active
        self._appeals = self._appeal_of_objectives()
        self.station = cache(self._station)
        self._goal = cache(self._choose_goal)
        self._roads = cache(self._roads_to)

    # Where a group can go

    def _group(self, units: Sequence[Unit]) -> Group:
        play, leader = self.survey.play, units[0]
        hexes = [leader.hex]
        if self.advance_to:
            onward = [self.advance_to] if leader.id in self._movers else []
            return Group(units, hexes + onward, {})
        if leader.id in self._movers:
            ranges = [movement_range(play, unit) for unit in units]
            hexes = [at for at in ranges[0].hexes() if all(at in each for each in ranges)]
        posts: dict[Hex, list[Hex]] = {}
        for post in hexes:
            for target in self._targets(units, post):
                posts.setdefault(target, []).append(post)
        if leader.id in self._movers and not leader.division and self._can_entrain(play, leader):
            hexes = hexes + railway(play, leader).hexes()
        if leader.is_hq and not self.survey.last_turn:
            # An HQ is too precious to go raiding.
            hexes = [at for at in hexes if play.tracks.control.get(at, self.side) == self.side]
        return Group(units, list(dict.fromkeys([leader.hex, *hexes])), posts)

    def _targets(self, units: Sequence[Unit], post: Hex) -> list[Hex]:
        play, side = self.survey.play, self.side
        near = [at for at in play.board.neighbours[post] if play.contact(side, at) & ENEMY]
        if not near or units[0].is_hq or (self.overruns and not units[0].is_mechanized):
            return []
        with self.survey.trial():
            if post != units[0].hex:
                for unit in units:
                    end_move(play, unit, movement_range(self.survey.start, unit).cost(post))
                self.survey.shift(units, post)
            moved = play.present(unit.id for unit in units)
            return [at for at in near if can_attack(play, moved, Battle(at, self.overruns))]

    def _can_entrain(self, play: Play, unit: Unit) -> bool:
        on_rails = self.is_march and unit.hex in play.terrain.stations
        return on_rails and play.allows(objections_to_entraining(play, unit, False))

    # Where it is wanted

    def _appeal_of_objectives(self) -> dict[Hex, float]:
        survey, play, reply = self.survey, self.survey.play, self.threats.reply()
        appeals = {}
        for where, objective in play.charts.objectives.items():
            defense = sum(unit.defense for unit in play.stack(where))
            if survey.holder(where) != self.side:
                is_foray = self.side == GERMAN and objective.holder == SOVIET
                appeal = (FORAY if is_foray else 1.0) / (1 + defense / STRONGPOINT)
            elif where not in survey.supplied(self.side):
                appeal = URGENT
            else:
                pressure = self.threats.strength(reply, where) / (PAYING_ODDS * (defense + 1))
                appeal = GUARD[self.side] * min(URGENT, pressure)
            appeals[where] = appeal * objective.points
        return appeals

    def _choose_goal(self, start: Hex) -> Hex:
        def appeal(where: Hex) -> float:
            hexes = self.survey.distance(start, where)
            return self._appeals[where] / math.pow(2 + hexes, FALLING_OFF)

        return max(self._appeals, key=appeal, default=start)

    def _roads_to(self, goal: Hex, is_mechanized: bool) -> Reach:
        play = self.survey.play
        return play.terrain.march[is_mechanized].reach(bytearray(len(play.board)), [goal])

    def _station(self, group: Group, where: Hex) -> float:
        """What a hex is worth to a group for the turns to come, wherever the others go."""
        survey, leader = self.survey, group.leader
        if leader.is_hq:
            return 0.0
        goal = self._goal(leader.hex)
        roads, hexes = self._roads(goal, leader.is_mechanized), survey.distance(where, goal)
        way = (hexes + roads.cost(where) / POINT) / 2 if where in roads else 2 * hexes
        pull, stay = PULL[self.side], 0.0
        in_line = "german-setup" in survey.play.board.terrain[leader.hex]
        if self.side == GERMAN and in_line and not leader.is_mechanized and not leader.cut_off:
            pull, stay = LINE_PULL, DUG_IN * leader.steps * (where == leader.hex)
        return (stay - pull * way) * (LAST_PULL if survey.last_turn else 1.0)

    def cohesion(self, group: Group, where: Hex) -> float:
        """What it is worth that a group in this hex is near its HQ and with its division."""
        play, leader = self.survey.play, group.leader
        if self.survey.last_turn:
            return 0.0
        if leader.is_hq:
            command = play.present(unit.id for unit in self._active if draws_on(unit, leader))
            return sum(self._in_touch(unit, unit.hex, where) for unit in command)
        seat = play.units[leader.hq or play.tracks.active_hq or leader.id].hex
        worth = sum(self._in_touch(unit, where, seat) for unit in group.units) if seat else 0.0
        if leader.division:
            fellows = sum(unit.division == leader.division for unit in play.stack(where))
            worth += REUNION * fellows
        return worth

    def _in_touch(self, unit: Unit, where: Hex, seat: Hex) -> float:
        beyond = self.survey.distance(seat, where) - self.survey.play.numbers.supply.radius
        if beyond > 0:
            return -STRAYING * beyond
        return IN_RADIUS * unit.attack * (1.0 if beyond else AT_THE_EDGE)

    # Carrying out orders

    def battle(self, target: Hex, groups: Iterable[Group]) -> Battle:
        """The attack that these groups make from where they now stand."""
        play = self.survey.play
        attackers = play.present(unit.id for group in groups for unit in group.units)
        if self.overruns:
            attackers = [unit for unit in attackers if unit.hex == attackers[0].hex]
        return supported(play, Battle(target, self.overruns, tuple([u.id for u in attackers])))

    def marches(self, orders: Orders) -> tuple[list[Action], Play]:
        """The moves, in an order that makes them legal, and the position that they leave."""
        play = self.survey.start.copy()
        waiting = [
            (unit, order.hex)
            for group, order in orders.items()
            for unit in group.units
            if order.hex != unit.hex
        ]

        # A step from zone to zone must be made before the friend that it joins has left.
        def needs_a_friend(unit: Unit, where: Hex) -> bool:
            zones = play.contact(self.side, unit.hex) & play.contact(self.side, where)
            return bool(zones & ENEMY_ZONE and play.stack(where))

        waiting.sort(key=lambda march: not needs_a_friend(*march))
        actions: list[Action] = []
        while march := next((each for each in waiting if self._way(play, *each)), None):
            waiting.remove(march)
            unit, where = march
            way = self._way(play, unit, where)
            actions += [Action("select", unit.id), *way]
            if ENTRAIN in way:
                play.track(railed=(*play.tracks.railed, unit.id))
                end_move(play, unit, movement_left(play, unit))
            else:
                end_move(play, unit, movement_range(play, unit).cost(where))
            play.place(unit, where)
        return actions, play

    def _way(self, play: Play, unit: Unit, where: Hex) -> list[Action]:
        if not has_room(play, [unit], where):
            return []
        if where in movement_range(play, unit):
            return [Action("move", hex=where)]
        if self._can_entrain(play, unit) and where in railway(play, unit):
            return [ENTRAIN, Action("rail", hex=where)]
        return []


def _movers(play: Play, step: Step[Play]) -> list[str]:
    if isinstance(step, Advance):
        return [action.unit for action in step.offers(play, step.side) if action.unit]
    return step.yet_to_act(play, step.side) if isinstance(step, Movement) else []


def can_attack(play: Play, units: Sequence[Unit], battle: Battle) -> bool:
    side = units[0].side
    return play.allows(objections_to_target(play, side, battle)) and all(
        play.allows(objections_to_attacking(play, side, unit, battle)) for unit in units
    )


def supported(play: Play, battle: Battle) -> Battle:
    """The battle with a stocked supply point, if an HQ in range has one."""
    attackers = play.present(battle.attackers)
    for hq in play.headquarters(attackers[0].side):
        if hq.supply_points and any(play.in_range(hq, unit.hex) for unit in attackers):
            return replace(battle, supply_from=hq.id)
    return battle
