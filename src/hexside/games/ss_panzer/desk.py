"""SS Panzer at the rules desk."""

from collections.abc import Sequence

from hexside.components.desk import Actions, Desk, Fields, Question, Restated, ask, order
from hexside.games.ss_panzer.counters import Stated
from hexside.games.ss_panzer.numbers import Conditions
from hexside.games.ss_panzer.position import Play
from hexside.games.ss_panzer.units import SOVIET, Type, Unit
from hexside.hexes.labels import Hex


def _fire(play: Play, units: Sequence[Unit], where: Hex) -> list[str]:
    """Aimed at the first enemy in the hex, with a line for each if there are more."""
    asked, enemies = ask("fire")(play, units, where), play.enemies(units[0].side, where)
    if not enemies:
        return asked
    # Asked first, as a refusal to select it would give a reason for not moving.
    aim = [*asked, f"select {units[0].id}", f"fire {enemies[0].id}"]
    return aim + asked if enemies[1:] else aim


def _crossfire(play: Play, units: Sequence[Unit], where: Hex) -> list[str]:
    asked, enemies = ask("fire")(play, units, where), play.enemies(units[0].side, where)
    if not enemies:
        return asked
    chosen = [f"select {units[0].id}", "deselect"]  # This makes its formation the active one.
    return [*asked, *chosen, f"crossfire {enemies[0].id}"]


def _strike(play: Play, units: Sequence[Unit], where: Hex) -> list[str]:
    enemies = play.enemies(units[0].side, where)
    return [f"fire {enemies[0].id}"] if enemies else ask("fire")(play, units, where)


def _restate(play: Play) -> Restated:
    conditions = {
        "forces": False,
        "objectives": {where: {"holder": side} for where, side in play.tracks.control.items()},
    }
    here = (u for u in play.units.values() if not u.eliminated and not u.arrives)
    return Restated(conditions, {unit.id: _fields(unit) for unit in here})


def _fields(unit: Unit) -> Fields:
    names = ("side", "name", "label", "hex", "formation", "type", "platoon", "suppressed")
    values = ("dice", "anti_tank", "anti_personnel", "range", "armour", "movement", "factor")
    fields = {name: value for name in names if (value := getattr(unit, name))}
    fields |= {name: getattr(unit, name) for name in values} | {"steps": unit.full_steps}
    return fields | ({"lost": lost} if (lost := unit.full_steps - unit.steps) else {})


def _counter(kind: Type, *values: int) -> Fields:
    names = ("anti_tank", "anti_personnel", "range", "armour", "movement", "factor", "steps")
    return {"type": kind, "dice": 2, **dict(zip(names, values, strict=True))}


def _inquiry(what: str, label: str, where: str = "") -> Question:
    return Question(id=what, label=label, phase="any-impulse", actions=ask(what), hex=where)


def _shot(what: str, label: str, phase: str, actions: Actions) -> Question:
    return Question(
        id=what, label=label, phase=phase, actions=actions, hex="target", resolve=("resolve",)
    )


DESK = Desk(
    questions=(
        Question(
            id="move",
            label="Can it move there?",
            phase="any-impulse",
            actions=order("move"),
            hex="destination",
        ),
        _shot("fire", "Can it fire there, and on what number?", "any-impulse", _fire),
        _inquiry("moving-fire", "Can it fire there, having moved to where it is?", "target"),
        _shot("crossfire", "Can its formation make a crossfire there?", "any-impulse", _crossfire),
        _inquiry("zone-fire", "What fire does a step into that hex draw?", "next hex"),
        _inquiry("sight", "Can it see that hex?", "hex to look at"),
        _inquiry("entry-fire", "Has it entry fire at units coming from there?", "enemy's hex"),
        _inquiry("close-fire", "How does it fire in its close combat?"),
        _shot("artillery", "Can its side's artillery fire there?", "artillery", _strike),
        _shot("air", "Can its side's aircraft strike there?", "air", _strike),
        _inquiry("stack", "Can it stack there?", "hex to stack in"),
        _inquiry("recovery", "What does it need to recover?"),
    ),
    restate=_restate,
    counters={
        "Tanks": _counter(Type.TANK, 5, 3, 4, 1, 10, 3, 2),
        "Assault guns": _counter(Type.ASSAULT_GUN, 5, 3, 4, 1, 9, 3, 2),
        "Reconnaissance": _counter(Type.RECON, 2, 3, 2, 0, 12, 3, 1),
        "Infantry": _counter(Type.INFANTRY, 2, 3, 2, 0, 6, 2, 2),
        "Engineers": _counter(Type.ENGINEER, 2, 3, 2, 0, 6, 2, 1),
        "Anti-tank guns": _counter(Type.GUN, 5, 2, 4, 0, 6, 3, 1),
        "Airborne": _counter(Type.AIRBORNE, 2, 3, 2, 0, 4, 2, 2) | {"side": SOVIET},
        "Static guns": _counter(Type.STATIC, 4, 2, 3, 0, 0, 1, 1) | {"side": SOVIET},
    },
    unit=Stated,
    unit_fields={
        "type": "Type",
        "formation": "Formation",
        "dice": "Dice that it fires",
        "anti_tank": "Anti-tank value",
        "anti_personnel": "Anti-personnel value",
        "range": "Range",
        "armour": "Armour",
        "movement": "Movement",
        "factor": "Cost factor",
        "steps": "Steps at full strength",
        "lost": "Steps lost",
        "suppressed": "Suppressed",
    },
    conditions=Conditions,
    condition_fields={
        "support.dice": "Dice of the artillery or aircraft",
        "support.anti_tank": "Anti-tank value of the aircraft",
        "support.anti_personnel": "Anti-personnel value of the aircraft",
    },
)
