"""The game that docs/python-game.md writes out installs and plays."""

import re
import shlex
import tomllib
from pathlib import Path

from support import hexside as run
from support import play_on

import hexside
from hexside.match.verify import first_difference

PAGE = (Path(__file__).parents[1] / "docs/python-game.md").read_text(encoding="utf-8")


def install(folder):
    """As pip would: the files, and the entry point that pyproject.toml declares."""
    for name, text in re.findall(r"^`(\S+)`\n\n```\w+\n(.*?)```", PAGE, re.DOTALL | re.MULTILINE):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    project = tomllib.loads((folder / "pyproject.toml").read_text())["project"]
    ((group, points),) = project["entry-points"].items()
    (about := folder / "outpost-1.dist-info").mkdir()
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: outpost\nVersion: 1\n")
    (about / "entry_points.txt").write_text(f"[{group}]\noutpost = {points['outpost']}\n")


def test_the_example_plays(tmp_path, monkeypatch):
    install(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    commands = [shlex.split(line) for line in re.findall(r"^hexside (.*)", PAGE, re.MULTILINE)]
    assert [run(*words, cwd=tmp_path).returncode for words in commands] == [0] * 4

    match = hexside.load_game("outpost").start(dice="typed")
    assert match.check("blue", "march blue-1 0301").cites == ["OP-base-march"]
    match.play("blue", "march blue-1 0201")
    for die in (4, 5):
        match.play("chance", f"roll {die}")
    assert sum(bool(unit.hex) for unit in match.view().units.values()) == 3
    assert play_on(match, 1).result is not None and first_difference(match.record) is None
