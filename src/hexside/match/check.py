"""Checking a game's data: what was read, and every problem in it."""

import os
from os import PathLike
from pathlib import Path
from typing import Any

from msgspec import Struct

from hexside.components.problems import collecting, noting
from hexside.components.report import Problem, problems_from
from hexside.games import find_package
from hexside.match.game import package_of


class Report(Struct):
    game: str = ""
    hexes: list[dict[str, Any]] = []
    units: list[dict[str, Any]] = []
    combat_table: dict[str, Any] | None = None
    problems: list[Problem] = []
    """The errors. A game with none can be played."""
    warnings: list[Problem] = []


def check_game(game: str | PathLike[str], components: str | PathLike[str] | None = None) -> Report:
    """Check an installed game, with or without an owner's files, or the game in a folder."""
    report, name = Report(), os.fspath(game)
    folder = Path(components) if components else Path(name) if os.path.isdir(name) else None  # noqa: PTH112
    with collecting() as notes:
        package = package_of(Path(name)) if os.path.isdir(name) else find_package(name)  # noqa: PTH112
        kit = package.read_kit(folder)
        report.game = kit.about.id
        book = package.rulebook(kit)
        for scenario in kit.scenarios:
            with noting():
                package.ruleset(kit, scenario, book, book.choose()).opening()
    for problem in problems_from(notes, folder or Path()):
        (report.warnings if problem.severity == "warning" else report.problems).append(problem)
    return report
