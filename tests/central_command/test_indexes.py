"""What a position remembers: it spares work, and never changes what is offered."""

import random

from central_command.gulf import GUNSHIP, TRANSPORT, Table, several, soviet, us
from msgspec.structs import replace

from hexside.games.central_command.units import AIR, Type
from hexside.match.dice import Dice
from hexside.match.game import load_game, start_playout
from hexside.mechanics.zones import ENEMY_ZONE


def test_offers_match_a_fresh_position_through_checks_and_copies():
    rules = load_game("central-command").rules("first-drop")
    game, pick = start_playout(rules, Dice(4)), random.Random(4)
    game.begin()
    while game.to_act:
        side = game.to_act[0]
        actions = game.legal_actions(side)
        game.check(side, pick.choice(actions))
        twin = game.copy()
        twin.play(side, pick.choice(actions))
        for due in twin.to_act:
            twin.legal_actions(due)
        fresh = rules.position(game.position.state.copy())
        assert game.legal_actions(side) == actions == fresh.state.stack[-1].offers(fresh, side)
        game.play(side, pick.choice(actions))


def position(**units):
    return Table(**units).match.position


def test_work_is_done_again_only_on_a_new_basis_or_with_a_new_kind_of_unit():
    play, done = position(rifles=us("1010")), []

    def recall(basis):
        return play.recall("key", basis, lambda: done.append(basis) or len(done))

    assert [recall(basis) for basis in "aab"] == [1, 1, 2]
    play.keep("note", "kept")
    rifles = play.change(play.units["rifles"], hex="1011")
    assert (recall("b"), play.kept("note")) == (2, "kept")
    play.change(rifles, type=Type.TANK)
    assert (recall("b"), play.kept("note")) == (3, None)


def test_a_unit_that_is_added_or_taken_back_is_found_by_its_type_or_not():
    table = Table(rifles=us("1010"), jets=us(kind="air"))
    play = table.match.position
    (jets,), mark = play.all_of(AIR), len(play.journal)
    play.put(replace(jets, id="more"))
    assert [unit.id for unit in play.all_of(AIR)] == ["jets", "more"]
    play.rewind(mark)
    assert play.all_of(AIR) == [jets]


def test_any_change_makes_a_new_version_and_only_an_air_units_a_new_sortie():
    play = position(rifles=us("1010"), jets=us(kind="air"))
    for name, is_sortie in (("rifles", False), ("jets", True)):
        version, sorties = play.version, play.sorties
        play.change(play.units[name], cut=True)
        assert play.version is not version and name in play.changed
        assert (play.sorties is not sorties) is is_sortie


def test_a_hex_is_tight_for_a_party_that_would_make_more_than_four():
    stacks = {n: several(n, us(f"010{n}"), f"of-{n}") for n in (1, 2, 3, 4)}
    play = position(**stacks[1], **stacks[2], **stacks[3], **stacks[4])
    assert [len(play.tight_for(party)) for party in range(1, 6)] == [1, 2, 3, 4, 400]
    for unit in play.stack("0104"):
        play.change(unit, hex="0505")
    assert play.tight_for(1) == {"0505"}


def test_a_zone_is_weak_only_while_weak_transports_are_alone_in_the_hex():
    play = position(
        hips=soviet("1010", TRANSPORT), hinds=soviet("0505", GUNSHIP), rifles=us("0101")
    )

    def blocks():
        return bool(play.blocking("us")[play.board.index["1011"]] & ENEMY_ZONE)

    assert not blocks()
    play.change(play.units["hinds"], hex="1010")
    assert blocks() and play.engineers == {}


def test_each_engineer_is_known_where_it_now_stands():
    play = position(
        first=us("1010", "engineer"), second=soviet("0505", "engineer"), rifles=us("0101")
    )
    play.change(play.units["first"], hex="1011")
    known = play.engineers
    assert known == {"1011": "us", "0505": "soviet"}
    play.change(play.units["rifles"], hex="0102")
    assert play.engineers is known
