"""Sums, and finding the column and the result on a combat table."""

import pytest
from mechanics.sandbox import table

from hexside.core.ruling import Item
from hexside.mechanics.odds import (
    CombatTable,
    DifferentialTable,
    OddsTable,
    Tally,
    dice_totals,
    half_up,
)
from hexside.mechanics.shares import percent


def headed(kind, headings):
    return kind(table(f"die,{headings}", "1-6" + ",x" * len(headings.split(","))), str)


def test_dice_give_each_total_as_often_as_it_comes_up():
    assert dice_totals(2, 3) == (2, 3, 3, 4, 4, 4, 5, 5, 6)
    assert dice_totals(1, 3, lowest=0) == (0, 1, 2)


def test_halves_and_shares_are_rounded_up():
    assert [half_up(number) for number in range(6)] == [0, 1, 1, 2, 2, 3]
    assert [percent(value, 50) for value in (0, 1, 2, 3, 200, 201)] == [0, 1, 1, 2, 100, 101]


def test_a_tally_keeps_its_reasons_in_order():
    tally, part = Tally(), Tally()
    tally.add(5, "Tanks", "a")
    tally.scale(half_up, "River", "b")
    part.add(-1, "Mud")
    tally.include(part)
    tally.remark("No air", "c")
    assert tally.total == 2
    assert tally.items == [
        Item("Tanks", "+5", ("a",)),
        Item("River", "5 becomes 3", ("b",)),
        Item("Mud", "-1"),
        Item("No air", "", ("c",)),
    ]


RESULTS = ("low,die,high", "a,0,A", "b,1-2,B", "c,3-6,C", "d,7,D")


def test_rolls_past_either_end_use_the_last_row():
    results = CombatTable(table(*RESULTS), str)
    assert [results.result("low", die) for die in range(-2, 10)] == list("aaabbccccddd")
    assert results.chances("high") == {"B": 2, "C": 4}
    assert results.chances("high", 2) == {"C": 4, "D": 2}


def test_a_shift_stops_at_the_ends():
    results = headed(CombatTable, "a,b,c")
    assert [results.shifted(1, shift) for shift in range(-3, 4)] == list("aaabccc")


@pytest.mark.parametrize(
    ("difference", "index", "column"),
    [
        (-5, -2, "-3..-2"),
        (-4, -1, "-3..-2"),
        (-3, 0, "-3..-2"),
        (-1, 0, "-3..-2"),
        (0, 1, "0"),
        (1, 2, "+1"),
        (3, 3, "+2..+4"),
        (4, 3, "+2..+4"),
        (6, 5, "+2..+4"),
    ],
)
def test_a_differential_runs_up_to_the_next_column_and_counts_on_beyond(difference, index, column):
    results = headed(DifferentialTable, "-3..-2,0,1,2-4")
    assert (results.index(difference), results.column(difference)) == (index, column)


@pytest.mark.parametrize(
    ("headings", "attack", "defense", "expected"),
    [
        ("1:2,1:1,3:2,3:1", 1, 2, (0, "1:2")),
        ("1:2,1:1,3:2,3:1", 7, 5, (1, "1:1")),
        ("1:2,1:1,3:2,3:1", 3, 2, (2, "3:2")),
        ("1:2,1:1,3:2,3:1", 5, 2, (2, "3:2")),
        ("1:2,1:1,3:2,3:1", 7, 2, (3, "3:1")),
        ("1:2,1:1,3:2,3:1", 11, 2, (5, "5:1")),
        ("1:2,1:1,3:2,3:1", 2, 5, (-1, "1:3")),
        ("1:2,1:1,3:2,3:1", 2, 8, (-2, "1:4")),
        ("1:2,1:1,3:2,3:1", 0, 0, (1, "1:1")),
        ("1:2,1:1,3:2,3:1", 0, 3, (-1, "1:3")),
        ("1:2,1:1,3:2,3:1", 3, 0, (3, "3:1")),
        ("2:3,1.5:1", 3, 5, (-1, "1:2")),
        ("2:3,1.5:1", 3, 2, (1, "1.5:1")),
        ("2:3,1.5:1", 2, 1, (2, "2:1")),
        ("1:1,2.0:1", 2, 1, (1, "2.0:1")),
        ("3:2,2:1", 4, 3, (-1, "1:1")),
        ("3:2,2:1", 1, 2, (-2, "1:2")),
        ("3:1,4:1", 5, 2, (-1, "2:1")),
        ("3:1,4:1", 3, 2, (-2, "1:1")),
        ("3:1,4:1", 1, 2, (-3, "1:2")),
    ],
)
def test_odds_round_for_the_defender_and_count_on_in_whole_ratios(
    headings, attack, defense, expected
):
    assert headed(OddsTable, headings).odds(attack, defense) == expected


def test_one_table_may_have_other_headings_for_other_ground():
    results = OddsTable(table("die,1,2", "1-6,a,b"), str, ["2:1", "4:1"])
    assert (results.odds(3, 1), results.result("4:1", 1)) == ((0, "2:1"), "b")
