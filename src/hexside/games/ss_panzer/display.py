"""The position in the general terms that the page draws."""

from collections import Counter

from hexside.components.kit import Kit
from hexside.core.display import Badge, Chart, Face, Factor, Marker, Panel, Track
from hexside.core.ruling import Item, counted
from hexside.games.ss_panzer.clauses import Clause
from hexside.games.ss_panzer.closing import CloseLosses, Engage, Entries
from hexside.games.ss_panzer.fire import hit_chart
from hexside.games.ss_panzer.position import Play
from hexside.games.ss_panzer.sequence import ChitDraw, EndOfTurn
from hexside.games.ss_panzer.support import Support
from hexside.games.ss_panzer.units import SOVIET, Type, Unit
from hexside.games.ss_panzer.victory import points, progress

_SYMBOLS = {
    Type.TANK: "armour",
    Type.INFANTRY: "motorized",
    Type.GUN: "anti-tank",
    Type.STATIC: "anti-tank",
    Type.RECON: "armoured-recon",
}
# Each box, with the step that stays on the stack for as long as play is in it.
_BOXES: dict[type, str] = {
    ChitDraw: "Chit draw",
    Entries: "Move and fire",
    Engage: "Entry fire",
    Support: "Artillery or air",
    CloseLosses: "Close combat",
    EndOfTurn: "Recovery",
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


def turn_track(play: Play) -> Track | None:
    chit, boxes = play.tracks.chit, tuple(_BOXES.values())
    label = "The turn"
    if chit in play.units:
        label = f"Impulse: {play.units[chit].name or chit}"
    elif chit:
        label = f"Impulse: {play.charts.formation_name(chit).replace('close-', 'close ')}"
    for step in reversed(play.state.stack):
        if box := _BOXES.get(type(step)):
            return Track(label, boxes, boxes.index(box), (Clause.TURN, Clause.CHITS))
    return None


def panels(play: Play, kit: Kit) -> list[Panel]:
    def label(chit: str) -> str:
        if chit in play.charts.formations:
            return play.charts.formations[chit].label
        return play.units[chit].label or chit if chit in play.units else chit.replace("-", " ")

    cup = [
        label(chit) + f" x{count}" * (count > 1) for chit, count in Counter(play.tracks.cup).items()
    ]
    turn = [Item("In the cup", ", ".join(cup) or "No chits", (Clause.TURN,))]
    victory = []
    for side, (held, needed) in progress(play).items():
        name, standing = side.capitalize(), play.tracks.standing_orders.get(side, "ask")
        turn.append(Item(f"{name} entry fire", standing.capitalize(), (Clause.ENTRY_FIRE,)))
        if play.charts.conditions.on_points:
            victory.append(Item(f"{name} points", str(points(play)[side]), (Clause.POINTS,)))
        else:
            progressed = f"{held} of {needed} needed"
            victory.append(Item(f"{name} objectives", progressed, (Clause.VICTORY,)))
    ground = [
        (kit.about.legend[k].name, row.foot, row.motor, str(row.cover))
        for k, row in play.terrain.chart.items()
    ]
    return [
        Panel("Turn", tuple(turn)),
        Panel("Victory", tuple(victory)),
        Panel(
            "Per cent for suppression only / a step loss, by hit number",
            chart=hit_chart(),
            place="charts",
        ),
        Panel(
            "Terrain: difficult features, and cover",
            chart=Chart((("Terrain", "On foot", "Motorized", "Cover"), *ground)),
            place="charts",
        ),
    ]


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
