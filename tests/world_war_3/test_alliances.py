"""Neutrals: the digits that bring them in, and declarations of war."""

import pytest
from world_war_3.staging import THREE, stage

from hexside import InputError

LEADERS = "x,,us,western,start\nx,,ussr,eastern,start\n"


def draw(rows, units="a iran 0105, watch us cd 0101", **setting):
    table = f"list,clause,country,bloc,joins,turn\n{LEADERS}{rows}"
    setting = {"on": "strip", "territory": "iran 0105, iraq 0106"} | setting
    return stage("alliances", units, lists=["x"], tables={"alliances": table}, **setting)


@pytest.mark.parametrize(
    "digit,bloc",
    [
        (0, "neutral"),
        (3, "neutral"),
        (4, "western"),
        (7, "western"),
        (8, "neutral"),
        (9, "eastern"),
    ],
)
def test_the_digit_says_which_bloc_a_country_joins_with_its_forces_and_ground(digit, bloc):
    game = draw("x,,iran,eastern,9\nx,,iran,western,4-7")
    assert game.offers() == {f"roll {n}" for n in range(10)}
    said = game.do(str(digit)).about("Iran (Western on 4-7 and Eastern on 9) draws")
    assert (said.figures("digit bloc"), said.cites) == ((digit, bloc), {"alliances"})
    assert ("stays neutral" in said) == (bloc == "neutral")
    assert (game["a"].side, game.play.holder("0105"), game.tracks.digits) == (
        bloc,
        bloc,
        {"iran": digit},
    )
    assert game.tracks.blocs.get("iran") == (None if bloc == "neutral" else bloc)
    assert game.tracks.blocs["us"] == "western"


def test_countries_draw_in_order_and_cite_the_clause_that_changed_their_digits():
    game = draw("x,WW3-24.2,iraq,eastern,8-9\nx,,iran,western,0-1")
    assert game.do("5").about("Iran (Western on 0-1)").cites == {"alliances"}
    assert game.do("5").about("Iraq (Eastern on 8-9)").cites == {"alliances", "24.2"}


def test_calls_are_listed_by_their_first_digit():
    assert "Western on 0 and Eastern on 1-2" in draw("x,,iran,eastern,1-2\nx,,iran,western,0").do(
        "5"
    )


@pytest.mark.parametrize(
    "rows,setting,draws",
    [
        ("x,,iran,western,5-9,2", {"turn": 2}, True),
        ("x,,iran,western,5-9,2", {"turn": 1}, False),
        ("x,,iran,western,5-9,2", {"turn": 3}, False),
        ("x,,iran,asian,5-9", {}, False),
        ("x,,syria,western,5-9", {}, False),
        ("x,,iran,western,5-9", {"blocs": {"iran": "eastern"}}, False),
        ("x,,iran,western,5-9\nx,,iran,western,never", {}, False),
        ("x,,iran,western,5-9\nx,,iran,eastern,start", {"blocs": {"iran": "neutral"}}, False),
        ("x,,iran,western,5-9\nx,,iran,eastern,never", {}, True),
        ("x,,iran,western,start\nx,,iran,western,5-9", {}, True),
        ("x,,iran,western,start\nx,,iran,eastern,5-9", {}, False),
    ],
)
def test_a_digit_is_drawn_only_when_it_is_due_and_could_matter(rows, setting, draws):
    assert (draw(rows, **setting).step == "alliance-digit") == draws


def test_a_country_draws_once_even_if_the_turn_is_set_back():
    game = draw("x,,iran,western,5-9,2", turn=2)
    game.do("0")
    game.override("track turn 1")
    game.do("done")
    assert (game.play.turn, game.step) == (2, "naval-movement")


def test_a_country_moved_by_override_does_not_draw():
    game = draw("x,,iran,western,5-9")
    game.override("track iran eastern")
    assert (game["a"].side, game.tracks.digits, game.due) == ("eastern", {}, "eastern")


@pytest.mark.parametrize(
    "digit,setting,told",
    [
        (9, {"terrain": "oil 0105"}, True),
        (0, {"terrain": "oil 0105"}, False),
        (9, {"terrain": "oil 0106"}, False),
        (9, {"terrain": "oil 0105", "off": "18.14"}, False),
    ],
)
def test_the_log_says_when_a_neutrals_oil_stops_flowing_to_all(digit, setting, told):
    assert ("18.14" in draw("x,,iran,western,9", **setting).do(str(digit)).cites) == told


def test_a_country_that_changes_sides_takes_only_its_own_sides_units():
    units = "a iran cd 0105, b eastern iran cd 0110, c us cd 0101"
    setting = {"terrain": "oil 0105", "territory": "iran 0105", "blocs": {"iran": "western"}}
    game = stage("naval-movement", units, on="strip", **setting)
    assert "18.14" not in game.override("track iran neutral").cites
    assert [game[key].side for key in "abc"] == ["neutral", "eastern", "western"]
    game.override("track iran western")
    assert "18.14" not in game.override("track iran eastern").cites


@pytest.mark.parametrize(
    "units,countries",
    [
        ("a us 0104", {"iran"}),
        ("a us 0107, b us 0104", {"iran", "iraq"}),
        ("a us 0103", set()),
        ("a us supply 0104, b us self-defence 0107, c us cd 0104, d us eliminated", set()),
        ("a ussr 0104", set()),
    ],
)
def test_war_is_declared_on_a_neutral_next_to_mobile_points(units, countries):
    territory = "us 0107, iran 0105, iraq 0106, ussr 0108"
    game = stage("land-movement", units, on="strip", territory=territory)
    assert game.offers("declare-war") == countries
    assert game.refusal("declare-war ussr").cites == {"neutrals"}


def test_the_country_joins_the_enemy_and_may_then_be_entered():
    game = stage("land-movement", "a us 0104, b iran 0107", on="strip", territory="iran 0105..0107")
    said = game.do("select a, declare-war iran")
    assert (said.figures("side country bloc"), game["b"].side) == (
        ("western", "Iran", "eastern"),
        "eastern",
    )
    assert {"0105", "0106"} <= game.offers("move") and not game.offers("declare-war")


@pytest.mark.parametrize(
    "territory,bloc",
    [
        ("ussr 0113, china 0112", "asian"),
        ("ussr 0112, china 0107", "eastern"),
        ("ussr 0107, china 0113", "eastern"),
        ("china 0120", "asian"),
        ("", "eastern"),
    ],
)
def test_it_joins_the_other_bloc_whose_ground_is_nearest(territory, bloc):
    setting = {"on": "strip", "sides": THREE, "territory": f"iran 0110, {territory}"}
    assert stage("land-movement", "a us 0109", **setting).do("declare-war iran")["bloc"] == bloc


@pytest.mark.parametrize(
    "troops,ships,countries",
    [
        ("us", "amphibious", {"iran", "syria"}),
        ("us supply", "amphibious", set()),
        ("us", "merchant", set()),
        ("western north-vietnam", "amphibious", set()),
    ],
)
def test_from_the_sea_war_is_declared_where_the_selected_troops_could_land(
    troops, ships, countries
):
    setting = {"terrain": "port 0101", "territory": "us 0101, iran 0102, syria 0115, iraq 0116"}
    game = stage("naval-movement", f"a {troops} 0101, b us {ships} 0101", on="strip", **setting)
    assert "only on a neutral" in game.refusal("declare-war iran")
    game.do("select b, select a")
    assert game.offers("declare-war") == countries
    if countries:
        assert "Iran is neutral" in game.refusal("move 0102")
        game.do("declare-war iran, move 0102")


def test_no_war_is_needed_on_a_neutrals_hex_that_the_enemy_holds():
    setting = {"on": "strip", "territory": "iran 0105 0106", "control": {"0105": "eastern"}}
    assert stage("land-movement", "a us 0104", **setting).offers("declare-war") == set()


@pytest.mark.parametrize(
    "rows,why",
    [
        ("x,,iran,western,9-7", "'9-7' is not"),
        ("x,,iran,western,0-7\nx,,iran,eastern,7", "on 7, iran would join both"),
    ],
)
def test_digits_run_upward_and_lead_to_one_bloc(rows, why):
    with pytest.raises(InputError, match=why):
        draw(rows)


def test_a_span_may_be_of_one_digit():
    assert draw("x,,iran,western,7-7").do("7")["bloc"] == "western"
