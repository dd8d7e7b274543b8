"""What the Map tab asks: where the hexes lie, how they look, and what their colours suggest."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct, to_builtins
from msgspec.structs import replace

from hexside.components.files import fit
from hexside.components.images import image_path, read_image
from hexside.components.legend import Feature
from hexside.components.maps import Map
from hexside.core.errors import InputError
from hexside.drawing.layout import Layout
from hexside.drawing.sheet import MARGIN, Sheet, legend_swatches
from hexside.hexes.grid import Cell
from hexside.hexes.labels import Hex
from hexside.web.messages import parse

MAX_HEXES = 40_000
DOUBT = 0.5
"""A proposal with less confidence than this is marked for the owner to look at."""


class _Legend(Struct):
    legend: dict[str, dict[str, Any]]

    def features(self) -> dict[str, Feature]:
        known = Feature.__struct_fields__
        stated = {name: {k: it[k] for k in known if k in it} for name, it in self.legend.items()}
        if not stated:
            raise InputError("The legend is empty.")
        return fit(stated, dict[str, Feature])


class _Plot(Struct):
    terrain: tuple[str, ...]
    place: str = ""
    region: str = ""


class _Drawing(_Legend):
    map: dict[str, Any]
    hexes: dict[Hex, _Plot]
    sides: list[tuple[Hex, Hex, tuple[str, ...]]]


class _Click(Struct):
    x: float
    y: float
    label: Annotated[str, Meta(max_length=20)]


class _Fitting(Struct):
    file: str
    clicks: Annotated[list[_Click], Meta(max_length=20)]


class _Proposing(Struct):
    map: Map
    hexes: list[Hex]
    painted: dict[Hex, str]


def _grid(_: Path, body: bytes) -> dict[str, Any]:
    return _lattice(parse(body, Map))


def _swatches(_: Path, body: bytes) -> dict[str, str]:
    drawn = legend_swatches(parse(body, _Legend).features())
    return {name: str(art) for name, art in drawn.items()}


def _draw(_: Path, body: bytes) -> dict[str, str]:
    """What is wrong in the draft is left out. The checker reports it."""
    asked = parse(body, _Drawing)
    legend, sheet = asked.features(), fit(asked.map | {"picture": None}, Map)
    cells = _cells(sheet)
    plots = {label: plot for label, plot in asked.hexes.items() if label in cells}
    if not plots:
        return {"art": ""}

    def known(names: tuple[str, ...], on_hexside: bool) -> tuple[str, ...]:
        return tuple(n for n in names if n in legend and legend[n].on_hexside == on_hexside)

    plain = (next(iter(legend)),)
    sheet = replace(
        sheet,
        terrain={label: known(plot.terrain, False) or plain for label, plot in plots.items()},
        places={label: plot.place for label, plot in plots.items() if plot.place},
        regions={label: plot.region for label, plot in plots.items() if plot.region},
        hexsides={},
    )
    touching = sheet.board().neighbours
    sides = {f"{a}-{b}": known(f, True) for a, b, f in asked.sides if b in touching.get(a, ())}
    sheet = replace(sheet, hexsides=sides)
    return {"art": str(Sheet(sheet, sheet.board(), legend).draw())}


def _fit(folder: Path, body: bytes) -> dict[str, Any]:
    from hexside.importers.fitting import Click, fit_grid  # A server seldom needs the importers.

    asked = parse(body, _Fitting)
    image = read_image(image_path(folder, asked.file))
    clicks = [Click(click.x, click.y, click.label) for click in asked.clicks]
    sheet = fit_grid(asked.file, (image.width, image.height), clicks)
    layout = to_builtins(
        {"grid": sheet.grid, "numbering": sheet.numbering, "picture": sheet.picture}
    )
    for name in ("origin", "column", "row"):
        layout["picture"][name] = [round(pixels, 3) for pixels in layout["picture"][name]]
    return {"layout": layout, "hexes": list(sheet.terrain), "lattice": _lattice(sheet)}


def _propose(folder: Path, body: bytes) -> dict[str, Any]:
    from hexside.importers.colours import propose_terrain

    asked = parse(body, _Proposing)
    if asked.map.picture is None:
        raise InputError("Terrain is proposed from a picture of the map, and this map has none.")
    cells = _cells(asked.map)
    sheet = replace(asked.map, terrain={label: () for label in asked.hexes if label in cells})
    painted = {label: kind for label, kind in asked.painted.items() if label in sheet.terrain}
    found = propose_terrain(image_path(folder, asked.map.picture.file), sheet, painted)
    return {"proposals": [(at, it.terrain, it.confidence < DOUBT) for at, it in found.items()]}


def _cells(sheet: Map) -> dict[Hex, Cell]:
    if sheet.grid.columns * sheet.grid.rows > MAX_HEXES:
        raise InputError(f"The workshop edits a map of at most {MAX_HEXES:,} hexes.")
    try:
        return dict(sheet.numbering.cells(sheet.grid))
    except ValueError as error:
        raise InputError(f"{error}.") from None


def _lattice(sheet: Map) -> dict[str, Any]:
    grid, layout = sheet.grid, Layout(sheet.grid)
    rim = [
        grid.centre((column, row))
        for column in {0, min(1, grid.columns - 1), grid.columns - 1}
        for row in {0, min(1, grid.rows - 1), grid.rows - 1}
    ]
    cells = _cells(sheet).items()
    return {
        "cells": [(label, *layout.centre(grid.centre(cell)), *cell) for label, cell in cells],
        "corners": layout.corners(),
        "spacing": layout.spacing,
        "box": layout.bounds(rim, MARGIN)._asdict(),
        "wraps": grid.wrap,
    }


ASKS: dict[str, Callable[[Path, bytes], Any]] = {
    "grid": _grid,
    "swatches": _swatches,
    "draw": _draw,
    "fit": _fit,
    "propose": _propose,
}
