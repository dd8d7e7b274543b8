"""Plotting a move or an overrun."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from hexside.core.orders import drafts
from hexside.core.ruling import Note, Refused, objection
from hexside.games.desert_war.clauses import Clause
from hexside.games.desert_war.position import Play
from hexside.games.desert_war.terrain import ENEMY
from hexside.games.desert_war.units import Kind, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.movement import POINT, Reach, points

OVERRUN_POINTS = 2
MOVE_ORDERS = ("move", "overrun")

Path = tuple[Hex, ...]
"""The hexes to enter, in order."""


def objections_to_stirring(play: Play, unit: Unit) -> Iterator[Note]:
    if play.is_pinned(unit):
        yield objection("{unit:name} is pinned.", Clause.RESULTS, unit=unit.id)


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


def destinations(play: Play, side: str) -> dict[str, Hex]:
    """Where each unit that takes up room will be, if this turn's drafts are carried out."""
    ends = {unit.id: unit.hex for unit in play.on_map(side) if not unit.carrier}
    for order in drafts(play, side):
        if order.action.verb in MOVE_ORDERS and order.action.unit in ends:
            ends[order.action.unit] = order.action.words[-1]
    return ends


class Route:
    """A unit's path so far, and where it could go on to."""

    def __init__(self, play: Play, unit: Unit, path: Path = (), overrun: Hex = "") -> None:
        self.play, self.unit, self.path, self.overrun = play, unit, path, overrun
        self.end = path[-1] if path else unit.hex
        self._passage = play.terrain.passages[unit.mobility]
        self._flags = play.flags(unit.side)
        self.faults: list[Note] = []
        """Why the path so far cannot be followed."""
        self.cost = self._cost()
        self.left = unit.movement * POINT - self.cost

    def reach(self) -> Reach:
        stopped = self.path and self.play.terrain.is_mined(self.end)
        return self._passage.reach(self._flags, [self.end], 0 if stopped else max(0, self.left))

    @cached_property
    def full_hexes(self) -> set[Hex]:
        ends = destinations(self.play, self.unit.side)
        ends.pop(self.unit.id, None)
        return {
            h for h, count in Counter(ends.values()).items() if count >= self.play.numbers.stacking
        }

    def objections_to_ending(self, where: Hex) -> Iterator[Note]:
        if where in self.full_hexes:
            words = "{limit} friendly units will already be in {hex:name}."
            yield objection(words, Clause.STACKING, hex=where, limit=self.play.numbers.stacking)

    def to(self, goal: Hex) -> Path:
        """The path so far, and then the cheapest way on to a hex. Raises Refused."""
        reach = self.reach()
        if goal != self.end and goal in reach:
            return self.path + tuple(reach.route(goal)[1:])
        if goal == self.end:
            raise Refused(objection("The move already ends there.", Clause.MOVEMENT))
        if self.path and self.play.terrain.is_mined(self.end):
            raise Refused(objection("The move has ended in a minefield.", Clause.MINES))
        obstacle = self._passage.obstacle(self._flags, self.end, goal, self.left)
        if isinstance(obstacle, int):
            words = (
                "Reaching {hex:name} takes at least {cost} movement points, and {left} are left."
            )
            obstacle = objection(
                words, Clause.MOVEMENT, hex=goal, cost=points(obstacle), left=points(self.left)
            )
        raise Refused(
            obstacle or objection("No way leads to {hex:name}.", Clause.MOVEMENT, hex=goal)
        )

    def into(self, target: Hex) -> Path | Note:
        """The cheapest path into an enemy hex that leaves the points to overrun it and get out."""
        play, reach = self.play, self.reach()
        if not play.holds_enemy(self.unit.side, target):
            return objection("There is no enemy unit in {hex:name}.", Clause.OVERRUN, hex=target)
        for kind in sorted(play.board.terrain[target] & play.numbers.overrun.closed):
            return objection(
                "There are no overruns through {terrain}.", Clause.OVERRUN, terrain=kind
            )
        reason = objection(
            "{hex:name} is out of reach.", Clause.OVERRUN_COST, Clause.MOVEMENT, hex=target
        )
        ways = []
        for near in (near for near in play.board.neighbours[target] if near in reach):
            if isinstance(entry := self._step(near, target, target), Note):
                reason = entry  # It is the ground that bars the way, and not the cost.
            else:
                ways.append((reach.cost(near) + entry, near))
        for number, (_, near) in enumerate(sorted(ways)):
            route = Route(play, self.unit, (*self.path, *reach.route(near)[1:], target), target)
            exits = route.exits()
            for where in exits:
                if not any(route.objections_to_leaving(where)) and play.allows(
                    self.objections_to_ending(where)
                ):
                    return route.path
            if number == 0:
                reason = next(route.objections_to_leaving(exits[0]), reason)
            if route.left < 0:
                break  # The other ways in cost more still.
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
        return [where for where in self.exits() if self.play.allows(self._to_exiting(where))]

    def _to_exiting(self, where: Hex) -> Iterator[Note]:
        yield from self.objections_to_leaving(where)
        yield from self.objections_to_ending(where)

    def objections_to_leaving(self, exit_hex: Hex) -> Iterator[Note]:
        """The path so far ends in the hex being overrun."""
        yield from self.faults
        if exit_hex not in self.play.board.neighbours[self.end] or exit_hex == self._came_from():
            words = "The overrun must leave {hex:name} by another of its sides."
            yield objection(words, Clause.OVERRUN, hex=self.end)
        entry, leaving = (
            self._step(self._came_from(), self.end, self.end),
            self._step(self.end, exit_hex),
        )
        if isinstance(leaving, Note):
            yield leaving
        elif isinstance(entry, int) and leaving > self.left:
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
        index = self.play.board.index
        entered = self._flags[index[there]] & ~(ENEMY if there == overrun else 0)
        toll = self._passage.contact(self._flags[index[here]], entered, first)
        ground = self._passage.ground(here, there)
        if isinstance(toll, Note) or isinstance(ground, Note):
            return toll if isinstance(toll, Note) else ground
        return toll + ground

    def _cost(self) -> int:
        total, here = OVERRUN_POINTS * POINT * bool(self.overrun), self.unit.hex
        for number, there in enumerate(self.path):
            step: int | Note = objection("The path does not start from the unit.", Clause.MOVEMENT)
            if there in self.play.board.neighbours[here]:
                step = self._step(here, there, self.overrun, first=number == 0)
            if isinstance(step, Note):
                self.faults.append(step)
                break
            total, here = total + step, there
        return total
