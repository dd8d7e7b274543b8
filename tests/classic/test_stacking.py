"""How much a hex holds."""

from classic_games import blue, red
from classic_numbered import duel, on


def test_a_lone_unit_always_fits_even_beside_one_that_does_not_count():
    rules = {"stacking": {"limit": 3, "counts": "strength", "free": ["hq"]}}
    units = {"hq": blue("0-1-4", "1011", type="hq"), "b": blue("1-4", "1009")}
    costs = on("movement", rules, a=blue("5-4", "1010"), **units).costs("a")
    assert "1011" in costs and "1009" not in costs


def test_terrain_with_no_limit_holds_more_than_any_army():
    rules = {"stacking": {"limit": 1, "counts": "strength", "by_terrain": {"town": 0}}}
    units = {"a": blue("99-4", "1010"), "b": blue("99-4", "1011")}
    assert "1011" in on("movement", rules, terrain={"1011": "town"}, **units).costs("a")


def test_a_stack_retreats_together_only_where_all_of_it_fits():
    rules = {"stacking": {"limit": 2, "by_terrain": {"woods": 1}, "free": ["hq"]}}
    others = {"e": red("4-4", "1010"), "hq": red("0-1-4", "1010", type="hq")}
    table = duel("DR", rules, {"1011": "woods"}, **others)
    assert table.ends("retreat-stack") == {"0911", "1111"}
