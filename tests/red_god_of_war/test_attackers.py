"""Who may attack, and what."""

import pytest
from red_god_of_war.staging import Table, german, several, soviet

from hexside.games.red_god_of_war.attackers import stocked_hqs

FRONT = {"a": soviet("1009", attack=3), "b": soviet("0910"), "d": german("1010", steps=2)}


def test_each_hex_next_to_an_attacker_is_offered_once():
    units = FRONT | {"e": german("1110"), "far": german("0303"), "reserve": soviet("1515")}
    table = Table("combat", units)
    assert sorted(table.offers()) == ["attack 1010", "attack 1110", "done"]
    assert sorted(table.ready) == ["a", "b"]


@pytest.mark.parametrize(
    "unit,rule,saying",
    [
        (soviet("1011", "hq"), "attack", "no attack strength"),
        (soviet("1011", "hq", attack=2), "attack", "no attack strength"),
        (soviet("1011", attack=0), "attack", "no attack strength"),
        (soviet("1012"), "attack", "is not next to 1010"),
        (soviet("1011", activated=False), "activation", "was not in range"),
        (soviet(eliminated=True), "activation", "is not on the map"),
        (german("1011"), "activation", "is an enemy unit"),
    ],
)
def test_a_unit_that_cannot_attack_is_told_why(unit, rule, saying):
    table = Table("combat", FRONT | {"x": unit, "e": german("1112")})
    table.play("attack 1010")
    table.refuses("commit x", rule, saying)
    assert sorted(table.ready) == ["a", "b"]


@pytest.mark.parametrize(
    "near,rule,saying",
    [
        ({}, "attack", "You have no unit next to 1010"),
        ({"x": german("1009")}, "attack", "You have no unit next to 1010"),
        ({"x": soviet("1009", "hq", attack=1)}, "attack", "no attack strength"),
        ({"x": soviet("1009", "hq"), "y": soviet("1011", "tank")}, "river-tanks", "y is a tank"),
        (
            {"x": soviet("1009", activated=False), "y": soviet("1011", "tank")},
            "river-tanks",
            "y is a tank",
        ),
    ],
)
def test_an_attack_that_nobody_can_make_is_refused_for_the_likeliest_attacker(near, rule, saying):
    table = Table("combat", near | {"d": german("1010")}, terrain={"1010-1011": "river"})
    table.refuses("attack 1010", rule, saying)


@pytest.mark.parametrize("where", ["1008", "0910"])
def test_only_an_enemy_hex_is_attacked(where):
    Table("combat", FRONT).refuses(f"attack {where}", "attack", "There is no enemy unit")


def test_a_unit_that_has_attacked_does_not_hide_the_targets_of_others():
    table = Table("combat", FRONT | {"e": german("1110"), "f": german("0810")})
    table.fight("NE", "a")
    assert table.offers() == ["attack 0810", "done"]


def test_with_attacks_set_to_warn_the_unit_that_has_attacked_may_attack_again():
    units = {"x": soviet("1009", attack=0), "a": soviet("1011"), "d": german("1010")}
    table = Table("combat", units, warn=("base-attack",))
    table.fight("NE", "a")
    table.warns("attack 1010", "has been attacked in this phase")
    table.warns("commit a", "has attacked in this phase")


def test_only_those_not_yet_committed_and_with_room_in_the_hex_may_join_an_overrun():
    table = Table("movement", several("t", 4, soviet("1009", "tank")) | {"d": german("1010")})
    table.declare("t1", "t2", verb="overrun")
    assert table.offers("commit") == ["t3", "t4"]
    table.play("commit t3")
    assert table.offers("commit") == []


def test_the_stocked_hqs_are_those_with_a_point_and_an_attacker_in_range():
    hqs = {"full": soviet("1007", "hq", supply_points=1), "empty": soviet("1007", "hq")}
    play = Table("combat", FRONT | hqs | {"far": hqs["full"] | {"hex": "1818"}}).match.position
    assert [hq.id for hq in stocked_hqs(play, "soviet", ["a"])] == ["full"]


def test_an_attack_that_a_fresh_unit_can_make_draws_no_warning_for_one_that_has_attacked():
    units = FRONT | {"e": german("1110"), "c": soviet("1111")}
    table = Table("combat", units, warn=("base-attack",))
    table.fight("NE", "c")
    assert "Warning" not in table.play("attack 1110").text
