"""VASSAL's ways of writing lists, numbers and class names."""

import math
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

OWN_CLASSES = "VASSAL."


def split(text: str, delimiter: str, most: int = 0) -> list[str]:
    """One level of a delimited string, cut at most `most` times unless that is 0."""
    if "\\" not in text and "'" not in text:
        return text.split(delimiter, most or -1)
    mark = re.escape(delimiter)
    tokens = re.split(rf"{mark}(?<!\\{mark})", text, maxsplit=most)
    return [_unquoted(token.replace("\\" + delimiter, delimiter)) for token in tokens]


def nested(text: str) -> list[str]:
    """A piece's traits, or their states, from the outermost in.

    Each is followed by a tab and all the rest, escaped once more. So the tab after the nth has
    n backslashes before it, and a tab with more than that is a part of the trait.
    """
    traits: list[str] = []
    begun = []
    for part in text.split("\t"):
        begun.append(part.rstrip("\\"))
        if len(part) - len(begun[-1]) <= len(traits):
            traits.append(_unquoted("\t".join(begun)))
            begun = []
    return [*traits, "\t".join(begun)] if begun else traits


def field(fields: list[str], at: int) -> str:
    """Old files leave out the later fields."""
    return fields[at] if at < len(fields) else ""


def number(text: str | None, default: float = 0) -> float:
    try:
        value = float(text or "")
    except ValueError:
        return default
    return value if math.isfinite(value) and abs(value) < 2**31 else default


def whole(text: str | None, default: int = 0) -> int:
    return int(number(text, default))


def flag(text: str | None, default: bool = False) -> bool:
    return default if text is None else text.strip().lower() == "true"


def colour(text: str) -> str:
    """`#ff8000` for `255,128,0`, and nothing for anything else."""
    levels = [whole(level) % 256 for level in text.split(",", 3)[:3]]
    return "#" + bytes(levels).hex() if len(levels) == 3 else ""


def rounded(value: float) -> int:
    """As Java rounds."""
    return math.floor(value + 0.5)


def kind_of(element: Element) -> str:
    return element.tag.rpartition(".")[2]


def is_custom(element: Element) -> bool:
    """Whether the tag names a Java class of the module's own."""
    return "." in element.tag and not element.tag.startswith(OWN_CLASSES)


def every(root: Element, *kinds: str) -> Iterator[Element]:
    """Descendants, since folders and panels nest freely."""
    return (each for each in root.iter() if kind_of(each) in kinds)


def _unquoted(token: str) -> str:
    return token[1:-1] if len(token) > 1 and token[0] == token[-1] == "'" else token
