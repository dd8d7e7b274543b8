"""Overruns: attacks made during movement."""

from collections.abc import Iterator

from hexside.core.ruling import Note, limit
from hexside.core.step import Automatic
from hexside.games.red_god_of_war.allowance import movement_left
from hexside.games.red_god_of_war.clauses import Clause
from hexside.games.red_god_of_war.command import able_to_act
from hexside.games.red_god_of_war.numbers import Weather
from hexside.games.red_god_of_war.position import Play
from hexside.games.red_god_of_war.units import Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.movement import POINT, points


def overrun_cost(play: Play, unit: Unit, target: Hex) -> int | Note:
    entry = play.terrain.march[unit.is_mechanized].ground(unit.hex, target)
    return entry if isinstance(entry, Note) else entry + play.numbers.overrun.cost * POINT


def objections_to_overrunning(play: Play, unit: Unit, target: Hex) -> Iterator[Note]:
    """What an overrun asks of an adjacent unit, beyond what any attack does."""
    if not unit.is_mechanized:
        yield limit("Only tank and mechanized units overrun.", Clause.OVERRUN)
    if play.state.tracks.weather is Weather.MUD:
        yield limit("There are no overruns in mud.", Clause.OVERRUN)
    if not unit.supplied:
        yield limit("{unit:name} is not in combat supply.", Clause.OVERRUN, unit=unit.id)
    if unit.id in play.state.tracks.attacked:
        yield limit("{unit:name} has overrun in this phase.", Clause.OVERRUN, unit=unit.id)
    for kind in sorted(play.board.terrain[target] & play.numbers.overrun.closed):
        words = "There are no overruns into {terrain}."
        yield limit(words, Clause.OVERRUN, terrain=kind.replace("-", " "))
    if "river" in play.board.hexside(unit.hex, target):
        yield limit("There are no overruns across a river.", Clause.OVERRUN)
    cost, left = overrun_cost(play, unit, target), movement_left(play, unit)
    if isinstance(cost, Note):
        yield cost
    elif cost > left:
        words = "The overrun takes {cost} movement points, and {unit:name} has {left}."
        yield limit(words, Clause.OVERRUN, unit=unit.id, cost=points(cost), left=points(left))


def overrun_targets(play: Play, side: str) -> list[Hex]:
    targets: list[Hex] = []
    for key in able_to_act(play, side).overrunners:
        unit = play.units[key]
        for target in play.enemies_beside(unit) if unit.attack else ():
            if target not in targets and play.allows(objections_to_overrunning(play, unit, target)):
                targets.append(target)
    return targets


class Breakthrough(Automatic[Play], frozen=True, tag="breakthrough"):
    """The end of an overrun: the survivors enter the hex, or stop where they are."""

    target: Hex
    units: tuple[str, ...]

    def run(self, play: Play) -> None:
        units = play.present(self.units)
        if not units:
            return
        ids = [unit.id for unit in units]
        if play.stack(self.target):
            play.note("The overrun fails, and stops {units:name}.", Clause.OVERRUN, units=ids)
            return
        words = "The overrun carries {units:name} into {hex:name}."
        play.note(words, Clause.OVERRUN, units=ids, hex=self.target)
        for unit in units:
            play.place(unit, self.target)
        free = {unit.id for unit in units if movement_left(play, unit)}
        play.track(moved=tuple(unit for unit in play.tracks.moved if unit not in free))
