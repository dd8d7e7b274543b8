"""The mutation tester and the soak find what is planted for them, and nothing else."""

import ast
import os
import sys
from collections import Counter
from pathlib import Path

import pytest

import hexside
from hexside.games.ss_panzer import fire
from hexside.games.ss_panzer.ruleset import SSPanzer

sys.path.append(str(Path(__file__).parents[1] / "tools"))

from mutation.operators import mutants_of
from mutation.scope import SOURCE, Part, parts_of
from mutation.suite import forked
from mutation.swapping import Program, forget
from soak import spread
from soaking import playing

RULE = '''
def shift(play, odds: Annotated[int, 9]):
    """At 3 to 1."""
    if odds >= 3 and play.dry:
        play.note(f"Odds of {odds + 1}.", "up one" if odds else "no shift")
'''


def mutants_in(text):
    return list(mutants_of(Part("p", SOURCE / "p.py", "", "shift", ast.parse(text).body[0], "")))


def test_rules_are_mutated_but_not_annotations_or_messages():
    changes = [mutant.change.partition("  ->  ")[2] for mutant in mutants_in(RULE)]
    assert changes == [
        "True",
        "not (odds >= 3 and play.dry)",
        "odds >= 3 or play.dry",
        "play.dry",
        "odds >= 3",
        "odds > 3",
        "odds < 3",
        "4",
        "2",
        "pass",
    ]


def test_a_mutant_keeps_its_id_when_lines_move():
    ids = [mutant.id for mutant in mutants_in(RULE)]
    moved = "\n\n" + RULE.replace("    if ", "    # Why.\n    if ")
    assert [mutant.id for mutant in mutants_in(moved)] == ids and len(set(ids)) == len(ids)


@pytest.mark.parametrize(
    "name,change,ask,right,mutated",
    [
        ("ARTILLERY_HIT_NUMBER", "3  ->  4", lambda: fire.ARTILLERY_HIT_NUMBER, 3, 4),
        ("chances", "6  ->  7", lambda: fire.chances(2, 3)["miss"], 9, 16),
    ],
)
def test_a_mutant_takes_effect_only_in_its_copy(name, change, ask, right, mutated):
    (part,) = (part for part in parts_of("ss_panzer") if part.name == name)
    (mutant,) = (mutant for mutant in mutants_of(part) if mutant.change == change)
    program = Program([part])

    def answer(for_real):
        forget([part.module])
        program.apply(mutant, for_real)
        os._exit(ask())

    assert ask() == right
    assert forked(lambda: answer(True))[0] == mutated
    assert forked(lambda: answer(False))[0] == right == ask()


def test_long_scenarios_get_fewer_games_and_a_longer_soak_keeps_the_shorter_ones():
    lengths = {("a", "short"): 100, ("a", "long"): 1000}
    assert Counter(job.scenario for job in spread(lengths, 110)) == {"short": 98, "long": 8}
    assert spread(lengths, 200)[:106] == spread(lengths, 110)


@pytest.fixture
def panzer(monkeypatch):
    monkeypatch.setattr(playing, "games", lambda: {"ss-panzer": hexside.load_game("ss-panzer")})
    return playing.Job("ss-panzer", "hill-252", 1)


def test_a_sound_game_is_verified_and_leaves_no_record(panzer, tmp_path):
    report = playing.play(panzer, tmp_path)
    assert (report.fault, report.verified) == ("", True) and report.cites["SSP-base-victory"]
    assert list(tmp_path.iterdir()) == []


def test_a_broken_invariant_is_reported_with_its_record(panzer, tmp_path, monkeypatch):
    monkeypatch.setattr(SSPanzer, "faults", lambda self, play: iter(["1010 is overstacked"]))
    job = panzer._replace(number=0)
    assert playing.play(job, tmp_path).fault.endswith("1010 is overstacked")
    assert len(hexside.open_match(job.record_in(tmp_path)).record.entries) > playing.CHECK_EVERY


def test_a_dead_end_is_reported(panzer, tmp_path, monkeypatch):
    monkeypatch.setattr(playing, "legal_actions", lambda play, side: [])
    assert "a dead end" in playing.play(panzer, tmp_path).fault
