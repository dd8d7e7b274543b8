"""A player who picks any legal action."""

from collections.abc import Sequence
from random import Random

from hexside.core.action import Action
from hexside.core.view import View


class RandomPlayer:
    def __init__(self, seed: str) -> None:
        # Only random() is promised to give the same numbers in every version of Python.
        self._random = Random(seed).random

    def choose(self, view: View) -> Action:
        return self.pick(view.legal_actions)

    def pick(self, actions: Sequence[Action]) -> Action:
        """It has no use for the rest of a view, which takes time to copy."""
        return actions[int(self._random() * len(actions))]
