"""Making a position: from a scenario, or from a case file."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from hexside.components.files import fit, reading
from hexside.components.problems import noting
from hexside.core.errors import InputError, unknown
from hexside.core.rulebook import Options
from hexside.core.ruleset import Staging
from hexside.core.state import State
from hexside.core.step import Step
from hexside.games.red_god_of_war.charts import Charts
from hexside.games.red_god_of_war.command import LEFTMOST_BOX
from hexside.games.red_god_of_war.counters import Stated, make_unit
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
from hexside.games.red_god_of_war.units import GERMAN, SOVIET, Unit
from hexside.games.red_god_of_war.victory import Victory
from hexside.hexes.board import Board
from hexside.mechanics.forces import Fields, restaged

RedState = State[Unit, Tracks]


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
