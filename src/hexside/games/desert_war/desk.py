"""Desert War at the rules desk. A question writes one order; then both sides send, and roll."""

from collections.abc import Sequence

from hexside.components.desk import Actions, Desk, Fields, Question, Restated, ask
from hexside.core.ruling import Note
from hexside.games.desert_war.counters import Stated
from hexside.games.desert_war.fire import objections_to_firing
from hexside.games.desert_war.inquiries import enemies_in
from hexside.games.desert_war.numbers import Conditions
from hexside.games.desert_war.overrun import overrun_hex
from hexside.games.desert_war.position import Play
from hexside.games.desert_war.routes import Route
from hexside.games.desert_war.units import ENEMY_OF, Kind, Unit
from hexside.hexes.labels import Hex

_BOTH_SEND = ("send", "send")


def _move(play: Play, units: Sequence[Unit], where: Hex) -> list[str]:
    return [f"select {units[0].carrier or units[0].id}", f"move {where}"]


def _fire(play: Play, units: Sequence[Unit], where: Hex) -> list[str]:
    """At the first enemy there that it can harm."""
    unit = units[0]
    enemies = enemies_in(play, unit, where)
    if not enemies:
        return [f"ask fire {unit.id} {where}"]
    able = (enemy for enemy in enemies if play.allows(objections_to_firing(play, unit, enemy)))
    return [f"select {unit.id}", f"fire {next(able, enemies[0]).id}"]


def _shell(aim: str) -> Actions:
    return lambda play, units, where: [f"select {units[0].id}", aim, f"shell {where}"]


def _overrun(play: Play, units: Sequence[Unit], where: Hex) -> list[str]:
    """Out by the cheapest hex."""
    unit = play.units[units[0].carrier or units[0].id]
    actions, path = [f"select {unit.id}", f"overrun {where}"], Route(play, unit).into(where)
    if isinstance(path, Note):
        return actions
    return [*actions, f"exit {Route(play, unit, path, where).open_exits()[0]}"]


def _restate(play: Play) -> Restated:
    attacker = play.charts.conditions.attacking_side
    roles = {attacker: "attacker", ENEMY_OF[attacker]: "defender"}
    conditions: Fields = {role: {"panic": play.tracks.panic[side]} for side, role in roles.items()}
    conditions["objectives"] = {
        where: {
            "points": goal.points,
            "holder": roles.get(play.tracks.control.get(where, ""), "nobody"),
        }
        for where, goal in play.charts.objectives.items()
    }
    return Restated(conditions, {unit.id: _fields(play, unit) for unit in play.units.values()})


def _fields(play: Play, unit: Unit) -> Fields:
    """The scenario supplies whatever is left out, so what can be undone is always stated."""
    always = ("side", "type", "name", "label", "kind", "carrier")
    printed = ("attack", "range", "defense", "movement", "value", "indirect")
    fields = {name: getattr(unit, name) for name in (*always, *printed)} | {"class": unit.weapon}
    some = {
        "hex": unit.hex or unit.wreck,
        "entrenched": unit.entrenched,
        "pinned": play.is_pinned(unit),
        "disruption": unit.disruption,
        "eliminated": unit.eliminated,
        "overrunning": bool(unit.hex) and overrun_hex(unit) == unit.hex,
    }
    return fields | {name: value for name, value in some.items() if value}


def _counter(kind: Kind, weapon: str, *values: int, **more: object) -> Fields:
    printed = dict(zip(("attack", "range", "defense", "movement"), values, strict=True))
    return {"kind": kind, "class": weapon, **printed, **more}


def _question(name: str, label: str, actions: Actions, where: str, *, dice: bool) -> Question:
    resolve = _BOTH_SEND if dice else ()
    return Question(
        id=name, label=label, phase="writing", actions=actions, hex=where, resolve=resolve
    )


DESK = Desk(
    questions=(
        _question("move", "Can it move there?", _move, "destination", dice=True),
        _question("fire", "Can it fire, and at what superiority?", _fire, "target", dice=True),
        _question("sight", "Can it see that hex?", ask("sight"), "hex to see", dice=False),
        _question("overrun", "Can it overrun?", _overrun, "target", dice=True),
        _question(
            "counterattack",
            "Can it counterattack if it is overrun?",
            ask("counterattack"),
            "overrunner's hex",
            dice=False,
        ),
        _question(
            "tight", "Can it put tight H fire there?", _shell("direct tight"), "target", dice=True
        ),
        _question(
            "loose", "Can it put loose H fire there?", _shell("direct loose"), "target", dice=True
        ),
        _question(
            "indirect",
            "Can it plot indirect fire there?",
            _shell("indirect tight"),
            "target",
            dice=False,
        ),
    ),
    restate=_restate,
    counters={
        "Tank, class M": _counter(Kind.TANK, "M", 8, 12, 8, 6),
        "Tank, class A": _counter(Kind.TANK, "A", 8, 12, 7, 8),
        "Tank, class H": _counter(Kind.TANK, "H", 4, 14, 6, 6),
        "Armoured car": _counter(Kind.ARMOURED_CAR, "M", 5, 8, 3, 10),
        "Personnel carrier": _counter(Kind.APC, "R", 3, 6, 3, 7),
        "Truck": _counter(Kind.TRUCK, "", 0, 0, 1, 8),
        "Infantry": _counter(Kind.INFANTRY, "R", 4, 6, 4, 2),
        "Anti-tank gun": _counter(Kind.GUN, "A", 8, 12, 4, 0),
        "Howitzer or mortar": _counter(Kind.GUN, "H", 4, 20, 3, 0, indirect=True),
        "Wreck": {"kind": Kind.TANK, "eliminated": True},
    },
    unit=Stated,
    unit_fields={
        "kind": "Kind",
        "class": "Weapon class",
        "attack": "Attack",
        "range": "Range",
        "defense": "Defence",
        "movement": "Movement",
        "indirect": "Can fire indirectly",
        "entrenched": "Entrenched",
        "pinned": "Pinned",
        "disruption": "Level of disruption",
        "carrier": "Riding in (that counter's id)",
    },
    conditions=Conditions,
    condition_fields={
        "visibility": "Visibility, in hexes",
        "attacker.panic": "The attacker's panic level",
        "defender.panic": "The defender's panic level",
    },
)
