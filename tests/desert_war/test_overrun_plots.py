"""Plotting an overrun: who may, by what way, and at what cost (7.72)."""

import pytest
from desert_war.staging import Table, after, allied, axis, refused, warned

RIFLES = allied("infantry", "1010")
HULK = axis("tank", "1011", eliminated=True)
BEYOND = ["1110", "1111", "1011", "0911", "0910"]


def before_1010(start="1009", kind="tank", *, movement=6, **keys):
    return Table(panzer=axis(kind, start, movement=movement), rifles=RIFLES, **keys)


@pytest.mark.parametrize(
    ("unit", "may"),
    [
        (axis("tank", "1009"), True),
        (axis("armoured-car", "1009"), True),
        (axis("apc", "1009"), True),
        (axis("pz4d", "1009"), False),
        (axis("apc", "1009", **{"class": ""}), False),
        (axis("truck", "1009", **{"class": "R"}), False),
        (axis("infantry", "1009", movement=6), False),
    ],
)
def test_only_an_armed_armoured_vehicle_not_of_class_h_has_routes_into_an_overrun(unit, may):
    t = Table(unit=unit, rifles=RIFLES)
    ruling = t.trial("unit", "overrun 1010")
    assert ruling.legal == ("overrun 1010" in t.offers("unit")) == may
    assert ruling.cites == ["DW-7.72" if may else "DW-base-overrun"]


@pytest.mark.parametrize(
    ("start", "kind", "terrain", "needed"),
    [
        ("1009", "tank", {}, 1 + 1 + 2),
        ("1007", "tank", {}, 2 + 1 + 1 + 2),
        ("1009", "tank", {"1010": "sand"}, 2 + 1 + 2),
        ("1009", "tank", dict.fromkeys(BEYOND, "sand"), 1 + 2 + 2),
        ("1009", "armoured-car", {"1009-1010": "track", "1010-1011": "track"}, 3),
        ("1008", "armoured-car", {"1009-1010": "track", "1010-1011": "track"}, 4),
    ],
)
def test_it_needs_the_points_to_enter_to_leave_and_2_more(start, kind, terrain, needed):
    t = before_1010(start, kind, movement=needed, terrain=terrain)
    assert "overrun 1010" in t.offers("panzer")
    ruling = t.order("panzer", "overrun 1010", "exit 1011")
    assert ruling.facts["route"][-3:] == ["1009", "1010", "1011"][start == "1009" :]
    assert (ruling.facts["hex"], ruling.facts["exit"]) == ("1010", "1011")
    assert t.send("X")["panzer"].hex == "1011"
    t = before_1010(start, kind, movement=needed - 1, terrain=terrain)
    assert "overrun 1010" not in t.offers("panzer")
    assert refused(t.trial("panzer", "overrun 1010"), "7.72", "The overrun needs")


def test_a_refusal_for_cost_gives_the_sum():
    t = before_1010("1008", terrain={"1010": "sand", "1011": "wadi"}, hulk=HULK)
    ruling = t.trial("panzer", "overrun 1010", "exit 1011")
    assert refused(ruling, "7.72")
    assert ruling.facts == {"unit": "panzer", "needs": "7", "entry": "2", "exit": "3", "left": "5"}


def test_the_sum_is_for_the_cheapest_way_in_and_out():
    t = before_1010("1008", movement=4, terrain=dict.fromkeys(BEYOND[:-1], "sand"))
    facts = t.trial("panzer", "overrun 1010").facts
    assert (facts["needs"], facts["left"]) == ("4", "3")


def test_the_exits_are_offered_cheapest_first_and_never_the_way_in():
    t = before_1010(
        terrain={"1110": "sand", "1010-1111": "escarpment"},
        cruiser=allied("tank", "0911"),
        **{name: axis("tank", "0910") for name in "abc"},
    )
    assert t.offers("panzer", "overrun 1010") == ["exit 1011", "exit 1110", "deselect"]
    for where, rule, words in [
        ("1009", "base-overrun", "by another of its sides"),
        ("1012", "base-overrun", "by another of its sides"),
        ("1111", "base-movement", "escarpment is closed"),
        ("0911", "base-movement", "Only an overrun"),
        ("0910", "base-stacking", "already be in 0910"),
    ]:
        assert refused(t.trial("panzer", "overrun 1010", f"exit {where}"), rule, words)


@pytest.mark.parametrize(
    ("start", "where", "terrain", "rule", "words"),
    [
        ("1009", "1008", {}, "base-overrun", "no enemy unit in 1008"),
        ("1009", "1010", {"1010": "buildings"}, "base-overrun", "through buildings"),
        ("1009", "1010", {"1010": "minefield"}, "base-overrun", "through minefield"),
        ("1001", "1010", {}, "7.72", "1010 is out of reach"),
        ("1003", "1010", {"1009-1010": "escarpment"}, "base-movement", "escarpment is closed"),
        ("1004", "1010", {"1009": "minefield"}, "base-mines", "minefield on the way"),
    ],
)
def test_an_overrun_is_refused_with_its_reason(start, where, terrain, rule, words):
    t = before_1010(start, terrain=terrain)
    assert refused(t.trial("panzer", f"overrun {where}"), rule, words)
    assert where not in after("overrun", t.offers("panzer"))


def test_a_hex_with_only_one_open_side_cannot_be_overrun():
    t = before_1010(terrain={f"1010-{where}": "escarpment" for where in BEYOND})
    assert refused(t.trial("panzer", "overrun 1010"), "base-overrun", "another of its sides")


def test_an_overrun_whose_only_exit_is_full_is_refused_for_stacking_not_for_its_cost():
    friends = {name: axis("tank", "1011") for name in "abc"}
    dear = {where: "sand" for where in BEYOND if where != "1011"}
    t = before_1010(movement=4, terrain=dear, **friends)
    assert refused(t.trial("panzer", "overrun 1010"), "base-stacking")


def test_a_dearer_way_in_is_taken_if_the_cheapest_has_no_way_out():
    walls = {f"1010-{where}": "escarpment" for where in BEYOND[1:]}
    t = before_1010(terrain=walls, **{name: axis("tank", "1110") for name in "abc"})
    ruling = t.trial("panzer", "overrun 1010", "exit 1009")
    assert ruling.facts["route"] == ["1110", "1010", "1009"]


def test_an_overrunner_may_begin_in_a_minefield_and_end_in_one():
    t = before_1010(terrain={"1009": "minefield", "1011": "minefield"})
    assert t.trial("panzer", "overrun 1010", "exit 1011").legal


def test_an_overrun_can_follow_a_move_and_be_followed_by_one_but_not_by_another():
    t = before_1010("1008", movement=10, gun=allied("gun", "1013"))
    t.order("panzer", "move 1009")
    assert "overrun 1010" in t.offers("panzer", "extend")
    t.order("panzer", "extend", "overrun 1010", "exit 1011")
    assert not after("overrun", t.offers("panzer", "extend"))
    assert refused(t.trial("panzer", "extend", "overrun 1013"), "base-overrun", "one overrun at")
    facts = t.order("panzer", "extend", "move 1012").facts
    assert (facts["route"], facts["cost"]) == (["1009", "1010", "1011", "1012"], "6")
    assert t.send("X").attacks("target") == [("rifles",)] and t["panzer"].hex == "1012"


def test_7_72_binds_even_if_movement_only_warns():
    t = before_1010(movement=4, warn=["base-movement"])
    assert warned(t.order("panzer", "overrun 1010", "exit 1011")) == []
    assert refused(t.trial("panzer", "extend", "move 1012"), "base-movement", "costs more")


def test_an_overrun_is_void_if_its_hex_holds_no_enemy_when_the_orders_are_revealed():
    t = before_1010()
    t.order("panzer", "overrun 1010", "exit 1011")
    t.override("move rifles 1515")
    assert t.offers("panzer", "extend") == ["deselect"]
    assert t.send().saying("is void. There is no enemy unit in 1010") and t["panzer"].hex == "1009"


def test_the_orders_name_the_hex_overrun_at_the_end_of_a_longer_approach():
    t = before_1010("1007")
    assert t.order("panzer", "overrun 1010").facts["hex"] == "1010"
    assert sorted(after("exit", t.legal("axis"))) == sorted(BEYOND)
    assert "will overrun 1010, and leave by 1011" in t.do("axis", "exit 1011").text


def test_routes_into_an_overrun_go_round_a_closed_side():
    t = before_1010(terrain={"1009-1010": "escarpment"})
    route = t.trial("panzer", "overrun 1010", "exit 1011").facts["route"]
    assert route[0] in ("0910", "1110") and route[1:] == ["1010", "1011"]


def test_of_two_routes_into_an_overrun_the_cheaper_is_taken_and_costs_2_more():
    t = before_1010("0909", terrain={"1010": "sand", "1009-1010": "track"})
    assert t.order("panzer", "overrun 1010", "exit 1011").facts["route"][0] == "1009"
    assert t.trial("panzer", "extend", "move 1012").facts["cost"] == str(1 + 1 + 1 + 1 + 2)
