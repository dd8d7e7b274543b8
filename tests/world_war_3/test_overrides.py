"""What overrides may do to counters and tracks."""

import pytest
from world_war_3.staging import stage

from hexside import IllegalAction

UNITS = """a us 3 0101, ship us surf-a 0110, boat us cd 0110, foe ussr 0105, wreck us ssn sunk,
    coming us 2 arrives=5, unpaid us asw owed=2, dead us eliminated"""


def table(units=UNITS, phase="land-movement"):
    setting = {"terrain": "land 0101, sea 0110..0112", "territory": "us 0101, iran 0120"}
    return stage(phase, units, on="strip", **setting)


@pytest.mark.parametrize(
    "words,why",
    [
        ("move a 0110", "no place for a"),
        ("move ship 0101", "no place for ship"),
        ("move a 0105", "holds enemy land units"),
        ("flip boat", "no depleted side"),
        ("add x 0102 side=asian", "does not play"),
        ("track production 61", "production value"),
        ("track production -1", "production value"),
        ("track iraq western", "track 'iraq'"),
        ("track iran asian", "iran value"),
    ],
)
def test_an_impossible_override_is_refused(words, why):
    with pytest.raises(IllegalAction, match=why):
        table().override(words)


def test_ships_may_be_put_among_enemy_armies_and_in_the_canal():
    game = table()
    game.override("move ship 0105")
    assert game.at("0105") == {"foe": 1, "ship": 1}
    for off in ("", "21.66a"):
        game = stage(
            "naval-movement", "a us cd 2526", on="canal", terrain="land 2527 2730", off=off
        )
        with pytest.raises(IllegalAction, match="no place"):
            game.override("move a 2527" if off else "move a 2730")
        if not off:
            game.override("move a 2527")


def test_a_ship_is_flipped_and_flipped_back():
    game = table()
    for depleted in (True, False):
        game.override("flip ship")
        assert game["ship"].depleted == depleted


@pytest.mark.parametrize("unit,points", [("wreck", 1), ("coming", 2), ("unpaid", 1), ("dead", 1)])
def test_a_unit_off_the_map_is_brought_on(unit, points):
    game = table()
    game.override(f"add {unit} 0102")
    placed = game[unit]
    assert (game.at("0102"), placed.sunk, placed.arrives, placed.owed) == (
        {unit: points},
        False,
        0,
        0,
    )
    assert (game.play.holder("0102") == "western") == placed.ashore


def test_a_new_unit_joins_its_countrys_side_and_a_neutral_takes_no_ground():
    game = table()
    game.override("add x 0102 country=us points=2")
    game.override("add y 0103 country=iran")
    assert (game["x"].side, game["x"].points, game["y"].side) == ("western", 2, "neutral")
    assert "0103" not in game.tracks.control


@pytest.mark.parametrize("purse", [0, 60])
def test_the_production_points_in_hand_are_set(purse):
    game = table(phase="production")
    game.override(f"track production {purse}")
    assert game.tracks.purse == purse


def test_no_country_changes_sides_during_a_battle():
    game = table("a us 0104, foe ussr 0105", "land-combat")
    game.do("attack 0105")
    with pytest.raises(IllegalAction, match="track 'iran'"):
        game.override("track iran western")


def test_counters_out_of_play_are_shown_only_if_they_can_be_rebuilt():
    game = table()
    assert set(game.rules.faces(game.play)) == set(game.play.units) - {"dead"}
