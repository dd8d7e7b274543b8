"""The position, with the few facts that every chapter of the rules asks about."""

from collections.abc import Iterator

from hexside.core.ruling import Note, objection
from hexside.games.ss_panzer.clauses import Clause
from hexside.games.ss_panzer.indexes import BOTH, IndexedPosition
from hexside.games.ss_panzer.units import ENEMY_OF, SOVIET, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.shares import percent


class Play(IndexedPosition):
    def firers(self, side: str, where: Hex) -> list[Unit]:
        """The side's enemies in a hex that are able to fire."""
        stack = self.stacks.get(where, ())
        return [u for u in stack if u.side != side and self.allows(objections_to_shooting(self, u))]

    def kill_range(self, unit: Unit) -> int:
        return percent(unit.range, self.numbers.fire.kill_zone)

    def is_close_combat(self, where: Hex) -> bool:
        return self.flags[SOVIET][self.board.index[where]] == BOTH

    def enemies(self, side: str, where: Hex) -> list[Unit]:
        return [unit for unit in self.stacks.get(where, ()) if unit.side != side]

    def enemies_in_sight(self, unit: Unit, radius: int) -> list[Unit]:
        return self.enemies_among(unit.side, self.terrain.in_sight(unit.hex, radius))

    def enemies_among(self, side: str, bits: int) -> list[Unit]:
        """In a set of hexes such as `Sight.within` gives, in the order of their hexes."""
        bits &= self.held[ENEMY_OF[side]]
        found: list[Unit] = []
        while bits:
            number = bits.bit_length() - 1
            found[:0] = self.stacks[self.board.hexes[number]]
            bits ^= 1 << number
        return [unit for unit in found if unit.side != side]

    def lose_step(self, unit: Unit, *cites: str) -> None:
        if unit.steps > 1:
            self.change(unit, steps=unit.steps - 1)
            self.note("{unit:name} loses a step.", *cites, unit=unit.id)
        else:
            self.change(unit, steps=0, hex="", suppressed=False)
            self.note("{unit:name} is eliminated.", *cites, unit=unit.id, lost=[unit.id])


def objections_to_shooting(play: Play, firer: Unit) -> Iterator[Note]:
    if firer.suppressed:
        yield objection("{unit:name} is suppressed.", Clause.SUPPRESSED_SILENT, unit=firer.id)
    if play.is_close_combat(firer.hex):
        yield objection("Nobody fires out of a close combat.", Clause.NO_FIRE_IN_OR_OUT)
    if not firer.dice or not firer.range:
        yield objection("{unit:name} is unarmed.", Clause.FIRE, unit=firer.id)
