"""Stacking, and who holds a prize."""

from central_command.gulf import DEFILE, GUNSHIP, RING, Table, moved, several, us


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
