"""What results do: eliminations, step losses and exchanges."""

import pytest
from classic_games import at, blue, red
from classic_numbered import duel, on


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


def test_each_loss_is_logged_with_its_rule():
    table = duel("AL/DE")
    assert table.logged("d is") + table.logged("a loses") == ["d is eliminated.", "a loses a step."]
    assert table.grounds("a loses") == {"results.AL", "results.DE", "steps.per_unit"}
    assert table.grounds("d is eliminated") == {"results.AL", "results.DE"}
    assert duel("DL", d=red("4-4", "1010")).logged("d is") == ["d is eliminated."]


STACK = {
    "d": red("4-4", "1010", steps=2),
    "e": red("4-4", "1010"),
    "f": red("4-4", "1010", steps=2),
}


def test_the_owner_chooses_each_step_until_there_is_no_choice():
    table = duel("DL3", {"stacking": 3}, far=red("4-4", "0505"), **STACK)
    assert (table.match.to_act, table.ends("lose")) == (["red"], set("def"))
    assert table.why("lose far") == "The loss must fall on one of these: d, e and f."
    assert table.barred_by("lose far") == ["results"]
    table.do("lose e")
    assert table.prompt["text"].startswith("You must lose 2 steps.")
    table.do("lose f", "lose d")
    assert (table.steps(*"def"), table.step) == ((1, 0, 1), "combat")
    assert table.grounds("d loses") == {"results", "steps.per_unit"}


@pytest.mark.parametrize("code,left", [("DL4", (2, 1, 2)), ("DL5", (0, 0, 0)), ("DL6", (0, 0, 0))])
def test_nobody_is_asked_when_all_must_go(code, left):
    assert duel(code, {"stacking": 3}, **STACK).steps(*"def") == left


def test_a_loss_that_is_spread_cites_that_rule():
    table = duel("DL", {"stacking": 3, "steps": {"spread": True}}, **STACK)
    assert table.barred_by("lose e") == ["steps.spread", "results.DL"]
    table.do("lose d")
    assert "steps.spread" in table.grounds("d loses")
    table = duel("DL3", {"stacking": 3, "steps": {"spread": True}}, **STACK)
    table.do("lose d")
    assert (table.steps(*"def"), table.ends("lose")) == ((1, 1, 1), set("def"))


def test_the_defender_loses_first_even_when_the_attackers_are_eliminated():
    table = duel("AE/DL", {"stacking": 3}, **STACK)
    assert (table.steps("a"), table.match.to_act) == ((3,), ["red"])
    table.do("lose e")
    assert table.steps(*"adef") == (0, 2, 0, 2)
    assert duel("AE").logged("a loses") == []


def test_an_exchange_is_paid_by_the_strength_of_each_step():
    units = {"a": blue("6-1-4", "1009", reduced="2-1-4"), "b": blue("3-9-4", "1011")}
    table = on("combat", d=red("1-5-4", "1010"), **units).fight("EX", "1010", "a", "b")
    assert table.grounds("must lose a strength of at least 5.") == {"results.EX"}
    assert table.hints == {"lose a": "4", "lose b": "3"}
    table.do("lose a")
    assert table.prompt["text"].startswith("You must lose 1 more strength point.")
    table.do("lose a")
    assert (table.steps("a", "b"), table.step) == ((0, 1), "advance")


def test_an_exchange_comes_before_the_attackers_other_losses():
    units = {"a": blue("4-4", "1009"), "b": blue("4-4", "1011"), "c": blue("4-4", "0910")}
    rules = {"results": {"Z": {"exchange": "equal", "defender_steps": 1, "attacker_steps": 1}}}
    table = on("combat", rules, d=red("1-4", "1010"), **units).fight("Z", "1010", *units)
    assert table.prompt["title"] == "Exchange"
    table.do("lose a")
    assert table.prompt["title"] == "Losses"


def test_nothing_is_owed_for_defenders_of_no_strength_or_by_attackers_that_are_gone():
    for table in duel("EX", d=red("4-0-4", "1010")), duel("AE/EX"):
        assert (table["d"].eliminated, table.logged("must lose")) == (True, [])


WEAKER = {"results": {"Z": {"exchange": "weaker", "with_terrain": True}}, "stacking": 3}


@pytest.mark.parametrize("attack,owed", [(1, 1), (4, 2), (5, 3), (9, 5)])
def test_the_stronger_defenders_pay_as_terrain_has_multiplied_them(attack, owed):
    units = {"d": red("1-3-4", "1010"), "e": red("1-3-4", "1010")}
    table = duel("Z", WEAKER, {"1010": "hill"}, a=blue(f"{attack}-4", "1009"), **units)
    assert table["a"].eliminated and f"lose {owed} more" in table.prompt["text"]
    table.do("lose d")
    assert table["e"].eliminated == (owed > 3)


def test_of_equal_sides_the_defenders_are_the_weaker():
    table = duel("Z", WEAKER, a=blue("4-4", "1009"), d=red("4-4", "1010"))
    assert table.logged("is eliminated.") == ["d is eliminated.", "a is eliminated."]


def test_a_side_that_is_named_twice_is_eliminated_once():
    rules = {"results": {"Z": {"exchange": "weaker", "eliminate": "defender"}}}
    assert duel("Z", rules).logged("d is eliminated") == ["d is eliminated."]


def shelling(code, artillery, *attackers, **rules):
    units = {"a": blue("4-4", "1011", steps=2), "g": blue("4-4", "1008", range=2, steps=2)}
    table = on("combat", {"artillery": artillery} | rules, d=red("4-4", "1010", steps=2), **units)
    return table.fight(code, "1010", *attackers)


@pytest.mark.parametrize("code", ["AE", "AL", "AR", "EX", "AE/DE", "DE", "DR", "-"])
def test_the_log_says_whether_a_distant_gun_shares_the_attackers_fate(code):
    for suffers, fate in (False, "not shared by"), (True, "shared even by"):
        said = [f"The result is {fate} artillery at a distance: g."] * (code[0] in "AE")
        assert shelling(code, {"suffers": suffers}, "a", "g").logged("at a distance") == said
    assert shelling(code, {}, "a").logged("at a distance") == []


@pytest.mark.parametrize(
    "harmless,void,steps,step",
    [
        ("DR", ["DR"], 1, "combat"),
        ("DL", ["DL"], 2, "retreat"),
        ("DL/DR", ["DL", "DR"], 2, "combat"),
    ],
)
def test_part_of_a_cell_may_be_harmless_from_a_distance(harmless, void, steps, step):
    table = shelling("DL/DR", {"harmless": [harmless]}, "g")
    assert table.logged("only,") == [f"From a distance only, {c} has no effect." for c in void]
    assert (table["d"].steps, table.step) == (steps, step)


def test_a_gun_at_a_distance_is_not_the_weaker_side():
    assert shelling("Z", {}, "g", **WEAKER).steps("g", "d") == (2, 0)
