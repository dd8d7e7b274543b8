"""Whole games by mail, between records in separate folders."""

import random

import pytest
from post import Correspondence, at_random

import hexside
from hexside.core.ruling import plain
from hexside.match.replies import StandingOrders
from hexside.match.verify import first_difference


@pytest.mark.parametrize("dice", ["open", "sealed"])
def test_a_game_by_mail_ends_alike_in_every_copy(game, dice, tmp_path):
    post, choose = Correspondence(game, dice), at_random(1)
    while post.holder:
        if len(post.files) == 1:
            post.holder.give_standing_orders(StandingOrders("staff", "staff", "staff"))
        post.act(choose)
        post.deliver(post.write())
        if len(post.files) == 3:
            for side, copy in post.copies.items():
                (tmp_path / side).mkdir()
                copy.save(tmp_path / side / "game.hexgame")
                post.copies[side] = hexside.open_match(tmp_path / side / "game.hexgame")
            post.holder = post.copies[post.holder.side]

    first, *others = post.copies.values()
    assert first.result is not None and first.show()["dice"] == dice
    for other in others:
        assert other.log() == first.log()
        assert plain(other.view().state) == plain(first.view().state)
    assert first_difference(others[0].record) is None
    secrets = [copy.record.seed.encode() for copy in post.copies.values()]
    assert not any(secret in raw for secret in secrets for raw in post.files)


def test_undo_take_backs_and_overrides_travel_by_mail(game):
    """An honest file is never refused, whatever the players agree to on the way."""
    pick = random.Random(game.id)
    post, met = Correspondence(game, pick.choice(["open", "sealed"])), set()

    def choose(view):
        unit = pick.choice(
            [unit for unit in view.units.values() if unit.hex] or [*view.units.values()]
        )
        unusual = pick.choice(["undo", "take-back", "override skip", f"override remove {unit.id}"])
        if pick.random() < 0.15 and post.holder.check(view.side, unusual).legal:
            met.add(unusual.split()[0])
            return unusual
        return pick.choice(view.legal_actions)

    while len(met) < 3 or len(post.files) < 12:
        post = post if post.holder else Correspondence(game)
        post.act(choose)
        post.deliver(post.write())
    assert all(first_difference(copy.record) is None for copy in post.copies.values())
