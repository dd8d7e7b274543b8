"""Writing a map as the files that `read_map` reads."""

import json
from typing import Any

from msgspec import to_builtins

from hexside.components.maps import Map, hexside_ends
from hexside.components.tables import csv_text


def map_files(sheet: Map) -> dict[str, str]:
    """The text of map.toml, hexes.csv and hexsides.csv."""
    hexes = [["hex", "terrain", "place", "region"]] + [
        [label, " ".join(kinds), sheet.places.get(label, ""), sheet.regions.get(label, "")]
        for label, kinds in sheet.terrain.items()
    ]
    sides = [["from", "to", "features"]] + [
        [*hexside_ends(key, sheet.terrain), " ".join(kinds)]
        for key, kinds in sheet.hexsides.items()
    ]
    return {
        "map.toml": _layout(sheet),
        "hexes.csv": csv_text([row if sheet.regions else row[:3] for row in hexes]),
        "hexsides.csv": csv_text(sides),
    }


def toml_lines(values: dict[str, Any]) -> list[str]:
    return [f"{key} = {_toml(value)}" for key, value in values.items()]


def _layout(sheet: Map) -> str:
    top = {key: value for key in ("title", "shores") if (value := getattr(sheet, key))}
    # These three are written even at their defaults, since they are what an owner looks for.
    shown = () if sheet.numbering.labels else ("order", "first_column", "first_row")
    numbering = {key: getattr(sheet.numbering, key) for key in shown} | to_builtins(sheet.numbering)
    tables = [("[grid]", sheet.grid), ("[numbering]", numbering), ("[picture]", sheet.picture)]
    tables += [("[[captions]]", caption) for caption in sheet.captions]
    blocks = [toml_lines(top)]
    blocks += [[name, *toml_lines(to_builtins(table))] for name, table in tables if table]
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def _toml(value: Any) -> str:
    if isinstance(value, list | tuple):
        if any(isinstance(each, str) for each in value):
            return "[\n" + "".join(f"  {_toml(each)},\n" for each in value) + "]"
        return f"[{', '.join(map(_toml, value))}]"
    if isinstance(value, float):
        value = round(value, 5) + 0.0
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
