"""How far a move goes, where it may end, and the limits that can be set to warn."""

import pytest
from ss_panzer.staging import german, offered, play, position, refusal, ruling, soviet, unit

LENIENT = {"warn": ("SSP-base-movement", "SSP-base-close-combat")}


def test_stretches_share_one_allowance():
    match = position({"mover": soviet("1001", movement=4)}, "select mover", "move 1002")
    words = play(match, "move 1004")
    assert words == "mover sets out for 1004, at a cost of 2. [SSP-base-costs]"
    assert unit(match, "mover").hex == "1004"
    assert sorted(offered(match, "move")) == sorted(match.position.board.neighbours["1004"])
    assert "takes at least 2 points, and mover has 1. [SSP-base-costs]" in refusal(
        match, "move 1006"
    )
    assert "already there" in refusal(match, "move 1004")


def test_closed_terrain_is_named_and_so_is_a_hex_that_it_cuts_off():
    marsh = {"0102": "marsh", "0201": "marsh"}
    match = position({"mover": soviet("0303")}, "select mover", terrain=marsh)
    assert "marsh is closed to this unit" in refusal(match, "move 0102")
    assert "Closed terrain cuts off 0101" in refusal(match, "move 0101")


def test_a_move_does_not_pass_through_the_enemy_and_a_gun_does_not_enter():
    units = {"tank": soviet("1009", movement=2), "gun": soviet("1009", type="gun")}
    match = position(units | {"enemy": german("1010", dice=0)}, "select tank")
    assert "1010" in offered(match, "move")
    assert "A move ends in an enemy's hex" in refusal(match, "move 1011")
    play(match, "deselect", "select gun")
    assert "1010" not in offered(match, "move")
    assert "A gun does not enter an enemy's hex" in refusal(match, "move 1010")


STATIC, OTHER = {"type": "static", "formation": "9gab"}, {"formation": "18tc"}


@pytest.mark.parametrize(
    ("mover", "there", "allowed", "cites"),
    [
        (soviet(), [soviet(), soviet()], True, []),
        (soviet(), [soviet()] * 3, False, []),
        (soviet(), [soviet(**OTHER)], False, []),
        (soviet(), [soviet(), soviet(**OTHER)], False, []),
        (soviet(), [soviet(**STATIC)], True, ["SSP-2.11"]),
        (soviet(), [soviet(), soviet(**STATIC)], True, ["SSP-2.11"]),
        (soviet(), [soviet(), soviet(), soviet(**STATIC)], False, ["SSP-2.11"]),
        (soviet(), [soviet(**STATIC)] * 3, False, ["SSP-2.11"]),
        (soviet(), [soviet(), soviet(), german(), german()], True, []),
        (soviet(), [soviet(**OTHER), german()], False, []),
        (soviet(), [german(type="static")], True, []),
        (german(), [german(formation="dr"), german(formation="tk")], True, []),
        (german(), [german()] * 3, False, []),
        (german(), [german(), german(), soviet(**STATIC)], True, []),
        (german(), [german(), german(), german(), soviet(**STATIC)], False, []),
    ],
)
def test_stacking_is_the_same_in_what_is_offered_and_what_is_allowed(mover, there, allowed, cites):
    units = {"mover": mover | {"hex": "1009"}}
    units |= {f"unit-{n}": each | {"hex": "1010"} for n, each in enumerate(there)}
    match = position(units, "select mover", side=mover["side"])
    answer = match.check(mover["side"], "move 1010")
    assert (answer.legal, "1010" in offered(match, "move")) == (allowed, allowed)
    assert answer.cites == ["SSP-base-costs" if allowed else "SSP-base-stacking", *cites]


def test_a_hex_closed_to_a_tank_is_open_to_a_static_unit_of_its_formation():
    units = {"tank": soviet("1009"), "gun": soviet("1009", type="static", movement=1)}
    match = position(units | {"stranger": soviet("1010", **OTHER)}, "select tank")
    assert "1010" not in offered(match, "move")
    play(match, "deselect", "select gun")
    assert "1010" in offered(match, "move")


def test_a_full_hex_can_be_passed_through():
    units = {"mover": soviet("1009", movement=2), "stranger": soviet("1010", **OTHER)}
    answer = ruling(position(units, "select mover"), "move 1011")
    assert answer.facts["route"] == ["1009", "1010", "1011"]


def test_a_move_that_passes_only_limits_set_to_warn_is_made_with_a_warning():
    units = {"mover": soviet("1010", movement=1)}
    match = position(units, "select mover", terrain={"1009": "marsh"}, **LENIENT)
    assert "Warning: Off the roads, marsh is closed" in ruling(match, "move 1009").text
    words = play(match, "move 1013")
    assert "takes at least 3 points, and mover has 1. [SSP-base-movement, SSP-base-costs]" in words
    assert (unit(match, "mover").hex, "at a cost of 3" in words) == ("1013", True)


def test_a_move_past_the_allowance_still_keeps_to_stacking():
    units = {"mover": soviet("1010", movement=1), "stranger": soviet("1013", **OTHER)}
    match = position(units, "select mover", **LENIENT)
    assert "another Soviet formation is in 1013" in refusal(match, "move 1013")


def test_a_gun_that_is_let_into_an_enemys_hex_draws_entry_fire():
    units = {"gun": soviet("1009", type="gun"), "enemy": german("1010")}
    match = position(units, "select gun", **LENIENT)
    assert "Warning: A gun does not enter" in play(match, "move 1010", "done")
    assert (match.to_act, "resolve" in offered(match)) == (["german"], True)
