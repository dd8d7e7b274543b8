"""Making a position: from a scenario, or from a case file."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import asdict, replace

from hexside.components.problems import noting
from hexside.core.errors import InputError, unknown
from hexside.core.ruleset import Staging
from hexside.core.state import State
from hexside.core.step import Step
from hexside.games.ss_panzer.charts import Charts
from hexside.games.ss_panzer.closing import CloseCombat
from hexside.games.ss_panzer.counters import make_unit
from hexside.games.ss_panzer.impulse import Impulse
from hexside.games.ss_panzer.numbers import SupportValues
from hexside.games.ss_panzer.sequence import CLOSE_COMBAT, NextImpulse, Turn, after_an_impulse
from hexside.games.ss_panzer.support import Support
from hexside.games.ss_panzer.tracks import Tracks
from hexside.games.ss_panzer.units import Type, Unit
from hexside.hexes.board import Board
from hexside.mechanics.forces import Fields, restaged

PanzerState = State[Unit, Tracks]


def opening(forces: Mapping[str, Fields], charts: Charts, board: Board) -> PanzerState:
    units: dict[str, Unit] = {}
    sides: dict[str, str] = {}
    for key, fields in forces.items():
        with noting(f"unit {key}"):
            unit = units[key] = make_unit(fields, charts, board)
            if not (unit.hex or unit.off_map or unit.eliminated or (unit.arrives and unit.entry)):
                raise InputError("give it a hex, or `arrives` and `entry`, or `eliminated = true`.")
            if unit.suppressed and not unit.hex:
                raise InputError("only a unit on the map can be `suppressed`.")
            if unit.formation and (
                sides.setdefault(unit.formation, unit.side) != unit.side or unit.formation in forces
            ):
                raise InputError(
                    f"its formation, {unit.formation}, is also an enemy's, or a unit's id."
                )
    control = {where: str(objective.holder) for where, objective in charts.objectives.items()}
    return State(turn=1, units=units, tracks=Tracks(control=control), stack=(Turn(),))


def stage(
    forces: Mapping[str, Fields], charts: Charts, board: Board, staging: Staging
) -> PanzerState:
    forces = restaged(forces if charts.conditions.forces else {}, staging.units)
    state = opening(forces, charts, board)
    conditions, units = charts.conditions, state.units.values()
    state.turn = staging.turn
    standing = {str(side): str(order) for side, order in conditions.standing_orders.items()}
    state.tracks = replace(state.tracks, standing_orders=standing)
    if not staging.phase:
        return state
    chits = {CLOSE_COMBAT, *(unit.id if unit.off_map else unit.formation for unit in units)}
    for chit in conditions.cup:
        if chit not in chits:
            raise InputError("conditions: cup: " + unknown("chit", chit, chits))
    # The formation of the first unit that the case gives for its side.
    stated = [state.units[key] for key in staging.units]
    formation = next(
        (u.formation for u in (*stated, *units) if u.side == staging.side and u.hex), ""
    )
    starts: dict[str, list[Step[Any]]] = {
        "impulse": [Impulse(staging.side, formation=formation), *after_an_impulse()],
        # An open impulse follows a strike, so that its ruling does not run on into the next turn.
        **{
            name: [Impulse(staging.side), *after_an_impulse()]
            for name in ("any-impulse", "artillery", "air")
        },
        "close-combat": [CloseCombat(), *after_an_impulse()],
        "draw": [NextImpulse()],
    }
    if staging.phase not in starts:
        raise InputError(unknown("phase", staging.phase, starts))
    if staging.phase in ("artillery", "air"):
        unit = _supporter(state, charts, staging.side, Type(staging.phase))
        state.units[unit.id] = unit
        starts[staging.phase].insert(0, Support(staging.side, unit.id))
    state.tracks = replace(state.tracks, cup=tuple(sorted(conditions.cup)))
    state.stack = tuple(reversed(starts[staging.phase]))
    return state


def _supporter(state: PanzerState, charts: Charts, side: str, kind: Type) -> Unit:
    """The side's first unit of that kind, unless it has none or the conditions give values."""
    values = charts.conditions.support
    for unit in state.units.values():
        if (unit.side, unit.type) == (side, kind) and not (values or unit.eliminated):
            return unit
    key = f"{side}-{kind}"
    while key in state.units:
        key += "-2"
    name = f"{side.capitalize()} {'air support' if kind is Type.AIR else kind}"
    return Unit(id=key, side=side, name=name, type=kind, **asdict(values or SupportValues()))
