"""Stacking, and who holds a prize."""

from central_command.gulf import (
    DEFILE,
    GUNSHIP,
    RING,
    TRANSPORT,
    Table,
    iranian,
    moved,
    several,
    soviet,
    us,
)

from hexside.games.central_command.position import has_room


def test_a_fifth_unit_may_pass_through_a_hex_but_not_stop_in_it():
    table = Table(terrain=DEFILE, mover=us("1010", movement=2), **several(4, us("1011")))
    assert table.play("select mover").offers("move") == ["1008", "1009", "1012"]
    assert table.refuses("move 1011", "stacking")["limit"] == 4
    table = Table(mover=us("1010", stacking_points=1), **several(4, us("1011")))
    table.play("select mover").refuses("move 1011", "stacking 2.1")


def test_a_pair_takes_the_last_place_in_a_hex():
    pair = {"mover": us("1010", "amphibious"), "rider": us("1010", partner="mover")}
    assert moved(Table(**pair, **several(3, us("1011"))), "1011") == ("1", "movement")
    Table(**pair, **several(4, us("1011"))).play("select mover").refuses("move 1011", "stacking")


def test_a_p_joins_its_c_in_a_full_or_overstacked_hex():
    for others in (3, 4):
        table = Table(
            mover=us("1010", partner="lvt"),
            lvt=us("1011", "amphibious"),
            **several(others, us("1011")),
        )
        assert moved(table, "1011") == ("1", "movement")


def test_a_unit_leaves_an_overstacked_hex_freely():
    table = Table(mover=us("1010", movement=1), **several(5, us("1010")))
    assert table.play("select mover").offers("move") == list(RING)


def test_only_a_ground_unit_takes_a_prize_and_only_once():
    """CC-base-victory, CC-base-airheads."""
    table = Table(
        terrain={"1011": "airfield"},
        conditions={"soviet": {"strips": ["1009"], "airheads": ["1110", "1515"]}},
        cobra=us("1010", GUNSHIP),
        **several(4, us("1010"), "rifles"),
    )
    assert table.play("select cobra, move 1011").tracks.control == {"1009": "soviet"}
    assert table.play("select rifles-0, move 1011").cited("us hands") == "victory"
    assert not table.play("select rifles-1, move 1011").all_said("hands")
    assert table.play("select rifles-2, move 1009").tracks.control == {"1009": "us", "1011": "us"}
    assert table.play("select rifles-3, move 1110").cited("is lost") == "airheads"
    assert table.tracks.airheads == {"1515": "soviet"}


PAIR = {"lvt": us("1010", "amphibious"), "marines": us("1010", partner="lvt")}


def test_a_c_takes_a_mounted_p_along_and_leaves_a_dismounted_one():
    table = Table(**PAIR).play("select lvt, move 1011")
    assert (table["marines"].hex, table.tracks.moved) == ("1011", ("lvt", "marines"))
    table = Table(**PAIR).play("dismount marines, select lvt, move 1011")
    assert (table["marines"].hex, table.tracks.moved) == ("1010", ("lvt",))


def test_a_unit_that_moves_again_is_listed_once():
    table = Table(warn=("CC-base-movement",), rifles=us("1010")).play("select rifles, hold")
    table.warns("select rifles")
    assert table.play("hold").tracks.moved == ("rifles",)


def test_a_unit_that_is_lost_takes_no_further_part():
    table = Table("attack", first=us("1009"), second=us("1009"), enemy=soviet("1010"))
    table.play("attack 1010, commit first, commit second, declare, done").override("remove first")
    assert table.play("3").said("Attack on").facts["attack"] == 1


def test_only_the_enemys_air_units_bar_a_hex():
    air = {"jets": us(kind="air", over="1009"), "migs": soviet(kind="air", over="1011")}
    table = Table(cobra=us("1010", GUNSHIP, movement=1), **air).play("select cobra")
    assert set(RING) - set(table.offers("move")) == {"1011"}


def test_an_enemy_engineer_helps_nobody_over_its_river():
    table = Table(
        terrain={"1010-1011": "river"},
        tanks=us("1010", "tank", attack=7),
        sappers=soviet("1011", "engineer"),
    )
    assert table.match.position.works("soviet").assisted == {("1010", "1011")}
    assert not table.match.position.works("us").assisted


def test_a_unit_that_starts_at_a_base_has_not_just_landed():
    table = Table(conditions={"us": {"airheads": ["1010"]}}, huey=us("1010", TRANSPORT))
    assert table.play("select huey, move 1011").cited("flies") == "flight"


def test_neither_a_helicopter_nor_a_neutral_takes_an_airhead():
    table = Table(
        conditions={"soviet": {"airheads": ["1011"]}},
        cobra=us("1010", GUNSHIP),
        guards=iranian("0505"),
        rifles=us("1010"),
    )
    table.override("move guards 1011").override("move guards 0505")
    assert table.play("select cobra, move 1011").tracks.airheads == {"1011": "soviet"}
    assert table.play("select rifles, move 1011").tracks.airheads == {}


def test_each_pair_counts_as_one_of_the_four():
    """CC-base-stacking."""
    pairs = {f"lvt-{n}": us("1011", "amphibious") for n in range(3)}
    pairs |= {f"marines-{n}": us("1011", partner=f"lvt-{n}") for n in range(3)}
    table = Table(**pairs, **several(2, us("1010"), "rifles"))
    table.play("select rifles-0, move 1011, select rifles-1").refuses("move 1011", "stacking")


def test_a_unit_in_a_full_hex_has_room_to_overrun_from_it():
    table = Table(tanks=us("1009", "tank"), **several(3, us("1009")), enemy=soviet("1010"))
    assert table.play("select tanks, overrun 1010").said("overruns").facts["cost"] == "4"


def test_a_unit_that_is_lost_is_nowhere_and_never_due():
    unit = Table(rifles=us("1010")).override("remove rifles")["rifles"]
    assert (unit.eliminated, unit.hex, unit.arrives) == (True, "", 0)


def test_only_a_sides_own_airheads_are_its_landing_grounds_and_it_keeps_them():
    conditions = {"us": {"airheads": ["1011"]}, "soviet": {"airheads": ["0505"]}}
    table = Table(conditions=conditions, rifles=us("1010")).play("select rifles, move 1011")
    assert table.match.position.landing_grounds("us") == ["1011"] and table.tracks.control == {}


def test_the_enemys_units_take_up_none_of_the_room_in_a_hex_that_is_to_be_won():
    play = Table(rifles=us("1009"), **several(4, soviet("1010"))).match.position
    assert has_room(play, [play.units["rifles"]], "1010")


def test_a_ground_unit_that_is_set_down_takes_the_hex_and_a_helicopter_does_not():
    units = {"rifles": us("1010"), "cobra": us("1010", GUNSHIP)}
    play = Table(terrain={"1011": "port"}, **units).match.position
    play.place(play.units["cobra"], "1011")
    assert play.tracks.control == {}
    play.place(play.units["rifles"], "1011")
    assert play.tracks.control == {"1011": "us"}
