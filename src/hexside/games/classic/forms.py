"""What the workshop's forms are made from."""

from typing import Any

from msgspec import Struct
from msgspec.structs import fields

from hexside.components.forms import Counters, Forms
from hexside.games.classic import legend, outcomes
from hexside.games.classic.design import GameFile
from hexside.games.classic.rows import Counter, TerrainRow
from hexside.games.classic.settings import Conditions
from hexside.games.classic.spelling import in_full

_TYPES = "infantry cavalry artillery armour mechanized motorized airborne engineer hq"
_SIZES = "company battalion regiment brigade division corps army"
_WORDING = ("warn", "rule", "text", "cites")


def _stated(value: Struct) -> dict[str, Any]:
    given = ((field, getattr(value, field.name)) for field in fields(value))
    return {field.name: each for field, each in given if each != field.default}


FORMS = Forms(
    settings=GameFile,
    conditions=Conditions,
    rows={"units": Counter, "terrain": TerrainRow},
    counters=(Counters(back=("reduced_attack", "reduced_defense", "reduced_movement")),),
    ways_in=("north", "south", "east", "west", "the name of a place"),
    labels={
        "*.rule": "Your rule's number",
        "*.text": "Your wording",
        "*.cites": "Numbers and wording of single settings",
        "*.warn": "Only warn",
        "settings.sequence": "Order of play",
        "*.zones": "Zones of control",
        "*.results": "Result codes",
        "*.air": "Air points",
        "settings.terrain": "Terrain rule",
        "settings.legend": "Terrain legend",
        "*.victory.hexes": "Objectives",
        "*.victory.hexes.at": "Hexes",
        "*.supply.sources": "Supply sources",
        "conditions.start": "At the start",
        "units.label": "Printed name",
    },
    among={
        "@side": "sides",
        "@type": "units.type",
        "@road": "roads",
        "@terrain": "terrain",
        "@group": "sides units.formation",
        "*.cites": "fields",
        "settings.legend": "terrain.terrain",
        **{f"settings.{kind}.units": "units.id" for kind in ("errata", "house_rules")},
        **{f"settings.{kind}.terrain": "terrain.terrain" for kind in ("errata", "house_rules")},
    },
    suggested={
        "@result": "combat.*",
        "@weather": "clear settings.weather.kinds",
        "*.cells.result": "combat.*",
        "units.type": f"units.type {_TYPES}",
        "units.size": _SIZES,
        "units.formation": "units.formation",
    },
    seeds={
        "*.results": {code: _stated(outcome) for code, outcome in outcomes.USUAL.items()},
        "settings.legend": {name: _stated(feature) for name, feature in legend.USUAL.items()},
    },
    changes={
        f"settings.{kind}.{path}": changed
        for kind in ("errata", "house_rules")
        for path, changed in (
            ("settings", "settings"),
            ("terrain.[*]", "terrain"),
            ("units.[*]", "units"),
        )
    },
    hidden=(
        *("settings.ruleset", "settings.files", "settings.columns", "conditions.start.forces"),
        *("conditions.*.cites", "conditions.terrain", "conditions.sequence.turns"),
    ),
    first=("settings.sides", "conditions.victory", "conditions.supply"),
    last=("settings.errata", "settings.house_rules", "settings.legend", "conditions.start"),
    aside=tuple(f"*.{name}" for name in _WORDING),
    in_full=in_full,
)
