"""Moves that go past limits which are set only to warn. Ordinary play never comes here."""

from collections.abc import Callable
from heapq import heappop, heappush
from typing import Any, NamedTuple

from hexside.core.position import Position
from hexside.core.ruling import Note, Refused
from hexside.hexes.labels import Hex
from hexside.mechanics.movement import POINT, Passage


class Stretch(NamedTuple):
    route: list[Hex]
    cost: int
    broken: tuple[Note, ...] = ()
    """The limits that it passes, for `require` to warn of."""


def stretch(
    play: Position[Any, Any],
    passage: Passage,
    flags: bytearray,
    ends: tuple[Hex, Hex],
    budget: int,
    too_far: Callable[[int], Note],
    refusal: Note,
) -> Stretch:
    """The way to a hex that is out of reach, if the limits that bar it only warn.

    A way within the budget comes first, and then a longer one that breaks nothing else. `too_far`
    gives the objection to a cost. Raises Refused, with the usual `refusal`, if there is no way.
    """
    start, goal = ends
    found = _cheapest(play, passage, flags, ends) if play.options.warn and start != goal else None
    if found and found.cost > budget:
        lawful = passage.reach(flags, [start])
        if goal in lawful:
            found = Stretch(lawful.route(goal), lawful.cost(goal))
        found = found._replace(broken=(*found.broken, too_far(found.cost)))
    if found is None or not play.admits(found.broken):
        raise Refused(refusal)
    return found


def lenient_step(
    play: Position[Any, Any],
    passage: Passage,
    flags: tuple[int, int],
    ends: tuple[Hex, Hex],
    first: bool,
) -> tuple[int, tuple[Note, ...]] | Note:
    """The cost of a step and the limits that it passes, or an objection that stands.

    A unit that should have stopped pays as if it were setting out, and closed ground costs a point.
    """
    toll, price = passage.contact(*flags, first), passage.ground(*ends)
    onward = passage.contact(*flags, True) if isinstance(toll, Note) else toll
    broken = tuple(each for each in (toll, onward, price) if isinstance(each, Note))
    for note in broken:
        if not play.waives(note):
            return note
    cost = (0 if isinstance(onward, Note) else onward) + (
        POINT if isinstance(price, Note) else price
    )
    return cost, broken


def _cheapest(
    play: Position[Any, Any], passage: Passage, flags: bytearray, ends: tuple[Hex, Hex]
) -> Stretch | None:
    (start, goal), board = ends, play.board
    queue: list[tuple[int, int, Hex]] = [(0, 0, start)]
    best, settled = {start: Stretch([start], 0)}, set()
    while queue and goal not in settled:
        here = heappop(queue)[-1]
        if here in settled:
            continue
        settled.add(here)
        route, spent, broken = best[here]
        for there in board.neighbours[here]:
            seen = flags[board.index[here]], flags[board.index[there]]
            step = lenient_step(play, passage, seen, (here, there), here == start)
            if isinstance(step, Note):
                continue
            way, known = (
                Stretch([*route, there], spent + step[0], broken + step[1]),
                best.get(there),
            )
            if known is None or (way.cost, len(way.broken)) < (known.cost, len(known.broken)):
                best[there] = way
                heappush(queue, (way.cost, len(way.broken), there))
    return best.get(goal)
