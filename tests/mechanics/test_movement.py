"""Costs, ranges, routes, and the reason why a hex is out of reach."""

import random
from array import array

import pytest
from mechanics.sandbox import CLOSED, HALTED, OCCUPIED, board, contact, flags, ground, passage

from hexside.core.errors import InputError
from hexside.hexes.board import Board
from hexside.hexes.grid import Grid
from hexside.hexes.labels import Numbering
from hexside.mechanics.movement import POINT, Moves, Passage, points, read_cost
from hexside.mechanics.overlays import in_reach
from hexside.mechanics.zones import ENEMY, ENEMY_ZONE


def costs_in(reach):
    return {where: reach.cost(where) / POINT for where in reach.hexes()}


@pytest.mark.parametrize(
    ("twelfths", "text"),
    [(0, "0"), (36, "3"), (30, "2.5"), (15, "1.25"), (16, "1 1/3"), (8, "2/3"), (2, "1/6")],
)
def test_a_cost_is_written_as_a_player_would(twelfths, text):
    assert points(twelfths) == text


@pytest.mark.parametrize(
    ("cell", "twelfths"),
    [("0", 0), ("2", 24), ("0.5", 6), ("1,5", 18), ("1/3", 4), ("99.5", 1194), ("Closed", None)],
)
def test_a_cost_is_read_exactly(cell, twelfths):
    assert read_cost(cell) == twelfths


@pytest.mark.parametrize("cell", ["", "x", "1/0", "0.1", "-1/12", "100", "1e1", "1E1"])
def test_what_is_no_cost_is_refused(cell):
    with pytest.raises(InputError, match="is not a cost such as"):
        read_cost(cell)


def test_a_range_holds_what_the_budget_buys_cheapest_first():
    road = passage(1, 6, {"0102": 2})
    reach = road.reach(flags(road.board), ["0103"], 2 * POINT)
    assert list(costs_in(reach).items()) == [("0103", 0), ("0104", 1), ("0102", 2), ("0105", 2)]
    assert ("0105" in reach, "0106" in reach) == (True, False)
    assert reach.among([5, 4, 0, 1]) == [4, 1]
    assert reach.route("0105") == ["0103", "0104", "0105"]
    assert reach.numbers is reach.numbers
    shade = in_reach(reach, "rule")
    assert (shade.hexes, shade.cites) == ({"0104": "1", "0102": "2", "0105": "2"}, ("rule",))


def test_a_first_step_may_be_allowed_whatever_it_costs():
    road = passage(1, 3, {"0102": 5})
    assert road.reach(flags(road.board), ["0101"], POINT).hexes() == ["0101"]
    reach = road.reach(flags(road.board), ["0101"], POINT, one_hex=True)
    assert reach.hexes() == ["0101", "0102"]


def test_a_unit_may_leave_a_zone_only_with_its_first_step():
    road = passage(1, 5)
    zones = flags(road.board, {"0101": ENEMY_ZONE, "0103": ENEMY_ZONE})
    assert costs_in(road.reach(zones, ["0101"])) == {"0101": 0, "0102": 2, "0103": 5}
    assert road.step(zones, "0103", "0104") == 2 * POINT
    assert road.step(zones, "0103", "0104", first=False) == HALTED


def test_a_range_is_kept_until_the_question_or_the_flags_change():
    road = passage(1, 3)
    marks = flags(road.board)
    first = road.reach(marks, ["0101"])
    assert road.reach(marks, ["0101"]) is first
    marks[2] = ENEMY
    assert road.reach(marks, ["0101"]).hexes() == ["0101", "0102"]


def test_the_price_of_a_hexside_is_asked_for_once():
    asked = []
    road = Passage(board(1, 2), lambda *side: asked.append(side) or POINT, contact)
    assert [road.ground("0101", "0102") for _ in range(2)] == [POINT, POINT]
    assert asked == [("0101", "0102")]


@pytest.mark.parametrize(
    ("costs", "marks", "budget", "why"),
    [
        ({"0104": None}, {}, 9, CLOSED),
        ({}, {"0104": ENEMY}, 9, OCCUPIED),
        ({"0102": None}, {}, 9, None),
        ({}, {"0102": ENEMY}, 2, 3 * POINT),
        ({}, {"0102": ENEMY}, 3, OCCUPIED),
        ({}, {"0102": ENEMY_ZONE}, 9, HALTED),
        ({}, {"0101": ENEMY_ZONE, "0104": ENEMY_ZONE}, 3, 6 * POINT),
    ],
)
def test_the_reason_why_a_hex_is_out_of_reach(costs, marks, budget, why):
    road = passage(1, 4, costs)
    assert road.obstacle(flags(road.board, marks), "0101", "0104", budget * POINT) == why


def test_one_closed_side_is_not_the_reason_while_another_is_open():
    road = Passage(board(1, 4), lambda here, _: CLOSED if here == "0104" else POINT, contact)
    assert road.obstacle(flags(road.board), "0101", "0103", POINT) == 2 * POINT


def test_of_several_reasons_against_entering_a_hex_that_from_the_north_is_given():
    road = Passage(board(1, 3), lambda here, _: CLOSED if here == "0101" else HALTED, contact)
    assert road.obstacle(flags(road.board), "0101", "0102", POINT) == CLOSED


def test_the_ground_is_priced_only_between_hexes_that_touch():
    asked = []
    road = Passage(board(1, 3), lambda *side: asked.append(side) or POINT, contact)
    road.reach(flags(road.board), ["0101"])
    assert sorted(asked) == [("0101", "0102"), ("0102", "0101"), ("0102", "0103"), ("0103", "0102")]


def test_an_island_is_cut_off():
    island = Board(Grid(3, 1), Numbering(), {"0101": ["clear"], "0301": ["clear"]})
    road = Passage(island, ground({}), contact)
    assert road.obstacle(flags(island), "0101", "0301", POINT) is None


@pytest.mark.parametrize("seed", range(3))
def test_altered_ground_gives_the_ranges_of_a_passage_made_afresh(seed):
    pick, field = random.Random(seed), board(4, 4)
    sides = [(a, b) for a in field.hexes for b in field.neighbours[a] if a < b]
    changed = pick.sample(sides, 20)
    prices = {side: pick.choice([CLOSED, 1, 30]) for a, b in changed for side in ((a, b), (b, a))}
    marks, usual = flags(field, {"0202": ENEMY_ZONE}), Passage(field, ground({}), contact)

    def other(*side):
        asked.add(side)
        return prices.get(side, POINT)

    asked, afresh = set(), Passage(field, lambda *side: prices.get(side, POINT), contact)
    before, altered = costs_in(usual.reach(marks, ["0101"])), usual.altered(other, changed)
    for start in field.hexes:
        reach = afresh.reach(marks, [start])
        assert costs_in(altered.reach(marks, [start])) == costs_in(reach)
        flood = altered.flood(marks, memoryview(array("i", [field.index[start]])), 999)
        assert [flood[n] for n in reach.numbers] == [reach.cost(h) for h in reach.hexes()]
    assert asked == prices.keys()
    assert costs_in(usual.reach(marks, ["0101"], 999)) == before


def test_a_move_is_offered_to_each_open_hex_but_the_start():
    road = passage(1, 5)
    reach, moves = road.reach(flags(road.board), ["0102"], 2 * POINT), Moves(road.board)
    assert list(map(str, moves.within(reach))) == ["move 0101", "move 0103", "move 0104"]
    assert [move.hex for move in moves.within(reach, bytearray([1, 1, 0, 1, 1]))] == [
        "0101",
        "0104",
    ]
