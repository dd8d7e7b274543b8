"""What can be shown over the map: ranges, zones and supply."""

from hexside.core.display import Shade
from hexside.core.ruleset import Overlay
from hexside.games.world_war_3.clauses import Clause
from hexside.games.world_war_3.fences import zone_of
from hexside.games.world_war_3.marching import march_range
from hexside.games.world_war_3.naval_zones import missiles_of, zone
from hexside.games.world_war_3.position import Play
from hexside.games.world_war_3.sailing import sailing_range
from hexside.games.world_war_3.supply import lines_from, open_ports
from hexside.games.world_war_3.units import NEUTRAL, SHIPS, Type, Unit
from hexside.hexes.labels import Hex


def _range(play: Play, side: str, unit: Unit) -> list[Shade]:
    afloat = unit.type in SHIPS
    reach = (sailing_range if afloat else march_range)(play, [unit])
    costs = {where: str(reach.cost(where)) for where in reach.hexes()[1:]}
    return [
        Shade("In reach, at this cost", costs, (Clause.SAILING if afloat else Clause.MARCHING,))
    ]


def _zones(play: Play, side: str, unit: Unit | None) -> list[Shade]:
    """Of one unit, or of all the side's enemies."""
    enemies = [u for u in play.units.values() if u.hex and u.side not in (side, NEUTRAL)]
    units, hostile = [unit] if unit else enemies, not unit or unit.side != side
    land = {where for each in units for where in zone_of(play, each)}
    naval = {where for each in units for where in zone(play, each)}
    extended: set[Hex] = set()
    rules: dict[str, None] = {}
    for ship in units:
        if missiles := missiles_of(play, ship):
            extended.update(
                play.board.hexes[n] for n in play.board.within(ship.hex, missiles.reach)
            )
            rules[missiles.clause] = None
    parts = [
        ("Land zone", land, (Clause.LAND_ZONES,)),
        ("Naval zone", naval, (Clause.NAVAL_ZONES,)),
        ("Missile zone", (extended & play.world.waters) - naval, tuple(rules)),
    ]
    return [Shade(name, dict.fromkeys(sorted(h), ""), cites, hostile) for name, h, cites in parts]


def _supply(play: Play, side: str, unit: Unit | None) -> list[Shade]:
    side = unit.side if unit else side
    sources = play.industry(side) + open_ports(play, side)
    dumps = [dump.hex for dump in play.on_map(side) if dump.type is Type.SUPPLY]
    served = {
        *lines_from(play, side, sources).hexes(),
        *lines_from(play, side, dumps, play.numbers.land.supply_radius).hexes(),
    }
    held = (where for where in play.world.country if play.holder(where) == side)
    marks = {where: "S" * (where in sources or where in dumps) for where in sorted(served)}
    cut_off = dict.fromkeys((where for where in held if where not in served), "")
    return [
        Shade("In supply (S is a source)", marks, (Clause.SUPPLY,)),
        Shade("Held, with no line", cut_off, (Clause.SUPPLY,), hostile=True),
    ]


OVERLAYS = {
    "range": Overlay("Range", _range, needs_unit=True),
    "zones": Overlay("Zones", _zones),
    "supply": Overlay("Supply", _supply),
}
