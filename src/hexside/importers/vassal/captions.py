"""Text that a module prints over a counter's image. Some counters have nothing else on them."""

import re
from collections.abc import Iterator

from hexside.drawing.markup import SANS, tag
from hexside.importers.names import tidy
from hexside.importers.svg import NAMESPACE
from hexside.importers.vassal.pictures import Catalogue, Layer, Source
from hexside.importers.vassal.pieces import Piece, Trait
from hexside.importers.vassal.strings import colour, whole

_SIDES = {"l": -1, "t": -1, "r": 1, "b": 1}
_LETTER_WIDTH, _LINE_HEIGHT = 0.62, 1.2


def captions_of(piece: Piece) -> Iterator[tuple[Trait, str]]:
    """Each label with its text. One that is an expression or HTML is passed over."""
    properties = piece.properties()
    for trait in reversed(piece.traits):
        if trait.kind == "label":
            text = re.sub(
                r"\$([^$]+)\$", lambda name: properties.get(name[1], "$")[:40], trait.state[:200]
            )
            if (text := tidy(text, 40)) and not re.search(r"[${<]", text):
                yield trait, text


def caption_layer(trait: Trait, text: str, under: Source, catalogue: Catalogue) -> Layer | None:
    """None if it lies outside the counter, as a player's notes do."""
    fields = trait.fields + [""] * 16
    size = min(max(whole(fields[3], 10), 4), 200)
    width, height = round(size * _LETTER_WIDTH * len(text)) + 2, round(size * _LINE_HEIGHT)
    turn = whole(fields[15])

    def middle(edge: int, offset: int, justified: int, counter: int, own: int) -> int:
        start = _SIDES.get(fields[edge], 0) * counter // 2 + whole(fields[offset])
        return start - _SIDES.get(fields[justified], 0) * own // 2

    x, y = middle(8, 9, 11, under.width, width), middle(6, 7, 10, under.height, height)
    if 2 * abs(x) >= under.width or 2 * abs(y) >= under.height:
        return None
    box = {"x": x - width / 2, "y": y - height / 2, "width": width, "height": height}
    lettering = tag(
        "text",
        text,
        x=x,
        y=y + size * 0.36,
        font_size=size,
        font_weight="bold" if whole(fields[14]) % 2 else None,
        text_anchor="middle",
        fill=colour(fields[5]) or "black",
    )
    drawing = tag(
        "svg",
        tag(
            "g",
            tag("rect", fill=colour(fields[4]) or "none", **box),
            lettering,
            transform=f"translate({under.width / 2} {under.height / 2}) rotate({turn})",
        ),
        xmlns=NAMESPACE,
        width=under.width,
        height=under.height,
        font_family=SANS,
    )
    return Layer(catalogue.add(Source(drawing, "svg", under.width, under.height, drawing.encode())))
