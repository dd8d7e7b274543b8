"""All the data of a game: what comes in the box. A record carries a copy."""

import os
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct, to_builtins
from msgspec.structs import replace

from hexside.components.art import Art, read_art
from hexside.components.files import fit, read_toml, reading
from hexside.components.maps import Feature, Map, read_map
from hexside.components.tables import Table, read_table
from hexside.core.errors import InputError, unknown
from hexside.core.rulebook import Reading, Rule, Rulebook
from hexside.core.ruling import listed
from hexside.hexes.labels import Hex

NOTICE = (
    "This is an unofficial reconstruction from the published errata. The map, the counters, the "
    "tables and most of the base rules are our own, not the publisher's."
)

Count = Annotated[int, Meta(ge=0, le=999)]
Positive = Annotated[int, Meta(ge=1, le=999)]
Turn = Annotated[int, Meta(ge=1, le=999)]


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    """A part of a game's numbers or conditions, in which a mistyped key is an error."""


class Side(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    colour: str


class About(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """game.toml."""

    id: str
    title: str
    subject: str
    prefix: str
    credits: str
    sides: dict[str, Side]
    legend: dict[str, Feature]
    """The first entry is open ground."""
    ruleset: str = ""
    """The package that rules on a game made from data alone."""
    notice: str = NOTICE
    """Whose rules and components these are."""

    @property
    def package(self) -> str:
        return self.ruleset or self.id


class Reinforcement(Struct, frozen=True, forbid_unknown_fields=True):
    turn: Turn
    units: tuple[str, ...]
    entry: Annotated[tuple[Hex, ...], Meta(min_length=1)]


class Scenario(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    turns: Turn
    briefing: str = ""
    sides: tuple[str, ...] = ()
    """In order of play; all of the game's, if empty."""
    area: Annotated[tuple[Hex, ...], Meta(max_length=2)] = ()
    setup: dict[str, Hex] = {}
    reinforcements: tuple[Reinforcement, ...] = ()
    conditions: dict[str, Any] = {}
    """Read by the game."""
    variants: dict[str, dict[str, Any]] = {}
    """Each is laid over the rest, and gives a scenario named FILE-VARIANT in this one's place."""
    file: str = ""
    """Where it was read from, for errors."""


class Kit(Struct, frozen=True, omit_defaults=True):
    about: About
    numbers: dict[str, Any]
    map: Map
    tables: dict[str, Table]
    scenarios: dict[str, Scenario]
    art: Art = Art()
    origin: str = ""
    """The name of the owner's or designer's folder, if there was one."""

    def only(self, scenario: str) -> "Kit":
        if scenario not in self.scenarios:
            raise InputError(unknown("scenario", scenario, self.scenarios))
        return replace(self, scenarios={scenario: self.scenarios[scenario]})


class _Rules(Struct, forbid_unknown_fields=True):
    rule: tuple[Rule, ...]
    reading: tuple[Reading, ...] = ()


def read_kit(folder: Path, tables: Mapping[str, str], owners: Path | None = None) -> Kit:
    """Read a game's data, taking each file from the owner's folder if it is there.

    `tables` gives the name of each of the game's CSV files and a cell of its header.
    """
    names = ["numbers.toml", "map.toml", "hexes.csv", "hexsides.csv"]
    files = {name: folder / name for name in (*names, *(f"{table}.csv" for table in tables))}
    scenarios = {path.stem: path for path in sorted(folder.glob("scenarios/*.toml"))}
    numbers = read_toml(files["numbers.toml"], dict[str, Any])
    if owners is not None:
        own_files, own_scenarios = _owners_files(owners, files)
        files |= own_files
        scenarios |= own_scenarios
        numbers = overlay(numbers, read_toml(files["numbers.toml"], dict[str, Any]))
    about = read_toml(folder / "game.toml", About)
    sheet = read_map(files["map.toml"], files["hexes.csv"], files["hexsides.csv"], about.legend)
    return Kit(
        about=about,
        numbers=numbers,
        map=sheet,
        art=read_art(owners, sheet.picture.file if sheet.picture else "") if owners else Art(),
        origin=owners.resolve().name if owners else "",
        tables={name: read_table(files[f"{name}.csv"], key) for name, key in tables.items()},
        scenarios=dict(each for path in scenarios.values() for each in _scenarios_in(path)),
    )


def read_rulebook(folder: Path, kit: Kit) -> Rulebook:
    book = _rules_in(folder / "rules.toml")
    rules = [replace(rule, text=filled(rule.text, kit)) for rule in book.rule]
    return Rulebook(kit.about.prefix, rules, book.reading)


def filled(text: str, kit: Kit) -> str:
    """A paragraph with blanks such as `{stacking.others}` filled from the numbers in force.

    A list is written out with commas, or as `a, b or c` if the blank ends in `:or`.
    """

    def fill(blank: re.Match[str]) -> str:
        value: Any = kit.numbers
        for key in blank[1].split("."):
            value = value.get(key, "?") if isinstance(value, dict) else "?"
        if not isinstance(value, list):
            return str(value)
        words = [str(each).replace("-", " ") for each in value]
        return listed(words, "or") if blank[2] else ", ".join(words)

    return re.sub(r"\{([\w.]+)(:or)?\}", fill, " ".join(text.split()))


def overlay(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Nested tables, with `changes` winning wherever it gives a value."""
    merged = dict(base)
    for key, value in changes.items():
        nested = isinstance(value, dict) and isinstance(merged.get(key), dict)
        merged[key] = overlay(merged[key], value) if nested else value
    return merged


@lru_cache(maxsize=32)
def _rules_in(path: Path) -> _Rules:
    """Every case and every question at the desk binds the rules afresh."""
    return read_toml(path, _Rules)


def _scenarios_in(path: Path) -> Iterator[tuple[str, Scenario]]:
    card = replace(read_toml(path, Scenario), file=f"scenarios/{path.name}")
    if not card.variants:
        yield path.stem, card
    base = to_builtins(replace(card, variants={}))
    for name, changes in card.variants.items():
        with reading(f"{path}: variant {name}"):
            variant = fit(overlay(base, changes), Scenario)
        yield f"{path.stem}-{name}", variant


def _owners_files(
    owners: Path, known: Mapping[str, Path]
) -> tuple[dict[str, Path], dict[str, Path]]:
    with reading(owners):
        if not os.path.isdir(owners):  # noqa: PTH112 (Path.is_dir raises on an impossible name)
            raise InputError("there is no such folder.")
        files = {
            path.name.lower(): path
            for path in sorted(owners.iterdir())
            if path.suffix.lower() in (".csv", ".toml")
            and not path.name.startswith(".")
            and path.name not in ("game.toml", "counters.csv")
        }
        for name in files:
            if name not in known:
                raise InputError(unknown("component file", name, known))
        scenarios = {path.stem: path for path in sorted(owners.glob("scenarios/*.toml"))}
        if not files and not scenarios:
            raise InputError(f"the folder holds none of: {', '.join(known)}, scenarios/*.toml.")
    return files, scenarios
