"""A table reads as the clean one does, however it was typed and saved; or its cell is named."""

import csv
import io
import random
from contextlib import suppress
from pathlib import Path

import pytest
from msgspec import Struct

from hexside.components.problems import collecting
from hexside.components.tables import csv_bytes, find_table, read_cells, read_table
from hexside.core.errors import InputError
from hexside.games import find_package
from hexside.mechanics.odds import DifferentialTable, OddsTable, dice_totals

SAMPLES = Path(__file__).parents[2] / "shared/samples/tables"
ODDS = ("1:3", "1:2", "1:1", "3:2", "2:1", "3:1")
ROWS = "".join(f"{die},A2,A1,NE,A1D1,D1,D{die}\n" for die in range(1, 7))
CRT = f"die,{','.join(ODDS)}\n{ROWS}"
RGW, CC, DW = "red-god-of-war", "central-command", "desert-war"


def stand_in(game, name):
    package = find_package(game)
    return read_table(package.folder / f"data/{name}.csv", package.tables[name])


@pytest.fixture
def read(tmp_path):
    def read(content, key="die", like=None):
        path = tmp_path / "t.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(path, key, like)

    return read


def headed(headings):
    cells = headings.split(";")
    return "\n".join([f"die;{headings}", *(f"{n}" + ";NE" * len(cells) for n in range(1, 7))])


def rolled(rolls):
    return "die;1:1;2:1\n" + "".join(f"{roll};NE;D{n}\n" for n, roll in enumerate(rolls.split(";")))


def test_a_combat_table_reads_the_same_however_it_is_saved(read):
    like, clean = stand_in(RGW, "combat"), read(CRT)
    lines = CRT.splitlines()
    for content in [
        *(CRT.replace(",", mark) for mark in (";", "\t", "|", "   ", " , ")),
        *(CRT.encode(code) for code in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")),
        *(CRT.replace("\n", end) for end in ("\r\n", "\r", "\n\n", ",,\n,,\n")),
        *(
            CRT.replace("die", word)
            for word in ("DICE", "Die Roll", "d6", "DR", "", "\u30c0\u30a4")
        ),
        "sep=;\n" + CRT.replace(",", ";"),
        CRT.lower(),
        "Table 7.1, rev. 2, 1977\nDie roll,Odds\n\n" + CRT,
        CRT + "\n* Only in mud, snow or rain\nNE,No effect\n1 The attacker loses a step\n",
        "".join(f",,{line}\n" for line in lines),
        "".join(f"{line},{line.split(',')[0]}\n" for line in lines),
        "".join(f"{n or ''},{line}\n" for n, line in enumerate(lines)),
        "\n".join([lines[0], *lines[:0:-1]]),
        "\n".join(",".join(line.split(",")[::-1]) for line in lines),
        "\n".join(f"|{line}|" for line in [lines[0], "---," * 6 + "---", *lines[1:]]).replace(
            ",", "|"
        ),
        CRT.replace("3:1", "3:1,Notes").replace("D6", "D6,ouch"),
        CRT.replace("A1D1", "A1/D1").replace("D5", "D5*").replace("D6", "D6\u00b9"),
        CRT.replace("\n6,", "\n6.0,").replace("\n1,", "\n\uff11,"),
    ]:
        assert read(content, like=like) == clean, content


@pytest.mark.parametrize(
    "headings",
    [
        "1-3;1\u20132;1-1;3-2;2-1;3-1",
        "1 to 3;1 : 2;1/1;1.5:1;2:1*;3:1+",
        "<1:3;p1:2;p1:1;1,5:1;(2:1);3:1 or more",
        "1:3-;1:2;1:1;1\u00bd:1;4:2;\u22653:1",
        "01:03;1:02;01:01:00;3:02:00 AM;1899-12-30 02:01:00;0.125694444",
        "3-Jan;2-Jan;1-Jan;2-Mar;1-Feb;1-Mar",
        "01. Mrz;01. Feb;01. Jan;03. Feb;02. Jan;03. Jan",
        "01/03/2024;01/02/2024;01/01/2024;03/02/2024;02/01/2024;03/01/2024",
        "1:3;1:2;1:1;3:2;2:1;2024-01-03",
        "1\u67083\u65e5;1\u67082\u65e5;1\u67081\u65e5;1.5:1;2\u67081\u65e5;3\u67081\u65e5",
    ],
)
def test_odds(read, headings):
    assert read(headed(headings)).header[1:] == ODDS


@pytest.mark.parametrize(
    "headings,columns",
    [
        ("<1:2;1:2;2:1;>2:1", "1:3 1:2 2:1 3:1"),
        ("00:01:01.5;10:01;1:01:00 PM", "2:3 10:1 13:1"),
        ("1-Feb;1-Mar;1-Apr", "2:1 3:1 4:1"),
        ("-2;\u22121;0;1;2.0", "-2 -1 0 +1 +2"),
        ("<=-4;-3,-2;-1;+0;+1;+2,3;+4-5;6 to 9;+10+", "-4 -3..-2 -1 0 +1 +2..+3 +4..+5 +6..+9 +10"),
        ("-5-4;-3,2;0;3-Feb;4.5", "-5..-4 -3..-2 0 +2..+3 +4..+5"),
    ],
)
def test_other_headings(read, headings, columns):
    assert read(headed(headings)).header[1:] == tuple(columns.split())


@pytest.mark.parametrize(
    "rolls,results",
    [
        ("1-2;3\u20134;5~6", "1=D0 2=D0 3=D1 4=D1 5=D2 6=D2"),
        ("<=2;3,4;5+", "1=D0 2=D0 3=D1 4=D1 5=D2 6=D2"),
        ("2-Jan;04/03/2024;5 or 6", "1=D0 2=D0 3=D1 4=D1 5=D2 6=D2"),
        ("<1;1 to 5;6;>6", "0=D0 1=D1 2=D1 3=D1 4=D1 5=D1 6=D2 7=D3"),
        ("-1-0;1-6", "-1=D0 0=D0 1=D1 2=D1 3=D1 4=D1 5=D1 6=D1"),
    ],
)
def test_ranges_of_rolls(read, rolls, results):
    assert [f"{die}={cell}" for die, _, cell in read(rolled(rolls)).rows] == results.split()


@pytest.mark.parametrize(
    "content,message",
    [
        (headed("1:4;1-Mar;4:1"), "row 1, cell C1: .* may have been 3:1 or 1:3"),
        (headed("1:2;1:1;45352"), "cell D1: '45352' is not odds"),
        (headed("1:2;1:1;2024-07-19"), "cell D1: .* made a date"),
        (headed("1:1;3:1;2:1"), "cell D1: the odds must rise"),
        (rolled("1-3;3-6"), "cell A3: the roll 3 already has a row"),
        (rolled("1-2;4-6"), "cell A3: there is no row for a roll of 3"),
        (rolled("1-2;3+;4-6"), "cell A3: '3\\+' takes in rolls"),
        (CRT + "7;DE;DE;DE;DE;DE;DE", "cell A8: .* is not a roll"),
        (rolled("1-6;7x"), "cell A3: '7x' is not a roll"),
        (rolled("1-6;seven"), "cell A3: 'seven' is not a roll"),
        (CRT.replace("D3", "2-Jan"), "cell G4: a spreadsheet made the date"),
        (CRT.replace("D2", "D2,D2"), "row 3: 'D2' is under no heading, in cell H3"),
        (CRT.replace("D2", '"D2'), "row 3: a cell's quotes are not closed"),
        ("woods,1:2,1:1,2:1,3:1,4:1,5:1\n" + CRT.replace("die", "clear"), "more than one row"),
        (ROWS.replace("A2", "DR"), "no header row"),
        ("," * 2000 + "x", "over the limit of 1,000 columns"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old Excel file"),
        ("\u00e9\u00e9\n".encode() + b"\xe9", "line 2 is not UTF-8"),
    ],
    ids=lambda each: str(each)[:24],
)
def test_what_is_uncertain_is_named(read, content, message):
    with pytest.raises(InputError, match=f"t.csv.*{message}"):
        read(content)


def test_other_dice_and_irregular_columns(read):
    table = OddsTable(read(rolled("<=3;4-9;10+")), str, rolls=dice_totals(2, 6))
    assert table.chances("2:1") == {"D0": 3, "D1": 27, "D2": 6}
    with pytest.raises(InputError, match="row 3: the die column must run from 0 to 9"):
        OddsTable(read(rolled("0-3;4-8")), str, rolls=range(10))
    table = DifferentialTable(read(headed("1;2,3;4-5;8")), str)
    assert [table.index(n) for n in (-1, 1, 3, 4, 7, 8, 9)] == [-2, 0, 1, 2, 2, 3, 4]
    assert (table.column(-9), table.column(3), table.column(99)) == ("+1", "+2..+3", "+8")


def test_a_designers_own_results_keep_their_marks_if_they_mean_something(read):
    def known(cell):
        if cell not in ("DE", "DE*", "A4/D1", "A3D1"):
            raise InputError("no")
        return cell

    table = OddsTable(read("die,1:1,2:1,3:1,4:1\n1+,A4D1,a3/d1,DE\u2020,DE*"), known)
    assert table.chart().rows[6] == ("6", "A4/D1", "A3D1", "DE", "DE*")


def test_a_chart_whose_cells_are_odds(read):
    like = stand_in(CC, "odds")
    rows = [["Ground", *like.header[1:]]]
    for name, *odds in like.rows:
        rows.append([name.upper(), *(f"{cell.replace(':', ':0')}:00" for cell in odds)])
    rows[1][1:4] = "3-Jan", "2-Jan", "1-Jan"
    assert read(csv_bytes(rows), "row", like) == like


def test_signs_costs_and_truths_that_a_spreadsheet_changed(read):
    for game, name, changes in [
        (DW, "combat", {"+": ""}),
        (DW, "weapons", {"+": "", "none": "None", "hard": "HARD"}),
        (DW, "types", {"false": "FALSCH", "true": "Yes", "defense": "Defence", "axis": "Axis"}),
        (CC, "terrain", {",": ";", "1/3": "3-Jan", "0.5": "0,5", "closed": "P", "terrain": ""}),
        (CC, "terrain", {"1/3": "0.333333333", "0.5": "\u00bd", "flat-hard": "Flat hard^2"}),
        ("world-war-3", "alliances", {"4-7": "7-Apr", "8-9": "09/08/2024"}),
    ]:
        package, like = find_package(game), stand_in(game, name)
        text = (package.folder / f"data/{name}.csv").read_text(encoding="utf-8")
        for old, new in changes.items():
            assert old in text
            text = text.replace(old, new)
        assert read(text, package.tables[name], like) == like, (name, changes)


@pytest.mark.parametrize(
    "game,headings,cells,values",
    [
        (None, "factors", "4-3-6", "attack=4 defense=3 movement=6"),
        (None, "Strength", "4\u20136", "attack=4 defense=4 movement=6"),
        (None, "A-D-M", "4/3/2006", "attack=4 defense=3 movement=6"),
        (None, "defence/attack", "4 / 3*", "defense=4 attack=3"),
        (None, "factors", "2004-04-04", "attack=4 defense=4 movement=4"),
        (RGW, "Move;Reduced", "6;2-1-6", "movement=6 reduced_attack=2 reduced_defense=1"),
        (CC, "back", "2-1-8", "back_attack=2 back_defense=1 back_movement=8"),
        (DW, "values", "8M-12-7-6", "class=M attack=8 range=12 defense=7 movement=6"),
        (
            "ss-panzer",
            "factors;range",
            "4-3-6;5",
            "anti_tank=4 anti_personnel=3 range=5 movement=6",
        ),
    ],
)
def test_a_counters_values_in_one_cell(read, game, headings, cells, values):
    like = stand_in(game, "types" if game == DW else "units") if game else None
    table = read(f"ID;{headings}\na;{cells}", "id", like)
    assert [*map("=".join, zip(table.header, table.rows[0], strict=True))][1:] == values.split()


@pytest.mark.parametrize(
    "cell", ["2006-04-03", "2006-04-04", "6-Apr", "4/6/2026", "4-3-6-2-1", "x"]
)
def test_values_whose_order_is_lost_are_named(read, cell):
    with pytest.raises(InputError, match="row 3, cell B3: "):
        read(f"id,factors\na,1-2-3\nb,{cell}", "id")


def test_remarks_are_passed_over_but_no_faulty_row_is(read):
    text = "hex,terrain\nNorth\n142.0,town\n0143\n0144 town\n12.00,x\nTotal,3\nSource: the map\n"
    assert [row[0] for row in read(text, "hex").rows] == ["142", "0143", "0144 town", "12.00"]
    text = "name,id,side,hq\n(A) Company,a,red\n*B,b,red\n#C,c,red\n(A) Not in 1942\n"
    assert [row[1] for row in read(text, "id").rows] == ["a", "b"]


@pytest.mark.parametrize(
    "name,code",
    [
        ("Ol\u00e9nino", "mac_roman"),
        ("3\u00bd \u00d72", "cp1252"),
        ("Gro\u00dfdeutschland J\u00e4ger", "cp1252"),
        ("\u0420\u0436\u0435\u0432 \u0438 \u0411\u0435\u043b\u044b\u0439", "cp1251"),
        ("\u7b2c\u4e00\u6226\u8eca\u5e2b\u56e3\u306e\u30e6\u30cb\u30c3\u30c8", "cp932"),
    ],
)
def test_a_code_page_is_read_and_owned_up_to(read, name, code):
    with collecting() as notes:
        assert read(f"id,name\na,{name}\n".encode(code), "id").rows == (("a", name),)
    assert [(note.warning, code in note.text) for note in notes] == [(True, True)]


def test_every_bad_row_is_reported_and_a_bad_heading_once(read):
    class Row(Struct, forbid_unknown_fields=True):
        id: str
        attack: int = 0
        steps: int = 0

    table = read("id,attack,stesp\na,x,1\nb,2,1\nc,y,1\n", "id")
    with collecting() as notes:
        assert [row.id for _, row in table.records(Row)] == ["b"]
    assert [note.text.split(":")[0] for note in notes] == [
        "t.csv, row 1, cell C1",
        "t.csv, row 2",
        "t.csv, row 4",
    ]
    assert "Did you mean 'steps'?" in notes[0].text


def test_one_file_holds_a_table(tmp_path):
    assert find_table(tmp_path, "units") is None
    (tmp_path / "Units.XLSX").touch()
    assert find_table(tmp_path, "units").name == "Units.XLSX"
    (tmp_path / "units.csv").touch()
    with pytest.raises(InputError, match=r"Units.XLSX: units.csv also holds"):
        find_table(tmp_path, "units")


def test_what_is_written_is_no_formula_and_reads_back(tmp_path):
    pick, path = random.Random(1), tmp_path / "t.csv"
    pieces = [*"=+-@'\",;|\t\n /\u00e9", "1", "2", "SUM(A1)"]
    cells = ["".join(pick.choices(pieces, k=pick.randrange(5))).strip() for _ in range(1500)]
    rows = [["id", "a", "b"], *([str(n), cell, "end"] for n, cell in enumerate(cells))]
    path.write_bytes(csv_bytes(rows))
    assert read_cells(path) == rows
    for _, cell, _ in csv.reader(io.StringIO(path.read_text(encoding="utf-8-sig"))):
        assert not cell.startswith(tuple("=+-@")) or cell == "-" or cell[1:].isdigit()
    assert csv_bytes([["1/22", "3:1", "0142", -2, "+1", None]]) == b"'1/22,3:1,0142,-2,+1,\n"


def test_a_damaged_table_is_read_or_refused_but_never_crashes(read):
    pick = random.Random(2)
    pieces = [
        *",;\t\n\"'-+:/.<>~*#0 \u00bd\u00b2\u0663\u2013",
        "1-Mar",
        "0:0",
        "1/0",
        "die",
        "9" * 30,
    ]
    units = "id,side,factors,reduced\na,soviet,4-3-6,2-1-6\nb,german,1-1-1,\n"
    bases = [
        (CRT, "die", None),
        (headed("-1;0;+1,2"), "die", stand_in(DW, "combat")),
        (units, "id", stand_in(RGW, "units")),
        ("terrain,foot,motor\nclear,1,1/2\nroad,1 1/2,0.5\n", "terrain", stand_in(RGW, "terrain")),
        ("row,1,2\nopen,1:2,1:1\n", "row", None),
    ]
    for _ in range(250):
        text, key, like = pick.choice(bases)
        for _ in range(pick.randint(1, 4)):
            at = pick.randrange(min(len(text), 60) + 1)
            text = text[:at] + pick.choice(pieces) + text[at + pick.randrange(4) :]
        with suppress(InputError):
            table = read(text, key, like)
            assert {len(row) for row in table.rows} <= {len(table.header)}
            if key == "die":
                pick.choice([OddsTable, DifferentialTable])(table, str).chart()


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the shared sample tables are absent")
def test_real_tables():
    assaye = OddsTable(read_table(SAMPLES / "assaye/CRT.csv", "die"), str)
    assert (assaye.odds(8, 5), assaye.result("4:1", 1)) == ((4, "3:2"), "EX")
    assault = read_table(SAMPLES / "panzergrenadier/assault-crt.csv", "die")
    assert assault == read_table(SAMPLES / "panzergrenadier/assault-crt.xlsx", "die")
    assert (assault.header[1], assault.header[-1], len(assault.rows)) == ("1:3", "6:1", 16)
    fire = DifferentialTable(read_table(SAMPLES / "panzergrenadier/fire-crt.csv", "die"), str)
    assert fire.result(fire.column(12), -3) == "4"
    dragons = OddsTable(read_table(SAMPLES / "dragons-of-glory/crt.csv", "die"), str)
    assert dragons.result("1:3", 9) == "1/1"
