"""Finding a table on its sheet, among titles, blank rows, footnotes and margins."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from hexside.components.cells import Sheet, cell_name, read_sheets
from hexside.components.columns import REMARKS, heading_name
from hexside.components.headings import MAX_COLUMNS, are_odds, is_heading
from hexside.components.notation import MARKS, band_in
from hexside.components.problems import note
from hexside.core.errors import InputError, did_you_mean, quoted

DIE = "die"
MAX_TITLE_ROWS = 100

_DIE = re.compile(r"(modified )?(die|dice|rolls?|d[ .]?r|\d?[dw]\d{1,3}|w\u00fcrfel|d\u00e9s?)\b")
_TOTAL = re.compile(r"(?:grand |sub-?)?totals?:?", re.IGNORECASE)
_FOOTNOTE = re.compile(
    rf"(?i)[{MARKS}]|#(?![0-9]|name\?|ref!|value!|n/a|div/)|//|\^\w|[(\[]\w\w?[)\]] |\d\d?\) "
    rf"|(notes?|sources?|key|legend|n\.?b\.?)( ?:|$)|{_TOTAL.pattern}$"
)
_UNDIVIDED = re.compile(r"([,;|\t])\S.*\1\S")
"""A whole row in one cell, because it has another separator than the rest."""
_RULE = re.compile(r"[-=:+_ ]*[-=_]{3}[-=:+_ ]*")
_INVISIBLE = str.maketrans({"\u00a0": " ", "\u202f": " ", "\u200b": None, "\u200e": None})


class Layout(NamedTuple):
    """Where a table is. Rows are counted from 1 and columns from 0, as in `cell_name`."""

    sheet: Sheet
    line: int
    """The header's row."""
    key: int
    columns: list[tuple[int, str]]
    """Those to be read, each with its heading as written."""
    rows: list[tuple[int, list[str]]]
    """Each with its row, and padded to reach every column."""


def find_layout(path: Path, key: str, known: Collection[str] = ()) -> Layout:
    """The header is the first row with the heading `key`. `known` are the game's other headings."""
    found, first = [], None
    for sheet in read_sheets(path):
        first = first or sheet
        top = [_plain(row) for row in sheet.rows[:MAX_TITLE_ROWS]]
        if start := _die_header(top) if key == DIE else _header(top, key, known):
            found.append((sheet, *start))
            if sheet.separator:
                break
    if not found:
        raise _no_header(path, key, first, known)
    if len(found) > 1:
        names = " and ".join(quoted(sheet.name) for sheet, *_ in found[:2])
        raise InputError(
            f"{path}: the sheets {names} each hold such a table. "
            f"Name the one to be read {quoted(path.stem)}."
        )
    return _layout(path, *found[0], key, known)


def _plain(row: list[str]) -> list[str]:
    cells = [
        (cell if cell.isascii() else normalize("NFC", cell.translate(_INVISIBLE))).strip()
        for cell in row
    ]
    # ="0142" is how some programs keep a zero.
    return [c[2:-1] if c[:2] == '="' and c.count('"') == 2 and c[-1] == '"' else c for c in cells]


def _header(top: list[list[str]], key: str, known: Collection[str]) -> tuple[int, int] | None:
    """Of the rows that have the key, the first that is as wide as most: a title may have it too."""
    candidates: list[tuple[int, int, int]] = []
    for at, row in enumerate(top):
        if sum(map(bool, row)) > 1 and (not candidates or at <= candidates[0][0] + 5):
            names = [heading_name(cell[:60], (key, *known)) for cell in row]
            others = {*names} & {*known}
            if key in names:
                candidates.append((at, names.index(key), len(others or {*names} - {""})))
            elif (corner := _corner(names, key, known)) is not None:
                candidates.append((at, corner, len(others)))
    best = max(candidates, key=lambda candidate: candidate[2], default=None)
    if best and not known and candidates[0][2] * 2 > best[2]:
        best = candidates[0]
    return best[:2] if best else None


def _corner(names: list[str], key: str, known: Collection[str]) -> int | None:
    """The corner of a chart, above the names of its rows. It may say anything, or nothing."""
    others = {*known} - {key}
    if key in ("terrain", "row") and others and others <= {*names}:
        first = min(map(names.index, others))
        return first - 1 if first else None
    return None


def _die_header(top: list[list[str]]) -> tuple[int, int] | None:
    """Headings such as odds, with the rolls below a corner that may say anything or nothing."""
    named = None
    for at, row in enumerate(top):
        filled = [column for column, cell in enumerate(row) if cell]
        if len(filled) < 2 or len(filled) > 2 * MAX_COLUMNS:
            continue
        headings = [column for column in filled if is_heading(row[column])]
        below = [each for each in top[at + 1 :] if sum(map(bool, each)) > 1][:2]
        rolls = {c for each in below for c, cell in enumerate(each[:200]) if band_in(cell)}
        # DR and D6 are results too, but have no rolls below them.
        dice = [c for c in filled if _is_die(row[c]) and (c in rolls or c == filled[0])]
        if dice and len(headings) * 2 >= len(filled) - 1:
            return at, dice[0]
        if dice and named is None:
            named = at, dice[0]
        if len(headings) > 1 and len(headings) * 2 > len(filled):
            # After a label such as `Mountain`, the rolls are not at the right.
            for corner in (headings[0] - 1, *[headings[-1] + 1] * (headings[0] == filled[0])):
                if corner in rolls:
                    return at, corner
    return named


def _is_die(cell: str) -> bool:
    return _DIE.match(heading_name(cell[:60]).replace("_", " ")) is not None


def _no_header(path: Path, key: str, sheet: Sheet | None, known: Collection[str]) -> InputError:
    rows = list(enumerate(sheet.rows[:MAX_TITLE_ROWS], 1)) if sheet else []
    line, widest = max(rows, key=lambda row: len(row[1]), default=(1, []))
    cells = (cell.strip().lower() for cell in widest if len(cell) > 1)
    near = did_you_mean(key, [cell for cell in cells if cell not in known])
    near = near.removeprefix("Did you mean ").rstrip("?") if near.startswith("Did") else ""
    return InputError(
        f"{path}, row {line}: no header row was found; one of its cells must be {key!r}. "
        + (f"Rename {near}, if that is it." if near else "Put the headings above the first row.")
    )


def _layout(
    path: Path, sheet: Sheet, start: int, key_at: int, key: str, known: Collection[str]
) -> Layout:
    header = _plain(sheet.rows[start])
    width, as_written = max(map(len, sheet.rows[start:])), [cell.lower() for cell in header]
    header += [""] * (width - len(header))
    header[key_at] = header[key_at] or key
    wanted = [at for at, cell in enumerate(header) if cell and not _is_aside(cell)]
    rows = []
    for line, written in enumerate(sheet.rows[start + 1 :], start + 2):
        row = _plain(written)
        is_repeat = len(row) == len(as_written) and [cell.lower() for cell in row] == as_written
        row += [""] * (width - len(row))
        if any(row) and not is_repeat and not _is_remark(row, key_at, wanted, key, bool(known)):
            rows.append((line, row))
    if key == DIE:
        _check_one_header(path, sheet, start, wanted, key_at)
        # A wide table may have its rolls down both sides.
        if all(row[wanted[-1]] == row[key_at] for _, row in rows) and wanted[-1] != key_at:
            wanted = wanted if is_heading(header[wanted[-1]]) else wanted[:-1]
    for at in range(width):
        cells = [(line, row[at]) for line, row in rows if row[at]] if not header[at] else []
        if cells and not (at < wanted[0] and _is_margin([cell for _, cell in cells], key)):
            for line, cell in cells[:20]:
                note(
                    f"{path}, row {line}: {quoted(cell)} is under no heading, "
                    f"in cell {cell_name(line, at)}",
                    "Look for a cell too many in the row, or head the column `notes`.",
                )
    return Layout(sheet, start + 1, key_at, [(at, header[at]) for at in wanted], rows)


def _is_aside(heading: str) -> bool:
    name = heading_name(heading[:60])
    return name in (*REMARKS, "#") or name.startswith("unnamed:")


def _is_margin(cells: list[str], key: str) -> bool:
    """Numbers that count the rows, or a caption such as `Die roll` beside a combat table."""
    counts = ([str(n) for n in range(start, start + len(cells))] for start in (0, 1))
    return cells in counts or (key == DIE and len(set(cells)) == 1)


def _is_remark(row: list[str], key_at: int, wanted: list[int], key: str, is_known: bool) -> bool:
    """A footnote, a subheading or a ruled line. A row that may be a faulty one is none of these."""
    filled = [cell for cell in row if cell]
    first = filled[0]
    if len(filled) > 1 and first.isdigit():
        return False
    share = sum(bool(row[at]) for at in wanted) / len(wanted)
    if _FOOTNOTE.match(first):
        if first[0] in "#/" or _TOTAL.fullmatch(first):
            return True
        if row[key_at] not in ("", first) and share > 0.5 and key != DIE:
            return False
        return " " in first or ":" in first or (len(filled) < 3 and share < 1) or " " in filled[-1]
    if first[0] in "-=:+_" and all(_RULE.fullmatch(cell[:200]) for cell in filled):
        return True
    if len(filled) == 1 and _UNDIVIDED.search(first[:200]):
        return False
    if key == DIE:
        return _is_below_rolls(row[key_at], len(filled), share)
    if len(filled) > 1:
        return False
    if not share or first.startswith("```"):
        return True
    words = first.split()
    if len(words) > 1:
        return not re.search(r"\d", words[0]) or (len(words) > 3 and len(words[0]) < 3)
    return not re.search(r"[\d;|,]", first) and (is_known or key in ("hex", "features"))


def _is_below_rolls(roll: str, filled: int, share: float) -> bool:
    """A sentence, or a key to the results such as `DE, Defender eliminated`."""
    if band_in(roll):
        return False
    if filled == 1 or len(roll.split()) > 3:
        return True
    return bool(roll) and share < 1 and not re.match(r"\W*\d", roll)


def _check_one_header(path: Path, sheet: Sheet, start: int, wanted: list[int], key: int) -> None:
    """A row of odds for each kind of terrain must not be taken for a title or a remark."""
    for at in (start - 1, start + 1):
        row = _plain(sheet.rows[at]) if 0 <= at < len(sheet.rows) else []
        if at > start and row[key:] and band_in(row[key]):
            continue
        headings = [row[c] for c in wanted if c != key and c < len(row) and is_heading(row[c])]
        is_signed = any(cell[0] in "+-" for cell in headings)
        if len(headings) > max(1, len(wanted) // 2) and (is_signed or are_odds(headings)):
            raise InputError(
                f"{path}, row {at + 1}: the table has more than one row of headings. Keep the row "
                "for clear terrain, and give other terrain its effect in the terrain chart."
            )
