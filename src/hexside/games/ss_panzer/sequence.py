"""The sequence of play."""

from typing import ClassVar

from hexside.core.step import Automatic, Step
from hexside.games.ss_panzer.clauses import Clause
from hexside.games.ss_panzer.closing import CLOSE_COMBAT_IMPULSES, CloseCombat, Entries
from hexside.games.ss_panzer.impulse import Impulse
from hexside.games.ss_panzer.position import Play
from hexside.games.ss_panzer.recovery import recoveries
from hexside.games.ss_panzer.support import Support
from hexside.games.ss_panzer.units import SOVIET
from hexside.games.ss_panzer.victory import decide, take_objectives
from hexside.mechanics.chits import CupDraw

CLOSE_COMBAT = "close-combat"


def after_an_impulse() -> list[Step[Play]]:
    return [Entries(), NextImpulse()]


class Turn(Automatic[Play], frozen=True, tag="turn"):
    def run(self, play: Play) -> None:
        play.note("Turn {turn}.", Clause.TURN, turn=play.turn)
        for unit in [unit for unit in play.units.values() if 0 < unit.arrives <= play.turn]:
            entries = [where for where in unit.entry if not play.enemies(unit.side, where)]
            if entries or unit.off_map:
                where = min(entries, key=lambda h: len(play.stack(h)), default="")
                play.change(unit, arrives=0, entry=(), hex=where)
                play.note("{unit:name} arrives.", Clause.TURN, unit=unit.id, hex=where)
        units = [unit for unit in play.units.values() if not unit.eliminated and not unit.arrives]
        chits = {
            u.formation: play.numbers.chits["soviet" if u.side == SOVIET else "german"]
            for u in units
            if u.hex
        }
        chits |= {unit.id: 1 for unit in units if unit.off_map} | {
            CLOSE_COMBAT: CLOSE_COMBAT_IMPULSES
        }
        play.track(cup=tuple(sorted(chit for chit, count in chits.items() for _ in range(count))))
        play.push(NextImpulse())


class NextImpulse(Automatic[Play], frozen=True, tag="next-impulse"):
    def run(self, play: Play) -> None:
        take_objectives(play)
        play.track(chit="", acted=(), spent=0)
        if play.tracks.cup:
            play.push(ChitDraw())
        else:
            play.push(*recoveries(play.units.values()), EndOfTurn())


class ChitDraw(CupDraw[Play], frozen=True, tag="chit-draw"):
    rule: ClassVar[str] = Clause.CHITS

    def drawn(self, play: Play, chit: str) -> None:
        play.track(chit=chit)
        play.push(*after_an_impulse())
        if chit == CLOSE_COMBAT:
            play.push(CloseCombat())
        elif chit in play.units:
            play.note("The chit of {unit:name} is drawn.", self.rule, unit=chit)
            support = Support(play.units[chit].side, chit)
            if len(support.offers(play, support.side)) > 1:
                play.push(support)
            else:
                play.note("It has no target.", Clause.SUPPORT)
        else:
            _activate(play, chit)


def _activate(play: Play, formation: str) -> None:
    play.note(
        "The chit of {formation} is drawn.",
        Clause.CHITS,
        formation=play.charts.formation_name(formation),
    )
    units = play.present(play.formation(formation))
    if not units:
        return
    rolls = recoveries(units)
    if rolls and units[0].side == SOVIET:
        play.note("Its suppressed units do not roll to recover.", Clause.NO_SOVIET_IMPULSE_RECOVERY)
        rolls = []
    play.push(*rolls, OpenImpulse(units[0].side, formation))


class OpenImpulse(Automatic[Play], frozen=True, tag="open-impulse"):
    side: str
    formation: str

    def run(self, play: Play) -> None:
        impulse = Impulse(self.side, formation=self.formation)
        if impulse.has_work(play):
            play.push(impulse)
        else:
            play.note("None of its units can move or fire.", Clause.ACTIONS_OF_UNITS)


class EndOfTurn(Automatic[Play], frozen=True, tag="end-of-turn"):
    def run(self, play: Play) -> None:
        if not decide(play):
            play.set_turn(play.turn + 1)
            play.push(Turn())
