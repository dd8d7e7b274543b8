"""When results apply (5.0, 7.21 B, 7.76), what they do, and recovery."""

import pytest
from desert_war.staging import Table, allied, axis, howitzer, refused


def fired_at(*results, **fields):
    """A cruiser with a move plotted, and one panzer firing at it for each result."""
    panzers = {f"p{n}": axis("tank", "1006") for n in range(len(results))}
    t = Table(cruiser=allied("tank", "1010", **fields), **panzers)
    for panzer in panzers:
        t.order(panzer, "fire cruiser")
    if not fields:
        t.order("cruiser", "move 1013")
    return t.send(*results)


def watched(*results, **units):
    """A truck drives from 1010 to 1013, and draws one shot in 1011 for each result."""
    panzers = {f"p{n}": axis("tank", "1211") for n in range(len(results))}
    t = Table(truck=allied("truck", "1010"), **panzers, **units)
    for panzer in panzers:
        t.order(panzer, "opportunity 4")
    t.order("truck", "move 1013")
    return t.send(*results)


@pytest.mark.parametrize(
    ("result", "meaning", "where", "disruption", "pinned"),
    [
        ("NE", "no effect", "1013", 0, 0),
        ("P", "pinned", "1010", 0, 1),
        ("D1", "disrupted by 1", "1010", 1, 0),
        ("D3", "disrupted by 3", "1010", 3, 0),
        ("X", "eliminated", "", 0, 0),
    ],
)
def test_any_result_of_direct_fire_stops_a_move(result, meaning, where, disruption, pinned):
    t = fired_at(result)
    unit = t["cruiser"]
    assert (unit.hex, unit.disruption, unit.pinned_through) == (where, disruption, pinned)
    assert t.saying(f"{result}: {meaning}.") and "chance" not in t.match.to_act
    assert len(t.saying("cannot carry out its order (move)")) == (result != "NE")
    assert len(t.saying("waits for the end of the phase")) == (result != "NE")
    assert len(t.saying(f"is disrupted, at level {disruption}. [DW-5.0a]")) == bool(disruption)
    assert len(t.saying("is pinned for this turn. [DW-5.0a]")) == pinned
    assert not t.citing("7.21b") and not t.citing("7.5b")


def test_results_of_one_phase_add_up_when_it_ends():
    unit = fired_at("D1", "P", "D2")["cruiser"]
    assert (unit.disruption, unit.pinned_through, unit.held) == (3, 1, ())
    t = fired_at("D2", "D2")
    assert t["cruiser"].wreck == "1010" and t.saying("adds up to 4, which is fatal")


def test_a_unit_with_no_order_or_a_shot_to_make_loses_nothing_to_5_0b():
    t = Table(a=axis("tank", "1006"), b=allied("tank", "1010"), c=axis("tank", "1106"))
    t.order("a", "fire b")
    t.order("b", "fire c")
    t.send("X", "D1")
    assert [e.facts["firer"] for e in t.saying("destroyed, but fires as plotted")] == ["b"]
    assert "DW-5.0a" in t.saying("fires as plotted")[0].cites and not t.citing("5.0b")


def test_a_wreck_is_announced_and_keeps_nothing_of_its_turn():
    t = watched("D1", "X", rifles=allied("infantry", carrier="truck"))
    for unit in t["truck"], t["rifles"]:
        assert (unit.hex, unit.wreck, unit.eliminated, unit.carrier) == ("", "1011", True, "")
    assert [e.facts["lost"] for e in t.citing("7.6")] == [["truck"], ["rifles"]]
    assert t.saying("truck dies where it was hit. [DW-5.0e]")


def test_disruption_on_the_way_waits_and_is_shared_by_the_passenger():
    t = watched("D1", "D2", rifles=allied("infantry", carrier="truck"))
    assert [(t[u].hex, t[u].disruption) for u in ("truck", "rifles")] == [("1013", 3)] * 2
    assert len(t.saying("waits for the end of the phase; the move goes on. [DW-5.0d]")) == 2


def test_disruption_that_becomes_fatal_on_the_way_kills_there_and_once():
    t = watched("D2", "D2", rifles=allied("infantry", carrier="truck"))
    assert t["truck"].wreck == t["rifles"].wreck == "1011"
    assert [e.cites for e in t.saying("which is fatal")] == [["DW-base-results", "DW-5.0e"]]
    assert len(t.saying("waits for the end")) == 1 and len(t.citing("7.6")) == 2


def test_a_passenger_can_die_of_its_own_disruption_while_its_carrier_drives_on():
    t = watched("D2", rifles=allied("infantry", carrier="truck", disruption=2))
    assert (t["rifles"].wreck, t["truck"].hex, t["truck"].disruption) == ("1011", "1013", 2)


def test_a_pin_from_opportunity_fire_is_no_effect():
    t = watched("P")
    assert (t["truck"].hex, t["truck"].pinned_through) == ("1013", 0)
    assert [e.cites for e in t.citing("5.0f")] == [["DW-5.0f"]]


@pytest.mark.parametrize(("where", "goes_on"), [("1011", False), ("1012", True)])
def test_only_a_unit_with_hexes_left_is_told_that_its_move_goes_on(where, goes_on):
    t = Table(truck=allied("truck", "1010"), panzer=axis("tank", "1211"))
    t.order("panzer", "opportunity 4")
    t.order("truck", f"move {where}")
    assert bool(t.send("D1").saying("the move goes on")) == goes_on


@pytest.mark.parametrize("carrier", ["a-truck", "z-truck"])
@pytest.mark.parametrize("result", ["X", "D4"])
def test_a_carrier_and_its_passenger_each_die_once(carrier, result):
    units = {carrier: allied("truck", "1010"), "rifles": allied("infantry", carrier=carrier)}
    t = Table(panzer=axis("tank", "1006"), **units)
    t.order("panzer", f"fire {carrier}")
    t.send(result)
    assert sorted(e.facts["unit"] for e in t.citing("7.6")) == sorted(units)
    assert t[carrier].wreck == t["rifles"].wreck == "1010"


@pytest.mark.parametrize(("result", "level", "pinned"), [("P", 0, 1), ("D2", 2, 0)])
def test_h_fire_on_a_unit_about_to_move_applies_before_the_next_roll(result, level, pinned):
    t = Table(gun=howitzer("1004"), a=axis("tank", "1010"), b=axis("tank", "1010"))
    t.order("gun", "direct tight", "shell 1010")
    t.order("a", "move 1012")
    t.send(result)
    assert (t["a"].disruption, t["a"].pinned_through, t["a"].order) == (level, pinned, None)
    t.roll(result)
    assert [e.facts["unit"] for e in t.citing("7.21b")] == ["a"] and not t.citing("5.0b")
    assert t["a"].hex == "1010" and t["b"].disruption == level and t.turn == 2


def test_h_fire_kills_a_loaded_carrier_at_once_and_each_of_the_two_once():
    t = Table(gun=howitzer("1004"), a=axis("truck", "1010"), b=axis("infantry", carrier="a"))
    t.order("gun", "direct tight", "shell 1010")
    t.order("a", "move 1012")
    assert [e.facts["hex"] for e in t.send("X").citing("7.6")] == ["1010", "1010"]


def test_a_pin_on_entering_h_fire_lasts_through_the_next_turn_only():
    t = Table(gun=howitzer("1004"), panzer=axis("tank", "1010"))
    t.order("gun", "direct tight", "shell 1011")
    t.order("panzer", "move 1012")
    t.send("P")
    assert t["panzer"].hex == "1012" and t.saying("pinned for next turn")
    assert refused(t.trial("panzer", "move 1013"), "base-results", "is pinned")
    assert t.send().trial("panzer", "move 1013").legal


def test_a_pin_from_mines_lasts_through_the_next_turn():
    t = Table(turn=3, panzer=axis("tank", "1010"), terrain={"1011": "minefield"})
    t.order("panzer", "move 1011")
    assert t.send("P")["panzer"].pinned_through == 4


@pytest.mark.parametrize(
    ("level", "die", "left", "words"),
    [
        (1, 3, 1, "stays at level 1"),
        (1, 4, 0, "recovers"),
        (2, 3, 2, "stays at level 2"),
        (2, 4, 1, "falls to level 1"),
        (3, 6, 2, "falls to level 2"),
    ],
)
def test_recovery_sheds_one_level_on_a_4(level, die, left, words):
    t = Table(a=axis("tank", "1010", disruption=level), b=axis("tank", "1010")).send(die)
    assert t["a"].disruption == left and t.turn == 2
    assert [e.text for e in t.citing("7.82")] == [
        f"Rolled {die}: a {words}. [DW-7.82, DW-base-recovery]"
    ]


def test_a_unit_that_was_hit_rolls_to_recover_only_on_the_next_turn():
    t = fired_at("P", disruption=1)
    assert t.turn == 2 and t["cruiser"].disruption == 1
    assert t.send(4)["cruiser"].disruption == 0


def test_wrecked_units_do_not_roll_to_recover():
    t = Table(hulk=axis("tank", "1010", disruption=2, eliminated=True), b=axis("tank", "1010"))
    assert t.send().turn == 2
