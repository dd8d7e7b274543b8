"""What one of our units and each enemy could do to one another in the turns after this one."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hexside.games.desert_war.advice.forecast import Spot
from hexside.games.desert_war.advice.odds import Harm
from hexside.games.desert_war.advice.survey import DISRUPTED_READINESS, Survey
from hexside.games.desert_war.routes import objections_to_overrunning
from hexside.games.desert_war.units import Unit
from hexside.hexes.labels import Hex

_A_DISRUPTION = 0.43
"""As a share of a kill."""
_UNSEEN = 0.35
"""Indirect fire as a share of direct, and a passenger's as a share of its fire on foot."""
_MOVES_ON = 0.5
_STILL_THERE = 0.8
"""How much of next turn's shot is left in later turns."""
_CLOSE_RANGE, _CLOSING, _EACH_TURN_AWAY = 4, 0.4, 0.7
"""Later on, a unit that moves may have closed in, the less likely the farther off it is."""

# In sifting the hexes that a unit could go to.
_LATER, _DANGER = 0.4, 1.4


class Exchange(NamedTuple):
    """The share of its target that a shot can expect to destroy, with an entry for each enemy."""

    gives: list[float]
    gives_later: list[float]
    takes: list[float]
    takes_later: list[float]


class Duels:
    def __init__(self, survey: Survey, spots: Mapping[str, Sequence[Spot]]) -> None:
        """`spots` has every enemy that is not a passenger, batteries included."""
        self._survey, self._gunnery, play = survey, survey.gunnery, survey.play
        self.enemies = [play.units[enemy] for enemy in spots]
        self._spots = [
            [(at, chance, survey.protection(enemy, at) if at else 0) for at, chance in each]
            for enemy, each in zip(self.enemies, spots.values(), strict=True)
        ]
        fatal = self._gunnery.fatal
        self._harms = [
            Harm(self._gunnery, at, [_A_DISRUPTION * (n > at) for n in range(fatal)] + [1.0])
            for at in range(fatal + 1)
        ]
        self._overrunners = {
            unit.id for unit in play.by_id() if play.allows(objections_to_overrunning(unit, ""))
        }
        self._exchanges: dict[tuple[str, str, Hex], Exchange] = {}

    def harm(self, unit: Unit) -> Harm:
        return self._harms[min(unit.disruption, self._gunnery.fatal)]

    def exchange(self, unit: Unit, where: Hex) -> Exchange:
        key = unit.id, unit.weapon, where
        if key not in self._exchanges:
            self._exchanges[key] = self._exchange(unit, where)
        return self._exchanges[key]

    def standing(self, unit: Unit, where: Hex) -> float:
        """A rough worth of a hex, for choosing the moves to think about."""
        survey, now, later, danger = self._survey, 0.0, 0.0, 0.0
        rows = zip(self.enemies, *self.exchange(unit, where), strict=True)
        for enemy, gives, gives_later, takes, takes_later in rows:
            stake = survey.stakes[enemy.id]
            now, later = max(now, gives * stake), max(later, gives_later * stake)
            danger += takes * (DISRUPTED_READINESS if enemy.disruption else 1)
            danger += _LATER * takes_later
        risk = _DANGER * survey.share * danger * survey.stakes[unit.id]
        return survey.horizon * (now + _LATER * later - risk) + survey.progress(unit, where)

    def _exchange(self, unit: Unit, where: Hex) -> Exchange:
        play, exchange = self._survey.play, Exchange([], [], [], [])
        own = self._survey.protection(unit, where) if where else 0
        for enemy, spots in zip(self.enemies, self._spots, strict=True):
            gives = gives_later = takes = takes_later = 0.0
            for there, chance, protection in spots:
                distance, seen = 0, False
                if where and there:
                    sighted = play.terrain.sight.field(there)[play.board.index[where]]
                    seen = sighted > 0
                    distance = sighted - 1 if seen else play.board.distance(where, there)
                if there:
                    now, later = self._duel(unit, enemy, there, protection, distance, seen)
                    gives, gives_later = gives + chance * now, gives_later + chance * later
                if where:
                    now, later = self._duel(enemy, unit, where, own, distance, seen)
                    takes, takes_later = takes + chance * now, takes_later + chance * later
            for row, share in zip(exchange, (gives, gives_later, takes, takes_later), strict=True):
                row.append(share)
        return exchange

    def _duel(
        self, firer: Unit, target: Unit, where: Hex, protection: int, distance: int, seen: bool
    ) -> tuple[float, float]:
        """What a firer can expect of a shot next turn, and of one in a later turn."""
        harm, hard, now = self.harm(target), self._survey.hard[target.id], 0.0
        if firer.off_map:
            return now, self._blind(target, where) * harm[firer.attack - protection]
        if seen or firer.indirect:
            strength = self._gunnery.strength(firer, hard, distance)
            if strength is not None:
                now = harm[strength - protection] * (1 if seen else self._blind(target, where))
        later = _STILL_THERE * now
        if firer.movement and (strength := self._at_close_range(firer, hard, where)) is not None:
            closing = _CLOSING / (1 + _EACH_TURN_AWAY * distance / firer.movement)
            later = max(later, closing * harm[strength - protection])
        if seen and (rider := self._survey.riders.get(firer.id)):
            strength = self._gunnery.strength(rider, hard, distance)
            if strength is not None:
                later = max(later, _UNSEEN * harm[strength - protection])
        return now, later

    def _blind(self, target: Unit, where: Hex) -> float:
        return _UNSEEN * (self._survey.stays(target) if where == target.hex else _MOVES_ON)

    def _at_close_range(self, firer: Unit, hard: bool, where: Hex) -> int | None:
        play = self._survey.play
        may_overrun = not hard and firer.id in self._overrunners
        if may_overrun and play.numbers.overrun.closed.isdisjoint(play.board.terrain[where]):
            return self._gunnery.overrun_strength(firer, hard)
        return self._gunnery.strength(firer, hard, min(_CLOSE_RANGE, firer.range))
