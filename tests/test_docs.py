"""The manual's examples run."""

import doctest
import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from hexside.cli import app
from hexside.match.cases import judge

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
TUTORIALS = {"components.md", "new-game.md", "python-game.md"}
"""Their commands need files that they have the reader write, so each has a test of its own."""


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def test_the_python_example(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False)
    assert (failed, tried > 5) == (0, True)


def commands(page):
    lines = [line for block in blocks(page, "sh") for line in block.splitlines()]
    # The lab's example would take minutes.
    lines = [re.sub(r"--games \d+", "--games 2 --workers 1", line) for line in lines]
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("hexside ")]


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if commands(page) and page.name not in TUTORIALS],
    ids=lambda page: page.name,
)
def test_the_commands(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for words in commands(page):
        done = CliRunner().invoke(app, words)
        assert done.exit_code == 0, (words, done.output, done.exception)


def test_the_case_files(tmp_path):
    cases = [block for page in PAGES for block in blocks(page, "toml") if "[[steps]]" in block]
    # One for a folder is run with its tutorial, in classic/test_manual.py.
    cases = [case for case in cases if 'game = ".."' not in case]
    assert cases
    for case in cases:
        (tmp_path / "case.toml").write_text(case, encoding="utf-8")
        assert judge(tmp_path / "case.toml").passed, case


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), (file, anchor)


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
