"""Saving, resuming, undoing and overruling."""

import random

import pytest
from support import keen_decisions, play_on, snapshot, step_name

import hexside
from hexside.core.ruling import plain
from hexside.core.step import Automatic
from hexside.match.cases import judge
from hexside.match.opening import resume_match
from hexside.match.record import read_record
from hexside.match.verify import first_difference


def overrule(match, pick):
    """Propose a random override and have everyone consent. Says whether it was possible."""
    play = match.position
    unit, where = pick.choice(list(play.units)), pick.choice(play.board.hexes)
    named = [action.unit for side in match.to_act for action in match.legal_actions(side)]
    unit = pick.choice([unit, *filter(None, named[:1])])
    dials = [f"track {d.name} {pick.choice(d.choices)}" for d in match.rules.dials(play)]
    kinds = [
        f"move {unit} {where}",
        f"flip {unit}",
        f"remove {unit}",
        f"add {unit} {where}",
        "skip",
    ]
    text = "override " + pick.choice([*kinds, *pick.sample(dials, min(1, len(dials)))])
    side = pick.choice(match.sides)
    if not match.check(side, text).legal:
        return False
    match.play(side, text)
    for other in match.to_act:
        match.play(other, "consent")
    return True


def disturbed_game(game, seed, dice):
    """Pauses at each decision of a game with many overrides, which reach the rarer decisions."""
    scenario = game.scenarios[-1 if seed % 4 == 3 else 0]
    match, pick = game.start(scenario, seed=seed, dice=dice), random.Random(seed)
    while match.result is None and len(match.record.lines) < 1000:
        for _ in keen_decisions(match, pick.random(), pick.randint(1, 20)):
            yield match
        if match.result is None:
            overrule(match, pick)


def positions(game, wanted):
    """Decisions from random games, and then from the game's cases, which reach the rarest."""
    for seed in range(4):
        yield from disturbed_game(game, seed, "typed")
    for case in likeliest_first(game.folder.glob("cases/*.toml"), wanted):
        record = judge(case).match.record
        match = resume_match(read_record(record.lines[: len(record.lines) - played(record)], case))
        for entry in record.entries[len(match.record.entries) :]:
            yield match
            match.play(entry.side, entry.action)


def likeliest_first(cases, wanted):
    """Every case, beginning with those that speak most of the kinds of step still wanted."""
    texts = {case: case.stem + case.read_text(encoding="utf-8").lower() for case in sorted(cases)}
    while texts:
        words = [word for kind in wanted for word in kind.__struct_config__.tag.split("-")]
        case = max(texts, key=lambda case: sum(map(texts[case].count, words)))
        del texts[case]
        yield case


def played(record):
    return sum(bool(entry.side and entry.action) for entry in record.entries)


def test_saving_and_resuming_at_every_kind_of_decision_changes_nothing(game, path, reached):
    kinds = {step for step in game.rules().steps if not issubclass(step, Automatic)}
    for match in positions(game, kinds):
        kind = type(match.position.state.stack[-1])
        if kind in kinds:
            kinds.remove(kind)
            match.save(path)
            resumed = hexside.open_match(path)
            assert snapshot(resumed) == snapshot(match)
            for side in match.sides:
                assert resumed.show(side) == match.show(side)
                assert resumed.log(side) == match.log(side)
            ahead = play_on(match.copy(), 1, 60)
            assert play_on(resumed, 1, 60).record.lines == ahead.record.lines
        if not kinds:
            return
    reached(not kinds, f"kinds of decision: none of {sorted(kind.__name__ for kind in kinds)}")


def test_the_record_always_adds_up_to_the_state(game):
    match = game.start(seed=2)
    for _ in keen_decisions(match, 2, 400):
        assert match.record.state == plain(match.position.state)


@pytest.mark.parametrize("size", [0, -1])
def test_replay_is_exact(game, size, path):
    scenario = game.scenarios[size]
    first, second = (play_on(game.start(scenario, seed=4), 4, 400) for _ in range(2))
    assert first.record.lines == second.record.lines
    first.save(path)
    assert first_difference(hexside.open_match(path).record) is None


def test_undo_goes_back_exactly_and_never_past_a_roll_or_a_hand_over(game, reached):
    match, undone = game.start(seed=5), 0
    for side, action in keen_decisions(match, 5, 250):
        trial, before = match.copy(), snapshot(match)
        trial.play(side, action)
        if trial.position.state.rolls > match.position.state.rolls or side not in trial.to_act:
            assert not trial.check(side, "undo").legal, step_name(match)
        elif trial.can_undo(side):
            trial.undo(side)
            assert snapshot(trial)[:2] == before[:2]
            undone += 1
    reached(undone > 5, "actions that can be undone")


@pytest.mark.parametrize("seed", range(8))
def test_overrides_at_any_moment_leave_a_game_that_plays_on_and_replays(game, seed):
    for match in disturbed_game(game, seed, "typed" if seed % 2 else "seeded"):
        assert all(match.legal_actions(side) for side in match.to_act)
    play = match.position
    assert play.indexes() == match.rules.position(play.state.copy()).indexes()
    assert play_on(match, seed).result is not None
    assert first_difference(match.record) is None
