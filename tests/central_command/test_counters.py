"""A counter as a table, a case or an override states it."""

import pytest
from central_command.gulf import GUNSHIP, TRANSPORT, Table, iranian, soviet, us

from hexside.core.errors import InputError


def test_a_counter_that_cannot_be_is_an_error_in_the_file():
    for odd, complaint in (
        (us("1010"), "on land"),
        (us("1009", "battleship"), "at sea"),
        (us("1009", "air"), "has no hex"),
        (us("1009", over="1008"), "only an air unit"),
        (us(kind="air", arrives=2, entry=["port"]), "off-map"),
        (iranian("1009") | {"type": "tank"}, "type garrison"),
        (us("1009", branch="airborne"), "only Soviet units"),
        (us("1009", GUNSHIP, lift="light"), "only transport"),
        (us("1009", mobile=True), "no mobile side"),
        (us(arrives=2, entry=["9999"]), "9999"),
    ):
        with pytest.raises(InputError, match=complaint):
            Table(terrain={"1010": "sea"}, odd=odd)


def test_a_counter_is_not_named_after_a_side_or_a_hex():
    for name in ("soviet", "iranian", "1010"):
        with pytest.raises(InputError, match=name):
            Table(**{name: us("1009")})


def test_what_is_stated_is_kept():
    table = Table(
        guns=us("0505", "artillery", movement=0, range=0, supplied=False),
        chinook=us("0505", TRANSPORT, lift="medium", air_supplied=True),
        migs=soviet(kind="air", over="0505"),
        due=us(arrives=2, entry=["port", "0101"]),
        cobra=us(kind=GUNSHIP, arrives=3, entry=["airhead"]),
        ship=us("off-map", "battleship"),
    )
    guns, chinook, migs = table["guns"], table["chinook"], table["migs"]
    assert (guns.movement, guns.range, guns.supplied, guns.reverse) == (0, 0, False, None)
    assert (chinook.lift, chinook.air_supplied) == ("medium", True)
    assert (migs.over, migs.mission, guns.mission) == ("0505", "interdict", "")
    assert (table["due"].entry, table["cobra"].entry) == (("port", "0101"), ("airhead",))
    assert (table["ship"].hex, table["ship"].entry) == ("", ())


def test_what_is_not_stated_is_the_plainest():
    table = Table(
        rifles=us("0505"),
        guns=us("0505", "artillery"),
        huey=us("0505", TRANSPORT),
        jets=us(kind="air", arrives=2),
        paras=soviet("1010", branch="airborne"),
        named=soviet("1010", branch="airborne", formation=104),
        lost=us("0707", eliminated=True),
    )
    found = [(table[u].movement, table[u].range, table[u].lift) for u in ("rifles", "guns", "huey")]
    assert found == [(8, 0, ""), (8, 4, ""), (20, 0, "light")]
    assert (table["jets"].movement, table["jets"].entry) == (0, ("off-map",))
    assert (table["paras"].formation, table["named"].formation) == ("airborne", "104")
    assert table["lost"].hex == ""


def test_each_value_of_the_mobile_side_is_its_own_or_else_the_deployed_one():
    front = us("0505", attack=2, defense=3, movement=6)
    table = Table(
        attack=front | {"back_attack": 1},
        defense=front | {"back_defense": 1},
        movement=front | {"back_movement": 9, "back_range": 2, "mobile": True},
    )
    assert (table["attack"].reverse, table["defense"].reverse) == ((1, 3, 6, 0), (2, 1, 6, 0))
    unit = table["movement"]
    assert (unit.attack, unit.defense, unit.movement, unit.range) == (2, 3, 9, 2)
    assert (unit.mobile, unit.reverse) == (True, (2, 3, 6, 0))


def test_an_air_unit_is_over_a_hex_of_the_map():
    with pytest.raises(InputError, match="9999"):
        Table(migs=soviet(kind="air", over="9999"))
