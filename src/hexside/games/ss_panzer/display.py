"""Counters and the map's marks, in the general terms that the page draws."""

from hexside.core.display import Badge, Face, Factor, Marker
from hexside.core.ruling import counted
from hexside.games.ss_panzer.position import Play
from hexside.games.ss_panzer.units import SOVIET, Type, Unit

_SYMBOLS = {
    Type.TANK: "armour",
    Type.INFANTRY: "motorized",
    Type.GUN: "anti-tank",
    Type.STATIC: "anti-tank",
    Type.RECON: "armoured-recon",
}


def face(play: Play, unit: Unit) -> Face:
    values = {"anti-tank": unit.anti_tank, "anti-personnel": unit.anti_personnel}
    if unit.type is Type.ARTILLERY:
        values = {"dice": unit.dice}
    elif not unit.off_map:
        values |= {"range": unit.range, "movement": unit.movement}
    badges = [
        unit.suppressed and Badge("Su", "Suppressed"),
        unit.is_vehicle and Badge(f"A{unit.armour}", f"Armour {unit.armour}"),
        unit.hex and play.is_close_combat(unit.hex) and Badge("CC", "In close combat"),
    ]
    details = [f"Fires {counted(unit.dice, 'die', 'dice')}"]
    if unit.hex:
        details += [
            play.charts.formation_name(unit.formation),
            f"Kill zone {play.kill_range(unit)}, cost factor {unit.factor}",
            f"{unit.steps} of {counted(unit.full_steps, 'step')}",
        ]
    elif unit.eliminated or unit.arrives:
        details = ["Eliminated" if unit.eliminated else f"Arrives on turn {unit.arrives}"]
    return Face(
        label=unit.label or unit.id,
        symbol=_SYMBOLS.get(unit.type, str(unit.type)),
        size="" if unit.off_map else _size(unit),
        factors=tuple(Factor(name, str(value)) for name, value in values.items()),
        formation=unit.formation,
        reduced=0 < unit.steps < unit.full_steps,
        spent=unit.id in play.tracks.acted,
        badges=tuple(badge for badge in badges if isinstance(badge, Badge)),
        details=tuple(details),
    )


def markers(play: Play) -> list[Marker]:
    found = []
    for where, objective in play.charts.objectives.items():
        mark, text = ("S", "Objective for both sides") if objective.soviet else ("O", "Objective")
        if play.charts.conditions.on_points:
            mark, text = str(objective.points), f"Objective: {counted(objective.points, 'point')}"
        if where in play.charts.decisive:
            mark, text = "!", text + "; sudden death"
        found.append(Marker(where, mark, text, play.tracks.control[where]))
    return found


def _size(unit: Unit) -> str:
    if unit.platoon:
        return "\u2022\u2022\u2022"
    return "II" if unit.side == SOVIET else "I"
