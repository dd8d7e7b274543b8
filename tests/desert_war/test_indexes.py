"""The lists of orders are narrowed and remembered for speed. That must not change them."""

import pytest
from desert_war.staging import Table, axis
from msgspec.structs import replace
from support import keen_decisions

import hexside
from hexside.core.action import Action
from hexside.core.orders import secret_of
from hexside.core.umpire import legal_actions

GAME = hexside.load_game("desert-war")


def probes(match):
    """Every order that the lists are narrowed over, but for moves."""
    on_map = [unit for unit in match.position.units.values() if unit.hex]
    yield from (Action("overrun", hex=where) for where in {unit.hex for unit in on_map})
    yield from (Action(verb, unit.id) for verb in ("fire", "mount") for unit in on_map)
    yield from (Action(way, words=("tight",)) for way in ("direct", "indirect"))
    yield from map(Action, ("dismount", "change-weapon", "extend"))


def test_an_order_is_listed_if_and_only_if_it_is_accepted():
    match, verbs = GAME.start("leaguer-raid-early-1942", seed=3), set()
    for side, _ in keen_decisions(match, 3, 200):
        listed = match.legal_actions(side)
        assert listed == legal_actions(match.rules.position(match.position.state.copy()), side)
        if len(secret_of(match.position, side).selected) == 1:
            for probe in probes(match):
                assert match.check(side, probe).legal == (probe in listed), probe
            verbs |= {action.verb for action in listed}
    assert {"fire", "overrun", "dismount", "extend"} <= verbs


def test_what_is_remembered_follows_a_copy_and_a_rewind():
    play = GAME.start(seed=1).position
    before, other = bytes(play.flags("axis")), play.copy()
    other.place(other.units["a13-1"], "1515")
    assert other.flags("axis") != before == play.flags("axis")
    other.rewind()
    assert other.flags("axis") == before


def test_an_answer_is_recalled_only_on_the_same_basis():
    play = Table(panzer=axis("tank", "1010")).play
    first = play.recall("key", "basis", list)
    assert play.recall("key", "basis", list) is first
    assert play.recall("key", "another", list) is not first


@pytest.mark.parametrize(
    ("fields", "is_kept"),
    [({"disruption": 1}, True), ({"hex": "1011"}, False), ({"carrier": "truck"}, False)],
)
def test_what_is_remembered_outlasts_a_mark_but_not_a_move(fields, is_kept):
    t = Table(rifles=axis("infantry", "1010"), truck=axis("truck", "1010"))
    flags = t.play.flags("allied")
    t.play.change(t["rifles"], **fields)
    assert (t.play.flags("allied") is flags) == is_kept


def test_what_is_remembered_follows_a_new_unit_that_is_added_and_taken_back():
    t = Table(rifles=axis("infantry", "1010"), battery=axis("battery"))
    before, length = t.play.flags("allied"), len(t.play.journal)
    t.play.put(replace(t["rifles"], id="new", hex="1011"))
    assert t.play.flags("allied") != before
    t.play.rewind(length)
    assert t.play.flags("allied") == before
