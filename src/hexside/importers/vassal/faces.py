"""The front and the back of a counter, from its basic image and its layers."""

import re
from typing import NamedTuple

from hexside.importers.vassal.pictures import Layer
from hexside.importers.vassal.pieces import Piece, Trait
from hexside.importers.vassal.strings import field, flag, split, whole

_TURNING = re.compile(r"flip|reduc|revers|turn over|(?<![a-z])(step|side|back)", re.IGNORECASE)
_BACK_IMAGE = re.compile(
    r"(?<![a-z])(b|r|back|rev|reverse|reduced|flip|flipped)\.\w+$", re.IGNORECASE
)


class Levels(NamedTuple):
    """A layer trait. It shows one of its images, or is switched off."""

    images: list[str]
    names: list[str]
    level: int
    """From 1; negative while it is off."""
    switches: bool
    x: int
    y: int
    words: str
    """Its name and its commands."""
    shared: bool

    def image(self, level: int) -> str:
        return field(self.images, level - 1).strip() if level > 0 else ""

    def next_level(self) -> int:
        if self.level < 0:
            return -self.level
        if len(self.images) > 1:
            return self.level % len(self.images) + 1
        return -self.level if self.switches else self.level

    def likeness_to_a_back(self) -> int:
        """A prototype's layers are mostly status badges, unless they say otherwise."""
        turned = self.image(self.next_level())
        if turned == self.image(self.level):
            return 0
        named = bool(_TURNING.search(" ".join((self.words, *self.names))))
        own = not self.shared and (self.x, self.y) == (0, 0)
        return 3 * named + 2 * bool(_BACK_IMAGE.search(turned)) + own


class Faces(NamedTuple):
    """Each from the bottom layer up."""

    front: list[Layer]
    back: list[Layer]
    turned: str
    """The image that makes the back what it is, if one does."""
    name: str
    """What the layers call the piece."""


def faces_of(piece: Piece) -> Faces:
    properties = piece.properties()
    traits = [trait for trait in reversed(piece.traits) if trait.kind in ("emb2", "emb")]
    layers = [_levels(trait, properties) for trait in traits]
    flip = max(layers, key=Levels.likeness_to_a_back, default=None)
    if flip and not flip.likeness_to_a_back():
        flip = None

    def face(turned: Levels | None) -> list[Layer]:
        shown = [
            Layer(each.image(each.next_level() if each is turned else each.level), each.x, each.y)
            for each in layers
        ]
        return [layer for layer in (Layer(piece.image), *shown) if layer.image]

    names = [field(each.names, each.level - 1) for each in layers if each.level > 0]
    name = next((n for n in reversed(names) if n.strip() and n == n.strip("+")), "")
    if flip is None:
        return Faces(face(None), [], "", name)
    return Faces(face(None), face(flip), flip.image(flip.next_level()), name)


def _levels(trait: Trait, properties: dict[str, str]) -> Levels:
    fields = trait.fields + [""] * 30
    if trait.kind == "emb":
        pairs = [split(each, ",") for each in trait.fields[9:]]
        images, names = [pair[0] for pair in pairs], [field(pair, 1) for pair in pairs]
        switches, offset, words = bool(fields[1]), fields[7:9], fields[2:7:2]
    else:
        images, names = split(fields[16], ","), split(fields[17], ",")
        switches = not flag(fields[26]) if whole(fields[25]) else bool(fields[3])
        offset, words = fields[14:16], [fields[at] for at in (1, 4, 7, 19)]
    level = whole(trait.state.partition(";")[0]) or (-1 if switches else 1)
    if trait.kind == "emb2" and flag(fields[22]):
        first = whole(fields[24], 1)
        level = max(1, whole(properties.get(fields[23].strip("${} ")), first) - first + 1)
    level = max(-len(images), min(level, len(images)))
    x, y = map(whole, offset)
    return Levels(images, names, level, switches, x, y, " ".join(words), trait.shared)
