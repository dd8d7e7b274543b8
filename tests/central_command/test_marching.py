"""Ground units on the move: costs, zones, stacking, and what each ruling cites."""

import pytest
from central_command.gulf import (
    DEFILE,
    Table,
    iranian,
    moved,
    soviet,
    us,
)


def test_a_zone_is_paid_for_on_entering_and_not_on_leaving():
    def march(start, end):
        return moved(Table(terrain=DEFILE, mover=us(start), enemy=soviet("1010")), end)

    assert march("1007", "1008") == ("1", "movement")
    assert march("1008", "1009") == ("3", "movement zoc-cost")
    assert march("1007", "1009") == ("4", "movement zoc-cost")
    assert march("1009", "1008") == ("1", "movement")


def test_a_friend_in_a_hex_is_no_zone_and_a_neutral_garrison_has_none():
    table = Table(mover=us("1008"), friend=us("1009"), guards=iranian("1010"))
    assert moved(table, "1009") == ("1", "movement")


@pytest.mark.parametrize(
    ("start", "end", "enemy", "off", "ruling"),
    [
        ("2847", "2947", "2948", (), ("3", "movement zoc-cost map")),
        ("2949", "2948", "2947", (), ("3", "movement zoc-cost map")),
        ("2847", "2947", "2946", (), ("3", "movement zoc-cost")),
        ("2947", "2847", "2848", (), ("3", "movement zoc-cost")),
        ("2947", "2847", "2948 2848", (), ("3", "movement zoc-cost")),
        ("2847", "2947", "2948 2946", ("CC-map",), ("3", "movement zoc-cost")),
    ],
)
def test_the_map_erratum_is_cited_only_for_a_zone_across_the_narrows(
    start, end, enemy, off, ruling
):
    enemies = {f"enemy-{where}": soviet(where) for where in enemy.split()}
    assert moved(Table(scenario="campaign", off=off, mover=us(start), **enemies), end) == ruling


@pytest.mark.parametrize(
    ("carrier", "rider", "clauses"),
    [
        (False, True, "movement 11.0b"),
        (False, False, "movement"),
        (True, True, "movement"),
        (True, False, "movement"),
    ],
)
def test_split_supply_is_cited_when_a_supplied_c_carries_a_p_that_is_cut_off(
    carrier, rider, clauses
):
    table = Table(
        mover=us("1010", "amphibious", cut=carrier), rider=us("1010", partner="mover", cut=rider)
    )
    assert moved(table, "1012") == ("2", clauses)
    assert table["rider"].hex == "1012" and table.tracks.moved == ("mover", "rider")


def test_stacking_points_are_mentioned_only_when_units_stack():
    def clauses(mine, theirs, end):
        mover, other = us("1010", stacking_points=mine), us("1011", stacking_points=theirs)
        return moved(Table(mover=mover, other=other), end)[1]

    assert clauses(3, 0, "1011") == clauses(0, 3, "1011") == "movement 2.1"
    assert clauses(0, 0, "1011") == clauses(3, 3, "1009") == "movement"


def test_a_move_that_is_out_of_reach_is_told_why():
    island = dict.fromkeys(("0504", "0506", "0404", "0405", "0604"), "sea") | {"0605": "marsh"}
    terrain = island | {"1011": "mountain", "1009": "rough", "1010-1110": "water"}
    table = Table(terrain=terrain, mover=us("1010", "tank", movement=2), enemy=soviet("0911"))
    table.play("select mover").refuses("move 1010", "movement", "already there")
    table.refuses("move 0911", "movement", "Enemy units")
    table.refuses("move 1011", "terrain", "mountain is closed")
    table.refuses("move 0505", "terrain", "cuts off")
    assert table.refuses("move 1009", "1.2a terrain").items() >= {("cost", "3"), ("left", "2")}
    assert table.refuses("move 1411", "movement terrain")["cost"] == "4"
    table = Table(terrain=terrain, mover=us("1010", "tank", movement=1)).play("select mover")
    table.refuses("move 1110", "terrain", "sea hexside")


def test_a_goal_beyond_closed_terrain_is_cut_off():
    table = Table(terrain=DEFILE | {"1011": "mountain"}, mover=us("1010", "tank"))
    table.play("select mover").refuses("move 1013", "terrain", "cuts off")


def test_waived_a_unit_goes_beyond_its_allowance_but_never_stands_still():
    table = Table(warn=("CC-base-movement",), mover=us("1010", movement=2)).play("select mover")
    table.refuses("move 1010", "movement", "already there")
    assert table.warns("move 1014") == ["movement terrain"]
    assert table.said("moves to").facts["cost"] == "4" and table["mover"].hex == "1014"
