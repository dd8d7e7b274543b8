"""A game with no counters is over as soon as it starts."""

from support import hexside


def test_every_command_copes_with_a_game_that_is_over_at_once(tmp_path):
    def run(*words):
        done = hexside(*words, cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        return done.stdout

    run("create", "blank", "--blank")
    assert "the game is over" in run("new", "blank", "-o", "blank.hexgame")
    assert "Winner: nobody" in run("show", "blank.hexgame")
    assert "Draws: 1" in run("simulate", "blank", "--workers", "1", "--report", "blank.html")
    run("mail", "start", "blank", "--side", "blue", "-o", "mine.hexgame")
    assert "The game is over." in hexside("mail", "send", "mine.hexgame", cwd=tmp_path).stderr
