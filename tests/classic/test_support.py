"""Artillery and air points."""

import pytest
from classic_games import at, blue, red


def battery(artillery=None, terrain=None, gun=None, **others):
    units = {"gun": gun or blue("3-1-4", "1008", range=2), "d": red("4-4", "1010", steps=2)}
    return at("combat", {"artillery": artillery or {}}, terrain=terrain, **units, **others)


@pytest.mark.parametrize(
    "artillery,more,fires",
    [
        ({}, {}, True),
        ({"ranged": False}, {}, False),
        ({"alone": False}, {}, False),
        ({"alone": False, "warn": True}, {}, True),
        ({}, {"gun": blue("3-4", "1007", range=2)}, False),
        ({}, {"terrain": {"1009": "woods"}}, False),
        ({}, {"terrain": {"1008": "woods", "1010": "woods"}}, True),
        ({}, {"e": red("4-4", "1007")}, False),
        ({"engaged": True}, {"e": red("4-4", "1007")}, True),
    ],
)
def test_whether_a_gun_can_fire_alone(artillery, more, fires):
    assert ("attack 1010" in battery(artillery, **more).offers) == fires


def test_a_gun_adds_its_barrage_to_an_attack():
    gun = blue("3-1-4", "1008", range=2, barrage=5)
    table = battery({"alone": False}, gun=gun, a=blue("4-4", "1011")).declare("1010", "gun")
    table.refuses("resolve")
    table.do("commit a")
    assert table.facts("attack") == 9


@pytest.mark.parametrize("suffers,steps", [(False, (0, 1)), (True, (0, 0))])
def test_a_distant_gun_and_the_attackers_loss(suffers, steps):
    table = battery({"suffers": suffers}, a=blue("4-4", "1011")).fight("AE", "1010", "a", "gun")
    assert table.steps("a", "gun") == steps


@pytest.mark.parametrize("attackers,steps", [(["gun"], 2), (["gun", "a"], 1)])
def test_a_result_that_is_harmless_from_a_distance(attackers, steps):
    table = battery({"harmless": ["DL"]}, a=blue("4-4", "1011")).fight("DL", "1010", *attackers)
    assert table["d"].steps == steps


def test_a_bombardment_takes_no_ground_and_pays_no_exchange():
    table = battery().fight("EX", "1010", "gun")
    assert (table.steps("gun", "d"), table.step) == ((1, 0), "combat")


def test_defensive_fire_once_in_a_phase():
    units = {"a": blue("4-4", "1009"), "b": blue("4-4", "1015"), "e": red("4-4", "1014")}
    units["own"] = red("3-1-4", "1012", range=2, support=2)
    table = battery(**units).declare("1010", "a")
    table.do("resolve")
    assert table.step == "combat-roll"
    table = battery({"defensive": True}, **units).declare("1010", "a")
    table.do("resolve", "commit own")
    assert table.facts("defense", "column") == (6, "1:2")
    table.do("done", 6, "attack 1014", "commit b", "resolve")
    assert table.step == "combat-roll"


@pytest.mark.parametrize("against,step", [(False, "combat-roll"), (True, "support")])
def test_answering_a_bombardment(against, step):
    rule = {"defensive": True, "against_bombardment": against}
    table = battery(rule, own=red("3-1-4", "1012", range=2)).declare("1010", "gun")
    table.do("resolve")
    assert table.step == step


def sortie(air, rules=None, **a):
    rules = {"air": {"points": {"blue": 3, "red": 2}} | air} | (rules or {})
    return at("combat", rules, a=blue("4-4", "1009", **a), d=red("4-4", "1010"))


@pytest.mark.parametrize(
    "air,expected",
    [
        ({"effect": "strength"}, (6, 5, 0, 0)),
        ({"effect": "strength", "value": 3}, (10, 7, 0, 0)),
        ({"effect": "shift"}, (4, 4, 1, 0)),
        ({"effect": "die", "value": 2}, (4, 4, 0, 2)),
    ],
)
def test_two_air_points_against_one(air, expected):
    table = sortie(air | {"defensive": True}).declare("1010", "a")
    table.do("air 2", "resolve", "air 1")
    assert table.facts("attack", "defense", "shift", "modifier") == expected
    table.do("done")
    assert table.tracks.air == {"blue": 1, "red": 1}


def test_the_most_air_points_in_a_combat():
    assert sortie({}).declare("1010", "a").ends("air") == {"1", "2", "3"}
    table = sortie({"most": 1}).declare("1010", "a")
    table.refuses("air 2")
    table.do("air 1", "resolve")
    assert table.step == "combat-roll"


@pytest.mark.parametrize("alone", [False, True])
def test_air_points_attack_alone(alone):
    table = sortie({"alone": alone})
    table.do("attack 1010", "air 3")
    assert ("resolve" in table.offers) == alone


def test_committing_the_air_first_does_not_get_round_a_ban():
    table = sortie({}, {"demoralisation": {"air": False}}, demoralised=True)
    assert table.refuses("attack 1010", "air 1", "commit a", "resolve") == (
        "T-base-demoralisation",
    )
    table.do("air 0", "resolve")


@pytest.mark.parametrize("carry_over,by_turn", [(False, [3, 1, 1]), (True, [3, 4, 5])])
@pytest.mark.parametrize("track", ["air", "replacements"])
def test_points_by_turn(track, carry_over, by_turn):
    rule = {track: {"points": {"blue": [3, 1]}, "carry_over": carry_over}}
    table = at("start", rule, a=blue("4-4", "0505"))
    assert [getattr(table.until(turn).tracks, track)["blue"] for turn in (1, 2, 3)] == by_turn
