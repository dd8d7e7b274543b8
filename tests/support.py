"""What many tests share."""

import json
import random
import subprocess
import sys
import warnings
from contextlib import chdir, redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path
from unittest.mock import patch

import pytest

from hexside.cli import main
from hexside.core.ruling import plain

RGW = "red-god-of-war"
STARTER = Path(__file__).parents[1] / "src/hexside/games/classic/starter"
CLASSIC_SAMPLE = Path(__file__).parent / "samples/classic-1"

_BACKING_OUT = ("done", "send", "pass", "hold", "cancel", "deselect", "withdraw", "erase")


def decisions(match, seed, limit=100_000):
    """Play at random, pausing before each action with (side, action)."""
    pick = random.Random(seed)
    for _ in range(limit):
        if match.result is not None:
            return
        side = pick.choice(match.to_act)
        action = pick.choice(match.legal_actions(side))
        yield side, action
        match.play(side, action)


def keen_decisions(match, seed, limit=100_000):
    """The same, but picking a verb first, and slow to end a phase, so that rare things happen."""
    pick = random.Random(seed)
    for _ in range(limit):
        if match.result is not None:
            return
        side = pick.choice(match.to_act)
        by_verb = {}
        for action in match.legal_actions(side):
            by_verb.setdefault(action.verb, []).append(action)
        weights = [1 if verb in _BACKING_OUT else 6 for verb in by_verb]
        action = pick.choice(pick.choices(list(by_verb.values()), weights)[0])
        yield side, action
        match.play(side, action)


def play_on(match, seed, limit=100_000):
    for _ in decisions(match, seed, limit):
        pass
    return match


def snapshot(match):
    """Everything that an action can change."""
    copy = match.position.copy()
    return plain(copy.state), copy.indexes(), len(match.record.lines)


def step_name(match):
    return plain(match.position.state.stack[-1])["step"]


def hexside(*words, fresh=False, cwd=".", **options):
    """Run the command line. No run may end in a traceback.

    It runs in this process, unless it must be `fresh` or has options for `subprocess.run`.
    """
    words = list(map(str, words))
    if fresh or options:
        command = [sys.executable, "-m", "hexside", *words]
        done = subprocess.run(command, capture_output=True, text=True, cwd=cwd, **options)
    else:
        with chdir(cwd):
            done = _run_here(words)
    assert "Traceback" not in done.stderr and "a fault in Hexside" not in done.stderr, done.stderr
    return done


def _run_here(words):
    with (
        patch("sys.argv", ["hexside", *words]),
        redirect_stdout(StringIO()) as printed,
        redirect_stderr(StringIO()) as complaints,
        warnings.catch_warnings(),
        pytest.raises(SystemExit) as ending,
    ):
        main()
    status = ending.value.code or 0
    return subprocess.CompletedProcess(words, status, printed.getvalue(), complaints.getvalue())


def hexside_json(*words, status=0, **options):
    done = hexside(*words, "--json", **options)
    assert done.returncode == status, done.stderr
    return json.loads(done.stdout)
