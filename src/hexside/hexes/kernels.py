"""The search and the survey of sight, compiled. Importing this module loads numba."""

from collections.abc import Callable, Sequence
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from hexside.hexes.search import (
    BARRED,
    FIRST_STEP,
    FLAG_STATES,
    UNLIMITED,
    UNREACHED,
    Flood,
    Found,
    Search,
    Table,
)

Ints = NDArray[np.int32]


def jit(function: Callable[..., Any]) -> Any:
    try:
        return numba.njit(cache=True)(function)
    except RuntimeError:  # No folder to cache in: compile in each process.
        return numba.njit(function)


@jit
def _push(heap: NDArray[np.int64], length: int, key: int) -> None:
    at = length
    while at > 0 and heap[(at - 1) // 2] > key:
        heap[at] = heap[(at - 1) // 2]
        at = (at - 1) // 2
    heap[at] = key


@jit
def _pop(heap: NDArray[np.int64], length: int) -> Any:
    least, last = heap[0], heap[length - 1]
    at, child = 0, 1
    while child < length - 1:
        if child + 1 < length - 1 and heap[child + 1] < heap[child]:
            child += 1
        if heap[child] >= last:
            break
        heap[at] = heap[child]
        at, child = child, 2 * child + 1
    heap[at] = last
    return least


@jit
def _search(
    tables: Ints, flags: NDArray[np.uint8], found: Ints, starts: int, budget: int, one_hex: bool
) -> int:
    """Fills `found` with costs, parents and the order of settling, and gives the length used.

    The starts come in where the order will go. Each array passed or returned costs numba time.
    """
    size = len(flags)
    links, ground, tolls = tables[: 6 * size], tables[6 * size : 12 * size], tables[12 * size :]
    found[: 2 * size] = UNREACHED
    cost, parent, order = found[:size], found[size : 2 * size], found[2 * size :]
    heap = np.empty(7 * size, np.int64)  # Each hex enters once as a start or once from each side.
    queued = settled = 0
    for start in order[:starts]:
        if cost[start] == UNREACHED:
            cost[start] = 0
            _push(heap, queued, np.int64(start))
            queued += 1
    while queued:
        key = _pop(heap, queued)
        queued -= 1
        spent, here = key >> 32, key & 0xFFFFFFFF
        if spent > cost[here]:
            continue
        order[settled] = here
        settled += 1
        first = parent[here] == UNREACHED
        row = FLAG_STATES * (flags[here] + FIRST_STEP * first)
        limit = UNLIMITED if first and one_hex else budget
        for side in range(6 * here, 6 * here + 6):
            if ground[side] == BARRED:
                continue
            there = links[side]
            toll = tolls[row + flags[there]]
            total = spent + ground[side] + toll
            if toll != BARRED and total <= limit and not 0 <= cost[there] <= total:
                cost[there] = total
                parent[there] = here
                _push(heap, queued, (total << 32) | there)
                queued += 1
    return 2 * size + settled


def compiled_searcher(links: Table, ground: Table, tolls: Table) -> Search:
    tables, size = np.frombuffer(links + ground + tolls, np.intc), len(links) // 6

    def search(flags: bytearray, starts: Sequence[int], budget: int, one_hex: bool) -> Found:
        out = np.empty(3 * size + len(starts), np.int32)
        # A memoryview hands out Python ints, at a fraction of the cost of numpy's indexing.
        found = out.data
        for at, start in enumerate(starts, 2 * size):
            found[at] = start
        end = _search(tables, np.frombuffer(flags, np.uint8), out, len(starts), budget, one_hex)
        parts = found[2 * size : end].tolist(), found[:size], found[size : 2 * size]
        return tuple.__new__(Found, parts)  # A named tuple's own constructor is in Python.

    return search


@jit
def _flood(tables: Ints, flags: NDArray[np.uint8], starts: Ints, budget: int, cost: Ints) -> None:
    """The costs alone need no heap: a hex is queued again whenever its cost falls."""
    size = len(flags)
    links, ground, tolls = tables[: 6 * size], tables[6 * size : 12 * size], tables[12 * size :]
    cost[:] = UNREACHED
    ring, queued = np.empty(size + 1, np.int32), np.zeros(size, np.bool_)
    head = tail = 0
    for start in starts:
        if not queued[start]:
            cost[start], ring[tail], queued[start] = 0, start, True
            tail += 1
    firsts = tail
    while head != tail:
        here = ring[head]
        head = head + 1 if head < size else 0
        queued[here], spent = False, cost[here]
        row = FLAG_STATES * (flags[here] + FIRST_STEP * (firsts > 0))
        firsts -= 1
        for side in range(6 * here, 6 * here + 6):
            total, there = spent + ground[side], links[side]
            if ground[side] == BARRED or total > budget or 0 <= cost[there] <= total:
                continue
            toll = tolls[row + flags[there]]
            total += toll
            if toll != BARRED and total <= budget and not 0 <= cost[there] <= total:
                cost[there] = total
                if not queued[there]:
                    ring[tail], queued[there] = there, True
                    tail = tail + 1 if tail < size else 0


def compiled_flooder(links: Table, ground: Table, tolls: Table) -> Flood:
    tables = np.frombuffer(links + ground + tolls, np.intc)

    def flood(flags: bytearray, starts: Table, budget: int) -> Sequence[int]:
        cost = np.empty(len(flags), np.int32)
        _flood(tables, np.frombuffer(flags, np.uint8), np.frombuffer(starts, np.intc), budget, cost)
        return cost.data

    return flood


def surveyor(survey: Callable[..., None]) -> Callable[..., None]:
    compiled = jit(survey)

    def run(shape: Table, tops: Table, hexes: Table, origin: int, reach: int, seen: Any) -> None:
        tables = (np.frombuffer(table, np.intc) for table in (shape, tops, hexes))
        compiled(*tables, origin, reach, np.frombuffer(seen, np.uint8))

    return run
