import json
import os
import signal
import subprocess
import sys
from functools import partial

import pytest
from support import RGW, hexside, hexside_json

from hexside import load_game

CASE = """
game = "red-god-of-war"
phase = "combat"
side = "soviet"
[units]
a = { side = "soviet", type = "infantry", attack = 5, hex = "1009" }
d = { side = "german", type = "infantry", defense = 3, hex = "1010" }
[[steps]]
do = ["attack 1010", "commit a"]
expect = { attack = %d }
"""


@pytest.fixture
def plain_kernels(monkeypatch):
    """For a fresh process, in which loading numba would double the time of a command."""
    monkeypatch.setenv("HEXSIDE_KERNELS", "plain")


@pytest.fixture
def record(tmp_path):
    path = tmp_path / "mars.hexgame"
    assert hexside("new", RGW, "-o", path, "--seed", 1).returncode == 0
    return path


@pytest.mark.parametrize("arguments", [["-c", "import hexside"], ["-m", "hexside", "--help"]])
def test_starting_up_does_not_load_numba(arguments, monkeypatch):
    monkeypatch.delenv("HEXSIDE_KERNELS", raising=False)
    done = subprocess.run([sys.executable, "-X", "importtime", *arguments], capture_output=True)
    assert b"hexside.match" in done.stderr
    assert b"numba" not in done.stderr and b"numpy" not in done.stderr


@pytest.mark.parametrize("group", [[], ["mail"], ["host"]])
def test_help_cuts_no_summary_short(group):
    summaries = hexside(*group, "--help").stdout.partition("Commands:")[2]
    assert summaries and "..." not in summaries


def test_help_gives_a_flag_no_value():
    (line,) = [line for line in hexside("show", "--help").stdout.splitlines() if "--json" in line]
    assert line.split()[:2] == ["--json", "Print"]


def test_games_lists_the_scenarios_from_shortest_to_largest():
    (game,) = [game for game in hexside_json("games") if game["id"] == RGW]
    assert game["sides"] == ["soviet", "german"]
    assert [scenario["id"] for scenario in game["scenarios"]] == ["belyi", "mars", "campaign"]
    assert [scenario["turns"] for scenario in game["scenarios"]][1:] == [8, 16]
    assert game["scenarios"][-1]["hexes"] >= 900 and game["scenarios"][-1]["units"] >= 120
    assert "unofficial reconstruction" in hexside("games").stdout


def test_rules_finds_a_clause_with_cases_that_judge_can_open():
    rules = {rule["id"]: rule for rule in hexside_json("rules", RGW, "4.3", "--off", "RGW-4.3")}
    rule = rules["RGW-4.3"]
    assert (rule["source"], rule["switchable"], rule["on"]) == ("errata", True, False)
    assert "RGW-mod-mud" not in rules
    assert [verdict["passed"] for verdict in hexside_json("judge", rule["cases"][0])] == [True]


def test_judge_gives_the_ruling_and_fails_a_wrong_expectation(tmp_path):
    right, wrong = tmp_path / "right.toml", tmp_path / "wrong.toml"
    right.write_text(CASE % 5)
    wrong.write_text(CASE % 6)
    verdicts = hexside_json("judge", right, wrong, status=1)
    assert [verdict["passed"] for verdict in verdicts] == [True, False]
    assert verdicts[1]["steps"][0]["facts"]["attack"] == 5
    assert "attack should be 6, but is 5" in hexside("judge", wrong).stdout


def test_a_game_is_played_shown_undone_and_verified(record, tmp_path, plain_kernels):
    ruling = hexside_json("act", record, "soviet", "supply 41a")
    assert ruling["legal"] and "RGW-base-combat-supply" in ruling["cites"]
    shown = hexside_json("show", record, "--svg", tmp_path / "map.svg")
    assert (shown["game"], shown["turn"], shown["to_act"]) == (RGW, 1, ["soviet"])
    assert "supply 41a" not in shown["legal_actions"]["soviet"]
    assert "Belyi" in (tmp_path / "map.svg").read_text(encoding="utf-8")
    assert hexside("act", record, "soviet", "undo", fresh=True).returncode == 0
    assert "supply 41a" in hexside("show", record, "--side", "soviet", "--log").stdout
    assert hexside("verify", record, fresh=True).returncode == 0


def test_a_refused_action_exits_1_and_leaves_the_record_alone(record):
    before = record.read_bytes()
    ruling = hexside_json("act", record, "german", "done", status=1)
    assert (ruling["legal"], ruling["cites"]) == (False, ["RGW-base-turn-to-act"])
    assert "Did you mean '41a'?" in hexside("act", record, "soviet", "supply", "41aa").stdout
    assert hexside("act", record, "soviet", "done", "--check").returncode == 0
    assert record.read_bytes() == before


def test_typed_dice_wait_for_chance(tmp_path):
    record = tmp_path / "typed.hexgame"
    hexside("new", RGW, "-o", record, "--dice", "typed")
    for side, action in [("soviet", "supply 41a"), ("soviet", "done"), ("german", "done")]:
        hexside("act", record, side, action)
    assert hexside_json("show", record)["legal_actions"] == {"chance": ["draw 41a"]}
    assert "RGW-3.2" in hexside_json("act", record, "chance", "draw 41a")["cites"]


def test_a_torn_record_warns_on_standard_error_only(record, plain_kernels):
    with record.open("ab") as file:
        file.write(b'{"side":"sov')
    assert "warning" in hexside("show", record, "--json", fresh=True).stderr
    assert hexside_json("show", record)["turn"] == 1


def test_verify_fails_a_damaged_record(record, plain_kernels):
    record.write_bytes(record.read_bytes().replace(b'"action":"start"', b'"action":"begin"'))
    done = hexside("verify", record, fresh=True)
    assert (done.returncode, "line 3" in done.stderr) == (1, True)


def test_simulate_repeats_with_either_kernel_and_any_number_of_workers(tmp_path, plain_kernels):
    run = ("simulate", RGW, "--games", 3, "--seed", 7)
    plain = hexside_json(*run, "--workers", 1, "--records", tmp_path / "games", fresh=True)
    del os.environ["HEXSIDE_KERNELS"]
    assert hexside_json(*run, "--workers", 2, "--players", "random,random", fresh=True) == plain
    assert [result["seed"] for result in plain["results"]] == [7, 8, 9]
    assert plain["cites"]["RGW-11.0"] == 3
    records = sorted((tmp_path / "games").iterdir())
    assert len(records) == 3 and hexside("verify", *records).returncode == 0


@pytest.mark.parametrize(
    "words,message",
    [
        (["rules", "red-god-of-wra"], "Did you mean 'red-god-of-war'?"),
        (["rules", RGW, "--off", "RGW-4.33"], "Did you mean 'RGW-4.3'?"),
        (["rules", RGW, "--off", "RGW-5.1"], "RGW-5.1 cannot be switched off"),
        (["simulate", RGW, "--scenario", "belly"], "Did you mean 'belyi'?"),
        (["simulate", RGW, "--reading", "first-attack=trun"], "Did you mean 'turn'?"),
        (["simulate", RGW, "--reading", "first-attack"], "NAME=VALUE"),
        (["simulate", RGW, "--players", "random,random,random"], "one for each of"),
        (["simulate", RGW, "--components", "nowhere"], "nowhere: there is no such folder"),
        (["new", RGW, "-o", "nowhere/mars.hexgame"], "it cannot be written"),
        (["show", "nothing.hexgame"], "nothing.hexgame: No such file"),
        (["verify", "."], "this is not a file"),
        (["--port", "0", "serve"], "flags go after `serve`"),
        (["simulate", RGW, "--components", "n" * 300], "there is no such folder"),
    ],
)
def test_bad_input_exits_2_with_the_cause(words, message, tmp_path):
    done = hexside(*words, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_no_command_overwrites_a_different_game(record, tmp_path):
    before = record.read_bytes()
    assert hexside("show", record, "--svg", record).returncode == 2
    assert record.read_bytes() == before
    for flags in ([], [], ["--off", "RGW-4.3"]):
        hexside("simulate", RGW, "--records", tmp_path / "games", *flags)
    names = sorted(path.stem for path in (tmp_path / "games").iterdir())
    assert names == [f"{RGW}-belyi-1", f"{RGW}-belyi-1-2"]


def test_an_action_whose_ruling_nobody_reads_still_exits_0(record, plain_kernels):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "hexside", "act", record, "soviet", "done"]
    assert subprocess.run(command, stdout=writer).returncode == 0
    os.close(writer)


def test_a_spectator_is_not_shown_who_has_secret_orders(tmp_path):
    record = tmp_path / "desert.hexgame"
    match = load_game("desert-war").start(record=record)
    while len(match.to_act) == 1:
        match.play(match.to_act[0], "done")
    assert "select" in hexside("show", record, "--side", "axis").stdout
    assert "select" not in hexside("show", record).stdout


@pytest.mark.skipif(sys.platform == "win32", reason="it has no process groups to signal")
def test_ctrl_c_stops_a_run_and_keeps_what_is_finished(tmp_path, plain_kernels):
    words = ["simulate", RGW, "--games=100000", "--workers=2", "--json", "--records", tmp_path]
    command = [sys.executable, "-m", "hexside", *words]
    # A shell starts background jobs with interrupts ignored, and children would inherit that.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    run = subprocess.Popen(command, **pipes, start_new_session=True, preexec_fn=heed)
    try:
        while not any(tmp_path.glob("*.hexgame")):
            with pytest.raises(subprocess.TimeoutExpired):
                run.wait(0.1)
        os.killpg(run.pid, signal.SIGINT)
        printed, complaints = run.communicate(timeout=120)
        assert b"Traceback" not in complaints
        kept = json.loads(printed)
        assert kept["interrupted"] and 0 < len(kept["results"]) <= len(list(tmp_path.iterdir()))
        assert run.returncode == 130
    finally:
        if run.poll() is None:
            os.killpg(run.pid, signal.SIGKILL)
