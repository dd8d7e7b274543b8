"""Making a counter, as a table, a case or an override states it."""

from typing import Annotated

from msgspec import Meta, Struct

from hexside.components.files import fit
from hexside.components.kit import Count
from hexside.components.maps import known_hex
from hexside.core.action import check_id
from hexside.core.errors import InputError
from hexside.games.red_god_of_war.numbers import Side
from hexside.games.red_god_of_war.units import GERMAN, SOVIET, Size, Supply, Type, Unit
from hexside.hexes.board import Board
from hexside.mechanics.forces import Fields


class Stated(Struct, forbid_unknown_fields=True):
    """A unit as units.csv, a case or an override states it. What is left out is the plainest."""

    side: Side
    id: str
    name: str = ""
    label: str = ""
    type: Type = Type.INFANTRY
    size: Size | None = None
    hq: str = ""
    division: str = ""
    attack: Count | None = None
    defense: Count | None = None
    movement: Count | None = None
    steps: Annotated[int, Meta(ge=1, le=99)] = 1
    reduced_attack: Count | None = None
    reduced_defense: Count | None = None
    range: Count | None = None
    hex: str | int = ""
    reduced: bool = False
    lost: Count = 0
    eliminated: bool = False
    supply: Supply | None = None
    supplied: bool = True
    supply_points: Count = 0
    has_attacked: bool = False
    attacked_earlier: bool = False
    """In an earlier turn, so that the reading decides whether it still counts."""
    activated: bool = True
    arrives: Count = 0
    entry: tuple[str, ...] = ()


def make_unit(fields: Fields, board: Board) -> Unit:
    stated = fit(fields, Stated)
    check_id(stated.id, [SOVIET, GERMAN], board)
    is_hq = stated.type is Type.HQ
    if (stated.range == 0 and is_hq) or (stated.range and not is_hq):
        raise InputError("HQs, and only HQs, have a range.")
    if is_hq and (stated.steps != 1 or stated.hq):
        raise InputError("an HQ has one step, and is assigned to no other HQ.")
    if stated.reduced and stated.steps == 1:
        raise InputError("a unit with one step has no reduced side.")
    if stated.lost >= stated.steps and not stated.eliminated:
        raise InputError("a unit that has lost all its steps is `eliminated`.")
    attack, defense = _or(stated.attack, int(not is_hq)), _or(stated.defense, int(not is_hq))
    short = Supply.GENERAL if is_hq else Supply.UNSUPPLIED
    command = Size.ARMY if stated.side == SOVIET else Size.CORPS
    unit = Unit(
        id=stated.id,
        side=stated.side,
        name=stated.name,
        label=stated.label,
        hex=known_hex(str(stated.hex), board.index) if stated.hex != "" else "",
        type=stated.type,
        size=stated.size or (command if is_hq else Size.REGIMENT),
        hq=stated.hq,
        division=stated.division,
        attack=attack,
        defense=defense,
        reverse=(
            _or(stated.reduced_attack, (attack + 1) // 2),
            _or(stated.reduced_defense, (defense + 1) // 2),
        ),
        movement=_or(stated.movement, _USUAL_MOVEMENT[stated.type]),
        steps=stated.steps,
        full_steps=stated.steps,
        supply=stated.supply or (Supply.COMBAT if stated.supplied else short),
        range=_or(stated.range, 4 if is_hq else 0),
        supply_points=stated.supply_points,
        has_attacked=stated.has_attacked or stated.attacked_earlier,
        arrives=stated.arrives,
        entry=tuple(known_hex(where, board.index) for where in stated.entry),
    )
    return unit.with_steps(
        0 if stated.eliminated else stated.steps - max(stated.lost, stated.reduced)
    )


_USUAL_MOVEMENT = {Type.INFANTRY: 4, Type.CAVALRY: 6, Type.HQ: 6, Type.MECHANIZED: 8, Type.TANK: 8}


def _or(stated: int | None, usual: int) -> int:
    return usual if stated is None else stated
