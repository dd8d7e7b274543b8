"""Everything that is printed and never changes: numbers, terrain chart and combat table."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from hexside.components.files import fit, reading
from hexside.components.kit import Kit, Scenario
from hexside.components.maps import known_hex
from hexside.components.tables import Table
from hexside.core.action import Action
from hexside.core.errors import InputError, quoted, unknown
from hexside.core.rulebook import Options
from hexside.games.central_command.numbers import Conditions, Numbers
from hexside.games.central_command.terrain import FLAT, GROUNDS, MOBILITIES, Terrain
from hexside.games.central_command.units import ENEMY_OF, SOVIET
from hexside.hexes.board import Board
from hexside.hexes.labels import Hex
from hexside.mechanics.movement import actions_by_hex
from hexside.mechanics.odds import OddsTable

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
            self.conditions = fit(card.conditions, Conditions)
            self.sources = {
                side: [known_hex(h, board.index) for h in self.conditions.of(side).sources]
                for side in ENEMY_OF
            }
        self.edge_hexes = [where for edge in EDGES.values() for where in edge if where in board]
        self.sources[SOVIET] += self.edge_hexes
        self.turns = card.turns
        self.terrain = terrain = Terrain(kit, board, self.numbers, options)
        self.tables = _read_tables(kit, terrain)

        def having(*kinds: str) -> list[Hex]:
            return [where for where in board.hexes if board.terrain[where].intersection(kinds)]

        self.ports, self.airfields = having("port"), having("airfield")
        self.victory_hexes = having("port", "airfield")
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
        self.moves = actions_by_hex("move", board)
        self.interdictions = [
            a for a in actions_by_hex("interdict", board) if not terrain.is_sea(a.hex)
        ]

    def row(self, where: Hex) -> str:
        return self.terrain.chart[self.terrain.ground[where]].row

    def table(self, where: Hex) -> OddsTable:
        """The combat table, headed by the odds for this hex's terrain."""
        return self.tables[self.row(where)]


def _read_tables(kit: Kit, terrain: Terrain) -> dict[str, OddsTable]:
    odds, tables = kit.tables["odds"], dict[str, OddsTable]()
    if odds.header[0] != "row":
        raise InputError(f"{odds.file}: the first column must be `row`.")
    for number, (name, *headings) in enumerate(odds.rows):
        with reading(odds.place(number)):
            tables[name] = _Table(kit.tables["combat"], read_result, headings)
    for kind in GROUNDS:
        if terrain.chart[kind].row not in tables:
            raise InputError(
                f"terrain.csv, {kind}: {unknown('row', terrain.chart[kind].row, tables)}"
            )
    return tables
