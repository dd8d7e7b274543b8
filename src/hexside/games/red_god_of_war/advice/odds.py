"""What a battle should bring the attacker, in victory points, by the rules' own odds."""

from collections.abc import Mapping
from typing import NamedTuple

from hexside.games.red_god_of_war.charts import Charts, outcome_of
from hexside.games.red_god_of_war.odds import (
    Combat,
    attack_strength,
    attackers_shifts,
    defenders_shifts,
    defense_strength,
)
from hexside.games.red_god_of_war.units import ENEMY_OF, GERMAN, SOVIET

HQ_WORTH = {SOVIET: 9.0, GERMAN: 4.0}


class Garrison(NamedTuple):
    """All that decides what a combat result costs the defenders."""

    side: str
    steps: int
    has_hq: bool
    can_stand: bool
    trapped: bool


def column_of(combat: Combat) -> str:
    """The column that `assess` gives, without its words."""
    charts = combat.play.charts
    number, _ = charts.odds(attack_strength(combat).total, defense_strength(combat).total)
    shifts = (*defenders_shifts(combat), *attackers_shifts(combat))
    return charts.table.shifted(number, sum(columns for columns, _, _ in shifts))


class Odds:
    def __init__(self, charts: Charts, step_worth: Mapping[str, float], last_turn: bool) -> None:
        self._charts, self._step_worth, self._last_turn = charts, step_worth, last_turn

    def expected(self, column: str, garrison: Garrison, prize: float) -> float:
        """The attacker's gain over every face of the die."""
        chances = self._charts.chances[column]
        total = 0.0
        for result, faces in chances.items():
            outcome = outcome_of(result)
            harm = self._harm(garrison, outcome.defender_steps, prize)
            if outcome.retreat:
                lost = garrison.steps + 1 if garrison.trapped else outcome.defender_steps
                harm = self._harm(garrison, lost, 0.0) + prize
                if garrison.can_stand:
                    lost = outcome.defender_steps + self._charts.numbers.retreat.stand_steps
                    harm = min(harm, self._harm(garrison, lost, prize))
            cost = outcome.attacker_steps * self._step_worth[ENEMY_OF[garrison.side]]
            total += faces * (harm - cost)
        return total / sum(chances.values())

    def _harm(self, garrison: Garrison, lost: int, prize: float) -> float:
        harm = min(lost, garrison.steps) * self._step_worth[garrison.side]
        if lost >= garrison.steps + garrison.has_hq:
            harm += prize
            if garrison.has_hq and not self._last_turn:
                harm += HQ_WORTH[garrison.side]
        return harm
