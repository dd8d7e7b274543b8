"""A table's file as cells to edit, and back again with all that stood round them."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from msgspec import Struct

from hexside.components.columns import heading_name
from hexside.components.layout import DIE, find_layout
from hexside.components.problems import collecting
from hexside.components.tables import csv_bytes, read_table
from hexside.core.errors import InputError

Row = list[str]


class Cells(Struct, forbid_unknown_fields=True):
    header: Row
    rows: list[Row]


@dataclass
class Source:
    """A table as its file has it."""

    cells: Cells
    lines: list[int] = field(default_factory=list)
    """Where each row stands in the file."""
    places: list[int] = field(default_factory=list)
    """And each column."""
    titles: list[Row] = field(default_factory=list)
    spelt: dict[str, str] = field(default_factory=dict)
    """Each heading as it was written."""
    asides: list[tuple[str | None, Row]] = field(default_factory=list)
    """Subheadings and blank rows, each with the key of the row below it; footnotes have none."""
    key: str = ""
    separator: str = ","
    """Empty if the file cannot be written as it was, as a workbook cannot."""

    def written(self, cells: Cells) -> tuple[bytes, list[int]]:
        """The file with other cells, and where each of their rows stands in it."""
        out = [*self.titles, [self.spelt.get(name, name) for name in cells.header]]
        at = cells.header.index(self.key) if self.key in cells.header else 0
        above: dict[str | None, list[Row]] = {}
        for key, aside in self.asides:
            above.setdefault(key, []).append(aside)
        lines = []
        for row in cells.rows:
            out += [*above.pop("".join(row[at : at + 1]), ()), row]
            lines.append(len(out))
        out += [aside for key in above for aside in above[key] if key is None or any(aside)]
        return csv_bytes(out, self.separator.strip(" ") or ","), lines


def read_source(path: Path, key: str, known: Collection[str] = ()) -> Source:
    """A faulty cell is no obstacle: the workshop is where it will be mended."""
    layout, clean, fault = None, {}, InputError()
    with collecting():
        try:
            layout = find_layout(path, key, known)
        except InputError as error:
            fault = error
    if layout is None:
        raise fault
    if key == DIE:
        clean = _odds_recovered(path)
    every = layout.sheet.rows
    written = every[layout.line - 1]
    width = max(map(len, every[layout.line - 1 :]))
    written = written + [""] * (width - len(written))
    places = [at for at in range(width) if written[at] or any(row[at] for _, row in layout.rows)]
    names = {at: clean.get(at) or _name(written[at], at, key, known) for at in places}
    names[layout.key] = key
    rows = [[row[at] for at in places] for _, row in layout.rows]
    keys = {line: row[layout.key] for line, row in layout.rows}
    return Source(
        Cells([names[at] for at in places], rows),
        lines=list(keys),
        places=places,
        titles=every[: layout.line - 1],
        spelt={names[at]: written[at] for at in places if at not in clean},
        asides=list(_asides(every, layout.line, keys))[::-1],
        key=key,
        separator=layout.sheet.separator,
    )


def _name(heading: str, at: int, key: str, known: Collection[str]) -> str:
    if not heading.strip():
        return f"unnamed:{at + 1}"
    is_words = heading.strip()[0].isalpha()
    return heading_name(heading, (key, *known)) if is_words else heading.strip().lower()


def _odds_recovered(path: Path) -> dict[int, str]:
    """The headings of a combat table that a spreadsheet has made times or dates of."""
    with suppress(InputError):
        table, layout = read_table(path, DIE), find_layout(path, DIE)
        places = table.origins or range(len(table.header))
        written = dict(layout.columns)
        headings = zip(places[1:], table.header[1:], strict=True)
        return {at: name for at, name in headings if len(written.get(at, "")) > len(name) + 2}
    return {}


def _asides(
    every: Sequence[Row], header: int, keys: dict[int, str]
) -> Iterator[tuple[str | None, Row]]:
    """From the bottom up."""
    below = None
    for line in range(len(every), header, -1):
        if line in keys:
            below = keys[line]
        else:
            yield below, every[line - 1]
