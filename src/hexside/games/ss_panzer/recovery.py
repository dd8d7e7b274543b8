"""Recovery from suppression."""

from collections.abc import Iterable
from typing import ClassVar, Self

from hexside.core.display import Prompt
from hexside.core.step import Roll, Stake
from hexside.games.ss_panzer.clauses import Clause
from hexside.games.ss_panzer.position import Play
from hexside.games.ss_panzer.units import SOVIET, Unit


def is_hindered(play: Play, unit: Unit) -> bool:
    always = play.options.readings["soviet-recovery"] == "always"
    near = (unit.hex, *play.board.neighbours[unit.hex])
    return unit.side == SOVIET and (always or any(play.enemies(SOVIET, where) for where in near))


class Recovery(Roll[Play], frozen=True, tag="recovery"):
    rule: ClassVar[str] = Clause.RECOVERY
    unit: str

    def prompt(self, play: Play, side: str) -> Prompt:
        unit = play.units[self.unit]
        return Prompt(title="Recovery", text=f"Roll for {unit.name or unit.id}.", chosen=(unit.id,))

    def stake(self, play: Play) -> Stake:
        return Stake(play.units[self.unit].side, "Recovery", high_is_good=False)

    def mended(self, play: Play) -> Self | None:
        return self if play.units[self.unit].suppressed else None

    def rolled(self, play: Play, die: int) -> None:
        unit = play.units[self.unit]
        hindered = is_hindered(play, unit)
        recovers = die + hindered <= play.numbers.recover_on
        play.change(unit, suppressed=not recovers)
        words = "Rolled {die}" + ", plus 1" * hindered + ": {unit:name} "
        words += "recovers." if recovers else "stays suppressed."
        play.note(words, self.rule, *[Clause.SOVIET_RECOVERY] * hindered, die=die, unit=unit.id)


def recoveries(units: Iterable[Unit]) -> list[Recovery]:
    return [Recovery(key) for key in sorted(unit.id for unit in units if unit.suppressed)]
