"""The ground: what it costs, the road bonus (8.4), cover and sight."""

import pytest
from ss_panzer.staging import german, offered, play, position, preview, refusal, ruling, soviet

GROUND = {
    "1009": "woods",
    "1010-1009": "stream",
    "1110": "trench",
    "1111": "marsh",
    "1010-1011": "ditch",
    "1010-0911": "river",
    "0910": "marsh",
    "1010-0910": ("road", "river"),
}
AROUND = ("1009", "1110", "1111", "1011", "0911", "0910")
ROAD = {"1001-1002": "road", "1002-1003": "road", "1003-1004": "road", "1004-1005": "stream"}


@pytest.mark.parametrize(
    ("mover", "costs"),
    [
        (soviet(type="tank"), ["6", "1", None, "6", None, "1"]),
        (german(type="recon"), ["6", "3", None, "6", None, "1"]),
        (german(type="infantry"), ["6", "3", None, "6", None, "0.5"]),
        (soviet(type="gun"), ["6", "1", None, "6", None, "0.5"]),
        (soviet(type="airborne"), ["6", "1", "3", "3", "6", "1"]),
    ],
)
def test_the_terrain_chart_for_a_unit_of_factor_3_on_the_one_hex_it_always_gets(mover, costs):
    mover = mover | {"hex": "1010", "factor": 3, "movement": 1}
    match = position({"mover": mover}, "select mover", side=mover["side"], terrain=GROUND)
    answers = [match.check(mover["side"], f"move {where}") for where in AROUND]
    assert [answer.facts["cost"] if answer.legal else None for answer in answers] == costs


@pytest.mark.parametrize(("own", "cost"), [(soviet, "4"), (german, "6")])
def test_a_trench_beyond_a_stream_adds_1_for_the_soviets_and_a_factor_for_the_germans(own, cost):
    mover, ground = own("1010", factor=3, movement=1), {"1009": "trench", "1010-1009": "stream"}
    match = position({"mover": mover}, "select mover", side=mover["side"], terrain=ground)
    assert ruling(match, "move 1009").facts["cost"] == cost


def test_units_that_differ_in_factor_or_type_do_not_share_their_costs():
    units = {
        "light": soviet("1010", factor=1, movement=1),
        "heavy": soviet("1010", factor=2, movement=1),
        "foot": soviet("1010", factor=2, movement=1, type="airborne"),
    }
    match, costs = position(units, terrain=GROUND), []
    for key in units:
        play(match, f"select {key}")
        costs.append(ruling(match, "move 1011").facts["cost"])
        play(match, "deselect")
    assert costs == ["2", "4", "2"]


@pytest.mark.parametrize(
    ("kind", "start", "goal", "cost", "bonus"),
    [
        ("infantry", "1001", "1004", "1.5", True),
        ("engineer", "1003", "1005", "1.5", True),
        ("gun", "1004", "1005", "1", False),
        ("infantry", "1005", "1007", "2", False),
        ("gun", "1006", "1007", "1", False),
        ("assault-gun", "1001", "1004", "3", False),
        ("recon", "1001", "1004", "3", False),
        ("airborne", "1001", "1004", "3", False),
    ],
)
def test_the_road_bonus_is_for_motorized_units_that_are_no_vehicles(kind, start, goal, cost, bonus):
    match = position({"mover": soviet(start, type=kind)}, "select mover", terrain=ROAD)
    answer = ruling(match, f"move {goal}")
    assert (answer.facts["cost"], answer.cites) == (cost, ["SSP-base-costs", *["SSP-8.4"] * bonus])


def test_a_truck_spends_its_last_half_point_on_the_road():
    units = {"mover": soviet("1001", type="infantry", movement=1)}
    match = position(units, "select mover", "move 1002", terrain=ROAD)
    assert sorted(offered(match, "move")) == ["1001", "1003"]


@pytest.mark.parametrize(
    ("kind", "numbers", "cost"),
    [
        ("tank", {"road": 25}, "0.75"),
        ("tank", {"road": 99}, "2.75"),
        ("tank", {"road": 0}, "0.25"),
        ("gun", {"trucked_road": 99}, "2.75"),
        ("gun", {"trucked_road": 0}, "0.25"),
    ],
)
def test_an_owners_road_rate_is_rounded_down_to_twelfths_and_never_free(kind, numbers, cost):
    units = {"mover": soviet("1001", type=kind)}
    match = position(units, "select mover", terrain=ROAD, numbers=numbers)
    assert ruling(match, "move 1004").facts["cost"] == cost


def test_a_tank_spends_its_last_fraction_on_an_owners_cheap_road():
    units = {"mover": soviet("1001", movement=1)}
    match = position(units, "select mover", "move 1004", terrain=ROAD, numbers={"road": 25})
    assert offered(match, "move") == ["1003"]


@pytest.mark.parametrize(
    ("terrain", "kind", "hit_on"),
    [
        ("trench", "tank", 3),
        ("trench", "infantry", 2),
        (("trench", "village"), "tank", 2),
        (("trench", "village"), "infantry", 2),
        (("hill", "balka"), "tank", 2),
    ],
)
def test_the_best_cover_counts_once_and_a_trench_hides_no_vehicle(terrain, kind, hit_on):
    units = {"firer": soviet("1008"), "target": german("1010", type=kind)}
    shot = preview(position(units, "select firer", "fire target", terrain={"1010": terrain}))
    assert shot.facts["hit_on"] == hit_on
    assert [item.value for item in shot.items if item.label == "Cover"] == ["-1"] * (hit_on == 2)


@pytest.mark.parametrize("where", ["0107", "0108", "0220"])
def test_a_long_gun_sees_as_far_as_it_fires(where):
    match = position({"firer": soviet("0101", range=20), "target": german(where)}, "select firer")
    assert offered(match, "fire") == ["target"]


def test_woods_block_sight_and_the_limit_can_be_set_to_warn():
    units, woods = {"firer": soviet("1008"), "target": german("1010")}, {"1009": "woods"}
    strict = position(units, "select firer", terrain=woods)
    assert refusal(strict, "fire target") == "firer cannot see 1010. [SSP-base-sight]"
    lenient = position(units, "select firer", terrain=woods, warn=("SSP-base-sight",))
    assert "Warning: firer cannot see 1010" in ruling(lenient, "fire target").text
