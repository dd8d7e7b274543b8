"""What results do: losses, exchanges, retreats and advances."""

import pytest
from classic_games import at, blue, red


def duel(code, rules=None, terrain=None, a=None, d=None, **others):
    """From 1009 on 1010. The hexes behind the defender are 0911, 1011 and 1111."""
    a, d = a or blue("4-4", "1009", steps=3), d or red("4-4", "1010", steps=3)
    return at("combat", rules, terrain=terrain, a=a, d=d, **others).fight(code, "1010", "a")


@pytest.mark.parametrize(
    "code,steps",
    [
        *[("-", (3, 3)), ("NE", (3, 3)), ("AE", (0, 3)), ("DE", (3, 0)), ("EX", (0, 0))],
        *[("AL", (2, 3)), ("DL", (3, 2)), ("AL2", (1, 3)), ("DL6", (3, 0)), ("AL/DL2", (2, 1))],
    ],
)
def test_the_usual_codes(code, steps):
    assert duel(code).steps("a", "d") == steps


@pytest.mark.parametrize(
    "outcome,steps",
    [
        ({}, (3, 3)),
        ({"eliminate": "nobody"}, (3, 3)),
        ({"eliminate": "attacker"}, (0, 3)),
        ({"eliminate": "defender"}, (3, 0)),
        ({"eliminate": "both"}, (0, 0)),
        ({"attacker_steps": 2, "defender_steps": 1, "exchange": "no"}, (1, 2)),
        ({"defender_steps": 1, "exchange": "equal"}, (2, 2)),
    ],
)
def test_a_code_of_your_own(outcome, steps):
    assert duel("Z", {"results": {"z": outcome}}).steps("a", "d") == steps


def exchange(code, results, defense):
    units = {"a": blue("5-4", "1009"), "b": blue("3-4", "1011"), "c": blue("2-4", "0910")}
    enemy = red(f"{defense}-4", "1010")
    table = at("combat", {"results": results}, terrain={"1010": "hill"}, d=enemy, **units)
    return table.fight(code, "1010", *units)


@pytest.mark.parametrize(
    "code,results,owed",
    [
        ("EX", {}, 3),
        ("HEX", {}, 2),
        ("EX", {"EX": {"with_terrain": True}}, 6),
        ("EX", {"EX": {"name": "Slaughter", "rule": "7.4"}}, 3),
        ("Z", {"Z": {"exchange": "half", "with_terrain": True}}, 3),
        ("Z", {"Z": {"exchange": "weaker"}}, 3),
    ],
)
def test_an_exchange_with_a_three_on_a_hill(code, results, owed):
    table = exchange(code, results, 3)
    assert table["d"].eliminated and f"lose {owed} more" in table.prompt["text"]
    table.do("lose c")
    assert table.step == ("exchange" if owed > 2 else "advance")


def test_an_exchange_eliminates_the_weaker_side():
    units = {"d": red("3-4", "1010"), "e": red("5-4", "1010")}
    rules = {"results": {"Z": {"exchange": "weaker"}}, "stacking": 2}
    table = duel("Z", rules, a=blue("3-4", "1009"), **units)
    assert table.match.to_act == ["red"]
    table.do("lose d")
    assert table.steps("a", "d", "e") == (0, 0, 1)


def test_a_counter_turns_to_its_reduced_side():
    unit = duel("DL", d=red("6-5-4", "1010", reduced="3-2-3"))["d"]
    assert (unit.attack, unit.defense, unit.movement, unit.steps) == (3, 2, 3, 1)


@pytest.mark.parametrize("per_unit,left", [(1, (0, 6)), (2, (1, 3)), (3, (2, 4))])
def test_steps_that_no_counter_states(per_unit, left):
    unit = duel("DL", {"steps": {"per_unit": per_unit}}, d=red("6-4", "1010"))["d"]
    assert (unit.steps, unit.defense) == left


@pytest.mark.parametrize("spread,liable", [(False, {"d", "e", "f"}), (True, {"d", "e"})])
def test_spreading_losses(spread, liable):
    rules = {"steps": {"spread": spread}, "stacking": 3}
    table = duel("DL", rules, e=red("4-4", "1010", steps=2), f=red("4-4", "1010"))
    assert table.ends("lose") == liable


def test_a_retreat_goes_straight_back_and_stays_out_of_zones():
    assert duel("DR").ends("retreat d") == {"0911", "1011", "1111"}
    behind = {"0810", "0811", "0912", "1012", "1112", "1211", "1210"}
    assert duel("DR2").ends("retreat d") == behind
    assert duel("DR", terrain={"1011": "lake", "0911-1010": "cliff"}).ends("retreat d") == {"1111"}


def test_both_retreat_and_the_defender_first():
    table = duel("BR")
    table.do("retreat d 1011", "retreat a 1008")
    assert table.step == "combat"


@pytest.mark.parametrize(
    "code,chosen_by,side", [("DR", "owner", "red"), ("DR", "enemy", "blue"), ("AR", "enemy", "red")]
)
def test_who_chooses_the_way(code, chosen_by, side):
    assert duel(code, {"retreat": {"chosen_by": chosen_by}}).match.to_act == [side]


@pytest.mark.parametrize("zones,steps", [("step", 2), ("open", 3)])
def test_retreating_into_a_zone(zones, steps):
    table = duel("DR", {"retreat": {"zones": zones}})
    table.do("retreat d 0910")
    assert (table["d"].hex, table["d"].steps) == ("0910", steps)


@pytest.mark.parametrize("cancel", [False, True])
def test_a_friend_cancels_a_zone(cancel):
    rules = {"retreat": {"friends_cancel_zones": cancel, "zones": "blocked"}, "stacking": 2}
    assert ("0910" in duel("DR", rules, e=red("4-4", "0910")).ends("retreat d")) == cancel


@pytest.mark.parametrize("trapped,left", [("eliminated", ("", 0)), ("step", ("1010", 2))])
def test_a_surrounded_unit(trapped, left):
    unit = duel("DR", {"retreat": {"trapped": trapped}}, b=blue("4-4", "1011"))["d"]
    assert (unit.hex, unit.steps) == left


DEFILE = dict.fromkeys(("0911", "1111", "0912", "1112", "0913", "1113"), "lake")
QUEUE = {"e": red("4-4", "1011"), "f": red("4-4", "1012")}
PUSH = {"retreat": {"displace": True}}


def test_displacement_passes_down_a_line_of_friends():
    assert duel("DR", terrain=DEFILE, **QUEUE)["d"].eliminated
    table = duel("DR", PUSH, DEFILE, **QUEUE)
    table.refuses("retreat d 1011", "retreat e 1010")
    table.do("retreat e 1012", "retreat f 1013")
    assert ([table[key].hex for key in "def"], table.step) == (["1011", "1012", "1013"], "advance")


def test_nobody_is_displaced_who_has_nowhere_to_go():
    assert duel("DR", PUSH, DEFILE | {"1013": "lake"}, **QUEUE).steps(*"def") == (0, 1, 1)


def test_nobody_is_displaced_while_another_hex_is_open():
    assert duel("DR", PUSH, **QUEUE).ends("retreat d") == {"0911", "1111"}


BEYOND = {"0910", "0911", "1011", "1110", "1111"}


@pytest.mark.parametrize(
    "rules,length",
    [
        ({}, 1),
        ({"advance": {"hexes": 0}}, 0),
        ({"advance": {"hexes": 2}}, 2),
        ({"advance": {"by_type": {"infantry": 2}}}, 2),
        ({"advance": {"by_type": {"cavalry": 2}}}, 1),
        ({"results": {"DE": {"advance": 2}}, "advance": {"hexes": 0}}, 2),
        ({"results": {"DE": {"advance": 0}}}, 0),
    ],
)
def test_how_far_a_victor_advances(rules, length):
    table = duel("DE", rules)
    assert ("advance a" in table.offers) == (length > 0)
    assert table.ends("advance-to a") == (BEYOND if length > 1 else set())


@pytest.mark.parametrize("along,beyond", [(False, set()), (True, {"1011", "1012"})])
def test_following_a_retreat(along, beyond):
    table = duel("DR3", {"advance": {"along_retreat": along}})
    table.do("retreat d 1013")
    assert table.ends("advance-to a") == beyond


@pytest.mark.parametrize("most,limit,second", [(0, 2, True), (1, 2, False), (0, 1, False)])
def test_how_many_advance(most, limit, second):
    units = {"a": blue("4-4", "1009"), "b": blue("4-4", "1011"), "d": red("4-4", "1010")}
    table = at("combat", {"advance": {"units": most}, "stacking": limit}, **units)
    table.fight("DE", "1010", "a", "b").do("advance a")
    assert (table["a"].hex, "advance b" in table.offers) == ("1010", second)


def test_the_defender_advances():
    assert duel("AE").step == "combat"
    table = duel("AE", {"advance": {"defender": True}})
    table.do("advance d")
    assert (table["d"].hex, table.match.to_act) == ("1009", ["blue"])
