"""What can be shown over the map: range, zones, supply and command."""

from hexside.core.display import Shade
from hexside.core.ruleset import Overlay
from hexside.games.red_god_of_war.clauses import Clause
from hexside.games.red_god_of_war.command import answers_to, is_leaderless
from hexside.games.red_god_of_war.movement import movement_range
from hexside.games.red_god_of_war.position import Play, has_room
from hexside.games.red_god_of_war.rail import objections_to_entraining, railway
from hexside.games.red_god_of_war.supply import open_sources, supplied_hexes, supply_radius
from hexside.games.red_god_of_war.units import Unit
from hexside.mechanics.movement import points
from hexside.mechanics.overlays import enemy_zones
from hexside.mechanics.zones import ENEMY


def _range(play: Play, side: str, unit: Unit) -> list[Shade]:
    """What is left of its move or, once that is over, its next one."""
    if is_leaderless(play, unit):
        return [Shade("Cannot move without its HQ", {unit.hex: ""}, (Clause.HQ_LOST,), True)]
    if unit.id in play.tracks.moved:
        play.track(spent={})
    reach = movement_range(play, unit)
    costs = {h: points(reach.cost(h)) for h in reach.hexes()[1:] if has_room(play, [unit], h)}
    shades = [Shade("In reach, at this cost", costs, (Clause.MOVEMENT, Clause.TERRAIN))]
    if play.allows(objections_to_entraining(play, unit, mechanized_phase=False)):
        stops = [h for h in railway(play, unit).hexes() if h not in reach]
        roomy = {where: "R" for where in stops if has_room(play, [unit], where)}
        shades.append(Shade("By rail (R)", roomy, (Clause.RAIL,)))
    return shades


def _zones(play: Play, side: str, unit: Unit | None) -> list[Shade]:
    """Of one unit's stack, or of all the side's enemies."""
    if unit is None:
        return [enemy_zones(play, side, Clause.ZOC, Clause.ZOC_COST)]
    around = play.board.neighbours[unit.hex] if play.exerts_zone(play.stack(unit.hex)) else ()
    return [
        Shade("Its zone of control", dict.fromkeys(around, ""), (Clause.ZOC,), unit.side != side)
    ]


def _supply(play: Play, side: str, unit: Unit | None) -> list[Shade]:
    side, cites = unit.side if unit else side, (Clause.SUPPLY_LINE,)
    reached, sources = supplied_hexes(play, side), open_sources(play, side)
    if unit and unit.hex in reached:
        label, hexes = "Its line of supply (S is the source)", reached.route(unit.hex)
    else:
        label, hexes = "Has a line of supply (S is a source)", reached.hexes()
    shades = [Shade(label, {where: "S" * (where in sources) for where in hexes}, cites)]
    if unit and unit.is_hq and unit.hex in reached:
        near = dict.fromkeys(supply_radius(play, unit).hexes(), "")
        return [Shade("Near enough for its combat supply", near, (Clause.COMBAT_SUPPLY,)), *shades]
    if unit is None or unit.hex not in reached:
        open_ground = (h for h in play.board.hexes if not play.contact(side, h) & ENEMY)
        cut_off = {where: "" for where in open_ground if where not in reached}
        shades.append(Shade("No line of supply", cut_off, cites, hostile=True))
    return shades


def _command(play: Play, side: str, unit: Unit | None) -> list[Shade]:
    """Of the unit's own HQ or, if it has none, of all that side's."""
    hqs = play.headquarters(unit.side if unit else side)
    if unit and (unit.is_hq or unit.hq):
        hqs = [hq for hq in hqs if hq.id in (unit.id, unit.hq)]
    board, seats = play.board, {hq.hex for hq in hqs}
    covered = {board.hexes[n] for hq in hqs for n in board.within(hq.hex, hq.range)} | seats
    marks = {where: "HQ" * (where in seats) for where in sorted(covered)}
    whose = (hqs[0].name or hqs[0].id) if len(hqs) == 1 else "an HQ"
    shades = [
        Shade(f"In range of {whose}", marks, (Clause.MOD_DEFENDER_HQ, Clause.MOD_ATTACKER_HQ))
    ]
    if len(hqs) == 1:
        hq = hqs[0]
        led = {u.hex: "A" for u in play.on_map(hq.side) if answers_to(play, hq, u)}
        led.pop(hq.hex, None)
        shades.append(
            Shade("Activated by its chit (A)", led, (Clause.ACTIVATION, Clause.CHIT_ONLY))
        )
    return shades


OVERLAYS = {
    "range": Overlay("Range", _range, needs_unit=True),
    "zones": Overlay("Zones", _zones),
    "supply": Overlay("Supply", _supply),
    "command": Overlay("Command", _command),
}
