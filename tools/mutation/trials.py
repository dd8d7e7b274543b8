"""Finding which tests run each statement, and trying a mutant against them."""

import sys
from collections import Counter, defaultdict
from functools import partial
from mmap import mmap
from time import time

from msgspec import Struct, convert, to_builtins

from mutation.memory import Memory
from mutation.operators import Mutant
from mutation.scope import Part
from mutation.suite import Test, forked, run
from mutation.swapping import Program


class Outcome(Struct):
    stamp: str
    """The part's."""
    killer: str = ""
    timed_out: bool = False
    passed: list[str] = []
    untried: int = 0
    """Tests that reach it, but that the budget left out or cut short."""
    cost: float = 0
    budget: float = 0
    when: float = 0


def survey(program: Program, tests: list[Test], memory: Memory, cap: float, afresh: bool) -> None:
    """Run each new or changed test alone and unmutated, noting its cost and what it reaches."""
    known = {} if afresh else memory.all("test")
    due = [
        test
        for test in tests
        if not (seen := known.get(test.stamp)) or (seen["is_cut"] and seen["cost"] < cap / 2)
    ]

    def work() -> None:
        reached = mmap(-1, sum(len(part.statements) for part in program.parts))
        program.plant_probes(reached)
        for test in due:
            reached[:] = bytes(len(reached))
            ending = run([(test, cap)])
            if ending.how in ("failed", "unprepared"):
                print(f"Fails unmutated, so left out: {test.item.nodeid}", file=sys.stderr)
            if ending.how not in ("passed", "stopped"):
                memory.keep("test", test.stamp, None)
                continue
            reached.seek(0)
            reach = {}
            for part in program.parts:
                if any(marks := reached.read(len(part.statements))):
                    reach[part.key] = (part.stamp, [at for at, mark in enumerate(marks) if mark])
            seen = {"cost": ending.cost, "is_cut": ending.how == "stopped", "reach": reach}
            memory.keep("test", test.stamp, seen | {"when": time()})

    if due:
        print(f"Surveying {len(due)} new or changed tests.", file=sys.stderr)
        failed, cost = forked(work)
        if failed:
            raise SystemExit("The survey broke off.")
        print(f"That took {cost:.0f} CPU seconds.", file=sys.stderr)
        known = memory.all("test")
    tests[:] = [test for test in tests if known.get(test.stamp)]
    for test in tests:
        vars(test).update(known[test.stamp])


class Trials:
    def __init__(self, program: Program, tests: list[Test], memory: Memory, budget: float) -> None:
        self.program, self.memory, self.budget = program, memory, budget
        self.tests = {test.stamp: test for test in tests}
        self.outcomes = convert(memory.all("mutant"), dict[str, Outcome])
        self._reaching: dict[str, list[Test]] = defaultdict(list)
        for test in sorted(tests, key=lambda test: test.cost):
            for key in test.reach:
                self._reaching[key].append(test)
        # Tests in a row share the cost of the fork, which is most of what the cheapest one took.
        self._shared = 0.8 * min((test.cost for test in tests), default=0)
        self._kills: dict[Part, Counter[str]] = defaultdict(Counter)
        self._controls: dict[tuple[Test, Part | None], bool] = {}

    def recalled(self, mutant: Mutant) -> Outcome | None:
        """What is known, unless the part or the test that killed it has changed since."""
        outcome = self.outcomes.get(mutant.id)
        if not outcome or outcome.stamp != mutant.part.stamp:
            return None
        return None if outcome.killer and outcome.killer not in self.tests else outcome

    def judge(self, mutant: Mutant) -> Outcome:
        outcome = self.recalled(mutant) or Outcome(mutant.part.stamp)
        if not outcome.killer:
            self._try(mutant, outcome)
            self.outcomes[mutant.id] = outcome
            self.memory.keep("mutant", mutant.id, to_builtins(outcome))
        if outcome.killer:
            self._kills[mutant.part][outcome.killer] += 1
        return outcome

    def passes_unmutated(self, mutant: Mutant) -> bool:
        """Take a mutant's whole path, with its change left out."""
        whole = [test for test in self.reaching(mutant) if not test.is_cut]
        prepare = partial(self.program.apply, mutant, False)
        return run([(test, _allowed(test)) for test in whole], prepare, self.budget).how == "passed"

    def reaching(self, mutant: Mutant) -> list[Test]:
        """The tests that run it, the likeliest for their cost first."""
        part, ways = mutant.part, {}
        for test in self._reaching[part.key]:
            stamp, statements = test.reach[part.key]
            if stamp != part.stamp or mutant.statement in statements:
                ways[test] = tuple(statements)
        for constant in [part] * part.is_constant + self.program.derived(part):
            for user in self.program.parts:
                if user.mentions(constant) or user.shares_class_with(constant):
                    for test in self._reaching[user.key]:
                        ways.setdefault(test, tuple(test.reach[user.key][1]))
        # A test that takes a new way through the part, or is about its clause, may tell more.
        taken: Counter[tuple[int, ...]] = Counter()
        price, kills = {}, self._kills[part]
        topics = [part.path.stem, *(clause.partition("-")[2].lower() for clause in part.clauses)]
        for test, way in ways.items():
            is_apt = any(topic in test.item.nodeid.lower() for topic in topics)
            taken[way] += 1
            promise = (1 + 4 * is_apt + 9 * kills[test.stamp]) / taken[way] ** 0.5
            price[test] = (test.cost - self._shared) / promise
        return sorted(ways, key=price.__getitem__)

    def _try(self, mutant: Mutant, outcome: Outcome) -> None:
        reaching, passed = self.reaching(mutant), set(outcome.passed)
        due = [test for test in reaching if _mark(test) not in passed]
        # Tests that are new since the last try come first. Only a larger budget goes past them.
        queue = [test for test in due if test.when > outcome.when]
        if self.budget > outcome.budget:
            queue += [test for test in due if test.when <= outcome.when]
        outcome.budget = max(self.budget, outcome.budget)
        left = self.budget
        while queue and left > 0:
            prepare = partial(self.program.apply, mutant, True)
            ending = run([(test, _allowed(test)) for test in queue], prepare, left)
            left -= ending.cost
            outcome.cost += ending.cost
            outcome.passed += map(_mark, queue[: ending.passed])
            if ending.how == "passed":
                break
            if ending.how == "unprepared" and not self._runs_on_import(mutant.part):
                raise SystemExit(f"Mutant {mutant.id} cannot be swapped in: a fault in this tool.")
            test, *queue = queue[ending.passed :]
            if ending.how == "skipped" or (ending.how == "stopped" and test.is_cut):
                outcome.passed.append(_mark(test))
            elif self._is_sound(mutant, test, outcome):
                outcome.killer, outcome.timed_out = test.stamp, ending.how == "stopped"
                outcome.passed = []
                return
        passed = set(outcome.passed)
        if not outcome.when or all(_mark(t) in passed for t in due if t.when > outcome.when):
            outcome.when = max((test.when for test in reaching), default=0)
        outcome.untried = sum(test.is_cut or _mark(test) not in passed for test in reaching)

    def _runs_on_import(self, part: Part) -> bool:
        return part.is_constant or bool(self.program.derived(part))

    def _is_sound(self, mutant: Mutant, test: Test, outcome: Outcome) -> bool:
        """A kill counts only if the test passes today, by the same path, without the change."""
        key = (test, mutant.part if self._runs_on_import(mutant.part) else None)
        if key not in self._controls:
            seconds = _allowed(test) * (2 if test.is_cut else 0.5)
            ending = run([(test, seconds)], partial(self.program.apply, mutant, False))
            outcome.cost += ending.cost
            self._controls[key] = ending.how == "passed" or (
                ending.how == "stopped" and test.is_cut
            )
            if not self._controls[key]:
                print(f"Fails unmutated, so no kill: {test.item.nodeid}", file=sys.stderr)
        return self._controls[key]


def _allowed(test: Test) -> float:
    """CPU seconds, past which a test that used to finish is taken to be in an endless loop."""
    return test.cost if test.is_cut else 1 + 5 * test.cost


def _mark(test: Test) -> str:
    """Passing the start of a test is not passing more of it."""
    return f"{test.stamp}/{test.cost:.1f}" if test.is_cut else test.stamp
