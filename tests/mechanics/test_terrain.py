"""Terrain charts, and what a legend's features are to the rules."""

from types import SimpleNamespace

import pytest
from mechanics.sandbox import board, table

from hexside.components.legend import Feature
from hexside.components.problems import collecting
from hexside.mechanics.ground import barriers_in, roads_in
from hexside.mechanics.terrain import SightRow, entry_cost, read_terrain_chart, sight_over

DRAWN = {"clear": "fill", "woods": "woods", "river": "along", "lane": "track", "line": "rail"}
LEGEND = {kind: Feature(kind, "#000", draw) for kind, draw in DRAWN.items()}


class Row(SightRow, frozen=True):
    foot: str
    motor: str


def read(*rows):
    chart = table("terrain,foot,motor,cover", *rows, file="terrain.csv")
    kit = SimpleNamespace(tables={"terrain": chart}, about=SimpleNamespace(legend=LEGEND))
    return read_terrain_chart(kit, Row, ["clear", "woods"], ["foot", "motor"])


def test_roads_and_barriers_are_known_by_how_they_are_drawn():
    assert (roads_in(LEGEND), barriers_in(LEGEND)) == ({"lane"}, {"river"})


def test_a_chart_gives_its_rows_and_each_mobilitys_costs():
    rows, costs = read("Clear,1,0.5,", "woods,2,closed,1")
    assert {kind: row.cover for kind, row in rows.items()} == {"clear": 0, "woods": 1}
    assert costs == {"foot": {"clear": 12, "woods": 24}, "motor": {"clear": 6, "woods": None}}


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ([], "terrain.csv: there is no row for woods"),
        (["woods,1,1,", "woods,1,1,"], "terrain.csv, row 4: woods is listed twice"),
        (["woods,1,1,", "river,1,1,"], "terrain.csv, row 4: There is no terrain 'river'"),
        (["woods,1,x,"], "terrain.csv, row 3, column motor: 'x' is not a cost"),
        (["woods,1,1,deep"], "terrain.csv, row 3: cover"),
    ],
)
def test_each_mistake_in_a_chart_is_named_once(rows, words):
    with collecting() as notes:
        read("clear,1,1,", *rows)
    assert [note.text[: len(words)] for note in notes] == [words]


@pytest.mark.parametrize(
    ("terrain", "crossed", "cost"),
    [
        (["woods"], [], 2),
        (["sea"], [], "sea"),
        (["woods", "hill"], [], 3),
        (["woods", "sea"], [], "sea"),
        (["woods"], ["river"], 6),
        (["hill", "woods"], ["river", "wall", "free"], 12),
        (["free"], ["free"], 0),
        (["woods"], ["cliff", "river"], "cliff"),
        (["sea"], ["cliff"], "sea"),
    ],
)
def test_a_hex_costs_its_dearest_terrain_and_all_that_is_crossed(terrain, crossed, cost):
    costs = {"free": 0, "woods": 2, "hill": 3, "river": 4, "wall": 5, "sea": None, "cliff": None}
    assert entry_cost(costs, terrain, crossed) == cost


@pytest.mark.parametrize(
    ("ends", "between", "sees"),
    [
        (("clear",), (), True),
        ((), ("clear",), True),
        ((), ("clear", "rise"), False),
        (("clear",), ("clear", "woods"), False),
        (("clear", "rise"), ("woods",), True),
        (("rise",), ("woods", "rise"), False),
    ],
)
def test_sight_is_over_each_hexs_highest_ground_and_growth(ends, between, sees):
    chart = {
        "clear": SightRow(terrain="clear"),
        "rise": SightRow(terrain="rise", level=1),
        "woods": SightRow(terrain="woods", height=1),
    }
    strip = board(1, 3, {"0101": ends, "0102": between, "0103": ends})
    assert sight_over(strip, chart, 2).sees("0101", "0103") == sees
