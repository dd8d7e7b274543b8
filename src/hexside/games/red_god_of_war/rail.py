"""Rail movement."""

from collections.abc import Iterator

from hexside.core.ruling import Note, limit, objection
from hexside.games.red_god_of_war.clauses import Clause
from hexside.games.red_god_of_war.position import Play
from hexside.games.red_god_of_war.units import GERMAN, Size, Unit
from hexside.mechanics.movement import POINT, Reach, points
from hexside.mechanics.zones import ENEMY_ZONE

DIVISION = POINT
"""Loads are counted in twelfths of a division, as costs are in twelfths of a point."""


def is_mechanized_regiment(unit: Unit) -> bool:
    return unit.side == GERMAN and bool(unit.division)


def counts_for_more(play: Play, unit: Unit) -> bool:
    """Whether its division is more than one division's load."""
    return is_mechanized_regiment(unit) and play.applies(Clause.RAIL_REGIMENTS)


def load(play: Play, unit: Unit) -> int:
    loads = play.numbers.rail
    if unit.is_division:
        return DIVISION if unit.size is Size.DIVISION else loads.corps * DIVISION
    if counts_for_more(play, unit):
        return DIVISION // loads.mechanized_regiments
    return DIVISION // loads.small_units


def capacity_left(play: Play, side: str) -> int:
    railed = [play.units[unit] for unit in play.tracks.railed]
    used = sum(load(play, unit) for unit in railed if unit.side == side)
    return play.charts.conditions.of(side).rail * DIVISION - used


def railway(play: Play, unit: Unit) -> Reach:
    return play.terrain.rail[unit.side].reach(play.flags[unit.side], [unit.hex])


def objections_to_following(play: Play, unit: Unit) -> Iterator[Note]:
    """To going by rail after other regiments of its division."""
    gone = sum(play.units[other].division == unit.division for other in play.tracks.railed)
    if gone >= 2 and counts_for_more(play, unit):
        words = "Two regiments of this division have gone by rail this turn; the third must wait."
        yield objection(words, Clause.RAIL_REGIMENTS)


def objections_to_entraining(play: Play, unit: Unit, mechanized_phase: bool) -> Iterator[Note]:
    if mechanized_phase or unit.id in play.tracks.spent:
        yield limit("A rail move is a unit's whole move in the movement phase.", Clause.RAIL)
    if unit.hex not in play.terrain.stations:
        yield objection("{unit:name} is not on a railway.", Clause.RAIL, unit=unit.id)
    if play.contact(unit.side, unit.hex) & ENEMY_ZONE:
        yield limit("No train starts in an enemy zone of control.", Clause.RAIL)
    yield from objections_to_following(play, unit)
    left = capacity_left(play, unit.side)
    if load(play, unit) > left:
        yield objection(
            "Counted in divisions, {unit:name} is a load of {load}, and {left} can still go.",
            Clause.RAIL_CAPACITY,
            *([Clause.RAIL_REGIMENTS] if counts_for_more(play, unit) else []),
            unit=unit.id,
            load=points(load(play, unit)),
            left=points(max(0, left)),
        )
    if play.charts.source_numbers[unit.side].isdisjoint(railway(play, unit).numbers):
        yield limit("No open railway runs from there to a supply source.", Clause.RAIL)
