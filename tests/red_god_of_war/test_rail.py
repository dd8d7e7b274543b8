"""Rail movement, its capacity, and erratum 4.3."""

import pytest
from red_god_of_war.staging import Table, along, german, rules_of, several, soviet

LINE = along("rail", "0110", "0210", "0310", "0410", "0510")
PANZERS = several("pz", 3, german("0110", "mechanized", division="pz"))


def railway(units, phase="movement", terrain=None, rail=1, **more):
    terrain = LINE | (terrain or {})
    return Table(phase, units, "german", terrain=terrain, german={"rail": rail}, **more)


def send(table, unit, where="0510"):
    return table.play(f"select {unit}", "entrain", f"rail {where}")


def test_a_train_is_offered_every_other_station_that_has_room():
    table = railway({"u": german("0110")} | several("f", 3, german("0310")))
    table.play("select u")
    table.refuses("rail 0510", "rail", "must entrain first")
    table.play("entrain")
    assert table.offers() == ["rail 0210", "rail 0410", "rail 0510", "hold", "deselect"]
    table.refuses("entrain", "rail", "has entrained")
    table.refuses("move 0111", "rail", "has entrained")
    table.refuses("rail 0310", "stacking")
    for where in ("0110", "0610"):
        table.refuses(f"rail {where}", "rail", "No open railway leads")
    ruling = table.play("rail 0410")
    assert (ruling.facts["route"], rules_of(ruling)) == (["0110", "0210", "0310", "0410"], ["rail"])
    assert table["u"].hex == "0410" and "u" not in table.offers("select")
    table.play("select f1", "move 0311")


def test_a_unit_that_is_let_go_leaves_its_train():
    table = railway({"u": german("0110")})
    table.play("select u", "entrain", "deselect", "select u", "move 0111")
    assert table.tracks.railed == ()


def test_a_train_leaves_no_points_for_an_overrun_but_the_mechanized_move_follows():
    table = railway({"u": german("0110", "tank"), "foe": soviet("0511")})
    send(table, "u")
    table.refuses("overrun 0511", "overrun", "and u has 0.")
    table.play("done", "done", "select u", "move 0502")


@pytest.mark.parametrize(
    "units,more,saying",
    [
        ({"u": german("0111")}, {}, "is not on a railway"),
        ({"u": german("0110", "tank")}, {"phase": "mechanized"}, "whole move in the movement"),
        ({"u": german("0110"), "z": soviet("0109", size="corps")}, {}, "No train starts in"),
        ({"u": german("0410"), "z": soviet("0210")}, {}, "to a supply source"),
        ({"u": german("0410")}, {"terrain": {"0210": "soviet-setup"}}, "to a supply source"),
        ({"u": german("0210")}, {"terrain": {"0210": "soviet-setup"}}, "to a supply source"),
    ],
)
def test_a_unit_that_cannot_entrain_is_told_why(units, more, saying):
    table = railway(units, **more)
    table.play("select u")
    table.refuses("entrain", "rail", saying)


@pytest.mark.parametrize(
    "others,terrain,last",
    [
        ({}, {"0410": "german-setup"}, "0510"),
        ({}, {"0410": "soviet-setup"}, "0310"),
        ({"z": soviet("0410")}, {}, "0310"),
        ({"z": soviet("0511", size="division"), "f": german("0410")}, {}, "0310"),
    ],
)
def test_a_train_stops_short_of_the_enemy_its_zones_and_its_set_up_hexes(others, terrain, last):
    table = railway({"u": german("0110")} | others, terrain=terrain)
    table.play("select u", "entrain")
    assert table.offers("rail")[-1] == last


@pytest.mark.parametrize(
    "unit,rail,off,count,load",
    [
        (german("0110", size="division"), 2, (), 2, "1"),
        (german("0110", size="corps"), 3, (), 1, "2"),
        (german("0110", size="brigade"), 1, (), 3, "1/3"),
        (german("0110", "hq"), 1, (), 3, "1/3"),
        (german("0110", division="pz"), 1, ("RGW-4.3",), 3, "1/3"),
    ],
)
def test_capacity_is_counted_in_divisions(unit, rail, off, count, load):
    table = railway(several("u", 4, unit), rail=rail, off=off)
    for number in range(1, count + 1):
        assert rules_of(send(table, f"u{number}")) == ["rail"]
    table.play("select u4")
    ruling = table.refuses("entrain", "rail-capacity")
    assert (ruling.facts["load"], rules_of(ruling)) == (load, ["rail-capacity"])
    assert ruling.facts["left"] == ("1" if load == "2" else "0")


def test_two_mechanized_regiments_fill_a_division_and_the_third_waits_whatever_the_capacity():
    table = railway(PANZERS | {"gd": german("0110", division="gd")})
    for unit in ("pz1", "pz2"):
        assert rules_of(send(table, unit)) == ["rail", "4.3"]
    table.play("select gd")
    ruling = table.refuses("entrain", "rail-capacity", "is a load of 0.5, and 0 can still go")
    assert rules_of(ruling) == ["rail-capacity", "4.3"]
    table = railway(PANZERS | {"gd": german("0110", division="gd")}, rail=9)
    for unit in ("gd", "pz1", "pz2"):
        send(table, unit)
    table.play("select pz3")
    table.refuses("entrain", "4.3", "the third must wait")


def test_soviet_units_that_share_a_division_are_not_bound_by_the_erratum():
    units = several("u", 3, soviet("0110", "tank", division="x"))
    table = Table("movement", units, terrain=LINE, soviet={"sources": ["0110"]})
    assert [rules_of(send(table, unit)) for unit in units] == [["rail"]] * 3


def test_each_side_has_its_own_capacity():
    units = {"g": german("0110", size="division"), "s": soviet("2010", size="division")}
    units["army"] = soviet("2011", "hq")
    table = railway(units, terrain=along("rail", "2010", "1910"), cup=["army"])
    send(table, "g")
    table.play("done", "draw army")
    send(table, "s", "1910")
    assert table.tracks.railed == ("g", "s")


def test_with_capacity_set_to_warn_the_erratum_still_holds_back_the_third_regiment():
    table = railway(PANZERS, rail=0, warn=("base-rail-capacity",))
    for unit in ("pz1", "pz2"):
        table.play(f"select {unit}")
        table.warns("entrain", "and 0 can still go")
        table.play("rail 0510")
    table.play("select pz3")
    table.refuses("entrain", "4.3")


def test_a_unit_that_has_overrun_cannot_entrain():
    table = railway({"u": german("0111", "tank"), "foe": soviet("0110")})
    table.play("overrun 0110", "commit u")
    table.overrule("result D1")
    table.play("resolve", "select u")
    table.refuses("entrain", "rail", "whole move")


def test_the_third_regiment_of_a_division_is_not_offered_a_train():
    table = railway(PANZERS, rail=9)
    table.match.position.track(railed=("pz1", "pz2"))
    table.play("select pz3")
    table.refuses("entrain", "4.3")
