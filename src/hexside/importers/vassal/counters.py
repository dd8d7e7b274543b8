"""The rows of counters.csv: one for each counter in the palette, at the start or in a save."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from hexside.core.errors import InputError
from hexside.core.ruling import counted
from hexside.importers import limits
from hexside.importers.limits import Allowance, OverLimitError
from hexside.importers.names import Names, slug, tidy
from hexside.importers.vassal.captions import caption_layer, captions_of
from hexside.importers.vassal.faces import faces_of
from hexside.importers.vassal.factors import factors_of
from hexside.importers.vassal.generated import Generated
from hexside.importers.vassal.pictures import Album, Catalogue, Layer
from hexside.importers.vassal.pieces import Decoder, Piece
from hexside.importers.vassal.report import Counter, some
from hexside.importers.vassal.saves import Saved
from hexside.importers.vassal.strings import field, kind_of

SLOTS = ("PieceSlot", "CardSlot")


class Tray:
    def __init__(
        self, module: Element, generated: Generated, catalogue: Catalogue, album: Album
    ) -> None:
        self.counters: list[Counter] = []
        self.of_slot: dict[Element, Counter] = {}
        self._generated, self._catalogue, self._album = generated, catalogue, album
        self._decoder, self._ids = Decoder(module), Names()
        self._allowance = Allowance(limits.MAX_PIECES, "pieces")
        self._by_slot_id: dict[str, tuple[tuple[str, str], Counter]] = {}
        self._by_look: dict[tuple[str, str], list[Counter]] = defaultdict(list)
        self._unreadable: dict[str, None] = {}
        self._missing: dict[str, None] = {}
        self._read_slots(module)

    def match(self, pieces: Iterable[Saved]) -> Iterator[tuple[Saved, Counter]]:
        """The counter that each piece of a save is. Of several alike, each is used in turn."""
        used: set[str] = set()
        queues: dict[tuple[str, str], Iterator[Counter]] = {}
        for saved in pieces:
            look = saved.name, saved.image
            alike = self._by_look[look]
            slot_look, counter = self._by_slot_id.get(saved.slot, (("", ""), None))
            # Slots are renumbered as a module is edited, so the number alone proves nothing.
            if counter and not alike and set(slot_look) & set(look) - {""}:
                alike.append(counter)
            if not alike and (piece := self._decoded(saved.text, saved.name)):
                alike.append(self._add(self._counter(piece, "", "Set-ups")))
            if not alike:
                continue
            numbered = counter if slot_look == look else None
            if numbered is None or numbered.id in used:
                queue = queues.setdefault(look, iter(alike))
                twins = (c for c in queue if c.id not in used)
                counter = next(twins, None) or numbered or alike[0]
            else:
                counter = numbered
            used.add(counter.id)
            yield saved, counter

    def warnings(self) -> Iterator[str]:
        if self._missing:
            yield (
                f"{counted(len(self._missing), 'image')} for counters cannot be found: "
                f"{some(self._missing)}. Import a complete copy of the module, or give those "
                "counters pictures in the workshop; until then they are drawn."
            )
        if self._unreadable:
            yield (
                f"{counted(len(self._unreadable), 'piece')} could not be read: "
                f"{some(self._unreadable)}. Add any that you need in the workshop."
            )
        for names, fault in (
            (self._decoder.missing, "are missing or unreadable"),
            (self._decoder.looping, "include themselves, in a loop that was cut"),
        ):
            if names:
                yield (
                    f"Some prototypes {fault}: {some(names)}. "
                    "Look over the pictures of the counters that use them, in the workshop."
                )

    def _read_slots(self, module: Element) -> None:
        """A piece that is both in the palette and set up at the start is one counter."""
        spare: dict[Counter, list[Counter]] = defaultdict(list)
        for slot, group, in_palette in sorted(_slots(module, (), False), key=lambda s: not s[2]):
            label = tidy(slot.get("entryName", ""))
            piece = self._decoded(slot.text or "", label)
            if piece is None:
                continue
            counter = self._counter(piece, label, " / ".join(group))
            twins = spare[replace(counter, group="")]
            if twins and not in_palette:
                counter = twins.pop(0)
            else:
                counter = self._add(counter)
                self._by_look[piece.name, piece.image].append(counter)
                twins += [counter] * in_palette
            self.of_slot[slot] = counter
            if slot_id := slot.get("gpid"):
                self._by_slot_id[slot_id] = (piece.name, piece.image), counter

    def _decoded(self, text: str, label: str) -> Piece | None:
        self._allowance.spend()
        try:
            return self._decoder.piece(text)
        except OverLimitError:
            raise
        except InputError:
            self._unreadable[label or "unnamed"] = None
            return None

    def _counter(self, piece: Piece, label: str, group: str) -> Counter:
        faces = faces_of(piece)
        renamed = [field(t.fields, 1) for t in piece.traits if t.kind == "basicName"]
        names = [tidy(name) for name in (*renamed[:1], piece.name, label, faces.name)]
        name = next(filter(None, names), "Unnamed")
        front = faces.front[: limits.MAX_LAYERS]
        captions = list(islice(captions_of(piece), limits.MAX_LAYERS))
        printed = [text for layer in front for text in self._generated.texts(layer.image)]
        printed += [text for _, text in captions]
        if front and (under := self._catalogue.usable(front[0].image)):
            front += filter(None, (caption_layer(*c, under, self._catalogue) for c in captions))
        return Counter(
            id="",
            name=name,
            front=self._picture(front, "", name),
            back=self._picture(faces.back, faces.turned, f"{name} back"),
            factors=factors_of(piece, printed, names),
            group=tidy(group),
        )

    def _picture(self, layers: list[Layer], telling: str, name: str) -> str:
        """Nothing, if all that is left of it is a badge, or a back that looks like the front."""
        layers = layers[: limits.MAX_LAYERS]
        lacking = [each.image for each in layers if not self._catalogue.usable(each.image)]
        self._missing |= {image: None for image in lacking if image not in self._catalogue.faults}
        if lacking and (telling or layers[0].image) in lacking:
            return ""
        return self._album.join(layers, name)

    def _add(self, counter: Counter) -> Counter:
        word = slug(counter.name, "counter")
        # An id must not pass for a hex, a number or a date.
        if re.fullmatch(r"[a-z]{0,3}[-\d]+[a-z]?", word) and not re.match(r"[a-z]{2,}-", word):
            word = f"u-{word}"[:34]
        self.counters.append(replace(counter, id=self._ids.fresh(word)))
        return self.counters[-1]


def _slots(
    parent: Element, group: tuple[str, ...], in_palette: bool
) -> Iterator[tuple[Element, tuple[str, ...], bool]]:
    """Each slot, with the names of the panels or the deck that it is in."""
    for child in parent:
        kind = kind_of(child)
        if kind in SLOTS:
            yield child, group, in_palette
            continue
        name = child.get("name") if kind == "DrawPile" else child.get("entryName")
        if kind == "SetupStack":
            name = "At start"
        inner = (*group, tidy(name, 40)) if name else group
        yield from _slots(child, inner, in_palette or kind == "PieceWindow")
