"""The odds of attacks that have not been ordered yet, between units that are not there yet."""

from collections.abc import Sequence

from hexside.games.desert_war.charts import ELIMINATED, NO_EFFECT, PINNED
from hexside.games.desert_war.position import Play
from hexside.games.desert_war.units import Unit

Levels = Sequence[float]
"""The chance of each level of disruption. The last, the fatal one, stands for any elimination."""

_FACES = 6
_LEFT_AFTER_A_LEVEL = 0.7
"""The share of a unit's worth that each level of disruption leaves."""


class Gunnery:
    """The game's charts as arithmetic. `Attack.superiority` needs a position for every shot."""

    def __init__(self, play: Play) -> None:
        self._charts = play.charts
        self.fatal = play.numbers.disruption.fatal
        self.recovery = max(0, _FACES + 1 - play.numbers.disruption.recover_on) / _FACES
        self._strengths: dict[tuple[str, int, int, bool], list[int | None]] = {}
        self._results: dict[int, list[tuple[int, float]]] = {}
        self._hits: dict[int, float] = {}

    def strengths(self, firer: Unit, hard: bool) -> list[int | None]:
        """Its attack at each distance as far as its range, or None where it can do no harm."""
        key = firer.weapon, firer.attack, firer.range, hard
        if key not in self._strengths:
            distances = range(firer.range + 1)
            self._strengths[key] = [self._strength(firer, hard, max(1, n)) for n in distances]
        return self._strengths[key]

    def strength(self, firer: Unit, hard: bool, distance: int) -> int | None:
        return self.strengths(firer, hard)[distance] if 0 <= distance <= firer.range else None

    def overrun_strength(self, firer: Unit, hard: bool) -> int | None:
        strength = self.strength(firer, hard, 1)
        if strength is None or hard:
            return strength
        return strength + self._charts.numbers.overrun.soft_bonus

    def hit(self, superiority: int) -> float:
        """The chance of any result at all, which is enough to stop a move."""
        if superiority not in self._hits:
            self._hits[superiority] = 1 - self._chances(superiority).get(NO_EFFECT, 0) / _FACES
        return self._hits[superiority]

    def certain(self, level: int, chance: float = 1.0) -> list[float]:
        levels = [0.0] * (self.fatal + 1)
        levels[min(level, self.fatal)] = chance
        return levels

    def strike(self, levels: Levels, superiority: int, chance: float = 1.0) -> list[float]:
        """What the levels become after an attack that has this chance of being made."""
        after, fatal = list(levels), self.fatal
        for level in range(fatal):
            if exposed := levels[level] * chance:
                for added, share in self._disruptions(superiority):
                    after[level] -= exposed * share
                    after[min(level + added, fatal)] += exposed * share
        return after

    def losses(self, lasting: float) -> list[float]:
        """The share of a unit that is lost at each level, if disruption counts for this much."""
        return [lasting * (1 - _LEFT_AFTER_A_LEVEL**level) for level in range(self.fatal)] + [1.0]

    def _strength(self, firer: Unit, hard: bool, distance: int) -> int | None:
        if firer.weapon in ("", "H"):
            return firer.attack if firer.weapon else None
        effect = self._charts.weapons.effect(firer.weapon, hard, distance)
        limit = firer.attack if hard else self._charts.numbers.fire.soft_limit
        return None if effect is None else min(firer.attack, limit) + effect

    def _chances(self, superiority: int) -> dict[str, int]:
        table = self._charts.table
        return table.chances(table.column(superiority))

    def _disruptions(self, superiority: int) -> list[tuple[int, float]]:
        if superiority not in self._results:
            self._results[superiority] = [
                (self.fatal if result == ELIMINATED else int(result[1:]), faces / _FACES)
                for result, faces in self._chances(superiority).items()
                if result not in (NO_EFFECT, PINNED)
            ]
        return self._results[superiority]


class Harm(dict[int, float]):
    """By superiority, the share of a unit at one level that an attack can expect to destroy."""

    def __init__(self, gunnery: Gunnery, level: int, losses: Sequence[float]) -> None:
        self._gunnery, self._level, self._losses = gunnery, level, losses

    def __missing__(self, superiority: int) -> float:
        levels = self._gunnery.strike(self._gunnery.certain(self._level), superiority)
        lost = sum(chance * loss for chance, loss in zip(levels, self._losses, strict=True))
        self[superiority] = harm = lost - self._losses[self._level]
        return harm
