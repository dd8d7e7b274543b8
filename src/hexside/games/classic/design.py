"""game.toml as a whole: what the game is, its settings, and the changes to them."""

from typing import Annotated

from msgspec import Meta

from hexside.components.kit import Section
from hexside.components.maps import Feature
from hexside.games.classic.settings import Change, Settings, Words

Short = Annotated[str, Meta(max_length=100)]
Colour = Annotated[
    str, Meta(pattern=r"^(#[0-9a-fA-F]{6})?$", title="a colour", examples=["#c9553d"])
]
Id = Annotated[
    str,
    Meta(
        pattern=r"^([a-z0-9][a-z0-9-]{0,59})?$",
        title="up to 60 small letters, digits and hyphens",
        examples=["kestrel-bridge"],
    ),
]
Prefix = Annotated[
    str, Meta(pattern=r"^[A-Za-z0-9]{0,12}$", title="up to 12 letters and digits", examples=["KB"])
]


class Army(Section, frozen=True, kw_only=True):
    name: Short = ""
    """As in "the French side"."""
    colour: Colour = ""
    """Of its counters, as #rrggbb."""
    also: tuple[str, ...] = ()
    """Other words or numbers that the counters' file uses for it."""


class Design(Settings, frozen=True, kw_only=True):
    """All that decides play. A record carries it."""

    errata: Annotated[tuple[Change, ...], Meta(max_length=200)] = ()
    """The designer's corrections."""
    house_rules: Annotated[tuple[Change, ...], Meta(max_length=200)] = ()
    """The players' own changes."""


class GameFile(Design, frozen=True, kw_only=True):
    ruleset: str = "classic"
    title: Short = ""
    """The name of the game."""
    subject: Annotated[str, Meta(max_length=300)] = ""
    """One line on what it is about."""
    credits: Words = ""
    """Who made it."""
    id: Id = ""
    """Its name in records; unless stated, made from the title."""
    prefix: Prefix = ""
    """The letters before each rule's number; unless stated, the title's initials."""
    sides: dict[str, Army] = {}
    """The two sides, in order of play."""
    legend: dict[str, Feature] = {}
    """How to draw kinds of terrain. The usual ones need no entry."""
    files: dict[str, Short] = {}
    """The file of a table that is not named for it, as in combat = "CRT.csv"."""
    columns: dict[str, Short] = {}
    """Your own heading for a column of the counters, as in type = "pad"."""
