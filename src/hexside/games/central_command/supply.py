"""Supply lines: two legs for ground units, and a radius for helicopters."""

from array import array
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from hexside.core.ruling import Note, said
from hexside.games.central_command.clauses import Clause
from hexside.games.central_command.position import Play
from hexside.games.central_command.terrain import Trail, Works, hexside, unblocked
from hexside.games.central_command.units import ENEMY_OF, SOVIET, Type, Unit
from hexside.hexes.labels import Hex
from hexside.hexes.search import UNLIMITED, UNREACHED
from hexside.mechanics.movement import POINT, Reach, points
from hexside.mechanics.supply import open_hexes, trace
from hexside.mechanics.zones import ENEMY, ENEMY_ZONE, FRIEND

_SELF_SUFFICIENT = frozenset({Type.GARRISON, Type.BATTLESHIP})
_SHUT = bytes(ENEMY * isinstance(unblocked(0, flags, True), Note) for flags in range(256))
"""A line asks of a hex only whether it is blocked, and few moves change that."""


def needs_supply(unit: Unit) -> bool:
    return bool(unit.hex) and unit.type not in _SELF_SUFFICIENT


def is_traced(play: Play) -> bool:
    """On a map with no source of any kind, as in many a case, supply stays as it was stated."""
    charts = play.charts
    return bool(charts.victory_hexes or play.tracks.airheads or any(charts.sources.values()))


class _Traced(NamedTuple):
    roads: Reach
    served: dict[str, Reach]
    """By mobility, as each is asked for. Helicopters have none."""
    costs: dict[str, Sequence[int]]
    """The same without the routes, which are seldom wanted."""


class Network:
    """One side's supply, as things stand."""

    def __init__(self, play: Play, side: str) -> None:
        self._play, self._side = play, side
        self._flags = play.blocking(side).translate(_SHUT)
        self._works = play.works(side)
        self.sources = play.charts.sources[side] + play.bases(side)
        basis = self._flags, self._works, self.sources
        self._roads, self._served, self._costs = play.recall(
            ("supply", side), basis, self._second_leg
        )

    def reaches(self, unit: Unit) -> bool:
        return self._costs_for(unit)[self._play.board.index[unit.hex]] != UNREACHED

    def mistaken(self) -> list[Unit]:
        """The units that are marked as having a line and have none, or the other way about."""
        units, index, side = self._play.units, self._play.board.index, self._side
        costs, mistaken = dict[Type, Sequence[int]](), []
        for unit in units.values():
            if unit.hex and unit.side == side and unit.type not in _SELF_SUFFICIENT:
                kind = units[unit.partner].type if unit.mounted else unit.type
                if kind not in costs:
                    costs[kind] = self._costs_for(unit)
                if (costs[kind][index[unit.hex]] != UNREACHED) != unit.has_line:
                    mistaken.append(unit)
        return mistaken

    def served(self, unit: Unit) -> Reach:
        """The hexes in which the unit would have a line."""
        mobility = self._mobility(unit)
        if mobility not in self._served:
            passage, starts, limit = self._first_leg(mobility)
            self._served[mobility] = passage.spread(self._flags, starts, limit)
        return self._served[mobility]

    def line(self, unit: Unit) -> list[Hex]:
        """From the unit to its source."""
        if not self.reaches(unit):
            return []
        first = self.served(unit).route(unit.hex)[::-1]
        return first if unit.is_helicopter else first + self._roads.route(first[-1])[-2::-1]

    def explain(self, unit: Unit) -> Note:
        """How the unit is supplied, or why it is not."""
        play, line = self._play, self.line(unit)
        cites = [Clause.HELICOPTER_RADIUS] if unit.is_helicopter else [Clause.SUPPLY]
        cites += [Clause.MOUNTED_LINE] * unit.mounted
        if line:
            cites += self._helped_by(unit, line)
            return said(
                "{unit:name} has a supply line to {source:name}.",
                *cites,
                unit=unit.id,
                source=line[-1],
                line=line,
            )
        words, cost = "enemy units, their zones or the ground cut it off from every source", 0
        if not open_hexes(play.terrain.radius, self._flags, self.sources):
            words = "its side has no open source"
        elif unit.is_helicopter:
            words = f"no source is within {play.numbers.supply.helicopter_radius} unblocked hexes"
        elif (far := self._to_a_road(unit)) != UNREACHED:
            words, cost = "the nearest road to a source is {cost} points away", far
        return said(
            "{unit:name} has no supply line: " + words + ".",
            Clause.SOURCES,
            *cites,
            unit=unit.id,
            cost=points(cost),
        )

    def _mobility(self, unit: Unit) -> str:
        return (self._play.units[unit.partner] if unit.mounted else unit).mobility

    def _costs_for(self, unit: Unit) -> Sequence[int]:
        mobility = self._mobility(unit)
        if mobility not in self._costs:
            passage, starts, limit = self._first_leg(mobility)
            self._costs[mobility] = passage.flood(self._flags, starts, limit)
        return self._costs[mobility]

    def _to_a_road(self, unit: Unit) -> int:
        passage, starts, _ = self._first_leg(self._mobility(unit))
        return passage.flood(self._flags, starts, UNLIMITED)[self._play.board.index[unit.hex]]

    def _second_leg(self) -> _Traced:
        # Engineers matter to it only where a bridge is down.
        destroyed, assisted, tunnel_blocked = self._works
        works = Works(destroyed, assisted & destroyed, tunnel_blocked)
        passage = self._play.terrain.passage("second-leg", "", works)
        roads = trace(passage, self._flags, self.sources)
        return _Traced(roads, {}, {})

    def _first_leg(self, mobility: str) -> tuple[Trail, memoryview, int]:
        """The ground that it crosses, where it may end, and how long it may be."""
        terrain, numbers = self._play.terrain, self._play.numbers.supply
        if mobility:
            passage = terrain.passage("first-leg", mobility, self._works)
            return passage, self._roads.order, numbers.first_leg * POINT
        sources = open_hexes(terrain.radius, self._flags, self.sources)
        starts = array("i", map(self._play.board.index.__getitem__, sources))
        return terrain.radius, memoryview(starts), numbers.helicopter_radius * POINT

    def _helped_by(self, unit: Unit, line: list[Hex]) -> list[Clause]:
        play, works = self._play, self._works
        helps = []
        if unit.is_ground and works.assisted:
            first = len(self.served(unit).route(unit.hex)) - 1
            helps = [
                Clause.ENGINEER_FIRST_LEG if number < first else Clause.ENGINEER_SECOND_LEG
                for number, (a, b) in enumerate(pairwise(line))
                if hexside(a, b) in works.assisted and play.terrain.unbridged(works, a, b)
            ]
        flags, index = play.flags[self._side], play.board.index
        if ENEMY_ZONE in [flags[index[where]] & (ENEMY_ZONE | FRIEND) for where in line]:
            helps.append(Clause.WEAK_NO_SUPPLY_BLOCK)
        if self._side == SOVIET and line[-1] in play.charts.edge_hexes:
            helps.append(Clause.SOVIET_EDGES)
        return list(dict.fromkeys(helps))


def trace_supply(play: Play, side: str, *causes: Clause) -> None:
    """Bring a side's units up to date, and say why any has gained or lost its line."""
    if not is_traced(play):
        return
    network = Network(play, side)
    for unit in network.mistaken():
        reason = network.explain(unit)
        play.note(reason.words, *reason.cites, *(causes if unit.has_line else ()), **reason.facts)
        play.change(unit, has_line=not unit.has_line)


def supply_phase(play: Play, side: str) -> None:
    for each in (side, ENEMY_OF[side]):
        trace_supply(play, each)
    units = [unit for unit in play.on_map(side) if unit.type not in _SELF_SUFFICIENT]
    if units:
        cites = [Clause.SOURCES]
        cites += [Clause.HELICOPTER_RADIUS] * any(unit.is_helicopter for unit in units)
        cites += [Clause.SOVIET_EDGES] * (side == SOVIET and bool(play.charts.edge_hexes))
        words = "{side:name} units in supply: {supplied} of {count}."
        play.note(
            words, *cites, side=side, supplied=sum(u.supplied for u in units), count=len(units)
        )
