"""The position, with the few facts that every chapter of the rules asks about."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from hexside.core.ruling import Note, objection
from hexside.games.red_god_of_war.clauses import Clause
from hexside.games.red_god_of_war.indexes import IndexedPosition
from hexside.games.red_god_of_war.units import Supply, Unit
from hexside.hexes.labels import Hex


class Play(IndexedPosition):
    def exerts_zone(self, stack: tuple[Unit, ...]) -> bool:
        small = 0
        for unit in stack:
            if unit.is_division:
                return True
            small += not unit.is_hq
        return small >= self.numbers.zones.small_units

    def every_hq(self, side: str) -> list[Unit]:
        """On the map or not."""
        units = self.units
        return [units[key] for key in self.roster.hqs[side]]

    def headquarters(self, side: str) -> list[Unit]:
        return [hq for hq in self.every_hq(side) if hq.hex]

    def in_range(self, hq: Unit, where: Hex) -> bool:
        discs = self.charts.discs
        return discs.packed[where] - discs.packed[hq.hex] in discs.steps(hq.range)

    def place(self, unit: Unit, where: Hex) -> Unit:
        if self.state.tracks.control.get(where, unit.side) != unit.side:
            self.track(control=self.tracks.control | {where: unit.side})
            words = "{place:name} is now in {holder:name} hands."
            self.note(words, Clause.VICTORY, place=where, holder=unit.side)
        return self.put(replace(self.units[unit.id], hex=where))

    def set_supply_points(self, side: str, points: int) -> None:
        self.track(supply_points=self.tracks.supply_points | {side: points})

    def eliminate(self, unit: Unit) -> None:
        unit = self.put(unit.with_steps(0))
        if unit.is_hq:
            returns = self.turn + self.numbers.headquarters.return_after
            self.change(unit, arrives=returns, entry=(), supply_points=0, supply=Supply.GENERAL)


def has_room(play: Play, units: Sequence[Unit], where: Hex) -> bool:
    if len(units) == 1 and play.board.index[where] not in play.full[units[0].is_division]:
        return True
    return play.allows(objections_to_stacking(play, units, where))


def objections_to_stacking(
    play: Play, units: Sequence[Unit], where: Hex, *, cleared: bool = False
) -> Iterator[Note]:
    """A kind counts only if a newcomer is of that kind. `cleared`: as if the hex were empty."""
    limits = play.numbers.stacking
    arriving = [unit.is_division for unit in units]
    stack = () if cleared else play.stack(where)
    kinds = arriving + [unit.is_division for unit in stack]
    if True in arriving and kinds.count(True) > limits.divisions:
        words = "{hex:name} can hold only {limit} divisions or corps."
        yield objection(words, Clause.STACKING, hex=where, limit=limits.divisions)
    if False in arriving and kinds.count(False) > limits.others:
        hqs = [Clause.HQ_STACKING] if any(u.is_hq for u in (*stack, *units)) else []
        words = "{hex:name} can hold only {limit} brigades, regiments and HQs."
        yield objection(words, Clause.STACKING, *hqs, hex=where, limit=limits.others)
