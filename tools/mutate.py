"""Mutation testing: make small changes to the rules, and list those that no test notices.

    tools/mutate.py ss_panzer --sample 100        a score, with its interval
    tools/mutate.py ss_panzer --file fire --errata    what a sheet states, in one file
    tools/mutate.py ss_panzer --survivors         after writing tests: tries only the new ones
    tools/mutate.py ss_panzer --equivalent ID "why no test could tell"

In scope are the functions, methods and constants of the modules directly in games/NAME/ and
mechanics/. Left out are:
- advice/, and the modules __init__, clauses, desk, display, forms, inquiries, overlays and panels;
- in classic, also book, checks, folder, legend, spelling and wording, which read and word a folder;
- functions that return a Chart, Dial, Face, Marker, Panel, Prompt, Stake or Track, hints, and the
  self-checks `faults` and `indexes`;
- annotations, decorators, docstrings, messages, enums, the defaults of fields, and data files.

The tests are tests/NAME/, the game's cases, and tests/conformance/ on that game (but for players,
mail and agreements). For mechanics they are those of all five games, and tests/mechanics/. Each
mutant meets only tests that run its statement, until its budget is spent, so a score is a lower
bound. A kill counts only if that test passes by the same path without the change. Results are kept
in .mutation/, and hold until the function or the test that killed it changes. After changing the
rules themselves, use --afresh for a figure that is to be quoted. It needs Linux.

Why not a library? cosmic-ray writes each mutant into the source and starts the tests anew, which
takes seconds here. mutmut 3 forks, but it leaves out constants and most decorated functions, where
the sheets' numbers and every @verb are. It also picks tests by function, not by statement, and
cannot bound what a survivor costs, when whole games run through nearly every function.
"""

import argparse
import sys
import tomllib
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from mutation import report
from mutation.memory import Memory
from mutation.operators import Mutant, mutants_of
from mutation.scope import (
    GAMES,
    MECHANICS,
    PACKAGES,
    ROOT,
    digest,
    folder_of,
    mark_errata,
    parts_of,
)
from mutation.suite import Test, with_tests
from mutation.swapping import Program, forget
from mutation.trials import Trials, survey

KINDS = ["number", "comparison", "condition", "arithmetic", "choice", "truth", "statement"]


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("package", choices=PACKAGES, type=lambda name: name.replace("-", "_"))
    add("--file", nargs="+", default=[], help="only these modules, such as `fire`")
    add("--function", nargs="+", default=[], help="only these functions, classes or constants")
    add("--kind", nargs="+", default=KINDS, choices=KINDS, help="only these kinds of change")
    add("--id", nargs="+", default=[], help="only these mutants")
    add("--errata", action="store_true", help="only code that cites errata, with its helpers")
    add("--clause", help="only the code of this clause of the errata")
    add("--sample", type=int, metavar="N", help="only so many, picked at random")
    add("--seed", default="1", help="for the sample")
    add("--survivors", action="store_true", help="only those that have survived before")
    add("--budget", type=float, default=2.0, help="CPU seconds of tests for a mutant (default 2)")
    add("--longest", type=float, default=1.0, help="cut each test off after so many (default 1)")
    add("--tests", nargs="+", default=[], metavar="PATH", help="more tests to use")
    add("--list", action="store_true", help="list the mutants, and run nothing")
    add("--afresh", action="store_true", help="use nothing that earlier runs found")
    add("--control", action="store_true", help="run them with no change made: all must pass")
    add("--equivalent", nargs=2, action="append", metavar=("ID", "REASON"), help="list one as such")
    add("--keep", type=Path, default=ROOT / ".mutation", help="the folder for results")
    return parser.parse_args()


def is_chosen(mutant: Mutant, asked: argparse.Namespace) -> bool:
    part = mutant.part
    return (
        mutant.kind in asked.kind
        and (not asked.file or part.path.stem in [Path(name).stem for name in asked.file])
        and (not asked.function or bool({part.name, part.owner, part.title} & {*asked.function}))
        and (not asked.id or mutant.id in asked.id)
        and (not asked.errata or bool(part.clauses))
        and (not asked.clause or asked.clause in part.clauses)
    )


def load(packages: list[str]) -> Program:
    """Load what every copy would otherwise load for itself, but keep nothing that rules made."""
    import hexside
    from hexside.match.cases import judge

    parts = [part for package in packages for part in parts_of(package)]
    modules = sorted({part.module for part in parts})
    for module in modules:
        import_module(module)
    for package in set(packages) - {MECHANICS}:
        folder = folder_of(package) if package in GAMES else folder_of(package) / "starter"
        judge(min(folder.glob("cases/*.toml")))
        game = package.replace("_", "-") if package in GAMES else folder
        match = hexside.load_game(game).start(seed=1)
        for turn in range(60):
            for side in match.to_act[:1]:
                actions = match.legal_actions(side)
                match.play(side, actions[turn % len(actions)])
    forget(modules)
    vars(import_module("hexside.match.game"))["_bound"].cache_clear()
    return Program(parts)


def try_all(mutants: list[Mutant], total: int, trials: Trials, asked: argparse.Namespace) -> None:
    if asked.control:
        faulty = [mutant for mutant in mutants if not trials.passes_unmutated(mutant)]
        print(
            *map(report.line, faulty), f"{len(faulty)} of {len(mutants)} controls fail.", sep="\n"
        )
        return
    if asked.afresh:
        trials.outcomes.clear()
    due = mutants
    if asked.survivors:
        due = [m for m in mutants if m.id in trials.outcomes]
        due = [m for m in due if not (trials.outcomes[m.id].killer and trials.recalled(m))]
    listed = report.equivalents(asked.package)
    with suppress(KeyboardInterrupt):
        for mutant in due:
            outcome = trials.judge(mutant)
            if outcome.killer and mutant.id in listed:
                print(report.line(mutant, "(KILLED, though listed as equivalent)"))
            elif not outcome.killer and mutant.id not in listed:
                print(report.line(mutant, report.why_alive(outcome)))
    tried = {mutant: known for mutant in mutants if (known := trials.recalled(mutant))}
    print(report.score(asked.package, total, tried, len(tried) == len(mutants) < total))


def main() -> None:
    asked = arguments()
    package = asked.package
    if package in GAMES:
        rules = tomllib.loads((folder_of(package) / "data/rules.toml").read_text("utf-8"))["rule"]
        mark_errata(package, {rule["id"] for rule in rules if rule["source"] == "errata"})
    every = {mutant.id: mutant for part in parts_of(package) for mutant in mutants_of(part)}
    for key in [*asked.id, *dict(asked.equivalent or [])]:
        if key not in every:
            raise SystemExit(f"{package} has no mutant {key}.")
    if asked.equivalent:
        for key, reason in asked.equivalent:
            if not reason.strip():
                raise SystemExit(f"Give the reason why {key} is equivalent.")
            report.list_as_equivalent(every[key], reason)
        return
    for key, entry in report.equivalents(package).items():
        if key not in every:
            print(f"Listed as equivalent, but gone: {entry}", file=sys.stderr)
    mutants = [mutant for mutant in every.values() if is_chosen(mutant, asked)]
    if not (total := len(mutants)):
        raise SystemExit("No mutant fits these options.")
    if asked.sample:
        # By hash, so that an edit elsewhere leaves the sample much as it was.
        picked = set(sorted(mutants, key=lambda m: digest(asked.seed, m.id))[: asked.sample])
        mutants = [mutant for mutant in mutants if mutant in picked]
    if asked.list:
        print(*map(report.line, mutants), f"{package}: {total} mutants.", sep="\n")
        return
    packages = [*GAMES, MECHANICS] if package == MECHANICS else [package, MECHANICS]

    def work(tests: list[Test]) -> None:
        program, memory = load(packages), Memory(asked.keep)
        survey(program, tests, memory, asked.longest, asked.afresh)
        try_all(mutants, total, Trials(program, tests, memory, asked.budget), asked)

    with_tests(packages if package == MECHANICS else [package], asked.tests, work)


if __name__ == "__main__":
    main()
