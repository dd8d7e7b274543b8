"""Making a position: from a scenario, or from a case file."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from hexside.components.files import fit, reading
from hexside.components.kit import Count
from hexside.components.maps import known_hex
from hexside.components.problems import noting
from hexside.core.action import check_id
from hexside.core.errors import InputError, unknown
from hexside.core.rulebook import Options
from hexside.core.ruleset import Staging
from hexside.core.state import State
from hexside.core.step import Step
from hexside.games.red_god_of_war.charts import Charts
from hexside.games.red_god_of_war.command import LEFTMOST_BOX
from hexside.games.red_god_of_war.numbers import Side
from hexside.games.red_god_of_war.sequence import (
    PHASES,
    EndOfImpulse,
    InitialSegment,
    NextImpulse,
    Opening,
    OpenPhase,
    phase_step,
    rest_of_initial_segment,
)
from hexside.games.red_god_of_war.tracks import Tracks
from hexside.games.red_god_of_war.units import GERMAN, SOVIET, Size, Supply, Type, Unit
from hexside.games.red_god_of_war.victory import Victory
from hexside.hexes.board import Board
from hexside.mechanics.forces import Fields, restaged

RedState = State[Unit, Tracks]


class Stated(Struct, forbid_unknown_fields=True):
    """A unit as units.csv, a case or an override states it. What is left out is the plainest."""

    side: Side
    id: str
    name: str = ""
    label: str = ""
    type: Type = Type.INFANTRY
    size: Size | None = None
    hq: str = ""
    division: str = ""
    attack: Count | None = None
    defense: Count | None = None
    movement: Count | None = None
    steps: Annotated[int, Meta(ge=1, le=99)] = 1
    reduced_attack: Count | None = None
    reduced_defense: Count | None = None
    range: Count | None = None
    hex: str | int = ""
    reduced: bool = False
    lost: Count = 0
    eliminated: bool = False
    supply: Supply | None = None
    supplied: bool = True
    supply_points: Count = 0
    has_attacked: bool = False
    attacked_earlier: bool = False
    """In an earlier turn, so that the reading decides whether it still counts."""
    activated: bool = True
    arrives: Count = 0
    entry: tuple[str, ...] = ()


def make_unit(fields: Fields, board: Board) -> Unit:
    stated = fit(fields, Stated)
    check_id(stated.id, [SOVIET, GERMAN], board)
    is_hq = stated.type is Type.HQ
    if (stated.range == 0 and is_hq) or (stated.range and not is_hq):
        raise InputError("HQs, and only HQs, have a range.")
    if is_hq and (stated.steps != 1 or stated.hq):
        raise InputError("an HQ has one step, and is assigned to no other HQ.")
    if stated.reduced and stated.steps == 1:
        raise InputError("a unit with one step has no reduced side.")
    if stated.lost >= stated.steps and not stated.eliminated:
        raise InputError("a unit that has lost all its steps is `eliminated`.")
    attack, defense = _or(stated.attack, int(not is_hq)), _or(stated.defense, int(not is_hq))
    short = Supply.GENERAL if is_hq else Supply.UNSUPPLIED
    command = Size.ARMY if stated.side == SOVIET else Size.CORPS
    unit = Unit(
        id=stated.id,
        side=stated.side,
        name=stated.name,
        label=stated.label,
        hex=known_hex(str(stated.hex), board.index) if stated.hex != "" else "",
        type=stated.type,
        size=stated.size or (command if is_hq else Size.REGIMENT),
        hq=stated.hq,
        division=stated.division,
        attack=attack,
        defense=defense,
        reverse=(
            _or(stated.reduced_attack, (attack + 1) // 2),
            _or(stated.reduced_defense, (defense + 1) // 2),
        ),
        movement=_or(stated.movement, _USUAL_MOVEMENT[stated.type]),
        steps=stated.steps,
        full_steps=stated.steps,
        supply=stated.supply or (Supply.COMBAT if stated.supplied else short),
        range=_or(stated.range, 4 if is_hq else 0),
        supply_points=stated.supply_points,
        has_attacked=stated.has_attacked or stated.attacked_earlier,
        arrives=stated.arrives,
        entry=tuple(known_hex(where, board.index) for where in stated.entry),
    )
    return unit.with_steps(
        0 if stated.eliminated else stated.steps - max(stated.lost, stated.reduced)
    )


def check_assignment(unit: Unit, units: Mapping[str, Unit]) -> None:
    hqs = [hq.id for hq in units.values() if hq.is_hq and hq.side == unit.side]
    if unit.hq and unit.hq not in hqs:
        advice = "Bring its HQ into the scenario, or change its `hq`."
        raise InputError(f"{unknown(f'{unit.side} HQ', unit.hq, hqs)} {advice}")


def opening(forces: Mapping[str, Fields], charts: Charts, board: Board) -> RedState:
    units = {}
    for key, fields in forces.items():
        with reading(f"unit {key}"):
            units[key] = make_unit(fields, board)
    holders: dict[str, str] = {}
    absent: set[str] = set()
    for unit in units.values():
        with noting(f"unit {unit.id}"):
            if unit.hq not in absent:
                absent.update({unit.hq} - units.keys())
                check_assignment(unit, units)
            if unit.hex and holders.setdefault(unit.hex, unit.side) != unit.side:
                raise InputError(f"{unit.hex} also holds an enemy unit.")
            if not (unit.hex or unit.eliminated or (unit.arrives and unit.entry)):
                raise InputError("give it a hex, or `arrives` and `entry`, or `eliminated = true`.")
            if unit.hex and unit.arrives:
                raise InputError("a unit that has yet to arrive has no hex.")
    conditions = charts.conditions
    tracks = Tracks(
        weather=conditions.weather,
        supply_points={side: conditions.of(side).supply_points for side in (SOVIET, GERMAN)},
        stalin=LEFTMOST_BOX,
        okw=LEFTMOST_BOX,
        control={h: holders.get(h, objective.holder) for h, objective in charts.objectives.items()},
    )
    return State(turn=1, units=units, tracks=tracks, stack=(Opening(),))


def stage(
    forces: Mapping[str, Fields], charts: Charts, board: Board, staging: Staging, options: Options
) -> RedState:
    forces = restaged(forces if charts.conditions.forces else {}, staging.units)
    state = opening(forces, charts, board)
    if options.readings["first-attack"] == "turn":
        for key, unit in state.units.items():
            state.units[key] = replace(unit, has_attacked=fit(forces[key], Stated).has_attacked)
    state.turn = staging.turn
    if not staging.phase:
        return state

    conditions, side = charts.conditions, staging.side
    hqs = [unit.id for unit in state.units.values() if unit.is_hq]
    for chit in conditions.cup:
        if chit not in hqs:
            raise InputError("conditions: cup: " + unknown("HQ", chit, hqs))
    command = charts.numbers.command
    if not (
        1 <= conditions.stalin <= len(command.stalin) and 1 <= conditions.okw <= len(command.okw)
    ):
        raise InputError("conditions: stalin and okw are boxes of their tracks, counted from 1.")
    in_impulse = staging.phase in PHASES
    active = tuple(
        unit.id
        for unit in state.units.values()
        if in_impulse and unit.side == side and unit.hex and fit(forces[unit.id], Stated).activated
    )
    state.tracks = replace(
        state.tracks,
        stalin=conditions.stalin,
        okw=conditions.okw,
        cup=tuple(sorted(set(conditions.cup))),
        impulses=conditions.impulses or int(in_impulse),
        active_side=side if in_impulse or conditions.impulses else "",
        active=active,
        activated=active,
    )
    state.stack = tuple(reversed(_steps_from(staging.phase, side)))
    return state


def _steps_from(phase: str, side: str) -> list[Step[Any]]:
    initial = rest_of_initial_segment()
    starts: dict[str, list[Step[Any]]] = {
        "initial": [InitialSegment()],
        "supply": initial if side == SOVIET else initial[1:],
        "reinforcements": initial[2:],
        "impulse": [NextImpulse()],
        **{
            name: [phase_step(name, side), *map(OpenPhase, PHASES[at + 1 :]), EndOfImpulse()]
            for at, name in enumerate(PHASES)
        },
        "victory": [Victory()],
    }
    if phase not in starts:
        raise InputError(unknown("phase", phase, starts))
    return starts[phase]


_USUAL_MOVEMENT = {Type.INFANTRY: 4, Type.CAVALRY: 6, Type.HQ: 6, Type.MECHANIZED: 8, Type.TANK: 8}


def _or(stated: int | None, usual: int) -> int:
    return usual if stated is None else stated
