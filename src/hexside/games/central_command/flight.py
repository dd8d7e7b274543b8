"""Helicopters: flying, passing enemy air, and delivering supply."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.ruling import Note, as_limit, limit, objection
from hexside.core.step import Automatic, Roll, Stake
from hexside.games.central_command.clauses import Clause
from hexside.games.central_command.position import Play, objections_to_stacking
from hexside.games.central_command.supply import needs_supply
from hexside.games.central_command.terrain import ENEMY_AIR
from hexside.games.central_command.units import ENEMY_OF, Type, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.movement import POINT, Reach, points
from hexside.mechanics.zones import ENEMY_ZONE

_WITHOUT_ZONES = bytes(flags & ~ENEMY_ZONE for flags in range(256))


def air_flags(play: Play, side: str) -> bytearray:
    return _flags_with(play, side, play.enemy_air(side))


def _flags_with(play: Play, side: str, air: frozenset[Hex]) -> bytearray:
    flags = play.flags[side].translate(_WITHOUT_ZONES)
    for where in air:
        flags[play.board.index[where]] |= ENEMY_AIR
    return flags


class Flight:
    """Where a helicopter can fly from its hex with some points, and with what on board."""

    def __init__(self, play: Play, unit: Unit, left: int, load: Sequence[Unit] = ()) -> None:
        self.play, self.unit, self.left, self.load = play, unit, left, load
        self._air = play.enemy_air(unit.side)
        self._flags = _flags_with(play, unit.side, self._air)
        self.reach = play.terrain.flight.reach(self._flags, [unit.hex], left)

    def route(self, goal: Hex) -> list[Hex]:
        """Round enemy air units, if it has the points."""
        route = self.reach.route(goal)
        if self._air.isdisjoint(route[1:]):
            return route
        wary = self.play.terrain.wary_flight.reach(self._flags, [self.unit.hex], self.left)
        return wary.route(goal) if goal in wary else route

    def stretched_to(self, goal: Hex) -> "Flight":
        """This flight; or one with the points to get there, if our limit on them only warns."""
        play = self.play
        if goal in self.reach or Clause.FLIGHT not in play.options.warn:
            return self
        far = play.terrain.flight.reach(self._flags, [self.unit.hex])
        if goal not in far:
            return self
        play.require(map(as_limit, self.objections_to_reaching(goal)))
        return Flight(play, self.unit, far.cost(goal), self.load)

    def left_at(self, goal: Hex) -> int:
        if not self._air:
            return self.left - self.reach.cost(goal)
        return self.left - (len(self.route(goal)) - 1) * POINT

    def under_air(self, where: Hex) -> bool:
        return where in self._air

    def landings(self, among: set[int] | None = None) -> list[int]:
        """The numbers of the hexes where it can end."""
        is_open = self._open_to_landing()
        numbers = self.reach.numbers if among is None else self.reach.among(among)
        return [number for number in numbers if is_open[number]]

    def moves(self) -> list[Action]:
        return self.play.charts.moves.within(self.reach, self._open_to_landing())

    def _open_to_landing(self) -> bytearray:
        """By hex number. A hex that has room and no enemy air needs no test."""
        play, index = self.play, self.play.board.index
        is_open = bytearray(play.terrain.landable(self.load[0].mobility if self.load else ""))
        is_open[index[self.unit.hex]] = False
        for where in self._air | play.tight_for(1 + len(self.load)):
            if where in self.reach and not play.allows(self.objections_to_landing(where)):
                is_open[index[where]] = False
        return is_open

    def objections_to_reaching(self, goal: Hex) -> Iterator[Note]:
        if goal not in self.reach:
            why = self.play.terrain.flight.obstacle(self._flags, self.unit.hex, goal, self.left)
            words = "{hex:name} is out of reach: {unit:name} has {left} movement points."
            far = objection(
                words, Clause.FLIGHT, hex=goal, unit=self.unit.id, left=points(self.left)
            )
            yield why if isinstance(why, Note) else far

    def objections_to_landing(self, goal: Hex) -> Iterator[Note]:
        play = self.play
        if goal == self.unit.hex:
            yield objection("{unit:name} is already there.", Clause.FLIGHT, unit=self.unit.id)
        if play.terrain.is_sea(goal):
            yield objection("A helicopter must end its move on land.", Clause.OVER_THE_SEA)
        yield from self.objections_to_reaching(goal)
        if self.under_air(goal):
            yield objection(
                "An enemy air unit is in {hex:name}.", Clause.NO_STOP_UNDER_AIR, hex=goal
            )
        if self.load and play.terrain.is_closed(self.load[0].mobility, goal):
            words = "{hex:name} is closed to {unit:name}."
            yield limit(words, Clause.LIFT, hex=goal, unit=self.load[0].id)
        yield from objections_to_stacking(play, [self.unit, *self.load], goal)

    def fly(self, goal: Hex, *cites: str) -> None:
        """Go there with the load, drawing any rolls on the way."""
        play, route = self.play, self.route(goal)
        over_sea = [Clause.OVER_THE_SEA] if play.terrain.seas.intersection(route) else []
        words = "{unit:name} flies to {hex:name} for {cost}."
        cost = points((len(route) - 1) * POINT)
        play.note(words, *cites, *over_sea, unit=self.unit.id, hex=goal, cost=cost, route=route)
        play.place(self.unit, goal)
        aboard = tuple(unit.id for unit in self.load)
        for unit in self.load:
            play.change(unit, hex=goal)
        rolls = [Interception(self.unit.id, h, aboard) for h in route[1:] if h in self._air]
        if aboard:
            play.push(Landing(aboard))
        play.push(*rolls)


class Landing(Automatic[Play], frozen=True, tag="landing"):
    """Passengers take the hex only if they live to reach it."""

    units: tuple[str, ...]

    def run(self, play: Play) -> None:
        for unit in play.present(self.units):
            play.take(unit.side, unit.hex)


class Interception(Roll[Play], frozen=True, tag="interception"):
    rule: ClassVar[str] = Clause.INTERCEPTION
    unit: str
    hex: Hex
    aboard: tuple[str, ...] = ()

    def proceed(self, play: Play) -> bool:
        if play.units[self.unit].eliminated:
            play.finish()
            return True
        return False

    def prompt(self, play: Play, side: str) -> Prompt:
        text = f"Roll for the air unit in {self.hex}. A 1 destroys the helicopter."
        return Prompt(title="Interception", text=text, chosen=(self.unit,), target=self.hex)

    def stake(self, play: Play) -> Stake:
        return Stake(ENEMY_OF[play.units[self.unit].side], "Interception", high_is_good=False)

    def rolled(self, play: Play, die: int) -> None:
        outcome = "Shot down" if die == 1 else "Unharmed"
        words = "Rolled {die} over {hex:name}. " + outcome + ": {units:name}."
        units = play.present((self.unit, *self.aboard))
        play.note(words, self.rule, die=die, hex=self.hex, units=[unit.id for unit in units])
        for unit in units if die == 1 else ():
            play.eliminate(unit)


def delivery_range(play: Play, helicopter: Unit) -> Reach:
    radius = play.numbers.supply.delivery_radius * POINT
    return play.terrain.delivery.reach(play.flags[helicopter.side], [helicopter.hex], radius)


def in_need(play: Play, side: str, where: Hex) -> list[Unit]:
    stack = play.stack(where)
    return [
        u
        for u in stack
        if u.side == side and u.is_ground and needs_supply(u) and not u.air_supplied
    ]


def objections_to_delivering(play: Play, helicopter: Unit) -> Iterator[Note]:
    if helicopter.type is not Type.TRANSPORT_HELICOPTER:
        yield objection("Only a transport helicopter delivers supply.", Clause.DELIVERY)
    if not helicopter.supplied:
        yield limit("{unit:name} is out of supply itself.", Clause.DELIVERY, unit=helicopter.id)
    if helicopter.hex in play.enemy_air(helicopter.side):
        words = "An enemy air unit is in its hex, so no supply can start from there."
        yield objection(words, Clause.NO_DELIVERY_FROM_UNDER_AIR)
