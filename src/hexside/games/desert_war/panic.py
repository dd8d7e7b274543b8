"""Panic."""

from collections.abc import Sequence
from typing import ClassVar, Self

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.step import Draw, Roll
from hexside.games.desert_war.clauses import Clause
from hexside.games.desert_war.legality import is_indirect
from hexside.games.desert_war.position import Play
from hexside.games.desert_war.routes import Route, objections_to_moving
from hexside.games.desert_war.units import Unit

DIRECTIONS = {
    "flat": ("north", "north-east", "south-east", "south", "south-west", "north-west"),
    "pointy": ("north-east", "east", "south-east", "south-west", "west", "north-west"),
}


class PanicDigit(Draw[Play], frozen=True, tag="panic-digit"):
    rule: ClassVar[str] = Clause.PANIC
    side: str
    drawn: tuple[str, ...] = ()

    def proceed(self, play: Play) -> bool:
        if len(self.drawn) < play.tracks.panic[self.side]:
            return False
        play.finish()
        if self.drawn:
            self._panic(play)
        return True

    def prompt(self, play: Play, side: str) -> Prompt:
        return Prompt(
            title="Panic", text=f"Draw a panic digit for the {self.side.capitalize()} side."
        )

    def outcomes(self, play: Play) -> Sequence[str]:
        return [digit for digit in "0123456789" if digit not in self.drawn]

    def happen(self, play: Play, outcome: str) -> None:
        play.push(PanicDigit(self.side, (*self.drawn, outcome)))
        play.note("{side:name} panic digit: {digit}.", self.rule, side=self.side, digit=outcome)

    def _panic(self, play: Play) -> None:
        units = [u for u in play.by_id() if u.side == self.side and _digit(play, u) in self.drawn]
        for unit in units:
            words, cites = "{unit:name} panics.", [Clause.PANIC]
            if unit.ordered == "overrun":
                words = "{unit:name} panics, and a panicked move replaces its overrun."
                cites.append(Clause.PANICKED_OVERRUN)
            elif unit.order and is_indirect(unit.order):
                words = "{unit:name} panics, and its indirect fire is void."
                cites.append(Clause.PANIC_VOIDS_FIRE)
            elif unit.order:
                words = "{unit:name} panics, and loses its order."
            play.note(words, *cites, unit=unit.id, hex=unit.hex)
            play.change(unit, order=None, path=(), panicked=True)
        play.push(*(PanicMove(unit.id) for unit in units if _bolts(play, unit)))


class PanicMove(Roll[Play], frozen=True, tag="panic-move"):
    rule: ClassVar[str] = Clause.PANIC_MOVE
    unit: str

    def prompt(self, play: Play, side: str) -> Prompt:
        return Prompt(
            title="Panic", text="Roll for the direction of the move.", chosen=(self.unit,)
        )

    def mended(self, play: Play) -> Self | None:
        return None if play.units[self.unit].eliminated else self

    def rolled(self, play: Play, die: int) -> None:
        unit, hexes = play.units[self.unit], play.numbers.panic
        route = Route(play, unit)
        for _ in range(hexes.vehicle_hexes if unit.is_vehicle else hexes.foot_hexes):
            ahead = play.board.toward(route.end, die - 1)
            if ahead is None or (longer := route.onward(ahead)) is None:
                break
            route = longer
        path = route.path
        if path:
            play.change(unit, order=Action("move", unit.id, path[-1], path), path=path)
        words = "Rolled {die}: {unit:name} will bolt {direction}" + (
            " to {hex}." if path else ", but cannot."
        )
        end = path[-1] if path else unit.hex
        direction = DIRECTIONS[play.board.grid.top][die - 1]
        play.note(words, self.rule, die=die, unit=unit.id, direction=direction, hex=end)


def _digit(play: Play, unit: Unit) -> str:
    """The last digit in its hex's label. On a map with only letters, the hexes are counted off."""
    if not unit.hex or unit.hex[-1].isdigit():
        return unit.hex[-1:]
    return [str(play.board.index[unit.hex] % 10), *filter(str.isdigit, unit.hex)][-1]


def _bolts(play: Play, unit: Unit) -> bool:
    """It is asked of the unit as it was before it lost its order."""
    dug_in = unit.entrenched and unit.ordered != "overrun"  # 9.21 makes no exception.
    stays = unit.carrier or dug_in or unit.disruption
    return not stays and play.allows(objections_to_moving(play, unit))
