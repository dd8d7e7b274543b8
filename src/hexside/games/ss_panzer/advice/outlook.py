"""What each unit could still do for each objective, with the chits that are left."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from math import ceil
from typing import NamedTuple

from hexside.games.ss_panzer.advice.contest import Force, Stake, chance_of_falling
from hexside.games.ss_panzer.advice.gunnery import Fate, fate
from hexside.games.ss_panzer.advice.survey import Survey
from hexside.games.ss_panzer.closing import CLOSE_COMBAT_IMPULSES
from hexside.games.ss_panzer.sequence import CLOSE_COMBAT
from hexside.games.ss_panzer.units import ENEMY_OF, GERMAN, SOVIET, Type, Unit
from hexside.hexes.labels import Hex

GETS_THROUGH = {SOVIET: 0.7, GERMAN: 0.65}
"""The chance that a unit is not stopped by fire, for each move that it needs."""
LONGEST_MARCH = 3
NEARNESS = 2.5
"""How strongly a unit prefers the nearer of two objectives."""
FLEXIBILITY = 0.8
"""A unit can wait to see where it is needed, so its shares add up to more than one."""
LEAST_SHARE = 0.06
LEAST_INTEREST = 0.05
LEAST_DASH = 0.4
SHOT = 0.5
"""An impulse of fire from outside a hex, in rounds of close combat."""
LATER = 0.65
"""Our own attacks to come are marked down, or each would be left to the next impulse."""
TIED_DOWN = 0.3
"""What is left of a unit's use elsewhere when it is in a close combat."""
SALLY = 0.1
"""The same when it stands on an objective."""

Stakes = Mapping[Hex, Stake]


class Timing(NamedTuple):
    chance: float
    """That a unit has the impulses to arrive."""
    rounds: float
    """Of close combat after it does, times that chance."""
    impulses: float
    """The same for its own impulses, with the one in which it arrives."""


class Outlook:
    """It serves for a whole impulse, in which the cup stays the same."""

    def __init__(self, survey: Survey) -> None:
        self._survey, play = survey, survey.play
        self._stacking = play.numbers.stacking
        self._control = play.tracks.control
        self._timings: dict[tuple[str, bool, int], Timing] = {}
        self._rates: dict[str, tuple[float, ...]] = {}
        self._stakes: dict[tuple[object, ...], Stakes] = {}
        self._forces: dict[tuple[Stake, ...], Force] = {}
        self._engaged = {where for where in self._control if play.is_close_combat(where)}
        self._targets = {
            side: {
                _armour(unit): unit
                for unit in play.units.values()
                if unit.side == side and not unit.off_map
            }
            for side in ENEMY_OF
        }
        """For each side, a unit of each class of target."""

        # Units are drawn to the objectives that are in doubt, which takes a first guess to find.
        self._interest = dict.fromkeys(self._control, 1.0)
        chances = self.chances()
        self._interest = {
            where: survey.importance(where) * (LEAST_INTEREST + (chance * (1 - chance)) ** 0.5)
            for where, chance in chances.items()
        }
        self._stakes.clear()

    def chances(self) -> dict[Hex, float]:
        """Of holding each objective at the end, with every unit as it stands."""
        play = self._survey.play
        stakes = gathered(
            self.stakes(unit, unit.hex, fate(unit, ()), play.is_close_combat(unit.hex))
            for unit in play.units.values()
            if unit.hex
        )
        return {where: self.chance(where, stakes[where]) for where in self._control}

    def chance(self, objective: Hex, stakes: list[Stake]) -> float:
        """That our side holds it at the end."""
        holder = self._control[objective]
        attack = self._force(tuple([stake for stake in stakes if stake.side != holder]))
        defence = self._force(tuple([stake for stake in stakes if stake.side == holder]))
        falls = chance_of_falling(attack, defence)
        return 1 - falls if holder == self._survey.side else falls

    def stakes(self, unit: Unit, where: Hex, outcome: Fate, engaged: float) -> Stakes:
        """For a unit that ends this impulse in a hex, with some chance of a close combat there."""
        key = (unit.id, unit.suppressed, where, outcome, engaged)
        if key not in self._stakes:
            found = self._find_stakes(unit, where, outcome, engaged) if outcome.alive else ()
            self._stakes[key] = dict(found)
        return self._stakes[key]

    def _find_stakes(
        self, unit: Unit, where: Hex, outcome: Fate, engaged: float
    ) -> Iterator[tuple[Hex, Stake]]:
        survey = self._survey
        corps = unit.formation if unit.side == SOVIET and unit.type is not Type.STATIC else ""
        armour = list(self._targets[unit.side]).index(_armour(unit))
        steps = outcome.steps / outcome.alive

        def stake(inside: bool, presence: float, dash: float, rounds: float) -> Stake:
            kills = tuple([rate * rounds for rate in self._rates_of(unit)])
            return Stake(unit.side, corps, inside, presence, dash, steps, armour, kills)

        free = outcome.alive
        if where in self._control:
            yield where, stake(True, outcome.alive, 0.0, survey.rounds)
            free *= SALLY
        free *= 1 - engaged * (1 - TIED_DOWN)
        fresh = 0.0 if unit.suppressed else outcome.unhit / outcome.alive
        for objective, moves, share in self._shares(unit, where):
            ready, down = self._timing(unit, False, moves), self._timing(unit, True, moves)
            timing = Timing(
                *(fresh * a + (1 - fresh) * b for a, b in zip(ready, down, strict=True))
            )
            if timing.chance:
                shots = 0.0 if objective in self._engaged else SHOT * timing.impulses
                comes = free * timing.chance * GETS_THROUGH[unit.side] ** moves
                if unit.side == survey.side != self._control[objective]:
                    comes *= LATER
                dash = comes * min(1.0, LEAST_DASH + share) / moves
                rounds = max(timing.rounds, shots) / timing.chance
                yield objective, stake(False, comes * share**FLEXIBILITY, dash, rounds)

    def _shares(self, unit: Unit, where: Hex) -> list[tuple[Hex, int, float]]:
        """The objectives that it might go on to, the moves to each, and how likely it is to."""
        if not unit.movement:
            return []
        most, appeals = min(LONGEST_MARCH, self._survey.impulses(unit)), []
        for objective, interest in self._interest.items():
            march = self._survey.approaches(unit, objective)[where] / unit.movement
            if 0 < march <= most:
                appeals.append((objective, ceil(march), interest / (1 + march) ** NEARNESS))
        total = sum(appeal for _, _, appeal in appeals)
        return [
            (objective, moves, appeal / total)
            for objective, moves, appeal in appeals
            if appeal > LEAST_SHARE * total
        ]

    def _timing(self, unit: Unit, suppressed: bool, moves: int) -> Timing:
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
            self._timings[key] = Timing(chance, rounds, impulses)
        return self._timings[key]

    def _chits(self, unit: Unit) -> Iterator[tuple[bool, float]]:
        """For each to come: whether a new turn brings it, and the rounds expected after it."""
        survey = self._survey
        turns = [(survey.cup[unit.formation], survey.cup[CLOSE_COMBAT])]
        turns += [(survey.chits(unit), CLOSE_COMBAT_IMPULSES)] * survey.later_turns
        later = survey.rounds
        for turn, (chits, rounds) in enumerate(turns):
            later -= rounds
            for drawn in range(chits):
                yield bool(turn and not drawn), later + rounds * (chits - drawn) / (chits + 1)

    def _rates_of(self, unit: Unit) -> tuple[float, ...]:
        if unit.id not in self._rates:
            targets = self._targets[ENEMY_OF[unit.side]].values()
            rates = tuple(self._survey.gunnery.close(unit, target) for target in targets)
            self._rates[unit.id] = rates or (1.0,)
        return self._rates[unit.id]

    def _force(self, stakes: tuple[Stake, ...]) -> Force:
        if stakes not in self._forces:
            self._forces[stakes] = Force(stakes, self._stacking)
        return self._forces[stakes]


def gathered(each_unit: Iterable[Stakes]) -> dict[Hex, list[Stake]]:
    """By objective."""
    found = defaultdict(list)
    for stakes in each_unit:
        for objective, stake in stakes.items():
            found[objective].append(stake)
    return found


def _armour(unit: Unit) -> int | None:
    return unit.armour if unit.is_vehicle else None
