"""Everything that is printed and never changes."""

from hexside.components.files import fit, reading
from hexside.components.kit import Kit, Scenario, Section, fit_or_prune
from hexside.components.problems import note, noting, warn
from hexside.components.shapes import as_known
from hexside.core.errors import did_you_mean, quoted
from hexside.games.ss_panzer.numbers import Conditions, Numbers, Side
from hexside.games.ss_panzer.terrain import Terrain
from hexside.hexes.board import Board
from hexside.mechanics.forces import by_known_hex, known_hexes
from hexside.mechanics.movement import actions_by_hex


class Formation(Section, frozen=True):
    id: str
    side: Side
    name: str
    label: str


class Charts:
    def __init__(self, kit: Kit, card: Scenario, board: Board) -> None:
        with reading("numbers.toml"):
            self.numbers = fit(kit.numbers, Numbers)
        with reading(card.file), reading("conditions"):
            self.conditions = conditions = fit_or_prune(card.conditions, Conditions, {})
            self.objectives = by_known_hex(conditions.objectives, board.index)
            self.sudden_death = {
                str(side): [
                    *known_hexes(
                        [named] if isinstance(named, str) else named, self.objectives
                    ).values()
                ]
                for side, named in conditions.sudden_death.items()
            }
        self.decisive = {where for named in self.sudden_death.values() for where in named}
        self.turns = card.turns
        with noting():
            self.terrain = Terrain(kit, board, self.numbers)
        self.formations: dict[str, Formation] = {}
        with noting():
            for place, row in kit.tables["formations"].records(Formation):
                if self.formations.setdefault(row.id, row) is not row:
                    note(f"{place}: the id {quoted(row.id)} is used twice", "Rename one of them.")
        self.moves = actions_by_hex("move", board)

    def formation_name(self, formation: str) -> str:
        return self.formations[formation].name if formation in self.formations else formation


def warn_of_stray_formations(kit: Kit) -> None:
    """Any name makes a formation, so a slip of the pen would give one unit chits of its own."""
    table = kit.tables["formations"]
    listed = {row.get("id", "") for _, row in table.records(dict[str, str])}
    met = set(listed)
    for place, row in kit.tables["units"].records(dict[str, str]):
        if (name := row.get("formation")) and as_known(name, met) not in met:
            met.add(name)
            near = did_you_mean(name, listed)
            warn(f"{place}: formation: {quoted(name)} is not in {table.file}", near or "Add it.")
