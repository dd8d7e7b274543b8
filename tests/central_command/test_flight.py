"""Helicopters: flying, passing enemy air, and delivering supply."""

from central_command.gulf import (
    DEFILE,
    GUNSHIP,
    RING,
    TRANSPORT,
    Table,
    several,
    soviet,
    us,
)


def air_over(*hexes):
    return {f"migs-{where}": soviet(kind="air", over=where) for where in hexes}


def test_a_helicopter_lands_wherever_nothing_bars_it():
    table = Table(
        terrain={"0910": "sea", "1111": "mountain"},
        cobra=us("1010", GUNSHIP, movement=1),
        enemy=soviet("0911"),
        jets=us(kind="air", over="1111"),
        **air_over("1009", "1515"),
        **several(4, us("1011")),
        **several(3, us("1110"), "fewer"),
    )
    assert table.play("select cobra").offers("move") == ["1110", "1111"]
    table.refuses("move 1010", "flight", "already there")
    table.refuses("move 0910", "6.1")
    table.refuses("move 0911", "flight", "in the way")
    table.refuses("move 1009", "6.2a")
    table.refuses("move 1011", "stacking")
    assert table.refuses("move 1012", "flight", "out of reach")["left"] == "1"


def test_a_flight_over_the_sea_says_so():
    table = Table(terrain=DEFILE, cobra=us("1010", GUNSHIP)).play("select cobra, move 1210")
    assert table.cited("flies") == "flight 6.1"


def test_a_helicopter_goes_round_air_units_but_straight_through_zones():
    def flight(movement, **others):
        table = Table(cobra=us("1010", GUNSHIP, movement=movement), **others)
        table.play("select cobra, move 1013")
        return table.said("flies").facts["cost"], table.due[1]

    assert flight(4, **air_over("1011")) == flight(4, **air_over("1012")) == ("4", "movement")
    assert flight(3, **air_over("1011")) == flight(3, **air_over("1012")) == ("3", "interception")
    assert flight(3, **air_over("1010")) == ("3", "movement")
    zones = {"east": soviet("1212"), "west": soviet("0812")}
    assert flight(4, **air_over("1011"), **zones) == ("4", "movement")


def test_a_1_destroys_a_helicopter_and_ends_the_rolls():
    def passing():
        table = Table(cobra=us("1010", GUNSHIP, movement=3), **air_over("1011", "1012"))
        return table.play("select cobra, move 1013")

    table = passing().play("2")
    assert table.said("Unharmed").facts["hex"] == "1011" and table.cited("Unharmed") == "6.2b"
    assert table.play("1").said("Shot down").facts["hex"] == "1012"
    assert table["cobra"].eliminated
    assert passing().play("1").due == ("us", "movement")
    assert passing().play("6, 2")["cobra"].hex == "1013"


def test_waived_a_helicopter_flies_beyond_its_allowance_but_not_onto_the_enemy():
    table = Table(
        warn=("CC-base-flight",), cobra=us("1010", GUNSHIP, movement=2), enemy=soviet("1505")
    )
    table.play("select cobra").refuses("move 1505", "flight", "in the way")
    assert table.warns("move 1015") == ["flight"]
    assert table.said("flies").facts["cost"] == "5"


def test_supply_is_delivered_to_own_ground_units_within_six_hexes():
    table = Table(
        huey=us("1004", TRANSPORT),
        near=us("1010", supplied=False),
        escort=us("1010", GUNSHIP),
        far=us("1011", supplied=False),
        served=us("1005", air_supplied=True),
        cobra=us("1006", GUNSHIP),
        guards=us("1007", "garrison"),
        enemy=soviet("0804"),
    )
    assert table.play("select huey").offers("deliver") == ["1010"]
    assert table.refuses("deliver 1011", "delivery", "No route")["radius"] == 6
    for where in ("1005", "1006", "1007", "0804", "1003"):
        table.refuses(f"deliver {where}", "delivery", "No ground unit")
    assert table.play("deliver 1010").cited("supplies") == "delivery"
    assert table["near"].supplied and not table["escort"].air_supplied
    assert table["huey"].hex == "1004" and table.tracks.moved == ("huey",)


def test_a_delivery_cites_enemy_air_only_if_it_is_on_the_route():
    for where, clauses in (("1011", "delivery 16.3b"), ("1515", "delivery")):
        table = Table(huey=us("1010", TRANSPORT), rifles=us("1012"), **air_over(where))
        assert table.play("select huey, deliver 1012").cited("supplies") == clauses


def test_who_cannot_deliver():
    def selected(helicopter, **others):
        return Table(mover=helicopter, rifles=us("1012"), **others).play("select mover")

    selected(us("1010", GUNSHIP)).refuses("deliver 1012", "delivery", "Only a transport")
    selected(us("1010", TRANSPORT, supplied=False)).refuses("deliver 1012", "delivery", "itself")
    selected(us("1010", TRANSPORT), **air_over("1010")).refuses("deliver 1012", "16.3a")


def test_waived_a_delivery_goes_any_distance_but_never_through_the_enemy():
    table = Table(
        warn=("CC-base-delivery",),
        huey=us("0101", TRANSPORT),
        far=us("0115"),
        ringed=us("1010"),
        **{f"enemy-{where}": soviet(where) for where in RING},
    )
    table.play("select huey").refuses("deliver 1010", "delivery", "No route")
    assert table.warns("deliver 0115") == ["delivery"]
    assert len(table.said("supplies").facts["route"]) == 15


def test_a_detour_round_enemy_air_is_paid_for_before_a_passenger_boards():
    table = Table(huey=us("1010", TRANSPORT, movement=4), rifles=us("1012"), **air_over("1011"))
    moves = table.play("select huey, lift rifles").offers("move")
    assert "1013" in moves and "1014" not in moves


def test_air_in_the_first_hex_of_a_flight_draws_a_roll_and_a_passenger_takes_its_prize_after_it():
    table = Table(
        terrain={"1012": "airfield"},
        huey=us("1010", TRANSPORT, movement=2),
        rifles=us("1010"),
        **air_over("1011"),
    )
    table.play("select huey, lift rifles, move 1012")
    assert table.due[1] == "interception" and table.tracks.control == {}
    assert table.play("2").tracks.control == {"1012": "us"}


def test_a_pair_in_flight_lands_only_on_ground_open_to_its_c():
    table = Table(
        side="soviet",
        terrain={"1011": "marsh"},
        hook=soviet("1010", TRANSPORT, lift="heavy"),
        bmd=soviet("1010", "bmd", branch="airborne"),
        paras=soviet("1010", branch="airborne", partner="bmd"),
    )
    assert table.play("select hook, lift paras").refuses("move 1011", "lift")["unit"] == "bmd"


def test_a_reacting_flight_does_not_end_under_enemy_air_or_off_the_map():
    table = Table(
        "combat",
        "soviet",
        tanks=soviet("0102", "tank"),
        rifles=us("0101"),
        cobra=us("0303", GUNSHIP),
        **air_over("0201"),
    )
    table.play("attack 0101, commit tanks, declare, done, select cobra")
    assert table.offers("move") == ["0101", "0103", "0202", "0301", "0302"]


def test_a_loaded_helicopter_is_offered_each_hex_with_room_for_two_but_not_its_own():
    table = Table(
        huey=us("1010", TRANSPORT, movement=1),
        lvt=us("1009", "amphibious"),
        marines=us("1009", partner="lvt"),
        rifles=us("1010"),
        guard=us("1009"),
        **several(3, us("1011")),
    )
    assert set(table.play("select huey, lift rifles").offers("move")) == set(RING) - {"1011"}


def test_a_helicopter_that_is_shot_down_at_the_first_of_three_draws_no_more_rolls():
    air = air_over("1011", "1012", "1013")
    table = Table(cobra=us("1010", GUNSHIP, movement=4), **air)
    assert table.play("select cobra, move 1014, 1").due == ("us", "movement")


def test_a_waiver_takes_nothing_from_a_flight_that_is_in_reach():
    table = Table(warn=("CC-base-flight",), huey=us("1010", TRANSPORT), rifles=us("1010"))
    assert table.play("select huey, lift rifles, move 1012").offers("move") == ["1010"]


def test_a_reacting_helicopter_is_not_offered_its_own_hex():
    units = {"tanks": soviet("1009", "tank"), "rifles": us("1010"), "cobra": us("1011", GUNSHIP)}
    table = Table("combat", "soviet", **units)
    table.play("attack 1010, commit tanks, declare, done, select cobra")
    table.refuses("move 1011", "flight", "already there")


def test_the_sea_is_refused_as_the_sea_however_far_off():
    table = Table(terrain={"1015": "sea"}, cobra=us("1010", GUNSHIP, movement=1))
    table.play("select cobra").refuses("move 1015", "6.1")
