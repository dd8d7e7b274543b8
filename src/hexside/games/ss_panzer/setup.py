"""Making a position: from a scenario, or from a case file."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from hexside.components.files import fit
from hexside.components.kit import Count
from hexside.components.maps import known_hex
from hexside.components.problems import noting
from hexside.components.shapes import as_known
from hexside.core.action import check_id
from hexside.core.errors import InputError, unknown
from hexside.core.ruleset import Staging
from hexside.core.state import State
from hexside.core.step import Step
from hexside.games.ss_panzer.charts import Charts
from hexside.games.ss_panzer.closing import CloseCombat
from hexside.games.ss_panzer.impulse import Impulse
from hexside.games.ss_panzer.numbers import Side, SupportValues
from hexside.games.ss_panzer.position import Tracks
from hexside.games.ss_panzer.sequence import CLOSE_COMBAT, NextImpulse, Turn, after_an_impulse
from hexside.games.ss_panzer.support import Support
from hexside.games.ss_panzer.terrain import FARTHEST_SIGHT
from hexside.games.ss_panzer.units import ENEMY_OF, Type, Unit
from hexside.hexes.board import Board
from hexside.mechanics.forces import Fields, restaged

PanzerState = State[Unit, Tracks]


class Stated(Struct, forbid_unknown_fields=True):
    """A unit as units.csv, a case or an override states it. What is left out is the plainest."""

    id: str
    side: Side
    name: str = ""
    label: str = ""
    platoon: bool = False
    formation: str = ""
    type: Type = Type.TANK
    dice: Annotated[int, Meta(ge=0, le=6)] = 2
    anti_tank: Count = 3
    anti_personnel: Count = 3
    range: Annotated[int, Meta(ge=0, le=FARTHEST_SIGHT)] = 4
    armour: Count = 0
    movement: Count | None = None
    factor: Count = 1
    steps: Annotated[int, Meta(ge=1, le=9)] = 1
    hex: str | int = ""
    lost: Count = 0
    suppressed: bool = False
    eliminated: bool = False
    arrives: Count = 0
    entry: tuple[str, ...] = ()


def make_unit(fields: Mapping[str, Any], charts: Charts, board: Board) -> Unit:
    stated = fit(dict(fields), Stated)
    check_id(stated.id, (*ENEMY_OF, *charts.formations, CLOSE_COMBAT), board)
    stated.formation = stated.formation and as_known(stated.formation, charts.formations)
    formation = charts.formations.get(stated.formation)
    if formation is not None and formation.side != stated.side:
        raise InputError(f"{formation.id} is a {formation.side} formation.")
    if stated.lost >= stated.steps:
        raise InputError("a unit that has lost all its steps is `eliminated`.")
    copied = [
        name
        for name in Stated.__struct_fields__
        if name not in ("movement", "hex", "lost", "eliminated", "entry")
    ]
    unit = Unit(**{name: getattr(stated, name) for name in copied})
    on_map = stated.hex not in ("", "off-map") and not stated.eliminated
    if on_map and unit.off_map:
        raise InputError("artillery and air units are off the map, and have no hex.")
    return replace(
        unit,
        formation="" if unit.off_map else stated.formation or stated.side,
        movement=stated.movement
        if stated.movement is not None
        else 8 * (unit.type is not Type.STATIC),
        hex=known_hex(str(stated.hex), board.index) if on_map else "",
        steps=0 if stated.eliminated else stated.steps - stated.lost,
        full_steps=stated.steps,
        entry=tuple(known_hex(where, board.index) for where in stated.entry if where != "off-map"),
    )


def opening(forces: Mapping[str, Fields], charts: Charts, board: Board) -> PanzerState:
    units: dict[str, Unit] = {}
    sides: dict[str, str] = {}
    for key, fields in forces.items():
        with noting(f"unit {key}"):
            unit = units[key] = make_unit(fields, charts, board)
            if not (unit.hex or unit.off_map or unit.eliminated or (unit.arrives and unit.entry)):
                raise InputError("give it a hex, or `arrives` and `entry`, or `eliminated = true`.")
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
