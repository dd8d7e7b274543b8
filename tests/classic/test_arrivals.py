"""Reinforcements."""

import pytest
from classic_games import at, blue, red
from classic_numbered import on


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


PAY = {"reinforcements": {"pay_entry": True}}
DELAY = {"reinforcements": {"may_delay": True}}


def test_a_unit_with_one_way_on_arrives_unasked():
    table = on("start", n=due("1001"), r=due("0505") | {"side": "red"}, late=due("0101", turn=2))
    assert (table["n"].hex, table["n"].arrives, table["n"].entry) == ("1001", 0, ())
    assert (table.grounds("n arrives at 1001."), table.step) == ({"reinforcements"}, "movement")
    assert (table.offers, table.logged("For now")) == (["select n", "done"], [])
    for key in "n", "r", "late":
        assert table.why(f"place {key} 0505") == f"{key} is not due now."


def test_the_choice_of_a_hex():
    table = on("start", n=due("1001", "1201"), m=due("0101"))
    assert (table.ready, table.prompt["title"]) == (["n", "m"], "Reinforcements")
    assert table.why("place n 0101") == "The hexes open to n are 1001 and 1201."
    assert table.why("done") == "Reinforcements cannot be held back."
    table = on("start", DELAY, n=due("1001"), a=blue("4-4", "0505"))
    assert table.says("done")[0] == "The other reinforcements are held back."
    assert table.step == "movement"


def test_a_unit_that_finds_no_room_comes_on_during_movement():
    table = on("start", n=due("1001"), a=blue("4-4", "1001"))
    assert table.grounds("For now, no hex is open to n.") == {"reinforcements.blocked"}
    assert table.why("place n 1001") == "1001 can hold only 1 unit."
    table.do("select a", "move 1002")
    assert "bring on a reinforcement" in table.prompt["text"]
    table.do("place n 1001")
    assert table.ends("select") == {"n"}


def test_an_arrival_cites_what_let_it_come_elsewhere_or_into_a_zone():
    table = on(
        "start", {"reinforcements": {"blocked": "nearest"}}, n=due("1001"), d=red("4-4", "1001")
    )
    table.do("place n 0901")
    cited = {"reinforcements", "reinforcements.blocked", "reinforcements.in_zones"}
    assert table.grounds("n arrives") == cited


def test_the_nearest_open_hex_is_the_nearest_to_any_entry_and_only_if_all_are_blocked():
    rules = {"reinforcements": {"blocked": "nearest", "may_delay": True}}
    units = {"n": due("0301", "1001"), "d": red("4-4", "1001")}
    assert on("start", rules, **units).ends("place n") == {"0301"}
    table = on("start", rules, terrain={"0301": "lake"}, **units)
    assert table.ends("place n") == {"0201", "0401", "0901", "1101"}
    assert on("start", rules, n=due("1002"), d=red("4-4", "1002")).ends("place n") == {"1001"}


def test_a_unit_that_may_not_enter_a_zone_does_not_arrive_in_one():
    units = {"n": due("1001", "0101", "0301"), "d": red("4-4", "1002")}
    table = on("start", {"night": [1]}, **units)
    assert table.barred_by("place n 1001") == ["night.may_enter_zones"]
    assert table.why("place n 1003") == "The hexes open to n are 0101 and 0301."
    table = on("start", {"night": [1]}, terrain={"1001": "lake"}, n=units["n"])
    assert table.why("place n 1001") == "The hexes open to n are 0101 and 0301."
    for where, warnings in ("1001", ["night.may_enter_zones"]), ("0101", []):
        table = on("start", {"night": {"turns": [1], "warn": True}}, **units)
        table.do(f"place n {where}")
        assert table.warnings == warnings


def test_at_night_a_unit_whose_entry_is_in_a_zone_takes_the_nearest_hex_outside_it():
    rules = {"night": [1], "reinforcements": {"blocked": "nearest"}}
    assert on("start", rules, n=due("1001"), d=red("4-4", "1002")).ends("place n") == {
        "0901",
        "1101",
    }


@pytest.mark.parametrize(
    "zones,terrain,enemy,left",
    [
        ({}, {}, "1010", "3"),
        ({}, {"1001": "woods"}, "1010", "2"),
        ({}, {"1001": "woods", "1001-1002": "road"}, "1010", "3.5"),
        ({}, {"1001": "mountain"}, "1010", "0"),
        ({}, {}, "1002", "0"),
        ({"kind": "cost", "enter": 2}, {}, "1002", "1"),
        ({"kind": "cost", "enter": 2}, {}, "1010", "3"),
    ],
)
def test_what_is_left_of_four_points_after_the_entry_hex(zones, terrain, enemy, left):
    table = on("start", PAY | {"zones": zones}, terrain=terrain, n=due("1001"), d=red("4-4", enemy))
    assert "reinforcements.pay_entry" in table.grounds("n arrives")
    table.do("select n")
    assert f"Movement points: {left}." in table.prompt["text"]


def test_the_tail_of_a_column_waits_for_the_next_turn():
    slow = due("1001") | {"factors": "4-2"}
    table = on("start", PAY | {"stacking": 0}, k=slow, m=slow, n=slow)
    table.do("place k 1001", "place m 1001")
    assert table.why("place n 1001").startswith("n is too far back in the column")
    assert table.until(2)["n"].hex == "1001"


def test_the_first_unit_arrives_whatever_the_hex_costs_and_pays_in_that_turn_only():
    table = on("start", PAY, terrain={"1001": "marsh"}, n=due("1001") | {"factors": "4-2"})
    assert table.costs("n") == {}
    assert table.barred_by("select n", "move 1002")[-1] == "reinforcements.pay_entry"
    table.do("deselect")
    assert "1003" in table.until(2).costs("n")


@pytest.mark.parametrize(
    "first,moves,left",
    [
        ({}, [], "4"),
        ({}, ["select n", "hold"], "4"),
        ({"along": ["rail"]}, [], "3"),
        ({"along": ["rail"]}, ["select a", "hold"], "3"),
        ({"along": ["rail"]}, ["select n", "hold"], "4"),
        ({"types": ["cavalry"]}, [], "3"),
    ],
)
def test_the_entry_hex_is_paid_for_once_out_of_the_first_move(first, moves, left):
    rules = PAY | {"sequence": {"phases": [first, "movement"]}}
    horse = blue("4-4", "1002", type="cavalry")
    table = on("start", rules, terrain={"1001-1002": "rail"}, n=due("1001"), a=horse)
    table.do(*moves, "done", "select n")
    assert f"Movement points: {left}." in table.prompt["text"]


def test_a_phase_of_arrivals_for_some_types_or_some_turns():
    phases = [{"kind": "reinforcements", "types": ["cavalry"]}, "movement"]
    phases += [{"kind": "reinforcements", "turns": [2]}, "movement"]
    rules = {"sequence": {"phases": phases}}
    table = on("start", rules, horse=due("0101") | {"type": "cavalry"}, n=due("1001"))
    assert (table["horse"].hex, table.logged("For now")) == ("0101", [])
    for _ in range(3):
        assert table.why("place n 1001") == "n is not due now."
        table.do("done")
    assert (table.now[0], table["n"].hex) == (2, "1001")


def test_a_late_unit_comes_on_only_in_a_phase_in_which_it_moves():
    rules = DELAY | {"sequence": {"phases": [{"types": ["cavalry"]}, "movement"]}}
    table = on("start", rules, horse=blue("4-4", "0505", type="cavalry"), n=due("1001"))
    table.refuses("done", "place n 1001")
    table.do("done", "place n 1001")
