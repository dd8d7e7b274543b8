"""Resigning, taking a move back, and standing orders."""

import pytest
from support import decisions, keen_decisions

from hexside import IllegalAction
from hexside.core.ruling import plain
from hexside.core.step import Effect
from hexside.match.replies import StandingOrders
from hexside.match.verify import first_difference
from hexside.players import players_for


def public(match):
    return plain(match.view().state) | {"rolls": None}


def agree(match, side):
    match.play(side, "take-back")
    for other in match.to_act:
        match.play(other, "consent")


def test_any_side_can_resign_at_any_time(game):
    match = game.start(seed=1)
    loser = next((side for side in match.sides if side not in match.to_act), match.sides[0])
    assert match.play(loser, "resign").cites == [f"{game.kit.about.prefix}-base-resign"]
    assert match.result.winner != loser and (match.result.winner or match.sides[2:])
    assert "resigns" in match.result.verdict and first_difference(match.record) is None
    assert not match.check(loser, "take-back").legal


def test_a_move_is_taken_back_with_its_selections_and_all_that_followed(game):
    match, before, taken = game.start(seed=1), {}, 0
    picking = dict.fromkeys(match.sides, False)
    for count, (side, action) in enumerate(keen_decisions(match, 2, limit=150)):
        if not picking[side]:
            before[side] = public(match)
        effect = match.rules.verbs[action.verb].effect
        picking[side] = effect in (Effect.SELECTS, Effect.DROPS_ONE)
        trial = match.copy()
        trial.play(side, action)
        last = trial.record.entries[-1]
        if effect is Effect.ACTS and not last.private and (last.dice or count % 10 == 0):
            if last.reveals or trial.result:
                assert not trial.check(side, "take-back").legal
                continue
            if match.rules.secret_orders and len(trial.view().units) > len(match.view().units):
                continue
            rolls, taken = trial.position.state.rolls, taken + 1
            agree(trial, side)
            if not match.rules.secret_orders:
                assert public(trial) == before[side]
            assert side in trial.to_act and trial.position.state.rolls == rolls
            assert trial.log()[-1]["takes_back"] < len(match.log()) + 1
            kept = trial
    assert taken and first_difference(kept.record) is None


def test_a_take_back_can_be_declined_or_withdrawn(game):
    match = game.start(seed=1)
    with pytest.raises(IllegalAction, match="no move"):
        match.play(match.sides[0], "take-back")
    for _ in decisions(match, 1):
        if able := [side for side in match.sides if match.check(side, "take-back").legal]:
            break
    before = public(match)
    for side in (able[0], next(side for side in match.sides if side != able[0])):
        match.play(able[0], "take-back")
        assert not match.check(able[0], "consent").legal
        match.play(side, "decline")
        assert public(match) == before


def first_reply(game):
    for seed in range(20):
        match = game.start(seed=seed)
        for _ in keen_decisions(match, seed):
            if match.position.state.stack[-1].reply and match.legal_actions(match.to_act[0])[1:]:
                return match
    return None


def test_a_standing_order_answers_only_when_it_is_given(game, reached):
    reached(match := first_reply(game), "decisions that a standing order covers")
    side, known = match.to_act[0], len(match.record.entries)
    match.reply_for({side: StandingOrders()})
    assert len(match.record.entries) == known
    for reactions in ["decline", "staff"][: len(players_for(game.package))]:
        trial = match.copy()
        trial.reply_for(dict.fromkeys(match.sides, StandingOrders("staff", "staff", reactions)))
        replies = trial.record.entries[known:]
        assert replies[0].side == side and all(entry.standing for entry in replies)
        assert trial.result or not trial.position.state.stack[-1].reply
