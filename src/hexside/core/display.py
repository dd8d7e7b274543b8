"""The general terms in which a game describes itself, so that the page knows no game."""

from typing import Literal

from msgspec import Struct

from hexside.core.ruling import Item
from hexside.hexes.labels import Hex


class Factor(Struct, frozen=True):
    name: str
    text: str
    highlighted: bool = False
    """Printed in white."""


class Badge(Struct, frozen=True):
    mark: str
    """One or two characters on the counter."""
    text: str


class Face(Struct, frozen=True, kw_only=True):
    """How a counter looks now."""

    label: str
    symbol: str
    """One of those in drawing/counters.py; any other gets an empty box."""
    size: str = ""
    """The mark above the symbol: III, X, XX and so on."""
    factors: tuple[Factor, ...] = ()
    colour: str = ""
    """As #rrggbb, where it is not simply its side's."""
    trace: tuple[Hex, ...] = ()
    """A line to show with the unit, such as its line of supply."""
    carried_by: str = ""
    """The id of the unit that it rides in."""
    formation: str = ""
    """Counters with the same one get the same stripe."""
    reduced: bool = False
    turned: bool = False
    """Its back is up, though it is not reduced."""
    spent: bool = False
    badges: tuple[Badge, ...] = ()
    details: tuple[str, ...] = ()


class Marker(Struct, frozen=True):
    """A flag on the map, such as an objective in its holder's colour."""

    hex: Hex
    mark: str
    text: str
    side: str = ""


class Plot(Struct, frozen=True, kw_only=True):
    """An order, as an arrow or a mark."""

    side: str
    unit: str
    text: str
    kind: Literal["move", "assault", "fire", "area", "mark", "line"]
    """A line is no order but a standing link, such as a pipeline, and belongs to no unit."""
    path: tuple[Hex, ...] = ()
    """From the unit's own hex. Fire has only the two ends; an off-map unit has no path."""
    area: tuple[Hex, ...] = ()
    mark: str = ""
    """A few characters to show at the end of the path."""
    later: bool = False
    """It is for a later turn."""


class Shade(Struct, frozen=True):
    """Part of an overlay: hexes that have something in common, each with a mark or none."""

    label: str
    hexes: dict[Hex, str]
    cites: tuple[str, ...] = ()
    hostile: bool = False
    """It is a danger or a lack, such as an enemy zone, and is drawn as a warning."""


class Track(Struct, frozen=True):
    label: str
    boxes: tuple[str, ...]
    at: int
    cites: tuple[str, ...] = ()


class Chart(Struct, frozen=True):
    """A table whose first row and first column are headings."""

    rows: tuple[tuple[str, ...], ...]
    lit: int | None = None
    """The column in use."""


class Row(Struct, frozen=True):
    cells: tuple[str, ...]
    side: str = ""
    """Whose it is, for its colour."""
    hexes: tuple[Hex, ...] = ()
    """Where it is on the map."""
    actions: tuple[str, ...] = ()
    """Texts of actions. Those that are legal now get their buttons here."""
    cites: tuple[str, ...] = ()


class Ledger(Struct, frozen=True):
    """A list under headings, such as what can be built or who is allied with whom."""

    title: str
    headings: tuple[str, ...]
    rows: tuple[Row, ...]


class Panel(Struct, frozen=True):
    title: str
    items: tuple[Item, ...] = ()
    tracks: tuple[Track, ...] = ()
    chart: Chart | None = None
    place: Literal["status", "charts", "own"] = "status"
    """`own` is a tab to itself."""
    ledgers: tuple[Ledger, ...] = ()


class Remembered(Struct, frozen=True):
    """A special rule that the players apply themselves, by override."""

    rule: str
    title: str
    text: str


class Prompt(Struct, frozen=True, kw_only=True):
    """What is being asked."""

    title: str
    text: str
    chosen: tuple[str, ...] = ()
    """The units selected or committed."""
    target: Hex = ""
    unit_click: str = ""
    """The start of the action that a click on a unit means, to ask why it is not allowed."""
    hex_click: str = ""
    cancel: str = ""
    """The action that backs out of this selection."""
    chart: Chart | None = None
    panel: str = ""
    """The title of the panel in which the choice is made."""
    reminders: tuple[Remembered, ...] = ()


class Dial(Struct, frozen=True):
    """A track that an override can set, with the values that it takes."""

    name: str
    value: str
    choices: tuple[str, ...]

    @classmethod
    def numbered(cls, name: str, value: int, first: int, last: int) -> "Dial":
        return cls(name, str(value), tuple(map(str, range(first, max(last, value) + 1))))
