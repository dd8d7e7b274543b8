"""Trying actions on a copy of the position, so that the rules say which are legal."""

from collections.abc import Iterable

from hexside.core.action import Action
from hexside.core.advice import Deed
from hexside.core.ruling import Refused
from hexside.core.step import Chance
from hexside.core.umpire import carry_on, perform
from hexside.games.central_command.advice.orders import OVERRUN, Order
from hexside.games.central_command.lifting import Lift
from hexside.games.central_command.position import Play
from hexside.games.central_command.units import Type

DONE, HOLD, FLIP, DESELECT = map(Action, ("done", "hold", "flip", "deselect"))


class Rehearsal:
    def __init__(self, play: Play, side: str) -> None:
        self.play, self.side = play.copy(), side
        self.deeds: list[Deed] = []

    @property
    def is_halted(self) -> bool:
        """A die is due, and what comes after it must be thought out afresh."""
        return isinstance(self.play.state.stack[-1], Chance)

    def attempt(self, *actions: Action) -> bool:
        """Do all of these, or as many as come before a die, or none."""
        if self.is_halted:
            return False
        mark, done = len(self.play.journal), []
        try:
            for action in actions:
                perform(self.play, self.side, action)
                carry_on(self.play, None)
                done.append(action)
                if self.is_halted:
                    break
        except Refused:
            self.play.rewind(mark)
            return False
        self.deeds.append(done)
        return True

    def finish(self) -> list[Deed]:
        return self.deeds if self.is_halted else [*self.deeds, [DONE]]

    def carry_out(self, orders: Iterable[Order]) -> None:
        """Those that find a hex full wait for the others to leave it."""
        orders = list(orders)
        lifting = {order.way.helicopter for order in orders}
        waiting = [order for order in orders if order.hex and order.unit not in lifting]
        # Lifts and landings need room in a second hex, which later moves may fill.
        waiting.sort(key=lambda order: not (order.way.helicopter or order.way.entry))
        # Others may be crossing a river with an engineer's help.
        waiting.sort(key=lambda order: order.party[0].type is Type.ENGINEER)
        # Overruns go before all, so that the rest can be planned again on their results.
        waiting.sort(key=lambda order: order.way.verb != OVERRUN)
        while obeyed := next(filter(self._obey, waiting), None):
            waiting.remove(obeyed)

    def _obey(self, order: Order) -> bool:
        unit, way = self.play.units[order.unit], order.way
        select, move = Action("select", unit.id), Action("move", hex=order.hex)
        flip = [FLIP] if unit.mobile != way.mobile else []
        if way.verb == OVERRUN:
            return self.attempt(select, *flip, Action(OVERRUN, hex=order.target))
        if way.helicopter:
            ready = [select, FLIP, DESELECT] if flip else []
            lift = Action("select", way.helicopter), Action("lift", unit.id)
            lifted = self.attempt(*ready, *lift, move)
            if isinstance(self.play.state.stack[-1], Lift):
                self.attempt(HOLD)
            return lifted
        if way.entry:
            onward = [select, move] if order.hex != way.entry else []
            return self.attempt(select, *flip, Action("enter", hex=way.entry), *onward)
        if order.hex == unit.hex:
            return not flip or self.attempt(select, FLIP, HOLD)
        return self.attempt(select, *flip, Action(way.verb, hex=order.hex))
