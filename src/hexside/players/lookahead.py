"""What a deed is worth, over every fall of the dice, with each side answering at a glance."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from hexside.core.advice import Advice, Deed
from hexside.core.ruling import IllegalAction
from hexside.core.state import CHANCE
from hexside.match.playout import Playout
from hexside.players.budget import Budget

ROLLS_AHEAD = 2
_ACTION_WORK = 3
_JUDGING_WORK = 10


class Lookahead:
    def __init__(self, side: str, advisers: Mapping[str, Advice[Any]], budget: Budget) -> None:
        self._own, self._advisers, self._budget = advisers[side], advisers, budget

    def worth(self, game: Playout, deed: Deed) -> float | None:
        """None if the deed is not legal, or the budget ran out before it was weighed in full."""
        trial = game.copy()
        if not self._do(trial, self._own.side, deed):
            return None
        worth = self._expected(trial, ROLLS_AHEAD)
        return worth if self._budget.spend(0) else None

    def _expected(self, game: Playout, rolls: int) -> float:
        play = game.position
        while game.to_act and not self._own.is_quiet(play) and self._budget.spend(_JUDGING_WORK):
            side = game.to_act[0]
            if side == CHANCE:
                if rolls:
                    return self._over_the_dice(game, rolls)
                break
            if not self._do(
                game, side, self._advisers[side].glance(play, game.legal_actions(side))
            ):
                break
        self._budget.spend(_JUDGING_WORK)
        return self._own.value(play)

    def _over_the_dice(self, game: Playout, rolls: int) -> float:
        outcomes = Counter(game.position.state.stack[-1].outcomes(game.position))
        total = 0.0
        for action in game.legal_actions(CHANCE):
            branch = game.copy()
            branch.play(CHANCE, action)
            total += outcomes[action.words[0]] * self._expected(branch, rolls - 1)
        return total / outcomes.total()

    def _do(self, game: Playout, side: str, deed: Deed) -> bool:
        self._budget.spend(_ACTION_WORK * len(deed))
        try:
            for action in deed:
                game.play(side, action)
        except IllegalAction:
            return False
        return True
