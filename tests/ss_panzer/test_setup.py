"""Cases and an owner's folder: what is taken for granted, and what is refused."""

import pytest
from ss_panzer.staging import GAME, german, offered, position, soviet, step, unit

from hexside.core.errors import InputError
from hexside.match.check import check_game

FORMATIONS = (GAME.folder / "data/formations.csv").read_text("utf-8")
COUNTERS = (GAME.folder / "data/units.csv").read_text("utf-8")


@pytest.mark.parametrize(
    ("case", "words"),
    [
        ({"phase": "movement"}, "phase 'movement'"),
        ({"cup": ["lah"]}, "conditions: cup: .*chit 'lah'"),
        ({"cup": ["a"]}, "chit 'a'"),
        ({"conditions": {"sudden_death": {"soviet": "0505"}}}, "hex '0505'"),
    ],
)
def test_a_case_that_names_what_is_not_there_is_refused(case, words):
    with pytest.raises(InputError, match=words):
        position({"a": soviet("0101")}, **case)


def test_a_scenario_opens_on_turn_1():
    assert GAME.start("hill-252", seed=1).turn == 1


def test_the_impulse_is_that_of_the_sides_first_unit_on_the_map():
    units = {
        "foe": german("1010"),
        "dead": soviet(eliminated=True, formation="29tc"),
        "first": soviet("0101", formation="18tc"),
        "second": soviet("0505"),
    }
    assert offered(position(units), "select") == ["first"]


@pytest.mark.parametrize("forces", [True, False])
def test_a_scenarios_own_units_can_be_left_out(forces):
    units = {"new": soviet("2411", formation="2tc")}
    match = position(units, scenario="hill-252", conditions={"forces": forces})
    assert ("lah-pz5" in match.position.units, offered(match, "select")) == (forces, ["new"])


@pytest.mark.parametrize(
    ("phase", "units", "conditions", "striker"),
    [
        ("artillery", {"own": soviet(type="artillery")}, {}, ("own", "", 2)),
        ("artillery", {"own": soviet(type="air")}, {}, ("soviet-artillery", "Soviet artillery", 2)),
        ("air", {"foe": german(type="air")}, {}, ("soviet-air", "Soviet air support", 2)),
        (
            "air",
            {"soviet-air": soviet(type="air", eliminated=True)},
            {},
            ("soviet-air-2", "Soviet air support", 2),
        ),
        (
            "air",
            {"own": soviet(type="air")},
            {"support": {"dice": 3}},
            ("soviet-air", "Soviet air support", 3),
        ),
    ],
)
def test_a_strike_is_by_the_sides_own_unit_or_by_a_plain_one(phase, units, conditions, striker):
    match = position(units, phase=phase, conditions=conditions)
    found = unit(match, match.position.state.stack[-1].unit)
    assert (step(match), (found.id, found.name, found.dice)) == ("support", striker)


def problems(folder, name, text):
    (folder / name).write_text(text, "utf-8")
    report = check_game(GAME.id, folder)
    return [str(problem) for problem in (*report.problems, *report.warnings)]


def test_a_formation_that_is_listed_twice_is_an_error(tmp_path):
    (found,) = problems(tmp_path, "formations.csv", FORMATIONS + "lah,german,Again,A\n")
    assert "the id 'lah' is used twice" in found


def test_a_formation_that_is_not_listed_draws_one_warning(tmp_path):
    text = COUNTERS.replace(",lah,tank,", ",lahh,tank,").replace(",dr,gun,", ",zzzzz,gun,")
    slip, strange = problems(tmp_path, "units.csv", text)
    assert "'lahh' is not in formations.csv" in slip and "Did you mean 'lah'" in slip
    assert "'zzzzz' is not in formations.csv" in strange and "lahh" not in strange


def test_with_no_formation_listed_the_advice_is_to_add_each(tmp_path):
    (found,) = problems(tmp_path, "formations.csv", FORMATIONS.splitlines()[0])
    assert "'lah' is not in formations.csv" in found and found.endswith("Add it.")
