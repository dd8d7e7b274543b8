"""Artillery (9.6), and air strikes that scatter (12.2)."""

import pytest
from ss_panzer.staging import (
    fate,
    german,
    offered,
    overrule,
    play,
    position,
    preview,
    refusal,
    soviet,
    step,
)

TARGET = {"target": german("1010", steps=2)}
SCATTER = ("fire target", "resolve", 5)


@pytest.mark.parametrize(
    ("kind", "hit_on"),
    [("tank", 1), ("assault-gun", 1), ("recon", 1), ("infantry", 3), ("gun", 3), ("airborne", 3)],
)
def test_artillery_hits_vehicles_on_1_and_the_rest_on_3_whatever_the_armour(kind, hit_on):
    units = {"spotter": soviet("1004"), "target": german("1010", type=kind, armour=1)}
    shot = preview(position(units, "fire target", phase="artillery"))
    assert shot.facts["hit_on"] == hit_on
    assert [item.value for item in shot.items] == ["+3", "-2"][: 2 if hit_on == 1 else 1]


@pytest.mark.parametrize(
    ("ground", "values"),
    [("clear", ["+3", "-2"]), ("woods", ["+3", "-2", "-1", "0 becomes 1"])],
)
def test_artillery_comes_to_exactly_1_against_a_vehicle_and_cover_takes_it_no_lower(ground, values):
    units = {"spotter": soviet("1009")} | TARGET
    shot = preview(position(units, "fire target", phase="artillery", terrain={"1010": ground}))
    assert (shot.facts["hit_on"], [item.value for item in shot.items]) == (1, values)


@pytest.mark.parametrize(
    ("spotters", "spotted"),
    [
        ({"a": soviet("1004")}, True),
        ({"a": soviet("1003")}, False),
        ({"a": soviet("1004", suppressed=True)}, False),
        ({"a": soviet("1004"), "foe": german("1004")}, False),
        ({"a": soviet("1004"), "b": soviet("1005"), "c": soviet("0101")}, True),
    ],
)
def test_artillery_needs_a_free_spotter_within_six_hexes(spotters, spotted):
    match = position(spotters | TARGET, phase="artillery")
    assert offered(match) == ["fire target"] * spotted + ["done"]
    assert match.check("soviet", "fire target").legal == spotted


def test_nothing_is_spotted_by_nobody():
    match = position({"target": german("0101")}, phase="artillery")
    assert "None of your units can spot target" in refusal(match, "fire target")


def test_a_spotter_that_is_removed_takes_its_targets_with_it():
    match = position({"spotter": soviet("1004")} | TARGET, phase="artillery")
    assert offered(match, "fire") == ["target"]
    overrule(match, "remove spotter")
    assert offered(match, "fire") == []


def test_aircraft_strike_any_enemy_outside_close_combat_with_their_own_values():
    units = {"friend": soviet("0505"), "locked": german("0505"), "far": german("2020", armour=1)}
    match = position(TARGET | units, phase="air")
    assert offered(match) == ["fire target", "fire far", "done"]
    assert "[SSP-11.3c]" in refusal(match, "fire locked")
    assert "far is the target. [SSP-base-support]" in play(match, "fire far")
    assert preview(match).facts["hit_on"] == 3


@pytest.mark.parametrize(
    ("actions", "words"),
    [
        (["done"], "does not fire. [SSP-base-support]"),
        (["fire target", "resolve", 4, 6, 6], "no hit"),
    ],
)
def test_a_chit_gives_one_strike_at_most(actions, words):
    match = position(TARGET, phase="air")
    play_ = match.position
    assert play_.state.stack[-1].yet_to_act(play_, "soviet") == ["soviet-air"]
    assert words in play(match, *actions)
    assert step(match) == "impulse"


@pytest.mark.parametrize(
    ("die", "words", "then"), [(4, "is on target", "fire"), (5, "scatters", "scatter")]
)
def test_a_strike_scatters_on_5_or_more(die, words, then):
    match = position(TARGET, "fire target", "resolve", phase="air")
    assert f"Rolled {die}: the strike {words}" in play(match, die)
    assert step(match) == then


@pytest.mark.parametrize(("scatter_on", "faces"), [(0, 0), (1, 0), (2, 1), (5, 4), (7, 6), (8, 6)])
def test_the_chances_allow_for_an_owners_scatter_number(scatter_on, faces):
    numbers = {"support": {"scatter_on": scatter_on}}
    facts = preview(position(TARGET, "fire target", phase="air", numbers=numbers)).facts
    hits = {"suppressed": 16 * faces, "step-loss": 16 * faces}
    assert (facts["chances"], facts["throws"]) == ({"miss": 216 - 32 * faces, **hits}, 216)


@pytest.mark.parametrize(
    ("where", "words"), [("1001", "it falls off the map"), ("1010", "it falls on 1009")]
)
def test_a_strike_that_falls_on_nobody_is_wasted(where, words):
    match = position({"target": german(where)}, *SCATTER, phase="air")
    assert f"Rolled 1: {words}. [SSP-12.2a]" in play(match, 1)
    assert step(match) == "impulse"


def test_a_lone_unit_is_struck_without_a_lot_and_only_once():
    match = position(TARGET | {"friend": soviet("1009", steps=2)}, *SCATTER, phase="air")
    assert "The stray strike finds friend. [SSP-base-support]" in play(match, 1)
    play(match, 1, 6)
    assert (fate(match, "friend"), fate(match, "target")) == ((2, True), (2, False))
    assert step(match) == "impulse"


@pytest.mark.parametrize(("dice", "steps"), [((6, 6), 2), ((1, 6), 2), ((1, 1), 1)])
def test_a_stray_strike_never_suppresses_in_a_close_combat(dice, steps):
    units = TARGET | {"friend": soviet("1009", steps=2), "foe": german("1009")}
    match = position(units, *SCATTER, 1, phase="air")
    assert offered(match) == ["draw foe", "draw friend"]
    assert "The stray strike finds friend. [SSP-12.2b]" in play(match, "draw friend")
    assert preview(match).facts["chances"] == {"miss": 20, "suppressed": 0, "step-loss": 16}
    assert ("Nobody is suppressed" in play(match, *dice)) == (dice == (1, 6))
    assert fate(match, "friend") == (steps, False)
