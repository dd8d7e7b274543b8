"""The cells of a table's file as text, whatever its format; and CSV that is safe to open."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from hexside.components.files import MAX_FILE_BYTES, decoded, read_bytes, reading
from hexside.core.errors import InputError

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".ods")
MAX_CELLS = 1_000_000
"""In the rectangle from A1 to the last row and column that hold anything."""
MAX_COLUMNS = 1000
MAX_CELL_LENGTH = 10_000
SEPARATORS = (",", ";", "\t", "|", " ")

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]+)?|-")
_UNSAFE = re.compile(r"'*(\s*[-=+@]|[0-9]{1,2}[-/][0-9]{1,2}([-/][0-9]{1,2})?$)")
"""What a spreadsheet would run, or make a date of."""


class Sheet(NamedTuple):
    """Rows of text from A1, without the empty cells at their ends."""

    rows: list[list[str]]
    name: str = ""
    """In a workbook."""
    separator: str = ""
    """In a text file."""


def find_table(folder: Path, name: str) -> Path | None:
    """The file that holds a table, in any of the formats and any letter case."""
    names = {name.lower() + suffix for suffix in TABLE_SUFFIXES}
    try:
        found = sorted(path for path in folder.iterdir() if path.name.lower() in names)
    except OSError:
        return None
    if len(found) > 1:
        raise InputError(
            f"{found[0]}: {found[1].name} also holds the table {name}. "
            "Keep one of them, and move the other out of the folder."
        )
    return found[0] if found else None


def read_cells(path: Path) -> list[list[str]]:
    """Every row of the likeliest sheet, with title rows and blank rows."""
    return next(read_sheets(path), Sheet([])).rows


def read_sheets(path: Path) -> Iterator[Sheet]:
    """A workbook's sheets, or a text file cut at each separator, the likeliest first."""
    raw = read_bytes(path, MAX_FILE_BYTES)
    with reading(path):
        if raw.startswith(_OLD_EXCEL):
            raise InputError(
                "this is an old Excel file, or has a password. Save it as XLSX, ODS or CSV."
            )
        if raw.startswith(b"PK\3\4"):
            from hexside.components.workbooks import read_workbook

            sheets = read_workbook(raw)
        else:
            sheets, text = None, decoded(raw)
    if sheets is not None:
        yield from [s for s in sheets if s.name.strip().lower() == path.stem.lower()] or sheets
    elif stated := re.match(r'(?i)"?sep=(.)"?[,;\t ]*(?=\n)', text):
        yield _cut(path, text[stated.end() :], stated[1])
    else:
        likely = sorted(SEPARATORS, key=lambda mark: _likelihood(text[:50_000], mark), reverse=True)
        yield from (_cut(path, text, mark) for mark in likely if mark in text)


def cell_name(row: int, column: int) -> str:
    """As a spreadsheet calls it. Rows count from 1, and columns from 0."""
    letters, column = "", column + 1
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row}"


def check_size(rows: int, columns: int, before: int = 0) -> None:
    if columns > MAX_COLUMNS or before + rows * columns > MAX_CELLS:
        raise InputError(
            f"it reaches to cell {cell_name(rows, columns - 1)}, which is over the limit of "
            f"{MAX_COLUMNS:,} columns or {MAX_CELLS:,} cells. Delete what lies outside the table."
        )


def trimmed(cells: Iterable[str]) -> list[str]:
    """A row without its empty end, or the apostrophes that kept its cells as text."""
    row = [cell[1:] if cell[:1] == "'" and _is_guarded(cell) else cell for cell in cells]
    while row and not row[-1].strip():
        row.pop()
    return row


def csv_text(rows: Iterable[Iterable[object]], separator: str = ",") -> str:
    """CSV in which no cell is a formula, and that `read_cells` gives back as it was."""
    out = io.StringIO()
    writer = csv.writer(out, delimiter=separator, lineterminator="\n")
    writer.writerows([_guarded(cell) for cell in row] for row in rows)
    return out.getvalue()


def csv_bytes(rows: Iterable[Iterable[object]], separator: str = ",") -> bytes:
    """Excel takes a file for UTF-8 only if it has the mark."""
    text = csv_text(rows, separator)
    return text.encode("ascii" if text.isascii() else "utf-8-sig", "replace")


def write_csv(path: Path, rows: Iterable[Iterable[object]]) -> None:
    path.write_bytes(csv_bytes(rows))


def _guarded(cell: object) -> str:
    text = "" if cell is None else str(cell).lower() if isinstance(cell, bool) else str(cell)
    text = re.sub(r"[\0-\x08\x1a\ufeff]", "", re.sub(r"\r\n?", "\n", text)).strip()
    unsafe = _UNSAFE.match(text) and not _NUMBER.fullmatch(text)
    return f"'{text}" if unsafe else text


def _is_guarded(cell: str) -> bool:
    return _UNSAFE.match(cell) is not None


def _reader(text: str, separator: str, strict: bool = False) -> Iterator[list[str]]:
    if separator == " ":
        # Columns that were lined up by hand.
        text = "\n".join(line.strip() for line in text.split("\n"))
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)


def _likelihood(text: str, separator: str) -> tuple[int, int]:
    """How many rows it divides, and into how many cells. Spaces are the last resort."""
    if separator == " ":
        return 0, 1
    widths = [len(row) for row in islice(_reader(text, separator), 200) if len(row) > 1]
    return len(widths), sum(widths)


def _cut(path: Path, text: str, separator: str, strict: bool = True) -> Sheet:
    rows: list[list[str]] = []
    width = 0
    try:
        for cells in _reader(text, separator, strict):
            if not strict and any("\n" in cell for cell in cells):
                raise csv.Error
            if max(map(len, cells), default=0) > MAX_CELL_LENGTH:
                raise csv.Error
            row = trimmed(cells)
            width = max(width, len(row))
            check_size(len(rows) + 1, max(width, 1))
            rows.append(row)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except (csv.Error, ValueError, TypeError):
        if strict:
            return _cut(path, text, separator, strict=False)
        raise InputError(
            f"{path}, row {len(rows) + 1}: a cell's quotes are not closed, or it has over "
            f'{MAX_CELL_LENGTH:,} characters. Close the quotes ("), or shorten it.'
        ) from None
    return Sheet(rows, separator=separator)
