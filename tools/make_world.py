"""Draw the world map of World War 3 from Natural Earth.

Usage: python tools/make_world.py [DIR]

Writes map.toml, hexes.csv, hexsides.csv and countries.csv into DIR, by default the game's data
folder. The shores of world/natural_earth.json are laid on the grid and bent by the pins of
world/geography.toml. Terrain, countries and barriers are read off that picture, and then the
rest of geography.toml overrules it.
"""

import argparse
import csv
import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from msgspec.structs import asdict
from world.geography import Geography, hexes_in
from world.shapes import Ring, Warp, centre, projected, unpacked
from world.survey import Survey

from hexside.components.files import read_toml
from hexside.components.maps import SHORE_STEPS
from hexside.hexes.board import Board
from hexside.hexes.grid import Grid
from hexside.hexes.labels import Numbering

INPUTS = Path(__file__).parent / "world"
DATA = Path(__file__).parent.parent / "src/hexside/games/world_war_3/data"

GRID = Grid(48, 30, "pointy", "odd", wrap=True)
NUMBERING = Numbering(order="row-column", rows_reversed=True)


def make(folder: Path) -> None:
    geography = read_toml(INPUTS / "geography.toml", Geography)
    earth = json.loads((INPUTS / "natural_earth.json").read_bytes())
    warp = Warp(
        [
            (projected(latitude, longitude), (x + east, y + north))
            for _, latitude, longitude, label, east, north in geography.pins
            for x, y in [centre(label)]
        ]
    )

    def bent(rings: Iterable[str]) -> list[Ring]:
        return [list(map(warp, unpacked(ring))) for ring in rings]

    shores = bent(earth["shores"])
    countries = {name: bent(rings) for name, rings in earth["countries"].items()}
    board = Board(GRID, NUMBERING, dict.fromkeys(NUMBERING.cells(GRID), ()))
    survey = Survey(board, geography, shores, countries)

    lakes = [[warp(projected(*point)) for point in lake] for lake in geography.lakes]
    layout = "\n".join(_layout(geography, [*shores, *lakes])) + "\n"
    (folder / "map.toml").write_text(layout, encoding="utf-8", newline="\n")
    _write(folder / "hexes.csv", "hex,terrain,place,region", _hexes(survey))
    sides = ((a, b, " ".join(kinds)) for (a, b), kinds in survey.hexsides.items())
    _write(folder / "hexsides.csv", "from,to,features", sides)
    names = ((key, c.name, c.label, c.adjective) for key, c in geography.countries.items())
    _write(folder / "countries.csv", "id,name,label,adjective", names)


def _hexes(survey: Survey) -> Iterator[Sequence[str]]:
    rough = set(hexes_in(*survey.geography.rough.values())) & set(survey.regions)
    for label, ground in survey.ground.items():
        name, features = survey.geography.places.get(label, ("", ""))
        terrain = [ground, *(["rough"] if label in rough else []), *features.split()]
        yield label, " ".join(terrain), name, survey.regions.get(label, "")


def _layout(geography: Geography, shores: Sequence[Ring]) -> Iterator[str]:
    yield "# Written by tools/make_world.py. The shores are from Natural Earth (public domain)."
    yield f'title = "{geography.title}"'
    yield 'grid = { columns = 48, rows = 30, top = "pointy", shifted = "odd", wrap = true }'
    yield 'numbering = { order = "row-column", rows_reversed = true }'
    yield "\ncaptions = ["
    for c in geography.captions:
        fields = (f"{key} = {json.dumps(value)}" for key, value in asdict(c).items())
        yield "  { " + ", ".join(fields) + " },"
    yield "]\n\nshores = ["
    for ring in shores:
        points = [
            (round((x - 1) * SHORE_STEPS), round((GRID.rows - y) * SHORE_STEPS)) for x, y in ring
        ]
        steps = [(bx - ax, by - ay) for (ax, ay), (bx, by) in pairwise([(0, 0), *points])]
        yield '  "' + " ".join(f"{dx} {dy}" for dx, dy in steps) + '",'
    yield "]"


def _write(path: Path, heading: str, rows: Iterable[Sequence[str]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([heading.split(","), *rows])


def main() -> None:
    parser = argparse.ArgumentParser(description="Draw the world map of World War 3.")
    parser.add_argument("folder", type=Path, nargs="?", default=DATA)
    make(parser.parse_args().folder)


if __name__ == "__main__":
    main()
