"""Plotting a move or an overrun."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from hexside.core.action import Action
from hexside.core.orders import secret_of
from hexside.core.ruling import Note, Refused, limit, objection
from hexside.games.desert_war.clauses import Clause
from hexside.games.desert_war.indexes import until_a_move
from hexside.games.desert_war.position import Play
from hexside.games.desert_war.terrain import ENEMY
from hexside.games.desert_war.units import Kind, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.leeway import lenient_step, stretch
from hexside.mechanics.movement import POINT, Reach, points

OVERRUN_POINTS = 2
MOVE_ORDERS = ("move", "overrun")

Path = tuple[Hex, ...]
"""The hexes to enter, in order."""

_Price = tuple[int, Sequence[Note]]
"""What a path costs as far as its first fault, and that fault; or any limits that it passes."""


def objections_to_stirring(play: Play, unit: Unit) -> Iterator[Note]:
    if play.is_pinned(unit):
        yield limit("{unit:name} is pinned.", Clause.RESULTS, unit=unit.id)


def objections_to_moving(play: Play, unit: Unit) -> Iterator[Note]:
    if not unit.movement:
        yield objection("{unit:name} moves only when carried.", Clause.MOVEMENT, unit=unit.id)
    yield from objections_to_stirring(play, unit)


def objections_to_overrunning(unit: Unit, overrun: Hex) -> Iterator[Note]:
    if not unit.is_vehicle or unit.kind is Kind.TRUCK or unit.weapon in ("", "H"):
        words = "Only an armoured vehicle with a weapon of class A, M or R can overrun."
        yield objection(words, Clause.OVERRUN)
    if overrun:
        yield objection("A move has one overrun at most.", Clause.OVERRUN)


def destinations(play: Play, side: str) -> Mapping[str, Hex]:
    """Where each unit that takes up room will be, if this turn's drafts are carried out."""
    return _plotted(play, side)[0]


def _plotted(play: Play, side: str) -> tuple[dict[str, Hex], set[Hex]]:
    """The destinations, and the hexes that they fill."""

    def plot() -> tuple[dict[str, Hex], set[Hex]]:
        ends = _stations(play, side).copy()
        for order in orders:
            action = order.action
            if order.written == turn and action.verb in MOVE_ORDERS and action.unit in ends:
                ends[action.unit] = action.words[-1]
        hexes, limit = [*ends.values()], play.numbers.stacking
        if len(hexes) - len(distinct := {*hexes}) < limit - 1:
            return ends, set()
        return ends, {where for where in distinct if hexes.count(where) >= limit}

    turn, orders = play.state.turn, secret_of(play, side).orders
    return play.recall(("plotted", side), (turn, orders), plot)


@until_a_move
def _stations(play: Play, side: str) -> dict[str, Hex]:
    return {unit.id: unit.hex for unit in play.on_map(side) if not unit.carrier}


class Route:
    """A unit's path so far, and where it could go on to."""

    def __init__(self, play: Play, unit: Unit, path: Path = (), overrun: Hex = "") -> None:
        self.play, self.unit, self.path, self.overrun = play, unit, path, overrun
        self.end = path[-1] if path else unit.hex
        self._passage = play.terrain.passages[unit.mobility]
        self._flags = play.flags(unit.side)
        self._reach: Reach | None = None
        self.cost = 0
        self.faults: Sequence[Note] = ()
        """Why the path so far cannot be followed."""
        if path:
            self.cost, self.faults = self._priced(path, self._follow)
        self.left = unit.movement * POINT - self.cost

    @classmethod
    def of(cls, play: Play, order: Action) -> "Route":
        """The whole of a written move or overrun."""
        overrun = order.hex if order.verb == "overrun" else ""
        return cls(play, play.units[order.unit], order.words, overrun)

    def reach(self) -> Reach:
        if self._reach is None:
            stopped = self.path and self.play.terrain.is_mined(self.end)
            budget = -1 if stopped else self.left  # An owner's track may be free.
            self._reach = self.play.recall(
                ("reach", self.unit.id),
                (self.end, budget, self._passage),
                lambda: self._passage.reach(self._flags, [self.end], budget),
            )
        return self._reach

    def full_hexes(self) -> set[Hex]:
        """Those that the side's other units will fill."""
        ends, full = _plotted(self.play, self.unit.side)
        own = ends.get(self.unit.id)
        if own in full and [*ends.values()].count(own) == self.play.numbers.stacking:
            return full - {own}
        return full

    def objections_to_ending(self, where: Hex) -> Iterator[Note]:
        if where in self.full_hexes():
            words = "{limit} friendly units will already be in {hex:name}."
            yield objection(words, Clause.STACKING, hex=where, limit=self.play.numbers.stacking)

    def to(self, goal: Hex) -> Path:
        """The path so far, and then the cheapest way on to a hex. Raises Refused."""
        reach = self.reach()
        if goal != self.end and goal in reach:
            path = self.path + tuple(reach.route(goal)[1:])
            if not self.faults:
                self._priced(path, lambda: (self.cost + reach.cost(goal), ()))
            return path
        if goal == self.end:
            raise Refused(objection("The move already ends there.", Clause.MOVEMENT))
        if self.path and self.play.terrain.is_mined(self.end):
            raise Refused(objection("The move has ended in a minefield.", Clause.MINES))
        obstacle = self._passage.obstacle(self._flags, self.end, goal, self.left)
        why = self._too_far(goal, obstacle) if isinstance(obstacle, int) else obstacle
        why = why or objection("No way leads to {hex:name}.", Clause.MOVEMENT, hex=goal)
        too_far, ends = partial(self._too_far, goal), (self.end, goal)
        onward = stretch(self.play, self._passage, self._flags, ends, self.left, too_far, why)
        return self.path + tuple(onward.route[1:])

    def _too_far(self, goal: Hex, cost: int) -> Note:
        words = "Reaching {hex:name} takes at least {cost} movement points, and {left} are left."
        left = points(max(0, self.left))
        return limit(words, Clause.MOVEMENT, hex=goal, cost=points(cost), left=left)

    def onward(self, where: Hex) -> "Route | None":
        """With one more step, to a neighbour of its end, if the unit can take it."""
        step = self._step(self.end, where, self.overrun, first=not self.path)
        if isinstance(step, Note) or step > self.left:
            return None
        path = (*self.path, where)
        self._priced(path, lambda: (self.cost + step, self.faults))
        return Route(self.play, self.unit, path, self.overrun)

    def into(self, target: Hex) -> Path | Note:
        """The way into an overrun, or why there is none."""
        return self.way_into(target) or self._why_not_into(target)

    def way_into(self, target: Hex) -> Path:
        """The cheapest path into an enemy hex that leaves the points to overrun it and get out."""
        if any(self._objections_to_target(target)):
            return ()
        for cost, near in self._ways_in(target):
            if cost + OVERRUN_POINTS * POINT > self.left:
                break  # The other ways in cost more still.
            route = self._by_way_of(near, target)
            for where in self.play.board.neighbours[target]:
                if where != near and route._may_exit(where):
                    return route.path
        return ()

    def _objections_to_target(self, target: Hex) -> Iterator[Note]:
        play = self.play
        if not play.holds_enemy(self.unit.side, target):
            yield objection("There is no enemy unit in {hex:name}.", Clause.OVERRUN, hex=target)
        for kind in sorted(play.board.terrain[target] & play.numbers.overrun.closed):
            yield objection(
                "There are no overruns through {terrain}.", Clause.OVERRUN, terrain=kind
            )

    def _entries(self, target: Hex) -> list[tuple[Hex, int | Note]]:
        reach, around = self.reach(), self.play.board.neighbours[target]
        return [(near, self._step(near, target, target)) for near in around if near in reach]

    def _ways_in(self, target: Hex) -> list[tuple[int, Hex]]:
        """The cost of getting in from each side, cheapest first."""
        cost, entries = self.reach().cost, self._entries(target)
        return sorted(
            [(cost(near) + step, near) for near, step in entries if isinstance(step, int)]
        )

    def _by_way_of(self, near: Hex, target: Hex) -> "Route":
        path = (*self.path, *self.reach().route(near)[1:], target)
        return Route(self.play, self.unit, path, target)

    def _why_not_into(self, target: Hex) -> Note:
        for reason in self._objections_to_target(target):
            return reason
        reason = objection(
            "{hex:name} is out of reach.", Clause.OVERRUN_COST, Clause.MOVEMENT, hex=target
        )
        for _, entry in self._entries(target):
            if isinstance(entry, Note):
                reason = entry  # It is the ground that bars the way, and not the cost.
        for _, near in self._ways_in(target)[:1]:
            route = self._by_way_of(near, target)
            reason = next(route._objections_to_exit(route.exits()[0]), reason)
        return reason

    def exits(self) -> list[Hex]:
        """The hexes around the one being overrun, the cheapest to enter first."""

        def cost(where: Hex) -> tuple[bool, int]:
            step = self._step(self.end, where)
            return (
                (True, 0) if isinstance(step, Note) or where == self._came_from() else (False, step)
            )

        return sorted(self.play.board.neighbours[self.end], key=cost)

    def open_exits(self) -> list[Hex]:
        return [where for where in self.exits() if self._may_exit(where)]

    def _may_exit(self, where: Hex) -> bool:
        return self.play.allows(self._objections_to_exit(where))

    def _objections_to_exit(self, where: Hex) -> Iterator[Note]:
        yield from self.objections_to_leaving(where)
        yield from self.objections_to_ending(where)

    def objections_to_leaving(self, exit_hex: Hex) -> Iterator[Note]:
        """The path so far ends in the hex being overrun."""
        yield from self.faults
        if exit_hex not in self.play.board.neighbours[self.end] or exit_hex == self._came_from():
            words = "The overrun must leave {hex:name} by another of its sides."
            yield objection(words, Clause.OVERRUN, hex=self.end)
        leaving = self._step(self.end, exit_hex)
        if isinstance(leaving, Note):
            yield leaving
        elif leaving > self.left and isinstance(
            entry := self._step(self._came_from(), self.end, self.end), int
        ):
            attack = OVERRUN_POINTS * POINT
            yield objection(
                "The overrun needs {needs} movement points: {entry} to enter, {exit} to leave "
                "and 2 to attack. {unit:name} would have {left}.",
                Clause.OVERRUN_COST,
                unit=self.unit.id,
                needs=points(entry + leaving + attack),
                entry=points(entry),
                exit=points(leaving),
                left=points(self.left + entry + attack),
            )

    def _came_from(self) -> Hex:
        return (self.unit.hex, *self.path)[-2]

    def _step(self, here: Hex, there: Hex, overrun: Hex = "", first: bool = True) -> int | Note:
        left, entered = self._seen(here, there, overrun)
        toll = self._passage.contact(left, entered, first)
        if isinstance(toll, Note):
            return toll
        ground = self._passage.ground(here, there)
        return ground if isinstance(ground, Note) else toll + ground

    def _seen(self, here: Hex, there: Hex, overrun: Hex) -> tuple[int, int]:
        """The flags of the two hexes, but for an enemy who is being overrun."""
        index, flags = self.play.board.index, self._flags
        entered = flags[index[there]]
        return flags[index[here]], entered & ~ENEMY if there == overrun else entered

    def _priced(self, path: Path, work: Callable[[], _Price]) -> _Price:
        """A path is priced once, although it is checked when written and again when revealed."""
        return self.play.recall(("path", self.unit.id), (path, self.overrun, self._passage), work)

    def _follow(self) -> _Price:
        total, here = OVERRUN_POINTS * POINT * bool(self.overrun), self.unit.hex
        for fault in self._objections_to_target(self.overrun) if self.overrun else ():
            return total, [fault]
        neighbours, first, passed = self.play.board.neighbours, True, list[Note]()
        for there in self.path:
            if there not in neighbours[here]:
                return total, [objection("The path does not start from the unit.", Clause.MOVEMENT)]
            step = self._step(here, there, self.overrun, first)
            if isinstance(step, Note):
                flags = self._seen(here, there, self.overrun)
                lenient = lenient_step(self.play, self._passage, flags, (here, there), first)
                if isinstance(lenient, Note):
                    return total, [lenient]
                step = lenient[0]
                passed += lenient[1]
            total, here, first = total + step, there, False
        return total, passed or ()
