"""How a game's package presents itself, and the base of its rules."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from hexside.components.desk import Desk
from hexside.components.files import read_toml, reading
from hexside.components.folder import inside, refuse_outward_links, refuse_outward_pictures
from hexside.components.forms import Forms
from hexside.components.kit import About, Kit, read_kit, read_rulebook
from hexside.components.owners import Fitting, read_owners_kit
from hexside.components.problems import note, noting, whole
from hexside.components.restyling import restyled
from hexside.components.shapes import as_known
from hexside.components.tables import Table, find_table, read_table
from hexside.core.advice import Advice
from hexside.core.errors import InputError, unknown
from hexside.core.rulebook import Options, Rulebook
from hexside.core.ruleset import Ruleset
from hexside.core.state import U
from hexside.core.step import P


class KitRuleset(Ruleset[P, U]):
    """Rules that take their board, sides and length from a kit."""

    def __init__(self, kit: Kit, scenario: str, rulebook: Rulebook, options: Options) -> None:
        self.kit = kit
        self.game = kit.about.id
        self.package = kit.about.package
        self.scenario = scenario
        self.rulebook = rulebook
        self.options = options
        self.card = kit.scenarios[scenario]
        self.turns = self.card.turns
        named = (as_known(side, kit.about.sides) for side in self.card.sides)
        self.sides = tuple(dict.fromkeys(named)) or tuple(kit.about.sides)
        self.side_names = {key: side.name for key, side in kit.about.sides.items()}
        with whole(self.card.file):
            for side in self.sides:
                if side not in kit.about.sides:
                    note(f"sides: {unknown('side', side, kit.about.sides)}")
        with noting(self.card.file) as attempt, reading("area"):
            self.board = kit.map.board(self.card.area)
            if not self.board.hexes:
                raise InputError("the area holds no hexes. Give two opposite corners on the map.")
        if attempt.failed:
            self.board = kit.map.board()

    def counters(self) -> list[dict[str, Any]]:
        """Every counter as it was read, for `check`."""
        table = self.kit.tables.get("units")
        return [row for _, row in table.records(dict[str, Any])] if table else []

    def combat_tables(self) -> Mapping[str, Any]:
        """For `check`, the main one first. Each is a `Chart`, or has a `chart()`."""
        return {}


BoundRules = KitRuleset[Any, Any]

Migration = Callable[[dict[str, Any]], None]
"""Rewrites a saved state, as plain JSON, from one version of its format to the next."""


@dataclass(frozen=True)
class Package:
    """What an entry point in the group `hexside.games` or `hexside.rulesets` refers to."""

    folder: Path
    """Holds data/ and cases/."""
    tables: Mapping[str, str]
    """The game's CSV files, each with a cell of its header."""
    ruleset: Callable[[Kit, str, Rulebook, Options], BoundRules]
    migrations: tuple[Migration, ...] = ()
    desk: Desk | None = None
    advice: Callable[[], type[Advice[Any]]] | None = None
    """Imports the game's advice/, which most commands have no need of."""
    forms: Callable[[], Forms] | None = None
    """Imports its forms.py, for the workshop."""
    fitting: Fitting = field(default_factory=Fitting)

    folder_kit: Callable[[Path], Kit] | None = None
    """For a ruleset with no game of its own: reads one from a designer's folder."""
    folder_rulebook: Callable[[Kit], Rulebook] | None = None
    """And writes out that game's rules."""
    folder_about: Callable[[Path], About] | None = None
    """And reads only its sides and legend, whatever state the other files are in."""
    folder_tables: Callable[[Path], Mapping[str, str]] | None = None
    """And names its tables, if they are not always `tables`."""

    def about(self, owners: Path | None = None) -> About:
        """The title, sides and legend, from game.toml alone."""
        if self.folder_about and owners:
            return self.folder_about(owners)
        ours = read_toml(self.folder / "data" / "game.toml", About)
        return restyled(ours, owners) if owners else ours

    def table_keys(self, owners: Path | None = None) -> Mapping[str, str]:
        """The game's tables by name, each with a cell of its header. The map's are not here."""
        return self.folder_tables(owners) if self.folder_tables and owners else self.tables

    def table_file(self, name: str, owners: Path | None = None) -> Path | None:
        """The folder's file for a table, or else the stand-in."""
        for folder in filter(None, (owners, self.folder / "data")):
            if path := find_table(folder, name):
                return inside(folder, path)
        return None

    def table(self, name: str, owners: Path | None = None) -> Table | None:
        """One table, read without the rest."""
        path = self.table_file(name, owners)
        like = self.table(name) if owners and not self.folder_kit else None
        is_ours = like is not None and path == self.table_file(name)
        return (
            like if is_ours or not path else read_table(path, self.table_keys(owners)[name], like)
        )

    def read_kit(self, owners: Path | None) -> Kit:
        if owners is None:
            return self._stand_ins
        refuse_outward_links(owners)
        if self.folder_kit:
            kit = self.folder_kit(owners)
        else:
            data = self.folder / "data"
            kit = read_owners_kit(owners, self._stand_ins, data, self.tables, self.fitting)
        with noting():
            picture = kit.map.picture.file if kit.map.picture else ""
            refuse_outward_pictures(owners, picture, kit.art.images)
        return kit

    @cached_property
    def _stand_ins(self) -> Kit:
        return read_kit(self.folder / "data", self.tables)

    def rulebook(self, kit: Kit) -> Rulebook:
        if self.folder_rulebook:
            return self.folder_rulebook(kit)
        return read_rulebook(self.folder / "data", kit)

    @property
    def state_format(self) -> int:
        return len(self.migrations) + 1
