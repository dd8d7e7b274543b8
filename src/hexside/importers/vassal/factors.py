"""A counter's factors, where a module plainly has them as text. They are only ever suggestions."""

import re
from collections.abc import Iterable, Mapping

from hexside.importers.vassal.pieces import Piece

_FACTOR = r"(?:[1-9]?[0-9]|\([1-9]?[0-9]\))"
_FACTORS = re.compile(rf"{_FACTOR}(?:-{_FACTOR}){{1,3}}")
_VALUE = re.compile(_FACTOR)
# Not a part of a unit's number, such as 8-3-609 or 1-2/77.
_IN_A_NAME = re.compile(rf"(?<![^\W_])(?<![./])(?<!\d-){_FACTORS.pattern}(?![^\W_]|[./]|-\d)")
_ALL = ("factors", "stats", "values", "strength")
_ATTACK = ("attack", "attackfactor", "attackstrength", "att", "af")
_DEFENSE = ("defense", "defence", "defensefactor", "defencefactor", "defensestrength", "def", "df")
_COMBAT = ("combat", "combatfactor", "combatstrength", "strength", "maxstrength", "cf")
_MOVEMENT = ("movement", "movementfactor", "movementallowance", "move", "ma", "mf", "mp")


def factors_of(piece: Piece, printed: Iterable[str], names: Iterable[str]) -> str:
    """From markers; else from text that is `printed` on it; else from one of its names."""
    properties = piece.properties()
    marks = {re.sub(r"[\W_]", "", k.lower()): v.replace(" ", "") for k, v in properties.items()}
    texts = (text.replace(" ", "") for text in printed)
    return (
        _marked(marks, _ALL, _FACTORS)
        or _in_parts(marks)
        or _only(filter(_FACTORS.fullmatch, texts))
        or _only(found for name in names for found in _IN_A_NAME.findall(name))
        or _marked(marks, _COMBAT, _VALUE)
    )


def _in_parts(marks: Mapping[str, str]) -> str:
    attack, defense, combat, movement = (
        _marked(marks, keys, _VALUE) for keys in (_ATTACK, _DEFENSE, _COMBAT, _MOVEMENT)
    )
    parts = (attack, defense, movement) if attack and defense else (combat, movement)
    return "-".join(parts) if all(parts) else ""


def _marked(marks: Mapping[str, str], keys: Iterable[str], form: re.Pattern[str]) -> str:
    return next((marks[key] for key in keys if form.fullmatch(marks.get(key, ""))), "")


def _only(found: Iterable[str]) -> str:
    """Two different candidates are as good as none."""
    distinct = set(found)
    return distinct.pop() if len(distinct) == 1 else ""
