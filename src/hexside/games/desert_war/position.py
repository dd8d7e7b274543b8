"""The position, with the few facts that every chapter of the rules asks about."""

from hexside.games.desert_war.clauses import Clause
from hexside.games.desert_war.indexes import IndexedPosition, until_a_move
from hexside.games.desert_war.terrain import ENEMY, WRECK
from hexside.games.desert_war.units import Kind, Unit, by_id
from hexside.hexes.labels import Hex

_ARMOUR = (Kind.TANK, Kind.ARMOURED_CAR)


class Play(IndexedPosition):
    def by_id(self) -> list[Unit]:
        return by_id(self.units.values())

    def targets(self, where: Hex) -> list[Unit]:
        """What can be attacked in a hex: a passenger goes with its carrier."""
        return [unit for unit in self.stack(where) if not unit.carrier]

    def passenger(self, carrier: Unit) -> Unit | None:
        for unit in self.stacks.get(carrier.hex, ()):
            if unit.carrier == carrier.id:
                return unit
        return None

    def holds_enemy(self, side: str, where: Hex) -> bool:
        return where in self.stacks and any(unit.side != side for unit in self.stacks[where])

    def is_hard(self, unit: Unit) -> bool:
        if unit.kind in _ARMOUR:
            return True
        return unit.kind is Kind.APC and self.applies(Clause.HARD_CARRIERS)

    def is_pinned(self, unit: Unit) -> bool:
        return unit.pinned_through >= self.state.turn

    def has_old_wreck(self, where: Hex) -> bool:
        """This turn's wrecks do not count, or cover would depend on the order of the rolls."""
        return any(unit.wreck == where and not unit.hit for unit in self.units.values())

    @until_a_move
    def flags(self, side: str) -> bytearray:
        flags, index = bytearray(self.terrain.mines), self.board.index
        for unit in self.units.values():
            if unit.wreck:
                flags[index[unit.wreck]] |= WRECK
            elif unit.hex and unit.side != side:
                flags[index[unit.hex]] |= ENEMY
        return flags

    def place(self, unit: Unit, where: Hex) -> Unit:
        """Set a unit down by itself, with any passenger, and out of any plot or entrenchment."""
        return self.drive(unit, where, carrier="", path=(), order=None)

    def drive(self, unit: Unit, where: Hex, **fields: object) -> Unit:
        if unit.is_carrier and (passenger := self.passenger(unit)):
            self.change(passenger, hex=where, entrenched=False)
        return self.change(unit, hex=where, entrenched=False, **fields)
