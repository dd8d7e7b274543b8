"""Overruling the umpire, also in the middle of a move or a fire."""

import pytest
from ss_panzer.staging import (
    fate,
    german,
    offered,
    overrule,
    play,
    position,
    preview,
    soviet,
    step,
    unit,
)

DUEL = {"tank": soviet("1007", steps=2), "panzer": german("1010", steps=2), "far": german("2020")}
AIM = ("select tank", "fire panzer")


def refused(match, words):
    answer = match.check("soviet", f"override {words}")
    assert not answer.legal
    return answer.text


@pytest.mark.parametrize(
    ("result", "left"), [("miss", (2, False)), ("suppressed", (2, True)), ("step-loss", (1, True))]
)
def test_a_result_that_is_set_needs_no_dice(result, left):
    match = position(DUEL, *AIM)
    overrule(match, f"result {result}")
    assert f"By override, the result is: {result}. [SSP-base-override]" in play(match, "resolve")
    assert (fate(match, "panzer"), step(match)) == (left, "impulse")


def test_a_hit_number_that_is_set_holds_for_dice_already_rolled():
    match = position(DUEL, *AIM, "resolve", 6)
    overrule(match, "column 6")
    assert preview(match).facts["hit_on"] == 6
    play(match, 6)
    assert fate(match, "panzer") == (1, True)


def test_the_chances_shown_are_those_of_the_hit_number_that_is_set():
    match = position(DUEL, *AIM)
    overrule(match, "column 6")
    assert preview(match).facts["chances"] == {"miss": 0, "suppressed": 0, "step-loss": 36}


def test_entry_fire_can_be_overruled_before_it_is_taken():
    match = position(DUEL | {"tank": soviet("1009")}, "select tank", "move 1010", "done")
    overrule(match, "column 5")
    play(match, "resolve", 5, 5)
    assert fate(match, "tank") == (0, False)


@pytest.mark.parametrize(
    ("words", "reason"),
    [("column 7", "hit number '7'"), ("column miss", "hit number"), ("result 3", "result '3'")],
)
def test_a_hit_number_or_result_that_does_not_exist_is_refused(words, reason):
    assert reason in refused(position(DUEL, *AIM), words)


@pytest.mark.parametrize(
    ("actions", "words", "then"),
    [
        (["move 1008"], "remove far", []),
        (["move 1008", "fire panzer"], "column 5", ["cancel"]),
        (["move 1009"], "result miss", []),
    ],
)
def test_an_override_does_not_give_a_moving_unit_its_points_back(actions, words, then):
    match = position(DUEL, "select tank", *actions)
    spent = match.position.tracks.spent
    overrule(match, words)
    play(match, *then)
    assert match.position.tracks.spent == spent > 0
    play(match, "deselect")
    assert offered(match, "select") == []


def test_a_unit_that_has_not_moved_is_put_down_by_an_override():
    match = position(DUEL, "select tank")
    overrule(match, "remove far")
    assert offered(match, "select") == ["tank"]


def test_the_points_of_a_mover_that_is_removed_are_not_charged_to_the_next():
    match = position(DUEL | {"next": soviet("0101")}, "select tank", "move 1006")
    overrule(match, "remove tank")
    play(match, "select next")
    assert "0109" in offered(match, "move")


def test_a_mover_that_is_removed_and_put_back_has_had_its_action():
    match = position(DUEL, "select tank", "move 1006")
    overrule(match, "remove tank")
    overrule(match, "add tank 1006")
    assert (offered(match, "select"), match.position.tracks.spent) == ([], 0)


def test_a_mover_closes_with_an_enemy_that_is_set_on_its_route_and_goes_no_farther():
    units = {"tank": soviet("1006"), "panzer": german("1109"), "idle": german("2020", dice=0)}
    match = position(units, "select tank", "route cheapest", "move 1013", 6)
    overrule(match, "move idle 1011")
    assert "tank closes with the enemy in 1011" in play(match, 6, 6, 6)
    assert (unit(match, "tank").hex, step(match)) == ("1011", "impulse")


def test_a_unit_that_is_taken_off_its_route_does_not_go_on():
    units = {"tank": soviet("1006"), "panzer": german("1109")}
    match = position(units, "select tank", "route cheapest", "move 1011")
    overrule(match, "move tank 0101")
    play(match, 6)
    assert (unit(match, "tank").hex, step(match)) == ("0101", "impulse")


@pytest.mark.parametrize("rolled", [[], ["resolve"]])
@pytest.mark.parametrize(("key", "goes_on"), [("tank", False), ("panzer", False), ("far", True)])
def test_a_fire_is_dropped_with_its_firer_or_its_target(key, goes_on, rolled):
    match = position(DUEL, *AIM, *rolled)
    before = step(match)
    overrule(match, f"remove {key}")
    assert step(match) == (before if goes_on else "impulse")


@pytest.mark.parametrize(("rolled", "before"), [([], "aim"), (["resolve"], "approach")])
def test_an_air_strike_is_dropped_only_with_its_target(rolled, before):
    match = position(DUEL, "fire panzer", *rolled, phase="air")
    overrule(match, "remove far")
    assert step(match) == before
    overrule(match, "remove panzer")
    assert step(match) == ("impulse" if rolled else "support")


def test_a_unit_that_is_removed_does_not_roll_to_recover():
    units = DUEL | {"tank": soviet("1007", suppressed=True)}
    match = position(units, phase="draw", cup=[])
    overrule(match, "remove far")
    assert step(match) == "recovery"
    overrule(match, "remove tank")
    assert (fate(match, "tank"), match.turn) == ((0, False), 2)


@pytest.mark.parametrize("phase", ["impulse", "air"])
def test_an_impulse_can_be_skipped(phase):
    match = position(DUEL, phase=phase)
    overrule(match, "skip")
    assert step(match) == {"impulse": "chit-draw", "air": "impulse"}[phase]


def test_a_flip_takes_a_step_or_restores_them_all():
    match = position(DUEL | {"big": german("1515", steps=3, lost=2)})
    overrule(match, "flip big")
    assert fate(match, "big") == (3, False)
    overrule(match, "flip big")
    overrule(match, "flip tank")
    assert (fate(match, "big"), fate(match, "tank")) == ((2, False), (1, False))
    assert "far has one step" in refused(match, "flip far")


def test_a_unit_comes_back_with_one_step_and_a_reinforcement_comes_early_with_all():
    late = {"side": "soviet", "steps": 2, "arrives": 3, "entry": ["0101"]}
    match = position(DUEL | {"late": late, "guns": soviet(type="artillery")})
    for words in ("remove tank", "add tank 0202", "add late 0303"):
        overrule(match, words)
    tank, late = unit(match, "tank"), unit(match, "late")
    assert (tank.hex, tank.steps) == ("0202", 1)
    assert (late.hex, late.steps, late.arrives, late.entry) == ("0303", 2, 0, ())
    assert "stay off the map" in refused(match, "add guns 0404")


def test_a_new_unit_joins_its_formations_impulse_and_may_be_set_among_the_enemy():
    match = position(DUEL)
    assert offered(match, "select") == ["tank"]
    overrule(match, "add new 0101 side=soviet")
    assert offered(match, "select") == ["tank", "new"]
    overrule(match, "move new 2020")
    assert offered(match, "select") == ["tank"]


def test_an_objective_can_be_given_to_a_side():
    objectives = {"0101": {"holder": "german"}, "0505": {"holder": "german"}}
    match = position(DUEL, conditions={"objectives": objectives})
    overrule(match, "track holder-0101 soviet")
    assert match.position.tracks.control == {"0101": "soviet", "0505": "german"}


def test_a_unit_that_is_set_on_an_objective_after_the_last_impulse_does_not_take_it():
    units, objectives = (
        DUEL | {"far": german("2020", suppressed=True)},
        {"0101": {"holder": "german"}},
    )
    match = position(units, phase="draw", cup=[], turn=99, conditions={"objectives": objectives})
    overrule(match, "move tank 0101")
    play(match, 6)
    assert match.result.points == {"soviet": 0, "german": 1}
