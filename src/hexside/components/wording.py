"""An owner's rules.toml: their own words and numbers for our rules, and limits that only warn."""

import json
import textwrap
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from hexside.components.files import fit, keyword, line_of, read_toml, reading
from hexside.components.kit import Wording
from hexside.components.lines import Keys
from hexside.components.problems import note, noting
from hexside.core.errors import InputError, quoted
from hexside.core.rulebook import EVERY_LIMIT, Rule, Rulebook

_GROUPS = ("rule", "rules")

_HEADING = """\
# Your own rules. Take the # from the lines that you want; the rest stay as they are.
#
# Under a rule's id, `number`, `title` and `text` are shown in place of ours. They do not change
# what the umpire does: numbers.toml and the tables do that. `warn = true` lets an action break
# the limit, with a warning. The errata are not here, since they bind.
#
# This has every limit warn and not refuse. It must stand above the first [rule].
# warn = "all"
"""


def read_wording(path: Path, book: Rulebook) -> dict[str, Wording]:
    stated = read_toml(path, dict[str, Any])
    warned, found = list[Rule](), dict[str, Wording]()
    with reading(path):
        for key in [key for key in stated if keyword(key) == "warn"]:
            with noting("warn"):
                warned = _limits(stated.pop(key), book)
        entries = list(_entries(stated))
    for keys, name, fields in entries:
        with noting(f"{path}, line {line_of(path, *keys) or 1}"):
            rule = book.rule(name)
            if found.setdefault(rule.id, own := _wording(rule, fields, book)) is not own:
                raise InputError(f"{rule.id} is given twice. Keep one of them.")
    for rule in warned:
        own = found.get(rule.id, Wording())
        found[rule.id] = replace(own, warn=own.warn is not False)
    return {clause: own for clause, own in sorted(found.items()) if own != Wording()}


def _limits(stated: Any, book: Rulebook) -> list[Rule]:
    names = [EVERY_LIMIT] * stated if isinstance(stated, bool) else fit(stated, list[str])
    rules: list[Rule] = []
    for name in names:
        with noting():
            if keyword(name) == EVERY_LIMIT:
                rules += [rule for rule in book.rules.values() if rule.waivable]
            else:
                rules.append(_waivable(book.rule(name), book))
    return rules


def _entries(stated: Mapping[str, Any], above: Keys = ()) -> Iterator[tuple[Keys, str, Any]]:
    """`[ID]`, where TOML reads `[RGW-4.3]` as a table within a table; or `[[rule]]` with an id."""
    for key, value in stated.items():
        keys = (*above, key)
        tables = isinstance(value, list) and all(isinstance(each, dict) for each in value)
        if tables and keyword(key) in _GROUPS:
            yield from (((*keys, n), str(each.pop("id", "")), each) for n, each in enumerate(value))
        elif not isinstance(value, dict):
            note(
                f"{key}: {quoted(key)} is under no rule",
                "Put it below a line with [the rule's id].",
            )
        elif value and all(isinstance(each, dict) for each in value.values()):
            yield from _entries(value, keys)
        else:
            yield keys, ".".join(str(k) for k in keys if keyword(str(k)) not in _GROUPS), value


def _wording(rule: Rule, fields: Mapping[str, Any], book: Rulebook) -> Wording:
    for key, value in fields.items():
        if keyword(key) == "warn" and keyword(str(value)) == EVERY_LIMIT:
            raise InputError('warn: "all" is for the whole file. Move it above the first [rule].')
        if keyword(key) == "number" and isinstance(value, float):
            # As a number, 8.10 and 8.1 are the same.
            raise InputError('number: this is text, not a decimal. Put it in quotes, as in "8.10".')
    own = fit(fields, Wording)
    if own.warn:
        _waivable(rule, book)
    if rule.source == "errata" and (own.number or own.title or own.text):
        instead = f" Reword {rule.amends}, which it amends." if rule.amends else ""
        raise InputError(
            f"{rule.id} is errata, and cannot be reworded. Delete this entry.{instead}"
        )
    return replace(own, number=own.number.strip())


def _waivable(rule: Rule, book: Rulebook) -> Rule:
    if rule.source == "errata":
        off = f" A game can be started with --off {rule.id}." * bool(rule.off)
        raise InputError(
            f"{rule.id} is errata, which binds and cannot be set to warn. Delete this.{off}"
        )
    if not rule.waivable:
        limits = ", ".join(each.id for each in book.rules.values() if each.waivable)
        raise InputError(f"{rule.id} has no limit that can be set to warn. These do: {limits}.")
    return rule


def blank_wording(rules: Iterable[Rule]) -> str:
    """A rules.toml that changes nothing, with each of our rules ready to be uncommented."""
    parts = [_HEADING]
    for rule in (rule for rule in rules if rule.source != "errata"):
        text = textwrap.wrap(rule.text, 96, break_on_hyphens=False, break_long_words=False)
        title = json.dumps(rule.title, ensure_ascii=False)
        lines = [f"[{rule.id}]", 'number = ""', f"title = {title}", 'text = """', *text, '"""']
        if rule.waivable:
            lines.append("warn = true" + f"   # {rule.waived}" * bool(rule.waived))
        parts.append("".join(f"# {line}\n" for line in lines))
    return "\n".join(parts)
