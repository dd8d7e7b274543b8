"""Reading a combat table as people write one, and naming its mistakes."""

import pytest
from mechanics.sandbox import table

from hexside.components.problems import collecting
from hexside.core.errors import InputError
from hexside.mechanics.odds import CombatTable, DifferentialTable, OddsTable, dice_totals, read_cell


def among(*results):
    def read(cell):
        if cell not in results:
            raise InputError(f"{cell} is no result.")
        return cell

    return read


def mistakes(kind, *arguments):
    with collecting() as notes:
        kind(*arguments)
    return [note.text for note in notes]


@pytest.mark.parametrize(
    ("cell", "known", "result"),
    [
        ("DE*", ["DE*", "DE"], "DE*"),
        ("DE*", ["DE"], "DE"),
        ("A1/D2*", ["A1/D2", "A1D2"], "A1/D2"),
        ("A1/D2", ["A1D2"], "A1D2"),
        ("A1D2", ["A1/D2"], "A1/D2"),
        ("A1 D2*", ["A1/D2"], "A1/D2"),
    ],
)
def test_a_cell_is_read_without_its_marks_only_if_it_must_be(cell, known, result):
    assert read_cell(cell, among(*known)) == result


@pytest.mark.parametrize(("cell", "known"), [("DX*", "DE"), ("A1D2R", "A1/D2"), ("AEDE", "AE/DE")])
def test_a_cell_is_never_read_as_another_result(cell, known):
    with pytest.raises(InputError) as error:
        read_cell(cell, among(known))
    assert str(error.value) == f"{cell} is no result."


@pytest.mark.parametrize(
    ("rolls", "ends", "line", "missing"),
    [
        (["2", "3", "4-6"], "", 2, 1),
        (["1", "2", "3-5"], "", 4, 6),
        (["2", "3", "4-5"], "", 2, 1),
        (["2", "3", "4+"], "", 2, 1),
        (["<=2", "3", "4-5"], "", 4, 6),
        (["2", "3", "4-5"], "<", 4, 6),
        (["0", "1", "2"], "", 4, 6),
        ([], "", 1, 1),
    ],
)
def test_a_table_needs_a_row_for_every_roll(rolls, ends, line, missing):
    rows = table("die,a", *(f"{roll},x" for roll in rolls), open_ends=ends)
    words = f"table.csv, row {line}: the die column must run from 1 to 6, or beyond."
    assert mistakes(CombatTable, rows, str) == [f"{words} Add a row for {missing}."]


@pytest.mark.parametrize(("rolls", "ends"), [(("<=4", "5", "6+"), ""), (("4", "5", "6"), "<>")])
def test_open_ended_rows_stand_for_the_rolls_beyond_them(rolls, ends):
    rows = table("die,a", *map("{},{}".format, rolls, "xyz"), open_ends=ends)
    results = CombatTable(rows, str, dice_totals(2, 4))
    assert results.chart().rows[1:] == tuple(zip("2345678", "xxxyzzz", strict=True))
    assert results.chances("a") == {"x": 6, "y": 4, "z": 6}


def test_a_row_that_serves_several_rolls_is_blamed_once():
    rows = table("die,a,b", "1,x,?", "2,x,?", "3,?,x", "4-6,x,x", lines=(2, 2, 3, 4))
    assert mistakes(CombatTable, rows, among("x")) == [
        "table.csv, row 2, cell C2, column b: ? is no result.",
        "table.csv, row 3, cell B3, column a: ? is no result.",
    ]


def test_the_same_mistake_in_two_rows_of_the_file_is_blamed_in_both():
    assert len(mistakes(CombatTable, table("die,a", "1-3,?", "4-6,?"), among("x"))) == 2


@pytest.mark.parametrize("lines", [(2, 2, 3, 3), (2, 2, 2, 2), (2, 3, 3, 3)])
def test_rows_are_read_for_themselves_whatever_lines_they_came_from(lines):
    rows = table("die,a,b", "1,x,y", "2,x,z", "3,x,z", "4-6,x,y", lines=lines)
    results = CombatTable(rows, str)
    assert [results.result("b", die) for die in range(1, 5)] == list("yzzy")


def test_each_result_is_read_once():
    asked = []
    CombatTable(table("die,a,b", "1-3,x,y", "4-6,y,x"), lambda cell: asked.append(cell) or cell)
    assert asked == ["x", "y"]


@pytest.mark.parametrize("kind", [OddsTable, DifferentialTable])
def test_a_bad_heading_a_bad_roll_and_a_bad_cell_are_all_named(kind):
    first = "1:1" if kind is OddsTable else "0"
    found = mistakes(kind, table(f"die,{first},what", "1-5,x,x", "six,x,?"), among("x"))
    assert [text.split(":")[0] for text in found] == [
        "table.csv, row 1, cell C1",
        "table.csv, row 3, cell A3",
        "table.csv, row 3, cell C3, column what",
    ]


@pytest.mark.parametrize(
    ("headings", "words"),
    [
        (["1:1"], "table.csv has 2 columns, not 1"),
        (["1:1", "what"], "column 2: 'what' is not odds"),
    ],
)
def test_other_headings_must_fit_the_table(headings, words):
    with pytest.raises(InputError, match=words):
        OddsTable(table("die,1,2", "1-6,a,b"), str, headings)


def test_odds_that_a_spreadsheet_made_a_date_of_are_shown_as_odds():
    assert OddsTable(table("die,1:1,2-Jan,3:1", "1-6,a,b,c"), str).columns == ("1:1", "2:1", "3:1")
