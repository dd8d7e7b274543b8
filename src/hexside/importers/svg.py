"""SVG art, rewritten with only what draws: it can run no script and fetch nothing."""

import re
from xml.etree.ElementTree import Element, tostring

from hexside.core.errors import InputError

NAMESPACE = "http://www.w3.org/2000/svg"

_DRAWING = frozenset(
    """svg g defs symbol use switch style path rect circle ellipse line polyline polygon image
    text tspan textPath linearGradient radialGradient stop pattern clipPath mask marker filter
    feBlend feColorMatrix feComponentTransfer feComposite feDiffuseLighting feDistantLight
    feDropShadow feFlood feFuncA feFuncB feFuncG feFuncR feGaussianBlur feMerge feMergeNode
    feMorphology feOffset fePointLight feSpecularLighting feSpotLight feTurbulence""".split()  # noqa: SIM905
)
_TEXTS = ("text", "tspan", "textPath")
_HREFS = ("href", "{http://www.w3.org/1999/xlink}href")
_OWN_TARGET = re.compile(r"#[\w.:-]+|data:image/(png|jpeg|jpg|gif|webp);base64,[\w+/=\s]*")
_ATTRIBUTE = re.compile(r"(?!on|src|xmlns)[a-z][a-z0-9-]*", re.IGNORECASE)
_OWN_URL = re.compile(r"""url\(\s?["']?#[\w.:-]{1,200}["']?\s?\)""")
# A backslash could spell any of the others.
_REACHING = re.compile(r"\\|@|//|url|src|image|script|expression|binding", re.IGNORECASE)
_PIXELS_IN = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}
_NUMBER = r"\d{1,9}(?:\.\d*)?|\.\d+"


def svg_size(root: Element) -> tuple[int, int]:
    if _name(root) != "svg":
        raise InputError("it is not a picture.")
    box = re.split(r"[\s,]+", root.get("viewBox", "").strip())[2:]
    for lengths in ([root.get("width", ""), root.get("height", "")], box):
        found = [re.fullmatch(rf"({_NUMBER})([a-z]*)", each.strip()) for each in lengths]
        sizes = [float(each[1]) * _PIXELS_IN.get(each[2], 0) for each in found if each]
        if len(sizes) == 2 and min(sizes) >= 1:
            return round(sizes[0]), round(sizes[1])
    raise InputError("it does not give its size.")


def harmless_svg(root: Element) -> bytes:
    width, height = svg_size(root)
    copy = _copied(root)
    copy.attrib |= {"xmlns": NAMESPACE, "width": str(width), "height": str(height)}
    return tostring(copy, encoding="unicode").encode()


def _name(element: Element) -> str:
    return element.tag.removeprefix(f"{{{NAMESPACE}}}")


def _copied(element: Element) -> Element:
    name = _name(element)
    copy = Element("g" if name == "a" else name)
    for key, value in element.items():
        if key in _HREFS:
            if name != "a" and _OWN_TARGET.fullmatch(value):
                copy.set("href", value)
        elif key == "style":
            copy.set(key, _style(value))
        elif key in ("id", "class") or (_ATTRIBUTE.fullmatch(key) and _stays_home(value)):
            copy.set(key, value)
    if name == "style":
        copy.text = _style("".join(element.itertext()))
        return copy
    copy.text = element.text if name in _TEXTS else None
    for child in element:
        if _name(child) in _DRAWING or _name(child) == "a":
            copy.append(_copied(child))
            copy[-1].tail = child.tail if name in _TEXTS else None
    return copy


def _style(css: str) -> str:
    """Without any selector or declaration that could reach outside."""
    return "".join(part for part in re.split(r"([;{}])", css) if _stays_home(part))


def _stays_home(value: str) -> bool:
    return not _REACHING.search(_OWN_URL.sub("", value))
