"""Production: income, building, rebuilding (17.20), repair and part payment (17.23)."""

import pytest
from world_war_3.staging import GAME, THREE, stage

from hexside.games.world_war_3.production import catalogue

LANDS = {
    "on": "strip",
    "terrain": "industry 0101 0102 0104 0115, port 0101",
    "territory": "us 0101..0103, france 0104, norway 0105, ussr 0115, iran 0120",
    "blocs": {"france": "western", "norway": "western"},
}
SHIPS = {
    f"{kind} us"
    for kind in ["supply", "merchant", "amphibious", "surf-a", "surf-b", "asw", "ssn", "cd"]
}
LOST = {"garrisons": {"france": 2, "norway": 2, "iran": 1}}


def works(purse, units="", **setting):
    return stage("production", units, purse=purse, **LANDS | setting)


@pytest.mark.parametrize(
    "side,country,income", [("western", "us", 3), ("eastern", "ussr", 5), ("asian", "china", 5)]
)
def test_fuelled_industry_gives_its_sides_yield_or_one_if_captured(side, country, income):
    game = stage(
        "production",
        side=side,
        sides=THREE,
        on="strip",
        terrain="oil 0101, industry 0101..0103 0110",
        territory=f"{country} 0101 0110, iran 0103",
        control={"0102": side, "0103": side},
    )
    assert game.opening["income"] == game.tracks.purse == income
    assert game.opening.items[-2:] == ["0103, oil from 0101", "0110, no oil"]


@pytest.mark.parametrize(
    "kind,cost,delay", [("mobile", 4, 2), ("supply", 2, 1), ("merchant", 3, 2), ("ssn", 10, 4)]
)
def test_a_unit_paid_for_goes_on_the_track(kind, cost, delay):
    game = works(10, turn=3)
    said, unit = game.do(f"build {kind} us"), game[f"us-{kind}-1"]
    assert (said.figures("paid arrives"), said.cites) == ((cost, 3 + delay), {"production"})
    assert (unit.arrives, unit.owed, unit.new, unit.hex) == (3 + delay, 0, True, "")
    assert (game.tracks.purse, unit.number) == (10 - cost, kind == "ssn")


def test_a_new_ship_takes_the_next_number_of_its_navy_and_type():
    units = """us-ssn-1 us ssn number=4 sunk, b us ssn number=2 0101, c us asw number=9 0101,
        d western france ssn number=9 0101"""
    game = works(10, units)
    assert "American SSN 5 is paid for" in game.do("build ssn us")
    assert (game["us-ssn-2"].number, game["us-ssn-1"].sunk) == (5, True)


def test_what_a_bloc_can_build():
    game = works(1, **LOST)
    armies = {"mobile us", "mobile france", "self-defence france", "self-defence norway"}
    assert game.offers("build") == SHIPS | armies
    assert works(1, off="17.20a", **LOST).offers("build") == SHIPS | {"mobile us", "mobile france"}


@pytest.mark.parametrize(
    "order,words",
    [
        ("ss us", "No new ss"),
        ("icbm us", "No new icbm"),
        ("cd france", "leader (United States)"),
        ("mobile ussr", "not in your bloc"),
        ("self-defence iran", "not in your bloc"),
        ("mobile norway", "limit for Norway is 0"),
        ("self-defence us", "started with 0"),
        ("tank us", "type 'tank'"),
        ("mobile usa", "country 'usa'"),
    ],
)
def test_a_refused_order_says_why(order, words):
    assert words in works(20, **LOST).refusal(f"build {order}")


def test_no_new_ss_is_built_even_if_an_owners_chart_gives_it_a_cost():
    chart = (GAME.folder / "data/types.csv").read_text().replace("1,8,,", "1,8,5,2")
    assert "No new ss" in works(20, tables={"types": chart}).refusal("build ss us")


@pytest.mark.parametrize("each,words", [(1, "one land point for"), (2, "2 land points for")])
def test_a_country_raises_so_many_land_points_for_each_industrial_hex(each, words):
    game = works(40, numbers={"production": {"land_points": each}})
    game.do("build supply us, build mobile france")
    for _ in range(2 * each):
        game.do("build mobile us")
    said = game.refusal("build mobile us").about(words)
    assert (said["hexes"], said.cites) == (2 * each, {"building"})
    game.do("done")
    assert game.tracks.raised == {}


@pytest.mark.parametrize("country", ["france", "norway"])
def test_self_defence_is_rebuilt_as_mobile_points_are_up_to_its_starting_number(country):
    game = works(20, f"a western {country} self-defence 0103, b western {country} 0103", **LOST)
    said = game.do(f"build self-defence {country}")
    assert (said.figures("paid arrives"), said.cites) == ((4, 3), {"production", "17.20a"})
    said = game.refusal(f"build self-defence {country}")
    assert (said.cites, said["start"]) == ({"17.20a"}, 2)


def test_its_own_industry_limits_the_rate_but_its_blocs_does_not():
    game = works(20, **LOST)
    game.do("build self-defence norway, build self-defence norway, build self-defence france")
    assert game.refusal("build self-defence france").cites == {"building", "17.20a"}
    assert "limit for France" in game.refusal("build mobile france")


def test_a_country_starts_with_the_self_defence_that_is_set_up():
    units = "a western norway self-defence 2 0105, b western norway self-defence 0103, c us 0101"
    game = works(20, units)
    assert game.tracks.garrisons == {"norway": 3}
    game.override("remove b")
    game.do("build self-defence norway")
    assert game.refusal("build self-defence norway")["start"] == 3


def test_without_the_clause_self_defence_is_not_rebuilt():
    assert "cannot be rebuilt" in works(9, off="17.20a", **LOST).refusal(
        "build self-defence norway"
    )


@pytest.mark.parametrize(
    "kind,cost,delay,cites", [("ss", 10, 4, {"17.20c"}), ("ssn", 10, 4, set()), ("cd", 3, 2, set())]
)
def test_a_sunk_ship_is_rebuilt_and_an_ss_at_the_rate_of_an_ssn(kind, cost, delay, cites):
    game = works(10, f"a western france {kind} sunk")
    assert game.do("rebuild a").cites == {"production", *cites}
    ship = game["a"]
    assert (ship.arrives, game.tracks.purse) == (1 + delay, 10 - cost)
    assert (ship.points, ship.sunk, ship.rebuilt, ship.new) == (1, False, True, False)


@pytest.mark.parametrize("off,ships", [("", {"a", "b", "c"}), ("17.20c", {"c"})])
def test_only_ones_own_sunk_ships_are_rebuilt(off, ships):
    units = """a us ss sunk, b us ss sunk, c us cd sunk, afloat us cd 0101, theirs ussr cd sunk,
        army us eliminated"""
    assert works(10, units, off=off).offers("rebuild") == ships


@pytest.mark.parametrize("purse,ships", [(9, {"a", "b"}), (8, {"b"}), (2, set())])
def test_a_depleted_ship_is_repaired_in_port_for_half_its_cost(purse, ships):
    units = """a us surf-a depleted 0101, b us asw depleted 0101, away us asw depleted 0102,
        whole us asw 0101, theirs ussr asw depleted 0101"""
    game = works(purse, units)
    assert game.offers("repair") == ships
    if ships:
        assert game.do("repair b")["cost"] == 3
        assert (game["b"].depleted, game.tracks.purse) == (False, purse - 3)


@pytest.mark.parametrize("purse,owed", [(1, 9), (9, 1), (10, 0), (11, 0)])
def test_points_go_towards_a_unit_only_if_it_costs_more_than_is_left(purse, owed):
    game = works(purse)
    said, unit = game.do("build ssn us"), game["us-ssn-1"]
    assert (unit.owed, unit.arrives, game.tracks.purse) == (owed, 0 if owed else 5, purse // 11)
    assert ("17.23" in said.cites, said["paid"]) == (bool(owed), 10 - owed)
    assert ("build ssn us" in works(purse, off="17.23").offers()) == (not owed)


@pytest.mark.parametrize("purse,owed,arrives", [(3, 1, 0), (4, 0, 7), (5, 0, 7)])
def test_the_delay_starts_when_the_last_point_is_paid(purse, owed, arrives):
    game = works(purse, "a us ssn owed=4, theirs ussr ssn owed=4, b us ssn arrives=9", turn=3)
    assert game.offers("pay") == {"a"}
    assert game.do("pay a").cites == {"production", "17.23"}
    assert (game["a"].owed, game["a"].arrives) == (owed, arrives)


def test_with_nothing_left_nothing_is_bought():
    game = works(0, "a us ssn owed=4, b us cd sunk")
    assert game.offers() == {"done"}
    for action in ("pay a", "rebuild b", "build cd us"):
        assert "no production points left" in game.refusal(action)


@pytest.mark.parametrize(
    "turn,purse,in_time", [(16, 10, True), (17, 10, False), (15, 9, True), (16, 9, False)]
)
def test_nothing_is_begun_that_would_arrive_after_the_last_turn(turn, purse, in_time):
    assert ("ssn us" in works(purse, turn=turn).offers("build")) == in_time


@pytest.mark.parametrize("purse", [0, 3])
def test_unspent_points_are_lost(purse):
    game = works(purse, "foe ussr 0115")
    said = game.do("done")
    assert (said["lost"], "unspent" in said) == (purse, bool(purse))
    assert (game.due, game.tracks.purse) == ("eastern", 0)


@pytest.mark.parametrize("off,guards", [("", {"self-defence norway"}), ("17.20a", set())])
def test_the_production_panel_lists_only_what_the_bloc_could_ever_build(off, guards):
    garrisons = {"france": 1, "norway": 1, "ussr": 1}
    game = works(0, "a western france self-defence 0104", garrisons=garrisons, off=off)
    listed = {f"{kind} {country}" for kind, country in catalogue(game.play, "western")}
    assert listed == SHIPS | {"mobile us", "mobile france"} | guards
