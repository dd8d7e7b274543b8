"""Crossing the map. One pair of tests gives the range, the cost and the reason for a refusal."""

from array import array
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache, cached_property
from itertools import pairwise

from hexside.core.action import Action
from hexside.core.errors import InputError, quoted
from hexside.core.ruling import Note
from hexside.hexes.board import OFF_MAP, Board
from hexside.hexes.labels import Hex
from hexside.hexes.search import (
    BARRED,
    FLAG_STATES,
    UNLIMITED,
    UNREACHED,
    Flood,
    Found,
    Gather,
    Search,
    Table,
    default_searcher,
    flooder,
    gatherer,
)

POINT = 12
"""Costs are counted in twelfths of a movement point, so halves, thirds and quarters are exact."""

Ground = Callable[[Hex, Hex], int | Note]
"""What the terrain charges for a step from one hex to the next, or why it forbids it."""

Contact = Callable[[int, int, bool], int | Note]
"""The same for other units: (flags of the hex left, of the hex entered, whether a first step)."""


@cache
def points(cost: int) -> str:
    """A cost as a player would write it: 3, 2.5 or 1 1/3."""
    whole, part = divmod(Fraction(cost, POINT), 1)
    if part.denominator in (1, 2, 4):
        return f"{cost / POINT:g}"
    return f"{whole} {part}" if whole else str(part)


def read_cost(cell: str) -> int | None:
    """A cell of a terrain chart. None means closed."""
    if cell.lower() == "closed":
        return None
    try:
        cost = Fraction(cell[:20].replace(",", ".").replace("e", "?").replace("E", "?")) * POINT
    except (ValueError, ZeroDivisionError):
        cost = Fraction(-1)
    if cost.denominator != 1 or not 0 <= cost < 100 * POINT:
        raise InputError(f"{quoted(cell)} is not a cost such as 2, 0.5, 1/3 or closed.")
    return int(cost)


class Reach:
    """The hexes that a search reached, with the cheapest route to each."""

    __slots__ = ("_board", "_cost", "_numbers", "_parent", "order")

    def __init__(self, board: Board, found: Found) -> None:
        self._board = board
        self.order, self._cost, self._parent = found
        self._numbers: list[int] | None = None

    @property
    def numbers(self) -> list[int]:
        """Cheapest first, starts included."""
        if self._numbers is None:
            self._numbers = self.order.tolist()
        return self._numbers

    def __contains__(self, where: Hex) -> bool:
        return self._cost[self._board.index[where]] != UNREACHED

    def hexes(self) -> list[Hex]:
        return [self._board.hexes[number] for number in self.numbers]

    def among(self, numbers: Iterable[int]) -> list[int]:
        cost = self._cost
        return [number for number in numbers if cost[number] != UNREACHED]

    def cost(self, where: Hex) -> int:
        return self._cost[self._board.index[where]]

    def route(self, where: Hex) -> list[Hex]:
        """From the start to a hex that was reached, both included."""
        route = []
        at = self._board.index[where]
        while at != UNREACHED:
            route.append(self._board.hexes[at])
            at = self._parent[at]
        return route[::-1]


class Passage:
    """How one kind of mover, or a supply line, crosses a board."""

    def __init__(self, board: Board, ground: Ground, contact: Contact) -> None:
        self.board = board
        self._rule = ground
        self._prices: dict[tuple[Hex, Hex], int | Note] = {}
        self.contact = contact
        self._like: tuple[Passage, tuple[tuple[Hex, Hex], ...]] | None = None
        self._last: tuple[object, Reach] | None = None

    def altered(self, ground: Ground, hexsides: Iterable[tuple[Hex, Hex]]) -> "Passage":
        """The passage for other ground, which differs from this one's only across some hexsides."""
        passage = Passage(self.board, ground, self.contact)
        passage._like = self, tuple(hexsides)
        return passage

    def ground(self, here: Hex, there: Hex) -> int | Note:
        price = self._prices.get((here, there))
        if price is None:
            price = self._prices[here, there] = self._rule(here, there)
        return price

    def step(self, flags: bytearray, here: Hex, there: Hex, first: bool = True) -> int | Note:
        index = self.board.index
        toll = self.contact(flags[index[here]], flags[index[there]], first)
        if isinstance(toll, Note):
            return toll
        price = self.ground(here, there)
        return price if isinstance(price, Note) else price + toll

    def reach(
        self,
        flags: bytearray,
        starts: Iterable[Hex],
        budget: int = UNLIMITED,
        *,
        one_hex: bool = False,
    ) -> Reach:
        """With `one_hex`, a first step is allowed whatever it costs."""
        numbers = [*map(self.board.index.__getitem__, starts)]
        # A range is nearly always asked for twice: to list the moves, and to make one.
        query = (numbers, budget, one_hex, bytes(flags))
        last = self._last
        if last is None or last[0] != query:
            found = self._search(flags, numbers, budget, one_hex)
            last = self._last = query, Reach(self.board, found)
        return last[1]

    def obstacle(self, flags: bytearray, start: Hex, goal: Hex, budget: int) -> Note | int | None:
        """Why a hex is out of reach: an objection, the cost if too dear, or None if cut off."""
        entries = [self.step(flags, near, goal) for near in self.board.neighbours[goal]]
        if entries and all(isinstance(entry, Note) for entry in entries):
            return entries[0]
        unopposed = self.reach(bytearray(len(flags)), [start])
        if goal not in unopposed:
            return None
        if unopposed.cost(goal) > budget:
            return unopposed.cost(goal)
        route, total = unopposed.route(goal), 0
        for here, there in pairwise(route):
            cost = self.step(flags, here, there, here == start)
            if isinstance(cost, Note):
                return cost
            total += cost
        return total

    @cached_property
    def _search(self) -> Search:
        return default_searcher()(self.board.links, self._ground, self._tolls)

    @cached_property
    def flood(self) -> Flood:
        """By hex numbers, for a wide search whose routes are not wanted."""
        return flooder(self.board.links, self._ground, self._tolls)

    @cached_property
    def _ground(self) -> Table:
        hexes, links, index = self.board.hexes, self.board.links, self.board.index
        sides: Iterable[int]
        if self._like is None:
            table = array("i", [BARRED]) * len(links)
            sides = (side for side, there in enumerate(links) if there != OFF_MAP)
        else:
            table = self._like[0]._ground[:]
            pairs = [(index[a], index[b]) for pair in self._like[1] for a, b in (pair, pair[::-1])]
            sides = (links.index(b, 6 * a, 6 * a + 6) for a, b in pairs)
        for side in sides:
            table[side] = _number(self._rule(hexes[side // 6], hexes[links[side]]))
        return table

    @cached_property
    def _tolls(self) -> Table:
        if self._like is not None:
            return self._like[0]._tolls
        states = range(FLAG_STATES)
        tolls = [
            self.contact(a, b, first) for first in (False, True) for a in states for b in states
        ]
        return array("i", map(_number, tolls))


def actions_by_hex(verb: str, board: Board) -> list[Action]:
    """One ready-made action for each hex number, since ranges are listed so often."""
    return [Action(verb, hex=where) for where in board.hexes]


class Moves:
    """The same for long ranges, whose hundreds of actions are gathered all at once."""

    def __init__(self, board: Board) -> None:
        self.by_number = actions_by_hex("move", board)

    def within(self, reach: Reach, is_open: bytearray | None = None) -> list[Action]:
        """A move to each hex reached but the first; with `is_open`, to those that it marks."""
        return self._gather(reach.order[1:], is_open)

    @cached_property
    def _gather(self) -> Gather[Action]:
        return gatherer(self.by_number)


def _number(cost: int | Note) -> int:
    return BARRED if isinstance(cost, Note) else cost
