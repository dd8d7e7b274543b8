"""The turn track, and the panels beside the map."""

from hexside.components.kit import Kit
from hexside.core.display import Chart, Panel, Track
from hexside.core.ruling import Item
from hexside.games.central_command.air import AirLosses
from hexside.games.central_command.clauses import Clause
from hexside.games.central_command.position import Play
from hexside.games.central_command.sequence import Opening, Phase, PlayerTurn
from hexside.games.central_command.victory import score


def panels(play: Play, kit: Kit) -> list[Panel]:
    tracks, side = play.tracks, play.tracks.phasing
    allowed = play.charts.conditions.of(side)
    situation = (
        Item("Player turn", kit.about.sides[side].name, (Clause.SEQUENCE,)),
        Item(
            "Companies that may still drop", str(allowed.drops - tracks.drops), (Clause.CAPACITY,)
        ),
        Item(
            "Companies that may still land",
            str(allowed.landings - tracks.landings),
            (Clause.CAPACITY,),
        ),
        Item("Soviet chemical attacks", str(tracks.chemical), (Clause.CHEMICAL,)),
    )
    victory = []
    for each in play.setting.sides:
        tally = score(play, each)
        victory += [
            Item(f"{kit.about.sides[each].name} total", str(tally.total), (Clause.VICTORY,)),
            *tally.items,
        ]
    tables = play.charts.tables
    results = next(iter(tables.values())).chart().rows[1:]
    table = Chart(
        (*((name.capitalize(), *each.columns) for name, each in tables.items()), *results)
    )
    ground = [
        (kind.capitalize(), row.foot, row.tracked, row.wheeled, row.row)
        for kind, row in play.terrain.chart.items()
    ]
    return [
        Panel("Situation", situation),
        Panel("Victory points, if the game ended now", tuple(victory)),
        Panel(
            "Combat table",
            (
                Item("AR", "The attackers retreat", (Clause.RESULTS,)),
                Item("R1 to R3", "The defenders retreat so many hexes", (Clause.RESULTS,)),
                Item("AX", "As R1, and the attacker takes losses", (Clause.EXCHANGE,)),
                Item("DE", "The defenders are eliminated", (Clause.RESULTS,)),
                Item("EX", "As DE, and the attacker takes losses", (Clause.EXCHANGE,)),
            ),
            chart=table,
            place="charts",
        ),
        Panel(
            "Terrain",
            (Item("A highway is the printed chart's autobahn", "", (Clause.AUTOBAHN,)),),
            chart=Chart((("Terrain", "Foot", "Tracked", "Wheeled", "Odds"), *ground)),
            place="charts",
        ),
    ]


_BOXES = (
    "Air arrivals",
    "Battleship",
    "Interdiction",
    "Enemy interdiction",
    "Cutting off",
    "Supply",
    "Movement",
    "Declaring attacks",
    "Reaction",
    "Ground combat",
    "Air losses",
)


def turn_track(play: Play) -> Track:
    """The stack holds the phases still to come, so the one in hand is the last that it lacks."""
    stack, cites = play.state.stack, (Clause.SEQUENCE,)
    if any(isinstance(step, Opening | PlayerTurn) for step in stack):
        return Track("The turn", ("Before play", "US player turn", "Soviet player turn"), 0, cites)
    to_come = sum(isinstance(step, Phase | AirLosses) for step in stack)
    label = f"{play.setting.side_names[play.tracks.phasing]} player turn"
    return Track(label, _BOXES, len(_BOXES) - 1 - to_come, cites)
