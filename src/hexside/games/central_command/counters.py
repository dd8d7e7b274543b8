"""Making a counter, as a table, a case or an override states it."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from hexside.components.files import fit
from hexside.components.kit import Count
from hexside.components.maps import known_hex
from hexside.core.action import check_id
from hexside.core.errors import InputError
from hexside.games.central_command.arrivals import WAYS_IN
from hexside.games.central_command.units import ENEMY_OF, IRANIAN, SOVIET, Size, Type, Unit
from hexside.hexes.board import Board


class Stated(Struct, forbid_unknown_fields=True):
    """A unit as units.csv, a case or an override states it. What is left out is the plainest."""

    id: str
    side: Literal["us", "soviet", "iranian"]
    name: str = ""
    label: str = ""
    type: Type = Type.INFANTRY
    size: Size = Size.COMPANY
    formation: str | int = ""
    branch: Literal["", "motor-rifle", "airborne", "air-assault"] = ""
    attack: Count = 1
    defense: Count = 1
    movement: Count | None = None
    range: Count | None = None
    back_attack: Count | None = None
    back_defense: Count | None = None
    back_movement: Count | None = None
    back_range: Count = 0
    partner: str = ""
    lift: Literal["", "light", "medium", "heavy"] = ""
    echelon: Count = 1
    stacking_points: Count = 0
    hex: str | int = ""
    mobile: bool = False
    mounted: bool | None = None
    eliminated: bool = False
    supplied: bool = True
    cut: bool = False
    by_air: bool = False
    air_supplied: bool = False
    defends: str | int = ""
    over: str = ""
    arrives: Count = 0
    entry: tuple[str, ...] = ()


def make_unit(fields: Mapping[str, Any], board: Board) -> Unit:
    stated = fit(dict(fields), Stated)
    check_id(stated.id, (*ENEMY_OF, IRANIAN), board)
    if (stated.side == IRANIAN) > (stated.type is Type.GARRISON):
        raise InputError("an Iranian unit is of the type garrison.")
    if (stated.branch and stated.side != SOVIET) or (
        stated.lift and stated.type is not Type.TRANSPORT_HELICOPTER
    ):
        raise InputError("only Soviet units have a branch, and only transport helicopters a lift.")
    kept = ("id", "side", "name", "label", "type", "size", "branch", "attack", "defense", "partner")
    unit = Unit(
        **{name: getattr(stated, name) for name in (*kept, "echelon", "stacking_points", "cut")}
    )
    movement = (
        stated.movement
        if stated.movement is not None
        else 20
        if unit.is_helicopter
        else 8 * unit.is_ground
    )
    back = (stated.back_attack, stated.back_defense, stated.back_movement)
    on_map = stated.hex not in ("", "off-map") and not stated.eliminated
    if on_map and unit.is_air:
        raise InputError("an air unit has no hex; `over` gives the hex that it interdicts.")
    if stated.over and not unit.is_air:
        raise InputError("only an air unit is `over` a hex.")
    if on_map and ("sea" in board.terrain[known_hex(str(stated.hex), board.index)]) != (
        unit.type is Type.BATTLESHIP
    ):
        raise InputError("the battleship starts at sea, and every other unit on land.")
    entry = stated.entry
    if stated.arrives and not (unit.is_ground or unit.is_helicopter):
        entry = entry or ("off-map",)
        if entry != ("off-map",):
            raise InputError("the only `entry` for an air unit or the battleship is off-map.")
    unit = replace(
        unit,
        formation=str(stated.formation) or stated.branch,
        movement=movement,
        range=stated.range if stated.range is not None else 4 * unit.is_artillery,
        reverse=None
        if back == (None, None, None)
        else (
            stated.attack if back[0] is None else back[0],
            stated.defense if back[1] is None else back[1],
            movement if back[2] is None else back[2],
            stated.back_range,
        ),
        lift=stated.lift or "light" * (unit.type is Type.TRANSPORT_HELICOPTER),
        hex=known_hex(str(stated.hex), board.index) if on_map else "",
        eliminated=stated.eliminated,
        has_line=stated.supplied,
        air_supplied=stated.air_supplied,
        over=stated.over and known_hex(stated.over, board.index),
        mission="interdict" if stated.over else "",
        arrives=stated.arrives,
        entry=tuple(way if way in WAYS_IN else known_hex(way, board.index) for way in entry),
    )
    if stated.mobile and unit.reverse is None:
        raise InputError(
            "it has no mobile side; give it back_attack, back_defense or back_movement."
        )
    return unit.flipped() if stated.mobile else unit
