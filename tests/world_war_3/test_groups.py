"""Picking up counters and some of their points, and making change."""

import pytest
from world_war_3.staging import stage

STACK = "a us 3 0105, b us supply 2 0105, far us 0108, foe ussr 0115, gone us eliminated"


def drill(units=STACK, phase="land-movement", **setting):
    return stage(phase, units, on="strip", **setting)


def test_only_ones_own_units_on_the_map_can_be_selected():
    game = drill()
    assert game.offers("select") == {"a", "b", "far"}
    for unit in ("foe", "gone"):
        assert "not one of your units on the map" in game.refusal(f"select {unit}")


def test_a_group_comes_from_one_hex():
    game = drill()
    assert game.do("select a")["unit"] == "a"
    assert game.offers("select") == {"b"}
    assert "selected already" in game.refusal("select a")
    assert game.refusal("select far").figures("unit hex") == ("far", "0105")


def test_a_stack_is_selected_whole_but_for_its_self_defence():
    units = f"{STACK}, guard us self-defence 0105, home us self-defence 0108, ship ussr cd 0105"
    game = drill(units, territory="us 0105 0108")
    assert game.offers("select-all") == {"0105"}
    assert "no stack of yours" in game.refusal("select-all 0108")
    assert game.do("select-all 0105")["units"] == ["a", "b"]
    assert game.offers("select") == {"guard"}


def test_a_stack_is_selected_without_those_that_cannot_move():
    game = drill("a us 0105, b us supply 0105, ship us cd 0105, c us 0108, boat us cd 0108")
    assert game.offers("select-all") == {"0105"}
    assert game.do("select-all 0105")["units"] == ["a", "b"]


@pytest.mark.parametrize("action", ["select-all 0105", "done"])
def test_a_selection_must_be_finished_first(action):
    game = drill()
    game.do("select b, select a")
    assert game.refusal(action).about("finish with it")["unit"] == "b"


@pytest.mark.parametrize("action", ["deselect", "move 0106", "overrun 0106"])
def test_orders_need_a_selection(action):
    assert "Select a unit first" in drill().refusal(action)


@pytest.mark.parametrize("action", ["take b 1", "drop b"])
def test_only_a_selected_counter_is_divided_or_dropped(action):
    game = drill()
    game.do("select a")
    assert "is not selected" in game.refusal(action)


def test_any_other_number_of_points_may_go():
    game = drill()
    game.do("select a")
    assert game.offers("take") == {"a 1", "a 2"}
    assert game.do("take a 1").figures("unit points") == ("a", 1)
    assert game.offers("take") == {"a 2", "a 3"}
    for number in (0, 1, 4):
        assert game.refusal(f"take a {number}").figures("points taken") == (3, 1)


def test_dropping_one_counter_keeps_the_rest():
    game = drill()
    game.do("select-all 0105, drop a")
    assert game.offers("drop") == {"b"}
    game.do("deselect")
    assert "done" in game.offers()


def test_some_points_go_off_as_a_new_counter():
    game = drill()
    said = game.do("select-all 0105, take a 2, move 0106")
    assert said.about("splits").figures("unit points new") == ("a", 2, "us-mobile-1")
    assert len(said.about("splits").notes) == 1
    assert (game.at("0105"), game.at("0106")) == ({"a": 1}, {"b": 2, "us-mobile-1": 2})


@pytest.mark.parametrize(
    "spare,new",
    [
        ("us eliminated", "us-mobile-1"),
        ("us 0101", "us-mobile-2"),
        ("us supply eliminated", "us-mobile-2"),
    ],
)
def test_change_is_made_from_a_spare_counter_of_the_same_type(spare, new):
    game = drill(f"a us 3 0105, us-mobile-1 {spare}")
    assert game.do("select a, take a 1, move 0106")["new"] == new


def test_like_points_merge_into_the_largest_counter_when_the_phase_ends():
    units = """a us 0105, b us 3 new 0106, c us 2 0106, ally western britain 0106,
        dump us supply 0106, weak us !supplied 0106, one us cd 0106, two us cd 0106"""
    game = drill(units)
    game.do("select a, move 0106")
    assert game.at("0106")["a"] == 1
    game.do("done")
    assert game.at("0106") == {"b": 6, "ally": 1, "dump": 1, "weak": 1, "one": 1, "two": 1}


def test_two_lone_counters_merge():
    game = drill("a us 0105, b us 2 0106")
    game.do("select a, move 0106, done")
    assert game.at("0106") == {"b": 3}


def test_the_units_yet_to_move_are_those_that_could():
    game = drill(f"{STACK}, ship us cd 0105")
    assert game.ready == ["a", "b", "far"]
    game.do("select a, move 0106")
    assert game.ready == ["b", "far"]


def test_an_override_puts_the_group_down():
    game = drill()
    game.do("select a")
    game.override("remove a")
    assert game.offers("select") == {"b", "far"}


def test_points_merge_in_a_phase_in_which_warships_moved_too():
    units = "a us merchant 0105, b us merchant 2 0106, c us cd 0105, foe ussr merchant 0107"
    game = drill(units, "naval-movement")
    game.do("select a, select c, move 0106, done")
    assert (game.step, game.at("0106")) == ("naval-combat", {"b": 3, "c": 1})


def test_asking_about_a_move_makes_no_change():
    game = drill()
    game.do("select a, take a 1")
    assert game.game.check("western", "move 0106").legal
    game.do("deselect")
    assert (game.offers("select"), game["a"].points) == ({"a", "b", "far"}, 3)


def test_a_fleet_is_selected_without_the_enemys_ships_in_its_hex():
    game = drill("a us ss 0105, b us ssn 0105, foe ussr ss 0105", "naval-movement")
    assert game.do("select-all 0105")["units"] == ["a", "b"]


def test_only_the_points_that_go_need_room():
    game = drill("a us 3 0105, b us supply 0105, full us 9 0106")
    said = game.do("select b, select a, take a 1, move 0106")
    assert said.about("splits")["new"] == "us-mobile-1"


def test_a_unit_that_has_moved_is_offered_with_all_the_others():
    game = drill()
    game.do("select a, move 0104")
    assert game.offers("select") == {"a", "b", "far"}
