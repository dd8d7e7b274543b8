"""Supply lines and paths of retreat."""

import pytest
from mechanics.sandbox import HALTED, OCCUPIED, board, flags, ground, passage

from hexside.mechanics.movement import POINT, Passage
from hexside.mechanics.retreat import costed_retreats, retreat_routes
from hexside.mechanics.supply import blocking, open_hexes, trace
from hexside.mechanics.zones import ENEMY, ENEMY_ZONE, FRIEND


@pytest.mark.parametrize(
    ("entered", "toll"),
    [
        (0, 0),
        (FRIEND, 0),
        (ENEMY, OCCUPIED),
        (ENEMY | ENEMY_ZONE, OCCUPIED),
        (ENEMY_ZONE, HALTED),
        (ENEMY_ZONE | FRIEND, 0),
    ],
)
def test_enemies_and_their_zones_block_but_a_friend_cancels_a_zone(entered, toll):
    assert blocking(OCCUPIED, HALTED)(ENEMY_ZONE, entered, False) == toll


def test_supply_runs_from_open_sources_as_far_as_the_limit_or_the_enemy():
    line = Passage(board(1, 8), ground({}), blocking(OCCUPIED, HALTED))
    marks = flags(line.board, {"0101": ENEMY, "0103": ENEMY_ZONE})
    assert trace(line, marks, ["0101", "0105"], 2 * POINT).hexes() == [
        "0105",
        "0104",
        "0106",
        "0107",
    ]
    assert "0108" in trace(line, marks, ["0105"])


def test_a_hex_is_open_if_a_first_step_from_an_empty_one_may_enter_it():
    def strict(left, entered, first):
        return 0 if first and not left and not entered else OCCUPIED

    line = Passage(board(1, 2), ground({}), strict)
    assert open_hexes(line, flags(line.board, {"0101": ENEMY}), ["0101", "0102"]) == ["0102"]


def test_each_hex_of_a_retreat_is_farther_from_the_battle():
    field = passage(3, 4)
    routes = costed_retreats(field, flags(field.board), "0202", 1, "0201")
    assert routes == {end: (POINT, ("0202", end)) for end in ("0103", "0203", "0303")}
    assert list(routes) == ["0103", "0203", "0303"]


@pytest.mark.parametrize(("costs", "through"), [({}, "0102"), ({"0102": 2}, "0201")])
def test_a_retreat_takes_the_cheapest_route_and_then_the_lowest_labels(costs, through):
    field = passage(2, 2, costs)
    routes = costed_retreats(field, flags(field.board), "0101", 2, "0101")
    assert routes == {"0202": (2 * POINT, ("0101", through, "0202"))}


@pytest.mark.parametrize(
    ("marks", "ends"),
    [({"0103": ENEMY_ZONE}, ["0101", "0105"]), ({"0102": ENEMY_ZONE, "0105": ENEMY}, [])],
)
def test_a_retreat_may_start_in_a_zone_but_is_stopped_by_the_next(marks, ends):
    road = passage(1, 5)
    routes = retreat_routes(road, flags(road.board, marks), "0103", 2)
    assert [(end, route[0], route[-1]) for end, route in routes.items()] == [
        (end, "0103", end) for end in ends
    ]
