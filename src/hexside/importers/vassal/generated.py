"""Counters that a module describes instead of picturing: a colour, a symbol and some text.

VASSAL usually stores a picture of each as well. Where it has not, they are drawn here.
"""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from hexside.drawing.markup import SANS, Markup, placed, tag
from hexside.importers.names import tidy
from hexside.importers.svg import NAMESPACE
from hexside.importers.vassal.pictures import Source
from hexside.importers.vassal.strings import colour, every, field, split, whole

_COLOURS = {
    name: name.lower().replace(" ", "")
    for name in (
        *("WHITE", "BLACK", "GRAY", "LIGHT GRAY", "RED", "GREEN", "BLUE"),
        *("ORANGE", "PINK", "CYAN", "MAGENTA", "YELLOW"),
    )
} | {"DARK GRAY": "#404040", "CLEAR": "none"}
_SIZES = {
    "Company": "I",
    "Battalion": "II",
    "Regiment": "III",
    "Brigade": "X",
    "Division": "XX",
    "Corps": "XXX",
    "Army": "XXXX",
    "Army Group": "XXXXX",
}
_SYMBOLS = {
    "Infantry": "M-12-8 12 8M-12 8 12-8",
    "Cavalry/Recon": "M-12 8 12-8",
    "Armored": "M-4-4h8a4 4 0 0 1 0 8h-8a4 4 0 0 1 0-8",
    "Artillery": "M-2 0a2 2 0 1 0 4 0a2 2 0 1 0-4 0M-1 0h2M0-1v2",
    "Airborne": "M-5 7q2.5-4 5 0q2.5-4 5 0",
    "Mountain": "M-3 8 0 3 3 8",
    "Engineers": "M-6 3v-5h12v5M0-2v5",
    "Anti Tank": "M-12 8 0-8 12 8",
    "Air Defense": "M-12 8q12-12 24 0",
}
_SIDE = 56
"""They are designed on a square of this size, centred on the origin."""
_MOST_ITEMS = 50


class Generated:
    def __init__(self, module: Element) -> None:
        self._images = {
            image.get("name", ""): (layout, image)
            for layout in every(module, "GamePieceLayout")
            for image in every(layout, "GamePieceImage")
        }
        self._colours = _COLOURS | {
            swatch.get("name", ""): colour(swatch.get("color", "")) or "none"
            for swatch in every(module, "ColorSwatch")
        }
        self._texts: dict[str, list[str]] = {}

    def texts(self, name: str) -> list[str]:
        if name not in self._texts:
            self._texts[name] = [field(item, 5) for item in self._items(name) if item[0] == "Text"]
        return self._texts[name]

    def draw(self, name: str) -> Source | None:
        if name not in self._images:
            return None
        layout, image = self._images[name]
        width, height = (min(max(whole(layout.get(k), 54), 8), 1000) for k in ("width", "height"))
        turns = {}
        for laid in split(layout.get("layout", ""), ",", _MOST_ITEMS):
            position = split(laid.rpartition("|")[2], ";")
            turns[position[0]] = whole(field(position, 4))
        ground = self._colours.get(image.get("bgColor", ""), "white")
        half = _SIDE / 2
        parts = [tag("rect", x=-half, y=-half, width=_SIDE, height=_SIDE, fill=ground)]
        for item in self._items(name):
            parts += self._drawn(item, turns.get(field(item, 1), 0))
        drawing = tag(
            "svg",
            *parts,
            xmlns=NAMESPACE,
            width=width,
            height=height,
            viewBox=f"{-half} {-half} {_SIDE} {_SIDE}",
            font_family=SANS,
        )
        return Source(name, "svg", width, height, drawing.encode())

    def _items(self, name: str) -> list[list[str]]:
        props = self._images[name][1].get("props", "") if name in self._images else ""
        return [split(item, ";") for item in split(props[:10_000], ",", _MOST_ITEMS)]

    def _drawn(self, item: list[str], turn: int) -> Iterator[Markup]:
        where, ink = field(item, 2), self._colours.get(field(item, 3), "black")
        across = ("Right" in where) - ("Left" in where)
        down = ("Bottom" in where) - ("Top" in where)
        if item[0] == "Text":
            size = 9 if across or turn or down < 0 else 15
            text = tag(
                "text",
                tidy(field(item, 5), 20),
                x=25 * across,
                y=down * (26 - size / 2) + size * 0.36,
                font_size=size,
                font_weight="bold",
                text_anchor=("middle", "end", "start")[across],
                fill=ink,
            )
            yield tag("g", text, transform=f"rotate({turn})")
        elif item[0] == "Symbol":
            lines = "M-12-8h24v16h-24z" + "".join(_SYMBOLS.get(each, "") for each in item[6:8])
            fill = self._colours.get(field(item, 4), "none")
            mark = _SIZES.get(field(item, 5), "")
            yield placed(
                14 * across,
                14 * down - 2,
                tag("rect", x=-12, y=-8, width=24, height=16, fill=fill),
                tag("path", d=lines, fill="none", stroke=ink, stroke_width=1.2),
                tag("text", mark, y=-10, font_size=7, text_anchor="middle", fill=ink),
            )
