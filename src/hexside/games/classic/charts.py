"""The settings and tables in force for one scenario and one choice of errata and house rules."""

from collections.abc import Mapping, Sequence

from hexside.components.files import fit
from hexside.components.kit import Kit, Scenario
from hexside.components.problems import noting, reading
from hexside.components.tables import Table
from hexside.core.action import Action
from hexside.core.errors import InputError, quoted
from hexside.core.rulebook import Options
from hexside.games.classic.changes import in_force, laid_over, with_cells
from hexside.games.classic.checks import Checker
from hexside.games.classic.citations import Citations, wordings
from hexside.games.classic.design import Design
from hexside.games.classic.outcomes import Outcomes
from hexside.games.classic.passages import Passages
from hexside.games.classic.phases import turn_of
from hexside.games.classic.places import hexes_named
from hexside.games.classic.settings import Change, Conditions, Places, Settings, Wording
from hexside.games.classic.spelling import fit_the_rest, in_full, key_of
from hexside.games.classic.table_checks import check_table, result_reader
from hexside.games.classic.terrain import Kind, Terrain
from hexside.games.classic.terrain_file import read_kind
from hexside.games.classic.units import Unit
from hexside.hexes.board import Board
from hexside.hexes.labels import Hex
from hexside.mechanics.odds import CombatTable, DifferentialTable, OddsTable, dice_totals


def terrain_kinds(kit: Kit, changes: Sequence[Change] = ()) -> dict[str, Kind]:
    table, legend = kit.tables["terrain"], kit.about.legend
    rows = {row[table.header.index("terrain")]: at for at, row in enumerate(table.rows)}
    kinds = {}
    for key, feature in legend.items():
        cells = dict(zip(table.header, table.rows[rows[key]], strict=True)) if key in rows else {}
        for change in changes:
            cells |= change.terrain.get(key, {})
        with reading(table.place(rows[key]) if key in rows else table.file):
            kinds[key] = read_kind(key, feature, cells)
    return kinds


def parts_of(settings: Settings, kinds: Mapping[str, Kind]) -> dict[str, Wording]:
    """Everything that can be cited, by its path."""
    return dict(wordings(settings)) | {f"terrain.{k}": kind.wording for k, kind in kinds.items()}


class Charts:
    def __init__(
        self, kit: Kit, card: Scenario, board: Board, sides: Sequence[str], options: Options
    ) -> None:
        self._board = board
        self.changes = in_force(fit(kit.numbers, Design), kit.about.prefix, options)
        with reading(card.file), reading("conditions"):
            stated, conditions = fit_the_rest(in_full(card.conditions, Conditions), Conditions)
            layers = (conditions, *(change.settings for change in self.changes))
            self.settings = settings = fit(laid_over(kit, *layers), Settings)
            if conditions:
                Checker(kit).check(stated, settings, conditions)
        restated = any("turns" in layer.get("sequence", ()) for layer in layers)
        self.turns = settings.sequence.turns if restated else card.turns
        self.start = stated.start
        self.phases = turn_of(settings.sequence.phases, sides)
        self.terrain = Terrain(board, terrain_kinds(kit, self.changes))
        parts = parts_of(settings, self.terrain.kinds)
        self.law = Citations(kit.about.prefix, parts, self.changes, options.warn)
        self.passages = Passages(self.terrain, settings, self.law)
        self.moves = {where: Action("move", hex=where) for where in board.hexes}
        self._read_tables(kit)

        self.sources = self._by_side(settings.supply.sources)
        self.depots = self._by_side(settings.replacements.hexes)
        self.exits = self._by_side(settings.victory.exits)
        self.scoring = [(each, hexes_named(board, each.at)) for each in settings.victory.hexes]
        self.goals = [(goal, hexes_named(board, goal.hold)) for goal in settings.victory.goals]
        self.objectives = dict.fromkeys(h for _, hexes in self.scoring + self.goals for h in hexes)

    def mobility(self, unit: Unit) -> str:
        """Its column of the terrain chart; empty for the common one."""
        name = unit.mobility or unit.type
        return name if name in self.terrain.mobilities else ""

    def cell_path(self, table: str, column: str, roll: int) -> str:
        """For citing whatever has changed a cell of a combat table."""
        printed = self._printed[table]
        heading = printed.header[1 + self.tables[table].columns.index(column)]
        row = max(int(printed.rows[0][0]), min(roll, int(printed.rows[-1][0])))
        return f"cells.{table}.{heading}.{row}"

    def _by_side(self, places: Mapping[str, Places]) -> dict[str, tuple[Hex, ...]]:
        return {side: hexes_named(self._board, words) for side, words in places.items()}

    def _read_tables(self, kit: Kit) -> None:
        rule = self.settings.combat
        totals = dice_totals(rule.dice, rule.faces, lowest=1 - rule.from_zero)
        self.rolls = tuple(map(str, totals))
        self.outcomes = Outcomes(self.settings.results)
        self.beyond = {
            end: code
            for end, code in (("below", rule.below.upper()), ("above", rule.above.upper()))
            if code not in ("LOWEST", "FORBIDDEN", "HIGHEST")
        }
        """The results of attacks beyond the table, where those need no roll."""
        self._printed: dict[str, Table] = {}
        self.tables: dict[str, CombatTable] = {}
        self.high_is_good: dict[str, bool] = {}
        shape = OddsTable if rule.table == "odds" else DifferentialTable
        for name in dict.fromkeys(("combat", *map(key_of, rule.other_tables))):
            with noting():
                if name not in kit.tables or name in ("units", "terrain"):
                    raise InputError(
                        f"game.toml: combat: other_tables: There is no table {quoted(name)}. "
                        "List every table here, even if only a scenario or an erratum uses it."
                    )
                self._printed[name] = with_cells(name, kit.tables[name], self.changes)
                check_table(self._printed[name], self.settings, self.terrain.kinds.values(), totals)
                self.tables[name] = table = shape(
                    self._printed[name], result_reader(self.outcomes), rolls=totals
                )
                low, high = (
                    sum(
                        self.outcomes.favour(table.result(column, roll)) for column in table.columns
                    )
                    for roll in (totals[0], totals[-1])
                )
                self.high_is_good[name] = high >= low
