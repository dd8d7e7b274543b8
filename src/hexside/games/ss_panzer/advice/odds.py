"""The odds of fires that have not happened, between hexes that the units may not be in yet."""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from hexside.games.ss_panzer.air import allowing_for_scatter
from hexside.games.ss_panzer.fire import Kind, Shot, assess
from hexside.games.ss_panzer.position import Play
from hexside.games.ss_panzer.units import Type, Unit
from hexside.hexes.labels import Hex


class Odds(NamedTuple):
    hit: float = 0.0
    """The chance of at least suppressing."""
    step: float = 0.0


class Fate(NamedTuple):
    """What some fires do to one unit."""

    unhit: float
    steps: float
    """The steps that it can expect to keep."""


def fate(unit: Unit, fires: Sequence[Odds]) -> Fate:
    keeps = steps_kept(unit, fires)
    expected = sum([steps * chance for steps, chance in enumerate(keeps)])
    return Fate(prod([1 - fire.hit for fire in fires]), expected)


def steps_kept(unit: Unit, fires: Sequence[Odds]) -> list[float]:
    """The chance of each number of them, from none."""
    keeps = [0.0] * unit.steps + [1.0]
    for fire in fires:
        for steps in range(1, len(keeps)):
            keeps[steps - 1] += keeps[steps] * fire.step
            keeps[steps] *= 1 - fire.step
    return keeps


class Gunnery:
    """Asks the rules about each kind of shot once, on a spare copy of the position."""

    def __init__(self, play: Play) -> None:
        self._spare = play.copy()
        # With no flags, a close combat in the copy cannot leave its mark on the odds.
        self._spare.flags = {side: bytearray(len(play.board)) for side in play.flags}
        self._odds: dict[tuple[Kind, int, int, int, bool], Odds] = {}
        self._close: dict[tuple[str, str], float] = {}
        self._covers: dict[tuple[str, Hex], int] = {}
        self._kinds: dict[str, int] = {}
        self._counters: dict[object, int] = {}

    def kind(self, unit: Unit) -> int:
        """The same number for units that fire, and are fired at, alike."""
        if unit.id not in self._kinds:
            values = (unit.dice, unit.anti_tank, unit.anti_personnel, unit.range, unit.armour)
            counter = (unit.side, unit.type, values)
            self._kinds[unit.id] = self._counters.setdefault(counter, len(self._counters))
        return self._kinds[unit.id]

    def ranged(self, kind: Kind, firer: Unit, origin: Hex, target: Unit, where: Hex) -> Odds | None:
        """None if the target would be out of range or out of sight."""
        distance = self._spare.terrain.sight.field(origin)[self._spare.board.index[where]] - 1
        if not (firer.dice and 0 < distance <= firer.range):
            return None
        return self.odds(
            kind, firer, origin, target, where, distance > self._spare.kill_range(firer)
        )

    def close(self, firer: Unit, target: Unit) -> float:
        """The chance of taking a step in one round of close combat."""
        chance = self._close.get((firer.id, target.id))
        if chance is None:
            anywhere = self._spare.board.hexes[0]
            chance = self.odds(Kind.CLOSE, firer, anywhere, target, anywhere).step
            self._close[firer.id, target.id] = chance
        return chance

    def odds(
        self, kind: Kind, firer: Unit, origin: Hex, target: Unit, where: Hex, far: bool = False
    ) -> Odds:
        """`where` is the hex that gives the target its cover."""
        cover = self._covers.get((target.id, where))
        if cover is None:
            cover = self._covers[target.id, where] = self._spare.terrain.cover(target, where)
        key = (kind, self.kind(firer), self.kind(target), cover, far)
        if key not in self._odds:
            self._odds[key] = self._ask(
                kind, replace(firer, hex=origin), replace(target, hex=where)
            )
        return self._odds[key]

    def _ask(self, kind: Kind, firer: Unit, target: Unit) -> Odds:
        spare = self._spare
        spare.units.update({firer.id: firer, target.id: target})
        note = assess(spare, Shot(kind, firer.id, target.id, origin=target.hex))
        if firer.type is Type.AIR:
            note = allowing_for_scatter(spare, note)
        counts, throws = note.facts["chances"], note.facts["throws"]
        return Odds(1 - counts["miss"] / throws, counts["step-loss"] / throws)
