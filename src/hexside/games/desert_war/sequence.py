"""The sequence of play."""

from hexside.core.orders import reveal
from hexside.core.step import Automatic
from hexside.games.desert_war.aftermath import MineEffects, RecoveryPhase
from hexside.games.desert_war.clauses import Clause
from hexside.games.desert_war.combat import CombatPhase
from hexside.games.desert_war.entrenching import OpenEntrenching
from hexside.games.desert_war.legality import objections_to_order
from hexside.games.desert_war.movement import EndOfMovement, Stride
from hexside.games.desert_war.orders import Orders
from hexside.games.desert_war.panic import PanicDigit
from hexside.games.desert_war.position import Play
from hexside.games.desert_war.routes import MOVE_ORDERS
from hexside.games.desert_war.units import ENEMY_OF
from hexside.games.desert_war.victory import is_wiped_out, score, take_objectives
from hexside.hexes.labels import Hex
from hexside.mechanics.victory import award

_CORRECTED = {
    Clause.SET_UPS_SWAPPED: "The attacker and the defender set up as corrected, not as printed.",
    Clause.TWO_GUNS: "The German force has its two 50mm anti-tank guns.",
    Clause.PZ_III_J: "The German force has Pz III J, not Pz III G.",
}


class Opening(Automatic[Play], frozen=True, tag="opening"):
    corrections: tuple[Clause, ...] = ()
    """The clauses that have shaped this set-up."""

    def run(self, play: Play) -> None:
        for clause in self.corrections:
            play.note(_CORRECTED[clause], clause)
        attacker = play.charts.conditions.attacking_side
        play.push(OpenEntrenching(ENEMY_OF[attacker]), OpenEntrenching(attacker), Turn())


class Turn(Automatic[Play], frozen=True, tag="turn"):
    def run(self, play: Play) -> None:
        play.note("Turn {turn}.", Clause.SEQUENCE, turn=play.turn)
        play.push(Orders(), Execution())


class Execution(Automatic[Play], frozen=True, tag="execution"):
    def run(self, play: Play) -> None:
        orders = [order for _, order in reveal(play)]
        play.note("The orders are revealed: {count}.", Clause.SEQUENCE, count=len(orders))
        threatened: dict[Hex, tuple[str, ...]] = {}
        for order in orders:
            if not play.admits(objections_to_order(play, order)):
                fault = next(f for f in objections_to_order(play, order) if not play.waives(f))
                words = "The order for {ordered:name} is void. " + fault.words
                play.note(words, Clause.ORDERS, *fault.cites, ordered=order.unit, **fault.facts)
                continue
            if play.options.warn:
                # The enemy has not seen the warnings that came when it was written.
                play.require(objections_to_order(play, order))
            path = order.words if order.verb in MOVE_ORDERS else ()
            play.change(play.units[order.unit], order=order, path=path)
            if order.verb == "overrun":
                threatened[order.hex] = (*threatened.get(order.hex, ()), order.unit)
        play.track(threatened=threatened)
        play.push(
            *map(PanicDigit, play.setting.sides),
            CombatPhase(),
            Stride(),
            EndOfMovement(),
            MineEffects(),
            RecoveryPhase(),
            EndOfTurn(),
        )


class EndOfTurn(Automatic[Play], frozen=True, tag="end-of-turn"):
    def run(self, play: Play) -> None:
        for unit in list(play.units.values()):
            if unit.order or unit.hit or unit.panicked or unit.mined:
                play.change(unit, order=None, path=(), hit=False, panicked=False, mined=False)
        play.track(threatened={}, completed=(), countered=())
        take_objectives(play)
        sides = play.setting.sides
        if play.turn >= play.charts.turns or any(is_wiped_out(play, side) for side in sides):
            award(play, {side: score(play, side) for side in sides}, Clause.VICTORY)
        else:
            play.set_turn(play.turn + 1)
            play.push(Turn())
