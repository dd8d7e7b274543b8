"""Objectives, points and the end of the game."""

import pytest
from desert_war.staging import Table, allied, axis

GOALS = {
    "1010": {"points": 5, "holder": "defender"},
    "1510": {"points": 3, "holder": "attacker"},
    "0510": {"points": 2},
}
UNITS = {"panzer": axis("tank", "1009", value=4), "cruiser": allied("tank", "1012", value=6)}


def points(t):
    return t.match.rules.points(t.play)


@pytest.mark.parametrize(
    ("roles", "attacker", "defender"),
    [
        ({}, "axis", "allied"),
        ({"attacker": {"side": "allied"}}, "allied", "axis"),
        ({"defender": {"side": "axis"}}, "allied", "axis"),
        ({"defender": {"side": "allied"}}, "axis", "allied"),
    ],
)
def test_objectives_begin_with_the_side_that_has_that_role(roles, attacker, defender):
    t = Table(conditions={"objectives": GOALS} | roles, **UNITS)
    assert t.play.tracks.control == {"1010": defender, "1510": attacker}
    assert points(t) == {attacker: 3, defender: 5}


def test_an_objective_changes_hands_when_a_turn_ends_in_it_and_stays_so():
    t = Table(conditions={"objectives": GOALS}, **UNITS)
    t.order("panzer", "move 1010")
    assert [e.facts for e in t.send().citing("base-victory")] == [{"hex": "1010", "holder": "axis"}]
    assert not t.send().citing("base-victory")
    t.order("panzer", "move 1008")
    assert points(t.send()) == {"axis": 8, "allied": 0}


def test_after_the_last_turn_objectives_losses_and_the_bonus_are_added_up():
    lost = {"a": axis("tank", "0101", value=7, eliminated=True)}
    conditions = {"objectives": GOALS, "attacker": {"bonus": 4}}
    t = Table(turn=98, conditions=conditions, **UNITS, **lost)
    assert t.send().match.result is None
    (verdict,) = t.send().citing("base-victory")
    assert verdict.facts == {"axis": 3 + 4, "allied": 5 + 7, "winner": "allied"}
    assert verdict.text.count("from the scenario") == 1


@pytest.mark.parametrize(("firer", "target"), [("panzer", "cruiser"), ("cruiser", "panzer")])
def test_a_side_with_nothing_left_on_the_map_forfeits_every_objective(firer, target):
    batteries = {"a": axis("battery"), "b": allied("battery")}
    t = Table(conditions={"objectives": GOALS}, **UNITS, **batteries)
    t.order(firer, f"fire {target}")
    assert t.send("X").match.result.winner == t[firer].side
    assert points(t) == {t[firer].side: 10 + t[target].value, t[target].side: 0}


def test_if_both_sides_are_wiped_out_the_objectives_stay_as_they_were():
    t = Table(conditions={"objectives": GOALS}, **UNITS)
    t.order("panzer", "fire cruiser")
    t.order("cruiser", "fire panzer")
    assert points(t.send("X", "X")) == {"axis": 3 + 6, "allied": 5 + 4}
    assert t.match.result.winner is None
