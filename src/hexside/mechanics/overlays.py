"""Overlays that many games have."""

from typing import Any

from hexside.core.display import Shade
from hexside.mechanics.movement import Reach, points
from hexside.mechanics.zones import ENEMY_ZONE, ZonedPosition


def in_reach(reach: Reach, *cites: str) -> Shade:
    costs = {where: points(reach.cost(where)) for where in reach.hexes()[1:]}
    return Shade("In reach, at this cost", costs, cites)


def enemy_zones(play: ZonedPosition[Any, Any], side: str, *cites: str) -> Shade:
    flagged = zip(play.board.hexes, play.flags[side], strict=True)
    hexes = {where: "" for where, flags in flagged if flags & ENEMY_ZONE}
    return Shade("Enemy zone of control", hexes, cites, hostile=True)
