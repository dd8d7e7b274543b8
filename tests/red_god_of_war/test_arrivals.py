"""Reinforcements, and the return of eliminated HQs."""

import pytest
from red_god_of_war.staging import RING, Table, events, german, rules_of, several, soviet

# A chit in the cup holds the turn at its first draw.
WAITING = {"corps": german("0303", "hq")}
LOST = {"army": soviet("", "hq", eliminated=True, arrives=1)}


def arriving(units, **more):
    return Table("reinforcements", WAITING | units, cup=["corps"], **more)


def returning(units, sources=("2010",), **more):
    return Table("initial", LOST | WAITING | units, soviet={"sources": sources}, **more)


@pytest.mark.parametrize("make,rule", [(soviet, "reinforcements"), (german, "3.1")])
@pytest.mark.parametrize("arrives", [1, 2, 3])
def test_a_unit_with_one_entry_hex_arrives_unasked_from_its_turn_on(make, rule, arrives):
    table = arriving({"u": make(arrives=arrives, entry=["1010"], supply="general")}, turn=2)
    unit, has_come = table["u"], arrives <= 2
    assert [event.facts for event in events(table.opening, rule)] == [
        {"unit": "u", "hex": "1010"}
    ] * has_come
    expected = ("1010", 0, (), "combat") if has_come else ("", 3, ("1010",), "general")
    assert (unit.hex, unit.arrives, unit.entry, unit.supply) == expected
    assert (table.tracks.cup, table.tracks.arrived) == (("corps",), ())


def test_the_soviets_choose_their_entry_hexes_and_then_the_germans():
    entry = {"arrives": 1, "entry": ["1010", "1011", "1012"]}
    units = {"g": german(**entry), "z": soviet(**entry), "a": soviet(**entry)}
    table = arriving(units | {"blocked": soviet(arrives=1, entry=["0303"]), "foe": german("1012")})
    assert table.offers("place") == ["z 1010", "z 1011", "a 1010", "a 1011"]
    assert table.ready == ["z", "a"]
    table.refuses("place g 1010", "reinforcements", "is not due now")
    table.refuses("place a 1012", "reinforcements", "are 1010 and 1011")
    ruling = table.play("place a 1011", "place z 1011")
    assert events(ruling, "reinforcements")[0].facts == {"units": ["blocked"]}
    assert (table.due, table.offers("place")) == ("german", ["g 1010", "g 1012"])
    table.refuses("place g 0505", "3.1")
    assert rules_of(table.play("place g 1012")) == ["3.1"]


def test_with_arrivals_set_to_warn_a_soviet_unit_enters_anywhere_free_of_the_enemy():
    entry = {"arrives": 1, "entry": ["1010", "1011"]}
    units = {"s": soviet(**entry), "g": german(**entry)} | several("f", 3, soviet("1515"))
    table = arriving(units, warn=("base-reinforcements",))
    table.refuses("place s 0303", "reinforcements")
    table.warns("place s 1515", "The hexes open to s")
    table.refuses("place g 0505", "3.1")


def test_an_arriving_hq_has_its_chit_for_nothing():
    table = arriving({"army": soviet("", "hq", arrives=1, entry=["2010"])})
    assert (table.tracks.cup, table.tracks.arrived) == (("army", "corps"), ("army",))


def test_the_choice_of_entry_hexes_can_be_skipped():
    table = arriving({"u": soviet(arrives=1, entry=["1010", "1011"])})
    table.overrule("skip")
    assert (table.step, table["u"].hex) == ("chit-draw", "")


def test_a_reinforcement_that_a_case_eliminates_never_comes():
    table = Table("initial", {"u": german(eliminated=True, arrives=1, entry=["0101"])})
    assert (table["u"].hex, table.match.turn) == ("", 2)


def test_an_hq_returns_with_one_of_its_own_units_that_has_a_line_and_room():
    units = {
        "a": soviet("1616", hq="army"),
        "b": soviet("1515", hq="army"),
        "loose": soviet("1717"),
        "cut": soviet("1010", hq="army"),
        **several("full", 3, soviet("1818", hq="army")),
        **{f"c{where}": german(where) for where in RING},
    }
    table = returning(units)
    assert table.offers() == ["place army 1515", "place army 1616"]
    table.refuses("place army 2010", "hq-return")
    assert rules_of(table.play("place army 1616")) == ["hq-return"]
    army = table["army"]
    assert (army.hex, army.steps, army.arrives, army.supply) == ("1616", 1, 0, "general")
    assert table.tracks.cup == ()


def test_an_hq_with_no_such_unit_returns_on_an_open_source_or_waits():
    assert returning({})["army"].hex == "2010"
    table = returning(several("full", 3, soviet("2010")))
    assert table["army"].eliminated
    assert [event.facts for event in events(table.opening, "hq-return")] == [{"units": ["army"]}]


def test_with_returns_set_to_warn_an_hq_still_needs_room():
    units = several("full", 3, soviet("1515"))
    table = returning(units, ("2010", "2011"), warn=("base-hq-return",))
    table.refuses("place army 1515", "stacking")
    table.warns("place army 1516", "The hexes open to army")


def test_an_hq_that_has_yet_to_arrive_comes_by_its_entry_hex_and_not_as_one_that_returns():
    units = {"army": soviet("", "hq", arrives=1, entry=["1505"]), "u": soviet("1515", hq="army")}
    assert Table("initial", units)["army"].hex == "1505"
