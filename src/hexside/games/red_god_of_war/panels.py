"""The turn track, and the panels beside the map."""

from hexside.components.kit import Kit
from hexside.core.display import Chart, Panel, Track
from hexside.core.ruling import Item
from hexside.games.red_god_of_war.arrivals import Reinforcements, ReturningHqs
from hexside.games.red_god_of_war.clauses import Clause
from hexside.games.red_god_of_war.combat import CombatPhase
from hexside.games.red_god_of_war.command import (
    TRACK_NAMES,
    CommandRoll,
    track_boxes,
)
from hexside.games.red_god_of_war.display import name_of
from hexside.games.red_god_of_war.movement import Movement
from hexside.games.red_god_of_war.position import Play
from hexside.games.red_god_of_war.rail import capacity_left
from hexside.games.red_god_of_war.sequence import ChitDraw, TurnEndRoll, WeatherRoll, date_of
from hexside.games.red_god_of_war.supply import Allocation
from hexside.games.red_god_of_war.victory import score
from hexside.mechanics.movement import points

_BOXES = (
    "Weather and command",
    "Supply and chits",
    "Reinforcements",
    "Chit draw",
    "Movement",
    "Combat",
    "Mechanized movement",
    "Turn-end roll",
)


_BOX_OF: dict[type, str] = {
    WeatherRoll: "Weather and command",
    CommandRoll: "Weather and command",
    ReturningHqs: "Supply and chits",
    Allocation: "Supply and chits",
    Reinforcements: "Reinforcements",
    ChitDraw: "Chit draw",
    Movement: "Movement",
    CombatPhase: "Combat",
    TurnEndRoll: "Turn-end roll",
}


def turn_track(play: Play) -> Track | None:
    """The box is that of the innermost step which has one, so an overrun is part of a move."""
    tracks = play.tracks
    for step in reversed(play.state.stack):
        if box := _BOX_OF.get(type(step)):
            if isinstance(step, Movement) and step.mechanized:
                box = "Mechanized movement"
            at = _BOXES.index(box)
            label = "Initial segment" if at < _BOXES.index("Chit draw") else "Impulses"
            if tracks.active_hq:
                label = f"Impulse {tracks.impulses}: {name_of(play, tracks.active_hq)}"
            return Track(label, _BOXES, at, (Clause.SEQUENCE, Clause.INITIAL))
    return None


def panels(play: Play, kit: Kit) -> list[Panel]:
    tracks = play.tracks
    turn = [
        Item("Date", date_of(play)),
        Item("Weather", tracks.weather.capitalize(), (Clause.WEATHER,)),
        Item(
            "In the cup",
            ", ".join(_label(play, c) for c in tracks.cup) or "No chits",
            (Clause.CHITS,),
        ),
    ]
    if tracks.active_hq:
        turn.insert(2, Item(f"Impulse {tracks.impulses}", name_of(play, tracks.active_hq)))
    supply, victory = [], []
    for side in play.setting.sides:
        name, tally = side.capitalize(), score(play, side)
        supply += [
            Item(f"{name} supply points", str(tracks.supply_points[side]), (Clause.SUPPLY_POINTS,)),
            Item(
                f"{name} rail capacity",
                points(max(0, capacity_left(play, side))),
                (Clause.RAIL_CAPACITY,),
            ),
        ]
        victory += [Item(f"{name} total", str(tally.total), (Clause.VICTORY,)), *tally.items]
    command = [
        Track(
            f"{label} (share of supply income)",
            tuple(f"{share}%" for share in track_boxes(play, track)),
            getattr(tracks, track) - 1,
            (Clause.COMMAND,),
        )
        for track, label in TRACK_NAMES.items()
    ]
    foot, motor = play.terrain.costs
    costs = [
        (kit.about.legend[kind].name, _cost(play, kind, foot[kind]), _cost(play, kind, motor[kind]))
        for kind in foot
    ]
    key = (
        Item("A1, A2", "The attackers lose steps", (Clause.RESULTS,)),
        Item("D1, D2", "The defenders lose steps", (Clause.RESULTS,)),
        Item("R1, R2", "The defenders retreat", (Clause.RETREAT,)),
    )
    return [
        Panel("Turn", tuple(turn)),
        Panel("Supply", tuple(supply), tuple(command)),
        Panel("Victory points, if the game ended now", tuple(victory)),
        Panel("Combat table", key, chart=play.charts.table.chart(), place="charts"),
        Panel(
            "Movement costs", chart=Chart((("Terrain", "Foot", "Motor"), *costs)), place="charts"
        ),
    ]


def _cost(play: Play, kind: str, cost: int | None) -> str:
    if cost is None:
        return "closed"
    return f"+{points(cost)}" if kind in play.terrain.barriers else points(cost)


def _label(play: Play, unit: str) -> str:
    return play.units[unit].label or unit
