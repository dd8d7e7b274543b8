"""Fitting what people type to a typed shape, and saying where it will not go."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import inspect as kinds

from hexside.components.lines import Keys, spelling
from hexside.components.notation import plain_signs
from hexside.components.problems import note
from hexside.core.errors import InputError, did_you_mean, quoted

S = TypeVar("S")

TRUTHS = dict.fromkeys(("true", "yes", "y", "on", "1", "wahr", "vrai", "verdadero"), True)
TRUTHS |= dict.fromkeys(("false", "no", "n", "off", "0", "falsch", "faux", "falso"), False)
"""A spreadsheet writes TRUE and FALSE in its own language."""

kind_of: Callable[[Any], kinds.Type] = cache(kinds.type_info)

_LISTS = (kinds.CollectionType, kinds.TupleType)
_TABLES = (kinds.DictType, kinds.StructType)
_CHOICES = (kinds.LiteralType, kinds.EnumType)


class Fault(NamedTuple):
    keys: Keys
    cause: str
    stray: str = ""
    """A key below those, which the cause names."""

    def __str__(self) -> str:
        places = [f"no. {key + 1}" if isinstance(key, int) else key[:60] for key in self.keys]
        return ": ".join([*places, self.cause])


def fit(value: Any, shape: type[S]) -> S:
    """Convert parsed data to a typed shape, however its keys, names and numbers were typed."""
    fitted, faults = try_fit(value, shape)
    refuse(map(str, faults))
    return fitted


def try_fit(value: Any, shape: type[S]) -> tuple[S, list[Fault]]:
    """The converted value, which is of no use if there are any faults."""
    faults: list[Fault] = []
    try:
        return msgspec.convert(value, shape, strict=False), faults
    except msgspec.ValidationError:
        value = _mended(value, kind_of(shape), (), faults)
    try:
        return value if faults else msgspec.convert(value, shape, strict=False), faults
    except msgspec.ValidationError as error:
        problem, _, path = str(error).partition(" - at ")
        keys = tuple(int(k) if k.isdigit() else k for k in re.findall(r"\w+", path))
        return value, [Fault(keys, f"{problem.rstrip('.')}. Correct it, or leave it out.")]


def refuse(messages: Iterable[str]) -> None:
    """Raise the first, if any. While problems are being collected, all of them are reported."""
    last = None
    for message in messages:
        if last is not None:
            note(last)
        last = message
    if last is not None:
        raise InputError(last)


def as_known(word: str, known: Collection[str]) -> str:
    """The one known word that this is a way of typing, or else itself."""
    if word in known:
        return word
    plain = spelling(word)
    same = [each for each in known if spelling(each) == plain]
    return same[0] if len(same) == 1 else word


def respelt(stated: Mapping[str, Any], known: Mapping[str, Any]) -> dict[str, Any]:
    """Nested tables, with their keys spelt as in `known` wherever it has them."""
    found: dict[str, Any] = {}
    for typed, value in stated.items():
        key = as_known(typed, known)
        if key in found:
            raise InputError(f"{quoted(typed)} is given twice. Keep one of them.")
        nested = isinstance(value, dict) and isinstance(known.get(key), dict)
        found[key] = respelt(value, known[key]) if nested else value
    return found


def field_names(stated: Mapping[str, Any]) -> dict[str, Any]:
    """A table of fields that has no shape yet, with its keys as shapes spell them."""
    names = [re.sub(r"[ -]", "_", key.lower()).replace("defence", "defense") for key in stated]
    return dict(stated) if names == [*stated] else respelt(stated, dict.fromkeys(names))


def _mended(value: Any, kind: Any, keys: Keys, faults: list[Fault]) -> Any:
    if isinstance(kind, kinds.Metadata):
        return _described(value, kind, keys, faults)
    if isinstance(kind, kinds.UnionType):
        return _one_of(value, kind, keys, faults)
    if isinstance(kind, kinds.StructType) and isinstance(value, dict):
        return _struct(value, kind, keys, faults)
    if isinstance(kind, kinds.DictType) and isinstance(value, dict):
        table = {}
        for typed, each in value.items():
            here = (*keys, str(typed))
            key = _mended(typed, kind.key_type, here, faults)
            if key in table:
                faults.append(Fault(here, "it is given twice. Keep one of them."))
            table[key] = _mended(each, kind.value_type, here, faults)
        return table
    if isinstance(kind, _LISTS) and value is not None:
        return _list(value, kind, keys, faults)
    try:
        return _single(value, kind)
    except InputError as error:
        faults.append(Fault(keys, str(error)))
        return value


def _described(value: Any, kind: kinds.Metadata, keys: Keys, faults: list[Fault]) -> Any:
    """Text that must fit a pattern says what it is, and gives an example."""
    before, schema = len(faults), kind.extra_json_schema or {}
    mended = _mended(value, kind.type, keys, faults)
    if faults[before:] and "examples" in schema:
        cause = f"{quoted(value)} is not {schema['title']}."
        faults[before:] = [Fault(keys, f'{cause} Write it as in "{schema["examples"][0]}".')]
    return mended


def _one_of(value: Any, union: kinds.UnionType, keys: Keys, faults: list[Fault]) -> Any:
    if value is None and union.includes_none:
        return None
    members = [getattr(kind, "type", kind) for kind in union.types]
    members = [kind for kind in members if not isinstance(kind, kinds.NoneType)]
    members.sort(key=lambda kind: not _is_natural(value, kind))
    failures: list[list[Fault]] = []
    for kind in members:
        failures.append([])
        mended = _mended(value, kind, keys, failures[-1])
        if not failures[-1]:
            return mended
    faults += failures[0]
    return value


def _is_natural(value: Any, kind: kinds.Type) -> bool:
    natural: dict[type, Any] = {
        dict: _TABLES,
        list: _LISTS,
        tuple: _LISTS,
        bool: kinds.BoolType,
        int: (kinds.IntType, kinds.FloatType),
        float: kinds.FloatType,
    }
    return isinstance(kind, natural.get(type(value), (kinds.StrType, *_CHOICES)))


def _struct(value: dict[Any, Any], kind: kinds.StructType, keys: Keys, faults: list[Fault]) -> Any:
    fields, table, strays = {field.encode_name: field for field in kind.fields}, {}, []
    for typed, each in value.items():
        name = as_known(str(typed), fields)
        if name in table:
            faults.append(Fault((*keys, typed), "it is given twice. Keep one of them."))
        elif name in fields:
            table[name] = _mended(each, fields[name].type, (*keys, typed), faults)
        elif kind.forbid_unknown_fields and name != kind.tag_field:
            strays.append(suggested(typed, fields))
            faults.append(Fault(keys, f"There is no field {quoted(typed)}. {strays[-1]}", typed))
        else:
            table[name] = each
    for name, field in fields.items():
        if field.required and name not in table and not any(repr(name) in s for s in strays):
            faults.append(Fault(keys, f"Missing `{name}`. Add it; it takes {_wanted(field.type)}."))
    return table


def _list(value: Any, kind: Any, keys: Keys, faults: list[Fault]) -> Any:
    listed = isinstance(value, list | tuple | set | frozenset)
    items = list(value) if listed else [] if value == "" else [value]
    if isinstance(kind, kinds.TupleType):
        each, least, most = kind.item_types, len(kind.item_types), len(kind.item_types)
    else:
        each, least, most = (kind.item_type,) * len(items), kind.min_length or 0, kind.max_length
    if len(items) < least or (most is not None and len(items) > most):
        length = least if least == most else f"at least {least}" if len(items) < least else ""
        advice = "Add to it." if len(items) < least else "Shorten it."
        cause = f"Expected a list of length {length or f'at most {most}'}, got {len(items)}."
        faults.append(Fault(keys, f"{cause} {advice}"))
        return value
    return [
        _mended(item, each[at], (*keys, at) if listed else keys, faults)
        for at, item in enumerate(items)
    ]


def _single(value: Any, kind: Any) -> Any:
    simple = isinstance(value, str | int | float)
    if isinstance(kind, _CHOICES) and simple:
        choices = {str(choice): choice for choice in _choices(kind)}
        word = as_known(str(value), choices)
        if word not in choices:
            raise InputError(f"There is no value {quoted(value)}. {suggested(word, choices)}")
        return choices[word]
    found: object
    if isinstance(kind, kinds.BoolType):
        found = TRUTHS.get(str(value).strip().lower()) if simple else None
    elif isinstance(kind, kinds.IntType | kinds.FloatType):
        found = _number(value, kind) if simple else None
    elif isinstance(kind, kinds.StrType):
        found = _text(value, kind) if simple and not isinstance(value, bool) else None
    elif isinstance(kind, (*_TABLES, *_LISTS, *_CHOICES)) and not isinstance(value, msgspec.Struct):
        found = None
    else:
        return value
    if found is None:
        kinds_got = {dict: "a table", list: "a list", tuple: "a list", type(None): "nothing"}
        written = quoted(value) if isinstance(value, str) else str(value).lower()[:60]
        got = kinds_got.get(type(value), written)
        raise InputError(f"Expected {_wanted(kind)}, got {got}. {_advice(kind)}")
    return found


def _number(value: str | float, kind: kinds.IntType | kinds.FloatType) -> float | None:
    text = plain_signs(str(value).strip())
    number: float
    if re.fullmatch(r"[-+]?[0-9]{1,3}/[1-9][0-9]?", text) and isinstance(kind, kinds.FloatType):
        number = float(Fraction(text))
    # 1,000 may be one or a thousand.
    elif re.fullmatch(r"[-+]?[0-9]{1,18}(\.[0-9]+|,[0-9]{1,2})?", text):
        number = int(text) if text.lstrip("+-").isdigit() else float(text.replace(",", "."))
    else:
        return None
    if isinstance(kind, kinds.IntType):
        if number != int(number):
            return None
        number = int(number)
    low = (kind.ge is not None and number < kind.ge) or (kind.gt is not None and number <= kind.gt)
    high = (kind.le is not None and number > kind.le) or (kind.lt is not None and number >= kind.lt)
    return None if low or high else number


def _text(value: str | float, kind: kinds.StrType) -> str | None:
    text = str(value).removesuffix(".0") if isinstance(value, float) else str(value)
    fits = (kind.min_length or 0) <= len(text) <= (kind.max_length or len(text))
    return text if fits and re.search(kind.pattern or "", text) else None


def _choices(kind: Any) -> list[Any]:
    return list(kind.values) if hasattr(kind, "values") else [each.value for each in kind.cls]


def _wanted(kind: Any) -> str:
    if isinstance(kind, kinds.Metadata | kinds.UnionType):
        return _wanted(kind.type if isinstance(kind, kinds.Metadata) else kind.types[0])
    if isinstance(kind, kinds.IntType | kinds.FloatType):
        limits = {">=": kind.ge, ">": kind.gt, "<=": kind.le, "<": kind.lt}
        bounds = " and ".join(f"{sign} {n}" for sign, n in limits.items() if n is not None)
        return f"a {'whole ' * isinstance(kind, kinds.IntType)}number {bounds}".rstrip()
    if isinstance(kind, _CHOICES):
        return "one of " + ", ".join(str(choice) for choice in _choices(kind) if choice != "")
    if isinstance(kind, kinds.StrType):
        length = f" of length <= {kind.max_length}" if kind.max_length else ""
        return f"text{length}{' in the usual form' * bool(kind.pattern)}"
    if isinstance(kind, kinds.BoolType):
        return "true or false"
    return "a list" if isinstance(kind, _LISTS) else "a table"


def _advice(kind: Any) -> str:
    if isinstance(kind, kinds.IntType | kinds.FloatType):
        return f"Write a number such as {max(kind.ge or 0, (kind.gt or 0) + 1)}."
    if isinstance(kind, kinds.StructType) and kind.fields:
        return f"Give it keys, as in {{ {kind.fields[0].encode_name} = ... }}."
    if isinstance(kind, kinds.DictType):
        return "Give it keys, as in { name = ... }."
    if isinstance(kind, kinds.StrType):
        return "Write it in quotes, as the manual shows."
    return "Write a list in [ ]." if isinstance(kind, _LISTS) else "Write one of those."


def suggested(word: str, choices: Iterable[str]) -> str:
    """The nearest choices, or else the first few."""
    known = [choice for choice in choices if choice]
    if not known:
        return "There are none yet: add it first."
    more = " and others" * (len(known) > 40)
    return did_you_mean(word, known) or f"Choose from: {', '.join(known[:40])}{more}."
