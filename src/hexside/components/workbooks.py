"""XLSX and ODS. calamine lays a whole sheet out in memory, so a workbook is measured first."""

import io
import re
import zipfile
import zlib
from datetime import date, datetime, time, timedelta
from typing import NamedTuple
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from hexside.components.cells import (
    MAX_CELL_LENGTH,
    MAX_CELLS,
    Sheet,
    cell_name,
    check_size,
    trimmed,
)
from hexside.core.errors import InputError

MAX_EXPANDED_BYTES = 32 * 2**20
MAX_PARTS = 1000
MAX_TAGS = 2_000_000
MAX_DEPTH = 64
MAX_TEXT = 256 * 2**20
"""The longest text times the number of cells, since every cell may repeat it."""

_UNREADABLE = "this is not a readable XLSX or ODS workbook. Open it and save it again, or as CSV."


class _Merge(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int


def read_workbook(raw: bytes) -> list[Sheet]:
    """The visible sheets that hold anything."""
    survey = _Survey()
    try:
        book = CalamineWorkbook.from_filelike(_surveyed(raw, survey))
        sheets = []
        for number, about in enumerate(book.sheets_metadata):
            if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
                sheet = book.get_sheet_by_index(number)
                rows = [[*map(_text, row)] for row in sheet.to_python(skip_empty_area=False)]
                survey.read += len(rows) * len(rows[0]) if rows else 0
                check_size(1, 1, survey.read - 1)
                merges = [_Merge(*a, *b) for a, b in sheet.merged_cell_ranges or ()]
                _spread(rows, merges or survey.merges.get(number, []))
                sheets.append(Sheet([trimmed(row) for row in rows], about.name))
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, expat.ExpatError, CalamineError, *_ODDITIES):
        raise InputError(_UNREADABLE) from None
    except BaseException as error:
        # A panic in calamine is no Exception, and its class cannot be imported.
        if type(error).__name__ == "PanicException":
            raise InputError(_UNREADABLE) from None
        raise
    return [sheet for sheet in sheets if any(sheet.rows)]


_ODDITIES = (ValueError, LookupError, OverflowError, RuntimeError, EOFError, OSError)
"""What zipfile, expat and calamine raise on a damaged file, beside their own errors."""


def _surveyed(raw: bytes, survey: "_Survey") -> io.BytesIO:
    """A copy of the archive that holds only what has been measured."""
    copy, room, tags = io.BytesIO(), MAX_EXPANDED_BYTES, 0
    with zipfile.ZipFile(io.BytesIO(raw)) as archive, zipfile.ZipFile(copy, "w") as kept:
        if len(archive.infolist()) > MAX_PARTS:
            raise _over(f"{MAX_PARTS:,} parts")
        for name, part in {part.filename: part for part in archive.infolist()}.items():
            if not name.lower().endswith((".xml", ".rels", "mimetype")):
                continue
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise InputError(_UNREADABLE)
            with archive.open(part) as stream:
                content = stream.read(room + 1) if part.file_size <= room else None
            if content is None or (room := room - len(content)) < 0:
                raise _over(f"{MAX_EXPANDED_BYTES // 2**20} MiB when unpacked")
            if (tags := tags + content.count(b"<")) > MAX_TAGS:
                raise _over(f"{MAX_TAGS:,} XML tags")
            if name == "mimetype":
                content = content[:100]
            elif content:
                survey.measure(content)
            kept.writestr(name, content)
    copy.seek(0)
    return copy


def _over(limit: str) -> InputError:
    return InputError(
        f"the workbook is over the limit of {limit}. Save the table alone, or as CSV."
    )


class _Survey:
    """Follows the XML of either format, and refuses what would be too large or silently lost."""

    def __init__(self) -> None:
        self.read = 0
        self.merges: dict[int, list[_Merge]] = {}
        """Of an ODS, by sheet: calamine gives only those of an XLSX."""
        self._area = self._filled = self._longest = self._depth = self._length = 0
        self._height = self._width = self._row = self._column = 0
        self._rows = self._columns = 1
        self._sheet = -1
        self._is_counted = self._is_formula = self._has_value = self._in_value = False

    def measure(self, content: bytes) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._characters
        parser.StartDoctypeDeclHandler = self._doctype
        self._sheet = -1
        parser.Parse(content, True)
        self._next_sheet()

    def _doctype(self, *_: object) -> None:
        raise InputError(_UNREADABLE)

    def _next_sheet(self) -> None:
        self._area += self._height * self._width
        self._height = self._width = self._row = self._column = 0
        self._rows = self._columns = 1

    def _start(self, tag: str, stated: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise _over(f"{MAX_DEPTH} levels of XML")
        name = tag.rpartition(":")[2]
        self._in_value = name == "v"
        if name == "c":
            self._xlsx_cell(stated)
        elif name in ("v", "is", "f"):
            self._is_formula |= name == "f"
            self._fill()
        elif name == "row":
            self._row, self._column = int(stated.get("r", self._row + 1)), 0
        elif name in ("table-cell", "covered-table-cell"):
            self._ods_cell(stated)
        elif name == "table-row":
            self._rows = _count(stated, "table:number-rows-repeated")
            self._row, self._column = self._row + self._rows, 0
        elif tag == "table:table":
            self._next_sheet()
            self._sheet += 1
        elif name == "si":
            self._length = 0
        elif tag == "text:s":
            self._lengthen(_count(stated, "text:c"))
        elif name in ("sst", "mergeCells"):
            # calamine makes room for as many as are promised.
            promised = max(_count(stated, "count"), _count(stated, "uniqueCount"))
            if promised > 4 * MAX_CELLS:
                raise _over(f"{MAX_CELLS:,} cells")

    def _end(self, tag: str) -> None:
        self._depth -= 1
        if self._is_formula and tag.rpartition(":")[2] == "c":
            if not self._has_value:
                raise self._no_result()
            self._is_formula = False

    def _characters(self, text: str) -> None:
        self._has_value |= self._in_value
        if not text.isspace() or len(text) > 200:
            self._lengthen(len(text))

    def _lengthen(self, more: int) -> None:
        self._length += more
        self._longest = max(self._longest, self._length)
        if self._length > 4 * MAX_CELL_LENGTH or self._longest * self._filled > MAX_TEXT:
            raise _over(f"{MAX_CELL_LENGTH:,} characters in a cell")

    def _xlsx_cell(self, stated: dict[str, str]) -> None:
        self._column += 1
        if "r" in stated:
            place = re.fullmatch(r"([A-Za-z]{1,4})([0-9]{1,9})", stated["r"])
            if not place:
                raise InputError(_UNREADABLE)
            self._row, self._column = int(place[2]), 0
            for letter in place[1].upper():
                self._column = self._column * 26 + ord(letter) - ord("A") + 1
        self._length, self._is_counted, self._is_formula = 0, False, False
        self._has_value = stated.get("t") in ("str", "inlineStr")
        if stated.get("t") == "e":
            raise self._no_result()

    def _ods_cell(self, stated: dict[str, str]) -> None:
        self._columns = _count(stated, "table:number-columns-repeated")
        self._column += self._columns
        self._length, self._is_counted = 0, False
        has_value = any(key.startswith("office:") and "value" in key for key in stated)
        if has_value or "table:formula" in stated:
            self._fill()
            self._lengthen(sum(map(len, stated.values())))
            if not has_value or stated.get("calcext:value-type") == "error":
                raise self._no_result()
            down = _count(stated, "table:number-rows-spanned") - 1
            across = _count(stated, "table:number-columns-spanned") - 1
            if down or across:
                top, left = self._row - 1, self._column - 1
                merge = _Merge(top, left, top + down, left + across)
                self.merges.setdefault(self._sheet, []).append(merge)

    def _fill(self) -> None:
        if not self._is_counted:
            self._is_counted = True
            self._filled += self._rows * self._columns
            self._height, self._width = max(self._height, self._row), max(self._width, self._column)
            check_size(self._height, self._width, self._area)

    def _no_result(self) -> InputError:
        return InputError(
            f"cell {cell_name(self._row, self._column - 1)} holds a formula with an error or no "
            "result. Type its value, with an apostrophe in front if it is text."
        )


def _count(stated: dict[str, str], name: str) -> int:
    count = int(stated.get(name, 1))
    if count < 0:
        raise InputError(_UNREADABLE)
    return count


def _spread(rows: list[list[str]], merges: list[_Merge]) -> None:
    """A merged cell stands for each of its places, unless it is alone in its row, as a title is."""
    room = MAX_CELLS
    for top, left, bottom, right in merges:
        if top >= len(rows) or left >= len(rows[top]):
            continue
        width = min(right + 1, len(rows[top])) - left
        if (room := room - len(rows[top]) - max(0, width * (bottom - top))) < 0:
            raise _over(f"{MAX_CELLS:,} cells")
        if sum(map(bool, rows[top])) > 1 and width > 0:
            for row in rows[top : bottom + 1]:
                row[left : left + width] = [rows[top][left]] * width


def _text(value: object) -> str:
    """Dates and times are written in ISO form, for the table's reader to undo."""
    if isinstance(value, str):
        if len(value) > MAX_CELL_LENGTH:
            raise _over(f"{MAX_CELL_LENGTH:,} characters in a cell")
        return value
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{value + 0:.15g}"
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat(" ")
    if isinstance(value, time):
        value = datetime.combine(date.min, value) - datetime.min
    if isinstance(value, timedelta):
        minutes, tenths = divmod(round(value.total_seconds() * 10), 600)
        return f"{minutes // 60:02}:{minutes % 60:02}:{tenths / 10:04.1f}".removesuffix(".0")
    return str(value)
