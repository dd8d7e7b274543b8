"""The terrain chart: what the ground costs, and what cover it gives."""

import pytest
from desert_war.staging import GAME, Table, allied, axis, rows_of, with_rows
from msgspec.structs import replace

from hexside.components.kit import Scenario
from hexside.components.maps import Map
from hexside.hexes.grid import Grid
from hexside.hexes.labels import Numbering
from hexside.match.game import Game
from hexside.mechanics.movement import points

GROUND = {
    "1009": "sand",
    "1110": ("scrub", "ridge"),
    "1111": "sand",
    "1010-1111": "track",
    "1010-1011": "escarpment",
    "1010-0911": ("escarpment", "track"),
}


@pytest.mark.parametrize(
    ("kind", "where", "cost"),
    [
        ("tank", "1009", "2"),
        ("apc", "1110", "2"),
        ("truck", "1110", "3"),
        ("armoured-car", "1111", "0.5"),
        ("tank", "1111", "1"),
        ("tank", "0911", "1"),
        ("infantry", "1009", "1"),
        ("infantry", "1011", "2"),
        ("tank", "0910", "2"),
    ],
)
def test_a_step_costs_what_the_chart_says_and_one_more_for_a_wreck(kind, where, cost):
    hulks = {name: allied("tank", "0910", eliminated=True) for name in "ab"}
    t = Table(unit=axis(kind, "1010"), terrain=GROUND, **hulks)
    assert t.trial("unit", f"move {where}").facts["cost"] == cost


def test_a_track_that_is_closed_to_a_unit_is_no_help_and_no_hindrance():
    game = with_rows(GAME, "terrain", *rows_of("terrain")[:-1], "track,1,closed,0.5,0,0,0")
    t = Table(game, unit=axis("tank", "1010"), terrain=GROUND)
    assert t.trial("unit", "move 1111").facts["cost"] == "2"


def test_no_step_costs_less_than_the_cheapest_line_of_the_chart():
    cheapest = Table().play.terrain.cheapest
    assert [points(cheapest[way]) for way in ("foot", "tracked", "wheeled")] == ["1", "1", "0.5"]


def test_where_an_owners_map_has_two_kinds_of_track_the_cheaper_is_taken():
    kit = with_rows(GAME, "terrain", *rows_of("terrain"), "road,1,1,0.25,0,0,0").kit
    about = replace(kit.about, legend=kit.about.legend | {"road": kit.about.legend["track"]})
    ways = {"1010-1011": ("track", "road")}
    t = Table(Game(replace(kit, about=about)), truck=axis("truck", "1010"), terrain=ways)
    assert t.trial("truck", "move 1011").facts["cost"] == "0.25"


def test_a_hex_with_no_terrain_is_desert():
    grid = Grid(4, 4, "flat")
    sheet = Map(grid, Numbering(), terrain=dict.fromkeys(Numbering().cells(grid), ()))
    game = Game(replace(GAME.kit, map=sheet, scenarios={"own": Scenario("Own", 2)}))
    t = Table(game, scenario="own", panzer=axis("tank", "0101"))
    assert t.trial("panzer", "move 0102").facts["cost"] == "1"
    assert t.play.terrain.cover["0102"] == 0
