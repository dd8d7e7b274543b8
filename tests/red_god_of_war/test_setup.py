"""Counters and positions as a case or an owner's folder states them."""

import pytest
from red_god_of_war.staging import GAME, Table, german, soviet

from hexside.components.problems import collecting
from hexside.core.errors import InputError

ARMY = {"army": soviet("1810", "hq")}


@pytest.mark.parametrize(
    "units,reason",
    [
        ({"u": soviet("1010", range=2)}, "unit u: HQs, and only HQs, have a range"),
        ({"u": soviet("1010", "hq", range=0)}, "only HQs, have a range"),
        ({"u": soviet("1010", "hq", steps=2)}, "an HQ has one step"),
        ({"u": soviet("1010", "hq", hq="army")}, "assigned to no other HQ"),
        ({"u": soviet("1010", reduced=True)}, "has no reduced side"),
        ({"u": soviet("1010", steps=2, lost=2)}, "lost all its steps"),
        ({"u": soviet("1010", steps=2, lost=3)}, "lost all its steps"),
        ({"german": soviet("1010")}, "unit german: "),
        ({"u": soviet("2121")}, "unit u: .*2121"),
        ({"u": soviet(arrives=2, entry=["2121"])}, "unit u: .*2121"),
        ({"u": soviet("1010", hq="amry")}, "unit u: There is no soviet HQ 'amry'"),
        ({"u": german("1010", hq="army")}, "There is no german HQ 'army'"),
        ({"v": soviet("1010"), "u": soviet("1010", hq="v")}, "There is no soviet HQ 'v'"),
        ({"u": german("1810")}, "1810 also holds an enemy unit"),
        ({"u": soviet()}, "give it a hex"),
        ({"u": soviet(arrives=2)}, "give it a hex"),
        ({"u": soviet(entry=["1010"])}, "give it a hex"),
        ({"u": soviet("1010", arrives=2)}, "has yet to arrive has no hex"),
    ],
)
def test_a_faulty_unit_is_named_with_its_fault(units, reason):
    with pytest.raises(InputError, match=reason):
        Table("combat", ARMY | units)


def test_a_missing_hq_is_blamed_once_and_every_other_fault_is_listed():
    units = {name: soviet("1010", hq=hq) for name, hq in zip("abcde", "xxyaa", strict=True)}
    with collecting() as notes:
        Table("victory", units)
    assert [note.text[:6] for note in notes] == ["unit a", "unit c", "unit d", "unit e"]


@pytest.mark.parametrize(
    "phase,more,reason",
    [
        ("cobmat", {}, "Did you mean 'combat'"),
        ("impulse", {"cup": ["rifles"]}, "cup: There is no HQ 'rifles'"),
        ("impulse", {"stalin": 0}, "boxes of their tracks"),
        ("impulse", {"stalin": 6}, "boxes of their tracks"),
        ("impulse", {"okw": 0}, "boxes of their tracks"),
        ("impulse", {"okw": 6}, "boxes of their tracks"),
        ("impulse", {"soviet": {"sources": ["2121"]}}, "conditions: .*2121"),
        ("impulse", {"numbers": {"overrun": {"closed": ["bog"]}}}, "numbers.toml: .*'bog'"),
        ("impulse", {"numbers": {"retreat": {"stand_in": ["fort"]}}}, "numbers.toml: .*'fort'"),
    ],
)
def test_a_faulty_position_is_refused_with_its_place(phase, more, reason):
    with pytest.raises(InputError, match=reason):
        Table(phase, ARMY | {"rifles": soviet("1010")}, **more)


@pytest.mark.parametrize(
    "phase,side,step,due",
    [
        ("supply", "soviet", "allocation", "soviet"),
        ("supply", "german", "allocation", "german"),
        ("reinforcements", "german", "reinforcements", "soviet"),
        ("impulse", "german", "chit-draw", "chance"),
        ("combat", "german", "combat", "german"),
    ],
)
def test_a_case_starts_at_its_phase(phase, side, step, due):
    units = ARMY | {"corps": german("0310", "hq"), "cup": german("0310", "hq")}
    units["late"] = soviet(arrives=1, entry=["2010", "2011"])
    table = Table(phase, units, side, cup=["cup"])
    assert (table.step, table.due) == (step, due)


@pytest.mark.parametrize(
    "phase,impulses,counted,side,active",
    [
        ("movement", 0, 1, "soviet", ("army",)),
        ("movement", 3, 3, "soviet", ("army",)),
        ("impulse", 0, 0, "", ()),
        ("impulse", 2, 2, "soviet", ()),
    ],
)
def test_units_are_activated_only_in_a_case_that_starts_inside_an_impulse(
    phase, impulses, counted, side, active
):
    units = {"foe": german("0303"), "idle": soviet("1010", activated=False)}
    units["gone"] = soviet(eliminated=True)
    tracks = Table(phase, ARMY | units, impulses=impulses, cup=["army", "army"]).tracks
    assert (tracks.impulses, tracks.active_side, tracks.cup) == (counted, side, ("army",))
    assert tracks.active == tracks.activated == active


@pytest.mark.parametrize(
    "field,reading,has_attacked",
    [
        ("has_attacked", "game", True),
        ("has_attacked", "turn", True),
        ("attacked_earlier", "game", True),
        ("attacked_earlier", "turn", False),
    ],
)
def test_an_attack_in_an_earlier_turn_counts_only_if_read_as_once_a_game(
    field, reading, has_attacked
):
    units = {"army": soviet("1010", "hq", **{field: True})}
    table = Table("combat", units, readings={"first-attack": reading})
    assert table["army"].has_attacked is has_attacked


@pytest.mark.parametrize("forces", [True, False])
def test_a_case_on_a_scenario_may_leave_out_its_forces(forces):
    table = Table("combat", {"u": soviet("0814")}, scenario="belyi", forces=forces)
    assert ("41a" in table.match.position.units) == forces


def test_an_objective_is_held_at_the_start_by_whoever_stands_in_it():
    objectives = {where: {"points": 1, "holder": "german"} for where in ("1810", "1010")}
    table = Table("combat", ARMY, objectives=objectives)
    assert table.tracks.control == {"1810": "soviet", "1010": "german"}


def test_a_scenario_opens_on_turn_1_and_a_case_on_the_turn_that_it_names():
    assert GAME.rules("belyi").opening().turn == 1
    assert Table("combat", {}, turn=3).match.turn == 3


def test_a_case_may_put_both_markers_in_their_last_boxes():
    tracks = Table("combat", {}, stalin=5, okw=5).tracks
    assert (tracks.stalin, tracks.okw) == (5, 5)


@pytest.mark.parametrize(
    "phase,steps",
    [
        ("movement", ["movement", "combat", "movement"]),
        ("combat", ["combat", "movement"]),
        ("mechanized", ["movement"]),
    ],
)
def test_a_case_goes_on_with_the_rest_of_its_impulse(phase, steps):
    table = Table(phase, {"t": soviet("1009", "tank"), "d": german("1010")})
    for step in steps:
        assert table.step == step
        table.play("done")
    assert table.match.turn == 2
