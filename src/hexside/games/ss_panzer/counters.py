"""Making a counter, as a table, a case or an override states it."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from hexside.components.files import fit
from hexside.components.kit import Count
from hexside.components.maps import known_hex
from hexside.components.shapes import as_known
from hexside.core.action import check_id
from hexside.core.errors import InputError
from hexside.games.ss_panzer.charts import Charts
from hexside.games.ss_panzer.numbers import Side
from hexside.games.ss_panzer.sequence import CLOSE_COMBAT
from hexside.games.ss_panzer.terrain import FARTHEST_SIGHT
from hexside.games.ss_panzer.units import ENEMY_OF, Type, Unit
from hexside.hexes.board import Board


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
    stated.formation = as_known(stated.formation, charts.formations)
    formation = charts.formations.get(stated.formation)
    if formation is not None and formation.side != stated.side:
        raise InputError(f"{formation.id} is a {formation.side} formation.")
    if stated.formation == CLOSE_COMBAT:
        raise InputError(f"{CLOSE_COMBAT} is the name of a chit. Give the formation another.")
    if stated.lost >= stated.steps:
        raise InputError("a unit that has lost all its steps is `eliminated`.")
    copied = [
        name
        for name in Stated.__struct_fields__
        if name not in ("movement", "hex", "lost", "eliminated", "arrives", "entry")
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
        arrives=0 if on_map or stated.eliminated else stated.arrives,
        entry=tuple(known_hex(where, board.index) for where in stated.entry if where != "off-map"),
    )
