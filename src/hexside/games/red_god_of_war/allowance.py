"""How far a unit can go in this phase."""

from functools import cache

from hexside.games.red_god_of_war.position import Play
from hexside.games.red_god_of_war.units import Unit
from hexside.mechanics.movement import POINT
from hexside.mechanics.shares import percent


def allowance(play: Play, unit: Unit) -> int:
    """Whole movement points, after supply and then weather."""
    numbers = play.numbers
    supply, weather = numbers.supply.movement[unit.supply], numbers.weather.movement
    return _after(unit.movement, supply, weather[play.state.tracks.weather])


@cache
def _after(printed: int, first_share: int, second_share: int) -> int:
    return percent(percent(printed, first_share), second_share)


def movement_left(play: Play, unit: Unit) -> int:
    return max(0, allowance(play, unit) * POINT - play.state.tracks.spent.get(unit.id, 0))


def end_move(play: Play, unit: Unit, cost: int) -> None:
    tracks = play.state.tracks
    moved = tracks.moved if unit.id in tracks.moved else (*tracks.moved, unit.id)
    # Only a mechanized unit has a use for what is left, unless a limit has been set to warn.
    if unit.is_mechanized or play.options.warn:
        spent = tracks.spent
        play.track(moved=moved, spent=spent | {unit.id: spent.get(unit.id, 0) + cost})
    else:
        play.track(moved=moved)
