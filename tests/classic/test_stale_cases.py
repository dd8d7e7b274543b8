"""`hexside check` tells of a case that cites a rule which is no longer there."""

from classic_games import write_game

from hexside.match.check import check_game


def test_a_case_that_cites_no_rule_gets_a_warning(tmp_path):
    (write_game(tmp_path) / "cases").mkdir()
    for name, clause in (("old", "X-base-mail"), ("sound", "T-base-mail")):
        (tmp_path / "cases" / f"{name}.toml").write_text(f'game = ".."\nclauses = ["{clause}"]\n')
    report = check_game(tmp_path)
    (warning,) = [each for each in report.warnings if each.file.startswith("cases/")]
    assert report.problems == [] and warning.file == "cases/old.toml"
    assert "X-base-mail" in warning.message
