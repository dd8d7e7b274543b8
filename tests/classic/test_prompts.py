"""What a player is told before acting: the rule of each decision, and how to win."""

import pytest
from classic_games import at, blue, load, red


@pytest.mark.parametrize(
    "phase,wrong,rule", [("movement", "resolve", "T-4.0"), ("combat", "hold", "T-6.0")]
)
def test_a_decision_cites_its_own_chapter(tmp_path, phase, wrong, rule):
    game = load(tmp_path, {"movement": {"rule": "4.0"}, "attacks": {"rule": "6.0"}})
    table = at(phase, game=game, a=blue("4-4", "1009"), d=red("4-4", "1010"))
    assert (table.prompt["rule"], table.refuses(wrong)) == (rule, (rule,))


def test_a_scenario_with_no_briefing_says_how_to_win_under_the_rules_in_force(tmp_path):
    game = load(tmp_path, '[[errata]]\nname = "tie"\nsettings.victory.otherwise = "red"')
    with_it, without = (game.start(off=off).rules.card.briefing for off in ((), ["T-tie"]))
    assert "3 turns" in with_it and with_it.endswith("the Red side wins.")
    assert without.endswith("it is a draw.")


def test_a_designers_briefing_stands_alone(tmp_path):
    game = load(tmp_path, one='title = "One"\nturns = 3\nbriefing = "Hold on."')
    assert game.rules().card.briefing == "Hold on."
