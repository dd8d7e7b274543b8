"""Who wins."""

from hexside.core.step import Automatic
from hexside.games.world_war_3.clauses import Clause
from hexside.games.world_war_3.numbers import for_side
from hexside.games.world_war_3.position import Play
from hexside.mechanics.odds import Tally
from hexside.mechanics.victory import award


def score(play: Play, side: str) -> Tally:
    """A side's victory points if the game ended now."""
    tally, name, held = Tally(), play.setting.side_names[side], len(play.industry(side))
    tally.add(held * play.numbers.victory.industry, f"{name} industrial hexes ({held})")
    if handicap := for_side(play.charts.conditions.handicap, side):
        tally.add(handicap, f"{name} handicap")
    return tally


class Victory(Automatic[Play], frozen=True, tag="victory"):
    def run(self, play: Play) -> None:
        scores = {side: score(play, side) for side in play.setting.sides}
        award(play, scores, Clause.VICTORY)
        *_, second, first = sorted(tally.total for tally in scores.values())
        levels, lead = play.numbers.victory, first - second
        if lead:
            level = "substantial" if lead >= levels.substantial else "marginal"
            level = "decisive" if lead >= levels.decisive else level
            play.note(
                "A lead of {lead} is a {level} victory.", Clause.SCORING, lead=lead, level=level
            )
