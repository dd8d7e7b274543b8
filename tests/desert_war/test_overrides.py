"""What the players' overrides do to units, tracks and rolls that are waiting."""

import pytest
from desert_war.staging import Table, allied, axis, howitzer

UNITS = {"panzer": axis("tank", "1006"), "cruiser": allied("tank", "1010")}
RESERVES = {"a": axis("gun", "0101"), "b": allied("gun", "2019")}


def about_to_fire():
    t = Table(**UNITS, **RESERVES)
    t.order("panzer", "fire cruiser")
    return t.send()


def test_flipping_turns_a_howitzer_and_disrupts_or_restores_anything_else():
    t = Table(gun=howitzer("1012"), shaken=axis("tank", "0505", disruption=2), **UNITS)
    for unit in "gun", "shaken", "panzer":
        t.override(f"flip {unit}")
    assert [(t[u].weapon, t[u].disruption) for u in ("gun", "shaken", "panzer")] == [
        ("A", 0),
        ("M", 0),
        ("M", 1),
    ]


def test_a_unit_that_is_removed_and_put_back_carries_out_its_order():
    t = Table(panzer=axis("tank", "1006", disruption=2, pinned=True))
    t.override("remove panzer")
    assert t["panzer"].wreck == "1006"
    t.override("add panzer 1007")
    panzer = t["panzer"]
    assert (panzer.hex, panzer.wreck, panzer.eliminated, panzer.disruption) == (
        "1007",
        "",
        False,
        0,
    )
    assert panzer.pinned_through == 0
    t.order("panzer", "move 1009")
    assert t.send()["panzer"].hex == "1009"


def test_a_unit_that_is_put_back_elsewhere_is_clear_of_the_mines_that_it_had_entered():
    t = Table(terrain={"1007": "minefield"}, **UNITS, **RESERVES)
    t.order("panzer", "move 1007")
    t.order("cruiser", "move 1008")
    t.order("a", "opportunity 12")
    t.send().override("remove panzer")
    t.override("add panzer 0505")
    assert t.roll(1).turn == 2


def test_a_passenger_that_is_moved_is_set_down_and_a_carrier_takes_its_passenger():
    t = Table(truck=axis("truck", "1010"), gun=axis("gun", carrier="truck"))
    t.override("move truck 1012")
    assert (t["gun"].hex, t["gun"].carrier) == ("1012", "truck")
    t.override("move gun 1013")
    assert (t["gun"].hex, t["gun"].carrier, t["truck"].hex) == ("1013", "", "1012")


def test_a_new_unit_can_be_added_and_is_offered_at_once():
    t = Table(**UNITS)
    assert "fire extra" not in t.offers("panzer")
    t.override("add extra 1007 type=a13")
    assert t["extra"].side == "allied" and "fire extra" in t.offers("panzer")


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("add extra 1007 type=pak38 carrier=panzer", "cannot begin as a passenger"),
        ("add extra 1007 type=lefh18", "stays off the map"),
        ("column +9", "column"),
        ("result Q", "is not a result"),
    ],
)
def test_an_impossible_override_is_refused(words, reason):
    ruling = about_to_fire().match.check("axis", f"override {words}")
    assert not ruling.legal and reason in ruling.text


def test_a_panic_level_can_be_set():
    t = Table(**UNITS)
    t.override("track allied-panic 10")
    assert t.play.tracks.panic == {"axis": 0, "allied": 10}


def test_a_column_can_be_set_before_the_roll():
    t = about_to_fire()
    t.override("column +6")
    assert t.roll(1).attacks("superiority", "column") == [(1, "+6")]
    assert t["cruiser"].disruption == 2


@pytest.mark.parametrize("unit", ["panzer", "cruiser"])
def test_a_shot_is_dropped_if_either_unit_is_removed(unit):
    t = about_to_fire()
    t.override(f"remove {unit}")
    assert t.turn == 2 and not t.attacks()


def test_h_fire_still_falls_if_its_firer_is_removed():
    t = Table(gun=howitzer("1012"), **UNITS)
    t.order("gun", "direct tight", "shell 1006")
    t.send().override("remove gun")
    assert t.roll(1).attacks("target") == [("panzer",)]


@pytest.mark.parametrize(
    ("override", "due"), [("remove shaken", False), ("flip shaken", False), ("flip a", True)]
)
def test_a_recovery_is_rolled_only_if_the_unit_still_needs_it(override, due):
    t = Table(shaken=axis("tank", "0505", disruption=1), **RESERVES).send()
    t.override(override)
    assert (t.match.to_act == ["chance"]) == due


@pytest.mark.parametrize(("unit", "due"), [("panzer", False), ("cruiser", True)])
def test_a_panicked_move_is_rolled_only_if_the_unit_is_still_there(unit, due):
    t = Table(conditions={"attacker": {"panic": 1}}, **UNITS, **RESERVES).send(6)
    t.override(f"remove {unit}")
    assert (t.match.to_act == ["chance"]) == due


def test_a_unit_that_is_moved_out_of_a_minefield_is_not_attacked_on_a_later_turn():
    t = Table(terrain={"1007": "minefield"}, **UNITS)
    t.order("panzer", "move 1007")
    t.send().override("move panzer 0505")
    assert t.roll(1).send().turn == 3
