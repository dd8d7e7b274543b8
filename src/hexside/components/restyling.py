"""An owner's game.toml: their title, their colours, and their own kinds of terrain."""

import re
from pathlib import Path
from typing import Annotated, Any, Self

from msgspec import Meta, Struct, to_builtins
from msgspec.structs import replace

from hexside.components.files import fit, keyword, read_toml, reading
from hexside.components.folder import GAME_FILE, file_in
from hexside.components.kit import About, Side, fit_or_prune
from hexside.components.legend import Feature, feature_name
from hexside.components.problems import note, noting
from hexside.components.shapes import as_known
from hexside.core.errors import InputError, quoted, unknown

ROADS = ("track", "across", "highway")

_NEW_TERRAIN = {"colour": "#cdbf9a", "draw": "rough"}


class _Look(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: str = ""
    colour: str = ""

    def checked(self) -> Self:
        """A colour goes into drawings as it is."""
        if self.colour and not re.fullmatch(r"#[0-9a-fA-F]{6}", self.colour):
            note(f"colour: {quoted(self.colour)} is not a colour", 'Write it as in "#c9553d".')
            return replace(self, colour="")
        return self


class _Terrain(_Look, frozen=True):
    draw: str = ""
    width: Annotated[int, Meta(ge=1, le=12)] | None = None
    also: tuple[str, ...] = ()


class _Stated(Struct, frozen=True, forbid_unknown_fields=True):
    ruleset: str = ""
    title: str = ""
    sides: dict[str, _Look] = {}
    legend: dict[str, _Terrain] = {}


def restyled(ours: About, folder: Path) -> About:
    path = file_in(folder, GAME_FILE)
    if path is None:
        return ours
    document = read_toml(path, dict[str, Any])
    sides, legend = dict(ours.sides), dict(ours.legend)
    with reading(path):
        stated = fit_or_prune(document, _Stated, {})
        for name, stated_look in stated.sides.items():
            with noting("sides"), reading(name):
                look = stated_look.checked()
                if (side := as_known(name, sides)) not in sides:
                    raise InputError(unknown("side", name, sides))
                sides[side] = Side(look.name or sides[side].name, look.colour or sides[side].colour)
        for name, terrain in stated.legend.items():
            with noting("legend"), reading(name):
                key = feature_name(name, ours.legend)
                legend[key] = _feature(key, terrain.checked(), legend)
    return replace(ours, title=stated.title or ours.title, sides=sides, legend=legend)


def _feature(key: str, stated: _Terrain, legend: dict[str, Feature]) -> Feature:
    old = legend.get(key)
    if not key.replace("-", "").isalnum():
        raise InputError(f"{quoted(key)} will not do as a name. Use letters, digits and hyphens.")
    for name in stated.also:
        if (other := feature_name(name, legend)) in legend and other != key:
            note(f"also: {quoted(name)} is already the name of {other}", "Choose another name.")
    usual = (
        to_builtins(old) if old else {"name": key.replace("-", " ").capitalize(), **_NEW_TERRAIN}
    )
    also = (*(old.also if old else ()), *map(keyword, stated.also))
    new = fit(usual | to_builtins(stated) | {"also": also}, Feature)
    if old and _role(old) != _role(new):
        raise InputError(f"draw: in this game {key} is {_role(old)}. Choose a drawing that is.")
    return new


def _role(feature: Feature) -> str:
    if feature.draw == "rail":
        return "a railway"
    return (
        "a road"
        if feature.draw in ROADS
        else "along a hexside"
        if feature.on_hexside
        else "in a hex"
    )
