"""What can be shown over the map: range, zones and sight."""

from hexside.core.display import Shade
from hexside.core.ruleset import Overlay
from hexside.games.ss_panzer.clauses import Clause
from hexside.games.ss_panzer.impulse import Impulse, objections_to_any_action
from hexside.games.ss_panzer.position import Play, objections_to_shooting
from hexside.games.ss_panzer.routes import (
    Routes,
    objections_to_moving,
    objections_to_stacking,
    zones_on,
)
from hexside.games.ss_panzer.units import ENEMY_OF, Unit
from hexside.hexes.labels import Hex


def _range(play: Play, side: str, unit: Unit) -> list[Shade]:
    """What is left of the move in hand, or else a whole one."""
    for why in (*objections_to_any_action(play, unit), *objections_to_moving(unit)):
        return [Shade("Cannot move", {unit.hex: ""}, why.cites[:1], hostile=True)]
    if not any(isinstance(s, Impulse) and s.selected == unit.id for s in play.state.stack):
        play.track(spent=0)
    routes = Routes(play, unit)
    free: dict[Hex, str] = {}
    under_fire: dict[Hex, str] = {}
    for where, route in routes.safest().items():
        if where != unit.hex and play.allows(objections_to_stacking(play, unit, where)):
            (under_fire if routes.dice(route) else free)[where] = routes.mark(route)
    return [
        Shade("In reach, at this cost", free, (Clause.COSTS,)),
        Shade("In reach under fire: cost/dice", under_fire, (Clause.ZONE_FIRE,), hostile=True),
    ]


def _zones(play: Play, side: str, unit: Unit | None) -> list[Shade]:
    """Of one unit, or of all the side's enemies."""
    cites = (Clause.ZONE_FIRE, Clause.ZONE_TO_ZONE)
    if unit:
        able = play.allows(objections_to_shooting(play, unit))
        around = dict.fromkeys(play.board.neighbours[unit.hex] if able else (), "")
        return [Shade("Its zone", around, cites, unit.side != side)]
    near = {h for enemy in play.on_map(ENEMY_OF[side]) for h in play.board.neighbours[enemy.hex]}
    counts = {h: len(zones_on(play, side, h)) for h in sorted(near) if not play.enemies(side, h)}
    marks = {where: str(count) for where, count in counts.items() if count}
    return [Shade("Enemy zone, with the units that fire", marks, cites, hostile=True)]


def _sight(play: Play, side: str, unit: Unit) -> list[Shade]:
    board, hostile = play.board, unit.side != side
    kill: dict[Hex, str] = {}
    ranged: dict[Hex, str] = {}
    spotted: dict[Hex, str] = {}
    for number in board.within(unit.hex, max(unit.range, play.numbers.support.spotting)):
        where = board.hexes[number]
        if where != unit.hex and play.terrain.sees(unit.hex, where):
            distance = board.distance(unit.hex, where)
            if distance <= play.kill_range(unit):
                kill[where] = "K"
            elif distance <= unit.range:
                ranged[where] = "R"
            else:
                spotted[where] = ""
    return [
        Shade("In its kill zone (K)", kill, (Clause.KILL_ZONES,), hostile),
        Shade("In sight and range (R)", ranged, (Clause.SIGHT, Clause.FIRE), hostile),
        Shade("Seen, for artillery only", spotted, (Clause.SIGHT, Clause.SUPPORT), hostile),
    ]


OVERLAYS = {
    "range": Overlay("Range", _range, needs_unit=True),
    "zones": Overlay("Zones", _zones),
    "sight": Overlay("Sight", _sight, needs_unit=True),
}
