"""Forces, entrenchments and the errata for the scenarios (12.3, 12.4, 12.72, 12.81)."""

from collections import Counter

import pytest
from desert_war.staging import GAME, STAND_INS, Table, after, allied, axis, refused, with_rows

ROLES = {
    "attacker": {
        "force": "red",
        "armour": ["0101", "0102"],
        "infantry": ["0201"],
        "guns": ["0301"],
    },
    "defender": {"force": "blue", "infantry": ["1010"], "entrenchments": 1},
}
MINEFIELD_1943 = {"number": "12.3", "period": "early-1943", "defender": {"side": "axis"}}


def scenario(name, *off):
    return Table(STAND_INS, scenario=name, phase="setup", off=off)


def axis_types(t):
    return Counter(unit.type for unit in t.play.units.values() if unit.side == "axis")


@pytest.mark.parametrize(("off", "guns"), [((), 2), (("12.72",), 0)])
def test_the_force_of_12_72_has_two_50mm_guns(off, guns):
    t = scenario("infantry-defence-late-1941", *off)
    assert axis_types(t)["pak38"] == guns and len(t.citing("12.72")) == (not off)
    assert len(t.citing("12.4")) == 1 and not t.citing("12.81")


@pytest.mark.parametrize(("off", "mark", "other"), [((), "j", "g"), (("12.81",), "g", "j")])
def test_the_pz_iii_of_12_81_are_all_of_one_mark(off, mark, other):
    t = scenario("armoured-assault-early-1942", *off)
    types = axis_types(t)
    assert types[f"pz3{mark}"] and not types[f"pz3{other}"]
    assert len(t.citing("12.81")) == (not off) and not t.citing("12.4")


def test_in_12_3_all_are_entrenched_but_two_marders_and_the_infantry_in_2505():
    t = scenario("minefield-defence-early-1943")
    left = [u for u in t.play.on_map("axis") if not u.entrenched]
    assert sorted(u.type for u in left) == ["marder3", "marder3", "schuetzen"]
    assert [t[unit].hex for unit in after("entrench", t.legal("axis"))] == ["2505"]
    assert not any(unit.entrenched for unit in t.play.on_map("allied"))
    assert len(t.citing("12.3")[0].facts["units"]) == len(t.play.on_map("axis")) - 3


def test_only_infantry_is_excused_in_2505_and_no_count_limits_it():
    others = {"gun": axis("gun", "2505"), "marder3-1": {"hex": "2505"}}
    conditions = {"defender": {"entrenchments": 0}}
    name = "minefield-defence-early-1943"
    t = Table(STAND_INS, scenario=name, phase="setup", conditions=conditions, **others)
    assert t["gun"].entrenched and t.do("axis", "entrench schuetzen-1").legal
    assert refused(t.match.check("axis", "entrench marder3-1"), "12.3", "cannot entrench")


@pytest.mark.parametrize(
    ("change", "bound"),
    [
        ({}, True),
        ({"number": "12.2"}, False),
        ({"period": "late-1942"}, False),
        ({"defender": {"side": "allied"}}, False),
    ],
)
def test_12_3_binds_only_the_german_defenders_of_early_1943(change, bound):
    units = {"a": axis("gun", "1005"), "b": allied("gun", "1010")}
    t = Table(phase="setup", conditions=MINEFIELD_1943 | change, **units)
    assert (t["a"].entrenched, t["b"].entrenched, t.match.to_act) == (bound, False, t.match.sides)


@pytest.mark.parametrize(
    ("number", "off", "digs"),
    [("12.4", [], "allied"), ("12.4", ["12.4"], "axis"), ("12.2", ["12.4"], "allied")],
)
def test_as_misprinted_12_4_gives_each_side_the_others_set_up(number, off, digs):
    game = with_rows(GAME, "forces", "p,axis,red,schuetzen,1,,,", "p,allied,blue,rifles,1,,,")
    t = Table(game, phase="setup", off=off, conditions=ROLES | {"period": "p", "number": number})
    assert t.match.to_act == [digs] and [u.hex for u in t.play.on_map(digs)] == ["1010"]
    assert bool(t.citing("12.4")) == (not off)


def test_a_force_fills_its_hexes_in_order_round_and_round():
    rows = ["pz2,2,,,", "sdkfz222,1,,,", "pak38,1,opel,,", "opel,1,,,", "mg34,1,,,", "lefh18,1,,,"]
    others = ["q,axis,red,tiger,1,,,", "p,axis,blue,tiger,1,,,", "p,allied,blue,rifles,1,,,"]
    game = with_rows(GAME, "forces", *(f"p,axis,red,{row}" for row in rows), *others)
    t = Table(game, conditions=ROLES | {"period": "p"})
    assert [(u.id, u.hex, u.carrier) for u in t.play.units.values()] == [
        ("pz2-1", "0101", ""),
        ("pz2-2", "0102", ""),
        ("sdkfz222-1", "0101", ""),
        ("opel-1", "0301", ""),
        ("pak38-1", "0301", "opel-1"),
        ("opel-2", "0201", ""),
        ("mg34-1", "0201", ""),
        ("lefh18-1", "", ""),
        ("rifles-1", "1010", ""),
    ]
    assert (t["pz2-2"].name, t["pz2-2"].label) == ("Panzer II 2", "Pz II 2")


def test_forces_take_three_hexes_in_the_order_listed():
    hexes, game = ["0101", "0102", "0103"], with_rows(GAME, "forces", "p,axis,red,pz2,3,,,")
    t = Table(game, conditions={"period": "p", "attacker": {"force": "red", "armour": hexes}})
    assert [unit.hex for unit in t.play.units.values()] == hexes


def entrenching():
    return Table(
        phase="setup",
        conditions={"attacker": {"entrenchments": 1}, "defender": {"entrenchments": 3}},
        panzer=axis("tank", "1005"),
        dug=allied("gun", "1010", entrenched=True),
        rifles=allied("infantry", "1010"),
        spare=allied("infantry", "1010"),
        truck=allied("truck", "1011"),
        rider=allied("gun", carrier="truck"),
        battery=allied("battery"),
    )


def test_the_defender_entrenches_first_as_many_as_it_is_allowed():
    t = entrenching()
    assert t.play.state.stack[-1].yet_to_act(t.play, "allied") == ["rifles", "spare", "truck"]
    assert t.do("allied", "entrench rifles").facts == {"unit": "rifles"}
    t.do("allied", "entrench truck")
    assert t["truck"].entrenched and t.legal("allied") == ["done"]
    assert refused(t.match.check("allied", "entrench spare"), "base-entrenchments", "no entrench")
    assert t.do("allied", "done").facts == {"side": "allied"}
    assert t.legal("axis") == ["entrench panzer", "done"]


@pytest.mark.parametrize(
    ("unit", "words"),
    [("panzer", "Only"), ("rider", "Only"), ("battery", "Only"), ("dug", "is entrenched")],
)
def test_entrenching_is_refused_with_its_reason(unit, words):
    ruling = entrenching().match.check("allied", f"entrench {unit}")
    assert refused(ruling, "base-entrenchments", words)


def test_set_to_warn_a_side_may_entrench_more_and_is_never_left_fewer_than_none():
    guns = {name: allied("gun", "1010") for name in "ab"}
    conditions = {"defender": {"entrenchments": 1}}
    t = Table(phase="setup", conditions=conditions, warn=["base-entrenchments"], **guns)
    t.do("allied", "entrench a", "entrench b")
    assert "Left: 0." in t.play.state.stack[-1].prompt(t.play, "allied").text


@pytest.mark.parametrize(("attacker", "defender"), [("axis", "allied"), ("allied", "axis")])
def test_the_side_that_is_not_named_as_the_attacker_sets_up_as_the_defender(attacker, defender):
    conditions = {"attacker": {"side": attacker}, "defender": {"entrenchments": 1}}
    t = Table(phase="setup", conditions=conditions, a=axis("gun", "1005"), b=allied("gun", "1010"))
    assert t.match.to_act == [defender] and not t.citing("12.4")
