"""Lines of supply, and attrition."""

import pytest
from classic_games import at, blue, red
from classic_numbered import on

from hexside.games.classic.supply import Lines

STRAIT = {f"{column:02}05": "lake" for column in range(1, 21) if column != 10}
ROAD = {f"10{row:02}-10{row + 1:02}": "road" for row in range(1, 8)}
PICKET = {"d": red("4-4", "0906")}
"""Its zone covers 1005 and 1006, the one way north."""


@pytest.mark.parametrize(
    "supply,terrain,others,supplied",
    [
        ({}, STRAIT, {}, True),
        ({}, STRAIT | {"1005": "lake"}, {}, False),
        ({"through_zones": "yes"}, STRAIT, {"d": red("4-4", "1005")}, False),
        ({"length": 9}, {}, {}, True),
        ({"length": 8}, {}, {}, False),
        ({"length": 2, "roads": ["road"]}, ROAD, {}, True),
        ({"length": 1, "roads": ["road"]}, ROAD, {}, False),
        ({"length": 2, "roads": ["rail"]}, ROAD, {}, False),
        ({"length": 2, "roads": ["road"]}, ROAD, {"d": red("4-4", "1003")}, False),
        ({"length": 2, "units": ["supply"]}, {}, {"s": blue("0-1-4", "1012", type="supply")}, True),
        (
            {"length": 1, "units": ["supply"]},
            {},
            {"s": blue("0-1-4", "1012", type="supply")},
            False,
        ),
        ({"length": 2, "units": ["supply"]}, {}, {"s": red("0-1-4", "1012", type="supply")}, False),
        ({"through_zones": "yes"}, STRAIT, PICKET, True),
        ({"through_zones": "with-friend"}, STRAIT, PICKET, False),
        (
            {"through_zones": "with-friend"},
            STRAIT,
            PICKET | {"b": blue("1-1", "1005"), "c": blue("1-1", "1006")},
            True,
        ),
        (
            {"through_zones": "no"},
            STRAIT,
            PICKET | {"b": blue("1-1", "1005"), "c": blue("1-1", "1006")},
            False,
        ),
        ({"through_zones": "no"}, {}, {"d": red("4-4", "1011")}, True),
        ({"sources": {"red": "north"}, "length": 1}, {}, {}, True),
    ],
)
def test_a_line_from_1010_to_1001(supply, terrain, others, supplied):
    rule = {"supply": {"sources": {"blue": "1001"}} | supply}
    assert (
        at("start", rule, terrain=terrain, a=blue("4-4", "1010"), **others)["a"].supplied
        == supplied
    )


@pytest.mark.parametrize(
    "supply,steps",
    [
        ({}, [3, 3, 3]),
        ({"attrition": 1}, [2, 1, 0]),
        ({"attrition": 2, "attrition_takes": "step"}, [3, 2, 1]),
        ({"attrition": 2, "attrition_takes": "unit"}, [3, 0, 0]),
        ({"attrition": 1, "sides": ["red"]}, [3, 3, 3]),
    ],
)
def test_attrition(supply, steps):
    rule = {"supply": {"sources": {"blue": "north"}, "length": 1} | supply}
    table = at("start", rule, a=blue("4-4", "1010", steps=3), b=blue("4-4", "0101"))
    assert [table.until(turn)["a"].steps for turn in (2, 3, 4)] == steps


def test_a_unit_that_regains_supply_starts_the_count_again():
    rule = {"supply": {"sources": {"blue": "north"}, "length": 1, "attrition": 2}}
    table = at("start", rule, a=blue("4-4", "1003"))
    for turn, where in (2, "1002"), (3, "1003"):
        table.until(turn).do("select a", f"move {where}")
    assert (table.until(4)["a"].steps, table["a"].isolated) == (1, 1)


def lines(supply, terrain=None, **units):
    table = on("movement", {"supply": supply}, terrain=terrain, **units)
    return Lines(table.match.position, "blue")


def column(first, last):
    return [f"10{row:02}" for row in range(first, last + 1)]


def test_a_line_runs_from_its_source_along_the_road_and_then_across_country():
    rule = {"sources": {"blue": "1001"}, "length": 2}
    found = lines(rule | {"roads": ["road"]}, ROAD)
    assert (found.line("1010"), found.line("1001"), found.line("1011")) == (
        column(1, 10),
        ["1001"],
        [],
    )
    assert lines(rule).line("1003") == column(1, 3)
    assert set(lines(rule | {"length": 1}).hexes()) == {
        "1001",
        "1002",
        "0901",
        "0902",
        "1101",
        "1102",
    }


def test_a_side_with_no_source_needs_no_line():
    for found in (
        lines({}),
        lines({"units": ["supply"]}, a=blue("4-4", "0505"), s=red("0-1-4", "0101", type="supply")),
    ):
        assert (found.reach("1010"), found.line("1010"), found.hexes()) == (True, [], [])


def test_a_supply_unit_is_a_source_and_a_railhead_and_its_loss_leaves_none():
    rule, cart = (
        {"units": ["supply"], "roads": ["road"], "length": 1},
        blue("0-1-4", "1001", type="supply"),
    )
    assert lines(rule, ROAD, s=cart, a=blue("4-4", "0505")).line("1009") == column(1, 9)
    assert not lines(rule, s=cart, a=blue("4-4", "0505")).reach("0505")
    assert not lines(rule, s=cart | {"hex": "", "eliminated": True}).reach("1001")


@pytest.mark.parametrize("length,line", [(2, []), (3, column(1, 4))])
@pytest.mark.parametrize("terrain,enemy", [({}, "1005"), ({"1004": "lake"}, "1010")])
def test_a_zone_or_closed_terrain_in_a_units_own_hex_is_no_bar(length, line, terrain, enemy):
    rule = {"sources": {"blue": "1001"}, "length": length}
    assert lines(rule, terrain, d=red("4-4", enemy)).line("1004") == line


def test_a_closed_hexside_bars_even_the_last_step():
    rule = {"sources": {"blue": "1001"}, "length": 1}
    assert not lines(rule, {"1001-1002": "cliff"}).reach("1002")


def test_a_source_in_an_enemy_zone_supplies_only_itself_and_one_in_enemy_hands_nothing():
    found = lines({"sources": {"blue": "1001"}}, d=red("4-4", "1002"))
    assert (found.line("1001"), found.reach("0901")) == (["1001"], False)
    assert not lines({"sources": {"blue": "1001"}}, d=red("4-4", "1001")).reach("1001")


NORTH = {"sources": {"blue": "north"}, "length": 1}


def test_the_log_tells_of_each_change_and_of_attrition():
    units = {"near": blue("4-4", "0101"), "a": blue("4-4", "1003", steps=2)}
    table = on("start", {"supply": NORTH | {"attrition": 1}}, **units).until(2)
    assert (table["a"].isolated, table["near"].isolated) == (1, 0)
    table.do("select a", "move 1002", "done")
    assert table.logged("supply.") == [
        "a is out of supply.",
        "a loses a step for lack of supply.",
        "a is back in supply.",
    ]
    assert "supply.through_zones" in table.grounds("out of supply")
    notes = (note for entry in table.match.record.entries for note in (*entry.notes, *entry.events))
    assert [note.facts["supplied"] for note in notes if "supplied" in note.facts] == [False, True]


def test_a_unit_of_a_side_that_needs_no_supply_is_back_in_it():
    table = on("start", a=blue("4-4", "1010", supplied=False), b=blue("4-4", "0505"))
    assert table["a"].supplied


def test_a_case_takes_supply_as_stated_except_in_the_supply_phase():
    rules = {"supply": NORTH | {"attrition": 1, "sides": ["blue"]}}
    assert on("movement", rules, a=blue("4-4", "1010"))["a"].supplied
    assert on("supply", rules, a=blue("4-4", "1010"), d=red("4-4", "0505"))["a"].eliminated
