"""Retreating after combat."""

import pytest
from classic_games import blue, red
from classic_numbered import duel, on


def test_a_retreat_goes_straight_back_and_stays_out_of_zones():
    assert duel("DR").ends("retreat d") == {"0911", "1011", "1111"}
    behind = {"0810", "0811", "0912", "1012", "1112", "1211", "1210"}
    assert duel("DR2").ends("retreat d") == behind
    assert duel("DR", terrain={"1011": "lake", "0911-1010": "cliff"}).ends("retreat d") == {"1111"}


def test_both_retreat_and_the_defender_first():
    table = duel("BR")
    table.do("retreat d 1011", "retreat a 1008")
    assert table.step == "combat"


@pytest.mark.parametrize(
    "code,chosen_by,side", [("DR", "owner", "red"), ("DR", "enemy", "blue"), ("AR", "enemy", "red")]
)
def test_who_chooses_the_way(code, chosen_by, side):
    assert duel(code, {"retreat": {"chosen_by": chosen_by}}).match.to_act == [side]


@pytest.mark.parametrize("zones,steps", [("step", 2), ("open", 3)])
def test_retreating_into_a_zone(zones, steps):
    table = duel("DR", {"retreat": {"zones": zones}})
    table.do("retreat d 0910")
    assert (table["d"].hex, table["d"].steps) == ("0910", steps)


@pytest.mark.parametrize("cancel", [False, True])
def test_a_friend_cancels_a_zone(cancel):
    rules = {"retreat": {"friends_cancel_zones": cancel, "zones": "blocked"}, "stacking": 2}
    assert ("0910" in duel("DR", rules, e=red("4-4", "0910")).ends("retreat d")) == cancel


@pytest.mark.parametrize("trapped,left", [("eliminated", ("", 0)), ("step", ("1010", 2))])
def test_a_surrounded_unit(trapped, left):
    unit = duel("DR", {"retreat": {"trapped": trapped}}, b=blue("4-4", "1011"))["d"]
    assert (unit.hex, unit.steps) == left


DEFILE = dict.fromkeys(("0911", "1111", "0912", "1112", "0913", "1113"), "lake")
QUEUE = {"e": red("4-4", "1011"), "f": red("4-4", "1012")}
PUSH = {"retreat": {"displace": True}}


def test_displacement_passes_down_a_line_of_friends():
    assert duel("DR", terrain=DEFILE, **QUEUE)["d"].eliminated
    table = duel("DR", PUSH, DEFILE, **QUEUE)
    table.refuses("retreat d 1011", "retreat e 1010")
    table.do("retreat e 1012", "retreat f 1013")
    assert ([table[key].hex for key in "def"], table.step) == (["1011", "1012", "1013"], "advance")


def test_nobody_is_displaced_who_has_nowhere_to_go():
    assert duel("DR", PUSH, DEFILE | {"1013": "lake"}, **QUEUE).steps(*"def") == (0, 1, 1)


def test_nobody_is_displaced_while_another_hex_is_open():
    assert duel("DR", PUSH, **QUEUE).ends("retreat d") == {"0911", "1111"}


def test_a_retreat_is_logged_with_its_route_and_takes_the_hexes_on_it():
    hexes = ["1010", "1011", "1012", "1013"]
    rules = {"victory": {"hexes": [{"at": hexes[1:], "held_by": "blue"}]}}
    table = duel("DR3", rules)
    assert table.prompt["text"] == "Retreat 3 hexes from 1010."
    assert table.do("retreat d 1013").facts["route"] == hexes
    assert table.grounds("d retreats to 1013") == {"retreat", "retreat.chosen_by", "results"}
    assert table.logged("hands") == [f"{where} is now in Red hands." for where in hexes[1:]]
    assert (table.tracks.trails, table.logged("displaced")) == ((tuple(hexes[:-1]),), [])


def test_why_a_retreat_cannot_end_in_a_hex():
    table = duel("DR", terrain={"0911": "lake"}, e=red("4-4", "1011"))
    for where in "1010", "1012":
        assert (
            table.why(f"retreat d {where}") == "The retreat must end at a distance of 1 from 1010."
        )
    assert table.why("retreat d 1009") == "Enemy units are in the way."
    assert table.barred_by("retreat d 0910") == ["retreat.zones", "retreat.friends_cancel_zones"]
    assert table.why("retreat d 0911") == "The way from 1010 to 0911 is closed by lake."
    assert table.why("retreat d 1011") == "1011 can hold only 1 unit."
    assert table.why("retreat e 1012") == "e is not retreating."
    table = duel("DR2", terrain={"1011": "lake", "0912-1012": "cliff"})
    assert table.why("retreat d 1012") == "No open path leads to 1012."


def test_each_hex_of_an_enemy_zone_costs_a_step():
    rules = {"retreat": {"zones": "step"}}
    table = duel("DR2", rules, b=blue("4-4", "1112"))
    assert table.hints["retreat d 1012"] == table.hints["retreat-stack 1012"] == "-2"
    assert "retreat d 0811" not in table.hints
    table.do("retreat d 1012")
    assert table.grounds("d loses 2 steps in an enemy zone.") == {"retreat.zones", "steps.per_unit"}
    assert {"retreat.zones", "retreat.friends_cancel_zones"} < table.grounds("d retreats")
    table = duel("DR2", rules, terrain={"0911": "lake"})
    table.do("retreat d 0810")
    assert (table["d"].steps, "retreat.zones" in table.grounds("d retreats")) == (2, True)


def test_a_unit_that_is_lost_on_the_way_takes_no_hex_and_displaces_nobody():
    rules = {"retreat": {"zones": "step", "displace": True}}
    ground = dict.fromkeys(("0911", "1011", "1111", "1110"), "lake")
    table = duel("DR", rules, ground, d=red("4-4", "1010"), e=red("4-4", "0910"))
    table.do("retreat d 0910")
    assert (table["d"].hex, table["e"].hex, table.step) == ("", "0910", "advance")


@pytest.mark.parametrize(
    "trapped,fate", [("eliminated", "is eliminated"), ("step", "loses a step")]
)
def test_the_log_says_that_a_unit_could_not_retreat(trapped, fate):
    table = duel("DR", {"retreat": {"trapped": trapped}}, b=blue("4-4", "1011"))
    assert "retreat.trapped" in table.grounds(f"d {fate}, as it cannot retreat.")


def test_a_stack_retreats_together_only_where_all_of_it_can_go():
    units = {"e": red("4-4", "1010", type="cavalry"), "f": red("4-4", "1011")}
    table = duel("DR", {"stacking": 2}, {"0911": "marsh"}, **units)
    assert table.ends("retreat-stack") == {"1111"}
    assert (table.ends("retreat d"), table.ends("retreat e")) == (
        {"0911", "1011", "1111"},
        {"1011", "1111"},
    )
    assert table.why("retreat-stack 1011") == "1011 can hold only 2 units."
    assert table.barred_by("retreat-stack 0911") == ["marsh"]
    table.do("retreat-stack 1111")
    assert (table["d"].hex, table["e"].hex, table.step) == ("1111", "1111", "advance")


def test_a_stack_may_split_and_one_who_joins_a_friend_cites_the_limit():
    table = duel("DR", {"stacking": 2}, e=red("4-4", "1010"), f=red("4-4", "1011"))
    table.do("retreat e 1011")
    assert {"stacking.limit", "stacking.counts"} < table.grounds("e retreats")
    assert table.ends("retreat-stack") == table.ends("retreat d") == {"0911", "1111"}
    assert table.why("retreat e 1012") == "e is not retreating."


def test_those_who_can_retreat_go_before_those_who_cannot_are_lost():
    units = {"a": blue("4-4", "1009"), "b": blue("4-4", "1011"), "c": blue("4-4", "1011")}
    units |= {"d": red("4-4", "1010"), "e": red("4-4", "1008")}
    table = on("combat", {"stacking": 2}, **units).fight("AR", "1010", "a", "b", "c")
    assert table.prompt["target"] == "1011"
    table.do("retreat-stack 1012")
    assert [table[key].hex for key in "abc"] == ["", "1012", "1012"]


def test_attackers_in_two_hexes_retreat_a_hex_at_a_time():
    units = {"a": blue("4-4", "1009"), "b": blue("4-4", "1011"), "d": red("4-4", "1010")}
    table = on("combat", **units).fight("AR", "1010", "a", "b")
    assert table.ends("retreat-stack") == {"0909", "1008", "1109"}
    table.do("retreat-stack 1008")
    assert (table["a"].hex, table["b"].hex, table.prompt["target"]) == ("1008", "1011", "1011")


def test_attackers_do_not_retreat_into_or_through_the_hex_that_they_attacked():
    table = duel("DE/AR")
    assert table.why("retreat a 1010") == "A unit cannot retreat into the hex that it attacked."
    assert "1011" not in duel("DE/AR2").ends("retreat a")


def test_a_displacement_is_logged_and_leaves_no_path_to_follow():
    table = duel("DR", PUSH, DEFILE, **QUEUE)
    assert table.hints == {"retreat-stack 1011": "displace", "retreat d 1011": "displace"}
    table.do("retreat-stack 1011")
    assert table.grounds("e is displaced.") == {"retreat.displace"}
    assert table.grounds("d retreats") == {"retreat", "retreat.chosen_by", "results.DR"}
    assert table.why("retreat e 1010") == "A unit cannot go back the way it was pushed."
    table.do("retreat e 1012")
    assert table.grounds("e retreats") == {"retreat", "retreat.chosen_by", "retreat.displace"}
    assert table.tracks.trails == (("1010",),)


def test_only_a_friend_whose_going_makes_room_is_displaced():
    rules = PUSH | {"stacking": {"counts": "strength", "limit": 6}}
    units = {"small": red("1-4", "1011"), "big": red("4-4", "1011")}
    table = duel("DR", rules, DEFILE, **units)
    table.do("retreat d 1011")
    assert table.logged("displaced") == ["big is displaced."]


def test_a_stack_displaces_a_unit_at_a_time():
    units = {"c": red("4-4", "1010"), "e": red("4-4", "1011"), "f": red("4-4", "1011")}
    table = duel("DR", PUSH | {"stacking": 2}, DEFILE, **units)
    assert (table.ends("retreat d"), table.why("retreat-stack 1011")) == (
        {"1011"},
        "1011 can hold only 2 units.",
    )


def test_friends_in_a_pocket_cannot_push_each_other_round_it():
    """1011, 1012, 0912 and 1112 are a pocket, and each holds a friend."""
    shore = ("0911", "1111", "0811", "0812", "0913", "1013", "1113", "1212", "1211")
    units = QUEUE | {"g": red("4-4", "0912"), "h": red("4-4", "1112")}
    table = duel(
        "DR", PUSH | {"zones": "none"}, dict.fromkeys((*shore, "0910", "1110"), "lake"), **units
    )
    assert table.steps(*"defgh") == (0, 1, 1, 1, 1)
