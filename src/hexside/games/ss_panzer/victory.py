"""Objectives, and who wins."""

from collections.abc import Iterable

from hexside.core.ruling import Item, Note
from hexside.core.state import Result
from hexside.games.ss_panzer.clauses import Clause
from hexside.games.ss_panzer.position import Play
from hexside.games.ss_panzer.units import ENEMY_OF, GERMAN, SOVIET
from hexside.hexes.labels import Hex
from hexside.mechanics.odds import Tally
from hexside.mechanics.zones import ENEMY


def take_objectives(play: Play) -> None:
    for where, holder in play.tracks.control.items():
        if play.flags[holder][play.board.index[where]] == ENEMY:
            _hand_over(play, where, "{hex:name} is now in {holder:name} hands.", Clause.VICTORY)


def _settle_close_combats(play: Play) -> None:
    for where, holder in play.tracks.control.items():
        lead = sum(u.steps if u.side == holder else -u.steps for u in play.stack(where))
        if lead < 0 and play.is_close_combat(where):
            words = "The {holder:name} side has more steps in {hex:name}, and takes it."
            _hand_over(play, where, words, Clause.CONTESTED)


def _hand_over(play: Play, where: Hex, words: str, clause: str) -> None:
    holder = ENEMY_OF[play.tracks.control[where]]
    play.track(control=play.tracks.control | {where: holder})
    play.note(words, clause, hex=where, holder=holder)


def progress(play: Play) -> dict[str, tuple[int, int]]:
    """For each side, the objectives that count toward its win, and how many it needs."""
    control, conditions = play.tracks.control, play.charts.conditions
    theirs = [where for where, objective in play.charts.objectives.items() if objective.soviet]
    return {
        SOVIET: (sum(control[where] == SOVIET for where in theirs), conditions.soviet_needs),
        GERMAN: (list(control.values()).count(GERMAN), conditions.german_needs),
    }


def score(play: Play, side: str) -> Tally:
    tally, charts, name = Tally(), play.charts, side.capitalize()
    held = [where for where, holder in play.tracks.control.items() if holder == side]
    tally.add(sum(charts.objectives[h].points for h in held), f"{name} objectives", Clause.POINTS)
    if each := charts.conditions.step_points:
        lost = sum(u.full_steps - u.steps for u in play.units.values() if u.side != side)
        tally.add(each * lost, f"{ENEMY_OF[side].capitalize()} steps lost", Clause.POINTS)
    return tally


def points(play: Play) -> dict[str, int]:
    return {side: score(play, side).total for side in play.setting.sides}


def decide(play: Play) -> bool:
    """End the game if it is over."""
    control, named = play.tracks.control, play.charts.sudden_death
    winners = [side for side in named if any(control[where] == side for where in named[side])]
    sudden = len(winners) == 1 and play.turn >= play.charts.conditions.sudden_death_from
    if not sudden:
        if play.turn < play.charts.turns:
            return False
        _settle_close_combats(play)
        winners = _successful(play)
    winner = winners[0] if len(winners) == 1 else None
    play.notes.append(_verdict(play, winner, sudden))
    play.end_game(Result(points(play), winner))
    return True


def _successful(play: Play) -> list[str]:
    if play.charts.conditions.on_points:
        totals = points(play)
        return [side for side in totals if totals[side] > totals[ENEMY_OF[side]]]
    return [side for side, (held, needed) in progress(play).items() if held >= needed]


def _verdict(play: Play, winner: str | None, sudden: bool) -> Note:
    sides, holders = play.setting.sides, list(play.tracks.control.values())
    facts = {**{side: holders.count(side) for side in sides}, "winner": winner or "nobody"}
    words = "The game is over. Objectives: Soviet {soviet}, German {german}. "
    items: Iterable[Item] = ()
    if play.charts.conditions.on_points:
        words += "Points: Soviet {soviet_points}, German {german_points}. "
        facts |= {f"{side}_points": total for side, total in points(play).items()}
        items = (item for side in sides for item in score(play, side).items)
    if winner:
        words += "The {winner:name} side wins" + " by sudden death" * sudden + "."
    else:
        words += "It is a draw."
    return Note(words, (Clause.VICTORY,), facts, tuple(items))
