"""Making a position: from a scenario, or from a case file."""

from collections.abc import Mapping
from typing import Any

from hexside.components.files import fit
from hexside.components.kit import Kit, Scenario
from hexside.components.problems import noting, reading
from hexside.components.shapes import suggested
from hexside.core.action import id_among
from hexside.core.errors import InputError, quoted
from hexside.core.position import Setting
from hexside.core.ruleset import Staging
from hexside.core.state import State
from hexside.core.step import Step
from hexside.games.classic.charts import Charts
from hexside.games.classic.counters import PLACING, make_unit, plain_fields, rows_of
from hexside.games.classic.losses import check_morale
from hexside.games.classic.phases import is_called
from hexside.games.classic.places import hexes_named
from hexside.games.classic.position import ClassicState, Play, by_turn
from hexside.games.classic.rows import Stated
from hexside.games.classic.sequence import (
    EndOfGame,
    EndOfTurn,
    OpenPhase,
    OpenTurn,
    weathers_of_turn,
)
from hexside.games.classic.stacking import objections_to_stacking
from hexside.games.classic.tracks import Tracks
from hexside.games.classic.units import Unit
from hexside.mechanics.forces import Fields, restaged


def counters_of(kit: Kit, charts: Charts) -> dict[str, Fields]:
    """Every counter in the box, as the errata in force have it, and with no place."""
    counters = rows_of(kit.tables["units"])
    for change in charts.changes:
        counters |= {key: counters[key] | fields for key, fields in change.units.items()}
    return {
        key: {name: value for name, value in fields.items() if name not in PLACING}
        for key, fields in counters.items()
    }


def forces_of(card: Scenario, counters: Mapping[str, Fields], charts: Charts) -> dict[str, Fields]:
    placings = [("setup", key, Fields(hex=where)) for key, where in card.setup.items()]
    for number, group in enumerate(card.reinforcements, 1):
        arrival = Fields(arrives=group.turn, entry=group.entry)
        placings += [(f"reinforcements: no. {number}", key, arrival) for key in group.units]
    forces: dict[str, Fields] = {}
    for place, typed, placing in placings:
        key = id_among(typed, counters)
        with noting(place):
            if key not in counters:
                advice = suggested(key, counters) if counters else "Add it to the counters."
                raise InputError(f"There is no unit {quoted(key)}. {advice}")
            if key in forces:
                raise InputError(f"{quoted(key)} is placed twice. Keep one of its places.")
            forces[key] = counters[key] | placing
    for change in charts.changes:
        moved = {
            key: {name: fields[name] for name in PLACING if name in fields}
            for key, fields in change.units.items()
            if key in forces
        }
        forces = restaged(forces, moved)
    return forces


def opening(
    setting: Setting, charts: Charts, forces: Mapping[str, Fields], *, named_in_setup: bool = False
) -> Play:
    play = Play(setting, charts, State(1, dict[str, Unit](), Tracks(), (OpenTurn(),)))
    for key, fields in forces.items():
        is_set_up = named_in_setup and fields.get("hex")
        with noting(f"setup: {key}" if is_set_up else f"unit {key}"):
            unit = make_unit(fields, setting.sides, setting.board, charts.settings.steps.per_unit)
            if any(other.side != unit.side for other in play.stack(unit.hex)):
                raise InputError(f"{unit.hex} also holds an enemy unit. Put one of them elsewhere.")
            places = bool(unit.hex) + bool(unit.arrives) + (unit.eliminated or unit.exited)
            if places != 1 or (unit.arrives and not unit.entry):
                raise InputError(
                    "it needs one place. Give it a `hex`, or `arrives` and `entry`, or "
                    "`eliminated = true`."
                )
            play.put(unit)
    start = charts.start
    control = {
        where: "" for hexes in (charts.objectives, *charts.depots.values()) for where in hexes
    }
    for objective, hexes in charts.scoring:
        control |= dict.fromkeys(hexes, objective.held_by) if objective.held_by else {}
    control |= {where: stack[0].side for where, stack in play.stacks.items() if where in control}
    for word, side in start.control.items():
        control |= dict.fromkeys(hexes_named(setting.board, [word]), side)
    play.track(
        control=control,
        air=start.air_points,
        replacements=start.replacement_points,
        morale_losses=start.losses,
        lost={side: lost for side, lost in start.losses.items() if side in setting.sides},
        exited=start.exited,
    )
    check_morale(play)
    return play


def check_setup(play: Play) -> None:
    """A case may state any position, but a scenario must start from a legal one."""
    for where, stack in play.stacks.items():
        last = stack[-1]
        with noting(f"setup: {last.id}"):
            for objection in objections_to_stacking(play, stack, where):
                if not play.law.waives(objection):
                    words = objection.sentence(str)
                    raise InputError(
                        f"{words} Put {last.id} elsewhere, or raise the stacking limit."
                    )
            for unit in stack:
                if play.charts.terrain.entry(play.charts.mobility(unit), where).cost is None:
                    raise InputError(f"{where} is closed to {unit.id}. Put the unit elsewhere.")


def stage(
    setting: Setting,
    charts: Charts,
    counters: Mapping[str, Fields],
    forces: Mapping[str, Fields],
    staging: Staging,
) -> ClassicState:
    """A unit that is given no side is the game's own counter of that id."""
    changes = {}
    for key, stated in staging.units.items():
        with reading(f"unit {key}"):
            changes[key if "side" in stated else id_among(key, counters)] = plain_fields(stated)
    printed = {
        key: counters[key] for key in changes if key in counters and "side" not in changes[key]
    }
    forces = restaged(printed | dict(forces if charts.start.forces else {}), changes)
    play = opening(setting, charts, forces)
    play.set_turn(staging.turn)
    if staging.phase in ("", "start", "start-of-turn"):
        return play.state
    stated_units = [fit(forces[key], Stated) for key in changes]
    settings = charts.settings
    play.track(
        weather=(weathers_of_turn(play) or ("clear",))[0],
        air=_in_hand(settings.air.points, staging.turn) | play.tracks.air,
        replacements=_in_hand(settings.replacements.points, staging.turn)
        | play.tracks.replacements,
        **{
            deed: tuple(unit.id for unit in stated_units if getattr(unit, deed))
            for deed in ("moved", "attacked", "defended")
        },
    )
    play.set_steps([_first_step(charts, staging)])
    return play.state


def _in_hand(points: Mapping[str, tuple[int, ...]], turn: int) -> dict[str, int]:
    return {side: by_turn(each, turn) for side, each in points.items()}


def _first_step(charts: Charts, staging: Staging) -> Step[Any]:
    ends: dict[str, Step[Any]] = {"end-of-turn": EndOfTurn(), "victory": EndOfGame()}
    own = {at: phase for at, phase in enumerate(charts.phases) if phase.side == staging.side}
    # Of several phases of a kind, the one meant is the ordinary one.
    for at in sorted(own, key=lambda at: bool(own[at].name or own[at].types or own[at].along)):
        if is_called(own[at], staging.phase):
            return OpenPhase(at, staged=True)
    if staging.phase not in ends:
        names = ["start", *dict.fromkeys(p.name or p.kind for p in own.values()), *ends]
        raise InputError(
            f"There is no phase {quoted(staging.phase)}. {suggested(staging.phase, names)}"
        )
    return ends[staging.phase]
