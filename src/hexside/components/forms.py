"""What a game tells the workshop, which makes its forms from the game's typed shapes.

A path names a field: `settings.zones.exit_cost`, `conditions.soviet.sources`, `units.hq`. The
items of a list have its path, and the entries of a mapping add `*` to it. The paths that a game
gives here are patterns, in which `*` stands for anything. `@side` names whatever has the type
`Annotated[str, "side"]`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct


class Allegiance(Struct, frozen=True, kw_only=True):
    """Where to find the side of a counter that names none."""

    table: str
    by: str
    """The column that both tables have."""
    side: str
    only: Mapping[str, str] = {}


class Counters(Struct, frozen=True, kw_only=True):
    """A table whose rows are printed on counters."""

    table: str = "units"
    title: str = "Counters"
    key: str = "id"
    """The column that a row of counters.csv matches."""
    front: tuple[str, ...] = ("attack", "defense", "movement")
    """The columns that are typed together, as `4-3-6`."""
    back: tuple[str, ...] = ()
    beside: tuple[str, ...] = ("side", "type")
    """Those that are shown with every picture, and carried over from one to the next."""
    allegiance: Allegiance | None = None


class Force(Struct, frozen=True, kw_only=True):
    """Rows of a table that a scenario's conditions call up, in place of a `[setup]`."""

    title: str
    table: str = "forces"
    chosen_by: Mapping[str, str]
    """For each column that selects the rows, the condition that holds its value or values."""
    columns: tuple[str, ...]
    """Those to edit. With `hex` and `turn` in the table, a row is placed like a counter."""
    only: Mapping[str, tuple[str, ...]] = {}
    """Rows with any other value in these columns are left to the table's own editor."""
    places: Mapping[str, tuple[str, ...]] = {}
    """For rows with a `type` and a `count`: the conditions that list their hexes, each with the
    `kind`s of type that fill it in order."""


@dataclass(frozen=True, kw_only=True)
class Forms:
    settings: type[Struct]
    """numbers.toml, or the game.toml of a game from data alone."""
    conditions: type[Struct]
    rows: Mapping[str, type[Struct]]
    """By table. Where there is a stand-in, only its columns are offered."""
    counters: tuple[Counters, ...] = (Counters(),)
    forces: tuple[Force, ...] = ()
    off_map: str = ""
    """What `[setup]` says, in place of a hex, of a unit that starts beside the map."""
    ways_in: tuple[str, ...] = ()
    """What a reinforcement's `entry` may name besides hexes."""
    labels: Mapping[str, str] = field(default_factory=dict)
    """By path, where a field's own name would not do."""
    among: Mapping[str, str] = field(default_factory=dict)
    """By path, where the folder itself lists the choices: `sides`, `terrain`, `hexsides`, `roads`,
    `settings.KEY` for the names in a table of the settings, columns such as `units.id type=hq`,
    or `fields` for the names of a field's fellows. Any other word is itself a choice."""
    suggested: Mapping[str, str] = field(default_factory=dict)
    """The same, where anything else may be typed too."""
    seeds: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """By the path of a mapping: what a new entry starts as, if it has one of these names."""
    changes: Mapping[str, str] = field(default_factory=dict)
    """By path, what a table is laid over: `settings`, or a row of the table of that name."""
    hidden: tuple[str, ...] = ()
    """Paths that are only for cases, or that the errata fix."""
    first: tuple[str, ...] = ()
    last: tuple[str, ...] = ()
    """Paths that are put before and after their fellows, in this order."""
    aside: tuple[str, ...] = ()
    """Those that are about a rule's wording, and are set apart at the end."""
    in_full: Callable[[Any, Any], Any] | None = None
    """(a document, its shape) -> the document with its short forms written out."""
