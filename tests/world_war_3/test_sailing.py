"""Naval movement: range, passages, and the transit attacks on the way."""

import pytest
from world_war_3.staging import THREE, span, stage


def sail(units, **setting):
    return stage("naval-movement", units, **{"on": "strip"} | setting)


@pytest.mark.parametrize(
    "ship,setting,furthest",
    [
        ("cd", {}, "0104"),
        ("ss", {}, "0109"),
        ("surf-a", {}, "0115"),
        ("cd", {"terrain": "sea 0102, water 0102-0103"}, "0104"),
        ("cd", {"terrain": "land 0103"}, "0102"),
        ("cd", {"terrain": "land 0103, port 0103"}, "0102"),
        ("cd", {"terrain": "ice 0103"}, "0102"),
        ("cd", {"terrain": "isthmus 0102-0103"}, "0102"),
        ("cd", {"territory": "iran 0102, ussr 0103"}, "0104"),
        ("cd", {"terrain": "strait 0103", "territory": "ussr 0103"}, "0104"),
        ("cd", {"terrain": "lock 0103", "territory": "ussr 0103"}, "0102"),
        ("cd", {"terrain": "lock 0101", "territory": "ussr 0101"}, "0104"),
        ("cd", {"terrain": "lock 0103", "territory": "us 0103"}, "0104"),
        ("cd", {"terrain": "lock 0103", "territory": "iran 0103"}, "0104"),
        ("cd", {"terrain": "lock 0103"}, "0104"),
    ],
)
def test_how_far_a_ship_sails(ship, setting, furthest):
    game = sail(f"a us {ship} 0101", **setting)
    game.do("select a")
    assert game.offers("move") == span("0102", furthest)


def test_a_voyage_in_legs_spends_one_allowance():
    game = sail("a us cd 0105, foe ussr merchant 0106")
    said = game.do("select a, move 0107")
    assert (said.figures("cost route"), said.cites) == ((2, ["0105", "0106", "0107"]), {"sailing"})
    game.do("select a")
    assert game.offers("move") == {"0106", "0108"}
    game.do("move 0106")
    assert "no movement left" in game.refusal("select a")
    assert game.tracks.control == {}
    assert game.do("done")["phase"] == "naval movement"
    assert (game.step, game["a"].spent) == ("naval-combat", 0)


def test_a_fleet_is_selected_without_its_coastal_craft_and_troops():
    units = "a us ss 0101, b us merchant 2 0101, slow us cd 0101, army us 0101, gun us icbm 0101"
    game = sail(units, terrain="port 0101", territory="us 0101")
    assert game.offers("select") == {"a", "b", "slow", "army"}
    assert "does not move" in game.refusal("select gun")
    assert game.do("select-all 0101")["units"] == ["a", "b"]
    assert game.offers("move") == span("0102", "0109")
    assert "finish with it" in game.refusal("done")


LOCK = {"terrain": "lock 0103", "territory": "ussr 0101..0104"}


@pytest.mark.parametrize(
    "goal,setting,words,cite",
    [
        ("0101", {}, "0101 already", "sailing"),
        ("0103", {"terrain": "land 0102"}, "No way leads", "sailing"),
        ("0105", {}, "4 hexes away by sea, and the group has 3", "sailing"),
        ("0104", LOCK, "The enemy holds 0103", "passages"),
        ("0104", LOCK | {"terrain": "lock 0101 0103"}, "The enemy holds 0103", "passages"),
        ("0105", LOCK, "4 hexes away", "sailing"),
    ],
)
def test_a_refused_voyage_says_what_is_in_the_way(goal, setting, words, cite):
    game = sail("a us cd 0101", **setting)
    game.do("select a")
    assert game.refusal(f"move {goal}").about(words).cites == {cite}


def test_range_can_be_set_to_warn():
    game = sail("a us cd 0101", warn="sailing")
    assert game.do("select a, move 0106").about("Warning").figures("cost left") == (5, 3)
    assert game.do("select a, move 0107").about("Warning").figures("cost left") == (1, 0)
    game = sail("a us cd 0101", warn="sailing", **LOCK)
    game.do("select a")
    assert game.refusal("move 0104").cites == {"passages"}


@pytest.mark.parametrize("goal", ["0102", "0104"])
def test_a_closed_lock_can_be_set_to_warn(goal):
    game = sail(
        "a us cd 0101", warn="passages", terrain="lock 0101 0102", territory="ussr 0101 0102"
    )
    warnings = game.do(f"select a, move {goal}").about("Warning")
    assert (len(warnings.notes), warnings["hex"], game["a"].hex) == (1, "0102", goal)


def test_a_way_round_a_closed_lock_is_taken_before_one_through_it():
    setting = {"on": "field", "terrain": "lock 0606", "territory": "ussr 0606"}
    game = sail("a us cd 0604", warn="sailing", **setting)
    said = game.do("select a, move 0608")
    assert said.first.figures("cost left") == (5, 3) and "0606" not in said["route"]


def passing(enemies, fleet="a us surf-b 0101", **setting):
    game = sail(f"{fleet}, {enemies}", **setting)
    game.do("select-all 0101" if "select-all 0101" in game.offers() else "select a")
    game.do("move 0112")
    return game


@pytest.mark.parametrize(
    "enemy,hexes",
    [
        ("ussr ss 0106", span("0105", "0107")),
        ("ussr surf-a 0106", span("0104", "0108")),
        ("ussr cd 0101", {"0102"}),
        ("ussr cd 0113", {"0112"}),
        ("ussr cd 0114", set()),
        ("ussr merchant 0106", set()),
        ("iran cd 0106", set()),
        ("us cd 0106", set()),
    ],
)
def test_ships_may_be_attacked_where_they_enter_an_enemy_zone(enemy, hexes):
    game = passing(f"foe {enemy}")
    assert game.due == ("eastern" if hexes else "western")
    if hexes:
        assert game.offers("attack") == hexes
        assert game.do("pass")["side"] == "eastern"
    assert (game.step, game["a"].hex) == ("naval-movement", "0112")


def test_the_hex_that_ships_leave_is_not_entered():
    game = sail("a us cd 0105, foe ussr cd 0104")
    game.do("select a, move 0107")
    assert game["a"].hex == "0107"


def test_a_refused_transit_attack_says_why():
    game = passing("foe ussr ss 0104, next ussr ss 0109, barge ussr merchant 0107")
    assert "do not enter" in game.refusal("attack 0101")
    assert "No warship of yours" in game.refusal("attack 0107")
    game.do("attack 0103")
    game.result("NE")
    assert "has attacked" in game.refusal("attack 0104")
    assert "No warship of yours" in game.refusal("attack 0107")


def test_survivors_sail_on_from_where_they_were_attacked():
    game = passing("foe ussr ss 0108, early ussr ss 0103, late ussr ss 0111")
    assert game.do("attack 0107")["hex"] == "0107"
    assert (game.offers("withdraw"), game.odds.cites) == ({"foe"}, {"transit", "naval-combat"})
    game.result("NE")
    assert (game["a"].hex, game.tracks.targets) == ("0107", ())
    assert game.offers("attack") == span("0110", "0112")
    game.do("attack 0110")
    game.result("D1")
    assert (game.step, game["a"].sunk) == ("naval-movement", True)


def test_a_sunk_fleet_draws_no_more_attacks():
    game = passing("foe ussr ss 0104, late ussr ss 0111")
    game.do("attack 0104")
    game.result("D1")
    assert game.step == "naval-movement"


def test_a_transit_attack_called_off_leaves_the_choice_open():
    game = passing("foe ussr ss 0104")
    game.do("attack 0104, cancel")
    assert (game.offers("attack"), game["a"].hex) == (span("0103", "0105"), "0101")


@pytest.mark.parametrize(
    "soviet,chinese,order",
    [
        ("0104", "0105", ["eastern", "asian"]),
        ("0105", "0104", ["asian", "eastern"]),
        ("0104", "0104", ["eastern", "asian"]),
        ("0101", "0102", ["eastern", "asian"]),
        ("0103", "0101", ["eastern", "asian"]),
        ("0113", "0112", ["asian", "eastern"]),
    ],
)
def test_the_enemy_that_could_strike_sooner_chooses_first(soviet, chinese, order):
    game = passing(f"foe ussr cd {soviet}, other china cd {chinese}", sides=THREE)
    assert [game.do("pass")["side"] for _ in order] == order
    assert game.due == "western"


def test_only_the_passing_ships_are_attacked():
    game = passing("foe ussr ss 0104, b us merchant 0104, other china merchant 0104", sides=THREE)
    game.do("attack 0104")
    assert (game.odds["defense"], game.offers("target")) == (4, set())


@pytest.mark.parametrize("terrain,shift", [("strait", 2), ("lock", 2), ("port", 0)])
def test_a_restricted_passage_is_worth_two_columns(terrain, shift):
    game = passing("foe ussr ssn 0104", terrain=f"{terrain} 0104", territory="us 0104")
    game.do("attack 0104")
    assert game.odds.figures("odds shift column") == ("1:1", shift, "2:1" if shift else "1:1")


def test_ships_removed_by_override_do_not_sail_on_when_they_are_put_back():
    game = passing("foe ussr ss 0104", fleet="a us surf-b 0101, b us surf-b 0101")
    game.override("remove b")
    game.override("add b 0120")
    game.do("pass")
    assert (game["a"].hex, game["b"].hex) == ("0112", "0120")


def test_a_ship_beyond_the_reach_of_its_missiles_keeps_its_transit_attack():
    game = passing("foe ussr ss 0104, far ussr surf-a 0111")
    game.do("attack 0104")
    game.result("NE")
    assert game.offers("attack") == span("0109", "0112")
