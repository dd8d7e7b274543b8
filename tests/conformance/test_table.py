"""What the page asks of a game beyond its rules: the sequence, overlays, luck and replay."""

import json
import random

import pytest
from support import keen_decisions, play_on

from hexside.core.ruling import plain
from hexside.match.replay import luck_of, view_at
from hexside.web.teaching import aid_of, guide_of


def test_the_sequence_of_play_says_where_the_game_stands(shipped):
    match, boxes = shipped.start(seed=3, dice="typed"), set()
    for _ in keen_decisions(match, 3, 400):
        track = match.rules.sequence(match.position)
        boxes.add(track.boxes[track.at])
        assert track.at >= 0 and set(track.cites) <= shipped.rulebook.rules.keys()
    assert len(boxes) > 1


def test_units_yet_to_act_are_the_sides_own_and_dwindle(shipped):
    match, counts = shipped.start(seed=4), set()
    for side, _ in keen_decisions(match, 4, 200):
        ready = match.position.state.stack[-1].yet_to_act(match.position, side)
        assert len(set(ready)) == len(ready)
        assert {match.position.units[key].side for key in ready} <= {side}
        counts.add(len(ready))
    assert len(counts) > 3


def test_every_overlay_shows_something_and_changes_nothing(shipped):
    match, pick, shown = shipped.start(seed=5), random.Random(5), set()
    for number, (side, _) in enumerate(keen_decisions(match, 5, 200)):
        if number % 5:
            continue
        view = match.view(side)
        before = plain(view.state)
        for name in match.rules.overlays:
            for unit in ("", *pick.sample(sorted(view.units), 3)):
                for shade in view.overlay(name, unit):
                    assert set(shade.hexes) <= set(match.rules.board.hexes)
                    assert shade.cites and set(shade.cites) <= shipped.rulebook.rules.keys()
                    shown.add(name)
        assert plain(view.state) == before
    assert shown == set(match.rules.overlays) >= {"range"}


@pytest.mark.parametrize("dice", ["seeded", "typed"])
def test_luck_counts_each_roll_once_however_often_it_is_asked(shipped, dice):
    match = shipped.start(seed=6, dice=dice)
    for number, _ in enumerate(keen_decisions(match, 6, 1500)):
        if number % 50 == 0:
            luck_of(match)
    tallies = luck_of(match)
    assert tallies == luck_of(match.copy())
    rolled = {tally["side"] for tally in tallies}
    # In a folder's short game, a side may never come to attack.
    assert rolled <= set(match.sides) if shipped.owners else rolled == set(match.sides)
    assert 0 < sum(tally["rolls"] for tally in tallies) <= match.position.state.rolls


def test_replay_shows_each_position_as_it_was_seen(game):
    match, seen = game.start(seed=7), {}
    side = match.sides[0]
    for number, _ in enumerate(keen_decisions(match, 7, 120)):
        if number % 10 == 9:
            seen[len(match.log(side)) - 1] = plain(match.view(side).state)
    for line, state in seen.items():
        assert plain(view_at(match, side, line).state) == state


def test_the_guide_plays_through_the_first_turn(shipped):
    guide = guide_of(shipped)
    if guide is None and shipped.owners:
        pytest.skip("the folder has no guide")
    match = shipped.start(guide.scenario, seed=guide.seed)
    for lesson in guide.lessons:
        assert "{" not in lesson.say and set(lesson.cites) <= shipped.rulebook.rules.keys()
        for text in lesson.do:
            side, _, action = text.rpartition(": ")
            assert side or len(match.to_act) == 1
            assert action in map(str, match.legal_actions(side or match.to_act[0])), lesson.say
            match.play(side or match.to_act[0], action)
    assert match.turn > 1
    assert play_on(match, 1).result is not None


def test_the_player_aid_cites_its_rules(shipped):
    topics = aid_of(shipped)
    lines = [line for topic in topics for line in topic.lines]
    assert lines and "?" not in json.dumps(plain(topics))
    for line in lines:
        assert line.cites and set(line.cites) <= shipped.rulebook.rules.keys()


def test_errata_are_filed_under_base_rules(game):
    rules = game.rulebook.rules
    for rule in rules.values():
        assert not rule.amends or (
            rule.source == "errata" and rules[rule.amends].source != "errata"
        )
