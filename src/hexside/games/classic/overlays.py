"""What can be shown over the map."""

from hexside.core.display import Shade
from hexside.core.ruleset import Overlay
from hexside.games.classic.attackers import barrage_of
from hexside.games.classic.position import Play
from hexside.games.classic.reach import Range
from hexside.games.classic.stacking import has_room
from hexside.games.classic.supply import LINE, Lines, needs_supply
from hexside.games.classic.units import Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.movement import points
from hexside.mechanics.overlays import enemy_zones
from hexside.mechanics.zones import ENEMY


def _range(play: Play, side: str, unit: Unit) -> list[Shade]:
    reach, board, law = Range(play, unit), play.board, play.law
    costs = {h: points(cost) for h, cost in reach.costs.items() if has_room(play, [unit], h)}
    shades = [
        Shade("In reach, at this cost", costs, law.cite("movement.allowance", "terrain.costs"))
    ]
    if unit.range > 1 and barrage_of(unit) and play.settings.artillery.ranged:
        near = (board.hexes[number] for number in board.within(unit.hex, unit.range))
        seen = (h for h in near if h != unit.hex and play.charts.terrain.sees(unit.hex, h))
        shades.append(
            Shade(
                "Within its range of fire",
                dict.fromkeys(seen, ""),
                law.cite("artillery.ranged"),
                True,
            )
        )
    return shades


def zone_of(play: Play, unit: Unit) -> list[Hex]:
    reached = play.charts.terrain.zone_reaches[play.board.index[unit.hex]]
    return [play.board.hexes[number] for number in reached if play.exerts_zone((unit,))]


def _zones(play: Play, side: str, unit: Unit | None) -> list[Shade]:
    cites = play.law.cite("zones.kind")
    if unit is None:
        return [enemy_zones(play, side, *cites)]
    return [
        Shade(
            "Its zone of control", dict.fromkeys(zone_of(play, unit), ""), cites, unit.side != side
        )
    ]


def _supply(play: Play, side: str, unit: Unit | None) -> list[Shade]:
    side, cites = unit.side if unit else side, play.law.cite(*LINE)
    ground = [where for where in play.board.hexes if not play.contact(side, where) & ENEMY]
    if not needs_supply(play, side):
        return [Shade("This side needs no line of supply", dict.fromkeys(ground, ""), cites)]
    lines = Lines(play, side)
    if unit and (line := lines.line(unit.hex)):
        marks = {where: "S" * (where in lines.sources) for where in line}
        return [Shade("Its line of supply (S is the source)", marks, cites)]
    reached = {where: "S" * (where in lines.sources) for where in ground if lines.reach(where)}
    return [
        Shade("Has a line of supply (S is a source)", reached, cites),
        Shade(
            "No line of supply", {h: "" for h in ground if h not in reached}, cites, hostile=True
        ),
    ]


OVERLAYS = {
    "range": Overlay("Range", _range, needs_unit=True),
    "zones": Overlay("Zones", _zones),
    "supply": Overlay("Supply", _supply),
}
