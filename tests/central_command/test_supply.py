"""When supply is traced, and how it is explained. test_routes.py checks the lines themselves."""

import pytest
from central_command.gulf import (
    DEFILE,
    GUNSHIP,
    TRANSPORT,
    Table,
    along,
    column,
    corner,
    soviet,
    us,
)

from hexside.games.central_command.supply import needs_supply

ROAD = DEFILE | along("1001", "1004", "road")
SOURCE = {"us": {"sources": ["1001"]}}
SHORT = {"supplied": False}


def traced(unit, terrain=ROAD, conditions=SOURCE, **others):
    return Table("supply", terrain=terrain, conditions=conditions, unit=unit, **others)


def test_a_line_runs_eight_points_to_a_road_and_along_it_to_the_source():
    """CC-base-supply, CC-base-sources."""
    table = traced(us("1012", **SHORT))
    assert table.cited("has a supply line to 1001") == "supply"
    assert table.said("has a supply line").facts["line"] == column("1001", "1012")[::-1]
    table = traced(us("1013"))
    assert table.cited("is 9 points away") == "sources supply" and not table["unit"].supplied


def test_a_helicopters_line_is_a_radius_of_sixteen_hexes():
    table = traced(us("1017", GUNSHIP, **SHORT))
    assert table.cited("has a supply line") == "16.1d"
    assert table.said("has a supply line").facts["line"] == column("1001", "1017")[::-1]
    assert traced(us("1018", GUNSHIP)).cited("within 16 unblocked hexes") == "sources 16.1d"


def test_a_unit_with_no_line_is_told_what_is_wrong():
    table = traced(us("1008"), enemy=soviet("1006"))
    assert table.said("cut it off from every source").facts["cost"] == "0"
    assert traced(us("1008"), enemy=soviet("1002")).said("its side has no open source")


def test_nothing_is_said_of_a_unit_whose_supply_has_not_changed():
    table = traced(us("1012"), short=us("1013", **SHORT))
    assert not table.all_said("supply line")
    assert table.said("in supply").facts == {"side": "us", "supplied": 1, "count": 2}


def test_a_mounted_p_traces_as_its_c_and_a_dismounted_one_as_itself():
    """CC-16.1a."""
    riders = {
        "rider": us("1009", partner="unit"),
        "walker": us("1009", partner="second"),
        "second": us("1008", "motorized", **SHORT),
    }
    table = traced(us("1009", "motorized"), **riders)
    assert table.cited("rider has no supply line") == "sources supply 16.1a"
    assert table["walker"].supplied and table["second"].supplied


@pytest.mark.parametrize(
    ("crossing", "destroyed", "engineer", "clauses"),
    [
        ({"1005-1006": "river"}, [], "1006", "supply 16.1b"),
        ({"1004-1005": "river"}, [], "1005", "supply 16.1b"),
        ({"1005-1006": "wadi"}, [], "1007", "supply"),
        ({"1003-1004": ("river", "road")}, ["1003-1004"], "1004", "supply 16.1c"),
        ({"1002-1003": ("river", "road")}, ["1002-1003"], "1003", "supply 16.1c"),
        ({"1003-1004": ("river", "road")}, [], "1004", "supply"),
        ({"1005-1006": "wadi", "1010-1011": "river"}, [], "1010", "supply"),
    ],
)
def test_an_engineer_is_cited_for_the_leg_that_it_helps(crossing, destroyed, engineer, clauses):
    table = traced(
        us("1007", **SHORT),
        ROAD | crossing,
        SOURCE | {"destroyed": destroyed},
        sappers=us(engineer, "engineer"),
        cobra=us("1007", GUNSHIP, **SHORT),
    )
    assert table.cited("unit has a supply line") == clauses
    assert table.cited("cobra has a supply line") == "16.1d"


def test_a_weak_transport_is_cited_where_no_friend_cancels_its_zone():
    terrain = {h: kind for h, kind in ROAD.items() if h != "1103"}
    beside = {"hips": soviet("1103", TRANSPORT)}
    table = traced(us("1006", **SHORT), terrain, **beside)
    assert table.cited("unit has a supply line") == "supply 12.3f"
    table = traced(us("1006", **SHORT), terrain, **beside, first=us("1002"), second=us("1003"))
    assert table.cited("unit has a supply line") == "supply"


@pytest.mark.parametrize("where", ["2111", "2211", "2511", "2711", "3111", "0142", "0238"])
def test_each_of_the_sheets_edge_hexes_supplies_the_soviets(where):
    table = Table("supply", "soviet", **corner(where, where), unit=soviet(where, **SHORT))
    assert table.cited(f"unit has a supply line to {where}") == "supply 17.3a"
    assert table.cited("units in supply").endswith("17.3a")


def test_the_edges_are_cited_for_no_other_source_and_no_other_side():
    conditions = {"us": {"sources": ["2111"]}, "soviet": {"sources": ["2015"]}}
    units = {"ours": us("2111", **SHORT), "theirs": soviet("2015", **SHORT)}
    table = Table("supply", **corner("2011", "2215"), conditions=conditions, **units)
    assert table.cited("ours has a supply") == table.cited("theirs has a supply") == "supply"
    assert "17.3a" not in table.cited("units in supply")


def test_the_count_leaves_out_garrisons_and_the_battleship_which_need_no_supply():
    """CC-base-sources."""
    needless = {"guards": us("1020", "garrison"), "ship": us("1120", "battleship")}
    table = traced(us("1005"), **needless)
    assert table.said("in supply").facts["count"] == 1 and table.cited("in supply") == "sources"
    assert table["guards"].supplied and table["ship"].supplied
    assert traced(us("1005"), cobra=us("1005", GUNSHIP)).cited("in supply") == "sources 16.1d"


@pytest.mark.parametrize(
    ("stated", "is_traced"),
    [
        ({}, False),
        ({"terrain": {"0101": "airfield"}}, True),
        ({"conditions": {"soviet": {"airheads": ["0101"]}}}, True),
        ({"conditions": {"soviet": {"sources": ["0101"]}}}, True),
    ],
)
def test_supply_stays_as_stated_on_a_map_with_no_source(stated, is_traced):
    assert Table("supply", unit=us("1515"), **stated)["unit"].supplied is not is_traced


def test_both_sides_are_traced_before_attacks_are_declared_and_again_before_they_are_rolled():
    table = Table(
        terrain=DEFILE,
        conditions={"us": {"sources": ["1005"]}, "soviet": {"sources": ["1015"]}},
        rifles=us("1009", attack=4, **SHORT),
        enemy=soviet("1010", **SHORT),
        guard=soviet("1015", GUNSHIP),
    )
    assert table.play("done")["rifles"].supplied and table["enemy"].supplied
    table.play("attack 1010, commit rifles, declare, done, select guard, move 1008")
    table.override("add raiders 1012 side=us").play("done")
    assert table.cited("rifles has no supply line") == "sources supply 16.1e"
    assert table.cited("enemy has no supply line") == "sources supply"


def test_a_line_that_is_regained_before_the_roll_does_not_cite_the_reaction():
    units = {"rifles": us("1009", **SHORT), "enemy": soviet("1010")}
    table = Table("combat", conditions={"us": {"sources": ["1005"]}}, **units)
    table.play("attack 1010, commit rifles, declare, done")
    assert table.cited("rifles has a supply line") == "supply"


def test_a_line_that_ends_on_the_edge_cites_it_however_long_it_is():
    table = Table("supply", "soviet", **corner("2011", "2215"), unit=soviet("2113", **SHORT))
    assert table.cited("unit has a supply line") == "supply 17.3a"


def test_a_garrison_is_neither_traced_nor_counted_and_a_side_with_no_units_has_no_count():
    table = Table("supply", conditions=SOURCE, guards=us("2020", "garrison"))
    assert table["guards"].supplied and not table.all_said("supply")


def test_a_map_without_the_soviet_edges_does_not_cite_them():
    assert Table("supply", "soviet", unit=soviet("1010")).cited("in supply") == "sources"


def test_a_unit_off_the_map_needs_no_supply():
    table = Table(rifles=us("0505"), due=us(arrives=2, entry=["0101"]))
    assert needs_supply(table["rifles"]) and not needs_supply(table["due"])


def test_with_no_engineer_the_second_leg_stops_at_a_fallen_bridge():
    terrain, fallen = ROAD | {"1002-1003": ("river", "road")}, {"destroyed": ["1002-1003"]}
    assert not traced(us("1005", "tank"), terrain, SOURCE | fallen)["unit"].supplied


def test_a_line_names_each_hex_once_and_ends_at_its_source():
    table = traced(us("1008", **SHORT), DEFILE | along("1001", "1006", "road"))
    facts = table.said("has a supply line").facts
    assert (facts["line"], facts["source"]) == (column("1001", "1008")[::-1], "1001")


def test_a_helicopter_is_told_the_nearer_of_two_sources():
    table = traced(us("1004", GUNSHIP, **SHORT), {}, {"us": {"sources": ["1001", "1010"]}})
    assert table.said("has a supply line").facts["source"] == "1001"
