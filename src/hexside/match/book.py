"""A rulebook as JSON, with the choices in force and the cases that show each rule."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from hexside.core.rulebook import Options, Rule, Rulebook
from hexside.core.ruling import plain
from hexside.match.cases import Case


def describe_rules(
    book: Rulebook, rules: Iterable[Rule], options: Options, cases: Mapping[str, Sequence[Path]]
) -> list[dict[str, Any]]:
    return [
        plain(rule)
        | {
            "switchable": bool(rule.off),
            "on": rule.id not in options.off,
            "warns": rule.id in options.warn,
            "readings": [
                plain(reading) | {"chosen": options.readings[reading.name]}
                for reading in book.readings.values()
                if rule.id in reading.clauses
            ],
            "cases": [str(path) for path in cases.get(rule.id, ())],
        }
        for rule in rules
    ]


def cases_for_reading(cases: Mapping[str, Case]) -> dict[str, list[Path]]:
    """Each clause's cases, those that show it best first: by the usual rules, on it, and short."""

    def rank(clause: str, case: Case) -> tuple[int, ...]:
        unusual = bool(case.off or case.warn or case.readings)
        return unusual, case.clauses.index(clause) > 0, not case.units, len(case.steps) > 2

    found: dict[str, list[str]] = {}
    for name, case in cases.items():
        for clause in case.clauses:
            found.setdefault(clause, []).append(name)
    return {
        clause: [Path(name) for _, name in sorted((rank(clause, cases[n]), n) for n in names)]
        for clause, names in found.items()
    }
