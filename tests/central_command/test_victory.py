"""Who wins."""

import pytest
from central_command.gulf import Table

PRIZES = {"0101": "port", "0103": "airfield", "0105": "airfield"}


def test_after_the_last_turn_the_prizes_the_bonus_and_the_options_are_scored():
    conditions = {
        "held": {"0101": "us", "0103": "us"},
        "options": {"mab": 3},
        "us": {"bonus": 2, "strips": ["0107"]},
    }
    table = Table("", turn=99, terrain=PRIZES, conditions=conditions).play("take")
    assert table.said("The game is over").facts == {"us": 6, "soviet": 5, "winner": "us"}
    assert [item.value for item in table.said("is over").items] == ["+4", "+2", "+2", "+3"]
    assert table.match.rules.points(table.match.position) == {"us": 6, "soviet": 5}


@pytest.mark.parametrize(
    ("held", "bonus", "points", "winner"),
    [
        ({}, {}, (0, 6), "soviet"),
        ({"0101": "us", "0103": "soviet"}, {"us": {"bonus": 2}}, (4, 4), "nobody"),
        ({"0101": "us", "0103": "us"}, {"soviet": {"bonus": 3}}, (4, 5), "soviet"),
    ],
)
def test_a_prize_that_the_us_does_not_hold_scores_for_the_soviets(held, bonus, points, winner):
    table = Table("", turn=99, terrain=PRIZES, conditions={"held": held} | bonus)
    facts = table.said("The game is over").facts
    assert ((facts["us"], facts["soviet"]), facts["winner"]) == (points, winner)
