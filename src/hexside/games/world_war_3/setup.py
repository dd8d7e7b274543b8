"""Making a position: from a scenario, or from a case file."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from hexside.components.files import keyword, reading
from hexside.components.problems import noting
from hexside.core.errors import InputError, unknown
from hexside.core.position import Setting
from hexside.core.ruleset import Staging
from hexside.core.state import State
from hexside.core.step import Step
from hexside.games.world_war_3.charts import Charts
from hexside.games.world_war_3.counters import make_unit
from hexside.games.world_war_3.position import Play
from hexside.games.world_war_3.sequence import (
    PHASES,
    EndOfPhase,
    EndOfTurn,
    Opening,
    PlayerTurn,
    StartOfTurn,
    phases_from,
)
from hexside.games.world_war_3.tracks import Tracks
from hexside.games.world_war_3.units import LEADERS, NEUTRAL, NUCLEAR, Type, Unit
from hexside.games.world_war_3.victory import Victory
from hexside.mechanics.forces import Fields

WorldState = State[Unit, Tracks]

_PLAIN_PHASES = {"movement": "land-movement", "combat": "land-combat"}


def scenario_forces(charts: Charts, nuclear: bool) -> dict[str, Fields]:
    forces = charts.lists.forces if charts.conditions.forces else {}
    return {
        k: row
        for k, row in forces.items()
        if nuclear or keyword(row.get("type", "")) not in NUCLEAR
    }


def opening(
    forces: Mapping[str, Fields], charts: Charts, sides: Sequence[str], places: Mapping[str, str]
) -> WorldState:
    """`places` gives the row of a unit that comes from the table of forces."""
    blocs = _blocs(forces, charts, sides)
    units = {}
    for key, fields in forces.items():
        with noting(places.get(key, "")), reading(f"unit {key}"):
            unit = units[key] = make_unit(fields, charts, blocs)
            if unit.side not in (*sides, NEUTRAL):
                raise InputError(f"the {unit.side} side does not play in this scenario.")
            if (
                unit.points
                and [bool(unit.hex), bool(unit.arrives), bool(unit.owed)].count(True) != 1
            ):
                raise InputError("give it one of a hex, a turn of arrival, or `owed`.")
    holders: dict[str, str] = {}
    for unit in units.values():
        holds = unit.hex and unit.ashore and not unit.origin
        if holds and holders.setdefault(unit.hex, unit.side) != unit.side:
            with noting(places.get(unit.id, "")):
                raise InputError(f"unit {unit.id}: {unit.hex} also holds an enemy land unit.")
    garrisons: Counter[str] = Counter()
    for unit in units.values():
        garrisons[unit.country] += unit.points * (unit.type is Type.SELF_DEFENCE)
    conditions = charts.conditions
    stated = dict(zip(charts.hexes(conditions.control), conditions.control.values(), strict=True))
    control = {
        where: side
        for where, side in (stated | holders).items()
        if side not in (NEUTRAL, blocs.get(charts.world.country.get(where, "")))
    }
    starting = {charts.known_country(c): n for c, n in conditions.garrisons.items()}
    tracks = Tracks(blocs, dict(+garrisons) | starting, control)
    return State(turn=1, units=units, tracks=tracks, stack=(Opening(),))


def _blocs(forces: Mapping[str, Fields], charts: Charts, sides: Sequence[str]) -> dict[str, str]:
    blocs = dict(charts.lists.blocs)
    if not charts.conditions.lists:
        # With no lists, a country is on the side of its units.
        blocs = {LEADERS[side]: side for side in sides}
        for row in forces.values():
            if "country" in row and "side" in row:
                blocs[keyword(str(row["country"]))] = keyword(str(row["side"]))
    blocs |= {charts.known_country(c): bloc for c, bloc in charts.conditions.blocs.items()}
    return {country: bloc for country, bloc in sorted(blocs.items()) if bloc in sides}


def stage(
    forces: Mapping[str, Fields], charts: Charts, setting: Setting, staging: Staging
) -> WorldState:
    state = opening(restaged(forces, staging.units), charts, setting.sides, {})
    begin_at(Play(setting, charts, state), staging)
    return state


def restaged(forces: Mapping[str, Fields], changes: Mapping[str, Fields]) -> dict[str, Fields]:
    """The forces with a case's units added or changed. A new place replaces the old one."""
    staged = dict(forces)
    for key, fields in changes.items():
        moved = not {"hex", "arrives", "owed"}.isdisjoint(fields)
        cleared: Fields = {"hex": "", "arrives": 0} if moved else {}
        staged[key] = staged.get(key, {}) | cleared | fields | {"id": key}
    return staged


def begin_at(play: Play, staging: Staging) -> None:
    """Put a set-up position at a case's turn and phase."""
    state, side = play.state, staging.side
    phase = _PLAIN_PHASES.get(staging.phase, staging.phase)
    state.turn = staging.turn
    if phase in ("", "deployment"):
        return
    order = play.order_of_play()
    rest: list[Step[Any]] = [*map(PlayerTurn, order[order.index(side) + 1 :]), EndOfTurn()]
    starts: dict[str, list[Step[Any]]] = {
        "alliances": [StartOfTurn()],
        "arrivals": [PlayerTurn(side), *rest],
        "victory": [Victory()],
    }
    purse = play.charts.conditions.purse
    for name, step in PHASES.items():
        later = phases_from(name, side)
        # Production counts its oil as it opens, unless the case says what there is to spend.
        counts = name == "production" and purse is None
        starts[name] = (
            [*later, *rest] if counts else [step(side), EndOfPhase(side, name), *later[1:], *rest]
        )
    if phase not in starts:
        raise InputError(unknown("phase", phase, ["deployment", *starts]))
    for unit in [unit for unit in play.units.values() if unit.choice]:
        play.change(unit, choice="", choice_rule="")
    if phase in PHASES:
        state.tracks = replace(state.tracks, phasing=side, phase=phase, purse=purse or 0)
    state.stack = tuple(reversed(starts[phase]))
