"""The position in the general terms that the page draws."""

from hexside.components.kit import Kit
from hexside.core.display import Badge, Chart, Face, Factor, Marker, Panel, Track
from hexside.core.ruling import Item, counted
from hexside.games.red_god_of_war.arrivals import Reinforcements, ReturningHqs
from hexside.games.red_god_of_war.clauses import Clause
from hexside.games.red_god_of_war.combat import CombatPhase
from hexside.games.red_god_of_war.command import (
    TRACK_NAMES,
    CommandRoll,
    is_leaderless,
    track_boxes,
)
from hexside.games.red_god_of_war.movement import Movement
from hexside.games.red_god_of_war.odds import has_integrity
from hexside.games.red_god_of_war.position import Play
from hexside.games.red_god_of_war.rail import capacity_left
from hexside.games.red_god_of_war.sequence import ChitDraw, TurnEndRoll, WeatherRoll, date_of
from hexside.games.red_god_of_war.supply import Allocation
from hexside.games.red_god_of_war.units import SOVIET, Size, Supply, Unit
from hexside.games.red_god_of_war.victory import score
from hexside.mechanics.movement import points

_SIZES = {
    Size.REGIMENT: "III",
    Size.BRIGADE: "X",
    Size.DIVISION: "XX",
    Size.CORPS: "XXX",
    Size.ARMY: "XXXX",
}
_SHORT = {
    Supply.UNSUPPLIED: Badge("U", "Unsupplied"),
    Supply.ISOLATED: Badge("I", "Isolated"),
}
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


def face(play: Play, unit: Unit) -> Face:
    if unit.is_hq:
        # RGW-3.4: no parentheses, and the range in white on the side without combat supply.
        factors = [Factor("range", str(unit.range), highlighted=not unit.supplied)]
    else:
        factors = [Factor("attack", str(unit.attack)), Factor("defence", str(unit.defense))]
    tracks = play.tracks
    return Face(
        label=unit.label or unit.id,
        symbol="armour" if unit.is_tank else str(unit.type),
        size=_SIZES[unit.size],
        factors=(*factors, Factor("movement", str(unit.movement))),
        formation=unit.id if unit.is_hq else unit.hq,
        reduced=unit.reduced,
        spent=unit.id in tracks.moved or unit.id in tracks.attacked,
        badges=_badges(play, unit) if unit.hex else (),
        details=_details(play, unit),
    )


def _badges(play: Play, unit: Unit) -> tuple[Badge, ...]:
    badges = [
        _SHORT.get(unit.supply),
        unit.supplied and Badge("S", "In combat supply"),
        unit.supply_points and Badge(f"+{unit.supply_points}", "Supply points stocked for attacks"),
        has_integrity(play, unit)
        and Badge(f"x{play.numbers.combat.integrity}", "Divisional integrity"),
        is_leaderless(play, unit) and Badge("!", "Its HQ is eliminated: it cannot move or attack"),
    ]
    return tuple(badge for badge in badges if isinstance(badge, Badge))


def _details(play: Play, unit: Unit) -> tuple[str, ...]:
    if not unit.hex:
        due = f"{'Returns' if unit.eliminated else 'Arrives'} on turn {unit.arrives}"
        return (due if unit.arrives else "Eliminated",)
    details = []
    if not unit.is_hq:
        details.append(f"Assigned to {_name(play, unit.hq)}" if unit.hq else "Independent")
        details.append(f"{unit.steps} of {counted(unit.full_steps, 'step')}")
    elif unit.side == SOVIET and not unit.has_attacked:
        details.append("Its first attack is still to come")
    if unit.supply is Supply.GENERAL:
        details.append("In general supply only")
    return tuple(details)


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
                label = f"Impulse {tracks.impulses}: {_name(play, tracks.active_hq)}"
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
        turn.insert(2, Item(f"Impulse {tracks.impulses}", _name(play, tracks.active_hq)))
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


def markers(play: Play) -> list[Marker]:
    objectives = [
        Marker(
            where, str(goal.points), f"Objective: {goal.points} points", play.tracks.control[where]
        )
        for where, goal in play.charts.objectives.items()
    ]
    sources = [
        Marker(where, "S", "Supply source", side)
        for side, hexes in play.charts.sources.items()
        for where in hexes
    ]
    return objectives + sources


def _cost(play: Play, kind: str, cost: int | None) -> str:
    if cost is None:
        return "closed"
    return f"+{points(cost)}" if kind in play.terrain.barriers else points(cost)


def _name(play: Play, unit: str) -> str:
    return play.units[unit].name or unit


def _label(play: Play, unit: str) -> str:
    return play.units[unit].label or unit
