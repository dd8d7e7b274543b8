"""What counts as an action."""

import hexside
from hexside.lab.simulation import Played, play_out
from hexside.players.random import RandomPlayer


class Hesitant(RandomPlayer):
    """Takes aim, but never fires."""

    cancelled = 0

    def choose(self, view):
        offered = {action.verb: action for action in view.legal_actions}
        self.cancelled += "cancel" in offered
        return offered.get("cancel") or offered.get("pass") or super().choose(view)


def test_a_shot_that_is_cancelled_is_not_counted():
    match, player = hexside.load_game("ss-panzer").start(seed=1), Hesitant("1")
    played = play_out(match, dict.fromkeys(match.sides, player), Played(1))
    assert player.cancelled > 0
    assert played.verbs["move"] > 0
    assert played.verbs["fire"] == 0
