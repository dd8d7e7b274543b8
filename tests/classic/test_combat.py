"""From declaring an attack to reading the table. The table is `COMBAT` in classic_games.py."""

import pytest
from classic_games import COMBAT, at, blue, load, red


def duel(attack, defense, rules=None, **more):
    units = {"a": blue(f"{attack}-4", "1009"), "d": red(f"{defense}-4", "1010")}
    return at("combat", rules, **units, **more).declare("1010", "a")


def pincer(rules=None, **more):
    units = {"a": blue("5-4", "1009"), "b": blue("3-4", "1011"), "d": red("2-4", "1010")}
    return at("combat", rules, **units, **more).declare("1010", "a", "b")


@pytest.mark.parametrize(
    "attack,defense,column",
    [(4, 4, "1:1"), (7, 4, "1:1"), (8, 4, "2:1"), (3, 4, "1:2"), (1, 9, "1:2"), (9, 1, "4:1")],
)
def test_odds_are_rounded_for_the_defender(attack, defense, column):
    assert duel(attack, defense).facts("column") == column


def test_no_defence_at_all_is_beyond_the_table():
    assert duel(1, 0, terrain={"1010": "woods"}).facts("odds", "column") == ("1:0", "3:1")
    assert duel(1, 0, {"combat": {"above": "DE"}}).facts("certain") == "DE"


@pytest.mark.parametrize(
    "attack,column", [(1, "-2"), (3, "-1"), (4, "0"), (6, "+1..+3"), (8, "+4"), (20, "+4")]
)
def test_a_differential_table(tmp_path, attack, column):
    table = COMBAT.replace("1:2,1:1,2:1,3:1,4:1", "-2,-1,0,+1..+3,+4")
    game = load(tmp_path, {"combat": {"table": "differential"}}, combat=table)
    assert duel(attack, 4, game=game).facts("column") == column


@pytest.mark.parametrize(
    "dice,rolls", [({"dice": 2}, range(2, 13)), ({"faces": 10, "from_zero": True}, range(10))]
)
def test_other_dice(tmp_path, dice, rolls):
    rows = [f"{roll},-,{'DE' if roll == rolls[-1] else '-'}" for roll in rolls]
    game = load(tmp_path, {"combat": dice}, combat="\n".join(["die,1:2,1:1", *rows]))
    table = duel(4, 4, game=game)
    assert table.facts("chances") == {"DE": 1, "-": 35 if "dice" in dice else 9}
    table.do("resolve")
    assert table.ends("roll") == set(map(str, rolls))
    table.do(rolls[-1])
    assert table["d"].eliminated


def test_an_attack_below_the_table():
    assert duel(1, 3, {"combat": {"below": "forbidden"}}).refuses("resolve") == ("T-base-combat",)
    assert "resolve" in duel(1, 2, {"combat": {"below": "forbidden"}}).offers
    assert "resolve" in duel(1, 3, {"combat": {"below": "forbidden", "warn": True}}).offers
    table = duel(1, 3, {"combat": {"below": "AE"}})
    table.do("resolve")
    assert table.steps("a", "d") == (0, 1)


@pytest.mark.parametrize("attack,step", [(4, "combat-roll"), (5, "advance")])
def test_an_attack_above_the_table_needs_no_roll(attack, step):
    table = duel(attack, 1, {"combat": {"above": "DE"}})
    table.do("resolve")
    assert table.step == step


@pytest.mark.parametrize(
    "combat,column",
    [
        ({"shifts_from": "table"}, "3:1"),
        ({"shifts_from": "table", "above": "Highest"}, "3:1"),
        ({"shifts_from": "odds"}, "4:1"),
        ({"shifts_from": "table", "above": "DE"}, "4:1"),
    ],
)
def test_five_to_one_shifted_left(combat, column):
    table = duel(5, 1, {"combat": combat}, terrain={"1010": "woods"})
    assert table.facts("column", "certain") == (column, None)


@pytest.mark.parametrize("start,column", [("table", "1:1"), ("odds", "1:2")])
def test_one_to_three_shifted_right(start, column):
    rules = {"combat": {"shifts_from": start, "below": "Lowest"}}
    rules["weather"] = {"by_turn": ["fine"], "kinds": {"fine": {"shift": 1}}}
    assert duel(1, 3, rules).facts("column") == column


def test_taking_a_lower_column():
    duel(8, 4).refuses("lower")
    table = duel(8, 4, {"combat": {"may_lower": True}})
    table.do("lower")
    assert table.facts("column") == "1:1"
    table.refuses("lower", "lower")


@pytest.mark.parametrize(
    "rounding,attack", [("down", 5), ("up", 6), ("keep", 5.5), ("each-down", 4), ("each-up", 7)]
)
def test_three_units_halved(rounding, attack):
    units = {"a": blue("5-4", "1009"), "b": blue("3-4", "1011"), "c": blue("3-4", "0910")}
    streams = {f"{unit['hex']}-1010": "stream" for unit in units.values()}
    rule = {"combat": {"rounding": rounding}}
    table = at("combat", rule, terrain=streams, d=red("2-4", "1010"), **units)
    assert table.declare("1010", *units).facts("attack") == attack


@pytest.mark.parametrize(
    "ground,combat,expected",
    [
        ("hill", {}, (4, 0, 0)),
        ("woods", {}, (2, -1, 0)),
        ("rough", {}, (2, 0, -2)),
        ("fort", {}, (4, -2, 0)),
        ("hill town", {"terrain": "best"}, (6, 0, 0)),
        ("hill town", {"terrain": "all"}, (12, 0, 0)),
        ("woods fort", {"terrain": "best"}, (4, -2, 0)),
        ("woods fort", {"terrain": "all"}, (4, -3, 0)),
        ("woods hill rough", {"terrain": "best"}, (4, -1, -2)),
    ],
)
def test_what_terrain_does_for_a_defence_of_two(ground, combat, expected):
    table = pincer({"combat": combat}, terrain={"1010": ground.split()})
    assert table.facts("defense", "shift", "modifier") == expected


def test_a_modified_roll_is_read_from_its_own_row_or_the_last():
    for die, result in ((5, "-"), (1, "AR")):
        ruling = duel(4, 4, terrain={"1010": "rough"}).do("resolve", die)
        assert ruling.facts["result"] == result


@pytest.mark.parametrize("rule,crossing,defense", [("all", 1, 2), ("all", 2, 4), ("any", 1, 4)])
def test_a_river_that_some_attackers_cross(rule, crossing, defense):
    rivers = dict.fromkeys(["1009-1010", "1010-1011"][:crossing], "river")
    assert pincer({"combat": {"hexsides": rule}}, terrain=rivers).facts("defense") == defense


def test_a_stream_halves_only_those_who_cross_it():
    assert pincer(terrain={"1010-1011": "stream"}).facts("attack") == 6


def test_a_closed_hexside_bars_an_attack_unless_a_road_crosses_it():
    units = {"a": blue("4-4", "1009"), "d": red("4-4", "1010")}
    table = at("combat", terrain={"1009-1010": "cliff"}, **units)
    assert "T-base-terrain" in table.refuses("attack 1010")
    assert "attack 1010" in at("combat", terrain={"1009-1010": ["cliff", "road"]}, **units).offers


def test_terrain_that_is_closed_to_attacks_is_closed_to_guns_too(tmp_path):
    game = load(tmp_path, terrain="terrain,movement,attack\nclear,1,\nfort,1,closed\n")
    units = {"a": blue("4-4", "1009"), "gun": blue("4-4", "1012", range=2), "d": red("4-4", "1010")}
    at("combat", game=game, terrain={"1010": "fort"}, **units).refuses("attack 1010")


def test_a_second_table(tmp_path):
    rule = {"combat": {"other_tables": ["mobile"]}}
    game = load(tmp_path, rule, mobile="die,1:2,1:1\n1-6,AE,DE\n")
    assert duel(4, 4, game=game).do("resolve", 3).facts["result"] == "-"
    assert duel(4, 4, game=game).do("table mobile", "resolve", 3).facts["result"] == "DE"


def test_nobody_fights_twice_in_a_phase():
    units = {"a": blue("4-4", "1009"), "b": blue("4-4", "1011")}
    table = at("combat", d=red("4-4", "1010"), e=red("4-4", "1008"), **units)
    table.fight("-", "1010", "a")
    table.refuses("attack 1010")
    table.refuses("attack 1008")


def test_several_hexes():
    units = {"a": blue("9-4", "1009"), "b": blue("4-4", "1011")}
    units |= {"d": red("2-4", "1010"), "e": red("3-4", "0910")}
    at("combat", **units).refuses("attack 1010", "attack 0910")
    rule, ground = {"attacks": {"several_hexes": True}}, {"1010": "hill", "0910": "woods"}
    table = at("combat", rule, terrain=ground, **units)
    table.refuses("attack 1010", "attack 0910", "commit a", "commit b")
    assert table.facts("defense", "shift") == (2 * 2 + 3, -1)


@pytest.mark.parametrize(
    "attacks,alone",
    [
        ({}, True),
        ({"stacks_together": True}, False),
        ({"stacks_together": True, "warn": True}, True),
    ],
)
def test_part_of_a_stack_attacks(attacks, alone):
    units = {"a": blue("4-4", "1009"), "b": blue("4-4", "1009"), "d": red("4-4", "1010")}
    table = at("combat", {"attacks": attacks, "stacking": 2}, **units).declare("1010", "a")
    assert ("resolve" in table.offers) == alone
    table.do("commit b", "resolve")


MUST = {"attacks": {"compulsory": True}}


@pytest.mark.parametrize("zones", ["stop", "none"])
def test_everyone_in_contact_must_fight(zones):
    units = {"a": blue("4-4", "1009"), "b": blue("4-4", "1011"), "d": red("4-4", "1010")}
    assert "done" in at("combat", {"zones": zones}, **units).offers
    table = at("combat", MUST | {"zones": zones}, **units)
    assert table.refuses("done") == ("T-base-attacks",)
    table.declare("1010", "a").refuses("resolve")
    table.do("commit b", "resolve")
    table.override("result -")
    table.do("done")


def test_no_attack_may_leave_an_enemy_with_nobody_to_attack_it():
    """Only `a` touches `e`, so `d` must be left to `b`."""
    units = {"a": blue("4-4", "1009"), "b": blue("4-4", "1011")}
    table = at("combat", MUST, d=red("4-4", "1010"), e=red("4-4", "1008"), **units)
    table.declare("1010", "a", "b").refuses("resolve")
    table.do("suggest")
    assert table.facts("attack") == 4
    table.do("resolve", 3, "attack 1008", "commit a", "resolve", 3, "done")


def test_a_gun_can_soak_off():
    units = {"a": blue("4-4", "1009"), "gun": blue("4-4", "1006", range=2)}
    table = at("combat", MUST, d=red("4-4", "1010"), e=red("4-4", "1008"), **units)
    table.fight("-", "1010", "a").refuses("done")
    table.fight("-", "1008", "gun").do("done")


@pytest.mark.parametrize("several", [False, True])
def test_one_unit_between_two_enemies(several):
    rules = {"attacks": {"compulsory": True, "several_hexes": several}}
    table = at("combat", rules, a=blue("4-4", "1009"), d=red("4-4", "1010"), e=red("4-4", "1008"))
    table.declare("1010", "a")
    if several:
        table.refuses("resolve")
        table.do("attack 1008")
    table.do("resolve", 6 if several else 3, "done")


@pytest.mark.parametrize(
    "rules,factors,terrain",
    [({}, "0-4-4", {}), ({"night": 1}, "4-4", {}), ({}, "4-4", {"1009": "town", "1010": "town"})],
)
def test_an_attack_that_cannot_or_need_not_be_made_lapses(rules, factors, terrain):
    units = {"a": blue(factors, "1009"), "d": red("4-4", "1010")}
    assert "done" in at("combat", MUST | rules, terrain=terrain, **units).offers


def test_a_compulsory_attack_below_the_table_is_made_on_its_lowest_column():
    table = duel(1, 9, MUST | {"combat": {"below": "forbidden"}})
    assert table.do("resolve", 1).facts["column"] == "1:2"
