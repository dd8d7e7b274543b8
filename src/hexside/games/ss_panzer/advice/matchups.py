"""Who beats whom. It depends only on the counters, and so lasts for a whole game."""

from collections.abc import Sequence

from hexside.games.ss_panzer.advice.melee import Fighter, Melee, melee
from hexside.games.ss_panzer.advice.odds import Gunnery
from hexside.games.ss_panzer.position import Play
from hexside.games.ss_panzer.units import Unit

FREEDOM = 0.5
"""An impulse in which a unit is free to act is worth this much of a round of its close combat..."""
PRESENCE = 0.08
"""...and this much, in steps, for the ground that any unit can take or keep."""
FREED = 0.6
"""The part of that which a unit gets back after winning a close combat."""
DANGER = 2.0


class Matchups:
    def __init__(self, play: Play, gunnery: Gunnery) -> None:
        self._gunnery = gunnery
        self._units = [unit for unit in play.units.values() if not unit.off_map]
        self._uses: dict[int, float] = {}
        self._melees: dict[object, Melee] = {}

    def use(self, unit: Unit) -> float:
        """What one free impulse of it is worth, in steps."""
        kind = self._gunnery.kind(unit)
        if kind not in self._uses:
            rates = [self._gunnery.close(unit, u) for u in self._units if u.side != unit.side]
            self._uses[kind] = FREEDOM * sum(rates) / max(1, len(rates)) + PRESENCE
        return self._uses[kind]

    def melee(self, ours: Sequence[Unit], theirs: Sequence[Unit], holding: bool) -> Melee:
        kind = self._gunnery.kind
        key = (holding, *sorted([(kind(unit), unit.steps) for unit in (*ours, *theirs)]))
        if key not in self._melees:
            ours, theirs = self._as_shot_at(ours, theirs), self._as_shot_at(theirs, ours)
            sides = self._fighters(ours, theirs), self._fighters(theirs, ours)
            self._melees[key] = melee(*sides, holding)
        return self._melees[key]

    def _as_shot_at(self, targets: Sequence[Unit], firers: Sequence[Unit]) -> list[Unit]:
        """The soft and the dangerous go first."""
        close = self._gunnery.close

        def appeal(target: Unit) -> tuple[float, int]:
            danger = max(close(target, firer) for firer in firers) / target.steps
            return sum(close(f, target) for f in firers) * (1 + DANGER * danger), -target.steps

        return sorted(targets, key=appeal, reverse=True)

    def _fighters(self, side: Sequence[Unit], enemies: Sequence[Unit]) -> tuple[Fighter, ...]:
        close = self._gunnery.close
        return tuple(
            Fighter(u.steps, FREED * self.use(u), tuple([close(u, enemy) for enemy in enemies]))
            for u in side
        )
