"""What each unit could do in this phase."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from heapq import nsmallest
from typing import NamedTuple

from msgspec.structs import replace

from hexside.games.central_command.advice.survey import Survey, deployed
from hexside.games.central_command.allowance import ENTRY_COST, movement_left
from hexside.games.central_command.arrivals import Arrival, companies
from hexside.games.central_command.clauses import Clause
from hexside.games.central_command.flight import Flight
from hexside.games.central_command.lifting import objections_to_lifting
from hexside.games.central_command.marching import ground_range
from hexside.games.central_command.movement import Movement
from hexside.games.central_command.overruns import Overruns
from hexside.games.central_command.units import SOVIET, Type, Unit
from hexside.hexes.labels import Hex

PACE = 0.25
"""Each hex nearer to a unit's goal."""
BOTHER, MOBILE, UNSUPPLIED, WAITING = 0.02, 0.1, 0.8, 10.0
DEMOLITION = 1.0
"""An engineer at a bridge that it should destroy."""
ENTRIES = 2
"""How many hexes of entry are considered for a reinforcement."""
LIFTS = 10
"""How many pairs of a helicopter and a passenger are considered."""

OVERRUN = "overrun"


class Way(NamedTuple):
    """How a unit gets somewhere."""

    verb: str = "move"
    mobile: bool = False
    entry: Hex = ""
    """Where a reinforcement enters before it moves."""
    helicopter: str = ""


@dataclass(eq=False, slots=True)
class Order:
    """A muster makes each only once, so that it can be compared and remembered by identity."""

    unit: str
    hex: Hex
    way: Way
    target: Hex
    party: tuple[Unit, ...]
    """As they would stand: the unit, its rider, and the helicopter that lifted it."""
    attackers: tuple[Unit, ...]
    by_air: bool
    merit: float
    """Of the place alone, apart from any combat."""

    @property
    def bulk(self) -> int:
        return 2 if self.way.helicopter else 1


def fights(unit: Unit) -> bool:
    """Only Soviet guns do better in the front line than in support."""
    held_back = unit.is_weak_transport or (unit.is_artillery and unit.side != SOVIET)
    return bool(unit.attack) and not held_back


def _is_only_full(arrival: Arrival, where: Hex) -> bool:
    """Whether it could enter there once another unit has left."""
    return all(note.cites[0] == Clause.STACKING for note in arrival.objections_to_entering(where))


class Muster:
    """A side's units, and the hexes that each can reach. Unless `judged`, no place has merit."""

    def __init__(self, survey: Survey, *, moving: bool = True, judged: bool = True) -> None:
        self.survey, self._judged = survey, judged
        play, side = survey.play, survey.side
        ready = Movement(side).yet_to_act(play, side) if moving else []
        self.units = {
            u.id: u for u in play.on_map(side) if not u.mounted and u.type is not Type.BATTLESHIP
        }
        due = [unit for unit in play.present(ready) if not unit.hex]
        self.goals = survey.goals([*self.units.values(), *due])
        self.ways: dict[str, dict[Way, Collection[Hex]]] = {name: {} for name in self.goals}
        self._orders: dict[tuple[str, Hex, Way, Hex], Order] = {}
        free = [unit for unit in play.present(ready) if unit.hex]
        for unit in free:
            self._add_marches(unit)
        self._add_arrivals(due)
        self._add_lifts(free)

    def stay(self, unit: Unit, target: Hex = "") -> Order:
        return self.order(unit, unit.hex, Way(mobile=unit.mobile), target)

    def orders(self, unit: Unit, where: Hex, target: Hex = "") -> Iterator[Order]:
        """Each way to a hex, save on the mobile side where the deployed side would do."""
        ways = [way for way, hexes in self.ways[unit.id].items() if where in hexes]
        if where == unit.hex and not ways:
            yield self.stay(unit, target)
        marches = any(not way.mobile and not way.helicopter for way in ways)
        for way in ways:
            if not (way.mobile and marches):
                yield self.order(unit, where, way, target)

    def forward(self, unit: Unit, count: int) -> list[Hex]:
        """By each way, the hexes nearest to the unit's goal."""
        distance = self.survey.distances(self.goals[unit.id], unit).__getitem__
        ways = self.ways[unit.id].values()
        return [where for hexes in ways for where in nsmallest(count, hexes, key=distance)]

    def overruns(self, unit: Unit) -> Iterator[Order]:
        """Each is placed in the first hex that the unit can reach next to its target."""
        play, face = self.survey.play, deployed(unit)
        hexes = self.ways[unit.id].get(Way())
        for target in Overruns(play, face).targets() if hexes else ():
            near = play.board.neighbours[target]
            start = next((where for where in hexes or () if where in near), unit.hex)
            yield self.order(unit, start, Way(OVERRUN), target)

    def order(self, unit: Unit, where: Hex, way: Way, target: Hex = "") -> Order:
        key = unit.id, where, way, target
        if key not in self._orders:
            play = self.survey.play
            party = play.with_rider(unit)
            if way.mobile != unit.mobile:
                party = [u.flipped() if u.reverse and u.mobile == unit.mobile else u for u in party]
            if way.helicopter:
                party.append(play.units[way.helicopter])
            placed = tuple(replace(each, hex=where) for each in party) if where else ()
            attackers = tuple(u for u in placed if fights(u) and u.id not in play.tracks.attacked)
            by_air = way.verb in ("drop", "lift") or unit.id in play.tracks.by_air
            merit = self._merit(unit, where, way) if where else -WAITING
            self._orders[key] = Order(*key, placed, attackers, by_air, merit)
        return self._orders[key]

    def _merit(self, unit: Unit, where: Hex, way: Way) -> float:
        survey = self.survey
        merit = -BOTHER * (where != unit.hex) - MOBILE * (way.mobile + bool(way.helicopter))
        if not survey.turns_left or not self._judged:
            return merit
        # Guns and helicopters do their work from behind the line.
        near_enough = 4 if unit.is_helicopter else 2 if unit.is_artillery else 1
        distance = max(near_enough, survey.distances(self.goals[unit.id], unit)[where])
        merit -= PACE * distance / (3 if unit.is_helicopter else 1)
        if unit.is_artillery and way.mobile and distance <= deployed(unit).range:
            merit -= 2 * PACE
        if where not in survey.supply.served(unit) and where not in survey.prizes:
            merit -= UNSUPPLIED
        if unit.type is Type.ENGINEER and any(where == ours for ours, _ in survey.bridges):
            merit += DEMOLITION
        return merit

    def _range(self, unit: Unit, spent: int = 0) -> Collection[Hex]:
        play = self.survey.play
        if unit.is_helicopter:
            landings = Flight(play, unit, movement_left(play, unit) - spent).landings()
            return dict.fromkeys([unit.hex, *map(play.board.hexes.__getitem__, landings)])
        return dict.fromkeys(
            ground_range(play, unit, -min(spent, movement_left(play, unit))).hexes()
        )

    def _add_marches(self, unit: Unit, entry: Hex = "") -> None:
        turns = unit.reverse and unit.id not in self.survey.play.tracks.entered
        for face in (unit, unit.flipped()) if turns else (unit,):
            hexes = self._range(replace(face, hex=entry or unit.hex), ENTRY_COST * bool(entry))
            self.ways[unit.id][Way(mobile=face.mobile, entry=entry)] = hexes

    def _add_arrivals(self, due: Sequence[Unit]) -> None:
        """The strongest have the first call on the aircraft."""
        survey, play = self.survey, self.survey.play
        allowed, tracks = play.charts.conditions.of(survey.side), play.tracks
        drops, landings = allowed.drops - tracks.drops, allowed.landings - tracks.landings
        for unit in sorted(due, key=lambda unit: -unit.highest_strength):
            if unit.id in tracks.moved:
                continue
            arrival, ways = Arrival(play, unit), self.ways[unit.id]
            offers = arrival.offers()
            zones = dict.fromkeys(action.hex for action in offers if action.verb == "drop")
            entries = [action.hex for action in offers if action.verb == "enter"]
            entries = entries or [h for h in play.bases(survey.side) if _is_only_full(arrival, h)]
            distance = survey.distances(self.goals[unit.id], unit).__getitem__
            if zones and (load := companies(play, unit, "drop")[0]) <= drops:
                drops -= load
                ways[Way("drop")] = zones
            elif entries and "beach" in unit.entry:
                ways[Way("enter")] = dict.fromkeys(entries)
            elif entries:
                entries = nsmallest(ENTRIES, entries, key=distance)
                grounds = play.landing_grounds(survey.side)
                if "airhead" in unit.entry and any(entry in grounds for entry in entries):
                    if (load := companies(play, unit, "airhead")[0]) > landings:
                        continue
                    landings -= load
                for entry in entries:
                    self._add_marches(unit, entry)
            if ways:
                self.units[unit.id] = unit

    def _add_lifts(self, free: Sequence[Unit]) -> None:
        survey, play = self.survey, self.survey.play
        transports = [unit for unit in free if unit.lift]
        walkers = [u for u in free if u.is_ground and not u.is_hard]

        def need(unit: Unit) -> float:
            """Strong units with far to go, and not those that have a helicopter already."""
            distance = survey.distances(self.goals[unit.id], unit)[unit.hex]
            lifts = sum(bool(way.helicopter) for way in self.ways[unit.id])
            return min(12, distance) + 2 * deployed(unit).attack - 6 * lifts

        for helicopter in transports:
            flight = Flight(play, helicopter, movement_left(play, helicopter))
            near = [u for u in walkers if u.hex in flight.reach]
            loads = [u for u in near if play.allows(objections_to_lifting(flight, u))]
            for unit in sorted(loads, key=need, reverse=True)[: max(1, LIFTS // len(transports))]:
                loaded = replace(helicopter, hex=unit.hex)
                landings = Flight(play, loaded, flight.left_at(unit.hex), [unit]).landings()
                hexes = dict.fromkeys(map(play.board.hexes.__getitem__, landings))
                self.ways[unit.id][Way("lift", helicopter=helicopter.id)] = hexes
