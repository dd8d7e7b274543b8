"""Making a counter, as a table, a case or an override states it."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from hexside.components.files import fit
from hexside.components.kit import Count
from hexside.components.maps import known_hex
from hexside.core.action import check_id
from hexside.core.errors import InputError, unknown
from hexside.games.desert_war.charts import Charts, Weapon
from hexside.games.desert_war.numbers import Side
from hexside.games.desert_war.units import ENEMY_OF, Kind, Unit
from hexside.hexes.board import Board

# For a unit that names no type: its weapon, attack, range, defence and movement.
_PLAINEST = {
    Kind.TANK: ("M", 8, 12, 8, 6),
    Kind.ARMOURED_CAR: ("R", 4, 6, 4, 10),
    Kind.APC: ("R", 3, 6, 3, 8),
    Kind.TRUCK: ("", 0, 0, 1, 8),
    Kind.INFANTRY: ("R", 4, 6, 4, 2),
    Kind.GUN: ("A", 8, 12, 3, 0),
    Kind.BATTERY: ("H", 4, 0, 0, 0),
}


class Stated(Struct, forbid_unknown_fields=True, rename={"weapon": "class"}):
    """A unit as a force list, a case or an override states it."""

    id: str
    side: Side | None = None
    type: str = ""
    name: str = ""
    label: str = ""
    kind: Kind | None = None
    weapon: Weapon | None = None
    attack: Count | None = None
    range: Count | None = None
    defense: Count | None = None
    movement: Count | None = None
    value: Count | None = None
    indirect: bool | None = None
    hex: str | int = ""
    carrier: str = ""
    entrenched: bool = False
    pinned: bool = False
    disruption: Count = 0
    eliminated: bool = False
    overrunning: bool = False
    """It is passing through an enemy's hex."""


def make_unit(fields: Mapping[str, Any], charts: Charts, board: Board, turn: int) -> Unit:
    stated = fit(dict(fields), Stated)
    check_id(stated.id, ENEMY_OF, board)
    kinds = [str(kind) for kind in Kind]
    if stated.type in charts.types:
        row = charts.types[stated.type]
        printed = {name: getattr(row, name) for name in row.__struct_fields__ if name != "name"}
        printed["type"] = printed.pop("id")
    elif stated.type in ("", *kinds):
        kind = Kind(stated.type or stated.kind or Kind.TANK)
        names = ("weapon", "attack", "range", "defense", "movement")
        printed = dict(zip(names, _PLAINEST[kind], strict=True)) | {"kind": kind, "value": 1}
    else:
        raise InputError(unknown("type", stated.type, [*charts.types, *kinds]))
    for name in (
        "side",
        "kind",
        "weapon",
        "attack",
        "range",
        "defense",
        "movement",
        "value",
        "indirect",
    ):
        if getattr(stated, name) is not None:
            printed[name] = getattr(stated, name)
    if "side" not in printed:
        raise InputError("give it a side, or a type that has one.")
    if printed["kind"] is Kind.BATTERY and stated.hex != "":
        raise InputError("a battery is off the map, and has no hex.")
    where = known_hex(str(stated.hex), board.index) if stated.hex != "" else ""
    printed["label"] = stated.label or printed.get("label", "")
    return Unit(
        **printed,
        id=stated.id,
        name=stated.name,
        hex="" if stated.eliminated else where,
        wreck=where if stated.eliminated else "",
        eliminated=stated.eliminated,
        carrier=stated.carrier,
        entrenched=stated.entrenched,
        pinned_through=turn if stated.pinned else 0,
        disruption=stated.disruption,
    )
