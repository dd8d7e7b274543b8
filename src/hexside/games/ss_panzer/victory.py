"""Objectives, and who wins."""

from hexside.core.state import Result
from hexside.games.ss_panzer.clauses import Clause
from hexside.games.ss_panzer.position import Play
from hexside.games.ss_panzer.units import ENEMY_OF, GERMAN, SOVIET
from hexside.mechanics.zones import ENEMY


def take_objectives(play: Play) -> None:
    for where, holder in play.tracks.control.items():
        if play.flags[holder][play.board.index[where]] == ENEMY:
            play.track(control=play.tracks.control | {where: ENEMY_OF[holder]})
            play.note(
                "{hex:name} is now in {holder:name} hands.",
                Clause.VICTORY,
                hex=where,
                holder=ENEMY_OF[holder],
            )


def progress(play: Play) -> dict[str, tuple[int, int]]:
    """For each side, the objectives that count toward its win, and how many it needs."""
    control, conditions = play.tracks.control, play.charts.conditions
    theirs = [where for where, objective in play.charts.objectives.items() if objective.soviet]
    return {
        SOVIET: (sum(control[where] == SOVIET for where in theirs), conditions.soviet_needs),
        GERMAN: (list(control.values()).count(GERMAN), conditions.german_needs),
    }


def decide(play: Play) -> bool:
    """End the game if it is over."""
    control = play.tracks.control
    winners = [side for side, where in play.charts.sudden_death.items() if control[where] == side]
    sudden = len(winners) == 1
    if not sudden:
        if play.turn < play.charts.turns:
            return False
        winners = [side for side, (held, needed) in progress(play).items() if held >= needed]
    winner = winners[0] if len(winners) == 1 else None
    points = {side: list(control.values()).count(side) for side in play.setting.sides}
    verdict = (
        "The {winner:name} side wins" + " by sudden death" * sudden if winner else "It is a draw"
    )
    words = "The game is over. Objectives: Soviet {soviet}, German {german}. " + verdict + "."
    play.note(words, Clause.VICTORY, **points, winner=winner or "nobody")
    play.end_game(Result(points, winner))
    return True
