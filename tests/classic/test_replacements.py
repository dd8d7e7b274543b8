"""Replacements."""

import pytest
from classic_games import at, blue, red
from classic_numbered import on


def depot(rule, points=1, **more):
    rules = {"replacements": {"points": {"blue": points}} | rule} | more.pop("rules", {})
    units = {"a": blue("6-4", "1009", steps=3, lost=2), "full": blue("4-4", "0505")}
    gone = {"side": "blue", "factors": "4-4", "steps": 2, "eliminated": True}
    return at("start", rules, gone=gone, **units | more)


@pytest.mark.parametrize("cost,left", [("step", 4), ("strength", 3)])
def test_a_unit_regains_one_step_in_a_phase(cost, left):
    table = depot({"cost": cost}, 5)
    assert table.offers == ["replace a", "done"]
    table.refuses("replace a", "replace a")
    assert (table["a"].attack, table.tracks.replacements["blue"]) == (4, left)


@pytest.mark.parametrize(
    "rule,more,allowed",
    [
        ({"cost": "strength"}, {}, False),
        ({}, {"d": red("4-4", "1010")}, True),
        ({"in_zones": False}, {"d": red("4-4", "1010")}, False),
        ({}, {"rules": {"supply": {"sources": {"blue": "west"}, "length": 5}}}, False),
    ],
)
def test_who_may_take_a_replacement(rule, more, allowed):
    assert ("replace a" in depot(rule, **more).offers) == allowed


def test_an_eliminated_unit_returns_with_one_step_where_the_enemy_has_not_been():
    rules = {"start": {"control": {"0301": "red"}}}
    table = depot({"hexes": {"blue": ["0101", "0301", "0505"]}}, rules=rules)
    assert table.ends("rebuild gone") == {"0101"}
    table.do("rebuild gone 0101")
    assert (table["gone"].hex, table["gone"].attack) == ("0101", 2)


def test_points_in_hand_at_the_start():
    start = {"air_points": {"red": 2}, "replacement_points": {"blue": 3}}
    tracks = depot({}, rules={"start": start}).tracks
    assert (tracks.air, tracks.replacements) == ({"red": 2}, {"blue": 4})


WORN = blue("6-4", "1009", steps=3, lost=2)
GONE = {"side": "blue", "factors": "6-4", "steps": 2, "eliminated": True}


def staged(rule=None, points=3, rules=None, **units):
    rule = {"points": {"blue": points}, "hexes": {"blue": ["0101", "0301"]}} | (rule or {})
    return on("replacements", {"replacements": rule} | (rules or {}), **units)


def test_why_a_unit_takes_no_replacement():
    units = {"full": blue("4-4", "0505"), "theirs": red("4-4", "1515", steps=2, lost=1)}
    units |= {"cut": WORN | {"hex": "0707", "supplied": False}, "gone": GONE, "a": WORN}
    table = staged(lost=GONE | {"side": "red"}, **units)
    assert table.ready == ["gone", "a"]
    for key in "full", "theirs", "gone":
        assert table.why(f"replace {key}") == f"{key} is not a unit of yours that lacks a step."
    assert table.why("replace cut") == "cut is out of supply."
    assert table.why("rebuild a 0101") == "a has not been eliminated."
    assert table.why("rebuild gone 0202") == "The hexes where gone can return are 0101 and 0301."
    assert table.says("replace a") == ["a regains a step."]
    assert table.grounds("a regains") == {"replacements.points", "replacements.cost"}
    assert table.why("replace a") == "a has had a step in this phase."
    assert table.says("done")[0] == "The replacements phase ends."


def test_a_step_costs_the_strength_that_it_restores_and_at_least_one():
    units = {"a": WORN, "gone": GONE, "weak": blue("1-4", "0505", steps=2, lost=1)}
    table = staged({"cost": "strength"}, **units)
    assert table.hints == {"replace a": "2", "replace weak": "1"} | {
        f"rebuild gone {where}": "3" for where in ("0101", "0301")
    }
    assert table.why("replace a", "rebuild gone 0101") == "A step for gone costs 3, and you have 1."
    table.do("replace weak")
    assert table.offers == ["done"]


def test_a_side_with_no_points_has_nothing_to_spend():
    table = on("replacements", a=WORN)
    assert table.why("replace a") == "A step for a costs 1, and you have 0."


def test_a_unit_returns_in_supply():
    table = staged(gone=GONE | {"supplied": False, "isolated": 2})
    assert table.says("rebuild gone 0301") == ["gone returns at 0301."]
    assert (table["gone"].supplied, table["gone"].isolated, table["gone"].steps) == (True, 0, 1)


@pytest.mark.parametrize(
    "rule,rules,more,hexes",
    [
        ({}, {}, {"d": red("4-4", "0102")}, {"0101", "0301"}),
        ({"in_zones": False}, {}, {"d": red("4-4", "0102")}, {"0301"}),
        ({}, {}, {"terrain": {"0101": "lake"}}, {"0301"}),
        ({}, {"supply": {"sources": {"blue": "0401"}, "length": 1}}, {}, {"0301"}),
    ],
)
def test_where_a_unit_can_return(rule, rules, more, hexes):
    table = staged(rule, rules=rules, gone=GONE, **more)
    assert table.ends("rebuild gone") == hexes
    assert table.match.check("blue", "rebuild gone 0101").legal == ("0101" in hexes)


@pytest.mark.parametrize("limit,fits", [(2, False), (3, True)])
def test_the_new_step_must_fit_in_the_hex(limit, fits):
    rules = {"stacking": {"counts": "steps", "limit": limit}}
    assert ("replace a" in staged(rules=rules, a=WORN, b=blue("4-4", "1009")).offers) == fits


def test_a_phase_of_replacements_for_some_types():
    rules = {"sequence": {"phases": [{"kind": "replacements", "types": ["cavalry"]}]}}
    table = staged(rules=rules, a=WORN, b=WORN | {"type": "cavalry", "hex": "0505"})
    assert table.why("replace a") == "Only cavalry units take replacements in this phase."
    assert table.ends("replace") == {"b"}
