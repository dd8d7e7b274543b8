"""Mistakes in a game's files: raised one at a time in play, and listed all at once by `check`.

A reader wraps each part that can fail on its own, such as a row or a cell, in `noting`. In play
that is no more than `reading`. While problems are being collected, the error is noted and the
reader carries on after the block.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from hexside.core.errors import InputError


class AlreadyNotedError(InputError):
    """Gives up on something because of a problem that has been noted, and adds none."""


@dataclass
class Note:
    text: str
    """Its places, each followed by a colon, and then the cause."""
    warning: bool = False


@dataclass
class Attempt:
    """A block of reading. It has failed if any error was noted or given up on inside it."""

    failed: bool = False


@dataclass
class _Collection:
    notes: list[Note] = field(default_factory=list)
    failures: int = 0


_collection: ContextVar[_Collection | None] = ContextVar("problems", default=None)


@contextmanager
def collecting() -> Iterator[list[Note]]:
    """Note the problems inside. What is read meanwhile may be unsound, so do not cache it."""
    collection = _Collection()
    token = _collection.set(collection)
    try:
        with noting():
            yield collection.notes
    finally:
        _collection.reset(token)


def is_collecting() -> bool:
    return _collection.get() is not None


@contextmanager
def reading(place: object) -> Iterator[None]:
    """Put a place, such as a file or a row, in front of any input error inside."""
    collection = _collection.get()
    before = len(collection.notes) if collection else 0
    try:
        yield
    except InputError as error:
        if place:
            error.args = (_placed(place, str(error)),)
        raise
    finally:
        if collection and place:
            for each in collection.notes[before:]:
                each.text = _placed(place, each.text)


@contextmanager
def noting(place: object = "") -> Iterator[Attempt]:
    """Like `reading`; but if problems are being collected, an error only ends the block."""
    collection, attempt = _collection.get(), Attempt()
    before = collection.failures if collection else 0
    try:
        with reading(place):
            yield attempt
    except InputError as error:
        if collection is None:
            raise
        collection.failures += 1
        if not isinstance(error, AlreadyNotedError):
            collection.notes.append(Note(str(error)))
    attempt.failed = collection is not None and collection.failures > before


@contextmanager
def whole(place: object = "") -> Iterator[None]:
    """Note every problem inside, and then give up if there was one: half of this is no use."""
    with noting(place) as attempt:
        yield
    if attempt.failed:
        raise AlreadyNotedError


def note(message: str, suggestion: str = "") -> None:
    """Raise an error; or if problems are being collected, note it and return."""
    with noting():
        raise InputError(_joined(message, suggestion))


def warn(message: str, suggestion: str = "") -> None:
    """Note something that is likely a mistake, but does not stop play. Only `check` shows it."""
    if collection := _collection.get():
        collection.notes.append(Note(_joined(message, suggestion), warning=True))


def _placed(place: object, message: str) -> str:
    from hexside.components.files import placed

    return placed(place, message)


def _joined(message: str, suggestion: str) -> str:
    stop = "" if re.search(r"[.?!]$", message) else "."
    return f"{message}{stop} {suggestion}".rstrip()
