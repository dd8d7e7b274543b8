"""What a turn's attacks can be expected to leave of the front."""

from collections.abc import Sequence
from typing import NamedTuple

from hexside.games.world_war_3.advice.front import Front, Line
from hexside.games.world_war_3.advice.odds import Prospect
from hexside.hexes.labels import Hex


class Post(NamedTuple):
    """A hex from which an attack is made."""

    hex: Hex
    points: float
    rearguard: int
    """How many points stay behind when the rest advance."""


class Assault(NamedTuple):
    target: Hex
    posts: tuple[Post, ...]
    invaders: int
    odds: Prospect
    refuge: Hex


def expected(front: Front, line: Line, assaults: Sequence[Assault]) -> float:
    """Each battle is taken to go the likelier way, and then in turn to go the other."""
    likely = [assault.odds.won.chance >= 1 / 2 for assault in assaults]
    worth = base = _after(front, line, assaults, likely)
    for at, assault in enumerate(assaults):
        worth += assault.odds.profit(0, front.stakes.kill(assault.target), front.stakes.ours)
        if upset := (assault.odds.lost if likely[at] else assault.odds.won).chance:
            results = [won != (other == at) for other, won in enumerate(likely)]
            worth += upset * (_after(front, line, assaults, results) - base)
    return worth


def _after(front: Front, line: Line, assaults: Sequence[Assault], results: list[bool]) -> float:
    ours, theirs = dict(line), dict(front.theirs)
    for assault, won in zip(assaults, results, strict=True):
        fate = assault.odds.won if won else assault.odds.lost
        theirs[assault.target] = max(0, theirs[assault.target] - fate.kills)
        if assault.posts:
            ours[_largest(assault)] -= fate.losses
        if won:
            survivors = theirs.pop(assault.target)
            if survivors and assault.refuge and assault.refuge not in ours:
                theirs[assault.refuge] = theirs.get(assault.refuge, 0) + survivors
            _advance(front, ours, assault)
    return front.standing({h: n for h, n in ours.items() if n > 0}, theirs)


def _largest(assault: Assault) -> Hex:
    return max(assault.posts, key=lambda post: post.points).hex


def _advance(front: Front, ours: dict[Hex, float], assault: Assault) -> None:
    arrived: float = assault.invaders
    for post, points, rearguard in assault.posts:
        space = front.play.numbers.land.stacking - arrived
        going = max(0, min(points, ours[post] - rearguard, space))
        ours[post] -= going
        arrived += going
    if arrived < 1 and assault.posts and assault.target in front.survey.prizes:
        # Industry is not taken until someone goes in.
        ours[_largest(assault)] -= 1 - arrived
        arrived = 1
    ours[assault.target] = arrived
