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


_SMALL_MAP = """
title = "A small map"
grid = { columns = 7, rows = 6, top = "pointy", shifted = "odd" }
numbering = { letters = "rows", order = "row-column", digits = 1 }
"""
_OBJECTIVE = 'conditions.objectives.C4 = { points = 3, holder = "%s" }'
_ROLE = '{ side = "%s", force = "patrol", armour = ["%s1"], infantry = ["%s2"], guns = ["%s3"] }'
_SMALL_SET_UPS = {
    "central-command": """
        setup = { 82-1-325 = "B2", 82-cobra = "B2", 5-recon = "E5", 56-1 = "D5" }
        conditions = { us.sources = ["A1"], soviet.sources = ["F7"] }
    """,
    "desert-war": f"""
        conditions.period = "early-1941"
        conditions.attacker = {_ROLE % ("axis", *"AAA")}
        conditions.defender = {_ROLE % ("allied", *"FFF")}
        {_OBJECTIVE % "defender"}
    """,
    "red-god-of-war": f"""
        setup = {{ 41a = "A1", 262rd = "B2", 19mb = "B3", xli = "F7", 246id = "C4" }}
        conditions.soviet.sources = ["A1"]
        conditions.german.sources = ["F7"]
        {_OBJECTIVE % "german"}
    """,
    "ss-panzer": f"""
        setup = {{ lah-pz5 = "B2", lah-pg2-1 = "C4", t170-1 = "F6", t32-1 = "F5" }}
        {_OBJECTIVE % "german"}
    """,
    "world-war-3": """
        sides = ["western", "eastern"]
        conditions.lists = ["mine"]
    """,
}
_SMALL_WORLD = {
    "hexes.csv": "hex,terrain,region\nA1-C7,land,us\nD1-F7,land,ussr\n",
    "forces.csv": "list,id,country,type,points,hex\nmine,a,us,mobile,3,C3\nmine,b,ussr,mobile,4,D3",
    "alliances.csv": "list,country,bloc,joins\nmine,us,western,start\nmine,ussr,eastern,start",
}


def small_map(game, folder):
    """Bare ground with lettered hexes, and nothing that the stand-in map has."""
    scenario = f'title = "Small"\nturns = 3\n{_SMALL_SET_UPS[game]}'
    files = {"map.toml": _SMALL_MAP, f"scenarios/{SHORTEST[game]}.toml": scenario}
    return folder_of(folder, files | (_SMALL_WORLD if game == "world-war-3" else {}))
