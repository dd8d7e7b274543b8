"""`hexside create`, and the game that it writes."""

import pytest
from classic_games import Table
from support import hexside, hexside_json, keen_decisions

from hexside import load_game
from hexside.match.cases import judge
from hexside.match.check import check_game


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture(scope="module")
def starter(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games") / "new" / "mine"
    said = hexside_json("create", folder)
    assert said == {"folder": str(folder), "written": sorted(contents(folder))}
    return folder


def test_the_starter_has_no_mistake_and_its_cases_pass(starter):
    report, cases = check_game(starter), sorted(starter.glob("cases/*.toml"))
    assert (report.problems, report.warnings) == ([], [])
    assert cases and [case.name for case in cases if not judge(case).passed] == []


def test_the_starter_plays_to_its_end(starter):
    match = load_game(starter).start(seed=1)
    assert sum(1 for _ in keen_decisions(match, 1)) > 50
    assert match.result and match.position.turn == 7


def test_the_starters_reminder_can_be_applied_as_it_is_worded(starter):
    table = Table(load_game(starter), "movement", {}, scenario="crossing", side="red", turn=4)
    assert "`militia`" in table.reminders[0]
    table.override("add militia Kestrel")
    assert (table["militia"].side, table["militia"].defense) == ("red", 2)


def test_nothing_is_overwritten(starter):
    before = contents(starter)
    for target, cause in (starter, "not empty"), (starter / "game.toml", "is a file"):
        done = hexside("create", target, "--title", "Other")
        assert done.returncode == 2 and cause in done.stderr
    assert hexside_json("create", starter, "--blank", "--title", "Other")["written"] == []
    assert contents(starter) == before


def test_a_folder_that_cannot_be_made(starter):
    done = hexside("create", starter / "game.toml" / "inner")
    assert done.returncode == 2 and "game.toml" in done.stderr


def test_a_blank_game_takes_what_the_folder_has(tmp_path):
    (tmp_path / "UNITS.tsv").write_text("id\tside\tfactors\na\tblue\t4-4\n")
    assert "units.csv" not in hexside_json("create", tmp_path, "--blank")["written"]
    report = check_game(tmp_path)
    assert (report.problems, [unit["id"] for unit in report.units]) == ([], ["a"])


def test_a_blank_game_opens_and_check_says_what_it_lacks(tmp_path):
    hexside("create", tmp_path, "--blank")
    report = check_game(tmp_path)
    assert report.problems == [] and "no units" in report.warnings[0].message
    assert load_game(tmp_path).start().result.winner is None


@pytest.mark.parametrize(
    "typed,title",
    [('A "b" \\1 {c}\n[d]\x7f', 'A "b" \\1 {c} [d]'), ("\u9577\u7be0", "\u9577\u7be0")],
)
def test_a_title_stays_text(tmp_path, typed, title):
    hexside("create", tmp_path, "--title", typed)
    report = check_game(tmp_path)
    assert (report.problems, report.title) == ([], title)
