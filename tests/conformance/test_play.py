import json
import random
import re
from itertools import islice

import pytest
from support import decisions, keen_decisions, play_on, snapshot

import hexside
from hexside.core.step import verbs_of
from hexside.lab.simulation import Simulation
from hexside.match.verify import first_difference


def assert_sound(match):
    play = match.position
    assert list(match.rules.faults(play)) == []
    assert play.indexes() == match.rules.position(play.state.copy()).indexes()


def assert_well_cited(match, notes):
    for note in notes:
        assert note.cites, note
        assert set(note.cited()) <= match.rules.rulebook.rules.keys(), note
        assert not re.search(r"\{\w+(:\S+)?\}", note.text(str)), note


def test_random_play_ends_in_a_victory_ruling(game, scenario):
    match = game.start(scenario, seed=1)
    for number, _ in enumerate(decisions(match, 1)):
        assert all(match.legal_actions(side) for side in match.to_act)
        if number % 40 == 0:
            assert_sound(match)
    assert match.to_act == []
    assert list(match.result.points) == match.sides
    assert match.result.winner in (*match.sides, None)
    for entry in match.record.entries:
        assert entry.notes or not entry.side or not entry.action
        assert_well_cited(match, entry.notes + entry.events)
    assert not match.check(match.sides[0], "override skip").legal


@pytest.mark.parametrize("seed", range(6))
def test_any_mix_of_switches_and_readings_plays_through(game, seed):
    pick, book = random.Random(seed), game.rulebook
    match = game.start(
        seed=seed,
        off=[rule.id for rule in book.rules.values() if rule.off and pick.random() < 0.5],
        warn=[rule.id for rule in book.rules.values() if rule.waivable and pick.random() < 0.3],
        readings={name: pick.choice(list(r.choices)) for name, r in book.readings.items()},
    )
    for number, _ in enumerate(keen_decisions(match, seed)):
        if number % 10 == 0:
            assert_sound(match)
    assert match.result is not None
    assert first_difference(match.record) is None


def other_actions(match, pick):
    """Actions that are well formed, and mostly near to being legal."""
    rules, play = match.rules, match.position
    current = list(verbs_of(type(play.state.stack[-1])).values())
    listed = [action for side in match.to_act for action in match.legal_actions(side)]
    named = [action.unit for action in listed if action.unit]
    hexes = [action.hex for action in listed if action.hex] or list(play.stacks)
    words = [word for action in listed for word in action.words]
    while True:
        verb = pick.choice(current if pick.random() < 0.8 else list(rules.verbs.values()))
        unit = pick.choice(named if named and pick.random() < 0.4 else list(play.units))
        where = pick.choice(hexes if hexes and pick.random() < 0.8 else rules.board.hexes)
        where = pick.choice((where, *rules.board.neighbours[where]))
        fill = {"UNIT": unit, "HEX": where, "...": ""}
        word, *slots = verb.usage.split()
        filled = [fill.get(slot, pick.choice([*words, "7"])) for slot in slots]
        yield " ".join([word, *filled]).strip()


@pytest.mark.parametrize("size,seed,dice", [(0, 1, "seeded"), (0, 2, "typed"), (-1, 3, "seeded")])
def test_listed_actions_are_accepted_and_others_refused(game, size, seed, dice, reached):
    match, pick = game.start(game.scenarios[size], seed=seed, dice=dice), random.Random(seed)
    refusals = 0
    for _ in keen_decisions(match, seed, 500):
        before = snapshot(match)
        offered = {s: set(map(str, match.legal_actions(s))) for s in {*match.sides, *match.to_act}}
        for side in match.to_act:
            listed = match.legal_actions(side)
            assert len(set(listed)) == len(listed)
            for action in pick.sample(listed, min(len(listed), 25)):
                assert action.verb not in ("override", "undo")
                assert match.check(side, action).legal, action
        for text in islice(other_actions(match, pick), 12):
            side = pick.choice(match.to_act * 4 + match.sides)
            if text not in offered[side]:
                with pytest.raises(hexside.IllegalAction) as refusal:
                    match.play(side, text)
                assert refusal.value.ruling == match.check(side, text)
                assert_well_cited(match, refusal.value.ruling.notes)
                refusals += 1
        assert snapshot(match) == before
    reached(refusals > 100, "refusals")


def test_copies_are_independent(game):
    match = play_on(game.start(seed=3), 3, 12)
    before, view = snapshot(match), match.view(match.sides[0])
    copy = play_on(match.copy(), 4)
    assert snapshot(match) == before
    play_on(match, 4)
    assert match.record.lines == copy.record.lines
    assert view == play_on(game.start(seed=3), 3, 12).view(match.sides[0])


def test_a_seed_gives_the_same_game_recorded_or_not(game):
    rules = game.rules()
    bare = Simulation(rules.kit, rules.scenario, rules.options, ["random"])
    recorded = Simulation(rules.kit, rules.scenario, rules.options, ["random"], recorded=True)
    assert bare.play(5) == recorded.play(5)
    assert bare.play(5).cites != bare.play(6).cites


def test_every_view_can_be_described(game):
    match = game.start(seed=7, dice="typed")
    for side, _ in keen_decisions(match, 7, 300):
        seat = side if side in match.sides else match.sides[0]
        shown = json.loads(json.dumps(match.show(seat)))
        offered = [str(action) for action in match.legal_actions(side)]
        assert [action["text"] for action in shown["actions"]] == offered
        assert shown["legal_actions"][side] == offered
        assert shown["prompt"]["rule"] in game.rulebook.rules
        for panel in shown["panels"]:
            for item in (*panel["items"], *panel["tracks"]):
                assert set(item.get("cites", ())) <= game.rulebook.rules.keys()


def test_an_imagined_game_plays_on_without_touching_the_real_one(game):
    match = play_on(game.start(seed=8), 8, 10)
    before = snapshot(match)
    imagined = play_on(game.imagine(match.view(match.to_act[0]), seed=1), 1)
    assert imagined.result is not None
    assert snapshot(match) == before
