"""What the moves and fires of a plan would do to the worth of each hex."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import product
from math import prod

from msgspec.structs import replace

from hexside.games.ss_panzer.advice.odds import Odds, fate, steps_kept
from hexside.games.ss_panzer.advice.outlook import Comer, Outlook, Party
from hexside.games.ss_panzer.advice.survey import Survey
from hexside.games.ss_panzer.units import Unit
from hexside.hexes.labels import Hex

Arrival = tuple[str, Hex, float]
"""A unit, the hex from which it closes with an enemy if it does, and the chance of arriving."""
Fire = tuple[str, Odds]
"""A target, and the odds against it."""


class Fronts:
    """For one position. The units that are `planned` for count only where they arrive."""

    def __init__(self, survey: Survey, outlook: Outlook, planned: Collection[str]) -> None:
        self._survey, self._play, self._outlook = survey, survey.play, outlook
        self._planned = planned
        self._origins = {entry.unit: entry.origin for entry in survey.play.tracks.entries}
        self._changes: dict[tuple[Hex, tuple[Arrival, ...], tuple[Fire, ...]], float] = {}
        self._worths: dict[tuple[Hex, tuple[Arrival, ...], tuple[Unit, ...]], float] = {}
        self._comers: dict[Hex, tuple[Comer, ...]] = {}

    def change(self, where: Hex, arrivals: tuple[Arrival, ...], fires: tuple[Fire, ...]) -> float:
        """The fires come first."""
        key = (where, arrivals, fires)
        change = self._changes.get(key)
        if change is None:
            enemies = tuple(self._play.enemies(self._survey.side, where))
            change = -self._worth(where, (), enemies)
            for chance, left in _outcomes(enemies, fires):
                lost = sum(unit.steps for unit in enemies) - sum(unit.steps for unit in left)
                change += chance * (
                    self._outlook.step * lost + self._if_all_set_out(where, arrivals, left)
                )
            self._changes[key] = change
        return change

    def _if_all_set_out(
        self, where: Hex, arrivals: tuple[Arrival, ...], enemies: tuple[Unit, ...]
    ) -> float:
        worth = together = self._worth(where, arrivals, enemies)
        for at, (key, _, arrives) in enumerate(arrivals):
            if arrives < 1:
                without = self._worth(where, arrivals[:at] + arrivals[at + 1 :], enemies)
                stopped = self._outlook.freedom(self._play.units[key], False)
                worth += (1 - arrives) * (without + stopped - together)
        return worth

    def _worth(self, where: Hex, arrivals: tuple[Arrival, ...], enemies: tuple[Unit, ...]) -> float:
        key = (where, arrivals, enemies)
        if key not in self._worths:
            outlook, ours, theirs = (
                self._outlook,
                self._ours(where, arrivals, enemies),
                Party(enemies),
            )
            worth = outlook.worth(where, ours, theirs, outlook.timetable.rounds)
            if ours.units or (
                not enemies and self._play.tracks.control.get(where) == self._survey.side
            ):
                worth -= outlook.threat(where, ours, theirs, self._comers_to(where))
            else:
                worth -= sum(map(outlook.menace, enemies))
            self._worths[key] = worth
        return self._worths[key]

    def _ours(self, where: Hex, arrivals: tuple[Arrival, ...], enemies: tuple[Unit, ...]) -> Party:
        play, side = self._play, self._survey.side
        there = [u for u in play.stack(where) if u.side == side and u.id not in self._planned]
        units = (*there, *(play.units[key] for key, _, _ in arrivals))
        origins = self._origins | {key: origin for key, origin, _ in arrivals if origin}
        if not enemies or not all(unit.id in origins for unit in units):
            return Party(units)
        return Party(
            units, sum(self._outlook.entry_losses(u, origins[u.id], enemies) for u in units)
        )

    def _comers_to(self, where: Hex) -> tuple[Comer, ...]:
        if where not in self._comers:
            self._comers[where] = self._outlook.comers(where, self._survey.in_the_open)
        return self._comers[where]


def _outcomes(
    enemies: tuple[Unit, ...], fires: tuple[Fire, ...]
) -> Iterator[tuple[float, tuple[Unit, ...]]]:
    """Each way in which the fires could leave them, with its chance."""
    aimed_at = defaultdict(list)
    for key, odds in fires:
        aimed_at[key].append(odds)
    for each in product(*(_fates(unit, aimed_at[unit.id]) for unit in enemies)):
        yield prod(chance for chance, _ in each), tuple(unit for _, unit in each if unit.steps)


def _fates(unit: Unit, fires: list[Odds]) -> list[tuple[float, Unit]]:
    if not fires:
        return [(1.0, unit)]
    unhit, keeps = fate(unit, fires).unhit, steps_kept(unit, fires)
    keeps[-1] -= unhit
    hit = [
        (chance, replace(unit, steps=steps, suppressed=True)) for steps, chance in enumerate(keeps)
    ]
    return [(chance, each) for chance, each in ((unhit, unit), *hit) if chance > 0]
