"""A formation's impulse: who may act, and when an action is over."""

import pytest
from ss_panzer.staging import (
    german,
    offered,
    play,
    position,
    preview,
    refusal,
    ruling,
    soviet,
    step,
)

PAIR = {"a": soviet("1003"), "b": soviet("0101"), "enemy": german("1010")}
CROWD = {
    "ready": soviet("0101"),
    "pinned": soviet("0102", suppressed=True),
    "locked": soviet("1010"),
    "stranger": soviet("0103", formation="18tc"),
    "dead": soviet(eliminated=True),
    "enemy": german("1010"),
    "other": german("1515"),
    "last": soviet("0104"),
}


def selected(match):
    return match.position.state.stack[-1].selected


@pytest.mark.parametrize(
    ("key", "words"),
    [
        ("pinned", "can neither move nor fire. [SSP-4.2, SSP-9.8a]"),
        ("locked", "nor fire out. [SSP-base-close-combat, SSP-11.3c]"),
        ("stranger", "is not in this impulse. [SSP-base-chits]"),
        ("dead", "is not in this impulse. [SSP-base-chits]"),
        ("other", "other is an enemy"),
    ],
)
def test_only_the_free_units_of_the_formation_may_be_selected(key, words):
    match = position(CROWD)
    assert words in refusal(match, f"select {key}")
    assert offered(match, "select") == ["ready", "last"]


def test_an_open_impulse_belongs_to_the_formation_first_selected():
    match = position(CROWD, phase="any-impulse")
    assert offered(match, "select") == ["ready", "stranger", "last"]
    play(match, "select stranger", "deselect")
    assert offered(match, "select") == ["stranger"]


def test_an_open_impulse_leaves_the_enemy_free_to_act_on_its_own_chit():
    match = position(PAIR, phase="any-impulse", cup=["german"])
    assert offered(match, "select") == ["a", "b"]
    play(match, "done", "draw german")
    assert offered(match, "select") == ["enemy"]


def test_with_no_unit_selected_the_impulse_can_be_ended():
    match = position(PAIR)
    assert offered(match)[2:] == ["done", "standing-order fire", "standing-order hold"]
    assert "The impulse ends. [SSP-base-turn]" in play(match, "done")
    assert step(match) == "chit-draw"


@pytest.mark.parametrize("action", ["move 1004", "fire enemy", "hold", "deselect", "route safest"])
def test_what_a_unit_does_needs_one_to_be_selected(action):
    assert "Select a unit first" in refusal(position(PAIR), action)


@pytest.mark.parametrize("action", ["select b", "crossfire enemy", "standing-order fire", "done"])
def test_the_rest_waits_until_the_selected_unit_is_put_down(action):
    assert "a is selected: finish with it" in refusal(position(PAIR, "select a"), action)


@pytest.mark.parametrize(
    ("actions", "words", "left"),
    [
        (["deselect"], "a is no longer selected", ["a", "b"]),
        (["hold"], "a does no more", ["b"]),
        (["move 1004", "deselect"], "a is no longer selected", ["b"]),
        (["move 1004", "hold"], "a does no more", ["b"]),
    ],
)
def test_a_unit_can_be_taken_up_again_only_if_it_did_nothing(actions, words, left):
    match = position(PAIR)
    assert "a is selected. [SSP-base-actions-of-units]" in play(match, "select a")
    assert words in play(match, *actions)
    assert offered(match, "select") == left
    assert (match.position.tracks.acted, match.position.tracks.spent) == (
        ("a",) * (2 - len(left)),
        0,
    )


def test_firing_ends_the_action_and_the_next_unit_starts_afresh():
    match = position(PAIR, "select a", "move 1006", "fire enemy", "resolve", 6, 6)
    assert (selected(match), match.position.tracks.acted) == ("", ("a",))
    play(match, "select b")
    assert "0109" in offered(match, "move")


def test_a_unit_that_fires_where_it_stands_cannot_then_move():
    match = position(PAIR | {"a": soviet("1008")}, "select a", "fire enemy", "resolve", 6, 6)
    assert (selected(match), offered(match, "select")) == ("", ["b"])


def test_a_unit_with_nothing_to_do_keeps_its_action_when_it_is_looked_at():
    match = position(PAIR | {"a": soviet("1003", type="static")}, "select a")
    assert (selected(match), match.position.tracks.acted) == ("a", ())


def test_a_selected_unit_is_offered_its_fires_and_then_all_its_moves():
    match = position({"a": soviet("0101", movement=1), "enemy": german("0105")}, "select a")
    assert offered(match)[:3] == ["fire enemy", "move 0102", "move 0201"]


def test_the_choice_of_route_changes_back_and_forth():
    match = position(PAIR, "select a")
    assert offered(match)[-3:] == ["route cheapest", "hold", "deselect"]
    assert "The other choice of route is cheapest" in refusal(match, "route safest")
    assert "will take the cheapest route" in play(match, "route cheapest")
    assert offered(match, "route") == ["safest"]
    assert "will take the safest route" in play(match, "route safest")
    assert offered(match, "route") == ["cheapest"]


def test_a_unit_may_fire_after_half_its_allowance_and_no_more():
    match = position(PAIR, "select a", "move 1007")
    assert offered(match)[0] == "fire enemy"
    play(match, "move 1008")
    assert offered(match, "fire") == []
    assert "more than half of its allowance" in refusal(match, "fire enemy")


@pytest.mark.parametrize(
    ("share", "allowance", "may"), [(49, 2, False), (50, 2, True), (99, 1, False), (100, 1, True)]
)
def test_an_owners_share_for_move_and_fire_is_exact(share, allowance, may):
    numbers = {"fire": {"move_and_fire": share}}
    units = PAIR | {"a": soviet("1005", movement=allowance, range=5)}
    match = position(units, "select a", "move 1006", numbers=numbers)
    assert offered(match, "fire") == ["enemy"] * may
    if share == 49:
        assert "more than 49% of its allowance" in refusal(match, "fire enemy")


@pytest.mark.parametrize(("goal", "stays"), [("1005", True), ("1006", False)])
def test_the_action_ends_by_itself_with_the_last_point(goal, stays):
    match = position(PAIR | {"a": soviet("1003", movement=3)}, "select a", f"move {goal}")
    assert selected(match) == "a" * stays


def test_the_action_ends_when_the_points_left_buy_no_hex():
    woods = dict.fromkeys(["0101", "0103", "0201", "0202"], "woods")
    units = {"a": soviet("0101", movement=2, factor=2)}
    assert selected(position(units, "select a", "move 0102", terrain=woods)) == ""


def test_a_unit_with_no_point_left_stays_selected_if_it_may_still_fire():
    numbers = {"fire": {"move_and_fire": 100}}
    units = PAIR | {"a": soviet("1006", movement=1)}
    match = position(units, "select a", "move 1007", numbers=numbers)
    assert (offered(match, "fire"), offered(match, "move")) == (["enemy"], [])


@pytest.mark.parametrize(
    ("others", "stays"),
    [
        ({"enemy": german("1010")}, True),
        ({"enemy": german("1012")}, False),
        ({"enemy": german("1010"), "friend": soviet("1010")}, False),
        ({"enemy": german("1010"), "friend": soviet("1010"), "free": german("1009")}, True),
    ],
)
def test_if_the_limit_only_warns_a_unit_with_a_target_may_fire_after_a_full_move(others, stays):
    units = {"a": soviet("1006", movement=1)} | others
    match = position(units, "select a", "move 1007", warn=("SSP-base-fire",))
    assert selected(match) == "a" * stays
    if stays:
        target = "free" if "free" in others else "enemy"
        assert "Warning: It has used more than half" in play(match, f"fire {target}")
        assert "moves and fires" in preview(match).words


@pytest.mark.parametrize("factor", [1, 3])
def test_a_unit_that_has_spent_its_allowance_or_more_has_no_points_left(factor):
    units = PAIR | {"a": soviet("1006", movement=1, factor=factor)}
    lenient = {"terrain": {"1007": "balka"}, "warn": ("SSP-base-fire",)}
    match = position(units, "select a", "move 1007", **lenient)
    assert "and a has 0. [SSP-base-costs]" in refusal(match, "move 1006")


def test_a_static_unit_fires_but_does_not_move():
    match = position({"gun": soviet("1008", type="static"), "enemy": german("1010")}, "select gun")
    assert offered(match) == ["fire enemy", "route cheapest", "hold", "deselect"]
    assert "gun does not move" in refusal(match, "move 1007")
    assert ruling(match, "fire enemy").facts["hit_on"] == 3


def test_a_unit_that_cannot_move_is_yet_to_act_only_with_a_target():
    units = {
        "tank": soviet("0101"),
        "idle": soviet("0120", type="static"),
        "masked": soviet("1505", type="static"),
        "gun": soviet("1306", type="static"),
        "locked": soviet("1506"),
        "foe": german("1506"),
        "enemy": german("1008"),
    }
    play_ = position(units).position
    assert play_.state.stack[-1].yet_to_act(play_, "soviet") == ["tank", "gun"]
