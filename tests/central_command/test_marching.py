"""Ground units on the move: costs, zones, stacking, and what each ruling cites."""

import pytest
from central_command.gulf import (
    DEFILE,
    GAME,
    Table,
    corner,
    iranian,
    moved,
    owned,
    soviet,
    us,
)

from hexside.games.central_command.marching import ground_range
from hexside.mechanics.movement import POINT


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
    table = Table(**corner("2746", "3050"), off=off, mover=us(start), **enemies)
    assert moved(table, end) == ruling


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


def test_a_map_may_have_only_one_side_of_the_narrows():
    table = Table(**corner("2745", "3047"), mover=us("2847"), enemy=soviet("2946"))
    assert moved(table, "2947") == ("3", "movement zoc-cost")


def test_only_the_hexes_entered_count_as_zones():
    table = Table(leaving=us("1009"), entering=us("1012"), enemy=soviet("1010"))
    assert moved(table, "1008", "leaving") == ("1", "movement")
    assert moved(table, "1011", "entering") == ("3", "movement zoc-cost")


def test_a_p_out_of_supply_rides_at_the_pace_of_its_c():
    def ride(carrier, rider):
        pair = us("1010", "amphibious", cut=carrier), us("1010", partner="mover", cut=rider)
        table = Table(mover=pair[0], rider=pair[1]).play("select mover")
        farthest = max(where for where in table.offers("move") if where[:2] == "10")
        return farthest, table.play(f"move {farthest}").cited("moves to")

    assert ride(False, True) == ("1018", "movement 11.0b")
    assert ride(False, False) == ("1018", "movement")
    assert ride(True, True) == ride(True, False) == ("1014", "movement")


def test_a_far_hex_that_the_enemy_holds_is_refused_for_that():
    table = Table(mover=us("1007"), enemy=soviet("1010")).play("select mover")
    table.refuses("move 1010", "movement", "Enemy units")


def test_the_smallest_part_of_a_point_is_too_much(tmp_path):
    chart = (GAME.folder / "data/terrain.csv").read_text().replace("0.5,0.5", "0.5,0.75")
    table = Table(
        game=owned(tmp_path, terrain_csv=chart),
        terrain={"1010-1011": "road", "1011-1012": "highway"},
        mover=us("1010", "recon", movement=1),
    )
    assert table.play("select mover").offers("move") == ["1011"]


def test_a_march_is_the_units_one_move():
    table = Table(rifles=us("1010")).play("select rifles, move 1011")
    table.refuses("select rifles", "movement", "has moved")


def test_extra_points_lengthen_a_units_range():
    play = Table(rifles=us("1010", movement=1)).match.position
    assert "1012" not in ground_range(play, play.units["rifles"])
    assert "1012" in ground_range(play, play.units["rifles"], POINT)
