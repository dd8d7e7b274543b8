"""A scenario's forces, alliances and territory: base rows, and the sheet's changes to them."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import combinations
from typing import Any, NamedTuple

from hexside.components.files import fit, keyword, reading
from hexside.components.kit import Kit, Scenario, Section, Turn
from hexside.components.owners import lacking
from hexside.components.problems import note, noting
from hexside.core.errors import InputError, quoted, unknown
from hexside.core.rulebook import Options, Rulebook
from hexside.games.world_war_3.numbers import Side
from hexside.mechanics.forces import Fields

_TABLES = ("forces", "alliances", "territory")


class Call(NamedTuple):
    """The digits on which a country joins a bloc."""

    bloc: str
    digits: range
    turn: int


class Change(NamedTuple):
    """One thing that a clause does to the base, for the log. `verb` says what `row` is."""

    clause: str
    verb: str
    row: Fields


class _Alliance(Section, frozen=True):
    country: str
    bloc: Side
    joins: str
    turn: Turn = 1


class _Territory(Section, frozen=True):
    region: str
    country: str


def check_lists(kit: Kit, names: Iterable[str]) -> None:
    rows = (row for table in _TABLES for _, row in kit.tables[table].records(Fields))
    known = {keyword(row.get("list", "")) for row in rows}
    for name in names:
        if keyword(name) not in known:
            note(f"lists: {unknown('list', name, known)}")


def missing_lists(kit: Kit, card: Scenario) -> str:
    """Why a scenario does not go with an owner's forces, if it does not."""
    table, wanted = kit.tables["forces"], card.conditions.get("lists", [])
    named = {row.get("list") for _, row in table.records(Fields)}
    return "" if named.intersection(wanted) else lacking("list", wanted, table.file)


def listed_set_up(kit: Kit, card: Scenario) -> set[tuple[str, str]]:
    """The units of a scenario's lists, each with its hex."""
    wanted = card.conditions.get("lists", [])
    rows = (row for _, row in kit.tables["forces"].records(Fields) if row.get("list") in wanted)
    return {(row.get("id", ""), row.get("hex", "")) for row in rows}


class Lists:
    def __init__(
        self,
        kit: Kit,
        names: Collection[str],
        countries: Collection[str],
        rulebook: Rulebook,
        options: Options,
    ) -> None:
        self._kit, self._names, self._countries = kit, set(map(keyword, names)), countries
        self._rulebook, self._options = rulebook, options
        self.changes: list[Change] = []
        self.part_of: dict[str, str] = {}
        self.blocs: dict[str, str] = {}
        self.calls: dict[str, dict[str, Call]] = {}
        self.call_rules: dict[str, str] = {}
        """The clause that changed a country's digits."""
        self.forces: dict[str, Fields] = {}
        self.places: dict[str, str] = {}
        """The rows of each unit: the last that adds or amends it."""
        self.added_by: dict[str, str] = {}
        """The clause that added a unit."""
        readers = {"territory": self._annex, "alliances": self._ally, "forces": self._muster}
        for table, read in readers.items():
            for place, row in self._every(table):
                with noting(place):
                    clause = row.pop("clause", "")
                    clause = clause and rulebook.rule(clause).id
                    if self._counts(row, clause):
                        self._place = place
                        read(row, clause)
        for country, calls in self.calls.items():
            with noting(kit.tables["alliances"].file):
                _check_calls(country, calls.values())

    def _every(self, table: str) -> Iterator[tuple[str, dict[str, Any]]]:
        return self._kit.tables[table].records(Fields)

    def _counts(self, row: Fields, clause: str) -> bool:
        name, _, value = (part.strip() for part in row.pop("reading", "").partition("="))
        if name:
            with reading("column reading"):
                self._rulebook.choose(readings={name: value})
        listed = keyword(row.pop("list", "")) in self._names and clause not in self._options.off
        return listed and (not name or self._options.readings[name] == value)

    def _country(self, name: str) -> str:
        if keyword(name) not in self._countries:
            raise InputError(unknown("country", name, self._countries))
        return keyword(name)

    def _record(self, clause: str, verb: str, row: Fields) -> None:
        if clause:
            self.changes.append(Change(clause, verb, row))

    def _annex(self, row: Fields, clause: str) -> None:
        stated = fit(row, _Territory)
        region, country = self._country(stated.region), self._country(stated.country)
        self.part_of[region] = country
        self._record(clause, "annex", {"region": region, "country": country})

    def _ally(self, row: Fields, clause: str) -> None:
        stated = fit(row, _Alliance)
        country, joins = self._country(stated.country), keyword(stated.joins)
        calls = self.calls.setdefault(country, {})
        calls.pop(stated.bloc, None)
        if self.blocs.get(country) == stated.bloc:
            del self.blocs[country]
        if joins == "start":
            calls.clear()
            self.blocs[country] = stated.bloc
        elif joins != "never":
            calls[stated.bloc] = Call(stated.bloc, _digits(joins), stated.turn)
        if clause:
            self.call_rules[country] = clause
        self._record(clause, "ally", {"country": country, "bloc": stated.bloc, "joins": joins})

    def _muster(self, row: Fields, clause: str) -> None:
        change, key = keyword(row.pop("change", "add")), row.get("id", "")
        if "turn" in row:
            row["arrives"] = row.pop("turn")
        if "choice" in row:
            row["choice_rule"] = clause
        if change not in ("add", "amend", "remove"):
            raise InputError(unknown("change", change, ["add", "amend", "remove"]))
        if not key:
            raise InputError("give the row an id.")
        if change == "add":
            # Two clauses may add the very same counter: see the reading icbm-additions.
            unsigned = {"choice_rule": ""}
            if self.forces.get(key, row) | unsigned != row | unsigned:
                raise InputError(f"there is already a unit {quoted(key)}. Rename or amend it.")
            self.forces[key], self.added_by[key] = row, clause
        elif key in self.forces:
            self.forces[key] |= row if change == "amend" else {"eliminated": True}
        elif all(
            other.get("id") != key or "type" not in other for _, other in self._every("forces")
        ):
            raise InputError(unknown("unit", key, self.forces))
        else:
            return  # It belongs to a clause that is off.
        self.places[key] = self._place
        self._record(clause, change, {"id": key})


def _check_calls(country: str, calls: Iterable[Call]) -> None:
    """A country draws one digit, once."""
    for one, other in combinations(calls, 2):
        both = f"the {one.bloc} and the {other.bloc} side"
        if shared := set(one.digits) & set(other.digits):
            raise InputError(f"on {min(shared)}, {country} would join both {both}.")
        if one.turn != other.turn:
            raise InputError(f"{country} draws one digit, so give it the same turn for {both}.")


def _digits(text: str) -> range:
    span = re.fullmatch(r"(\d)(?:[-\u2013](\d))?", text)
    if not span or (span[2] or span[1]) < span[1]:
        raise InputError(
            f"{quoted(text)} is not start, never, or digits such as 7-9. If a spreadsheet made a "
            "date of it, format the column as text and type it again."
        )
    return range(int(span[1]), int(span[2] or span[1]) + 1)
