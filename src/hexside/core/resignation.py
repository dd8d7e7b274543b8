"""Giving up a game."""

from typing import Any

from hexside.core.position import Position
from hexside.core.rulebook import TableRule
from hexside.core.ruleset import Ruleset
from hexside.core.state import Result

RESIGN = "resign"


def resign(rules: Ruleset[Any, Any], play: Position[Any, Any], side: str) -> None:
    points = dict.fromkeys(rules.sides, 0) | rules.points(play)
    others = {other: points[other] for other in rules.sides if other != side}
    best = [other for other in others if others[other] == max(others.values())]
    winner = best[0] if len(best) == 1 else None
    outcome = "the {winner:name} side wins" if winner else "the others draw"
    play.note(
        f"The {{side:name}} side resigns, and {outcome}.",
        rules.rulebook.table(TableRule.RESIGN),
        side=side,
        winner=winner or "nobody",
    )
    play.end_game(Result(points, winner, play.notes[-1].sentence(rules.namer({}))))
