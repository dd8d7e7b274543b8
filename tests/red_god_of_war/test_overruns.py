"""Overruns: who may make one, what it costs, and what follows."""

import pytest
from red_god_of_war.staging import Table, events, german, rules_of, several, soviet

FOE = {"d": german("1010")}
TANKS = {"t": soviet("1009", "tank", attack=7)}


@pytest.mark.parametrize(
    "unit,more,saying",
    [
        (soviet("1009"), {}, "Only tank and mechanized"),
        (soviet("1009", "cavalry"), {}, "Only tank and mechanized"),
        (soviet("1009", "tank", supply="general"), {}, "not in combat supply"),
        (soviet("1009", "tank"), {"weather": "mud"}, "in mud"),
        (soviet("1009", "tank"), {"terrain": {"1010": "heavy-woods"}}, "into heavy woods"),
        (soviet("1009", "mechanized"), {"terrain": {"1009-1010": "river"}}, "across a river"),
        (soviet("1009", "tank", movement=2), {}, "takes 3 movement points, and t has 2"),
        (soviet("1008", "tank"), {}, "You have no unit next to 1010"),
    ],
)
def test_an_overrun_that_the_rule_bars_is_refused(unit, more, saying):
    Table("movement", FOE | {"t": unit}, **more).refuses("overrun 1010", "overrun", saying)


def test_a_tank_with_no_attack_strength_is_offered_no_overrun():
    table = Table("movement", FOE | {"t": soviet("1009", "tank", attack=0)})
    table.refuses("overrun 1010", "attack", "no attack strength")


def test_an_overrun_needs_an_enemy_and_no_selection():
    table = Table("movement", FOE | TANKS)
    table.refuses("overrun 1008", "overrun", "There is no enemy unit")
    table.play("select t")
    table.refuses("overrun 1010", "movement", "is selected")


def test_ground_that_is_closed_to_tanks_cannot_be_overrun_whatever_the_list_says():
    numbers = {"overrun": {"closed": []}}
    table = Table("movement", FOE | TANKS, terrain={"1010": "swamp"}, numbers=numbers)
    table.refuses("overrun 1010", "terrain", "swamp is closed")


def test_each_hex_is_offered_once_and_to_one_stack_at_a_time():
    units = several("t", 2, soviet("1009", "tank")) | {"m": soviet("1011", "mechanized")}
    table = Table("movement", FOE | units | {"e": german("1012")})
    assert table.offers("overrun") == ["1010", "1012"]
    assert "An overrun of 1010 is declared. [RGW-base-overrun]" in table.play("overrun 1010").text
    assert "Overrun of 1010" in table.play("commit t1").text
    assert table.offers("commit") == ["t2"]
    table.refuses("commit m", "overrun", "must all start in one hex")


@pytest.mark.parametrize(
    "terrain,movement,left",
    [({}, 8, 5), ({}, 4, 1), ({}, 3, 0), ({"1010": "light-woods"}, 8, 4)],
)
def test_a_cleared_hex_is_entered_and_what_points_are_left_can_be_used(terrain, movement, left):
    units = FOE | {"t": soviet("1009", "tank", movement=movement)}
    table = Table("movement", units, terrain=terrain)
    (event,) = events(table.fight("D1", "t", verb="overrun"), "overrun")
    assert event.facts == {"units": ["t"], "hex": "1010"} and table["t"].hex == "1010"
    assert table.offers("select") == ["t"] * bool(left)
    if left:
        table.play("select t")
        assert max(table.offers("move"), key=lambda h: (h[:2] == "10", h)) == f"10{10 + left}"


def test_only_those_who_overran_may_move_on():
    table = Table("movement", FOE | TANKS | {"r": soviet("1515")})
    table.play("select r", "hold", "select t", "hold")
    table.fight("D1", "t", verb="overrun")
    assert table.offers("select") == ["t"]


def test_the_points_of_a_move_and_of_an_overrun_add_up():
    table = Table("movement", FOE | {"t": soviet("1007", "tank", movement=6)})
    table.play("select t", "move 1009")
    table.fight("D1", "t", verb="overrun")
    table.play("select t")
    table.refuses("move 1012", "movement", "and t has 1")


def test_a_failed_overrun_ends_the_move_but_others_may_try_the_hex():
    table = Table("movement", FOE | TANKS | {"m": soviet("1011", "mechanized")})
    (event,) = events(table.fight("NE", "t", verb="overrun"), "overrun")
    assert "fails, and stops t" in event.text and table["t"].hex == "1009"
    assert table.offers() == ["select m", "overrun 1010", "done"]
    table.play("overrun 1010")
    table.refuses("commit t", "overrun", "has overrun in this phase")


def test_nothing_is_said_of_an_overrun_with_no_survivor():
    assert not events(Table("movement", FOE | TANKS).fight("A1D1", "t", verb="overrun"), "overrun")


def test_an_overrun_is_at_half_strength_and_leaves_the_attack_of_the_combat_phase():
    table = Table("movement", FOE | TANKS)
    ruling = table.fight("NE", "t", verb="overrun")
    assert ruling.facts["attack"] == 4 and "overrun" in rules_of(ruling)
    table.play("done")
    assert table.declare("t").facts["attack"] == 7


def test_the_defenders_do_not_count_toward_the_stacking_of_an_overrun():
    units = several("t", 4, soviet("1009", "tank")) | several("d", 3, german("1010"))
    table = Table("movement", units)
    table.declare("t1", "t2", "t3", verb="overrun")
    table.refuses("commit t4", "stacking")


@pytest.mark.parametrize("ground,movement", [("swamp", 8), ("clear", 1)])
def test_an_overrun_past_its_limits_takes_all_the_points_that_there_are(ground, movement):
    units = FOE | {"t": soviet("1009", "tank", movement=movement)}
    table = Table(
        "movement", units, terrain={"1010": ground}, warn=("base-overrun", "base-terrain")
    )
    table.warns("overrun 1010", "Warning")
    table.warns("commit t", "Warning")
    table.overrule("result D1")
    table.play("resolve")
    assert (table["t"].hex, table.offers()) == ("1010", ["done"])


def test_with_overruns_set_to_warn_only_a_unit_from_another_hex_than_the_first_draws_a_warning():
    units = several("t", 2, soviet("1009", "tank")) | {"m": soviet("1011", "mechanized")}
    table = Table("movement", FOE | units, warn=("base-overrun",))
    table.declare("t1", verb="overrun")
    table.warns("commit m", "must all start in one hex")
    assert table.offers("commit") == ["t2"]
