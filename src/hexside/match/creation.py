"""Starting a game of one's own, from the files that a ruleset keeps for that."""

import re
from json import dumps
from pathlib import Path

from hexside.components.folder import entries, file_in, is_folder, scenario_files
from hexside.components.tables import find_table
from hexside.core.errors import InputError
from hexside.games import find_package

RULESET = "classic"
LONGEST_TITLE = 100


def create_game(folder: Path, blank: bool = False, title: str = "") -> list[str]:
    """Write a small game into a new or empty folder, and give the names of its files.

    A `blank` one has no counters. It may go into any folder, which gets only what it lacks.
    """
    source = find_package(RULESET).folder / ("blank" if blank else "starter")
    if folder.exists() and not is_folder(folder):
        raise InputError(f"{folder}: this is a file. Name a new folder.")
    if not blank and folder.exists() and entries(folder):
        raise InputError(
            f"{folder}: the folder is not empty, and nothing is overwritten. Name a new one."
        )
    names = sorted(
        path.relative_to(source).as_posix() for path in source.rglob("*") if path.is_file()
    )
    names = [name for name in names if not (folder.exists() and _has(folder, name))]
    for name in names:
        text = (source / name).read_text(encoding="utf-8")
        if name == "game.toml" and title.strip():
            plain = "".join(filter(str.isprintable, " ".join(title.split())))[:LONGEST_TITLE]
            line = f"title = {dumps(plain, ensure_ascii=False)}"
            before, _, after = re.split(r"(?m)^(title = .*)$", text, maxsplit=1)
            text = before + line + after
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with (folder / name).open("x", encoding="utf-8") as file:
            file.write(text)
    return names


def _has(folder: Path, name: str) -> bool:
    if name.startswith("scenarios/"):
        return bool(scenario_files(folder))
    return bool(
        find_table(folder, Path(name).stem) if name.endswith(".csv") else file_in(folder, name)
    )
