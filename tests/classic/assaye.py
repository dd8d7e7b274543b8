"""Turns Assaye 1803, a game that we did not design, into a folder for the classic ruleset.

    python tests/classic/assaye.py FOLDER

The game is yiyuezhuo's, from Hex-Wargame-JavaScript, and its files are not kept here. Its combat
table, counters and map are copied unchanged. The rules are those that its own program applies.

That program differs in three ways that no setting expresses. It picks retreats by lot, where here
the owner chooses. In an exchange it draws attackers by lot and stops short of the defenders'
strength, where here they lose at least as much. And an attack on several hexes is made by one
unit, which may be a distant gun, where here any number may join if one is next to them all.

It has no last turn and never adds up its victory points, so the length and the verdict are ours.
"""

import csv
import shutil
import sys
from pathlib import Path

import tomlkit

SAMPLE = Path(__file__).resolve().parents[3] / "shared/samples/tables/assaye"
TURNS = 10

UNCHANGED = {"CRT.csv": "CRT.csv", "unit.csv": "unit.csv", "terrain.csv": "hexes.csv"}

RULES = {
    "files": {"combat": "CRT.csv", "units": "unit.csv"},
    "columns": {"name": "label", "type": "pad", "points": "VP"},
    # Its rivers fill whole hexes.
    "legend": {"river": {"draw": "sea", "colour": "#a9cbe3"}},
    "movement": {"one_hex": False},
    "zones": {"kind": "stop", "zone_to_zone": True},
    "stacking": {"limit": 1},
    "attacks": {"compulsory": False, "several_hexes": True},
    "retreat": {"zones": "blocked"},
    "advance": {"hexes": 1, "units": 1},
    "artillery": {"alone": True, "engaged": True},
    "victory": {"losses_count": "points"},
}


def convert(folder, sample=SAMPLE, turns=TURNS):
    (folder / "scenarios").mkdir(parents=True, exist_ok=True)
    for theirs, ours in UNCHANGED.items():
        shutil.copyfile(sample / theirs, folder / ours)
    _require_plain(sample)
    (setting,) = _records(sample / "setting.csv")
    ground = _cells(sample / "terrain.csv")
    game = {
        "ruleset": "classic",
        "title": setting["name"].title(),
        "credits": f"Designed by {setting['author']}.",
        "prefix": "AS",
        "sides": {
            player["name"].lower(): {"name": player["name"], "also": [player["id"]]}
            for player in _records(sample / "player.csv")
        },
        "combat": {"table": "odds", "faces": int(setting["DICE"])},
    }
    grid = {"columns": len(ground[0]), "rows": len(ground), "top": "pointy", "shifted": "even"}
    # So that a hex's number is the game's own pair of row and column.
    numbering = {"order": "row-column", "first_column": 0, "first_row": 0}
    scenario = {"title": "The battle", "turns": turns, "setup": _setup(sample)}
    for name, text in {
        "game.toml": tomlkit.dumps(game | RULES),
        "map.toml": tomlkit.dumps({"grid": grid, "numbering": numbering}),
        "scenarios/battle.toml": tomlkit.dumps(scenario),
        "terrain.csv": _terrain_chart(sample, ground),
    }.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def _setup(sample):
    """A number in place.csv is a unit. It overrules `m` and `n` in unit.csv, which are stale."""
    return {
        cell: f"{m:02}{n:02}"
        for m, row in enumerate(_cells(sample / "place.csv"))
        for n, cell in enumerate(row)
        if cell.isdigit()
    }


def _terrain_chart(sample, ground):
    """Of the kinds on the map. What no unit can afford is closed, to retreats as well."""
    costs = {row["name"]: int(row["base_cost"]) for row in _records(sample / "terrain_type.csv")}
    fastest = max(int(unit["movement"]) for unit in _records(sample / "unit.csv"))
    return "terrain,movement\n" + "".join(
        f"{name},{'closed' if cost > fastest else cost}\n"
        for name, cost in costs.items()
        if any(name in row for row in ground)
    )


def _require_plain(sample):
    """These files say nothing in this battle: no hex is missing, named or worth points."""
    for name, plain in (("block", "1"), ("label", "none"), ("VP", "0"), ("capture", "0")):
        if any(cell != plain for row in _cells(sample / f"{name}.csv") for cell in row):
            raise ValueError(f"{name}.csv has a cell other than {plain}, which is not converted")


def _cells(path):
    return list(csv.reader(path.read_text(encoding="utf-8").splitlines()))


def _records(path):
    header, *rows = _cells(path)
    return [dict(zip(header, row, strict=True)) for row in rows]


if __name__ == "__main__":
    print(convert(Path(sys.argv[1])))
