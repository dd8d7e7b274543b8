"""hexside simulate"""

import signal
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hexside.cli.options import (
    Components,
    GameId,
    Json,
    Off,
    Readings,
    Scenario,
    Warn,
    chosen_readings,
)
from hexside.cli.output import complain, say, say_json, say_table, say_wrapped
from hexside.components.package import BoundRules
from hexside.core.errors import InputError
from hexside.match.game import load_game
from hexside.match.recordfile import holds_a_record, write_whole

if TYPE_CHECKING:
    from hexside.lab.study import Study
    from hexside.lab.workers import Finished

MAX_GAMES = 1_000_000
MAX_WORKERS = 256
INTERRUPTED = 130


def simulate(
    game_id: GameId,
    scenario: Scenario = None,
    games: Annotated[int, typer.Option(min=1, max=MAX_GAMES, help="How many seeds.")] = 1,
    players: Annotated[
        str, typer.Option(metavar="A,B", help="In the order of the sides, or one name for all.")
    ] = "random",
    seed: Annotated[int, typer.Option(help="The first game's seed; the rest count on.")] = 1,
    workers: Annotated[
        int | None, typer.Option(min=1, max=MAX_WORKERS, help="Processes; by default, one a core.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")
    ] = None,
    records: Annotated[Path | None, typer.Option(metavar="DIR", help="Save each game.")] = None,
    report: Annotated[Path | None, typer.Option(metavar="FILE", help="Write an HTML page.")] = None,
    compare: Annotated[
        str,
        typer.Option(
            metavar="CLAUSE", help="Play each seed with and without this clause, or NAME=VALUE."
        ),
    ] = "",
    pairs: Annotated[
        bool, typer.Option("--pairs", help="Play each seed again with the two players swapped.")
    ] = False,
    off: Off = None,
    reading: Readings = None,
    warn: Warn = None,
    components: Components = None,
    as_json: Json = False,
) -> None:
    """Have the computer play whole games."""
    from hexside.lab import cluster
    from hexside.lab.report import report as page_of
    from hexside.lab.simulation import Simulation
    from hexside.lab.study import Study
    from hexside.lab.workers import all_cores, run_here

    game = load_game(game_id, components)
    options = game.rulebook.choose(off or (), chosen_readings(reading), warn or ())
    rules = game.rules(scenario, options)
    names = [name.strip() for name in players.split(",")]
    simulation = Simulation(rules.kit, rules.scenario, options, names, bool(records), bool(report))
    seeds, folder = range(seed, seed + games), records or Path()
    study = Study(simulation, seeds, game.rulebook, compare=compare, swap=pairs, folder=folder)
    _prepare(records, report)
    if scheduler:
        finished = cluster.run_on(scheduler, study.simulations, study.jobs())
    else:
        workers = min(workers or all_cores(), study.games)
        finished = run_here(study.simulations, study.jobs(), workers)
    try:
        with closing(finished), suppress(KeyboardInterrupt):
            _gather(study, finished)
    finally:
        # Whatever stopped the run, the games that it finished are kept.
        if study.finished():
            say_json(study.describe(dict(rules.side_names))) if as_json else _print(study, rules)
            if report:
                write_whole(report, page_of(study, rules).encode())
    crashes = sorted(crash for findings in study.findings for crash in findings.crashes)
    for crash in crashes:
        saved = f" Its record is {crash.record}." if crash.record else ""
        complain(f"the game with seed {crash.seed} crashed. {crash.fault}{saved}")
    if study.finished() < study.games:
        complain(f"stopped after {study.finished()} of {study.games} games.")
        raise typer.Exit(INTERRUPTED)
    raise typer.Exit(int(bool(crashes)))


def _prepare(records: Path | None, report: Path | None) -> None:
    """Find out now, and not after the games, whether they can be written."""
    if records is not None:
        try:
            records.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"{records}: no folder can be made there: {error.strerror}.") from None
    if report is not None and (report.is_dir() or not report.parent.is_dir()):
        raise InputError(f"{report}: no file can be written there.")
    if report is not None and holds_a_record(report):
        raise InputError(f"{report}: this is the record of a game. Choose another name.")


def _gather(study: "Study", finished: "Finished") -> None:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console, tenth = Console(stderr=True), max(10, study.games // 10)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not sys.stderr.isatty()
    ) as bar:
        task = bar.add_task("Playing", total=study.games)
        for done, (job, played) in enumerate(finished, 1):
            with _uninterrupted():
                study.add(job, played)
            bar.advance(task)
            if bar.disable and not done % tenth:
                complain(f"{done} of {study.games} games played.")


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C waits for the end of the block, so that no game is saved but left uncounted."""
    heard: list[int] = []
    before = signal.signal(signal.SIGINT, lambda number, _: heard.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
    if heard:
        signal.raise_signal(signal.SIGINT)


def _print(study: "Study", rules: BoundRules) -> None:
    variants = ("", f" Without {study.clause}." if study.clause else " Seats swapped.")
    for variant, findings in zip(variants, study.findings, strict=False):
        say(
            f"{rules.kit.about.title}, {rules.scenario}.{variant} Games: {len(findings.results)}. "
            f"Actions: {findings.actions}. Draws: {findings.wins(None)}."
        )
        rows = [
            (side, findings.wins(side), f"{findings.mean_points(side).value:.1f}", player)
            for side, player in findings.seating.items()
        ]
        say_table(("side", "wins", "mean points", "player"), rows)
    if study.clause:
        say_wrapped(study.verdict(dict(rules.side_names)))
    if study.swap:
        taken = ", ".join(f"{name} {count}" for name, count in study.pairs_taken().items())
        say(f"Pairs: {len(study.pairs())}. Taken by: {taken}.")
