"""What is kept or compiled for speed agrees with working it out the long way."""

import random
from itertools import pairwise, product
from math import prod

import pytest

import hexside
from hexside.games.ss_panzer import terrain
from hexside.games.ss_panzer.advice.melee import Fighter, Melee
from hexside.games.ss_panzer.routes import Routes, fire_drawn
from hexside.hexes.gauntlet import gauntlet

GAME = hexside.load_game("ss-panzer")


def test_offers_are_those_of_a_position_made_afresh_even_after_a_check():
    match, pick = GAME.start("hill-252", seed=3), random.Random(3)
    while match.to_act:
        side = match.to_act[0]
        offers, afresh = (
            match.legal_actions(side),
            match.rules.position(match.position.state.copy()),
        )
        assert offers == afresh.state.stack[-1].offers(afresh, side)
        match.check(side, pick.choice(offers))
        assert match.legal_actions(side) == offers
        match.play(side, pick.choice(offers))


@pytest.mark.parametrize("unit", ["t32-1", "t32-mr", "lah-pz6", "lah-pak1"])
def test_the_compiled_safest_routes_are_the_plain_ones_and_draw_the_dice_counted(unit, monkeypatch):
    play = GAME.start("hill-252", seed=15).position
    routes = Routes(play, mover := play.units[unit])
    compiled = routes.safest()
    monkeypatch.setattr(terrain, "default_gauntlet", lambda: gauntlet)
    assert routes.safest() == compiled
    for route in compiled.values():
        shots = [shot for step in pairwise(route) for shot in fire_drawn(play, mover, *step)]
        assert routes.dice(route) == sum(shot.dice(play) for shot in shots)


@pytest.mark.parametrize("radius", [0, 2, 6, 7])
def test_the_set_of_hexes_in_sight_is_those_seen_and_near_enough(radius):
    play = GAME.start("hill-252", seed=15).position
    board, sees = play.board, play.terrain.sight.sees
    seen = [h for h in board.hexes if sees("2313", h) and board.distance("2313", h) <= radius]
    assert play.terrain.in_sight("2313", radius) == sum(1 << board.index[h] for h in seen)


@pytest.mark.parametrize("holding", [False, True])
def test_a_melee_is_foreseen_as_every_fall_of_the_dice_would_have_it(holding):
    ours, theirs, expected = 1 / 2, 4 / 9, 0j
    for hits in product((0, 1), repeat=6):
        left = [2, 2]
        for dealt, taken in zip(hits[:3], hits[3:], strict=True):
            if all(left):
                left = [left[0] - taken, left[1] - dealt]
        odds = zip(hits, [ours] * 3 + [theirs] * 3, strict=True)
        held = left[0] > left[1] or (holding and left[0] == left[1])
        expected += prod(p if hit else 1 - p for hit, p in odds) * complex(left[0] - left[1], held)
    melee = Melee([Fighter(2, 0.0, (ours,))], [Fighter(2, 0.0, (theirs,))], holding)
    assert melee.after(3) == pytest.approx(expected)
