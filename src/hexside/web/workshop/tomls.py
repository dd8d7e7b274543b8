"""Writing new values into a TOML file, leaving its comments and its layout as they are."""

import re
import tomllib
from collections.abc import MutableMapping
from contextlib import suppress
from typing import Any

from msgspec import to_builtins

from hexside.components.lines import STRING, spelling
from hexside.core.errors import InputError

_INLINE = 2
"""New tables that lie this deep are written on one line."""
_WIDTH = 80
"""A list that would be longer than this has a line for each item."""


def rewritten(text: str, wanted: dict[str, Any]) -> str | None:
    """The text with these values, or None if that cannot be done with certainty."""
    import tomlkit  # Only saving needs it.

    faults = (tomlkit.exceptions.TOMLKitError, LookupError, TypeError, ValueError)
    # Among dotted keys a new table can only be written inline.
    for depth in (0, _INLINE):
        with suppress(*faults):
            document = tomlkit.parse(text if depth else _with_top_keys(text, wanted))
            _merge(document, wanted, depth)
            result = tomlkit.dumps(document)
            if _same(tomllib.loads(result), wanted):
                return re.sub(r"\A\n+|\s*\Z", "", result) + "\n"
    return None


def loses_comments(old: str, new: str) -> bool:
    """One goes when the value or the table that it stands with is deleted."""
    return any(found not in new for found in re.findall(rf"{STRING}|(#.*)", old) if found)


def fresh(wanted: dict[str, Any]) -> str:
    text = rewritten("", wanted)
    if text is None:
        raise InputError("it holds a value that TOML cannot. Undo the last change to it.")
    return text


def _with_top_keys(text: str, wanted: dict[str, Any]) -> str:
    """tomlkit would put a new one between the first table and the comment above it."""
    import tomlkit

    held = _keys(tomllib.loads(text), wanted)
    new = {k: _item(v, False) for k, v in wanted.items() if k not in held and _is_plain(v)}
    first = re.search(r"(?m)^(?:[ \t]*\n)*+(?:#.*\n)*+\[", text)
    if not (new and first):
        return text
    return text[: first.start()] + tomlkit.dumps(new) + text[first.start() :]


def _is_plain(value: Any) -> bool:
    return value is not None and not _nests(value)


def _merge(table: MutableMapping[str, Any], wanted: dict[str, Any], depth: int) -> None:
    keys = _keys(table, wanted)
    gone = {*table} - {*keys.values()}
    for name, key in keys.items():
        _update(table, key, wanted[name], depth)
    added = {
        name: value for name, value in wanted.items() if name not in keys and value is not None
    }
    tail = _cut_tail(table) if added else []
    inline = _is_inline(table, depth) or (
        depth > 0 and any(_is_inline(each, 0) and isinstance(each, dict) for each in table.values())
    )
    for name, value in added.items():
        table[name] = _item(value, inline)
    if tail:
        table.value.body.extend(tail)  # type: ignore[attr-defined]
    for key in gone:
        del table[key]


def _cut_tail(table: Any) -> list[Any]:
    """tomlkit counts the comment above the next table as the end of this one. Keys go before it."""
    from tomlkit.items import Table, Whitespace

    body = table.value.body if isinstance(table, Table) else []
    start = len(body)
    for at in reversed(range(len(body))):
        if body[at][0] is not None:
            break
        start = at if isinstance(body[at][1], Whitespace) else start
    tail, body[start:] = body[start:], []
    return list(tail)


def _update(holder: Any, key: str | int, value: Any, depth: int) -> None:
    old = holder[key]
    if _same(old.unwrap() if hasattr(old, "unwrap") else old, value):
        return
    if isinstance(old, dict) and isinstance(value, dict):
        _merge(old, value, depth + 1)
    elif isinstance(old, list) and isinstance(value, list) and _are_tables(old, value):
        _merge_list(old, value, depth)
    else:
        holder[key] = _item(value, _is_inline(holder, depth))


def _merge_list(old: Any, wanted: list[Any], depth: int) -> None:
    """Entries that are gone take their comments with them, and the rest keep theirs."""
    at = 0
    while len(old) > len(wanted):
        if at < len(wanted) and _same(old[at].unwrap(), wanted[at]):
            at += 1
        else:
            del old[at]
    for at, value in enumerate(wanted):
        if at < len(old):
            _update(old, at, value, depth)
        else:
            old.append(_item(value, type(old).__name__ == "Array"))


def _are_tables(*lists: list[Any]) -> bool:
    return all(each and all(isinstance(item, dict) for item in each) for each in lists)


def _is_inline(holder: object, depth: int) -> bool:
    return depth >= _INLINE or type(holder).__name__ in ("InlineTable", "Array")


def _item(value: Any, inline: bool, depth: int = 0) -> Any:
    import tomlkit

    if isinstance(value, dict):
        table = tomlkit.inline_table() if inline else tomlkit.table()
        # In a table, plain values must come before the tables within it.
        for key, each in sorted(value.items(), key=lambda item: not inline and _nests(item[1])):
            if each is not None:
                table[key] = _item(each, inline or depth >= _INLINE, depth + 1)
        return table
    if isinstance(value, list):
        is_long = not inline and len(str(value)) > _WIDTH
        items = tomlkit.aot() if _are_tables(value) and not inline else tomlkit.array()
        for each in value:
            items.append(_item(each, inline or not _are_tables(value), depth + 1))
        return items.multiline(is_long) if hasattr(items, "multiline") else items
    if isinstance(value, str) and "\n" in value.strip() and "\r" not in value and not inline:
        return tomlkit.string(value, multiline=value[0] != "\n")
    return tomlkit.item(value)


def _nests(value: Any) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and _are_tables(value))


def _keys(table: MutableMapping[str, Any], wanted: dict[str, Any]) -> dict[str, str]:
    """The file's own key for each that it has, which may be in another letter case."""
    others = {spelling(key): key for key in table if key not in wanted}
    found = {name: name if name in table else others.pop(spelling(name), None) for name in wanted}
    return {name: key for name, key in found.items() if key is not None}


def _same(held: Any, wanted: Any) -> bool:
    """`wanted` came as JSON, which has no dates, no infinity and one kind of number."""
    if isinstance(held, dict) and isinstance(wanted, dict):
        keys = _keys(held, wanted)
        return len(keys) == len(held) and all(
            _same(held[keys[name]], value) if name in keys else value is None
            for name, value in wanted.items()
        )
    if isinstance(held, list) and isinstance(wanted, list):
        return len(held) == len(wanted) and all(map(_same, held, wanted))
    if wanted is None:
        return True
    return isinstance(held, bool) == isinstance(wanted, bool) and to_builtins(held) == wanted
