"""Everything that is printed and never changes: numbers, terrain chart and combat table."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from hexside.components.files import fit, reading
from hexside.components.kit import Kit, Scenario, fit_or_prune
from hexside.components.problems import note, noting
from hexside.core.action import Action
from hexside.core.errors import InputError, quoted, unknown
from hexside.core.ruling import counted, listed
from hexside.games.red_god_of_war.numbers import Conditions, Numbers
from hexside.games.red_god_of_war.terrain import Terrain
from hexside.games.red_god_of_war.units import GERMAN, SOVIET
from hexside.hexes.board import Board
from hexside.hexes.discs import Discs
from hexside.hexes.labels import Hex
from hexside.mechanics.forces import by_known_hex, known_hexes
from hexside.mechanics.movement import actions_by_hex
from hexside.mechanics.odds import OddsTable


class Outcome(NamedTuple):
    attacker_steps: int
    defender_steps: int
    retreat: int

    def code(self) -> str:
        return "".join(f"{k}{n}" for k, n in zip("ADR", self, strict=True) if n) or "NE"

    def meaning(self) -> str:
        who = "" if self.defender_steps else "the defenders "
        parts = [
            f"the attackers lose {counted(self.attacker_steps, 'step')}",
            f"the defenders lose {counted(self.defender_steps, 'step')}",
            f"{who}retreat {counted(self.retreat, 'hex', 'hexes')}",
        ]
        return listed([part for part, n in zip(parts, self, strict=True) if n] or ["no effect"])


@cache
def outcome_of(code: str) -> Outcome:
    text = re.sub(r"[\s/]", "", code.upper())
    parts = re.fullmatch(r"(?:A(\d))?(?:D(\d))?(?:R(\d))?|NE|-", text)
    if not parts or not text:
        raise InputError(f"{quoted(code)} is not a result such as NE, A1, R1 or A1D2R1.")
    return Outcome(*(int(part or 0) for part in parts.groups()))


class Charts:
    def __init__(self, kit: Kit, card: Scenario, board: Board) -> None:
        with reading("numbers.toml"):
            self.numbers = fit(kit.numbers, Numbers)
            for kind in sorted(self.numbers.overrun.closed | self.numbers.retreat.stand_in):
                if kind not in kit.about.legend:
                    note(unknown("terrain", kind, kit.about.legend))
        with reading(card.file), reading("conditions"):
            self.conditions = fit_or_prune(card.conditions, Conditions, {})
            self.objectives = by_known_hex(self.conditions.objectives, board.index)
            self.sources = {side: self._sources(side, board) for side in (SOVIET, GERMAN)}
        self.source_numbers = {
            side: {board.index[where] for where in hexes} for side, hexes in self.sources.items()
        }
        self.turns = card.turns
        with noting():
            self.terrain = Terrain(kit, board, self.numbers)
        with noting():
            self.table = OddsTable(kit.tables["combat"], lambda cell: outcome_of(cell).code())
            self.odds = lru_cache(maxsize=4096)(self.table.odds)
            self.chances = {column: self.table.chances(column) for column in self.table.columns}
        self.uses: dict[object, list[Action | None]] = {}
        """What an HQ in each condition can be given in the initial segment, as it is found out."""
        self.discs = Discs(board)
        self.moves = actions_by_hex("move", board)

    def _sources(self, side: str, board: Board) -> list[Hex]:
        if named := self.conditions.of(side).sources:
            return [*known_hexes(named, board.index).values()]
        edge = (max if side == SOVIET else min)(x for x, _ in board.centres.values())
        return [where for where, (x, _) in board.centres.items() if x == edge]
