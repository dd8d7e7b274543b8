"""Who wins: outright, or on points for hexes, losses and units that leave the map."""

from collections.abc import Iterator
from math import floor

from hexside.core.ruling import Note, listed
from hexside.core.state import Result
from hexside.games.classic.position import Play
from hexside.games.classic.settings import Goal
from hexside.hexes.labels import Hex
from hexside.mechanics.odds import Tally

_MOMENTS = ("at-once", "end-of-turn", "end-of-game")
"""Each is also all those before it."""


def held(play: Play, side: str, *, each_turn: bool) -> Iterator[tuple[Hex, float]]:
    """The hexes that score for a side now, with their points."""
    for objective, hexes in play.charts.scoring:
        if objective.each_turn == each_turn and objective.side in ("", side):
            yield from ((h, objective.points) for h in hexes if play.tracks.control.get(h) == side)


def score(play: Play, side: str) -> Tally:
    """Its points if the game ended now. Each line is rounded down."""
    rule, tracks, tally = play.settings.victory, play.tracks, Tally()
    name, enemy = play.setting.side_names[side], play.enemy_of(side)
    hexes, lost, gone = list(held(play, side, each_turn=False)), tracks.lost, tracks.exited
    places = [play.board.places.get(where, where) for where, _ in hexes]
    holding = listed(places) if len(places) < 7 else f"{len(places)} hexes"
    for amount, label, *paths in (
        (rule.start.get(side, 0), "at the start", "victory.start"),
        (sum(points for _, points in hexes), f"holds {holding}", "victory.hexes"),
        (tracks.earned.get(side, 0), "hexes held at the ends of turns", "victory.hexes"),
        (
            rule.losses * lost.get(enemy, 0),
            f"enemy {rule.losses_count} lost, {lost.get(enemy, 0)}",
            "victory.losses",
            "victory.losses_count",
        ),
        (
            rule.exit_points * gone.get(side, 0),
            f"{rule.exits_count} off the map, {gone.get(side, 0)}",
            "victory.exits",
            "victory.exit_points",
            "victory.exits_count",
        ),
        (tracks.awarded.get(side, 0), "by override", "reminders.points"),
    ):
        if amount:
            tally.add(floor(amount + 1e-9), f"{name}: {label}", *play.law.cite(*paths))
    return tally


def score_turn(play: Play) -> None:
    for side in play.setting.sides:
        if points := sum(worth for _, worth in held(play, side, each_turn=True)):
            play.add_to("earned", side, points)
            words = "The {side:name} side scores {scored} for the hexes that it holds."
            scored = int(points) if points == int(points) else round(points, 2)
            play.log(words, "victory.hexes", side=side, scored=scored)


def is_reached(play: Play, goal: Goal, hexes: tuple[Hex, ...]) -> bool:
    tracks, side = play.tracks, goal.side
    holds = sum(tracks.control.get(where) == side for where in hexes)
    return (
        (not goal.hold or holds >= max(1, goal.hold_any or len(hexes)))
        and tracks.lost.get(play.enemy_of(side), 0) >= goal.losses
        and tracks.exited.get(side, 0) >= goal.exited
        and (not goal.points or score(play, side).total >= goal.points)
    )


def is_won_outright(play: Play, when: str) -> bool:
    """End the game if a side has reached a goal, or its enemy has broken."""
    if play.settings.demoralisation.loses:
        for side in play.tracks.demoralised:
            if side in play.setting.sides:
                why = "as its enemy is demoralised"
                _end(play, play.enemy_of(side), why, "demoralisation.loses")
                return True
    for at, (goal, hexes) in enumerate(play.charts.goals):
        if _MOMENTS.index(goal.when) <= _MOMENTS.index(when) and is_reached(play, goal, hexes):
            _end(play, goal.side, "having reached its goal", f"victory.goals.{at}")
            return True
    return False


def end_on_points(play: Play) -> None:
    rule = play.settings.victory
    totals = {side: score(play, side).total for side in play.setting.sides}
    ahead = max(totals, key=lambda side: totals[side])
    lead = totals[ahead] - totals[play.enemy_of(ahead)]
    if lead >= max(1, rule.margin):
        earned = [(least, name) for name, least in rule.levels.items() if lead >= least]
        paths = ["victory.margin", *["victory.levels"] * bool(earned)]
        _end(play, ahead, f"by {lead}", *paths, level=max(earned)[1] if earned else "")
    else:
        why = "as its enemy has not done enough"
        _end(play, rule.otherwise, why, "victory.margin", "victory.otherwise")


def _end(play: Play, winner: str, why: str, *paths: str, level: str = "") -> None:
    scores = {side: score(play, side) for side in play.setting.sides}
    points = {side: tally.total for side, tally in scores.items()}
    totals = ", ".join(f"{play.setting.side_names[side]} {points[side]}" for side in points)
    verdict = f"The {{winner:name}} side wins, {why}" if winner else "It is a draw"
    facts = {**points, "totals": totals, "winner": winner or "nobody", "level": level}
    words = "The game is over: {totals}. " + verdict + (": {level}." if level else ".")
    items = tuple(item for tally in scores.values() for item in tally.items)
    play.notes.append(Note(words, play.law.cite(*paths), facts, items))
    play.end_game(Result(points, winner or None))
