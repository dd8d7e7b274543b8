"""Air strikes, which may stray."""

from collections.abc import Sequence
from typing import ClassVar, Self

from msgspec.structs import replace

from hexside.core.display import Prompt
from hexside.core.ruling import Note
from hexside.core.step import Draw, Roll, Stake
from hexside.games.ss_panzer.clauses import Clause
from hexside.games.ss_panzer.fire import Fire, Shot
from hexside.games.ss_panzer.position import Play
from hexside.hexes.labels import Hex


def allowing_for_scatter(play: Play, fire: Note) -> Note:
    """The chances against the intended target, which a strike that scatters always misses."""
    on_target = min(6, max(0, play.numbers.support.scatter_on - 1))
    counts = {result: count * on_target for result, count in fire.facts["chances"].items()}
    counts["miss"] += (6 - on_target) * fire.facts["throws"]
    return Note(
        fire.words + " The chances allow for scatter.",
        fire.cites,
        {**fire.facts, "chances": counts, "throws": 6 * fire.facts["throws"]},
        fire.items,
    )


class Approach(Roll[Play], frozen=True, tag="approach"):
    rule: ClassVar[str] = Clause.SUPPORT
    shot: Shot

    def prompt(self, play: Play, side: str) -> Prompt:
        return Prompt(title="Air strike", text="Roll to see whether it scatters.")

    def stake(self, play: Play) -> Stake:
        return Stake(play.units[self.shot.firer].side, "Air strikes on target", high_is_good=False)

    def mended(self, play: Play) -> Self | None:
        return self if play.units[self.shot.target].hex else None

    def rolled(self, play: Play, die: int) -> None:
        strays = die >= play.numbers.support.scatter_on
        play.note(
            "Rolled {die}: the strike " + ("scatters." if strays else "is on target."),
            self.rule,
            die=die,
        )
        play.push(
            Scatter(self.shot, play.units[self.shot.target].hex) if strays else Fire(self.shot)
        )


class Scatter(Roll[Play], frozen=True, tag="scatter"):
    rule: ClassVar[str] = Clause.SCATTER
    shot: Shot
    hex: Hex

    def prompt(self, play: Play, side: str) -> Prompt:
        return Prompt(
            title="Air strike", text="Roll for the direction: 1 is north.", target=self.hex
        )

    def rolled(self, play: Play, die: int) -> None:
        where = play.board.toward(self.hex, die - 1)
        if where is None:
            play.note("Rolled {die}: it falls off the map.", self.rule, die=die)
        else:
            play.note("Rolled {die}: it falls on {hex:name}.", self.rule, die=die, hex=where)
            play.push(Stray(self.shot, where))


class Stray(Draw[Play], frozen=True, tag="stray"):
    """A lot among the units in the hex, so that each has the same chance however many they are."""

    rule: ClassVar[str] = Clause.SCATTER_INTO_CLOSE_COMBAT
    shot: Shot
    hex: Hex

    def proceed(self, play: Play) -> bool:
        units = self.outcomes(play)
        if len(units) > 1:
            return False
        play.finish()
        for unit in units:
            self.happen(play, unit)
        return True

    def prompt(self, play: Play, side: str) -> Prompt:
        return Prompt(
            title="Air strike", text="Draw lots for the unit that is struck.", target=self.hex
        )

    def outcomes(self, play: Play) -> Sequence[str]:
        return [unit.id for unit in play.stack(self.hex)]

    def happen(self, play: Play, outcome: str) -> None:
        clause = self.rule if play.is_close_combat(self.hex) else Clause.SUPPORT
        play.note("The stray strike finds {unit:name}.", clause, unit=outcome)
        play.push(Fire(replace(self.shot, target=outcome)))
