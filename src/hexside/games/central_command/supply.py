"""Supply lines: two legs for ground units, and a radius for helicopters."""

from functools import cached_property
from itertools import pairwise

from hexside.core.ruling import Note, said
from hexside.games.central_command.clauses import Clause
from hexside.games.central_command.position import Play
from hexside.games.central_command.terrain import hexside
from hexside.games.central_command.units import ENEMY_OF, SOVIET, Type, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.movement import POINT, Reach, points
from hexside.mechanics.supply import open_hexes, trace
from hexside.mechanics.zones import ENEMY_ZONE, FRIEND


def needs_supply(unit: Unit) -> bool:
    return bool(unit.hex) and unit.type is not Type.GARRISON and unit.type is not Type.BATTLESHIP


def is_traced(play: Play) -> bool:
    """On a map with no source of any kind, as in many a case, supply stays as it was stated."""
    charts = play.charts
    return bool(charts.victory_hexes or play.tracks.airheads or any(charts.sources.values()))


class Network:
    """One side's supply, as things stand."""

    def __init__(self, play: Play, side: str) -> None:
        self._play, self._side = play, side
        self._flags = play.blocking.flags[side]
        self._works = play.works(side)
        self.sources = play.charts.sources[side] + play.bases(side)
        self._first_legs: dict[tuple[str, bool], Reach] = {}

    def reaches(self, unit: Unit) -> bool:
        return unit.hex in self.served(unit)

    def served(self, unit: Unit) -> Reach:
        """The hexes in which the unit would have a line."""
        return self._radius if unit.is_helicopter else self._first_leg(unit)

    def line(self, unit: Unit) -> list[Hex]:
        """From the unit to its source."""
        if not self.reaches(unit):
            return []
        if unit.is_helicopter:
            return self._radius.route(unit.hex)[::-1]
        first = self._first_leg(unit).route(unit.hex)[::-1]
        return first + self._roads.route(first[-1])[-2::-1]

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
        elif unit.hex in (far := self._first_leg(unit, limited=False)):
            words, cost = "the nearest road to a source is {cost} points away", far.cost(unit.hex)
        return said(
            "{unit:name} has no supply line: " + words + ".",
            Clause.SOURCES,
            *cites,
            unit=unit.id,
            cost=points(cost),
        )

    @cached_property
    def _radius(self) -> Reach:
        limit = self._play.numbers.supply.helicopter_radius * POINT
        return trace(self._play.terrain.radius, self._flags, self.sources, limit)

    @cached_property
    def _roads(self) -> Reach:
        return trace(
            self._play.terrain.passage("second-leg", "", self._works), self._flags, self.sources
        )

    def _first_leg(self, unit: Unit, *, limited: bool = True) -> Reach:
        play = self._play
        key = (play.units[unit.partner] if unit.mounted else unit).mobility, limited
        if key not in self._first_legs:
            passage = play.terrain.passage("first-leg", key[0], self._works)
            limit = [play.numbers.supply.first_leg * POINT] * limited
            self._first_legs[key] = passage.reach(self._flags, self._roads.hexes(), *limit)
        return self._first_legs[key]

    def _helped_by(self, unit: Unit, line: list[Hex]) -> list[Clause]:
        play, works = self._play, self._works
        first = 0 if unit.is_helicopter else len(self._first_leg(unit).route(unit.hex)) - 1
        helps = []
        for number, (a, b) in enumerate(pairwise(line if unit.is_ground else ())):
            if hexside(a, b) in works.assisted and play.terrain.unbridged(works, a, b):
                helps.append(
                    Clause.ENGINEER_FIRST_LEG if number < first else Clause.ENGINEER_SECOND_LEG
                )
        if any(
            play.contact(self._side, where) & (ENEMY_ZONE | FRIEND) == ENEMY_ZONE for where in line
        ):
            helps.append(Clause.WEAK_NO_SUPPLY_BLOCK)
        if self._side == SOVIET and line[-1] in play.charts.edge_hexes:
            helps.append(Clause.SOVIET_EDGES)
        return list(dict.fromkeys(helps))


def trace_supply(play: Play, side: str, *causes: Clause) -> None:
    """Bring a side's units up to date, and say why any has gained or lost its line."""
    if not is_traced(play):
        return
    network = Network(play, side)
    for unit in filter(needs_supply, play.on_map(side)):
        if network.reaches(unit) != unit.has_line:
            reason = network.explain(unit)
            play.note(
                reason.words, *reason.cites, *(causes if unit.has_line else ()), **reason.facts
            )
            play.change(unit, has_line=not unit.has_line)


def supply_phase(play: Play, side: str) -> None:
    for each in (side, ENEMY_OF[side]):
        trace_supply(play, each)
    units = list(filter(needs_supply, play.on_map(side)))
    if units:
        cites = [Clause.SOURCES]
        cites += [Clause.HELICOPTER_RADIUS] * any(unit.is_helicopter for unit in units)
        cites += [Clause.SOVIET_EDGES] * (side == SOVIET and bool(play.charts.edge_hexes))
        words = "{side:name} units in supply: {supplied} of {count}."
        play.note(
            words, *cites, side=side, supplied=sum(u.supplied for u in units), count=len(units)
        )
