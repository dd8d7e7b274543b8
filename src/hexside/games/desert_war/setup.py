"""Making a position: from a scenario, or from a case file."""

from collections.abc import Mapping
from typing import Any

from hexside.components.kit import Kit
from hexside.components.problems import noting
from hexside.core.errors import InputError, unknown
from hexside.core.rulebook import Options
from hexside.core.ruleset import Staging
from hexside.core.state import State
from hexside.games.desert_war.charts import Charts
from hexside.games.desert_war.clauses import Clause
from hexside.games.desert_war.counters import make_unit
from hexside.games.desert_war.forces import deploy, force_list, set_up_rules
from hexside.games.desert_war.orders import Orders
from hexside.games.desert_war.sequence import Execution, Opening, Turn
from hexside.games.desert_war.tracks import Tracks
from hexside.games.desert_war.units import ENEMY_OF, Kind, Unit
from hexside.hexes.board import Board
from hexside.mechanics.forces import known_hexes

DesertState = State[Unit, Tracks]
Forces = dict[str, dict[str, Any]]


def order_of_battle(
    kit: Kit, charts: Charts, options: Options, board: Board
) -> tuple[Forces, Opening]:
    forces: Forces = {}
    corrections = []
    if charts.conditions.number == "12.4" and Clause.SET_UPS_SWAPPED not in options.off:
        corrections.append(Clause.SET_UPS_SWAPPED)
    for side in ENEMY_OF:
        rows = force_list(kit.tables["forces"], charts, options, side)
        corrections += [Clause(row.only_with) for row in rows if row.only_with]
        role = set_up_rules(charts.conditions, options, side)
        with noting("conditions") as attempt:
            known_hexes((*role.armour, *role.infantry, *role.guns), board.index)
        if attempt.failed:
            continue
        for unit in deploy(rows, charts, role):
            if forces.setdefault(unit["id"], unit | {"side": side})["side"] != side:
                raise InputError(f"both sides have units of the type {unit['type']!r}.")
    return forces, Opening(tuple(dict.fromkeys(corrections)))


def opening(
    forces: Forces, first: Opening, charts: Charts, board: Board, turn: int = 1
) -> DesertState:
    units = {}
    for key, fields in forces.items():
        with noting(f"unit {key}"):
            # A passenger is wherever its carrier is.
            ride = forces.get(str(fields.get("carrier")), {})
            with_carrier = {"hex": ride["hex"]} if "hex" in ride else {}
            units[key] = make_unit(fields | with_carrier | {"id": key}, charts, board, turn)
    holders: dict[str, str] = {}
    for unit in units.values():
        with noting(f"unit {unit.id}"):
            _check_carrier(unit, units)
            if not (unit.hex or unit.off_map or unit.eliminated):
                raise InputError("give it a hex.")
            passing = unit.carrier or forces[unit.id].get("overrunning")
            if unit.hex and not passing and holders.setdefault(unit.hex, unit.side) != unit.side:
                raise InputError(f"{unit.hex} also holds an enemy unit.")
    conditions = charts.conditions
    sides = {"attacker": conditions.attacking_side, "defender": ENEMY_OF[conditions.attacking_side]}
    tracks = Tracks(
        panic={side: conditions.of(side).panic for side in ENEMY_OF},
        control={
            h: sides[goal.holder] for h, goal in charts.objectives.items() if goal.holder in sides
        },
    )
    return State(turn=turn, units=units, tracks=tracks, stack=(first,))


def stage(
    forces: Forces, first: Opening, charts: Charts, board: Board, staging: Staging
) -> DesertState:
    stacks = {"setup": (first,), "orders": (Turn(),), "writing": (Execution(), Orders())}
    if staging.phase and staging.phase not in stacks:
        raise InputError(unknown("phase", staging.phase, stacks))
    changed = {key: forces.get(key, {}) | fields for key, fields in staging.units.items()}
    state = opening(forces | changed, first, charts, board, staging.turn)
    state.stack = stacks[staging.phase or "setup"]
    return state


def _check_carrier(unit: Unit, units: Mapping[str, Unit]) -> None:
    if not unit.carrier:
        return
    carriers = [u.id for u in units.values() if u.is_carrier and u.side == unit.side and u.hex]
    if unit.carrier not in carriers:
        raise InputError(unknown(f"{unit.side} carrier", unit.carrier, carriers))
    aboard = [other for other in units.values() if other.carrier == unit.carrier]
    if unit.kind not in (Kind.INFANTRY, Kind.GUN) or len(aboard) > 1 or unit.eliminated:
        raise InputError("a carrier holds one infantry unit or gun.")
