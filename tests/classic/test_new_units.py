"""Reinforcements and replacements."""

import pytest
from classic_games import Table, at, blue, plain_game, red


def due(*entry, turn=1):
    return {"side": "blue", "factors": "4-4", "arrives": turn, "entry": list(entry)}


def test_a_unit_arrives_on_its_turn_and_its_owner_chooses_the_hex():
    table = at("start", a=blue("4-4", "0505"), n=due("1001", "1201", turn=2))
    assert table.ends("place n") == set()
    assert table.until(2, step="reinforcements").ends("place n") == {"1001", "1201"}
    table.refuses("done")
    table.do("place n 1201")
    assert "1205" in table.costs("n")


@pytest.mark.parametrize(
    "edge,hexes",
    [("north", "{:02}01"), ("south", "{:02}20"), ("west", "01{:02}"), ("east", "20{:02}")],
)
def test_an_edge_of_the_map(edge, hexes):
    assert at("start", n=due(edge)).ends("place n") == {hexes.format(n) for n in range(1, 21)}


@pytest.mark.parametrize(
    "rule,enemy,hexes",
    [
        ({}, "1002", {"1001"}),
        ({"in_zones": False}, "1002", set()),
        ({"blocked": "wait"}, "1001", set()),
        ({"blocked": "nearest"}, "1001", {"0901", "1101"}),
        ({"blocked": "nearest", "in_zones": False}, "1001", {"0801", "1201"}),
    ],
)
def test_an_enemy_at_the_gate(rule, enemy, hexes):
    rules = {"reinforcements": rule | {"may_delay": True}}
    assert at("start", rules, n=due("1001"), d=red("4-4", enemy)).ends("place n") == hexes


def test_a_unit_that_is_held_back_can_come_later():
    table = at("start", {"reinforcements": {"may_delay": True}}, n=due("1001"))
    table.until(2, step="reinforcements").do("place n 1001")
    assert table["n"].hex == "1001"


@pytest.mark.parametrize("pay,farthest", [(False, ["1005", "1005"]), (True, ["1004", "1003"])])
def test_a_column_comes_on_through_one_hex(pay, farthest):
    table = at("start", {"reinforcements": {"pay_entry": pay}}, m=due("1001"), n=due("1001"))
    reached = []
    for key, aside in ("m", "0801"), ("n", "1201"):
        table.do(f"place {key} 1001")
        reached.append(max(where for where in table.costs(key) if where.startswith("10")))
        table.do(f"select {key}", f"move {aside}")
    assert reached == farthest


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


@pytest.mark.parametrize("forces,units", [(True, {"b1", "r1", "b2"}), (False, {"b2"})])
def test_a_case_with_or_without_the_scenarios_units(forces, units):
    start = {"start": {"forces": forces}}
    table = Table(plain_game(), "movement", {"B2": {"hex": "0101"}}, start, scenario="one")
    assert (set(table.match.position.units), table["b2"].movement) == (units, 6)
