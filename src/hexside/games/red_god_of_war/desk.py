"""Red God of War at the rules desk."""

from collections.abc import Sequence
from functools import partial

from hexside.components.desk import Desk, Fields, Question, Restated, ask, order
from hexside.core.errors import InputError
from hexside.games.red_god_of_war.counters import Stated
from hexside.games.red_god_of_war.numbers import Conditions
from hexside.games.red_god_of_war.position import Play
from hexside.games.red_god_of_war.rail import is_mechanized_regiment
from hexside.games.red_god_of_war.units import GERMAN, Size, Supply, Type, Unit
from hexside.hexes.labels import Hex


def _rail(play: Play, units: Sequence[Unit], where: Hex) -> list[str]:
    # The sheet's limit comes first, so that no railway rule of ours hides it.
    divisions = [unit.division for unit in units if is_mechanized_regiment(unit)]
    whole = [unit for unit in units if divisions.count(unit.division) > 2]
    trips = (text for u in units for text in (f"select {u.id}", "entrain", f"rail {where}"))
    return [*ask("division-by-rail")(play, whole[-1:], ""), *trips]


def _attack(verb: str, play: Play, units: Sequence[Unit], where: Hex) -> list[str]:
    # Asked first, as a refused declaration gives the reason of any unit next to the hex.
    commits = (f"commit {unit.id}" for unit in units)
    return [*ask(verb)(play, units, where), f"{verb} {where}", *commits]


def _supplied_attack(play: Play, units: Sequence[Unit], where: Hex) -> list[str]:
    """The point is spent by an HQ among the units, or else by the one best placed."""
    attackers = [unit for unit in units if not unit.is_hq] or units
    hqs = [unit for unit in units if unit.is_hq] or play.headquarters(units[0].side)
    if not hqs:
        raise InputError("Put the HQ that spends the supply point on the map.")

    def fitness(hq: Unit) -> tuple[bool, bool]:
        return any(play.in_range(hq, unit.hex) for unit in attackers), hq.supply_points > 0

    return [*_attack("attack", play, attackers, where), f"spend-supply {max(hqs, key=fitness).id}"]


def _restate(play: Play) -> Restated:
    tracks, on_map = play.tracks, play.present(play.units)
    wanted = {key for unit in on_map for key in (unit.id, unit.hq)}
    conditions = {
        "forces": False,
        "weather": tracks.weather,
        "stalin": tracks.stalin,
        "okw": tracks.okw,
        "objectives": {where: {"holder": side} for where, side in tracks.control.items()},
        **{side: {"supply_points": held} for side, held in tracks.supply_points.items()},
    }
    units = {key: _fields(play, unit) for key, unit in play.units.items() if key in wanted}
    return Restated(conditions, units)


def _fields(play: Play, unit: Unit) -> Fields:
    names = ("side", "name", "label", "hex", "type", "size", "hq", "division", "supply", "range")
    state = ("supply_points", "reduced", "eliminated", "arrives", "entry")
    fields = {name: value for name in (*names, *state) if (value := getattr(unit, name))}
    full = unit.with_steps(unit.full_steps)
    fields |= {"attack": full.attack, "defense": full.defense, "movement": unit.movement}
    if unit.full_steps > 1:
        attack, defense = full.reverse
        fields |= {"steps": unit.full_steps, "reduced_attack": attack, "reduced_defense": defense}
    if unit.full_steps - unit.steps > 1:
        fields["lost"] = unit.full_steps - unit.steps
    if unit.has_attacked:
        this_turn = unit.id in play.tracks.activated
        fields["has_attacked" if this_turn else "attacked_earlier"] = True
    return fields


def _counter(kind: Type, size: Size, attack: int, defense: int, movement: int) -> Fields:
    values = {"attack": attack, "defense": defense, "movement": movement}
    return {"type": kind, "size": size, **values, "steps": 2, "supply": Supply.COMBAT}


_PANZER_DIVISION = {"side": GERMAN, "division": "panzer"}

DESK = Desk(
    questions=(
        Question(
            id="move",
            label="Can it move there?",
            phase="movement",
            actions=order("move"),
            hex="destination",
        ),
        Question(
            id="attack",
            label="Can it attack, and on what column?",
            phase="combat",
            actions=partial(_attack, "attack"),
            many=True,
            hex="target",
            resolve=("resolve",),
        ),
        Question(
            id="supplied-attack",
            label="What is the column if an HQ spends a supply point?",
            phase="combat",
            actions=_supplied_attack,
            many=True,
            hex="target",
            resolve=("resolve",),
        ),
        Question(
            id="overrun",
            label="Can it overrun?",
            phase="movement",
            actions=partial(_attack, "overrun"),
            many=True,
            hex="target",
            resolve=("resolve",),
        ),
        Question(
            id="retreat",
            label="Can a retreat of one hex end there?",
            phase="combat",
            actions=ask("retreat"),
            hex="hex to retreat to",
        ),
        Question(
            id="retreat-two",
            label="Can a retreat of two hexes end there?",
            phase="combat",
            actions=ask("retreat-two"),
            hex="hex to retreat to",
        ),
        Question(
            id="supply",
            label="Can it trace supply?",
            phase="movement",
            actions=ask("supply"),
        ),
        Question(
            id="activation",
            label="Does that HQ's chit activate it?",
            phase="movement",
            actions=ask("activation"),
            hex="HQ's hex",
        ),
        Question(
            id="mechanized",
            label="Can it move there in the mechanized phase?",
            phase="mechanized",
            actions=order("move"),
            hex="destination",
        ),
        Question(
            id="rail",
            label="Can it go there by rail?",
            phase="movement",
            actions=_rail,
            many=True,
            hex="destination",
        ),
        Question(
            id="stack",
            label="Can it stack there?",
            phase="movement",
            actions=ask("stack"),
            hex="hex to stack in",
        ),
    ),
    restate=_restate,
    counters={
        "Infantry division": _counter(Type.INFANTRY, Size.DIVISION, 4, 4, 4),
        "Infantry regiment": _counter(Type.INFANTRY, Size.REGIMENT, 2, 2, 4),
        "Tank brigade": _counter(Type.TANK, Size.BRIGADE, 4, 2, 8),
        "Mechanized brigade": _counter(Type.MECHANIZED, Size.BRIGADE, 3, 3, 8),
        "Cavalry division": _counter(Type.CAVALRY, Size.DIVISION, 2, 2, 6),
        "Panzer regiment": _counter(Type.TANK, Size.REGIMENT, 3, 2, 8) | _PANZER_DIVISION,
        "Panzergrenadier regiment": _counter(Type.MECHANIZED, Size.REGIMENT, 2, 2, 8)
        | _PANZER_DIVISION,
        "HQ": {
            "type": Type.HQ,
            "range": 4,
            "movement": 6,
            "supply": Supply.COMBAT,
            "supply_points": 1,
        },
    },
    unit=Stated,
    unit_fields={
        "type": "Type",
        "size": "Size",
        "attack": "Attack",
        "defense": "Defence",
        "movement": "Movement",
        "steps": "Steps at full strength",
        "reduced": "On its reduced side",
        "reduced_attack": "Attack when reduced",
        "reduced_defense": "Defence when reduced",
        "supply": "Supply",
        "hq": "Assigned to (the HQ's id)",
        "division": "German mechanized division",
        "range": "Range (HQ)",
        "supply_points": "Supply points held (HQ)",
        "has_attacked": "Its army has attacked this turn (Soviet HQ)",
        "attacked_earlier": "Its army attacked in an earlier turn (Soviet HQ)",
        "eliminated": "Eliminated (HQ)",
    },
    conditions=Conditions,
    condition_fields={
        "weather": "Weather",
        "soviet.rail": "Soviet rail capacity, in divisions",
        "german.rail": "German rail capacity, in divisions",
    },
    areas={"soviet.sources": "Soviet supply sources", "german.sources": "German supply sources"},
)
