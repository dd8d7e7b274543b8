"""Advancing after combat."""

import pytest
from classic_games import at, blue, red
from classic_numbered import duel, mud, on

BEYOND = {"0910", "0911", "1011", "1110", "1111"}


@pytest.mark.parametrize(
    "rules,length",
    [
        ({}, 1),
        ({"advance": {"hexes": 0}}, 0),
        ({"advance": {"hexes": 2}}, 2),
        ({"advance": {"by_type": {"infantry": 2}}}, 2),
        ({"advance": {"by_type": {"cavalry": 2}}}, 1),
        ({"results": {"DE": {"advance": 2}}, "advance": {"hexes": 0}}, 2),
        ({"results": {"DE": {"advance": 0}}}, 0),
    ],
)
def test_how_far_a_victor_advances(rules, length):
    table = duel("DE", rules)
    assert ("advance a" in table.offers) == (length > 0)
    assert table.ends("advance-to a") == (BEYOND if length > 1 else set())


@pytest.mark.parametrize("along,beyond", [(False, set()), (True, {"1011", "1012"})])
def test_following_a_retreat(along, beyond):
    table = duel("DR3", {"advance": {"along_retreat": along}})
    table.do("retreat d 1013")
    assert table.ends("advance-to a") == beyond


@pytest.mark.parametrize("most,limit,second", [(0, 2, True), (1, 2, False), (0, 1, False)])
def test_how_many_advance(most, limit, second):
    units = {"a": blue("4-4", "1009"), "b": blue("4-4", "1011"), "d": red("4-4", "1010")}
    table = at("combat", {"advance": {"units": most}, "stacking": limit}, **units)
    table.fight("DE", "1010", "a", "b").do("advance a")
    assert (table["a"].hex, "advance b" in table.offers) == ("1010", second)


def test_the_defender_advances():
    assert duel("AE").step == "combat"
    table = duel("AE", {"advance": {"defender": True}})
    table.do("advance d")
    assert (table["d"].hex, table.match.to_act) == ("1009", ["blue"])


def test_an_advance_is_offered_logged_and_may_be_declined():
    table = duel("DE", b=blue("4-4", "1011"))
    assert (table.offers, table.prompt["text"]) == (
        ["advance a", "done"],
        "Your units may advance into 1010.",
    )
    assert table.why("advance b") == "b is not among those that can advance."
    assert table.why("advance-to a 1010").endswith("write: advance a.")
    assert table.why("advance-to a 1111") == "a cannot advance to 1111."
    assert table.says("done") == ["No more units advance."]
    assert (table["a"].hex, table.step) == ("1009", "combat")
    table = duel("DE")
    assert table.do("advance a").facts["route"] == ["1009", "1010"]
    assert (table.grounds("a advances into 1010."), table.step) == ({"advance.hexes"}, "combat")


@pytest.mark.parametrize(
    "code,rules,terrain,a",
    [
        ("DL", {"advance": {"hexes": 2}}, {}, {}),
        ("DE", {}, {}, {"movement": 0}),
        ("DE", {}, {"1010": "marsh"}, {"type": "cavalry"}),
        ("DE", {}, {"1009-1010": "river"}, {"type": "cavalry"}),
    ],
)
def test_when_there_is_no_advance(code, rules, terrain, a):
    assert duel(code, rules, terrain, a=blue("4-4", "1009") | a).step == "combat"


def test_units_that_were_told_to_retreat_do_not_advance_even_if_they_stay():
    rules = {"retreat": {"trapped": "step"}, "advance": {"defender": True}}
    table = duel("DE/AR", rules, e=red("4-4", "1008"), f=red("4-4", "0809"), g=red("4-4", "1209"))
    assert (table["a"].hex, table.step) == ("1009", "combat")
    ring = {"b": blue("4-4", "1011"), "c": blue("4-4", "0909"), "e": blue("4-4", "1109")}
    table = duel("AE/DR", rules, **ring)
    assert (table["d"].hex, table.step) == ("1010", "combat")


@pytest.mark.parametrize(
    "terrain,beyond",
    [
        ({"1010": "mountain"}, set()),
        ({"1011": "mountain"}, {"1011"}),
        ({"1012": "lake"}, {"1011"}),
        ({"1012": "mountain"}, {"1011", "1012"}),
        ({}, {"1011", "1012"}),
    ],
)
def test_terrain_ends_a_long_advance(terrain, beyond):
    banks = {f"{column}{row}": "lake" for column in ("09", "11") for row in range(10, 14)}
    assert duel("DE", {"advance": {"hexes": 3}}, banks | terrain).ends("advance-to a") == beyond


def test_a_long_advance_passes_zones_but_not_enemies_and_takes_the_hexes_on_its_way():
    rules = {
        "advance": {"by_type": {"infantry": 3}},
        "victory": {"hexes": [{"at": ["1010", "1011", "1012"]}]},
    }
    table = duel("DE", rules, e=red("4-4", "1111"))
    assert table.prompt["text"] == "Your units may advance into 1010, and beyond."
    table.refuses("advance-to a 1111")
    assert table.do("advance-to a 1012").facts["route"] == ["1009", "1010", "1011", "1012"]
    assert table.logged("hands") == [
        f"{where} is now in Blue hands." for where in (1010, 1011, 1012)
    ]
    assert table.grounds("a advances") == {"advance.hexes", "advance.by_type"}


def test_a_result_that_gives_the_advance_is_cited():
    table = duel("DE", {"results": {"DE": {"advance": 1}}})
    table.do("advance a")
    assert table.grounds("a advances") == {"advance.hexes", "results.DE"}


ALONG = {"advance": {"along_retreat": True}}


@pytest.mark.parametrize("end", ["1011", "1012"])
def test_following_a_retreat_cites_that_rule(end):
    table = duel("DR3", ALONG)
    route = table.do("retreat d 1013", f"advance-to a {end}").facts["route"]
    assert route == [str(where) for where in range(1009, int(end) + 1)]
    assert table.grounds("a advances") == {"advance.hexes", "advance.along_retreat"}


@pytest.mark.parametrize(
    "terrain,offers",
    [({"1011": "marsh"}, ["advance a", "done"]), ({"1009-1010": "river"}, ["done"])],
)
def test_a_retreat_is_followed_only_as_far_as_the_way_is_open(terrain, offers):
    table = duel("DR4", ALONG, terrain, a=blue("4-4", "1009", type="cavalry"))
    table.do("retreat d 1014")
    assert table.offers == offers


def test_each_unit_advances_once_and_within_the_limits():
    places = {"a": "1009", "b": "1011", "c": "0910", "e": "1110"}
    units = {key: blue("4-4", where) for key, where in places.items()}
    rules = {"advance": {"hexes": 2, "units": 3}, "stacking": 2}
    table = on("combat", rules, d=red("4-4", "1010"), **units).fight("DE", "1010", *units)
    assert table.why("advance a", "advance a") == "a is not among those that can advance."
    table.do("advance b")
    assert {"advance.units", "stacking.limit"} < table.grounds("b advances")
    assert table.why("advance c") == "1010 can hold only 2 units."
    table.do("advance-to c 1111")
    assert table.step == "combat"


def test_of_two_empty_hexes_one_must_be_named():
    units = {"a": blue("4-4", "1009"), "d": red("4-4", "1010"), "e": red("4-4", "1008")}
    table = on("combat", {"attacks": {"several_hexes": True}}, **units)
    table.do("attack 1008")
    table.fight("DE", "1010", "a")
    assert table.offers == ["advance-to a 1008", "advance-to a 1010", "done"]
    assert table.why("advance a").startswith("Say which hex")


def test_of_two_hexes_only_the_one_that_is_left_is_taken():
    units = {"a": blue("4-4", "1009"), "d": red("4-4", "1010"), "e": red("4-4", "1008")}
    table = on("combat", {"attacks": {"several_hexes": True}}, **units)
    table.do("attack 1008")
    table.fight("DL", "1010", "a").do("lose d", "advance a")
    assert table["a"].hex == "1010"


def test_a_ban_on_advancing_that_only_warns():
    table = duel("DE", mud(may_advance=False, warn=True))
    table.do("advance a")
    assert table.warnings == ["weather.kinds.mud.may_advance"]


def test_the_defenders_advance_cites_its_rule_and_then_the_phase_goes_on():
    table = duel("AR", {"advance": {"defender": True}, "stacking": 2}, e=red("4-4", "1010"))
    table.do("retreat a 1008", "advance d")
    assert table.grounds("d advances") == {"advance.hexes", "advance.defender"}
    table.do("advance e")
    assert table.now == (1, "blue", "combat")


def test_a_hex_that_is_left_by_advancing_is_not_open_to_the_defenders():
    units = {"a": blue("4-4", "1009"), "d": red("4-4", "1010"), "e": red("4-4", "1008")}
    table = on(
        "combat", {"attacks": {"several_hexes": True}, "advance": {"defender": True}}, **units
    )
    table.do("attack 1008")
    table.fight("DL", "1010", "a").do("lose d", "advance a")
    assert table.now == (1, "blue", "combat")


def test_a_long_advance_goes_round_the_enemy():
    table = duel("DE", {"advance": {"hexes": 3}}, e=red("4-4", "1011"))
    ends = table.ends("advance-to", "a")
    assert "0912" in ends and not ends & {"1011", "1012"}
