"""Moves past limits that are set only to warn."""

import random

import pytest
from mechanics.sandbox import CLOSED, HALTED, OCCUPIED, board, contact, flags, passage, position

from hexside.core.ruling import Note, Refused, limit, objection
from hexside.mechanics.leeway import lenient_step, stretch
from hexside.mechanics.movement import POINT, Passage
from hexside.mechanics.zones import ENEMY, ENEMY_ZONE

ALL = ("ground", "zones", "allowance", "enemies")
USUAL = objection("The usual refusal.", "moving")


def too_far(cost):
    return limit("Too far.", "allowance", cost=cost // POINT)


def way(road, goal, budget, warn=ALL, marks=None, start="0101"):
    play, seen = position(road.board, warn=warn), flags(road.board, marks)
    try:
        route, cost, broken = stretch(
            play, road, seen, (start, goal), budget * POINT, too_far, USUAL
        )
    except Refused as refusal:
        return refusal.note
    return route, cost / POINT, broken


@pytest.mark.parametrize(
    ("seen", "there", "first", "warn", "expected"),
    [
        ((0, ENEMY_ZONE), "0102", False, (), (5 * POINT, ())),
        ((0, 0), "0103", False, ALL, (POINT, (CLOSED,))),
        ((0, 0), "0103", False, ("zones",), CLOSED),
        ((ENEMY_ZONE, 0), "0102", True, (), (4 * POINT, ())),
        ((ENEMY_ZONE, 0), "0102", False, ALL, (4 * POINT, (HALTED,))),
        ((ENEMY_ZONE, 0), "0103", False, ALL, (2 * POINT, (HALTED, CLOSED))),
        ((ENEMY_ZONE, 0), "0102", False, ("ground",), HALTED),
        ((0, ENEMY), "0102", True, ALL, OCCUPIED),
    ],
)
def test_a_step_past_a_limit_pays_as_if_setting_out(seen, there, first, warn, expected):
    road = passage(1, 3, {"0102": 3, "0103": None})
    play = position(road.board, warn=warn)
    assert lenient_step(play, road, seen, ("0101", there), first) == expected


def test_a_unit_that_could_not_even_set_out_pays_for_the_ground_alone():
    road = passage(1, 2)
    road.contact = lambda left, entered, first: HALTED
    cost, broken = lenient_step(
        position(road.board, warn=ALL), road, (0, 0), ("0101", "0102"), True
    )
    assert (cost, broken[0]) == (POINT, HALTED)


@pytest.mark.parametrize(("first", "cost"), [(True, 3), (False, 1)])
def test_a_lawful_step_pays_the_toll_for_setting_out_only_if_it_is_the_first(first, cost):
    road = passage(1, 2)
    road.contact = lambda left, entered, first: 2 * POINT * first
    play = position(road.board, warn=ALL)
    assert lenient_step(play, road, (0, 0), ("0101", "0102"), first) == (cost * POINT, ())


@pytest.mark.parametrize(
    ("direct", "route"), [(2, ["0101", "0102"]), (3, ["0101", "0201", "0102"])]
)
def test_a_way_round_is_taken_only_if_it_is_cheaper(direct, route):
    def ground(here, there):
        return POINT * (direct if (here, there) == ("0101", "0102") else 1)

    assert way(Passage(board(2, 2), ground, contact), "0102", 2) == (route, 2, ())


def test_a_way_within_the_budget_comes_before_a_longer_lawful_one():
    field = passage(2, 3, {"0102": None})
    assert way(field, "0103", 2) == (["0101", "0102", "0103"], 2, (CLOSED,))
    assert way(field, "0103", 1) == (["0101", "0201", "0202", "0103"], 3, (too_far(3 * POINT),))


def test_with_no_lawful_way_every_limit_passed_is_given():
    found = way(passage(1, 3, {"0102": None}), "0103", 1)
    assert found == (["0101", "0102", "0103"], 2, (CLOSED, too_far(2 * POINT)))


def test_only_the_first_step_may_leave_a_zone_unwarned():
    marks = {"0101": ENEMY_ZONE, "0103": ENEMY_ZONE}
    assert way(passage(1, 4), "0102", 9, marks=marks)[1:] == (2, ())
    assert way(passage(1, 4), "0104", 9, marks=marks)[1:] == (7, (HALTED,))


@pytest.mark.parametrize(
    ("goal", "warn", "marks"),
    [
        ("0103", (), {}),
        ("0103", ("ground",), {}),
        ("0103", ALL, {"0102": ENEMY}),
        ("0101", ALL, {}),
    ],
)
def test_otherwise_the_usual_refusal_stands(goal, warn, marks):
    assert way(passage(1, 3), goal, 1, warn, marks) == USUAL


@pytest.mark.parametrize("seed", range(8))
def test_the_way_is_the_cheapest_and_then_breaks_the_fewest_limits(seed):
    pick, field = random.Random(seed), passage(3, 3)
    field = passage(3, 3, {where: pick.choice([1, 1, 2, None]) for where in field.board.hexes})
    marks = {where: pick.choice([0, 0, 0, ENEMY_ZONE, ENEMY]) for where in field.board.hexes[1:]}
    play, best = position(field.board, warn=ALL), {}

    def walk(route, cost, broken):
        here = route[-1]
        best[here] = min(best.get(here, (cost, broken)), (cost, broken))
        for there in set(field.board.neighbours[here]).difference(route):
            seen = marks.get(here, 0), marks[there]
            step = lenient_step(play, field, seen, (here, there), len(route) == 1)
            if not isinstance(step, Note):
                walk([*route, there], cost + step[0] / POINT, broken + len(step[1]))

    walk(["0101"], 0, 0)
    for goal in marks:
        found = way(field, goal, 99, marks=marks)
        assert (None if found == USUAL else (found[1], len(found[2]))) == best.get(goal)
