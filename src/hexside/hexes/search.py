"""Cheapest routes over a board: the one search behind movement ranges and supply.

A step from hex `a` in direction `d` to hex `b` costs

    ground[6 * a + d] + tolls[FLAG_STATES * (flags[a], plus FIRST_STEP at a start) + flags[b]]

and is closed if either term is BARRED. Hexes are settled in order of cost and then of number,
and each keeps the first route that gave its lowest cost, so ties always break the same way.
"""

import os
from array import array
from collections.abc import Callable, Sequence
from functools import cache
from heapq import heappop, heappush
from importlib import import_module
from typing import Any, NamedTuple, TypeAlias, TypeVar

BARRED = -1
UNREACHED = -1
FLAG_STATES = 8
FIRST_STEP = FLAG_STATES
UNLIMITED = 2**30

Table: TypeAlias = "array[int]"
T = TypeVar("T")


class Found(NamedTuple):
    order: memoryview
    """The hexes reached, cheapest first, starts included. A list can cost more than the search."""
    cost: Sequence[int]
    parent: Sequence[int]


Search = Callable[[bytearray, Sequence[int], int, bool], Found]
"""(flags, starts, budget, whether a first step may exceed the budget) -> what is reached."""

Searcher = Callable[[Table, Table, Table], Search]
"""(links, ground, tolls) -> a search over those tables."""

Flood = Callable[[bytearray, memoryview, int], Sequence[int]]
"""(flags, starts, budget) -> the same costs as a search gives, and no routes."""


Gather = Callable[[memoryview, bytearray | None], list[T]]
"""(hex numbers, which hexes are wanted if not all) -> the item for each wanted one, in order."""


def plain_searcher(links: Table, ground: Table, tolls: Table) -> Search:
    size = len(links) // 6
    exits = [
        [(links[i], ground[i]) for i in range(6 * a, 6 * a + 6) if ground[i] != BARRED]
        for a in range(size)
    ]

    def search(flags: bytearray, starts: Sequence[int], budget: int, one_hex: bool) -> Found:
        cost = [UNREACHED] * size
        parent = [UNREACHED] * size
        queue = sorted(set(starts))
        for start in queue:
            cost[start] = 0
        order = []
        while queue:
            spent, here = divmod(heappop(queue), size)
            if spent > cost[here]:
                continue
            order.append(here)
            first = parent[here] == UNREACHED
            row = FLAG_STATES * (flags[here] + FIRST_STEP * first)
            limit = UNLIMITED if first and one_hex else budget
            for there, price in exits[here]:
                toll = tolls[row + flags[there]]
                total = spent + price + toll
                if toll != BARRED and total <= limit and not 0 <= cost[there] <= total:
                    cost[there] = total
                    parent[there] = here
                    heappush(queue, total * size + there)
        return Found(memoryview(array("i", order)), cost, parent)

    return search


@cache
def kernels() -> Any:
    """The module of compiled kernels; None if numba is missing or HEXSIDE_KERNELS is `plain`."""
    if os.environ.get("HEXSIDE_KERNELS") == "plain":
        return None
    try:
        return import_module("hexside.hexes.kernels")
    except ImportError:
        return None


def default_searcher() -> Searcher:
    compiled = kernels()
    return plain_searcher if compiled is None else compiled.compiled_searcher


def flooder(links: Table, ground: Table, tolls: Table) -> Flood:
    if compiled := kernels():
        flood: Flood = compiled.compiled_flooder(links, ground, tolls)
        return flood
    search = plain_searcher(links, ground, tolls)
    return lambda flags, starts, budget: search(flags, starts, budget, False).cost


def gatherer(items: Sequence[T]) -> Gather[T]:
    if compiled := kernels():
        gather: Gather[T] = compiled.compiled_gatherer(items)
        return gather
    return lambda numbers, wanted: [items[n] for n in numbers if wanted is None or wanted[n]]
