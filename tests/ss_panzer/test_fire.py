"""Hit numbers, who may fire at whom, and what the hits do."""

import pytest
from ss_panzer.staging import (
    fate,
    german,
    offered,
    play,
    position,
    preview,
    refusal,
    soviet,
    step,
    unit,
)

AIM = ("select firer", "fire target")


def aimed(firer=None, target=None, **case):
    units = {"firer": soviet("1008") | (firer or {}), "target": german("1010") | (target or {})}
    return position(units, *AIM, **case)


def sum_shown(match):
    return [(item.label, item.value) for item in preview(match).items]


@pytest.mark.parametrize(
    ("kind", "hit_on"),
    [("tank", 4), ("assault-gun", 4), ("recon", 4)]
    + [(kind, 2) for kind in ("infantry", "engineer", "gun", "airborne", "static")],
)
def test_only_a_vehicle_is_hit_with_the_anti_tank_value_less_armour(kind, hit_on):
    match = aimed({"anti_tank": 5, "anti_personnel": 2}, {"type": kind, "armour": 1})
    assert preview(match).facts["hit_on"] == hit_on


@pytest.mark.parametrize(
    ("value", "hit_on", "last"),
    [
        (0, 1, ("A 1 always hits", "-1 becomes 1")),
        (1, 1, ("A 1 always hits", "0 becomes 1")),
        (2, 1, ("Armour", "-1")),
        (6, 5, ("Armour", "-1")),
        (7, 5, ("The best hit number", "6 becomes 5")),
    ],
)
def test_the_hit_number_stays_between_1_and_5(value, hit_on, last):
    match = aimed({"anti_tank": value}, {"armour": 1})
    assert (preview(match).facts["hit_on"], sum_shown(match)[-1]) == (hit_on, last)


@pytest.mark.parametrize(
    ("reach", "where", "hit_on"),
    [(4, "1008", 3), (4, "1007", 2), (1, "1009", 3), (3, "1008", 3), (3, "1007", 2)],
)
def test_fire_beyond_the_nearer_half_of_the_range_loses_1(reach, where, hit_on):
    assert preview(aimed({"range": reach, "hex": where})).facts["hit_on"] == hit_on


def test_the_penalties_for_moving_and_for_range_add_up():
    units = {"firer": soviet("1006", anti_tank=5), "target": german("1010")}
    match = position(units, "select firer", "move 1007", "fire target")
    assert sum_shown(match)[2:] == [("Beyond the kill zone", "-1"), ("Move & Fire", "-1")]
    assert preview(match).facts["hit_on"] == 3


@pytest.mark.parametrize(
    ("firer", "target", "words"),
    [
        ({"hex": "1005"}, {}, "beyond the range of firer, which is 4. [SSP-base-fire]"),
        ({"dice": 0}, {}, "firer is unarmed"),
        ({"range": 0}, {}, "firer is unarmed"),
        ({}, {"side": "soviet"}, "target is not an enemy on the map"),
        ({}, {"eliminated": True}, "target is not an enemy on the map"),
    ],
)
def test_a_fire_that_is_refused_is_not_offered(firer, target, words):
    units = {"firer": soviet("1008") | firer, "target": german("1010") | target}
    match = position(units, "select firer")
    assert words in refusal(match, "fire target")
    assert offered(match, "fire") == []


def test_every_enemy_in_range_is_offered_in_the_order_of_the_hexes():
    enemies = {"d": "0910", "b": "1006", "c": "1006", "a": "1014", "far": "1015", "locked": "1012"}
    units = {"firer": soviet("1010"), "friend": soviet("1012")}
    match = position(units | {key: german(at) for key, at in enemies.items()}, "select firer")
    assert offered(match, "fire") == ["d", "b", "c", "a"]


@pytest.mark.parametrize(
    ("dice", "hits", "result", "left"),
    [
        ((4, 4, 4, 4), 0, "miss", (3, False)),
        ((3, 4, 4, 4), 1, "suppressed", (3, True)),
        ((3, 4, 4, 3), 2, "step-loss", (2, True)),
        ((1, 2, 3, 4), 3, "step-loss", (2, True)),
        ((1, 1, 1, 1), 4, "step-loss", (2, True)),
    ],
)
def test_one_hit_suppresses_and_two_or_more_cost_one_step(dice, hits, result, left):
    match = aimed({"dice": 4}, {"steps": 3})
    play(match, "resolve", *dice[:-1])
    assert fate(match, "target") == (3, False)
    last = match.play("chance", f"roll {dice[-1]}")
    facts = last.events[0].facts
    assert (facts["thrown"], facts["hits"], facts["result"]) == (list(dice), hits, result)
    assert fate(match, "target") == left
    assert ("target loses a step. [SSP-9.7b]" in str(last)) == (hits > 1)
    assert ("target is suppressed. [SSP-9.7b]" in str(last)) == (hits > 0)
    assert "already" not in str(last) and "close combat" not in str(last)


def test_a_friend_in_a_close_combat_is_not_among_the_enemies_in_sight():
    units = {"firer": soviet("1008"), "friend": soviet("1010"), "foe": german("1010")}
    play_ = position(units).position
    assert play_.enemies_in_sight(play_.units["firer"], 2) == [play_.units["foe"]]


def test_a_hit_on_a_suppressed_unit_adds_nothing():
    match = aimed(target={"suppressed": True})
    words = play(match, "resolve", 1, 6)
    assert "separate fires do not add up. [SSP-9.7a, SSP-9.7b]" in words
    assert "target is suppressed" not in words
    assert fate(match, "target") == (1, True)


@pytest.mark.parametrize("suppressed", [False, True])
def test_a_unit_that_loses_its_last_step_leaves_the_map_unsuppressed(suppressed):
    match = aimed(target={"suppressed": suppressed})
    assert "target is eliminated. [SSP-9.7b]" in play(match, "resolve", 1, 1)
    assert (fate(match, "target"), unit(match, "target").hex) == ((0, False), "")


def test_a_fire_is_explained_with_its_first_die_only_and_each_die_is_counted():
    match = aimed()
    assert "firer: fire on target. [SSP-base-fire]" in play(match, "resolve")
    first, second = play(match, 5), play(match, 6)
    assert "firer fires at target: 2 dice, hitting on 3 or less" in first
    assert "Rolled 5." in first and "Rolled 6." in second and "fires at" not in second
    assert match.position.state.rolls == 2


def test_a_fire_that_is_called_off_costs_no_action():
    units = {"firer": soviet("1008"), "target": german("1010")}
    match = position(units, "select firer")
    assert "target is the target. [SSP-base-fire]" in play(match, "fire target")
    assert offered(match) == ["resolve", "cancel"]
    assert "called off" in play(match, "cancel")
    assert (step(match), offered(match, "fire")) == ("impulse", ["target"])
