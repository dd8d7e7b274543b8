"""What a stack is: whether it has a zone of control, and whom it has room for."""

import pytest
from red_god_of_war.staging import Table, german, rules_of, selected, several, soviet

from hexside.games.red_god_of_war.position import has_room

DIVISION = {"z": german("1012", size="division")}
DIVISIONS = several("s", 2, soviet("1011", size="division"))
BRIGADES = several("b", 3, soviet("1011", size="brigade"))
WITH_HQ = several("b", 2, soviet("1011")) | {"army": soviet("1011", "hq")}


@pytest.mark.parametrize(
    "enemies,has_zone",
    [
        (DIVISION, True),
        ({"z": german("1012", size="corps")}, True),
        (several("z", 2, german("1012", size="brigade")), True),
        (several("z", 3, german("1012")), True),
        ({"z": german("1012", size="brigade")}, False),
        ({"z": german("1012")} | several("hq", 2, german("1012", "hq")), False),
    ],
)
def test_a_division_or_two_small_units_have_a_zone(enemies, has_zone):
    ruling = selected(soviet("1010"), enemies).play("move 1011")
    assert (ruling.facts["cost"], rules_of(ruling)) == ("1", ["movement", *["zoc-cost"] * has_zone])


@pytest.mark.parametrize(
    "unit,stack,rules",
    [
        (soviet("1010", size="corps"), DIVISIONS, ["stacking"]),
        (soviet("1010"), BRIGADES, ["stacking"]),
        (soviet("1010"), BRIGADES | DIVISIONS, ["stacking"]),
        (soviet("1010"), WITH_HQ, ["stacking", "5.1"]),
        (soviet("1010", "hq"), BRIGADES, ["stacking", "5.1"]),
    ],
)
def test_a_full_hex_is_passed_through_but_not_stopped_in(unit, stack, rules):
    table = selected(unit | {"movement": 2}, stack)
    assert rules_of(table.refuses("move 1011", "stacking")) == rules
    assert table.play("move 1012").facts["route"] == ["1010", "1011", "1012"]


@pytest.mark.parametrize(
    "unit,stack,rules",
    [
        (soviet("1010", size="division"), WITH_HQ | {"s": DIVISIONS["s1"]}, ["movement"]),
        (soviet("1010"), DIVISIONS | several("b", 2, soviet("1011")), ["movement"]),
        (soviet("1010", "hq"), DIVISIONS, ["movement", "5.1"]),
        (soviet("1010", "hq"), {}, ["movement"]),
    ],
)
def test_divisions_and_other_units_have_separate_limits(unit, stack, rules):
    assert rules_of(selected(unit, stack).play("move 1011")) == rules


@pytest.mark.parametrize("size,crowd", [("regiment", "division"), ("division", "regiment")])
def test_a_crowd_of_the_other_kind_does_not_keep_a_retreating_unit_out(size, crowd):
    units = several("c", 4, german("1011", size=crowd)) | {"d": german("1010", size=size)}
    table = Table("combat", units | {"a": soviet("1009")})
    table.fight("R1", "a")
    table.play("retreat d 1011")
    assert table["d"].hex == "1011"


def test_with_stacking_set_to_warn_a_full_hex_is_offered():
    table = selected(soviet("1010"), BRIGADES, warn=("base-stacking",))
    assert "1011" in table.offers("move")
    table.warns("move 1011", "can hold only 3")


@pytest.mark.parametrize("coming,fits", [(1, True), (2, False), (3, False)])
def test_units_that_come_together_need_room_for_them_all(coming, fits):
    table = Table("combat", several("u", coming, soviet("1010")) | several("b", 2, soviet("1011")))
    play = table.match.position
    assert has_room(play, play.stack("1010"), "1011") == fits
