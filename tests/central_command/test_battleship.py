"""The New Jersey's deployment, and the roll to sink it."""

from central_command.gulf import Table, soviet, us

SEA = {"0101": "sea", "0102": "sea"}


def deploying(where="", **fields):
    ship = us(where, "battleship", **fields)
    return Table("battleship", terrain=SEA, ship=ship, rifles=us("1010"), tanks=soviet("1515"))


def test_from_off_the_map_it_takes_any_sea_hex():
    table = deploying()
    assert table.offers() == ["deploy 0101", "deploy 0102", "done"]
    table.refuses("sail-off", "battleship", "already off")
    table.refuses("deploy 0505", "battleship", "not an open sea hex")
    assert table.play("deploy 0102")["ship"].hex == "0102"
    assert table.play("2").cited("is unharmed") == "21.0"
    assert table.due == ("us", "movement")


def test_on_station_it_moves_stays_or_leaves():
    table = deploying("0101")
    assert table.offers() == ["deploy 0102", "done", "sail-off"]
    table.refuses("deploy 0101", "battleship", "not an open sea hex")
    assert table.play("sail-off")["ship"].hex == "" and table.due == ("us", "movement")
    table = deploying("0101").play("done, 1")
    assert table.cited("is sunk") == "21.0" and table["ship"].eliminated


def test_there_is_no_phase_for_a_ship_that_is_sunk_or_yet_to_come():
    assert deploying(eliminated=True).due == deploying(arrives=2).due == ("us", "movement")
