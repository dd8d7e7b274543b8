"""One side's appreciation of a turn: what its units are worth, and where they would stand well."""

from collections.abc import Sequence
from typing import NamedTuple

from hexside.games.desert_war.advice.goals import Roads, assign_goals, needs
from hexside.games.desert_war.advice.odds import Gunnery, Harm
from hexside.games.desert_war.advice.orders import Course
from hexside.games.desert_war.position import Play
from hexside.games.desert_war.units import ENEMY_OF, Unit
from hexside.hexes.labels import Hex

_LASTING = (0.0, 0.6, 0.85, 1.0)
"""By the turns still to come: how much disruption, and a weapon, count for."""
_HORIZON = (0.0, 0.55, 0.85, 1.0)
"""By the turns still to come: for how many of them a firefight is likely to go on as it stands."""
_WEAPON_PREMIUM = 0.7
_GARRISON_PREMIUM = (0.0, 1.0, 0.5, 0.3)
"""By the turns then left: the share of an objective's points that it is worth to clear it."""

_WORST_THREAT = 0.45
"""The chance that a unit draws the fire of its most dangerous enemy, beyond its share of all."""
_SHARING, _FEWEST_SHARING = 0.6, 3
_MOST_DANGER = 0.9
_SUPPRESSION = 0.85
_UNSEEN = 0.6
"""Indirect fire as a share of direct, and a passenger's as a share of its fire on foot."""
DISRUPTED_READINESS = 0.25

# The chance that an enemy is still in its hex after this turn's movement.
_VEHICLE_STAYS, _FOOT_STAYS = 0.45, 0.75
_COMES_ON = 0.22
"""The chance that an enemy drives towards a watcher."""


class Outlook(NamedTuple):
    """A turn of firefight from a hex."""

    offence: float
    """The points that the unit's best shot can expect."""
    danger: float
    """The share of the unit that it can expect to lose."""


class _Sighting(NamedTuple):
    enemy: Unit
    field: bytearray
    protection: int


class Survey:
    """The enemy is taken to stay where it is."""

    def __init__(self, play: Play, side: str, gunnery: Gunnery, roads: Roads) -> None:
        self.play, self.side, self.gunnery, self.roads = play, side, gunnery, roads
        self.left = play.charts.turns - play.turn
        """The turns after this one."""
        self.horizon, self.lasting = _by_turns(_HORIZON, self.left), _by_turns(_LASTING, self.left)
        self.losses = gunnery.losses(self.lasting)
        self._harms = [Harm(gunnery, level, self.losses) for level in range(gunnery.fatal + 1)]
        self._wrecks = {unit.wreck for unit in play.units.values()}

        afoot = [unit for unit in play.by_id() if not unit.carrier]
        self.units = [unit for unit in afoot if unit.side == side]
        self.enemies = [unit for unit in afoot if unit.side == ENEMY_OF[side] and unit.hex]
        self.riders = {unit.carrier: unit for unit in play.by_id() if unit.carrier}
        self.stakes = {unit.id: self._stake(unit) for unit in play.by_id()}
        """What each unit is worth to its side, with any passenger."""
        self.prizes = {enemy.id: self._prize(enemy, self.left) for enemy in self.enemies}
        self.later_prizes = {e.id: self._prize(e, self.left - 1) for e in self.enemies}
        """For fire that falls next turn."""
        self.hard = {unit.id: play.is_hard(unit) for unit in play.by_id()}
        self.needs = needs(play, side)
        self.goals = assign_goals(play, roads, side, self.units)
        self._sightings = [
            _Sighting(enemy, play.terrain.sight.field(enemy.hex), self.protection(enemy, enemy.hex))
            for enemy in self.enemies
        ]
        self.share = 1 / max(_FEWEST_SHARING, _SHARING * len(self.units))
        """How much of the enemy's fire falls to any one unit."""
        self._outlooks: dict[object, Outlook] = {}

    def opposite(self) -> "Survey":
        """The enemy's survey, of as much as this side can see."""
        return Survey(self.play, ENEMY_OF[self.side], self.gunnery, self.roads)

    def harm(self, unit: Unit) -> Harm:
        return self._harms[min(unit.disruption, self.gunnery.fatal)]

    def protection(self, unit: Unit, where: Hex) -> int:
        """Its defence and cover, if it were there."""
        cover = self.play.numbers.cover
        dug_in = unit.entrenched and where == unit.hex
        shelter = cover.entrenchment * dug_in + cover.wreck * (where in self._wrecks)
        return unit.defense + self.play.terrain.cover[where] + shelter

    def sighted_at(self, origin: Hex, where: Hex) -> int:
        """The distance, or -1 if it is out of sight."""
        return self.play.terrain.sight.field(origin)[self.play.board.index[where]] - 1

    def shot(self, firer: Unit, target: Unit, where: Hex) -> int | None:
        """The superiority of fire from where the firer is, at a target that has come to a hex."""
        distance = self.sighted_at(firer.hex, where)
        strength = self.gunnery.strength(firer, self.hard[target.id], distance)
        return None if strength is None else strength - self.protection(target, where)

    def overrun(self, firer: Unit, target: Unit) -> int | None:
        strength = self.gunnery.overrun_strength(firer, self.hard[target.id])
        return None if strength is None else strength - self.protection(target, target.hex)

    def mines(self, unit: Unit) -> int:
        mines = self.play.numbers.mines
        return mines.vehicle if unit.is_vehicle else mines.foot

    def stays(self, unit: Unit) -> float:
        """The chance that a unit does not move, knowing nothing of its orders."""
        rooted = unit.entrenched or unit.disruption or unit.hex in self.play.charts.objectives
        if rooted or not unit.movement or self.play.is_pinned(unit):
            return 1.0
        return _VEHICLE_STAYS if unit.is_vehicle else _FOOT_STAYS

    def outlook(self, unit: Unit, where: Hex) -> Outlook:
        protection, hard = self.protection(unit, where), self.hard[unit.id]
        key = where, unit.weapon, unit.attack, unit.range, protection, hard, unit.disruption
        if key not in self._outlooks:
            danger = self._danger(unit, where, protection)
            self._outlooks[key] = Outlook(self._offence(unit, where), danger)
        return self._outlooks[key]

    def firepower(self, unit: Unit, where: Hex, unloads: bool = False) -> float:
        """The points that a unit in good order can expect to win from a hex, after this turn."""
        offence, danger = self.outlook(unit, where)
        if rider := self.riders.get(unit.id):
            on_foot = self.outlook(rider, where).offence
            offence = offence + on_foot if unloads else max(offence, _UNSEEN * on_foot)
        return self.horizon * offence * (1 - _SUPPRESSION * danger)

    def progress(self, unit: Unit, where: Hex) -> float:
        """What it is worth to have come so much nearer to its goal."""
        goal = self.goals.get(unit.id)
        return goal.urge * (goal.costs[unit.hex] - goal.costs[where]) if goal else 0

    def risk(self, unit: Unit, where: Hex, unloads: bool = False) -> float:
        """The points that it can expect to lose there, after this turn."""
        stake, risk = self.stakes[unit.id], 0.0
        if unloads:
            rider = self.riders[unit.id]
            stake, risk = stake - self.stakes[rider.id], self.risk(rider, where)
        return risk + stake * self.horizon * self.outlook(unit, where).danger

    def standing(self, unit: Unit, where: Hex, unloads: bool = False) -> float:
        firefight = self.firepower(unit, where, unloads) - self.risk(unit, where, unloads)
        return firefight + self.progress(unit, where)

    def gains(self, course: Course) -> dict[str, float]:
        """The share of each enemy that a course can expect to destroy, taken by itself."""
        unit, gains = course.unit, {}
        if course.watch:
            chances = [(self._ambush(course, enemy), enemy.id) for enemy in self.enemies]
            best, target = max(chances, default=(0.0, ""))
            return {target: best} if best else {}
        if not (course.target or course.overrun or course.area):
            return {}
        for enemy, _, protection in self._sightings:
            harm = self.harm(enemy)
            if enemy.id == course.target:
                if (superiority := self.shot(unit, enemy, enemy.hex)) is not None:
                    gains[enemy.id] = harm[superiority]
            elif enemy.hex == course.overrun:
                if (superiority := self.overrun(unit, enemy)) is not None:
                    caught = self.stays(enemy) if enemy.is_vehicle else 1
                    gains[enemy.id] = harm[superiority] * caught
            elif enemy.hex in course.area:
                caught = self.stays(enemy) if course.later else 1
                gains[enemy.id] = harm[course.strength - protection] * caught
        return gains

    def gain(self, course: Course) -> float:
        return sum(share * self.prizes[enemy] for enemy, share in self.gains(course).items())

    def _ambush(self, course: Course, enemy: Unit) -> float:
        distance = self.play.board.distance(course.unit.hex, enemy.hex)
        to_come = max(0, distance - course.watch)
        if to_come > enemy.movement or self.stays(enemy) == 1:
            return 0
        at = max(1, min(distance - 1, course.watch))
        strength = self.gunnery.strength(course.unit, self.hard[enemy.id], at)
        if strength is None:
            return 0
        chance = _COMES_ON * (1 - to_come / (enemy.movement + 1))
        return chance * self.harm(enemy)[strength - enemy.defense]

    def _offence(self, unit: Unit, where: Hex) -> float:
        number, best = self.play.board.index[where], 0.0
        if not unit.weapon:
            return best
        for enemy, field, protection in self._sightings:
            distance, share = field[number] - 1, 1.0
            if distance < 0 and unit.indirect:
                distance, share = self.play.board.distance(where, enemy.hex), _UNSEEN
            strength = self.gunnery.strength(unit, self.hard[enemy.id], distance)
            if strength is not None:
                harm = self.harm(enemy)[strength - protection]
                best = max(best, share * harm * self.later_prizes[enemy.id])
        return best

    def _danger(self, unit: Unit, where: Hex, protection: int) -> float:
        number, hard, harm = self.play.board.index[where], self.hard[unit.id], self.harm(unit)
        worst = total = 0.0
        for enemy, field, _ in self._sightings:
            if 0 < field[number] <= enemy.range + 1:
                strength = self.gunnery.strengths(enemy, hard)[field[number] - 1]
                if strength is not None:
                    share = harm[strength - protection] * DISRUPTED_READINESS**enemy.disruption
                    worst, total = max(worst, share), total + share
        return min(_MOST_DANGER, _WORST_THREAT * worst + self.share * total)

    def _stake(self, unit: Unit) -> float:
        premium = _WEAPON_PREMIUM * self.lasting if unit.weapon else 0
        rider = self.riders.get(unit.id)
        return unit.value * (1 + premium) + (self._stake(rider) if rider else 0)

    def _prize(self, enemy: Unit, left: int) -> float:
        objective = self.play.charts.objectives.get(enemy.hex)
        in_the_way = _by_turns(_GARRISON_PREMIUM, left) * objective.points if objective else 0
        return self.stakes[enemy.id] + in_the_way


def _by_turns(weights: Sequence[float], left: int) -> float:
    """The last weight serves for any greater number of turns."""
    return weights[min(max(0, left), len(weights) - 1)]
