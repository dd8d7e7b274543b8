"""The tests: collected once, and then run in forked copies of this process."""

import ast
import gc
import os
import resource
import signal
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from math import inf
from mmap import mmap
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any, NamedTuple

import pytest
from _pytest.runner import runtestprotocol

from mutation.scope import GAMES, ROOT, digest, folder_of, names_in

CONFORMANCE = ("rulebook", "play", "keeping", "secrecy", "desk", "table")
MOST_MEMORY = 4 << 30
_FAILED, _SKIPPED = 10, 11


@dataclass(eq=False)
class Test:
    item: pytest.Item
    stamp: str
    """Changes with the test's text, the helpers beside it that it names, or its case file."""
    cost: float = 0
    """CPU seconds, alone in a fresh copy."""
    is_cut: bool = False
    """It was stopped at that cost, unfinished."""
    when: float = 0
    """The time of its survey."""
    reach: dict[str, tuple[str, list[int]]] = field(default_factory=dict)
    """For each part that it runs: the part's stamp then, and the statements."""


class Ending(NamedTuple):
    how: str
    """passed, failed, skipped, stopped (out of time), or unprepared (an error outside a test)."""
    passed: int
    """How many tests had passed by then."""
    cost: float


def with_tests(suites: list[str], more: list[str], work: Callable[[list[Test]], None]) -> None:
    """Collect the tests of these packages, and do the work while pytest stands ready."""
    games = [name.replace("_", "-") for name in suites if name in GAMES]
    games += [str(folder_of("classic") / "starter")] * ("classic" in suites)
    paths = [ROOT / "tests" / name for name in suites]
    paths += [ROOT / f"tests/conformance/test_{name}.py" for name in CONFORMANCE]

    class Plugin:
        @pytest.hookimpl(tryfirst=True)
        def pytest_runtestloop(self, session: pytest.Session) -> bool:
            if session.testsfailed:
                raise session.Interrupted(
                    "some tests cannot be collected, so no score would be true"
                )
            tests = []
            for item in session.items:
                is_own = any(map(item.path.is_relative_to, paths))
                tests.append(Test(item, _stamp(item, [] if is_own else suites)))
            work(tests)
            return True

        @pytest.hookimpl(tryfirst=True)
        def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> None:
            if call.excinfo:  # Writing the report would cost more than the test did.
                os._exit(_SKIPPED if call.excinfo.errisinstance(pytest.skip.Exception) else _FAILED)

    with TemporaryDirectory() as scratch:
        options = ["-qq", "-s", "--tb=short", "--assert=plain", *(f"--game={g}" for g in games)]
        options += ["-pno:cacheprovider", "-pno:xdist", f"--basetemp={scratch}/tests"]
        options += [f"--rootdir={ROOT}", *(str(path) for path in paths if path.exists()), *more]
        if status := pytest.main(options, [Plugin()]):
            raise SystemExit(status)


def _stamp(item: Any, suites: list[str]) -> str:
    values = item.callspec.params.values() if hasattr(item, "callspec") else ()
    files = [v.read_bytes().hex() for v in values if isinstance(v, Path) and v.is_file()]
    return digest(item.nodeid, _text_of(item.path, item.originalname), *files, *suites)


@cache
def _text_of(path: Path, test: str) -> str:
    defined = _definitions(path)
    names = [test] if test in defined else list(defined)
    for name in names:
        used = names_in(node := defined[name])
        used |= {each.arg for each in ast.walk(node) if isinstance(each, ast.arg)}
        names += sorted(used.intersection(defined).difference(names))
    return digest(*(ast.dump(defined[name]) for name in names))


@cache
def _definitions(path: Path) -> dict[str, ast.stmt]:
    found: dict[str, ast.stmt] = {}
    for node in ast.parse(path.read_bytes()).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            found[node.name] = node
        elif isinstance(node, ast.Assign):
            found |= {name: node for target in node.targets for name in names_in(target)}
    return found


def forked(work: Callable[[], None]) -> tuple[int, float]:
    """Do it in a copy of this process. Gives the exit code, and the CPU seconds."""
    sys.stdout.flush()
    gc.freeze()  # Or the copy's collector would touch, and so duplicate, every page.
    if not (child := os.fork()):
        try:
            work()
            os._exit(0)
        except Exception:
            sys.excepthook(*sys.exc_info())
        finally:
            os._exit(1)
    gc.unfreeze()
    _, status, usage = os.wait4(child, 0)
    return os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime


def run(
    tests: Sequence[tuple[Test, float]],
    prepare: Callable[[], None] = lambda: None,
    budget: float = inf,
) -> Ending:
    """Run tests in one copy, each for its CPU seconds, until one does not pass or time is up."""
    progress = memoryview(mmap(-1, 4)).cast("I")

    def work() -> None:
        for stream in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        signal.setitimer(signal.ITIMER_PROF, 5)
        prepare()
        for at, (test, seconds) in enumerate(tests, 1):
            signal.setitimer(signal.ITIMER_PROF, seconds)
            signal.alarm(int(60 + 20 * seconds))
            following = tests[at][0].item if tests[at:] else None
            runtestprotocol(test.item, log=False, nextitem=following)
            progress[0] = at
            if process_time() > budget:
                break

    code, cost = forked(work)
    endings = {0: "passed", 1: "unprepared", _SKIPPED: "skipped", -signal.SIGPROF: "stopped"}
    return Ending(endings.get(code, "failed"), progress[0], cost)
