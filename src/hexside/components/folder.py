"""An owner's or a designer's folder, and which rules it is for."""

from pathlib import Path
from typing import Any

from hexside.components.files import fit, read_toml, reading

GAME_FILE = "game.toml"


def ruleset_of(folder: Path) -> str:
    """The `ruleset` that the folder's game.toml names, if it has one."""
    path = folder / GAME_FILE
    if not path.exists():
        return ""
    stated = read_toml(path, dict[str, Any])
    with reading(f"{path}: ruleset"):
        return fit(stated.get("ruleset", ""), str)
