"""Taking apart the hex numbers that an owner types, before the map's numbering is known."""

import re
from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from typing import NamedTuple

from hexside.core.errors import InputError, quoted
from hexside.hexes.labels import MAX_NUMBER

_PART = r"[0-9]{1,3}|[A-Z]{1,4}"
_JOINED = re.compile(
    rf"({_PART})([-./_])({_PART})|([A-Z]{{1,4}})()([0-9]{{1,3}})|([0-9]{{1,3}})()([A-Z]{{1,4}})"
)


class Series(NamedTuple):
    """One of the two parts of some labels."""

    numbers: list[int]
    """A is 1."""
    lettered: bool
    digits: int
    doubled: bool = True
    """Whether AA is followed by BB."""


class Style(NamedTuple):
    first: Series
    second: Series
    separator: str


def styles_of(labels: Sequence[str]) -> Iterator[Style]:
    """Each way to read the labels. Five digits may be two and three, or three and two."""
    words = ["".join(label.upper().split()) for label in labels]
    if all(re.fullmatch("[0-9]{2,6}", word) for word in words):
        longest = max(map(len, words))
        length = 4 if longest == 3 else longest
        padded = [word.zfill(length) for word in words]
        for cut in sorted({length // 2, (length + 1) // 2}):
            first, second = [int(w[:cut]) for w in padded], [int(w[cut:]) for w in padded]
            yield Style(Series(first, False, cut), Series(second, False, length - cut), "")
        return
    parts = []
    for label, word in zip(labels, words, strict=True):
        if found := _JOINED.fullmatch(word):
            parts.append([part for part in found.groups() if part is not None])
        elif not re.fullmatch("[0-9]{2,6}", word):
            raise InputError(
                f"{quoted(label)} is not a column and a row. Type it as in 0412, 04.12 or D12, "
                "without any letter for the map sheet."
            )
    forms = {(first.isalpha(), between, second.isalpha()) for first, between, second in parts}
    if len(parts) < len(words) or len(forms) > 1:
        raise InputError("the numbers are not all written the same way. Type them as printed.")
    firsts, separators, seconds = zip(*parts, strict=True)
    usual = 1 if firsts[0].isalpha() or seconds[0].isalpha() else 2
    yield Style(_series(firsts, usual), _series(seconds, usual), separators[0])


def _series(parts: Sequence[str], usual_digits: int) -> Series:
    if not parts[0].isalpha():
        padded = [len(part) for part in parts if part.startswith("0")]
        digits = max(padded, default=min(usual_digits, *map(len, parts)))
        return Series([int(part) for part in parts], False, digits)
    doubled = all(len(set(part)) == 1 for part in parts)
    numbers = []
    for part in parts:
        places = [ascii_uppercase.index(letter) + 1 for letter in reversed(part)]
        counted = sum(place * 26**power for power, place in enumerate(places))
        numbers.append(26 * (len(part) - 1) + places[0] if doubled else counted)
        if numbers[-1] > MAX_NUMBER:
            raise InputError(f"{quoted(part)} is not the letter of a column or row. Check it.")
    return Series(numbers, True, usual_digits, doubled)
