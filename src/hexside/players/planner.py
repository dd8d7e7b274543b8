"""A player who plans each phase as a whole, and looks ahead with the exact odds."""

from collections import deque
from typing import Any

from hexside.core.action import Action
from hexside.core.advice import Advice, Deed, Guess
from hexside.core.orders import SEND, WriteOrders
from hexside.core.ruling import IllegalAction
from hexside.core.umpire import Play
from hexside.core.view import View
from hexside.match.game import imagine
from hexside.players.budget import Budget
from hexside.players.greedy import GreedyPlayer, advice_for
from hexside.players.lookahead import Lookahead
from hexside.players.search import Search

WORK_A_PHASE = 12_000
"""A unit of work is about a tenth of a millisecond."""
GUESSES = 3


class Planner(GreedyPlayer):
    """When its budget is spent, or `seconds` have passed on one decision, it plays at a glance."""

    def __init__(self, seed: str, work: int = WORK_A_PHASE, seconds: float | None = None) -> None:
        super().__init__(seed)
        self._work, self._seconds = work, seconds
        self.phases = 0
        """How many it has had a budget for."""
        self._left = 0
        self._phase: object = None
        self._plan: deque[Deed] = deque()
        self._rolls = -1
        self._others: dict[str, Advice[Any]] = {}

    def decide(self, advice: Advice[Any], play: Play, view: View) -> Deed:
        if (phase := (_phase_of(view), advice.phase(play))) != self._phase:
            self._phase, self._left = phase, self._work
            self.phases += 1
            self._plan.clear()
        if view.state.rolls != self._rolls:
            self._plan.clear()
        if deed := self._next_deed(view):
            return deed
        # Some of the phase's work is kept back, for planning again after the dice.
        share = self._left * 2 // 3
        budget = Budget(share, self._seconds)
        deed = self._think(advice, play, view, budget) if share > 0 else ()
        self._left -= max(1, share - budget.work)
        return deed or advice.glance(play, view.legal_actions)

    def _think(self, advice: Advice[Any], play: Play, view: View, budget: Budget) -> Deed:
        if problem := advice.problem(play, view.legal_actions, self._guesses(view, budget)):
            plan = Search(problem, budget, advice.random).run()
            self._plan, self._rolls = deque(problem.deeds(plan)), view.state.rolls
            return self._next_deed(view)
        options = advice.options(play, view.legal_actions)
        if len(options) < 2:
            return options[0] if options else ()
        advisers = {side: self._adviser(view, side) for side in view.rules.sides}
        ahead, game = (
            Lookahead(advice.side, advisers | {advice.side: advice}, budget),
            imagine(view),
        )
        weighed = [(ahead.worth(game, deed), deed) for deed in options]
        known = [(worth, deed) for worth, deed in weighed if worth is not None]
        return max(known, key=lambda each: each[0])[1] if known[1:] else ()

    def _next_deed(self, view: View) -> Deed:
        while self._plan:
            deed, trial = self._plan.popleft(), imagine(view)
            try:
                for action in deed:
                    trial.play(view.side or "", action)
            except IllegalAction:
                continue
            if deed:
                return deed
        return ()

    def _guesses(self, view: View, budget: Budget) -> list[Guess]:
        """Secret orders are guessed by taking each enemy's seat, as far as we can see it."""
        if not isinstance(view.state.stack[-1], WriteOrders):
            return []
        enemies = [side for side in view.rules.sides if side != view.side]
        return [
            {side: self._orders(view, side, budget) for side in enemies} for _ in range(GUESSES)
        ]

    def _orders(self, view: View, side: str, budget: Budget) -> list[Action]:
        game, adviser = imagine(view, reopen=[side]), self._adviser(view, side)
        orders: list[Action] = []
        while budget.spend(10):
            for action in adviser.glance(game.position, game.legal_actions(side)):
                if action == SEND:
                    return orders
                game.play(side, action)
                orders.append(action)
        return orders

    def _adviser(self, view: View, side: str) -> Advice[Any]:
        if side not in self._others:
            self._others[side] = advice_for(view.rules.package, side, f"{self._seed}/{side}")
        return self._others[side]


def _phase_of(view: View) -> object:
    """Something that stays the same through a phase, and differs from one to the next."""
    stack = view.state.stack
    depth = max((at for at, step in enumerate(stack) if step.is_phase), default=len(stack) - 1)
    return view.turn, type(stack[depth]), stack[:depth]
