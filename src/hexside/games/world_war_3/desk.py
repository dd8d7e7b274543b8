"""World War 3 at the rules desk."""

from collections.abc import Sequence

from hexside.components.desk import Desk, Fields, Question, Restated, ask, order
from hexside.components.kit import Kit
from hexside.games.world_war_3.charts import Country
from hexside.games.world_war_3.counters import Stated
from hexside.games.world_war_3.numbers import Conditions
from hexside.games.world_war_3.position import Play
from hexside.games.world_war_3.units import SHIPS, Type, Unit
from hexside.hexes.labels import Hex


def _attack(play: Play, units: Sequence[Unit], where: Hex) -> list[str]:
    # Invaders are committed as the attack is declared.
    joining = (unit for unit in units if not (unit.ashore and unit.origin and unit.hex == where))
    return [f"attack {where}", *(f"commit {unit.id}" for unit in joining)]


def _restate(play: Play) -> Restated:
    units = {u.id: _fields(u) for u in play.units.values() if (u.points or u.sunk) and not u.aboard}
    blocs = {c: play.bloc(c) for c in play.charts.countries if play.world.home(c)}
    conditions = {"forces": False, "blocs": blocs, "control": play.tracks.control}
    return Restated(conditions | {"garrisons": play.tracks.garrisons}, units)


def _fields(unit: Unit) -> Fields:
    names = ("country", "type", "number", "hex", "arrives", "owed", "origin")
    flags = ("depleted", "sunk", "new", "rebuilt")
    fields = {name: value for name in (*names, *flags) if (value := getattr(unit, name))}
    if unit.type in SHIPS:
        fields |= {"attack": unit.attack, "defense": unit.defense}
    if unit.points > 1:
        fields["points"] = unit.points
    return {"side": unit.side} | fields | ({} if unit.supplied else {"supplied": False})


def _countries(kit: Kit) -> list[str]:
    return sorted(row.id for _, row in kit.tables["countries"].records(Country))


DESK = Desk(
    questions=(
        Question(
            id="move",
            label="Can it march there?",
            phase="land-movement",
            actions=order("move"),
            many=True,
            hex="destination",
        ),
        Question(
            id="overrun",
            label="Can it overrun?",
            phase="land-movement",
            actions=order("overrun"),
            many=True,
            hex="target",
        ),
        Question(
            id="attack",
            label="Can it attack on land, and on what column?",
            phase="land-combat",
            actions=_attack,
            many=True,
            hex="target",
            resolve=("resolve",),
        ),
        Question(
            id="retreat",
            label="Can it retreat there?",
            phase="land-combat",
            actions=ask("retreat"),
            hex="hex to retreat to",
        ),
        Question(
            id="supply",
            label="Is it in supply?",
            phase="land-movement",
            actions=ask("supply"),
        ),
        Question(
            id="sail",
            label="Can it sail, or land troops, there?",
            phase="naval-movement",
            actions=order("move"),
            many=True,
            hex="destination",
        ),
        Question(
            id="naval-attack",
            label="Can it attack at sea, and on what column?",
            phase="naval-combat",
            actions=_attack,
            many=True,
            hex="target",
            resolve=("resolve",),
        ),
    ),
    restate=_restate,
    counters={
        "Mobile points": {"type": Type.MOBILE, "points": 3},
        "Self-defence points": {"type": Type.SELF_DEFENCE, "country": "france"},
        "Supply point": {"type": Type.SUPPLY},
        "Surf-A": {"type": Type.SURF_A, "number": 1},
        "Surf-B": {"type": Type.SURF_B, "number": 1},
        "ASW": {"type": Type.ASW},
        "SSN": {"type": Type.SSN},
        "SS": {"type": Type.SS},
        "Coastal defence": {"type": Type.CD},
        "Merchant points": {"type": Type.MERCHANT},
        "Amphibious points": {"type": Type.AMPHIBIOUS},
    },
    counter_areas={"Self-defence points": "territory.france"},
    unit=Stated,
    unit_fields={
        "type": "Type",
        "country": "Country",
        "points": "Strength points",
        "attack": "Attack (ships)",
        "defense": "Defence (ships)",
        "number": "Ship's number",
        "depleted": "Depleted",
        "new": "Came from production",
        "rebuilt": "Rebuilt",
        "supplied": "In supply",
        "origin": "Invading from port",
    },
    unit_choices={"country": _countries},
    conditions=Conditions,
    condition_fields={"surprise": "Turns of Soviet advantage", "blocs.china": "China's bloc"},
    areas={
        "territory.france": "France",
        "territory.us": "The United States",
        "territory.ussr": "The USSR",
        "territory.north-vietnam": "North Vietnam",
        "territory.south-asia": "South Asia",
    },
)
