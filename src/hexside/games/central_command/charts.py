"""Everything that is printed and never changes: numbers, terrain chart and combat table."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from hexside.components.files import fit, keyword, reading
from hexside.components.kit import Kit, Scenario, fit_or_prune
from hexside.components.maps import feature_name
from hexside.components.notation import odds_in, odds_text
from hexside.components.problems import note, noting, warn
from hexside.components.tables import Table
from hexside.core.action import Action
from hexside.core.errors import InputError, quoted, unknown
from hexside.core.rulebook import Options
from hexside.games.central_command.numbers import Conditions, Numbers
from hexside.games.central_command.terrain import FLAT, MOBILITIES, Terrain, grounds_in
from hexside.games.central_command.units import ENEMY_OF, SOVIET
from hexside.hexes.board import Board
from hexside.hexes.labels import Hex
from hexside.mechanics.forces import known_hexes
from hexside.mechanics.movement import Moves, actions_by_hex
from hexside.mechanics.odds import CombatTable, OddsTable

# CC-17.3a and CC-17.3b
EDGES = {"east": ("2111", "2211", "2511", "2711", "3111"), "north": ("0142", "0238")}
DELAYED_NORTH = ("0931", "0927", "0924", "1124")

MEANINGS = {
    "NE": "no effect",
    "AR": "the attackers retreat",
    "R1": "the defenders retreat 1 hex",
    "R2": "the defenders retreat 2 hexes",
    "R3": "the defenders retreat 3 hexes",
    "AX": "the attacker takes losses, and the defenders retreat 1 hex",
    "EX": "the defenders are eliminated, and the attacker takes losses",
    "DE": "the defenders are eliminated",
}


def read_result(cell: str) -> str:
    code = {"-": "NE", "DR": "R1"}.get(cell.upper(), cell.upper())
    if code not in MEANINGS:
        raise InputError(f"{quoted(cell)} is not a result: {', '.join(MEANINGS)}.")
    return code


class _Table(OddsTable):
    """The same few odds come up again and again."""

    def __init__(self, table: Table, read: Callable[[str], str], headings: Sequence[str]) -> None:
        super().__init__(table, read, headings)
        self._odds = lru_cache(maxsize=2048)(super().odds)
        self._chances = lru_cache(maxsize=256)(super().chances)

    def odds(self, attack: int, defense: int) -> tuple[int, str]:
        return self._odds(attack, defense)

    def chances(self, column: str, modifier: int = 0) -> dict[str, int]:
        return self._chances(column, modifier).copy()


class Charts:
    def __init__(self, kit: Kit, card: Scenario, board: Board, options: Options) -> None:
        with reading("numbers.toml"):
            self.numbers = fit(kit.numbers, Numbers)
        with reading(card.file), reading("conditions"):
            self.conditions = fit_or_prune(card.conditions, Conditions, {})
            self.sources = {
                side: [*known_hexes(self.conditions.of(side).sources, board.index).values()]
                for side in ENEMY_OF
            }
        self.edge_hexes = [where for edge in EDGES.values() for where in edge if where in board]
        self.sources[SOVIET] += self.edge_hexes
        self.turns = card.turns
        with noting():
            self.tables = _read_tables(kit)

        def having(*kinds: str) -> list[Hex]:
            return [where for where in board.hexes if board.terrain[where].intersection(kinds)]

        self.ports, self.airfields = having("port"), having("airfield")
        self.victory_hexes = having("port", "airfield")
        with noting():
            self.terrain = Terrain(kit, board, self.numbers, options)
            self._survey(board)

    def _survey(self, board: Board) -> None:
        terrain = self.terrain
        self.land = [where for where in board.hexes if not terrain.is_sea(where)]
        self.beaches = [
            where
            for where in self.land
            if terrain.ground[where] in FLAT and any(map(terrain.is_sea, board.neighbours[where]))
        ]
        radius = self.numbers.arrivals.drop_radius
        near = {number for where in self.victory_hexes for number in board.within(where, radius)}
        self.drops = {h: Action("drop", hex=h) for h in self.land if board.index[h] in near}
        self.trackless = {
            mobility: [
                h for h in self.drops if terrain.is_closed(mobility, h) and not terrain.has_way(h)
            ]
            for mobility in MOBILITIES
        }
        """The drop zones that are closed to each kind of mover, and have no road or track."""
        self.deployments = [a for a in actions_by_hex("deploy", board) if terrain.is_sea(a.hex)]
        self.moves = Moves(board)
        self.interdictions = [
            a for a in actions_by_hex("interdict", board) if not terrain.is_sea(a.hex)
        ]

    def row(self, where: Hex) -> str:
        return self.terrain.odds_rows[self.terrain.ground[where]]

    def table(self, where: Hex) -> OddsTable:
        """The combat table, headed by the odds for this hex's terrain."""
        return self.tables[self.row(where)]


def odds_for_combat(theirs: Mapping[str, Table], ours: Kit) -> dict[str, Table]:
    """Our rows of odds, fitted to an owner's combat table that comes without any.

    If it is headed by odds they are the open row, and each harder row starts a column later.
    """
    odds, headings = theirs["odds"], theirs["combat"].header[1:]
    stated = [odds_in(heading) for heading in headings]
    if odds != ours.tables["odds"] or not (all(stated) or len(headings) != len(odds.header) - 1):
        return {}
    rows = []
    for harder, (name, *usual) in enumerate(odds.rows):
        row = [each for each in (stated if all(stated) else map(odds_in, usual)) if each]
        row += [Fraction(int(row[-1]) + more) for more in range(1, len(headings) + harder)]
        rows.append((name, *map(odds_text, row[harder * all(stated) :][: len(headings)])))
    warn(
        f"{theirs['combat'].file}: the rows of odds have been fitted to these columns",
        "If your chart has its own for each terrain, put them in odds.csv.",
    )
    header = (odds.header[0], *(str(number + 1) for number in range(len(headings))))
    return {"odds": replace(odds, header=header, rows=tuple(rows))}


def _read_tables(kit: Kit) -> dict[str, OddsTable]:
    with noting():
        _check_rows_of_odds(kit)
    odds, combat, tables = kit.tables["odds"], kit.tables["combat"], dict[str, OddsTable]()
    CombatTable(combat, read_result)  # Its own mistakes are not those of any row of odds.
    if len(combat.header) != len(odds.header):
        raise InputError(
            f"{combat.file}, row {combat.header_line}: it has {len(combat.header) - 1} columns, "
            f"and {odds.file} has {len(odds.header) - 1}. Give the two the same number."
        )
    for number, (name, *headings) in enumerate(odds.rows):
        with noting(odds.place(number)):
            tables[name] = _Table(combat, read_result, headings)
    return tables


def _check_rows_of_odds(kit: Kit) -> None:
    chart, legend, rows = (
        kit.tables["terrain"],
        kit.about.legend,
        [row[0] for row in kit.tables["odds"].rows],
    )
    grounds = grounds_in(legend)
    for place, row in chart.records(dict[str, str]):
        is_ground = feature_name(row.get("terrain", ""), legend) in grounds
        if is_ground and keyword(row.get("row", "")) not in rows:
            note(f"{place}: row: {unknown('row of odds', row.get('row', ''), rows)}")
