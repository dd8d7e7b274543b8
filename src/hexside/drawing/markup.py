"""Writing SVG. Text is escaped unless it is already `Markup`, so no caller can forget to."""

import re
from functools import lru_cache
from html import escape
from typing import NamedTuple

SANS = "Arial, Helvetica, 'Liberation Sans', sans-serif"
SERIF = "Georgia, 'Liberation Serif', 'Times New Roman', serif"
INK = "#1d1b17"
PAPER = "#f7f4ea"
WHITE = "#ffffff"
EARTH = "#4a3416"

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FROM_ELSEWHERE = re.compile(r"\\|url\((?!#[\w-]+\)$)", re.IGNORECASE)
_NO_COLOUR = "#999999"


class Markup(str):
    """SVG that is safe as it stands."""


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


def tag(name: str, /, *children: str, **attributes: str | float | None) -> Markup:
    """An element. `stroke_width` becomes `stroke-width`, and None leaves an attribute out."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_value(key, value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    inside = "".join(child if isinstance(child, Markup) else _text(child) for child in children)
    return Markup(f"<{name}{written}>{inside}</{name}>" if inside else f"<{name}{written}/>")


def picture(box: Box, *children: str, view: Box | None = None) -> Markup:
    """A whole SVG document. Nested in another, it fills `box`, which shows `view` if given."""
    return tag(
        "svg",
        *children,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=" ".join(map(number, view or box)),
        font_family=SANS,
        overflow="visible",
        **box._asdict(),
    )


def placed(x: float, y: float, *children: str, **attributes: str | float | None) -> Markup:
    return tag("g", *children, transform=f"translate({number(x)} {number(y)})", **attributes)


def mixed(colour: str, other: str, share: float) -> str:
    """A colour with a share of another, which paints faster than one laid over the other."""
    if not re.fullmatch("#[0-9a-fA-F]{6}", colour):
        return colour
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


@lru_cache(maxsize=4096)
def number(value: float) -> str:
    # Adding zero makes -0.0 into 0.0, which the cache would not tell apart.
    return f"{value + 0.0:.2f}".rstrip("0").rstrip(".")


def _value(key: str, value: str | float) -> str:
    if not isinstance(value, str):
        return number(value)
    # A colour comes from somebody's folder, and as `url(...)` it could fetch from elsewhere.
    if key in ("fill", "stroke") and _FROM_ELSEWHERE.search(value):
        return _NO_COLOUR
    return _text(value).replace('"', "&quot;")


def _text(words: str) -> str:
    return escape(_NOT_IN_XML.sub("\ufffd", words), quote=False)
