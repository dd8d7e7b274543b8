"""A fair, fast player, who judges one unit or one attack at a time."""

from collections import deque
from random import Random
from typing import Any

from hexside.core.action import Action
from hexside.core.advice import Advice, Deed
from hexside.core.override import Consent
from hexside.core.umpire import Play
from hexside.core.view import View
from hexside.games import find_package

CONSENT = Action("consent")


def advice_for(game: str, side: str, seed: str) -> Advice[Any]:
    advice = find_package(game).advice
    assert advice is not None
    # Only random() is promised to give the same numbers in every version of Python.
    return advice()(side, Random(seed).random)


class GreedyPlayer:
    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._advice: Advice[Any] | None = None
        self._deed: deque[Action] = deque()

    def choose(self, view: View) -> Action:
        if isinstance(view.state.stack[-1], Consent):
            # Only a person proposes an override, and it is their game.
            self._deed.clear()
            return CONSENT
        if not self._deed or self._deed[0] not in view.legal_actions:
            if len(view.legal_actions) == 1:
                self._deed.clear()
                return view.legal_actions[0]
            self._advice = self._advice or advice_for(
                view.rules.package, view.side or "", self._seed
            )
            self._deed = deque(self.decide(self._advice, view.rules.position(view.state), view))
        return self._deed.popleft()

    def decide(self, advice: Advice[Any], play: Play, view: View) -> Deed:
        return advice.glance(play, view.legal_actions)
