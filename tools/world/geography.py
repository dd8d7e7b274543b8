"""The form of geography.toml. Hexes are listed with spaces; `2730-2748` is part of a row."""

from typing import Literal

from msgspec import Struct

from hexside.components.maps import Caption


class Country(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    label: str
    adjective: str
    parts: str = ""
    """Natural Earth's countries, separated by commas, whose land goes to it."""
    hexes: str = ""
    """Hexes that go to it whatever the picture shows."""


class Barrier(Struct, frozen=True, forbid_unknown_fields=True):
    """Hexsides between two sets of hexes, or all round the first if there is no second."""

    kind: Literal["water", "isthmus"]
    hexes: str
    facing: str = ""
    but: str = ""
    """Hexes to which the way stays as the picture has it."""


class Geography(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    pins: list[tuple[str, float, float, str, float, float]]
    """A place, its latitude and longitude, its hex, and how far east and north of the centre."""
    lakes: list[list[tuple[float, float]]]
    captions: list[Caption]
    ground: dict[Literal["sea", "coast", "land", "ice", "frozen"], list[str]]
    """A frozen hex is land or ice, whichever it mostly shows."""
    rough: dict[str, str]
    routes: dict[Literal["land", "sea", "canal"], list[str]]
    """Chains of hexes that are joined whatever the picture shows."""
    barriers: dict[str, Barrier]
    places: dict[str, tuple[str, str]]
    """By hex: a name, and what is there."""
    countries: dict[str, Country]


def hexes_in(*lists: str) -> list[str]:
    spans = (word.split("-") for words in lists for word in words.split())
    return [f"{n:04}" for span in spans for n in range(int(span[0]), int(span[-1]) + 1)]
