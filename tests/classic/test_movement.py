"""Terrain, zones, stacking and the phases in which units move."""

import pytest
from classic_games import at, blue, load, red

COLUMN = [f"10{row:02}" for row in range(10, 21)]


def way(kind, length=10):
    """A road or railway south from 1010."""
    return {f"{COLUMN[n]}-{COLUMN[n + 1]}": kind for n in range(length)}


@pytest.mark.parametrize(
    "terrain,kind,cost",
    [
        ({}, "infantry", "1"),
        ({"1011": "woods"}, "infantry", "2"),
        ({"1011": "woods"}, "cavalry", "4"),
        ({"1011": ["hill", "town"]}, "infantry", "2"),
        ({"1011": "lake"}, "infantry", None),
        ({"1011": "woods", "1010-1011": "river"}, "infantry", "4"),
        ({"1010-1011": "river"}, "cavalry", None),
        ({"1010-1011": "cliff"}, "infantry", None),
        ({"1011": "woods", "1010-1011": ["river", "road"]}, "cavalry", "0.5"),
        ({"1011": "woods", "1010-1011": ["river", "ford"]}, "infantry", "3"),
        ({"1010-1011": "canal"}, "infantry", "6"),
    ],
)
def test_the_cost_of_a_step(terrain, kind, cost):
    walls = dict.fromkeys(("0911", "1111", "0910", "1110", "1009"), "lake")
    table = at("movement", terrain=walls | terrain, a=blue("4-6", "1010", type=kind))
    assert table.costs("a").get("1011") == cost


def test_a_counter_can_name_its_column_of_the_chart():
    guns = blue("4-6", "1010", type="artillery", mobility="cavalry")
    assert at("movement", terrain={"1011": "woods"}, a=guns).costs("a")["1011"] == "4"


def test_terrain_stops_a_unit_that_is_not_on_a_road():
    pass_ = {"1011": "mountain"}
    assert "1012" not in at("movement", terrain=pass_, a=blue("4-2", "1010")).costs("a")
    assert "1012" in at("movement", terrain=pass_ | way("road", 1), a=blue("4-2", "1010")).costs(
        "a"
    )


@pytest.mark.parametrize("one_hex", [True, False])
def test_one_hex_whatever_it_costs(one_hex):
    rule = {"movement": {"one_hex": one_hex}}
    table = at("movement", rule, terrain={"1011": "woods"}, a=blue("4-1", "1010"))
    assert ("1011" in table.costs("a")) == one_hex


@pytest.mark.parametrize("rounding,farthest", [("down", "1012"), ("up", "1013")])
def test_half_of_five(rounding, farthest):
    rules = {"movement": {"rounding": rounding}, "night": {"turns": [1], "movement": 0.5}}
    reach = at("movement", rules, a=blue("4-5", "1010")).costs("a")
    assert max(set(reach).intersection(COLUMN)) == farthest


def test_a_unit_moves_once_and_only_for_its_own_side():
    table = at("movement", a=blue("4-4", "1010"), b=blue("4-0", "0505"), d=red("4-4", "1515"))
    table.refuses("select a", "move 1011", "select a")
    table.refuses("select b")
    table.refuses("select d")


@pytest.mark.parametrize(
    "zones,into,through",
    [
        ({"kind": "none"}, "1", "2"),
        ({"kind": "stop"}, "1", None),
        ({"kind": "stop", "enter": 2}, "3", None),
        ({"kind": "locking"}, "1", None),
        ({"kind": "cost"}, "2", "4"),
        ({"kind": "cost", "leave": 2}, "1", "4"),
        ({"kind": "cost", "zone_to_zone": False}, "2", None),
        ({"kind": "stop", "without": ["cavalry"]}, "1", "2"),
    ],
)
def test_marching_past_an_enemy(zones, into, through):
    """0910 and 0911 are both in its zone, and lakes leave no other way."""
    lakes = dict.fromkeys(("0809", "0810", "0808", "1008", "1009", "0908"), "lake")
    enemy = red("4-4", "1010", type="cavalry")
    reach = at("movement", {"zones": zones}, terrain=lakes, a=blue("4-6", "0909"), d=enemy).costs(
        "a"
    )
    assert (reach.get("0910"), reach.get("0911")) == (into, through)


@pytest.mark.parametrize(
    "zones,away,sideways",
    [
        ({"kind": "stop"}, "1", "2"),
        ({"kind": "stop", "zone_to_zone": True}, "1", "1"),
        ({"kind": "stop", "leave": 1}, "2", "3"),
    ],
)
def test_leaving_a_zone(zones, away, sideways):
    table = at("movement", {"zones": zones}, a=blue("4-4", "1009"), d=red("4-4", "1010"))
    reach = table.costs("a")
    assert (reach["1008"], reach["0910"]) == (away, sideways)


def test_a_locking_zone_holds_a_unit():
    table = at("movement", {"zones": "locking"}, a=blue("4-4", "1009"), d=red("4-4", "1010"))
    assert "T-base-zones" in table.refuses("select a")


@pytest.mark.parametrize(
    "terrain,enemy,held",
    [
        ({"1009": "town"}, {}, False),
        ({"1010": "town"}, {}, True),
        ({"1009-1010": "cliff"}, {}, False),
        ({"1009-1010": ["cliff", "road"]}, {}, True),
        ({}, {"zone": False}, False),
    ],
)
def test_where_a_zone_reaches(terrain, enemy, held):
    units = {"a": blue("4-4", "1009"), "d": red("4-4", "1010", **enemy)}
    table = at("movement", {"zones": "locking"}, terrain=terrain, **units)
    assert ("select a" not in table.offers) == held


@pytest.mark.parametrize(
    "stacking,fits",
    [
        ({}, False),
        ({"limit": 2}, True),
        ({"limit": 0}, True),
        ({"counts": "steps", "limit": 3}, False),
        ({"counts": "steps", "limit": 4}, True),
        ({"counts": "strength", "limit": 6}, False),
        ({"counts": "strength", "limit": 7}, True),
        ({"counts": "stacking", "limit": 4}, False),
        ({"counts": "stacking", "limit": 5}, True),
        ({"by_side": {"blue": 2}}, True),
        ({"by_side": {"red": 2}}, False),
        ({"limit": 2, "by_terrain": {"woods": 1}}, False),
        ({"by_side": {"blue": 1}, "by_terrain": {"woods": 2}}, True),
        ({"by_terrain": {"town": 2}}, False),
        ({"free": ["cavalry"]}, True),
    ],
)
def test_joining_a_friend(stacking, fits):
    mover, host = blue("4-4", "1010", steps=2, stacking=2), blue("3-4", "1011", steps=2, stacking=3)
    units = {"a": mover, "b": host | {"type": "cavalry"}}
    table = at("movement", {"stacking": stacking}, terrain={"1011": "woods"}, **units)
    assert ("1011" in table.costs("a")) == fits


def test_a_lone_unit_always_fits():
    table = at("movement", {"stacking": {"counts": "strength", "limit": 2}}, a=blue("9-4", "1010"))
    assert "1011" in table.costs("a")


@pytest.mark.parametrize("passing,cost", [(True, "2"), (False, "3")])
def test_passing_a_friend(passing, cost):
    rule = {"stacking": {"pass_through": passing}}
    table = at("movement", rule, a=blue("4-4", "1010"), b=blue("4-4", "1011"))
    assert table.costs("a")["1012"] == cost


@pytest.mark.parametrize("topic,goal", [("stacking", "1008"), ("zones", "0911")])
def test_a_rule_that_only_warns(topic, goal):
    units = {"a": blue("4-2", "1009"), "b": blue("4-4", "1008"), "d": red("4-4", "1010")}
    assert f"T-base-{topic}" in at("movement", **units).refuses("select a", f"move {goal}")
    table = at("movement", {topic: {"warn": True}}, **units)
    table.do("select a", f"move {goal}")
    assert table["a"].hex == goal
    warned = {cites[0] for text, cites in table.log if text.startswith("Warning")}
    assert warned == {f"T-base-{topic}"}


def only(**phase):
    return {"sequence": {"phases": [phase]}}


def test_a_phase_for_some_types():
    units = {"a": blue("4-4", "1010"), "b": blue("4-4", "0505", type="cavalry")}
    table = at("Raid", only(name="Raid", types=["cavalry"]), **units)
    assert (table.ends("select"), table.prompt["title"]) == ({"b"}, "Raid")


def test_a_rail_phase_has_its_own_allowance_and_capacity():
    units = {"a": blue("4-2", "1010"), "b": blue("4-2", "1020"), "off": blue("4-2", "0505")}
    ground = way("rail") | {"1010-1011": ["rail", "road", "cliff"], "1012": "mountain"}
    table = at("movement", only(along=["rail"], allowance=6, most=1), terrain=ground, **units)
    assert table.ends("select") == {"a", "b"}
    assert table.costs("a") == {COLUMN[n]: str(n) for n in range(1, 7)}
    assert table.refuses("select a", "move 1016", "select b") == ("T-base-sequence",)


def test_a_railway_with_no_cost_bridges_a_closed_river_in_its_phase(tmp_path):
    game = load(tmp_path, terrain="terrain,movement\nclear,1\nriver,closed\nrail,\n")
    ground = way("rail") | {"1010-1011": ["rail", "river"]}
    table = at("movement", only(along=["rail"]), game=game, terrain=ground, a=blue("4-2", "1010"))
    assert table.costs("a") == {"1011": "1", "1012": "2"}
