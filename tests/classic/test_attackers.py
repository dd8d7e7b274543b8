"""Declaring an attack: who may join it, what may be added to it, and the defender's answer."""

import pytest
from classic_games import blue, load, red
from classic_numbered import mud, named, on

A, D = blue("4-4", "1009"), red("4-4", "1010")
SEVERAL = {"attacks": {"several_hexes": True}}


def gun(where, side=blue, factors="3-1-4", **more):
    return side(factors, where, **{"range": 2} | more)


def test_an_attack_is_put_together_a_unit_at_a_time():
    table = on("combat", a=A, b=blue("4-4", "1011"), g=gun("1012"), far=blue("4-4", "0505"), d=D)
    assert (table.offers, table.ready) == (["attack 1010", "done"], ["a", "b", "g"])
    assert (table.prompt["text"], table.hints) == (
        "Choose an enemy hex to attack, or end the phase.",
        {},
    )
    assert table.says("attack 1010")[0] == "An attack on 1010 is declared."
    assert table.offers == ["commit a", "commit b", "commit g", "cancel"]
    assert table.prompt["text"].startswith("Commit the units") and table.prompt["target"] == "1010"
    assert (table.why("resolve"), table.barred_by("resolve")) == (
        "Commit at least one unit first.",
        ["attacks"],
    )
    assert table.preview.sentence(str) == "The defence of 1010 is 4. No attacker is committed yet."
    assert table.says("commit a")[0] == "a joins the attack."
    assert table.why("commit a") == "a is already in this attack."
    assert table.why("withdraw b") == "b is not in this attack."
    assert (table.why("commit far"), table.barred_by("commit far")) == (
        "far is not next to 1010.",
        ["attacks"],
    )
    assert table.why("commit d") == "d is not a unit of yours on the map."
    assert table.says("commit b", "withdraw a")[0] == "a leaves the attack."
    assert (table.prompt["chosen"], table.ready) == (["b"], ["a", "g"])
    assert table.offers == ["commit a", "commit g", "resolve", "withdraw b", "cancel"]
    assert table.why("suggest").startswith("No compulsory attack")
    assert table.why("table mobile").startswith("There is no other table")
    assert table.says("cancel") == ["The attack is called off."]
    assert table.says("attack 1010", "commit a", "resolve") == [
        "Attack on 1010: 4 against 4 is 1:1; shift 0; column 1:1."
    ]


@pytest.mark.parametrize(
    "units,words",
    [
        ({"a": A}, "There is no enemy in 1010."),
        ({"a": blue("4-4", "1010")}, "There is no enemy in 1010."),
        ({"a": A, "d": D | {"defended": True}}, "The units in 1010 have been attacked in this"),
        ({"a": A | {"attacked": True}, "d": D}, "a has attacked in this phase."),
        ({"a": blue("0-4-4", "1009"), "g": gun("0101"), "d": D}, "a cannot attack."),
        ({"a": blue("4-4", "1008"), "d": D}, "You have no unit next to 1010"),
        ({"a": blue("4-4", "1008", range=1), "d": D}, "You have no unit next to 1010"),
        ({"g": gun("1008", factors="0-1-4"), "d": D}, "g cannot attack."),
        ({"g": gun("1007"), "d": D}, "1010 is beyond the range of g, which is 2."),
        ({"g": gun("1006"), "d": D}, "You have no unit next to 1010"),
        ({"g": gun("1007"), "h": gun("1013"), "i": gun("1012", attacked=True), "d": D}, "i has"),
    ],
)
def test_why_an_attack_cannot_begin(units, words):
    assert on("combat", **units).why("attack 1010").startswith(words)


def test_a_range_of_one_is_not_artillery():
    table = on("combat", a=A, b=blue("4-4", "1011", range=1, attack=0, barrage=3), d=D)
    assert table.why("attack 1010", "commit b") == "b cannot attack."


def test_what_stops_a_gun_is_cited():
    units = {"g": gun("1008"), "d": D}
    assert on("combat", terrain={"1009": "woods"}, **units).barred_by("attack 1010") == [
        "artillery.ranged",
        "woods",
    ]
    table = on("combat", {"artillery": {"alone": False}}, **units)
    assert table.barred_by("attack 1010") == ["artillery.alone", "attacks"]
    assert on("combat", a=blue("4-4", "0505"), d=D).barred_by("attack 1010") == ["attacks"]


def test_an_enemy_that_cannot_get_at_a_gun_does_not_silence_it():
    units = {"g": gun("1008"), "d": D, "e": red("4-4", "1007")}
    table = on("combat", terrain={"1007-1008": "cliff"}, **units)
    assert table.ends("attack") == {"1007", "1010"}


def test_terrain_that_is_closed_to_attack_is_closed_to_all_arms():
    rules = {"air": {"points": {"blue": 2}, "alone": True}}
    ground = {"1010": "chateau", "0505-0506": "creek"}
    units = {"a": A, "g": gun("1012"), "d": D, "b": blue("4-4", "0505"), "e": red("4-4", "0506")}
    table = on("combat", rules, terrain=ground, **units)
    assert table.ends("attack") == {"0506"}
    assert table.why("attack 1010") == "No attack can be made into chateau."
    assert table.why("attack 0506", "commit b") == "b cannot attack 0506, because of creek."


def test_a_gun_at_a_distance_fires_alone():
    table = on("combat", g=gun("1008"), d=D).declare("1010", "g")
    table.do("resolve")
    assert table.grounds("from a distance only") == {"artillery.alone"}


def test_widening_an_attack():
    units = {"a": A, "b": blue("4-4", "1011"), "g": gun("1012"), "d": D, "e": red("2-4", "1008")}
    units |= {"f": red("2-4", "0911"), "far": red("2-4", "1007"), "h": red("1-4", "0910")}
    table = on("combat", SEVERAL, **units | {"h": units["h"] | {"defended": True}})
    table.do("attack 1010")
    assert table.ends("attack") == {"1008", "0911"}
    assert table.prompt["text"].endswith("Choose another enemy hex to attack it too.")
    assert table.why("attack 1010") == "1010 is already under this attack."
    assert table.why("attack 0910").startswith("The units in 0910 have been attacked")
    assert table.why("attack 1007") == "No unit of yours can attack all of 1010 and 1007."
    assert table.barred_by("commit b", "attack 1008") == ["attacks.several_hexes", "attacks"]
    assert table.says("withdraw b", "attack 1008")[0] == "1008 is attacked too."
    assert table.ends("commit") == {"a", "g"}
    assert table.why("commit g", "resolve").startswith("An attack on several hexes needs a unit")
    assert table.prompt["text"].startswith("An attack on several hexes needs a unit")
    table.do("commit a", "resolve")
    assert "attacks.several_hexes" in table.grounds("Attack on 1010 and 1008: 7 against 6")
    assert table.prompt["target"] == "1010"


def test_a_gun_in_range_of_both_hexes_does_not_join_them():
    units = {"g": gun("1008", range=3), "d": D, "e": red("4-4", "1011")}
    assert on("combat", SEVERAL, **units).why("attack 1010", "attack 1011").startswith("No unit")


def test_a_breach_that_only_warns_does_not_stop_an_attack_from_widening():
    rules = SEVERAL | {"night": {"turns": [1], "warn": True}}
    table = on("combat", rules, a=A, d=D, e=red("4-4", "1008")).declare("1010", "a")
    table.do("attack 1008")
    assert table.warnings == ["night.may_attack"]


def test_one_kind_of_weather_warns_and_another_refuses():
    kinds = {"rain": {"may_attack": False, "warn": True}, "snow": {"may_attack": False}}
    rules = {"weather": {"by_turn": ["rain", "snow"], "kinds": kinds}}
    assert "attack 1010" in on("combat", rules, a=A, d=D).offers
    assert on("combat", rules, turn=2, a=A, d=D).why("attack 1010") == "a cannot attack: snow."


def test_stacks_together_binds_only_those_who_could_attack_from_next_door():
    rules = {"attacks": {"stacks_together": True}, "stacking": 0}
    units = {"a": A, "b": A, "hq": blue("0-1-4", "1009"), "spent": A | {"attacked": True}}
    table = on("combat", rules, d=D, g=gun("1012"), h=gun("1012"), **units)
    assert table.declare("1010", "a", "g").why("resolve").endswith("together, so b must join.")
    table.do("commit b", "resolve")


def test_an_override_mends_an_attack_that_is_being_declared():
    rules = {"air": {"points": {"blue": 3}}}
    table = on("combat", rules, a=A, b=blue("2-4", "1011"), d=D).declare("1010", "a", "b")
    table.do("air 2")
    table.override("move b 0505")
    assert table.facts("attack") == 4 + 2
    table.override("track blue-air 1")
    assert table.facts("attack") == 4 + 1
    table.override("remove d")
    assert table.step == "combat"


@pytest.mark.parametrize("step,answer", [("support", []), ("combat-roll", ["done"])])
@pytest.mark.parametrize("gone,goes_on", [("a", False), ("e", False), ("own", True)])
def test_an_override_calls_off_a_combat_that_has_lost_a_side(step, answer, gone, goes_on):
    rules = SEVERAL | {"artillery": {"defensive": True}}
    units = {"a": A, "d": D, "e": red("4-4", "1008"), "own": gun("1012", red)}
    table = on("combat", rules, other=gun("0811", red), **units).declare("1010", "a")
    table.do("attack 1008", "resolve", "commit own", *answer)
    table.override(f"remove {gone}")
    assert table.step == (step if goes_on else "combat")
    assert table.step != "support" or table.offers == ["commit other", "done"]


def test_an_override_that_leaves_no_answer_lets_it_roll():
    table = on("combat", {"artillery": {"defensive": True}}, a=A, d=D, own=gun("1012", red))
    table.declare("1010", "a").do("resolve")
    table.override("remove own")
    assert (table.step, table.match.position.state.stack[-2].side) == ("combat-roll", "blue")


def test_which_guns_may_answer_an_attack():
    guns = {"own": gun("1012", red), "fired": gun("0811", red, attacked=True)}
    guns |= {"hit": gun("1211", red, defended=True), "target": gun("1010", red)}
    guns |= {"empty": gun("1112", red, support=0), "short": gun("1011", red, range=1)}
    guns |= {"far": gun("1013", red), "gone": gun("", red, eliminated=True), "theirs": gun("0810")}
    rules = {"artillery": {"defensive": True}, "stacking": 0}
    table = on("combat", rules, a=A, d=D, **guns).declare("1010", "a")
    assert table.says("resolve")[0] == "The attack is made, and the defender may answer it."
    assert (table.offers, table.prompt["title"]) == (["commit own", "done"], "Defensive fire")
    for key in "empty", "short", "gone", "theirs":
        assert table.why(f"commit {key}") == f"{key} is not artillery of yours on the map."
    for key in "hit", "target":
        assert table.why(f"commit {key}") == f"{key} has itself been attacked in this phase."
    assert table.why("commit fired") == "fired has fired in this phase."
    assert table.why("withdraw own") == "own is not firing."
    assert table.barred_by("air 1") == ["air.defensive"]
    assert table.says("commit own")[0] == "own fires in defence."
    assert (table.offers, table.prompt["chosen"]) == (["withdraw own", "done"], ["a", "own"])
    assert ("Defensive fire: own", "+3", "artillery.defensive") in table.sums
    assert table.says("withdraw own")[0] == "own holds its fire."
    assert table.says("done") == [
        "Nothing is added to the defence.",
        "Attack on 1010: 4 against 5 is 1:2; shift 0; column 1:2.",
    ]
    assert table.grounds("Nothing is added") == {"artillery.defensive"}


def test_a_gun_that_holds_its_fire_leaves_the_others_firing():
    guns = {"own": gun("1012", red), "other": gun("0811", red, support=1)}
    table = on("combat", {"artillery": {"defensive": True}}, a=A, d=D, **guns).declare("1010", "a")
    table.do("resolve", "commit own", "commit other", "withdraw own")
    assert table.says("done") == ["Attack on 1010: 4 against 5 is 1:2; shift 0; column 1:2."]


AIR = {"points": {"blue": 2, "red": 2}, "defensive": True}


def test_air_points_on_both_sides():
    table = on("combat", {"air": AIR}, a=A, d=D, own=gun("1012", red)).declare("1010", "a")
    assert table.why("air 3").startswith("You can put from 0 to 2 air points")
    table.do("air 1")
    assert table.ends("air") == {"0", "2"}
    assert table.grounds("for this combat: 1") == {"air.points", "air.most"}
    assert table.why("resolve", "commit own") == "Artillery does not fire in defence."
    table.do("air 2")
    assert table.ends("air") == {"0", "1"}
    assert table.grounds("for this combat: 2") == {"air.points", "air.most", "air.defensive"}
    assert table.says("done") == ["Attack on 1010: 5 against 6 is 1:2; shift 0; column 1:2."]
    table = on("combat", {"air": AIR}, a=A, d=D).declare("1010", "a")
    table.do("resolve", "air 1")
    table.override("track blue-points 1")
    table.do("done")
    assert table.grounds("Nothing is added") == {"air.defensive"}


def test_air_points_help_neither_a_unit_that_is_denied_them_nor_against_a_bombardment():
    rules = {"air": AIR, "supply": {"air": False}}
    for units, key in (
        ({"a": A, "d": D | {"supplied": False}}, "a"),
        ({"g": gun("1008"), "d": D}, "g"),
    ):
        table = on("combat", rules, **units).declare("1010", key)
        table.do("air 1", "resolve")
        assert table.step == "combat-roll"
    table = on("combat", rules, a=A | {"supplied": False}, d=D).declare("1010", "a")
    table.do("resolve")
    assert table.ends("air") == {"1", "2"}


def test_a_ban_on_air_points_that_only_warns():
    rules = {"air": AIR} | mud(air=False, warn=True)
    table = on("combat", rules, a=A, d=D).declare("1010", "a")
    table.do("air 1", "resolve", "air 1", "done")
    assert table.warnings == ["weather.kinds.mud.air"] * 2
    table = on("combat", rules, a=A, d=D).declare("1010", "a")
    table.do("resolve", "done")
    assert table.warnings == []


ALONE = {"points": {"blue": 1}, "alone": True}


def test_an_air_strike():
    rules = {"air": ALONE, "artillery": {"alone": False}}
    table = on("combat", rules, a=blue("4-4", "0505"), d=D)
    assert table.barred_by("attack 1010", "resolve") == ["attacks"]
    table.do("air 1", "resolve")
    assert table.grounds("from a distance only") == {"air.alone"}
    table.override("result DL")
    assert table["d"].eliminated
    table = on("combat", {"air": ALONE | {"alone": False}}, a=A, d=D)
    assert table.barred_by("attack 1010", "air 1", "resolve") == ["attacks", "air.alone"]


@pytest.mark.parametrize(
    "rules",
    [
        {"air": ALONE | {"effect": "shift"}},
        {"air": ALONE | {"points": {"red": 1}}},
        {"night": [1]},
        mud(air=False),
        {"sequence": {"phases": [{"kind": "combat", "types": ["cavalry"]}]}},
    ],
)
def test_when_there_is_no_air_strike(rules):
    assert on("combat", {"air": ALONE} | rules, d=D).offers == ["done"]


def test_an_air_strike_at_night_is_warned_of_if_the_night_only_warns():
    rules = {"air": ALONE, "night": {"turns": [1], "warn": True}}
    table = on("combat", rules, d=D)
    table.do("attack 1010", "air 1", "resolve")
    assert table.warnings == ["night.may_attack"]
    table = on("combat", rules, a=A, d=D).declare("1010", "a")
    table.do("resolve")
    assert table.warnings == ["night.may_attack"]


def test_choosing_a_table(tmp_path):
    rules = {"combat": {"other_tables": ["mobile"], "may_lower": True}}
    rules["attacks"] = {"compulsory": True}
    rules["combat"]["cites"] = {"other_tables": "other"}
    game = load(tmp_path, rules, mobile="die,1:3,3:2\n1-6,AE,DE\n")
    table = on("combat", game=game, a=blue("8-4", "1009"), d=D).declare("1010", "a")
    assert table.ends("table") == {"mobile"} and "other" not in named(table.preview.cites)
    table.refuses("table combat")
    assert table.says("lower", "table MOBILE")[0] == "The attack uses the table mobile."
    assert (table.ends("table"), table.facts("column")) == ({"combat"}, "3:2")
    assert "other" in named(table.preview.cites)
    table.do("withdraw a", "suggest")
    assert table.facts("column") == "3:2"
