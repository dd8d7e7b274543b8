"""Compulsory attacks: what is owed, what is refused, and what is suggested."""

import random
from itertools import product

import pytest
from classic_games import blue, red
from classic_numbered import on

from hexside.games.classic.duties import Plan

MUST = {"attacks": {"compulsory": True}, "stacking": 0}
SEVERAL = {"attacks": {"compulsory": True, "several_hexes": True}, "stacking": 0}


def armies(blues, reds):
    """Blue's units are a, b, c and Red's are x, y, z."""
    units = {key: blue("4-4", where) for key, where in zip("abc", blues.split(), strict=False)}
    return units | {key: red("4-4", where) for key, where in zip("xyz", reds.split(), strict=False)}


def test_what_is_owed_is_shown_and_only_that():
    table = on("combat", MUST, **armies("1009 0505", "1010 1515"))
    assert table.prompt["text"] == (
        "Choose an enemy hex to attack. Must be attacked: 1010. Must attack: a."
    )
    assert table.hints == {"attack 1010": "must"}
    assert table.why("done") == "1010 must still be attacked."
    assert table.says("attack 1010", "suggest")[0].startswith("If a attack 1010, every other")
    assert "suggest" not in table.offers
    table.do("resolve")
    assert table.grounds("The attack is compulsory.") == {"attacks.compulsory"}
    table.do(3)
    assert table.prompt["text"] == "Choose an enemy hex to attack, or end the phase."


def test_a_zone_that_reaches_only_one_way_binds_only_one_side():
    """No zone reaches into a town."""
    town, units = {"1010": "town"}, armies("1009", "1010")
    table = on("combat", MUST, terrain=town, **units)
    assert (table.why("done"), table.hints) == ("a must still attack.", {})
    assert table.prompt["text"] == "Choose an enemy hex to attack. Must attack: a."
    assert "The attack is compulsory." in table.says("attack 1010", "suggest", "resolve")
    table = on("combat", MUST, terrain=town, side="red", **units)
    assert table.why("done") == "1009 must still be attacked."
    assert table.prompt["text"] == "Choose an enemy hex to attack. Must be attacked: 1009."
    assert "The attack is compulsory." in table.says("attack 1009", "suggest", "resolve")


def test_an_attack_that_is_not_owed_is_not_compulsory_and_is_not_suggested():
    units = armies("1009", "1010 0507") | {"g": blue("4-4", "0505", range=2)}
    table = on("combat", MUST, **units).declare("0507", "g")
    assert "suggest" not in table.offers
    assert "The attack is compulsory." not in table.says("resolve")


def test_each_refusal_names_what_would_be_left():
    table = on("combat", MUST, **armies("1009 1011", "1010 1008"))
    assert table.declare("1010", "a").why("resolve") == (
        "That would leave b, which must attack, with nothing to attack."
    )
    assert table.why("commit b", "resolve") == (
        "That would leave nobody to attack 1008, which must be attacked."
    )
    assert table.barred_by("resolve") == ["attacks.compulsory"]


def test_what_one_side_alone_owes_is_guarded_too():
    ground = {"1010": "town", "1008": "town"}
    table = on("combat", MUST, terrain=ground, **armies("1009 1011", "1010"))
    assert "with nothing to attack" in table.declare("1010", "a").why("resolve")
    table = on("combat", MUST, terrain=ground, **armies("1010 1008", "1009 1011"))
    assert "nobody to attack 1011" in table.declare("1009", "a").why("resolve")


def test_a_gun_is_made_to_soak_off_only_if_it_can_fire_alone():
    units = armies("1009", "1010 1008")
    for rules, guns, owed in (
        (MUST, {"g": blue("4-4", "1006", range=2)}, 2),
        (MUST, {"g": blue("4-4", "1005", range=2)}, 1),
        (MUST | {"artillery": {"alone": False}}, {"g": blue("4-4", "1006", range=2)}, 1),
        (SEVERAL, {"g": blue("4-4", "1006", range=2)}, 2),
    ):
        assert len(on("combat", rules, **units | guns).hints) == owed


@pytest.mark.parametrize("rules", [MUST, SEVERAL])
def test_a_gun_must_fire_on_an_enemy_that_no_one_next_to_it_can_attack(rules):
    units = {"hq": blue("0-1-4", "1009"), "g": blue("4-4", "1012", range=2)}
    table = on("combat", rules, x=red("4-4", "1010"), **units)
    table.refuses("done")
    assert table.do("attack 1010", "suggest").notes[0].facts["units"] == ("g",)


def test_a_stack_that_attacks_together_meets_only_one_duty():
    units = armies("1009 1009", "1010 1008")
    assert len(on("combat", MUST, **units).hints) == 2
    rules = MUST | {"attacks": {"compulsory": True, "stacks_together": True}}
    table = on("combat", rules, **units)
    (owed,) = table.hints
    assert table.do(owed, "suggest").notes[0].facts["units"] == ("a", "b")
    assert "resolve" in table.offers


def test_a_duty_that_only_warns():
    table = on("combat", MUST, warn=["attacks.compulsory"], **armies("1009", "1010"))
    table.do("done")
    assert table.warnings == ["attacks.compulsory"]


def most_hexes(fronts):
    """By trying every way of giving each unit one hex."""
    return max(len(set(choice)) for choice in product(*fronts))


@pytest.mark.parametrize("rules", [MUST, SEVERAL])
def test_the_suggested_attacks_meet_every_duty_that_can_be_met(rules):
    hexes = [f"{column:02}{row:02}" for column in range(9, 12) for row in range(9, 13)]
    for seed in range(25):
        places = random.Random(seed).sample(hexes, 9)
        units = {f"b{n}": blue("4-4", where) for n, where in enumerate(places[:4])}
        units |= {f"r{n}": red("4-4", where) for n, where in enumerate(places[4:])}
        play = on("combat", rules, **units).match.position
        fronts = {
            key: near
            for key, unit in play.units.items()
            if unit.side == "blue"
            if (near := set(play.board.neighbours[unit.hex]).intersection(places[4:]))
        }
        battles = Plan(play, "blue").battles()
        assert sorted(key for each in battles for key in each.attackers) == sorted(fronts)
        assert all(set(each.targets) <= fronts[key] for each in battles for key in each.attackers)
        attacked = [where for each in battles for where in each.targets]
        most = (
            len(set().union(*fronts.values())) if rules is SEVERAL else most_hexes(fronts.values())
        )
        assert len(attacked) == len(set(attacked)) == most


def test_one_unit_that_is_bound_makes_the_whole_attack_compulsory():
    gun = {"g": blue("4-4", "1007", range=3)}
    table = on("combat", MUST, terrain={"1010": "town"}, **armies("1009", "1010") | gun)
    assert "The attack is compulsory." in table.declare("1010", "a", "g").says("resolve")


def test_no_hex_is_in_two_suggested_attacks_where_some_units_are_not_bound():
    hexes = [f"{column:02}{row:02}" for column in range(9, 13) for row in range(9, 13)]
    for seed in range(60):
        places = random.Random(seed).sample(hexes, 8)
        towns = dict.fromkeys(places[::3], "town")
        units = {f"b{n}": blue("4-4", where) for n, where in enumerate(places[:4])}
        units |= {f"r{n}": red("4-4", where) for n, where in enumerate(places[4:])}
        play = on("combat", SEVERAL, terrain=towns, **units).match.position
        battles = Plan(play, "blue").battles()
        attacked = [where for each in battles for where in each.targets]
        assert len(attacked) == len(set(attacked)), seed
