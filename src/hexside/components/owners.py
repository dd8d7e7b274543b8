"""An owner's folder, laid over a game's stand-ins."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from hexside.components.art import read_art
from hexside.components.files import read_toml, reading, respelt
from hexside.components.folder import (
    GAME_FILE,
    MAP_TABLES,
    SCENARIOS,
    file_in,
    report_strays,
    scenario_files,
)
from hexside.components.kit import (
    Kit,
    Scenario,
    fit_or_prune,
    overlay,
    read_rulebook,
    read_scenarios,
)
from hexside.components.legend import Feature, feature_name
from hexside.components.own_map import read_own_map
from hexside.components.problems import AlreadyNotedError, note, noting, warn
from hexside.components.restyling import restyled
from hexside.components.shapes import as_known
from hexside.components.tables import Table, find_table, read_table
from hexside.components.wording import read_wording
from hexside.core.errors import quoted
from hexside.core.ruling import listed
from hexside.hexes.labels import Hex, meant

_SET_UP = f"Add a set-up of your own, in {SCENARIOS}/NAME.toml or in the page's workshop."


def missing_units(kit: Kit, card: Scenario) -> str:
    """Why a scenario's `[setup]` does not go with the counters, if it does not."""
    table = kit.tables["units"]
    ids = {row[table.header.index("id")] for row in table.rows}
    placed = [*card.setup, *(unit for group in card.reinforcements for unit in group.units)]
    return lacking("unit", [unit for unit in placed if as_known(unit, ids) not in ids], table.file)


def lacking(kind: str, names: list[str], where: str) -> str:
    more = f", nor {len(names) - 1} more that it needs" if names[1:] else ""
    return f"There is no {kind} {quoted(names[0])} in {where}{more}" if names else ""


@dataclass(frozen=True, kw_only=True)
class Fitting:
    """What a game says of how an owner's files go with its stand-ins."""

    numbers: type[Any] = dict[str, Any]
    """The shape of numbers.toml."""
    on_a_new_map: Mapping[str, Any] = field(default_factory=dict)
    """Takes the place of those of the numbers that name hexes of our map."""
    sheet_hexes: Mapping[str, Sequence[Hex]] = field(default_factory=dict)
    """By clause, the hexes that the errata name and that no file can change."""
    missing_forces: Callable[[Kit, Scenario], str] = missing_units
    listed_set_up: Callable[[Kit, Scenario], object] = lambda kit, card: None
    """Where a scenario's units stand, if a table says so and not the scenario's own file."""
    adapted: Callable[[Mapping[str, Table], Kit], dict[str, Table]] = lambda theirs, ours: {}
    """Stand-in tables, changed to go with those that the owner has replaced."""


class _Tables(dict[str, Table]):
    def __missing__(self, name: str) -> Table:
        raise AlreadyNotedError  # Its file could not be read.


def read_owners_kit(
    folder: Path, ours: Kit, data: Path, keys: Mapping[str, str], fitting: Fitting
) -> Kit:
    """`data` holds the stand-ins, and `keys` gives a cell of each table's header."""
    tables = [f"{name}.csv" for name in (*keys, *MAP_TABLES, "counters")]
    report_strays(folder, [GAME_FILE, "numbers.toml", "rules.toml", "map.toml", *tables, SCENARIOS])
    kit = replace(ours, about=restyled(ours.about, folder), origin=folder.resolve().name)
    is_new = False
    with noting() as mapping:
        sheet, is_new = read_own_map(folder, data, ours.map, kit.about.legend)
        kit = replace(kit, map=sheet)
    numbers = ours.numbers | (dict(fitting.on_a_new_map) if is_new else {})
    kit = replace(kit, numbers=numbers, tables=_tables(folder, kit, keys))
    with noting():
        kit.tables.update(fitting.adapted(kit.tables, ours))
    with noting():
        kit = replace(kit, numbers=_numbers(folder, kit, fitting))
    with noting():
        kit = replace(kit, art=read_art(folder, kit.map.picture.file if kit.map.picture else ""))
    with noting():
        if path := file_in(folder, "rules.toml"):
            kit = replace(kit, wording=read_wording(path, read_rulebook(data, ours)))
    own, any_file = _own_scenarios(folder, kit, ours, fitting, is_new)
    if mapping.failed and kit.map is ours.map:
        return replace(kit, scenarios={})
    if kit.map is not ours.map and not mapping.failed:
        _review_named_hexes(kit, fitting)
    if is_new and not any_file:
        note("map.toml: this is a new map, and our scenarios were made for ours", _SET_UP)
    spare = {} if is_new else _stand_ins_that_fit(folder, kit, ours, fitting, any_file)
    return replace(kit, scenarios=spare | own)


def _tables(folder: Path, kit: Kit, keys: Mapping[str, str]) -> dict[str, Table]:
    tables = _Tables()
    for name, key in keys.items():
        with noting():
            path, ours = find_table(folder, name), kit.tables[name]
            table = read_table(path, key, like=ours) if path else ours
            tables[name] = _with_unused_terrain(table, ours, kit) if key == "terrain" else table
    return tables if len(tables) < len(keys) else dict(tables)


def _with_unused_terrain(theirs: Table, ours: Table, kit: Kit) -> Table:
    """Their chart need not list what their map does not have, though a case may paint it."""
    at, sheet = theirs.header.index("terrain"), kit.map
    settled = {feature_name(row[at], kit.about.legend) for row in theirs.rows}
    settled = settled.union(*sheet.terrain.values(), *sheet.hexsides.values())
    spare = [dict(zip(ours.header, row, strict=True)) for row in ours.rows]
    rows = [
        tuple(row.get(name, "") for name in theirs.header)
        for row in spare
        if row["terrain"] not in settled
    ]
    lines = theirs.lines + (theirs.header_line,) * len(rows)
    return replace(theirs, rows=(*theirs.rows, *rows), lines=lines)


def _numbers(folder: Path, kit: Kit, fitting: Fitting) -> dict[str, Any]:
    path = file_in(folder, "numbers.toml")
    if path is None:
        return kit.numbers
    stated = read_toml(path, dict[str, Any])
    with reading(path):
        stated = overlay(kit.numbers, respelt(stated, kit.numbers))
        fitted = to_builtins(fit_or_prune(stated, fitting.numbers, kit.numbers), str_keys=True)
    return dict(_tidied(fitted, stated, kit.about.legend))


def _tidied(fitted: Any, stated: Any, legend: Mapping[str, Feature]) -> Any:
    """The numbers as their shape spells them, with terrain by our names and sets in their order."""
    if isinstance(fitted, dict):
        stated = stated if isinstance(stated, dict) else {}
        return {key: _tidied(value, stated.get(key), legend) for key, value in fitted.items()}
    if not isinstance(fitted, list | tuple):
        return fitted
    if isinstance(fitted, list):
        order = [as_known(str(each), fitted) for each in stated] if isinstance(stated, list) else []
        fitted = sorted(fitted, key=lambda each: [*order, each].index(each))
    names = {each: feature_name(each, legend) for each in fitted if isinstance(each, str)}
    return [names[each] if names.get(each) in legend else each for each in fitted]


def _review_named_hexes(kit: Kit, fitting: Fitting) -> None:
    """A rule about a hex that the map lacks never comes into play, which is easily overlooked."""

    def lacked(labels: Iterable[str]) -> str:
        lost = [label for label in dict.fromkeys(labels) if not meant(label, kit.map.terrain)]
        return listed(lost[:5] + [f"{len(lost) - 5} more"] * (len(lost) > 5)) if lost else ""

    for clause, hexes in fitting.sheet_hexes.items():
        if lost := lacked(hexes):
            warn(
                f"map.toml: {clause} names {lost}, which your map lacks, so it has no effect there",
                "If this is the printed map, check that its hexes are numbered as printed.",
            )
    for key, nowhere in fitting.on_a_new_map.items():
        if nowhere and kit.numbers[key] == nowhere:
            warn(
                f"numbers.toml: [{key}] is not given, so the rules about them have no effect",
                f"Name your map's hexes there, as {listed(list(nowhere))}.",
            )
        stated = kit.numbers[key]
        labels = _words([*stated.values()]) if nowhere else stated
        if lost := lacked(filter(None, labels)):
            warn(f"numbers.toml: {key}: your map lacks {lost}", "Name its own hexes.")


def _own_scenarios(
    folder: Path, kit: Kit, ours: Kit, fitting: Fitting, is_new: bool
) -> tuple[dict[str, Scenario], bool]:
    """And whether there is any file of them.

    On a new map, an untouched copy of ours is not one if it may only have been written out with
    the rest, as a game.toml shows. Without one, it was put there to be played.
    """

    def is_untouched(name: str, card: Scenario) -> bool:
        set_up = fitting.listed_set_up
        return ours.scenarios.get(name) == card and set_up(kit, card) == set_up(ours, card)

    found, any_file = dict[str, Scenario](), False
    for path in scenario_files(folder):
        with noting() as attempt:
            cards = read_scenarios(path)
            is_ours = is_new and all(is_untouched(name, card) for name, card in cards.items())
            if is_ours and file_in(folder, GAME_FILE):
                warn(f"{path}: this was made for our map, and is left out", "Edit it or delete it.")
                continue
            if is_ours:
                warn(f"{path}: this was made for our map", "Check where its units stand on yours.")
            found, any_file = found | cards, True
        any_file |= attempt.failed
    return found, any_file


def _stand_ins_that_fit(
    folder: Path, kit: Kit, ours: Kit, fitting: Fitting, has_own: bool
) -> dict[str, Scenario]:
    """The others are left out if the owner has a scenario to play, and are otherwise an error."""
    replaced = {f"{SCENARIOS}/{path.name.lower()}" for path in scenario_files(folder)}
    fitting_cards, misfits = {}, dict[str, str]()
    for name, card in ours.scenarios.items():
        with noting():
            if card.file in replaced:
                continue
            if why := fitting.missing_forces(kit, card) or _missing_hexes(kit, ours, card):
                misfits.setdefault(card.file, why)
            else:
                fitting_cards[name] = card
    for file, why in list(misfits.items())[:1]:
        names = listed([Path(each).stem for each in misfits])
        if has_own:
            warn(f"{file}: {why}", f"So these scenarios of ours are left out: {names}.")
        else:
            note(
                f"{file}: {why}",
                f"Our stand-in scenarios ({names}) do not fit your files. {_SET_UP}",
            )
    return fitting_cards


def _missing_hexes(kit: Kit, ours: Kit, card: Scenario) -> str:
    if kit.map is ours.map:
        return ""
    named = _words(to_builtins([[*card.setup.values()], card.reinforcements, card.conditions]))
    lost = [h for h in named if h in ours.map.terrain and not meant(h, kit.map.terrain)]
    return lacking("hex", list(dict.fromkeys(lost)), "your map")


def _words(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for each in value.items() if isinstance(value, dict) else value:
            yield from _words(each)
