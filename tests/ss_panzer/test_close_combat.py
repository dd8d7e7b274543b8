"""Entry fire (11.2), the lifting of suppression (9.8), and the fight itself (11.3, 11.4)."""

import pytest
from ss_panzer.staging import (
    fate,
    german,
    offered,
    opening_words,
    overrule,
    play,
    position,
    preview,
    refusal,
    soviet,
    step,
)

ASSAULT = {"tank": soviet("1009", steps=2), "defender": german("1010")}
GO_IN = ("select tank", "move 1010")
MELEE = {"tank": soviet("1010"), "a": german("1010", dice=0), "b": german("1010", dice=0)}


def test_entry_fire_waits_for_the_end_of_the_impulse():
    match = position(ASSAULT)
    assert "tank closes with the enemy in 1010. [SSP-base-close-combat]" in play(match, *GO_IN)
    assert (match.to_act, offered(match, "select")) == (["soviet"], [])
    play(match, "done")
    assert (match.to_act, match.position.tracks.entries) == (["german"], ())
    assert offered(match) == ["pass", "resolve", "standing-order fire", "standing-order hold"]


def test_a_defender_fires_once_with_all_its_dice():
    match = position(ASSAULT | {"defender": german("1010", dice=3)}, *GO_IN, "done")
    assert "defender takes its entry fire. [SSP-11.2a]" in play(match, "resolve")
    words = play(match, 6, 3, 3)
    assert "All have entered 1010, and the suppression of tank is lifted. [SSP-9.8b]" in words
    assert (fate(match, "tank"), step(match)) == ((1, False), "chit-draw")


def test_a_defender_may_hold_its_fire():
    match = position(ASSAULT, *GO_IN, "done")
    words = play(match, "pass")
    assert "defender holds its fire. [SSP-11.2a]" in words and "lifted" not in words
    assert step(match) == "chit-draw"


def test_shots_come_by_entrant_and_then_by_defender_and_skip_the_dead():
    units = {"z": soviet("1009"), "y": soviet("1011"), "b": german("1010"), "a": german("1010")}
    match = position(units, "select z", "move 1010", "select y", "move 1010", "done")
    order = []
    for answer in (["resolve", 1, 1], ["pass"], ["pass"]):
        order.append((preview(match).facts["firer"], preview(match).facts["target"]))
        play(match, *answer)
    assert (order, step(match)) == ([("a", "y"), ("a", "z"), ("b", "z")], "chit-draw")


def test_a_longer_move_enters_from_the_last_hex_on_its_way():
    units = ASSAULT | {"tank": soviet("1007")}
    match = position(units, *GO_IN, 6, "done", terrain={"1009": "balka"})
    last = preview(match).items[-1]
    assert (last.label, last.value) == ("Cover in 1009, where it came from", "-1")


def test_a_longer_move_past_no_zone_is_an_entry_too():
    units = {"tank": soviet("1007"), "defender": german("1010", suppressed=True)}
    words = play(position(units), *GO_IN, "done")
    assert "defender is suppressed, and has no entry fire. [SSP-9.8a]" in words
    assert "the suppression of defender is lifted" in words


def test_entry_fire_has_the_hit_number_of_a_fire_at_the_next_hex():
    numbers = {"fire": {"kill_zone": 0}}
    regular = position(ASSAULT, "select defender", "fire tank", side="german", numbers=numbers)
    entry = position(ASSAULT, *GO_IN, "done", numbers=numbers)
    assert preview(entry).facts["hit_on"] == preview(regular).facts["hit_on"] == 2


@pytest.mark.parametrize(
    "others",
    [
        {"defender": german("1010", dice=0)},
        {"defender": german("1010", range=0)},
        {"earlier": soviet("1010")},
    ],
)
def test_a_defender_that_could_not_fire_at_the_next_hex_has_no_entry_fire(others):
    match = position(ASSAULT | others, *GO_IN)
    assert "could not fire at 1009, and so has no entry fire. [SSP-11.2b]" in play(match, "done")
    assert step(match) == "chit-draw"


def test_nor_has_it_if_that_hex_has_become_a_close_combat():
    match = position(ASSAULT | {"friend": soviet("1009"), "other": german("0101")}, *GO_IN)
    overrule(match, "move other 1009")
    assert "could not fire at 1009" in play(match, "done")


def test_suppression_is_lifted_in_every_hex_entered():
    units = {"a": soviet("1009"), "b": soviet("1509")}
    units |= {key: german(at, suppressed=True) for key, at in (("x", "1010"), ("y", "1510"))}
    match = position(units, "select a", "move 1010", "select b", "move 1510", "done")
    assert fate(match, "x") == fate(match, "y") == (1, False)


def test_a_standing_order_is_each_sides_own_and_can_be_withdrawn():
    match = position(ASSAULT, conditions={"standing_orders": {"german": "hold"}})
    assert "can be changed to one of these: fire and hold" in refusal(match, "standing-order ask")
    words = play(match, "standing-order fire")
    assert "The Soviet standing order is to take every entry fire. [SSP-11.2a]" in words
    assert offered(match, "standing-order") == ["ask", "hold"]
    play(match, "standing-order ask")
    assert match.position.tracks.standing_orders == {"soviet": "ask", "german": "hold"}


@pytest.mark.parametrize(("order", "then"), [("fire", "fire"), ("hold", "chit-draw")])
def test_a_standing_order_answers_the_shot_in_hand(order, then):
    assert step(position(ASSAULT, *GO_IN, "done", f"standing-order {order}")) == then


@pytest.mark.parametrize(
    ("firer", "target", "hit_on", "cited"),
    [
        ("infantry", "tank", 4, True),
        ("airborne", "recon", 4, True),
        ("engineer", "tank", 3, True),
        ("gun", "assault-gun", 3, True),
        ("static", "tank", 3, True),
        ("tank", "tank", 3, False),
        ("recon", "assault-gun", 3, False),
        ("infantry", "gun", 3, False),
        ("engineer", "infantry", 3, False),
    ],
)
def test_only_infantry_gains_against_vehicles_and_nobody_has_cover(firer, target, hit_on, cited):
    units = {"firer": soviet("1010", type=firer), "target": german("1010", type=target)}
    shot = preview(position(units, phase="close-combat", terrain={"1010": "woods"}))
    assert (shot.facts["hit_on"], "SSP-11.4" in shot.cited()) == (hit_on, cited)


def test_infantry_gains_nothing_in_entry_fire():
    match = position(ASSAULT | {"defender": german("1010", type="infantry")}, *GO_IN, "done")
    assert preview(match).facts["hit_on"] == 3


@pytest.mark.parametrize(
    ("dice", "result", "words", "steps"),
    [
        ((4, 4, 4), "miss", "no hit", 2),
        ((3, 4, 4), "miss", "One hit is ignored. [SSP-11.3b, SSP-11.3a]", 2),
        ((3, 3, 4), "step-loss", "The step loss waits until all have fired", 1),
        ((3, 3, 3), "step-loss", "target loses a step. [SSP-11.3a, SSP-11.3b]", 1),
    ],
)
def test_the_first_hit_is_ignored_and_the_second_costs_a_step(dice, result, words, steps):
    units = {"firer": soviet("1010", dice=3), "target": german("1010", steps=2, dice=0)}
    match = position(units, *dice[:-1], phase="close-combat")
    last = match.play("chance", f"roll {dice[-1]}")
    assert (last.events[0].facts["result"], words in str(last)) == (result, True)
    assert ("ignored" in str(last)) == ("ignored" in words) and "Nobody" not in str(last)
    assert (fate(match, "target"), match.position.tracks.losses) == ((steps, False), ())


def test_soviets_fire_first_hex_by_hex_and_losses_wait_for_the_last_german():
    units = {"g1": german("1010"), "s1": soviet("1010"), "g2": german("0505"), "s2": soviet("0505")}
    match = position(units | {"outside": soviet("1009")}, phase="close-combat")
    assert "Hexes fought in: 2. [SSP-11.3d]" in opening_words(match)
    for firer in ("s2", "s1", "g2", "g1"):
        assert preview(match).facts["firer"] == firer
        assert all(fate(match, key) == (1, False) for key in units)
        play(match, 1, 1)
    assert all(fate(match, key) == (0, False) for key in units)


def test_losses_beyond_a_units_last_step_fall_on_nobody():
    units = MELEE | {"second": soviet("1010")}
    match = position(units, phase="close-combat")
    assert play(match, "fire a", 1, 1, "fire a", 1, 1).count("a is eliminated") == 1
    assert fate(match, "b") == (1, False)


def test_a_unit_chooses_among_the_enemies_in_its_own_hex():
    match = position(MELEE | {"outside": german("1009")}, phase="close-combat")
    assert offered(match) == ["fire a", "fire b", "pass"]
    assert "in its own hex. [SSP-11.3a, SSP-11.3c]" in refusal(match, "fire outside")
    assert "b is the target. [SSP-11.3a]" in play(match, "fire b")
    play(match, 1, 1)
    assert (fate(match, "a"), fate(match, "b"), step(match)) == (
        (1, False),
        (0, False),
        "chit-draw",
    )


def test_a_unit_with_a_choice_may_hold_its_fire():
    match = position(MELEE, phase="close-combat")
    assert "tank holds its fire. [SSP-11.3a]" in play(match, "pass")
    assert step(match) == "chit-draw"


def test_a_unit_that_is_to_be_asked_is_not_once_it_has_no_target():
    units = {"tank": soviet("1010"), "a": german("1010")}
    match = position(units, phase="close-combat", readings={"lone-target": "ask"})
    assert offered(match) == ["fire a", "pass"]
    overrule(match, "remove a")
    assert step(match) == "chit-draw"
