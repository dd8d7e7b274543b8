"""What a unit has time for, with the chits that are left."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from hexside.games.ss_panzer.advice.survey import Survey
from hexside.games.ss_panzer.closing import CLOSE_COMBAT_IMPULSES
from hexside.games.ss_panzer.sequence import CLOSE_COMBAT
from hexside.games.ss_panzer.units import GERMAN, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.movement import POINT, Passage, Reach

LONGEST_MARCH = 2
HORIZON = 8
"""In impulses, or rounds of close combat. Nothing later is foreseen."""


class Timing(NamedTuple):
    chance: float
    """That a unit has the impulses to arrive."""
    rounds: float
    """Of close combat after it does."""
    impulses: float
    """Those in which it can expect to act, from the one in which it arrives."""


@lru_cache(maxsize=512)
def _marches(passage: Passage, start: Hex, budget: int) -> Reach:
    return passage.reach(bytearray(len(passage.board)), [start], budget, one_hex=True)


class Timetable:
    """It serves for a whole impulse, in which the cup stays the same."""

    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._timings: dict[tuple[str, bool, int], Timing] = {}
        self.rounds = min(HORIZON, survey.rounds)

    def moves(self, unit: Unit, start: Hex, goals: list[Hex]) -> dict[Hex, int]:
        """How many it needs for each goal within a march, if nobody is in the way."""
        allowance = unit.movement * POINT
        if not allowance:
            return {}
        reach = _marches(self._survey.play.terrain.passage(unit), start, LONGEST_MARCH * allowance)
        return {h: ceil(cost / allowance) for h in goals if (cost := reach.cost(h)) > 0}

    def timing(self, unit: Unit, suppressed: bool, moves: int = 1) -> Timing:
        key = (unit.formation, suppressed, moves)
        if key not in self._timings:
            chits = list(self._chits(unit))
            recovers = min(1.0, self._survey.play.numbers.recover_on / 6)
            waiting, chance, rounds, impulses = 1.0, 0.0, 0.0, 0.0
            for start, (new_turn, _) in enumerate(chits[: max(0, len(chits) - moves + 1)]):
                rolls = new_turn + (unit.side == GERMAN)
                sets_out = waiting * (1 - (1 - recovers) ** rolls if suppressed else 1)
                arrival = start + moves - 1
                chance += sets_out
                rounds += sets_out * chits[arrival][1]
                impulses += sets_out * (len(chits) - arrival)
                waiting -= sets_out
            self._timings[key] = Timing(chance, chance and rounds / chance, impulses)
        return self._timings[key]

    def _chits(self, unit: Unit) -> Iterator[tuple[bool, float]]:
        """For each to come: whether a new turn brings it, and the rounds expected after it."""
        survey = self._survey
        later_turns = min(survey.later_turns, HORIZON // CLOSE_COMBAT_IMPULSES - 1)
        turns = [(survey.cup[unit.formation], survey.cup[CLOSE_COMBAT])]
        turns += [(survey.chits(unit), CLOSE_COMBAT_IMPULSES)] * later_turns
        later = sum(rounds for _, rounds in turns)
        for turn, (chits, rounds) in enumerate(turns):
            later -= rounds
            for drawn in range(chits):
                yield bool(turn and not drawn), later + rounds * (chits - drawn) / (chits + 1)
