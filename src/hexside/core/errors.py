"""Errors in what a user gave us, as opposed to actions that the rules refuse."""

import re
from collections.abc import Iterable


class InputError(ValueError):
    """Bad usage or unreadable input. The message names the place and the cause."""


def quoted(word: object) -> str:
    """A user's word made safe to repeat: short, and with no control characters."""
    text = str(word)
    return repr(text if len(text) <= 60 else text[:57] + "...")


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence that offers the nearest choices, or lists them all if they are few."""
    from rapidfuzz import fuzz, process

    known = sorted(set(choices))
    # Exactly 60 is what unrelated words score for sharing two letters, as motorized and die do.
    near = process.extract(
        str(word)[:60], known, scorer=fuzz.WRatio, processor=_plain, limit=3, score_cutoff=61
    )
    if near:
        best = [choice for choice, score, _ in near if score >= near[0][1] - 3]
        return f"Did you mean {' or '.join(map(repr, best))}?"
    return f"Choose from: {', '.join(known)}." if 0 < len(known) <= 12 else ""


def unknown(kind: str, word: str, choices: Iterable[str]) -> str:
    return f"There is no {kind} {quoted(word)}. {did_you_mean(word, choices)}".rstrip()


def _plain(word: str) -> str:
    return re.sub(r"[\s_]", "-", word.lower())
