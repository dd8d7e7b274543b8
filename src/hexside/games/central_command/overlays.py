"""What can be shown over the map: ranges, zones and supply."""

from hexside.core.display import Shade
from hexside.core.ruleset import Overlay
from hexside.games.central_command.allowance import movement_left
from hexside.games.central_command.clauses import Clause
from hexside.games.central_command.flight import Flight
from hexside.games.central_command.marching import ground_range
from hexside.games.central_command.overruns import Overruns
from hexside.games.central_command.position import Play
from hexside.games.central_command.supply import Network, needs_supply
from hexside.games.central_command.units import Type, Unit
from hexside.mechanics.movement import points
from hexside.mechanics.overlays import enemy_zones, in_reach


def _range(play: Play, side: str, unit: Unit) -> list[Shade]:
    hexes, shades = play.board.hexes, []
    mover = play.units[unit.partner] if unit.mounted else unit
    if mover.is_helicopter:
        flight = Flight(play, mover, movement_left(play, mover))
        landings = (hexes[number] for number in flight.landings())
        costs = {where: points(flight.left - flight.left_at(where)) for where in landings}
        shades.append(Shade("In reach, at this cost", costs, (Clause.FLIGHT,)))
    elif mover.is_ground and mover.type is not Type.GARRISON:
        shades.append(in_reach(ground_range(play, mover), Clause.MOVEMENT, Clause.TERRAIN))
        targets = dict.fromkeys(Overruns(play, mover).targets(), "O")
        shades.append(Shade("Could be overrun (O)", targets, (Clause.OVERRUN,), hostile=True))
    if unit.is_artillery and unit.range:
        near = (hexes[number] for number in play.board.within(unit.hex, unit.range))
        marks = {h: "A" for h in near if any(u.side != unit.side for u in play.stack(h))}
        label = "Enemies within its artillery range (A)"
        shades.append(Shade(label, marks, (Clause.ARTILLERY,), hostile=True))
    return shades


def _zones(play: Play, side: str, unit: Unit | None) -> list[Shade]:
    """Of one unit, or of all the side's enemies."""
    if unit is None:
        return [enemy_zones(play, side, Clause.ZOC, Clause.ZOC_COST)]
    if not play.exerts_zone((unit,)):
        return []
    zone = {play.board.hexes[n]: "" for n in play.terrain.reaches[play.board.index[unit.hex]]}
    label, cites = "Its zone of control", [Clause.ZOC, Clause.ZOC_COST]
    if unit.is_weak_transport:
        label += ", which blocks neither retreats nor supply"
        cites += [Clause.WEAK_NO_RETREAT_BLOCK, Clause.WEAK_NO_SUPPLY_BLOCK]
    return [Shade(label, zone, tuple(cites), unit.side != side)]


def _supply(play: Play, side: str, unit: Unit | None) -> list[Shade]:
    """Where the unit would be in supply; without one, where the side's infantry would."""
    if unit and not needs_supply(unit):
        unit = None
    side, who = (unit.side, "It") if unit else (side, "Infantry")
    network = Network(play, side)
    tracer = unit or Unit(id="", side=side)
    served = {
        where: "S" * (where in network.sources)
        for where in network.served(tracer).hexes()
        if not play.terrain.is_sea(where)
    }
    short = {
        other.hex: ""
        for other in play.on_map(side)
        if needs_supply(other) and not other.air_supplied
        if other.cut or not network.reaches(other)
    }
    rule = Clause.HELICOPTER_RADIUS if tracer.is_helicopter else Clause.SUPPLY
    return [
        Shade(f"{who} has supply here (S is a source)", served, (rule, Clause.SOURCES)),
        Shade("Units with no supply", short, (Clause.SOURCES, Clause.CUTTING), hostile=True),
    ]


OVERLAYS = {
    "range": Overlay("Range", _range, needs_unit=True),
    "zones": Overlay("Zones", _zones),
    "supply": Overlay("Supply", _supply),
}
