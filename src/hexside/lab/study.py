"""A run of games, in one variant or two, and what it adds up to."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from hexside.components.files import read_bytes
from hexside.core.errors import InputError
from hexside.core.rulebook import Rulebook
from hexside.core.state import Result
from hexside.hexes.labels import Hex
from hexside.lab import statistics
from hexside.lab.simulation import Played, Simulation
from hexside.lab.statistics import Estimate
from hexside.lab.workers import Job
from hexside.match.recordfile import MAX_RECORD_BYTES, write_whole


class Crash(NamedTuple):
    seed: int
    fault: str
    record: str


@dataclass
class Findings:
    """Of one variant. Only sums and results are kept, and none depends on the order of games."""

    seating: dict[str, str]
    results: dict[int, Result] = field(default_factory=dict)
    actions: int = 0
    cites: Counter[str] = field(default_factory=Counter)
    games_citing: Counter[str] = field(default_factory=Counter)
    battles: Counter[Hex] = field(default_factory=Counter)
    points: list[Counter[str]] = field(default_factory=list)
    """Summed over the games, after each turn. One that ends early keeps its last score."""
    crashes: list[Crash] = field(default_factory=list)

    def add(self, played: Played, result: Result, turns: int) -> None:
        self.results[played.seed] = result
        self.actions += played.verbs.total()
        self.cites += played.cites
        self.games_citing.update(played.cites.keys())
        self.battles += played.battles
        if played.points:
            self.points = self.points or [Counter() for _ in range(turns)]
            for turn, total in enumerate(self.points):
                total.update(played.points[min(turn, len(played.points) - 1)])

    def wins(self, side: str | None) -> int:
        """With None, the draws."""
        return sum(result.winner == side for result in self.results.values())

    def win_rate(self, side: str | None) -> Estimate:
        return statistics.share(self.wins(side), len(self.results))

    def mean_points(self, side: str) -> Estimate:
        return statistics.mean([r.points[side] for _, r in sorted(self.results.items())])

    def describe(self) -> dict[str, Any]:
        return {
            "actions": self.actions,
            "cites": dict(sorted(self.cites.items())),
            "results": [
                {"seed": seed, "winner": result.winner, "points": result.points}
                for seed, result in sorted(self.results.items())
            ],
            "crashes": [crash._asdict() for crash in sorted(self.crashes)],
        }


class Study:
    """With `compare` or `swap`, every seed is played a second time with that one change."""

    def __init__(
        self,
        simulation: Simulation,
        seeds: Sequence[int],
        rulebook: Rulebook,
        *,
        compare: str = "",
        swap: bool = False,
        folder: Path = Path(),
    ) -> None:
        if compare and swap:
            raise InputError("Choose --compare or --pairs, not both.")
        self.seeds, self.swap, self._folder = seeds, swap, folder
        compare = _as_reading(compare, rulebook)
        self.clause, self.simulations = compare, [simulation]
        if "=" in compare:
            self.simulations.insert(0, _with_reading(simulation, compare, rulebook))
        elif compare:
            self.clause = rulebook.rule(compare).id
            self.simulations.append(_without(simulation, self.clause, rulebook))
        if swap:
            self.simulations.append(_swapped(simulation))
        self.findings = [Findings(each.seating()) for each in self.simulations]
        self.games = len(seeds) * len(self.simulations)

    def jobs(self) -> Iterator[Job]:
        return (Job(at, seed) for seed in self.seeds for at in range(len(self.simulations)))

    def add(self, job: Job, played: Played) -> None:
        findings, simulation = self.findings[job.variant], self.simulations[job.variant]
        path = self._keep(job, played) if played.record else ""
        if played.result:
            findings.add(played, played.result, simulation.kit.scenarios[simulation.scenario].turns)
        else:
            findings.crashes.append(Crash(played.seed, played.fault, str(path)))

    def finished(self) -> int:
        return sum(len(each.results) + len(each.crashes) for each in self.findings)

    def pairs(self) -> list[tuple[Result, Result]]:
        """For each seed that both variants finished."""
        first, second = (each.results for each in self.findings)
        return [(first[seed], second[seed]) for seed in sorted(first.keys() & second.keys())]

    def pairs_taken(self) -> dict[str, int]:
        """A pair goes to the player with more points over its two games. A tie goes to nobody."""
        taken = dict.fromkeys(self.findings[0].seating.values(), 0)
        for pair in self.pairs():
            totals = dict.fromkeys(taken, 0)
            for findings, result in zip(self.findings, pair, strict=True):
                for side, player in findings.seating.items():
                    totals[player] += result.points[side]
            if len(set(totals.values())) > 1:
                taken[max(totals, key=totals.__getitem__)] += 1
        return taken

    def shift(self, side: str) -> Estimate:
        """How much the clause adds to a side's lead in points over its best rival."""

        def lead(result: Result) -> int:
            return result.points[side] - max(n for s, n in result.points.items() if s != side)

        return statistics.mean([lead(on) - lead(off) for on, off in self.pairs()])

    def favoured(self) -> str | None:
        """The side that the clause helps, if the games show one."""
        shifts = {side: self.shift(side) for side in self.findings[0].seating}
        helped = [
            side for side, shift in shifts.items() if shift.excludes_zero() and shift.value > 0
        ]
        return max(helped, key=lambda side: shifts[side].value, default=None)

    def verdict(self, names: dict[str, str]) -> str:
        pairs, side = self.pairs(), self.favoured()
        if side:
            shift = self.shift(side)
            return (
                f"{self.clause} shifts the balance toward the {names[side]} side, by "
                f"{shift.value:.1f} points (95% interval {shift.low:.1f} to {shift.high:.1f})."
            )
        changed = sum(on != off for on, off in pairs)
        if not changed:
            return f"{self.clause} changed the score in none of {len(pairs)} pairs of games."
        return (
            f"{self.clause} changed the score in {changed} of {len(pairs)} pairs of games, but "
            "they show no shift in the balance that chance would not explain."
        )

    def describe(self, names: dict[str, str]) -> dict[str, Any]:
        described = self.findings[0].describe() | {"interrupted": self.finished() < self.games}
        if self.clause:
            described["compare"] = {
                "clause": self.clause,
                "off": self.findings[1].describe(),
                "shift": {side: self.shift(side)._asdict() for side in self.findings[0].seating},
                "favours": self.favoured(),
                "verdict": self.verdict(names),
            }
        if self.swap:
            described["pairs"] = {
                "played": len(self.pairs()),
                "taken": self.pairs_taken(),
                "swapped": self.findings[1].describe(),
            }
        return described

    def _keep(self, job: Job, played: Played) -> Path:
        """Save a game, under a numbered name if a different one already has its own."""
        simulation = self.simulations[job.variant]
        variant = ("-swapped" if self.swap else "-off") * job.variant
        name = f"{simulation.kit.about.id}-{simulation.scenario}-{job.seed}{variant}"
        name += "-unfinished" * (not played.result)
        for number in count(1):
            path = self._folder / f"{name}{f'-{number}' * (number > 1)}.hexgame"
            if not path.exists() or read_bytes(path, MAX_RECORD_BYTES) == played.record:
                write_whole(path, played.record)
                break
        return path


def _as_reading(compare: str, rulebook: Rulebook) -> str:
    """An optional rule may be named by its clause, and is then compared as NAME=VALUE."""
    if not compare or "=" in compare or (rule := rulebook.rule(compare)).off:
        return compare
    choices = [
        f"{name}={value}"
        for name, reading in rulebook.readings.items()
        if reading.optional and rule.id in reading.clauses
        for value in reading.choices
        if value != reading.default
    ]
    return choices[0] if len(choices) == 1 else compare


def _without(simulation: Simulation, clause: str, rulebook: Rulebook) -> Simulation:
    options = simulation.options
    if clause in options.off:
        raise InputError(f"{clause} is off already, so there is nothing to compare it with.")
    options = rulebook.choose((*options.off, clause), options.readings, options.warn)
    return replace(simulation, options=options)


def _with_reading(simulation: Simulation, choice: str, rulebook: Rulebook) -> Simulation:
    options, (name, _, value) = simulation.options, choice.partition("=")
    chosen = rulebook.choose(options.off, options.readings | {name: value}, options.warn)
    if chosen == options:
        raise InputError(f"{choice} holds already, so there is nothing to compare it with.")
    return replace(simulation, options=chosen)


def _swapped(simulation: Simulation) -> Simulation:
    names = list(simulation.seating().values())
    if len(set(names)) != 2:
        raise InputError("--pairs needs two different players, as in --players greedy,random.")
    one, other = set(names)
    return replace(simulation, players=[other if name == one else one for name in names])
