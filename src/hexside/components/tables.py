"""Tables as people save them, read into one plain form."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.inspect import StructType

from hexside.components.cells import (
    TABLE_SUFFIXES,
    cell_name,
    csv_bytes,
    csv_text,
    find_table,
    read_cells,
    write_csv,
)
from hexside.components.columns import REMARKS, Factors, cleaner, heading_name, tidy
from hexside.components.headings import (
    MAX_COLUMNS,
    are_bands,
    are_odds,
    read_bands,
    read_odds,
    read_rolls,
    run_backward,
)
from hexside.components.layout import DIE, Layout, find_layout
from hexside.components.notation import (
    RETYPE,
    band_text,
    date_in,
    odds_text,
    plain_result,
    plain_signs,
    unmarked,
)
from hexside.components.problems import note, noting, whole
from hexside.components.shapes import S, as_known, fit, kind_of, suggested
from hexside.core.errors import InputError, quoted

__all__ = [
    "REMARKS",
    "TABLE_SUFFIXES",
    "Table",
    "csv_bytes",
    "csv_text",
    "find_table",
    "read_cells",
    "read_table",
    "write_csv",
]

_PLAIN = re.compile(r"[A-Za-z0-9]*|[A-Za-z][A-Za-z -]*")
"""Most cells, which need no cleaning."""


class Table(Struct, frozen=True, eq=False, omit_defaults=True):
    """Two are equal if their cells are, whichever files they came from."""

    file: str
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    lines: tuple[int, ...]
    """Where each row stands in the file."""
    header_line: int = 1
    origins: tuple[int, ...] = ()
    """Where each column stands in the file, counted from 0, unless that is where it is here."""
    open_ends: str = ""
    """`<` if the first row is for all lower rolls too, and `>` if the last is for all higher."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Table) and (self.header, self.rows) == (other.header, other.rows)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((self.header, self.rows))

    def place(self, row: int) -> str:
        return f"{self.file}, row {self.lines[row]}"

    def cell(self, row: int | None, column: int) -> str:
        """The place of a cell, or with no row, of a heading."""
        line = self.header_line if row is None else self.lines[row]
        return _place(self.file, line, self.origins[column] if self.origins else column)

    def records(self, shape: type[S]) -> Iterator[tuple[str, S]]:
        """Each row in a typed shape, with its place. Empty cells take the shape's defaults.

        While problems are being collected, a row that does not fit is noted and passed over.
        """
        names = self._fields(kind_of(shape))
        for number, row in enumerate(self.rows):
            with noting(self.place(number)) as attempt:
                record = fit({k: v for k, v in zip(names, row, strict=True) if k and v}, shape)
            if not attempt.failed:
                yield self.place(number), record

    def _fields(self, kind: Any) -> list[str]:
        """The field for each column. A wrong heading is one mistake, and not one in every row."""
        if not isinstance(kind, StructType):
            return list(self.header)
        fields = {field.encode_name: field for field in kind.fields}
        names = [as_known(name, fields) for name in self.header]
        for at, name in enumerate(names):
            if name not in fields:
                names[at] = ""
                if kind.forbid_unknown_fields and any(row[at] for row in self.rows):
                    note(
                        f"{self.cell(None, at)}: There is no column {quoted(name)}",
                        f"{suggested(name, fields)} A column headed `notes` is not read.",
                    )
        with whole(f"{self.file}, row {self.header_line}"):
            for name, field in fields.items():
                if field.required and name not in names and self.rows:
                    note(f"Missing `{name}`", "Add a column with that heading.")
        return names


def read_table(path: Path, key: str, like: Table | None = None) -> Table:
    """Read the table that has a column `key`, which is `die` for any combat table.

    `like` is the game's own table, which this one replaces and is spelt after.
    """
    layout = find_layout(path, key, like.header if like else ())
    if key == DIE:
        return _combat_table(path, layout, like)
    if all(name.isdigit() for name in like.header[1:]) if like else key == "row":
        return _rows_of_odds(path, layout, key)
    return _list(path, layout, key, like)


def _place(file: object, line: int, column: int) -> str:
    return f"{file}, row {line}, cell {cell_name(line, column)}"


def _table(
    path: Path,
    layout: Layout,
    columns: dict[str, int],
    rows: list[tuple[int, tuple[str, ...]]],
    open_ends: str = "",
) -> Table:
    origins = tuple(columns.values())
    return Table(
        file=path.name,
        header=tuple(columns),
        rows=tuple(cells for _, cells in rows),
        lines=tuple(line for line, _ in rows),
        header_line=layout.line,
        origins=() if origins == tuple(range(len(origins))) else origins,
        open_ends=open_ends,
    )


def _named(path: Path, layout: Layout, names: list[tuple[str, int]]) -> dict[str, int]:
    columns: dict[str, int] = {}
    with whole():
        for name, at in names:
            if columns.setdefault(name, at) != at:
                place = _place(path, layout.line, at)
                note(f"{place}: two columns are headed {quoted(name)}", "Rename or delete one.")
    return columns


def _list(path: Path, layout: Layout, key: str, like: Table | None) -> Table:
    known = like.header if like else ()
    names = [(key if at == layout.key else heading_name(c, known), at) for at, c in layout.columns]
    columns = _named(path, layout, names)
    # Elsewhere, as in counters.csv, such a column is only a suggestion.
    has_factors = "movement" in known if like else key == "id" and "front" not in columns
    readers: list[tuple[str, int, Any]] = []
    for name, at in columns.items():
        column = [row[at] for _, row in layout.rows]
        joined = Factors.under(name, column, known) if has_factors and name not in known else None
        model = [row[known.index(name)] for row in like.rows] if like and name in known else None
        readers.append((name, at, joined or cleaner(name, key, model)))
    readers.sort(key=lambda reader: isinstance(reader[2], Factors))
    columns = {name: at for name, at, read in readers if not isinstance(read, Factors)}
    records = []
    for line, row in layout.rows:
        record: dict[str, str] = {}
        for name, at, read in readers:
            cell = row[at]
            if like is None and _PLAIN.fullmatch(cell) and name in columns:
                record[name] = cell
            elif cell:
                with noting(_place(path, line, at)) as attempt:
                    if isinstance(read, Factors):
                        added = _add_factors(record, read.split(cell, record), known)
                        columns |= {each: at for each in added if each not in columns}
                    else:
                        record[name] = read(cell)
                if attempt.failed and isinstance(read, Factors):
                    # So that the counter is not blamed again for having no values.
                    record = dict.fromkeys(("attack", "defense", "movement"), "1") | record
        records.append((line, record))
    order = [name for name in known if name in columns]
    columns = {name: columns[name] for name in (*order, *columns)}
    rows = [(line, tuple(record.get(name, "") for name in columns)) for line, record in records]
    return _table(path, layout, columns, rows)


def _add_factors(
    record: dict[str, str], factors: dict[str, str], known: tuple[str, ...]
) -> list[str]:
    moves = factors.get("reduced_movement")
    if moves and known and "reduced_movement" not in known:
        del factors["reduced_movement"]
        if record.get("movement", moves) != moves:
            raise InputError("in this game both sides move alike. Give both the same movement.")
    for name, value in factors.items():
        if (record.get(name) or value) != value:
            raise InputError(
                f"it gives {name} as {value}, but its own column has {quoted(record[name])}. "
                "Clear one of them."
            )
        record[name] = value
    return list(factors)


def _rows_of_odds(path: Path, layout: Layout, key: str) -> Table:
    """A chart whose cells are odds, with a row of them for each kind of ground."""
    names = [(tidy(cell).lower(), at) for at, cell in layout.columns if at != layout.key]
    if run_backward([name for name, _ in names]):
        names.reverse()
    columns = _named(path, layout, [(key, layout.key), *names])
    first, *others = columns.values()
    _check_width(path, layout)
    rows = []
    with whole():
        for line, row in layout.rows:
            places = [_place(path, line, at) for at in others]
            with noting():
                odds = read_odds([row[at] for at in others], places.__getitem__)
                name = "-".join(unmarked(row[first]).lower().split())
                rows.append((line, (name, *map(odds_text, odds))))
    return _table(path, layout, columns, rows)


def _check_width(path: Path, layout: Layout) -> None:
    if len(layout.columns) > MAX_COLUMNS:
        raise InputError(
            f"{path}, row {layout.line}: a combat table has at most {MAX_COLUMNS} columns. "
            "Delete what lies beside it."
        )


def _combat_table(path: Path, layout: Layout, like: Table | None) -> Table:
    _check_width(path, layout)
    headed = [(at, cell) for at, cell in layout.columns if at != layout.key]
    if run_backward([cell for _, cell in headed]):
        headed.reverse()
    others, cells = [at for at, _ in headed], [cell for _, cell in headed]
    if not others or not layout.rows:
        raise InputError(f"{path}, row {layout.line}: the table has no results. Add them below it.")
    places = [_place(path, layout.line, at) for at in others]
    sides = [_place(path, line, layout.key) for line, _ in layout.rows]
    with whole():
        with noting():
            names = _headings(cells, places, like)
        rolls, ends = read_rolls([row[layout.key] for _, row in layout.rows], sides.__getitem__)
    columns = _named(path, layout, [(DIE, layout.key), *zip(names, others, strict=True)])
    results = []
    for line, row in layout.rows:
        for at in others:
            if date_in(row[at]):
                made = f"a spreadsheet made the date {quoted(row[at])} of a result"
                note(f"{_place(path, line, at)}: {made}", RETYPE)
        results.append([_result(row[at], like) for at in others])
    if rolls and max(rolls) <= 6:
        # One die: `5+` is 5 and 6, as a table with a row for each would have it.
        low, high = min(rolls), max(rolls)
        every = range(min(low, 1) if "<" in ends else low, (6 if ">" in ends else high) + 1)
        rolls = {roll: rolls[max(low, min(roll, high))] for roll in every}
    rows = [(layout.rows[at][0], (str(roll), *results[at])) for roll, at in rolls.items()]
    return _table(path, layout, columns, rows, ends)


def _headings(cells: list[str], places: list[str], like: Table | None) -> list[str]:
    """Those that might be either odds or differentials are left for the rules to read."""
    model = "".join(like.header[1:]) if like else ""
    if ":" in model or ("+" not in model and are_odds(cells)):
        return [odds_text(odds) for odds in read_odds(cells, places.__getitem__)]
    is_signed = any(plain_signs(cell).lstrip("<=")[:1] in "+-0" for cell in cells)
    if "+" in model or (not like and is_signed and are_bands(cells)):
        return [band_text(band) for band in read_bands(cells, places.__getitem__)]
    return [tidy(cell).lower() if "," not in cell else cell for cell in cells]


def _result(cell: str, like: Table | None) -> str:
    """In a designer's own table, a star or a slash may be part of a result's name."""
    if like is None:
        return plain_signs(tidy(cell) if cell.endswith("0") else cell).upper()
    return plain_result(plain_signs(unmarked(cell)).upper()) if cell != "\u2022" else "-"
