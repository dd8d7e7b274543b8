"""A map's legend: its kinds of terrain, and their names as people write them."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct

from hexside.components.files import keyword
from hexside.core.errors import InputError, unknown


class Feature(Struct, frozen=True, forbid_unknown_fields=True):
    """A kind of terrain, and how to draw it."""

    name: str
    colour: str
    draw: Literal[
        "fill",
        "sea",
        "rough",
        "mountain",
        "marsh",
        "woods",
        "sand",
        "scrub",
        "wadi",
        "town",
        "city",
        "mines",
        "outline",
        "airfield",
        "strip",
        "port",
        "tunnel",
        "shore",
        "ice",
        "anchor",
        "factory",
        "derrick",
        "narrows",
        "gate",
        "channel",
        "neck",
        "along",
        "escarpment",
        "across",
        "highway",
        "rail",
        "gravel",
        "trench",
        "dry",
        "ditch",
        "embankment",
        "track",
    ]
    width: int = 2
    """The weight of a line, or the density of a pattern."""
    also: tuple[str, ...] = ()
    """Other names that files may use for it."""

    @property
    def on_hexside(self) -> bool:
        return self.draw in (
            *("channel", "neck", "along", "dry", "ditch", "embankment", "escarpment"),
            *("track", "across", "highway", "rail"),
        )


def feature_name(name: str, legend: Mapping[str, Feature]) -> str:
    """The legend's key for a name, which may be one of its `also` names or its printed one."""
    return _spellings(legend).get(_plain(name), keyword(name))


class Vocabulary:
    """Reads the names of a legend's terrains, or of its hexside features."""

    def __init__(self, legend: Mapping[str, Feature], *, on_hexside: bool) -> None:
        kinds = {key: each for key, each in legend.items() if each.on_hexside == on_hexside}
        self.known = tuple(kinds)
        self._kind = "hexside feature" if on_hexside else "terrain"
        self._keys = _spellings(kinds)
        self._longest = max((name.count("-") + 1 for name in self._keys), default=1)
        self._read: dict[str, tuple[str, ...]] = {}

    def __contains__(self, name: str) -> bool:
        return _plain(name) in self._keys

    def keys(self, names: Iterable[str]) -> tuple[str, ...]:
        """The keys of the names, each once. One text may hold several: `Light Woods, town`."""
        found: list[str] = []
        for text in names:
            if text not in self._read:
                phrases = [text] if text in self else re.split(r"[,;+/&]", text)
                self._read[text] = tuple(key for each in phrases for key in self._phrase(each))
            found += self._read[text]
        return tuple(dict.fromkeys(found))

    def _phrase(self, phrase: str) -> list[str]:
        words, found = phrase.split(), []
        at = 0
        while at < len(words):
            ends = range(min(len(words), at + self._longest), at, -1)
            end = next((end for end in ends if " ".join(words[at:end]) in self), None)
            if end is None:
                raise InputError(unknown(self._kind, " ".join(words[at:]), self.known))
            found.append(self._keys[_plain(" ".join(words[at:end]))])
            at = end
        return found


def _spellings(legend: Mapping[str, Feature]) -> dict[str, str]:
    keys = {_plain(each.name): key for key, each in legend.items()}
    keys |= {_plain(key): key for key in legend}
    return keys | {_plain(name): key for key, each in legend.items() for name in each.also}


def _plain(name: str) -> str:
    return keyword(name.replace("_", " "))
