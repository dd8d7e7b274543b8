"""Noted problems as `check` shows them: each with its file, its row and a suggestion."""

import re
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from hexside.components.problems import Note

_FILE = re.compile(
    r"(?:^|(?<=: ))((?:[^:,]*/)?[^:,/]+\.(?:toml|csv|tsv|txt|xlsx|ods|png|jpe?g|gif|webp|bmp|svg))"
    r"(?:[,:] | (?=[a-z]))",
    re.IGNORECASE,
)


class Problem(Struct, frozen=True):
    file: str
    """Within the folder."""
    row: int | None
    """The row of a table, or the line of a text file."""
    message: str
    suggestion: str
    severity: str = "error"

    def __str__(self) -> str:
        kind = "line" if self.file.endswith(".toml") else "row"
        place = self.file + (f", {kind} {self.row}" if self.row else "")
        return f"{place}{': ' * bool(place)}{self.message} {self.suggestion}"


def problems_from(notes: Iterable[Note], folder: Path) -> list[Problem]:
    """Each once, in the order of files and rows."""
    found = dict.fromkeys(_problem(each, folder) for each in notes)
    return sorted(found, key=lambda problem: (problem.file, problem.row or 0))


def _problem(noted: Note, folder: Path) -> Problem:
    text, file, row = noted.text.replace(f"{folder}/", ""), "", None
    while named := _FILE.match(text):
        file, text = named[1], text[named.end() :]
    if counted := re.match(r"(?:row|line) (\d+)[,:] ", text):
        row, text = int(counted[1]), text[counted.end() :]
    message, *rest = re.split(r"(?<=\.) (?=[A-Z`])", text, maxsplit=1)
    severity = "warning" if noted.warning else "error"
    return Problem(file, row, message, rest[0] if rest else "Correct it.", severity)
