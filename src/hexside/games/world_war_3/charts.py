"""Everything that is printed and never changes: numbers, tables, the map and the lists."""

import re
from collections.abc import Iterable
from functools import cache
from operator import itemgetter
from typing import NamedTuple

from msgspec.structs import replace

from hexside.components.files import fit, reading
from hexside.components.kit import Kit, Scenario, Section, overlay
from hexside.components.maps import known_hex
from hexside.core.action import Action
from hexside.core.errors import InputError, quoted, unknown
from hexside.core.rulebook import Options, Rulebook
from hexside.core.ruling import counted, listed
from hexside.games.world_war_3.clauses import Clause
from hexside.games.world_war_3.lists import Lists
from hexside.games.world_war_3.numbers import Conditions, Numbers, Rating
from hexside.games.world_war_3.units import WARSHIPS, Type
from hexside.games.world_war_3.world import CANAL, CANAL_STOPS, SeaZones, World
from hexside.hexes.board import Board
from hexside.hexes.labels import Hex
from hexside.mechanics.movement import Reach, actions_by_hex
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
            self.numbers = fit(kit.numbers, Numbers)
        self.ratings = {row.type: row for _, row in kit.tables["types"].records(Rating)}
        for kind in Type:
            if kind not in self.ratings:
                raise InputError(f"types.csv: there is no row for {kind}.")
        self.countries = {row.id: row for _, row in kit.tables["countries"].records(Country)}
        self.land = DifferentialTable(kit.tables["land"], lambda cell: outcome_of(cell).code())
        self.naval = OddsTable(kit.tables["naval"], lambda cell: outcome_of(cell, True).code())
        self.turns = card.turns
        self.board = board
        with reading(card.file), reading("conditions"):
            self.changed_by: dict[str, str] = {}
            """The clause that changed each condition."""
            self.conditions = conditions = self._conditions(card, rulebook, options)
            regions = self._regions(kit)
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
        self._moves = actions_by_hex("move", board)

    def moves_within(self, reach: Reach) -> list[Action]:
        """A move to each hex reached but the first."""
        if len(reach.numbers) < 2:
            return []
        moves = [*itemgetter(*reach.numbers)(self._moves)]
        del moves[0]
        return moves

    def known_country(self, country: str) -> str:
        if country not in self.countries:
            raise InputError(unknown("country", country, self.countries))
        return country

    def hexes(self, labels: Iterable[Hex]) -> tuple[Hex, ...]:
        return tuple(known_hex(label, self.board.index) for label in labels)

    def _conditions(self, card: Scenario, rulebook: Rulebook, options: Options) -> Conditions:
        stated = card.conditions
        for clause, changes in fit(stated, Conditions).changes.items():
            if rulebook.rule(clause).id not in options.off:
                stated = overlay(stated, changes)
                self.changed_by |= dict.fromkeys(changes, rulebook.rule(clause).id)
        conditions = fit(stated, Conditions)
        for pipeline in conditions.pipelines:
            for label in (*pipeline.industry, pipeline.well, pipeline.via):
                if label not in self.board:
                    raise InputError(unknown("hex", label, self.board.hexes))
        return replace(conditions, industry=self.hexes(conditions.industry))

    def _regions(self, kit: Kit) -> dict[Hex, str]:
        regions = {where: self.known_country(r) for where, r in kit.map.regions.items()}
        for country, hexes in self.conditions.territory.items():
            regions |= dict.fromkeys(self.hexes(hexes), self.known_country(country))
        return regions
