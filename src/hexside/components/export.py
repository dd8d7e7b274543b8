"""Writing a game's data out, as the start of an owner's folder."""

from pathlib import Path

from msgspec import Struct

from hexside.components.files import read_text
from hexside.components.folder import (
    GAME_FILE,
    MAP_TABLES,
    SCENARIOS,
    SUFFIXES,
    entries,
    file_in,
    inside,
    is_folder,
    ruleset_of,
)
from hexside.components.kit import rules_in
from hexside.components.package import Package
from hexside.components.tables import find_table
from hexside.components.wording import blank_wording
from hexside.core.errors import InputError

_GAME = """\
# Whatever this folder lacks comes from the stand-ins, so delete any file that you do not change.
ruleset = "{id}"

# title = "{title}, my copy"

# Your own name or colour for one of the terrains:
# [legend.{plain}]
# also = ["open"]
# colour = "#eeeecc"

# A terrain of your own{row}:
# [legend.hills]
# draw = "rough"
"""


class Written(Struct):
    written: list[str] = []
    kept: list[str] = []
    """Those that the folder had already, in this format or another."""


def write_components(package: Package, folder: Path, source: Path | None = None) -> Written:
    """Write the stand-ins, or the game in the folder `source`. No file is ever replaced."""
    ruleset = ruleset_of(source) if source else package.about().id
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder}: {error.strerror}. Name a folder that can be made.") from None
    if (meant := ruleset_of(folder)) not in ("", ruleset):
        raise InputError(f"{folder / GAME_FILE}: the folder is for {meant}. Choose another.")
    files = _files_in(source) if source else {}
    if not package.folder_kit:
        mapped = any(_has_own_map(each, package) for each in (source, folder) if each)
        spare = _stand_ins(package, with_map=not mapped)
        files |= {name: data for name, data in spare.items() if not (source and _has(source, name))}
    done = Written()
    for name, data in sorted(files.items()):
        if _has(folder, name):
            done.kept.append(name)
            continue
        path = inside(folder, folder / name)
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(data if isinstance(data, bytes) else data.read_bytes())
        done.written.append(name)
    return done


def _stand_ins(package: Package, *, with_map: bool) -> dict[str, bytes | Path]:
    data, about = package.folder / "data", package.about()
    names = ["numbers.toml", *(f"{name}.csv" for name in package.tables)]
    if with_map:
        names += ["map.toml", *(f"{name}.csv" for name in MAP_TABLES)]
        names += [f"{SCENARIOS}/{path.name}" for path in data.glob(f"{SCENARIOS}/*.toml")]
    row = ", which also needs a row in terrain.csv" * ("terrain" in package.tables)
    game = _GAME.format(id=about.id, title=about.title, plain=next(iter(about.legend)), row=row)
    wording = blank_wording(rules_in(data / "rules.toml").rule)
    return {GAME_FILE: game.encode(), "rules.toml": wording.encode()} | {n: data / n for n in names}


def _has_own_map(folder: Path, package: Package) -> bool:
    """Our hexes and scenarios would not go with it."""
    layout, ours = file_in(folder, "map.toml"), package.folder / "data/map.toml"
    return layout is not None and read_text(layout) != read_text(ours)


def _files_in(source: Path) -> dict[str, bytes | Path]:
    paths = [path for path in entries(source) if path.suffix.lower() in SUFFIXES]
    for name in (SCENARIOS, "cases", "images"):
        if (home := file_in(source, name)) and is_folder(home):
            paths += home.rglob("*")
    return {p.relative_to(source).as_posix(): inside(source, p) for p in paths if p.is_file()}


def _has(folder: Path, name: str) -> bool:
    path = folder / name
    if path.suffix == ".csv" and path.parent == folder and find_table(folder, path.stem):
        return True
    return (
        path.is_symlink()
        or path.exists()
        or (path.parent == folder and bool(file_in(folder, name)))
    )
