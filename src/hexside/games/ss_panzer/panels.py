"""The turn track, and the panels beside the map."""

from collections import Counter

from hexside.components.kit import Kit
from hexside.core.display import Chart, Panel, Track
from hexside.core.ruling import Item
from hexside.games.ss_panzer.clauses import Clause
from hexside.games.ss_panzer.closing import CloseLosses, Engage, Entries
from hexside.games.ss_panzer.fire import hit_chart
from hexside.games.ss_panzer.position import Play
from hexside.games.ss_panzer.sequence import ChitDraw, EndOfTurn
from hexside.games.ss_panzer.support import Support
from hexside.games.ss_panzer.victory import points, progress

# Each box, with the step that stays on the stack for as long as play is in it.
_BOXES: dict[type, str] = {
    ChitDraw: "Chit draw",
    Entries: "Move and fire",
    Engage: "Entry fire",
    Support: "Artillery or air",
    CloseLosses: "Close combat",
    EndOfTurn: "Recovery",
}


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
