"""Fitting a grid to a scan, and proposing its terrain."""

import cmath
import math

import pytest

from hexside import InputError
from hexside.components.maps import Picture
from hexside.hexes.grid import Grid
from hexside.hexes.labels import Numbering
from hexside.importers.colours import propose_terrain
from hexside.importers.fitting import Click, fit_grid
from importing.scans import examples, scan

NUMBERINGS = (
    Numbering(),
    Numbering(order="row-column", rows_reversed=True, first_column=7),
    Numbering(columns_reversed=True, separator="."),
    Numbering(letters="columns", digits=1, first_column=20),
    Numbering(letters="rows", order="row-column", slant="up", digits=1),
    Numbering(column_digits=3, row_digits=2, first_column=95),
)


@pytest.mark.parametrize("numbering", NUMBERINGS)
@pytest.mark.parametrize("top", ["flat", "pointy"])
@pytest.mark.parametrize("shifted", ["even", "odd"])
def test_three_rough_clicks_on_a_tilted_scan(numbering, top, shifted):
    grid, turn = Grid(16, 12, top, shifted), cmath.rect(80, math.radians(1.5))
    across, down = (turn * 0.872, turn * 1j) if top == "flat" else (turn, turn * 0.872j)
    true = Picture("", (80, 60), (across.real, across.imag), (down.real, down.imag))
    clicks = []
    for cell, slip in ((0, 1), 3), ((15, 0), -2), ((1, 11), -3):
        x, y = true.centre(grid, cell)
        clicks.append(Click(x + slip, y - slip / 2, numbering.label(grid, cell).lower()))
    sheet = fit_grid("map.png", (1400, 1060), clicks)
    cells = sheet.numbering.cells(sheet.grid)
    assert sheet.grid.top == top
    for label, cell in numbering.cells(grid).items():
        assert label in sheet.terrain
        assert (
            math.dist(sheet.picture.centre(sheet.grid, cells[label]), true.centre(grid, cell)) < 9
        )


@pytest.mark.parametrize(
    ("second", "third", "message"),
    [
        ((550, 30, "1101"), (30, 570, "0110"), "which columns are shifted"),
        ((30, 270, "0105"), (30, 570, "0110"), "in one line"),
        ((82, 60, "0201"), (30, 90, "0102"), "too close together"),
        ((602, 60, "1201"), (30, 570, "0130"), "Check the numbers"),
        ((602, 60, "1201"), (30, 570, "1201"), "the same number"),
        ((602, 60, "L1"), (30, 570, "0110"), "written the same way"),
        ((602, 60, "Minsk"), (30, 570, "0110"), "'Minsk' is not a column and a row"),
        ((math.nan, 60, "1201"), (30, 570, "0110"), "outside the image"),
    ],
)
def test_hexes_that_cannot_decide_the_grid(second, third, message):
    with pytest.raises(InputError, match=message):
        fit_grid("map.png", (640, 640), [Click(30, 30, "0101"), Click(*second), Click(*third)])


def test_a_fourth_click_decides():
    hexes = (30, 30, "0101"), (550, 30, "1101"), (30, 570, "0110"), (602, 600, "1210")
    sheet = fit_grid("map.png", (640, 640), [Click(*each) for each in hexes])
    assert (sheet.grid, sheet.numbering, len(sheet.terrain)) == (Grid(12, 10), Numbering(), 120)


def test_terrain_is_proposed_from_a_few_hexes(tmp_path):
    path = tmp_path / "scan.jpg"
    sheet, truth = scan(path, (800, 600), 50, seed=2)
    painted = examples(truth, 3, seed=2)
    found = propose_terrain(path, sheet, painted)
    assert set(found) == set(truth) - set(painted)
    assert sum(each.terrain == truth[label] for label, each in found.items()) > 0.9 * len(found)

    inland = {label: kind for label, kind in painted.items() if kind != "sea"}
    found = propose_terrain(path, sheet, inland)
    assert all(each.confidence < 0.5 for label, each in found.items() if truth[label] == "sea")
    with pytest.raises(InputError, match="Paint a few"):
        propose_terrain(path, sheet, {})
