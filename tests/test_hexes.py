from array import array
from collections import deque

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexside.hexes import search
from hexside.hexes.board import OFF_MAP, Board
from hexside.hexes.grid import Grid
from hexside.hexes.labels import Numbering


@st.composite
def grids(draw):
    wrap = draw(st.booleans())
    columns = 2 * draw(st.integers(2, 5)) if wrap else draw(st.integers(1, 9))
    top, shifted = draw(st.sampled_from(["flat", "pointy"])), draw(st.sampled_from(["even", "odd"]))
    return Grid(columns, draw(st.integers(1, 8)), top, shifted, wrap)


def whole(grid, numbering=None):
    numbering = numbering or Numbering()
    return Board(grid, numbering, dict.fromkeys(numbering.cells(grid), ()))


@pytest.mark.parametrize(
    "top,shifted,clockwise",
    [
        ("flat", "even", "1009 1110 1111 1011 0911 0910"),
        ("flat", "odd", "1009 1109 1110 1011 0910 0909"),
        ("pointy", "even", "1109 1110 1111 1011 0910 1009"),
        ("pointy", "odd", "1009 1110 1011 0911 0910 0909"),
    ],
)
def test_neighbours_run_clockwise(top, shifted, clockwise):
    assert whole(Grid(20, 20, top, shifted)).neighbours["1010"] == tuple(clockwise.split())


def test_labels_are_apart_from_geometry():
    # Rows first and growing north, even rows set to the east, and 48 columns that wrap.
    grid = Grid(48, 30, "pointy", "odd", wrap=True)
    board = whole(grid, Numbering(order="row-column", rows_reversed=True))
    for a, b in [("2526", "2527"), ("2527", "2627"), ("2627", "2728"), ("1048", "1001")]:
        assert b in board.neighbours[a]
    assert board.distance("1047", "1002") == 3


def test_a_missing_hex_is_nobodys_neighbour():
    grid = Grid(3, 3)
    board = Board(grid, Numbering(), {h: () for h in Numbering().cells(grid) if h != "0202"})
    assert "0202" not in board
    assert board.neighbours["0201"] == ("0301", "0302", "0102", "0101")


def test_grids_that_cannot_be_are_refused():
    with pytest.raises(ValueError, match="even number of columns"):
        Grid(5, 5, wrap=True)
    with pytest.raises(ValueError, match="same number"):
        Numbering(digits=1).cells(Grid(12, 12))


@given(grids(), st.data())
def test_distance_is_the_fewest_steps(grid, data):
    board = whole(grid)
    start = data.draw(st.sampled_from(board.hexes))
    steps, queue = {start: 0}, deque([start])
    while queue:
        here = queue.popleft()
        for there in board.neighbours[here]:
            assert here in board.neighbours[there]
            if there not in steps:
                steps[there] = steps[here] + 1
                queue.append(there)
    assert steps == {where: board.distance(start, where) for where in board.hexes}


@st.composite
def searches(draw):
    board, pick = whole(draw(grids())), draw(st.randoms(use_true_random=True))
    prices = [search.BARRED, 0, 1, 1, 2, 3, 6]
    ground = [search.BARRED if to == OFF_MAP else pick.choice(prices) for to in board.links]
    tolls = [pick.choice([search.BARRED, 0, 0, 0, 0, 1, 2]) for _ in range(128)]
    flags = bytearray(pick.choice([0, 0, 0, 1, 2, 4, 5, 7]) for _ in board.hexes)
    starts = [pick.randrange(len(board)) for _ in range(draw(st.integers(0, 3)))]
    budget = draw(st.sampled_from([0, 2, 5, 9, search.UNLIMITED]))
    tables = board.links, array("i", ground), array("i", tolls)
    return tables, (flags, starts, budget, draw(st.booleans()))


@given(searches())
def test_the_compiled_search_agrees_with_the_plain_one(problem):
    kernels = pytest.importorskip("hexside.hexes.kernels")
    tables, query = problem
    compiled = kernels.compiled_searcher(*tables)(*query)
    assert list(map(list, compiled)) == list(map(list, search.plain_searcher(*tables)(*query)))


@pytest.mark.parametrize("compiled", [True, False])
def test_items_are_gathered_in_the_order_of_their_numbers(compiled, monkeypatch):
    if not compiled:
        monkeypatch.setattr(search, "kernels", lambda: None)
    gather, numbers = search.gatherer(["a", ("b", "b"), "c"]), memoryview(array("i", [2, 0, 1]))
    assert gather(numbers, None) == ["c", "a", ("b", "b")]
    assert gather(numbers, bytearray([1, 0, 1])) == ["c", "a"]
    assert gather(numbers[3:], bytearray(3)) == []


@given(searches())
def test_a_flood_finds_the_costs_that_a_search_does(problem):
    tables, (flags, starts, budget, _) = problem
    costs = search.flooder(*tables)(flags, array("i", starts), budget)
    assert list(costs) == search.plain_searcher(*tables)(flags, starts, budget, False).cost


@given(searches())
def test_the_search_finds_what_trying_every_step_finds(problem):
    (links, ground, tolls), (flags, starts, budget, one_hex) = problem
    best, improved = dict.fromkeys(starts, 0), True
    while improved:
        improved = False
        for here, spent in list(best.items()):
            first = here in starts
            for side in range(6 * here, 6 * here + 6):
                toll = tolls[8 * (flags[here] + 8 * first) + flags[links[side]]]
                total = spent + ground[side] + toll
                allowed = search.BARRED not in (ground[side], toll)
                affordable = total <= budget or (first and one_hex)
                if allowed and affordable and total < best.get(links[side], total + 1):
                    best[links[side]], improved = total, True
    found = search.plain_searcher(links, ground, tolls)(flags, starts, budget, one_hex)
    assert {number: found.cost[number] for number in found.order} == best


def test_the_compiled_search_is_the_default(monkeypatch):
    kernels = pytest.importorskip("hexside.hexes.kernels")
    choose = search.default_searcher
    monkeypatch.setattr(search, "kernels", search.kernels.__wrapped__)
    monkeypatch.delenv("HEXSIDE_KERNELS", raising=False)
    assert choose() is kernels.compiled_searcher
    monkeypatch.setenv("HEXSIDE_KERNELS", "plain")
    assert choose() is search.plain_searcher
