"""Checking a game's data: what was read, and every problem in it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from hexside.components.art import art_warnings
from hexside.components.files import read_toml, reading
from hexside.components.folder import (
    GAME_FILE,
    file_in,
    is_folder,
    refuse_outward_links,
    ruleset_of,
    scenario_files,
)
from hexside.components.kit import Kit, Scenario
from hexside.components.maps import Map, read_map
from hexside.components.package import BoundRules, Package
from hexside.components.problems import Note, collecting, noting, warn
from hexside.components.report import Problem, problems_from
from hexside.components.tables import find_table, read_table
from hexside.core.display import Chart
from hexside.core.errors import InputError
from hexside.core.rulebook import Rulebook
from hexside.core.ruling import plain
from hexside.games import find_package, installed
from hexside.match.cases import Case
from hexside.match.game import installed_game, package_of, source_of


class Report(Struct):
    """What was read is the same for a messy file as for a clean one, and names no path."""

    game: str = ""
    title: str = ""
    hexes: list[dict[str, Any]] = []
    hexsides: dict[str, list[str]] = {}
    units: list[dict[str, Any]] = []
    combat_table: dict[str, Any] | None = None
    other_combat_tables: dict[str, dict[str, Any]] = {}
    scenarios: list[str] = []
    problems: list[Problem] = []
    """The errors. A game with none can be played."""
    warnings: list[Problem] = []


def check_game(game: str | PathLike[str], components: str | PathLike[str] | None = None) -> Report:
    """Check an installed game, with or without an owner's files, or the game in a folder.

    Raises InputError only if there is no such game or folder.
    """
    report, (name, folder) = Report(), source_of(game, components)
    package = find_package(name) if name else None
    if folder is None:
        installed_game(name)
    elif not is_folder(folder):
        raise InputError(f"{folder}: there is no such folder.")
    with collecting() as notes:
        if folder and not name and _is_fresh_import(folder):
            _check_import(report, folder)
        elif package := package_of(folder, name) if folder else package:
            _check(report, package, folder, notes)
    overlaid = package is not None and not package.folder_kit
    for problem in problems_from(notes, folder, overlaid=overlaid):
        (report.warnings if problem.severity == "warning" else report.problems).append(problem)
    return report


def _check(report: Report, package: Package, folder: Path | None, notes: list[Note]) -> None:
    book = None
    with _no_follow_on(notes):
        kit = package.read_kit(folder)
        report.game, report.title, report.scenarios = (
            kit.about.id,
            kit.about.title,
            sorted(kit.scenarios),
        )
        _list_map(report, kit.map)
        if folder:
            _check_pictures(folder, kit.map)
        bound = [*_bound(package, kit, notes)]
        for rules in bound[:1]:
            _list_contents(report, rules)
        if not any(not each.warning for each in notes):
            for rules in bound:
                book = rules.rulebook
                _review(rules)
    for path in sorted(folder.glob("cases/*.toml")) if folder and package.folder_kit else ():
        with noting():
            _check_case(path, book)


def _check_case(path: Path, book: Rulebook | None) -> None:
    """A case goes stale when the rule that it cites is renumbered, but the game still plays."""
    case = read_toml(path, Case)
    if book is None:
        return
    for clause in case.clauses:
        try:
            book.rule(clause)
        except InputError as error:
            with reading(path):
                warn(f"clauses: {error}", "Correct the case, or delete it.")


def _bound(package: Package, kit: Kit, notes: list[Note]) -> Iterator[BoundRules]:
    """With no scenario that could be read, the tables are still tried, on an empty one."""
    kit = replace(kit, scenarios=kit.scenarios or {"": Scenario("", 1)})
    book = package.rulebook(kit)
    for scenario in kit.scenarios:
        rules = None
        with _no_follow_on(notes):
            rules = package.ruleset(kit, scenario, book, book.choose())
            rules.opening()
        if rules is not None:
            yield rules


@contextmanager
def _no_follow_on(notes: list[Note]) -> Iterator[None]:
    """Rules that are built on data already found faulty may fail in any way."""
    try:
        with noting():
            yield
    except (LookupError, AttributeError, TypeError, ValueError):
        if all(each.warning for each in notes):
            raise


def _review(rules: BoundRules) -> None:
    """What can be played, but is seldom meant."""
    card, state = rules.card, rules.opening()
    with reading(card.file):
        for fault in rules.faults(rules.position(state)):
            warn(f"setup: {fault}", "Check the set-up.")
        for side in rules.sides:
            if all(unit.side != side for unit in state.units.values()):
                warn(f"the {side} side has no units", "Add some to the set-up.")
        for number, group in enumerate(card.reinforcements, 1):
            if group.turn > card.turns:
                late = f"reinforcements: no. {number}: they are due after the last turn"
                warn(late, "Bring them on sooner, or add turns.")


def _check_pictures(folder: Path, sheet: Map) -> None:
    with noting():
        for file, row, message, advice in art_warnings(
            folder, sheet.picture.file if sheet.picture else ""
        ):
            if "outside" not in message:
                warn(f"{file}{f', row {row}' * bool(row)}: {message}", advice)


def _is_fresh_import(folder: Path) -> bool:
    """It has a map or counters, and nothing yet that only a game would read."""
    started = ruleset_of(folder) or scenario_files(folder) or find_table(folder, "combat")
    return not started and bool(file_in(folder, "map.toml") or find_table(folder, "counters"))


def _check_import(report: Report, folder: Path) -> None:
    refuse_outward_links(folder)
    names = ", ".join(installed())
    warn(
        f"{GAME_FILE}: no ruleset is named, so only the map and the counters were checked",
        f'Write `ruleset = "NAME"` there, with classic or one of: {names}.',
    )
    legends = [find_package(game).about().legend for game in installed()]
    legend = {key: replace(each, also=()) for one in legends for key, each in one.items()}
    legend = {key: legend[key] for key in sorted(legend, key=lambda key: key != "clear")}
    with noting():
        if layout := file_in(folder, "map.toml"):
            tables = find_table(folder, "hexes"), find_table(folder, "hexsides")
            sheet = read_map(layout, *tables, legend)
            _list_map(report, sheet)
            _check_pictures(folder, sheet)
    with noting():
        if path := find_table(folder, "counters"):
            rows = (row for _, row in read_table(path, "id").records(dict[str, str]))
            report.units = _by_id({"id": r.get("id", ""), "name": r.get("name", "")} for r in rows)


def _list_map(report: Report, sheet: Map) -> None:
    report.hexes = [
        {
            "hex": label,
            "terrain": sorted(kinds),
            "place": sheet.places.get(label, ""),
            "region": sheet.regions.get(label, ""),
        }
        for label, kinds in sorted(sheet.terrain.items())
    ]
    report.hexsides = {key: sorted(kinds) for key, kinds in sorted(sheet.hexsides.items())}


def _list_contents(report: Report, rules: BoundRules) -> None:
    with noting():
        report.units = _by_id(plain(rules.counters()))
    for name, table in rules.combat_tables().items():
        (_, *columns), *rows = (table if isinstance(table, Chart) else table.chart()).rows
        listed = {"columns": columns, "rows": {roll: results for roll, *results in rows}}
        if report.combat_table is None:
            report.combat_table = listed
        else:
            report.other_combat_tables[name] = listed


def _by_id(units: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    return sorted(units, key=lambda unit: (str(unit.get("id")), str(unit)))
