"""Retreats, by the route of fewest movement points."""

from functools import partial
from itertools import pairwise
from typing import ClassVar

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.ruling import Note, Refused, objection
from hexside.core.step import Decision, Reply, verb
from hexside.games.central_command.clauses import Clause
from hexside.games.central_command.flight import air_flags
from hexside.games.central_command.position import Play
from hexside.games.central_command.terrain import Works, hexside, unblocked
from hexside.games.central_command.units import HELICOPTERS, Type, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.movement import POINT, Passage, points
from hexside.mechanics.retreat import Route, costed_retreats
from hexside.mechanics.zones import ENEMY_ZONE, FRIEND

_NOT_ON_THE_GROUND = HELICOPTERS | {Type.BATTLESHIP}


def _ground(play: Play, unit: Unit, works: Works, here: Hex, there: Hex) -> int | Note:
    if play.terrain.unbridged(works, here, there):
        helped = hexside(here, there) in works.assisted and play.applies(Clause.ENGINEER_RETREAT)
        if not (helped and unit.is_infantry):
            return objection("No retreat crosses an unbridged river or wadi there.", Clause.RETREAT)
    cost = play.terrain.march(unit.mobility, works, here, there)
    if isinstance(cost, Note) or not play.contact(unit.side, there) & ENEMY_ZONE:
        return cost
    return cost + play.numbers.movement.zone * POINT


def _opens_a_corridor(play: Play, unit: Unit) -> bool:
    return (
        unit.is_helicopter
        and not unit.is_weak_transport
        and play.applies(Clause.HELICOPTER_CORRIDOR)
    )


def _way(play: Play, unit: Unit) -> tuple[Passage, bytearray]:
    if unit.is_helicopter:
        return play.terrain.wary_flight, air_flags(play, unit.side)
    flags = play.blocking(unit.side)
    for where in {other.hex for other in play.all_of(_NOT_ON_THE_GROUND) if other.hex}:
        if not any(u.is_ground or _opens_a_corridor(play, u) for u in play.stacks[where]):
            flags[play.board.index[where]] &= ~FRIEND
    return Passage(
        play.board, partial(_ground, play, unit, play.works(unit.side)), unblocked
    ), flags


def open_retreats(play: Play, unit: Unit, battle: Hex, length: int) -> dict[Hex, tuple[int, Route]]:
    if unit.type is Type.GARRISON:
        return {}
    routes = costed_retreats(*_way(play, unit), unit.hex, length, battle)
    return {end: route for end, route in routes.items() if not play.terrain.is_sea(end)}


def cheapest_retreats(play: Play, unit: Unit, battle: Hex, length: int) -> dict[Hex, Route]:
    routes = open_retreats(play, unit, battle, length)
    least = min((cost for cost, _ in routes.values()), default=0)
    return {end: route for end, (cost, route) in routes.items() if cost == least}


def route_of_retreat(play: Play, unit: Unit, battle: Hex, length: int, end: Hex) -> Route:
    """Raises Refused."""
    routes = open_retreats(play, unit, battle, length)
    if end not in routes:
        raise Refused(_why_not(play, unit, length, end))
    (cost, route), least = routes[end], min(cost for cost, _ in routes.values())
    if cost > least:
        words = "That route costs {cost} movement points, and another costs {least}."
        raise Refused(
            objection(words, Clause.CHEAPEST_RETREAT, cost=points(cost), least=points(least))
        )
    return route


def _why_not(play: Play, unit: Unit, length: int, end: Hex) -> Note:
    passage, flags = _way(play, unit)
    if end in play.board.neighbours[unit.hex] and isinstance(
        step := passage.step(flags, unit.hex, end), Note
    ):
        return objection(step.words, *dict.fromkeys((*step.cites, Clause.RETREAT)), **step.facts)
    words = "No retreat of {length} ends in {hex:name}."
    return objection(words, Clause.RETREAT, length=length, hex=end)


class Retreat(Decision[Play], frozen=True, tag="retreat"):
    """One unit at a time. Engineers and helicopters go last: they may be holding a way open."""

    rule: ClassVar[str] = Clause.CHEAPEST_RETREAT
    reply: ClassVar[Reply] = Reply.RETREATS
    battle: Hex
    units: tuple[str, ...]
    length: int

    def proceed(self, play: Play) -> bool:
        unit = self._next(play)
        if unit is None:
            play.finish()
            return True
        routes = cheapest_retreats(play, unit, self.battle, self.length)
        if len(routes) == 1:
            self._go(play, unit, *routes.values())
        elif not routes:
            self._trap(play, unit)
        return len(routes) <= 1

    def offers(self, play: Play, side: str) -> list[Action]:
        routes = cheapest_retreats(play, self._unit(play), self.battle, self.length)
        return [Action("retreat", hex=end) for end in routes]

    def prompt(self, play: Play, side: str) -> Prompt:
        unit = self._unit(play)
        text = f"{unit.name or unit.id} retreats. Choose among the cheapest routes."
        return Prompt(
            title="Retreat", text=text, chosen=(unit.id,), target=self.battle, hex_click="retreat"
        )

    @verb("retreat HEX", "Retreat here")
    def retreat(self, play: Play, side: str, action: Action) -> None:
        unit = self._unit(play)
        self._go(play, unit, route_of_retreat(play, unit, self.battle, self.length, action.hex))

    def _next(self, play: Play) -> Unit | None:
        units = [u for u in play.present(self.units) if not (u.mounted and u.partner in self.units)]
        return min(
            units, key=lambda u: (u.is_helicopter or u.type is Type.ENGINEER, u.id), default=None
        )

    def _unit(self, play: Play) -> Unit:
        unit = self._next(play)
        assert unit is not None
        return unit

    def _trap(self, play: Play, unit: Unit) -> None:
        under_air = unit.is_helicopter and play.enemy_air(unit.side) & set(
            play.board.neighbours[unit.hex]
        )
        clause = Clause.GARRISONS if unit.type is Type.GARRISON else Clause.RETREAT
        cites = [clause, *[Clause.NO_RETREAT_UNDER_AIR] * bool(under_air)]
        play.eliminate(unit)  # Its P is dismounted, and may yet get away on foot.
        play.note("{unit:name} cannot retreat, and is lost.", *cites, unit=unit.id)

    def _go(self, play: Play, unit: Unit, route: Route) -> None:
        party = [each.id for each in play.with_rider(unit)]
        words = "{units:name}: retreat to {hex:name}."
        play.note(
            words,
            self.rule,
            *helped_by(play, unit, route),
            units=party,
            hex=route[-1],
            route=route,
        )
        play.revise(units=tuple(other for other in self.units if other not in party))
        play.track(paths=(*play.tracks.paths, route))
        play.place(unit, route[-1])


def helped_by(play: Play, unit: Unit, route: Route) -> list[Clause]:
    if not unit.is_ground:
        return []
    helps, works = [], play.works(unit.side)
    for here, there in pairwise(route):
        if play.terrain.unbridged(works, here, there):
            helps.append(Clause.ENGINEER_RETREAT)
        if play.contact(unit.side, there) & ENEMY_ZONE and not any(
            u.is_ground for u in play.stack(there)
        ):
            blocked = play.blocking(unit.side)[play.board.index[there]] & ENEMY_ZONE
            helps.append(Clause.HELICOPTER_CORRIDOR if blocked else Clause.WEAK_NO_RETREAT_BLOCK)
    return list(dict.fromkeys(helps))
