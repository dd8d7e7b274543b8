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
        ("add x 0102 country=iran", "is neutral, and 0102 is not"),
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
    game.override("add y 0120 country=iran")
    assert (game["x"].side, game["x"].points, game["y"].side) == ("western", 2, "neutral")
    assert "0120" not in game.tracks.control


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


def test_a_neutrals_ships_may_be_put_anywhere_at_sea():
    game = table()
    game.override("add x 0111 country=iran type=cd")
    assert game["x"].side == "neutral"


def allied(units, phase="land-movement", **setting):
    setting = {"territory": "france 0105 0106", "blocs": {"france": "western"}} | setting
    return stage(phase, units, on="strip", **setting)


@pytest.mark.parametrize(
    "units,bloc,why",
    [
        ("a france 0105, b us supply 0105", "eastern", "would share 0105"),
        ("a france 0105, b us 0105", "neutral", "would share 0105"),
        ("a france 0110 origin=0105, b ussr 0110", "neutral", "would share 0110"),
        ("ship france cd 0110, a france 0103", "neutral", "a would be a neutral abroad"),
    ],
)
def test_a_country_does_not_change_sides_with_its_armies_out_of_place(units, bloc, why):
    with pytest.raises(IllegalAction, match=why):
        allied(units).override(f"track france {bloc}")


@pytest.mark.parametrize("bloc,abroad", [("eastern", "0103"), ("neutral", "0105")])
def test_armies_keep_their_ground_when_a_country_changes_sides(bloc, abroad):
    units = f"""a france {abroad}, dump france supply {abroad}, b us 0106, ship france cd 0106,
        boat us cd 0105, gone us eliminated, foe ussr 0110, wave us 0110 origin=0106,
        bomb france icbm 0102, stray iran 0115"""
    game = allied(units)
    game.override(f"track france {bloc}")
    holders = [game.play.holder(where) for where in (abroad, "0105", "0106", "0110", "0115")]
    assert holders == [bloc, bloc, "western", "eastern", ""]


@pytest.mark.parametrize("kind,phase", [("mobile", "land-combat"), ("cd", "naval-combat")])
def test_units_that_change_sides_fight_for_their_new_side_at_once(kind, phase):
    game = allied(f"a france {kind} 0105, b us {kind} 0104, foe ussr {kind} 0106", phase)
    assert game.offers("attack") == {"0106"}
    game.override("track france eastern")
    assert game.offers("attack") == {"0105"}


@pytest.mark.parametrize("kind,phase", [("mobile", "land-combat"), ("cd", "naval-combat")])
def test_units_that_leave_the_enemy_are_attacked_no_more(kind, phase):
    game = allied(f"a france {kind} 0105, b ussr {kind} 0104", phase, side="eastern")
    assert game.offers("attack") == {"0105"}
    game.override("track france neutral")
    assert game.offers("attack") == set()


def test_a_unit_that_changes_sides_does_not_advance():
    game = allied("a france 0106, b us 0108, foe ussr 0107", "land-combat")
    game.do("attack 0107, commit-all")
    game.result("D1")
    game.override("track france eastern")
    assert game.offers("advance") == {"b"}


def test_a_ship_that_changes_sides_takes_no_hit():
    units = "a france cd 0110, b us cd 0110, c us ss 0110, foe ussr cd 0109"
    game = allied(units, "naval-combat", side="eastern")
    game.do("attack 0110, commit foe")
    game.result("D1")
    game.override("track france neutral")
    assert game.offers("lose") == {"b", "c"}
    assert game.refusal("lose a").cites == {"losses"}


def test_setting_the_turn_on_ends_the_soviet_advantage_in_the_middle_of_a_march():
    game = stage("land-movement", "a ussr 0101", "eastern", 4, on="strip", surprise=4)
    game.do("select a, move 0104")
    assert game.offers("select") == {"a"}
    game.override("track turn 5")
    assert game.offers("select") == set()


@pytest.mark.parametrize(
    "phase",
    ["nuclear", "naval-movement", "naval-combat", "land-movement", "land-combat", "production"],
)
def test_any_phase_can_be_skipped(phase):
    game = allied("a us 0101, foe ussr 0110", phase, purse=1)
    assert (game.due, game.step) == ("western", phase)
    game.override("skip")
    assert (game.due, game.step) != ("western", phase)


def test_the_choices_before_play_are_no_phase_to_skip():
    with pytest.raises(IllegalAction, match="No phase"):
        table("a us 0101 choice=0102", "deployment").override("skip")


def test_the_zone_of_a_country_made_neutral_ends_at_its_border():
    game = allied("a france 0105, b ussr 0103", side="eastern")
    game.do("select b, move 0104")
    game.override("track france neutral")
    game.do("select b")
    assert "0103" in game.offers("move")
