"""What a column of either combat table comes to. Worth is counted in land points."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from hexside.games.world_war_3.charts import Outcome, outcome_of
from hexside.games.world_war_3.position import Play
from hexside.games.world_war_3.units import WARSHIPS, Type, Unit
from hexside.mechanics.odds import CombatTable

HIT = {Type.MERCHANT: 1.2, Type.AMPHIBIOUS: 1.2, Type.CD: 0.6, Type.ASW: 0.8, Type.SS: 1.3}
"""What a hit on a ship costs its owner."""
HIT_ON_OTHERS = 2.2
SECOND_HIT = 1.5


class Fate(NamedTuple):
    """One way for a land attack to end, and the points that each side then loses on average."""

    chance: float
    losses: float
    kills: float


class Prospect(NamedTuple):
    won: Fate
    lost: Fate

    def gain(self, prize: float, point: float) -> float:
        exchange = sum(fate.chance * (fate.kills - fate.losses) for fate in self)
        return self.won.chance * prize + exchange * point

    def profit(self, prize: float, kill: float, loss: float) -> float:
        """The same, where the two sides' points differ in worth."""
        exchange = sum(fate.chance * (fate.kills * kill - fate.losses * loss) for fate in self)
        return self.won.chance * prize + exchange


def outcomes(table: CombatTable, column: str) -> list[Outcome]:
    """One for each face of the die."""
    chances = table.chances(column)
    return [outcome_of(code) for code, faces in chances.items() for _ in range(faces)]


@lru_cache(maxsize=4096)
def prospect(table: CombatTable, column: str, defenders: int, trapped: int = 0) -> Prospect:
    """`trapped` of the defenders have nowhere to retreat, so their owner loses those first."""
    results = outcomes(table, column)

    def fate(some: list[Outcome]) -> Fate:
        kills = sum(min(defenders, max(r.defender, trapped * r.retreat)) for r in some)
        losses, faces = sum(r.attacker for r in some), len(some) or 1
        return Fate(len(some) / len(results), losses / faces, kills / faces)

    won = [r for r in results if r.retreat or r.defender >= defenders]
    return Prospect(fate(won), fate([r for r in results if r not in won]))


def hit_cost(ship: Unit) -> float:
    return HIT.get(ship.type, HIT_ON_OTHERS) * (SECOND_HIT if ship.depleted else 1)


def naval_gain(play: Play, column: str, ours: Sequence[Unit], theirs: Sequence[Unit]) -> float:
    """The expected profit, if each side takes its hits on its cheapest ships."""
    hits = sorted(hit_cost(ship) for ship in theirs for _ in range(ship.points))
    armed = any(ship.type in WARSHIPS for ship in theirs)
    risk = min(map(hit_cost, ours)) if armed else 0
    results = outcomes(play.charts.naval, column)
    return sum(sum(hits[: r.defender]) - r.attacker * risk for r in results) / len(results)
