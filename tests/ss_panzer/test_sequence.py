"""The turn: reinforcements, the cup, and recovery (9.8)."""

from collections import Counter

import pytest
from ss_panzer.staging import (
    fate,
    german,
    offered,
    opening_words,
    play,
    position,
    soviet,
    step,
    unit,
)

STRANGER = {"formation": "18tc"}


def drawing(units, chit, **case):
    match = position(units, phase="draw", cup=[chit, "close-combat"], **case)
    return match, play(match, f"draw {chit}")


def arriving(turn, *entry, **fields):
    return {"side": "soviet", "arrives": turn, "entry": entry, **fields}


def test_the_cup_has_chits_only_for_what_is_in_play():
    units = {
        "a": soviet("0101"),
        "b": soviet("0102"),
        "panzer": german("1010"),
        "guns": german(type="artillery"),
        "lost": soviet(eliminated=True, **STRANGER),
        "late": arriving(2, "0101", formation="29tc"),
        "downed": soviet(type="air", eliminated=True),
        "grounded": arriving(2, type="air"),
    }
    match = position(units, phase="", numbers={"chits": {"german": 3}})
    assert "Turn 1. [SSP-base-turn]" in opening_words(match)
    cup = Counter(match.position.tracks.cup)
    assert cup == {"soviet": 2, "german": 3, "guns": 1, "close-combat": 2}


@pytest.mark.parametrize(("due", "where"), [(1, "0102"), (2, "0102"), (3, "")])
def test_a_reinforcement_that_is_due_takes_the_emptiest_entry_free_of_the_enemy(due, where):
    units = {"a": soviet("0101"), "b": soviet("0101"), "c": soviet("0102"), "foe": german("0103")}
    match = position(units | {"new": arriving(due, "0103", "0101", "0102")}, phase="", turn=2)
    new = unit(match, "new")
    assert (new.hex, new.arrives, bool(new.entry)) == (where, 0 if where else 3, not where)
    assert opening_words(match).count("arrives. [SSP-base-turn]") == bool(where)


def test_a_reinforcement_waits_a_turn_if_the_enemy_is_in_all_its_entries():
    match = position({"new": arriving(1, "0101"), "foe": german("0101")}, phase="")
    new = unit(match, "new")
    assert (new.hex, new.arrives, new.entry) == ("", 1, ("0101",))
    assert "arrives" not in opening_words(match)


def test_aircraft_arrive_without_a_hex_and_only_once():
    units = {"plane": arriving(1, "off-map", type="air"), "guns": soviet(type="artillery")}
    match = position(units, phase="")
    assert (unit(match, "plane").hex, offered(match, "draw")) == (
        "",
        ["close-combat", "guns", "plane"],
    )
    assert opening_words(match).count("arrives") == 1


@pytest.mark.parametrize(
    ("fields", "where"), [({"eliminated": True}, ""), ({"hex": "0505"}, "0505")]
)
def test_a_reinforcement_that_is_lost_or_already_there_does_not_arrive(fields, where):
    match = position({"new": arriving(1, "0101", **fields)}, phase="")
    assert (unit(match, "new").hex, unit(match, "new").arrives) == (where, 0)


def test_each_chit_of_a_formation_gives_its_units_an_action():
    match = position({"a": soviet("0101", **STRANGER)}, "select a", "hold", "done", cup=["18tc"])
    assert (match.position.tracks.chit, match.position.tracks.acted) == ("", ())
    assert "The chit of 18th Tank Corps is drawn. [SSP-base-chits]" in play(match, "draw 18tc")
    assert (match.position.tracks.chit, offered(match, "select")) == ("18tc", ["a"])
    assert match.position.tracks.spent == 0


def test_the_chit_of_a_formation_that_is_gone_does_nothing():
    match, words = drawing({"a": soviet(eliminated=True)}, "soviet")
    assert (words, step(match)) == ("The chit of soviet is drawn. [SSP-base-chits]", "chit-draw")


@pytest.mark.parametrize(
    ("others", "acts"),
    [
        ({}, False),
        ({"foe": german("0105")}, True),
        ({"tank": soviet("1010")}, True),
        ({"tank": soviet("1010", suppressed=True)}, False),
    ],
)
def test_a_formation_is_asked_to_act_only_if_some_unit_can(others, acts):
    match, words = drawing({"gun": soviet("0101", type="static")} | others, "soviet")
    assert (step(match) == "impulse", "None of its units can" in words) == (acts, not acts)


@pytest.mark.parametrize(
    ("south", "east", "acts"),
    [
        (STRANGER, STRANGER, False),
        (STRANGER, {"type": "static", **STRANGER}, True),
        ({"type": "static", **STRANGER}, STRANGER, True),
        (None, STRANGER, True),
        (STRANGER, None, True),
    ],
)
def test_a_unit_in_a_corner_has_a_move_only_if_a_hex_has_room(south, east, acts):
    units = {"tank": soviet("0101", movement=1)}
    units |= {f"at-{h}": soviet(h, **f) for h, f in (("0102", south), ("0201", east)) if f}
    assert (step(drawing(units, "soviet")[0]) == "impulse") == acts


def test_a_full_stack_has_a_move_if_one_hex_beside_it_has_room():
    units = {key: soviet("0101", movement=1) for key in "abc"}
    units |= {"gun": soviet("0102", type="static"), "stranger": soviet("0201", **STRANGER)}
    assert step(drawing(units, "soviet")[0]) == "impulse"


@pytest.mark.parametrize(("marsh", "acts"), [(["0102", "0201"], False), (["0102"], True)])
def test_a_unit_that_closed_terrain_shuts_in_has_no_move(marsh, acts):
    units = {"tank": soviet("0101", movement=1)}
    match, _ = drawing(units, "soviet", terrain=dict.fromkeys(marsh, "marsh"))
    assert (step(match) == "impulse") == acts


@pytest.mark.parametrize(("where", "fires"), [("1010", True), ("1011", False)])
def test_artillery_is_asked_only_if_it_has_a_target(where, fires):
    units = {"guns": soviet(type="artillery"), "spotter": soviet("1004"), "foe": german(where)}
    match, words = drawing(units, "guns")
    assert "The chit of guns is drawn. [SSP-base-chits]" in words
    assert (step(match) == "support", "It has no target" in words) == (fires, not fires)


@pytest.mark.parametrize(
    ("side", "suppressed", "then"),
    [("german", True, "recovery"), ("soviet", True, "impulse"), ("soviet", False, "impulse")],
)
def test_only_germans_roll_to_recover_on_their_chit(side, suppressed, then):
    units = {"a": {"side": side, "hex": "0101", "suppressed": suppressed}}
    match, words = drawing(units | {"b": {"side": side, "hex": "0102"}}, side)
    assert step(match) == then
    assert ("[SSP-9.8d]" in words) == (side == "soviet" and suppressed)


@pytest.mark.parametrize(
    ("own", "near", "reading", "needs"),
    [
        (soviet, german("1009"), "adjacent", 2),
        (soviet, german("1010"), "adjacent", 2),
        (soviet, german("1008"), "adjacent", 3),
        (soviet, soviet("1009"), "adjacent", 3),
        (soviet, german("1008"), "always", 2),
        (german, soviet("1009"), "adjacent", 3),
        (german, soviet("1009"), "always", 3),
    ],
)
def test_recovery_is_on_3_but_for_soviets_next_to_the_enemy(own, near, reading, needs):
    units = {"a": own("1010", suppressed=True), "near": near}
    start = position(units, phase="draw", cup=[], readings={"soviet-recovery": reading})
    for die, fails, end in ((needs, False, "recovers"), (needs + 1, True, "stays suppressed")):
        match = start.copy()
        answer = match.play("chance", f"roll {die}")
        assert (fate(match, "a"), end in answer.text) == ((1, fails), True)
        assert answer.cites == ["SSP-base-recovery", *["SSP-9.8c"] * (needs == 2)]


def test_all_roll_by_id_at_the_end_of_the_turn_and_then_the_next_begins():
    units = {"b": soviet("0101", suppressed=True), "a": german("1010", suppressed=True)}
    match = position(units | {"c": german("1011")}, 1, phase="draw", cup=[])
    assert (fate(match, "a"), match.turn) == ((1, False), 1)
    play(match, 6)
    assert (fate(match, "b"), match.turn, step(match)) == ((1, True), 2, "chit-draw")
