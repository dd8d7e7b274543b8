"""Carrying out moves: collisions, transport and mines."""

import pytest
from desert_war.staging import Table, after, allied, axis, refused

MINED = {"1011": "minefield"}


def moved(moves, *dice, **keys):
    t = Table(**keys)
    for unit, where in moves.items():
        t.order(unit, f"move {where}")
    return t.send(*dice)


def test_units_go_in_step_and_a_passenger_goes_with_its_carrier():
    t = moved(
        {"truck": "1012", "cruiser": "1511"},
        truck=axis("truck", "1010", entrenched=True),
        rifles=axis("infantry", carrier="truck", entrenched=True),
        cruiser=allied("tank", "1510"),
    )
    assert [e.facts for e in t.citing("base-collision")] == [
        {"step": 1, "moves": {"cruiser": "1511", "truck": "1011", "rifles": "1011"}},
        {"step": 2, "moves": {"truck": "1012", "rifles": "1012"}},
    ]
    assert not t["truck"].entrenched and not t["rifles"].entrenched


@pytest.mark.parametrize(
    ("start", "goal", "ends", "met"),
    [
        ("1014", "1011", ("1011", "1013"), ["1012", "1012"]),
        ("1015", "1011", ("1012", "1013"), ["1012", "1013"]),
        ("1112", "1012", ("1011", "1012"), ["1012"]),
    ],
    ids=["one hex for both", "head on", "first there"],
)
def test_a_unit_stops_when_it_meets_the_enemy(start, goal, ends, met):
    units = {"panzer": axis("tank", "1010"), "cruiser": allied("tank", start)}
    t = moved({"panzer": "1013", "cruiser": goal}, **units)
    assert (t["panzer"].hex, t["cruiser"].hex) == ends
    assert [e.facts["hex"] for e in t.saying("meets the enemy")] == met
    assert not t.saying("0 units move")


def test_friends_do_not_stop_each_other():
    t = moved({"a": "1012", "b": "1010"}, a=axis("tank", "1010"), b=axis("tank", "1012"))
    assert (t["a"].hex, t["b"].hex) == ("1012", "1010")


def test_a_unit_mounts_when_its_carrier_has_come_and_leaves_its_entrenchment():
    t = Table(
        gun=axis("gun", "1010", entrenched=True),
        truck=axis("truck", "1013"),
        tank=axis("tank", "1010"),
    )
    assert refused(t.trial("gun", "mount truck"), "base-transport", "Order it there first")
    assert not after("mount", t.offers("gun"))
    t.order("truck", "move 1010")
    assert after("mount", t.offers("gun")) == ["truck"]
    assert t.order("gun", "mount truck").facts["carrier"] == "truck"
    t.send()
    assert (t["gun"].carrier, t["gun"].entrenched) == ("truck", False)
    assert t.saying("gun mounts truck.") and t.offers("gun") == ["dismount", "deselect"]


def test_a_unit_does_not_mount_a_carrier_that_was_stopped():
    t = Table(gun=axis("gun", "1010"), truck=axis("truck", "1013"), cruiser=allied("tank", "1016"))
    t.order("truck", "move 1010")
    t.order("gun", "mount truck")
    t.order("cruiser", "fire truck")
    assert t.send("P").saying("cannot mount: truck has not come") and not t["gun"].carrier


@pytest.mark.parametrize(
    ("unit", "carrier", "rule", "words"),
    [
        (axis("tank", "1010"), axis("truck", "1010"), "base-transport", "Only infantry and guns"),
        (axis("gun", "1010", pinned=True), axis("apc", "1010"), "base-results", "is pinned"),
        (axis("gun", "1010"), axis("tank", "1010"), "base-transport", "not a carrier of yours"),
        (axis("gun", "1010"), allied("apc", "1011"), "base-transport", "not a carrier of yours"),
        (axis("gun", "1010"), axis("apc", "1010", eliminated=True), "base-transport", "not a carr"),
    ],
)
def test_mounting_is_refused_with_its_reason(unit, carrier, rule, words):
    t = Table(unit=unit, lift=carrier)
    assert refused(t.trial("unit", "mount lift"), rule, words)
    assert not after("mount", t.offers("unit"))


def test_a_carrier_takes_one_passenger_and_is_kept_for_whoever_is_ordered_first():
    foot = {name: axis("infantry", "1010") for name in "ab"}
    t = Table(x=axis("truck", "1010"), y=axis("apc", "1010"), **foot)
    t.order("a", "mount x")
    assert after("mount", t.offers("a")) == ["x", "y"] and after("mount", t.offers("b")) == ["y"]
    assert refused(t.trial("b", "mount x"), "base-transport", "has a passenger")
    assert refused(t.send().trial("b", "mount x"), "base-transport", "has a passenger")


def test_a_passenger_dismounts_where_its_carrier_stops():
    t = Table(truck=axis("truck", "1010"), rifles=axis("infantry", carrier="truck"))
    assert t.order("rifles", "dismount").cites == ["DW-base-transport"]
    t.order("truck", "move 1013")
    assert t.send().saying("rifles dismounts in 1013.") and not t["rifles"].carrier
    assert refused(t.trial("rifles", "dismount"), "base-transport", "not a passenger")
    assert "dismount" not in t.offers("rifles")


def test_a_pinned_passenger_stays_aboard():
    t = Table(truck=axis("truck", "1010"), rifles=axis("infantry", carrier="truck", pinned=True))
    assert refused(t.trial("rifles", "dismount"), "base-results", "is pinned")
    assert t.offers("rifles") == ["deselect"]


def test_mines_attack_once_whoever_has_entered_them_and_nothing_else_counts():
    units = {"tank": axis("tiger", "1010"), "foot": axis("infantry", "1010")}
    t = moved(dict.fromkeys(units, "1011"), 1, 1, terrain=MINED, there=axis("gun", "1011"), **units)
    assert t.attacks("target", "superiority", "firer") == [("foot", -2, None), ("tank", 0, None)]
    assert t.send().turn == 3


@pytest.mark.parametrize(
    ("dismounts", "rolls"), [(False, [("truck",)]), (True, [("gun",), ("truck",)])]
)
def test_a_passenger_shares_the_mines_result_unless_it_has_dismounted(dismounts, rolls):
    t = Table(truck=axis("truck", "1010"), gun=axis("gun", carrier="truck"), terrain=MINED)
    t.order("truck", "move 1011")
    if dismounts:
        t.order("gun", "dismount")
    t.send(*["D1"] * len(rolls))
    assert t.attacks("target") == rolls and t["gun"].disruption == t["truck"].disruption == 1


def test_a_plain_move_overruns_nobody_and_draws_no_fire_from_a_friend():
    t = Table(panzer=axis("tank", "1010"), gun=axis("gun", "1012"))
    t.order("gun", "opportunity 4")
    t.order("panzer", "move 1011")
    assert t.send().turn == 2 and not t.citing("base-overrun")


def test_infantry_that_waits_for_an_overrun_is_told_so_as_movement_begins():
    t = Table(panzer=axis("tank", "1009"), rifles=allied("infantry", "1010"))
    t.order("panzer", "overrun 1010", "exit 1011")
    t.order("rifles", "move 0910")
    assert len(t.send().saying("cannot move unless")) == 1


def test_results_from_a_counterattack_apply_once_however_long_movement_goes_on():
    tanks = {"panzer": axis("tank", "1009"), "other": axis("tank", "0505")}
    t = Table(rifles=allied("infantry", "1010"), **tanks)
    t.order("panzer", "overrun 1010", "exit 1011")
    t.order("other", "move 0510")
    t.send("NE").do("allied", "counterattack panzer")
    assert t.roll("D1")["panzer"].disruption == 1


def test_results_that_waited_apply_when_movement_ends():
    t = Table(panzer=axis("tank", "1010"), gun=allied("gun", "1211"))
    t.order("gun", "opportunity 4")
    t.order("panzer", "move 1012")
    assert t.send("D2")["panzer"].disruption == 2


def test_mines_attack_a_unit_that_is_let_drive_through_them():
    belt = {f"{column:02}11": "minefield" for column in range(1, 21)}
    t = Table(panzer=axis("tank", "1010"), terrain=belt, warn=["base-mines"])
    t.order("panzer", "move 1012")
    assert t.send(1).attacks("target", "hex") == [("panzer", "1012")]
