"""All the data of a game: what comes in the box. A record carries a copy."""

import re
from collections.abc import Mapping
from copy import deepcopy
from functools import lru_cache
from itertools import takewhile
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct, to_builtins
from msgspec.structs import replace

from hexside.components.art import Art
from hexside.components.files import fit, read_toml, reading
from hexside.components.maps import Feature, Map, read_map
from hexside.components.problems import noting
from hexside.components.shapes import S, respelt, try_fit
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


class Wording(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What an owner's rules.toml says of one rule."""

    number: Annotated[str, Meta(max_length=40)] = ""
    title: Annotated[str, Meta(max_length=200)] = ""
    text: Annotated[str, Meta(max_length=20_000)] = ""
    warn: bool | None = None


class Kit(Struct, frozen=True, omit_defaults=True):
    about: About
    numbers: dict[str, Any]
    map: Map
    tables: dict[str, Table]
    scenarios: dict[str, Scenario]
    art: Art = Art()
    origin: str = ""
    """The name of the owner's or designer's folder, if there was one."""
    wording: dict[str, Wording] = {}
    """By the id of the rule."""

    def only(self, scenario: str) -> "Kit":
        if scenario not in self.scenarios:
            raise InputError(unknown("scenario", scenario, self.scenarios))
        return replace(self, scenarios={scenario: self.scenarios[scenario]})


class _Rules(Struct, forbid_unknown_fields=True):
    rule: tuple[Rule, ...]
    reading: tuple[Reading, ...] = ()


def read_kit(folder: Path, tables: Mapping[str, str]) -> Kit:
    """A game's stand-ins. `tables` names each of its CSV files, with a cell of the header."""
    about = read_toml(folder / "game.toml", About)
    scenarios = sorted(folder.glob("scenarios/*.toml"))
    return Kit(
        about=about,
        numbers=read_toml(folder / "numbers.toml", dict[str, Any]),
        map=read_map(
            folder / "map.toml", folder / "hexes.csv", folder / "hexsides.csv", about.legend
        ),
        tables={name: read_table(folder / f"{name}.csv", key) for name, key in tables.items()},
        scenarios={name: card for path in scenarios for name, card in read_scenarios(path).items()},
    )


def read_rulebook(folder: Path, kit: Kit) -> Rulebook:
    stated = rules_in(folder / "rules.toml")
    rules = [
        replace(rule, text=filled(rule.text, kit), settled=filled(rule.settled, kit))
        for rule in stated.rule
    ]
    book = Rulebook(kit.about.prefix, rules, stated.reading)
    if not kit.wording:
        return book
    return Rulebook(book.prefix, [_worded(r, kit) for r in book.rules.values()], stated.reading)


def _worded(rule: Rule, kit: Kit) -> Rule:
    own = kit.wording.get(rule.id)
    if own is None or rule.source == "errata":
        return rule
    title, text = own.title or rule.title, filled(own.text, kit, unknown=None) or rule.text
    return replace(
        rule,
        number=own.number,
        title=title,
        text=text,
        reworded=(title, text) != (rule.title, rule.text),
        warns=bool(own.warn) and rule.waivable,
    )


def filled(text: str, kit: Kit, unknown: str | None = "?") -> str:
    """A paragraph with blanks such as `{stacking.others}` filled from the numbers in force.

    A list is written out with commas, or as `a, b or c` if the blank ends in `:or`. One that
    names no number becomes `unknown`, or with None stays as it is.
    """

    def fill(blank: re.Match[str]) -> str:
        value: Any = kit.numbers
        for key in blank[1].split("."):
            value = value.get(key) if isinstance(value, dict) else None
        if value is None:
            return unknown or blank[0]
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
def rules_in(path: Path) -> _Rules:
    """Every case and every question at the desk binds the rules afresh."""
    return read_toml(path, _Rules)


def read_scenarios(path: Path) -> dict[str, Scenario]:
    """The one in a file, or its variants."""
    stated, found = read_toml(path, dict[str, Any]), {}
    with reading(path):
        card = fit_or_prune(stated, Scenario, {"title": "", "turns": 999})
    card = replace(card, file=f"{path.parent.name}/{path.name}")
    if not card.variants:
        return {path.stem: card}
    base = to_builtins(replace(card, variants={}))
    for name, changes in card.variants.items():
        with noting(path), reading(f"variant {name}"):
            found[f"{path.stem}-{name}"] = fit(overlay(base, respelt(changes, base)), Scenario)
    return found


def fit_or_prune(stated: Mapping[str, Any], shape: type[S], spare: Mapping[str, Any]) -> S:
    """As `fit`. While problems are being collected, what will not fit gives way to `spare`."""
    with noting():
        return fit(stated, shape)
    rest = deepcopy(dict(stated))
    for fault in try_fit(stated, shape)[1]:
        *way, last = [*takewhile(lambda key: isinstance(key, str), fault.keys), fault.stray]
        table: Any = rest
        if not last or len(way) < len(fault.keys):
            *way, last = way or [""]
        for key in way:
            table = table.get(key, {})
        table.pop(last, None)
    fitted, faults = try_fit(overlay(spare, respelt(rest, spare)), shape)
    return fit(spare, shape) if faults else fitted
