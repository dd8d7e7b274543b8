"""What can be shown over the map: where a unit can go, and what it can see. No order is read."""

from hexside.core.display import Shade
from hexside.core.ruleset import Overlay
from hexside.games.desert_war.clauses import Clause
from hexside.games.desert_war.position import Play
from hexside.games.desert_war.routes import Route, objections_to_moving
from hexside.games.desert_war.units import ENEMY_OF, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.overlays import in_reach


def _range(play: Play, side: str, unit: Unit) -> list[Shade]:
    unit = play.units[unit.carrier] if unit.carrier else unit
    if unit.disruption or not play.allows(objections_to_moving(play, unit)):
        return []
    return [in_reach(Route(play, unit).reach(), Clause.MOVEMENT)]


def _seen_by(play: Play, unit: Unit) -> dict[Hex, int]:
    """Each hex in sight, with its distance."""
    field = zip(play.board.hexes, play.terrain.sight.field(unit.hex), strict=True)
    return {h: play.board.distance(unit.hex, h) for h, seen in field if seen and h != unit.hex}


def _sight(play: Play, side: str, unit: Unit | None) -> list[Shade]:
    """Of one unit, or the ground that the side's enemies cover."""
    cites = (Clause.SIGHT, Clause.UNITS_NEVER_BLOCK)
    if unit is None:
        covered = {
            play.board.hexes[number]: ""
            for enemy in play.on_map(ENEMY_OF[side])
            if enemy.weapon and not enemy.carrier
            for field in (play.terrain.sight.field(enemy.hex),)
            for number in play.board.within(enemy.hex, enemy.range)
            if field[number]
        }
        return [Shade("In an enemy's sight and range", covered, cites, hostile=True)]
    seen, hostile = _seen_by(play, unit), unit.side != side
    near = {where: str(distance) for where, distance in seen.items() if distance <= unit.range}
    far = {where: "" for where in seen if where not in near}
    return [
        Shade("In sight, at this range", near, cites, hostile),
        Shade("In sight, but out of range", far, cites, hostile),
    ]


OVERLAYS = {
    "range": Overlay("Range", _range, needs_unit=True),
    "sight": Overlay("Sight", _sight),
}
