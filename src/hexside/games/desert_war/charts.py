"""Everything that is printed and never changes: numbers, unit types and the three charts."""

import re
from bisect import bisect_left
from itertools import product
from typing import Literal

from msgspec.structs import replace

from hexside.components.files import fit, reading
from hexside.components.kit import Count, Kit, Scenario, Section, fit_or_prune
from hexside.components.problems import note, noting
from hexside.components.shapes import as_known
from hexside.components.tables import Table
from hexside.core.errors import InputError, quoted, unknown
from hexside.games.desert_war.numbers import Conditions, Numbers, Side
from hexside.games.desert_war.terrain import Terrain
from hexside.games.desert_war.units import Kind
from hexside.hexes.board import Board
from hexside.mechanics.forces import by_known_hex
from hexside.mechanics.movement import actions_by_hex
from hexside.mechanics.odds import DifferentialTable

NO_EFFECT, PINNED, ELIMINATED = "NE", "P", "X"

Weapon = Literal["", "A", "M", "R", "H"]


def read_result(cell: str) -> str:
    code = {"-": NO_EFFECT, "D": "D1", "E": ELIMINATED}.get(cell.upper(), cell.upper())
    if not re.fullmatch(r"NE|P|D[1-9]|X", code):
        raise InputError(f"{quoted(cell)} is not a result: NE, P, D1 to D9, or X.")
    return code


def meaning(result: str) -> str:
    plain = {NO_EFFECT: "no effect", PINNED: "pinned", ELIMINATED: "eliminated"}
    return plain.get(result) or f"disrupted by {result[1:]}"


class UnitType(Section, frozen=True, rename={"weapon": "class"}):
    """A row of types.csv."""

    id: str
    side: Side
    name: str
    label: str
    kind: Kind
    weapon: Weapon = ""
    attack: Count = 0
    range: Count = 0
    defense: Count = 0
    movement: Count = 0
    value: Count = 0
    indirect: bool = False
    other: str = ""


class WeaponsChart:
    """What each class adds against a hard or soft target. A heading is the top of a range band."""

    def __init__(self, table: Table) -> None:
        self.table = table
        bands = table.header[2:]
        self._bands = [int(band) for band in bands if re.fullmatch(r"[0-9]{1,3}", band)]
        if (
            table.header[:2] != ("class", "target")
            or not bands
            or [*map(str, sorted(self._bands))] != list(bands)
        ):
            raise InputError(
                f"{table.file}, row {table.header_line}: the headings are class, target, and then "
                "rising ranges. Head each of those with the farthest range in its band."
            )
        self._rows: dict[tuple[str, str], list[int | None]] = {}
        for number, (weapon, target, *cells) in enumerate(table.rows):
            effects = self._rows[weapon.upper(), target.lower()] = []
            for band, cell in zip(bands, cells, strict=True):
                with noting(f"{table.place(number)}, column {band}"):
                    effects.append(_effect(cell))
        for weapon, target in product("AMR", ("hard", "soft")):
            if (weapon, target) not in self._rows:
                note(
                    f"{table.file}: there is no row for class {weapon} against {target}", "Add it."
                )

    def effect(self, weapon: str, hard: bool, distance: int) -> int | None:
        """None if the weapon cannot harm that target there."""
        band = min(bisect_left(self._bands, distance), len(self._bands) - 1)
        return self._rows[weapon, "hard" if hard else "soft"][band]


class Charts:
    def __init__(self, kit: Kit, card: Scenario, board: Board) -> None:
        with reading("numbers.toml"):
            self.numbers = fit(kit.numbers, Numbers)
            for kind in sorted(self.numbers.overrun.closed - kit.about.legend.keys()):
                note(unknown("terrain", kind, kit.about.legend))
        with reading(card.file), reading("conditions"):
            self.conditions = fit_or_prune(card.conditions, Conditions, {})
            self.objectives = by_known_hex(self.conditions.objectives, board.index)
        self.turns = card.turns
        with noting():
            self.terrain = Terrain(kit, board, self.numbers, self.conditions.visibility)
        with noting():
            self.table = DifferentialTable(kit.tables["combat"], read_result)
        with noting():
            self.weapons = WeaponsChart(kit.tables["weapons"])
        self.types = _read_types(kit.tables["types"])
        ids = kit.tables["types"].header.index("id")
        self.unread_types = {row[ids] for row in kit.tables["types"].rows} - self.types.keys()
        """Those whose rows `check` has found faulty."""
        self.moves = actions_by_hex("move", board)
        self.shells = actions_by_hex("shell", board)


def _effect(cell: str) -> int | None:
    if cell.lower() == "none":
        return None
    if not re.fullmatch(r"[-+]?[0-9]{1,2}", cell):
        raise InputError(f"{quoted(cell)} is not a number such as +2 or -3, or the word none.")
    return int(cell)


def _read_types(table: Table) -> dict[str, UnitType]:
    ids, types = {row[table.header.index("id")] for row in table.rows}, dict[str, UnitType]()
    for place, row in table.records(UnitType):
        other = row.other and as_known(row.other, ids)
        if row.id in types:
            note(f"{place}: the id {quoted(row.id)} is used twice", "Rename one of them.")
        if other and other not in ids:
            note(f"{place}: other: {unknown('type', other, ids)}")
        types.setdefault(row.id, replace(row, other=other))
    return types
