"""Central Command at the rules desk."""

from collections.abc import Sequence

from hexside.components.desk import Actions, Desk, Fields, Question, Restated, ask
from hexside.games.central_command.arrivals import NEVER
from hexside.games.central_command.counters import Stated
from hexside.games.central_command.numbers import Conditions
from hexside.games.central_command.odds import Combat, objections_to_odds
from hexside.games.central_command.position import Play
from hexside.games.central_command.setup import air_id
from hexside.games.central_command.tracks import Battle
from hexside.games.central_command.units import ENEMY_OF, Type, Unit
from hexside.hexes.labels import Hex


def _order(word: str) -> Actions:
    """A mounted P goes with its C."""
    return lambda play, units, where: [
        f"select {units[0].partner if units[0].mounted else units[0].id}",
        f"{word} {where}",
    ]


def _attack(play: Play, units: Sequence[Unit], where: Hex, *extras: str) -> list[str]:
    """Artillery fires directly from the next hex, and indirectly from farther off."""
    side, near = units[0].side, play.board.neighbours[where]
    guns = [u for u in units if u.is_artillery and (u.hex not in near or not u.is_ground)]
    attackers = tuple(unit.id for unit in units if unit not in guns)
    air = [key for key in [air_id(side, "air_support", where)] if key in play.units]
    # The odds are shown as units join, but only declaring refuses those that are too low.
    too_low = not play.allows(objections_to_odds(Combat.of(play, side, Battle(where, attackers))))
    return [
        f"attack {where}",
        *(f"commit {key}" for key in (*attackers, *air)),
        *(f"support {unit.id}" for unit in guns),
        *extras,
        *["declare"] * too_low,
    ]


def _lift(play: Play, units: Sequence[Unit], where: Hex) -> list[str]:
    helicopter = next((unit for unit in units if unit.is_helicopter), units[0])
    passenger = next((unit for unit in units if unit is not helicopter), None)
    if passenger is None:
        passenger = next((u for u in play.stack(helicopter.hex) if u.is_ground), helicopter)
    return [f"select {helicopter.id}", f"lift {passenger.id}", f"move {where}"]


def _restate(play: Play) -> Restated:
    tracks = play.tracks
    conditions: Fields = {
        "held": {h: side for h, side in tracks.control.items() if h in play.charts.victory_hexes},
        "chemical": tracks.chemical,
        "destroyed": [f"{a}-{b}" for a, b in tracks.destroyed],
        "tunnel_blocked": tracks.tunnel_blocked,
    }
    for side in ENEMY_OF:
        conditions[side] = {
            "airheads": sorted(h for h, owner in tracks.airheads.items() if owner == side),
            "strips": play.held(side, tracks.strips),
        }
    return Restated(conditions, {unit.id: _fields(play, unit) for unit in play.units.values()})


def _fields(play: Play, unit: Unit) -> Fields:
    """The scenario supplies whatever is left out, so what can be undone is always stated."""
    if unit.eliminated or unit.arrives == NEVER:
        place: Fields = {"eliminated": True}
    elif unit.arrives:
        place = {"arrives": unit.arrives, "entry": unit.entry}
    else:
        place = {"hex": unit.hex}
    front = unit.flipped() if unit.mobile else unit
    always = ("side", "type", "size", "attack", "defense", "movement")
    some = ("name", "label", "formation", "branch", "range", "partner", "lift", "over")
    fields = {name: getattr(front, name) for name in always} | place | {"mobile": unit.mobile}
    fields |= {
        name: value for name in (*some, "cut", "air_supplied") if (value := getattr(front, name))
    }
    if front.reverse:
        backs = ("back_attack", "back_defense", "back_movement", "back_range")
        fields |= dict(zip(backs, front.reverse, strict=True))
    if unit.partner and not unit.is_carrier:
        fields["mounted"] = unit.mounted
    unusual = {
        "echelon": (unit.echelon, 1),
        "supplied": (unit.has_line, True),
        "by_air": (unit.id in play.tracks.by_air, False),
    }
    return fields | {name: value for name, (value, usual) in unusual.items() if value != usual}


def _counter(kind: Type, attack: int, defense: int, movement: int, **more: object) -> Fields:
    return {"type": kind, "attack": attack, "defense": defense, "movement": movement, **more}


DESK = Desk(
    questions=(
        Question(
            id="move",
            label="Can it move there?",
            phase="movement",
            actions=_order("move"),
            hex="destination",
        ),
        Question(
            id="attack",
            label="Can it attack, and on what column?",
            phase="attack",
            actions=_attack,
            many=True,
            hex="target",
            resolve=("declare", "done"),
        ),
        Question(
            id="chemical",
            label="Can it attack with chemical weapons?",
            phase="attack",
            actions=lambda play, units, where: _attack(play, units, where, "gas"),
            many=True,
            hex="target",
            resolve=("declare", "done"),
        ),
        Question(
            id="overrun",
            label="Can it overrun, and on what column?",
            phase="overrun",
            actions=_order("overrun"),
            hex="target",
            resolve=("done",),
        ),
        Question(
            id="support",
            label="Can this artillery support a combat there?",
            phase="attack",
            actions=ask("support"),
            hex="hex of the combat",
        ),
        Question(
            id="retreat",
            label="Can it retreat there?",
            phase="attack",
            actions=ask("retreat"),
            hex="hex to retreat to",
        ),
        Question(
            id="advance",
            label="Can it advance there after combat?",
            phase="attack",
            actions=ask("advance"),
            hex="hex to advance into",
        ),
        Question(id="supply", label="Is it in supply?", phase="movement", actions=ask("supply")),
        Question(
            id="lift",
            label="Can the helicopter lift the unit there?",
            phase="movement",
            actions=_lift,
            many=True,
            hex="landing hex",
        ),
        Question(
            id="deliver",
            label="Can the helicopter deliver supply there?",
            phase="movement",
            actions=_order("deliver"),
            hex="hex to supply",
        ),
    ),
    restate=_restate,
    counters={
        "Infantry": _counter(Type.INFANTRY, 3, 4, 4),
        "Marines": _counter(Type.MARINE, 4, 4, 4, side="us"),
        "Engineers": _counter(Type.ENGINEER, 2, 3, 4),
        "Anti-tank": _counter(Type.ANTI_TANK, 2, 3, 6),
        "Tanks": _counter(Type.TANK, 7, 4, 8),
        "Armoured recon": _counter(Type.ARMOURED_RECON, 3, 2, 10),
        "BMP carrier": _counter(Type.BMP, 4, 3, 8, side="soviet", branch="motor-rifle"),
        "BMD carrier": _counter(Type.BMD, 3, 2, 8, side="soviet", branch="airborne"),
        "Motorized carrier": _counter(Type.MOTORIZED, 2, 2, 8),
        "Artillery": _counter(Type.ARTILLERY, 2, 3, 8, range=4),
        "MRL": _counter(Type.MRL, 4, 1, 6, range=5, side="soviet"),
        "Attack helicopter": _counter(Type.ATTACK_HELICOPTER, 4, 3, 20),
        "Transport helicopter": _counter(Type.TRANSPORT_HELICOPTER, 1, 1, 24),
        "Iranian garrison": _counter(Type.GARRISON, 0, 2, 0, side="iranian"),
    },
    unit=Stated,
    unit_fields={
        "type": "Type",
        "attack": "Attack",
        "defense": "Defence",
        "movement": "Movement",
        "range": "Artillery range",
        "back_attack": "Attack on the mobile side",
        "back_defense": "Defence on the mobile side",
        "back_movement": "Movement on the mobile side",
        "mobile": "Mobile side up",
        "supplied": "In supply",
        "cut": "Cut off by air",
        "by_air": "Dropped or lifted this turn",
        "branch": "Soviet branch",
        "echelon": "Soviet echelon",
        "lift": "Transport helicopter's class",
        "partner": "Its own P or C (that counter's id)",
        "mounted": "Mounted",
        "defends": "Artillery supporting the defence of hex",
    },
    conditions=Conditions,
    condition_fields={
        "destroyed": "Destroyed bridges, as 1009-1010",
        "tunnel_blocked": "The tunnel is blocked",
    },
    areas={
        "us.sources": "US supply source",
        "soviet.sources": "Soviet supply source",
        "us.interdicts": "US air interdiction",
        "soviet.interdicts": "Soviet air interdiction",
        "us.air_support": "US air support for a combat",
        "soviet.air_support": "Soviet air support for a combat",
    },
)
