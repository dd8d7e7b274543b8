"""Where the enemy could go in its next turn, for any placing of our units.

A set of hexes is a whole number here, with a bit for each hex.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from hexside.games.central_command.advice.orders import Muster, Order, Way, fights
from hexside.games.central_command.advice.survey import Survey
from hexside.games.central_command.allowance import ENTRY_COST, movement_left
from hexside.games.central_command.terrain import Trail
from hexside.games.central_command.units import Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.movement import POINT
from hexside.mechanics.zones import ENEMY, ENEMY_ZONE


@dataclass(eq=False, slots=True)
class Range:
    """The hexes open to the movers that start together at one pace."""

    unopposed: int
    march: tuple[Trail, int, int] | None = None
    """The ground, the start and the points. None for those that come by air or sea."""
    entry: int = 0
    felt: int = 0
    """The hexes in which a unit of ours would make a difference."""
    opposed: dict[int, int] = field(default_factory=dict)


@dataclass(eq=False, slots=True)
class Mover:
    """One way in which an enemy unit can come."""

    unit: Unit
    way: Way
    party: int
    """A bit for the unit, and one for its helicopter."""
    sample: Order
    kind: str
    """The same for movers that fight alike."""
    range: Range
    overruns: Range | None
    """The hexes that it reaches with the points for an overrun in hand."""


class Approaches:
    def __init__(self, theirs: Survey) -> None:
        """None of our units is on the map of this survey."""
        play = self._play = theirs.play
        self.muster = Muster(theirs, judged=False)
        self._side, self._bits = theirs.side, [1 << number for number in range(len(play.board))]
        self._flags = 0, play.flags[theirs.side]
        self._marches: dict[tuple[Trail, int, int, bool], Range] = {}
        self.unit_bits = {name: 1 << number for number, name in enumerate(self.muster.units)}
        self.movers = [
            self._mover(unit, way, hexes)
            for unit in self.muster.units.values()
            for way, hexes in self.muster.ways[unit.id].items()
            if hexes and (fights(unit) or unit.is_ground)
        ]

    def bits(self, hexes: Iterable[Hex]) -> int:
        return sum(map(self._bits.__getitem__, map(self._play.board.index.__getitem__, hexes)))

    def reach(self, way: Range, ours: int) -> int:
        """With our units in these hexes."""
        if way.march is None:
            return way.unopposed & ~ours
        felt = ours & way.felt
        if felt not in way.opposed:
            trail, start, left = way.march
            numbers = trail.spread(self._flags_with(ours), [start], left).numbers
            reached = sum(map(self._bits.__getitem__, numbers))
            way.opposed[felt] = 0 if way.entry & ours else reached & ~ours
        return way.opposed[felt]

    def _mover(self, unit: Unit, way: Way, hexes: Iterable[Hex]) -> Mover:
        play, start = self._play, way.entry or unit.hex
        sample = self.muster.order(unit, next(iter(hexes)), way)
        party = self.unit_bits[unit.id] | self.unit_bits.get(way.helicopter, 0)
        kind = repr([(u.type, u.attack, u.supplied, sample.by_air) for u in sample.attackers])
        if way.verb != "move" or unit.is_helicopter:
            return Mover(unit, way, party, sample, kind, Range(self.bits(hexes)), None)
        left = max(0, movement_left(play, sample.party[0]) - ENTRY_COST * bool(way.entry))
        spare = left - (play.numbers.movement.overrun + play.numbers.movement.zone + 1) * POINT
        overruns = self._march(unit, start, spare) if unit.is_hard and spare >= 0 else None
        return Mover(unit, way, party, sample, kind, self._march(unit, start, left), overruns)

    def _march(self, unit: Unit, start: Hex, left: int) -> Range:
        play = self._play
        trail, at = play.march(unit), play.board.index[start]
        key = trail, at, left, bool(unit.hex)
        if key not in self._marches:
            numbers = trail.spread(play.flags[self._side], [at], left).numbers
            felt = set(numbers).union(*map(play.terrain.reaches.__getitem__, numbers))
            reached, around = (sum(map(self._bits.__getitem__, each)) for each in (numbers, felt))
            entry = 0 if unit.hex else self._bits[at]
            self._marches[key] = Range(reached, key[:3], entry, around, {0: reached})
        return self._marches[key]

    def _flags_with(self, ours: int) -> bytearray:
        if self._flags[0] != ours:
            flags, rest = self._play.flags[self._side].copy(), ours
            while rest:
                at = rest.bit_length() - 1
                rest ^= self._bits[at]
                flags[at] |= ENEMY
                for near in self._play.terrain.reaches[at]:
                    flags[near] |= ENEMY_ZONE
            self._flags = ours, flags
        return self._flags[1]
