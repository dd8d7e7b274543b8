"""What ground, supply lines and battles are worth to a side. All weights are in victory points."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache

from msgspec.structs import replace

from hexside.core.ruling import Note
from hexside.games.red_god_of_war.advice.odds import Garrison, Odds, column_of
from hexside.games.red_god_of_war.odds import (
    Battle,
    Combat,
)
from hexside.games.red_god_of_war.position import Play
from hexside.games.red_god_of_war.results import has_place_to_stand
from hexside.games.red_god_of_war.supply import supplied_hexes
from hexside.games.red_god_of_war.units import ENEMY_OF, GERMAN, SOVIET, Size, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.movement import Reach
from hexside.mechanics.zones import ENEMY, ENEMY_ZONE

# Besides its victory point, a step is worth the fighting that it has still to do.
FIGHTING_STEP = {SOVIET: 0.7, GERMAN: 1.6}
HORIZON = 3
"""Turns. With more than this to go, the end of the game makes no difference."""

TENURE = 0.7
"""The share of an objective's points that is counted before the last turn."""
RELIEF = 0.5
"""The chance that a cut-off objective is in supply again at the end."""
LAST_RELIEF = 0.25
"""The same in the last turn, if its holder has a chit to come."""
CUT_OFF_STEP = 0.6
CUT_OFF_HQ = 4.0
BREAKOUT = 0.5
"""The chance that a side with a chit to come reopens a line before supply is next traced."""
LINE_HEX = 0.4
"""For each German set-up hex that a unit or a zone covers."""

GROUND = 0.7
"""For driving the enemy from any hex."""
APPROACH = 0.4
"""The share of an objective's points that is added for a hex beside it."""
APPROACH_HEXES = 3


class Survey:
    """One side's reckoning at one decision, with a copy of the position to try things on."""

    def __init__(self, play: Play, side: str) -> None:
        self.start, self.play = play, play.copy()
        self.side, self.enemy = side, ENEMY_OF[side]
        self.last_turn = play.turn >= play.charts.turns
        self.future = min(1.0, max(0, play.charts.turns - play.turn) / HORIZON)
        self.tenure = 1.0 if self.last_turn else TENURE
        self.to_come = {play.units[chit].side for chit in play.tracks.cup}
        self.step_worth = {
            SOVIET: play.numbers.victory.step["soviet"] + FIGHTING_STEP[SOVIET] * self.future,
            GERMAN: play.numbers.victory.step["german"] + FIGHTING_STEP[GERMAN] * self.future,
        }
        self.distance = cache(play.board.distance)
        self.prize = cache(self._prize)
        self.expected = cache(Odds(play.charts, self.step_worth, self.last_turn).expected)
        self._line = [
            play.board.index[where]
            for where, terrain in play.board.terrain.items()
            if side == GERMAN and "german-setup" in terrain
        ]
        self._supplied: dict[tuple[str, bytes], Reach] = {}
        self._garrisons: dict[tuple[Unit, ...], tuple[str, int, bool, bool]] = {}
        self._columns: dict[object, str] = {}

    def shift(self, units: Iterable[Unit], where: Hex) -> None:
        """Set units down in a hex, or with no hex lift them, and leave control as it is."""
        for unit in units:
            self.play.change(unit, hex=where)

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Whatever is shifted inside the block is put back."""
        mark = len(self.play.journal)
        yield
        self.play.rewind(mark)

    # Ground and supply

    def supplied(self, side: str) -> Reach:
        key = side, bytes(self.play.flags[side])
        if key not in self._supplied:
            self._supplied[key] = supplied_hexes(self.play, side)
        return self._supplied[key]

    def holder(self, objective: Hex) -> str:
        stack = self.play.stack(objective)
        return stack[0].side if stack else self.play.tracks.control[objective]

    def swing(self, where: Hex) -> float:
        """What changes hands with a hex: one side loses its points, and the other gains them."""
        objective = self.play.charts.objectives.get(where)
        return 2 * objective.points * self.tenure if objective else 0.0

    def holdings(self) -> float:
        """The side's lead in objectives and in lines of supply."""
        play = self.play
        supplied = {side: self.supplied(side) for side in ENEMY_OF}
        worth = dict.fromkeys(ENEMY_OF, 0.0)
        for where, objective in play.charts.objectives.items():
            holder = self.holder(where)
            share = 1.0 if where in supplied[holder] else self.relief(holder)
            worth[holder] += objective.points * self.tenure * share
        if not self.last_turn:
            for where, stack in play.stacks.items():
                if where not in supplied[side := stack[0].side]:
                    lasting = 1 - BREAKOUT * (side in self.to_come)
                    worth[side] -= lasting * cost_of_encirclement(stack)
            barred = play.flags[SOVIET]
            covered = [number for number in self._line if barred[number] & (ENEMY | ENEMY_ZONE)]
            worth[GERMAN] += LINE_HEX * self.future * len(covered)
        return worth[self.side] - worth[self.enemy]

    def relief(self, side: str) -> float:
        if not self.last_turn:
            return RELIEF
        return LAST_RELIEF if side in self.to_come else 0.0

    def _prize(self, target: Hex) -> float:
        """What taking an enemy hex would gain, apart from the units in it."""
        trial, self.play = self.play, self.start.copy()
        before, defenders = self.holdings(), self.play.stack(target)
        self.shift(defenders, "")
        # One of the defenders changes sides, to stand for whoever advances.
        self.play.put(replace(defenders[0], side=self.side, size=Size.DIVISION))
        gain = max(0.0, self.holdings() - before)
        self.play = trial
        approaches = [
            APPROACH * objective.points / hexes
            for where, objective in self.start.charts.objectives.items()
            if self.start.tracks.control[where] == self.enemy
            and 0 < (hexes := self.distance(target, where)) <= APPROACH_HEXES
        ]
        return gain + (GROUND + max(approaches, default=0.0)) * (1 + self.future) / 2

    # Battles

    def garrison(self, where: Hex) -> Garrison:
        play, stack = self.play, self.play.stack(where)
        side = stack[0].side
        flags, entering = play.flags[side], play.terrain.retreat[0].contact
        around = play.board.linked[play.board.index[where]]
        trapped = all(isinstance(entering(0, flags[near], True), Note) for near in around)
        if stack not in self._garrisons:
            steps = sum(unit.steps for unit in stack if not unit.is_hq)
            has_hq = any(unit.is_hq for unit in stack)
            self._garrisons[stack] = side, steps, has_hq, has_place_to_stand(play, side, where)
        return Garrison(*self._garrisons[stack], trapped)

    def gain(self, battle: Battle) -> float:
        """What an attack can be expected to gain, with the units where they now stand."""
        units = self.play.units
        key = battle, tuple([units[attacker].hex for attacker in battle.attackers])
        if key not in self._columns:
            self._columns[key] = column_of(Combat.of(self.play, self.side, battle))
        target = battle.target
        return self.expected(self._columns[key], self.garrison(target), self.prize(target))


def cost_of_encirclement(stack: Sequence[Unit]) -> float:
    return sum(CUT_OFF_HQ if unit.is_hq else CUT_OFF_STEP * unit.steps for unit in stack)
