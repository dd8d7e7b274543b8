"""What hexes, units and the way off the map are worth, in victory points."""

from collections import defaultdict
from collections.abc import Iterator

from hexside.games.classic import victory
from hexside.games.classic.attackers import barrage_of
from hexside.games.classic.losses import groups_of
from hexside.games.classic.position import Play
from hexside.games.classic.settings import Phase
from hexside.games.classic.units import Unit
from hexside.hexes.labels import Hex

ARMIES = 2.0
"""Both armies' fighting strength, as a multiple of all that they fight for."""
MORALE = 0.25
"""The share of the same that a demoralised army forfeits."""
_TURNS_AHEAD = 30


def power(unit: Unit) -> float:
    attack = max(unit.attack, barrage_of(unit) if unit.range > 1 else 0)
    return (attack + unit.defense) / 2 + 0.25 if unit.steps else 0


class Stakes:
    def __init__(self, play: Play) -> None:
        self._play, rule, sides = play, play.settings.victory, play.setting.sides
        self.to_come = list(_phases_to_come(play))
        """Each later phase, with its turn."""
        self.moves_left = dict.fromkeys(sides, 0)
        for _, phase in self.to_come:
            self.moves_left[phase.side] += phase.kind == "movement" and not phase.along
        self.hexes: dict[Hex, float] = defaultdict(float)
        """What holding each is worth, against the enemy's holding it."""
        for objective, hexes in play.charts.scoring:
            times = play.charts.turns - play.turn + 1 if objective.each_turn else 1
            for where in hexes:
                self.hexes[where] += objective.points * times * (1 if objective.side else 2)
        units = [unit for unit in play.units.values() if unit.steps and not unit.exited]
        self._loss = dict.fromkeys(sides, rule.losses)
        self._exit = {side: rule.exit_points * bool(play.charts.exits.get(side)) for side in sides}
        self._win = max(10.0, self._at_stake(units))
        self._add_goals()
        self.hexes = {where: worth for where, worth in self.hexes.items() if worth > 0}
        self._all = self._at_stake(units)
        left = max(self.moves_left.values())
        total = sum(map(power, units)) or 1
        self._power = ARMIES * self._all / total * (left + 0.1) / (left + 2)
        self._steps: dict[tuple[str, int], list[float]] = {}
        self.mean_power = total / (len(units) or 1)
        self.mean_unit = sum(map(self.unit, units)) / (len(units) or 1)

    def unit(self, unit: Unit) -> float:
        """What its loss would cost its side."""
        return sum(self.steps(unit))

    def steps(self, unit: Unit) -> list[float]:
        """The same for each of its steps, in the order that it would lose them."""
        key = unit.id, unit.steps
        if key not in self._steps:
            worths = [self._worth(unit.with_steps(n)) for n in range(unit.steps, 0, -1)]
            self._steps[key] = [a - b for a, b in zip(worths, [*worths[1:], 0], strict=False)]
        return self._steps[key]

    def exit(self, unit: Unit) -> float:
        return self._exit[unit.side] * unit.measure(self._play.settings.victory.exits_count)

    def presence(self, unit: Unit) -> float:
        """What it is worth to have it on the map."""
        return self._power * power(unit)

    def lead(self, side: str) -> float:
        """If the game ended now."""
        play = self._play
        return victory.score(play, side).total - victory.score(play, play.enemy_of(side)).total

    def is_winning(self, side: str) -> bool:
        rule, lead = self._play.settings.victory, self.lead(side)
        margin = max(1, rule.margin)
        return lead >= margin or (lead > -margin and rule.otherwise == side)

    def _worth(self, unit: Unit) -> float:
        play = self._play
        morale = play.settings.demoralisation
        worth = self._loss[unit.side] * unit.measure(play.settings.victory.losses_count)
        worth += self.presence(unit) + max(0, self.exit(unit)) / 2
        if unit.type in play.settings.supply.units:
            worth += self._all / 10
        for group in groups_of(unit) if morale.at else ():
            if group in morale.at and group not in play.tracks.demoralised:
                whole = self._win if morale.loses and group == unit.side else MORALE * self._all
                whole /= 1 if group == unit.side else 3
                worth += whole * min(1, unit.measure(morale.counts) / morale.at[group])
        return worth

    def _at_stake(self, units: list[Unit]) -> float:
        counts = self._play.settings.victory.losses_count
        losses = sum(abs(self._loss[unit.side]) * unit.measure(counts) for unit in units)
        ground = sum(map(abs, self.hexes.values())) + sum(map(self.exit, units)) / 2
        return max(1.0, ground, losses / 4)

    def _add_goals(self) -> None:
        """A win outright is shared among the things that it takes."""
        play = self._play
        for goal, hexes in play.charts.goals:
            share = self._win / max(1, bool(hexes) + bool(goal.losses) + bool(goal.exited))
            for where in hexes:
                self.hexes[where] += share / (goal.hold_any or len(hexes))
            if goal.losses:
                self._loss[play.enemy_of(goal.side)] += share / goal.losses
            if goal.exited > play.tracks.exited.get(goal.side, 0):
                self._exit[goal.side] += 2 * share / goal.exited


def _phases_to_come(play: Play) -> Iterator[tuple[int, Phase]]:
    phases = play.charts.phases
    for turn in range(play.turn, min(play.charts.turns, play.turn + _TURNS_AHEAD) + 1):
        for phase in phases[play.tracks.phase + 1 :] if turn == play.turn else phases:
            if not phase.turns or turn in phase.turns:
                yield turn, phase
