"""The optional nuclear rule."""

import pytest
from world_war_3.staging import span, stage

WORLD = {
    "on": "strip",
    "terrain": "industry 0101 0103 0104 0115 0116",
    "territory": "us 0101, iran 0103, ussr 0110..0120",
    "readings": {"nuclear": "on"},
}


def war(units, **setting):
    return stage("nuclear", units, **WORLD | setting)


@pytest.mark.parametrize(
    "weapon,targets", [("icbm", {"0112", *span("0115", "0117")}), ("sac", {"0112", "0115"})]
)
def test_a_strike_is_on_enemy_industry_or_armies_within_range(weapon, targets):
    units = "b ussr 0112, c ussr cd 0113, d ussr supply 0117, e iran 0103, f us 0102"
    game = war(f"a us {weapon} 0101, theirs ussr icbm 0120, {units}")
    assert game.offers() == {"select a", "done"}
    assert game.offers("select") == {"a"}
    assert game.do("select a")["unit"] == "a"
    assert game.offers("launch") == targets
    for action in ("done", "select a"):
        assert "finish with it" in game.refusal(action)
    assert game.do("deselect, done")["phase"] == "nuclear"
    assert game.step != "nuclear"


def test_without_the_option_there_are_no_strikes():
    assert war("a us icbm 0101", readings={}).offers() == {"done"}


def test_a_strike_ruins_industry_and_halves_armies():
    game = war("a us icbm 0101, again us icbm 0101, b ussr 5 0115, c ussr supply 0115")
    said = game.do("select a, launch 0115")
    assert (said.about("ICBM strikes")["hex"], said.about("is ruined")["hex"]) == ("0115", "0115")
    assert (game.at("0115"), game["a"].points) == ({"b": 2}, 0)
    assert game.play.industry("eastern") == ["0116"]
    assert "ruined" not in game.do("9, select again, launch 0115")
    assert (game.tracks.ruined, game.tracks.strikes) == (("0115",), 2)


@pytest.mark.parametrize("left,risk", [(0, 1), (2, 3), (9, 10), (10, 10)])
def test_a_digit_below_the_risk_loses_everyone_the_game(left, risk):
    units = ", ".join(["a us icbm 0101", *(f"b{n} ussr sac 0120" for n in range(left))])
    game = war(units)
    said = game.do(f"select a, launch 0115, {risk - 1}")
    assert (said.cites, said["risk"]) == ({"nuclear", "strikes"}, risk)
    assert (game.game.result.points, game.game.result.winner) == (
        {"western": 0, "eastern": 0},
        None,
    )
    if risk < 10:
        game = war(units)
        assert "stays limited" in game.do(f"select a, launch 0115, {risk}")
        assert game.step == "nuclear"


def test_each_strike_adds_to_the_risk():
    game = war("a us icbm 0101, b us icbm 0101")
    assert game.do("select a, launch 0115, 9, select b, launch 0116, 9")["risk"] == 2
