"""Supply on land."""

import pytest
from world_war_3.staging import stage

WORKS = {"terrain": "industry 0101", "territory": "us 0101..0110"}
PORT = WORKS | {"terrain": "port 0101"}
BARE = WORKS | {"terrain": ""}


@pytest.mark.parametrize(
    "others,setting,supplied",
    [
        ("", WORKS, True),
        ("", PORT, True),
        ("", BARE, False),
        ("", WORKS | {"control": {"0101": "eastern"}}, False),
        ("", WORKS | {"control": {"0103": "eastern"}}, False),
        ("", WORKS | {"territory": "us 0101 0103..0110"}, False),
        ("", WORKS | {"terrain": "industry 0101, water 0103-0104"}, False),
        ("b ussr cd 0101", WORKS, True),
        ("b ussr cd 0101", PORT, False),
        ("b ussr cd 0101, c us merchant 0101", PORT, False),
        ("b ussr cd 0101, c us cd 0101", PORT, True),
        ("b ussr merchant 0101", PORT, True),
        ("b iran cd 0101", PORT, True),
        ("b ussr cd 0101", PORT | {"terrain": "port 0101 0110"}, True),
        ("b us supply 0106", BARE, True),
        ("b us supply 0107", BARE, True),
        ("b us supply 0108", BARE, False),
        ("b ussr supply 0107", BARE, False),
        ("b us supply 0107", BARE | {"control": {"0106": "eastern"}}, False),
    ],
)
def test_a_line_runs_through_held_hexes_to_industry_a_port_or_supply(others, setting, supplied):
    game = stage("arrivals", f"a us 0105, {others}", on="strip", **setting)
    assert game["a"].supplied == game.ask("supply a") == supplied
    assert ("American mobile at 0105 is out of supply" in game.opening) == (not supplied)


@pytest.mark.parametrize(
    "cover,supplied",
    [("", False), ("us 0603", True), ("us supply 0603", True), ("us icbm 0603", False)],
)
@pytest.mark.parametrize("source", ["0601", "0603"])
def test_a_zone_cuts_a_line_where_no_friendly_land_unit_stands(cover, supplied, source):
    units = "a us 0607, foe ussr 0703, lost us eliminated" + f", b {cover}" * bool(cover)
    setting = {"terrain": f"industry {source}, sea 0602" if source == "0603" else "industry 0601"}
    if source == "0601":
        setting["terrain"] += ", water 0602-0703"
    game = stage("arrivals", units, territory="us 0601..0607", **setting)
    assert game["a"].supplied == supplied


def test_every_side_is_judged_as_any_sides_turn_begins():
    units = (
        "a us !supplied 0105, b us 0106, dump us supply 0120, foe ussr 0115, bomb ussr icbm 0115"
    )
    game = stage("arrivals", units, on="strip", **WORKS)
    assert {key for key, unit in game.play.units.items() if not unit.supplied} == {"foe"}
    assert game.opening.about("in supply again")["unit"] == "a"
    assert [note.facts["unit"] for note in game.opening.about("supply").notes] == ["a", "foe"]


def test_a_unit_that_stays_out_of_supply_is_not_reported_again():
    game = stage("arrivals", "a us !supplied 0105", on="strip")
    assert not game["a"].supplied and "supply" not in game.opening.cites


def test_a_supply_point_serves_only_those_near_it():
    game = stage("arrivals", "a us 0101, b us 0110, dump us supply 0103", on="strip", **BARE)
    assert (game["a"].supplied, game["b"].supplied) == (True, False)
