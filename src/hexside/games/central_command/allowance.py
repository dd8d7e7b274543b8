"""How far a unit can go in this phase."""

from hexside.games.central_command.position import Play
from hexside.games.central_command.units import Unit
from hexside.mechanics.movement import POINT

ENTRY_COST = POINT
"""CC-17.0b."""


def movement_left(play: Play, unit: Unit) -> int:
    share = 100 if unit.supplied else play.numbers.movement.unsupplied
    left = unit.movement * share // 100 * POINT
    return max(0, left - ENTRY_COST) if unit.id in play.state.tracks.entered else left
