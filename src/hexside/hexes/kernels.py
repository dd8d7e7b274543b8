"""The search and the survey of sight, compiled. Importing this module loads numba."""

from collections.abc import Callable, Sequence
from functools import partial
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
    Gather,
    Search,
    Table,
)

Ints = NDArray[np.int32]
Flags = NDArray[np.uint8]

_at = np.uint64
"""numba tests each signed index for counting from the end, and spares an unsigned one."""


def jit(function: Callable[..., Any]) -> Any:
    try:
        return numba.njit(cache=True)(function)
    except RuntimeError:  # No folder to cache in: compile in each process.
        return numba.njit(function)


@jit
def _push(heap: NDArray[np.int64], length: int, key: int) -> None:
    at = length
    while at > 1 and heap[_at(at >> 1)] > key:
        heap[_at(at)] = heap[_at(at >> 1)]
        at >>= 1
    heap[_at(at)] = key


@jit
def _pop(heap: NDArray[np.int64], length: int) -> Any:
    least, last = heap[1], heap[_at(length)]
    at, child = 1, 2
    while child < length:
        child += heap[_at(child + 1)] < heap[_at(child)]
        if heap[_at(child)] >= last:
            break
        heap[_at(at)] = heap[_at(child)]
        at, child = child, 2 * child
    heap[_at(at)] = last
    return least


@jit
def _search(
    links: Ints,
    ground: Ints,
    tolls: Ints,
    flags: Flags,
    found: Ints,
    starts: int,
    budget: int,
    one_hex: bool,
) -> int:
    """Fills `found` with costs, parents and the order of settling, and gives the length used.

    The starts come in where the order will go. Each array passed or returned costs numba time.
    """
    size = len(flags)
    found[: 2 * size] = UNREACHED
    cost, parent, order = found[:size], found[size : 2 * size], found[2 * size :]
    # It counts from 1. Each hex enters once as a start or once from each side.
    heap = np.empty(7 * size + 1, np.int64)
    queued = settled = 0
    for start in order[:starts]:
        if cost[start] == UNREACHED:
            cost[start] = 0
            queued += 1
            _push(heap, queued, np.int64(start))
    while queued:
        key = _pop(heap, queued)
        queued -= 1
        spent, here = key >> 32, key & 0xFFFFFFFF
        if spent > cost[_at(here)]:
            continue
        order[_at(settled)] = here
        settled += 1
        first = parent[_at(here)] == UNREACHED
        row = FLAG_STATES * (flags[_at(here)] + FIRST_STEP * first)
        limit = UNLIMITED if first and one_hex else budget
        for side in range(6 * here, 6 * here + 6):
            price, there = ground[_at(side)], links[_at(side)]
            if price == BARRED:
                continue
            toll = tolls[_at(row + flags[_at(there)])]
            total = spent + price + toll
            # Unsigned, UNREACHED is dearer than any cost.
            if (toll != BARRED) & (total <= limit) & (_at(total) < _at(cost[_at(there)])):
                cost[_at(there)] = total
                parent[_at(there)] = here
                queued += 1
                _push(heap, queued, (total << 32) | there)
    return 2 * size + settled


def compiled_searcher(links: Table, ground: Table, tolls: Table) -> Search:
    size = len(links) // 6
    run = partial(_search, *_shared(links, ground, tolls))

    def search(flags: bytearray, starts: Sequence[int], budget: int, one_hex: bool) -> Found:
        out = np.empty(3 * size + len(starts), np.int32)
        # A memoryview hands out Python ints, at a fraction of the cost of numpy's indexing.
        found = out.data
        for at, start in enumerate(starts, 2 * size):
            found[at] = start
        end = run(np.frombuffer(flags, np.uint8), out, len(starts), budget, one_hex)
        parts = found[2 * size : end], found[:size], found[size : 2 * size]
        return tuple.__new__(Found, parts)  # A named tuple's own constructor is in Python.

    return search


@jit
def _flood(
    links: Ints, ground: Ints, tolls: Ints, flags: Flags, starts: Ints, budget: int, cost: Ints
) -> None:
    """The costs alone need no heap: a hex is queued again whenever its cost falls."""
    size = len(flags)
    cost[:] = UNREACHED
    ring, queued = np.empty(size + 1, np.int32), np.zeros(size, np.bool_)
    head = tail = 0
    for start in starts:
        if not queued[start]:
            cost[start], ring[tail], queued[start] = 0, start, True
            tail += 1
    firsts = tail
    while head != tail:
        here = ring[_at(head)]
        head = head + 1 if head < size else 0
        queued[_at(here)], spent = False, cost[_at(here)]
        row = FLAG_STATES * (flags[_at(here)] + FIRST_STEP * (firsts > 0))
        firsts -= 1
        for side in range(6 * here, 6 * here + 6):
            price, there = ground[_at(side)], _at(links[_at(side)])
            if price == BARRED:
                continue
            toll = tolls[_at(row + flags[there])]
            total = spent + price + toll
            if (toll != BARRED) & (total <= budget) & (_at(total) < _at(cost[there])):
                cost[there] = total
                if not queued[there]:
                    ring[_at(tail)], queued[there] = there, True
                    tail = tail + 1 if tail < size else 0


def compiled_flooder(links: Table, ground: Table, tolls: Table) -> Flood:
    run = partial(_flood, *_shared(links, ground, tolls))

    def flood(flags: bytearray, starts: memoryview, budget: int) -> Sequence[int]:
        cost = np.empty(len(flags), np.int32)
        run(np.frombuffer(flags, np.uint8), np.frombuffer(starts, np.intc), budget, cost)
        return cost.data

    return flood


def compiled_gatherer(items: Sequence[Any]) -> Gather[Any]:
    table = np.fromiter(items, object, len(items))

    def gather(numbers: memoryview, wanted: bytearray | None) -> list[Any]:
        at = np.frombuffer(numbers, np.intc)
        if wanted is not None:
            at = at[np.frombuffer(wanted, np.bool_).take(at)]
        gathered: list[Any] = table.take(at).tolist()
        return gathered

    return gather


def _shared(*tables: Table) -> list[Ints]:
    """Not copied, since a game makes new tables whenever a bridge falls or an engineer moves."""
    return [np.frombuffer(table, np.intc) for table in tables]


def surveyor(survey: Callable[..., None]) -> Callable[..., None]:
    compiled = jit(survey)

    def run(shape: Table, tops: Table, hexes: Table, origin: int, reach: int, seen: Any) -> None:
        tables = (np.frombuffer(table, np.intc) for table in (shape, tops, hexes))
        compiled(*tables, origin, reach, np.frombuffer(seen, np.uint8))

    return run
