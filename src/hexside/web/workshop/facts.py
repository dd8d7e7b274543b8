"""What the Counters, Tables, Set-up and Rules tabs need to know of a folder's rules."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import Struct, to_builtins

from hexside.components.files import read_text, read_toml
from hexside.components.folder import GAME_FILE
from hexside.components.forms import Forms
from hexside.core.errors import InputError
from hexside.core.rulebook import Rule
from hexside.drawing.markup import INK, PAPER, Box, picture, tag
from hexside.drawing.symbols import SILHOUETTES, SYMBOLS
from hexside.games import find_package
from hexside.web.workshop.folder import Folder
from hexside.web.workshop.forms import Shape, shape_of

ROUTES: dict[str, Callable[[Path, bytes], Any]] = {}

_DRAWN_AS = {"tank": "armour", "armor": "armour", "gun": "anti-tank", "truck": "transport"}
_COMMENTED = re.compile(r"^(\[)?([\w.]+)(?(1)\]| *=[^#\n]*)(?: *# *(.*))?$")


class _Rules(Struct):
    rule: tuple[Rule, ...] = ()


class _Anything(Struct):
    pass


def facts(folder: Path, ruleset: str) -> dict[str, Any]:
    """A faulty folder is no obstacle: the workshop is where it will be mended."""
    return _of_the_rules(ruleset) | {"short_forms": _short_forms(Folder(folder), _forms(ruleset))}


def _forms(ruleset: str) -> Forms:
    """A game that describes no forms still has its tables and its set-ups."""
    described = find_package(ruleset).forms
    return described() if described else Forms(settings=_Anything, conditions=_Anything, rows={})


@cache
def _of_the_rules(ruleset: str) -> dict[str, Any]:
    package, forms = find_package(ruleset), _forms(ruleset)
    settings = shape_of(forms.settings, "settings", forms)
    columns = {name: shape_of(row, name, forms)["fields"] for name, row in forms.rows.items()}
    rules: tuple[Rule, ...] = ()
    if not package.folder_kit:
        rules = read_toml(package.folder / "data" / "rules.toml", _Rules).rule
        _explain(settings, dict(_comments(read_text(package.folder / "data" / "numbers.toml"))))
        for name, fields in columns.items():
            ours = package.table(name)
            fields[:] = [field for field in fields if ours and field["name"] in ours.header]
    return {
        "settings": settings,
        "conditions": shape_of(forms.conditions, "conditions", forms),
        "inherits": package.folder_kit is not None,
        "columns": columns,
        "counters": to_builtins(forms.counters),
        "forces": to_builtins(forms.forces),
        "off_map": forms.off_map,
        "ways_in": forms.ways_in,
        "rules": [to_builtins(rule) | {"text": " ".join(rule.text.split())} for rule in rules],
        "symbols": {name: _symbol(_DRAWN_AS.get(name, name)) for name in (*SYMBOLS, *_DRAWN_AS)},
    }


def _comments(text: str) -> Iterator[tuple[str, str]]:
    """By dotted key, the comment at the end of its line, or else on the line above a heading."""
    section = above = ""
    for line in text.splitlines():
        if found := _COMMENTED.match(line):
            is_heading, key, comment = found.groups()
            section = f"{key}." if is_heading else section
            if words := comment or (is_heading and above):
                yield key if is_heading else section + key, words
        above = line.removeprefix("#").strip() if line.startswith("#") else ""


def _explain(shape: Shape, comments: dict[str, str], path: str = "") -> None:
    for field in shape.get("fields", ()):
        if words := comments.get(path + field["name"]):
            field["help"] = words[0].upper() + words[1:].rstrip(".").replace("`", "") + "."
        _explain(field, comments, f"{path}{field['name']}.")


def _symbol(name: str) -> str:
    box = "" if name in SILHOUETTES else tag("rect", x=-11, y=-7, width=22, height=14, fill=PAPER)
    drawing = tag("g", box, *SYMBOLS[name], fill="none", stroke=INK, stroke_width=1.15)
    return str(picture(Box(-11, -8, 22, 14), drawing, view=Box(-11, -7, 22, 14)))


def _short_forms(folder: Folder, forms: Forms) -> dict[str, list[tuple[list[str], Any, Any]]]:
    """By file, each section that is not written as its shape has it, and how it would be."""
    found: dict[str, list[tuple[list[str], Any, Any]]] = {}
    if forms.in_full is None:
        return found
    for name in (GAME_FILE, *(name for name in folder.names() if name.startswith("scenarios/"))):
        with suppress(InputError):
            stated, path = folder.document(name), [] if name == GAME_FILE else ["conditions"]
            short = stated.get("conditions", {}) if path else stated
            long = forms.in_full(short, forms.conditions if path else forms.settings)
            if isinstance(short, dict) and short.keys() == long.keys():
                found[name] = [
                    ([*path, k], short[k], long[k]) for k in short if short[k] != long[k]
                ]
            else:
                found[name] = [(path, short, long)]
    return found
