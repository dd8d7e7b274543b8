"""What a move costs, where it may end, and the limits that can be set to warn."""

import pytest
from ss_panzer.staging import german, offered, play, position, refusal, ruling, soviet, unit

GROUND = {
    "1009": "woods",
    "1010-1009": "stream",
    "1110": "trench",
    "1111": "marsh",
    "1010-1011": "ditch",
    "1010-0911": "river",
    "0910": "marsh",
    "1010-0910": ("road", "river"),
}
AROUND = ("1009", "1110", "1111", "1011", "0911", "0910")
ROAD = {"1001-1002": "road", "1002-1003": "road", "1003-1004": "road", "1004-1005": "stream"}
LENIENT = {"warn": ("SSP-base-movement", "SSP-base-close-combat")}


@pytest.mark.parametrize(
    ("mover", "costs"),
    [
        (soviet(type="tank"), ["6", "1", None, "6", None, "1"]),
        (german(type="recon"), ["6", "3", None, "6", None, "1"]),
        (german(type="infantry"), ["6", "3", None, "6", None, "0.5"]),
        (soviet(type="gun"), ["6", "1", None, "6", None, "0.5"]),
        (soviet(type="airborne"), ["6", "1", "3", "3", "6", "1"]),
    ],
)
def test_the_terrain_chart_for_a_unit_of_factor_3_on_the_one_hex_it_always_gets(mover, costs):
    mover = mover | {"hex": "1010", "factor": 3, "movement": 1}
    match = position({"mover": mover}, "select mover", side=mover["side"], terrain=GROUND)
    answers = [match.check(mover["side"], f"move {where}") for where in AROUND]
    assert [answer.facts["cost"] if answer.legal else None for answer in answers] == costs


def test_units_that_differ_in_factor_or_type_do_not_share_their_costs():
    units = {
        "light": soviet("1010", factor=1, movement=1),
        "heavy": soviet("1010", factor=2, movement=1),
        "foot": soviet("1010", factor=2, movement=1, type="airborne"),
    }
    match, costs = position(units, terrain=GROUND), []
    for key in units:
        play(match, f"select {key}")
        costs.append(ruling(match, "move 1011").facts["cost"])
        play(match, "deselect")
    assert costs == ["2", "4", "2"]


@pytest.mark.parametrize(
    ("kind", "start", "goal", "cost", "bonus"),
    [
        ("infantry", "1001", "1004", "1.5", True),
        ("engineer", "1003", "1005", "1.5", True),
        ("gun", "1004", "1005", "1", False),
        ("gun", "1006", "1007", "1", False),
        ("assault-gun", "1001", "1004", "3", False),
        ("recon", "1001", "1004", "3", False),
        ("airborne", "1001", "1004", "3", False),
    ],
)
def test_the_road_bonus_is_for_motorized_units_that_are_no_vehicles(kind, start, goal, cost, bonus):
    match = position({"mover": soviet(start, type=kind)}, "select mover", terrain=ROAD)
    answer = ruling(match, f"move {goal}")
    assert (answer.facts["cost"], answer.cites) == (cost, ["SSP-base-costs", *["SSP-8.4"] * bonus])


def test_a_truck_spends_its_last_half_point_on_the_road():
    units = {"mover": soviet("1001", type="infantry", movement=1)}
    match = position(units, "select mover", "move 1002", terrain=ROAD)
    assert sorted(offered(match, "move")) == ["1001", "1003"]


@pytest.mark.parametrize(
    ("kind", "numbers", "cost"),
    [
        ("tank", {"road": 25}, "0.75"),
        ("tank", {"road": 99}, "2.75"),
        ("tank", {"road": 0}, "0.25"),
        ("gun", {"trucked_road": 99}, "2.75"),
        ("gun", {"trucked_road": 0}, "0.25"),
    ],
)
def test_an_owners_road_rate_is_rounded_down_to_twelfths_and_never_free(kind, numbers, cost):
    units = {"mover": soviet("1001", type=kind)}
    match = position(units, "select mover", terrain=ROAD, numbers=numbers)
    assert ruling(match, "move 1004").facts["cost"] == cost


def test_a_tank_spends_its_last_fraction_on_an_owners_cheap_road():
    units = {"mover": soviet("1001", movement=1)}
    match = position(units, "select mover", "move 1004", terrain=ROAD, numbers={"road": 25})
    assert offered(match, "move") == ["1003"]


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
