"""Plotting a move: costs, routes, stacking, and the limits that can be set to warn."""

import pytest
from desert_war.staging import (
    GAME,
    Table,
    after,
    allied,
    axis,
    refused,
    rows_of,
    warned,
    with_numbers,
    with_rows,
)

MINED = {"1011": "minefield"}
WALLED = {f"1010-{h}": "escarpment" for h in ("1009", "1110", "1111", "1011", "0911", "0910")}


def test_the_moves_offered_are_all_that_the_allowance_reaches():
    t = Table(rifles=axis("infantry", "1010"), cruiser=allied("tank", "1011"))
    near = {h for h in t.play.board.hexes if t.play.board.distance(h, "1010") in (1, 2)}
    assert sorted(after("move", t.offers("rifles"))) == sorted(near - {"1011", "1012"})
    assert t.trial("rifles", "move 1008").facts["route"] == ["1009", "1008"]


@pytest.mark.parametrize(
    ("where", "words"),
    [
        ("1010", "already ends there"),
        ("1007", "takes at least 3 movement points, and 2 are left"),
        ("1011", "Only an overrun"),
        ("1012", "Only an overrun"),
    ],
)
def test_a_move_is_refused_with_its_reason(where, words):
    t = Table(rifles=axis("infantry", "1010"), cruiser=allied("tank", "1011"))
    assert refused(t.trial("rifles", f"move {where}"), "base-movement", words)


def test_ground_that_bars_the_way_is_named():
    t = Table(inside=axis("tank", "1010"), outside=axis("tank", "1008"), terrain=WALLED)
    assert refused(t.trial("outside", "move 1010"), "base-movement", "escarpment is closed")
    assert refused(t.trial("inside", "move 1012"), "base-movement", "No way leads to 1012")


@pytest.mark.parametrize(
    ("unit", "rule", "words"),
    [
        (axis("gun", "1010"), "base-movement", "only when carried"),
        (axis("tank", "1010", pinned=True), "base-results", "is pinned"),
        (axis("infantry", carrier="truck"), "base-orders", "is a passenger"),
    ],
)
def test_a_unit_that_cannot_move_is_told_so_first(unit, rule, words):
    t = Table(unit=unit, truck=axis("truck", "1010"), cruiser=allied("tank", "1011"))
    for order in "move 1009", "move 2020", "overrun 1011":
        assert refused(t.trial("unit", order), rule, words)
    assert not after("move", t.offers("unit"))


def test_a_move_can_be_extended_with_what_is_left():
    t = Table(rifles=axis("infantry", "1010"), other=axis("infantry", "1510"))
    t.order("other", "move 1511")
    assert refused(t.trial("rifles", "extend"), "base-movement", "no move to extend")
    assert "extend" not in t.offers("rifles")
    t.order("rifles", "move 1011")
    assert "extend" in t.offers("rifles") and "will go on" in t.trial("rifles", "extend").text
    around = ["1010", "1111", "1112", "1012", "0912", "0911"]
    assert {*t.offers("rifles", "extend")} == {"deselect", *(f"move {h}" for h in around)}
    assert t.trial("rifles", "move 1009").facts["route"] == ["1009"]
    assert refused(t.trial("rifles", "extend", "move 1013"), "base-movement", "and 1 are left")
    facts = t.order("rifles", "extend", "move 1010").facts
    assert (facts["route"], facts["cost"]) == (["1011", "1010"], "2")
    assert t.offers("rifles", "extend") == ["deselect"]


def test_only_this_turns_move_can_be_extended():
    t = Table(panzer=axis("tank", "1010"))
    t.order("panzer", "move 1011")
    assert not t.send().trial("panzer", "extend").legal
    t.order("panzer", "opportunity 4")
    assert not t.trial("panzer", "extend").legal


def test_a_move_ends_in_a_minefield_but_may_begin_in_one():
    t = Table(a=axis("infantry", "1010"), b=axis("infantry", "1011"), terrain=MINED)
    assert refused(t.trial("a", "move 1012"), "base-mines", "on the way")
    t.order("a", "move 1011")
    assert t.offers("a", "extend") == ["deselect"]
    assert refused(t.trial("a", "extend", "move 1012"), "base-mines", "has ended in a minefield")
    assert refused(t.trial("b", "move 1014"), "base-movement", "at least 3")
    assert "move 1013" in t.offers("b") and t.order("b", "move 1013").legal
    t.override("move a 0101")
    assert t.send()["b"].hex == "1013"


@pytest.mark.parametrize(
    ("override", "words"),
    [
        ("move cruiser 1012", "Only an overrun"),
        ("move panzer 0505", "does not start from the unit"),
    ],
)
def test_a_path_is_checked_again_when_it_is_extended_or_revealed(override, words):
    t = Table(panzer=axis("tank", "1010"), cruiser=allied("tank", "2020"))
    t.order("panzer", "move 1013")
    t.override(override)
    assert t.offers("panzer", "extend") == ["deselect"]
    for where in "1014", "1020":
        assert refused(t.trial("panzer", "extend", f"move {where}"), "base-movement", words)
    start = t["panzer"].hex
    assert t.send().saying(words) == t.saying("is void") != [] and t["panzer"].hex == start


def test_a_move_is_void_if_a_new_wreck_makes_it_too_dear():
    t = Table(rifles=axis("infantry", "1010"), truck=axis("truck", "1011"))
    t.order("rifles", "move 1012")
    t.override("remove truck")
    assert refused(t.trial("rifles", "extend", "move 1013"), "base-movement", "and 0 are left")
    assert t.send().saying("costs more than the unit can pay") and t["rifles"].hex == "1010"


def test_half_a_point_too_much_is_too_much():
    track = {"1010-1011": "track"}
    t = Table(a=axis("truck", "1010", movement=2), b=axis("truck", "1012"), terrain=track)
    t.order("a", "move 1012")
    t.override("remove b")
    assert t.send()["a"].hex == "1010"


@pytest.mark.parametrize(
    ("rule", "terrain", "start", "where", "cost"),
    [
        ("base-movement", {}, "1010", "1017", "7"),
        ("base-movement", WALLED, "1009", "1010", "1"),
        ("base-movement", WALLED, "1010", "1012", "2"),
        ("base-mines", {f"{c:02}11": "minefield" for c in range(1, 21)}, "1010", "1013", "3"),
    ],
)
def test_a_limit_set_to_warn_lets_the_move_be_made(rule, terrain, start, where, cost):
    t = Table(panzer=axis("tank", start), terrain=terrain, warn=[rule])
    ruling = t.order("panzer", f"move {where}")
    assert warned(ruling) == [rule] and ruling.facts["cost"] == cost
    assert t.send()["panzer"].hex == where and len(t.saying("Warning")) == 1
    assert (t.turn == 1) == (rule == "base-mines"), "The mines still attack."


def test_an_enemy_bars_a_path_even_if_movement_only_warns():
    t = Table(panzer=axis("tank", "1010"), cruiser=allied("tank", "2020"), warn=["base-movement"])
    t.order("panzer", "move 1013")
    t.override("move cruiser 1012")
    assert t.send()["panzer"].hex == "1010"


def crowded(count, game=GAME, **units):
    """So many tanks in 1011, and one more in 1010."""
    tanks = {f"t{n}": axis("tank", "1011") for n in range(count)}
    return Table(game, mover=axis("tank", "1010"), **tanks, **units)


@pytest.mark.parametrize("stacking", [1, 2, 3])
@pytest.mark.parametrize("room", [0, 1])
def test_a_move_may_pass_through_a_full_hex_but_not_end_there(stacking, room):
    t = crowded(stacking - room, with_numbers(stacking=stacking))
    assert t.trial("mover", "move 1011").legal == ("move 1011" in t.offers("mover")) == room
    assert t.trial("mover", "move 1012").facts["route"] == ["1011", "1012"]


def test_a_passenger_takes_no_room():
    t = crowded(1, truck=axis("truck", "1011"), rifles=axis("infantry", carrier="truck"))
    assert t.trial("mover", "move 1011").legal


def test_this_turns_moves_fill_a_hex_and_make_room():
    t = crowded(2, last=axis("tank", "1014"), far=axis("infantry", "2020"))
    t.order("t1", "opportunity 4")
    t.order("mover", "move 1011")
    assert refused(t.trial("last", "move 1011"), "base-stacking", "3 friendly units")
    assert t.trial("mover", "move 1011").legal and "move 1011" in t.offers("mover")
    assert "move 1011" not in t.offers("t0") + t.offers("far")
    t.order("t0", "move 1013")
    assert t.trial("last", "move 1011").legal


def test_last_turns_move_fills_nothing():
    t = crowded(2, last=axis("tank", "1014"))
    t.order("mover", "move 1011")
    t.send().override("move mover 1010")
    assert t.trial("last", "move 1011").legal


def test_the_move_of_a_unit_that_has_been_removed_fills_nothing():
    t = crowded(2, last=axis("tank", "1014"))
    t.order("mover", "move 1011")
    t.override("remove mover")
    assert t.trial("last", "move 1011").legal


def test_if_later_orders_overfill_a_hex_every_move_to_it_is_void():
    t = crowded(2, last=axis("tank", "1014"))
    for unit, where in ("t0", "1013"), ("mover", "1011"), ("last", "1011"):
        t.order(unit, f"move {where}")
    t.do("axis", "erase t0")
    assert "move 1012" in t.offers("mover", "extend")
    assert [e.facts["ordered"] for e in t.send().citing("base-stacking")] == ["last", "mover"]


def test_with_stacking_set_to_warn_a_full_hex_is_offered():
    t = crowded(3, warn=["base-stacking"])
    assert "move 1011" in t.offers("mover")
    assert warned(t.order("mover", "move 1011")) == ["base-stacking"]
    assert len(t.send().saying("Warning: 3 friendly units")) == 1, "The enemy is told too."


@pytest.mark.parametrize("terrain", [{"1011": "minefield"}, {}])
def test_a_move_that_has_ended_goes_no_farther_however_cheap_the_track(terrain):
    game = with_rows(GAME, "terrain", *rows_of("terrain")[:-1], "track,1/12,1,1,0,0,0")
    rifles = axis("infantry", "1010", movement=2 if terrain else 1)
    t = Table(game, rifles=rifles, terrain=terrain | {"1011-1012": "track"})
    t.order("rifles", "move 1011")
    assert t.offers("rifles", "extend") == ["deselect"]


def test_a_free_track_is_open_to_a_unit_with_no_points_left_but_not_out_of_a_minefield():
    game = with_rows(GAME, "terrain", *rows_of("terrain")[:-1], "track,0,1,1,0,0,0")
    for terrain, onward in ({}, ["1012"]), (MINED, []):
        rifles = axis("infantry", "1010", movement=1)
        t = Table(game, rifles=rifles, terrain=terrain | {"1011-1012": "track"})
        t.order("rifles", "move 1011")
        assert after("move", t.offers("rifles", "extend")) == onward


def test_orders_to_extend_a_broken_path_are_refused_for_the_break():
    t = Table(panzer=axis("tank", "1010"), rifles=allied("infantry", "1014"))
    t.order("panzer", "move 1011")
    t.override("move panzer 0505")
    for order in "move 1011", "overrun 1515":
        assert refused(t.trial("panzer", "extend", order), "base-movement", "does not start")


def test_a_move_that_has_passed_a_limit_keeps_its_warning_when_it_is_extended():
    t = Table(panzer=axis("tank", "1010"), terrain=WALLED, warn=["base-movement"])
    t.order("panzer", "move 1011")
    t.order("panzer", "extend", "move 1012")
    assert t.send().saying("Warning: Off the tracks") and t["panzer"].hex == "1012"
