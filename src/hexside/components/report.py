"""Noted problems as `check` shows them: each with its file, its row and a suggestion."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from hexside.components.files import located
from hexside.components.folder import is_stand_in, misfit_advice, names_a_file
from hexside.components.problems import Note
from hexside.components.tables import find_table, read_cells
from hexside.hexes.labels import meant

MOST_ALIKE = 20
"""More rows than this with one message are one mistake, such as a terrain that has no name yet."""

_FILE = re.compile(r"([^:]+?)(?:, (?:row|line) (\d+))?(?:: |, (?=cell|column|hex)| (?=has \d))")
_COLUMN = re.compile(r"(?:cell \w+, )?column ([^ ]+): ")
_KEYS = re.compile(r"(?:[^\s:'`]+: |(?:no\.|unit|variant) \S+: )+")
_USUAL_ADVICE = {
    r"is no (terrain|hexside feature)": "A name of your own goes under [legend] in game.toml.",
    r"twice": "Keep one of them, or rename the other.",
    r"is not (a |an |odds)": "Write one of those.",
    r"There is no|there is no": "Correct the name, or add what it names.",
    r"enemy": "Move one of them.",
    r"": "Change it to agree with that.",
}
"""For a message that brings no suggestion of its own."""


class Problem(Struct, frozen=True):
    file: str
    """Within the folder."""
    row: int | None
    """The row of a table, or the line of a text file."""
    message: str
    suggestion: str
    severity: str = "error"
    column: str = ""
    """The heading, in a table."""
    key: str = ""
    """The keys, with dots between them, in a TOML file."""

    def __str__(self) -> str:
        kind = "line" if self.file.lower().endswith(".toml") else "row"
        place = self.file + (f", {kind} {self.row}" if self.row else "")
        return f"{place}{': ' * bool(place)}{self.message} {self.suggestion}"


def problems_from(notes: Iterable[Note], folder: Path | None, *, overlaid: bool) -> list[Problem]:
    """Each once, in the order of files and rows. `overlaid`: what the folder lacks is ours."""
    texts = dict.fromkeys((each.text, each.warning) for each in notes)
    found = dict.fromkeys(_problem(text, warning, folder) for text, warning in texts)
    problems = sorted(found, key=lambda problem: (problem.file, problem.row or 0))
    return list(_gathered(problems, folder if overlaid else None))


def _problem(text: str, warning: bool, folder: Path | None) -> Problem:
    file, row = "", None
    if folder is not None:
        text = re.sub(rf"(?:^|(?<=: )){re.escape(str(folder))}(/|: )", "", text)
    # The innermost file is the one at fault.
    while named := _FILE.match(located(text, folder) if folder else text):
        if not names_a_file(named[1], folder):
            break
        file, row, text = named[1], named[2] and int(named[2]), named.string[named.end() :]
    if folder and file == "hexes.csv" and (where := re.match(r"hex (\S+): ", text)) and not row:
        file, row = _row_of_hex(folder, where[1])
    message, *rest = re.split(r"(?<!\bno\.)(?<=\.) (?=[A-Z`])", text, maxsplit=1)
    usual = next(words for pattern, words in _USUAL_ADVICE.items() if re.search(pattern, message))
    if rest and "[legend]" in usual:
        rest = [f"{rest[0]} {usual}"]
    keys = _KEYS.match(message)
    names = keys[0].removesuffix(": ").split(": ") if keys else []
    is_toml, column = file.lower().endswith(".toml"), _COLUMN.match(message)
    return Problem(
        file=file,
        row=row or None,
        message=message,
        suggestion=rest[0] if rest else usual,
        severity="warning" if warning else "error",
        column=column[1] if column else "".join(n for n in names if " " not in n) * (not is_toml),
        key=".".join(map(_key, names)) * is_toml,
    )


def _row_of_hex(folder: Path, label: str) -> tuple[str, int | None]:
    """A map does not remember its rows, so one is looked up for a mistake that is found later."""
    path = find_table(folder, "hexes")
    rows = enumerate(read_cells(path) if path else (), 1)
    row = next((n for n, cells in rows if any(meant(cell, [label]) for cell in cells)), None)
    return path.name if path else "hexes.csv", row


def _key(name: str) -> str:
    kind, _, word = name.partition(" ")
    if kind == "no." and word.isdigit():
        return str(int(word) - 1)
    return {"unit": "setup.", "variant": "variants."}.get(kind, "") + (word or kind)


def _gathered(problems: list[Problem], overlaid: Path | None) -> Iterator[Problem]:
    files = {problem.file for problem in problems}
    ours = {file for file in files if overlaid and is_stand_in(overlaid, file)}

    def kind(problem: Problem) -> tuple[str, ...]:
        cause = "" if problem.file in ours else problem.message.rpartition(": ")[2]
        return problem.file, problem.severity, cause

    alike, shown = Counter(map(kind, problems)), set[tuple[str, ...]]()
    for problem in problems:
        count = alike[kind(problem)]
        if problem.file not in ours and count <= MOST_ALIKE:
            yield problem
        elif kind(problem) not in shown:
            shown.add(kind(problem))
            more = f" There are {count - 1} more like it." * (count > 1)
            is_plain = problem.file in ours and "stand-in" not in problem.suggestion
            advice = f" {misfit_advice(problem.file)}" * (is_plain and problem.severity == "error")
            yield replace(
                problem, message=problem.message + more, suggestion=problem.suggestion + advice
            )
