"""What one step costs, where a hex, a hexside, a zone and a unit's own column meet."""

import pytest
from classic_games import blue, red
from classic_numbered import mud, on


def step(terrain, rules=None, **units):
    """From 1010 to 1011."""
    units = {"a": blue("4-9", "1010")} | units
    table = on("movement", rules, terrain=terrain, **units)
    return table, table.do("select a", "move 1011").facts["cost"]


@pytest.mark.parametrize(
    "terrain,cost,cited",
    [
        ({"1011": "woods"}, "2", "woods"),
        ({"1011": "fort"}, "1", "clear fort"),
        ({"1011": "scrub"}, "2", "clear scrub"),
        ({"1011": "clear scrub"}, "2", "clear scrub"),
        ({"1011": "woods scrub"}, "3", "woods scrub"),
        ({"1011": "woods fort"}, "2", "woods fort"),
        ({"1011": "woods marsh"}, "3", "woods marsh"),
        ({"1011": "woods", "1010-1011": "river ford"}, "3", "woods ford"),
        ({"1011": "woods", "1010-1011": "river rail"}, "1", "rail"),
    ],
)
def test_open_ground_lies_under_terrain_with_no_cost_of_its_own(terrain, cost, cited):
    table, paid = step({where: kinds.split() for where, kinds in terrain.items()})
    assert (paid, table.grounds("a moves")) == (cost, {"movement", *cited.split()})


@pytest.mark.parametrize(
    "costs,entering,leaving",
    [
        ({}, "2", "1"),
        ({"enter": 2}, "3", "1"),
        ({"leave": 2}, "1", "3"),
        ({"enter": 3, "leave": 2}, "4", "3"),
    ],
)
def test_a_zone_costs_1_to_enter_only_if_no_cost_is_given(costs, entering, leaving):
    rules = {"zones": {"kind": "cost"} | costs}
    table, paid = step({}, rules, d=red("4-4", "1012"))
    assert paid == entering
    assert table.grounds("a moves") & {"zones.enter", "zones.leave"} == {"zones.enter"}
    table, paid = step({}, rules, d=red("4-4", "1009"))
    assert paid == leaving
    assert table.grounds("a moves") & {"zones.enter", "zones.leave"} == {"zones.leave"}


@pytest.mark.parametrize(
    "zones,allowed",
    [
        ({"kind": "cost"}, True),
        ({"kind": "stop"}, False),
        ({"kind": "cost", "zone_to_zone": False}, False),
        ({"kind": "stop", "zone_to_zone": True}, True),
    ],
)
def test_only_costly_zones_can_be_slipped_through_unless_it_is_stated(zones, allowed):
    table = on("movement", {"zones": zones}, a=blue("4-1", "1010"), d=red("4-4", "1111"))
    assert ("1011" in table.costs("a")) == allowed


def test_an_allowance_of_nothing_leaves_not_even_one_hex():
    assert on("movement", mud(movement=0), a=blue("4-4", "1010")).ready == []
    slowed = on("movement", mud(movement=0.1), a=blue("4-4", "1010"))
    assert len(slowed.costs("a")) == 6


@pytest.mark.parametrize("sides,reach", [([], "2"), (["blue"], "2"), (["red"], "4")])
def test_demoralisation_slows_only_the_sides_that_it_names(sides, reach):
    rules = {"demoralisation": {"at": {"blue": 9}, "movement": 0.5, "sides": sides}}
    table = on("movement", rules, a=blue("4-4", "1010", demoralised=True), b=blue("4-4", "0505"))
    assert max(table.costs("a").values()) == reach
    assert max(table.costs("b").values()) == "4"
