"""What the ground costs, what is closed, and what roads, engineers and the tunnel change."""

import pytest
from central_command.gulf import DEFILE, Table, along, moved, soviet, us

MOVERS = {"foot": "infantry", "tracked": "tank", "wheeled": "recon"}


@pytest.mark.parametrize(
    ("terrain", "costs"),
    [
        ({}, "1 1 2"),
        ({"1011": "rough"}, "2 3 -"),
        ({"1011": ("rough", "airfield")}, "2 3 -"),
        ({"1011": "port"}, "1 1 2"),
        ({"1011": ("city", "sea")}, "- - -"),
        ({"1010-1011": "wadi"}, "2 3 5"),
        ({"1010-1011": "river"}, "3 - -"),
        ({"1010-1011": "water"}, "- - -"),
        ({"1011": "mountain", "1010-1011": ("river", "road")}, "1 0.5 0.5"),
    ],
)
def test_a_step_costs_what_the_terrain_chart_says(terrain, costs):
    movers = {name: us("1010", kind) for name, kind in MOVERS.items()}
    table = Table(terrain=DEFILE | terrain, **movers)
    for name, cost in zip(MOVERS, costs.split(), strict=True):
        if cost == "-":
            table.play(f"select {name}").refuses("move 1011", "terrain")
            table.play("deselect")
        else:
            assert moved(table, "1011", name)[0] == cost


def test_an_engineer_cuts_the_cost_of_a_crossing_and_adds_nothing_elsewhere():
    table = Table(
        terrain=DEFILE | {"1010-1011": "wadi"},
        sappers=us("1010", "engineer"),
        over=us("1010", "tank"),
        back=us("1010", "tank"),
    )
    assert (moved(table, "1011", "over")[0], moved(table, "1009", "back")[0]) == ("2", "1")


def test_a_fallen_bridge_is_a_river_again_and_the_rest_of_its_road_is_whole():
    terrain = DEFILE | along("1008", "1010", "road") | {"1010-1011": ("river", "road")}
    table = Table(
        terrain=terrain,
        conditions={"destroyed": ["1010-1011"]},
        rifles=us("1010"),
        tanks=us("1010", "tank"),
    )
    assert moved(table, "1011", "rifles")[0] == "3"
    table.play("select tanks").refuses("move 1011", "terrain", "river is closed")
    assert moved(table.play("deselect"), "1008", "tanks")[0] == "1"


def test_no_zone_reaches_over_a_sea_hexside_or_from_a_ship():
    table = Table(
        side="soviet",
        terrain={"1010-1011": "water", "0505": "sea"},
        enemy=us("1011"),
        ship=us("0505", "battleship"),
        first=soviet("1009"),
        second=soviet("0507"),
    )
    assert moved(table, "1010", "first") == moved(table, "0506", "second") == ("1", "movement")


def test_a_unit_takes_the_cheapest_of_the_ways_between_two_hexes():
    terrain = {"1010-1011": ("track", "highway")} | along("1008", "1010", "road")
    for end, ruling in (("1011", ("0.5", "movement 1.4")), ("1008", ("1", "movement"))):
        assert moved(Table(terrain=terrain, mover=us("1010", "tank")), end) == ruling


def test_waived_terrain_opens_mountains_but_not_the_sea_nor_the_side_of_a_track():
    terrain = {"1010": "mountain", "1011": "sea", "0505": "mountain", "0505-0506": "track"}
    units = {"inside": us("1010", "tank"), "outside": us("1009", "tank")}
    table = Table(warn=("CC-base-terrain",), terrain=terrain, **units)
    table.play("select inside").refuses("move 1011", "1.2b")
    assert table.warns("move 1110") == ["terrain"]
    assert table.play("select outside").warns("move 1010") == ["terrain"]
    table = Table(warn=("CC-base-terrain",), terrain=terrain, mover=us("1012", "tank"))
    table.play("select mover").refuses("move 1011", "terrain", "sea is closed")
    table = Table(warn=("CC-base-terrain",), terrain=terrain, mover=us("0505", "tank", movement=1))
    table.play("select mover").refuses("move 0504", "1.2b")


def test_unwaived_a_unit_off_the_road_in_closed_terrain_cannot_leave():
    table = Table(terrain={"1010": "mountain"}, mover=us("1010", "tank")).play("select mover")
    table.refuses("move 1011", "1.2b")


def test_an_engineer_helps_only_its_own_side_over_a_river():
    terrain = DEFILE | {"1010-1011": "river"}

    def reach(engineer):
        table = Table(terrain=terrain, mover=us("1010", "tank", movement=2), other=engineer)
        return table.play("select mover").offers("move")

    assert reach(us("1011", "engineer")) == ["1008", "1009", "1011"]
    assert reach(us("1010", "engineer")) == ["1008", "1009", "1011"]
    assert reach(us("1009", "engineer")) == reach(us("1011")) == ["1008", "1009"]
