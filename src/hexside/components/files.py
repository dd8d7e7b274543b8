"""Text and TOML files, with errors that name the file, the line and the cause."""

import os
import re
import tomllib
from contextvars import Context
from pathlib import Path
from typing import Any
from unicodedata import normalize

from hexside.components.lines import STRING, Outline, outline
from hexside.components.problems import reading
from hexside.components.shapes import S, fit, refuse, respelt, try_fit
from hexside.components.text import decoded
from hexside.core.errors import InputError

__all__ = [
    "MAX_FILE_BYTES",
    "S",
    "decoded",
    "fit",
    "keyword",
    "line_of",
    "located",
    "parse_toml",
    "placed",
    "proper_toml",
    "read_bytes",
    "read_text",
    "read_toml",
    "reading",
    "respelt",
]

MAX_FILE_BYTES = 8 * 2**20
MAX_DEPTH = 32

_SLIPS = re.compile(
    rf"(?P<sound>{STRING}|#.*)"
    r'|[\u201c\u201d\u201e](?P<curly>[^\u201c\u201d"\n]{0,999})[\u201c\u201d"]'
    r"|\u2018(?P<single>[^\u2018\u2019\n]{0,999})\u2019"
    r"|(?<![\w.:+-])(?P<hex>0[0-9]+)(?![\w.:/-])"
    r"|(?<![\w./:+-])(?P<fraction>[0-9]{1,3}/[0-9]{1,2})(?=[ \t]*(?:[,\]}#\n]|\Z))"
    r"|(?<![\w.-])(?P<truth>True|TRUE|False|FALSE)(?=[ \t]*(?:[,\]}#\n]|\Z))"
)
_ADVICE = {
    r"[\u201c\u201d\u2018\u2019].*\n": 'Use straight quotes (").',
    r"\n(Unescaped|Invalid hex value|Escaped character)": "Write / in place of \\.",
    r"\nCannot ": "It is given twice: keep one of them.",
    r"=\s*\d+,\d+\s*\n": "Write a decimal with a point, and a list in [ ].",
    r"\n(Illegal character|Unterminated|Expected \"')": "Close the quotes on the same line.",
    r"\nUnclosed array": "Put commas between the items, and end the list with ].",
    r"\nUnclosed inline": "Put commas between the keys, and end with } on the same line.",
    r"\{.*\nInvalid initial": "Keep { ... } on one line, with no comma at its end.",
    r"\nExpected '\]": 'Write a heading as [name], or as ["two words"].',
    r"\n(Invalid value|Expected newline)": 'Put text in quotes, as in name = "text".',
    r"\n": "Write each line as key = value, and begin a remark with #.",
}
"""By a pattern for the faulty line, a line end, and the parser's complaint."""


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path}: this is not a file.")
        if path.stat().st_size > limit:
            raise InputError(f"{path}: the file is over the limit of {limit // 2**20} MiB.")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}.") from None


def read_text(path: Path) -> str:
    raw = read_bytes(path, MAX_FILE_BYTES)
    with reading(path):
        return decoded(raw)


def read_toml(path: Path, shape: type[S]) -> S:
    return parse_toml(read_text(path), shape, path)


def parse_toml(text: str, shape: type[S], file: object = "") -> S:
    text, document = _parsed(text, file)
    fitted, faults = try_fit(document, shape)
    refuse(
        f"{_at(file, outline(text).line((*fault.keys, fault.stray)) or 1)}: {fault}"
        for fault in faults
    )
    return fitted


def proper_toml(text: str) -> str:
    """The same lines, with the slips that `parse_toml` forgives put right."""
    return _parsed(text, "")[0]


def keyword(text: str) -> str:
    """A name from a fixed list, as people type it: `Light Woods` for `light-woods`."""
    return "-".join(text.lower().split())


def line_of(path: Path, *keys: str | int) -> int | None:
    """The line of a key in a TOML file, or else of the nearest table above it that is there."""
    found = _outline_of(path)
    return found.line(keys) if found else None


def placed(place: object, message: str) -> str:
    """A message with its place in front. The path of a TOML file gains the line that is meant."""
    if isinstance(place, Path) and place.suffix.lower() == ".toml":
        if message.startswith((f"{place}:", f"{place}, line ")):
            return message
        # A message that begins with another file is about that file.
        if not re.match(r"line \d|[^:]*\.(toml|csv|tsv|xlsx|ods)\b[:,]", message, re.IGNORECASE):
            found = _outline_of(place)
            return f"{_at(place, found.line_for(message) if found else None)}: {message}"
    return f"{place}: {message}"


def located(message: str, folder: Path) -> str:
    """Add the line to a message that begins with the name of one of a folder's TOML files."""
    name, colon, rest = message.partition(": ")
    if not colon or not name.lower().endswith(".toml"):
        return message
    path = next((p for p in (folder / name, Path(name)) if _is_within(p, folder)), None)
    found = _outline_of(path) if path else None
    return f"{_at(name, found.line_for(rest))}: {rest}" if found else message


def _is_within(path: Path, folder: Path) -> bool:
    # Path.is_file raises on an impossible name.
    return os.path.isfile(path) and path.resolve().is_relative_to(folder.resolve())  # noqa: PTH113


def _at(file: object, line: int | None) -> str:
    return ", ".join(filter(None, [str(file), f"line {line}" if line else ""]))


def _outline_of(path: Path) -> Outline | None:
    try:
        # A fresh context, so that reading the file again does not repeat its warnings.
        return outline(_parsed(Context().run(read_text, path), path)[0])
    except InputError:
        return None


def _parsed(text: str, file: object) -> tuple[str, dict[str, Any]]:
    """The text as proper TOML, line for line, and what it says."""
    text = normalize("NFC", text).replace("\u00a0", " ").replace("\u200b", "")
    too_much = "a value is too long or too deeply nested. Write it more simply."
    # The parser takes quadratic time over a long dotted key.
    if long := re.search(rf"(?m)^[ \t\[]*+(?:[\w\"' -]++\.){{{MAX_DEPTH * 8}}}", text):
        raise InputError(f"{_at(file, text.count(chr(10), 0, long.start()) + 1)}: {too_much}")
    try:
        try:
            document = tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            text = _SLIPS.sub(_mend, text)
            document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(_explained(str(error), text, file)) from None
    except (RecursionError, ValueError):
        document = None
    if document is None or _is_too_deep(document):
        longest = max(enumerate(text.split("\n"), 1), key=lambda line: len(line[1]))[0]
        raise InputError(f"{_at(file, longest)}: {too_much}")
    return text, document


def _is_too_deep(document: dict[str, Any]) -> bool:
    level: list[Any] = [document]
    for _ in range(MAX_DEPTH):
        below = (v for each in level for v in (each.values() if type(each) is dict else each))
        level = [value for value in below if isinstance(value, dict | list)]
    return bool(level)


def _mend(slip: re.Match[str]) -> str:
    """A word processor's quotes, a hex with its zero or a fraction with no quotes, or True."""
    if slip.lastgroup in ("curly", "single", "hex", "fraction"):
        return f'"{slip[slip.lastgroup]}"'
    return slip[0].lower() if slip["truth"] else slip[0]


def _explained(complaint: str, text: str, file: object) -> str:
    cause, _, where = complaint.rpartition(" (at ")
    lines = text.rstrip().split("\n")
    stated = re.match(r"line (\d+)", where)
    line = min(int(stated[1]), len(lines)) if stated else len(lines)
    both = f"{lines[line - 1][:300]}\n{cause}"
    advice = next(words for pattern, words in _ADVICE.items() if re.search(pattern, both))
    return f"{_at(file, line)}: {cause[:200]}. {advice}"
