"""Everything that is printed and never changes: numbers, tables, the map and the lists."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from hexside.components.files import S, fit, keyword, reading
from hexside.components.kit import Kit, Scenario, Section, fit_or_prune, overlay
from hexside.components.lines import spelling
from hexside.components.maps import known_hex
from hexside.components.problems import note, noting, whole
from hexside.components.tables import Table
from hexside.core.errors import InputError, quoted, unknown
from hexside.core.rulebook import Options, Rulebook
from hexside.core.ruling import counted, listed
from hexside.games.world_war_3.clauses import Clause
from hexside.games.world_war_3.forces import Lists, check_lists
from hexside.games.world_war_3.numbers import Conditions, Numbers, Places, Rating
from hexside.games.world_war_3.terrain import CANAL, CANAL_STOPS, SeaZones, World
from hexside.games.world_war_3.units import LEADERS, WARSHIPS, Type
from hexside.hexes.board import Board
from hexside.hexes.labels import Hex, meant
from hexside.mechanics.forces import by_known_hex, known_hexes
from hexside.mechanics.movement import Moves
from hexside.mechanics.odds import DifferentialTable, OddsTable


class Outcome(NamedTuple):
    attacker: int
    defender: int
    retreat: bool

    def code(self) -> str:
        losses = "".join(f"{k}{n}" for k, n in zip("AD", self, strict=False) if n)
        return losses + "R" * self.retreat or "NE"

    def meaning(self, naval: bool) -> str:
        verb, thing = ("take", "hit") if naval else ("lose", "point")
        parts = [
            f"the attackers {verb} {counted(self.attacker, thing)}",
            f"the defenders {verb} {counted(self.defender, thing)}",
            "retreat" if self.defender else "the defenders retreat",
        ]
        return listed([part for part, n in zip(parts, self, strict=True) if n] or ["no effect"])


@cache
def outcome_of(code: str, naval: bool = False) -> Outcome:
    text = re.sub(r"[\s/]", "", code.upper())
    parts = re.fullmatch(r"(?:A(\d))?(?:D(\d))?(R)?|NE|-", text)
    if not parts or not text or (naval and parts[3]):
        raise InputError(
            f"{quoted(code)} is not a result such as NE, A1 or A1D2{'R' * (not naval)}."
        )
    return Outcome(int(parts[1] or 0), int(parts[2] or 0), bool(parts[3]))


class Country(Section, frozen=True):
    id: str
    name: str
    label: str
    adjective: str


class Charts:
    def __init__(
        self, kit: Kit, card: Scenario, board: Board, rulebook: Rulebook, options: Options
    ) -> None:
        with reading("numbers.toml"):
            self.numbers = _with_known_places(fit(kit.numbers, Numbers), board)
        with noting():
            self.land = DifferentialTable(kit.tables["land"], lambda cell: outcome_of(cell).code())
        with noting():
            self.naval = OddsTable(kit.tables["naval"], lambda cell: outcome_of(cell, True).code())
        with whole():
            with noting():
                self.ratings = _rows_by(kit.tables["types"], Rating, "type", map(str, Type))
            leaders = (LEADERS[side] for side in card.sides or LEADERS if side in LEADERS)
            self.countries = _rows_by(kit.tables["countries"], Country, "id", leaders)
        self.turns = card.turns
        self.board = board
        with reading(card.file), reading("conditions"):
            self.changed_by: dict[str, str] = {}
            """The clause that changed each condition."""
            self.conditions = conditions = self._conditions(card, rulebook, options)
            check_lists(kit, conditions.lists)
        regions = self._regions(kit, card)
        self.lists = Lists(kit, conditions.lists, self.countries, rulebook, options)
        countries = {where: self.lists.part_of.get(r, r) for where, r in regions.items()}
        self.world = world = World(
            board, countries, self.numbers.land, Clause.CANAL not in options.off
        )
        self.industry = sorted(world.having("industry").union(conditions.industry) & world.ground)
        yields = self.numbers.wells | conditions.wells
        self.wells = {
            where: yields.get(where, self.numbers.oil.well)
            for where in sorted(world.having("oil") & world.ground)
        }
        confined = world.has_canal and Clause.IN_CANAL not in options.off
        self.no_stopping = CANAL_STOPS[options.readings["canal-stops"]] if confined else ()
        self.in_canal = {*CANAL[1:3], *self.no_stopping} if confined else set()
        zones = {rating.zone: SeaZones(world, rating.zone) for rating in self.ratings.values()}
        self.zones = {kind: zones[self.ratings[kind].zone] for kind in WARSHIPS}
        """By type of warship and by its hex."""
        self.oil_links = SeaZones(world, self.numbers.oil.link)
        self.moves = Moves(board)

    def known_country(self, country: str) -> str:
        if country not in self.countries:
            raise InputError(unknown("country", country, self.countries))
        return country

    def hexes(self, labels: Iterable[Hex]) -> tuple[Hex, ...]:
        return tuple(known_hex(label, self.board.index) for label in labels)

    def _conditions(self, card: Scenario, rulebook: Rulebook, options: Options) -> Conditions:
        stated = card.conditions
        for clause, changes in fit_or_prune(stated, Conditions, {}).changes.items():
            if rulebook.rule(clause).id not in options.off:
                stated = overlay(stated, changes)
                self.changed_by |= dict.fromkeys(changes, rulebook.rule(clause).id)
        conditions, index = fit_or_prune(stated, Conditions, {}), self.board.index
        pipelines = []
        for pipeline in conditions.pipelines:
            with noting("pipelines"):
                well, via, *industry = self.hexes((pipeline.well, pipeline.via, *pipeline.industry))
                pipelines.append(replace(pipeline, industry=tuple(industry), well=well, via=via))
        closed = conditions.closed_wells.items()
        return replace(
            conditions,
            industry=tuple(known_hexes(conditions.industry, index).values()),
            wells=by_known_hex(conditions.wells, index),
            pipelines=tuple(pipelines),
            closed_wells={
                side: tuple(known_hexes(wells, index).values()) for side, wells in closed
            },
        )

    def _regions(self, kit: Kit, card: Scenario) -> dict[Hex, str]:
        for region in sorted(set(kit.map.regions.values()) - self.countries.keys()):
            first = min(where for where, each in kit.map.regions.items() if each == region)
            note(
                f"hexes.csv: hex {first}: {unknown('country', region, self.countries)}",
                "Or add it to countries.csv.",
            )
        regions = {where: r for where, r in kit.map.regions.items() if r in self.countries}
        for country, hexes in self.conditions.territory.items():
            with noting(card.file), reading("conditions"):
                regions |= dict.fromkeys(self.hexes(hexes), self.known_country(country))
        return regions


def _rows_by(table: Table, shape: type[S], key: str, needed: Iterable[str]) -> dict[Any, S]:
    rows: dict[Any, S] = {}
    for place, row in table.records(shape):
        name = getattr(row, key)
        if rows.setdefault(name if key == "type" else keyword(name), row) is not row:
            note(f"{place}: {quoted(name)} is listed twice", "Keep one of its rows.")
    listed = {spelling(row[table.header.index(key)]) for row in table.rows}
    for name in needed:
        if spelling(name) not in listed:
            note(f"{table.file}: there is no row for {name}", "The rules need one: add it.")
    return rows


def _with_known_places(numbers: Numbers, board: Board) -> Numbers:
    """A hex that is not on the board does no harm: it may lie outside the scenario's area."""

    def spelt(label: Hex) -> Hex:
        return meant(label, board) or label

    places = numbers.places
    places = Places(
        baltic=frozenset(map(spelt, places.baltic)),
        danish_strait=spelt(places.danish_strait),
        pacific_ports=frozenset(map(spelt, places.pacific_ports)),
    )
    return replace(numbers, places=places, wells={spelt(h): n for h, n in numbers.wells.items()})
