"""A typed shape as a description of its form, from which the page makes the controls."""

import ast
import inspect
import re
from collections.abc import Iterable, Mapping
from datetime import date
from enum import Enum
from fnmatch import fnmatchcase
from functools import cache
from itertools import pairwise
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

import msgspec
from msgspec import NODEFAULT, Meta, Struct

from hexside.components.forms import Forms

Shape = dict[str, Any]

_KINDS = {bool: "flag", int: "number", float: "decimal", str: "text", date: "date"}
_BOUNDS = {"ge": "least", "le": "most", "min_length": "fewest", "max_length": "longest"}
_SPELLINGS = {"hq": "HQ", "okw": "OKW", "us": "US", "defense": "defence", "a10": "A-10"}


def shape_of(hint: Any, path: str, forms: Forms) -> Shape:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _annotated(shape_of(parts[0], path, forms), parts[1:], forms)
    if (changed := _named(path, forms.changes)) and parts[1:] == (Any,):
        return {"kind": "changes", "of": forms.changes[changed]}
    if origin in (Union, UnionType):
        return _either([shape_of(part, path, forms) for part in parts if part is not NoneType])
    if origin is Literal:
        return {"kind": "choice", "choices": list(parts)}
    if origin in (dict, Mapping):
        key, item = shape_of(parts[0], path, forms), shape_of(parts[1], f"{path}.*", forms)
        seeds = forms.seeds.get(_named(path, forms.seeds), {})
        return {"kind": "map", "key": key, "item": item, "seeds": msgspec.to_builtins(seeds)}
    if origin in (tuple, list, frozenset, set):
        item = shape_of(parts[0], path, forms)
        return {"kind": "list", "item": item, "unordered": origin in (frozenset, set)}
    if isinstance(hint, type) and issubclass(hint, Enum):
        return {"kind": "choice", "choices": [member.value for member in hint]}
    if isinstance(hint, type) and issubclass(hint, Struct):
        return {"kind": "group", "fields": _fields(hint, path, forms), "help": _summary(hint)}
    if hint is str and path.endswith(".colour"):
        return {"kind": "colour"}
    return {"kind": _KINDS.get(hint, "text")} | (_listed(path, forms) if hint is str else {})


def label_of(name: str) -> str:
    words = " ".join(_SPELLINGS.get(word, word) for word in name.split("_"))
    return words[:1].upper() + words[1:]


def _listed(path: str, forms: Forms) -> Shape:
    if among := _named(path, forms.among):
        return {"kind": "choice", "among": forms.among[among]}
    suggested = _named(path, forms.suggested)
    return {"among": forms.suggested[suggested]} if suggested else {}


def _fields(shape: type[Struct], path: str, forms: Forms) -> list[Shape]:
    hints, described = get_type_hints(shape, include_extras=True), []
    for field in msgspec.structs.fields(shape):
        here = f"{path}.{field.encode_name}"
        if _named(here, forms.hidden):
            continue
        form: Shape = shape_of(hints[field.name], here, forms) | {"name": field.encode_name}
        form["label"] = forms.labels.get(_named(here, forms.labels)) or label_of(form["name"])
        form["help"] = _remarks(shape).get(field.name) or form.get("help", "")
        default = field.default if field.default_factory is NODEFAULT else field.default_factory()
        if default is None:
            form["optional"] = True
        elif default is not NODEFAULT and not isinstance(default, Struct):
            form["usual"] = msgspec.to_builtins(default)
        if _named(here, forms.aside):
            form["aside"] = True
        described.append((_rank(here, forms), field.name not in shape.__annotations__, form))
    fields = [form for _, _, form in sorted(described, key=lambda each: each[:2])]
    for form in fields:
        if form.get("key", {}).get("among") == "fields":
            names = [each["name"] for each in fields if "aside" not in each]
            form["key"] = {"kind": "choice", "choices": names}
    return fields


def _rank(path: str, forms: Forms) -> int:
    order = (*forms.first, "", *forms.last, *forms.aside)
    return order.index(_named(path, order))


def _annotated(shape: Shape, marks: Iterable[Any], forms: Forms) -> Shape:
    for mark in marks:
        if isinstance(mark, str):
            shape |= {"kind": "hex"} if mark == "hex" else _listed(f"@{mark}", forms)
        elif isinstance(mark, Meta):
            stated = {name: getattr(mark, bound) for bound, name in _BOUNDS.items()}
            stated["help"] = mark.description
            shape |= {name: value for name, value in stated.items() if value is not None}
    return shape


def _either(shapes: list[Shape]) -> Shape:
    """The one control that can state the most. Files may give one value for a list of them."""
    for kind in ("list", "group", "map"):
        if rich := next((shape for shape in shapes if shape["kind"] == kind), None):
            return rich
    words = [choice for shape in shapes for choice in shape.get("choices", ())]
    others = [shape for shape in shapes if "choices" not in shape]
    if not others:
        return {"kind": "choice", "choices": words}
    return others[0] | ({"words": words} if words else {})


def _named(path: str, patterns: Iterable[str]) -> str:
    """The first of these that names the path."""
    return next((pattern for pattern in patterns if fnmatchcase(path, pattern)), "")


def _summary(shape: type) -> str:
    return _prose((shape.__doc__ or "").partition("\n\n")[0])


@cache
def _remarks(shape: type) -> dict[str, str]:
    """The docstring under each field, which Python keeps only in the source."""
    remarks: dict[str, str] = {}
    for owner in reversed(shape.__mro__):
        if not owner.__module__.startswith("msgspec"):
            remarks |= _remarks_in(inspect.getmodule(owner)).get(owner.__name__, {})
    return remarks


@cache
def _remarks_in(module: Any) -> dict[str, dict[str, str]]:
    try:
        tree = ast.parse(inspect.getsource(module))
    except (OSError, TypeError):
        return {}
    found: dict[str, dict[str, str]] = {}
    for owner in (each for each in tree.body if isinstance(each, ast.ClassDef)):
        for pair in pairwise(owner.body):
            match pair:
                case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(words))):
                    found.setdefault(owner.name, {})[name] = _prose(words)
    return found


def _prose(words: str) -> str:
    return re.sub(r"\s+", " ", words.replace("`", "")).strip()
