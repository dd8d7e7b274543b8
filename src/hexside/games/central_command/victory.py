"""Who wins."""

from hexside.games.central_command.position import Play
from hexside.games.central_command.units import US
from hexside.mechanics.odds import Tally


def score(play: Play, side: str) -> Tally:
    """A side's victory points if the game ended now."""
    tally, hexes, conditions = Tally(), play.charts.victory_hexes, play.charts.conditions
    held = len(play.held(US, hexes))
    if side == US:
        tally.add(held * play.numbers.victory.hex, f"Victory hexes that the US holds ({held})")
    else:
        rest = len(hexes) - held
        tally.add(rest * play.numbers.victory.hex, f"Victory hexes denied to the US ({rest})")
        for formation in play.tracks.taken:
            tally.add(conditions.options[formation], f"The US took the {formation.upper()}")
    if bonus := conditions.of(side).bonus:
        tally.add(bonus, f"{'US' if side == US else 'Soviet'} points from the scenario")
    return tally
