"""Counters and positions as a case or an owner's folder states them."""

import pytest
from red_god_of_war.staging import Table, german, soviet

from hexside.components.problems import collecting
from hexside.core.errors import InputError

ARMY = {"army": soviet("1810", "hq")}


def made(unit):
    return Table("combat", {"u": unit})["u"]


@pytest.mark.parametrize(
    "unit,size,strength,movement,reach",
    [
        (soviet("1010"), "regiment", 1, 4, 0),
        (soviet("1010", "cavalry"), "regiment", 1, 6, 0),
        (soviet("1010", "tank"), "regiment", 1, 8, 0),
        (german("1010", "mechanized", range=0), "regiment", 1, 8, 0),
        (soviet("1010", "hq"), "army", 0, 6, 4),
        (german("1010", "hq"), "corps", 0, 6, 4),
        (german("1010", "hq", size="army", movement=0, range=1), "army", 0, 0, 1),
    ],
)
def test_what_a_counter_leaves_out_takes_the_usual_value(unit, size, strength, movement, reach):
    unit = made(unit)
    assert (unit.size, unit.attack, unit.defense) == (size, strength, strength)
    assert (unit.movement, unit.range) == (movement, reach)
    assert (unit.steps, unit.reduced, unit.supplied) == (1, False, True)


@pytest.mark.parametrize(
    "fields,steps,attack,defense",
    [
        ({"attack": 5, "defense": 8}, 3, 5, 8),
        ({"attack": 5, "defense": 8, "reduced": True}, 2, 3, 4),
        ({"attack": 8, "defense": 5, "lost": 2}, 1, 4, 3),
        ({"reduced": True, "lost": 1, "reduced_attack": 0, "reduced_defense": 7}, 2, 0, 7),
    ],
)
def test_a_reduced_side_is_half_rounded_up_unless_it_is_stated(fields, steps, attack, defense):
    unit = made(soviet("1010", steps=3, **fields))
    assert (unit.steps, unit.attack, unit.defense) == (steps, attack, defense)


@pytest.mark.parametrize("steps,reduced", [(1, False), (2, True)])
def test_an_eliminated_unit_is_off_the_map(steps, reduced):
    unit = made(soviet("1010", steps=steps, lost=steps, eliminated=True))
    assert (unit.hex, unit.steps, unit.reduced) == ("", 0, reduced)


@pytest.mark.parametrize(
    "unit,supply",
    [
        (soviet("1010", supplied=False), "unsupplied"),
        (soviet("1010", "hq", supplied=False), "general"),
        (soviet("1010", supplied=False, supply="isolated"), "isolated"),
    ],
)
def test_not_supplied_is_short_for_a_state_of_supply(unit, supply):
    assert made(unit).supply == supply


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


def test_the_sources_are_the_east_and_west_edges_unless_named():
    sources = Table("combat", {}).match.rules.charts.sources
    for side, column in (("soviet", "20"), ("german", "01")):
        assert sorted(sources[side]) == [f"{column}{row:02}" for row in range(1, 21)]
