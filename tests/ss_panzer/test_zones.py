"""Fire at moving units (7.2), and where it stops them (4.2)."""

import pytest
from ss_panzer.staging import (
    fate,
    german,
    offered,
    play,
    position,
    preview,
    ruling,
    soviet,
    step,
    unit,
)

from hexside.games.ss_panzer.routes import Routes

STRAIGHT = ("select mover", "route cheapest")


def fires(match):
    """Each fire in turn, as all of them miss: who, with how many dice, and by which clause."""
    found = []
    while step(match) == "fire":
        shot = preview(match)
        found.append((shot.facts["firer"], shot.facts["dice"], shot.cites[0]))
        play(match, *[6] * shot.facts["dice"])
    return found


@pytest.mark.parametrize(
    ("fields", "fired"),
    [
        ({"dice": 3}, True),
        ({"range": 1}, True),
        ({"type": "static"}, True),
        ({"suppressed": True}, False),
        ({"dice": 0}, False),
        ({"range": 0}, False),
        ({"side": "soviet"}, False),
    ],
)
def test_moving_next_to_an_enemy_that_can_fire_draws_one_die(fields, fired):
    match = position({"mover": soviet("1008"), "other": german("1010") | fields}, *STRAIGHT)
    answer = match.play("soviet", "move 1009")
    assert (answer.facts["dice"], "SSP-4.1" in answer.cites) == (int(fired), fired)
    assert ("mover draws fire in 1009. [SSP-7.2a]" in str(answer)) == fired
    assert fires(match) == [("other", 1, "SSP-7.2a")] * fired


def test_every_zone_left_fires_two_dice_and_then_every_zone_entered_one():
    enemies = {"z": "1008", "both": "1110", "b": "1011", "a": "1011"}
    units = {"mover": soviet("1009")} | {key: german(at, dice=1) for key, at in enemies.items()}
    match = position(units, *STRAIGHT)
    words = play(match, "move 1010")
    assert "will draw 7 dice" in words and "mover draws fire in 1010. [SSP-7.2b]" in words
    left, entered = (2, "SSP-7.2b"), (1, "SSP-7.2a")
    assert fires(match) == [
        *[(key, *left) for key in ("both", "z")],
        *[(key, *entered) for key in ("a", "b", "both")],
    ]


@pytest.mark.parametrize("dice", [1, 2, 3])
def test_a_zone_fires_two_dice_and_one_whatever_its_counter_has(dice):
    units = {"mover": soviet("1009"), "enemy": german("1010", dice=dice)}
    match = position(units, *STRAIGHT, "move 1110")
    assert fires(match) == [("enemy", 2, "SSP-7.2b"), ("enemy", 1, "SSP-7.2a")]


def test_one_fire_from_a_zone_left_is_cited_as_such():
    match = position({"mover": soviet("1009"), "enemy": german("1010")}, *STRAIGHT)
    assert "mover draws fire in 1110. [SSP-7.2b]" in play(match, "move 1110")


def test_the_zone_left_fires_at_full_effect_beyond_its_range():
    units = {"mover": soviet("1009"), "left": german("1008", range=1), "next": german("1011")}
    facts = preview(position(units, *STRAIGHT, "move 1010")).facts
    assert (facts["firer"], facts["hit_on"]) == ("left", 3)


PASSING = {"mover": soviet("1006", steps=2), "enemy": german("1109")}
"""The enemy's zone takes in 1008 and 1009."""


def test_a_move_is_fired_on_hex_by_hex_and_goes_on_if_all_miss():
    match = position(PASSING, *STRAIGHT)
    assert match.play("soviet", "move 1011").facts["dice"] == 4
    assert unit(match, "mover").hex == "1008"
    play(match, 4)
    assert unit(match, "mover").hex == "1009"
    assert "draws fire" not in play(match, 4, 4, 4)
    assert (unit(match, "mover").hex, step(match)) == ("1011", "impulse")
    assert match.position.tracks.entries == ()
    assert "1014" in offered(match, "move") and "1015" not in offered(match, "move")


def test_a_move_goes_on_for_one_last_hex():
    match = position(PASSING, *STRAIGHT, "move 1010", 4, 4, 4, 4)
    assert unit(match, "mover").hex == "1010"


def test_a_unit_that_is_suppressed_on_the_way_stops_and_has_had_its_action():
    match = position(PASSING, *STRAIGHT, "move 1011")
    words = play(match, 3)
    assert "mover is suppressed, and stops in 1008. [SSP-4.2]" in words
    assert (unit(match, "mover").hex, match.position.tracks.acted) == ("1008", ("mover",))


def test_a_unit_that_is_suppressed_at_its_goal_is_not_said_to_stop_short():
    assert "stops" not in play(position(PASSING, *STRAIGHT, "move 1008"), 3)


def test_the_one_die_is_still_rolled_at_a_unit_that_the_two_have_suppressed():
    match = position(PASSING, *STRAIGHT, "move 1011", 4, 1, 1)
    assert (fate(match, "mover"), step(match)) == ((1, True), "fire")
    play(match, 1)
    assert (fate(match, "mover"), unit(match, "mover").hex) == ((1, True), "1009")


def test_nothing_more_is_rolled_at_a_unit_that_is_eliminated_on_the_way():
    match = position(PASSING | {"mover": soviet("1006")}, *STRAIGHT, "move 1011", 4)
    assert "10.3" not in play(match, 1, 1)
    assert (unit(match, "mover").hex, offered(match)[0]) == ("", "done")


def test_the_safest_route_pays_more_to_draw_no_dice():
    match = position(PASSING, "select mover")
    facts = ruling(match, "move 1011").facts
    assert (facts["cost"], facts["dice"]) == ("6", 0)
    play(match, "move 1011")
    assert "1013" in offered(match, "move") and "1014" not in offered(match, "move")


def test_where_no_route_draws_fire_the_safest_is_the_cheapest():
    play_ = position({"mover": soviet("1010", movement=4)}).position
    routes = Routes(play_, play_.units["mover"])
    for goal in routes.reach.hexes():
        assert routes.to(goal, safest=True) == routes.to(goal, safest=False)


def test_the_safest_route_is_no_dearer_than_the_points_that_are_left():
    units = PASSING | {"mover": soviet("1005", movement=6)}
    facts = ruling(position(units, "select mover", "move 1006"), "move 1011").facts
    assert (facts["cost"], facts["dice"]) == ("5", 4)


def test_the_hints_are_the_cost_and_dice_of_the_move_that_would_be_made():
    match = position(PASSING | {"mover": soviet("1007", movement=3)}, "select mover")
    hints = match.position.state.stack[-1].hints(match.position, "soviet")
    marks = {action.hex: hint for action, hint in hints.items()}
    assert [marks[h] for h in ("1006", "1008", "1009", "1109")] == ["1", "1/1d", "3/1d", "2/1d"]


def test_safest_routes_can_be_asked_for_some_hexes_only():
    play_ = position(PASSING).position
    routes = Routes(play_, play_.units["mover"])
    assert routes.safest({"1007", "2020"}) == {"1007": ("1006", "1007")}
