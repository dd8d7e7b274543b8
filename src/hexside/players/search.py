"""Finding a good plan for a whole phase."""

from collections.abc import Callable
from typing import Any

from hexside.core.advice import Plan, Problem
from hexside.players.budget import Budget

_GAIN = 1e-9
_FRUITLESS_SHAKES = 3


class _Spent(Exception):
    pass


class Search:
    """Climbs by joint schemes and by single changes, then shakes the best plan and climbs again."""

    def __init__(self, problem: Problem[Any], budget: Budget, random: Callable[[], float]) -> None:
        self._problem, self._budget, self._random = problem, budget, random
        self._open = [key for key, choices in problem.choices.items() if len(choices) > 1]
        self._best: Plan = {key: choices[0] for key, choices in problem.choices.items()}
        self._most = float("-inf")

    def run(self) -> Plan:
        """The best plan found when the budget runs out, or shaking stops helping."""
        try:
            self._climb(self._best)
            fruitless = 0
            while self._open[1:] and fruitless < _FRUITLESS_SHAKES:
                before = self._most
                self._climb(self._shaken(self._best))
                fruitless = 0 if self._most > before else fruitless + 1
        except _Spent:
            pass
        return self._best

    def _worth(self, plan: Plan) -> float:
        if not self._budget.spend(self._problem.effort):
            raise _Spent
        worth = self._problem.worth(plan)
        if worth > self._most + _GAIN:
            self._best, self._most = plan, worth
        return worth

    def _climb(self, plan: Plan) -> None:
        worth, start = self._worth(plan), float("-inf")
        while worth > start + _GAIN:
            start = worth
            for change in self._problem.schemes(plan):
                plan, worth = self._better(plan, worth, change)
            for key in self._open:
                for choice in self._problem.choices[key]:
                    if choice != plan[key]:
                        plan, worth = self._better(plan, worth, {key: choice})

    def _better(self, plan: Plan, worth: float, change: Plan) -> tuple[Plan, float]:
        trial = {**plan, **change}
        tried = self._worth(trial)
        return (trial, tried) if tried > worth + _GAIN else (plan, worth)

    def _shaken(self, plan: Plan) -> Plan:
        shaken = dict(plan)
        for _ in range(2 + len(self._open) // 4):
            key = self._open[int(self._random() * len(self._open))]
            choices = self._problem.choices[key]
            shaken[key] = choices[int(self._random() * len(choices))]
        return shaken
