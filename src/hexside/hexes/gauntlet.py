"""Routes of least risk, and then of least cost, within a budget.

Steps cost what they do in `search`. One into a watched hex also has a risk: so much for each
watcher of the hex entered, and so much for each of the hex left. Of two routes that tie, the one
with the lower hex numbers, read from the start, is taken.
"""

from collections.abc import Callable
from functools import cache
from heapq import heappop, heappush
from typing import Any

from hexside.hexes.search import BARRED, FIRST_STEP, FLAG_STATES, UNLIMITED, kernels

NOWHERE = -1

Trail = list[int]
"""Two numbers for each stop, the safest first: its hex, and the place of the stop before it."""


def gauntlet(links: Any, ground: Any, tolls: Any, flags: Any, watchers: Any, query: Any) -> Trail:
    """It ends at the goal, if there is one. A step into a hex with a `spared` flag has no risk.

    It uses only flat sequences of whole numbers, so that numba can compile it as it stands.
    """
    start, goal, budget, one_hex, entering, leaving, spared = query
    trail = [0][:0]  # So that numba can tell its type.

    cheapest = [UNLIMITED] * len(flags)
    queue = [(0, 0, start, NOWHERE)]
    while queue:
        risk, cost, here, before = heappop(queue)
        # A later route is no safer, so it is worth following only if it is cheaper.
        if cheapest[here] <= cost:
            continue
        cheapest[here] = cost
        while queue and queue[0][:3] == (risk, cost, here):
            rival = heappop(queue)[3]
            # Go back along both to where they parted, and compare the hexes that each went on to.
            ours, theirs, our_hex, their_hex = before, rival, here, here
            while ours != theirs:
                if ours > theirs:
                    our_hex, ours = trail[ours], trail[ours + 1]
                else:
                    their_hex, theirs = trail[theirs], trail[theirs + 1]
            if their_hex < our_hex:
                before = rival
        stop = len(trail)
        trail.append(here)
        trail.append(before)
        if here == goal:
            break
        row = FLAG_STATES * (flags[here] + (0 if stop else FIRST_STEP))
        limit = UNLIMITED if one_hex and not stop else budget
        for side in range(6 * here, 6 * here + 6):
            if ground[side] == BARRED:
                continue
            there = links[side] + 0  # The sum is of the queue's own type, for numba.
            toll = tolls[row + flags[there]]
            total, more = cost + ground[side] + toll, 0
            if toll != BARRED and total <= limit and total < cheapest[there]:
                if watchers[there] and not flags[there] & spared:
                    more = entering * watchers[there] + leaving * watchers[here]
                heappush(queue, (risk + more, total, there, stop))
    return trail


@cache
def default_gauntlet() -> Callable[..., Trail]:
    if kernels() is None:
        return gauntlet
    import numpy as np

    compiled = kernels().jit(gauntlet)

    def run(*arguments: Any) -> Trail:
        trail: Trail = compiled(*map(np.asarray, arguments[:-1]), arguments[-1])
        return trail

    return run


def route_to(trail: Trail, stop: int) -> list[int]:
    """The hex numbers from the start to the stop at this place in a trail."""
    hexes = []
    while stop != NOWHERE:
        hexes.append(trail[stop])
        stop = trail[stop + 1]
    return hexes[::-1]
