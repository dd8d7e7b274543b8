"""Troops at sea: boarding, landing, and invading an occupied hex (5.58)."""

import pytest
from world_war_3.staging import THREE, span, stage

COAST = {"on": "strip", "terrain": "port 0101 0108, sea 0102..0104", "territory": "us 0101 0108"}
WAVE = "a us 2 0101, boats us amphibious 2 0101"


def port(units, **setting):
    return stage("naval-movement", units, **COAST | setting)


def landed(enemy="foe ussr 0106", units=WAVE, **setting):
    game = port(f"{units}, {enemy}", **setting)
    game.do("select boats, select a, move 0106")
    return game


def assault(*units, **setting):
    game = landed(*units, **setting)
    while game.step != "land-combat":
        game.do("done")
    game.do("attack 0106")
    return game


@pytest.mark.parametrize(
    "units,words",
    [
        ("a us self-defence 0101, b us merchant 0101", "cannot go by sea"),
        ("a us 0105, b us merchant 0105", "not in a port of yours"),
        ("a us 0101, b us cd 0101", "No merchant or amphibious"),
        ("a us 0101, b ussr merchant 0101", "No merchant or amphibious"),
    ],
)
def test_who_may_not_board(units, words):
    assert port(units).refusal("select a").about(words).cites == {"sea-lift"}


def test_troops_board_only_carriers_that_have_not_moved():
    game = port("a us 0101, late us merchant 0102, escort us cd 0102")
    game.do("select late, select escort, move 0101")
    assert "No merchant or amphibious" in game.refusal("select a")

    game = port("a us 0101, ready us amphibious 0101, late us merchant 0102, escort us cd 0102")
    game.do("select late, select escort, move 0101, select late")
    assert "not yet moved" in game.refusal("select a")
    game.do("deselect, select escort, select a")
    assert "not yet moved" in game.refusal("select late")
    game.do("drop escort, select escort, select ready")


@pytest.mark.parametrize("berths,going", [(1, 3), (2, 1), (3, 2), (6, 3)])
def test_as_many_points_board_as_there_are_berths_left(berths, going):
    game = port(f"a us 3 0101, dump us supply 0101, boats us merchant {berths} 0101")
    game.do("select boats, select dump, select a")
    assert game.offers("take") >= {f"a {points}" for points in {1, 2, 3} - {going}}
    assert f"take a {going}" not in game.offers()


def test_more_ships_join_with_all_their_points():
    game = port("one us merchant 0101, more us amphibious 3 0101")
    game.do("select one, select more")
    assert game.offers("take") == {"more 1", "more 2"}


@pytest.mark.parametrize(
    "ships,others,goals",
    [
        ("b us merchant 2 0101", "", {"0108"}),
        ("b us merchant 0101, c us amphibious 0101", "", {"0108"}),
        ("b us amphibious 2 0101", "", span("0105", "0115")),
        ("b us amphibious 0101", "", set()),
        ("b us merchant 2 0101", "full us 9 0108", set()),
        ("b us merchant 2 0101", "foe ussr 0108", set()),
    ],
)
def test_merchants_land_troops_at_a_friendly_port_and_amphibious_ships_anywhere(
    ships, others, goals
):
    game = port(f"a us 2 0101, {ships}, {others}")
    game.do("select a, select b" + ", select c" * ("c us" in ships))
    assert game.offers("move") == goals


def test_a_refused_landing_says_why():
    game = port("a us 3 0101, b us merchant 2 0101, c us amphibious 0101")
    game.do("select a")
    assert "Select ships" in game.refusal("move 0108")
    game.do("select b, select c")
    assert "must land" in game.refusal("move 0103")
    assert game.refusal("move 0105").figures("lift troops") == (1, 3)


def test_troops_do_not_sail_alone_whatever_is_set_to_warn():
    game = port(WAVE, warn="sailing")
    game.do("select a")
    assert "Select ships" in game.refusal("move 0108")


def test_troops_and_their_carriers_move_once_in_a_turn():
    game = port(f"{WAVE}, escort us cd 0102, foe ussr 0106, b us 0107, c us asw 0101")
    said = game.do("select-all 0101, select a, move 0105")
    assert said.about("Landed").figures("units hex") == (["a"], "0105")
    assert (game["a"].aboard, game["a"].origin, game.tracks.control["0105"]) == (
        False,
        "",
        "western",
    )
    assert game.offers("select") == {"escort", "c"}
    assert "made its voyage" in game.refusal("select boats")
    game.do("done")
    assert "came by sea" in game.refusal("select a")
    game.do("done, attack 0106")
    assert "came by sea" in game.refusal("commit a")
    assert game["boats"].sailed
    game.do("cancel, done")
    assert not game["a"].sailed and not game["boats"].sailed


def test_empty_carriers_may_sail_again():
    game = port(WAVE)
    game.do("select boats, move 0103, select boats, move 0101")
    assert not game["boats"].sailed


@pytest.mark.parametrize("hits,left", [(0, 3), (1, 3), (2, 2), (4, 0)])
def test_troops_whose_carriers_are_sunk_are_lost(hits, left):
    game = port("a us 3 0101, boats us amphibious 4 0101, foe ussr cd 0103")
    game.do("select boats, select a, move 0106, attack 0103")
    assert game.odds["defense"] == 4
    said = game.result(f"D{hits}")
    assert (game["a"].points, game["a"].hex) == (left, "0106" if left else "")
    assert ("sea-lift" in said.about("American mobile").cites, game.step) == (
        True,
        "naval-movement",
    )


def test_troops_at_sea_have_no_zone_and_hold_no_ground():
    units = f"{WAVE}, foe ussr cd 0105, next ussr cd 0107, army ussr 0106"
    game = port(units, territory="us 0101 0108, ussr 0105")
    game.do("select boats, select a, move 0108, attack 0105")
    game.result("NE")
    assert (game["a"].hex, game.play.holder("0105")) == ("0105", "eastern")
    assert game.ask("retreat army 0105")


def test_invaders_go_into_the_hex_with_the_enemy():
    game = port(f"{WAVE}, escort us asw 0101, barge us merchant 0101, foe ussr 0106")
    said = game.do("select-all 0101, select a, move 0106")
    assert (said.about("is invaded").cites, said.about("is invaded")["units"]) == ({"5.58a"}, ["a"])
    assert {key: game[key].origin for key in game.at("0106")} == {
        "a": "0101",
        "boats": "0101",
        "barge": "",
        "escort": "",
        "foe": "",
    }
    assert game.play.holder("0106") == "eastern"


@pytest.mark.parametrize(
    "troops,setting,words",
    [("us", {"off": "5.58a"}, "holds enemy"), ("us supply", {}, "Only mobile points")],
)
def test_an_occupied_hex_is_invaded_only_by_mobile_points_under_the_clause(troops, setting, words):
    game = port(f"a {troops} 0101, boats us amphibious 0101, foe ussr 0106", **setting)
    game.do("select boats, select a")
    assert game.offers("move") == span("0105", "0115") - {"0106"}
    assert words in game.refusal("move 0106")


def test_invaders_must_attack_that_hex_and_no_other():
    game = landed("foe ussr 0106, other ussr 0105, b us 0107")
    game.do("done")
    assert game.refusal("select a").cites == {"5.58a"}
    game.do("done")
    assert game.offers() == {"attack 0106"}
    assert game.refusal("done").cites == game.refusal("attack 0105").cites == {"5.58a"}
    game.do("attack 0106")
    assert game.offers() == {"commit b", "resolve", "cancel"}
    assert game.refusal("withdraw a").cites == {"5.58a"}
    assert game.odds.figures("attack shift") == (2, -1)
    game.do("commit b")
    assert (game.odds.figures("attack shift"), game.odds.cites) == (
        (3, 0),
        {"land-combat", "5.58a"},
    )


def test_the_duty_to_attack_stands_whichever_unit_is_listed_first():
    game = landed("foe ussr 0106, other ussr 0110, c us 0109", units=f"b us 0107, {WAVE}")
    game.do("done, done")
    assert game.offers() == {"attack 0106", "attack 0110"}
    assert game.refusal("done")["hex"] == "0106"


@pytest.mark.parametrize(
    "troops,enemy,overruns",
    [
        ("5", "foe ussr 0106", True),
        ("4", "foe ussr 0106", False),
        ("4", "foe ussr 0106, ship us cd 0106", False),
        ("5 !supplied", "foe ussr 0106", False),
        ("5", "foe ussr !supplied 0106", True),
        ("1", "foe ussr supply 0106", True),
    ],
)
def test_invaders_strong_enough_overrun_as_they_land(troops, enemy, overruns):
    game = landed(enemy, f"a us {troops} 0101, boats us amphibious 5 0101")
    assert (game["foe"].points, game["a"].origin) == ((0, "") if overruns else (1, "0101"))
    assert game.play.holder("0106") == ("western" if overruns else "eastern")


@pytest.mark.parametrize("second,overruns", [("3", True), ("3 !supplied", False)])
def test_a_second_wave_counts_with_the_first(second, overruns):
    game = landed(f"foe ussr 0106, b us {second} 0108, more us amphibious 3 0108")
    said = game.do("select more, select b, move 0106")
    assert ("is overrun" in said) == overruns
    if overruns:
        assert said.about("is overrun").figures("units hex") == (["a", "b"], "0106")


@pytest.mark.parametrize("code,enemy", [("D1", ""), ("R", "0105"), ("A1D1", ""), ("A1R", "0105")])
def test_invaders_who_clear_the_hex_stay_and_take_their_losses(code, enemy):
    game = assault("foe ussr 0106", terrain="port 0101, sea 0102..0104 0107")
    game.result(code)
    assert game.at("0106") == {"a": 2 - ("A1" in code), "boats": 2}
    assert (game["a"].origin, game["boats"].origin, game["foe"].hex) == ("", "", enemy)
    assert game.play.holder("0106") == "western"


def test_invaders_who_die_clearing_the_hex_do_not_take_it():
    game = assault()
    game.result("A2D1")
    assert (game.at("0106"), game.play.holder("0106")) == ({"boats": 2}, "eastern")


@pytest.mark.parametrize("code", ["NE", "A2", "A1D1"])
def test_invaders_who_fail_go_back_whole(code):
    game = assault("foe ussr 2 0106, escort us cd 0106")
    said = game.result(code).about("goes back whole")
    assert (said.cites, said["port"], "has fallen" in said) == ({"5.58b"}, "0101", False)
    assert (game.at("0101"), game["escort"].hex) == ({"a": 2, "boats": 2}, "0106")
    assert game.offers() == {"done"}


def test_each_wave_goes_back_to_its_own_port_and_neighbours_take_the_losses():
    game = landed("foe ussr 2 0106, b us 0108, more us amphibious 0108, c us 3 0107")
    game.do("select more, select b, move 0106, done, done, attack 0106, commit c")
    game.result("A2")
    assert (game.at("0101"), game.at("0108")) == ({"a": 2, "boats": 2}, {"b": 1, "more": 1})
    assert game["c"].points == 1


def test_without_the_clause_failed_troops_are_lost_and_the_ships_stay():
    game = assault(off="5.58b")
    game.result("NE")
    assert (game["a"].points, game.at("0106")) == (0, {"boats": 2, "foe": 1})


@pytest.mark.parametrize(
    "country,territory,haven",
    [
        ("us", "ussr 0101, us 0104 0109 0120", "0104"),
        ("us", "ussr 0101, us 0109 0120", "0109"),
        ("us", "ussr 0101, us 0120", None),
        ("us", "us 0104", "0101"),
        ("western north-korea", "ussr 0101 0104, us 0109", "0109"),
    ],
)
def test_if_their_port_has_fallen_they_go_to_the_nearest_by_sea(country, territory, haven):
    units = f"a {country} 0106 origin=0101, boats us amphibious 0106 origin=0101, foe ussr 0106"
    setting = {"terrain": "port 0101 0104 0109 0120, land 0115", "territory": territory}
    control = {"0104": "western"} if "korea" in country else {}
    game = stage("land-combat", units, on="strip", control=control, **setting)
    game.do("attack 0106")
    said = game.result("NE")
    assert (game["a"].hex, game["boats"].hex) == ((haven, haven) if haven else ("", "0106"))
    assert ("0101 has fallen" in said, "5.58b" in said.cites) == (haven != "0101", True)


def test_an_invasion_that_was_never_fought_is_settled_as_the_phase_ends():
    game = assault()
    game.override("skip")
    assert game.at("0101") == {"a": 2, "boats": 2}


def test_one_sides_invasion_is_not_settled_with_anothers():
    units = "a us 0106 origin=0101, other china 0106 origin=0108, foe ussr 3 0106"
    game = stage("land-combat", units, sides=THREE, **COAST)
    game.do("attack 0106")
    game.result("NE")
    assert (game["a"].hex, game["other"].hex) == ("0101", "0106")


def test_invaders_have_no_zone():
    units = "a us 0106 origin=0101, foe ussr 0106, b ussr 0108"
    assert stage("land-combat", units, **COAST).ask("retreat b 0107")


def test_merchants_land_nobody_at_a_port_that_the_enemy_is_invading():
    game = port("a us 0101, b us merchant 0101, c us 0108, foe ussr 0108 origin=0120")
    game.do("select b, select a")
    assert game.refusal("move 0108").figures("lift troops") == (0, 1)


def test_troops_need_ships_even_for_the_next_hex():
    game = port(WAVE)
    game.do("select a")
    assert "Select ships" in game.refusal("move 0102")


def test_invaders_whose_boats_are_gone_still_find_a_haven():
    setting = {"terrain": "port 0101 0109", "territory": "ussr 0101, us 0109"}
    game = stage("land-combat", "a us 0106 origin=0101, foe ussr 0106", on="strip", **setting)
    game.do("attack 0106")
    game.result("NE")
    assert game["a"].hex == "0109"


def caught_at_sea(others, **setting):
    """The wave stands in 0105, waiting for a second transit attack."""
    game = port(f"{WAVE}, foe ussr cd 0105, next ussr cd 0108, {others}", **setting)
    game.do("select boats, select a, move 0108, attack 0105")
    game.result("NE")
    return game


def test_troops_at_sea_cut_no_line_of_supply():
    setting = {"terrain": "port 0101 0108, industry 0104", "territory": "us 0101, ussr 0104..0107"}
    game = caught_at_sea("army ussr 0106", **setting)
    assert (game["a"].hex, game.ask("supply army")) == ("0105", True)


def test_troops_at_sea_keep_no_line_of_supply_open():
    setting = {"terrain": "port 0101, industry 0103", "territory": "us 0101 0103..0105"}
    game = caught_at_sea("army ussr 0106, c us cd 0120", **setting)
    assert (game["a"].hex, game.ask("supply a")) == ("0105", False)


def test_a_landing_on_an_empty_coast_is_no_invasion():
    game = port(WAVE)
    assert game.do("select boats, select a, move 0106").cites == {"sailing", "sea-lift"}


def test_troops_at_sea_bar_no_retreat_along_the_coast():
    assert caught_at_sea("army ussr 0107").ask("retreat army 0106")
