"""What a position remembers never changes what it offers."""

import random

from hexside.match.dice import Dice
from hexside.match.game import load_game, start_playout


def test_offers_match_a_fresh_position_through_checks_and_copies():
    rules = load_game("central-command").rules("first-drop")
    game, pick = start_playout(rules, Dice(4)), random.Random(4)
    game.begin()
    while game.to_act:
        side = game.to_act[0]
        actions = game.legal_actions(side)
        game.check(side, pick.choice(actions))
        twin = game.copy()
        twin.play(side, pick.choice(actions))
        for due in twin.to_act:
            twin.legal_actions(due)
        fresh = rules.position(game.position.state.copy())
        assert game.legal_actions(side) == actions == fresh.state.stack[-1].offers(fresh, side)
        game.play(side, pick.choice(actions))
