"""The turn track, and the panels beside the map."""

from hexside.components.kit import Kit
from hexside.core.display import Chart, Panel, Track
from hexside.core.ruling import Item
from hexside.games.desert_war.aftermath import EndOfMineEffects
from hexside.games.desert_war.clauses import Clause
from hexside.games.desert_war.combat import CombatPhase, EndOfCombat
from hexside.games.desert_war.movement import EndOfMovement
from hexside.games.desert_war.position import Play
from hexside.games.desert_war.sequence import EndOfTurn, Execution, Turn
from hexside.games.desert_war.victory import score


def panels(play: Play, kit: Kit) -> list[Panel]:
    conditions = play.charts.conditions
    situation = [
        Item("Attacker", conditions.attacking_side.capitalize()),
        Item("Visibility", f"{conditions.visibility} hexes", (Clause.SIGHT,)),
    ]
    victory = []
    for side in play.setting.sides:
        name, tally = side.capitalize(), score(play, side)
        situation.append(Item(f"{name} panic level", str(play.tracks.panic[side]), (Clause.PANIC,)))
        victory += [Item(f"{name} total", str(tally.total), (Clause.VICTORY,)), *tally.items]
    key = (
        Item("P", "Pinned", (Clause.RESULTS,)),
        Item("D1, D2", "Levels of disruption", (Clause.RESULTS,)),
        Item("X", "Eliminated", (Clause.RESULTS,)),
    )
    weapons = play.charts.weapons.table
    bands = ("Class", "Target", *(f"to {band}" for band in weapons.header[2:]))
    ground = [
        (kit.about.legend[kind].name, row.foot, row.tracked, row.wheeled, str(row.cover))
        for kind, row in play.terrain.chart.items()
    ]
    return [
        Panel("Situation", tuple(situation)),
        Panel("Victory points, if the game ended now", tuple(victory)),
        Panel("Combat table, by superiority", key, chart=play.charts.table.chart(), place="charts"),
        Panel(
            "Weapons effectiveness, by range", chart=Chart((bands, *weapons.rows)), place="charts"
        ),
        Panel(
            "Terrain",
            chart=Chart((("Terrain", "Foot", "Tracked", "Wheeled", "Cover"), *ground)),
            place="charts",
        ),
    ]


# Each part of the turn, with the step that waits on the stack until it is over.
_PARTS = {
    "Set-up": Turn,
    "Orders": Execution,
    "Panic": CombatPhase,
    "Combat": EndOfCombat,
    "Movement": EndOfMovement,
    "Mines": EndOfMineEffects,
    "Recovery": EndOfTurn,
}


def turn_track(play: Play) -> Track:
    waiting = {type(step) for step in play.state.stack}
    now = next((name for name, end in _PARTS.items() if end in waiting), "Orders")
    boxes = tuple(_PARTS)[now != "Set-up" :]
    return Track("Both sides at once", boxes, boxes.index(now), (Clause.SEQUENCE,))
