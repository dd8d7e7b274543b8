"""An owner's map: an edited copy of ours, or a new one."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from hexside.components.files import MAX_FILE_BYTES, read_bytes, read_toml
from hexside.components.folder import MAP_TABLES, file_in
from hexside.components.hex_lists import read_hexsides
from hexside.components.maps import Feature, Map, hexside_ends, read_map
from hexside.components.problems import noting
from hexside.components.tables import find_table


class OwnMap(NamedTuple):
    sheet: Map
    is_new: bool
    """If so, nothing that was made for our map goes with it."""


def read_own_map(folder: Path, data: Path, ours: Map, legend: Mapping[str, Feature]) -> OwnMap:
    """`data` holds the stand-ins. Their hexes and hexsides fill in only on our own grid."""
    layout = file_in(folder, "map.toml")
    hexes, hexsides = (find_table(folder, name) for name in MAP_TABLES)
    if not (layout or hexes or hexsides):
        return OwnMap(ours, is_new=False)
    frame = read_toml(layout, Map) if layout else ours
    same_grid = (frame.grid, frame.numbering) == (ours.grid, ours.numbering)
    hexes = hexes or (data / "hexes.csv" if same_grid else None)
    sheet = None
    with noting() as attempt:
        sheet = read_map(layout or data / "map.toml", hexes, None, legend)
    if sheet is None or attempt.failed:
        # A hex that a faulty row has lost is not to be blamed again wherever it is named.
        blank = read_map(layout or data / "map.toml", None, None, legend)
        sheet = replace(sheet, terrain=blank.terrain | sheet.terrain) if sheet else blank
    is_ours = same_grid and sheet.title == ours.title and not sheet.picture
    is_new = not (is_ours or _resembles(sheet, ours))
    if hexsides and not _is_copy(hexsides, data / "hexsides.csv"):
        with noting():
            sheet = replace(sheet, hexsides=read_hexsides(hexsides, sheet.board(), legend))
    elif not is_new:
        sheet = replace(sheet, hexsides=_hexsides_that_fit(ours, sheet))
    return OwnMap(sheet, is_new)


def _resembles(theirs: Map, ours: Map) -> bool:
    """Whether most terrain is where we have it. Each kind counts alike, however common."""
    every, kept = Counter[str](), Counter[str]()
    for where, kinds in ours.terrain.items():
        every.update(kinds)
        kept.update(set(kinds).intersection(theirs.terrain.get(where, ())))
    return 2 * sum(kept[kind] / every[kind] for kind in every) >= len(every)


def _is_copy(theirs: Path, ours: Path) -> bool:
    return read_bytes(theirs, MAX_FILE_BYTES).split() == ours.read_bytes().split()


def _hexsides_that_fit(ours: Map, theirs: Map) -> dict[str, tuple[str, ...]]:
    around = theirs.board().neighbours
    ends = {key: hexside_ends(key, ours.terrain) for key in ours.hexsides}
    return {key: ours.hexsides[key] for key, (a, b) in ends.items() if b in around.get(a, ())}
