"""Real modules, against the answers of VASSAL's own grid classes."""

import math
from xml.etree.ElementTree import Element, SubElement

import pytest

from hexside.importers.vassal.grids import read_grid
from hexside.importers.vassal.strings import rounded
from importing.modules import SAMPLES, bring, needs_samples, placings, png, records, zipped

pytestmark = needs_samples
VASSAL = SAMPLES / "vassal"
SNAPPING = 2.2
"""VASSAL cuts its centres short to whole pixels, twice."""


def packed(folder):
    for whole in folder.glob("*.vmod"):
        return whole.read_bytes()
    files = {path.name: path.read_bytes() for path in folder.iterdir()}
    for row in records(folder / "boards.csv"):
        files[f"images/{row['image']}"] = png(0, (int(row["width"]), int(row["height"])), "1")
    return zipped(files)


@pytest.mark.parametrize("folder", sorted(VASSAL.glob("*/")), ids=lambda path: path.name)
def test_labels_and_centres(tmp_path, folder):
    found = bring(tmp_path, packed(folder))
    (board,) = [each for each in found.boards if each.chosen]
    for row in records(folder / "expected.csv"):
        x, y = int(row["snap_x"]), int(row["snap_y"])
        (spot,) = [s for s in board.hexes if math.hypot(s.x - x, s.y - y) < SNAPPING]
        assert (board.name, spot.label) == (row["board"], row["grid_label"] or spot.label)
    if folder.name == "kassala":
        at_start, saved = (placings(tmp_path, name) for name in ("at-start", "default-setup"))
        assert len(saved) == 23 and sorted(saved) == sorted(at_start)
    if folder.name == "red-winter":
        hexes = {where for _, where, _ in placings(tmp_path, "at-start")}
        assert hexes == {"O19", "H19", "F21", "Q25", "R27", ""}


def test_every_setting_of_the_numbering():
    for row in records(VASSAL / "attribute-sweep.csv"):
        board = Element("Board")
        SubElement(SubElement(board, "HexGrid", row), "HexGridNumbering", row)
        grid = read_grid(board, (int(row["width"]), int(row["height"])))
        snapped = int(row["snap_x"]), int(row["snap_y"])
        assert math.dist(grid.centre(grid.nearest(snapped)), snapped) < 3
        # VASSAL labels a point by the rectangle that it is in, which near a corner is not its hex.
        across, along = grid.turned((int(row["x"]), int(row["y"])))
        line = rounded((across - grid.x0) / grid.dx)
        step = rounded((along - grid.y0) / grid.dy - line % 2 / 2)
        assert grid.label((line, step)) == row["label"]
