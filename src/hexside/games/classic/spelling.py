"""Settings as people write them: short forms, spellings, and the names that they use."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from functools import cache
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from msgspec import Struct
from msgspec.structs import asdict

from hexside.components.files import S
from hexside.components.lines import OTHER_NAMES, Keys, spelling
from hexside.components.maps import Feature
from hexside.components.problems import AlreadyNotedError, note
from hexside.components.shapes import Fault, as_known, try_fit
from hexside.games.classic import settings
from hexside.games.classic.design import Army, GameFile
from hexside.games.classic.legend import USUAL

_PHASE_KINDS = get_args(settings.PhaseKind)
_BY_SIDE = {
    *(("air", "points"), ("replacements", "points"), ("replacements", "hexes")),
    *(("demoralisation", "at"), ("supply", "sources"), ("stacking", "by_side")),
    *(("victory", "exits"), ("victory", "start")),
}


def key_of(name: object) -> str:
    """A side, type, formation, terrain or weather, however it was typed."""
    return spelling(name)


def code_of(cell: object) -> str:
    return "".join(str(cell).upper().split())


def in_full(document: Any, shape: Any = GameFile) -> Any:
    """The document with its short forms written out, and its keys and names in one spelling.

    What makes no sense is left as it is, for fitting to report.
    """
    mark, shape = _marked(shape)
    if get_origin(shape) is tuple:
        return [in_full(each, get_args(shape)[0]) for each in _as_list(document, shape)]
    if get_origin(shape) is dict and isinstance(document, dict):
        keys, values = get_args(shape)
        return {in_full(key, keys): in_full(each, values) for key, each in document.items()}
    if isinstance(shape, type) and issubclass(shape, Struct):
        return _section(_SHORT_FORMS.get(shape, lambda stated: stated)(document), shape)
    if mark and isinstance(document, str | int) and not isinstance(document, bool):
        spell = code_of if mark == "result" else key_of
        return str(document) if mark == "hex" else spell(document)
    return document


def fit_the_rest(document: dict[str, Any], shape: type[S]) -> tuple[S, dict[str, Any]]:
    """Fit a document. Under `check`, each faulty value is noted, and left out of both results."""
    fitted, faults = try_fit(document, shape)
    if not faults:
        return fitted, document
    rest = deepcopy(document)
    for fault in faults:
        by_side = fault.keys[-2:] in _BY_SIDE
        note(
            str(fault).replace("keys, as in { name", "one for each side, as in { SIDE")
            if by_side
            else str(fault)
        )
    for _ in range(4):
        for fault in reversed(faults):
            _drop(rest, fault)
        fitted, faults = try_fit(rest, shape)
        if not faults:
            return fitted, rest
    raise AlreadyNotedError


def names_in(value: Any, shape: Any, keys: Keys = ()) -> Iterator[tuple[Keys, str, str]]:
    """Each side, hex, type and so on that fitted settings name: where, what sort, and which."""
    mark, shape = _marked(shape)
    if isinstance(value, Struct):
        for name, hint in _hints(type(value)).items():
            yield from names_in(getattr(value, name), hint, (*keys, name))
    elif get_origin(shape) is tuple:
        for at, each in enumerate(value):
            here = (*keys, at) if isinstance(each, Struct) else keys
            yield from names_in(each, get_args(shape)[0], here)
    elif get_origin(shape) is dict:
        for key, each in value.items():
            yield from names_in(key, get_args(shape)[0], keys)
            yield from names_in(each, get_args(shape)[1], (*keys, key))
    elif mark and value:
        yield keys, mark, value


def _marked(hint: Any) -> tuple[str, Any]:
    if get_origin(hint) is not Annotated:
        return "", hint
    shape, *marks = get_args(hint)
    return next((mark for mark in marks if isinstance(mark, str)), ""), shape


@cache
def _hints(shape: type[Struct]) -> dict[str, Any]:
    hints = get_type_hints(shape, include_extras=True)
    return {name: hints[name] for name in shape.__struct_fields__}


def _section(document: Any, shape: type[Struct]) -> Any:
    if not isinstance(document, dict):
        return document
    hints, section = _hints(shape), {}
    for typed, value in document.items():
        meant = OTHER_NAMES.get(spelling(typed), str(typed))
        name = typed if typed in hints else as_known(meant, hints)
        if name not in hints or (name != typed and name in document):
            section[typed] = value
        elif shape is settings.Change and name == "settings":
            section[name] = in_full(value, settings.Settings)
        elif name == "rule" and isinstance(value, float):
            section[name] = str(value)
        elif name == "legend" and isinstance(value, dict):
            section[name] = {key_of(key): _feature(key, each) for key, each in value.items()}
        elif name == "sides" and shape is GameFile:
            sides = {side: {} for side in map(str, value)} if isinstance(value, list) else value
            section[name] = in_full(sides, dict[settings.SideId, Army])
        else:
            section[name] = in_full(value, hints[name])
    return section


def _as_list(document: Any, shape: Any) -> list[Any]:
    if isinstance(document, list | tuple):
        return list(document)
    if get_args(shape)[0] is settings.Objective and isinstance(document, dict):
        fields = _hints(settings.Objective)
        if not any(as_known(key, fields) in fields for key in document):
            return [{"at": where, "points": points} for where, points in document.items()]
    return [] if document == "" else [document]


def _feature(key: str, stated: Any) -> Any:
    """What an entry of the legend leaves out is as usual for its name, or for its `draw`."""
    stated = _text_is("draw")(stated)
    if not isinstance(stated, dict):
        return stated
    stated = _section(stated, Feature)
    alike = (each for each in USUAL.values() if each.draw == stated.get("draw", "fill"))
    usual = USUAL.get(key_of(key)) or next(alike, USUAL["clear"])
    return asdict(usual) | {"name": key.replace("-", " ").replace("_", " ").capitalize()} | stated


def _phase(stated: Any) -> Any:
    if not isinstance(stated, str):
        return stated
    *side, kind = stated.lower().removesuffix(" phase").split() or [""]
    kind = kind + "s" if kind + "s" in _PHASE_KINDS else kind
    return {"kind": kind, "side": " ".join(side)} if side else {"kind": kind}


def _text_is(field: str, kinds: Any = str) -> Callable[[Any], Any]:
    return lambda stated: {field: stated} if isinstance(stated, kinds) else stated


_SHORT_FORMS: dict[type, Callable[[Any], Any]] = {
    Army: _text_is("name"),
    settings.Phase: _phase,
    settings.Wording: _text_is("rule", str | int | float),
    settings.Night: _text_is("turns", int | list),
    settings.Zones: _text_is("kind"),
    settings.Stacking: _text_is("limit", int),
    settings.Weather: _text_is("by_turn", str | list),
    settings.Objective: _text_is("at", str | int),
    settings.Reminder: _text_is("text"),
}


def _drop(document: Any, fault: Fault) -> None:
    *way, last = (*fault.keys, fault.stray) if fault.stray else fault.keys or ("",)
    try:
        for key in way:
            document = document[key]
        del document[last]
    except (LookupError, TypeError):
        pass
