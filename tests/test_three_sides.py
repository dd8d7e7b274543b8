"""The core carries what the other games need. Ringworld's rows run 3, 2, 1 from the top."""

import pytest
from support import play_on, step_name

import hexside
from hexside.core.state import Secret
from hexside.match.verify import first_difference

GAME = hexside.load_game("ringworld")


def send_all(match):
    for side in match.to_act:
        ruling = match.play(side, "send")
    return ruling


def pass_raids(match):
    while step_name(match) == "raid":
        match.play(match.to_act[0], "pass")


def where(match, unit):
    return match.view().units[unit].hex


def test_all_three_sides_are_due_until_each_has_sent():
    match = GAME.start(seed=1)
    assert match.to_act == ["red", "green", "blue"]
    match.play("green", "send")
    assert match.to_act == ["red", "blue"]
    assert match.check("green", "march green-a 24").cites == ["RING-base-turn-to-act"]


def test_a_march_crosses_the_seam_when_the_orders_are_revealed():
    match = GAME.start(seed=1)
    match.play("red", "march red-a 26")
    assert where(match, "red-a") == "21"
    assert [event.facts for event in send_all(match).events] == [{"unit": "red-a", "hex": "26"}]
    assert where(match, "red-a") == "26"


def test_orders_are_carried_out_at_the_same_time():
    match = GAME.start(seed=1)
    match.play("red", "march red-a 26")
    match.play("blue", "march blue-a 26")
    send_all(match)
    assert (where(match, "red-a"), where(match, "blue-a")) == ("21", "25")


def test_a_revealed_order_is_checked_again():
    match = GAME.start(seed=1)
    match.play("red", "march red-a 26")
    match.play("blue", "override move blue-b 26")
    match.play("red", "consent")
    match.play("green", "consent")
    send_all(match)
    assert where(match, "red-a") == "21"


def test_an_order_for_next_turn_stays_secret_until_then():
    quiet, shelling = GAME.start(seed=1, dice="typed"), GAME.start(seed=1, dice="typed")
    shelling.play("red", "shell red-a 26")
    for match in (quiet, shelling):
        match.play("blue", "march blue-a 26")
        send_all(match)
        pass_raids(match)
    assert shelling.turn == 2
    assert shelling.view("blue") == quiet.view("blue")
    assert shelling.log("blue") == quiet.log("blue")
    assert b"shell red-a" not in shelling.record.text("blue")
    send_all(shelling)
    shelling.play("chance", "roll 6")
    assert shelling.view().units["blue-a"].steps == 1


def test_orders_changed_after_sealing_are_detected():
    match = GAME.start(seed=1)
    match.play("red", "march red-a 26")
    match.play("red", "send")
    match.position.state.secrets["red"] = Secret(match.position.state.secrets["red"].key)
    with pytest.raises(ValueError, match="not those that were sealed"):
        send_all(match)


def test_an_enemy_reacts_in_the_raiders_phase_and_that_closes_undo():
    match = GAME.start(seed=1, dice="typed")
    send_all(match)
    match.play("red", "raid red-a 26")
    assert match.to_act == ["blue"]
    assert not match.check("red", "undo").legal
    match.play("blue", "fire")
    match.play("chance", "roll 4")
    assert match.view().units["red-a"].steps == 1
    assert match.to_act == ["green"]


def test_a_draft_can_be_undone_whatever_the_others_do_meanwhile():
    match = GAME.start(seed=1)
    match.play("red", "march red-a 26")
    match.play("green", "march green-a 24")
    match.play("blue", "send")
    match.undo("red")
    send_all(match)
    assert (where(match, "red-a"), where(match, "green-a")) == ("21", "24")
    assert not match.can_undo("red")


def test_an_override_needs_both_of_the_other_sides():
    match = GAME.start(seed=1)
    match.play("red", "override remove blue-a")
    match.play("green", "consent")
    assert (match.to_act, where(match, "blue-a")) == (["blue"], "25")
    match.play("blue", "decline")
    assert (match.to_act, where(match, "blue-a")) == (["red", "green", "blue"], "25")


def test_imagining_uses_the_guesses_and_not_the_real_orders():
    match = GAME.start(seed=1)
    match.play("blue", "march blue-a 24")
    match.play("blue", "send")
    imagined = GAME.imagine(match.view("red"), {"blue": ["march blue-a 26"]})
    send_all(imagined)
    assert where(imagined, "blue-a") == "26"


def test_a_seats_copy_opens_and_is_whole_once_the_game_is_over(tmp_path):
    path = tmp_path / "red.hexgame"
    match = play_on(GAME.start(seed="a-secret-seed"), 1, 25)
    match.save(path, "red")
    assert b"a-secret-seed" not in path.read_bytes()
    copy = hexside.open_match(path)
    assert copy.view("red") == match.view("red")
    assert copy.show()["units"] == match.show()["units"]
    with pytest.raises(hexside.InputError, match="one seat's copy"):
        copy.play("red", "send")
    play_on(match, 2).save(path, "red")
    assert first_difference(hexside.open_match(path).record) is None


def test_no_take_back_removes_a_unit_that_secret_orders_may_name():
    match = hexside.load_game("ringworld").start(seed=1)
    for side in match.sides:
        match.play(side, "send")
    match.play("red", next(a for a in match.legal_actions("red") if a.verb == "recruit"))
    assert "has been made" in match.check("red", "take-back").text
