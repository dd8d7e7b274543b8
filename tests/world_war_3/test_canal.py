"""The canal from 2526 to 2728, and the Baltic Fleet (21.66)."""

import pytest
from world_war_3.staging import THREE, rules_for, stage

CANAL = ("2526", "2527", "2627", "2728")
BALTIC, ARCTIC = {"2522", "2523", "2524", "2525"}, {"2728", "2729", "2730"}
AS_WRITTEN = {"canal-stops": "as-written"}
NORTH = {
    "on": "canal",
    "terrain": "land 2527 2627, port 2526 2728",
    "territory": "ussr 2526 2527 2627 2728, norway 2524",
    "blocs": {"norway": "western"},
    "side": "eastern",
}


def north(units, phase="naval-movement", **setting):
    return stage(phase, units, **NORTH | setting)


def moves(units, **setting):
    game = north(units, **setting)
    game.do("select a")
    return game.offers("move")


@pytest.mark.parametrize("route", [CANAL, CANAL[::-1]])
def test_it_is_passed_both_ways_at_one_point_a_hex(route):
    game = north(f"a eastern cuba cd {route[0]}")
    said = game.do(f"select a, move {route[-1]}")
    assert (said.figures("cost route"), said.cites) == ((3, [*route]), {"sailing", "21.66a"})


@pytest.mark.parametrize(
    "start,goal,setting,cited",
    [
        ("2526", "2525", {}, False),
        ("2728", "2729", {}, False),
        ("2526", "2527", {"off": "21.66b"}, True),
        ("2728", "2627", {"off": "21.66b"}, True),
        ("2526", "2728", {"off": "21.66a", "terrain": ""}, False),
    ],
)
def test_it_is_cited_for_its_inland_hexes(start, goal, setting, cited):
    said = north(f"a ussr cd {start}", **setting).do(f"select a, move {goal}")
    assert ("21.66a" in said.cites) == cited


def test_without_the_clause_there_is_no_canal():
    assert moves("a ussr ss 2526", off="21.66a") == BALTIC
    game = north("a ussr ss 2526", off="21.66a")
    game.do("select a")
    assert "No way leads" in game.refusal("move 2728")


@pytest.mark.parametrize("lost", CANAL)
def test_the_soviets_need_all_four_hexes(lost):
    game = north("a ussr ss 2525", control={lost: "western"})
    game.do("select a")
    assert game.offers("move") == BALTIC - {"2525"} | {"2526"}
    said = game.refusal("move 2729")
    assert (said.cites, said["hex"]) == ({"21.66a"}, lost)


@pytest.mark.parametrize("start,goal", [("2526", "2527"), ("2728", "2627")])
def test_a_closed_canal_is_closed_from_its_first_inland_hex(start, goal):
    game = north(f"a ussr cd {start}", control={"2527": "western"})
    game.do("select a")
    assert game.refusal(f"move {goal}").cites == {"21.66a"}


@pytest.mark.parametrize("start,lock", [("2526", "2525"), ("2728", "2729")])
def test_a_closed_canal_is_not_blamed_for_a_voyage_away_from_it(start, lock):
    setting = {"terrain": f"land 2527 2627, lock {lock}"}
    game = north(f"a ussr cd {start}", control={"2527": "western", lock: "western"}, **setting)
    game.do("select a")
    assert game.refusal(f"move {lock}").cites == {"passages"}


@pytest.mark.parametrize("country,side", [("us", "western"), ("china", "asian")])
@pytest.mark.parametrize("empty", [None, *CANAL])
def test_others_need_a_land_unit_in_each_of_them(country, side, empty):
    posts = [f"at{where} {country} {'icbm ' * (where == empty)}{where}" for where in CANAL]
    setting = {"side": side, "sides": THREE, "control": dict.fromkeys(CANAL, side)}
    game = north(", ".join([f"a {country} ss 2525", *posts]), **setting)
    game.do("select a")
    assert (game.offers("move") >= ARCTIC) == (not empty)
    if empty:
        assert game.refusal("move 2728").about("land unit of yours")["hex"] == empty


@pytest.mark.parametrize(
    "setting,stops",
    [
        ({}, {"2526"}),
        ({"readings": AS_WRITTEN}, {"2527"}),
        ({"off": "21.66b"}, {"2526", "2527", "2627"}),
    ],
)
def test_no_ship_may_stop_in_two_of_its_hexes(setting, stops):
    game = north("a ussr ss 2525", **setting)
    game.do("select a")
    assert game.offers("move") == BALTIC - {"2525"} | ARCTIC | stops
    for where in {"2526", "2527", "2627"} - stops:
        assert game.refusal(f"move {where}").cites == {"21.66b"}


def test_a_ship_in_such_a_hex_must_leave_before_the_phase_ends():
    game = north("a ussr cd 2526, b ussr cd 2526", readings=AS_WRITTEN)
    game.do("select a, move 2525")
    assert game.refusal("done").cites == {"21.66b"}
    game.do("select b, move 2527, done")


@pytest.mark.parametrize(
    "units,setting",
    [
        ("a us cd 2526", {}),
        ("a ussr 2526, b us merchant 2526", {}),
        ("a ussr cd 2627", {"control": {"2728": "western"}}),
        ("a ussr amphibious 2526 origin=2728", {}),
        ("a us cd 2526", {"off": "21.66a", "side": "western"}),
    ],
)
def test_what_cannot_or_need_not_leave_does_not_hold_up_the_phase(units, setting):
    assert north(units, readings=AS_WRITTEN, **setting).do("done")["phase"] == "naval movement"


@pytest.mark.parametrize(
    "setting,inside",
    [
        ({}, {"2527", "2627"}),
        ({"readings": AS_WRITTEN}, {"2526", "2527", "2627"}),
        ({"off": "21.66b"}, set()),
    ],
)
@pytest.mark.parametrize("where", CANAL)
def test_ships_in_it_cannot_attack(setting, inside, where):
    game = north(f"a ussr surf-a {where}, foe us cd {where}", "naval-combat", **setting)
    assert game.offers("attack") == ({where} - inside)
    if where in inside:
        assert game.refusal(f"attack {where}").cites == {"21.66b"}


@pytest.mark.parametrize("where,defense", [("2627", 1), ("2728", 9)])
def test_ships_in_it_lend_no_defence(where, defense):
    units = f"a us cd 2729, b ussr merchant 2729, c ussr surf-a {where}"
    game = north(units, "naval-combat", side="western")
    game.do("attack 2729, commit a")
    assert game.odds["defense"] == defense


@pytest.mark.parametrize(
    "setting,restricted",
    [({}, {"2527", "2627"}), ({"readings": AS_WRITTEN}, {"2526", "2627"}), ({"off": "21.66b"}, ())],
)
def test_two_of_its_hexes_are_a_restricted_passage(setting, restricted):
    game = north("a ussr surf-b 2525, south us surf-a 2525, north us surf-a 2729", **setting)
    game.do("select a, move 2730")
    for where in CANAL:
        game.do(f"attack {where}")
        assert game.odds["shift"] == (2 if where in restricted else 0)
        assert ("21.66b" in game.odds.cites) == (where in restricted)
        game.do("cancel")


def test_it_is_restricted_in_the_combat_phase_too():
    game = north("a us cd 2728, foe ussr cd 2627", "naval-combat", side="western")
    game.do("attack 2627, commit a")
    assert game.odds["shift"] == 2


def test_ships_do_not_arrive_or_start_where_they_may_not_stop():
    game = north("a ussr cd arrives=1", "arrivals", readings=AS_WRITTEN)
    assert game["a"].hex == "2728"
    game = north("a ussr cd 2729 choice=friendly-port", "deployment", readings=AS_WRITTEN)
    game.do("select a")
    assert game.offers("place") == {"2728"}


@pytest.mark.parametrize(
    "ship,setting,penned",
    [
        ("ussr ss 2526", {}, False),
        ("ussr ss 2526", {"off": "21.66c"}, True),
        ("ussr ss 2526", {"off": "21.66c", "control": {"2524": "eastern"}}, False),
        ("eastern east-europe ss 2526", {"off": "21.66c"}, False),
        ("ussr ss 2728", {"off": "21.66c"}, False),
    ],
)
def test_the_baltic_fleet_is_free_unless_the_clause_is_off(ship, setting, penned):
    free = BALTIC | ARCTIC | {"2526"}
    assert moves(f"a {ship}", **setting) == ({"2525"} if penned else free - {ship[-4:]})


def test_one_penned_ship_holds_its_group():
    game = north("a eastern east-europe ss 2526, b ussr ss 2526", off="21.66c")
    game.do("select a")
    assert "2524" in game.offers("move")
    game.do("select b")
    said = game.refusal("move 2523")
    assert (said.cites, said["unit"]) == ({"baltic"}, "b")


def test_a_ship_that_has_left_the_baltic_is_penned_no_more():
    game = north("a ussr ss 2526", off="21.66c")
    game.override("move a 2523")
    game.do("select a")
    assert {"2522", "2524", "2525"} <= game.offers("move")


@pytest.mark.parametrize(
    "units,route,setting,cited",
    [
        ("a ussr ss 2526, b eastern cuba ss 2526", ["2524"], {}, True),
        ("a ussr ss 2526, b ussr ss 2526", ["2728"], {}, True),
        ("a ussr ss 2526, b ussr ss 2526", ["2525"], {}, False),
        ("a ussr ss 2526, b ussr ss 2526", ["2524", "2525"], {}, False),
        ("a eastern cuba ss 2526, b eastern cuba ss 2526", ["2524"], {}, False),
        ("a ussr ss 2526, b ussr ss 2526", ["2524"], {"off": "21.66c", "warn": "baltic"}, False),
    ],
)
def test_its_freedom_is_cited_as_it_leaves(units, route, setting, cited):
    game = north(units, **setting)
    for where in route:
        said = game.do(f"select a, select b, move {where}")
    assert ("21.66c" in said.cites) == cited


def test_a_map_that_lacks_one_of_its_hexes_has_no_canal():
    assert not rules_for(on="stub").charts.world.has_canal


def test_it_is_entered_and_left_only_at_its_ends():
    setting = {"on": "gulf", "territory": "ussr 2526 2527 2627 2728", "off": "21.66b"}
    game = north("a ussr cd 2627, b ussr cd 2626", **setting)
    assert game.do("select a, move 2626")["route"] == ["2627", "2527", "2526", "2626"]
    assert game.do("select b, move 2527")["route"] == ["2626", "2526", "2527"]


def test_an_enemy_invader_is_no_garrison_of_it():
    units = "a us ss 2525, b us 2526, c us 2527, d us 2627, foe ussr 2728 origin=2730"
    assert not moves(units, side="western", control={"2728": "western"}) & ARCTIC


def test_where_there_is_no_canal_its_hexes_are_not_blamed():
    game = north("a us ss 2526", side="western", off="21.66a", terrain="lock 2728")
    game.do("select a")
    assert game.refusal("move 2729").cites == {"passages"}


def test_a_ship_in_it_cannot_join_an_attack():
    game = north("a ussr cd 2729, b ussr surf-a 2627, foe us cd 2728", "naval-combat")
    game.do("attack 2728")
    assert game.refusal("commit b").cites == {"21.66b"}


def test_a_warning_about_second_attacks_lets_no_ship_attack_from_it():
    units = "inside ussr surf-a 2627, a ussr cd 2729, foe us cd 2728, other us cd 2729"
    game = north(units, "naval-combat", warn="naval-combat")
    game.do("attack 2728, commit a")
    game.result("NE")
    assert "has attacked" in game.do("attack 2729").about("Warning")
    game.do("cancel")
    game.override("remove inside")
    game.override("move a 2627")
    assert "attacked already" in game.refusal("attack 2728")
    game.override("move other 2527")
    assert game.refusal("attack 2527").cites == {"21.66b"}


def test_one_ships_freedom_does_not_free_the_rest_of_the_baltic_fleet():
    game = north("a ussr ss 2526, b ussr ss 2526", off="21.66c")
    game.override("move a 2523")
    game.do("select a, deselect, select b")
    assert game.offers("move") == {"2525"}


def test_an_allys_ship_is_not_penned_in_the_baltic_on_a_voyage_too_long():
    game = north("a eastern east-europe cd 2526", off="21.66c", warn="sailing")
    assert game.do("select a, move 2522").about("Warning").cites == {"sailing"}
