"""One game of a soak, played under watch."""

import signal
import sys
import time
import traceback
from collections import Counter, deque
from functools import cache
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from msgspec import Struct

from hexside.core.action import Action
from hexside.core.rulebook import Options, Rulebook
from hexside.core.ruling import Note
from hexside.core.umpire import legal_actions
from hexside.games import find_package, installed
from hexside.match.dice import Dice
from hexside.match.game import Game, load_game, start_match, start_playout
from hexside.match.match import Match
from hexside.match.playout import Playout
from hexside.match.record import read_record
from hexside.match.verify import first_difference
from hexside.players import make_player

ROOT = Path(__file__).resolve().parents[2]
BATCH = 4
"""So many games in a row have the same options."""
CHECK_EVERY = 50
VERIFY_EVERY = 25
MOST_ACTIONS = 200_000
GREEDY_ACTIONS = 1500
MOST_SECONDS = 180

# The ways of playing and the invariants are the tests' own.
sys.path += [str(ROOT / "tests"), str(ROOT / "tests" / "conformance")]
support, conformance = import_module("support"), import_module("test_play")


class Job(NamedTuple):
    game: str
    scenario: str
    number: int
    greedy: bool = False

    def __str__(self) -> str:
        return f"{self.game}/{self.scenario}/{'greedy-' * self.greedy}{self.number}"

    def record_in(self, folder: Path) -> Path:
        return folder / f"{str(self).replace('/', '_')}.hexgame"


class Report(Struct, omit_defaults=True):
    job: Job
    options: list[str] = []
    actions: int = 0
    cites: dict[str, int] = {}
    verified: bool = False
    seconds: float = 0
    fault: str = ""
    trace: str = ""


class Fault(Exception):
    pass


@cache
def games() -> dict[str, Game]:
    every = [*map(load_game, installed()), load_game(find_package("classic").folder / "starter")]
    return {game.id: game for game in every}


def options_for(book: Rulebook, job: Job) -> Options:
    """The defaults for one batch in four. Of the rest, two have opposite switches."""
    batch = job.number // BATCH
    if job.greedy or batch % 4 == 0:
        return book.choose()
    pick = Random(f"{job.game}/{job.scenario}/{(batch + 1) // 2}")
    switches = [rule for rule in book.rules.values() if rule.off]
    if batch % 4 == 3:
        off = [r.id for r in switches if (batch % 8 == 3 if r.covers else pick.random() < 0.25)]
        warn = [rule.id for rule in book.rules.values() if rule.waivable and pick.random() < 0.3]
    else:
        off = [r.id for r in switches if (pick.random() < 0.5) == batch % 2 and not r.covers]
        warn = []
    readings = {
        name: list(reading.choices)[(pick.randrange(60) + batch) % len(reading.choices)]
        for name, reading in book.readings.items()
    }
    return book.choose(off, readings, warn)


def play(job: Job, folder: Path) -> Report:
    """A game that fails is played again with a record, which is saved in the folder."""
    began = time.process_time()
    watch = _Watch(job)
    report = watch.attempt(recorded=job.number % VERIFY_EVERY == 1)
    if report.fault:
        if not isinstance(watch.match, Match):
            (watch := _Watch(job)).attempt(recorded=True)
        if isinstance(watch.match, Match):
            watch.match.save(job.record_in(folder))
    report.seconds = time.process_time() - began
    return report


class _Watch:
    """Stands between the tests' random players and the game."""

    def __init__(self, job: Job) -> None:
        self.job, self.report = job, Report(job)
        self.match: Any = None
        self._notes: list[Note] = []
        self._cites: Counter[str] = Counter()

    def __getattr__(self, name: str) -> Any:
        return getattr(self.match, name)

    def attempt(self, recorded: bool) -> Report:
        signal.signal(signal.SIGPROF, _give_up)
        signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS)
        try:
            self._play_through(recorded)
        except Exception as error:
            last = traceback.extract_tb(error.__traceback__)[-1]
            place = f"{Path(last.filename).name}:{last.lineno}"
            self.report.fault = f"{type(error).__name__} at {place}: {str(error) or last.line}"
            self.report.trace = traceback.format_exc()
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
        self.report.cites = {str(clause): count for clause, count in self._cites.items()}
        return self.report

    def legal_actions(self, side: str) -> list[Action]:
        if not (actions := legal_actions(self.match.position, side)):
            raise Fault(f"a dead end: {side} is due, and has no action")
        return actions

    def play(self, side: str, action: Action) -> None:
        ruling = self.match.play(side, action)
        self._notes += [*self.match.logged, *ruling.sequel]
        self.report.actions += 1
        if self.match.result is None and not self.match.to_act:
            raise Fault("a dead end: nobody is due, and there is no result")
        if self.report.actions % CHECK_EVERY == 0:
            self._check()

    def _play_through(self, recorded: bool) -> None:
        job, game, seed = self.job, games()[self.job.game], str(self.job)
        options = options_for(game.rulebook, job)
        self.report.options = [f"{clause} off" for clause in options.off]
        self.report.options += [f"{name}={choice}" for name, choice in options.readings.items()]
        rules = game.rules(job.scenario, options)
        if recorded:
            self.match = start_match(rules, rules.opening(), Dice(seed), "seeded")
            self._notes += self.match.record.entries[-1].events
        else:
            self.match = start_playout(rules, Dice(seed))
            self._notes += self.match.begin().sequel
        if job.greedy:
            self._play_greedily()
        else:
            style = support.keen_decisions if job.number % 2 else support.decisions
            deque(style(self, seed, MOST_ACTIONS), maxlen=0)
        self._check()
        if self.match.result is None and not job.greedy:
            raise Fault(f"no end after {MOST_ACTIONS} actions")
        if recorded:
            record = read_record(self.match.record.text().splitlines(), seed)
            if difference := first_difference(record):
                raise Fault(f"the record does not verify: {difference}")
            self.report.verified = True

    def _play_greedily(self) -> None:
        match: Playout = self.match
        players = {side: make_player("greedy", f"{self.job}/{side}") for side in match.sides}
        while match.result is None and self.report.actions < GREEDY_ACTIONS:
            side = match.to_act[0]
            self.play(side, players[side].choose(match.view(side)))

    def _check(self) -> None:
        match, notes, self._notes = self.match, self._notes, []
        self._cites.update(clause for note in notes for clause in note.cited())
        conformance.assert_well_cited(match, notes[-5:])
        try:
            conformance.assert_sound(match)
        except AssertionError as error:
            faults = "; ".join(match.rules.faults(match.position))
            raise Fault(faults or "the indexes differ from a rebuild") from error
        fresh = match.rules.position(match.position.state.copy())
        for side in match.to_act:
            if self.legal_actions(side) != legal_actions(fresh, side):
                raise Fault(f"a rebuilt position offers {side} other actions")


def _give_up(*_: object) -> None:
    raise Fault(f"no end after {MOST_SECONDS} CPU seconds")
