"""Kill zones, and who must join a crossfire (10.3)."""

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
)

from hexside.games.ss_panzer.aiming import crossfires

PINCER = {"south": soviet("1012"), "north": soviet("1008"), "target": german("1010")}


@pytest.mark.parametrize(
    ("one", "other", "is_one"),
    [
        ("1009", "1011", True),
        ("1009", "1111", True),
        ("1009", "1110", False),
        ("1009", "1009", False),
        ("1008", "1009", False),
        ("1008", "1110", False),
        ("1008", "1111", True),
        ("1007", "1011", False),
    ],
)
def test_it_needs_two_kill_zones_farther_apart_than_either_is_from_the_target(one, other, is_one):
    match = position({"a": soviet(one), "b": soviet(other), "target": german("1010")})
    assert offered(match, "crossfire") == ["target"] * is_one
    assert match.check("soviet", "crossfire target").legal == is_one


@pytest.mark.parametrize(
    ("third", "joins"),
    [
        (soviet("1008"), True),
        (soviet("1007", range=6), True),
        (soviet("1007"), False),
        (soviet("1009", suppressed=True), False),
        (soviet("1009", dice=0), False),
        (soviet("1009", formation="18tc"), False),
    ],
)
def test_a_third_unit_must_join_if_it_could_fire_in_its_kill_zone(third, joins):
    match = position(PINCER | {"third": third})
    answer = ruling(match, "crossfire target")
    assert answer.facts["units"] == ["north", "south", *["third"] * joins]
    assert answer.cites[0] == "SSP-10.3"


def test_a_unit_with_only_another_enemy_in_its_kill_zone_keeps_its_action():
    match = position(PINCER | {"apart": soviet("1508"), "other": german("1510")})
    assert offered(match, "crossfire") == ["target"]
    assert "in their kill zones. [SSP-base-kill-zones]" in refusal(match, "crossfire other")
    play(match, "crossfire target", "resolve", 6, 6, 6, 6)
    assert offered(match, "select") == ["apart"]


def test_a_unit_with_the_target_in_range_but_only_another_in_its_kill_zone_does_not_join():
    match = position(PINCER | {"apart": soviet("1310"), "other": german("1410")})
    assert ruling(match, "crossfire target").facts["units"] == ["north", "south"]


def test_crossfires_can_be_looked_for_in_some_hexes_only():
    play_ = position(PINCER).position
    firers, there = list(play_.on_map("soviet")), 1 << play_.board.index["1010"]
    assert crossfires(play_, firers, there) == {"target": firers}
    assert crossfires(play_, firers, there << 1) == {}


def test_an_unarmed_unit_does_not_make_the_second_side():
    units = PINCER | {"south": soviet("1012", dice=0), "second": soviet("1009")}
    assert offered(position(units), "crossfire") == []


def test_a_unit_that_has_acted_does_not_make_the_second_side():
    match = position(PINCER, "select south", "hold")
    assert offered(match, "crossfire") == []
    assert "No two ready units" in refusal(match, "crossfire target")


def test_with_nobody_in_a_kill_zone_it_is_refused():
    match = position({"far": soviet("0101"), "target": german("1010")})
    assert "No two ready units" in refusal(match, "crossfire target")


def test_each_enemy_in_the_hex_is_a_target_of_its_own():
    match = position(PINCER | {"another": german("1010")})
    assert offered(match, "crossfire") == ["another", "target"]


def test_it_is_not_made_at_a_friend_or_into_a_close_combat():
    match = position(PINCER | {"friend": soviet("1010")})
    assert offered(match, "crossfire") == []
    assert "[SSP-11.3c]" in refusal(match, "crossfire target")
    assert "not an enemy" in refusal(match, "crossfire north")


def test_the_preview_lists_each_fire_with_its_bonus():
    units = PINCER | {"north": soviet("1008", name="T-34s", dice=1, anti_tank=1)}
    shown = preview(position(units, "crossfire target"))
    assert [(item.label, item.value) for item in shown.items] == [
        ("T-34s", "1 at 2"),
        ("south", "2 at 4"),
    ]
    chances = {"miss": 4 * 4, "suppressed": 6 * 20 - 4 * 4, "step-loss": 6 * 16}
    assert shown.facts == {"target": "target", "count": 2, "chances": chances, "throws": 216}


@pytest.mark.parametrize(("value", "last"), [(4, "+1"), (5, "6 becomes 5")])
def test_the_bonus_takes_no_hit_number_past_5(value, last):
    units = PINCER | {"north": soviet("1008", anti_tank=value)}
    shot = preview(position(units, "crossfire target", "resolve"))
    assert (shot.facts["hit_on"], shot.items[-1].value) == (5, last)


def test_those_yet_to_fire_when_the_target_dies_roll_nothing_and_are_spent():
    match = position(PINCER | {"other": german("1013")}, "crossfire target", "resolve")
    assert "south cannot fire at another. [SSP-10.3]" in play(match, 4, 4)
    assert "has had its action" in refusal(match, "select south")
