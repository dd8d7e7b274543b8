"""The sequence of play."""

import pytest
from desert_war.staging import STAND_INS, Table, allied, axis, howitzer


def test_a_turn_announces_only_the_phases_in_which_something_happens():
    t = Table(gun=howitzer("1004"), panzer=axis("tank", "1008"), terrain={"1011": "minefield"})
    assert t.saying("Turn 1.") and [e.facts for e in t.send().citing("base-sequence")] == [
        {"count": 0},
        {"turn": 2},
    ]
    t.order("gun", "direct tight", "shell 0505")
    t.order("panzer", "move 1011")
    assert [e.facts for e in t.send(1).citing("base-sequence")] == [
        {"count": 2},
        {"phase": "Combat Execution Phase"},
        {"phase": "Movement Execution Phase"},
        {"phase": "Mine Effects Phase"},
        {"turn": 3},
    ]
    assert t["gun"].order is None and t["panzer"].order is None


@pytest.mark.parametrize(
    ("order", "phase"),
    [
        ("fire cruiser", "Combat Execution Phase"),
        ("move 1005", "Movement Execution Phase"),
        ("move 1003", "Movement Execution Phase"),
    ],
)
def test_only_fire_opens_the_combat_phase_and_only_a_move_the_movement_phase(order, phase):
    t = Table(panzer=axis("tank", "1006"), cruiser=allied("tank", "1010"))
    t.order("panzer", order)
    if t.send().turn == 1:
        t.roll(1)
    assert [e.facts["phase"] for e in t.saying("Phase begins")] == [phase]


def test_a_scenario_opens_on_turn_1():
    assert STAND_INS.rules("first-contact").opening().turn == 1


def test_only_overruns_are_kept_track_of_and_only_until_the_turn_ends():
    tanks = {"panzer": axis("tank", "1009"), "other": axis("tank", "0505")}
    t = Table(rifles=allied("infantry", "1010"), terrain={"1011": "minefield"}, **tanks)
    t.order("panzer", "overrun 1010", "exit 1011")
    t.order("other", "move 0506")
    t.send("NE").do("allied", "counterattack panzer")
    assert t.play.tracks.completed == (), "It is still in the hex, with its movement unfinished."
    tracks = t.roll("NE").play.tracks
    assert (tracks.threatened, tracks.completed) == ({"1010": ("panzer",)}, ("panzer",))
    tracks = t.roll("NE").play.tracks
    assert (tracks.threatened, tracks.completed, tracks.countered) == ({}, (), ())
