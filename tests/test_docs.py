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


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def test_the_python_example(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False)
    assert (failed, tried > 5) == (0, True)


@pytest.mark.parametrize("page,count", [("README.md", 7), ("docs/mail.md", 9)])
def test_the_commands(page, count, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = [line for block in blocks(ROOT / page, "sh") for line in block.splitlines()]
    commands = [
        shlex.split(line, comments=True)[1:] for line in lines if line.startswith("hexside ")
    ]
    assert [CliRunner().invoke(app, words).exit_code for words in commands] == [0] * count


def test_the_case_files(tmp_path):
    cases = [block for page in PAGES for block in blocks(page, "toml") if "[[steps]]" in block]
    # One for a folder is run with its tutorial, in classic/test_manual.py.
    cases = [case for case in cases if 'game = ".."' not in case]
    assert cases
    for case in cases:
        (tmp_path / "case.toml").write_text(case, encoding="utf-8")
        assert judge(tmp_path / "case.toml").passed, case


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#:]+)[#)]", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
