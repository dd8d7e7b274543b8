"""Owners' folders for the five games, made from the stand-ins."""

import json
import re
import tomllib

from support import hexside_json

import hexside

SHORTEST = {
    "central-command": "first-drop",
    "desert-war": "first-contact",
    "red-god-of-war": "belyi",
    "ss-panzer": "hill-252",
    "world-war-3": "central-front",
}
GAMES = list(SHORTEST)


def stand_in(game, name):
    return (hexside.load_game(game).folder / "data" / name).read_text(encoding="utf-8")


def folder_of(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def written_out(game, folder):
    hexside_json("components", game, "-o", folder)
    return folder


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def relabelled(game, folder, shift=50):
    """A larger map, on which our ground lies under other labels, with all that stands on it."""
    written_out(game, folder)
    ours = hexside.load_game(game).kit.map

    def moved(found):
        label = found[0]
        return f"{int(label[:2]) + shift:02}{label[2:]}" if label in ours.terrain else label

    named = ["hexes.csv", "hexsides.csv", "numbers.toml", "forces.csv" * (game == "world-war-3")]
    for path in [*(folder / name for name in named if name), *folder.glob("scenarios/*")]:
        text = path.read_text(encoding="utf-8")
        # Not years, nor the names of units and readings.
        text = re.sub(r"(?<![\w=-])(?<!year = )\d{4}(?![\w-])", moved, text)
        path.write_text(text, encoding="utf-8")
    layout = tomllib.loads(stand_in(game, "map.toml"))
    grid, numbering = layout["grid"], layout.get("numbering", {})
    first = "first_row" if numbering.get("order") == "row-column" else "first_column"
    numbering[first] = numbering.get(first, 1) + shift
    grid["rows"] += 2
    tables = {"grid": grid, "numbering": numbering}
    lines = [
        line
        for name, table in tables.items()
        for line in (f"[{name}]", *(f"{key} = {json.dumps(each)}" for key, each in table.items()))
    ]
    return folder_of(folder, {"map.toml": "\n".join(['title = "Another map"', *lines])})
