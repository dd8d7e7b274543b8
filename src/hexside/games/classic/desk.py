"""A folder's game at the rules desk. It is asked only what its own settings give rise to."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from hexside.components.desk import Desk, Fields, Question, Restated, ask, order
from hexside.games.classic.counters import make_unit
from hexside.games.classic.inquiries import guns_in_defence
from hexside.games.classic.position import Play, by_turn
from hexside.games.classic.rows import Stated
from hexside.games.classic.ruleset import Classic
from hexside.games.classic.settings import Conditions
from hexside.games.classic.support import Support
from hexside.games.classic.units import Unit
from hexside.hexes.labels import Hex

MOST_IN_TRAY = 18
"""For each side. Any other counter is one of these with its values retyped."""

_VALUES = ("attack", "defense", "movement")
_PRINTED = ("type", "size", "mobility", "range", "barrage", "support", "stacking", "zone")
_OWN = ("side", "name", "label", "formation", "hex", "supplied", "isolated", "demoralised")
_PLAINEST = Stated(id="", side="")


def _attack(
    play: Play, units: Sequence[Unit], where: Hex, then: Sequence[str] = (), odds: str = "odds"
) -> list[str]:
    # Each is asked first, as a refused declaration gives the reason of the nearest unit.
    commits = (f"commit {unit.id}" for unit in units)
    declared = [*ask("attack")(play, units, where), f"attack {where}", *commits, *then]
    return [*declared, f"ask {odds} {units[0].id}"]


def _attack_with_air(play: Play, units: Sequence[Unit], where: Hex) -> list[str]:
    side, rule = units[0].side, play.settings.air
    held = play.tracks.air.get(side, by_turn(rule.points.get(side, ()), play.turn))
    return _attack(play, units, where, [f"air {max(1, min(held, rule.most or held))}"])


def _reply(play: Play, *, firing: bool = False) -> list[str]:
    step = play.state.stack[-1] if play.state.stack else None
    if not isinstance(step, Support):
        return []
    guns = guns_in_defence(play, step.side, step.battle) if firing else ()
    return [*(f"commit {key}" for key in guns), "done"]


_ATTACK = Question(
    id="attack",
    label="Can it attack, and on what column?",
    phase="combat",
    actions=_attack,
    many=True,
    hex="target",
    resolve=("resolve",),
    replies=_reply,
)
_QUESTIONS = (
    Question(
        id="move",
        label="Can it move there?",
        phase="movement",
        actions=order("move"),
        hex="destination",
    ),
    _ATTACK,
    replace(
        _ATTACK,
        id="defended-attack",
        label="What column, with defensive fire?",
        actions=partial(_attack, odds="defended-odds"),
        replies=partial(_reply, firing=True),
    ),
    replace(
        _ATTACK,
        id="air-attack",
        label="What column, with its air points?",
        actions=_attack_with_air,
    ),
    *(
        Question(id=what, label=label, phase="movement", actions=ask(what), hex=where)
        for what, label, where in (
            ("retreat", "Can a retreat end there?", "hex to retreat to"),
            ("zone", "Does its zone of control reach there?", "hex next to it"),
            ("stack", "Can it stack there?", "hex to stack in"),
            ("supply", "Can it trace supply?", ""),
        )
    ),
)


def _restate(play: Play) -> Restated:
    tracks, settings = play.tracks, play.settings
    start = {
        "air_points": tracks.air,
        "replacement_points": tracks.replacements,
        "losses": tracks.lost | tracks.morale_losses,
        "exited": tracks.exited,
        "control": {where: side for where, side in tracks.control.items() if side},
    }
    conditions: Fields = {"start": {"forces": False} | {k: v for k, v in start.items() if v}}
    if settings.weather.kinds:
        conditions["weather"] = {"by_turn": tracks.weather}
    # A side that has lost its last supply unit still needs one.
    lost = (u for u in play.units.values() if u.eliminated and u.type in settings.supply.units)
    units = (*play.present(play.units), *lost)
    return Restated(conditions, {unit.id: _fields(play, unit) for unit in units})


def _printed(unit: Unit) -> Fields:
    fields: Fields = dict(zip(_VALUES, unit.faces[0], strict=True)) | {"steps": unit.full_steps}
    fields |= _unusual(unit, _PRINTED)
    if unit.full_steps > 1:
        back = dict(zip((f"reduced_{name}" for name in _VALUES), unit.faces[-1], strict=True))
        if unit.faces[-1][2] == unit.faces[0][2]:
            del back["reduced_movement"]
        fields |= back
    return fields


def _unusual(unit: Unit, names: Sequence[str]) -> Fields:
    return {n: getattr(unit, n) for n in names if getattr(unit, n) != getattr(_PLAINEST, n)}


def _fields(play: Play, unit: Unit) -> Fields:
    fields = _printed(unit) | _unusual(unit, _OWN) | {"points": unit.points}
    if make_unit(fields | {"id": unit.id}, play.setting.sides, play.board, 1).faces != unit.faces:
        # Its middle steps are in proportion, as they are only where no reduced side is given.
        fields = {name: value for name, value in fields.items() if not name.startswith("reduced_")}
    if unit.eliminated:
        return fields | {"eliminated": True}
    if lost := unit.full_steps - unit.steps:
        fields |= {"reduced": True} if lost == 1 else {"lost": lost}
    deeds = ("moved", "attacked", "defended")
    return fields | {deed: True for deed in deeds if unit.id in getattr(play.tracks, deed)}


def _fitted(desk: Desk, scenarios: Sequence[Classic]) -> Desk:
    rules, every = scenarios[0], [each.charts.settings for each in scenarios]
    per_unit = rules.charts.settings.steps.per_unit
    box = [make_unit(row, rules.sides, rules.board, per_unit) for row in rules.box.values()]
    weathers = dict.fromkeys(kind for each in every for kind in each.weather.kinds)
    air = any(each.air.points for each in every)
    supply = any(each.supply.sources or each.supply.units for each in every)
    guns = any(unit.range > 1 for unit in box)
    steps = max((unit.full_steps for unit in box), default=1)
    applies = {
        "defended-attack": guns and any(each.artillery.defensive for each in every),
        "air-attack": air,
        "supply": supply,
        "supplied": supply,
        "zone": any(each.zones.kind != "none" for each in every),
        "demoralised": any(each.demoralisation.at for each in every),
        "range": guns,
        "barrage": any(unit.barrage is not None for unit in box),
        "support": any(unit.support is not None for unit in box),
        "mobility": any(unit.mobility for unit in box),
        "stacking": any(each.stacking.counts == "stacking" for each in every),
        "lost": steps > 2,
    } | dict.fromkeys(("steps", "reduced", "reduced_attack", "reduced_defense"), steps > 1)
    names = rules.side_names
    types = sorted({unit.type for unit in box} | {_PLAINEST.type})
    reminders = (
        each.charts.law.rule(f"reminders.{at}")
        for each in scenarios
        for at in range(len(each.charts.settings.reminders))
    )
    questions = [each for each in desk.questions if applies.get(each.id, True)]
    questions[2:2] = _on_other_tables(rules)
    return replace(
        desk,
        questions=tuple(questions),
        counters=_tray(box),
        unit_fields={k: label for k, label in desk.unit_fields.items() if applies.get(k, True)},
        unit_choices={"type": lambda kit: types},
        condition_fields=({"weather.by_turn": "Weather"} if weathers else {})
        | {f"start.air_points.{side}": f"{names[side]} air points" for side in names if air},
        condition_choices={"weather.by_turn": list({"clear": None} | weathers)},
        areas={f"supply.sources.{s}": f"{names[s]} supply sources" for s in names if supply},
        special_rules=tuple(dict.fromkeys(reminders)),
    )


def _on_other_tables(rules: Classic) -> Iterator[Question]:
    for name in list(rules.charts.tables)[1:]:
        label = f"What column, on the {name.replace('-', ' ')} table?"
        actions = partial(_attack, then=[f"table {name}"])
        yield replace(_ATTACK, id=f"attack-on-{name}", label=label, actions=actions)


def _tray(box: Sequence[Unit]) -> dict[str, Fields]:
    """One of each type that a side has, and then its commonest other counters."""
    tray: dict[str, Fields] = {}
    for side in dict.fromkeys(unit.side for unit in box):
        own = [unit for unit in box if unit.side == side]
        counts = Counter(map(_kind_of, own))
        own.sort(key=lambda unit: -counts[_kind_of(unit)])
        firsts = {unit.type: unit for unit in reversed(own)}.values()
        kinds: dict[str, Unit] = {}
        for unit in (*firsts, *own):
            kinds.setdefault(_kind_of(unit), unit)
        for name, unit in sorted(list(kinds.items())[:MOST_IN_TRAY]):
            fields = _printed(unit)
            if tray.get(name, {}) | {"side": side} == fields | {"side": side}:
                tray[name] = fields
            else:
                tray[f"{name}, {side}" if name in tray else name] = fields | {"side": side}
    return tray


def _kind_of(unit: Unit) -> str:
    return f"{unit.type.replace('-', ' ').capitalize()} {'-'.join(map(str, unit.faces[0]))}"


DESK = Desk(
    questions=_QUESTIONS,
    restate=_restate,
    counters={},
    unit=Stated,
    unit_fields={
        "type": "Type",
        "mobility": "Moves as",
        "attack": "Attack",
        "defense": "Defence",
        "movement": "Movement",
        "range": "Range",
        "barrage": "Attack at a distance",
        "support": "Defensive fire",
        "stacking": "Stacking points",
        "steps": "Steps at full strength",
        "lost": "Steps lost",
        "reduced": "Reduced",
        "reduced_attack": "Attack when reduced",
        "reduced_defense": "Defence when reduced",
        "zone": "Has a zone of control",
        "supplied": "In supply",
        "demoralised": "Demoralised",
        "moved": "Has moved in this phase",
        "attacked": "Has attacked or fired in this phase",
        "defended": "Has been attacked in this phase",
    },
    conditions=Conditions,
    fitted=_fitted,
)
