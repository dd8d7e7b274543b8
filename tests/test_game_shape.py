"""Every built-in game has the shape that docs/architecture.md states."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
GAMES = sorted(path.parents[1] for path in ROOT.glob("src/hexside/games/*/data/rules.toml"))
MANUAL = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
RULES, SEEN, ADVICE = (
    dict(re.findall(r"^\| `(\S+\.py)` \|(.*?)\|", table, re.MULTILINE))
    for table in MANUAL.split("| File | Defines | Job |")[1:]
)

pytestmark = pytest.mark.parametrize("game", GAMES, ids=lambda folder: folder.name)


def test_each_job_has_its_usual_file_and_names(game):
    for file, names in (RULES | SEEN | ADVICE).items():
        text = (game / file).read_text(encoding="utf-8")
        defined = re.findall(r"^(?:def |class |(?=[A-Z]))(\w+)", text, re.MULTILINE)
        assert set(re.findall(r"\w+", names)) <= set(defined), file


def test_the_rules_import_neither_what_people_see_nor_the_advice(game):
    above = {"advice", *(Path(file).stem for file in SEEN)}
    for path in game.glob("*.py"):
        if path.stem not in {*above, "ruleset", "__init__"}:
            imports = re.findall(
                rf"from hexside\.games\.{game.name}(\.\w+| import (?:\([^)]*|.*))",
                path.read_text(encoding="utf-8"),
            )
            assert above.isdisjoint(re.findall(r"\w+", " ".join(imports))), path.name
