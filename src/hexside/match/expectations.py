"""What a step of a case expects, and where a ruling falls short of it."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from hexside.components.files import fit, respelt
from hexside.components.lines import spelling
from hexside.components.notation import band_in, odds_in
from hexside.components.shapes import TRUTHS, as_known
from hexside.core.errors import InputError, did_you_mean, unknown
from hexside.core.ruling import Ruling, plain
from hexside.match.match import Match


class Expectation(Struct, frozen=True):
    legal: bool | None = None
    cites: tuple[str, ...] = ()
    not_cites: tuple[str, ...] = ()
    says: str = ""
    facts: dict[str, Any] = {}
    units: dict[str, dict[str, Any]] = {}
    counters: dict[str, dict[str, Any]] = {}
    tracks: dict[str, Any] = {}
    to_act: tuple[str, ...] | None = None
    step: str = ""
    turn: int | None = None
    offers: tuple[str, ...] = ()
    not_offers: tuple[str, ...] = ()


def read_expectation(stated: Mapping[str, Any]) -> Expectation:
    """Any key that is not a field of Expectation names a fact of the ruling."""
    stated = respelt(stated, dict.fromkeys(Expectation.__struct_fields__))
    expectation = fit(stated, Expectation)
    facts = {k: v for k, v in stated.items() if k not in Expectation.__struct_fields__}
    legal = True if stated and expectation.legal is None else expectation.legal
    return replace(expectation, facts=expectation.facts | facts, legal=legal)


def mismatches(expected: Expectation, ruling: Ruling, match: Match) -> Iterator[str]:
    yield from _in_ruling(expected, ruling, match)
    yield from _in_position(expected, match)


def _in_ruling(expected: Expectation, ruling: Ruling, match: Match) -> Iterator[str]:
    if expected.legal not in (None, ruling.legal):
        yield "it should be allowed" if expected.legal else "it should be refused"
    every = [*ruling.events, ruling]
    cited = {clause for each in every for clause in each.cites}
    book = match.rules.rulebook
    for clause in expected.cites:
        if book.rule(clause).id not in cited:
            yield f"{clause} should be cited"
    for clause in expected.not_cites:
        if book.rule(clause).id in cited:
            yield f"{clause} should not be cited"
    if _words(expected.says) not in _words(ruling):
        yield f"the ruling should say {expected.says!r}"
    facts = {key: value for each in every for key, value in each.facts.items()}
    for key, value in respelt(expected.facts, dict.fromkeys(facts)).items():
        if key in facts:
            yield from _compare(key, value, facts[key])
        else:
            near = did_you_mean(key, [*facts, *Expectation.__struct_fields__])
            yield f"the ruling has no fact {key!r}. {near}".rstrip()


def _in_position(expected: Expectation, match: Match) -> Iterator[str]:
    play = match.position
    ids = dict.fromkeys(play.units)
    units, counters = respelt(expected.units, ids), respelt(expected.counters, ids)
    for key in (*units, *counters):
        if key not in play.units:
            raise InputError(unknown("unit", key, play.units))
    for key, fields in units.items():
        yield from _attributes(f"unit {key}", fields, play.units[key])
    for key, fields in counters.items():
        yield from _attributes(f"counter {key}", fields, match.rules.face(play, play.units[key]))
    yield from _attributes("track", expected.tracks, play.tracks)
    if expected.turn is not None:
        yield from _compare("turn", expected.turn, match.turn)
    if expected.to_act is not None:
        yield from _compare("to_act", expected.to_act, match.to_act)
    if expected.step:
        stack = play.state.stack
        yield from _compare("step", expected.step, plain(stack[-1])["step"] if stack else "over")
    offered = {_words(action) for side in match.to_act for action in match.legal_actions(side)}
    for text in expected.offers:
        if _words(text) not in offered:
            yield f"{text!r} should be offered"
    for text in expected.not_offers:
        if _words(text) in offered:
            yield f"{text!r} should not be offered"


def _attributes(owner: str, fields: Mapping[str, Any], found: object) -> Iterator[str]:
    known = [name for name in dir(found) if name[0] != "_" and not callable(getattr(found, name))]
    for typed, value in fields.items():
        name = as_known(typed, known)
        if name not in known:
            raise InputError(f"{owner}: {unknown('field', name, known)}")
        yield from _compare(f"{owner} {name}", value, getattr(found, name))


def _compare(what: str, expected: Any, found: Any) -> Iterator[str]:
    if not _is_meant(plain(expected), plain(found)):
        yield f"{what} should be {plain(expected)!r}, but is {plain(found)!r}"


def _is_meant(expected: Any, found: Any) -> bool:
    """Whether what a case states is a way of writing what was found."""
    if expected == found:
        return True
    if isinstance(found, list):
        items = expected if isinstance(expected, list) else [expected]
        return len(items) == len(found) and all(map(_is_meant, items, found))
    if isinstance(found, dict) and isinstance(expected, dict):
        named = {next((k for k in found if _is_meant(key, k)), key): key for key in expected}
        is_alike = len(expected) == len(found) and named.keys() == found.keys()
        return is_alike and all(_is_meant(expected[named[key]], found[key]) for key in found)
    if not isinstance(expected, str | int | float) or not isinstance(found, str | int | float):
        return False
    stated = str(expected).strip()
    if isinstance(found, bool):
        return TRUTHS.get(stated.lower()) is found
    if all(re.fullmatch(r"[-+]?[0-9]{1,15}(\.[0-9]+)?", each) for each in (stated, str(found))):
        return float(stated) == float(found)
    if re.fullmatch(r"[0-9.]+:[0-9.]+", str(found)):
        return odds_in(stated) is not None and odds_in(stated) == odds_in(str(found))
    if ".." in str(found) and (band := band_in(stated)):
        return band == band_in(str(found))
    return spelling(stated) == spelling(found)


def _words(text: object) -> str:
    return " ".join(str(text).lower().split())
