"""A folder as the workshop reads it: file by file, however incomplete or faulty."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from hexside.components.files import MAX_FILE_BYTES, read_bytes, read_text, read_toml, respelt
from hexside.components.folder import GAME_FILE, inside
from hexside.components.kit import About
from hexside.components.maps import Map, hexside_ends, read_map
from hexside.components.own_map import read_own_map
from hexside.components.package import Package
from hexside.components.tables import TABLE_SUFFIXES, find_table
from hexside.core.errors import InputError, quoted
from hexside.games import RULESETS, find_package, installed
from hexside.hexes.labels import meant
from hexside.web.workshop.grids import Cells, Source, read_source

OVERLAYS = (GAME_FILE, "numbers.toml", "rules.toml")
"""An owner's file of one of these names holds only what differs from the stand-in."""
HEXES, HEXSIDES, MAP = "hexes.csv", "hexsides.csv", "map.toml"

_TABLES = {HEXES: "hex", HEXSIDES: "features", "counters.csv": "id"}
_SETUPS = "imported/setups"
_STEM = r"[^\W_][^/\\:*?\"<>|\0-\x1f]{0,99}"
_IN_A_SUBFOLDER = re.compile(rf"scenarios/{_STEM}\.toml|{_SETUPS}/{_STEM}\.csv")
_SPELLINGS: dict[str, dict[str, Any]] = {
    MAP: {
        "grid": {},
        "numbering": {},
        "picture": dict.fromkeys(("file", "origin", "column", "row")),
    },
    GAME_FILE: {"ruleset": "", "title": "", "sides": {}, "legend": {}},
}


class Folder:
    """Files go by plain names: a table is NAME.csv, whatever holds it on disk."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.ruleset = self._ruleset()
        self.package: Package | None = find_package(self.ruleset) if self.ruleset else None
        self.is_classic = bool(self.package and self.package.folder_kit)
        self._stand_ins = (
            self.package.folder / "data" if self.package and not self.is_classic else None
        )

    @cached_property
    def about(self) -> About | None:
        for owners in (self.path, None):
            with suppress(InputError):
                return self.package.about(owners) if self.package else None
        return None

    @property
    def title(self) -> str:
        with suppress(InputError):
            if title := self.document(GAME_FILE).get("title"):
                return str(title)
        return self.about.title if self.about else self.path.name

    @cached_property
    def tables(self) -> dict[str, str]:
        """The ruleset's, each with a cell of its header."""
        keys: Mapping[str, str] = self.package.tables if self.package else {}
        with suppress(InputError):
            keys = self.package.table_keys(self.path) if self.package else keys
        return {f"{name}.csv": key for name, key in keys.items()}

    def names(self) -> list[str]:
        """Every file that the folder has or might have."""
        cards = [f"scenarios/{stem}.toml" for stem in self._stems("scenarios", (".toml",))]
        if self._stand_ins:
            cards += [f"scenarios/{p.name}" for p in self._stand_ins.glob("scenarios/*.toml")]
        setups = [f"{_SETUPS}/{stem}.csv" for stem in self._stems(_SETUPS, TABLE_SUFFIXES)]
        others = sorted(name for name in {*cards, *setups} if _IN_A_SUBFOLDER.fullmatch(name))
        return [*OVERLAYS, MAP, *{**_TABLES, **self.tables}, *others]

    def own(self, name: str) -> Path | None:
        """The file on disk. A name that the workshop does not edit is refused."""
        if not (
            name in (*OVERLAYS, MAP, *_TABLES, *self.tables) or _IN_A_SUBFOLDER.fullmatch(name)
        ):
            raise InputError(f"The workshop does not keep a file named {quoted(name)}.")
        usual = self.inside(self.path / name)
        if name.endswith(".toml"):
            return self._spelt(usual)
        found = None
        if self.package and self.is_classic and name in self.tables:
            with suppress(InputError):
                found = self.package.table_file(usual.stem, self.path)
        if not (found and found.is_relative_to(self.path) and found.exists()):
            found = find_table(self._spelt(usual.parent) or usual.parent, usual.stem)
        return found and self.inside(found)

    def stand_in(self, name: str) -> Path | None:
        path = self._stand_ins and self._stand_ins / name
        return path if path and path.is_file() else None

    def inside(self, path: Path) -> Path:
        return inside(self.path, path)

    def stamp(self, name: str) -> str:
        """Changes when the file does. Empty if there is none."""
        try:
            path = self.own(name)
            content = path and path.name.encode() + read_bytes(path, MAX_FILE_BYTES)
        except InputError:
            return "unreadable"
        return hashlib.blake2b(content, digest_size=12).hexdigest() if content else ""

    def stamps(self) -> dict[str, str]:
        return {name: stamp for name in self.names() if (stamp := self.stamp(name))}

    def document(self, name: str, path: Path | None = None) -> dict[str, Any]:
        """A TOML file; by default the folder's own, and empty if it has none."""
        path = path or (self._spelt(self.inside(self.path / name)))
        return respelt(read_toml(path, dict[str, Any]), _SPELLINGS.get(name, {})) if path else {}

    def source(self, name: str, path: Path) -> Source:
        key = {**_TABLES, **self.tables}.get(name, "id")
        model = self.stand_in(name)
        known = read_source(model, key).cells.header if model and model != path else ()
        if name not in (HEXES, HEXSIDES) or path == model:
            return read_source(path, key, known)
        source = None
        with suppress(InputError):
            source = read_source(path, key)
        return source if source and self._is_plain(name, source) else self._made_plain(name, source)

    def sheet(self) -> Map:
        """The map as the game reads it."""
        legend = self.about.legend if self.about else {}
        if self.package and self._stand_ins:
            ours = self.package.read_kit(None).map
            for name in (MAP, HEXES, HEXSIDES):
                self.own(name)  # It refuses a link that leads out.
            return read_own_map(self.path, self._stand_ins, ours, legend).sheet
        return read_map(self._either(MAP), self.own(HEXES), self.own(HEXSIDES), legend)

    def _is_plain(self, name: str, source: Source) -> bool:
        """The map's tables may also be laid out like the map, or hold runs of hexes."""
        header, rows = source.cells.header, source.cells.rows
        if name == HEXSIDES:
            return {"from", "to"} <= {*header}
        cells = [row[header.index("hex")] for row in rows]
        if all(cell.isalnum() for cell in cells):
            return True
        with suppress(InputError, ValueError):
            sheet = read_toml(self._either(MAP), Map)
            hexes = sheet.numbering.cells(sheet.grid)
            return all(meant(cell, hexes) for cell in cells)
        return True

    def _made_plain(self, name: str, otherwise: Source | None) -> Source:
        try:
            sheet = self.sheet()
        except InputError:
            if otherwise is None:
                raise
            return otherwise
        return Source(map_cells(sheet)[name], separator="")

    def _either(self, name: str) -> Path:
        return self.own(name) or self.stand_in(name) or self.path / name

    def _ruleset(self) -> str:
        """Empty if game.toml does not say. A mistake elsewhere in it must not hide this."""
        with suppress(InputError):
            path = self._spelt(self.inside(self.path / GAME_FILE))
            stated = re.search(
                r"(?im)^\s*ruleset\s*=\W*(\w[\w -]*)", read_text(path) if path else ""
            )
            name = "-".join(stated[1].lower().split()) if stated else ""
            return name if name in (*installed(), *installed(RULESETS)) else ""
        return ""

    def _spelt(self, path: Path) -> Path | None:
        """A file or a subfolder, in whichever letter case it has."""
        if path == self.path:
            return path
        parent = self._spelt(path.parent)
        found = [each for each in _listing(parent) if each.name.lower() == path.name.lower()]
        return self.inside(min(found, key=lambda each: each.name != path.name)) if found else None

    def _stems(self, subfolder: str, suffixes: tuple[str, ...]) -> Iterator[str]:
        with suppress(InputError):
            paths = _listing(self._spelt(self.path / subfolder))
            yield from (path.stem for path in paths if path.suffix.lower() in suffixes)


def map_cells(sheet: Map) -> dict[str, Cells]:
    hexes = [
        [label, " ".join(kinds), sheet.places.get(label, ""), sheet.regions.get(label, "")]
        for label, kinds in sheet.terrain.items()
    ]
    sides = [[*hexside_ends(key, sheet.terrain), " ".join(f)] for key, f in sheet.hexsides.items()]
    return {
        HEXES: Cells(["hex", "terrain", "place", "region"], hexes),
        HEXSIDES: Cells(["from", "to", "features"], sides),
    }


def _listing(folder: Path | None) -> list[Path]:
    try:
        return list(folder.iterdir()) if folder else []
    except OSError:
        return []
