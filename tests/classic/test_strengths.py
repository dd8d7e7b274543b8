"""The sums of a combat, line by line, and the column and the roll that they lead to."""

import pytest
from classic_games import blue, load, red
from classic_numbered import mud, named, on

A, B, D = blue("5-4", "1009"), blue("3-4", "1011"), red("3-4", "1010")
AIR = ("air.effect", "air.value", "air.points")


def test_a_plain_combat_has_a_line_for_each_unit_and_no_more():
    table = on("combat", a=A | {"name": "Guards"}, d=D).declare("1010", "a")
    assert table.sums == [("Attack: Guards", "+5", "combat"), ("Defence: d", "+3", "combat")]
    assert named(table.preview.cites) == ["combat.table"]
    assert table.facts("hex", "certain", "differential") == ("1010", None, None)


def test_each_effect_on_the_attack_has_its_line():
    rules = {"supply": {"attack": 0.33}, "air": {"points": {"blue": 2}, "value": 2}}
    ground = {"1010": "marsh", "1009-1010": "stream"}
    gun = blue("2-4", "1012", range=2, barrage=8, steps=3, lost=1)
    table = on("combat", rules, terrain=ground, a=A | {"supplied": False}, g=gun, d=D)
    table.declare("1010", "a", "g").do("air 2")
    assert table.sums == [
        ("Attack: a", "+5", "combat"),
        ("Out of supply, x1/3", "5 becomes 1.67", "supply.attack"),
        ("Only the best terrain counts", "", "combat.terrain"),
        ("Marsh, x1/2", "1.67 becomes 0.83", "marsh"),
        ("Barrage: g", "+6", "artillery.ranged"),
        ("Marsh, x1/2", "6 becomes 3", "marsh"),
        ("Attack: air", "+4", *AIR),
        ("Rounded", "7.83 becomes 7", "combat.rounding"),
        ("Defence: d", "+3", "combat"),
    ]


def test_each_effect_on_the_defence_has_its_line():
    rules = {"combat": {"terrain": "all"}, "stacking": 3} | mud(defense=0.5, shift_against=1, die=1)
    ground = {"1010": ["hill", "fort", "rough"], "1009-1010": "river"}
    table = on("combat", rules, terrain=ground, a=A, d=D, e=D | {"defended": True})
    assert table.declare("1010", "a").sums == [
        ("Attack: a", "+5", "combat"),
        ("Terrain adds up", "", "combat.terrain"),
        ("Defence: d", "+3", "combat"),
        ("Mud, x1/2", "3 becomes 1.5", "weather.kinds.mud.defense"),
        ("e has defended already, and adds nothing", "", "attacks"),
        ("Hill, x2", "1.5 becomes 3", "hill"),
        ("River, x2", "3 becomes 6", "river"),
        ("Defence: Fort", "+2", "fort"),
        ("Shift: Fort", "-2", "fort"),
        ("Shift: Defenders: mud", "+1", "weather.kinds.mud.shift_against"),
        ("Roll: Rough", "-2", "rough"),
        ("Roll: Attackers: mud", "+1", "weather.kinds.mud.die"),
    ]
    assert table.preview.sentence(str).endswith("shift -1; column 1:2; -1 to the roll.")
    assert table.says("resolve", 4)[0].startswith("Rolled 4, which makes 3, on 1:2. AR: the")
    assert table.grounds("Rolled") == {"results.AR", "combat.dice", "combat.faces"}


def test_a_unit_that_has_defended_does_not_hide_those_after_it():
    table = on("combat", {"stacking": 2}, a=A, d=D | {"defended": True}, e=red("2-4", "1010"))
    assert table.declare("1010", "a").facts("defense") == 2


def test_a_gun_that_fires_past_an_enemy_cites_the_rule_that_lets_it():
    units = {"g": blue("2-4", "1012", range=2), "d": D, "e": red("1-4", "1013")}
    table = on("combat", {"artillery": {"engaged": True}}, **units).declare("1010", "g")
    assert table.sums[0] == ("Barrage: g", "+2", "artillery.ranged", "artillery.engaged")


def test_a_gun_across_a_closed_hexside_fires_over_it_unhindered():
    ground = {"1009-1010": ["cliff", "stream", "river"]}
    table = on("combat", terrain=ground, g=blue("4-4", "1009", range=2), d=D).declare("1010", "g")
    assert table.facts("attack", "defense") == (4, 3)


@pytest.mark.parametrize("terrain,attack", [("best", 2), ("all", 1)])
def test_two_hindrances_to_an_attack(terrain, attack):
    ground = {"1010": "scrub", "1009-1010": "stream"}
    table = on(
        "combat", {"combat": {"terrain": terrain}}, terrain=ground, a=blue("8-4", "1009"), d=D
    )
    assert table.declare("1010", "a").facts("attack") == attack


def test_nothing_is_rounded_down_to_nothing():
    table = on("combat", terrain={"1010": "scrub"}, a=blue("1-4", "1009"), d=D)
    assert table.declare("1010", "a").facts("attack") == 1


@pytest.mark.parametrize("rounding,defense", [("down", 3), ("each-down", 2), ("each-up", 4)])
def test_defenders_are_rounded_after_terrain_has_multiplied_them(rounding, defense):
    rules = {"combat": {"rounding": rounding}, "stacking": 2} | mud(defense=0.25)
    table = on("combat", rules, terrain={"1010": "hill"}, a=A, d=D, e=D).declare("1010", "a")
    assert table.facts("defense") == defense


@pytest.mark.parametrize(
    "rule,second,expected,remark",
    [
        ("all", "escarpment", (6, 0), None),
        ("any", "escarpment", (9, -1), None),
        ("all", "canal", (3, 0), "does not help"),
        ("any", "canal", (6, 0), "helps"),
    ],
)
def test_one_attacker_crosses_a_river_and_the_other_something_else(rule, second, expected, remark):
    ground = {"1009-1010": "river", "1010-1011": second}
    table = on("combat", {"combat": {"hexsides": rule}}, terrain=ground, a=A, b=B, d=D)
    assert table.declare("1010", "a", "b").facts("defense", "modifier") == expected
    remarks = [line[0] for line in table.sums if "combat.hexsides" in line]
    assert remarks == [f"A hexside that only some attackers cross {remark}"] * bool(remark)


HEXSIDES = """terrain,movement,defense,shift,die
clear,1,,,
stream,,,-1,
creek,,,-2,
canal,,+1,,
river,,,,-1
fort,,+2,,
trench,,+3,,
rough,,,,-1
broken,,,,-2
"""


def test_hexsides_that_shift_add_or_modify_and_a_table_on_which_low_is_good(tmp_path):
    game = load(tmp_path, terrain=HEXSIDES, combat="die,1:2,1:1\n1-5,DE,DE\n6,AE,AE\n")
    ground = {"1009-1010": "stream", "1010-1011": "creek", "0910-1010": "canal"}
    ground |= {"1010-1110": "river", "0506": ["fort", "trench", "rough", "broken"]}
    places = {"a": "1009", "b": "1011", "c": "0910", "e": "1110", "f": "0505"}
    units = {key: blue("4-4", where) for key, where in places.items()}
    rules = {"air": {"points": {"blue": 1}, "effect": "die"}}
    table = on("combat", rules, game=game, terrain=ground, d=D, g=red("3-4", "0506"), **units)
    for target, attackers, expected in (
        ("1010", "ab", (3, -1, 0)),
        ("1010", "ba", (3, -1, 0)),
        ("1010", "c", (4, 0, 0)),
        ("1010", "e", (3, 0, -1)),
        ("0506", "f", (6, 0, -1)),
    ):
        assert table.declare(target, *attackers).facts("defense", "shift", "modifier") == expected
        table.do("cancel")
    table.declare("1010", "c").do("air 1")
    assert table.facts("modifier") == -1


def test_air_points_that_shift_say_whose_they_are():
    air = {"points": {"blue": 2, "red": 1}, "effect": "shift", "defensive": True}
    table = on("combat", {"air": air}, a=A, d=D).declare("1010", "a")
    assert table.sums[2:] == []
    table.do("air 2", "resolve", "air 1")
    assert table.sums[2:] == [
        ("Shift: Attacker's air", "+2", *AIR),
        ("Shift: Defender's air", "-1", *AIR),
    ]


def test_of_several_hexes_the_defender_has_the_best_roll():
    units = {"a": A, "d": D, "e": red("1-4", "1008")}
    ground = {"1010": "scrub", "1008": "rough"}
    table = on("combat", {"attacks": {"several_hexes": True}}, terrain=ground, **units)
    table.declare("1010", "a").do("attack 1008")
    assert table.facts("modifier", "hex") == (-2, "1010")


def duel(attack, defense, rules=None, **more):
    units = {"a": blue(f"{attack}-4", "1009"), "d": red(f"{defense}-4", "1010")}
    return on("combat", rules, **units, **more).declare("1010", "a")


def test_a_shift_cites_where_it_starts_only_beyond_the_table():
    for attack, defense, column, more in (
        (4, 1, "3:1", []),
        (5, 1, "3:1", ["combat.shifts_from"]),
        (1, 1, "1:2", []),
        (1, 2, "1:2", ["combat.below"]),
        (1, 3, "1:2", ["combat.shifts_from", "combat.below"]),
    ):
        table = duel(attack, defense, terrain={"1010": "woods"})
        assert (table.facts("column"), named(table.preview.cites)[1:]) == (column, more)
    assert named(duel(5, 1).preview.cites) == ["combat.table", "combat.above"]


@pytest.mark.parametrize(
    "ends,columns", [({"below": "AE"}, ["1:2", "4:1"]), ({"above": "DE"}, ["1:1", "4:1"])]
)
def test_a_result_beyond_one_end_leaves_the_other_end_as_it_is(ends, columns):
    rules = {"combat": ends} | mud(shift=1)
    assert [duel(*sides, rules).facts("column") for sides in ((1, 3), (3, 1))] == columns
    assert duel(1, 9, rules).facts("certain") == ends.get("below")


def test_no_attack_strength_at_all_is_below_the_table_whatever_the_shift():
    rules = {"combat": {"below": "AE"}} | mud(attack=0, shift=3)
    for defense in 0, 1:
        assert duel(4, defense, rules).facts("odds", "certain") == (f"0:{defense}", "AE")


def test_a_result_that_needs_no_roll():
    rules = {"combat": {"below": "AL", "above": "DL"}}
    for sides, end, code in ((1, 3), "below", "AL"), ((5, 1), "above", "DL"):
        table = duel(*sides, rules, terrain={"1010": "rough"})
        assert table.facts("chances") == {code: 6}
        assert table.preview.sentence(str).endswith(f"that is {end} the table, and so {code}.")
        table.do("resolve")
        assert table.grounds("No roll is needed") == {f"results.{code}", f"combat.{end}"}


def test_an_override_sets_the_column_even_beyond_the_table():
    table = duel(9, 1, {"combat": {"above": "DE", "may_lower": True}})
    assert not table.match.check("blue", "override column 9:1").legal
    table.override("column 1:1")
    assert table.preview.sentence(str).endswith("column 1:1, set by override.")
    table.refuses("lower")
    table.do("resolve")
    assert table.prompt["text"] == "Roll on the 1:1 column."
    table.override("column 2:1")
    assert table.says(1)[0] == "Rolled 1 on 2:1. AR: the attackers retreat 1 hex."


def test_lowering_from_beyond_the_table():
    rules = {"combat": {"above": "DE", "may_lower": True}}
    table = duel(9, 1, rules)
    assert table.says("lower")[0] == "The attacker takes the 4:1 column."
    assert table.facts("certain") is None and "combat.may_lower" in named(table.preview.cites)
    table.do("withdraw a", "commit a")
    assert table.facts("certain") == "DE"
    table = duel(1, 1, rules)
    assert table.says("lower")[0] == "The attacker takes the 1:2 column."
    assert "lower" not in table.offers and "lower" not in duel(1, 3, rules).offers
    table.refuses("withdraw a", "lower")
    assert "lower" not in duel(1, 3, {"combat": {"below": "AE", "may_lower": True}}).offers


def test_a_lowered_attack_is_still_lowered_by_the_defenders_answer():
    rules = {"combat": {"may_lower": True}, "air": {"points": {"red": 5}, "defensive": True}}
    table = duel(4, 1, rules)
    table.do("lower", "resolve", "air 3")
    assert table.facts("column") == "1:1"


def test_a_differential_is_rounded_for_the_defender(tmp_path):
    rules = {"combat": {"table": "differential", "rounding": "keep", "dice": 2}}
    game = load(tmp_path, rules, combat="die,-1,0,+1\n2-12,AR,-,DR\n")
    for attack, odds in (7, "-1"), (9, "0"), (10, "+1"):
        table = duel(attack, 4, game=game, terrain={"1009-1010": "stream"})
        assert table.facts("odds", "column", "differential") == (odds, odds, int(odds))
    table.do("resolve")
    assert table.prompt["text"] == "Roll on the +1 column, and give the total of the 2 dice."
