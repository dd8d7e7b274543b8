"""Land movement: costs, zones, stacking, overruns and the ground taken."""

import pytest
from world_war_3.staging import AROUND, span, stage

HOME = "us 0101..0120"


def march(units, **setting):
    game = stage("land-movement", units, **{"on": "strip"} | setting)
    game.do("select a")
    return game


@pytest.mark.parametrize(
    "unit,setting,furthest",
    [
        ("us", {}, "0104"),
        ("us", {"territory": HOME}, "0107"),
        ("us supply", {"territory": HOME}, "0107"),
        ("us self-defence", {"territory": HOME}, "0105"),
        ("us !supplied", {"territory": HOME}, "0104"),
        ("us", {"territory": HOME, "terrain": "rough 0102"}, "0106"),
        ("us", {"territory": HOME, "terrain": "rough 0101"}, "0107"),
        ("us", {"territory": "ussr 0101..0120"}, "0104"),
        ("us", {"terrain": "sea 0103"}, "0102"),
        ("us", {"terrain": "ice 0103"}, "0102"),
        ("us", {"terrain": "water 0102-0103"}, "0102"),
        ("us", {"terrain": "isthmus 0102-0103, land 0104"}, "0104"),
        ("us", {"territory": "iran 0103"}, "0102"),
        ("us", {"surprise": 4}, "0104"),
        ("western ussr", {"surprise": 4, "turn": 4}, "0105"),
        ("western ussr", {"surprise": 4, "turn": 5}, "0104"),
        ("western ussr supply", {"surprise": 4}, "0104"),
    ],
)
def test_how_far_a_unit_marches(unit, setting, furthest):
    assert march(f"a {unit} 0101", **setting).offers("move") == span("0102", furthest)


def test_a_march_takes_the_ground_that_it_crosses():
    game = march("a us 0101, b us 0110", terrain="industry 0103")
    said = game.do("move 0104")
    assert said.first.figures("cost route") == (6, ["0101", "0102", "0103", "0104"])
    assert said.first.cites == {"marching"}
    assert said.about("hands").figures("place holder") == ("0103", "western")
    assert len(said.about("hands").notes) == 1
    assert set(game.tracks.control) == {*span("0101", "0104"), "0110"}
    assert "no movement left" in game.refusal("select a")


def test_ground_won_back_is_simply_its_countrys_again():
    game = march("a us 0101", territory=HOME, control={"0102": "eastern", "0105": "eastern"})
    game.do("move 0102")
    assert game.tracks.control == {"0105": "eastern"}


def test_ground_already_held_is_not_taken_again():
    said = march("a us 0101", territory=HOME, terrain="industry 0102").do("move 0102")
    assert "ground" not in said.cites


@pytest.mark.parametrize(
    "other,lost", [("ussr icbm", True), ("ussr sac", True), ("us icbm", False), ("ussr cd", False)]
)
def test_nuclear_counters_are_lost_with_their_hex(other, lost):
    game = march(f"a us 0101, b {other} 0102")
    said = game.do("move 0103")
    assert (game["b"].points == 0, "lost with its hex" in said) == (lost, lost)


def test_a_move_in_legs_spends_one_allowance():
    game = march("a us 0101", territory=HOME)
    game.do("move 0103, select a, move 0106, select a")
    assert game.offers("move") == {"0105", "0107"}
    assert game.refusal("move 0108").figures("cost left") == (2, 1)


def test_a_group_goes_at_the_pace_of_its_slowest():
    game = march("a us 0101, b us supply 0103", territory=HOME)
    game.do("move 0103, select-all 0103")
    assert game.offers("move") == span("0101", "0107") - {"0103"}


@pytest.mark.parametrize(
    "units,cites",
    [
        ("a ussr 0101, b eastern cuba 0101", {"surprise", "surprise-size"}),
        ("a ussr supply 0101, b eastern cuba 0101", set()),
        ("a eastern cuba !supplied 0101, b ussr supply 0101", {"unsupplied"}),
    ],
)
def test_a_march_cites_what_changed_its_allowance(units, cites):
    game = march(units, side="eastern", surprise=4)
    game.do("select b")
    assert game.refusal("move 0110").cites == {"marching", *cites}
    assert game.do("move 0102").cites == {"marching", *cites}


@pytest.mark.parametrize(
    "goal,others,setting,words,cites",
    [
        ("0101", "", {}, "0101 already", {"marching"}),
        ("0103", "", {"terrain": "sea 0102"}, "No way leads", {"marching"}),
        ("0102", "b ussr 0102", {}, "0102 holds enemy", {"marching"}),
        ("0104", "b ussr 0104", {}, "0104 holds enemy", {"marching"}),
        ("0103", "b ussr 0102", {}, "0102 holds enemy", {"marching"}),
        ("0104", "b ussr 0103", {}, "stop in the enemy zone at 0102", {"land-zones"}),
        ("0103", "", {"territory": "iran 0102"}, "Iran is neutral", {"neutrals"}),
        ("0103", "", {"territory": "iran 0102, iraq 0103"}, "Iraq is neutral", {"neutrals"}),
        ("0105", "", {}, "costs 8 to reach, and the group has 6", {"marching"}),
    ],
)
def test_a_refused_march_says_what_is_in_the_way(goal, others, setting, words, cites):
    assert (
        march(f"a us 0101, {others}", **setting).refusal(f"move {goal}").about(words).cites == cites
    )


@pytest.mark.parametrize("unit", ["cd", "icbm"])
def test_only_land_units_march(unit):
    game = stage("land-movement", f"a us {unit} 0101", on="strip")
    assert "not a land unit" in game.refusal("select a")


@pytest.mark.parametrize(
    "enemy,setting,cites",
    [
        ("ussr", {}, {"land-zones"}),
        ("ussr supply", {}, set()),
        ("ussr cd", {}, set()),
        ("ussr", {"terrain": "water 0605-0606"}, set()),
        ("ussr", {"off": "6.61"}, {"land-zones"}),
        ("us", {}, set()),
        ("ussr self-defence", {"territory": "ussr 0606"}, {"land-zones", "6.61"}),
        ("ussr self-defence", {"territory": "ussr 0606", "off": "6.61"}, set()),
        ("ussr self-defence", {"territory": "ussr 0605 0606"}, {"land-zones"}),
        ("ussr self-defence", {"territory": "ussr 0605 0606", "off": "6.61"}, {"land-zones"}),
        ("iran self-defence", {"territory": "iran 0606"}, set()),
        ("iran", {"territory": "iran 0606"}, set()),
    ],
)
def test_whose_zone_stops_a_march(enemy, setting, cites):
    game = march(f"a us 0604, b {enemy} 0606", on="field", **setting)
    assert game.do("move 0605").cites == {"marching", *cites}
    game.do("select a")
    assert ("move 0604" in game.offers()) == (not cites)
    if cites:
        assert game.refusal("move 0604").about("has stopped").cites == cites


def test_a_zone_that_needs_no_erratum_is_cited_without_it():
    units = "a us 0604, guard ussr self-defence 0606, tank ussr 0505, b us 0705, c ussr cd 0605"
    game = march(units, on="field", territory="ussr 0606")
    assert game.do("move 0605").first.cites == {"marching", "land-zones"}


def test_friends_and_absent_zones_are_not_cited_for_a_halt():
    units = "a us 0604, guard ussr self-defence 0606, b us 0705, dump ussr supply 0505"
    game = march(units, on="field", territory="ussr 0606")
    assert game.do("move 0605").first.cites == {"marching", "land-zones", "6.61"}


def test_a_unit_may_leave_the_zone_that_it_starts_in():
    assert march("a us 0105, b ussr 0106").offers("move") == span("0102", "0104")
    assert march("a us 0105, b ussr 0106").refusal("move 0101")["cost"] == 8


def test_no_march_goes_on_through_a_zone():
    game = march("a us 0605, b ussr 0606", on="field")
    assert game.offers("move") & AROUND == {"0506", "0706"}


def test_a_halted_unit_halts_its_group():
    game = march("a us 0104, b us supply 0105, foe ussr 0106")
    game.do("move 0105, select b, select a")
    assert game.offers("move") == set()
    game.do("drop a")
    assert "0104" in game.offers("move")


@pytest.mark.parametrize(
    "mover,there,fits",
    [
        ("4", "us 6", True),
        ("5", "us 6", False),
        ("1", "us 10", False),
        ("10", "us supply 6", True),
        ("10", "us self-defence 6", True),
        ("supply 5", "us 11", True),
    ],
)
def test_a_hex_holds_ten_mobile_points(mover, there, fits):
    game = march(f"a us {mover} 0101, b {there} 0102", territory=HOME)
    assert game.offers("move") == span("0102" if fits else "0103", "0107")
    if not fits:
        assert game.refusal("move 0102").about("only 10").cites == {"stacking"}


def test_an_overstacked_hex_cannot_move_as_one():
    assert march("a us 11 0101").offers("move") == set()


@pytest.mark.parametrize(
    "attacker,defender,can",
    [
        ("5", "1", True),
        ("4", "1", False),
        ("10", "2", True),
        ("9", "2", False),
        ("1", "supply 3", True),
        ("supply 5", "supply", False),
        ("5 !supplied", "1", False),
        ("11", "1", False),
        ("5", "cd", False),
    ],
)
def test_an_overrun_needs_five_to_one_in_supply(attacker, defender, can):
    game = march(f"a us {attacker} 0101, b ussr {defender} 0102")
    assert game.offers("overrun") == ({"0102"} if can else set())


@pytest.mark.parametrize("terrain,cost", [("", 3), ("rough 0102", 4)])
def test_an_overrun_costs_one_more_than_the_hex_and_clears_it(terrain, cost):
    game = march("a us 5 0101, b ussr 0102, c ussr supply 0102, d ussr cd 0102", terrain=terrain)
    assert game.do("overrun 0102").about("is overrun").cites == {"overrun"}
    assert (game.at("0102"), game["a"].spent) == ({"a": 5, "d": 1}, cost)
    assert game.tracks.control["0102"] == "western"


@pytest.mark.parametrize("start,can", [("0102", True), ("0101", False)])
def test_an_overrun_must_be_paid_for(start, can):
    game = march(f"a us 5 {start}, b ussr 0106", territory=HOME)
    game.do("move 0105, select a")
    assert game.offers("overrun") == ({"0106"} if can else set())
    if can:
        game.do("overrun 0106")
        assert game["a"].spent == 6
    else:
        assert game.refusal("overrun 0106").figures("cost left") == (3, 2)


def test_a_refused_overrun_gives_its_figures():
    game = march("a us 9 0101, b ussr 2 0102, c ussr 0103")
    assert game.refusal("overrun 0102").figures("needed attack") == (10, 9)
    assert "not next to" in game.refusal("overrun 0103")
    assert "no enemy land units" in game.refusal("overrun 0104")


def test_the_phase_ends_and_allowances_are_restored():
    game = march("a us 0101, b ussr 0103")
    assert game.do("move 0102, done")["phase"] == "land movement"
    assert (game.step, game["a"].spent) == ("land-combat", 0)


@pytest.mark.parametrize(
    "warn,units,action",
    [
        ("marching", "a us 0604", "move 0610"),
        ("stacking", "a us 5 0604, b us 6 0605", "move 0605"),
        ("overrun", "a us 0604, b ussr 0605", "overrun 0605"),
        ("unsupplied", "a us 5 !supplied 0604, b ussr 0605", "overrun 0605"),
    ],
)
def test_a_limit_set_to_warn_is_passed_with_a_warning(warn, units, action):
    game = march(units, on="field", warn=warn)
    assert (action in game.offers()) == (warn == "stacking")
    assert game.do(action).about("Warning").cites == {warn}
    assert game["a"].hex == action[-4:]


def test_a_unit_that_has_overspent_has_nothing_left():
    game = march("a us 0101", warn="marching")
    assert game.do("move 0106")["cost"] == 10
    assert game.do("select a, move 0107").about("Warning").figures("cost left") == (2, 0)
    game.do("select a")
    assert "already" in game.refusal("move 0107")


def test_supply_alone_never_overruns_even_with_a_warning():
    game = march("a us supply 0101, b ussr 0102", warn="overrun")
    assert game.refusal("overrun 0102").figures("needed attack") == (5, 0)


def test_marching_on_from_a_halt_can_be_set_to_warn():
    game = march("a us 0104, b ussr 0106", warn="land-zones")
    said = game.do("move 0105, select a, move 0104")
    assert (said.about("Warning").cites, game["a"].spent) == ({"land-zones"}, 3)
    game = march("a us 0104, b ussr 0106", warn="marching")
    game.do("move 0105, select a")
    assert "has stopped" in game.refusal("move 0104")
    assert "already" in game.refusal("move 0105")


def test_a_march_too_long_goes_round_a_zone_with_only_that_warning():
    game = march("a us 0604, b ussr 0606", on="field", warn="marching")
    said = game.do("move 0608")
    assert said.about("Warning").cites == {"marching"} and AROUND.isdisjoint(said["route"])
