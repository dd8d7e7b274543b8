"""Everything that is printed and never changes."""

from hexside.components.files import fit, reading
from hexside.components.kit import Kit, Scenario, Section
from hexside.components.maps import known_hex
from hexside.games.ss_panzer.numbers import Conditions, Numbers, Side
from hexside.games.ss_panzer.terrain import Terrain
from hexside.hexes.board import Board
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
            self.conditions = conditions = fit(card.conditions, Conditions)
            self.objectives = {
                known_hex(h, board.index): o for h, o in conditions.objectives.items()
            }
            self.sudden_death = {
                str(side): [
                    known_hex(where, self.objectives or [""])
                    for where in ([named] if isinstance(named, str) else named)
                ]
                for side, named in conditions.sudden_death.items()
            }
        self.decisive = {where for named in self.sudden_death.values() for where in named}
        self.turns = card.turns
        self.terrain = Terrain(kit, board, self.numbers)
        self.formations = {row.id: row for _, row in kit.tables["formations"].records(Formation)}
        self.moves = actions_by_hex("move", board)

    def formation_name(self, formation: str) -> str:
        return self.formations[formation].name if formation in self.formations else formation
