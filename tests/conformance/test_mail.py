"""Whole games by mail, between records in separate folders."""

import pytest
from post import Correspondence, at_random

import hexside
from hexside.core.ruling import plain
from hexside.match.replies import StandingOrders
from hexside.match.verify import first_difference


@pytest.mark.parametrize("dice", ["open", "sealed"])
def test_a_game_by_mail_ends_alike_in_every_copy(game, dice, tmp_path):
    post, choose = Correspondence(game.id, dice), at_random(1)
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
