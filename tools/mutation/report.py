"""Survivors, scores, and the list of mutants that no test could kill."""

import tomllib
from pathlib import Path
from statistics import fmean

import tomlkit

from hexside.lab.statistics import share
from mutation.operators import Mutant
from mutation.scope import ROOT, digest
from mutation.trials import Outcome

EQUIVALENT = Path(__file__).parent / "equivalent"


def equivalents(package: str) -> dict[str, dict[str, str]]:
    """By the mutant's id. An entry holds until its own statement is rewritten or moved."""
    path = EQUIVALENT / f"{package}.toml"
    entries = tomllib.loads(path.read_text("utf-8")).get("mutant", []) if path.exists() else []
    for entry in entries:
        if not all(entry.get(key) for key in ("part", "code", "change", "reason")):
            raise SystemExit(f"{path}: each entry needs a part, code, change and reason: {entry}")
    return {digest(entry["part"], entry["code"], entry["change"]): entry for entry in entries}


def list_as_equivalent(mutant: Mutant, reason: str) -> None:
    entry = {"part": mutant.part.key, "code": mutant.code, "change": mutant.change}
    entries = equivalents(mutant.part.package) | {mutant.id: entry | {"reason": reason}}
    text = tomlkit.dumps({"mutant": sorted(entries.values(), key=lambda each: each["part"])})
    EQUIVALENT.mkdir(exist_ok=True)
    (EQUIVALENT / f"{mutant.part.package}.toml").write_text(text, "utf-8")


def line(mutant: Mutant, remark: str = "") -> str:
    part = mutant.part
    clauses = " ".join(part.clauses[:4]) + " ..." * (len(part.clauses) > 4)
    words = [f"{part.path.relative_to(ROOT)}:{mutant.old.lineno}", mutant.id, mutant.change]
    return "  ".join(filter(None, [*words, clauses and f"[{clauses}]", remark]))


def why_alive(outcome: Outcome) -> str:
    if not outcome.passed and not outcome.untried:
        return "(no test runs it)"
    rest = f", {outcome.untried} left out or cut short" if outcome.untried else ""
    return f"({len(outcome.passed)} tests passed{rest})"


def score(package: str, total: int, tried: dict[Mutant, Outcome], is_sample: bool) -> str:
    """Equivalent mutants count against the first figure, and are left out of the second."""
    if not tried:
        return f"{package}: {total} mutants, none tried."
    listed = equivalents(package)
    killed = [outcome for outcome in tried.values() if outcome.killer]
    alive = [outcome for outcome in tried.values() if not outcome.killer]
    same = sum(mutant.id in listed and not tried[mutant].killer for mutant in tried)
    text = f"{package}: {total} mutants. Killed {len(killed)} of {len(tried)}"
    text += f", {len(killed) / len(tried):.1%}"
    if is_sample:
        _, low, high = share(len(killed), len(tried))
        text += f" (95% interval {low:.0%} to {high:.0%})"
    text += f", {sum(outcome.timed_out for outcome in killed)} by time-out."
    if 0 < same < len(tried):
        text += f" Without {same} listed as equivalent, {len(killed) / (len(tried) - same):.1%}."
    unreached = sum(not outcome.passed and not outcome.untried for outcome in alive)
    text += f"\n  Of {len(alive)} alive, no test runs {unreached}, and the budget ran out on"
    text += f" {sum(bool(outcome.untried) for outcome in alive)}. CPU seconds each:"
    groups = {"killed": killed, "alive": alive}.items()
    return text + ",".join(f" {k} {fmean(o.cost for o in each):.2f}" for k, each in groups if each)
