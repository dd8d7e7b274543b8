"""Making a position: from a scenario, or from a case file."""

from collections.abc import Mapping

from msgspec.structs import replace

from hexside.components.files import fit, reading
from hexside.components.maps import hexside_ends, known_hex
from hexside.components.problems import noting, warn
from hexside.core.errors import InputError, unknown
from hexside.core.ruleset import Staging
from hexside.core.ruling import counted, listed
from hexside.core.state import State
from hexside.games.central_command.air import AirLosses
from hexside.games.central_command.charts import EDGES, Charts
from hexside.games.central_command.clauses import Clause
from hexside.games.central_command.combat import Declarations, GroundCombat
from hexside.games.central_command.counters import Stated, make_unit
from hexside.games.central_command.movement import Movement
from hexside.games.central_command.numbers import Conditions
from hexside.games.central_command.sequence import (
    PHASES,
    EndOfPlayerTurn,
    Opening,
    decision_in,
    phases_from,
)
from hexside.games.central_command.terrain import hexside
from hexside.games.central_command.tracks import Tracks
from hexside.games.central_command.units import ENEMY_OF, IRANIAN, US, Unit
from hexside.hexes.board import Board
from hexside.hexes.labels import Hex
from hexside.mechanics.forces import Fields, by_known_hex, restaged

GulfState = State[Unit, Tracks]


def air_id(side: str, job: str, where: Hex) -> str:
    return f"{side}-{job.replace('_', '-')}-{where}"


def painted_air(conditions: Conditions) -> dict[str, Fields]:
    """The air units that the conditions call for."""
    units: dict[str, Fields] = {}
    for side in ENEMY_OF:
        for job, field in (("interdicts", "over"), ("air_support", "defends")):
            for where in getattr(conditions.of(side), job):
                key, name = air_id(side, job, where), f"Air unit over {where}"
                units[key] = {"id": key, "side": side, "name": name, "type": "air", field: where}
    return units


def opening(forces: Mapping[str, Fields], charts: Charts, board: Board) -> GulfState:
    units = {}
    for key, fields in forces.items():
        with reading(f"unit {key}"):
            units[key] = make_unit(fields, board)
    holders: dict[str, str] = {}
    for unit in list(units.values()):
        with noting(f"unit {unit.id}"):
            _pair(units, unit, fit(dict(forces[unit.id]), Stated).mounted)
            if unit.hex and holders.setdefault(unit.hex, unit.side) != unit.side:
                raise InputError(f"{unit.hex} also holds an enemy unit.")
            waits = (
                unit.eliminated
                or (unit.arrives and unit.entry)
                or not (unit.is_ground or unit.is_helicopter)
            )
            if not unit.hex and not waits:
                raise InputError("give it a hex, or `arrives` and `entry`, or `eliminated = true`.")
    for edge, hexes in EDGES.items():
        stranded = sum(unit.entry == (edge,) for unit in units.values())
        if stranded and not any(where in board for where in hexes):
            warn(
                f"{counted(stranded, 'unit')} can enter only from the {edge}, which under "
                f"{Clause.SOVIET_EDGES} is {listed(hexes, 'or')}, and no such hex is in play",
                "Name hexes of your map as their `entry`.",
            )
    with reading("conditions"):
        return State(turn=1, units=units, tracks=_tracks(units, charts, board), stack=(Opening(),))


def stage(
    forces: Mapping[str, Fields], charts: Charts, board: Board, staging: Staging
) -> GulfState:
    forces = restaged(forces, staging.units)
    state = opening(forces, charts, board)
    state.turn = staging.turn
    if not staging.phase:
        return state
    letters = {name: letter for letter, name in PHASES.items() if letter in "ABCFGH"}
    stated = [fit(dict(fields), Stated) for fields in forces.values()]
    by_air = tuple(unit.id for unit in stated if unit.by_air)
    state.tracks = replace(state.tracks, phasing=staging.side, by_air=by_air)
    if staging.phase == "attack":
        _stage_attack(state, stated, board)
    elif staging.phase == "overrun":
        moving = Movement(staging.side, deferred=True)
        state.stack = (EndOfPlayerTurn(), AirLosses(), GroundCombat(staging.side), moving)
    elif letter := letters.get(staging.phase):
        asked, steps = decision_in(letter, staging.side), phases_from(letter)
        state.stack = tuple(reversed([asked, *steps[1:]] if asked else steps))
    else:
        raise InputError(unknown("phase", staging.phase, [*letters, "attack", "overrun"]))
    return state


def _stage_attack(state: GulfState, stated: list[Stated], board: Board) -> None:
    """From declaration straight to the dice, with supply and the defence's support as stated."""
    side = state.tracks.phasing
    pledged = tuple(
        (unit.id, known_hex(str(unit.defends), board.index))
        for unit in stated
        if unit.defends and unit.side != side
    )
    state.stack = (EndOfPlayerTurn(), AirLosses(), GroundCombat(side), Declarations(side, pledged))
    state.tracks = replace(state.tracks, chemical=max(1, state.tracks.chemical))


def _pair(units: dict[str, Unit], unit: Unit, mounted: bool | None) -> None:
    """Join a P and its C, whichever names the other. Together, they start mounted."""
    other = units.get(unit.partner) or next(
        (u for u in units.values() if u.partner == unit.id), None
    )
    if other is None:
        # A scenario may use one of the pair alone.
        units[unit.id] = replace(units[unit.id], partner="")
        if mounted:
            raise InputError("only a P with its `partner` can be mounted.")
        return
    if (
        unit.is_carrier == other.is_carrier
        or unit.side != other.side
        or other.partner not in ("", unit.id)
    ):
        raise InputError(f"it and {other.id} are not a passenger and its own carrier.")
    together = (unit.hex, unit.arrives) == (other.hex, other.arrives) and not (
        unit.eliminated or other.eliminated
    )
    if mounted and (unit.is_carrier or not together):
        raise InputError("only a P in the hex of its C can be mounted.")
    rides = together and not unit.is_carrier and mounted is not False
    units[unit.id] = replace(units[unit.id], partner=other.id, mounted=rides)


def _tracks(units: Mapping[str, Unit], charts: Charts, board: Board) -> Tracks:
    conditions = charts.conditions
    control: dict[str, str] = dict(
        by_known_hex(conditions.held, charts.victory_hexes or board.index)
    )
    strips = {known_hex(h, board.index): s for s in ENEMY_OF for h in conditions.of(s).strips}
    control |= strips
    for unit in units.values():
        if unit.hex in charts.victory_hexes and unit.is_ground and unit.side != IRANIAN:
            control[unit.hex] = unit.side
    destroyed = [hexside(*hexside_ends(key, board.index)) for key in conditions.destroyed]
    for a, b in destroyed:
        if not charts.terrain.is_bridge(a, b):
            raise InputError(f"there is no bridge between {a} and {b}.")
    return Tracks(
        phasing=US,
        control=control,
        strips=tuple(strips),
        airheads={
            known_hex(h, board.index): side
            for side in ENEMY_OF
            for h in conditions.of(side).airheads
        },
        destroyed=tuple(sorted(destroyed)),
        tunnel_blocked=conditions.tunnel_blocked,
        chemical=conditions.chemical,
    )
