"""The counters: the columns of units.csv, and the units that they make."""

import pytest
from classic_games import at

from hexside import InputError
from hexside.components.problems import collecting
from hexside.components.tables import Table
from hexside.games.classic.counters import column_faults, make_unit, plain_fields, rows_of, tidied
from hexside.games.classic.design import Army

SIDES = {"blue": Army(name="French"), "red": Army(also=("2",))}


def sheet(text):
    header, *rows = (tuple(line.split(",")) for line in text.split())
    return Table("units.csv", header, tuple(rows), tuple(range(2, len(rows) + 2)))


def read(text, **columns):
    """The counters by id, and all that `check` would say of them."""
    rows = {}
    with collecting() as notes:
        rows = rows_of(tidied(sheet(text), columns, SIDES))
    return rows, [note.text for note in notes]


def made(usual_steps=1, **stated):
    board = at("movement").match.position.board
    fields = plain_fields({"id": "u", "side": "blue"} | stated)
    return make_unit(fields, tuple(SIDES), board, usual_steps)


@pytest.mark.parametrize(
    "stated,faces",
    [
        ({}, [(1, 1, 4)]),
        ({"attack": 3}, [(3, 3, 4)]),
        ({"defense": 3}, [(3, 3, 4)]),
        ({"barrage": 2, "defense": 3}, [(2, 3, 4)]),
        ({"combat": 5, "movement": 0}, [(5, 5, 0)]),
        ({"strength": "5", "defense": 2}, [(5, 2, 4)]),
        ({"factors": "4-3-6", "attack": 9}, [(9, 3, 6)]),
        ({"factors": "(3)-12"}, [(0, 3, 12)]),
        ({"factors": "[3]", "reduced": "(1)-2"}, [(0, 3, 4), (0, 1, 2)]),
        ({"name": "(3)", "factors": "6-4", "reduced": 1}, [(6, 6, 4), (1, 1, 4)]),
        ({"factors": "6-4", "back": "3-2-1"}, [(6, 6, 4), (3, 2, 1)]),
        ({"factors": "6-4", "reduced_combat": 2}, [(6, 6, 4), (2, 2, 4)]),
        ({"factors": "5-4", "reduced_movement": 2}, [(5, 5, 4), (3, 3, 2)]),
        ({"factors": "5-4", "reduced_defense": 1}, [(5, 5, 4), (3, 1, 4)]),
        ({"factors": "5-2-4", "steps": 3}, [(5, 2, 4), (4, 2, 4), (2, 1, 4)]),
        (
            {"factors": "9-6", "reduced": "2-3", "steps": 4},
            [(9, 9, 6), (7, 7, 5), (5, 5, 4), (2, 2, 3)],
        ),
        ({"factors": "9-6", "reduced": "2-3", "steps": 1}, [(9, 9, 6)]),
    ],
)
def test_the_values_of_each_step(stated, faces):
    assert list(made(**stated).faces) == faces


def test_a_counter_with_a_reduced_side_has_two_steps_whatever_others_have():
    assert (made(3, factors="4-4", reduced="2-4").steps, made(3, factors="4-4").steps) == (2, 3)


@pytest.mark.parametrize(
    "state,steps,reduced",
    [
        ({}, 3, False),
        ({"reduced": True}, 2, True),
        ({"reduced": "no"}, 3, False),
        ({"lost": 2}, 1, True),
        ({"eliminated": True}, 0, False),
    ],
)
def test_the_steps_that_a_unit_has_left(state, steps, reduced):
    unit = made(factors="6-4", steps=3, **state)
    assert (unit.steps, unit.reduced, unit.strength) == (steps, reduced, 2 * steps)
    assert unit.attack == 2 * max(steps, 1)
    assert unit.path("attack") == ("units.u.reduced_attack" if reduced else "units.u.attack")


@pytest.mark.parametrize("factors,worth", [("5-3-4", 5), ("0-3-4", 3)])
def test_a_counter_is_worth_its_attack_or_else_its_defence(factors, worth):
    unit = made(factors=factors)
    assert [unit.measure(counts) for counts in ("strength", "points", "units")] == [worth, worth, 1]


def test_where_a_unit_is():
    assert made(hex="0101", exited=True).hex == ""
    assert made(arrives=2, entry="0101; 0102,0103").entry == ("0101", "0102", "0103")


@pytest.mark.parametrize(
    "stated,words",
    [
        ({"side": "green"}, "no side 'green'"),
        ({"id": "0101"}, "0101"),
        ({"entry": "wets"}, "no hex, place, terrain or edge 'wets'. Did you mean 'west'"),
        ({"entry": "zzz"}, "Choose from: east, north, south, west"),
        ({"entry": "9999"}, "no hex '9999'"),
        ({"steps": 2, "lost": 2}, "too few steps"),
        ({"factors": "yes"}, "yes"),
    ],
)
def test_a_unit_that_cannot_be_made(stated, words):
    with pytest.raises(InputError, match=words):
        made(**stated)


def test_headings_under_other_names_and_those_that_are_passed_over():
    rows, said = read(
        "id,unit,side,factors,vp,zoc,turn,entry,colour a,Guard,French,4-4,7,no,2,west;0101,x"
    )
    values = {"attack": "4", "defense": "4", "movement": "4", "points": "7", "zone": "no"}
    place = {"arrives": "2", "entry": "west 0101"}
    assert (rows, said) == (
        {"a": {"id": "a", "side": "blue", "name": "Guard"} | values | place},
        [],
    )


def test_our_own_heading_goes_before_another_name_and_a_named_column_before_both():
    text = "id,side,factors,name,unit,type,pad a,2,4-4,Guard,First,Heavy,horse"
    (row,) = read(text)[0].values()
    assert (row["side"], row["name"], row["type"]) == ("red", "Guard", "Heavy")
    (row,) = read(text, type="Pad", name="")[0].values()
    assert (row["type"], "name" in row) == ("horse", False)


@pytest.mark.parametrize(
    "header,cells,attack",
    [
        ("attack,defense", ",3", "0"),
        ("attack,defense", "-,3", "0"),
        ("attack,defense", "2,3", "2"),
        ("defense", "3", None),
        ("attack,defense,barrage", ",3,2", None),
    ],
)
def test_a_blank_attack_beside_a_defence_is_none(header, cells, attack):
    rows, said = read(f"id,side,movement,{header} a,blue,4,{cells}")
    assert (rows["a"].get("attack"), said) == (attack, [])


@pytest.mark.parametrize(
    "row,words",
    [
        ("a,red,4,4", "the id 'a' is used twice"),
        (",red,4,4", "the counter has no id"),
        ("b,rde,4,4", "There is no side 'rde'"),
        ("b,,4,4", "side"),
        ("b,red,,4", "the counter has no strength"),
        ("b,red,4,", "the counter has no movement allowance"),
        ("b,red,x,", "attack"),
    ],
)
def test_a_faulty_row_is_one_mistake(row, words):
    (said,) = read(f"id,side,attack,movement a,blue,4,4 {row}")[1]
    assert said.startswith("units.csv, row 3") and words in said


def test_a_faulty_counter_keeps_its_side_and_kind_for_whatever_names_it():
    rows, _ = read(f"id,side,attack,movement,type a,red,x,4,{'h' * 101}")
    assert rows == {"a": {"id": "a", "side": "red", "type": "h" * 100, "stacking": "0"}}


@pytest.mark.parametrize(
    "header,wanted",
    [("id,factors", "side"), ("id,side,movement", "attack"), ("id,side,defense", "movement")],
)
def test_a_column_that_is_needed_once_there_are_counters(header, wanted):
    (said,) = read(f"{header} {header}")[1]
    assert f"there is no column '{wanted}'" in said
    assert (read(header), tidied(sheet(header), {}, SIDES).header) == (({}, []), ("id",))


@pytest.mark.parametrize(
    "heading,meant",
    [
        ("rnage", "range"),
        ("zome", "zone"),
        ("hax", None),
        ("ringo", None),
        ("barrijge", None),
        ("supprr", None),
        ("mobilli", None),
        ("stakinng", "stacking"),
        ("stakin", "stacking"),
        ("staki", None),
        ("sied", None),
        ("label", None),
    ],
)
def test_a_heading_that_is_a_slip_for_one_that_is_missing(heading, meant):
    said = read(f"id,side,factors,{heading} a,blue,4-4,1")[1]
    assert [text.partition("is not read. ")[2] for text in said] == [
        f"Did you mean '{meant}'?"
    ] * bool(meant)


def test_a_column_of_quantities_that_is_named_for_something_else_is_read():
    rows, said = read("id,side,factors,count a,blue,4-4,2", steps="count")
    assert (rows["a"]["steps"], said) == ("2", [])


@pytest.mark.parametrize(
    "columns,faults",
    [
        ({"type": "Pad", "name": "", "reduced": "back"}, []),
        ({"tipe": "pad"}, ["There is no value 'tipe' on a counter. Did you mean 'type'?"]),
        ({"type": "pads"}, ["units.csv has no column 'pads'. Did you mean 'pad'?"]),
    ],
)
def test_a_mistake_under_columns(columns, faults):
    assert [fault for _, fault in column_faults(sheet("id,pad"), columns)] == faults


def test_a_game_has_at_most_5000_counters():
    """Rows with no id are the quickest to read."""
    for number, words in (5000, "no id"), (5001, "row 5002: a game has at most 5000 counters"):
        with pytest.raises(InputError, match=words):
            tidied(sheet("id,side,factors" + " ,," * number), {}, SIDES)
