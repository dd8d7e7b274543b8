"""The map: what joins its hexes, who holds them, and what is lost with them."""

import pytest
from world_war_3.staging import GAME, MAPS, rules_for, span, stage

from hexside.games.world_war_3.terrain import World


def test_a_step_on_land_needs_ground_on_both_sides_and_no_water_between():
    steps = rules_for(on="strip", terrain="sea 0102, ice 0106, water 0104-0105").charts.world.steps
    found = {where: steps[where] for where in span("0101", "0106") if steps[where]}
    assert found == {"0103": ("0104",), "0104": ("0103",)}


@pytest.mark.parametrize("feature,passage", [("port", False), ("lock", True), ("strait", True)])
def test_a_port_or_a_passage_alone_implies_coast(feature, passage):
    board = MAPS["strip"].painted({"0105": [feature]}, GAME.kit.about.legend).board()
    world = World(board, {}, rules_for(on="strip").charts.numbers.land, canal=False)
    assert ("0105" in world.coasts, "0105" in world.passages) == (True, passage)


def test_a_port_is_its_holders_alone():
    game = stage("land-movement", on="strip", terrain="port 0101", territory="us 0101 0102")
    asked = [("western", "0101"), ("eastern", "0101"), ("western", "0102")]
    assert [game.play.is_port_of(*each) for each in asked] == [True, False, False]


def test_the_fall_of_a_named_place_is_told():
    rules = GAME.rules("central-front")
    play = rules.position(rules.opening())
    towns = set(play.held("western", play.board.places)) - set(rules.charts.industry)
    play.take_ground("eastern", min(towns))
    assert play.notes[0].facts == {"place": min(towns), "holder": "eastern"}


def test_ships_are_lost_with_an_inland_hex_of_the_canal_but_not_with_a_coast():
    units = "a us 2525, inland ussr cd 2527, harbour ussr cd 2526"
    game = stage("land-movement", units, on="canal", terrain="land 2527 2627", off="21.66b")
    assert game.do("select a, move 2527").about("lost with its hex")["unit"] == "inland"
    assert (game["inland"].sunk, game["harbour"].sunk) == (True, False)


def test_foreign_ground_costs_two_at_either_end_of_the_map():
    for start, goal in (("0102", "0101"), ("0119", "0120")):
        game = stage("land-movement", f"a us {start}", on="strip")
        assert game.do(f"select a, move {goal}")["cost"] == 2
