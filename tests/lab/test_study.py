"""What a run of games adds up to."""

import xml.etree.ElementTree as ET
from dataclasses import replace

import pytest
from support import RGW

import hexside
from hexside.core.errors import InputError
from hexside.core.state import Result
from hexside.lab import statistics
from hexside.lab.report import CAVEAT, report
from hexside.lab.simulation import Played, Simulation
from hexside.lab.study import Study
from hexside.lab.workers import Job, run_here
from hexside.players import PLAYERS
from hexside.players.random import RandomPlayer

GAME = hexside.load_game("world-war-3")
RULES = GAME.rules()
NAMES = dict(RULES.side_names)
RANDOM = Simulation(RULES.kit, RULES.scenario, RULES.options, ["random"])


def finished(study):
    for job, played in run_here(study.simulations, study.jobs(), 1):
        study.add(job, played)
    return study


def scored(study, *pairs):
    """Give a study made-up results: for each seed, (western, eastern) in each variant."""
    for seed, pair in enumerate(pairs):
        for variant, (west, east) in enumerate(pair):
            result = Result({"western": west, "eastern": east}, "western" if west > east else None)
            study.add(Job(variant, seed), Played(seed, result))
    return study


def test_intervals_agree_with_the_textbook():
    assert statistics.share(81, 263)[1:] == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert statistics.share(0, 20)[1:] == pytest.approx((0, 0.1611), abs=1e-4)
    # Mean 5.5, standard deviation 3.0277, and t = 2.262 for nine degrees of freedom.
    assert statistics.mean(range(1, 11))[1:] == pytest.approx((3.334, 7.666), abs=2e-3)
    assert statistics.mean([4]) == (4, None, None)


def test_a_steady_gain_is_a_shift_and_a_toss_up_is_not():
    def verdict(gains):
        study = Study(RANDOM, range(len(gains)), GAME.rulebook, compare="8.72")
        return scored(study, *(((20, 10 + gain), (20, 10)) for gain in gains)).verdict(NAMES)

    assert "toward the Eastern side, by 3.0 points" in verdict([2, 4, 3, 2, 4, 3])
    assert "toward the Western side" in verdict([-2, -4, -3, -2, -4, -3])
    assert "no shift" in verdict([9, -8, 3, -2, 0, 1])
    assert "in none of 2 pairs" in verdict([0, 0])


def test_a_clause_that_never_arises_changes_no_game():
    study = finished(Study(RANDOM, range(2), GAME.rulebook, compare="WW3-24.6e"))
    assert study.findings[0].results == study.findings[1].results
    assert study.simulations[1].options.off == ("WW3-24.6e",)


def test_a_reading_is_compared_with_the_one_in_force():
    study = Study(RANDOM, range(1), GAME.rulebook, compare="nuclear=on")
    assert [each.options.readings["nuclear"] for each in study.simulations] == ["on", "off"]
    page = report(finished(study), GAME.rules())
    assert "On: ICBM and SAC counters are set up, and may strike. Off: There are no nuclear" in page


def test_a_pair_goes_to_the_better_total_and_a_tie_to_nobody(monkeypatch):
    monkeypatch.setattr("hexside.lab.simulation.check_player", lambda *_: None)
    study = Study(replace(RANDOM, players=["a", "b"]), range(3), GAME.rulebook, swap=True)
    # In the first pair `a` scores 10 + 9 and `b` 2 + 12, though each wins as the West.
    scored(study, ((10, 2), (12, 9)), ((5, 5), (5, 5)), ((1, 0), (9, 0)))
    assert study.pairs_taken() == {"a": 1, "b": 1}


@pytest.mark.parametrize(
    "choices,words",
    [
        ({"swap": True}, "two different players"),
        ({"compare": "WW3-base-sequence"}, "cannot be switched off"),
        ({"compare": "nuclear=off"}, "holds already"),
        ({"compare": "8.72", "swap": True}, "not both"),
    ],
)
def test_a_study_that_makes_no_sense_is_refused(choices, words):
    with pytest.raises(InputError, match=words):
        Study(RANDOM, range(1), GAME.rulebook, **choices)


def test_a_game_that_crashes_is_saved_and_the_run_goes_on(monkeypatch, tmp_path):
    class Brittle(RandomPlayer):
        def __init__(self, seed):
            super().__init__(seed)
            self.doomed = seed.startswith("2/")

        def choose(self, view):
            if self.doomed and view.turn == 2:
                raise RuntimeError("a fault")
            return super().choose(view)

    monkeypatch.setitem(PLAYERS, "random", Brittle)
    (findings,) = finished(Study(RANDOM, range(1, 4), GAME.rulebook, folder=tmp_path)).findings
    (crash,) = findings.crashes
    assert (list(findings.results), crash.seed, crash.fault) == ([1, 3], 2, "RuntimeError: a fault")
    assert hexside.open_match(crash.record).turn == 2


def test_the_report_is_one_page_with_every_part():
    study = finished(Study(replace(RANDOM, detailed=True), range(3), GAME.rulebook, compare="8.72"))
    text = report(study, RULES)
    page = ET.fromstring(text.removeprefix("<!doctype html>"))
    assert [heading.text for heading in page.iter("h2")] == [
        "WW3-8.72: Self-defence retreats",
        "Who won",
        "Points by turn",
        "Where the fighting was",
        "How often each clause decided something",
    ]
    assert CAVEAT in text and "src=" not in text
    findings = study.findings[0]
    assert findings.points[-1]["western"] == sum(
        r.points["western"] for r in findings.results.values()
    )


def test_findings_do_not_depend_on_the_order_in_which_games_end():
    game = hexside.load_game(RGW)
    rules = game.rules()
    simulation = Simulation(rules.kit, rules.scenario, rules.options, ["random"], detailed=True)
    games, described = list(run_here([simulation], [Job(0, n) for n in range(3)], 1)), []
    for order in (games, games[::-1]):
        study = Study(simulation, range(3), game.rulebook)
        for job, played in order:
            study.add(job, played)
        described.append((study.describe({}), report(study, rules)))
    assert described[0] == described[1]
