"""Text and TOML files, with errors that name the file, the place and the cause."""

import codecs
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from hexside.core.errors import InputError, unknown

MAX_FILE_BYTES = 8 * 2**20

S = TypeVar("S")


@contextmanager
def reading(place: object) -> Iterator[None]:
    """Put a place, such as a file or a row, in front of any input error inside."""
    try:
        yield
    except InputError as error:
        if place:
            error.args = (f"{place}: {error}",)
        raise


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


def decoded(raw: bytes) -> str:
    """UTF-8, UTF-16 with its mark, or else Windows' Western code page; any line ends."""
    wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if wide else ("utf-8-sig", "cp1252"):
        try:
            text = raw.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return re.sub(r"\r\n?", "\n", text).removesuffix("\x1a")
    raise InputError("this is not a text file. Save it as UTF-8.")


def read_toml(path: Path, shape: type[S]) -> S:
    text = read_text(path)
    with reading(path):
        return parse_toml(text, shape)


def parse_toml(text: str, shape: type[S]) -> S:
    try:
        document = tomllib.loads(text.replace("\u00a0", " "))
    except tomllib.TOMLDecodeError as error:
        curly = ' Use straight quotes (").' if re.search("[\u201c\u201d]", text) else ""
        raise InputError(f"{error}.{curly}") from None
    except (RecursionError, ValueError):
        raise InputError("a value is too long or too deeply nested.") from None
    return fit(document, shape)


def fit(value: Any, shape: type[S]) -> S:
    """Convert parsed data to a typed shape, taking numbers and booleans from text too."""
    try:
        return msgspec.convert(value, shape, strict=False)
    except msgspec.ValidationError as error:
        problem, _, path = str(error).partition(" - at ")
        key = path.strip("`$.")
        stated = value.get(key) if isinstance(value, dict) else None
        if "enum value" in problem and isinstance(stated, str) and stated != keyword(stated):
            return fit(value | {key: keyword(stated)}, shape)
        keys = re.findall(r"\w+", path)
        place = ", ".join(f"no. {int(key) + 1}" if key.isdigit() else key for key in keys)
        raise InputError(f"{place}{': ' * bool(place)}{_explain(problem, shape, path)}") from None


def keyword(text: str) -> str:
    """A name from a fixed list, as people type it: `Light Woods` for `light-woods`."""
    return "-".join(text.lower().split())


def _explain(problem: str, shape: Any, path: str) -> str:
    wanted = _type_at(msgspec.inspect.type_info(shape), path)
    stray = re.fullmatch(r"Object contains unknown field `(.*)`", problem, re.DOTALL)
    if stray and isinstance(wanted, msgspec.inspect.StructType):
        return unknown("field", stray[1], [field.encode_name for field in wanted.fields])
    choice = re.fullmatch(r"Invalid enum value '(.*)'", problem, re.DOTALL)
    if choice and isinstance(wanted, msgspec.inspect.EnumType):
        return unknown("value", choice[1], [str(member.value) for member in wanted.cls])
    if choice and isinstance(wanted, msgspec.inspect.LiteralType):
        return unknown("value", choice[1], map(str, wanted.values))
    for jargon, words in _PLAIN_WORDS.items():
        problem = problem.replace(jargon, words)
    return problem + "."


_PLAIN_WORDS = {
    "Object missing required field": "Missing",
    " | null": "",
    "`int`": "a whole number",
    "`float`": "a decimal number",
    "`str`": "text",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a table",
}


def _type_at(info: Any, path: str) -> Any:
    """Follow a path such as `$.steps[0].expect` through a type."""
    for name in [*re.findall(r"\.(\w+)|\[[^\]]*\]", path), None]:
        if isinstance(info, msgspec.inspect.UnionType):
            info = info.types[0]
        if name:
            fields = getattr(info, "fields", ())
            info = next((field.type for field in fields if field.encode_name == name), None)
        elif name is not None:
            info = getattr(info, "item_type", None) or getattr(info, "value_type", None)
    return info
