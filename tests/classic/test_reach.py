"""A move from start to finish: selecting, how far a unit gets, why no farther, and leaving."""

import pytest
from classic_games import blue, red
from classic_numbered import mud, on


def lane(*hexes):
    """Lakes on both sides of column 10."""
    banks = (f"{column}{row:02}" for column in ("09", "11") for row in range(1, 21))
    return dict.fromkeys(banks, "lake") | dict(hexes)


def test_one_unit_is_moved_at_a_time():
    table = on("movement", a=blue("4-4", "1010"), b=blue("4-4", "0505"), d=red("4-4", "1515"))
    assert (table.ready, table.hints) == (["a", "b"], {})
    assert table.prompt["text"] == "Select a unit to move, or end the phase."
    for action in "move 1011", "hold", "deselect", "exit":
        assert table.why(action) == "Select a unit first."
    assert table.says("select a") == ["a has an allowance of 4."]
    assert table.prompt["chosen"] == ["a"] and "points: 4." in table.prompt["text"]
    assert "exit" not in table.offers and table.offers[-2:] == ["hold", "deselect"]
    for action in "select b", "done", "place b 0101":
        assert table.why(action).startswith("a is selected")
    assert table.says("deselect") == ["a is no longer selected."]
    assert table.says("select a", "hold") == ["a stays at 1010."]
    assert (table.ready, table.why("select a")) == (["b"], "a has moved in this phase.")
    assert table.says("done")[0] == "The movement phase ends."


def test_an_override_drops_the_selection():
    table = on("movement", a=blue("4-4", "1010"))
    table.do("select a")
    table.override("move a 0505")
    assert table.offers == ["select a", "done"]


def test_a_unit_that_is_off_the_map_cannot_be_selected():
    gone = {"side": "blue", "eliminated": True}
    table = on("movement", a=blue("4-4", "1010"), gone=gone)
    assert table.why("select gone") == "gone is not a unit of yours on the map."


def test_why_a_hex_is_out_of_reach():
    ground = lane(("1006", "lake"), ("1012", "mountain"), ("1009", "marsh"))
    table = on("movement", terrain=ground, a=blue("4-4", "1010"), d=red("4-4", "1515"))
    table.do("select a")
    assert table.why("move 1010") == "a is already there."
    assert table.why("move 1515") == "Enemy units are in the way."
    assert table.why("move 1005") == "No open way leads to 1005."
    assert table.barred_by("move 1005") == ["terrain"]
    assert table.why("move 0910").endswith("to 0910 is closed by lake.")
    assert table.barred_by("move 0910") == ["lake"]
    assert table.why("move 1007") == "Reaching 1007 takes at least 5 movement points, and a has 4."
    assert table.barred_by("move 1007") == ["movement", "marsh", "clear"]
    for beyond in "1013", "1014":
        assert table.why(f"move {beyond}").startswith(f"The terrain on the way to {beyond} would")
    assert table.barred_by("move 1013") == ["clear", "mountain"]


def test_a_move_gives_its_route_and_cites_what_it_paid_for():
    ground = lane(("1006", "lake"), ("1012", "mountain"), ("1009", "marsh"))
    table = on("movement", terrain=ground, a=blue("4-4", "1010"), b=blue("4-1", "1008"))
    ruling = table.do("select a", "move 1012")
    assert (ruling.facts["route"], ruling.facts["cost"]) == (["1010", "1011", "1012"], "2")
    assert table.grounds("a moves") == {"movement", "clear", "mountain"}
    table.do("select b", "move 1009")
    assert table.grounds("b moves to 1009 for 3") == {"movement", "marsh", "movement.one_hex"}
    table = on("movement", terrain=ground, b=blue("4-3", "1008"))
    table.do("select b", "move 1009")
    assert table.grounds("b moves") == {"movement", "marsh"}


def test_terrain_that_ends_a_move_must_still_be_paid_for():
    ground = lane(("1012", "mountain"), ("1011-1012", "river"), ("1008-1009", "canal"))

    def reach(factors, where, rules=None):
        return on("movement", rules, terrain=ground, a=blue(factors, where)).costs("a")

    assert reach("4-4", "1010") == {"1009": "1", "1011": "1", "1012": "4"}
    assert "1012" not in reach("4-3", "1010")
    assert reach("4-1", "1011")["1012"] == "3"
    assert reach("4-2", "1009") == {"1008": "2", "1010": "1", "1011": "2"}
    strict = {"movement": {"one_hex": False}}
    assert "1012" in reach("4-3", "1011", strict)
    assert "1012" not in reach("4-2", "1011", strict)


def test_the_cheapest_way_into_terrain_that_stops_is_taken():
    ground = {"1012": "mountain", "1011-1012": "river", "1013": "mountain", "1013-1014": "road"}
    table = on("movement", terrain=ground, a=blue("4-6", "1010"))
    ruling = table.do("select a", "move 1012")
    assert (ruling.facts["cost"], len(ruling.facts["route"])) == ("3", 4)
    # From 0913 it could cross into 1013 and stop, but by the road it can go on.
    table = on("movement", terrain=ground, a=blue("4-6", "0914"))
    assert table.do("select a", "move 1013").facts["route"] == ["0914", "1014", "1013"]


def test_a_zone_stops_a_unit_short_of_terrain_that_would_stop_it():
    units = {"a": blue("4-4", "1010"), "d": red("4-4", "1111")}
    ground = lane(("1111", "clear"), ("1012", "mountain"), ("1010-1111", "cliff"))
    assert "1012" not in on("movement", terrain=ground, **units).costs("a")
    units["a"] = blue("4-4", "1011")
    assert on("movement", terrain=ground, **units).costs("a")["1012"] == "1"


def test_an_allowance_cites_what_has_changed_it():
    rules = mud(movement=0.5) | {"supply": {"movement": 0.5}, "demoralisation": {"attack": 0.5}}
    table = on("movement", rules, a=blue("4-9", "1010", supplied=False, demoralised=True))
    assert table.says("select a") == ["a has an allowance of 2."]
    halved = {"weather.kinds.mud.movement", "supply.movement", "movement.rounding"}
    assert table.grounds("allowance of 2") == {"movement", *halved}


def test_a_unit_that_moves_one_hex_only():
    ground = {"1011": "marsh", "1009-1010": "canal"}
    table = on("movement", mud(one_hex_only=True), terrain=ground, a=blue("4-2", "1010"))
    assert [table.costs("a")[where] for where in ("1011", "1009")] == ["3", "1"]
    assert table.why("select a", "move 0809").endswith("a can move only one hex.")
    assert table.barred_by("move 0809") == ["movement", "weather.kinds.mud.one_hex_only", "clear"]


def test_one_hex_only_is_no_licence_for_a_hex_that_the_unit_cannot_pay_for():
    rules = mud(one_hex_only=True) | {"movement": {"one_hex": False}}
    ground = {"1011": "marsh", "1009": "woods"}
    table = on("movement", rules, terrain=ground, a=blue("4-2", "1010"))
    assert set(table.costs("a")) == {"1009", "0910", "0911", "1110", "1111"}
    assert table.why("select a", "move 1011").endswith("3 movement points, and a has 2.")
    assert "movement.one_hex" in table.barred_by("move 1011")


RAILS = {f"10{row:02}-10{row + 1:02}": "rail" for row in range(5, 15)}


def test_a_phase_of_rail_movement_is_not_held_to_one_hex():
    phases = [{"along": ["rail"], "allowance": 3}, {"types": ["cavalry", "supply"], "name": "Raid"}]
    rules = mud(one_hex_only=True) | {"sequence": {"phases": phases}}
    units = {"a": blue("4-1", "1010"), "fort": blue("4-0", "1005"), "off": blue("4-4", "0505")}
    table = on("start", rules, terrain=RAILS, horse=blue("4-4", "0101", type="cavalry"), **units)
    assert table.why("select off").endswith("only by rail, and off is not on one.")
    assert table.why("select fort") == "fort cannot move."
    table.do("select a")
    assert table.grounds("allowance of 3") == {"movement", "sequence.phases"}
    assert table.why("move 0910") == "In this phase, units move only by rail."
    table.do("move 1013", "done")
    assert table.prompt["text"].startswith("Select one of your cavalry or supply units to move")
    assert table.why("select a") == "Only cavalry and supply units act in this phase."


def test_what_each_way_costs_in_a_phase_of_its_own():
    rules = {"sequence": {"phases": [{"along": ["rail", "road", "ford"]}]}}
    ground = {"1009-1010": ["rail", "road"], "1008-1009": ["ford", "river"], "1008": "woods"}
    ground |= {"1010-1011": "ford", "1011": "lake", "0505-0506": "rail"}
    table = on("movement", rules, terrain=ground, a=blue("4-9", "1010"))
    assert table.costs("a") == {"1009": "0.5", "1008": "3.5"}
    assert table.barred_by("select a", "move 0505") == ["terrain", "sequence.phases"]


@pytest.mark.parametrize(
    "start,goal,paid", [("1008", "1009", {"zones.enter"}), ("1009", "1008", {"zones.leave"})]
)
def test_a_move_cites_the_zone_that_it_enters_or_leaves(start, goal, paid):
    table = on("movement", a=blue("4-4", start), d=red("4-4", "1010"))
    table.do("select a", f"move {goal}")
    assert table.grounds("a moves") == {"movement", "clear", "zones.kind", *paid}


def test_each_ban_of_a_zone_has_its_own_words():
    ground = lane(("1111", "clear"))
    table = on("movement", terrain=ground, a=blue("4-4", "1009"), d=red("4-4", "1111"))
    assert table.why("select a", "move 1012").startswith("A unit must stop when it enters")
    assert table.barred_by("move 1012") == ["zones.kind"]
    table = on("movement", terrain=ground, a=blue("4-4", "1010"), d=red("4-4", "1111"))
    assert table.barred_by("select a", "move 1011") == ["zones.zone_to_zone", "zones.kind"]
    rules = {"stacking": {"pass_through": False}}
    table = on("movement", rules, terrain=ground, a=blue("4-4", "1009"), b=blue("4-4", "1010"))
    assert table.barred_by("select a", "move 1011") == ["stacking.pass_through"]


def test_a_move_is_warned_of_each_rule_that_it_breaks_and_takes_a_lawful_way_if_there_is_one():
    rules = {"zones": {"warn": True}}
    table = on("movement", rules, a=blue("4-4", "0909"), d=red("4-4", "1010"))
    assert table.do("select a", "move 0911").facts["cost"] == "3"
    assert table.warnings == []
    table = on("movement", rules, a=blue("4-2", "1009"), d=red("4-4", "1010"))
    table.do("select a", "move 0911")
    assert table.warnings == ["zones.zone_to_zone", "zones.kind"]


def test_a_locking_zone_that_only_warns():
    units = {"a": blue("4-4", "1009"), "d": red("4-4", "1010")}
    table = on("movement", {"zones": "locking"}, warn=["zones.kind"], **units)
    table.do("select a", "move 1008")
    assert table.logged("Warning")[-1].endswith("cannot move out of it.")
    assert table.warnings == ["zones.kind"] * 2


def test_a_ban_that_only_warns_does_not_lift_another():
    rules = {"night": {"turns": [1], "warn": True}, "supply": {"may_enter_zones": False}}
    units = {"a": blue("4-4", "1008", supplied=False), "b": blue("4-4", "1012")}
    table = on("movement", rules, d=red("4-4", "1010"), **units)
    assert table.barred_by("select a", "move 1009") == ["supply.may_enter_zones"]
    table.do("deselect", "select b", "move 1011")
    assert table.warnings == ["night.may_enter_zones"]


def test_joining_friends_cites_the_limit_and_any_that_are_free():
    rules = {"stacking": {"limit": 2, "free": ["supply"], "by_terrain": {"town": 1, "hill": 0}}}
    units = {"a": blue("4-4", "1010"), "b": blue("4-4", "1011"), "c": blue("4-4", "1012")}
    units |= {"cart": blue("0-1-4", "1009", type="supply"), "e": blue("4-4", "0910")}
    table = on("movement", rules, terrain={"0910": ["town", "hill"]}, **units)
    assert table.why("select a", "move 0910") == "0910 can hold only 1 unit."
    assert table.barred_by("move 0910") == ["stacking.by_terrain", "stacking.counts"]
    table.do("move 1011")
    stacked = {"movement", "clear", "stacking.limit", "stacking.counts"}
    assert table.grounds("a moves") == stacked
    assert table.why("select c", "move 1011") == "1011 can hold only 2 units."
    table.do("deselect", "select cart", "move 1011")
    assert table.grounds("cart moves") == {*stacked, "stacking.free"}


def test_what_is_free_may_join_a_full_stack_and_a_limit_of_0_is_none():
    rules = {"stacking": {"limit": 2, "free": ["supply"], "by_terrain": {"town": 1, "hill": 0}}}
    units = {key: blue("4-4", "1011") for key in "bc"} | {key: blue("4-4", "1009") for key in "fg"}
    units |= {"a": blue("4-4", "1010"), "cart": blue("0-1-4", "0910", type="supply")}
    table = on("movement", rules, terrain={"1009": "hill"}, **units)
    assert "1011" in table.costs("cart")
    assert "1009" in table.costs("a")


EXITS = {"victory": {"exits": {"blue": ["1008", "1007"]}, "hexes": [{"at": ["1009", "1008"]}]}}


def test_a_unit_leaves_by_the_nearest_exit_and_takes_the_hexes_on_its_way():
    table = on("movement", EXITS, a=blue("4-4", "1010"), b=blue("4-2", "1012"))
    assert table.why("select b", "exit").startswith("b cannot reach a hex from which")
    facts = table.do("deselect", "select a", "exit").facts
    assert (facts["cost"], facts["route"]) == ("3", ["1010", "1009", "1008"])
    assert table.grounds("a leaves the map from 1008") == {"victory.exits"}
    assert (table["a"].hex, table["a"].exited, table.tracks.moved) == ("", True, ("a",))
    assert (table.tracks.control, table.warnings) == ({"1009": "blue", "1008": "blue"}, [])


@pytest.mark.parametrize(
    "rules,terrain,a,leaves",
    [
        ({}, {"1008": "mountain", "1007": "lake"}, blue("4-4", "1009"), False),
        ({}, {"1008": "mountain", "1007": "lake"}, blue("4-4", "1008"), True),
        ({"zones": {"leave": 2}}, {}, blue("4-1", "1007"), True),
        ({"zones": {"leave": 2}, "movement": {"one_hex": False}}, {}, blue("4-3", "1007"), True),
        ({"zones": {"leave": 2}, "movement": {"one_hex": False}}, {}, blue("4-2", "1007"), False),
        ({}, {"1008": "lake"}, blue("4-4", "0908"), False),
    ],
)
def test_terrain_and_zones_hold_a_unit_on_the_map(rules, terrain, a, leaves):
    table = on("movement", EXITS | rules, terrain=terrain, a=a, d=red("4-4", "1006"))
    table.do("select a")
    assert ("exit" in table.offers) == leaves


def test_leaving_through_a_zone_that_only_warns_is_warned_of_unless_another_exit_is_free():
    rules = {"victory": {"exits": {"blue": ["1007", "1011"]}}, "zones": {"warn": True}}
    for allowance, where, warnings in (2, "1007", ["zones.kind"]), (4, "1011", []):
        table = on("movement", rules, a=blue(f"4-{allowance}", "1008"), d=red("4-4", "1006"))
        assert (table.do("select a", "exit").facts["hex"], table.warnings) == (where, warnings)
