"""An owner's or a designer's folder: which rules it is for, and which files are in it."""

import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from typing import Any

from hexside.components.files import fit, keyword, located, read_toml, reading
from hexside.components.problems import note, noting, warn, whole
from hexside.components.tables import TABLE_SUFFIXES, find_table, read_table
from hexside.core.errors import InputError, quoted

GAME_FILE = "game.toml"
SCENARIOS = "scenarios"
MAP_TABLES = ("hexes", "hexsides")
SUFFIXES = (".toml", *TABLE_SUFFIXES)

_WRONG_ENDINGS = (".xls", ".xlsm", ".numbers", ".cvs", ".tml", *(f"{s}.txt" for s in SUFFIXES))


def is_folder(name: str | os.PathLike[str]) -> bool:
    return os.path.isdir(name)  # noqa: PTH112 (Path.is_dir raises on an impossible name)


def entries(folder: Path) -> list[Path]:
    """All but hidden files, and the locks and backups that editors leave."""
    try:
        found = sorted(folder.iterdir())
    except OSError as error:
        raise InputError(f"{folder}: {error.strerror}. Name a folder that can be read.") from None
    return [path for path in found if not path.name.startswith((".", "~", "#"))]


def file_in(folder: Path, name: str) -> Path | None:
    """In any letter case, though the exact one comes first."""
    found = [path for path in entries(folder) if path.name.lower() == name]
    return inside(folder, min(found, key=lambda path: path.name != name)) if found else None


def inside(folder: Path, path: Path) -> Path:
    """The path, unless it or a link on the way leads out of the folder."""
    if not _stays_in(folder, path):
        raise InputError(f"{path}: this leads outside the folder. Put the file itself there.")
    return path


def _stays_in(folder: Path, path: Path) -> bool:
    try:
        return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))
    except ValueError:
        return False


def scenario_files(folder: Path) -> list[Path]:
    home = file_in(folder, SCENARIOS)
    files = entries(home) if home and is_folder(home) else []
    return [path for path in files if path.suffix.lower() == ".toml"]


def ruleset_of(folder: Path) -> str:
    """The `ruleset` that the folder's game.toml names, if it has one."""
    if not is_folder(folder):
        raise InputError(f"{folder}: there is no such folder. Check its name.")
    path = file_in(folder, GAME_FILE)
    if path is None:
        return ""
    stated = {keyword(key): value for key, value in read_toml(path, dict[str, Any]).items()}
    with reading(path), reading("ruleset"):
        return keyword(fit(stated.get("ruleset", ""), str).replace("_", " "))


def refuse_outward_links(folder: Path) -> None:
    """Before anything is read."""
    with whole():
        for path in entries(folder):
            holds_files = path.name.lower() in (SCENARIOS, "cases") and is_folder(path)
            with noting():
                for each in entries(inside(folder, path)) if holds_files else [path]:
                    with noting():
                        if each.suffix.lower() in SUFFIXES:
                            inside(folder, each)


def refuse_outward_pictures(folder: Path, map_picture: str, found: Collection[str]) -> None:
    """A picture that is merely missing does not stop play."""
    named = [("map.toml", map_picture)]
    if path := find_table(folder, "counters"):
        table = read_table(path, "id")
        faces = [at for at, name in enumerate(table.header) if name in ("front", "back")]
        named += [(table.place(n), row[at]) for n, row in enumerate(table.rows) for at in faces]
    for place, name in named:
        if name not in found and not _stays_in(folder, folder / name.replace("\\", "/")):
            note(
                f"{place}: the picture {quoted(name)} lies outside the folder",
                "Copy it into images/, and name it there.",
            )


def report_strays(folder: Path, known: Collection[str]) -> None:
    """A slip in a name is an error if it would leave a stand-in in play unnoticed."""
    paths, stems = entries(folder), {Path(name).stem: name for name in known}
    used = {path: stem for path in paths for stem in stems if _is_file_for(path, stems[stem])}
    slips = 0
    for path in (path for path in paths if path not in used):
        name, is_data = path.name.lower(), path.suffix.lower() in SUFFIXES
        stem = name.partition(".")[0]
        if is_folder(path):
            meant = _slip_for(stem, [SCENARIOS])
        elif name.endswith(_WRONG_ENDINGS):
            meant = stem if stem in stems else ""
        else:
            meant = _slip_for(path.stem.lower(), stems) if is_data else ""
        if meant and meant not in used.values():
            slips += 1
            note(f"{path}: no game reads this name", f"Did you mean {stems[meant]!r}? Rename it.")
        elif is_data and not meant and "note" not in stem:
            warn(f"{path}: this file is not read", f"The game reads {', '.join(known)}.")
    if not used and not slips:
        empty = (
            f"{folder / GAME_FILE}: it is missing, and the folder holds none of the game's files"
        )
        note(empty, f"Add any of {', '.join(known)}.")


def _is_file_for(path: Path, known: str) -> bool:
    stem, suffix = Path(known).stem, Path(known).suffix
    return path.name.lower() in [
        stem + s for s in (TABLE_SUFFIXES if suffix == ".csv" else [suffix])
    ]


def _slip_for(stem: str, known: Collection[str]) -> str:
    from rapidfuzz.distance import DamerauLevenshtein

    distance, nearest = min((DamerauLevenshtein.distance(stem, each), each) for each in known)
    return nearest if 0 < distance <= 1 + (len(nearest) > 5) else ""


@contextmanager
def explaining(folder: Path | None, *, overlaid: bool) -> Iterator[None]:
    """Give an error in the folder its line, and say so if it is a stand-in that is at fault."""
    try:
        yield
    except InputError as error:
        if folder is not None:
            message = located(str(error), folder)
            places = (place.partition(", ")[0] for place in message.split(": ")[:-1])
            file = ["", *takewhile(lambda name: names_a_file(name, folder), places)][-1]
            if overlaid and is_stand_in(folder, file) and "stand-in" not in message:
                message += " " + misfit_advice(file)
            error.args = (message,)
        raise


def names_a_file(place: str, folder: Path | None) -> bool:
    """Of the places in front of a message, as opposed to a key or the start of a sentence."""
    if place.lower().endswith(SUFFIXES) and " " not in place:
        return True
    return folder is not None and bool(place.strip(".")) and os.path.lexists(folder / place)


def is_stand_in(folder: Path, file: str) -> bool:
    """Whether an error that names this file must mean ours."""
    is_ours = file.endswith((".csv", ".toml")) and file.count("/") == file.startswith(
        SCENARIOS + "/"
    )
    if not is_ours or " " in file or file == GAME_FILE or not is_folder(folder):
        return False
    return file.lower() not in {
        path.relative_to(folder).as_posix().lower()
        for path in (*entries(folder), *scenario_files(folder))
    }


def misfit_advice(file: str) -> str:
    return (
        f"That is our stand-in {file}, which does not fit your files: put your own in the folder. "
        "`hexside components` writes ours out as a start."
    )
