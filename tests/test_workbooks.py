"""XLSX and ODS: typed cells, several sheets, and archives that promise more than memory holds."""

import io
import random
import zipfile
from contextlib import suppress
from datetime import date, time, timedelta

import pytest
from openpyxl import Workbook

from hexside.components.tables import read_cells, read_table
from hexside.core.errors import InputError

ROWS = [[die, "A1", "NE", f"D{die}"] for die in range(1, 7)]
CRT = [["Die", "1:2", "1:1", "3:1"], *ROWS]
ODS = "application/vnd.oasis.opendocument.spreadsheet"
TEXT = '<table:table-cell office:value-type="string" {}><text:p>{}</text:p></table:table-cell>'


def xlsx(change=lambda book: None, **sheets):
    book, out = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    change(book)
    book.save(out)
    return out.getvalue()


def packed(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


def unpacked(raw):
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def ods(rows, prolog=""):
    """Each row is its attributes and its cells."""
    body = "".join(f"<table:table-row {how}>{cells}</table:table-row>" for how, cells in rows)
    content = (
        f"{prolog}<office:document-content><office:body><office:spreadsheet>"
        f'<table:table table:name="One">{body}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    return packed({"mimetype": ODS, "META-INF/manifest.xml": "<m/>", "content.xml": content})


def texts(*cells):
    return "".join(TEXT.format("", cell) for cell in cells)


@pytest.fixture
def saved(tmp_path):
    def saved(raw):
        (tmp_path / "combat.xlsx").write_bytes(raw)
        return tmp_path / "combat.xlsx"

    return saved


def test_typed_cells_give_the_clean_table(saved):
    clean = read_table(saved(xlsx(a=CRT)), "die")
    assert (clean.header, clean.rows[5]) == (("die", "1:2", "1:1", "3:1"), ("6", "A1", "NE", "D6"))
    for header in (
        [None, time(1, 2), time(1, 1), timedelta(hours=3, minutes=1)],
        ["Roll", date(2024, 2, 1), date(2024, 1, 1), date(2024, 1, 3)],
    ):
        rows = [["Results"], [], *([None, *row] for row in [header, *ROWS])]
        assert read_table(saved(xlsx(notes=[["Typed by me"]], a=rows)), "die") == clean


def test_an_ods_with_typed_repeated_and_merged_cells(saved):
    typed = '<table:table-cell office:value-type="{0}" office:{0}-value="{1}"/>'.format
    rest = '<table:table-cell table:number-columns-repeated="16000"/>'
    twice, wide = 'table:number-columns-repeated="2"', 'table:number-columns-spanned="2"'
    rows = [
        ("", texts("die", "1:1") + typed("time", "PT02H01M00S") + rest),
        ("", typed("date", "2024-03-01") + TEXT.format(twice, "NE") + rest),
        ("", texts("4+") + TEXT.format(wide, "DE") + "<table:covered-table-cell/>"),
        ('table:number-rows-repeated="1048000"', rest),
    ]
    table = read_table(saved(ods(rows)), "die")
    assert table.header == ("die", "1:1", "2:1")
    assert table.rows[2:4] == (("3", "NE", "NE"), ("4", "DE", "DE"))


def test_a_merged_cell_stands_for_each_of_its_places(saved):
    rows = [["Counters"], ["id", "side"], ["a", "red"], ["b"]]
    raw = xlsx(lambda book: [*map(book["a"].merge_cells, ("A1:B1", "B3:B4"))], a=rows)
    assert read_cells(saved(raw)) == [["Counters"], ["id", "side"], ["a", "red"], ["b", "red"]]


def test_of_two_tables_the_one_named_as_the_file_is_read(saved):
    other = [["die", "4:1", "5:1", "6:1"], *ROWS]
    assert read_table(saved(xlsx(old=other, Combat=CRT)), "die").header[1] == "1:2"
    with pytest.raises(InputError, match="the sheets 'old' and 'new' each hold such a table"):
        read_table(saved(xlsx(old=other, new=CRT)), "die")


def with_cell(name, value):
    return xlsx(lambda book: book["a"].__setitem__(name, value), a=CRT)


def repeated(rows, columns, text="x"):
    cell = TEXT.format(f'table:number-columns-repeated="{columns}"', text)
    return ods([(f'table:number-rows-repeated="{rows}"', cell)])


@pytest.mark.parametrize(
    "make,message",
    [
        (lambda: with_cell("XFD1048576", 1), "reaches to cell XFD1048576"),
        (lambda: with_cell("C3", "=B3"), "cell C3 holds a formula"),
        (lambda: with_cell("C3", "#NAME?"), "cell C3 holds a formula"),
        (lambda: repeated(10**9, 999), "over the limit of 1,000 columns or 1,000,000 cells"),
        (lambda: repeated(1, 10**9), "over the limit of 1,000 columns"),
        (lambda: repeated(1000, 999, "x" * 9000), "characters in a cell"),
        (lambda: repeated(1, 1, '<text:s text:c="4000000000"/>'), "characters in a cell"),
        (lambda: repeated(1, 1, "<a>" * 99 + "</a>" * 99), "64 levels"),
        (lambda: ods([], '<!DOCTYPE a [<!ENTITY b "c">]>'), "not a readable"),
        (lambda: packed({"content.xml": b" " * (33 * 2**20)}), "32 MiB when unpacked"),
        (lambda: packed({"a.txt": "text"}), "not a readable"),
        (lambda: xlsx(a=CRT)[:-40], "not a readable"),
    ],
)
def test_a_workbook_is_refused_before_it_is_laid_out(saved, make, message):
    with pytest.raises(InputError, match=f"combat.xlsx: .*{message}"):
        read_table(saved(make()), "die")


def test_a_damaged_workbook_is_read_or_refused_but_never_crashes(saved):
    pick = random.Random(3)
    books = [unpacked(xlsx(a=CRT)), unpacked(ods([("", texts("die", "1:1"))] * 2))]
    books[0] = {name: part for name, part in books[0].items() if "theme" not in name}
    pieces = [b"", b"0", b"-1", b"99999999999", b"A0", b"ZZZ9", b"s", b"d", b"1e999", b"\xff"]
    for _ in range(100):
        parts = dict(pick.choice(books))
        name = pick.choice([name for name in parts if "sheet" in name or "content" in name])
        words = parts[name].split(b'"')
        words[pick.randrange(1, len(words), 2)] = pick.choice(pieces)
        raw = bytearray(packed(parts | {name: b'"'.join(words)}))
        if pick.random() < 0.3:
            raw[pick.randrange(len(raw))] = pick.randrange(256)
        with suppress(InputError):
            assert all(isinstance(cell, str) for row in read_cells(saved(raw)) for cell in row)
