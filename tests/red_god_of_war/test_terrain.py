"""What it takes to enter a hex: the ground, and enemy zones of control."""

import pytest
from msgspec.structs import replace
from red_god_of_war.staging import (
    GAME,
    RING,
    Table,
    along,
    german,
    rules_of,
    selected,
    soviet,
)
from support import RGW

from hexside.match.cases import Case, stage
from hexside.match.game import Game

# Its zone covers 1011, 1013, 0912, 0913, 1112 and 1113.
DIVISION = {"z": german("1012", size="division")}


@pytest.mark.parametrize(
    "kind,terrain,cost",
    [
        ("infantry", {"1011": ("town", "heavy-woods")}, "2"),
        ("tank", {"1011": "german-setup"}, "1"),
        ("cavalry", {"1011": "light-woods", "1010-1011": "creek"}, "1"),
        ("mechanized", {"1011": "light-woods", "1010-1011": "creek"}, "3"),
        ("tank", {"1011": "swamp", "1010-1011": ("road", "river")}, "2/3"),
        ("tank", {"1011": "light-woods", "1010-1011": "rail"}, "2"),
    ],
)
def test_a_hex_costs_its_dearest_terrain_and_its_water_or_else_its_road(kind, terrain, cost):
    table = selected(soviet("1010", kind, movement=1), terrain=terrain)
    assert table.play("move 1011").facts["cost"] == cost


def test_a_hex_behind_closed_terrain_is_refused_as_such():
    table = selected(soviet("1008", "tank"), terrain=dict.fromkeys(RING, "swamp"))
    table.refuses("move 1009", "terrain", "swamp is closed")
    table.refuses("move 1010", "terrain", "Closed terrain cuts off 1010")


def test_leaving_a_zone_costs_a_point_and_is_cited():
    table = selected(soviet("1011", movement=3), DIVISION)
    assert rules_of(table.refuses("move 1008", "movement", "at least 4")) == [
        "movement",
        "terrain",
        "zoc-cost",
    ]
    table.refuses("move 1012", "movement", "Enemy units are in the way")
    ruling = table.play("move 1009")
    assert (ruling.facts["cost"], rules_of(ruling)) == ("3", ["movement", "zoc-cost"])


def test_a_unit_goes_from_zone_to_zone_only_to_join_a_friend_and_stops_there():
    table = selected(soviet("1011", movement=2), DIVISION | {"friend": soviet("1112")})
    table.refuses("move 0912", "zoc-cost", "only to join a friend")
    assert table.play("move 1112").facts["cost"] == "2"
    table = selected(
        soviet("1010", movement=2), DIVISION | {"friend": soviet("1112")}, terrain={"1111": "swamp"}
    )
    table.refuses("move 1112", "zoc-cost", "would have to stop")


def test_where_an_owners_map_has_two_kinds_of_road_the_cheaper_is_taken():
    kit, chart = GAME.kit, GAME.kit.tables["terrain"]
    about = replace(kit.about, legend=kit.about.legend | {"highway": kit.about.legend["road"]})
    chart = replace(chart, rows=(*chart.rows, ("highway", "1", "1/3")), lines=(*chart.lines, 99))
    game = Game(replace(kit, about=about, tables=kit.tables | {"terrain": chart}))
    ways, units = {"1010-1011": ("road", "highway")}, {"u": soviet("1010", "tank")}
    match = stage(Case(RGW, phase="movement", side="soviet", units=units, terrain=ways), game)
    match.play("soviet", "select u")
    assert match.play("soviet", "move 1011").facts["cost"] == "1/3"


def test_combat_supply_counts_each_hex_as_one_whatever_its_terrain():
    units = {f"u{row}": soviet(f"10{row}", supply="general") for row in (14, 15)}
    units["army"] = soviet("1010", "hq", supply="general")
    ground = dict.fromkeys(["1011", "1012"], "swamp")
    table = Table("supply", units, terrain=ground, soviet={"supply_points": 1})
    assert table.play("supply army").facts["units"] == ["u14"]


def test_a_train_takes_the_shorter_of_two_lines():
    rails = along("rail", "0510", "0410", "0310", "0311", "0312", "0412", "0512")
    rails |= along("rail", "0510", "0511", "0512")
    table = selected(soviet("0510"), terrain=rails, soviet={"sources": ["0512"]})
    assert table.play("entrain", "rail 0512").facts["route"] == ["0510", "0511", "0512"]
    assert table.match.position.terrain.stations == {h for side in rails for h in side.split("-")}


def test_a_road_has_no_stations():
    assert not Table("movement", {}, terrain={"1010-1011": "road"}).match.position.terrain.stations


@pytest.mark.parametrize("enemy,passes", [("0511", True), ("0410", False)])
def test_with_rail_set_to_warn_a_train_runs_through_a_zone_but_no_enemy(enemy, passes):
    rails, foe = along("rail", "0110", "0210", "0310", "0410", "0510"), soviet(enemy, size="corps")
    table = selected(german("0110"), {"z": foe}, side="german", terrain=rails, warn=("base-rail",))
    table.play("entrain")
    table.refuses("rail 0111", "rail")
    if passes:
        assert len(table.warns("rail 0510", "keeps clear").facts["route"]) == 5
    else:
        table.refuses("rail 0510", "rail")
