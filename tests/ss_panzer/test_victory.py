"""Objectives, points and sudden death."""

import pytest
from ss_panzer.staging import german, opening_words, play, position, soviet

LAST = 99
OBJECTIVES = {
    "0101": {"holder": "soviet", "soviet": True, "points": 4},
    "0505": {"holder": "soviet", "points": 2},
    "1010": {"holder": "german", "soviet": True},
    "1515": {"holder": "german", "points": 3},
    "2020": {"holder": "german"},
}


def ending(units=None, turn=LAST, **conditions):
    conditions = {"objectives": OBJECTIVES} | conditions
    return position(units or {}, phase="draw", cup=[], turn=turn, conditions=conditions)


@pytest.mark.parametrize(
    ("units", "holder"),
    [
        ({}, "german"),
        ({"a": german("1010")}, "german"),
        ({"a": soviet("1010")}, "soviet"),
        ({"a": soviet("1010", steps=3), "b": german("1010")}, "german"),
    ],
)
def test_an_objective_changes_hands_when_the_enemy_has_it_alone_after_an_impulse(units, holder):
    match = position(units, conditions={"objectives": OBJECTIVES})
    words = play(match, "done")
    assert match.position.tracks.control["1010"] == holder
    assert ("1010 is now in Soviet hands. [SSP-base-victory]" in words) == (holder == "soviet")


@pytest.mark.parametrize(("steps", "holder"), [(1, "german"), (2, "german"), (3, "soviet")])
def test_the_last_close_combat_on_an_objective_goes_to_more_steps(steps, holder):
    match = ending({"a": soviet("1010", steps=steps), "b": german("1010"), "c": german("1010")})
    assert match.position.tracks.control["1010"] == holder
    assert ("[SSP-base-contested]" in opening_words(match)) == (holder == "soviet")


@pytest.mark.parametrize(
    ("soviet_needs", "german_needs", "winner"),
    [(1, 4, "soviet"), (2, 3, "german"), (2, 4, None), (1, 3, None)],
)
def test_the_soviets_count_only_their_own_objectives(soviet_needs, german_needs, winner):
    match = ending(soviet_needs=soviet_needs, german_needs=german_needs)
    assert (match.result.winner, match.result.points) == (winner, {"soviet": 6, "german": 5})
    verdict = match.record.entries[1].events[-1]
    assert verdict.facts == {"soviet": 2, "german": 3, "winner": winner or "nobody"}
    assert verdict.words.endswith("side wins." if winner else "It is a draw.")
    assert (verdict.cites, verdict.items) == (("SSP-base-victory",), ())


@pytest.mark.parametrize(("lost", "winner"), [(0, "soviet"), (1, None), (2, "german")])
def test_on_points_the_side_with_more_wins(lost, winner):
    units = {"a": soviet("0202", steps=3, lost=lost), "b": german("1818", steps=2)}
    match = ending(units, on_points=True, step_points=1, german_needs=0)
    assert (match.result.winner, match.result.points) == (winner, {"soviet": 6, "german": 5 + lost})
    assert f"Points: Soviet 6, German {5 + lost}." in opening_words(match)


def test_the_points_are_itemised():
    units = {"a": soviet(steps=2, eliminated=True), "b": german("1818", steps=2, lost=1)}
    verdict = ending(units, on_points=True, step_points=3).record.entries[1].events[-1]
    assert [(item.label, item.value) for item in verdict.items] == [
        ("Soviet objectives", "+6"),
        ("German steps lost", "+3"),
        ("German objectives", "+5"),
        ("Soviet steps lost", "+6"),
    ]


def test_steps_are_not_listed_where_they_score_nothing():
    assert "steps lost" not in opening_words(ending(on_points=True))


@pytest.mark.parametrize(
    ("named", "turn", "winner"),
    [
        ({"soviet": ["1010", "0505"]}, 3, "soviet"),
        ({"soviet": "1010", "german": "1515"}, 4, "german"),
        ({"soviet": "0505"}, 2, None),
        ({"soviet": "1010"}, 3, None),
        ({"soviet": "0505", "german": "1515"}, 3, None),
    ],
)
def test_sudden_death_needs_one_side_alone_to_hold_a_named_hex(named, turn, winner):
    match = ending(turn=turn, sudden_death=named, sudden_death_from=3)
    if winner:
        assert (match.result.winner, match.turn) == (winner, turn)
        assert "wins by sudden death" in opening_words(match)
    else:
        assert (match.result, match.turn) == (None, turn + 1)


def test_a_close_combat_that_is_awarded_at_the_end_brings_no_sudden_death():
    units = {"a": soviet("1010", steps=2), "b": german("1010")}
    assert ending(units, sudden_death={"soviet": "1010"}).result.winner is None


def test_the_game_goes_on_until_the_last_turn_is_over():
    match = ending(turn=LAST - 1, german_needs=0)
    assert (match.result, match.turn) == (None, LAST)
