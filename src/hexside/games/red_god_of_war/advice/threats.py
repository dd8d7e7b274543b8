"""What the enemy could do in reply: where it can go, and how hard it can strike."""

from collections.abc import Sequence
from operator import itemgetter
from statistics import mode
from typing import NamedTuple

from msgspec.structs import replace

from hexside.games.red_god_of_war.advice.survey import GROUND, Survey, cost_of_encirclement
from hexside.games.red_god_of_war.allowance import allowance
from hexside.games.red_god_of_war.command import is_leaderless
from hexside.games.red_god_of_war.odds import (
    Battle,
    Combat,
    defenders_shifts,
    defense_strength,
    has_integrity,
)
from hexside.games.red_god_of_war.position import Play
from hexside.games.red_god_of_war.units import Supply, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.movement import POINT
from hexside.mechanics.shares import percent
from hexside.mechanics.supply import trace
from hexside.mechanics.zones import ENEMY, ENEMY_ZONE

SECTOR = 8
"""Hexes. Enemy units farther than this from all the units that are acting are ignored."""
LIKELY_SHIFTS = 2
"""An attacker usually has a supplied HQ in range, and tanks with its infantry."""
STRENGTH_A_HEX = 14
"""About the most that can attack from one hex."""
NEXT_TURN = 0.75
"""How much a threat counts when the enemy has no chit left in the cup."""
BLOWS = (0.8, 0.45, 0.25, 0.15)
"""The enemy cannot strike everywhere: the weight of its best blow, its second best, and so on."""
RAID = 0.9
"""The weight of walking into an empty objective, which takes no blow at all."""
EXPOSURE = 0.3
"""The chance that a supply line is cut, if the enemy can reach every way that it could run."""
SECOND_MOVE = 0.3
"""How much a threat counts to units that can still drive away from it."""


class Range(NamedTuple):
    """The numbers of the hexes that a force could attack from, and could end its impulse in."""

    posts: frozenset[int]
    raids: frozenset[int]


class Force:
    """Enemy units of one HQ that start in one hex and move alike."""

    def __init__(self, play: Play, units: Sequence[Unit]) -> None:
        shares, self._leader = play.numbers.supply.attack, units[0]
        self.hq = self._leader.hq
        self._starts = [self._leader.hex] if self._leader.hex else self._leader.entry

        def doubled(unit: Unit) -> bool:
            # A division that has yet to arrive is whole.
            return has_integrity(play, unit) if unit.hex else bool(unit.division)

        self.strength = sum(
            percent(unit.attack, shares[unit.supply]) * (2 if doubled(unit) else 1)
            for unit in units
        )
        self._march = play.terrain.march[self._leader.is_mechanized]
        self._budget = allowance(play, self._leader) * POINT
        unopposed = self._search(bytearray(len(play.board)))
        self._flags_in_reach = itemgetter(*unopposed.raids)
        self._known: dict[object, Range] = {}

    def range(self, flags: bytearray) -> Range:
        key = self._flags_in_reach(flags)
        if key not in self._known:
            self._known[key] = self._search(flags)
        return self._known[key]

    def _search(self, flags: bytearray) -> Range:
        index = self._march.board.index
        starts = [where for where in self._starts if not flags[index[where]] & ENEMY]
        first = last = self._march.reach(flags, starts, self._budget, one_hex=True)
        if self._leader.moves_twice:
            last = self._march.reach(flags, first.hexes(), self._budget, one_hex=True)
        return Range(frozenset(first.numbers), frozenset(last.numbers))


Reply = list[tuple[Force, Range]]


class Threats:
    def __init__(self, survey: Survey, near: Sequence[Hex], will_move: Sequence[str]) -> None:
        """`will_move` names the side's units that have another move before the enemy's."""
        self._survey, self._will_move = survey, frozenset(will_move)
        self._weather = survey.start.tracks.weather
        self.weight = 1.0
        play = survey.start.copy()
        if survey.enemy not in survey.to_come:
            self._weather, self.weight = mode(play.numbers.weather.by_die), NEXT_TURN
            play.track(weather=self._weather)
        stacks: dict[object, list[Unit]] = {}
        for unit in play.units.values():
            if unit.side == survey.enemy and (foe := self._as_it_will_act(play, unit)):
                starts = (foe.hex,) if foe.hex else foe.entry
                if any(survey.distance(a, b) <= SECTOR for a in starts for b in near):
                    stacks.setdefault((starts, foe.hq, foe.is_mechanized), []).append(foe)
        self.forces = [Force(play, units) for units in stacks.values()]
        self._foes = [unit for units in stacks.values() for unit in units]
        has_stock = any(hq.supply_points for hq in play.headquarters(survey.enemy))
        self._shifts = LIKELY_SHIFTS + has_stock
        self._defences: dict[tuple[Unit, ...], tuple[int, int]] = {}

    def _as_it_will_act(self, play: Play, unit: Unit) -> Unit | None:
        if unit.is_hq or unit.eliminated or is_leaderless(play, unit):
            return None
        if not unit.hex:
            is_due = 0 < unit.arrives <= play.turn + 1 and not self._survey.last_turn
            return unit if is_due else None
        chit_in_cup = unit.hq in play.tracks.cup
        if not unit.hq:
            chit_in_cup = unit.side in self._survey.to_come
        if chit_in_cup and unit.id not in play.tracks.activated:
            return unit
        if self._survey.last_turn:
            return None
        return unit if unit.cut_off else replace(unit, supply=Supply.COMBAT)

    def reply(self) -> Reply:
        flags = self._survey.play.flags[self._survey.enemy]
        return [(force, force.range(flags)) for force in self.forces]

    def strength(self, reply: Reply, where: Hex, *, overruns: bool = False) -> int:
        """The most that one enemy HQ could bring against a hex, in an attack or any overrun."""
        board = self._survey.play.board
        around = board.linked[board.index[where]]
        by_hq: dict[str, int] = {}
        posts: set[int] = set()
        for force, reach in reply:
            hexes = reach.raids if overruns else reach.posts
            if not hexes.isdisjoint(around):
                by_hq[force.hq] = by_hq.get(force.hq, 0) + force.strength
                posts |= hexes.intersection(around)
        return min(max(by_hq.values(), default=0), STRENGTH_A_HEX * len(posts))

    def risk(self, reply: Reply, where: Hex) -> float:
        """What the enemy could expect from striking at one of the side's stacks or objectives."""
        survey = self._survey
        play, stack = survey.play, survey.play.stack(where)
        if not stack:
            number, swing = play.board.index[where], survey.swing(where)
            is_open = swing and any(number in reach.raids for _, reach in reply)
            return swing if is_open else 0.0
        # An HQ with no escort falls even to an overrun at the end of a second move.
        strength = self.strength(reply, where, overruns=stack[0].is_hq and not stack[1:])
        if not strength:
            return 0.0
        defense, shifts = self._defence(where, stack)
        column = play.charts.table.shifted(play.charts.odds(strength, defense)[0], shifts)
        prize = survey.swing(where) + GROUND * survey.future
        risk = max(0.0, survey.expected(column, survey.garrison(where), prize))
        if all(unit.id in self._will_move for unit in stack) and not survey.swing(where):
            return SECOND_MOVE * risk
        return risk

    def _defence(self, where: Hex, stack: tuple[Unit, ...]) -> tuple[int, int]:
        if stack not in self._defences:
            survey, play = self._survey, self._survey.play
            terrain = play.board.terrain[where]
            combat = Combat(play, survey.enemy, Battle(where), self._foes, stack, terrain)
            with survey.trial():
                play.track(weather=self._weather)
                shifts = sum(columns for columns, _, _ in defenders_shifts(combat))
            self._defences[stack] = defense_strength(combat).total, shifts + self._shifts
        return self._defences[stack]

    def danger(self) -> float:
        """What the enemy's best reply is worth, against the whole position."""
        if not self.forces:
            return 0.0
        survey, play, reply = self._survey, self._survey.play, self.reply()
        held = [where for where, stack in play.stacks.items() if stack[0].side == survey.side]
        objectives = [at for at in play.charts.objectives if survey.holder(at) == survey.side]
        risks = sorted((self.risk(reply, where) for where in held), reverse=True)
        blows = sum(weight * risk for weight, risk in zip(BLOWS, risks, strict=False))
        blows += BLOWS[-1] * sum(risks[len(BLOWS) :])
        raids = sum(self.risk(reply, where) for where in objectives if not play.stack(where))
        exposed = self._exposed(reply, held, objectives)
        return self.weight * (blows + RAID * raids + EXPOSURE * exposed)

    def _exposed(self, reply: Reply, held: Sequence[Hex], objectives: Sequence[Hex]) -> float:
        """What would be cut off if the enemy blocked every hex that it can reach."""
        survey, play = self._survey, self._survey.play
        flags = play.flags[survey.side].copy()
        for number in frozenset[int]().union(*(reach.raids for _, reach in reply)):
            flags[number] |= ENEMY_ZONE
        secure = trace(play.terrain.supply, flags, play.charts.sources[survey.side])
        supplied = survey.supplied(survey.side)
        swings = [survey.swing(at) for at in objectives if at not in secure and at in supplied]
        loss = sum(swings) / 2 * (1 - survey.relief(survey.side))
        if not survey.last_turn and survey.enemy in survey.to_come:
            stacks = [play.stacks[at] for at in held if at not in secure and at in supplied]
            loss += sum(map(cost_of_encirclement, stacks))
        return loss
