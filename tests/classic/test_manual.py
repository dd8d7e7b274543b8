"""The tutorial works as it is written, and the reference has every setting."""

import json
import re
import shlex
import tomllib
from pathlib import Path
from typing import Literal, get_args, get_origin

import pytest
from classic_games import write_game
from msgspec import NODEFAULT, Struct
from msgspec.structs import fields
from support import hexside

from hexside.games.classic import design, rows, settings
from hexside.games.classic.outcomes import USUAL
from hexside.match.check import check_game

DOCS = Path(__file__).parents[2] / "docs"
REFERENCE = (DOCS / "classic.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"(?ms)^#+ ([^\n]*)\n(.*?)(?=^#+ |\Z)", REFERENCE))
HEADINGS = {
    "GameFile": "The game",
    "Army": "`[sides.ID]`",
    "Wording": "Numbers and wording",
    "Chapter": "Single settings",
    "Restriction": "Limits that only warn",
    "Effects": "Effects",
    "Phase": "`[[sequence.phases]]`",
    "Outcome": "`[results.CODE]`",
    "Objective": "`[[victory.hexes]]`",
    "Goal": "`[[victory.goals]]`",
    "Reminder": "`[[reminders]]`",
    "Change": "`[[errata]]` and `[[house_rules]]`",
    "Cell": "`[[errata.cells]]`",
    "Start": "`[conditions.start]`",
    "Counter": "`units.csv`",
    "TerrainRow": "`terrain.csv`",
}
SHAPES = {
    name: shape
    for module in (settings, design, rows)
    for name, shape in vars(module).items()
    if isinstance(shape, type) and issubclass(shape, Struct) and shape.__module__ == module.__name__
    if name not in ("Settings", "Conditions", "Design", "Stated")
}


@pytest.mark.parametrize("name", SHAPES)
def test_the_reference_has_each_setting_with_its_default_and_its_values(name):
    shape, section = SHAPES[name], SECTIONS[HEADINGS.get(name, f"`[{name.lower()}]`")]
    listed = {row[0]: row[1:] for row in re.findall(r"(?m)^\| `(\w+)` \|(.*?)\| (.*) \|$", section)}
    assert list(listed) == [f.name for f in fields(shape) if f.name in shape.__annotations__]
    for field in (field for field in fields(shape) if field.name in listed):
        default, meaning = listed[field.name]
        if field.default in (NODEFAULT, "", (), None):
            assert default.strip() == "required" * field.required
        elif field.name != "phases":
            assert default.strip() == f"`{json.dumps(field.default)}`"
        for value in get_args(field.type) if get_origin(field.type) is Literal else ():
            assert f"`{value}`" in meaning


def test_the_reference_has_each_usual_code_and_each_field_of_a_case():
    assert [c for c in USUAL if f"`{c.rstrip('123456')}`" not in SECTIONS["`[results.CODE]`"]] == []
    assert [n for n in rows.Stated.__annotations__ if f"`{n}`" not in SECTIONS["Cases"]] == []


def test_the_examples_in_the_reference(tmp_path):
    examples = "\n".join(re.findall(r"(?s)```toml\n(.*?)```", REFERENCE))
    report = check_game(write_game(tmp_path, examples))
    assert (len(tomllib.loads(examples)), report.problems, report.warnings) == (4, [], [])


def test_the_tutorial(tmp_path):
    page, ran = (DOCS / "new-game.md").read_text(encoding="utf-8"), []
    for before, language, block in re.findall(r"(?s)(.*?)```(\w+)\n(.*?)```", page):
        if mend := re.search(r"Change `(\w+)` to `(\w+)`", before):
            rules = tmp_path / "valley/game.toml"
            rules.write_text(rules.read_text().replace(*mend.groups()))
        if language == "console":
            command, shown = block.split("\n", 1)
            assert hexside(*command.split()[2:], cwd=tmp_path).stderr == shown
        elif language == "sh":
            for line in block.splitlines():
                line = line.replace("100 --players planner", "1 --players random --workers 1")
                done = hexside(*shlex.split(line)[1:], cwd=tmp_path)
                assert done.returncode == 0, (line, done.stdout, done.stderr)
                ran.append(line.split()[1])
        else:
            name = re.search(r"[Aa]dd\sto\s`(\S+)`:\s*$", before)[1]
            with (tmp_path / name).open("a", encoding="utf-8") as file:
                file.write("\n" * (language == "toml") + block)
    assert ran == ["create", "rules", "check", "judge", "simulate", "new", "show"]
    assert "KB-walls" in (tmp_path / "balance.html").read_text(encoding="utf-8")
