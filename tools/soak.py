"""Play many seeded random games, looking for crashes, dead ends and broken invariants.

    tools/soak.py 10000                      stop it at any time; the same command goes on
    tools/soak.py 300 --game ss-panzer       one game
    tools/soak.py --only ss-panzer/hill-252/7    one of a run's games again, with its traceback

It plays every scenario of every installed game and of the classic starter. A game's name fixes its
dice, its choices, its switches and its readings. A scenario's first two games measure its length,
and a game's scenarios then get equal shares of actions, so long ones are played less often.
Half the games pick any legal action; half pick a verb first, which makes rare things happen.

Every side that is due must have an action, and the game must end in a result. Every 50 actions,
and at the end, the position must pass the conformance tests' checks (the game's own `faults`, and
indexes against a rebuild), and offer what a rebuilt one offers. One game in 25 is recorded, read
back and verified. A game that fails is saved as a record, and is played again by the next run.

Clauses flagged P in ../shared/games/ must be cited. While a game has one that is not, the greedy
player plays the openings of some more. The exit status is 1 if anything is amiss. Results are kept
in .soak/, whatever has changed since: use --afresh for a figure that is to be quoted.
"""

import argparse
import re
import signal
import sys
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor, as_completed
from contextlib import suppress
from heapq import heapify, heapreplace
from itertools import groupby
from pathlib import Path

import msgspec
from soaking.playing import BATCH, ROOT, Job, Report, games, play

from hexside.lab.workers import all_cores

SPECIFICATIONS = ROOT.parent / "shared" / "games"
PILOTS = 2
SET_UP = 100
"""What starting a game costs, in actions."""


class Run:
    def __init__(self, folder: Path, workers: int, afresh: bool) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / ".gitignore").write_text("*\n")
        self.folder, self.workers = folder, workers
        self.file = folder / "games.jsonl"
        self.wanted: dict[Job, None] = {}
        self.done: dict[Job, Report] = {}
        if afresh:
            self.file.unlink(missing_ok=True)
        for line in self.file.read_bytes().splitlines() if self.file.exists() else ():
            with suppress(msgspec.DecodeError):  # A line that was cut off is played again.
                if not (report := msgspec.json.decode(line, type=Report)).fault:
                    self.done[report.job] = report

    def reports(self, game: str = "") -> list[Report]:
        return [self.done[j] for j in self.wanted if j in self.done and game in ("", j.game)]

    def play(self, jobs: Iterable[Job]) -> None:
        self.wanted |= dict.fromkeys(jobs)
        due = sorted(job for job in self.wanted if job not in self.done)
        # Games with the same options stay together, since binding the rules is slow.
        batches = [list(g) for _, g in groupby(due, lambda job: (job[:2], job.number // BATCH))]
        if not batches:
            return
        deaf = (signal.SIGINT, signal.SIG_IGN)
        pool = ProcessPoolExecutor(self.workers, initializer=signal.signal, initargs=deaf)
        try:
            for future in as_completed(pool.submit(_play_all, b, self.folder) for b in batches):
                for report in future.result():
                    self.done[report.job] = report
                    with self.file.open("ab") as file:
                        file.write(b"\n" + msgspec.json.encode(report))
                    if len(self.done) % 500 == 0:
                        print(f"{len(self.reports())} of {len(self.wanted)}", file=sys.stderr)
        finally:
            pool.shutdown(cancel_futures=True)


def _play_all(jobs: list[Job], folder: Path) -> list[Report]:
    return [play(job, folder) for job in jobs]


def spread(lengths: dict[tuple[str, str], float], total: int) -> list[Job]:
    """The games after the pilots. A larger total only adds to those of a smaller one."""
    queue = [(PILOTS * length, PILOTS, scenario) for scenario, length in lengths.items()]
    heapify(queue)
    jobs = []
    for _ in range(total - PILOTS * len(lengths)):
        actions, number, scenario = queue[0]
        jobs.append(Job(*scenario, number))
        heapreplace(queue, (actions + lengths[scenario], number + 1, scenario))
    return jobs


def flagged(game: str) -> set[str]:
    """The clauses that should arise in ordinary play."""
    page = SPECIFICATIONS / f"{game}.md"
    text = page.read_text(encoding="utf-8") if page.exists() else ""
    return set(re.findall(r"(?m)^\| (\S+) \|[ S]*P *\|", text))


def uncited(game: str, reports: list[Report]) -> list[str]:
    return sorted(flagged(game).difference(*(report.cites for report in reports)))


def soak(run: Run, chosen: list[str], total: int, greedy: int) -> None:
    scenarios = [(game, scenario) for game in chosen for scenario in games()[game].scenarios]
    pilots = {each: [Job(*each, number) for number in range(PILOTS)] for each in scenarios}
    run.play(job for jobs in pilots.values() for job in jobs)
    lengths = {
        each: SET_UP + sum(run.done[job].actions for job in jobs) / PILOTS
        for each, jobs in pilots.items()
    }
    # One game's many variants should not crowd out the other games.
    weights = {each: n * len(games()[each[0]].scenarios) ** 0.5 for each, n in lengths.items()}
    run.play(spread(weights, total))
    for number in range(greedy):
        wanting = [games()[game] for game in chosen if uncited(game, run.reports(game))]
        run.play(Job(g.id, g.scenarios[number % len(g.scenarios)], number, True) for g in wanting)


def summarise(run: Run, chosen: list[str]) -> bool:
    """Print what was found, and say whether all is well."""
    amiss = False
    for game in chosen:
        book, reports = games()[game].rulebook, run.reports(game)
        print(f"{game:<42} games greedy verified   actions  CPU s")
        for scenario in games()[game].scenarios:
            print(_row(f"  {scenario}", [r for r in reports if r.job.scenario == scenario]))
        options = {f"{rule.id} off" for rule in book.rules.values() if rule.off}
        options |= {f"{name}={c}" for name, each in book.readings.items() for c in each.choices}
        played = Counter(option for report in reports for option in report.options)
        least = min((played[option] for option in options), default=0)
        print(f"  Each of {len(options)} switches and readings had at least {least} games.")
        cites = sum((Counter(report.cites) for report in reports), Counter[str]())
        rarest = sorted(flagged(game) & cites.keys(), key=lambda clause: (cites[clause], clause))
        print(f"  {len(cites)} of {len(book.rules)} rules were cited.", end=" ")
        print(f"Of {len(flagged(game))} flagged P, {len(rarest)}.", end=" ")
        print(", ".join(f"{clause} x{cites[clause]}" for clause in rarest[:3]))
        lacking = {"played": sorted(options - played.keys()), "cited": uncited(game, reports)}
        for what, names in lacking.items():
            if names:
                amiss = True
                print(f"  NEVER {what}: {', '.join(names)}")
    if not SPECIFICATIONS.is_dir():
        print(f"{SPECIFICATIONS} is absent, so no clause is known to be flagged P.")
    print(_row("In all", run.reports()))
    failed = [report for report in run.reports() if report.fault]
    for report in failed:
        print(f"FAULT {report.job}: {report.fault}\n  {report.job.record_in(run.folder)}")
    print(f"{len(failed)} games failed.")
    return not failed and not amiss


def _row(title: str, reports: list[Report]) -> str:
    greedy, verified = sum(r.job.greedy for r in reports), sum(r.verified for r in reports)
    actions, seconds = sum(r.actions for r in reports), sum(r.seconds for r in reports)
    return f"{title:<42}{len(reports) - greedy:6}{greedy:7}{verified:9}{actions:10}{seconds:7.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("games", type=int, nargs="?", default=200, help="how many; at least two of each scenario")
    add("--game", nargs="+", choices=list(games()), default=list(games()))
    add("--workers", type=int, default=all_cores())
    add("--greedy", type=int, default=12, metavar="N", help="at most so many more of each game")
    add("--only", metavar="NAME", help="play this one game, as a FAULT line names it")
    add("--afresh", action="store_true", help="forget earlier runs")
    add("--keep", type=Path, default=ROOT / ".soak", help="the folder for results and records")
    asked = parser.parse_args()
    if asked.workers < 1:
        parser.error("--workers: give 1 or more")
    run = Run(asked.keep, asked.workers, asked.afresh)
    if asked.only:
        named = re.fullmatch(r"(.+)/(.+)/(greedy-)?(\d+)", asked.only)
        if not named or named[1] not in games() or named[2] not in games()[named[1]].scenarios:
            parser.error("--only: give GAME/SCENARIO/NUMBER, such as ss-panzer/hill-252/7")
        report = play(Job(named[1], named[2], int(named[4]), bool(named[3])), run.folder)
        print(report.trace or f"No fault in {report.actions} actions.")
        sys.exit(bool(report.fault))
    try:
        soak(run, asked.game, asked.games, asked.greedy)
    except KeyboardInterrupt:
        summarise(run, asked.game)
        sys.exit("Stopped. The same command goes on from here.")
    sys.exit(not summarise(run, asked.game))


if __name__ == "__main__":
    main()
